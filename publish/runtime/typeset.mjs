// The Node half of formulas.py. Each line in is a page's formulas, as [{tex, display}], and each
// line out is {style, formulas: [{html, error}]}.

import { createInterface } from "node:readline";
import { liteAdaptor } from "mathjax-full/js/adaptors/liteAdaptor.js";
import { mathDocuments } from "./tex.js";

const adaptor = liteAdaptor();
const newDocument = mathDocuments(adaptor);
const REFERENCE = /\\(?:eq)?ref\s*\{(.*?)\}/g;

function typeset(formulas) {
  const references = formulas.map(({ tex }) => [...tex.matchAll(REFERENCE)].map((match) => match[1]));
  const math = newDocument("", { tags: references.flat().length ? "ams" : "none" });
  const [input] = math.inputJax;
  const items = formulas.map(({ tex, display }) => new math.options.MathItem(tex, input, display));
  for (const item of items) {
    item.start.node = adaptor.body(math.document);
    item.setMetrics(16, 8, 640, 1e6, 1);
  }
  math.math.push(...items);
  math.compile().typeset().assistiveMml();
  const drawn = items.map(({ root, typesetRoot }, at) => {
    const unknown = references[at].find((label) => !input.parseOptions.tags.allLabels[label]);
    const mistake = root.findNodes("merror")[0]?.attributes;
    const error = mistake ? (mistake.get("data-mjx-error") ?? mistake.get("data-mjx-message")) : unknown && `No formula has \\label{${unknown}}`;
    // A formula that scrolls sideways must be in reach of the keyboard.
    if (formulas[at].display) adaptor.setAttribute(typesetRoot, "tabindex", "0");
    return { html: adaptor.outerHTML(typesetRoot), error };
  });
  return { style: adaptor.textContent(math.outputJax.styleSheet(math)), formulas: drawn };
}

for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(typeset(JSON.parse(line))));
