"""Time the book's first answer: two chapters beside JupyterLite, and then the site alone."""

from functools import partial
from statistics import median

from . import runs
from .race import FIRST, ON_A_LINK, ONWARD, PHONE_LINK, SENT, Race, race
from .tables import print_table, spread
from .taps import TOURS
from .visits import built_site, first_tap, visitor

TARGETS = {FIRST: 8, ONWARD: 16, ON_A_LINK: 5}
MOST_MEGABYTES = 4.2
ASK = {chapter: partial(first_tap, tap=tour.first) for chapter, tour in TOURS.items()}
RACED = {chapter: ASK[chapter] for chapter in ("hunter-or-hunted", "space-hunter")}


def site_alone(timed: Race, on_a_phone: bool) -> list[str]:
    """A first visit, then every other live page, each opened as soon as the last has answered."""
    link = timed.links[0]
    link.bits_per_second = PHONE_LINK if on_a_phone else None
    with visitor(timed.playwright, link, lite=False, slowed=4 if on_a_phone else 1) as reader:
        first, *onward = (reader.first_answer(*chapter) for chapter in ASK.items())
    return [spread([first]), spread(onward)]


def main() -> None:
    with race(built_site(), RACED) as timed:
        for _ in runs(3):
            timed.on_loopback()
        timed.on_a_link()  # the link sets the time, so it hardly varies
        missed = timed.report("Hunter or Hunted?", TARGETS)
        rows = [
            ["Loopback", *site_alone(timed, on_a_phone=False)],
            ["10 Mbit/s, and the CPU slowed 4x", *site_alone(timed, on_a_phone=True)],
        ]
    print_table(["The site alone", "First visit (s)", "Each other live page, at once (s)"], rows)
    if median(timed.samples[SENT][0]) > MOST_MEGABYTES:
        missed.append(SENT)
    if missed:
        raise SystemExit(f"Short of the target: {'; '.join(missed)}.")
