// Start Pyodide, and pass messages between the page and browser/kernel.py.

import { ZSTDDecoder } from "zstddec";

const vendor = new URL(`../${VENDOR_FOLDER}/`, import.meta.url).href;

function fail(error) {
  const summary = /fetch|network|load/i.test(error) ? undefined : String(error).trim().split("\n").at(-1);
  postMessage([JSON.stringify({ type: "failed", text: String(error?.stack ?? error), summary }), []]);
}

// An import cannot wait for a promise, so a library that is first needed late comes this way.
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", vendor + name, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

// The two large files are in Zstandard: a fifth smaller than gzip, whatever the host does.
const zstd = new ZSTDDecoder();

async function unpacked(url) {
  const [response] = await Promise.all([fetch(url), zstd.init()]);
  if (!response.ok) throw new Error(`Could not load ${url}`);
  return zstd.decode(new Uint8Array(await response.arrayBuffer()));
}

async function start() {
  // All three at once. Left to itself, Pyodide would start later, and only log a failure.
  const [compiled, modules, { loadPyodide, createPyodideModule }] = await Promise.all([
    unpacked(`${vendor}pyodide.bin`).then(WebAssembly.compile),
    unpacked(new URL("start.bin", import.meta.url)),
    import(new URL("pyodide.js", import.meta.url)),
  ]);
  const plainFetch = fetch;
  globalThis.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? modules : "");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  const pyodide = await loadPyodide({ indexURL: vendor, lockFileContents: PYODIDE_LOCK, createPyodideModule });
  globalThis.fetch = plainFetch;
  const post = (json, buffers) => postMessage([json, buffers ?? []]);
  return pyodide.pyimport("sfbkit_widgets.site.browser.kernel").connect(post, fetchNow);
}

const started = start();
started.catch(() => {}); // reported below, once the page has spoken and so is listening
// Each message waits on the same promise, so they reach Python in the order that they were sent.
onmessage = ({ data: [json, buffers] }) =>
  started.then((receive) => (buffers.length ? receive(json, buffers) : receive(json))).catch(fail);
