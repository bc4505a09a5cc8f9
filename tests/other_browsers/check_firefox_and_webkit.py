"""The built site in Firefox and WebKit. `make browsers` builds it and runs these."""

from pathlib import Path

import pytest
from other_browsers.drivers import Visitor, firefox, webkit
from selenium.webdriver import Keys
from support.duels import COSTS, DRONE_DICE
from support.hosting import hosting
from support.screen import FAULTS

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
COST_BY_TOTAL = dict(enumerate(COSTS[:11], start=2))
ROLLER = "[data-panel=DroneRoller]"


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda launch: launch.__name__)
def driver(request):
    with request.param() as driver:
        driver.set_window_size(500, 900)
        yield driver


@pytest.fixture
def host():
    """Each test has its own port, and so its own storage and service worker."""
    with hosting({"/a/b/": SITE}) as host:
        yield host


@pytest.fixture
def visitor(driver, host, request):
    yield Visitor(driver, f"{host.url}/a/b/")
    pictures = ROOT / "_build" / "other-browsers"
    pictures.mkdir(exist_ok=True)
    version = driver.capabilities["browserVersion"]
    driver.save_screenshot(pictures / f"{request.node.name}-{version}.png")


def roll_drones(visitor):
    visitor.open("hunter-or-hunted.html")
    visitor.tap("Roll drones")
    dice = list(map(int, visitor.texts(f"{ROLLER} .sfb-die")))
    assert len(dice) == 32
    total = sum(COST_BY_TOTAL[a + b] for a, b in zip(dice[::2], dice[1::2], strict=True))
    assert f"total cost {total:g}." in visitor.texts(ROLLER)[0]


def run_a_formula(visitor):
    visitor.driver.get(visitor.url + "workshop-formulas.html")
    visitor.tap("Edit")
    visitor.wait_for("document.querySelector('.cm-content')")
    code = visitor.driver.find_element("css selector", ".cm-content")
    code.send_keys(Keys.CONTROL, "a")
    code.send_keys("from sfbkit import symbolic as s; s.damage_to_kill().subs(s.V, 145)")
    visitor.tap("Run")
    visitor.wait_for("!('running' in document.documentElement.dataset)")
    visitor.wait_for("document.querySelector('.cell_output').querySelector('mjx-container')")
    assert visitor.texts(".cell_output")[0].strip() == "464"


def keep_offline(visitor):
    visitor.open("index.html")
    visitor.wait_for("['ready', 'failed'].includes(document.documentElement.dataset.offline)")
    assert visitor.texts("#offline-status") == ["Works offline"]


def clock(visitor):
    return visitor.texts(".sfb-clock strong")


def test_a_drone_roll_and_typed_dice(visitor):
    roll_drones(visitor)
    visitor.tap("Type in dice from the table")
    visitor.fill("Drone dice", DRONE_DICE)
    visitor.fill("Mine chit", "4")
    visitor.tap("Use these dice")
    assert f"total cost {sum(COSTS)}. Mines: 1 T-bomb and 1 dummy." in visitor.texts(ROLLER)[0]


def test_a_rule_opens_in_place_and_gives_the_focus_back(visitor):
    visitor.open("space-hunter-play.html")
    rule = visitor.driver.find_element("link text", "SM___.454")
    rule.send_keys(Keys.ENTER)
    visitor.wait_for("document.querySelector('dialog:modal table')")
    visitor.driver.switch_to.active_element.send_keys(Keys.ESCAPE)
    visitor.wait_for("!document.querySelector('dialog[open]')")
    assert visitor.driver.switch_to.active_element == rule


def test_a_hunt_survives_a_reload_and_goes_on(visitor):
    visitor.open("space-hunter-play.html")
    visitor.tap("Start the hunt", "Next impulse", "Next impulse")
    visitor.reload()
    assert clock(visitor) == ["Turn 1 · impulse 2"]
    visitor.tap("Undo")
    visitor.reload()
    assert clock(visitor) == ["Turn 1 · impulse 1"]


def test_a_whole_hunt_stays_on_one_screen(visitor):
    visitor.open("space-hunter-play.html")
    visitor.fill("Ship’s maximum speed", "0")
    visitor.driver.find_element("css selector", "[name=own_dice]").send_keys(Keys.SPACE)
    visitor.settle()
    visitor.tap("Start the hunt", "3")
    for label, typed in [
        *(("Or several dice", dice) for dice in ("6 6 3 6", "3 6", "2 3")),  # the map floats
        ("Damage scored", "400"),
        ("Or several dice", "1"),
    ]:
        if len(typed.split()) > 1:
            visitor.tap("Next event")
        visitor.fill(label, typed + Keys.ENTER)
        visitor.settle()
        for size in (900, 520), (1300, 900), (500, 900):
            visitor.driver.set_window_size(*size)
            assert visitor.driver.execute_async_script(f"({FAULTS})().then(arguments[0])") == []
    assert "Victory" in visitor.texts(".sfb-report")[0]


def test_a_whole_duel_stays_on_one_screen_and_its_links_prove_the_load(visitor):
    def fits():
        for size in (900, 520), (1300, 900), (500, 900):
            visitor.driver.set_window_size(*size)
            assert visitor.driver.execute_async_script(f"({FAULTS})().then(arguments[0])") == []

    def follow():
        visitor.tap("Kzinti's phone")
        link = visitor.driver.find_element("css selector", ".sfb-share input")
        visitor.driver.get(link.get_attribute("value"))
        visitor.wait_for("document.querySelector('[data-do=leave_followed]')")
        visitor.reload()
        fits()

    visitor.open("hunter-or-hunted-play.html")
    visitor.fill("Shuttles on the D4's SSD", "2")
    visitor.tap("Start the game", "Pass to the Klingon", "I am the Klingon: show me")
    visitor.tap("Roll the load", "Seal and hand over")
    follow()
    visitor.tap("My own games", "Next turn")
    fits()
    visitor.tap("Klingon's view", "I am the Klingon: show me")
    fits()
    for control in ["launch]", "hand_over]", "ask_to_end]", "final_d4]", "final_ycs]:last-child"]:
        visitor.driver.find_element("css selector", f"[data-do={control}").send_keys(Keys.ENTER)
        visitor.settle()
    visitor.tap("End and reveal")
    verdicts = visitor.texts(".sfb-verdict-name")
    follow()
    assert visitor.texts(".sfb-duel-proof strong") == ["The load is proved"]
    assert visitor.texts(".sfb-verdict-name") == verdicts


def test_an_imported_duel_survives_a_reload(visitor):
    visitor.open("hunter-or-hunted-play.html")
    picker = visitor.driver.find_element("css selector", "[name=import_file]")
    picker.send_keys(str(ROOT / "tests/samples/format-1/hunter-or-hunted.json"))
    visitor.wait_for("document.querySelector('.sfb-report')")
    report = visitor.texts(".sfb-report")
    assert "SHA-256: e746ddaa" in report[0]
    visitor.reload()
    assert visitor.texts(".sfb-report") == report


def test_after_one_visit_unopened_pages_work_with_no_network(visitor, host):
    keep_offline(visitor)
    host.down = True
    roll_drones(visitor)
    visitor.open("space-hunter-play.html")
    visitor.tap("Start the hunt", "Next impulse")
    visitor.reload()
    assert clock(visitor) == ["Turn 1 · impulse 1"]


def test_a_workshop_cell_fetches_sympy_which_then_works_offline(visitor, host):
    keep_offline(visitor)
    run_a_formula(visitor)
    host.down = True
    visitor.open("index.html")
    run_a_formula(visitor)


def test_going_back_to_an_older_copy_of_a_page_shows_the_game_as_it_now_stands(visitor):
    visitor.open("space-hunter-play.html")
    visitor.tap("Start the hunt", "Next impulse")
    visitor.driver.get(visitor.url + "credits.html")
    visitor.open("space-hunter-play.html")
    visitor.tap("Next impulse")
    visitor.driver.execute_script("window.stale = true; history.go(-2)")
    shown = "document.querySelector('.sfb-clock strong')?.textContent"
    visitor.wait_for(f"!window.stale && {shown} === 'Turn 1 · impulse 2'")
    visitor.ready()
    visitor.tap("Next impulse")
    assert clock(visitor) == ["Turn 1 · impulse 3"]
    assert visitor.texts(".sfb-warning") == []


def test_the_next_page_starts_from_a_snapshot_if_the_browser_can_keep_one(visitor, host):
    visitor.open("space-hunter.html")
    if visitor.driver.execute_script("return Boolean(navigator.storage?.getDirectory)"):
        host.gate = lambda path: not path.endswith("pyodide.bin")  # WebKitGTK has no such files
    rolls = []
    for _ in range(2):
        roll_drones(visitor)
        rolls.append(visitor.texts(f"{ROLLER} .sfb-die"))
    assert rolls[0] != rolls[1]
