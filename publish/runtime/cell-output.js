// Where one run of a cell shows its outputs. What is there stays until Python has something new.

import { showProblem } from "./status.js";

const NOT_DRAWN = "This output could not be shown. You may be offline. Reload the page.";

export class CellOutput {
  drawn = Promise.resolve();

  // `findHost` gives the element to draw in, if the cell has one. `load` imports outputs.js.
  constructor(findHost, load) {
    Object.assign(this, { findHost, load });
  }

  show(outputs) {
    this.latest = outputs;
    this.drawn = Promise.all([this.load().catch(console.error), parsed]).then(([module]) => this.draw(module));
  }

  fail(text) {
    this.show([...(this.latest ?? []), { output_type: "error", ename: "", evalue: text, traceback: [text] }]);
  }

  draw(module) {
    if (this.closed) return;
    const error = this.latest.findLast(({ output_type }) => output_type === "error");
    const host = this.findHost();
    if (!host) return error && showProblem(error.evalue);
    if (module) return (this.area ??= module.areaIn(host)).display(this.latest);
    host.replaceChildren(errorBox(error?.traceback.join("\n") ?? NOT_DRAWN));
  }

  close() {
    this.closed = true;
  }
}

export function errorBox(textContent) {
  return Object.assign(document.createElement("pre"), { className: "cell-error", role: "alert", textContent });
}

export const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve();
});

// The place for a cell's output as the page was built, unless a tag has removed it.
export function builtHost(index) {
  const box = document.querySelector(`[id="cell-${index}"]:not(.tag_remove-output)`);
  return box?.querySelector(".cell_output") ?? box?.appendChild(Object.assign(document.createElement("div"), { className: "cell_output" }));
}
