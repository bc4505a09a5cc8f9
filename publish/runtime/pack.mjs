// Run the build's Python inside Pyodide. A change to this file makes the vendor folder anew.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

export const here = fileURLToPath(new URL(".", import.meta.url));
export const installed = (path) => fileURLToPath(import.meta.resolve(path));
const { info } = JSON.parse(readFileSync(installed("pyodide/pyodide-lock.json")));
export const lockFileContents = JSON.stringify({ info, packages: {} });

export async function pack(script, mounts, options) {
  const env = { PYTHONPATH: "/in", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
  const fsInit = (FS) => {
    for (const [inside, root] of Object.entries(mounts)) {
      FS.mkdir(inside);
      FS.mount(FS.filesystems.NODEFS, { root }, inside);
    }
  };
  const pyodide = await loadPyodide({ lockFileContents, env, fsInit, ...options });
  pyodide.runPython(script);
}

export async function packVendor(sources, out) {
  await pack(`${readFileSync(join(here, "pack.py"))}\nmain()`, { "/in": sources, "/out": out });
}
