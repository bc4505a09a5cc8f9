"""Time what a reader waits for once a page is up: a first Run, and the opening of a long game."""

import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Page, sync_playwright

from sfbkit import saves

from .games import LATE_TURN, played_for
from .network import Link
from .race import PHONE_LINK
from .tables import print_table
from .visits import Visitor, built_site, visitor

READY = "until(() => document.documentElement?.dataset.python === 'ready')"
RUN = """async (at) => {
  const cell = [...document.querySelectorAll(".tag_editable")].at(at);
  [...cell.querySelectorAll("button")].find((button) => button.textContent === "Run").click();
  await until(() => /Finished|Failed/.test(cell.querySelector("[role=status]").textContent));
  if (document.querySelector(".cell-error")) throw new Error("A cell failed");
}"""
Wait = Callable[[], object]


def first_run(chapter: str, cell: int, reader: Visitor) -> Wait:
    """Run on one editable cell, which first runs any above it."""
    reader.page.goto(f"{reader.link.url}{chapter}.html")
    reader.page.wait_for_function("document.documentElement.dataset.python !== 'loading'")
    return partial(reader.page.evaluate, RUN, cell)


def reopening(turns: int, reader: Visitor) -> Wait:
    """From a reload of the Play page until it shows the game."""
    page: Page = reader.page
    page.goto(f"{reader.link.url}space-hunter-play.html")
    page.evaluate(READY)
    text = saves.dumps(played_for(turns)).encode()
    page.set_input_files(
        "[name=import_file]", {"name": "game.json", "mimeType": "text/json", "buffer": text}
    )
    page.evaluate("found('.sfb-clock')")

    def reload() -> None:
        page.reload(wait_until="commit")
        page.evaluate("found('.sfb-clock')")

    return reload


WAITS: dict[str, Callable[[Visitor], Wait]] = {
    "The first Run: one cell": partial(first_run, "workshop-victory", 0),
    "The first Run: all of Exact odds": partial(first_run, "workshop-odds", -1),
    "The first sympy cell, with Python's start": partial(first_run, "workshop-formulas", 0),
    "The same, and all the formulas": partial(first_run, "workshop-formulas", -1),
    "Reopening a game of 10 turns": partial(reopening, 10),
    f"Reopening a game of {LATE_TURN} turns": partial(reopening, LATE_TURN),
}


def main() -> None:
    link, rows = Link(built_site()), []
    with sync_playwright() as playwright:
        for name, begin in WAITS.items():
            with visitor(playwright, link, lite=False) as reader:
                # The offline copy would fetch some of it in advance, and more that is not needed.
                reader.page.add_init_script("delete Navigator.prototype.serviceWorker")
                wait = begin(reader)
                link.sent, start = 0, time.monotonic()
                wait()
                seconds, sent = time.monotonic() - start, link.sent
            on_a_link = seconds + sent * 8 / PHONE_LINK
            rows.append([name, f"{seconds:.2f}", f"{sent / 1e6:.1f}", f"{on_a_link:.1f}"])
    print_table(["A wait", "Loopback (s)", "MB sent", "With those at 10 Mbit/s (s)"], rows)
