"""Time the Space Hunter's Play page in Chromium: turn 3 against turn 300, and a crowd."""

from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from sfbkit import saves
from sfbkit.space_hunter import Game
from tests.support.hosting import hosting, launch_chromium

from . import runs
from .games import CROWD_TURNS, LATE_TURN, MOST_SLOWDOWN, played_for
from .tables import print_table
from .visits import PHONE_SCREEN, built_site

# From each tap until the page shows Python's answer, over the coming turn.
MEAN_TAP = """async (action) => {
  const host = document.querySelector("[data-panel=Autopilot]").parentElement;
  let total = 0;
  for (let taps = 0; taps < 32; taps++) {
    await new Promise(requestAnimationFrame);
    const drawn = new Promise((done) => host.addEventListener("sfb-drawn", done, { once: true }));
    const start = performance.now();
    host.querySelector(`[data-do=${action}]`).click();
    await drawn;
    total += performance.now() - start;
  }
  return total / 32;
}"""


def showing(browser: Browser, url: str, game: Game) -> Page:
    """A new reader's Play page, with this game open."""
    page = browser.new_page(viewport=PHONE_SCREEN, service_workers="block")
    page.goto(f"{url}/space-hunter-play.html")
    page.wait_for_selector("html[data-python=ready]")
    file = {"name": "game.json", "mimeType": "text/json", "buffer": saves.dumps(game).encode()}
    page.locator("[name=import_file]").set_input_files(file)
    page.wait_for_selector(".sfb-clock")
    return page


def main() -> None:
    games = {
        "Turn 3": played_for(2),
        f"Turn {LATE_TURN}": played_for(LATE_TURN - 1),
        f"10 ships and 10 hunters, turn {CROWD_TURNS + 1}": played_for(CROWD_TURNS, 10, 10),
    }
    with sync_playwright() as playwright, hosting({"/": built_site()}) as host:
        browser = launch_chromium(playwright)
        pages = [showing(browser, host.url, game) for game in games.values()]
        rounds = [
            [[page.evaluate(MEAN_TAP, tap) for tap in ("next_impulse", "undo")] for page in pages]
            for _ in runs(5)
        ]
    times = [list(map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)]
    rows = zip(games, times, strict=True)
    print_table(
        ["On the page", "An impulse", "An undo"],
        [[name, *(f"{time:.1f} ms" for time in pair)] for name, pair in rows],
    )
    slowdown = max(late / early for early, late in zip(*times[:2], strict=True))
    if slowdown > MOST_SLOWDOWN:
        raise SystemExit(f"A tap on turn {LATE_TURN} costs {slowdown:.1f} times one on turn 3.")


if __name__ == "__main__":
    main()
