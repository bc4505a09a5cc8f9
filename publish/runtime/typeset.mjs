// The Node half of formulas.py. Each line in is a page's formulas, as [{tex, display}], and each
// line out is {style, formulas: [{html, error}]}.

import { createInterface } from "node:readline";
import { liteAdaptor } from "mathjax-full/js/adaptors/liteAdaptor.js";
import { mathDocuments } from "./tex.js";

const adaptor = liteAdaptor();
const newDocument = mathDocuments(adaptor);
const REFERENCE = /\\(?:eq)?ref\s*\{(.*?)\}/g;

function typeset(formulas, tags = "none") {
  const math = newDocument("", { tags });
  const [input] = math.inputJax;
  const items = formulas.map(({ tex, display }) => new math.options.MathItem(tex, input, display));
  for (const item of items) {
    item.start.node = adaptor.body(math.document);
    item.setMetrics(16, 8, 640, 1e6, 1);
  }
  math.math.push(...items);
  math.compile().typeset().assistiveMml();
  const hasNoTag = (label) => !input.parseOptions.tags.allLabels[label]?.id;
  const untagged = formulas.map(({ tex }) => [...tex.matchAll(REFERENCE)].map((match) => match[1]).find(hasNoTag));
  // JupyterLab numbers no equation, but a page that refers to one needs it.
  if (tags === "none" && untagged.some(Boolean)) return typeset(formulas, "ams");
  const drawn = items.map(({ root, typesetRoot }, at) => {
    const mistake = root.findNodes("merror")[0]?.attributes;
    if (mistake) return { html: "", error: mistake.get("data-mjx-error") ?? mistake.get("data-mjx-message") };
    if (untagged[at]) return { html: "", error: `No numbered formula has \\label{${untagged[at]}}` };
    if (!root.childNodes[0].childNodes.length) return { html: "", error: null }; // it only defines macros
    // A formula that scrolls sideways must be in reach of the keyboard.
    if (formulas[at].display) adaptor.setAttribute(typesetRoot, "tabindex", "0");
    return { html: adaptor.outerHTML(typesetRoot), error: null };
  });
  return { style: adaptor.textContent(math.outputJax.styleSheet(math)), formulas: drawn };
}

for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(typeset(JSON.parse(line))));
