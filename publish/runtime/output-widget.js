// The view of ipywidgets' Output, and so of `interact`. Python keeps its `outputs` up to date.

import { JupyterLuminoPanelWidget } from "@jupyter-widgets/base";
import * as output from "@jupyter-widgets/output";
import $ from "jquery";
import { Area, attach } from "./outputs.js";

export const { OutputModel } = output;

export class OutputView extends output.OutputView {
  _createElement() {
    this.luminoWidget = new JupyterLuminoPanelWidget({ view: this });
    return this.luminoWidget.node;
  }

  _setElement(element) {
    this.el = element;
    this.$el = $(element);
  }

  render() {
    const manager = this.model.widget_manager;
    this.area = new Area(async (host, id) => {
      const turn = (host.turn = {});
      const view = await manager.create_view(await manager.get_model(id));
      if (host.isDisposed || host.turn !== turn) return view.remove();
      host.view?.remove();
      host.view = view;
      host.disposed.connect(() => view.remove());
      attach(view.luminoWidget, host.node);
    });
    this.luminoWidget.addClass("jupyter-widgets");
    this.luminoWidget.addClass("widget-output");
    this.luminoWidget.addWidget(this.area);
    this.listenTo(this.model, "change:outputs", this.update);
    this.update();
  }

  update() {
    this.area?.display(this.model.get("outputs") ?? []);
  }

  remove() {
    this.area?.dispose();
    return super.remove();
  }
}
