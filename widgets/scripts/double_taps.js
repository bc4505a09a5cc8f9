// The second half of a double tap must not press whatever the first half put under the finger,
// nor send a form again. A button that is still there, such as Undo, takes every tap, unless it
// is marked data-once.

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 24;

function guardDoubleTaps(el) {
  let first = null;
  let top = null; // where the panel stood after the last tap and its answer
  let sent = null; // the last form sent, until something is typed

  const noteTop = () => (top = el.getBoundingClientRect().top);
  const soonAfter = (earlier, event) => event.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS;
  const scrolledSince = () => Math.abs(el.getBoundingClientRect().top - top) > DOUBLE_TAP_PIXELS;

  // Browsers count a mouse's clicks, but not all of them count a finger's.
  function isSecond(event) {
    if (!first || event.detail === 0) return false;
    if (event.pointerType === "mouse" && !matchMedia("(pointer: coarse)").matches) return event.detail > 1;
    const apart = Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY);
    return soonAfter(first.event, event) && apart < DOUBLE_TAP_PIXELS;
  }

  // A tap on a map can bring up a button, and a tap on a button can replace or rename it.
  function isUnmeant(control) {
    const onMap = first.control.hasAttribute("data-tap");
    if (onMap) return control !== first.control;
    if (!first.control.isConnected || first.control.textContent !== first.says) return true;
    return control === first.control && control.hasAttribute("data-once");
  }

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const listeners = {
    click(event) {
      const control = event.target.closest("button, [data-tap]");
      if (isSecond(event) && !scrolledSince() && isUnmeant(control)) drop(event);
      else first = control && { event, control, says: control.textContent };
      noteTop();
    },
    submit(event) {
      if (sent?.form === event.target && soonAfter(sent, event)) drop(event);
      else sent = { form: event.target, timeStamp: event.timeStamp };
    },
    input: () => (sent = null),
    "sfb-drawn": () => requestAnimationFrame(noteTop), // measuring now would force a layout
  };
  for (const [type, listener] of Object.entries(listeners)) el.addEventListener(type, listener, true);
}
