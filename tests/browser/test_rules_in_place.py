"""A rule, a ruling or a glossary term opens where it is mentioned."""

import json

from bs4 import BeautifulSoup
from playwright.sync_api import expect
from support.pages import PAGES, serious_faults
from support.reader import DESKTOP, panel, settle

MENTIONS = "a.sfb-rule, a.sfb-ruling-link, a.glossary-term"
SPILLS = "(card) => [card, ...card.children].some((part) => part.scrollWidth > part.clientWidth)"


def link(within, name):
    return within.get_by_role("link", name=name, exact=True).first


def press(within, *names):
    """By keyboard, as quick taps in one place would count as a double tap."""
    for name in names:
        within.get_by_role("button", name=name).first.press("Enter")
        settle(within.page)


def test_every_mention_in_the_book_has_a_passage_with_text_and_no_controls(site):
    (folder,) = site.glob("_live/passages-*")
    passages = {
        f"{file.stem}.html#{anchor}": BeautifulSoup(passage["html"], "html.parser")
        for file in folder.glob("*.json")
        for anchor, passage in json.loads(file.read_bytes()).items()
    }
    for address, passage in passages.items():
        assert len(passage.text.split()) > 1, address
        assert not passage.select("live-widget, button, input, pre, script"), address
    for name in PAGES:
        for mention in BeautifulSoup((site / name).read_bytes(), "html.parser").select(MENTIONS):
            assert name * mention["href"].startswith("#") + mention["href"] in passages
            assert not mention.find_parent(["a", "button"])

    attack = passages["space-hunter.html#rule-453"]
    assert "36" in [cell.text for cell in attack.select("td")]
    assert "Strength before the first jump" in attack.text
    assert "MCIDS" not in attack.text  # the next rule
    options = passages["hunter-or-hunted.html#rule-43"].select("a")
    assert [each["href"] for each in options] == ["#rule-431", "#rule-432"]
    chapter = BeautifulSoup((site / "hunter-or-hunted.html").read_bytes(), "html.parser")
    assert "Commander's Options" in [term.text for term in chapter.select(".sfb-table a")]


def test_on_a_phone_a_sheet_opens_goes_deeper_comes_back_and_closes(reader):
    asked = []
    reader.context.on("request", lambda request: asked.append(request.url))
    page = reader.open("rulings.html")
    card, opener = page.get_by_role("dialog"), link(page, "SHxxx.432")
    assert not [url for url in asked if url.endswith(".json")]
    expect(opener).to_have_attribute("aria-haspopup", "dialog")

    for (width, height), scheme in [((640, 360), "dark"), ((360, 640), "light")]:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        opener.tap()
        expect(card).to_have_accessible_name("(SHxxx.432) Drones")
        expect(card.get_by_role("table", name="Drone table")).to_contain_text("1.75")
        expect(card).to_be_in_viewport(ratio=0.99)
        assert not card.evaluate(SPILLS)
        assert serious_faults(page, "dialog") == []
        page.touchscreen.tap(20, 20)  # where the menu's button is
        expect(card).to_be_hidden()
        expect(opener).to_be_focused()
        expect(page.locator("#__navigation")).not_to_be_checked()

    opener.press("Enter")
    expect(card.get_by_role("group").first).to_be_focused()
    link(card, "scatter-pack").press("Enter")
    expect(card).to_contain_text("six spaces of drones")
    card.get_by_role("button", name="Back").press("Enter")
    expect(link(card, "scatter-pack")).to_be_in_viewport()
    page.emulate_media(media="print")
    expect(card).to_be_hidden()
    page.emulate_media(media="screen")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()

    link(page, "Both ships lost").tap()
    expect(card).to_contain_text("Other reading")
    card.get_by_role("button", name="Close").tap()
    assert page.url == reader.url + "rulings.html"
    opener.press("Enter")
    card.get_by_role("link", name="Full text").press("Enter")
    expect(page).to_have_url(reader.url + "hunter-or-hunted.html#rule-432")


def test_with_a_mouse_a_card_opens_by_its_link_and_a_modified_click_follows_it(
    new_reader, site_url
):
    reader = new_reader(site_url, DESKTOP)
    page = reader.open("glossary.html")
    card, opener = page.get_by_role("dialog"), link(page, "SHxxx.45")
    for edge in ("start", "end"):
        opener.evaluate("(link, block) => link.scrollIntoView({block, behavior: 'instant'})", edge)
        opener.hover()
        expect(card).to_contain_text("two fast turns")
        expect(card).to_be_in_viewport(ratio=0.99)
        near, far = sorted([opener.bounding_box(), card.bounding_box()], key=lambda box: box["y"])
        assert 0 < far["y"] - near["y"] - near["height"] < 12
        card.hover()
        page.wait_for_timeout(450)
        assert card.is_visible()
        assert page.evaluate("document.activeElement === document.body")
        page.mouse.move(5, 5)
        expect(card).to_be_hidden()

    opener.dblclick()
    page.mouse.move(5, 5)
    page.wait_for_timeout(450)
    assert card.is_visible()
    page.keyboard.press("Escape")
    for click in ({"modifiers": ["ControlOrMeta"]}, {"button": "middle"}):
        with reader.context.expect_page() as tab:
            link(page, "BPV").click(**click)
        expect(tab.value).to_have_url(site_url + "glossary.html#term-bpv")
        tab.value.close()

    reader.context.route("**/space-hunter.json", lambda route: route.fulfill(body=""), times=1)
    for words in ("could not be loaded", "100 hexes"):
        link(page, "SM___.461").press("Enter")
        expect(card).to_contain_text(words)
        page.keyboard.press("Escape")


def test_in_a_game_it_outlasts_a_redraw_and_leaves_the_secret_view_open(reader):
    page = reader.open("hunter-or-hunted-play.html")
    table, card = panel(page, "DuelTable"), page.get_by_role("dialog")
    table.get_by_text("Rulings", exact=True).tap()
    link(table, "Other reading").tap()
    expect(card).to_have_accessible_name("Thresholds, and spending nothing")
    page.keyboard.press("Escape")

    table.get_by_role("textbox", name="Shuttles").fill("2")
    press(table, "Start the game", "Pass to the Klingon", "I am the Klingon")
    roll = table.get_by_role("button", name="Roll").first.element_handle()
    table.locator(MENTIONS).locator("visible=true").first.press("Enter")
    shown = card.inner_text()
    roll.evaluate("(button) => button.click()")  # as a tap that Python answers late
    expect(table).to_contain_text("Seal and hand over")
    assert card.inner_text() == shown
    card.get_by_role("button", name="Close").tap()
    expect(table.get_by_role("button", name="Seal and hand over")).to_be_visible()
    assert page.evaluate("document.activeElement.closest('live-widget') !== null")
    table.locator("a.glossary-term").locator("visible=true").first.press("Enter")
    expect(card.get_by_role("link", name="Full text: Glossary")).to_be_visible()
