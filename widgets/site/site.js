// What the static site adds to the panels' script, whose scope this shares.

import { everything as storedTexts, PREFIX } from "./storage.js";

// A Play page is built with no game, so its set-up must not show while a saved game is opening.
function coverSetUps() {
  const scenarios = new Set(Object.keys(storedTexts()).map((name) => name.replace(/^followed_(.*)_\w+$|_\d{4}-.*/, "$1")));
  const rules = [...scenarios].map((scenario) => {
    const notice = `.sfb-opening[data-scenario="${CSS.escape(scenario)}"]`;
    return `${notice} { display: block; } ${notice} ~ * { display: none !important; }`;
  });
  document.head.append(Object.assign(document.createElement("style"), { textContent: rules.join("\n") }));
}
coverSetUps();

// The front page offers a game under way with no Python, so its panel's words are kept for resume.js.
const bookmarked = new Map(); // only a change is kept, as another tab may have played on

document.addEventListener("sfb-drawn", ({ target }) => {
  const { bookmark: scenario, underWay } = target.querySelector("[data-bookmark]")?.dataset ?? {};
  if (!scenario || bookmarked.get(scenario) === underWay) return;
  bookmarked.set(scenario, underWay);
  try {
    localStorage.setItem(`${PREFIX}under-way:${scenario}`, underWay);
  } catch {} // the panel says that its game is not being saved
});

// Python's markup gets its links here, as the first frames got theirs from mentions.py.
const mentions = JSON.parse(document.getElementById("live-page").textContent).mentions;
const everyMatch = (source) => new RegExp(source, "g");
const [notebookLink, namedRuling] = [mentions.notebookLink, mentions.namedRuling].map(everyMatch);
const mentionKinds = mentions.kinds.map(([style, runs, pattern, sparing]) => [style, everyMatch(runs), everyMatch(pattern), sparing]);
const addressOf = (style, words) => mentions.addresses[style][words];
const linkTo = (style, address, words) => `<a class="${style}" href="${address}" aria-haspopup="dialog">${words}</a>`;

function linkMentions(markup, [style, runs, pattern, sparing]) {
  if (markup.search(pattern) < 0) return markup;
  const linked = new Set();
  const mention = (words) => {
    const address = addressOf(style, words) ?? addressOf(style, words.replace(/s$/, ""));
    if (!address || (sparing && linked.has(address))) return words;
    linked.add(address);
    return linkTo(style, address, words);
  };
  return markup.replace(runs, (match, _, run) => {
    const text = run?.replace(pattern, mention);
    return text === run ? match : `<sfb-words>${text}</sfb-words>`;
  });
}

function linkRuling(match, anchor, words) {
  const address = addressOf("sfb-ruling-link", anchor);
  return address ? linkTo("sfb-ruling-link", address, words) : match;
}

// This sees every value in every message; a `text` is never markup.
export function reviver(key, value) {
  if (key === "text" || typeof value !== "string" || value[0] !== "<" || !value.includes('class="sfb')) return value;
  return mentionKinds.reduce(linkMentions, value.replace(notebookLink, "<span>$1</span>").replace(namedRuling, linkRuling));
}
