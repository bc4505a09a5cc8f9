"""Time the first answer of a page with one `interact`, which needs IPython, beside JupyterLite."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page

from sfbkit_publish.book import find_book
from sfbkit_publish.build import build
from tests.support.small_book import write_book

from . import runs
from .race import FIRST, race

TARGETS = {FIRST: 3}
CELL = """from ipywidgets import interact

interact(lambda side=2: print("area", side * side), side=(1, 9));"""
SLIDE = """async () => {
  const handle = await found(".noUi-handle:not([inert] *)");
  handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  await until(() => document.querySelector(".widget-interact").textContent.includes("area 9"));
  return performance.now() / 1000;
}"""


def slide(page: Page) -> float:
    return float(page.evaluate(SLIDE))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        build(find_book(write_book(Path(scratch, "chapters"), "# A square", CELL)), site)
        with race(site, {"index": slide}) as timed:
            for _ in runs(1):
                timed.on_loopback()
    if missed := timed.report("One `interact`", TARGETS):
        raise SystemExit(f"Short of the target: {'; '.join(missed)}.")
