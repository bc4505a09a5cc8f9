// Offer Stop when Python has gone quiet outside a cell's Run, as in a callback that never ends.

import { element } from "./element.js";

const BEAT_MS = 1000;
const PATIENCE_BEATS = 5; // counted, since a sleeping phone's clock runs on

export function offerStop(kernel, restart) {
  const button = element("button", { className: "sfb-button sfb-danger", type: "button", textContent: "Stop" });
  const words = element("span", { role: "alert", textContent: "Python is still busy. Stop starts it again, and keeps saved games." });
  const bar = element("dialog", { className: "sfb python-stuck", open: true, ariaLabel: "Python is busy" });
  bar.append(words, button);
  let asked = null; // the worker that owes an answer
  let beats = 0;

  function calm() {
    [asked, beats] = [null, 0];
    bar.remove();
  }

  button.onclick = () => (calm(), restart());
  setInterval(() => {
    if (document.documentElement.dataset.python !== "ready" || kernel.running.length) return calm();
    if (asked !== kernel.worker) {
      [asked, beats] = [kernel.worker, 0];
      kernel.ping(calm);
    } else if (++beats === PATIENCE_BEATS) document.body.append(bar);
  }, BEAT_MS);
}
