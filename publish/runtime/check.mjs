// Run one page's cells in the site's own kernel, and find what must be published with it.
// It reads a job from check.py, and prints a line of JSON as each cell begins, and then its findings.

import { readFileSync, writeSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { startKernel } from "./headless.mjs";

// Most checks are over before optimised WebAssembly would repay its compiling.
setFlagsFromString("--wasm-tiering-budget=200000000");

const job = JSON.parse(readFileSync(0));
const say = (message) => writeSync(1, `\n${JSON.stringify(message)}\n`);
const anyEditor = job.cells.some((cell) => cell.editable);
// What the browser lacks, as opposed to a fault in the code: a package, a file, a shell, a socket.
const LACKING = /^(ModuleNotFound|Import|FileNotFound|Permission|OS|Usage|([\w.]*\.)?URL)Error\b/;
const OPERATING_MS = 12_000;

const plainFetch = fetch;
globalThis.fetch = (url) => (String(url).startsWith("data:") ? plainFetch(url) : Promise.reject(new Error("The build has no network.")));

class Failure {
  constructor(index, line, cause) {
    Object.assign(this, { index, line, cause });
  }
}

// A traceback's last words. A library may have turned a missing module into an error of its own.
function causeIn(text) {
  const start = [...text.matchAll(/^[\w.]*(Error|Exception|Exit)\b(:|$)/gm)].at(-1)?.index ?? 0;
  const missing = text.slice(0, start).match(/^ModuleNotFoundError: .*\n/m) ?? "";
  return `${missing}${text.slice(start)}`.trim();
}

// A cell's failure. A traceback in an Output counts too, unless the cell showed its like at build time.
function failureOf(cell, { ok, error }) {
  const cause = error && causeIn(error);
  const asBuilt = cell.raises || (ok && cell.errorShown && error?.includes(cell.errorShown));
  return asBuilt ? null : cause;
}

async function begin() {
  const kernel = await startKernel(job.app, job.vendor, { shipped: job.shipped }, job.places);
  const { FS } = kernel.pyodide;
  FS.mkdirTree("/lib/probing/sfbkit_probe");
  FS.mount(FS.filesystems.NODEFS, { root: job.probe }, "/lib/probing/sfbkit_probe");
  const probe = kernel.pyodide.runPython(
    "import sys; sys.path.append('/lib/probing'); from sfbkit_probe import Probe; sys.path.pop(); Probe()",
    { globals: kernel.pyodide.toPy({}) },
  );
  const ask = (method, ...values) => JSON.parse(probe[method](...values) ?? "null");
  return { kernel, ask };
}

// Give each cell that the page may run to `run`. Below its last widget, a page starts with any cell that bears on one.
async function eachCell(cells, ask, run) {
  let starting = true;
  for (const [at, cell] of cells.entries()) {
    say({ running: cell.index });
    starting &&= cell.atStart || ask("needed", ...cells.slice(at).map(({ source }) => source));
    if (!starting && !anyEditor) break;
    cell.atStart = starting;
    await run(cell);
    ask("ran", cell.index);
  }
  const found = ask("inspect");
  if (found) throw new Failure(...found);
}

// Run the cells one statement at a time, and give a `liveSource` to each that has any to leave out.
async function reduce(cells) {
  const { kernel, ask } = await begin();
  let latest;
  await eachCell(cells, ask, async (cell) => {
    if (cell.raises || cell.liveSource === "") return kernel.start(cell);
    const run = (source) => kernel.start({ index: cell.index, source, ipython: cell.ipython });
    const statements = ask("split", cell.source);
    for (const [at, statement] of statements.entries()) {
      let cause = cell.buildOnly ? "A cell with the tag build-only is not run in the browser." : ask("lacks", statement);
      if (!cause) {
        cause = failureOf(cell, await run(statement));
        if (!cause) continue;
        const unknown = cause.match(/^NameError: name '(.*?)'/)?.[1];
        if (unknown && latest) cause = ask("lacks", unknown) ?? latest;
        else if (!LACKING.test(cause)) throw new Failure(cell.index, statement, cause);
      }
      if (cell.editable) throw new Failure(cell.index, statement, cause);
      cell.leftOut = [statement, (latest = cause)];
      statements[at] = ask("drop", statement, cause);
      await run(statements[at]);
      cell.liveSource = statements.join("\n");
    }
  });
}

async function verify(cells) {
  const { kernel, ask } = await begin();
  await eachCell(cells, ask, async (cell) => {
    const { widgets, ...result } = await kernel[cell.atStart || cell.liveSource !== undefined ? "start" : "run"](cell);
    const cause = failureOf(cell, result);
    if (cause) throw new Failure(cell.index, null, cause);
    if (widgets === cell.widgets) return;
    const counts = `It shows ${widgets} widgets there, but showed ${cell.widgets} as the book was built.`;
    throw new Failure(cell.index, ...(cell.leftOut ?? [null, counts]));
  });
  return { cells, ...(await operate(kernel, ask)), ...ask("files"), fetched: kernel.fetched };
}

async function operate(kernel, ask) {
  const [errors, frontEnds] = [[], []];
  let index;
  function report(cell, error) {
    index = cell;
    kernel.send({ type: "flush" });
    for (const text of [error ?? [], kernel.errors.splice(0)].flat()) errors.push([cell, causeIn(text)]);
    for (const { type, data } of kernel.messages.splice(0)) if (type === "comm_open") frontEnds.push([cell, data.state._model_module]);
  }
  kernel.errors.length = kernel.messages.length = 0;
  // A callback may loop until some other control is moved.
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  const source = `setTimeout(() => setInterval(() => (require("worker_threads").workerData[0] = 2), 200), ${OPERATING_MS})`;
  const timer = new Worker(source, { eval: true, workerData: interrupt });
  kernel.pyodide.setInterruptBuffer(interrupt);
  let complete = false;
  try {
    complete = ask("operate", report);
  } catch (error) {
    if (error.type !== "KeyboardInterrupt") throw error;
  }
  await timer.terminate();
  interrupt[0] = 0;
  await new Promise((resolve) => setTimeout(resolve, 50)); // for callbacks that start a task
  if (index !== undefined) report(index);
  return { complete, errors, frontEnds };
}

async function check() {
  const fresh = () => structuredClone(job.cells);
  try {
    if (!job.cells.some((cell) => cell.buildOnly)) return await verify(fresh());
  } catch (error) {
    if (!(error instanceof Failure && LACKING.test(error.cause))) throw error;
  }
  const cells = fresh();
  await reduce(cells);
  return verify(cells);
}

try {
  say({ passed: await check() });
} catch (error) {
  if (error instanceof Failure) say({ failed: error });
  else console.error(error.message ?? error);
}
process.exit(); // a cell's tasks may go on for ever
