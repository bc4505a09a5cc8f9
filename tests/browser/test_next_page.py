"""A reader's later pages start from a snapshot of Python, which is never more than a short cut."""

import json
import re
import time

import pytest
from playwright.sync_api import expect
from support.cells import finish
from support.hosting import hosting
from support.reader import ready, settle

PLAY = "space-hunter-play.html"
SNAPSHOTS = """window.snapshots = async () =>
  Array.fromAsync((await navigator.storage.getDirectory()).values())"""
SIZES = "async () => Promise.all((await snapshots()).map(async (f) => (await f.getFile()).size))"
HOLDS = """async (words) => {
  const text = await (await (await snapshots())[0].getFile()).text();
  return words.filter((word) => text.includes(word));
}"""
DAMAGE = """async (how) => {
  const [handle] = await snapshots();
  const bytes = new Uint8Array(await (await handle.getFile()).arrayBuffer());
  if (how === "one bit") bytes[bytes.length - 3_000_000] ^= 4;
  const file = await handle.createWritable();
  await file.write(how === "half written" ? bytes.subarray(0, bytes.length / 2) : bytes);
  await file.close();
}"""
PROBE = """
import json, os, random, time, sfbkit
from sfbkit import Dice, hunter_or_hunted as hoh, saves
from sfbkit_widgets import DroneRoller
duel = hoh.Game(dice=Dice(seed=1))
duel.roll_load()
duel.seal()
chance = [Dice().rolls(30, "a test"), random.random(), DroneRoller().model_id, saves.dumps(duel)]
began = time.monotonic()
time.sleep(0.05)
clocks = [time.time(), time.monotonic() - began]
print(json.dumps([hasattr(sfbkit, "left"), clocks, list(map(str, chance))]))
sfbkit.left = "sword" + "fish"
"""
LATE = """
import sympy, ctypes.util, unicodedata
texts = {"shift_jis": "艦隊", "gb2312": "舰队", "euc_kr": "함대", "big5": "艦隊"}
print(sympy.factorint(91), unicodedata.name("\\N{SNOWMAN}"), len(bytes(80_000_000)),
      *(text.encode(codec).hex() for codec, text in texts.items()))
"""


@pytest.fixture
def host(site):
    with hosting({"/a/b/": site}) as host:
        yield host


@pytest.fixture
def page(host, new_reader):
    """A tab with a hunt under way."""
    reader = new_reader(f"{host.url}/a/b/")
    reader.context.add_init_script(SNAPSHOTS)
    page = reader.open(PLAY)
    for label in ("Start the hunt", "Next impulse"):
        page.get_by_role("button", name=label).tap()
        settle(page)
    return page


def starts_afresh(host, page, name=PLAY):
    """Open a page, and say whether it had to fetch Python."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.requests.clear()
    page.goto(f"{host.url}/a/b/{name}")
    ready(page)
    if name == PLAY:
        expect(page.locator(".sfb-clock")).to_contain_text("impulse 1")
    return any(path.endswith("pyodide.bin") for path in host.requests)


def test_the_next_page_is_quick_and_owes_nothing_to_the_last(host, page):
    seen = []
    for name in ("workshop-formulas.html", "workshop-formulas.html?again"):
        assert not starts_afresh(host, page, name)
        cell, before = page.locator(".tag_editable").first, time.time()
        left, (now, slept), chance = json.loads(finish(cell, PROBE).text_content())
        assert not left
        assert before < now < time.time()
        assert 0.049 < slept < time.time() - before
        seen.append(chance)
    assert all(first != second for first, second in zip(*seen, strict=True))

    codes = "8acd91e0 bda2b6d3 c7d4b4eb c4a5b6a4"
    expect(finish(cell, LATE)).to_have_text(f"{{7: 1, 13: 1}} SNOWMAN 80000000 {codes}")

    assert not starts_afresh(host, page)
    assert not starts_afresh(host, page.context.new_page())
    (save,) = set(re.findall(r"space-hunter_[\w-]+", page.evaluate("JSON.stringify(localStorage)")))
    words = ["Next impulse", "swordfish", "sfbkit.left", save]
    assert page.evaluate(HOLDS, words) == ["Next impulse"]


def test_a_damaged_or_outdated_snapshot_is_replaced(host, page, site):
    for how in ("one bit", "half written"):
        page.evaluate(DAMAGE, how)
        assert starts_afresh(host, page)

    app = next(site.glob("_live/app-*"))
    host.folders = {"/a/b/_live/app-new/": app, **host.folders}
    html = (site / PLAY).read_text(encoding="utf-8").replace(app.name, "app-new")
    page.route(f"**/{PLAY}", lambda route: route.fulfill(body=html, content_type="text/html"))
    assert starts_afresh(host, page)
    assert not starts_afresh(host, page)
    assert len(page.evaluate(SIZES)) == 1


def test_storage_that_is_short_or_blocked_is_left_alone(host, page, site):
    def before_the_worker(script):
        body = script + next(site.rglob("worker.js")).read_text(encoding="utf-8")
        page.context.route(
            "**/worker.js", lambda route: route.fulfill(body=body, content_type="text/javascript")
        )

    before_the_worker("navigator.storage.getDirectory = () => Promise.reject(new Error('No'));")
    assert starts_afresh(host, page)

    page.evaluate(DAMAGE, "half written")
    before_the_worker("navigator.storage.estimate = async () => ({ quota: 5e7, usage: 0 });")
    assert starts_afresh(host, page)
    assert page.evaluate(SIZES) == [0]
