// Named texts in localStorage that grow only at the end.
//
// localStorage is written in the same task that shows the move, so what a player has seen is
// saved. A text is split into pages, so that adding to it never rewrites more than a page or two.

const PAGE = 8192;
// Books on one host share its storage, so each keeps to the keys under its own path.
export const PREFIX = `sfbkit:${new URL("../..", document.currentScript.src).pathname}:`;
const STAMP = "#written";

const pageKey = (name, number) => `${PREFIX}${name}#${number}`;
const stampKey = (name) => PREFIX + name + STAMP;
const nameIn = (key) => (key?.startsWith(PREFIX) && key.endsWith(STAMP) ? key.slice(PREFIX.length, -STAMP.length) : null);

function read(name) {
  let text = "";
  for (let number = 0, page; (page = localStorage.getItem(pageKey(name, number))); number++) text += page;
  return text;
}

// Every text by name, the last written last.
export function everything() {
  try {
    const written = (name) => Number(localStorage.getItem(stampKey(name)));
    const names = Object.keys(localStorage).map(nameIn).filter(Boolean);
    return Object.fromEntries(names.sort((a, b) => written(a) - written(b)).map((name) => [name, read(name)]));
  } catch {
    return {}; // blocked; the first write will say so
  }
}

const givenUp = new Set(); // Python may send more before it hears of a failure

// Returns what Python must hear: a problem, with what is really stored, or that a text has begun.
export function append(name, offset, text) {
  if (givenUp.has(name)) return null;
  const first = Math.floor(offset / PAGE);
  let start;
  try {
    start = localStorage.getItem(pageKey(name, first)) ?? "";
    const deleted = offset > 0 && localStorage.getItem(stampKey(name)) === null;
    if (deleted || start.length !== offset % PAGE) return giveUp(name, "conflict", read(name));
  } catch {
    return giveUp(name, "blocked", "");
  }
  const tail = start + text;
  const last = first + Math.ceil(tail.length / PAGE) - 1;
  try {
    // Backwards, so that the new pages join the text only when all of them are there.
    for (let number = last; number >= first; number--) {
      localStorage.setItem(pageKey(name, number), tail.slice((number - first) * PAGE, (number - first + 1) * PAGE));
    }
    localStorage.setItem(stampKey(name), Date.now());
  } catch (error) {
    for (let number = offset ? first + 1 : 0; number <= last; number++) localStorage.removeItem(pageKey(name, number));
    return giveUp(name, error.name === "QuotaExceededError" ? "full" : "blocked", read(name));
  }
  if (offset > 0) return null;
  navigator.storage?.persist?.(); // or the browser may evict it to make room
  return { problem: null, text: null };
}

function giveUp(name, problem, text) {
  givenUp.add(name);
  return { problem, text };
}

// Python has read this text afresh, and may add to it again.
export function resume(name) {
  givenUp.delete(name);
}

export function forget(name) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(`${PREFIX}${name}#`)) localStorage.removeItem(key);
  }
}

export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    const name = nameIn(key);
    if (name) listener(name, read(name));
  });
}

// The Back button may wake a frozen page, which has heard of nothing written since it was left.
export function onReturnAfterChange(listener) {
  let whenLeft;
  addEventListener("pagehide", () => (whenLeft = JSON.stringify(everything())));
  addEventListener("pageshow", ({ persisted }) => persisted && whenLeft !== JSON.stringify(everything()) && listener());
}
