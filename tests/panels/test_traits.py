"""The chapters' panels at the prompt: inputs are traits, and the result is `value`."""

import ipywidgets
import pytest
from traitlets import TraitError

from sfbkit import Dice, RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit_widgets import AttackChart, DroneRoller, HouseRules, VerdictMap, VictoryCalculator

DUEL_PANELS = [DroneRoller, VictoryCalculator, VerdictMap]
SOURCES = {
    "IntSlider": lambda: ipywidgets.IntSlider(2),
    "FloatSlider": lambda: ipywidgets.FloatSlider(2),
    "Dropdown": lambda: ipywidgets.Dropdown(options=range(7), value=2),
}


def heard(panel, name):
    news = []
    panel.observe(lambda change: news.append(change.new), name)
    return news


def test_keywords_set_the_calculator_and_its_value_is_the_score():
    rules = hoh.Rules(switches="both-crippled")
    ending = {"d4": "crippled", "ycs": "Crippled", "bpvse": 20, "fast_turns": 3, "rules": rules}
    assert VictoryCalculator(**ending).value == hoh.score(**ending)
    calculator = VictoryCalculator(d4="crippled", bpvse=12)
    assert calculator.value == hoh.score("crippled", "undamaged", 12)


@pytest.mark.parametrize("kind", [*DUEL_PANELS, AttackChart])
def test_layout_is_passed_on_and_the_other_scenarios_rules_are_named(kind):
    panel = kind(layout={"width": "20em"})
    assert panel.layout.width == "20em"
    other = sh.Rules() if kind in DUEL_PANELS else hoh.Rules()
    with pytest.raises(RuleError, match=f"those of {other.title}"):
        panel.rules = other
    with pytest.raises(TypeError, match="no input called colour"):
        kind(colour="red")


@pytest.mark.parametrize(
    ("kind", "name", "bad"),
    [
        (VictoryCalculator, "bpvse", "abc"),
        (VictoryCalculator, "d4", "fine"),
        (VictoryCalculator, "shuttles", 1.5),
        (VictoryCalculator, "value", None),
        (VerdictMap, "out_of_fuel", "maybe"),
        (DroneRoller, "era", "y90"),
        (HouseRules, "spent", 17),
        (HouseRules, "rules", "house"),
        (HouseRules, "part", "attack_chart"),
        (AttackChart, "hexes", 7),
        (AttackChart, "bpv", 0),
    ],
)
def test_a_bad_value_is_refused_and_nobody_hears_of_it(kind, name, bad):
    panel = kind()
    before, news = (getattr(panel, name), panel.value, panel.html), heard(panel, name)
    with pytest.raises(RuleError):
        setattr(panel, name, bad)
    assert (getattr(panel, name), panel.value, panel.html) == before
    assert not news


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (VictoryCalculator, "bpvse"),
        (VictoryCalculator, "fast_turns"),
        (VictoryCalculator, "drones"),
        (VerdictMap, "bpvse"),
        (HouseRules, "spent"),
        (AttackChart, "hexes"),
        (AttackChart, "die"),
    ],
)
def test_a_link_runs_both_ways(kind, name, source):
    control, panel = SOURCES[source](), kind()
    ipywidgets.link((control, "value"), (panel, name))
    assert getattr(panel, name) == 2
    control.value = 5
    assert panel.html == kind(**{name: 5}).html
    setattr(panel, name, "3")
    assert control.value == 3
    panel.act(name, "4")
    assert control.value == 4


def test_a_figure_that_a_linked_slider_cannot_show_is_still_scored():
    slider, calculator = ipywidgets.IntSlider(max=15), VictoryCalculator()
    ipywidgets.link((slider, "value"), (calculator, "bpvse"))
    for typed, bpvse in ("10,5", 10.5), ("40", 40):
        calculator.act("bpvse", typed)
        assert calculator.value.bpvse == bpvse


def test_the_drawing_follows_a_figure_that_a_linked_list_refuses():
    menu, calculator = ipywidgets.Dropdown(options=[0, 10]), VictoryCalculator()
    ipywidgets.link((menu, "value"), (calculator, "bpvse"))
    with pytest.raises(TraitError):
        calculator.bpvse = 12
    assert calculator.html == VictoryCalculator(bpvse=12).html


def test_a_list_of_conditions_links_both_ways():
    menu, calculator = ipywidgets.Dropdown(options=["damaged", "crippled"]), VictoryCalculator()
    ipywidgets.link((menu, "value"), (calculator, "d4"))
    assert calculator.value == hoh.score("damaged", "undamaged")
    calculator.act("d4", "crippled")
    assert menu.value == "crippled"


def test_observers_hear_each_change_once_and_see_the_new_value():
    calculator, seen = VictoryCalculator(), []
    values = heard(calculator, "value")
    calculator.observe(lambda change: seen.append((change.new, calculator.value.bpvse)), "bpvse")
    calculator.bpvse = 12
    calculator.act("bpvse", "21")
    assert seen == [(12, 12), (21, 21)]
    assert values == [hoh.score("undamaged", "undamaged", net) for net in (12, 21)]


def test_the_supplies_last_set_are_those_scored():
    calculator = VictoryCalculator(shuttles=2, kzinti_options=1)
    assert calculator.value.bpvse == 3
    calculator.bpvse = 12
    assert (calculator.entry, calculator.value.bpvse) == ("net", 12)


def test_a_tap_that_sets_two_inputs_gives_one_value():
    squares, chart = VerdictMap(bpvse=12), AttackChart(hexes=2, die=1)
    results, damages = heard(squares, "value"), heard(chart, "value")
    squares.act("cell", "crippled/destroyed")
    chart.act("cell", "3 4")
    assert (results, damages) == ([hoh.score("crippled", "destroyed", 12)], [12])


def test_the_editor_drives_a_calculator():
    editor, calculator = HouseRules(), VictoryCalculator(bpvse=12)
    ipywidgets.dlink((editor, "value"), (calculator, "rules"))
    editor.act("threshold_0", "13")
    assert editor.value == editor.rules == hoh.Rules().with_thresholds({10: 13})
    assert "<strong>Tactical Victory</strong>" in calculator.html
    editor.act("reset")
    assert "<strong>Marginal Victory</strong>" in calculator.html


def test_setting_the_editors_rules_starts_again_from_them():
    editor, given = HouseRules(part="thresholds"), hoh.Rules().with_thresholds({10: 12})
    editor.act("threshold_1", "17")
    editor.act("threshold_2", "many")
    editor.rules = given
    assert "In place of 12" in editor.html
    assert not editor.mistakes
    editor.act("threshold_2", "25")
    assert editor.value.thresholds == (0, 12, 15, 25, 30)


def test_the_roller_gives_its_load_and_reads_it_again_under_new_rules():
    roller = DroneRoller(dice=Dice(seed=1), era="y80")
    loads = heard(roller, "value")
    roller.act("roll")
    roller.rules = hoh.Rules(drones_y80=hoh.DRONES)
    assert loads == [table.roll(Dice(seed=1)) for table in (hoh.DRONES_Y80, hoh.DRONES)]
    assert not roller.has_trait("dice")


def test_the_attack_chart_gives_its_damage():
    chart = AttackChart(hexes=2)
    assert (chart.hexes, chart.value) == (2, None)
    chart.die = 1
    assert chart.value == 30
    chart.rules = sh.Rules(attack_chart=[[7] * 6] * 6)
    assert chart.value == 7
