"""Time every control's taps on the static site, and print each panel's slowest."""

from collections import defaultdict
from itertools import groupby
from statistics import median, quantiles

from playwright.sync_api import Browser, Error, Page, sync_playwright

from sfbkit import Rules, saves
from tests.support.hosting import hosting, launch_chromium

from . import runs
from .tables import print_table
from .taps import OPENED_FIRST, TOURS
from .visits import PHONE_SCREEN, PROBE, built_site, first_tap, time_taps

FRAME_MS, TYPED_EDIT_MS = 16, 50
SETTLE_MS = 1_000

Times = defaultdict[str, list[float]]


def open_rules(page: Page, scenario: str, rules: Rules) -> None:
    text = saves.dumps_rules(rules, scenario).encode()
    file = {"name": "rules.json", "mimeType": "text/json", "buffer": text}
    page.locator("[name=open_file]").first.set_input_files(file)
    page.locator(".sfb-toast p").click()


def tour(browser: Browser, url: str, chapter: str, into: Times) -> None:
    """Take one page's taps in turn."""
    # The offline copy is made once in a reader's life, so it is no part of a tap.
    with browser.new_page(viewport=PHONE_SCREEN, service_workers="block") as page:
        page.add_init_script(PROBE)
        page.goto(f"{url}/{chapter}.html")
        first_tap(page, TOURS[chapter].first)
        page.wait_for_timeout(SETTLE_MS)
        for control, taps in TOURS[chapter].series.items():
            if control in OPENED_FIRST:
                open_rules(page, *OPENED_FIRST[control])
            taken = time_taps(page, taps)
            into[control] += taken


def nine_in_ten(times: list[float]) -> float:
    """The time that nine taps in ten are within. The very slowest is the machine's own noise."""
    return quantiles(times, n=10)[-1]


def allowed_ms(control: str) -> int:
    return TYPED_EDIT_MS if "typing" in control else FRAME_MS


def report(times: Times) -> None:
    """A row for each panel's taps, and one for its typing, with the slowest control among them."""
    rows = []
    kinds = sorted((name.partition(": ")[0], allowed_ms(name), name) for name in times)
    for (panel, limit), group in groupby(kinds, lambda kind: kind[:2]):
        controls = [name for *_, name in group]
        worst = max(controls, key=lambda name: nine_in_ten(times[name]))
        figures = (f"{ms:.1f}" for ms in (median(times[worst]), nine_in_ten(times[worst])))
        rows.append([panel, len(controls), worst.partition(": ")[2], *figures, limit])
    print_table(["Taps (ms)", "Controls", "The slowest", "Median", "Nine in ten", "Limit"], rows)


def main() -> None:
    times: Times = defaultdict(list)
    missed = []
    with sync_playwright() as playwright, hosting({"/": built_site()}) as host:
        browser = launch_chromium(playwright)
        for _ in runs(2):
            for chapter in (name for name in TOURS if TOURS[name].series):
                try:
                    tour(browser, host.url, chapter, times)
                except Error as error:  # the other pages are still worth timing
                    missed.append(f"{chapter} failed: {error.message}")
    report(times)
    for control, taken in times.items():
        print(f"{nine_in_ten(taken):5.1f} ms  {control}")
        if nine_in_ten(taken) > allowed_ms(control):
            missed.append(control)
    if missed:
        raise SystemExit(f"Short of the target: {'; '.join(missed)}.")
