// Cut a page into what a reader sees as its paragraphs, rows and headings.

const UNSEEN = "script, style, noscript, nav, .book-status, #python-alert, .headerlink, .cell-code, .cell-tools, .notebook-tools, .stray-edits, .sfb-spoken";
const BLOCK = "p, li, dt, dd, pre, caption, figcaption, summary, div, h1, h2, h3, h4, h5, h6";
const OWN_WORDS = `${BLOCK}, td, th, .sfb :not(a, a *)`;

// Each passage's text, by its element.
export function passages(page) {
  const found = new Map();
  const walker = page.createTreeWalker(page.querySelector("article"), NodeFilter.SHOW_TEXT);
  for (let node, last; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (parent.closest(UNSEEN)) continue;
    // A widget is one passage, as its parts change once Python starts.
    const block = parent.closest("live-widget") ?? parent.closest("tr") ?? parent.closest(BLOCK);
    if (!block || !(found.has(block) || node.data.trim())) continue;
    const holder = parent.closest(OWN_WORDS);
    found.set(block, (found.get(block) ?? "") + (holder === last ? "" : " ") + node.data);
    last = holder;
  }
  return found;
}
