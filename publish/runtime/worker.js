// Fetch Python's files, and pass messages between the page and browser/kernel.py.

import { ZSTDDecoder } from "zstddec";
import * as python from "./python.js";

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

function startAfresh() {
  // Python's own files come first, all at once. The rest then arrives while Python starts.
  const interpreter = download(`${vendor}pyodide.bin`);
  const library = download(`${app}start.bin`);
  const rest = interpreter.then(() => download(`${app}modules.bin`));
  const files = [interpreter, library, rest].map((file) => file.then(unpacked));
  for (const file of files) file.catch(() => {}); // a failure is reported when it is awaited
  rest.then(sayDownloaded, () => {});
  return python.start(...files);
}

async function start() {
  const pyodide = await python.resume(sayDownloaded).catch(startAfresh);
  listening.then(() => postMessage([JSON.stringify({ type: "compiled" }), [python.compiled]])).catch(() => {});
  const post = (json, buffers) => postMessage([json, buffers ?? []]);
  return pyodide.pyimport("sfbkit_publish.browser.kernel").connect(post, fetchNow);
}

const listening = new Promise((resolve) => addEventListener("message", resolve, { once: true }));
const started = start();
started.catch(() => {}); // reported below, once the page has spoken and so is listening
// Each message waits on the same promise, so they reach Python in the order that they were sent.
onmessage = ({ data: [json, buffers] }) =>
  started.then((receive) => (buffers.length ? receive(json, buffers) : receive(json))).catch(fail);
