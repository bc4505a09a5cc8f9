// Save a page as a Jupyter notebook, with the reader's code in it and no outputs.

import { strToU8, zipSync } from "fflate";
import { saveFile } from "./save-file.js"; // the library's; see bundle.py

const live = new URL("..", import.meta.url);
const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

const codeCell = (source) => ({ cell_type: "code", metadata: {}, source });

// A chapter that uses pictures, data or modules of the book's goes in a zip with them.
export async function downloadPage(page, address, cells, shipped) {
  const { cells: booksOwn, files: linked } = await (await fetched(address)).json();
  const byIndex = new Map(booksOwn.entries());
  for (const { index, source, follows } of cells) {
    if (source || !follows) byIndex.set(index, { ...(booksOwn[index] ?? codeCell()), source });
  }
  const text = notebook([...byIndex].sort(([a], [b]) => a - b).flatMap(([, cell]) => cell ?? []));
  const files = [
    ...Object.entries(linked).map(([path, url]) => [path, new URL(`../${url}`, live)]),
    ...Object.entries(shipped?.files ?? {}).flatMap(([path, { url }]) => (url ? [[path, new URL(url, live)]] : [])),
  ];
  const name = ownName(page);
  if (!files.length) return saveFile(`${name}.ipynb`, text);
  const contents = await Promise.all(files.map(async ([path, url]) => [path, new Uint8Array(await (await fetched(url)).arrayBuffer())]));
  const place = page.replace(/[^/]*$/, () => `${name}.ipynb`);
  saveFile(`${name}.zip`, zipSync({ [name]: { ...Object.fromEntries(contents), [place]: strToU8(text) } }));
}

export function downloadCode(page, sources) {
  saveFile(`${ownName(page)}.ipynb`, notebook(sources.map(codeCell)));
}

// Not the chapter's own name, so that it can go beside that.
const ownName = (page) => `my-${page.split("/").at(-1)}`;

function notebook(cells) {
  const notRun = { execution_count: null, outputs: [] };
  const whole = cells.map((cell, at) => ({ id: `cell-${at + 1}`, ...cell, ...(cell.cell_type === "code" && notRun) }));
  return `${JSON.stringify({ cells: whole, metadata: { kernelspec: KERNEL }, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
}

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}`);
  return response;
}
