// On every page: offer the reader any code of theirs whose chapter this edition does not have.

import * as edits from "./edits.js";
import { element } from "./element.js";

const { src, dataset } = document.currentScript;
const pages = JSON.parse(dataset.pages);
const here = document.getElementById("notebook-tools")?.dataset;
const strays = edits.readAll().filter(([, edit]) => !pages.includes(edit.page));

for (const page of new Set(strays.map(([, edit]) => edit.page))) {
  document.querySelector(".book-status")?.after(notice(page, strays.filter(([, edit]) => edit.page === page)));
}

function button(textContent, onclick) {
  return element("button", { type: "button", className: "sfb-button", textContent, onclick });
}

function notice(page, entries) {
  const sources = entries.map(([, edit]) => edit.source);
  const box = element("details", { className: "sfb book-notice stray-edits" });
  const actions = element("div", { className: "sfb-row" });
  const sure = Object.assign(button("Delete for good", discard), { className: "sfb-button sfb-danger", hidden: true });
  box.append(
    element("summary", { textContent: `Your code from “${entries[0][1].title ?? page}” has no page now` }),
    element("p", { textContent: "The book has renamed or removed that chapter. If it has a new name, open it and move your code there." }),
    ...sources.map((textContent) => element("pre", { textContent })),
    actions,
    sure,
  );

  function move() {
    for (const [key, edit] of entries) edits.write(key, { ...edit, page: here.page, title: here.title });
    location.reload();
  }

  function ask({ target }) {
    sure.hidden = !sure.hidden;
    target.textContent = sure.hidden ? "Delete" : "Keep";
  }

  function discard() {
    for (const [key] of entries) edits.write(key, null);
    box.remove();
  }

  const download = async () => (await import(new URL("download.js", src))).downloadCode(page, sources);
  actions.append(...(here ? [button("Move to this page", move)] : []), button("Download", download), button("Delete", ask));
  return box;
}
