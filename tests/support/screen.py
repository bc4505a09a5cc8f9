"""A game's one screen, as a browser shows it."""

from pathlib import Path

from support.reader import settle

PHONES = [(360, 640), (640, 360), (844, 390)]
FAULTS = Path(__file__).with_name("screen_faults.js").read_text(encoding="utf-8")


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def reach(within, name):
    """A game's button, which may be under More."""
    button = within.get_by_role("button", name=name, exact=True).first
    more = within.get_by_role("button", name="More", exact=True, expanded=False)
    if not button.is_visible() and more.is_visible():
        more.press("Enter")
        settle(more.page)
    return button


def swipe(page, *fingers):
    """Real touches, each a start and a movement."""
    screen = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": n, "x": x + across * step / 6, "y": y + down * step / 6}
            for n, (x, y, across, down) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(150)  # a finger that rests before lifting starts no fling
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
