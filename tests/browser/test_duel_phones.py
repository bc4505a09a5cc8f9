"""A duel on two phones, each with all that it needs on one screen."""

import re

from playwright.sync_api import expect
from support.duels import rolled
from support.reader import panel, ready, settle
from support.screen import FAULTS, PHONES, resize

from sfbkit import saves

PAGE = "hunter-or-hunted-play.html"
PLACES = """[...document.querySelectorAll(
    ".sfb-top > *, .sfb-controls .sfb-row:nth-last-child(-n+2) > *, .sfb-board button"
)].map((control) => JSON.stringify(control.getBoundingClientRect()))"""
HIDDEN_BY_SCROLLING = """[...document.querySelectorAll(".sfb-board > *, .sfb-talk")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.className)"""
SPILLING = """[...document.querySelectorAll(".sfb-bridge :is(button, p, li, .sfb-stat)")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1
        || part.getBoundingClientRect().right > 361
        || (part.matches("button") && part.scrollHeight > part.clientHeight + 2))
    .map((part) => part.outerHTML.slice(0, 120))"""


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.press("Enter")
        settle(page)


def places(page):
    """Where the controls are on each size of phone, on which nothing may need scrolling."""
    found = []
    for size in PHONES:
        resize(page, *size)
        assert (page.evaluate(FAULTS), page.evaluate(HIDDEN_BY_SCROLLING)) == ([], []), size
        found.append(page.evaluate(PLACES))
    return found


def link(page):
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    return page.get_by_label("The link", exact=True).input_value()


def test_a_whole_game_on_two_phones(reader, new_reader, site_url):
    game = rolled()
    game.set_combat_bpv(80)
    game.buy_option("Marines", 2)
    game.note(phones=2)
    klingon, other = reader.open(PAGE), new_reader(site_url)
    file = {"name": "duel.json", "mimeType": "text/plain", "buffer": saves.dumps(game).encode()}
    klingon.get_by_label("Import a game").set_input_files(file)
    tap(klingon, "Pass to the Klingon", "I am the Klingon", "Seal the load")
    first = link(klingon)
    kzinti = other.open(first.removeprefix(site_url))
    expect(panel(kzinti, "DuelTable")).to_contain_text("kept the seal since turn 1")
    places(kzinti)

    tap(klingon, "Close")
    table_view = places(klingon)
    tap(klingon, "Klingon's view")
    klingons_view = places(klingon)
    tap(klingon, "Launch drone 3", "Go over speed", "Next turn", "Go over speed", "Stores")
    tap(klingon, "Load Type III into pack 1", "Close")
    assert places(klingon) == klingons_view  # with a warning, a scatter-pack and an empty slot
    klingon.reload()  # as when a hidden tab is discarded
    ready(klingon)
    assert "Type I" not in panel(klingon, "DuelTable").inner_html()
    assert places(klingon) == table_view

    tap(klingon, "Kzinti's phone")
    kzinti.goto(link(klingon))
    expect(kzinti.locator(".sfb-clock")).to_contain_text("Turn 2")
    places(kzinti)
    kzinti.goto(first)
    expect(panel(kzinti, "DuelTable")).to_contain_text("earlier in the game")
    places(kzinti)
    kzinti.close()

    tap(klingon, "Close", "End the battle", re.compile("^Damaged"))
    klingon.get_by_role("group", name="The YCS is").get_by_text("Destroyed").press("Enter")
    tap(klingon, "End and reveal", "Kzinti's phone")
    kzinti = other.context.new_page()
    other.context.new_cdp_session(kzinti).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    kzinti.goto(site_url + PAGE)
    expect(kzinti.locator(".sfb-clock")).to_contain_text("Turn 2")
    expect(panel(kzinti, "DuelTable")).to_have_css("font-size", "32px")
    assert kzinti.evaluate(SPILLING) == []
    kzinti.goto(link(klingon))
    expect(kzinti.get_by_text("The load is proved")).to_be_visible()
    assert kzinti.evaluate(SPILLING) == []
    verdicts = klingon.locator(".sfb-verdict-name").all_text_contents()
    expect(kzinti.locator(".sfb-verdict-name")).to_have_text(verdicts)
