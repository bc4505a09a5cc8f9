// The reader's code, in localStorage: one key for each cell, so that tabs do not overwrite each
// other. docs/save-format.md has the format.

import { PREFIX } from "./storage.js";

const FORMAT = 1;
const CELLS = `${PREFIX}cell:`;

export const newKey = () => CELLS + Math.random().toString(36).slice(2);

// Every edit to this book, as [key, edit], in the order of their cells.
export function readAll() {
  let keys;
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(CELLS));
  } catch {
    return []; // blocked; the first write will say so
  }
  const entries = keys.sort().map((key) => [key, read(key)]);
  return entries.filter(([, edit]) => edit).sort(([, a], [, b]) => a.index - b.index);
}

function read(key) {
  try {
    const edit = JSON.parse(localStorage.getItem(key));
    const whole = Number.isFinite(edit.index) && [edit.page, edit.original, edit.source].every((text) => typeof text === "string");
    return edit.sfbkit_cell === FORMAT && whole ? edit : null;
  } catch {
    return null;
  }
}

// Store an edit, or with none remove it. Returns why that failed, if it did.
export function write(key, edit) {
  try {
    if (edit) localStorage.setItem(key, JSON.stringify({ sfbkit_cell: FORMAT, ...edit }));
    else localStorage.removeItem(key);
    return "";
  } catch (error) {
    if (!edit) return "";
    return error.name === "QuotaExceededError" ? "this browser's storage is full" : "this browser is blocking storage";
  }
}

// In another tab, or while this page was frozen behind the Back button.
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(CELLS) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
