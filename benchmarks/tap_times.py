"""Time every control's taps on the static site, and in JupyterLab with a local kernel."""

import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, sync_playwright

from tests.support.commands import LAB_OPTIONS, SFBKIT, running
from tests.support.hosting import hosting, launch_chromium

from . import runs
from .tables import print_table
from .taps import TOURS
from .visits import PHONE_SCREEN, PROBE, RUN_ALL_CELLS, built_site, first_tap, time_taps

FRAME_MS, TYPED_EDIT_MS = 16, 50
SETTLE_MS = 1_000

Times = defaultdict[str, list[float]]


def tour(browser: Browser, address: str, into: Times, lab: bool = False) -> None:
    """Take each page's taps in turn. `address` has a {} for the chapter's name."""
    for chapter, (first, series) in TOURS.items():
        if series:
            # The offline copy is made once in a reader's life, so it is no part of a tap.
            page = browser.new_page(viewport=None if lab else PHONE_SCREEN, service_workers="block")
            page.add_init_script(PROBE)
            page.goto(address.replace("{}", chapter))
            if lab:
                page.evaluate(RUN_ALL_CELLS)
            first_tap(page, first)
            page.wait_for_timeout(SETTLE_MS)
            for row, taps in series.items():
                into[row] += time_taps(page, taps)
            page.close()


def slowest(times: list[float]) -> float:
    """The time that nine taps in ten are within. The very slowest is the machine's own noise."""
    return quantiles(times, n=10)[-1]


def allowed_ms(row: str) -> int:
    return TYPED_EDIT_MS if "typing" in row else FRAME_MS


def main() -> None:
    site: Times = defaultdict(list)
    lab: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with hosting({"/": built_site()}) as host:
            for _ in runs(2):
                tour(browser, host.url + "/{}.html", site)
        with running([SFBKIT, "lab", *LAB_OPTIONS], Path(scratch)) as url:
            tour(browser, url + "doc/workspaces/{}/tree/{}.ipynb?token=test", lab, lab=True)
    rows = [
        [row, *(f"{ms:.1f}" for ms in (median(times), slowest(times), median(lab[row])))]
        for row, times in site.items()
    ]
    print_table(["A tap (ms)", "Median", "Nine in ten", "JupyterLab"], rows)
    if missed := [row for row, times in site.items() if slowest(times) > allowed_ms(row)]:
        raise SystemExit(f"Short of the target: {'; '.join(missed)}.")
