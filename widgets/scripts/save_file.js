// Have the browser save a file. The static site downloads notebooks with this too.

export function saveFile(filename, contents) {
  // With a type of text or JSON, a browser may add an ending of its own to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
