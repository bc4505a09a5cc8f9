import re
from fractions import Fraction
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.own_rules import Mining, MiningGame

import sfbkit
from sfbkit import hunter_or_hunted as hoh
from sfbkit import saves, victory
from sfbkit import space_hunter as sh
from sfbkit.hunter_or_hunted.drones import Drone
from sfbkit_widgets import Autopilot, DroneRoller, DuelTable, HouseRules

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def editor():
    return HouseRules()


def pick(editor, total, name):
    fill(editor, f"Roll {total}", re.search(rf'value="(\d+)"[^>]*>{name}</option>', editor.html)[1])


def type_in(editor, part, label, text):
    editor.act("part", part)
    fill(editor, label, text)


def fill(editor, label, text, nth=0):
    before, within = f"(?<=<span>{label}</span>)", f'(?=<[^>]* aria-label="{label}")'
    control = rf'(?:{before}|{within})<(?:input|select)[^>]*? name="([^"]+)"'
    editor.act(re.findall(control, unescape(editor.html))[nth], text)


def press(editor, words, nth=0):
    buttons = re.findall(r"<button([^>]*)>(.*?)</button>", editor.html)
    found = [attributes for attributes, label in buttons if words in label][nth]
    assert "disabled" not in found
    said = dict(re.findall(r'data-(\w+)="([^"]*)"', found))
    editor.act(said["do"], said.get("value"))


def downloaded(editor):
    sent = []
    editor.send = sent.append
    press(editor, "Download")
    return sent[0]["text"].encode()


def test_it_starts_as_printed(editor):
    assert editor.rules == hoh.Rules()
    assert repr(editor) == "<HouseRules: Hunter or Hunted?, as printed>"


def test_a_changed_row_shows_beside_the_printed_odds(editor):
    pick(editor, 7, "Type III")
    assert editor.rules.drones.lookup(7).name == "Type III"
    assert editor.rules.drones.total_cost().mean == 21 + Fraction(16, 6)
    for shown in ("House: mean 23.67", "Printed: mean 21", "Was Type I"):
        assert shown in editor.html
    assert 'role="status">Cost of 16 drones, mean: 21 → 23.67' in editor.html


def test_changing_a_row_back_is_no_change(editor):
    pick(editor, 7, "Type III")
    pick(editor, 7, "Type I")
    assert editor.rules == hoh.Rules()


def test_the_y80_table_has_its_own_rows(editor):
    editor.act("part", "y80")
    pick(editor, 2, "Type I")
    assert editor.rules.drones == hoh.DRONES
    assert "House: mean 16.67" in editor.html
    assert "Printed: mean 17" in editor.html


def test_a_cost_holds_on_both_tables_and_for_downgrades(editor):
    type_in(editor, "costs", "Type I: cost", " 0,5 ")
    tables = editor.rules.drones, editor.rules.drones_y80
    assert {drone.cost for t in tables for drone in (t.lookup(7), t.standard)} == {Fraction(1, 2)}
    assert "House: mean 17.44" in editor.html


def test_a_moved_threshold_changes_verdicts_and_odds(editor):
    type_in(editor, "thresholds", "In place of 15", "1,5")
    editor.act("spent", "1")
    assert '<th scope="row">Over 1.5</th><td>not used</td><td>13.9%</td>' in editor.html
    verdict = hoh.score("lightly damaged", "crippled", 2, rules=editor.rules).klingon
    assert verdict.name == "Marginal Victory"


def test_a_new_flaw_is_set_apart(editor):
    assert "New:" not in editor.html
    type_in(editor, "thresholds", "In place of 15", "5")
    type_in(editor, "thresholds", "In place of 10", "25")
    assert re.search(r"New: </strong>The \w+ gets .* for doing worse", editor.html)


@pytest.mark.parametrize(
    ("part", "label", "text", "cause"),
    [
        ("costs", "Type II: cost", "abc", "must be a number"),
        ("costs", "Type II: cost", "", "is empty"),
        ("costs", "Type II: cost", "-1", "negative"),
        ("costs", "Type II: cost", "101", "more than 100"),
        ("fuel", "Fast turns allowed", "1,5", "whole number"),
        ("thresholds", "In place of 20", "0", "more than 0"),
        ("thresholds", "In place of 20", "NaN", "must be a number"),
    ],
)
def test_bad_input_is_refused_beside_its_field(editor, part, label, text, cause):
    pick(editor, 7, "Type III")
    good = editor.rules
    type_in(editor, part, label, text)
    assert editor.rules == good
    assert re.search(
        rf'aria-invalid="true"[^>]*></label><p class="sfb-error"[^<]*{cause}', editor.html
    )


def test_dropping_changes_goes_back_to_the_rules_given():
    start = hoh.Rules(
        drones=hoh.DRONES.with_row(2, Drone("<b>Type IV</b>", 3)), switches=["both-lost"]
    ).with_thresholds({10: 12})
    editor = HouseRules(rules=start)
    assert "<b>" not in editor.html
    pick(editor, 2, "Type III")
    type_in(editor, "thresholds", "In place of 12", "11")
    assert (editor.rules.switches, editor.rules.thresholds[1]) == ({"both-lost"}, 11)
    editor.act("reset")
    assert editor.rules == start


def test_its_rules_go_into_widgets_games_and_saves(editor):
    type_in(editor, "costs", "Type III: cost", "3")
    roller = DroneRoller(rules=editor.rules)
    roller.act("typed", {"dice": "11" * 16, "chit": "1"})
    assert "cost 48" in repr(roller)
    assert saves.loads(saves.dumps(hoh.Game(rules=editor.rules))).rules.drones.lookup(2).cost == 3


def test_a_drone_of_ones_own_the_mine_chit_and_a_ruling(editor):
    editor.act("part", "costs")
    editor.act("add_drone", {"drone_name": "type ii"})
    assert "already" in editor.html
    editor.act("add_drone", {"drone_name": "Type IV"})
    fill(editor, "Type IV: speed", "20")
    fill(editor, "Shuttle's cost", "3")
    editor.act("part", "main")
    pick(editor, 12, "Type IV")
    editor.act("part", "mine_chit")
    press(editor, "Remove")
    fill(editor, "Dummies", "4")
    editor.act("part", "rulings")
    editor.act("switch_3", True)
    chit = hoh.MINE_CHIT.replace(choices=[[hoh.Mines(dummies=4)], *hoh.MINE_CHIT.choices[1:]])
    assert editor.value == hoh.Rules(
        drones=hoh.DRONES.with_row(12, Drone("Type IV", 1, 20)),
        costs=hoh.SupplyCosts(shuttle=3),
        mine_chit=chit,
        switches="both-lost",
    )


def test_clauses_are_changed_added_moved_and_removed(editor):
    editor.act("part", "kzinti")
    press(editor, "Add clause")
    assert editor.comparison.verdicts == ()
    fill(editor, "Name", "both lost")
    fill(editor, "Level", "marginal victory")
    for condition in ("undamaged", "lightly damaged", "damaged", "crippled"):
        editor.act("toggle", f"rule_kzinti.clauses.13.ycs {condition}")
    press(editor, "Add modifier")
    fill(editor, "Levels", "-2")
    fill(editor, "Supplies", "at least", nth=1)
    fill(editor, "Amount", "7,5")
    press(editor, "Move up")
    press(editor, "costly kill")
    press(editor, "Remove")
    modifier = hoh.Modifier(-2, victory.at_least(7.5))
    added = hoh.Clause("both lost", "Marginal Victory", ycs="lost", modifiers=[modifier])
    assert editor.value.kzinti == hoh.Rules().kzinti.adding(added, "lost").without("costly kill")
    press(editor, "Show more")
    assert "Mended: " in editor.html
    press(editor, "Undo")
    assert editor.value.kzinti.clause("costly kill")


def test_each_of_a_clauses_modifiers_opens_in_its_turn(editor):
    editor.act("part", "kzinti")
    press(editor, "raider damaged")
    fill(editor, "Amount", "11")
    press(editor, "+2 levels</strong>")
    fill(editor, "Amount", "22")
    press(editor, "Add modifier")
    fill(editor, "Levels", "3")
    press(editor, "Remove", nth=1)
    fill(editor, "Levels", "-2")
    changed = hoh.Modifier(1, 11), hoh.Modifier(2, 22), hoh.Modifier(-2, victory.at_most(0))
    assert editor.value.kzinti.clause("raider damaged").modifiers == changed


def test_a_threshold_may_pass_another_as_it_is_typed_and_keeps_an_edited_clause(editor):
    editor.act("rule_klingon.clauses.0.level", "draw")
    for typed in ("2", "20", "20.5", "12"):
        type_in(editor, "thresholds", "In place of 10", typed)
    drawn = hoh.Rules(klingon=hoh.Rules().klingon.with_clause("clean kill", level="Draw"))
    assert editor.value == drawn.with_thresholds({10: 12})


def test_the_dice_and_the_chart_can_be_changed_in_either_order():
    editor = HouseRules(sh.Rules())
    fill(editor, "Distance roll", "D8")
    assert editor.value == sh.Rules(distance_dice="d8")
    assert "House: mean 50.31" in editor.html  # 5 × 3.5 × (6 + 5 + 4 + 3 + 2 + 1 + 1 + 1) / 8
    type_in(editor, "attack_chart", "Roll 1, column 8", "40")
    for typed in ("d1", "d12", "d10"):
        type_in(editor, "figures", "Distance roll", typed)
    assert editor.value.attack_chart.rows[0] == (36, 30, 24, 18, 12, 6, 6, 40, 40, 40)
    fill(editor, "Speed roll", "9d6")
    assert "only 32 impulses" in editor.mistakes[0]
    press(editor, "Undo")
    assert (editor.mistakes, str(editor.value.distance_dice)) == ([], "d10")


def test_a_pasted_grid_becomes_the_chart_or_is_kept_for_mending():
    editor = HouseRules(sh.Game, part="attack_chart")
    editor.act("paste", {"grid": "Die\t1-3\t4-6\r\n1-4\t9\tlots\r\n5-8\t3\t0\r\n"})
    assert re.search(r"lots.*</textarea>.*column 4 of row 1.*lots", editor.html, re.DOTALL)
    assert editor.value == sh.Rules()
    editor.act("paste", {"grid": "Die\t1-3\t4-6\r\n1-4\t9\t5\r\n5-8\t3\t0\r\n"})
    rows = [[9] * 3 + [5] * 3] * 4 + [[3] * 3 + [0] * 3] * 4
    assert editor.value == sh.Rules(attack_chart=rows)


def test_any_declared_rules_are_edited_by_their_hints():
    editor = HouseRules(MiningGame)
    for label, text in {"Drill": "2d4", "Price": "0,25", "Sky": "dusty", "Pirates": True}.items():
        editor.act(f"rule_{label.lower()}", text)
    type_in(editor, "vein", "Roll 4", "ore")
    editor.act("part", "ladder")
    press(editor, "2. Draw")
    press(editor, "lost")
    press(editor, "Add threshold")
    fill(editor, "Amount", "3")
    house = editor.value
    assert (str(house.drill), house.price, house.sky, house.pirates) == ("2d4", 0.25, "dusty", True)
    assert house.vein.odds().chance("ore") == Fraction(1, 2)
    assert [house.ladder.decide(ship="lost", ore=n).level for n in (3, 4)] == ["Loss", "Draw"]
    editor.act("play")
    assert editor.game_panel.game.rules == house


def test_fields_that_must_change_together_trap_nobody():
    editor = HouseRules(Mining(crew=2))
    fill(editor, "Crew", "3")
    editor.act("play")
    assert "Each of the crew needs a shift" in editor.html
    assert (editor.value, editor.game_panel) == (Mining(crew=2), None)
    editor.act("part", "shifts")
    press(editor, "Add")
    assert editor.value == Mining(crew=3, shifts=(8, 8, 0))


def controls(editor):
    """Every way to change something on the screen."""
    html = unescape(editor.html)
    typed = re.findall(r'<input name="([^"]+)"', html)
    found = [(name, text) for name in typed for text in ("2", "3", "d4")]
    found += [(name, True) for name in re.findall(r'type="checkbox" name="([^"]+)"', html)]
    for name, menu in re.findall(r'<select name="([^"]+)">(.*?)</select>', html):
        found += [(name, value) for value in re.findall(r'value="([^"]*)"', menu)[:2]]
    return found + re.findall(r'data-do="(?!part)(\w+)" data-value="([^"]*)"', html)


@pytest.mark.parametrize("rules", [hoh.Rules(), sh.Rules(), Mining()], ids=lambda each: each.title)
def test_every_field_has_a_control(rules):
    editor, changed = HouseRules(rules), set()
    for part in re.findall(r'data-do="part" data-value="(\w+)"', editor.html):
        editor.act("part", part)
        for action in (found := controls(editor))[: 60 if part == "figures" else 6] + found[-12:]:
            editor.act(*action)
            changed |= editor.value.differences.keys()
            editor.act("reset")
    assert changed == rules._asdict().keys() - {"" if rules.rulings.switches else "switches"}


@settings(max_examples=20)
@given(st.sampled_from([hoh.Rules(), sh.Rules(), Mining()]), st.randoms(use_true_random=False))
def test_whatever_is_edited_reopens_from_its_file_and_can_all_be_undone(rules, random):
    editor = HouseRules(rules)
    for _ in range(2):
        editor.act("part", random.choice(re.findall(r'"part" data-value="(\w+)"', editor.html)))
        for _ in range(5):
            editor.act(*random.choice(controls(editor)))
            if editor.mistakes or "do not fit" in editor.html:
                editor.act("undo")
    assert str(editor.comparison) == str(sfbkit.compare(editor.value))
    if editor.value != rules:
        other = HouseRules()
        other.act("open_file", downloaded(editor))
        assert other.value == editor.value
    while not re.search(r'data-do="undo" disabled', editor.html):
        editor.act("undo")
    assert editor.value == rules


def test_released_files_and_saves_open_and_other_files_lose_nothing(editor):
    editor.act(
        "open_file", b'{"sfbkit_format": 1, "hunter_or_hunted_rules": {"fuel": {"speed": 9}}}'
    )
    for file, cause in {
        b"": "empty",
        b"a,b": "not JSON",
        b'{"sfbkit_format": 99, "space_hunter_rules": {}}': "newer version",
        b'{"sfbkit_format": 2, "chess_rules": {}}': "not declared here",
    }.items():
        editor.act("open_file", file)
        assert cause in editor.html
        assert editor.value == hoh.Rules(fuel=hoh.FuelLimit(9))
    for sample in SAMPLES.glob("format-[12]/*.json"):
        editor.act("open_file", sample.read_bytes())
        assert editor.value == saves.loads(sample.read_bytes()).given_rules


@pytest.mark.parametrize(
    ("kind", "edit", "start"),
    [
        (DuelTable, ("threshold_0", "12"), ("start_game", {"shuttles": "2"})),
        (Autopilot, ("rule_attack_range", "8"), ("start",)),
    ],
)
def test_a_game_starts_in_the_editors_place_and_the_one_under_way_is_kept(kind, edit, start):
    under_way = kind()
    under_way.act(*start)
    editor = HouseRules(kind.game_type)
    editor.act(*edit)
    press(editor, "Set up a game")
    assert "will be played by house rules" in editor.html
    editor.act(*start)
    game = editor.game_panel.game
    assert game.rules == kind().game.rules == editor.value != under_way.game.rules
    press(editor, "Saved games")
    assert editor.html.count('data-do="open_game"') == 1

    press(editor, "Back to the rules")
    editor.act(edit[0], "9")
    press(editor, "Go on with the last game")
    assert editor.game_panel.game is game
    assert game.rules != editor.value


@pytest.mark.parametrize(
    "rules", [hoh.Rules(switches="both-lost").with_thresholds({10: 12}), sh.Rules(speed_dice="d8")]
)
def test_one_tap_starts_a_game(rules):
    editor = HouseRules(rules)
    press(editor, "Play by these rules")
    assert editor.game_panel.game.rules == rules
    assert "the standard set-up" in editor.html


def test_one_tap_plays_changed_rules_from_the_set_up_that_was_last_given(editor):
    press(editor, "Set up a game")
    editor.act("start_game", {"shuttles": "2"})
    first = editor.game_panel.game
    press(editor, "Back to the rules")
    type_in(editor, "thresholds", "In place of 10", "12")
    press(editor, "Play by these rules")
    game = editor.game_panel.game
    assert game.rules == editor.value != first.rules
    assert game.table.terms.shuttles == 2
    assert "the standard set-up" not in editor.html


def test_the_klingons_view_never_enters_the_editors_state_or_outlasts_a_visit_to_it(editor):
    sent = []
    editor.send = lambda message, buffers=None: sent.append(message)
    for tap in ("play",), ("open_klingon",), ("roll_load",):
        editor.act(*tap)
    assert "Drones, worth" in sent[-1]["secret"]
    assert "Drones, worth" not in str(editor.get_state()["frame"])
    editor.act("back_to_host")
    sent.clear()
    editor.act("resume")
    assert not sent
    assert not editor.frame["covered"]


def test_a_file_opens_as_it_is_though_its_chart_is_wider_than_its_dice():
    flat = sh.Rules(distance_dice="d4", attack_chart=[[5] * 6] * 6)
    editor = HouseRules(sh.Rules())
    editor.act("open_file", saves.dumps_rules(flat, "space-hunter").encode())
    assert editor.value == flat


def test_rules_with_no_fields_or_no_game_still_open():
    class Bare(sfbkit.Game):
        scenario = "bare"

    class Variant(hoh.Rules):
        title = "A variant"

    assert "nothing to change" in HouseRules(Bare).html
    editor = HouseRules(Variant(), part="drones")
    fill(editor, "Cost", "3")
    assert "Play by" not in editor.html
    other = HouseRules(Variant())
    other.act("open_file", downloaded(editor))
    assert other.value.drones.lookup(2).cost == 3
