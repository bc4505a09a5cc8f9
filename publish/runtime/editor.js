// One code cell on the page: its text, its buttons and its output.
// Code comes only from the page and the keyboard.

const element = (name, properties) => Object.assign(document.createElement(name), properties);

export class Cell {
  madeFrom = null; // the code, here and above, that gave the output
  status = "";

  constructor({ index, source, editable }, { run, stop, edited }) {
    Object.assign(this, { index, editable, original: source });
    this.box = document.getElementById(`cell-${index}`); // a tag may have removed it, or its output
    this.output = this.box?.querySelector(".cell_output");
    if (!editable) return;
    this.output ??= this.box.appendChild(element("div", { className: "cell_output" }));
    this.button("run").onclick = () => run(this);
    this.button("edit").onclick = () => this.edit(run, edited);
    this.button("stop").onclick = stop;
  }

  get source() {
    return this.text?.value ?? this.original;
  }

  button(name) {
    return this.box.querySelector(`[data-cell=${name}]`);
  }

  edit(run, edited) {
    if (!this.text) {
      this.text = element("textarea", { value: this.original, spellcheck: false, autocapitalize: "off", wrap: "off" });
      this.text.setAttribute("aria-label", "Python code");
      this.text.setAttribute("autocorrect", "off");
      this.text.oninput = () => {
        this.text.rows = this.text.value.split("\n").length + 1;
        edited();
      };
      this.text.onkeydown = (event) => {
        if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        run(this);
      };
      this.text.oninput();
      this.box.querySelector(".cell_input").replaceChildren(this.text);
    }
    this.text.focus();
  }

  showState({ running, stale }) {
    if (!this.output) return;
    this.output.toggleAttribute("data-stale", stale);
    this.output.inert = stale && this.hasWidgets;
    if (!this.editable) return;
    this.button("stop").hidden = !running;
    const line = this.box.querySelector(".cell-tools [role=status]");
    const words = running ? "Running…" : stale ? "" : this.status;
    if (line.textContent !== words) line.textContent = words;
  }

  get hasWidgets() {
    return Boolean(this.output?.querySelector("live-widget"));
  }

  run(kernel, source) {
    return kernel.run(this.index, source, this.output);
  }

  clear() {
    this.output?.replaceChildren();
  }

  blockedBy(above, reason) {
    const link = element("a", { href: `#cell-${above.index}`, textContent: "a cell above it" });
    this.clear();
    this.show({ error: "This did not run, as " });
    this.output?.lastChild.append(above.box ? link : link.textContent, ` ${reason}`);
    this.status = "Not run";
  }

  show({ error }) {
    this.output?.append(element("pre", { className: "cell-error", role: "alert", textContent: error }));
  }
}
