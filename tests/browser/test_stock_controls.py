"""ipywidgets' own controls look and work on the site as they do in JupyterLab."""

import re

import ipywidgets
import pytest
from playwright.sync_api import expect
from support.ordinary_book import SOURCES
from support.pages import serious_faults
from support.reader import PHONE, Reader

RIGHT, LEFT = "ArrowRight", "ArrowLeft"

# For each control: the part to work, what to do to it, and the value that Python must then have.
WALK = {
    "IntSlider": (".noUi-handle", "press", RIGHT, "4"),
    "FloatSlider": (".noUi-handle", "press", RIGHT, "1.5"),
    "FloatLogSlider": (".noUi-handle", "press", RIGHT, "100.0"),
    "IntRangeSlider": (".noUi-handle-upper", "press", LEFT, "(2, 59)"),
    "FloatRangeSlider": (".noUi-handle-lower", "press", RIGHT, "(2.5, 60.0)"),
    "SelectionSlider": (".noUi-handle", "press", RIGHT, "'aft'"),
    "SelectionRangeSlider": (".noUi-handle-upper", "press", LEFT, "('port', 'aft')"),
    "Upright": (".noUi-handle", "press", "ArrowUp", "4"),
    "IntText": ("input", "enter", "12", "12"),
    "FloatText": ("input", "enter", "2.5", "2.5"),
    "BoundedIntText": ("input", "enter", "12", "9"),
    "BoundedFloatText": ("input", "enter", "12", "9.0"),
    "Text": ("input", "fill", "Héron", "'Héron'"),
    "Textarea": ("textarea", "fill", "a\nb", r"'a\nb'"),
    "Password": ("input", "fill", "key", "'key'"),
    "Combobox": ("input", "fill", "aft", "'aft'"),
    "Dropdown": ("select", "select_option", "aft", "'aft'"),
    "Select": ("select", "select_option", "bow", "'bow'"),
    "SelectMultiple": ("select", "select_option", ["aft", "bow"], "('aft', 'bow')"),
    "RadioButtons": ("text=bow", "tap", None, "'bow'"),
    "ToggleButtons": ("text=aft", "tap", None, "'aft'"),
    "Checkbox": ("input", "tap", None, "True"),
    "ToggleButton": (":scope", "tap", None, "True"),
    "ColorPicker": ("[type=color]", "fill", "#102030", "'#102030'"),
    "DatePicker": ("input", "enter", "2027-03-04", "2027-03-04"),
    "TimePicker": ("input", "enter", "13:05", "13:05:00"),
    "DatetimePicker": ("input", "enter", "2027-03-04T13:05", "2027-03-04 04:05:00+00:00"),
    "NaiveDatetimePicker": ("input", "enter", "2027-03-04T13:05", "2027-03-04 13:05:00"),
    "TagsInput": ("input", "enter", "aft", "['port', 'aft']"),
    "ColorsInput": ("input", "enter", "red", "['navy', 'red']"),
    "IntsInput": ("input", "enter", "2", "[1, 2]"),
    "FloatsInput": ("input", "enter", "1.5", "[0.5, 1.5]"),
    "Play": ("button >> nth=0", "tap", None, "2"),
}
FAKE_GAME_PAD = """() => {
  window.pad = {id: "Pad", index: 0, mapping: "", connected: true, timestamp: 1, axes: [0],
                buttons: [{value: 0, pressed: false}]};
  navigator.getGamepads = () => [window.pad];
}"""
ICONS_NOT_DRAWN = """async (icons) => {
  await document.fonts.ready;
  return icons.filter((icon) => {
    const { content, fontFamily, fontWeight } = getComputedStyle(icon, "::before");
    const loaded = [...document.fonts].some((font) => font.status === "loaded" &&
      font.weight === fontWeight && fontFamily.includes(font.family));
    return content === "none" || !loaded;
  }).map((icon) => icon.className);
}"""
OUT_OF_REACH = """(parts) => parts.filter((part) => {
  const { width, right } = part.getBoundingClientRect();
  const cramped = part.matches(".noUi-horizontal") && width < 60;
  return part.checkVisibility() && (right > 360 || cramped);
}).map((part) => part.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def page(browser, ordinary_url):
    """One visit serves every test here, as each works controls of its own."""
    options = {**PHONE, "service_workers": "block", "timezone_id": "Asia/Tokyo"}
    reader = Reader(browser, ordinary_url, **options)
    page = reader.open("controls.html")
    expect(page.locator("live-widget[inert]")).to_have_count(0)
    yield page
    reader.context.close()
    assert not reader.faults


def hears(page, words):
    expect(page.locator(".heard")).to_have_text(words)


def test_the_chapter_has_every_kind_of_control():
    kinds = {
        name
        for name, kind in vars(ipywidgets).items()
        if isinstance(kind, type) and issubclass(kind, ipywidgets.DOMWidget)
    }
    chapter = (SOURCES / "controls.md").read_text(encoding="utf-8")
    assert kinds - set(re.findall(r"w\.(\w+)", chapter)) == {"DOMWidget", "Output", "interactive"}


@pytest.mark.parametrize("name", WALK)
def test_python_hears_the_control(page, name):
    selector, action, argument, value = WALK[name]
    part = page.locator(f".{name}").locator(selector)
    if action == "enter":
        if name.endswith("Input"):
            page.locator(f".{name}").tap()  # which opens its field
        part.fill(argument)
        page.keyboard.press("Tab")
    else:
        getattr(part, action)(*filter(None, [argument]))
    hears(page, f"{name} {value}")


def test_a_control_is_dim_until_it_takes_input(page, new_reader, ordinary_url):
    early = new_reader(ordinary_url)
    early.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    track = ".IntSlider .slider-container"
    expect(early.open("controls.html", wait=False).locator(track)).to_have_css("opacity", "0.4")
    expect(page.locator(track)).to_have_css("opacity", "1")


def test_a_slider_is_named_by_its_description(page):
    expect(page.get_by_role("slider", name="IntRangeS")).to_have_count(2)


def test_python_gets_an_uploaded_file(page):
    with page.expect_file_chooser() as chooser:
        page.locator(".FileUpload").tap()
    chooser.value.set_files({"name": "a.bin", "mimeType": "text/plain", "buffer": b"\0\xff"})
    hears(page, r"FileUpload ('a.bin', b'\x00\xff')")


def test_pictures_sounds_and_formulas_follow_python(page):
    media = "[...document.querySelectorAll('img, audio, video')]"
    media += ".map(each => each.naturalWidth ?? each.duration)"
    formula = page.locator(".widget-htmlmath math")
    page.wait_for_function(f"{media}.join() === '600,1,1'")
    expect(formula).to_have_text(re.compile(r"N=165BPV"))
    expect(page.locator(".widget-label math")).to_have_text(["\N{GREEK SMALL LETTER ALPHA}", "β"])
    expect(page.get_by_text("and $5 or $6")).to_be_visible()
    page.get_by_role("button", name="Change").tap()
    page.wait_for_function(f"{media}.join() === '70,2,2'")
    expect(formula.locator("msqrt")).to_have_text("BPV")


def test_tabs_folds_and_stacks_show_one_page_at_a_time(page):
    def shown():
        return re.findall(r"(\w+) page", page.inner_text("#boxes"))

    assert shown() == ["hull", "first"]
    page.get_by_text("Crew", exact=True).tap()
    hears(page, "Tab 1")
    page.get_by_text("Labs").tap()
    hears(page, "Accordion 0")
    assert shown() == ["crew", "second", "lab"]


def test_grids_place_their_children(page):
    def box(name):
        return page.get_by_role("button", name=name, exact=True).bounding_box()

    for left, right in [("a", "b"), ("side", "centre"), ("tall", "wide")]:
        assert box(left)["y"] == pytest.approx(box(right)["y"], abs=1)
        assert box(left)["x"] < box(right)["x"]
    assert box("north")["y"] < box("south")["y"]
    assert box("tall")["height"] > 1.9 * box("corner")["height"]


def test_links_work_in_the_browser_and_can_be_made_and_broken_later(page):
    section = page.locator("#links-in-the-browser")
    lead, readouts = section.locator(".noUi-handle").first, section.locator(".widget-readout")
    lead.press(RIGHT)
    expect(readouts).to_have_text(["2", "2", "2", "1"])
    hears(page, "Twin 2")
    section.get_by_role("button").tap()
    expect(readouts).to_have_text(["2", "2", "2", "2"])
    lead.press(RIGHT)
    expect(readouts).to_have_text(["3", "3", "2", "3"])


def test_a_game_pad_reaches_python_and_may_be_unplugged(page):
    page.evaluate(FAKE_GAME_PAD)
    expect(page.locator(".Axis")).to_be_visible()
    page.evaluate("pad.axes = [0.5]")
    hears(page, "Axis 0.5")
    page.evaluate("pad = null")
    expect(page.locator(".Axis")).to_have_count(0)


def test_a_map_keeps_its_grid_when_its_twin_is_hidden(page):
    owners = """map => [...map.querySelectorAll("[fill^=url]")].map(
      path => map.contains(document.querySelector(path.getAttribute("fill").slice(4, -1))))"""
    assert page.locator(".sfb-map").last.evaluate(owners) == [True] * 3
    pictures = []
    for title in ("Map", "Again", "Notes"):  # two views of one figure
        page.get_by_role("tab", name=title).tap()
        pictures += [
            each.screenshot()
            for each in page.locator(".widget-tab-contents .sfb-map:visible").all()
        ]
    assert pictures == [pictures[0]] * 2


def test_every_icon_is_drawn(page):
    icons = page.locator("live-widget i[class*=fa-]")
    assert icons.count() >= 14
    assert icons.evaluate_all(ICONS_NOT_DRAWN) == []


def test_every_control_is_in_reach_on_a_phone(page):
    parts = page.locator("live-widget :is(.jupyter-widgets, input, select, .noUi-horizontal)")
    assert parts.evaluate_all(OUT_OF_REACH) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    ("system", "chosen"), [("dark", "auto"), ("dark", "light"), ("light", "dark")]
)
def test_every_word_can_be_read(page, system, chosen):
    page.emulate_media(color_scheme=system)
    page.evaluate("theme => document.body.dataset.theme = theme", chosen)
    assert [fault for fault in serious_faults(page, "article") if "contrast" in fault[0]] == []
