// Search the pages themselves, passage by passage. `Stemmer` and `stopwords` are Sphinx's.

import { element } from "./element.js";
import { passages } from "./passages.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const HEADING = "h1, h2, h3, h4, h5, h6, dt";
const CONTEXT = 90;

const words = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(WORD) ?? [];

// On a chapter: show the passage that a result points at.
export function land() {
  const block = [...passages(document).keys()][location.hash.split("-")[1]];
  if (!block) return;
  block.classList.add("search-match");
  for (let fold = block; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  if (performance.getEntriesByType("navigation")[0].type === "navigate") block.scrollIntoView({ behavior: "instant" });
}

// On the search page.
export async function search(chapters) {
  const text = new URLSearchParams(location.search).get("q") ?? "";
  const summary = document.getElementById("search-summary");
  for (const box of document.querySelectorAll("[name=q]")) box.value = text;
  if (!text.trim()) return;
  summary.textContent = "Searching…";
  const query = new Query(text);
  const read = await Promise.allSettled(chapters.map(sections));
  const results = read.flatMap(({ value = [] }) => value).flatMap((section) => query.bestIn(section));
  results.sort((a, b) => b.score - a.score);
  document.querySelector("ul.search").append(...results.map((result) => listItem(result, query)));
  summary.textContent = `${results.length || "No"} ${results.length === 1 ? "result" : "results"}.`;
  if (read.some(({ reason }) => reason)) summary.append(" Some chapters could not be loaded, and were not searched.");
}

// A chapter's passages, in a list for each heading, defined term, or bold lead with an anchor.
async function sections(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const found = [];
  for (const [number, [block, spaced]] of [...passages(page)].entries()) {
    const text = spaced.replace(/\s+/g, " ").trim();
    const lead = block.querySelector(":scope > strong[id]");
    const isHeading = Boolean(lead) || block.matches(HEADING);
    const anchor = isHeading && (lead?.id || block.id || block.closest("section")?.id);
    if (isHeading || !found.length) found.push([]);
    found.at(-1).push({
      text,
      heading: isHeading ? (lead?.textContent ?? text) : "",
      chapter: (found[0][0] ?? { text }).text,
      href: `${url}#${anchor || `passage-${number}`}`,
      isProse: !block.closest("live-widget, pre"),
    });
  }
  return found;
}

class Query {
  stemmer = new Stemmer();
  stems = new Map();

  constructor(text) {
    const all = words(text);
    const telling = all.filter((word) => !stopwords.includes(word));
    this.terms = [...new Set(telling.length ? telling : all)];
    this.phrase = this.phraseOf(text);
  }

  stem(word) {
    if (!this.stems.has(word)) this.stems.set(word, this.stemmer.stemWord(word));
    return this.stems.get(word);
  }

  phraseOf(text) {
    return ` ${words(text).map((word) => this.stem(word)).join(" ")} `;
  }

  // Three letters may be the start of a word, but a number is only itself.
  termsIn(text) {
    const present = words(text);
    const fits = (term) => (word) => this.stem(word) === this.stem(term) || (/^\D{3}/.test(term) && word.startsWith(term));
    return this.terms.filter((term) => present.some(fits(term)));
  }

  // The section's best passage, if the section has every term.
  bestIn(section) {
    const found = section.map(({ text }) => this.termsIn(text));
    if (!this.terms.length || new Set(found.flat()).size < this.terms.length) return [];
    const scored = section.map((passage, at) => {
      const has = (text) => this.phraseOf(text).includes(this.phrase);
      const score = (10 * found[at].length) / this.terms.length + 4 * has(passage.heading) + 2 * has(passage.text) + passage.isProse;
      return { ...passage, score: found[at].length && score, section };
    });
    return [scored.reduce((best, next) => (next.score > best.score ? next : best))];
  }
}

function listItem({ text, heading, chapter, href, section }, query) {
  const item = element("li");
  const title = section[0].heading || chapter;
  item.append(element("a", { href, textContent: title }));
  if (title !== chapter) item.append(element("small", { textContent: chapter }));
  item.append(snippet(text === heading ? (section[1]?.text ?? "") : text.slice(heading.length), query));
  return item;
}

function snippet(text, query) {
  const hits = [...text.matchAll(WORD)].filter(([word]) => query.termsIn(word).length);
  const firsts = query.terms.map((term) => hits.find(([word]) => query.termsIn(word).includes(term))?.index ?? 0);
  const start = text.lastIndexOf(" ", Math.max(...firsts) - CONTEXT) + 1;
  const end = `${text} `.indexOf(" ", Math.min(text.length, start + 2 * CONTEXT));
  const line = element("p", { textContent: start > 1 ? "…" : "" });
  let done = start;
  for (const { 0: word, index } of hits.filter(({ index }) => index >= start && index < end)) {
    line.append(text.slice(done, index), element("mark", { textContent: word }));
    done = index + word.length;
  }
  line.append(text.slice(done, end), end < text.length ? "…" : "");
  return line;
}
