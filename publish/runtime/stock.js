// Jupyter's own widget manager, for sliders, boxes and any other widget that is not a panel.
// It is large, so only a page that shows such a widget loads it.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import anywidget from "anywidget-front-end";
import { typeset } from "./formulas.js";
import * as output from "./output-widget.js";
import "./stock.css";

const MODULES = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls, anywidget: anywidget(base) };
MODULES["@jupyter-widgets/output"] = output;

const styled = new Promise((done) => {
  const link = { rel: "stylesheet", href: new URL("stock.css", import.meta.url), onload: done, onerror: done };
  document.head.prepend(Object.assign(document.createElement("link"), link));
});

// stock.css paints a button from this, and picks a colour for its text that can be read there.
controls.ButtonStyleModel.styleProperties.button_color.attribute = "--button-color";

class Manager extends ManagerBase {
  _rendermime = { latexTypesetter: { typeset } }; // where the controls look for it

  async loadClass(name, module) {
    if (!MODULES[module]?.[name]) throw new Error(`The site cannot show ${name} from ${module}.`);
    return MODULES[module][name];
  }

  async _get_comm_info() {
    return {};
  }

  async _create_comm() {
    throw new Error("Python has not started.");
  }

  // Jupyter gives a slider's handles no name for a screen reader.
  async create_view(model, options) {
    const view = await super.create_view(model, options);
    if (view.$slider) {
      const name = () => view.el.querySelectorAll(".noUi-handle").forEach((handle) => (handle.ariaLabel = model.get("description") || "Slider"));
      view.listenTo(model, "change:description change:orientation", name);
      name();
    }
    return view;
  }

  async draw(host, id) {
    const view = await this.create_view(await this.get_model(id));
    await styled;
    host.replaceChildren();
    Widget.attach(view.luminoWidget, host);
  }
}

// Models are made when first asked for, from the state that the kernel has kept for each comm.
class LiveManager extends Manager {
  constructor(kernel) {
    super();
    this.kernel = kernel;
    // No view asks for the model of a jslink.
    kernel.onCommOpen = (id) => kernel.comms.get(id).state._model_name?.endsWith("LinkModel") && this.get_model(id);
    [...kernel.comms.keys()].forEach(kernel.onCommOpen);
  }

  // A Controller makes the models of its buttons and axes here, and Python follows.
  async _create_comm(target, id = base.uuid(), data, metadata) {
    this.kernel.openComm(id, target, data, metadata);
    return this.comm(id);
  }

  get_model(id) {
    if (this.has_model(id)) return super.get_model(id);
    const { state, history } = this.kernel.comms.get(id);
    const whole = structuredClone(state);
    for (const [data, buffers] of history) base.put_buffers(whole, data.buffer_paths ?? [], buffers);
    const { _model_name: model_name, _model_module: model_module, _model_module_version: model_module_version } = whole;
    return this.new_model({ model_name, model_module, model_module_version, comm: this.comm(id) }, whole);
  }

  comm(id) {
    const kept = this.kernel.comms.get(id);
    const early = [];
    let deliver = (message) => early.push(message);
    kept.listeners.push((data, buffers) => deliver({ content: { data }, buffers, parent_header: {} }));
    return {
      comm_id: id,
      on_msg: (handler) => early.splice(0).forEach((deliver = handler)),
      on_close: (handler) => (kept.onclose = handler),
      close: () => this.kernel.closeComm(id),
      send: (data, callbacks, _, buffers) => {
        // A model holds back its next change until then, so a dragged slider leaves no backlog.
        this.kernel.send(id, data, buffers, () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }));
        return base.uuid();
      },
    };
  }
}

let saved;
const live = new WeakMap(); // a restarted kernel has new comms, and so a new manager

export async function drawSaved(host, state, id) {
  saved ??= (async (manager) => (await manager.set_state(state), manager))(new Manager());
  await (await saved).draw(host, id);
}

export async function drawLive(host, kernel, id) {
  if (!live.has(kernel.comms)) live.set(kernel.comms, new LiveManager(kernel));
  await live.get(kernel.comms).draw(host, id);
}
