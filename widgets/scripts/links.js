// Links: the one in the page's address, and sending one. Python makes and reads them all.

// Only the static site has an address that another device can open.
const pageAddress = () => (document.getElementById("live-page") ? location.origin + location.pathname : undefined);

// Of the panels that open links, one with the link's topic comes first.
function opensLinkInAddress(el) {
  const found = location.hash.match(/^#sfb\d+(?:$|(?:\.|%2e)([\w-]*))/i);
  if (!found || !pageAddress()) return false;
  const panels = [...document.querySelectorAll("[data-link-topic]")];
  return el.contains(panels.find((panel) => panel.dataset.linkTopic === found[1]) ?? panels[0] ?? null);
}

function watchAddress(el, open) {
  const look = () => opensLinkInAddress(el) && open(location.hash);
  addEventListener("hashchange", look);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", look);
  else queueMicrotask(look); // once the panel is drawn
}

// Or a reload would leave a later game for the link's. One that was refused stays, to be tried again.
function dropFromAddress(link) {
  if (location.hash === link) history.replaceState(history.state, "", location.pathname + location.search);
}

async function sendLink(control, toast) {
  const box = control.closest(".sfb-share").querySelector("input");
  if (control.dataset.link === "share") {
    const refusal = await navigator.share({ url: box.value }).catch((error) => error);
    if (!refusal || ["AbortError", "InvalidStateError"].includes(refusal.name)) return; // shut, or open already
  }
  await copy("link", box.value, () => box.select(), toast);
}
