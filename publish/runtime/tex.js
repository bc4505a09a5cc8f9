// MathJax as JupyterLab sets it up, for both the build (typeset.mjs) and the page (mathjax.js).
// It draws in SVG, which needs no font, and adds MathML for screen readers.

import { AssistiveMmlHandler } from "mathjax-full/js/a11y/assistive-mml.js";
import { RegisterHTMLHandler } from "mathjax-full/js/handlers/html.js";
import { TeX } from "mathjax-full/js/input/tex.js";
import { AllPackages } from "mathjax-full/js/input/tex/AllPackages.js";
import { mathjax } from "mathjax-full/js/mathjax.js";
import { SVG } from "mathjax-full/js/output/svg.js";

const HIDE_MISTAKES = ["noerrors", "noundefined"];

// A wide formula shrinks to fit a line of text, and scrolls if it has a line of its own.
SVG.commonStyles['mjx-container[jax="SVG"]:not([display]) > svg'] = { "max-width": "100%" };
SVG.commonStyles['mjx-container[jax="SVG"][display][display]'] = { margin: "0.5em 0", padding: "0.25em 0", overflow: "auto hidden" };

// Gives a function that makes a MathJax document, whose formulas share their macros and labels.
export function mathDocuments(adaptor, extend = () => {}) {
  extend(AssistiveMmlHandler(RegisterHTMLHandler(adaptor)));
  return (document, texOptions) => {
    const tex = new TeX({
      packages: AllPackages.filter((name) => !HIDE_MISTAKES.includes(name)),
      inlineMath: [["$", "$"], ["\\(", "\\)"]],
      macros: { require: ["", 1] }, // every package is here already
      ...texOptions,
    });
    // Jupyter Book allows \text{hit_points}, though TeX does not.
    tex.preFilters.add(({ math }) => {
      math.math = math.math.replace(/\\text[a-z]{0,2}\{[^{}$]*\}/g, (text) => text.replace(/(?<!\\)_/g, "\\_"));
    });
    return mathjax.document(document, { InputJax: tex, OutputJax: new SVG({ fontCache: "none" }) });
  };
}
