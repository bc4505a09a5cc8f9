"""Time a page's first answer on the static site and in JupyterLite, which take turns."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from . import lite
from .network import Link
from .tables import print_table, spread
from .visits import visitor

PHONE_LINK = 10e6
SETTLE_MS = 3_000  # the offline copy is made in this time

FIRST = "First visit, loopback (s)"
ONWARD = "Going on to another live page (s)"
SECOND = "Second visit (s)"
SENT = "Sent by the first answer, gzipped (MB)"
MEMORY = "The tab's memory (MB)"
ON_A_LINK = "First visit, 10 Mbit/s (s)"

Chapters = dict[str, Callable[[Page], float]]


class Race:
    """`chapters` has the first page and any next one.

    Each one's function works a control as soon as it can, and gives the seconds until the answer.
    """

    def __init__(self, playwright: Playwright, links: list[Link], chapters: Chapters) -> None:
        self.playwright, self.links = playwright, links
        self.first, *self.onward = chapters.items()
        self.samples = defaultdict[str, tuple[list[float], list[float]]](lambda: ([], []))

    def on_loopback(self) -> None:
        for side, link in enumerate(self.links):
            with visitor(self.playwright, link, lite=bool(side)) as reader:
                self.samples[FIRST][side].append(reader.first_answer(*self.first))
                sent = link.sent / 1e6
                reader.page.wait_for_timeout(SETTLE_MS)
                memory = reader.megabytes_in_memory()
                for chapter in self.onward:
                    self.samples[ONWARD][side].append(reader.first_answer(*chapter))
                reader.page.goto("about:blank")
                self.samples[SECOND][side].append(reader.first_answer(*self.first))
                self.samples[SENT][side].append(sent)
                self.samples[MEMORY][side].append(memory)

    def on_a_link(self) -> None:
        for side, link in enumerate(self.links):
            link.bits_per_second = PHONE_LINK
            with visitor(self.playwright, link, bool(side)) as reader:
                self.samples[ON_A_LINK][side].append(reader.first_answer(*self.first))
            link.bits_per_second = None

    def ratio(self, row: str) -> float:
        ours, theirs = map(median, self.samples[row])
        return theirs / ours

    def report(self, title: str, targets: dict[str, float]) -> list[str]:
        """Print the table, and give the rows that fall short of their least ratio."""
        rows = [
            [
                row,
                len(sides[0]),
                *map(spread, sides),
                f"{self.ratio(row):.1f}",
                targets.get(row, ""),
            ]
            for row, sides in self.samples.items()
        ]
        print_table([title, "Runs", "Static site", "JupyterLite", "Ratio", "Target"], rows)
        return [row for row, least in targets.items() if self.ratio(row) < least]


@contextmanager
def race(site: Path, chapters: Chapters) -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        peer = lite.build(Path(scratch), [site / f"{name}.html" for name in chapters])
        yield Race(playwright, [Link(site), Link(peer)], chapters)
