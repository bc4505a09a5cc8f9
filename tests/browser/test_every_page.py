"""What must hold on each page of the built book, served under a sub-path."""

import pytest
from playwright.sync_api import expect
from support.pages import PAGES, serious_faults
from support.reader import DESKTOP, ready

WATCH_LAYOUT = """
window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value)))
  .observe({type: "layout-shift", buffered: true});
"""
HEIGHTS = "[...document.querySelectorAll('.cell, article')].map((cell) => cell.offsetHeight)"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_steady_fits_a_phone_and_is_accessible_in_both_themes(reader, name):
    reader.context.add_init_script(WATCH_LAYOUT)
    page = reader.open(name, wait=False)
    before_python = page.evaluate(HEIGHTS)
    ready(page)
    assert page.evaluate(HEIGHTS) == before_python
    assert page.evaluate("shifted") < 0.02
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert len(page.workers) == min(1, page.locator("live-widget").count())
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert serious_faults(page) == []


TOO_WIDE = """(listings) => listings
  .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth)
  .map((each) => each.textContent)"""


def test_the_books_code_fits_its_box_unwrapped_at_desktop_width(new_reader, site_url):
    page = new_reader(site_url, DESKTOP, java_script_enabled=False).open("", wait=False)
    listings, seen = page.locator("article .highlight pre:not(.cell_output *)"), 0
    for name in PAGES:
        page.goto(site_url + name)
        page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
        listings.evaluate_all("(all) => all.forEach((each) => (each.style.whiteSpace = 'pre'))")
        assert listings.evaluate_all(TOO_WIDE) == [], name
        seen += listings.count()
    assert seen > 100


def test_with_no_javascript_every_rule_and_table_can_be_read(new_reader, site_url):
    reader = new_reader(site_url, java_script_enabled=False)
    for name, figure in [
        ("hunter-or-hunted.html", "1.75"),
        ("space-hunter.html", "36"),
        ("workshop-odds.html", "46.2%"),  # under sliders
    ]:
        page = reader.open(name, wait=False)
        expect(page.get_by_role("cell", name=figure).first).to_be_visible()
        assert all(figure.is_visible() for figure in page.locator(".sfb-figure").all())


@pytest.mark.parametrize("name", ["hunter-or-hunted.html", "space-hunter.html"])
def test_on_paper_tables_take_the_place_of_controls(reader, name):
    page = reader.open(name, wait=False)
    page.emulate_media(media="print")
    expect(page.locator("article :is(button, input, summary):visible")).to_have_count(0)
    expect(page.locator(".sfb-figure:not(:visible)")).to_have_count(0)
    expect(page.locator(".sfb-figure table").first).to_be_visible()


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("SHxxx.432", "hunter-or-hunted.html#rule-432"),
        ("SM___.453", "space-hunter.html#rule-453"),
        (".474", "space-hunter.html#rule-474"),
        ("421", "hunter-or-hunted.html#rule-421"),
        ("breeding", "space-hunter.html"),
        ("(shxxx.45)", "hunter-or-hunted.html#rule-45"),
    ],
)
def test_search_finds_a_rule_by_number_and_by_word(new_reader, site_url, query, address):
    page = new_reader(site_url, DESKTOP).open("credits.html")
    page.get_by_role("textbox", name="Search").fill(query)
    page.keyboard.press("Enter")
    first = page.locator("ul.search li a").first
    expect(first).to_be_visible()
    assert first.get_attribute("href").startswith(address)


@pytest.mark.parametrize(
    ("query", "chapter", "passage"),
    [
        ("Astounding Victory", "hunter-or-hunted", "Astounding Victory"),
        ("warheads down", "space-hunter", "warhead down 35"),
        ("2015", "hunter-or-hunted", "2015"),
    ],
)
def test_search_finds_words_in_tables_and_lands_on_them(reader, query, chapter, passage):
    page = reader.open(f"search.html?q={query}")
    result = page.locator(f"ul.search li:has(a[href^='{chapter}.html'])", has_text=passage).first
    result.get_by_role("link").tap()
    match = page.locator(".search-match")
    expect(match).to_contain_text(passage)
    ready(page)
    expect(match).to_be_in_viewport()


def test_search_passes_over_hidden_code_and_keeps_the_query_as_text(reader):
    page = reader.open("search.html?q=DroneRoller")
    expect(page.locator("ul.search li")).to_contain_text(["The calculator takes the same rules"])
    expect(page.locator("ul.search a[href^=index], ul.search a[href^=hunter]")).to_have_count(0)
    page.get_by_role("searchbox").fill("<img src=zzzz> (")
    page.get_by_role("button", name="Find").tap()
    expect(page.get_by_text("No results")).to_be_visible()


FLOATING = """[...document.querySelectorAll("body *")]
  .filter((each) => getComputedStyle(each).position === "fixed" && each.checkVisibility())
  .filter((each) => each.offsetWidth && getComputedStyle(each).opacity > 0)
  .map((each) => each.className)"""


@pytest.mark.parametrize("menu", ["nav-overlay-icon", "toc-header-icon"])
def test_nothing_floats_over_the_rules_after_a_scroll_up_or_on_paper(reader, menu):
    page = reader.open("hunter-or-hunted.html", wait=False)
    for top in (3000, 2900):
        page.evaluate("(top) => scrollTo({top, behavior: 'instant'})", top)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
    expect(page.get_by_text("Back to top")).to_be_hidden()
    page.locator(f".{menu}").tap()
    page.emulate_media(media="print")
    assert page.evaluate(FLOATING) == []


def test_a_cells_tools_and_editor_follow_the_readers_font_size(reader):
    page = reader.open("workshop-odds.html")
    page.get_by_role("button", name="Edit").first.tap()
    page.add_style_tag(content="html { font-size: 32px }")
    expect(page.locator(".cell-tools [role=status]").first).to_have_css("font-size", "28px")
    expect(page.get_by_role("textbox", name="Python code")).to_have_css("font-size", "32px")


def test_the_theme_switch_reaches_the_panels(reader):
    page = reader.open("index.html")
    expect(page.locator(".sfb-panel")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.locator(".theme-toggle:visible").tap()
    expect(page.locator(".sfb-panel")).to_have_css("color-scheme", "dark")


def test_the_front_page_has_a_reader_playing_within_a_screen_and_its_code_folded(reader):
    page = reader.open("index.html")
    expect(page.get_by_role("button", name="Roll drones")).to_be_in_viewport(ratio=1)
    for size in ({"width": 360, "height": 640}, {"width": 640, "height": 360}):
        page.set_viewport_size(size)
        for name in ("Play", "Rules"):
            links = page.get_by_role("main").get_by_role("link", name=name, exact=True)
            expect(links.first).to_be_in_viewport(ratio=1)
            expect(links.nth(1)).to_be_in_viewport(ratio=1)
    code = page.locator(".cell_input")
    expect(code).to_be_hidden()
    page.get_by_text("Show code").tap()
    expect(code).to_contain_text("DroneRoller()", use_inner_text=True)
