// The Node half of the build: bundle the scripts, and pack Python inside Pyodide.
// Usage: node build.mjs vendor|start PYTHON_SOURCES OUT [VENDOR]

import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const [job, sources, out, vendor] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const installed = (path) => fileURLToPath(import.meta.resolve(path));
const { info } = JSON.parse(readFileSync(installed("pyodide/pyodide-lock.json")));
const lockFileContents = JSON.stringify({ info, packages: {} });

// anywidget ships its front end as an AMD module that asks for the widgets' base.
const anywidgetFrontEnd = {
  name: "anywidget",
  setup(bundler) {
    bundler.onResolve({ filter: /^anywidget-front-end$/ }, () => ({ path: installed("anywidget") }));
    bundler.onLoad({ filter: /anywidget.dist.index\.js$/ }, ({ path }) => ({
      contents: `let make; const define = (_, factory) => (make = factory);\n${readFileSync(path)}\nexport default make;`,
    }));
  },
};

async function bundle() {
  const common = { absWorkingDir: here, outdir: out, bundle: true, minify: true, logLevel: "error" };
  await Promise.all([
    build({ ...common, entryPoints: ["page.js", "offline.js"], alias: { "panel-script": "./panel.js" } }),
    build({ ...common, entryPoints: ["search.js", "mathjax.js"], format: "esm" }),
    build({ ...common, entryPoints: ["book.css"] }),
    build({ ...common, entryPoints: ["stock.js"], format: "esm", plugins: [anywidgetFrontEnd] }),
    build({
      ...common,
      entryPoints: ["worker.js", "pyodide.js"],
      format: "esm",
      external: ["node:*", "ws"],
      define: { VENDOR_FOLDER: JSON.stringify(basename(vendor)), PYODIDE_LOCK: JSON.stringify(lockFileContents) },
    }),
  ]);
}

async function pack(script, mounts, options) {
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

try {
  if (job === "vendor") {
    copyFileSync(installed("pyodide/pyodide.asm.wasm"), join(sources, "pyodide.wasm"));
    await pack(`${readFileSync(join(here, "pack.py"))}\nmain()`, { "/in": sources, "/out": out });
  } else {
    const stdLibURL = join(vendor, "library.zip");
    const script = "import sys; at_boot = set(sys.modules)\nfrom sfbkit_publish.browser.pack_start import main; main(at_boot)";
    await Promise.all([bundle(), pack(script, { "/in": sources, "/out": out, "/vendor": vendor }, { stdLibURL })]);
  }
} catch (error) {
  console.error(error.message); // Node would print a whole minified line of Pyodide
  process.exit(1);
}
