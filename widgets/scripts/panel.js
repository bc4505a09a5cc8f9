// A panel's front end, as an anywidget module. It reports taps and typing, and draws what
// Python sends back. It knows nothing of the game.

const TYPING_PAUSE_MS = 450;
const KERNEL_PATIENCE_MS = 3000;
const NO_KERNEL = "The kernel has not answered yet. If it has stopped or restarted, run this cell again.";

const randomName = () => Math.random().toString(36).slice(2);

function render({ model, el }) {
  const view = randomName();
  let tapped = false; // since the last drawing; only the view that was tapped should scroll
  let awaited = null; // the last tap sent; frames from before its answer are not worth drawing
  let typing = null; // a field whose text goes to Python after a pause
  let typingIn = null; // Python may respell "12," as "12", but not under the reader's cursor
  let pause;

  const root = () => el.firstElementChild;
  const toReveal = () => [...el.querySelectorAll("[data-reveal]")];

  function draw(html) {
    const hadFocus = el.contains(document.activeElement);
    const scene = root()?.dataset.scene;
    const revealed = toReveal().map((part) => part.dataset.reveal);
    paint(el, html);
    showValues(el, typingIn);
    if (hadFocus && !el.contains(document.activeElement)) {
      el.tabIndex = -1;
      (el.querySelector("[data-focus]") ?? el).focus({ preventScroll: true });
    }
    if (tapped) scrollToNews(scene, revealed);
    tapped = false;
    el.dispatchEvent(new CustomEvent("sfb-drawn", { bubbles: true }));
  }

  // A new scene is read from its top. A refusal, or a data-reveal with a new mark, comes into view.
  function scrollToNews(scene, revealed) {
    const { refused, scene: now } = root().dataset;
    if (scene !== now) {
      const screen = el.querySelector(".sfb-screen"); // a game in a chapter, whose controls are at its foot
      if (root().getBoundingClientRect().top < 0) root().scrollIntoView();
      else if (screen?.offsetHeight <= innerHeight) screen.scrollIntoView({ block: "nearest" });
    }
    toReveal().find((part) => !revealed.includes(part.dataset.reveal))?.scrollIntoView({ block: "nearest" });
    if (refused) el.querySelector(`[data-refusal="${CSS.escape(refused)}"]`)?.scrollIntoView({ block: "nearest" });
  }

  function answered(tap) {
    if (tap === awaited) {
      awaited = null;
      el.removeAttribute("aria-busy");
    }
    return awaited === null;
  }

  function send(action, value, buffers = [], draft = false) {
    sendTyping();
    // A saved notebook keeps the last tap's name, so a count would give away how many were secret.
    const tap = (awaited = `${view}:${randomName()}`);
    tapped = true;
    // Sending throws once the kernel has gone. The static site reports on its Python by itself.
    if (el.closest(".jp-Notebook")) setTimeout(() => tap === awaited && toast(NO_KERNEL), KERNEL_PATIENCE_MS);
    const scene = action === "open_link" ? null : Number(root().dataset.scene); // a link suits any screen
    model.send({ action, value, draft, scene, tap }, undefined, buffers);
    el.setAttribute("aria-busy", "true");
  }

  function take(field) {
    unsent.delete(field);
    return field.type === "checkbox" ? field.checked : field.value;
  }

  function sendTyping() {
    const field = typing;
    typing = null;
    clearTimeout(pause);
    if (field) send(field.name, take(field), [], Boolean(field.form));
  }

  function showFrame() {
    const { html, tap, covered } = model.get("frame");
    const secretFollows = covered && tap.startsWith(view);
    if (secretFollows || !answered(tap)) return;
    draw(html);
    if (el.isConnected) askForMore();
  }

  // A long job is done in short steps that the page asks for, so that a tap can come between two.
  function askForMore() {
    const action = el.querySelector("[data-more]")?.dataset.more;
    if (!action) return;
    send(action);
    el.removeAttribute("aria-busy"); // or a screen reader would skip the panel until the job is done
  }

  function toast(text) {
    const lines = text ? [Object.assign(document.createElement("p"), { textContent: text })] : [];
    el.querySelector(".sfb-toast").replaceChildren(...lines);
  }

  model.on("change:frame", showFrame);
  model.on("msg:custom", (message) => {
    const mine = (message.tap ?? awaited ?? "").startsWith(view);
    if (mine && message.download) saveFile(message.download, message.text);
    if (message.linkOpened) dropFromAddress(message.linkOpened);
    if (mine && message.secret && answered(message.tap) && !document.hidden) draw(message.secret);
    if (mine && message.fault && answered(message.tap)) toast(message.fault);
  });

  el.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]:not(form), [data-report], [data-link], .sfb-toast, a");
    if (!control) return;
    typingIn = null;
    if (control.dataset.do) send(control.dataset.do, control.dataset.value);
    else if (control.dataset.report) shareReport(el, control.dataset.report, toast);
    else if (control.dataset.link) sendLink(control, toast);
    else if (control.nodeName === "A") openInLab(control);
    else toast("");
  });

  el.addEventListener("input", ({ target: field }) => {
    if (!field.name || field.type === "file") return;
    unsent.add(field);
    if (typing !== field) sendTyping();
    typing = field;
    clearTimeout(pause);
    typingIn = ["text", "textarea"].includes(field.type) ? field : null;
    if (typingIn) pause = setTimeout(sendTyping, TYPING_PAUSE_MS);
    else sendTyping();
  });

  el.addEventListener("change", async ({ target: field }) => {
    typingIn = null;
    sendTyping();
    const file = field.files?.[0];
    if (!file) return;
    // One byte past the limit is enough for Python to refuse it.
    const bytes = await file.slice(0, Number(field.dataset.limit) + 1).arrayBuffer();
    field.value = "";
    send(field.name, null, [bytes]);
  });

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    if (typing?.form === event.target) typing = null;
    typingIn = null;
    const fields = [...event.target.elements].filter((field) => field.name);
    send(event.target.dataset.do, Object.fromEntries(fields.map((f) => [f.name, take(f)])));
  });

  // No secret may wait behind the Back button, another tab or a locked screen.
  function hideSecrets() {
    sendTyping(); // first, as a hidden tab may be discarded
    const frame = model.get("frame");
    if (frame?.covered) draw(frame.html);
    if (frame?.covered || awaited) model.send({ loaded: true });
  }
  document.addEventListener("visibilitychange", () => document.hidden && hideSecrets());
  addEventListener("pagehide", hideSecrets);
  addEventListener("pageshow", ({ persisted }) => persisted && model.send({ loaded: true }));

  guardDoubleTaps(el);
  addMapGestures(el, send);
  addScreen(el);
  // Nor behind the text of the page, which either player may read.
  addEventListener("hashchange", () => el.hasAttribute("data-reading") && hideSecrets());
  // On the static site the first frame is already in the page, and Python is yet to start.
  if (model.get("frame")) draw(model.get("frame").html);
  model.send({ loaded: true, address: pageAddress() });
  askForMore();
  el.toggleAttribute("data-can-share", Boolean(navigator.share));
  watchAddress(el, (link) => {
    send("open_link", link);
    toast("Opening the link…");
    root().scrollIntoView();
  });
}

export default { render };
