// Typeset in the page. This is large, so formulas.js loads it only when it meets a formula.

import { browserAdaptor } from "mathjax-full/js/adaptors/browserAdaptor.js";
import { mathDocuments } from "./tex.js";

const math = mathDocuments(browserAdaptor())(document);
for (const built of document.querySelectorAll("[data-macros]")) math.convert(built.dataset.macros);

export function typeset(element) {
  math.options.elements = [element];
  math.inputJax[0].reset(); // a cell that runs again repeats its labels
  math.clear().render();
}
