"""Typing, keeping and flying a ship sheet."""

import re
from html import unescape

import pytest

from sfbkit import Dice, RuleError, saves
from sfbkit import space_hunter as sh
from sfbkit_widgets import Autopilot, TacticsLab, storage

GUN = "Die\t0-1\t2-4\r\n1-2\t8\t5\r\n3-5\t6\t2\r\n6\t4\t0\r\n"
BOLT = "Die 2-9\n1-4 12\n5-6 0"
TYPED = {
    **{"name": "<b>Kite", "bpv": " 132,5", "speed": "20", "turn_mode": "3", "internals": "30"},
    **{f"shield_{n}": str(boxes) for n, boxes in enumerate([24, 20, 16, 15, 14, 19], 1)},
    **{"name_1": "Gun", "count_1": "3", "chart_1": GUN},
    **{"name_2": "Bolt", "turns_2": "2", "chart_2": BOLT},
}
KITE = sh.Ship(
    name="<b>Kite",
    bpv=132.5,
    speed=20,
    shields=[24, 20, 16, 15, 14, 19],
    internals=30,
    weapons=[sh.Weapon(GUN, count=3, name="Gun"), sh.Weapon(BOLT, turns=2, name="Bolt")],
)


def text(panel):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", panel.html)).split())


def typed_up(panel=None, **changes):
    panel = panel or Autopilot()
    panel.act("new_sheet")
    panel.act("add_weapon")
    for name, typed in (TYPED | changes).items():
        panel.act(f"sheet_{name}", typed)
    return panel


def kept(panel):
    return {
        unescape(b): a for a, b in re.findall(r'value="(ship_\w+)"[^>]*>([^<]*)</opt', panel.html)
    }


def beside(panel, field):
    return unescape(panel.html.split(f'data-key="{field}"')[1].split("</div>")[0])


def hunting(dice="1  1 1", **set_up):
    """Three hexes from a hunter that is dead ahead, at its strongest."""
    set_up = {"ship": KITE, "heading": "A", "speed": 0, "hunters": "1212"} | set_up
    return Autopilot(sh.Game(dice=Dice.scripted(dice), **set_up))


def test_a_sheet_is_typed_once_and_serves_every_later_game_and_the_simulation():
    panel = typed_up()
    assert "Read as d6, at ranges 0–1, 2–4, for up to 8 damage." in text(panel)
    panel.act("save_sheet")
    assert panel.ship == KITE
    assert "N = 424" in text(panel)
    assert "<b>Kite" not in panel.html
    for later in TacticsLab(), Autopilot():
        assert "unfinished" not in later.html
        later.act("sheet", kept(later)["<b>Kite, 132.5 BPV"])
        assert later.ship == KITE
    later.act("start")
    assert (later.game.units[0].sheet.ship, later.game.units[0].speed) == (KITE, 20)
    reloaded = Autopilot()
    reloaded.act("new_game")
    assert reloaded.ship == KITE
    reloaded.act("sheet", "")
    assert (reloaded.ship, reloaded.bpv, reloaded.ship_name) == (None, 125, "Cruiser")


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("name", " ", "name is empty"),
        ("bpv", "lots", "BPV must be a number"),
        ("speed", "33", "from 0 to 32"),
        ("shield_4", "", "Shield #4 is empty"),
        ("internals", "0", "from 1 to"),
        ("count_2", "98", "more than 100 weapons"),
        ("turns_2", "1.5", "whole number"),
        ("chart_1", GUN.replace("\t6\t", "\t</textarea>\t"), "Row “3–5”, column “0–1”"),
        ("chart_1", GUN.replace("1-2", "2-Jan"), "turned into a date"),
        ("chart_2", "", "no row that starts with"),
        ("chart_2", "1\t" * 5_001, "longer than 10,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_slip_is_refused_beside_its_box_and_nothing_typed_is_lost(field, typed, cause):
    panel = typed_up(**{field: typed})
    panel.act("save_sheet")
    assert cause in beside(panel, f"sheet_{field}")
    assert typed in beside(panel, f"sheet_{field}")
    assert panel.ship is None
    reloaded = Autopilot()
    reloaded.act("resume_sheet", re.search(r'"(ship-draft_\w+)"', reloaded.html)[1])
    assert typed in beside(reloaded, f"sheet_{field}")
    reloaded.act(f"sheet_{field}", TYPED.get(field, "1"))
    reloaded.act("save_sheet")
    assert reloaded.ship == KITE


def test_a_name_that_the_game_cannot_take_leaves_the_editor_open_and_the_set_up_whole():
    panel = typed_up(name="Hunter 1")
    panel.act("save_sheet")
    assert "is taken" in text(panel)
    assert "Save sheet" in text(panel)
    assert (panel.ship, panel.bpv, panel.ship_name) == (None, 125, "Cruiser")


def test_an_edit_replaces_its_sheet_and_discarding_or_deleting_asks_first(saves_folder):
    panel = typed_up()
    panel.act("save_sheet")
    panel.act("edit_sheet")
    panel.act("save_sheet")
    assert (panel.ship, len(kept(panel))) == (KITE, 1)
    panel.act("edit_sheet")
    panel.act("remove_weapon", "1")
    assert "Remove weapon 1 for good" in text(panel)
    panel.act("remove_weapon", "1")
    panel.act("save_sheet")
    assert (panel.ship.weapons, len(kept(panel))) == (KITE.weapons[1:], 1)
    panel.act("edit_sheet")
    panel.act("sheet_bpv", "1")
    panel.act("discard_sheet")
    assert "Discard for good" in text(panel)
    panel.act("discard_sheet")
    (name,) = kept(panel).values()
    panel.act("delete_sheet", name)
    assert panel.ship.bpv == 132.5
    panel.act("delete_sheet", name)
    assert (panel.ship, list(saves_folder.iterdir())) == (None, [])


@pytest.mark.parametrize("importer", ["import_sheet", "import_file"])
def test_a_sheet_exports_and_imports_and_a_bad_file_changes_nothing(importer):
    panel, sent = Autopilot(ship=KITE), []
    panel.send = lambda message: sent.append(message)
    panel.act("export_sheet")
    assert sent[0]["download"] == "ship-b-kite.json"
    other = Autopilot()
    for _ in range(2):
        other.act(importer, sent[0]["text"].encode())
    other.act(importer, sent[0]["text"].replace(" 12\n", ' "x"\n').encode())
    assert "Weapon 2: Row “1–4”, column “2–9”" in text(other)
    assert (other.ship, len(kept(other))) == (KITE, 1)


def test_a_sheet_travels_in_a_save_to_another_device():
    panel = Autopilot()
    panel.act("import_file", saves.dumps(sh.Game(ship=KITE)).encode())
    assert "#6 19 Internals 30" in text(panel)
    assert [*kept(TacticsLab())] == ["<b>Kite, 132.5 BPV"]


def test_a_sheet_that_cannot_be_stored_says_so_and_the_old_one_stays(monkeypatch):
    panel = typed_up()
    panel.act("save_sheet")
    monkeypatch.setattr(storage.FileStorage, "append", lambda *given: given[-1](OSError("full")))
    panel.act("edit_sheet")
    panel.act("sheet_bpv", "99")
    panel.act("save_sheet")
    assert "not being kept: full. Export it" in text(panel)
    assert (panel.ship.bpv, [*kept(panel)]) == (99, ["<b>Kite, 132.5 BPV"])


def test_a_damaged_sheet_is_listed_and_says_why(saves_folder):
    typed_up().act("save_sheet")
    (file,) = saves_folder.glob("ship_*")
    file.write_text(file.read_text()[:200])
    panel = Autopilot()
    panel.act("sheet", kept(panel)["A sheet that cannot be opened"])
    assert "cut short" in text(panel)


def test_the_example_is_labelled_and_inputs_override_a_sheet():
    panel = Autopilot(bpv=145, ship=sh.EXAMPLE_SHIP)
    assert "is invented" in text(panel)
    assert (panel.bpv, panel.starting_speed) == (145, 16)
    panel.act("enlist", {"new_sheet": True})
    panel.act("start")
    assert [unit.sheet.ship for unit in panel.game.units] == [sh.EXAMPLE_SHIP] * 2
    with pytest.raises(RuleError, match="ship sheet"):
        panel.ship = "Kite"


def test_hits_show_on_the_sheet_and_any_figure_can_be_corrected():
    panel = hunting("1  1 1  1")
    panel.act("next_impulse")
    assert "Kite takes 12 internals, and has 18 left." in text(panel)
    assert "#1 0 #2 20 #3 16 #4 15 #5 14 #6 19 Internals 18 May turn now" in text(panel)
    assert re.findall(r'aria-current="true"><span>(#\d)', panel.html) == ["#1"]
    panel.act("tool", "Ship sheet")
    form = {"shield_1": "5", "internals": "21", "working_0": "2", "ready_0": "3"}
    panel.act("correct_sheet", form | {"shield_2": "x"})
    assert "Shield #2 must be a number" in beside(panel, "shield_2")
    panel.act("correct_sheet", form | {"shield_2": "20"})
    assert "#1 5 #2 20 #3 16 #4 15 #5 14 #6 19 Internals 21" in text(panel)
    assert "Fire 3" in text(panel)


def test_the_odds_follow_the_ticks_and_fire_takes_just_those_weapons():
    panel = hunting("1  1 2  6")
    panel.act("score", {"damage": "414"})
    # Short of 10 only if the bolt misses (1/3), and the guns have no two 5s (20/27).
    assert "75.3% kill roll" in text(panel)
    panel.act("tool", "Weapons")
    panel.act("tick_1", False)
    panel.act("shots_0", "2")
    assert "11.1% for a kill roll Average 5.3, needs 10 Fire 2" in text(panel)
    panel.act("fire")
    assert (panel.game.hunters[0].damage, panel.game.hunters[0].kill_rolls) == (424, 1)
    assert " 0% kill roll" in text(panel)
    panel.act("tick_0", False)
    panel.act("fire")
    assert "Choose a weapon" in text(panel)


def test_the_players_own_dice_fire_the_weapons_even_over_a_reload():
    panel = hunting()
    panel.act("own_dice", True)
    panel.act("fire")
    panel.act("type_dice", {"dice": "1 3"})
    reloaded = Autopilot()
    assert "Roll a die for Gun 3 of 3." in text(reloaded)
    reloaded.act("type_dice", {"dice": "6 4"})
    assert reloaded.game.hunters[0].damage == 19
    reloaded.act("tool", "Weapons")
    assert "Gun: ready on turn 2 Bolt: ready on turn 3" in text(reloaded)


def test_an_early_turn_is_made_with_a_reminder():
    panel = hunting(speed=32, hunters="4030")
    panel.act("steer", "left")
    assert "May turn in 2" in text(panel)
    panel.act("steer", "slip right")
    assert "early" not in text(panel)
    panel.act("steer", "left")
    assert "turn mode is 3, so that turn is 1 hex early" in text(panel)
    assert panel.game.units[0].heading.name == "E"


def test_play_with_no_sheet_draws_none_of_this():
    panel = Autopilot()
    panel.act("start")
    assert panel.game
    assert "May turn" not in text(panel)


def test_the_chosen_sheet_outlasts_a_reload_at_set_up():
    panel = typed_up()
    panel.act("save_sheet")
    assert Autopilot().ship == KITE
    assert "N = 424" in text(Autopilot())
    assert Autopilot(ship=None).ship is None
    for choice, ship in ("example", sh.EXAMPLE_SHIP), ("", None), (*kept(panel).values(), KITE):
        panel.act("sheet", choice)
        assert Autopilot().ship == ship
    lab = TacticsLab()
    lab.act("sheet", "example")
    assert Autopilot().ship == KITE
    for _ in range(2):
        lab.act("delete_sheet", *kept(panel).values())
    assert Autopilot().ship is None


@pytest.mark.parametrize(
    ("above", "name"),
    [("DIE ROLL\tRANGE", "Weapon 1"), ("\tRange (hexes)", "Weapon 1"), ("Ray\n\tRange", "Ray")],
)
def test_an_unnamed_weapon_is_not_named_for_its_charts_axes(above, name):
    panel = typed_up(name_1="", chart_1=f"{above}\n{GUN}")
    panel.act("save_sheet")
    assert panel.ship.weapons[0].name == name


def test_a_game_or_rules_imported_as_a_sheet_say_where_they_go():
    game = sh.Game(ship=KITE, rules=sh.Rules(attack_range=8))
    for file in saves.dumps(game), saves.dumps_rules(game.given_rules, game.scenario):
        panel = Autopilot()
        panel.act("import_sheet", file.encode())
        assert "but a game or house rules" in text(panel)
