// Open a rule, a ruling or a glossary term where it is mentioned. passages.py writes their text.
//
// One dialog serves. A tap, a click or Enter makes it modal, so that the tap that dismisses it
// presses nothing in a game. Under a resting mouse it only shows, and takes no focus.

"use strict";
if (location.protocol !== "file:") {
  const MENTION = "a:is(.sfb-rule, .sfb-ruling-link, .glossary-term)";
  const [HOVER_MS, SLOW_MS, DOUBLE_TAP_MS] = [300, 200, 300];
  const [MARGIN, DOUBLE_TAP_PIXELS] = [8, 24];
  const LOADING = { html: "<p>Loading…</p>" };
  const MISSING = { html: "<p>This could not be loaded. You may be offline, or the book may have a new edition.</p>" };
  const FRAME = `
    <header>
      <button class="sfb-button sfb-quiet" type="button" value="back">Back</button>
      <h2 id="sfb-glance-title"></h2>
      <button class="sfb-button" type="button" value="close">Close</button>
    </header>
    <div class="sfb-passage" tabindex="0" role="group" aria-labelledby="sfb-glance-title"></div>
    <footer><a></a></footer>`;

  const folder = document.currentScript.src;
  const root = new URL("../..", folder);
  const thisPage = new URL(document.currentScript.dataset.page, root); // a host may spell it otherwise
  const card = Object.assign(document.createElement("dialog"), { className: "sfb sfb-glance" });
  const files = new Map();

  let opener = null; // the link in the page, and where it was, as a panel may redraw it at any time
  let trail = []; // the passages opened from there, the one that shows last
  let modal = false; // from the tap on, though its text may be yet to come
  let hovered, hoverTimer, pressed, lastTap;

  const address = (url) => (url.pathname === thisPage.pathname && url.hash) || url.href;

  async function fetchPassage(url) {
    const name = url.pathname.slice(root.pathname.length).replace(/html$/, "json");
    if (!files.has(name)) files.set(name, fetch(new URL(`./${name}`, folder)).then((response) => response.json()));
    try {
      return (await files.get(name))[decodeURIComponent(url.hash.slice(1))] ?? MISSING;
    } catch {
      files.delete(name);
      return MISSING;
    }
  }

  function open(link) {
    const href = link.getAttribute("href");
    const step = { url: new URL(href, thisPage), words: link.textContent, scrollTop: 0 };
    if (card.contains(link)) {
      trail.at(-1).scrollTop = card.querySelector(".sfb-passage").scrollTop;
    } else {
      opener = { link, href, box: link.getBoundingClientRect(), widget: link.closest("live-widget") };
      trail = [];
    }
    trail.push(step);
    show();
  }

  async function show() {
    const step = trail.at(-1);
    const slow = setTimeout(() => modal && step === trail.at(-1) && draw(step, LOADING), SLOW_MS);
    const passage = await fetchPassage(step.url);
    clearTimeout(slow);
    if (step === trail.at(-1)) draw(step, passage);
  }

  function draw({ url, words, scrollTop }, { title, html, chapter }) {
    card.innerHTML = FRAME;
    const [back, heading, text, full] = card.querySelectorAll("[value=back], h2, .sfb-passage, footer a");
    if (trail.length === 1) back.remove();
    heading.append(title ? fromPage(title, url) : words);
    text.append(fromPage(html, url));
    Object.assign(full, { href: address(url), textContent: chapter ? `Full text: ${chapter}` : "Full text" });
    announceLinks(card);
    if (!card.isConnected) document.body.append(card);
    if (modal && !card.matches(":modal")) {
      card.open = false;
      card.showModal();
    }
    card.open = true;
    place();
    text.scrollTop = scrollTop;
    if (modal) text.focus({ preventScroll: true });
  }

  // Markup from the page at `url`, with addresses that work from this one.
  function fromPage(html, url) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    for (const name of ["href", "src", "poster"]) {
      for (const part of content.querySelectorAll(`[${name}]:not(use)`)) {
        const target = part.getAttribute(name);
        if (!/^[a-z]+:/i.test(target)) part.setAttribute(name, address(new URL(target, url)));
      }
    }
    return content;
  }

  function announceLinks(part) {
    for (const link of part.querySelectorAll(MENTION)) link.setAttribute("aria-haspopup", "dialog");
  }

  const openerStands = () => opener.link.isConnected && opener.link.getAttribute("href") === opener.href;

  // Below the link, or above if only that has room. On a small screen, the stylesheet makes a sheet.
  function place() {
    card.removeAttribute("style");
    if (openerStands()) opener.box = opener.link.getBoundingClientRect();
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const within = (value, most) => Math.max(0, Math.min(value, most));
    const [top, bottom] = [opener.box.top, opener.box.bottom].map((edge) => within(edge, height));
    const below = height - bottom >= Math.min(card.offsetHeight + 2 * MARGIN, top);
    card.style[below ? "top" : "bottom"] = `${(below ? bottom : height - top) + MARGIN}px`;
    card.style.setProperty("--room", `${(below ? height - bottom : top) - 2 * MARGIN}px`);
    card.style.left = `${MARGIN + within(opener.box.left - 3 * MARGIN, width - card.offsetWidth - 2 * MARGIN)}px`;
  }

  function close() {
    const hadFocus = modal;
    clearTimeout(hoverTimer);
    [modal, trail, lastTap] = [false, [], null];
    card.close();
    card.remove();
    if (!hadFocus) return;
    const { link, href, widget } = opener;
    const heir = openerStands() ? link : (widget?.querySelector(`a[href="${CSS.escape(href)}"]`) ?? widget);
    if (heir && heir === widget) widget.tabIndex = -1;
    heir?.focus({ preventScroll: true });
    hovered = heir; // a mouse that still rests there does not open it again
  }

  function onClick(event) {
    const link = event.target.closest(MENTION);
    if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    clearTimeout(hoverTimer);
    modal = true;
    open(link);
    lastTap = event;
  }

  function onCardClick(event) {
    const action = event.target.closest("button")?.value;
    const leaves = event.target.closest(`a:not(${MENTION})`);
    if (action === "back") {
      trail.pop();
      show();
    } else if (action === "close" || leaves || (event.target === card && pressed === card)) {
      close();
      lastTap = event;
    }
  }

  // The second half of a double tap would press whatever the first had put under the finger.
  function dropSecondTap(event) {
    if (!lastTap?.detail || !event.detail || event.timeStamp - lastTap.timeStamp > DOUBLE_TAP_MS) return;
    if (Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) > DOUBLE_TAP_PIXELS) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onMouse({ pointerType, type, target, buttons }) {
    if (pointerType !== "mouse" || buttons || modal) return;
    const over = type === "pointerleave" ? null : card.contains(target) ? card : target.closest(MENTION);
    if (over === hovered) return;
    hovered = over;
    clearTimeout(hoverTimer);
    if (over !== card) hoverTimer = setTimeout(() => (over ? open(over) : close()), HOVER_MS);
  }

  function onPress({ target }) {
    pressed = target;
    if (!modal && !card.contains(target) && !target.closest(MENTION)) close();
  }

  function onScroll({ target }) {
    if (!card.open || card.contains(target)) return;
    if (modal) place();
    else close();
  }

  card.setAttribute("aria-labelledby", "sfb-glance-title");
  card.addEventListener("click", onCardClick);
  card.addEventListener("cancel", close);
  addEventListener("click", dropSecondTap, true);
  document.addEventListener("click", onClick);
  document.addEventListener("pointerdown", onPress);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !modal && close());
  document.addEventListener("scroll", onScroll, true);
  for (const type of ["pointermove", "pointerleave"]) document.documentElement.addEventListener(type, onMouse);
  addEventListener("resize", () => card.open && place());
  // What a player was looking up may give away a secret.
  document.addEventListener("visibilitychange", () => document.hidden && close());
  announceLinks(document);
}
