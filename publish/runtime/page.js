// The entry point of a page with widgets or editable code. It loads in the page's head, so that
// Python starts early and no tap can come before its listener.

import panel, { reviver } from "panel-script";
import { errorBox } from "./cell-output.js";
import { Kernel } from "./kernel.js";
import { Link } from "./link.js";
import { addEditors } from "./notebook.js";
import * as storage from "./storage.js";
import { offerStop } from "./stuck.js";

const { cells, shipped, firstState } = JSON.parse(document.getElementById("live-page").textContent);
const kernel = new Kernel(cells, shipped, reviver);
const loadStockWidgets = () => import(new URL("stock.js", kernel.folder));

// One displayed widget. As built, `cell` and `slot-number` say which of Python's displays it stands
// for. In live output, `comm` is the widget's id.
class LiveWidget extends HTMLElement {
  connectedCallback() {
    this.removeAttribute("aria-busy"); // a tap does not outlive the Python that it was sent to
    this.removeAttribute("answering");
    const id = this.getAttribute("comm");
    if (kernel.comms.get(id)?.state.frame) this.setAttribute("panel", "");
    this.link = new Link();
    this.link.modelId.then(() => this.setAttribute("answering", ""));
    if (this.hasAttribute("panel")) this.hostPanel();
    else this.hostStockWidget().catch((error) => this.fail(error));
    if (id) this.link.connect(kernel, id);
    else kernel.links.set(`${this.getAttribute("cell")}/${this.getAttribute("slot-number")}`, this.link);
  }

  disconnectedCallback() {
    this.link.close();
  }

  // A panel needs only this much of anywidget's model, and so none of the widget manager.
  hostPanel() {
    const listeners = {};
    const state = {};
    this.link.onmessage = ({ method, state: changed, content }) => {
      if (method === "custom") return listeners["msg:custom"](content);
      Object.assign(state, changed);
      if (changed.frame) listeners["change:frame"]();
    };
    const model = {
      get: (key) => state[key],
      on: (event, listener) => (listeners[event] = listener),
      send: (content, _, buffers) => this.link.send({ method: "custom", content }, buffers),
    };
    panel.render({ model, el: this });
  }

  // Any other ipywidget is drawn from the build's state, and is inert until Python has its own.
  async hostStockWidget() {
    this.inert = true;
    const { link } = this;
    const { drawSaved, drawLive } = await loadStockWidgets();
    if (this.hasAttribute("model") && !link.comm) await drawSaved(this, firstState, this.getAttribute("model"));
    const id = await link.modelId;
    if (kernel.comms.has(id)) await drawLive(this, kernel, id);
    else this.replaceChildren(); // Python has closed it
    this.inert = false;
  }

  fail(error) {
    console.error(error);
    this.replaceChildren(errorBox(`This widget could not be shown. If you are offline, go online and reload. (${error.message})`));
    this.inert = false;
  }
}

customElements.define("live-widget", LiveWidget);
storage.onReturnAfterChange(() => location.reload());
if (cells.some((cell) => cell.atStart)) kernel.start();
addEventListener("DOMContentLoaded", () => offerStop(kernel, addEditors(kernel, cells, shipped) ?? (() => kernel.restart())));
