// Start Pyodide, or bring it back from a snapshot. This leans on the insides of the pinned version.

import * as snapshot from "./snapshot.js";

const scripts = import(new URL("pyodide.js", import.meta.url));
scripts.catch(() => {}); // reported when it is awaited

export let compiled; // the WebAssembly, once Python has started

// Each of some 300 functions of OpenGL would need a wrapper compiled, and a worker can use none.
function withoutGraphics(imports) {
  const none = new WebAssembly.Global({ value: "i32", mutable: true });
  const get = (addresses, name) => (name.startsWith("emscripten_gl") ? none : addresses[name]);
  return { ...imports, "GOT.func": new Proxy(imports["GOT.func"], { get }) };
}

// `restore` fills the memory, in place of running Python's `main`.
async function load(compiling, library, restore) {
  compiled = await compiling;
  const { loadPyodide, createPyodideModule } = await scripts;
  async function create(settings) {
    const module = await createPyodideModule(settings);
    // Pyodide expects more objects than these in a snapshot, of the parts that boot.py keeps out.
    const { getExpectedKeys } = module.API;
    module.API.getExpectedKeys = () => getExpectedKeys().slice(0, 3);
    module.API.restoreSnapshot = () => restore(module);
    return module;
  }
  // Left to itself, Pyodide would fetch its files later, and only log a failure.
  const plainFetch = fetch;
  globalThis.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? library : "");
  // If WebAssembly will not start, as when memory is short, Pyodide waits for ever.
  return new Promise((resolve, reject) => {
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(compiled, withoutGraphics(imports));
      starting.catch(reject);
      return { module: compiled, instance: await starting };
    };
    const options = { indexURL: new URL(".", import.meta.url).href, lockFileContents: PYODIDE_LOCK, createPyodideModule: create };
    loadPyodide({ ...options, _loadSnapshot: restore && new Uint8Array() }).then(resolve, reject);
  }).finally(() => (globalThis.fetch = plainFetch));
}

// The memory below and above the stack, which is large and holds nothing between two calls.
const memoryInUse = (module, top) => [
  module.HEAPU8.subarray(0, module._emscripten_stack_get_end()),
  module.HEAPU8.subarray(module._emscripten_stack_get_base(), top),
];

// From the promised contents of pyodide.bin, start.bin and modules.bin.
export async function start(interpreter, library, modules) {
  const prepared = prepare(interpreter, library, modules);
  prepared.catch(() => {}); // reported below
  // The file is opened, and the downloads go in, while Python is still on its way.
  const keeping = snapshot.write(async (add) => {
    for (const file of [interpreter, library]) add(await file);
    // Nothing of the page has reached Python yet, so none of it can reach the next page.
    const module = (await prepared)._module;
    const top = module._sbrk(0);
    for (const part of memoryInUse(module, top)) add(part);
    return { top, objects: module.API.serializeHiwireState() };
  });
  await keeping.catch(() => {}); // it is only a short cut
  return prepared;
}

async function prepare(interpreter, library, modules) {
  const compiling = interpreter.then(WebAssembly.compile);
  compiling.catch(() => {});
  const pyodide = await load(compiling, await library);
  pyodide.pyimport("sitecustomize").add_modules(await modules);
  pyodide.pyimport("sfbkit_publish.browser.kernel").prepare();
  return pyodide;
}

// It rejects if there is no sound snapshot. `onFound` is called as soon as there seems to be one.
export const resume = (onFound) =>
  snapshot.read(({ top, objects }, nextPart) => {
    onFound();
    return load(WebAssembly.compile(nextPart()), nextPart(), (module) => {
      if (top > module.HEAPU8.length) module._emscripten_resize_heap(top);
      for (const place of memoryInUse(module, top)) nextPart(place);
      return objects;
    });
  });
