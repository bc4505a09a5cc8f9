// One code cell on the page: its text, its buttons and its output.
// Code comes only from the page and the keyboard, and runs only when the reader asks.

import { element } from "./element.js";

const NO_EDITOR = "The editor could not be loaded. Reload the page.";
const ORPHAN = "You edited a cell that the book has since changed or removed. Here is your version, as a cell of its own.";

export class Cell {
  madeFrom = null; // the code, here and above, that gave the output
  status = "";
  dropped = null; // the text that Undo brings back
  removed = false; // an added cell then counts as empty, so that Python forgets its names
  problem = ""; // why its text is not in storage

  // `page` has what the buttons do. A cell that the reader added `follows` one of the book's.
  constructor(described, page, follows = null) {
    const { index, source } = described;
    Object.assign(this, { described, page, follows, index, source, original: source });
    this.box = document.getElementById(`cell-${index}`); // a tag may have removed it, or its output
    this.output = this.box?.querySelector(".cell_output");
    this.tools = this.box?.querySelector(".cell-tools");
    if (!this.tools) return;
    this.output ??= this.box.appendChild(element("div", { className: "cell_output" }));
    this.input = this.box.querySelector(".cell_input");
    this.input.onclick = (event) => !this.opening && getSelection().isCollapsed && this.edit(event);
    this.button("run").onclick = () => page.run(this);
    this.button("edit").onclick = () => this.edit();
    this.button("stop").onclick = page.stop;
    this.button("reset").onclick = () => this.reset();
    this.button("undo").onclick = () => this.undo();
    this.button("add").onclick = () => page.add(this);
    if (follows) this.button("reset").textContent = "Remove";
  }

  // An empty cell below `above`, which has the buttons to copy.
  static added(index, above, page) {
    const box = element("div", { id: `cell-${index}`, className: "cell tag_editable cell-added" });
    const tools = above.tools.cloneNode(true);
    box.append(element("div", { className: "cell_input" }), tools);
    above.box.after(box);
    return new Cell({ index, source: "" }, page, above.follows ?? above);
  }

  button(name) {
    return this.tools.querySelector(`[data-cell=${name}]`);
  }

  // Put the editor in place of the listing. Until it has loaded, the listing shows the text.
  open() {
    this.input.closest("details")?.setAttribute("open", "");
    const actions = {
      changed: (text) => this.change(text),
      run: () => this.page.run(this),
      leave: () => this.button("run").focus(),
      complete: (text, cursor) => this.page.complete(this, text, cursor),
    };
    return (this.opening ??= this.page.loadEditor().then(
      ({ Editor }) => (this.editor = new Editor(this.input, this.source, actions)),
      () => {
        [this.opening, this.status] = [null, NO_EDITOR];
        this.page.refresh();
      },
    ));
  }

  async edit(click) {
    const editor = await this.open();
    editor?.focus(click);
    this.page.prepare(); // only now, as the editor is wanted first
  }

  show(text) {
    if (text === this.source && !this.follows) return;
    this.source = text;
    if (this.editor) return this.editor.show(text);
    const listing = element("div", { className: "highlight" });
    listing.append(element("pre", { textContent: text }));
    this.input.replaceChildren(listing);
    this.open();
  }

  change(text, dropped = null) {
    this.show(text);
    this.dropped = dropped;
    this.page.changed(this);
  }

  reset() {
    this.removed = Boolean(this.follows);
    this.status = "";
    if (this.removed) this.clear();
    this.change(this.original, this.source || null);
    (this.box.hidden ? this.follows.button("add") : this.button(this.dropped ? "undo" : "edit")).focus();
  }

  undo() {
    this.removed = false;
    this.change(this.dropped);
    this.button("run").focus();
  }

  showState({ running, stale }) {
    if (!this.output) return;
    this.output.toggleAttribute("data-stale", stale);
    this.output.inert = stale && this.hasWidgets;
    if (!this.tools) return;
    const { removed, dropped } = this;
    const shown = {
      run: !removed,
      edit: !removed,
      add: !removed,
      stop: running,
      reset: !running && !removed && (this.follows || this.source !== this.original),
      undo: dropped !== null,
    };
    for (const [name, show] of Object.entries(shown)) this.button(name).hidden = !show;
    this.input.hidden = removed;
    this.box.hidden = removed && dropped === null && !running;
    const outcome = stale && this.status !== NO_EDITOR ? "" : this.status;
    const words = running ? "Running…" : removed ? "Removed" : dropped === null ? outcome : "Restored";
    setText(this.tools.querySelector("[role=status]"), words);
    const warning = this.problem && `This code is not being kept: ${this.problem}. Download the notebook, at the foot of the page, to keep it.`;
    this.showNote(warning || (this.orphanOf !== undefined && !removed ? ORPHAN : ""));
  }

  // Below the buttons, where it moves nothing under the reader's fingers.
  showNote(words) {
    if (!words) return this.note?.remove();
    this.note ??= element("p", { className: "book-notice cell-note", role: "status" });
    if (!this.note.isConnected) this.tools.after(this.note);
    setText(this.note, words);
  }

  get hasWidgets() {
    return Boolean(this.output?.querySelector("live-widget"));
  }

  clear() {
    this.output?.replaceChildren();
  }

  blockedBy(above, reason) {
    const link = element("a", { href: `#cell-${above.index}`, textContent: "a cell above it" });
    this.clear();
    this.showError("This did not run, as ", above.box ? link : link.textContent, ` ${reason}`);
    this.status = "Not run";
  }

  showError(...parts) {
    this.output?.appendChild(element("pre", { className: "cell-error", role: "alert" })).append(...parts);
  }
}

// A screen reader speaks each change to a status, even to the same words.
function setText(node, words) {
  if (node.textContent !== words) node.textContent = words;
}
