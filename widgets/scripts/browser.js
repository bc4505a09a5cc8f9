// What a panel asks of the browser: the clipboard, the printer, and links in JupyterLab.

// This happens in the tap itself, as browsers refuse the clipboard after a wait for Python.
async function shareReport(el, how, toast) {
  const report = el.querySelector(".sfb-report");
  if (how === "print") {
    const sheet = Object.assign(document.createElement("div"), { className: "sfb sfb-print-sheet" });
    sheet.append(report.cloneNode(true));
    document.body.append(sheet);
    addEventListener("afterprint", () => sheet.remove(), { once: true });
    print();
    return;
  }
  await copy("report", report.innerText, () => getSelection().selectAllChildren(report), toast);
}

async function copy(what, text, select, toast) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`The ${what} is copied.`);
  } catch {
    select();
    toast(`This browser keeps its clipboard shut. The ${what} is selected; copy it from there.`);
  }
}

// Jupyter's address names the open notebook, so a link to one beside it needs only a tab of its own.
// Jupyter's command to open a file would first ask whether to trust this notebook.
function openInLab(link) {
  if (link.closest(".jp-Notebook") && link.pathname.endsWith(".ipynb")) link.target = "_blank";
}
