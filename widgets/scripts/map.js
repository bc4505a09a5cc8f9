// Pan and zoom a panel's map by touch, mouse and keyboard. Python frames the action; once the
// reader moves the map, their view is laid over each redraw until they ask to follow again.

const MAP_ZOOM_STEP = 1.5;
const MAP_NARROWEST = 360; // in drawing units
const MAP_TAP_SLACK = 8; // in pixels
const MAP_ROOMY = 600; // pixels across, past which counters and labels grow with the map

function addMapGestures(el, send) {
  const patternName = `sfb-${Math.random().toString(36).slice(2)}`;
  const fingers = new Map();
  let framed = null; // Python's view
  let held = null; // the reader's
  let scene = null;
  let travelled = 0;

  const svg = () => el.querySelector(".sfb-map-stage svg");
  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

  function show() {
    const { x, y, width, height } = held ?? framed;
    svg().setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    for (const [name, value] of Object.entries({ left: x, top: y, span: width, tall: height })) {
      svg().style.setProperty(`--${name}`, value);
    }
    el.toggleAttribute("data-moved", held !== null);
  }

  // All that is in sight: a view, and whatever lies beside it in a map of another shape.
  function inSight(view = held ?? framed) {
    const box = svg().getBoundingClientRect();
    const pixel = Math.max(view.width / box.width, view.height / box.height);
    const [width, height] = [box.width * pixel, box.height * pixel];
    return { x: view.x - (width - view.width) / 2, y: view.y - (height - view.height) / 2, width, height };
  }

  // The size goes on the map itself: on the panel, each change would restyle all that it holds.
  let size = "";
  const showSize = () => el.querySelector(".sfb-map-stage .sfb-map").setAttribute("style", size);
  const sizes = new ResizeObserver((changes) => {
    const { width, height } = changes.at(-1).contentRect;
    if (!width || !height) return;
    const grown = clamp(Math.min(width, height * 1.3) / MAP_ROOMY, 1, 1.3);
    size = `--map-width:${width / grown};--map-height:${height / grown}`;
    showSize();
  });
  let measured = null;

  // A place on the screen, as fractions of the map's width and height.
  function within({ clientX, clientY }) {
    const box = svg().getBoundingClientRect();
    return { x: (clientX - box.x) / box.width, y: (clientY - box.y) / box.height };
  }

  // Magnify the view, and bring what was at one place in it to another.
  function move(zoom, from = { x: 0.5, y: 0.5 }, to = from) {
    const view = inSight();
    const sheet = svg().querySelector(".sfb-map-sheet").getBBox();
    const width = clamp(view.width / zoom, MAP_NARROWEST, Math.max(inSight(framed).width, inSight(sheet).width * 1.1));
    const height = (width * view.height) / view.width;
    const x = view.x + from.x * view.width - to.x * width;
    const y = view.y + from.y * view.height - to.y * height;
    held = {
      x: clamp(x, sheet.x - width / 2, sheet.x + sheet.width - width / 2),
      y: clamp(y, sheet.y - height / 2, sheet.y + sheet.height - height / 2),
      width,
      height,
    };
    show();
  }

  const pan = (x, y) => () => move(1, { x, y }, { x: 0, y: 0 });
  const commands = {
    in: () => move(MAP_ZOOM_STEP),
    out: () => move(1 / MAP_ZOOM_STEP),
    follow() {
      held = null;
      show();
    },
  };
  const keys = {
    "+": commands.in,
    "=": commands.in,
    "-": commands.out,
    0: commands.follow,
    ArrowLeft: pan(-0.2, 0),
    ArrowRight: pan(0.2, 0),
    ArrowUp: pan(0, -0.2),
    ArrowDown: pan(0, 0.2),
  };

  function grip() {
    const [first, second = first] = fingers.values();
    const clientX = (first.clientX + second.clientX) / 2;
    const clientY = (first.clientY + second.clientY) / 2;
    const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    return { middle: within({ clientX, clientY }), spread: spread || 1 };
  }

  const gestures = {
    pointerdown(event) {
      if (event.button !== 0) return;
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, event);
      travelled = fingers.size > 1 ? Infinity : 0;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      const last = fingers.get(event.pointerId);
      if (!last) return;
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY].map(Math.abs);
      // Until it is plainly a drag, it may be a tap, or the start of a scroll of the page.
      const scrolls = event.pointerType === "touch" && across < down && getComputedStyle(event.currentTarget).touchAction !== "none";
      const far = scrolls ? 0 : across + down;
      if (travelled === 0 && far < MAP_TAP_SLACK) return;
      travelled += far;
      const before = grip();
      fingers.set(event.pointerId, event);
      const after = grip();
      move(after.spread / before.spread, before.middle, after.middle);
    },
    pointerup: (event) => fingers.delete(event.pointerId),
    click(event) {
      if (travelled > 0 || event.detail === 0) return;
      const [view, at] = [inSight(), within(event)];
      const counter = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-name]");
      const { e, f } = counter?.transform.baseVal.getItem(0).matrix ?? {};
      const point = counter ? [e, f, counter.dataset.name] : [view.x + at.x * view.width, view.y + at.y * view.height].map(Math.round);
      send(event.currentTarget.dataset.tap, point.join(" "));
    },
    pointercancel: (event) => fingers.delete(event.pointerId),
    touchmove(event) {
      if (travelled > 0 && event.cancelable) event.preventDefault();
    },
    // A trackpad's pinch arrives as a wheel with Ctrl held. A bare wheel scrolls the page.
    wheel(event) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      move(Math.exp(-clamp(event.deltaY, -30, 30) / 100), within(event));
    },
    keydown(event) {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    },
  };

  // An id names the first element of the page that has it, and a hidden pattern paints nothing.
  // Python cannot know how many views show its map, so each view names the patterns for itself.
  function ownPatterns() {
    el.querySelectorAll(".sfb-map pattern").forEach((pattern, index) => {
      if (pattern.id === `${patternName}-${index}`) return;
      const painted = pattern.parentNode.querySelector(`[fill="url(#${pattern.id})"]`);
      pattern.id = `${patternName}-${index}`;
      painted.setAttribute("fill", `url(#${pattern.id})`);
    });
  }

  function adopt() {
    ownPatterns();
    const stage = el.querySelector(".sfb-map-stage");
    if (!stage) return;
    showSize();
    if (stage !== measured) {
      sizes.disconnect();
      sizes.observe((measured = stage));
    }
    for (const [type, listener] of Object.entries(gestures)) {
      stage.addEventListener(type, listener, { passive: false }); // adding it again does nothing
    }
    const { x, y, width, height } = svg().viewBox.baseVal;
    framed = { x, y, width, height };
    const now = el.querySelector(".sfb-panel").dataset.scene;
    if (now !== scene) held = null;
    scene = now;
    if (held) show(); // setting a view, even the same one, lays the whole map out again
    else el.removeAttribute("data-moved");
  }

  el.addEventListener("sfb-drawn", adopt);
  el.addEventListener("click", ({ target }) => commands[target.closest("[data-zoom]")?.dataset.zoom]?.());
  adopt(); // a published page already holds the first view
}
