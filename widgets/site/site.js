// What the static site adds to the panels' script, whose scope this shares.

import { everything as storedTexts } from "./storage.js";

// A Play page is built with no game, so its set-up must not show while a saved game is opening.
function coverSetUps() {
  const scenarios = new Set(Object.keys(storedTexts()).map((name) => name.split("_")[0]));
  const rules = [...scenarios].map((scenario) => {
    const notice = `.sfb-opening[data-scenario="${CSS.escape(scenario)}"]`;
    return `${notice} { display: block; } ${notice} ~ * { display: none !important; }`;
  });
  document.head.append(Object.assign(document.createElement("style"), { textContent: rules.join("\n") }));
}
coverSetUps();

// Python knows no page's address, so its markup gets its rule links here, as rule_links.py gave
// the first frames theirs. This sees every value in every message; a `text` is never markup.
const bookRules = JSON.parse(document.getElementById("live-page").textContent).rules;
const [notebookLink, mention] = [bookRules.notebookLink, bookRules.mention].map((source) => new RegExp(source, "g"));

export function reviver(key, value) {
  if (key === "text" || typeof value !== "string" || value[0] !== "<" || !value.includes('class="sfb')) return value;
  return value.replace(notebookLink, "<span>$1</span>").replace(mention, (match, _, number) => {
    const address = number && bookRules.addresses[number];
    return address ? `<a class="sfb-rule" href="${address}">${number}</a>` : match;
  });
}
