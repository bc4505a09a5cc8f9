"""The panel that compares ways to fight."""

import ipywidgets
import pytest

from sfbkit import RuleError
from sfbkit.space_hunter import Rules, Ship, Tactic, simulate
from sfbkit_widgets.space_hunter.tactics import TacticsLab, comparison

NO_BANDS = {f"{name}_{band}": " " for name in ("range", "damage") for band in range(1, 5)}
QUICK = NO_BANDS | {"range_2": "30", "damage_2": " 500 ", "games": "5"}


def test_nothing_runs_until_asked():
    panel = TacticsLab()
    assert "Nothing has been run yet" in panel.html
    assert "never slows or weakens" in panel.html
    assert repr(panel) == "<TacticsLab: not yet run>"


def test_a_run_shows_progress_and_then_the_librarys_figures():
    rules = Rules(kill_die=3)
    panel, frames = TacticsLab(rules=rules), []
    panel.observe(lambda change: frames.append(change.new["html"]), "frame")
    typed = {"bpv": "187,5", "speed": "20", "turn_mode": "2", "away": "6", "seed": "x"}
    panel.act("run", QUICK | typed | {"lure": True})
    ship = Ship({30: 500}, bpv=187.5, speed=20, turn_mode=2)
    assert panel.value[1:2] == simulate(
        ship, [Tactic("Keep away", 6)], games=5, seed="x", rules=rules
    )
    assert f"<b>{panel.value[1].turns}</b>" in panel.html
    assert "Games played: 0 of 20" in frames[0]
    assert "Games played: 20 of 20" in frames[-2]
    assert "<progress" not in panel.html
    assert "Lure it" in panel.html


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("range_1", "abc", "must be a number"),
        ("range_3", "30", "given twice"),
        ("damage_2", "", "is empty"),
        ("bpv", "-4", "BPV cannot be"),
        ("speed", "33", "from 0 to 32"),
        ("turn_mode", "0", "turn mode"),
        ("close", "NaN", "range to hold"),
        ("away", "2,5", "whole number"),
        ("games", "100000", "from 5 to 200"),
        ("seed", "", "seed is empty"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_the_last_results_stay(field, text, cause):
    panel = TacticsLab(rules=Rules(kill_die=6))
    panel.act("run", QUICK)
    before = panel.value
    panel.act("run", QUICK | {field: text})
    assert cause in panel.html.split(f'data-key="{field}"')[1].split("</div>")[0]
    assert panel.value is before


def test_the_figure_keeps_names_as_text_and_warns_of_unfinished_games():
    outcomes = simulate(Ship({0: 1}, speed=0), [Tactic("<b>Wait</b>", 0)], games=5)
    figure = comparison(outcomes)
    assert "&lt;b&gt;Wait&lt;/b&gt;: 5 of 5 games had no kill" in figure.html
    with pytest.raises(RuleError, match="outcomes"):
        comparison([])


def test_its_inputs_are_traits_and_a_change_drops_the_result():
    rules, slider = Rules(kill_die=6), ipywidgets.IntSlider(12)
    panel = TacticsLab(rules, damage={30: 500}, away_range=6, games=5, seed=3)
    ipywidgets.link((slider, "value"), (panel, "speed"))
    values = []
    panel.observe(lambda change: values.append(change.new), "value")
    assert panel.run()[1:2] == simulate(
        Ship({30: 500}, speed=12), [Tactic("Keep away", 6)], games=5, seed=3, rules=rules
    )
    assert "Turns to kill" in panel.html
    panel.type_in("speed", "9")
    slider.value = 20
    assert [len(value) for value in values] == [3, 0]
    assert 'name="speed" value="20"' in panel.html
    assert "Turns to kill" not in panel.html
    panel.act("run", {"speed": "8"})
    assert slider.value == 8
    with pytest.raises(RuleError, match="room for 4 bands"):
        panel.damage = dict.fromkeys(range(5), 10)
