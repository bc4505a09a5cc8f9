// Draw outputs with JupyterLab's own output area. It is large, so only a page with live output loads it.

import { OutputAreaModel, SimplifiedOutputArea } from "@jupyterlab/outputarea";
import { RenderMimeRegistry, standardRendererFactories, textRendererFactory } from "@jupyterlab/rendermime";
import { MessageLoop } from "@lumino/messaging";
import { Widget } from "@lumino/widgets";
import { typeset } from "./formulas.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const markdownParser = { render: async (text) => (await import("marked")).marked.parse(text) };

// A renderer of one type of data, by a function that fills its widget.
function renderer(type, defaultRank, fill) {
  const createRenderer = () => {
    const widget = new Widget();
    return Object.assign(widget, { renderModel: async ({ data }) => fill(widget, data[type]) });
  };
  return { safe: false, mimeTypes: [type], defaultRank, createRenderer };
}

// The standard one would make a link of anything like a file's path.
const errors = { ...textRendererFactory, mimeTypes: ["application/vnd.jupyter.stderr"] };

// JupyterLab has these two in extensions, which would bring all of its application with them.
const json = renderer("application/json", 95, ({ node }, value) => {
  node.replaceChildren(Object.assign(document.createElement("pre"), { textContent: JSON.stringify(value, null, 2) }));
});
const javascript = renderer("application/javascript", 10, ({ node }, code) => void new Function("element", code)(node));

function joinStreams(outputs) {
  const joined = [];
  for (const output of outputs) {
    const continues = output.output_type === "stream" && joined.at(-1)?.name === output.name;
    joined.push(continues ? { ...output, text: joined.pop().text + output.text } : output);
  }
  return joined;
}

// Each output has one place in the list, where the next list's may replace it.
class Model extends OutputAreaModel {
  shouldCombine() {
    return false;
  }
}

export class Area extends SimplifiedOutputArea {
  shown = [];

  // `drawWidget(host, id)` puts a view of a widget in the Lumino widget `host`.
  constructor(drawWidget) {
    const widgets = renderer(WIDGET_VIEW, 0, (host, { model_id }) => drawWidget(host, model_id));
    const initialFactories = [...standardRendererFactories, errors, json, javascript, widgets];
    const rendermime = new RenderMimeRegistry({ initialFactories, markdownParser, latexTypesetter: { typeset } });
    super({ model: new Model({ trusted: true }), rendermime });
  }

  // Resolves when these outputs, or later ones, are drawn. After each drawing the page rests for
  // as long as that took, so that a loop which prints leaves time for a tap on Stop.
  display(outputs) {
    this.latest = outputs;
    if (this.rest) return this.rest;
    const began = performance.now();
    this.draw(outputs);
    const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.rest = pause(0)
      .then(() => pause(performance.now() - began))
      .then(() => {
        this.rest = null;
        if (this.latest !== outputs && !this.isDisposed) this.display(this.latest);
      });
  }

  // Only what differs is drawn again, so a widget among the outputs keeps its focus.
  draw(given) {
    const outputs = joinStreams(given);
    const texts = outputs.map((output) => JSON.stringify(output));
    while (this.model.length > outputs.length) this.model.remove(this.model.length - 1);
    for (const [at, output] of outputs.entries()) {
      if (texts[at] === this.shown[at]) continue;
      // A model applies a stream's carriage returns only as it adds it.
      if (at < this.model.length) this.model.set(at, new Model({ values: [output] }).get(0).toJSON());
      else this.model.add(output);
      const { node } = this.widgets[at];
      const failed = output.output_type === "error";
      node.classList.toggle("cell-error", failed);
      node.classList.toggle("cell-text", !failed && Boolean(node.querySelector(":scope > .jp-RenderedText")));
      node.role = failed ? "alert" : null;
    }
    this.shown = texts;
  }
}

export function attach(widget, host) {
  // Lumino's own `attach` refuses a host that is not yet in the page.
  MessageLoop.sendMessage(widget, Widget.Msg.BeforeAttach);
  host.replaceChildren(widget.node);
  MessageLoop.sendMessage(widget, Widget.Msg.AfterAttach);
}

// A cell's area. Its widgets are the page's own elements, so a panel needs no widget manager.
export function areaIn(host) {
  const area = new Area(({ node }, id) => {
    const widget = document.createElement("live-widget");
    widget.setAttribute("comm", id);
    node.replaceChildren(widget);
  });
  attach(area, host);
  return area;
}
