import re
from html import unescape
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.careless import anything

from sfbkit import Dice, RuleError
from sfbkit.space_hunter import Rules
from sfbkit.space_hunter.chart import AttackTable
from sfbkit_widgets import AttackChart

FACES = range(1, 7)


def words(panel):
    return " ".join(unescape(re.sub("<[^>]+>", " ", panel.html)).split())


def pressed(panel):
    return re.findall(r'aria-pressed="true" aria-label="([^"]+)"', panel.html)


def marked_cells(panel):
    return re.findall(r'aria-current="true"[^>]*>(\d+)', panel.html)


def test_it_starts_with_nothing_rolled_and_the_same_for_everyone():
    panel = AttackChart()
    assert (pressed(panel), marked_cells(panel)) == (["1 hex last moved"], [])
    assert "No die yet" in words(panel)
    assert "total damage, N 400" in words(panel)
    assert panel.html == AttackChart().html


def test_every_cell_gives_its_damage_and_marks_its_place():
    panel = AttackChart()
    for die, hexes in product(FACES, FACES):
        panel.act("hexes", str(hexes))
        panel.act("die", str(die))
        damage = (7 - die) * (7 - hexes)
        assert f"<strong>{damage} damage</strong>" in panel.html
        assert marked_cells(panel) == [str(damage)]
        assert [re.search(r"\d", name)[0] for name in pressed(panel)] == [str(hexes), str(die)]
        assert f"in one impulse {6 * (7 - hexes)} " in words(panel)


def test_tapping_a_cell_picks_that_cell():
    panel = AttackChart(rules=Rules(attack_chart=AttackTable.from_formula(lambda d, h: 10 * d + h)))
    cells = re.findall(r'data-do="cell" data-value="([^"]+)">(\d+)', panel.html)
    assert len(cells) == 36
    for value, damage in cells:
        panel.act("cell", value)
        assert marked_cells(panel) == [damage]


def test_rolling_uses_the_chosen_column_and_a_repeat_still_shows():
    panel = AttackChart(dice=Dice.scripted("3 3"))
    panel.act("hexes", 2)
    assert "Up to 30 damage after a jump of 2 hexes." in words(panel)
    for roll in (1, 2):
        panel.act("roll")
        assert f"Roll {roll}: die 3 after a jump of 2 hexes: 20 damage." in words(panel)


def test_its_own_dice_are_unpredictable():
    def thirty_rolls(panel):
        return [panel.act("roll") or panel.die for _ in range(30)]

    assert thirty_rolls(AttackChart()) != thirty_rolls(AttackChart())


def test_the_odds_are_those_of_the_chosen_column():
    panel = AttackChart()
    panel.act("hexes", 4)
    assert (
        "Odds after 4 hexes: average 10.5 Damage Chance This or more 18 16.7% 16.7% "
        "15 16.7% 33.3% 12 16.7% 50% 9 16.7% 66.7% 6 16.7% 83.3% 3 16.7% 100%"
    ) in words(panel)


@pytest.mark.parametrize(
    ("typed", "needed"), [("145", 464), (" 285 ", 912), ("112,5", 360), ("126", 403)]
)
def test_n_follows_the_typed_bpv(typed, needed):
    panel = AttackChart()
    panel.act("bpv", typed)
    assert f"total damage, N {needed} " in words(panel)


@pytest.mark.parametrize(
    ("action", "typed", "cause"),
    [
        ("bpv", "-5", "BPV cannot be less than 1"),
        ("bpv", "abc", "BPV must be a number"),
        ("bpv", "NaN", "BPV must be a number"),
        ("bpv", "", "BPV is empty"),
        ("bpv", "999999", "BPV cannot be more than"),
        ("die", "7", "A die must be a whole number from 1 to 6"),
        ("hexes", "0", "The hexes last moved must be"),
        ("cell", "3", "A cell is a die and the hexes"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(action, typed, cause):
    panel = AttackChart()
    panel.act("cell", "1 2")
    panel.act("bpv", "145")
    panel.act(action, typed)
    assert cause in words(panel)
    assert repr(panel) == "<AttackChart: 2 hexes, die 1, 30 damage; N 464>"


def test_a_refused_bpv_stays_in_its_field_as_text():
    panel = AttackChart()
    panel.act("bpv", "<b>")
    assert re.search(
        r'value="&lt;b&gt;" aria-invalid="true".*?</label><p class="sfb-error"', panel.html
    )
    assert "<b>" not in panel.html


@given(st.sampled_from(["hexes", "die", "cell", "bpv"]), anything)
def test_any_input_leaves_a_sound_chart(action, value):
    panel = AttackChart()
    panel.act(action, value)
    assert panel.hexes in FACES
    assert panel.die in (None, *FACES)
    assert panel.damage_needed >= 3


def test_house_rules_reach_every_figure():
    flat = AttackTable.from_formula(lambda die, hexes: 9 if die < 3 else 0)
    panel = AttackChart(rules=Rules(attack_chart=flat, kill_damage=100, standard_bpv=50))
    panel.act("die", 6)
    shown = words(panel)
    assert "<strong>0 damage</strong>" in panel.html
    assert "average 3 Damage Chance This or more 9 33.3% 33.3% 0 66.7% 100%" in shown
    assert "total damage, N 100 Later rolls: in one impulse 9 " in shown


def test_a_harmless_hunter_can_be_drawn():
    panel = AttackChart(rules=Rules(attack_chart=[[0] * 6] * 6))
    assert panel.html.count("--heat:0") == 36


def test_anything_but_rules_is_refused():
    with pytest.raises(RuleError, match="The rules must be"):
        AttackChart(rules="harder")


def test_the_chart_takes_the_shape_of_the_rules():
    chart = AttackTable.from_formula(lambda die, hexes: 20 * die + hexes, dice="2d6", hexes=10)
    panel = AttackChart(
        rules=Rules(attack_chart=chart, distance_dice="d10"), dice=Dice.scripted("6 5")
    )
    panel.act("cell", "12 10")
    assert panel.value == 250
    panel.act("roll")
    assert panel.value == 230
    panel.act("cell", "1 3")
    assert (panel.die, panel.hexes) == (11, 10)
    panel.rules = Rules()
    assert (panel.die, panel.hexes, panel.value) == (None, 6, None)
