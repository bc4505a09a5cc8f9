// Go from the markup that is shown to the next by comparing their text, which is many times
// quicker than parsing a whole panel. Changed words and attributes are set directly. Children that
// change in any other way are parsed by the browser, and morphed.

// Browsers read the contents of pre and textarea by rules of their own.
const OPENING_TAG = /<(?!pre\b|textarea\b)([a-z]\w*)(?: [\w-]+(?:="[^"<>]*")?)*>/iy;
const ATTRIBUTE = / ([\w-]+)(?:="([^"]*)")?/g;
const VOID_ELEMENTS = new Set(["br", "col", "hr", "input"]);
const NEEDS_PARSING = /[&\0\r\n]/;

// Returns a function that makes the only child of `host` show some markup.
function painter(host) {
  let shown = null;
  return (html, afresh) => {
    const [before, live] = [shown, host.firstElementChild];
    shown = outline(html, 0, before);
    if (!afresh && before && shown && patch(live, before, shown)) return;
    const template = document.createElement("template");
    template.innerHTML = html;
    if (live) morph(live, template.content.firstChild);
    else host.append(template.content);
  };
}

// The element that starts at this place, as a tree of texts that shares its unchanged branches
// with `before`. It is null for markup that is not as regular as markup.py writes it.
function outline(html, start, before) {
  if (before?.name && html.slice(start, start + before.html.length) === before.html) return before;
  OPENING_TAG.lastIndex = start;
  const found = OPENING_TAG.exec(html);
  if (!found) return null;
  const { 0: opening, 1: name } = found;
  const closing = VOID_ELEMENTS.has(name) ? "" : `</${name}>`;
  const children = [];
  let at = start + opening.length;
  while (!html.startsWith(closing, at)) {
    const next = html.indexOf("<", at);
    const child = next > at ? { html: html.slice(at, next) } : outline(html, at, before?.children?.[children.length]);
    if (!child) return null;
    children.push(child);
    at += child.html.length;
  }
  return { html: html.slice(start, at + closing.length), name, opening, children };
}

// Change a node from one outline to the next. False means that it must be parsed after all.
function patch(live, before, after) {
  if (before.html === after.html) return true;
  if (before.name !== after.name || live.localName !== after.name) return false;
  if (!after.name) {
    if (NEEDS_PARSING.test(after.html)) return false;
    live.nodeValue = after.html;
    return true;
  }
  // A browser mends some markup as it parses, and a translator adds its own.
  if (live.childNodes.length !== before.children.length) return false;
  if (before.opening !== after.opening && !patchAttributes(live, before.opening, after.opening)) return false;
  patchChildren(live, before.children, after.children);
  return true;
}

function patchChildren(parent, before, after) {
  const nodes = parent.childNodes;
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && (before[head] === after[head] || patch(nodes[head], before[head], after[head]))) head++;
  if (head === before.length && head === after.length) return;
  while (head + tail < shared && before.at(-1 - tail).html === after.at(-1 - tail).html) tail++;
  const wanted = parent.cloneNode();
  wanted.innerHTML = after.slice(head, after.length - tail).map((child) => child.html).join("");
  rearrange(parent, nodes[head], wanted.firstChild, nodes[before.length - tail]);
}

function patchAttributes(live, before, after) {
  const [old, wanted] = [attributesIn(before), attributesIn(after)];
  const changed = Object.keys({ ...old, ...wanted }).filter((name) => old[name] !== wanted[name]);
  const isPlain = (name) => !TELLING_ATTRIBUTES.includes(name) && !NEEDS_PARSING.test(wanted[name]);
  if (!changed.every(isPlain) || firstClass(old.class) !== firstClass(wanted.class)) return false;
  for (const name of changed) {
    if (name in wanted) live.setAttribute(name, wanted[name]);
    else live.removeAttribute(name);
  }
  return true;
}

function attributesIn(opening) {
  const attributes = {};
  for (let found; (found = ATTRIBUTE.exec(opening)); ) attributes[found[1]] = found[2] ?? "";
  return attributes;
}
