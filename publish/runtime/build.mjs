// The Node half of the build: bundle the scripts, and pack Python inside Pyodide.
// Usage: node build.mjs vendor|start PYTHON_SOURCES OUT [VENDOR]

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, stop } from "esbuild";
import { here, installed, lockFileContents, pack, packVendor } from "./pack.mjs";

const [job, sources, out, vendor] = process.argv.slice(2);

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

// Pyodide's script names each of the WebAssembly's 8,000 exports four times, and uses a few hundred.
// A loop does the same for the rest, and saves a third of the download.
const shortPyodide = {
  name: "pyodide",
  setup(bundler) {
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const uses = new Map();
      for (const [word] of source.matchAll(/(?<![\w$"])[\w$]+/g)) uses.set(word, (uses.get(word) ?? 0) + 1);
      const unused = new Set();
      const loop = `for (const [name, value] of Object.entries(wasmExports))
        Module["_" + name] = value instanceof WebAssembly.Global ? value.value >>> 0 : value;`;
      const contents = source
        .replace(/(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?;/g, (whole, name, exported) =>
          uses.get(name) === 2 && name === `_${exported}` ? (unused.add(name), "") : whole,
        )
        .replace(/,(\w+)(?=,)/g, (whole, name) => (unused.has(name) ? "" : whole))
        .replace("function assignWasmExports(wasmExports){", `$&${loop}`)
        // Only a package with compiled code needs an address for each export.
        .replace("updateGOT(origExports);", "Module.linkExports=()=>updateGOT(origExports);")
        .replace(/var loadWebAssemblyModule=\([^)]*\)=>\{/, "$&Module.linkExports();");
      return { contents };
    });
  },
};

// Of Font Awesome's five formats, every browser takes WOFF2.
const loader = { ".svg": "text", ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".eot": "empty" };

async function bundle() {
  const common = { absWorkingDir: here, outdir: out, bundle: true, minify: true, logLevel: "error" };
  await Promise.all([
    build({ ...common, entryPoints: ["page.js", "offline.js", "strays.js"], alias: { "panel-script": "./panel.js" } }),
    build({ ...common, entryPoints: ["search.js", "editor.js", "download.js", "mathjax.js"], format: "esm" }),
    build({ ...common, entryPoints: ["book.css"] }),
    build({ ...common, entryPoints: ["stock.js", "outputs.js"], splitting: true, loader, external: ["*.svg#fontawesome"], format: "esm", plugins: [anywidgetFrontEnd] }),
    build({
      ...common,
      entryPoints: ["worker.js", "pyodide.js"],
      format: "esm",
      external: ["node:*", "ws"],
      plugins: [shortPyodide],
      define: { VENDOR_FOLDER: JSON.stringify(basename(vendor)), PYODIDE_LOCK: JSON.stringify(lockFileContents) },
    }),
  ]);
}

try {
  if (job === "vendor") {
    await packVendor(sources, out);
  } else {
    const stdLibURL = join(vendor, "library.zip");
    const script = "import sys; at_boot = set(sys.modules)\nfrom sfbkit_publish.browser.pack_start import main; main(at_boot)";
    await Promise.all([bundle(), pack(script, { "/in": sources, "/out": out, "/vendor": vendor }, { stdLibURL })]);
  }
} catch (error) {
  console.error(error.message); // Node would print a whole minified line of Pyodide
  await stop(); // or esbuild may hold our output open for minutes
  process.exit(1);
}
