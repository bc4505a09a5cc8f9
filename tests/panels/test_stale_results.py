"""No result stands beside an entry that it does not follow from."""

from sfbkit import Dice
from sfbkit_widgets import AttackChart, DroneRoller, HouseRules, TacticsLab, VictoryCalculator


def test_the_calculator_shows_no_verdict_while_an_entry_is_refused():
    calculator = VictoryCalculator()
    calculator.act("bpvse", "twelve")
    calculator.act("d4", "damaged")
    assert "must be a number" in calculator.html
    assert "Why, for the Klingon" not in calculator.html
    calculator.act("bpvse", "12")
    assert "<strong>Tactical Loss</strong>" in calculator.html
    assert "must be a number" not in calculator.html


def test_a_refused_entry_that_leaves_the_screen_hides_no_verdict():
    calculator = VictoryCalculator()
    calculator.act("bpvse", "twelve")
    calculator.act("entry", "itemised")
    assert "<strong>Tactical Victory</strong>" in calculator.html


def test_the_attack_chart_shows_no_n_for_a_refused_bpv():
    chart = AttackChart()
    chart.act("bpv", "145")
    assert ">464<" in chart.html
    chart.act("bpv", "14five")
    assert ">464<" not in chart.html


def test_a_run_of_tactics_goes_when_its_figures_change_or_are_refused():
    lab = TacticsLab()
    lab.act("run", {"games": "5", "damage_1": "900"})
    assert "Turns to kill" in lab.html
    lab.type_in("speed", "20")
    assert "Turns to kill" not in lab.html
    lab.type_in("speed", "16")
    assert "Turns to kill" in lab.html
    lab.act("run", {"speed": "fast"})
    assert "Turns to kill" not in lab.html


def test_house_rules_are_not_downloaded_or_scored_past_a_refused_entry():
    editor, sent = HouseRules(), []
    editor.send = sent.append
    editor.act("part", "costs")
    editor.act("cost_0", "2")
    editor.act("cost_1", "dear")
    editor.act("download")
    assert not sent
    assert "Mend the marked entry first" in editor.html
    assert "Cost of 16 drones" not in editor.html
    editor.act("reset")
    assert "must be a number" not in editor.html


def test_the_roller_keeps_its_swaps_on_another_table_and_its_typed_dice_for_mending():
    roller = DroneRoller(dice=Dice(seed=1))
    typed = "11 " + "22 " + "34 " * 14
    roller.act("typed", {"dice": typed, "chit": "4"})
    assert f'value="{typed}"' in roller.html
    roller.act("swap", 1)
    roller.act("table", "y80")
    assert [str(result.drone) for result in roller.value[:2]] == [
        "Type I",
        "Type I, internal armor",
    ]
    roller.act("table", "main")
    roller.act("typed", {"dice": typed.replace("22", "45"), "chit": "4"})
    assert [str(result.drone) for result in roller.value[:2]] == ["Type I", "Type II"]
