// All that is wrong with a game's screen: what scrolls, is out of view, is too small, or is covered.
async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const named = (fault) => (part) => `${fault}: ${part.outerHTML.slice(0, 120)}`;
  const scrolls = (part) => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
  const isHidden = (part) => {
    const { x, y, width, height } = box(part);
    return [0.25, 0.75].some((f) => !part.contains(document.elementFromPoint(x + width * f, y + height * f)));
  };
  const isOut = (part) => box(part).top < 0 || box(part).bottom > innerHeight || box(part).right > innerWidth;
  const controls = all(".sfb-screen :is(.sfb-button, input, select):not(.sfb-drawer *)");
  const words = all(".sfb-prompt, .sfb-float, .sfb-error, .sfb-toast p");
  const letters = all(".sfb-counter text");
  const under = (part, cover) => {
    const [{ x, y, width, height }, { left, right, top, bottom }] = [box(part), box(cover)];
    return left < x + width / 2 && x + width / 2 < right && top < y + height / 2 && y + height / 2 < bottom;
  };
  const topmost = (part) => {
    const { x, y, width, height } = box(part);
    return part.parentNode.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return [
    ...(controls.length ? [] : ["no controls"]),
    ...all("html, .sfb-bridge, .sfb-talk").filter(scrolls).map(named("scrolls")),
    ...[...controls, ...words].filter((part) => isOut(part) || isHidden(part)).map(named("out of view")),
    ...controls.filter((part) => Math.min(box(part).width, box(part).height) < 43.5).map(named("small")),
    ...letters.filter((part) => !topmost(part) || all(".sfb-map-labels text").some((label) => under(part, label))).map(named("covered")),
  ];
}
