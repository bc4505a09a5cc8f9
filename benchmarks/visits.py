"""One visit to a page, by a fresh Chromium, on the static site or in JupyterLite."""

import os
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Page, Playwright

from sfbkit_publish.book import SHIPPED_BOOK
from sfbkit_publish.build import build
from tests.support.hosting import NO_ADDRESS_BAR, chromium_path

from .network import Link
from .taps import Tap

PHONE_SCREEN = {"width": 390, "height": 800}

# Both sides run the same panel script, so the same probe times them: a tap is answered when the
# page has been changed to Python's reply, and laid out.
PROBE = """
window.until = async (test) => {
  while (!test()) {
    const failed = document.documentElement?.dataset.python === "failed";
    if (failed || performance.now() > 600_000) throw new Error(`Never: ${test}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
};
window.found = async (selector) => {
  await until(() => document.querySelector(selector));
  return document.querySelector(selector);
};
const bubbling = (type) => new Event(type, { bubbles: true });
window.tap = async ([selector, value, timed]) => {
  const control = await found(selector);
  const host = control.closest(".sfb-panel").parentElement;
  if (value !== null) control.value = value;
  const answered = new Promise((resolve, reject) => {
    const laidOut = () => resolve(host.offsetHeight && performance.now());
    host.addEventListener("sfb-drawn", laidOut, { once: true });
    setTimeout(reject, 200_000, new Error(`No answer to ${selector}`));
  });
  const start = performance.now();
  if (value === null) control.click();
  // Leaving a field sends it at once, with no wait for more typing.
  else ["input", "change"].forEach((type) => control.dispatchEvent(bubbling(type)));
  if (!host.hasAttribute("aria-busy")) throw new Error(`${selector} asks Python nothing`);
  const end = await answered;
  const refusal = host.querySelector(".sfb-error, [data-refused] .sfb-toast p");
  if (refusal) throw new Error(`${selector}: ${refusal.textContent}`);
  return timed ? { start, end } : null;
};
"""
RUN_ALL_CELLS = """async () => {
  const shown = () => window.jupyterapp?.shell?.currentWidget;
  await until(() => shown()?.sessionContext?.session?.kernel?.status === "idle");
  // Otherwise the cells out of view, and their widgets, would never be drawn.
  shown().content.notebookConfig = {...shown().content.notebookConfig, windowingMode: "none"};
  jupyterapp.commands.execute("notebook:run-all-cells");
}"""
TAP_IN_TURN = """async (taps) => {
  const times = [];
  for (const each of taps) {
    await until(() => !document.querySelector(".sfb-progress"));
    // Time to paint, as a finger leaves. A form ignores a second press that comes too soon.
    await new Promise((resolve) => setTimeout(resolve, each[0].includes("submit") ? 320 : 40));
    const taken = await tap(each);
    if (taken) times.push(taken.end - taken.start);
  }
  return times;
}"""


def built_site() -> Path:
    site = Path("_build/html").resolve()
    build(SHIPPED_BOOK, site)
    return site


def time_taps(page: Page, taps: list[Tap]) -> list[float]:
    """Milliseconds for each tap, taken in turn."""
    times: list[float] = page.evaluate(TAP_IN_TURN, list(map(list, taps)))
    return times


def first_tap(page: Page, tap: Tap) -> float:
    """Seconds from navigation to Python's answer to a tap made as soon as it can be."""
    return float(page.evaluate("(first) => tap(first)", list(tap))["end"]) / 1000


class Visitor(NamedTuple):
    """A browser with an empty profile on disk, as a first-time reader has."""

    page: Page
    link: Link
    lite: bool
    process: psutil.Process

    def first_answer(self, chapter: str, ask: Callable[[Page], float]) -> float:
        """Go to a chapter, and give the seconds from then until `ask` has its answer."""
        self.link.sent = 0
        address = f"notebooks/index.html?path={chapter}.ipynb" if self.lite else f"{chapter}.html"
        self.page.goto(self.link.url + address, wait_until="commit")
        if self.lite:
            self.page.evaluate(RUN_ALL_CELLS)
        return ask(self.page)

    def megabytes_in_memory(self) -> float:
        """The largest renderer's proportional set size: the tab, with its workers."""
        tabs = [
            p for p in self.process.children(True) if "--type=renderer" in " ".join(p.cmdline())
        ]
        return float(max(tab.memory_full_info().pss for tab in tabs)) / 1e6


@contextmanager
def visitor(playwright: Playwright, link: Link, lite: bool, slowed: int = 1) -> Iterator[Visitor]:
    with tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium_path(),
            viewport=PHONE_SCREEN,
            args=[f"--proxy-server={link.url}", NO_ADDRESS_BAR],
        )
        context.add_init_script(PROBE)
        context.set_default_timeout(600_000)
        browser = next(
            p for p in psutil.Process().children(True) if profile in " ".join(p.cmdline())
        )
        time.sleep(1)  # the browser's own start is no part of a visit
        with _slowed(browser, slowed):
            yield Visitor(context.pages[0], link, lite, browser)
        context.close()


@contextmanager
def _slowed(browser: psutil.Process, times: int) -> Iterator[None]:
    """Let the whole browser run for 1 ms in every `times`. DevTools would not slow its workers."""
    group, done = os.getpgid(browser.pid), threading.Event()
    assert group != os.getpgid(0)

    def pause_and_resume() -> None:
        with suppress(ProcessLookupError):
            while not done.is_set():
                start = time.monotonic()
                time.sleep(0.001)
                os.killpg(group, signal.SIGSTOP)
                time.sleep((time.monotonic() - start) * (times - 1))
                os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=pause_and_resume, daemon=True)
    if times > 1:
        thread.start()
    try:
        yield
    finally:
        done.set()
        if times > 1:
            thread.join()
