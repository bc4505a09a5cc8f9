"""A ship sheet, typed on a phone."""

from playwright.sync_api import expect
from support.reader import panel, ready, settle

CHART = "\tRange\t\nDie\t0-8\t9-30\n1-2\t8\t5\n3-6\t6\t5\n"
FIGURES = {"BPV": "100", "Speed": "12", "Turn mode": "2", "Internal hits that destroy it": "40"}


def test_a_sheet_outlasts_a_reload_while_it_is_typed_and_then_fires(reader):
    page = reader.open("space-hunter-play.html")
    pilot = panel(page, "Autopilot")

    def tap(name):
        page.wait_for_timeout(350)  # or it may be the second half of a double tap
        pilot.get_by_role("button", name=name).tap()
        settle(page)

    tap("New sheet")
    shields = {f"Shield #{number}": "20" for number in range(1, 7)}
    for label, text in {"Name": "Kite", **FIGURES, **shields, "How many": "4"}.items():
        pilot.get_by_label(label, exact=True).fill(text)
    pilot.locator("textarea").fill(CHART)
    expect(pilot).to_contain_text("Read as d6, at ranges 0–8, 9–30")
    page.reload()
    ready(page)
    tap("Go on with an unfinished sheet")
    expect(pilot.locator("textarea")).to_have_value(CHART)
    tap("Save sheet")
    expect(pilot).to_contain_text("N = 320")
    expect(pilot).not_to_contain_text("unfinished")
    page.reload()
    ready(page)
    expect(pilot).to_contain_text("N = 320")
    tap("Start the hunt")
    tap("Fire 4")
    expect(pilot.locator(".sfb-news")).to_contain_text("Hunter 1 takes 20 damage")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
