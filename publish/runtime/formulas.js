// Formulas that Python writes while the page is open. The build has drawn all the others.

const MAY_BE_TEX = /\$[^]*\$|\\[([$]|\\begin\s*\{/;

export async function typeset(element) {
  if (MAY_BE_TEX.test(element.textContent)) (await import(new URL("mathjax.js", import.meta.url))).typeset(element);
}
