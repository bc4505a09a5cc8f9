// Typeset in the page. This is large, so formulas.js loads it only when it meets a formula.

import { browserAdaptor } from "mathjax-full/js/adaptors/browserAdaptor.js";
import { SafeHandler } from "mathjax-full/js/ui/safe/SafeHandler.js";
import { mathDocuments } from "./tex.js";

// A label may repeat what someone typed, which must not become a script or restyle the page.
const math = mathDocuments(browserAdaptor(), SafeHandler)(document);
for (const built of document.querySelectorAll("[data-macros]")) math.convert(built.dataset.macros);

export function typeset(element) {
  math.options.elements = [element];
  math.inputJax[0].reset(); // a cell that runs again repeats its labels
  math.clear().render();
}
