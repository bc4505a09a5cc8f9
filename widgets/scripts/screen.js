// What a game asks of the device: to stay awake, and on a Play page to have the whole window.

// Python marks a game that is under way. The browser drops the lock whenever the page is hidden.
function keepAwake(el) {
  let lock = null;
  let inView = false; // JupyterLab hides or removes a notebook, and the page stays visible

  async function update() {
    const wanted = () => inView && !document.hidden && el.querySelector("[data-awake]");
    if (lock === "asked") return;
    if (wanted() && (!lock || lock.released)) {
      lock = "asked";
      lock = await navigator.wakeLock?.request("screen").catch(() => null); // a low battery refuses
    }
    if (!wanted() && lock && !lock.released) lock.release();
  }

  new ResizeObserver(([{ contentRect }]) => {
    inView = contentRect.width > 0;
    update();
  }).observe(el);
  el.addEventListener("sfb-drawn", update);
  document.addEventListener("visibilitychange", update);
}

// In a cell tagged full-screen, a game fills the window unless the address names a place on the
// page. So links, search results and Back all lead to the text, and Python runs on meanwhile.
function fillWindow(el) {
  if (!el.closest(".tag_full-screen")) return;
  const place = () => document.getElementById(location.hash.slice(1));
  const reading = () => /^#(top$|passage-)/.test(location.hash) || place();
  let filling = false;
  let byBook = false; // whether the game is just behind in the history

  function update() {
    el.toggleAttribute("data-reading", Boolean(reading()));
    const wanted = Boolean(el.querySelector(".sfb-screen")) && !reading();
    if (wanted === filling) return;
    filling = wanted;
    for (let box = el; box; box = box.parentElement) box.toggleAttribute("data-fills", filling);
    scrollTo({ top: 0, behavior: "instant" });
    place()?.scrollIntoView();
    if (!filling && !reading()) el.firstElementChild.scrollIntoView({ behavior: "instant" }); // a new game's set-up
  }

  el.addEventListener("click", ({ target }) => {
    if (target.closest(".sfb-book")) byBook = true;
    if (!reading() || !target.closest("button, input")) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    if (byBook) history.back(); // or each visit to the book would leave a Back that does nothing
    byBook = false;
    update();
    if (target.matches(".sfb-resume")) el.querySelector(".sfb-book").focus();
  });
  el.addEventListener("sfb-drawn", update);
  addEventListener("hashchange", () => {
    byBook &&= location.hash === "#top";
    update();
  });
  update();
}

function addScreen(el) {
  keepAwake(el);
  fillWindow(el);
  // Resume leads to a cell that is short until its game has opened.
  const showGame = () => el.closest(".cell:target") && el.querySelector(".sfb-screen")?.scrollIntoView({ block: "nearest" });
  el.addEventListener("sfb-drawn", showGame, { once: true });
  el.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) el.querySelector("[data-do=close_drawer]")?.click();
  });
  // When the keyboard comes up, a field's button should stay in view with it.
  visualViewport.addEventListener("resize", () => {
    const field = el.querySelector(".sfb-screen input[type=text]:focus");
    for (const part of field ? [field.form, field] : []) part?.scrollIntoView({ block: "nearest", behavior: "instant" });
  });
}
