"""Nothing is lost: autosave in the browser, and the save file."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.reader import ready, settle
from support.screen import reach

from sfbkit import Dice, saves
from sfbkit import space_hunter as sh

PLAY = "space-hunter-play.html"
TAP_AT_ONCE = (
    "(actions) => actions.forEach((a) => document.querySelector(`[data-do=${a}]`).click())"
)


def tap(page, *names):
    for name in names:
        reach(page, name).tap()
        settle(page)


def exported(page):
    with page.expect_download() as download:
        tap(page, "Export game")
    return download.value.path().read_text(encoding="utf-8")


def import_file(page, contents):
    # By its path, as Playwright takes half a minute to send the largest as a buffer.
    file = Path(os.environ["SFBKIT_SAVES"]).with_name(f"game-{len(contents)}.json")
    file.write_bytes(contents)
    page.get_by_label("Import a game").set_input_files(file)


def expect_impulse(page, impulse):
    expect(page.locator(".sfb-clock strong")).to_have_text(f"Turn 1 · impulse {impulse}")


def long_game():
    """Enough moves to fill several pages of the browser's storage."""
    game = sh.Game(dice=Dice(seed=4), name="<i>Éclair</i>")
    for _ in range(700):
        game.set_speed(0)
    game.next_impulse()
    return game


def test_a_file_goes_from_python_to_the_site_and_back_and_bad_ones_leave_it_open(reader):
    game = long_game()
    page = reader.open(PLAY)
    import_file(page, saves.dumps(game).replace("\n", "\r\n").encode("utf-16"))
    expect_impulse(page, 1)
    expect(page.locator(".sfb-log")).to_contain_text("<i>Éclair</i>")
    for contents, cause in [
        (saves.dumps(game)[:500].encode(), "cut short"),
        (b'{"sfbkit_format": 99}', "newer version"),
        (b'{"a":' + b"[" * 300_000, "nested too deeply"),
        (b" " * 36_000_000, "larger than 35 MB"),
    ]:
        import_file(page, contents)
        expect(page.locator(".sfb-error")).to_contain_text(cause)
    page.reload()
    ready(page)
    assert exported(page) == saves.dumps(game)


def test_very_fast_taps_all_count_once_and_closing_the_tab_loses_none_that_showed(reader):
    page = reader.open(PLAY)
    tap(page, "Start the hunt", "Next impulse")
    page.evaluate(TAP_AT_ONCE, ["next_impulse", "undo"] * 100 + ["next_impulse"] * 2)
    settle(page)
    expect_impulse(page, 3)
    page.evaluate(TAP_AT_ONCE, ["next_impulse", "undo"] * 300)
    page.close()

    page = reader.open(PLAY)
    assert saves.loads(exported(page)).impulse in (3, 4)


def test_two_tabs_never_overwrite_each_other(reader):
    first = reader.open(PLAY)
    tap(first, "Start the hunt", "Next impulse")
    second = reader.open(PLAY)
    tap(first, "Next impulse", "Next impulse")
    tap(second, "Next impulse")
    expect(second.get_by_text("changed in another tab")).to_be_visible()
    expect_impulse(second, 2)
    tap(second, "Saved games", "Open")
    expect_impulse(second, 3)
    tap(second, "Saved games", "Open")
    expect_impulse(second, 2)


FILL = """for (let size = 1 << 22, n = 0; size; ) {
  try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
}"""
BLOCK = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); } })"""


@pytest.mark.parametrize(("script", "cause"), [(FILL, "storage is full"), (BLOCK, "blocking")])
def test_storage_that_is_full_or_blocked_is_reported_and_the_file_offered(reader, script, cause):
    reader.context.add_init_script(script)
    page = reader.open(PLAY)
    tap(page, "Start the hunt", "Next impulse")
    expect(page.locator(".sfb-warning").first).to_contain_text(cause)
    assert len(json.loads(exported(page))["events"]) == 2
    # The theme looks in storage for its own setting.
    reader.faults[:] = [fault for fault in reader.faults if "Access is denied" not in fault]


LEAVE = "dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))"
STORED = "JSON.stringify(Object.entries(localStorage).sort())"
COME_BACK = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"


def test_a_page_woken_by_the_back_button_catches_up_and_shows_no_secret(reader):
    # Playwright turns off the cache of frozen pages, so the test sends that cache's events.
    frozen = reader.open(PLAY)
    tap(frozen, "Start the hunt", "Next impulse")
    frozen.evaluate(LEAVE)
    tap(other := reader.open(PLAY), "Next impulse")
    expect_impulse(other, 2)
    # A write takes a moment to reach another tab's process.
    frozen.wait_for_function(f"(written) => {STORED} === written", arg=other.evaluate(STORED))
    frozen.evaluate(COME_BACK)
    expect_impulse(frozen, 2)

    duel = reader.open("hunter-or-hunted-play.html")
    duel.get_by_role("textbox", name="Shuttles").fill("2")
    for name in ("Start the game", "Pass to the Klingon", "I am the Klingon", "Roll"):
        duel.get_by_role("button", name=name).first.press("Enter")
        settle(duel)
    expect(duel.locator(".sfb-panel")).to_contain_text("Type I")
    assert "Type I" not in duel.evaluate(f"{LEAVE}, document.querySelector('.sfb-panel').innerHTML")
    duel.evaluate(COME_BACK)
    expect(duel.get_by_role("button", name="Pass to the Klingon")).to_be_visible()


def test_no_set_up_shows_while_a_saved_game_is_opening(reader):
    page = reader.open(PLAY)
    expect(page.get_by_text("Your saved game opens")).to_be_hidden()
    import_file(page, saves.dumps(long_game()).encode())
    expect_impulse(page, 1)
    held = []
    reader.context.route("**/worker.js", lambda route: held.append(route))
    page.reload()
    expect(page.get_by_text("Your saved game opens")).to_be_visible()
    expect(page.locator(".sfb-panel button:visible")).to_have_count(0)
    held[0].continue_()
    expect_impulse(page, 1)
    tap(page, "New game")
    expect(page.get_by_role("button", name="Start the hunt")).to_be_visible()


def test_imported_house_rules_outlast_a_reload(reader):
    page = reader.open(PLAY)
    import_file(page, b'{"sfbkit_format": 1, "space_hunter_rules": {"attack_range": 8}}')
    expect(page.get_by_text("attack range is 8, not 5")).to_be_visible()
    page.reload()
    tap(page, "Use the printed rules")
    page.reload()
    ready(page)
    expect(page.get_by_text("attack range is 8")).to_have_count(0)
