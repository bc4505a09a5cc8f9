// Start Pyodide, and pass messages between the page and browser/kernel.py.

import { ZSTDDecoder } from "zstddec";

const app = new URL(".", import.meta.url).href;
const vendor = new URL(`../${VENDOR_FOLDER}/`, import.meta.url).href;

function explain(error) {
  if (/memory/i.test(error)) return "The browser is short of memory. Close other tabs or apps, and reload the page.";
  return /fetch|network|load/i.test(error) ? undefined : String(error).trim().split("\n").at(-1);
}

function fail(error) {
  const summary = explain(error);
  postMessage([JSON.stringify({ type: "failed", text: String(error?.stack ?? error), summary }), []]);
}

const IN_APP_FOLDER = ["ipython.bin", "docstrings.bin"];

// An import cannot wait for a promise, so a library that is first needed late comes this way.
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", (IN_APP_FOLDER.includes(name) ? app : vendor) + name, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

// The large files are in Zstandard: a fifth smaller than gzip, whatever the host does.
const zstd = new ZSTDDecoder();
const MOST_UNPACKED_BYTES = 32 * 2 ** 20;

async function download(url) {
  const [response] = await Promise.all([fetch(url), zstd.init()]);
  if (!response.ok) throw new Error(`Could not load ${url}`);
  return { url, packed: new Uint8Array(await response.arrayBuffer()) };
}

async function unpacked({ url, packed }) {
  const bytes = zstd.decode(packed, MOST_UNPACKED_BYTES); // empty if the file is damaged
  if (bytes.length) return bytes;
  await (await fetch(url, { cache: "reload" })).blob(); // or the browser's cache would give it again
  throw new Error(`Could not load ${url} whole`);
}

// Whatever else the page needs waits for this, so that a panel's first answer does not.
async function sayDownloaded() {
  await listening;
  postMessage([JSON.stringify({ type: "downloaded" }), []]);
}

async function start() {
  // Python's own files come first, all at once. The rest then arrives while Python starts.
  const interpreter = download(`${vendor}pyodide.bin`);
  const rest = interpreter.then(() => download(new URL("modules.bin", import.meta.url)));
  rest.then(sayDownloaded, () => {}); // a failure is reported when it is awaited
  // Left to itself, Pyodide would fetch these later, and only log a failure.
  const [compiled, library, { loadPyodide, createPyodideModule }] = await Promise.all([
    interpreter.then(unpacked).then(WebAssembly.compile),
    download(new URL("start.bin", import.meta.url)).then(unpacked),
    import(new URL("pyodide.js", import.meta.url)),
  ]);
  const plainFetch = fetch;
  globalThis.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? library : "");
  // If WebAssembly will not start, as when memory is short, Pyodide waits for ever.
  const pyodide = await new Promise((resolve, reject) => {
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(compiled, imports);
      starting.catch(reject);
      return { module: compiled, instance: await starting };
    };
    loadPyodide({ indexURL: vendor, lockFileContents: PYODIDE_LOCK, createPyodideModule }).then(resolve, reject);
  });
  globalThis.fetch = plainFetch;
  pyodide.pyimport("sitecustomize").add_modules(await rest.then(unpacked));
  const post = (json, buffers) => postMessage([json, buffers ?? []]);
  return pyodide.pyimport("sfbkit_publish.browser.kernel").connect(post, fetchNow);
}

const listening = new Promise((resolve) => addEventListener("message", resolve, { once: true }));
const started = start();
started.catch(() => {}); // reported below, once the page has spoken and so is listening
// Each message waits on the same promise, so they reach Python in the order that they were sent.
onmessage = ({ data: [json, buffers] }) =>
  started.then((receive) => (buffers.length ? receive(json, buffers) : receive(json))).catch(fail);
