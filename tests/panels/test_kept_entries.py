"""On the site, what is entered and not yet sent outlasts a reload."""

import re
import shutil
from pathlib import Path

import pytest

from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit_widgets import Autopilot, DuelTable, HouseRules, storage
from sfbkit_widgets.site import hooks

SAMPLES = Path(__file__).parents[1] / "samples" / "entries-1"


class Tab:
    """A panel on a newly loaded page, worked by the messages that a page sends."""

    def __init__(self, kind, page="play.html", **inputs):
        storage.panels_by_cell.clear()
        hooks.before_cell(1)
        self.panel, self.secret = kind(**inputs), ""
        self.panel.send = lambda content: setattr(self, "secret", content.get("secret"))
        self._send(loaded=True, address=f"https://example.org/{page}")

    def _send(self, **content):
        data = {"method": "custom", "content": content}
        self.panel.comm.handle_msg({"content": {"data": data}, "buffers": []})

    def tap(self, action, value=None, draft=False):
        scene = int(re.search(r'data-scene="(\d+)"', self.secret or self.panel.html)[1])
        self.secret = ""
        self._send(action=action, value=value, draft=draft, scene=scene, tap="a")

    def type(self, name, text):
        self.tap(name, text, draft=True)

    def shows(self, name):
        return re.search(rf'name="{name}" value="([^"]*)"', self.panel.html)[1]


@pytest.fixture(autouse=True)
def on_the_site(monkeypatch):
    monkeypatch.setattr(storage, "panels_by_cell", {})


def test_a_hunts_set_up_comes_back_whole_and_only_to_its_own_panel():
    tab = Tab(Autopilot)
    entries = {"bpv": "145,5", "starting_speed": "20", "heading": "C", "research": True}
    for entry in (entries | {"starting_labs": "4", "hunters": "2", "own_dice": True}).items():
        tab.tap(*entry)
    tab.tap("enlist", {"new_name": "Heron", "new_bpv": "90"})
    tab.type("new_name", "Wr")
    again = Tab(Autopilot)
    assert (again.shows("bpv"), again.shows("new_name")) == ("145.5", "Wr")
    form = re.compile(r'<div class="sfb-columns.*(?=<div class="sfb-toast)', re.DOTALL)
    assert form.search(again.panel.html)[0] == form.search(tab.panel.html)[0]
    assert again.panel.scene != Tab(Autopilot, "other.html").panel.scene  # so an early tap is void
    assert Tab(Autopilot, "other.html").shows("bpv") == "125"
    assert Tab(Autopilot, bpv=200).shows("bpv") == "200"


def test_terms_wait_behind_the_last_game_and_go_once_they_are_used(saves_folder):
    Tab(DuelTable).tap("start_game", {"shuttles": "1"})
    tab = Tab(DuelTable)
    tab.tap("new_game")
    tab.tap("variation", "convoy raid")
    tab.tap("raider", "F4")
    tab.type("shuttles", "2")
    tab.tap("start_game", {"shuttles": "2", "racks": "1", "speed_limit": "fast"})

    tab = Tab(DuelTable)
    assert tab.panel.game.table.terms.shuttles == 1
    tab.tap("new_game")
    assert (tab.shows("shuttles"), tab.shows("speed_limit")) == ("2", "fast")
    tab.tap("start_game", {"shuttles": "2", "racks": "1"})
    assert tab.panel.game.table.terms.pursuer == "YFF"
    assert not list(saves_folder.glob("entries_*"))


def test_a_set_up_begun_in_the_house_rules_editor_comes_back_there():
    tab = Tab(HouseRules)
    tab.tap("set_up_game")
    tab.type("shuttles", "3")
    tab = Tab(HouseRules)
    tab.tap("set_up_game")
    assert tab.shows("shuttles") == "3"
    tab = Tab(HouseRules)
    tab.tap("play")  # which must not pass them off as the standard set-up
    assert tab.shows("shuttles") == "3"


def test_typing_in_a_game_comes_back_only_to_that_game_as_it_stood():
    def open_form():
        tab = Tab(Autopilot)
        tab.tap("tool", "place")
        return tab

    Tab(Autopilot).panel.start(sh.Game(125))
    open_form().type("to_hex", "1203")
    assert open_form().shows("to_hex") == "1203"
    Autopilot().start(sh.Game(125))
    assert open_form().shows("to_hex") != "1203"
    open_form().type("to_hex", "1203")
    Autopilot().game.next_impulse()
    assert open_form().shows("to_hex") != "1203"


def test_nothing_typed_in_a_secret_view_is_stored(saves_folder):
    tab = Tab(DuelTable)
    tab.panel.start(hoh.Game())
    tab.tap("open_klingon")
    fields = re.findall(r'<input name="(\w+)"', tab.secret)
    assert fields
    for name in fields:
        tab.type(name, "swordfish")
    tab.tap("hand_over")
    tab.type("combat_bpv", "public")
    stored = "".join(file.read_text() for file in saves_folder.iterdir())
    assert "public" in stored
    assert "swordfish" not in stored


@pytest.mark.parametrize(("cut", "bpv"), [(None, "145"), (40, "125")])
def test_a_stored_sample_opens_and_a_damaged_one_is_passed_over(saves_folder, cut, bpv):
    for file in shutil.copytree(SAMPLES, saves_folder).iterdir():
        file.write_text(file.read_text()[:cut])
    assert Tab(Autopilot).shows("bpv") == bpv
