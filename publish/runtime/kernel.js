// The page's side of the worker that runs Python: its life, its cells and its widgets' comms.

import { builtHost, CellOutput, parsed } from "./cell-output.js";
import { showProblem, showPython } from "./status.js";
import * as storage from "./storage.js";

const FROM_FILE =
  "Browsers do not run Python on a page opened from a file. Use “sfbkit serve”, " +
  "or run “python -m http.server” in this folder and open the address that it prints.";

const NOT_LOADED = "Its files could not be loaded. You may be offline, or the book may have a new edition. Reload the page.";

export class Kernel {
  folder = new URL(".", document.currentScript.src);
  worker = null;
  runs = 0;
  redrawn = new Map(); // by cell: the built output that a live one has replaced
  loadOutputs = () => import(new URL("outputs.js", this.folder));

  constructor(cells, shipped, reviver) {
    this.shipped = shipped;
    this.reviver = reviver;
    this.cells = cells;
    this.reset();
    storage.onChangeElsewhere((name, text) => this.worker && this.post({ type: "stored", name, text }));
  }

  reset() {
    this.links = new Map(); // by the place on the page
    this.comms = new Map(); // by model id
    this.onCommOpen = null;
    this.ran = new Map(); // the source of each cell whose names Python holds
    this.latestRuns = new Map(); // by cell
    this.running = [];
    this.completing = [];
    this.receipts = [];
    this.posted = this.finished = Promise.resolve(); // of the last cell in `running`
    this.downloaded = new Promise((resolve) => (this.on_downloaded = resolve));
    this.ipython = null;
    this.failed = false;
  }

  // Start Python, and make the widgets of the cells above `end`.
  start(end = Infinity) {
    if (location.protocol === "file:") return showPython("failed", FROM_FILE);
    showPython("loading");
    // The page's head starts the first worker itself, ahead of every stylesheet and script.
    const worker = (!this.worker && window.firstWorker) || new Worker(new URL("worker.js", this.folder), { type: "module" });
    this.worker = worker;
    worker.onerror = ({ message }) => this.on_failed({ text: message, summary: NOT_LOADED });
    worker.onmessage = ({ data: [json, buffers] }) => this.receive(JSON.parse(json, this.reviver), buffers);
    this.post({ type: "start", stored: storage.everything(), shipped: this.shipped });
    let ipython = false;
    for (const cell of this.cells.filter(({ atStart, index }) => atStart && index < end)) {
      const asBuilt = !(cell.widgets && this.redrawn.has(cell.index));
      ipython ||= cell.ipython || !asBuilt;
      this.submit({ ...cell, asBuilt, ipython }, () => builtHost(cell.index));
      this.ran.set(cell.index, cell.source);
    }
    this.finished.then(async () => {
      await parsed;
      if (worker !== this.worker || this.failed) return;
      this.post({ type: "started" });
      showPython("ready");
    });
    if (worker.broken) worker.onerror({});
  }

  // Have Python and IPython on their way, as a reader is about to run a cell.
  prepare() {
    if (!this.worker) this.start();
    if (!this.worker) return;
    this.loadOutputs().catch(() => {}); // reported where there is output
    this.fetchIPython();
  }

  // Python would fetch it when a cell imports it, but could answer no tap meanwhile.
  fetchIPython() {
    const { worker } = this;
    return (this.ipython ??= this.downloaded
      .then(() => fetch(new URL("ipython.bin", this.folder)))
      .then(async (response) => {
        const file = await response.arrayBuffer();
        if (response.ok) worker.postMessage([JSON.stringify({ type: "ipython" }), [file]], [file]);
      })
      .catch(() => {})); // Python tries again, and says so at the cell
  }

  // A busy worker cannot be interrupted without special server headers, so it is replaced.
  stop() {
    this.worker.terminate();
    showPython("loading"); // the next one starts once the stopped cell has drawn its output
    this.abandon();
  }

  restart(end) {
    this.stop();
    this.reset();
    for (const widget of document.querySelectorAll("live-widget")) {
      widget.removeAttribute("comm");
      widget.replaceWith(widget.cloneNode(true));
    }
    this.start(end);
  }

  // Run a cell for the reader, and show its outputs in `host`. Resolves to whether it went well.
  run(index, source, host) {
    this.prepare();
    const built = this.cells.find((cell) => cell.index === index && cell.source === source);
    const asBuilt = built?.liveSource !== undefined;
    if (asBuilt && this.redrawn.has(index)) host?.replaceChildren(...this.redrawn.get(index));
    if (asBuilt) this.redrawn.delete(index);
    for (const other of this.ran.keys()) if (other >= index) this.ran.delete(other);
    const cell = { widgets: 0, onlyDraws: false, raises: false, ...built, index, source };
    return this.submit({ ...cell, asBuilt, atStart: false, ipython: true }, () => host);
  }

  // While a cell is `asBuilt`, the page keeps its built output, and links the widgets there in order.
  // Cells that need no IPython go at once. Any other waits its turn, so taps are answered in between.
  submit(cell, findHost) {
    const run = { ...cell, run: ++this.runs };
    const message = { ...run, type: "run", source: cell.liveSource ?? cell.source };
    run.output = new CellOutput(() => this.takeOver(cell.index, findHost()), this.loadOutputs);
    this.latestRuns.get(cell.index)?.output.close();
    this.latestRuns.set(cell.index, run);
    this.running.push(run);
    const finished = new Promise((resolve) => (run.done = (ok) => run.output.drawn.finally(() => resolve(ok))));
    if (!this.worker || this.failed) this.abandon(this.failed || FROM_FILE);
    const turn = cell.ipython ? Promise.all([this.finished, this.fetchIPython()]) : this.posted;
    this.posted = turn.then(() => this.running.includes(run) && this.post(message));
    return (this.finished = finished);
  }

  takeOver(index, host) {
    if (host && !this.redrawn.has(index)) {
      const built = host.cloneNode(true);
      for (const widget of built.querySelectorAll("live-widget")) widget.replaceChildren(); // it may show a secret
      this.redrawn.set(index, [...built.childNodes]);
    }
    return host;
  }

  // End all that waits on Python, and tell the reader's own runs why.
  abandon(reason) {
    for (const run of this.running.splice(0)) {
      if (!run.atStart && reason) run.output.fail(reason);
      else if (!run.atStart && !run.output.latest) run.output.show([]);
      run.done(false);
    }
    for (const resolve of this.completing.splice(0)) resolve({ matches: [], cursor_start: 0, cursor_end: 0 });
  }

  // As Jupyter's `complete_request`, but counting as JavaScript does, where an emoji is two characters.
  async complete(source, cursor) {
    this.prepare();
    const nothing = { matches: [], cursor_start: cursor, cursor_end: cursor };
    if (!this.worker || this.failed) return nothing;
    const { worker } = this;
    await this.ipython;
    if (worker !== this.worker || this.failed) return nothing;
    this.post({ type: "complete", source, cursor: [...source.slice(0, cursor)].length });
    const { matches, cursor_start, cursor_end } = await new Promise((resolve) => this.completing.push(resolve));
    const offset = (characters) => [...source].slice(0, characters).join("").length;
    return matches.length ? { matches, cursor_start: offset(cursor_start), cursor_end: offset(cursor_end) } : nothing;
  }

  // `onIdle` is called once Python has dealt with the message.
  send(id, data, buffers, onIdle) {
    if (onIdle) this.receipts.push(onIdle);
    this.post({ type: "comm_msg", id, data, receipt: Boolean(onIdle) }, buffers);
  }

  ping(onIdle) {
    this.receipts.push(onIdle);
    this.post({ type: "ping" });
  }

  openComm(id, target, data, metadata) {
    this.on_comm_open({ id, data }, []);
    this.post({ type: "comm_open", content: { comm_id: id, target_name: target, data }, metadata });
  }

  closeComm(id) {
    this.post({ type: "comm_close", content: { comm_id: id, data: {} } });
  }

  post(message, buffers = []) {
    this.worker.postMessage([JSON.stringify(message), buffers]);
  }

  receive(message, buffers) {
    this[`on_${message.type}`](message, buffers);
  }

  on_comm_open({ id, data }, buffers) {
    this.comms.set(id, { history: [[data, buffers]], state: { ...data.state }, listeners: [] });
    this.onCommOpen?.(id);
  }

  on_comm_msg({ id, data }, buffers) {
    const comm = this.comms.get(id);
    if (data.method === "update") Object.assign(comm.state, data.state);
    // A stock widget's binary values are rebuilt from its messages when it is first drawn.
    if (buffers.length && !comm.listeners.length) comm.history.push([data, buffers]);
    for (const listener of comm.listeners) listener(data, buffers);
  }

  on_comm_close({ id }) {
    this.comms.get(id)?.onclose?.();
    this.comms.delete(id);
  }

  // A page outlasts its worker. While it holds this, Chromium gives the next worker the same machine code.
  on_compiled(_, [webAssembly]) {
    this.webAssembly = webAssembly;
  }

  on_idle() {
    this.receipts.shift()();
  }

  on_outputs({ run, outputs }) {
    for (const each of this.latestRuns.values()) if (each.run === run) each.output.show(outputs);
  }

  on_ran({ ok, spoiled, widgets }) {
    if (this.failed) return; // its runs have been ended
    const { index, source, output, done } = this.running.shift();
    if (ok) this.ran.set(index, source);
    else this.ran.delete(index);
    this.ran.delete(spoiled);
    parsed.then(() => {
      // A cell whose output is hidden has no links.
      if (!output.latest) widgets.forEach((id, slot) => this.links.get(`${index}/${slot}`)?.connect(this, id));
      done(ok);
    });
  }

  on_completed(reply) {
    this.completing.shift()?.(reply);
  }

  on_log({ text }) {
    console.log(text);
  }

  on_store({ name, offset, text }) {
    const outcome = storage.append(name, offset, text);
    if (outcome) this.post({ type: "written", name, ...outcome });
  }

  on_resume({ name }) {
    storage.resume(name);
  }

  on_forget({ name }) {
    storage.forget(name);
  }

  on_fault({ text, summary }) {
    console.error(text);
    showProblem(summary);
  }

  on_failed({ text, summary = NOT_LOADED }) {
    console.error(text);
    if (this.failed) return; // the first failure is the cause of any others
    this.failed = `Python has stopped: ${summary}`;
    this.on_downloaded();
    this.abandon(this.failed);
    showPython("failed", summary);
  }
}
