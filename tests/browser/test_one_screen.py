"""The Play page as a phone treats it, and the same game on a desktop and inside a chapter."""

from playwright.sync_api import expect
from support.pages import serious_faults
from support.reader import ready, settle
from support.screen import FAULTS, PHONES, reach, resize

from sfbkit import Dice, saves
from sfbkit import space_hunter as sh

PAGE = "space-hunter-play.html"

# A headless browser has no screen to lock. Like a real one, this drops the lock of a hidden page.
DEVICE = """
window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  if (document.hidden) throw new DOMException("The page is hidden", "NotAllowedError");
  locks.push({ released: false, release() { this.released = true; } });
  return locks.at(-1);
} } });
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) locks.forEach((lock) => lock.release());
  document.dispatchEvent(new Event("visibilitychange"));
};"""


def press(page, *names):
    for name in names:
        reach(page, name).press("Enter")
        settle(page)


def enter(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def load(page, game):
    file = {"name": "game.json", "mimeType": "text/json", "buffer": saves.dumps(game).encode()}
    page.locator("[name=import_file]").set_input_files(file)
    page.get_by_text("The game is open.").click()


def expect_locks(page, held):
    count = "(held) => locks.filter((lock) => !lock.released).length === held"
    page.wait_for_function(count, arg=held, timeout=10_000)


def test_a_whole_hunt_needs_no_scrolling_moves_no_control_and_outlasts_a_discarded_tab(reader):
    reader.context.add_init_script(DEVICE)
    page, places = reader.open(PAGE), {}

    def look(words):
        expect(page.locator(".sfb-bridge")).to_contain_text(words)
        for size in PHONES:
            resize(page, *size)
            assert page.evaluate(FAULTS) == [], (words, size)
            assert page.locator(".sfb-map").bounding_box()["height"] > 150
            expect(page.locator(".sfb-news li").last).to_be_in_viewport(ratio=0.9)
            for part in ".sfb-controls", "[data-do=undo]":
                place = page.locator(part).bounding_box()
                assert places.setdefault((part, size), place) == place

    page.get_by_label("Ship’s BPV").fill("145")
    page.get_by_label("maximum speed").fill("0")
    page.get_by_label("I roll the dice myself").check()
    expect_locks(page, 0)
    press(page, "Start the hunt", "Die: 3")
    look("Allocate energy")
    expect_locks(page, 1)
    page.evaluate("setHidden(true), setHidden(false)")
    expect_locks(page, 1)

    # Twelve jumps this turn. The third takes the hunter off the map's edge.
    for dice in "6 6 3 6", "3 6", "2 3":
        press(page, "Next event")
        enter(page, "several dice", dice)
    look("The map floats")
    press(page, "Next event", "Die: 1")
    look("Roll a die for Hunter 1's distance")

    before = page.locator(".sfb-bridge").text_content()
    page.evaluate("setHidden(true)")
    page.close(run_before_unload=False)
    page = reader.open(PAGE)
    assert page.locator(".sfb-bridge").text_content() == before
    look("The map floats")
    expect_locks(page, 1)

    # It jumps from 3920 to 3919. From 3519, heading A, that is along the spine of #2 and #3.
    press(page, "Die: 1", "Done", "Place")
    page.get_by_label("Heading").select_option("A")
    enter(page, "Hex", "3519")
    press(page, "Close", "Next event", "Die: 3")
    look("Which is it?")
    press(page, "Shield #3", "Next event", "Next event")
    look("Finish impulse")
    enter(page, "Damage scored", "lots")
    look("must be a number")
    enter(page, "Damage scored", "464")
    press(page, "Die: 1")
    expect(page.locator(".sfb-report")).to_contain_text("Victory")
    expect_locks(page, 0)
    for size in PHONES:
        resize(page, *size)
        assert page.evaluate(FAULTS) == []
        expect(page.locator(".sfb-report")).to_be_in_viewport(ratio=1)
    press(page, "Undo")
    expect_locks(page, 1)
    press(page, "New game")
    expect_locks(page, 0)
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()


def test_a_sheet_and_a_crowd_fit_a_phone_and_a_desktop_gives_the_map_the_room(reader):
    page = reader.open(PAGE)
    stacks = {"hunters": ["2615"] * 9 + ["2815"], "others": [{"hex": "2015"}] * 2}
    load(page, sh.Game(ship=sh.EXAMPLE_SHIP, hex="2015", dice=Dice(seed=2), **stacks))
    for size in *PHONES, (768, 1024), (1440, 900):
        resize(page, *size)
        assert page.evaluate(FAULTS) == [], size
        expect(page.locator("[data-do=fire]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".sfb-counter")).to_have_count(13)

    chart, log = (page.locator(part).bounding_box() for part in (".sfb-map", ".sfb-log"))
    assert chart["width"] > 900
    assert chart["height"] > 700
    assert log["x"] > chart["x"] + chart["width"]
    expect(page.locator(".sfb-log li").first).to_be_in_viewport(ratio=1)
    page.locator(".sfb-counter.sfb-foe", has_text="7").click()
    expect(page.get_by_label("Damage on Hunter 7")).to_be_visible()

    resize(page, *PHONES[0])
    for scheme, drawer in ("light", "Weapons"), ("dark", "More"), ("light", "Close"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        press(page, drawer)
        assert serious_faults(page) == []

    # The keyboard takes the lower half of the window.
    for (width, height), left in zip(PHONES, (300, 140), strict=False):
        resize(page, width, height)
        page.get_by_label("Damage on").focus()
        resize(page, width, left)
        expect(page.get_by_label("Damage on")).to_be_in_viewport(ratio=0.95)
        expect(reach(page, "Score")).to_be_in_viewport(ratio=0.95)


def test_the_book_is_one_tap_from_the_game_and_python_runs_on(reader):
    page = reader.open(f"{PAGE}#how-to-play")
    how_to, game = page.get_by_role("heading", name="How to play"), page.locator(".sfb-map-stage")
    press(page, "Start the hunt")
    expect(how_to).to_be_hidden()
    page.evaluate("window.same = true")
    for back in page.go_back, lambda: press(page, "Back to the game"):
        page.get_by_role("link", name="Book").tap()
        expect(how_to).to_be_in_viewport()
        expect(page.locator(".nav-overlay-icon")).to_be_in_viewport()
        back()
        expect(game).to_be_in_viewport(ratio=1)
        expect(how_to).to_be_hidden()
    assert page.evaluate("window.same")
    page.wait_for_function("!navigation.canGoBack", timeout=5_000)
    page.emulate_media(media="print")
    expect(how_to).to_be_visible()
    page.emulate_media(media="screen")

    page.goto(f"{reader.url}{PAGE}?again#how-to-play")
    ready(page)
    expect(reach(page, "Back to the game")).to_be_visible()
    expect(how_to).to_be_in_viewport()


def test_a_duel_keeps_the_screen_awake_too(reader):
    reader.context.add_init_script(DEVICE)
    page = reader.open("hunter-or-hunted-play.html")
    page.get_by_role("textbox", name="Shuttles").fill("2")
    press(page, "Start the game")
    expect_locks(page, 1)
    press(page, "New game")
    expect_locks(page, 0)
