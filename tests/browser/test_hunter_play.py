import pytest
from playwright.sync_api import expect
from support.paper_map import PaperMap
from support.reader import DESKTOP, panel, ready, settle
from support.screen import reach, swipe

PAGE = "space-hunter-play.html"


def press(page, name):
    reach(panel(page, "Autopilot"), name).tap()
    settle(page)


def double_tap(page, name):
    button = reach(panel(page, "Autopilot"), name)
    button.evaluate("button => button.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(450)
    box = button.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(page)
    page.wait_for_timeout(450)


def enter(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def gauge(page, name):
    return page.locator(".sfb-gauges .sfb-stat", has_text=name).locator("strong")


def view(page):
    return [float(n) for n in page.locator(".sfb-map svg").get_attribute("viewBox").split()]


def middle_of_map(page):
    stage = page.locator(".sfb-map-stage")
    box = stage.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_paper_map_stays_right_through_a_float_a_reload_back_and_undo(reader):
    page, paper = reader.open(PAGE), PaperMap()
    notice = page.locator(".sfb-float")

    def follow_the_page():
        if notice.count():
            paper.shift(notice.inner_text())
            press(page, "Done")
        paper.follow(page.locator(".sfb-news li").all_inner_texts())
        return paper.counters["Cruiser"][0], paper.counters["Hunter 1"][0]

    page.get_by_label("maximum speed").fill("0")
    page.get_by_label("I roll the dice myself").check()
    press(page, "Start the hunt")
    press(page, "Die: 3")
    for dice in "6 6 3 6", "3 6", "2 3":
        follow_the_page()
        press(page, "Next event")
        enter(page, "several dice", dice)
    expect(notice).to_be_in_viewport(ratio=1)
    chart = page.locator(".sfb-map").bounding_box()
    assert notice.bounding_box()["y"] >= chart["y"] + chart["height"]
    page.goto(reader.url + "glossary.html")
    page.go_back()
    ready(page)
    assert follow_the_page() == ((6, 15), (39, 20))
    page.reload()
    ready(page)
    assert follow_the_page() == ((6, 15), (39, 20))
    press(page, "Undo")
    expect(notice).to_be_in_viewport(ratio=1)
    assert follow_the_page() == ((12, 15), (42, 21))


def test_a_refusal_lasts_as_long_as_its_cause_and_an_ending_shuts_the_drawer(reader):
    page = reader.open(PAGE)
    press(page, "Start the hunt")
    press(page, "Stasis")
    press(page, "Put Hunter 1 in stasis")
    press(page, "Close")
    enter(page, "Damage scored", "30")
    expect(page.locator(".sfb-error")).to_be_in_viewport(ratio=1)
    for name in "Stasis", "Release Hunter 1", "Close":
        press(page, name)
    expect(page.locator(".sfb-error")).to_have_count(0)
    expect(page.get_by_label("Damage scored")).to_have_value("30")
    press(page, "Leave play")
    press(page, "Cruiser disengages")
    expect(page.locator(".sfb-report")).to_be_in_viewport(ratio=1)


def test_fingers_pan_zoom_and_tap_the_map(reader):
    page = reader.open(PAGE)
    page.get_by_label("maximum speed").fill("12")
    press(page, "Start the hunt")
    framed = view(page)
    page.locator(".sfb-counter.sfb-foe").tap()
    expect(page.locator(".sfb-offer")).to_contain_text("Place Cruiser in 3015 (R18)")
    press(page, "Forget this hex")

    x, y = middle_of_map(page)
    swipe(page, (x - 30, y, -30, 0), (x + 30, y, 30, 0))
    zoomed = view(page)
    assert zoomed[2] == pytest.approx(framed[2] / 2, rel=0.05)
    swipe(page, (x + 60, y, -120, 0))
    panned = view(page)
    width = page.locator(".sfb-map svg").bounding_box()["width"]
    assert panned[0] - zoomed[0] == pytest.approx(120 * zoomed[2] / width, rel=0.05)

    swipe(page, (x, y + 30, 0, -60))
    assert view(page)[1] > panned[1]
    panned = view(page)

    press(page, "Next impulse")
    assert view(page) == panned
    press(page, "Follow the action")
    assert view(page) == framed


def test_a_moved_map_follows_the_action_again_in_the_next_game(reader):
    page = reader.open(PAGE)
    press(page, "Start the hunt")
    framed = view(page)
    press(page, "Zoom in")
    assert view(page) != framed
    with page.expect_download() as download:
        press(page, "Export game")
    page.locator("[name=import_file]").set_input_files(download.value.path())
    expect(page.locator(".sfb-toast")).to_have_text("The game is open.")
    assert view(page) == framed


def test_a_message_that_was_tapped_away_shows_again_when_it_is_repeated(reader):
    page = reader.open(PAGE)
    press(page, "Start the hunt")
    with page.expect_download() as download:
        press(page, "Export game")
    for _ in range(2):
        page.locator("[name=import_file]").set_input_files(download.value.path())
        page.get_by_text("The game is open.").tap()
        expect(page.locator(".sfb-toast")).to_be_empty()


def test_play_by_keyboard_alone(new_reader, site_url):
    page = new_reader(site_url, DESKTOP).open(PAGE)

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
            settle(page)

    def tab_to(selector, key="Tab"):
        for _ in range(40):
            if page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                return
            page.keyboard.press(key)
        pytest.fail(f"The keyboard cannot reach {selector}")

    page.get_by_label("Ship’s BPV").focus()
    tab_to("[data-do=start]")
    keys("Enter")
    expect(page.get_by_role("button", name="Next event")).to_be_focused()
    tab_to("[name=speed]")
    keys("End")
    tab_to("[data-value=left]", "Shift+Tab")
    keys("Enter", "Enter")
    expect(page.locator(".sfb-news")).to_contain_text("into 1114, heading F")
    expect(page.locator(".sfb-spoken")).to_contain_text("turns left into 1114")

    tab_to(".sfb-map-stage", "Shift+Tab")
    framed = view(page)
    keys("+")
    zoomed = view(page)
    keys("ArrowRight")
    assert zoomed[2] < framed[2]
    assert view(page)[0] > zoomed[0]
    keys("0")
    assert view(page) == framed

    tab_to("[data-value=More]", "Shift+Tab")
    keys("Enter")
    tab_to("[data-value=Stasis]")
    keys("Enter")
    expect(page.get_by_role("button", name="Put Hunter 1 in stasis")).to_be_focused()
    keys("Escape")
    expect(page.get_by_role("button", name="Next event")).to_be_focused()


def test_a_double_tap_neither_doubles_a_move_nor_presses_what_takes_its_place(reader):
    page = reader.open(PAGE)
    press(page, "A")
    page.get_by_label("I roll the dice myself").check()
    press(page, "Start the hunt")
    press(page, "Die: 1")
    page.get_by_label("Speed").select_option("32")
    press(page, "Launch")
    double_tap(page, "Add to the map")
    expect(page.locator(".sfb-counter")).to_have_count(3)
    press(page, "Place")
    page.locator("[name=to_hex]").fill("2616")
    press(page, "Place unit")
    press(page, "Close")

    double_tap(page, "Next event")  # "Let the book roll" takes its place
    enter(page, "several dice", "1 1 1")
    double_tap(page, "Shield #3")  # and here a key of the helm
    expect(page.locator(".sfb-clock")).to_contain_text("impulse 1")
    expect(page.locator(".sfb-news")).to_contain_text("takes the 36 from Hunter 1 on shield #3")

    page.get_by_label("Damage scored").fill("30")
    double_tap(page, "Score")
    expect(gauge(page, "Kill roll in")).to_have_text("370")
    expect(page.locator(".sfb-error")).to_have_count(0)
    double_tap(page, "Next impulse")
    expect(page.locator(".sfb-clock")).to_contain_text("impulse 3")


def test_each_view_of_a_map_paints_its_grid_with_patterns_of_its_own(reader):
    def patterns(page):
        names = page.locator("pattern").evaluate_all("all => all.map(each => `url(#${each.id})`)")
        fills = page.locator(".sfb-map [fill]")
        assert fills.evaluate_all("all => all.map(each => each.getAttribute('fill'))") == names
        return set(names)

    first, second = reader.open(PAGE), reader.open(PAGE)
    press(first, "Start the hunt")
    assert len(patterns(first) | patterns(second)) == 6
