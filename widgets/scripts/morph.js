// Make one element look like another, touching only what differs, so that focus, scroll
// positions and half-typed text survive each answer from Python. An element marked
// data-constant is left as the page's own scripts made it.

const unsent = new WeakSet(); // fields that hold typing which Python has not seen

// Make the only child of `host` show some markup.
function paint(host, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  if (host.firstElementChild) morph(host.firstElementChild, content.firstChild);
  else host.append(content);
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { key, do: action, value } = node.dataset;
  return [node.nodeName, node.classList[0], key, action, value, node.getAttribute("name")].join();
}

function morph(live, wanted) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    live.nodeValue = wanted.nodeValue;
    return;
  }
  if (live.nodeName === "DETAILS") wanted.toggleAttribute("open", live.open);
  for (const name of live.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  const spare = new Map([...live.childNodes].map((child) => [identity(child), []]));
  for (const child of live.childNodes) spare.get(identity(child)).push(child);
  const pairs = [...wanted.childNodes].map((next) => [spare.get(identity(next))?.shift(), next]);
  for (const unmatched of spare.values()) unmatched.forEach((child) => child.remove());
  let cursor = live.firstChild;
  for (const [child, next] of pairs) {
    if (child && child === cursor) cursor = cursor.nextSibling;
    else live.insertBefore(child ?? next, cursor);
    if (child && !child.dataset?.constant && !child.isEqualNode(next)) morph(child, next);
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
