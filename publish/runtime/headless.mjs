// The site's own kernel under Node, with no page.

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { ZSTDDecoder } from "zstddec";
import { lockFileContents } from "./pack.mjs";

const MOST_UNPACKED_BYTES = 32 * 2 ** 20;

// `start` is more for the message of that name. `places` has the paths of more files to fetch.
// `fetched` names the files that Python has asked for,
// and `errors` has the text of each traceback so far, be it in a cell, an Output or a callback.
export async function startKernel(app, vendor, start = {}, places = {}) {
  const zstd = new ZSTDDecoder();
  await zstd.init();
  const unpacked = (name) => zstd.decode(readFileSync(join(app, name)), MOST_UNPACKED_BYTES);
  const scratch = mkdtempSync(join(tmpdir(), "sfbkit-"));
  const stdLibURL = join(scratch, "start.zip");
  writeFileSync(stdLibURL, unpacked("start.bin"));
  const pyodide = await loadPyodide({ lockFileContents, stdLibURL });
  rmSync(scratch, { recursive: true });
  pyodide.pyimport("sitecustomize").add_modules(unpacked("modules.bin"));

  const [fetched, errors, messages] = [[], [], []];
  let onRan;
  let runs = 0;

  function fetchNow(name) {
    fetched.push(name);
    const path = places[name] ?? [join(app, name), join(vendor, name)].find(existsSync);
    return path && new Uint8Array(readFileSync(path));
  }

  function post(json) {
    const message = JSON.parse(json);
    messages.push(message);
    const outputs = message.outputs ?? message.data?.state?.outputs;
    const failures = Array.isArray(outputs) ? outputs.filter((output) => output?.output_type === "error") : [];
    if (message.type === "fault") errors.push(message.text);
    for (const text of failures.map(({ traceback }) => traceback.join("\n"))) if (!errors.includes(text)) errors.push(text);
    if (message.type === "ran") onRan(message);
  }

  const kernel = pyodide.pyimport("sfbkit_publish.browser.kernel");
  kernel.prepare();
  const receive = kernel.connect(post, fetchNow);
  const send = (message) => receive(JSON.stringify(message));

  async function execute(cell, how) {
    const [before, said] = [errors.length, messages.length];
    const ran = new Promise((resolve) => (onRan = resolve));
    const unset = { widgets: 0, onlyDraws: false, raises: false, ipython: false };
    send({ ...unset, ...cell, ...how, type: "run", run: ++runs, source: cell.liveSource ?? cell.source });
    const { ok, widgets } = await ran;
    const outputs = messages.slice(said).findLast(({ type }) => type === "outputs")?.outputs;
    // IPython prints a UsageError, and gives no traceback.
    const error = errors.slice(before).at(-1) ?? (ok ? null : (outputs?.at(-1)?.text ?? errors.at(-1)));
    return { ok, error, widgets: widgets.length, outputs };
  }

  send({ type: "start", stored: {}, ...start });
  return {
    ...{ pyodide, fetched, errors, messages, send },
    start: (cell) => execute(cell, { atStart: true, asBuilt: true }), // as a page does by itself
    run: (cell) => execute(cell, { atStart: false, asBuilt: false, ipython: true }), // as a reader's Run
  };
}
