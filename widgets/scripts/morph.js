// Make one element look like another, touching only what differs, so that focus, scroll
// positions and half-typed text survive each answer from Python. An element marked
// data-constant is left as the page's own scripts made it.

const NAMING = ["data-key", "data-do", "data-value", "name"];
const unsent = new WeakSet(); // fields that hold typing which Python has not seen

// Make the only child of `host` show some markup.
function paint(host, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  if (host.firstElementChild) morph(host.firstElementChild, content.firstChild);
  else host.append(content);
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const kind = node.getAttribute("class")?.split(" ", 1);
  return `${node.nodeName},${kind},${NAMING.map((name) => node.getAttribute(name))}`;
}

// An element whose data-path changes is the same thing in a new place, with all its parts renamed.
function morph(live, wanted, renamed = false) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    live.nodeValue = wanted.nodeValue;
    return;
  }
  if (live.hasAttribute("data-constant")) return;
  renamed ||= live.getAttribute("data-path") !== wanted.getAttribute("data-path");
  if (live.nodeName === "DETAILS") wanted.toggleAttribute("open", live.open);
  for (const name of live.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  // Most children stay in their places. Only from the first that does not are they looked for.
  let [child, next] = [live.firstChild, wanted.firstChild];
  for (; child && next; child = child.nextSibling, next = next.nextSibling) {
    if (child.isEqualNode(next)) continue;
    if (renamed ? child.nodeName !== next.nodeName : identity(child) !== identity(next)) break;
    morph(child, next, renamed);
  }
  if (child || next) rearrange(live, onFrom(child), onFrom(next));
}

function onFrom(node) {
  const nodes = [];
  for (; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

// Replace the last children of `live`, keeping each that is still wanted.
function rearrange(live, present, wanted) {
  const spare = new Map();
  for (const child of present) {
    const name = identity(child);
    if (!spare.has(name)) spare.set(name, []);
    spare.get(name).push(child);
  }
  const pairs = wanted.map((next) => [spare.get(identity(next))?.shift(), next]);
  for (const unmatched of spare.values()) unmatched.forEach((child) => child.remove());
  let cursor = present.find((child) => child.parentNode) ?? null;
  for (const [child, next] of pairs) {
    if (child && child === cursor) cursor = cursor.nextSibling;
    else live.insertBefore(child ?? next, cursor);
    if (child && !child.isEqualNode(next)) morph(child, next);
  }
}

// A field's attribute is only its starting value, so what it shows is set apart.
function showValues(root, typingIn) {
  for (const field of root.querySelectorAll("input:not([type=file]), select, textarea")) {
    if (unsent.has(field) || field === typingIn) continue;
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field.nodeName === "SELECT") showChosen(field);
    else if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

function showChosen(menu) {
  const chosen = menu.querySelector("[selected]") ?? menu.options[0];
  if (chosen && !chosen.selected) chosen.selected = true;
}
