// Keep a Python that has just started in a file on the reader's device, so that no later page need start one.
// The file holds the parts, then a JSON index of them, and last the index's length.

const app = new URL(".", import.meta.url);
const fileName = `sfbkit-python ${encodeURIComponent(new URL("../..", app).pathname)}`; // one for each book on the host
// Python reads the browser's features, language and time zone only once.
const stamp = String([app, navigator.userAgent, navigator.language, new Date(0), new Date().getTimezoneOffset()]);
const SPARE_BYTES = 200e6; // saved games and the offline copy come first
const RUN = 4096; // words to a call: V8 runs many short loops four times as fast as one long one

// Fletcher's. The browser's own digests would copy the bytes, and cannot be waited for as Pyodide starts.
function checksum({ buffer, byteOffset, length }) {
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  const sums = new Int32Array(2);
  for (let at = 0; at < words.length; at += RUN) addUp(words.subarray(at, at + RUN), sums);
  return String([...sums, ...new Uint8Array(buffer, byteOffset + words.byteLength, length & 3)]);
}

function addUp(words, sums) {
  let low = sums[0];
  let high = sums[1];
  for (let at = 0; at < words.length; at++) high = (high + (low = (low + words[at]) | 0)) | 0;
  sums[0] = low;
  sums[1] = high;
}

// The handle locks the file, so another tab never sees it half written.
async function withFile(create, mode, use) {
  const folder = await navigator.storage.getDirectory();
  const file = await (await folder.getFileHandle(fileName, { create })).createSyncAccessHandle({ mode });
  try {
    return await use(file);
  } finally {
    file.close();
  }
}

// Call `use` with the notes, and a function that reads the next part into an array, or a new one.
// It rejects if there is no snapshot for this edition, or if any of it is damaged.
export const read = (use) =>
  withFile(false, "read-only", (file) => {
    const fill = (array, at) => (file.read(array, { at }), array);
    const end = file.getSize() - 2;
    const [length] = fill(new Uint16Array(1), end);
    const { notes, parts, ...index } = JSON.parse(new TextDecoder().decode(fill(new Uint8Array(length), end - length)));
    if (index.stamp !== stamp) throw new Error("The snapshot is of another edition");
    return use(notes, (into) => {
      const [at, length, sum] = parts.shift();
      const part = fill(into?.subarray(0, length) ?? new Uint8Array(length), at);
      if (checksum(part) !== sum) throw new Error("The snapshot is damaged");
      return part;
    });
  });

// Replace the snapshot, if there is room. `fill` is given a function that adds a part, and gives the notes.
export const write = (fill) =>
  withFile(true, "readwrite", async (file) => {
    file.truncate(0);
    const { quota, usage } = await navigator.storage.estimate();
    if (quota - usage < SPARE_BYTES) return;
    try {
      const parts = [];
      const notes = await fill((array) => parts.push([file.getSize(), file.write(array), checksum(array)]));
      const index = new TextEncoder().encode(JSON.stringify({ stamp, notes, parts }));
      for (const array of [index, Uint16Array.of(index.length)]) file.write(array);
    } catch {
      file.truncate(0);
    }
  });
