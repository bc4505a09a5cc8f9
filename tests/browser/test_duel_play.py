"""A whole game of Hunter or Hunted? on a phone."""

import hashlib
import re

from playwright.sync_api import expect
from support.duels import DRONE_DICE
from support.reader import panel, ready, settle
from support.victory_oracle import expected

SECRETS = re.compile(r"Type I|T-bomb|[Dd]umm|BPVSE|salt|[Ss]catter")


def test_a_whole_game_with_a_reload_in_the_middle(reader):
    reader.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = reader.open("hunter-or-hunted-play.html")
    table = panel(page, "DuelTable")

    heights = [0]

    def tap(*names):
        for name in names:
            button = table.get_by_role("button", name=name).first
            button.scroll_into_view_if_needed()
            heights.append(button.bounding_box()["y"])
            if abs(heights[-1] - heights[-2]) < 44:  # or it would count as half of a double tap
                page.wait_for_timeout(400)
            button.tap()
            settle(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360

    def fill(fields):
        for label, text in fields.items():
            table.get_by_role("textbox", name=label).fill(text)

    fill({"Shuttles": "2"})
    tap("Start the game")
    fill({"Combat BPV": "80"})
    tap("Set the cap")
    fill({"Item": "<b>Marines", "Cost": "2,5"})
    tap("Buy")
    expect(table).to_contain_text("<b>Marines")

    tap("Pass to the Klingon", "I am the Klingon")
    table.get_by_text("Type what you rolled").tap()
    fill({"32 dice": DRONE_DICE, "Mine chit": "6"})
    tap("Use these", "1 T-bomb and 2 dummies")
    tap("external armor")
    expect(table.get_by_role("button", name="Swap with")).to_be_in_viewport(ratio=0.9)
    table.get_by_role("link", name="Book", exact=True).tap()
    expect(table).not_to_contain_text(SECRETS)
    page.go_back()
    tap(
        "Pass to the Klingon",
        "I am the Klingon",
        "Into scatter-pack 1",
        "Type III",
        "Downgrade",
        "Seal and hand over",
    )
    noted = "".join(table.locator(".sfb-duel-seal").inner_text().split())
    assert not SECRETS.search(table.inner_html())

    tap("Go over speed 20", "Next turn", "Klingon's view", "I am the Klingon")
    expect(table.get_by_role("button", name="Hand over")).to_be_in_viewport()
    tap("Launch drone 3", "Lay a T-bomb", "Lay a dummy")

    page.reload()
    ready(page)
    expect(table).to_contain_text("Turn 2")
    assert not SECRETS.search(table.inner_html())
    tap("Undo")
    expect(table).to_contain_text("Undo takes back: The D4 went over speed 20.")
    tap("Redo")
    with page.expect_download() as download:
        tap("More", "Export Kzinti copy")
    copy = download.value.path().read_text()
    assert noted in copy
    assert not re.search("salt|dice|launch|lay_", copy)

    tap("Close", "Go over speed 20", "Next turn")
    expect(table).to_contain_text("No fast turns are left")
    tap("Klingon's view", "I am the Klingon", "Stores", "Load Type II, extended range into rack 1")
    tap("Lose rack 2", "Lose pack 1", "Close", "Launch drone 9", "Lose a shuttle", "Undo")
    tap("Hand over", "End the battle")
    for ship, condition in (("D4", "Damaged"), ("YCS", "Lightly damaged")):
        conditions = table.get_by_role("group", name=f"The {ship} is")
        conditions.get_by_role("button", name=condition, exact=True).tap()
    tap("D4", re.compile("^C$"), "End and reveal")

    # Two drones launched, two mines, a rack of four type Is, and a shuttle with its one drone.
    spent = (1.5 + 2) + (2.5 + 1.5) + 4 + (2 + 1.75)
    assert expected("damaged", "lightly damaged", spent, options=2.5, fast_turns=2) == (2, 4)
    names = table.locator(".sfb-verdict-name")
    expect(names).to_have_text(["Klingon Marginal Loss", "Kzinti Marginal Victory"])

    fill({"The seal that you noted": noted[:16]})
    tap("Check")
    expect(table.get_by_text("It matches:")).to_be_in_viewport(ratio=0.9)
    tap("Copy report")
    expect(table).to_contain_text("The report is copied")
    report = page.evaluate("navigator.clipboard.readText()")
    assert f"BPVSE {spent - 2.5}." in report
    revealed = re.search("^Text: (.*)$", report, re.MULTILINE)[1]
    assert hashlib.sha256(revealed.encode()).hexdigest() == noted
