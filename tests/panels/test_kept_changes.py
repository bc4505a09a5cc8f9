"""A reader's changes to a panel outlast the page on the site, and only there."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from sfbkit import hunter_or_hunted as hoh
from sfbkit import links, saves
from sfbkit.space_hunter import EXAMPLE_SHIP
from sfbkit_widgets import HouseRules, TacticsLab, storage
from sfbkit_widgets.site import hooks

SAMPLES = Path(__file__).parents[1] / "samples" / "edits-1"
RICHER = hoh.Rules(drones=hoh.DRONES.with_cost("Type III", 3))


@pytest.fixture
def load_page(monkeypatch):
    """Begins a page of the site, as at a reload or in another tab."""

    def load(browser=None):
        monkeypatch.setattr(storage, "open_default", storage.FileStorage)
        monkeypatch.setattr(storage, "panels_by_cell", {})
        hooks.start(browser or storage.FileStorage())
        hooks.before_cell(1)

    load()
    return load


def listed(panel):
    return re.findall(r'data-do="use_changes" data-value="([^"]+)"', panel.html)


def typed(panel, name):
    return re.search(rf'name="{name}" value="([^"]*)"', panel.html)[1]


def with_threshold(amount, rules=None):
    editor = HouseRules(rules)
    editor.act("threshold_0", amount)
    return editor


def test_house_rules_come_back_as_edits_that_can_be_dropped_and_brought_back(load_page):
    editor = with_threshold("7,5")
    editor.act("row_7", "7")
    editor.act("cost_0", "1/3")
    edited = editor.rules
    load_page()
    editor = HouseRules()
    assert editor.value == edited != hoh.Rules()
    assert "Was Type I" in editor.html
    assert not listed(editor)

    editor.act("reset")
    editor.act("reset")
    assert editor.rules == hoh.Rules()
    editor.act("undo_reset")
    load_page()
    editor = HouseRules()
    assert editor.rules == edited
    editor.act("reset")
    load_page()
    assert HouseRules().rules == hoh.Rules()
    assert not storage.FileStorage().names()


def test_tactics_figures_come_back_whether_they_were_run_or_only_typed(load_page):
    lab = TacticsLab()
    lab.act("run", {"damage_1": "500", "games": "5", "bpv": "187,5", "lure": True})
    lab.type_in("speed", "2x")
    load_page()
    lab = TacticsLab()
    assert (lab.damage[2], lab.games, lab.bpv, lab.lure) == (500, 5, 187.5, True)
    assert typed(lab, "speed") == "2x"
    lab.act("reset")
    assert (typed(lab, "speed"), typed(lab, "damage_1"), lab.lure) == ("16", "90", False)


def test_the_tactics_panel_comes_back_with_its_ship_sheet(load_page):
    TacticsLab().act("sheet", "example")
    load_page()
    assert TacticsLab().ship == EXAMPLE_SHIP


def test_in_jupyterlab_the_code_alone_decides(saves_folder):
    with_threshold("7")
    assert HouseRules().rules == hoh.Rules()
    assert not saves_folder.exists()


def test_a_cell_with_rules_of_its_own_starts_from_them_and_is_offered_the_changes(load_page):
    with_threshold("7")
    load_page()
    editor = HouseRules(RICHER)
    assert editor.rules == RICHER
    editor.act("use_changes", *listed(editor))
    load_page()
    editor = HouseRules(RICHER)
    assert editor.rules.drones == RICHER.drones
    assert 7 in editor.rules.thresholds
    assert not listed(editor)


def test_code_that_sets_an_input_has_the_last_word_and_loses_nothing(load_page):
    with_threshold("7")
    load_page()
    editor = HouseRules()
    editor.rules = RICHER
    editor.act("cost_0", "4")
    assert 7 not in editor.rules.thresholds
    editor.act("use_changes", *listed(editor))
    assert 7 in editor.rules.thresholds


def test_twins_keep_apart_however_often_their_cells_run(load_page):
    with_threshold("6")
    with_threshold("7")
    hooks.before_cell(2)
    with_threshold("8")
    load_page()
    for _ in range(2):
        hooks.before_cell(4)  # a new edition has moved them
        editors = [HouseRules(), HouseRules()]
        hooks.before_cell(5)
        editors.append(HouseRules())
        assert [{6, 7, 8} & {*each.rules.thresholds} for each in editors] == [{6}, {7}, {8}]
        assert not listed(editors[-1])


def test_two_tabs_lose_nothing(load_page):
    first = with_threshold("6")
    load_page()
    second = HouseRules()
    first.act("threshold_0", "7")
    second.act("threshold_0", "8")
    load_page()
    editor, seen = HouseRules(), set()
    for _ in range(3):
        seen |= {6, 7, 8} & {*editor.rules.thresholds}
        editor.act("use_changes", *listed(editor))
    assert seen == {7, 8}

    editor.act("delete_changes", *listed(editor))
    editor.act("delete_changes", *listed(editor))
    assert not listed(editor)


def test_full_storage_is_told_and_spoils_nothing_kept_before(load_page):
    class Filling(storage.FileStorage):
        full = False

        def append(self, name, offset, text, outcome):
            if self.full:
                return outcome(OSError("it is full"))
            return super().append(name, offset, text, outcome)

    load_page(browser := Filling())
    editor = with_threshold("6")
    browser.full = True
    editor.act("threshold_0", "7")
    assert "not being kept: it is full" in editor.html
    assert 7 in editor.rules.thresholds
    load_page()
    assert 6 in HouseRules().rules.thresholds


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"sfbkit_edits": 1', '"sfbkit_edits": 2', "newer edition"),
        ("]}", "", "damaged"),
        ('"speed": 20', '"speed": 99', "do not fit"),
    ],
)
def test_changes_that_cannot_be_used_are_listed_and_say_why(
    load_page, saves_folder, old, new, cause
):
    TacticsLab().act("run", {"damage_1": "500", "games": "5", "speed": "20"})
    (file,) = saves_folder.iterdir()
    file.write_text(file.read_text().replace(old, new))
    load_page()
    lab = TacticsLab()
    lab.act("use_changes", *listed(lab))
    assert cause in lab.html
    assert (lab.damage[2], lab.speed) == (90, 16)
    assert file.exists()


def test_released_formats_open(load_page):
    load_page(storage.FileStorage(SAMPLES))
    rules, lab = HouseRules().rules, TacticsLab()
    assert rules.drones.lookup(7).name == "Type III"
    assert rules.drones.standard.cost == Fraction(1, 2)
    assert Fraction(15, 2) in rules.thresholds
    assert (lab.damage[2], lab.bpv, typed(lab, "speed")) == (500, 187.5, "20")


def test_a_link_sets_the_readers_edits_aside_once_however_often_it_is_opened(load_page):
    link = links.pack(saves.dumps_rules(RICHER, "hunter-or-hunted"))
    editor = with_threshold("7")
    mine = editor.rules
    for action, value in [("open_link", link), ("undo", None)] * 2 + [("open_link", link)]:
        editor.act(action, value)
    load_page()
    editor = HouseRules()
    assert editor.rules == RICHER
    (aside,) = listed(editor)
    editor.act("use_changes", aside)
    assert editor.rules == mine
