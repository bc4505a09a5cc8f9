"""Double taps, refusals and a hidden page, on the duel's phone."""

import re

import pytest
from playwright.sync_api import expect
from support.duels import rolled, sealed
from support.reader import panel, settle

from sfbkit import saves

PAGE = "hunter-or-hunted-play.html"
PAUSE_MS = 350  # after which a touch is a new tap


def opened(reader, game):
    page = reader.open(PAGE)
    file = {"name": "duel.json", "mimeType": "text/plain", "buffer": saves.dumps(game).encode()}
    page.get_by_label("Import a game").set_input_files(file)
    expect(panel(page, "DuelTable")).to_contain_text("The game is open")
    return page, panel(page, "DuelTable")


def touch(page, name, times=1, between=None):
    """Touch a button's place, 120 ms apart by the touches' own clock, however slow the machine."""
    button = page.get_by_role("button", name=name).first
    button.evaluate("button => button.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(PAUSE_MS)
    box = button.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen, start = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
    for count in range(times):
        if count and between:
            page.evaluate(between, point)
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": start + count * 0.12}
            screen.send("Input.dispatchTouchEvent", event)
        page.wait_for_timeout(120)
        settle(page)


def to_the_klingon(page):
    touch(page, re.compile("^(Klingon's view|Pass to the Klingon)"))
    touch(page, "I am the Klingon")


def test_a_double_tap_spends_once_but_every_tap_on_undo_counts(reader):
    game = rolled()
    game.set_combat_bpv(80)
    for name in ("Marines", "Commandos"):
        game.buy_option(name, 1)
    page, table = opened(reader, game)
    touch(page, "Remove Marines", 2)
    expect(table.get_by_role("button", name="Remove Commandos")).to_be_visible()
    to_the_klingon(page)
    touch(page, "Seal and hand over")
    touch(page, "Next turn", 2)
    to_the_klingon(page)
    for name in ("Lay a T-bomb", "Lose a shuttle"):
        touch(page, name, 2)
    stats = table.locator(".sfb-stat")
    expect(stats.filter(has_text="BPVSE")).to_have_text("BPVSE 3.5")
    expect(table.locator(".sfb-clock")).to_contain_text("Turn 2")
    touch(page, "Undo", 2)
    expect(table).to_contain_text("Undo takes back: Turn 2 begins.")

    link_under_the_finger = """({x, y}) => document.body.insertAdjacentHTML("beforeend",
        `<a href="#followed" style="position: fixed; inset: ${y - 20}px 0 0; z-index: 99"></a>`)"""
    touch(page, "Hand over", 2, link_under_the_finger)
    assert "#followed" not in page.url


def test_an_illegal_swap_is_refused_in_plain_view(reader):
    page, table = opened(reader, rolled())
    to_the_klingon(page)
    for name in ("Type III", "Swap with"):
        touch(page, name)
    touch(page, re.compile("^Type I 1 speed"))
    uncovered = """error => {
        const {x, y, height} = error.getBoundingClientRect();
        const onTop = (down) => error.contains(document.elementFromPoint(x + 5, y + down));
        return [1, height - 1].every(onTop);
    }"""
    assert table.locator(".sfb-error").evaluate(uncovered)
    touch(page, "Type III")
    expect(table.locator(".sfb-error")).to_have_count(0)


@pytest.mark.parametrize(
    "hide",
    [
        """Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"))""",
        """dispatchEvent(new PageTransitionEvent("pagehide"))""",
    ],
    ids=["another tab", "another page"],
)
def test_hiding_the_page_closes_the_klingons_view(reader, hide):
    page, table = opened(reader, sealed())
    to_the_klingon(page)
    expect(table).to_contain_text("BPVSE")
    at_once = page.evaluate(f"() => {{ {hide}; return document.querySelector('.sfb').innerHTML }}")
    assert "Type I" not in at_once
    expect(table.get_by_role("button", name="End the battle")).to_be_visible()


def test_the_names_of_taps_hold_no_count(reader):
    reader.context.add_init_script("""
        window.taps = [];
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...more) {
            const text = JSON.stringify(message);
            taps.push(...text.matchAll(/tap[\\\\":]+\\w+:(\\w+)/g).map((m) => m[1]));
            post.call(this, message, ...more);
        };
    """)
    page, _ = opened(reader, sealed())
    to_the_klingon(page)
    names = page.evaluate("taps")
    assert len(set(names)) == 3
    assert not any(name.isdecimal() and int(name) < 1000 for name in names)
