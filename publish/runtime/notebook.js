// Run a page's cells for the reader, so that what is shown follows from the code that is shown:
// an output is that of the cells on screen, run in order down to it, or is marked as out of date.

import { CellList } from "./cell-list.js";
import { onChangeElsewhere } from "./edits.js";

const IMPORTS = /^(from \S+ )?import (\([^)]*\)|.*)/gm;

// If the page has any editors, this gives the way to restart its Python.
export function addEditors(kernel, described, shipped) {
  const foot = document.getElementById("notebook-tools");
  if (!foot) return;
  const load = (name) => import(new URL(name, kernel.folder));
  const actions = { run, stop, add, changed, complete, refresh, loadEditor: () => load("editor.js"), prepare: () => kernel.prepare() };
  const { page, title, notebook } = foot.dataset;
  const list = new CellList(described, actions, { page, title });
  const { cells } = list;
  const onScreen = () => new Map(cells.map((cell) => [cell, cell.source]));
  const downTo = (last, sources) => JSON.stringify([...sources].filter(([cell, text]) => cell.index <= last.index && text).map(([, text]) => text));
  let asked = null; // the cell whose Run was pressed
  let current = null; // the one that Python is in
  let stopping = false;

  for (const cell of cells) cell.madeFrom = downTo(cell, onScreen());
  foot.querySelector("button").onclick = download;
  onChangeElsewhere(restore);
  restore();
  return restart;

  function restore() {
    list.restore();
    refresh();
  }

  function refresh() {
    const sources = onScreen();
    document.documentElement.toggleAttribute("data-running", Boolean(asked));
    for (const cell of cells) {
      cell.showState({ running: cell === asked || cell === current, stale: cell.madeFrom !== downTo(cell, sources) });
    }
  }

  function changed(cell) {
    list.keep(cell);
    refresh();
  }

  function add(above) {
    const below = cells.find((each) => each.index > above.index && !each.removed);
    const cell = below?.follows && !below.source ? below : list.add(above.index);
    refresh();
    cell.edit();
  }

  // Until a cell has run, Python would know none of its names. The book's own imports give it most.
  async function complete(cell, source, cursor) {
    if (!asked && !cell.status && ![...kernel.ran.keys()].some((index) => index >= cell.index)) {
      const above = described.filter(({ index }) => index <= cell.index);
      const imports = above.flatMap((each) => (each.liveSource ?? each.source).match(IMPORTS) ?? []);
      await (cell.imported ??= kernel.run(cell.index, `${imports.join("\n")}\n# for completion`));
    }
    return kernel.complete(source, cursor);
  }

  async function download() {
    const line = foot.querySelector("[role=status]");
    try {
      const { downloadPage } = await load("download.js");
      await downloadPage(page, notebook, cells, shipped);
      line.textContent = "";
    } catch {
      line.textContent = "The notebook could not be loaded. You may be offline, or the book may have a new edition. Reload the page.";
    }
  }

  async function run(target) {
    if (asked) return;
    [asked, stopping, target.stoppedIn, target.dropped] = [target, false, null, null];
    if (kernel.failed) restart();
    if (!kernel.worker) kernel.start();
    const sources = onScreen();
    // Begin at the first cell that Python has not run as it now stands. Cells just below the
    // target that have no Run of their own go with it.
    const first = cells.findIndex((cell) => cell === target || kernel.ran.get(cell.index) !== cell.source);
    const end = cells.findIndex((cell) => cell.tools && cell.index > target.index);
    for (const cell of cells.slice(first, end < 0 ? undefined : end)) {
      const source = sources.get(cell);
      const wasStopped = cell.stoppedIn === source;
      if (!wasStopped && (await runOne(cell, source, downTo(cell, sources)))) continue;
      if (cell.index < target.index) {
        target.blockedBy(cell, wasStopped || stopping ? "was stopped. Change that cell, or run it." : "did not finish.");
        target.madeFrom = downTo(target, sources);
      }
      break;
    }
    asked = current = null;
    if (stopping) restart();
    refresh();
  }

  async function runOne(cell, source, madeFrom) {
    current = cell;
    refresh();
    const ok = await kernel.run(cell.index, source, cell.output);
    cell.madeFrom = madeFrom;
    cell.status = ok ? "Finished" : stopping ? "Stopped" : "Failed";
    cell.stoppedIn = stopping && cell.tools ? source : null;
    if (stopping) cell.showError("Stopped before it finished.");
    return ok;
  }

  function stop() {
    stopping = true;
    kernel.stop();
  }

  // A new Python makes the page's widgets again, as far down as the code is the book's own.
  function restart() {
    const unsafe = cells.find((cell) => cell.source !== cell.original || cell.stoppedIn === cell.source);
    const end = unsafe?.index ?? Infinity;
    kernel.restart(end);
    for (const cell of cells) {
      cell.imported = null;
      if (cell.hasWidgets && !(cell.described.widgets && cell.index < end)) cell.madeFrom = null;
    }
  }
}
