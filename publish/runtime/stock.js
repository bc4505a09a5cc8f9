// Jupyter's own widget manager, for sliders, boxes and any other widget that is not a panel.
// It is large, so only a page that shows such a widget loads it.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import anywidget from "anywidget-front-end";
import * as output from "./output-widget.js";
import "@jupyter-widgets/controls/css/labvariables.css";
import "@jupyter-widgets/controls/css/widgets.built.css";

const MODULES = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls, anywidget: anywidget(base) };
MODULES["@jupyter-widgets/output"] = output;

const href = new URL("stock.css", import.meta.url);
document.head.prepend(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

class Manager extends ManagerBase {
  async loadClass(name, module) {
    if (!MODULES[module]?.[name]) throw new Error(`The site cannot show ${name} from ${module}.`);
    return MODULES[module][name];
  }

  async _get_comm_info() {
    return {};
  }

  async _create_comm() {
    throw new Error("Only Python opens comms here.");
  }

  async draw(host, id) {
    const view = await this.create_view(await this.get_model(id));
    host.replaceChildren();
    Widget.attach(view.luminoWidget, host);
  }
}

// Models are made when first asked for, from the state that the kernel has kept for each comm.
class LiveManager extends Manager {
  constructor(kernel) {
    super();
    this.kernel = kernel;
  }

  get_model(id) {
    if (this.has_model(id)) return super.get_model(id);
    const { state, history, listeners } = this.kernel.comms.get(id);
    const early = [];
    let deliver = (message) => early.push(message);
    listeners.push((data, buffers) => deliver({ content: { data }, buffers, parent_header: {} }));
    const comm = {
      comm_id: id,
      on_msg: (handler) => early.splice(0).forEach((deliver = handler)),
      on_close: (handler) => (this.kernel.comms.get(id).onclose = handler),
      close() {},
      send: (data, callbacks, _, buffers) => {
        // A model holds back its next change until then, so a dragged slider leaves no backlog.
        this.kernel.send(id, data, buffers, () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }));
        return base.uuid();
      },
    };
    const whole = structuredClone(state);
    for (const [data, buffers] of history) base.put_buffers(whole, data.buffer_paths ?? [], buffers);
    const { _model_name, _model_module, _model_module_version } = whole;
    return this.new_model(
      { model_name: _model_name, model_module: _model_module, model_module_version: _model_module_version, comm },
      whole,
    );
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
