"""Time the book's first answer: one chapter beside JupyterLite, and then every live page."""

from functools import partial
from statistics import median

from . import runs
from .race import FIRST, ON_A_LINK, SECOND, SENT, Race, race
from .tables import print_table, spread
from .taps import ROLL, TOURS
from .visits import built_site, first_tap, visitor

TARGETS = {FIRST: 6, SECOND: 7, ON_A_LINK: 3.5}
MOST_MEGABYTES = 6


def visit(main: Race, chapter: str) -> tuple[float, float, float]:
    """A first visit to the static site: its seconds, and the megabytes sent and in memory."""
    link = main.links[0]
    with visitor(main.playwright, link, lite=False) as reader:
        seconds = reader.first_answer(chapter, partial(first_tap, tap=TOURS[chapter].first))
        return seconds, link.sent / 1e6, reader.megabytes_in_memory()


def main() -> None:
    roll = partial(first_tap, tap=ROLL)
    with race(built_site(), "hunter-or-hunted") as timed:
        for _ in runs(3):
            timed.on_loopback(roll)
        timed.on_a_link(roll)  # the link sets the time, so it hardly varies
        timed.on_a_link(roll, slowed=True)
        missed = timed.report("Hunter or Hunted?", TARGETS)
        pages = {chapter: [visit(timed, chapter) for _ in runs(2)] for chapter in TOURS}
    rows = [[name, *map(spread, zip(*visits, strict=True))] for name, visits in pages.items()]
    print_table(["Page", "First visit (s)", "MB sent", "MB in memory"], rows)
    if median(timed.samples[SENT][0]) > MOST_MEGABYTES:
        missed.append(SENT)
    if missed:
        raise SystemExit(f"Short of the target: {'; '.join(missed)}.")
