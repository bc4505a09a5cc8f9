"""The panel that compares ways to fight."""

import ipywidgets
import pytest

from sfbkit import RuleError
from sfbkit.space_hunter import EXAMPLE_SHIP, Rules, Ship, Tactic, simulate
from sfbkit_widgets.space_hunter.tactics import TacticsLab, comparison, win_rates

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
        ("games", "100000", "from 5 to 2,000"),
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


def test_results_sharpen_batch_by_batch_and_stop_keeps_them(monkeypatch):
    monkeypatch.setattr("sfbkit_widgets.space_hunter.tactics.BATCH_SECONDS", 0)
    ship = EXAMPLE_SHIP.scaled(50)
    panel = TacticsLab(ship=ship)
    panel.act("run", {"games": "8"})
    assert panel.value == simulate(ship, games=5)
    for _ in range(4):
        assert 'data-more="play_batch"' in panel.html
        panel.act("play_batch")
    panel.act("stop")
    panel.act("play_batch")  # one that was already on its way
    assert "data-more" not in panel.html
    assert "Games played: 19 of 24" in panel.html
    assert panel.value == simulate(ship, games=6)
    assert f"<b>{panel.value[1].win_rate}</b>" in panel.html
    panel.act("go_on")
    while "data-more" in panel.html:
        panel.act("play_batch")
    assert panel.value == simulate(ship, games=8)
    assert "Go on" not in panel.html


def test_a_refusal_or_another_ship_ends_a_run():
    panel = TacticsLab(Rules(kill_die=6), damage={30: 500})
    panel.act("run", {"games": "2000"})
    panel.act("run", {"speed": "fast"})
    assert "must be a number" in panel.html
    assert "data-more" not in panel.html
    panel.act("go_on")
    panel.act("sheet", "example")
    assert (panel.value, "data-more" in panel.html, "Band 1" in panel.html) == ((), False, False)
    panel.act("run", {"games": "5"})
    assert "Games won" in panel.html


def test_win_rates_are_drawn_by_name():
    (outcome,) = simulate(Ship({30: 500}), [Tactic("Wait", 9)], games=5)
    assert win_rates({"<b>": outcome}).text == "Games won: <b> 100% (57–100%)"
    assert "<span>&lt;b&gt;</span>" in win_rates({"<b>": outcome}).html
