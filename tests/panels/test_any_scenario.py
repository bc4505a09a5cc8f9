"""The panels and figures that work on any table, ladder or declared scenario."""

import re
from html import unescape

import ipywidgets
import pytest
from IPython.core.formatters import DisplayFormatter
from support.how_to import leech
from support.tally import Tally

import sfbkit_widgets as show
from sfbkit import Dice, RuleError, Table, saves, victory
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh


def text(panel):
    return " ".join(unescape(re.sub("<[^>]+>", " ", panel.html)).split())


def test_a_roller_rolls_reads_typed_dice_and_follows_its_inputs():
    roller, seen = show.TableRoller(leech.GUNS, Dice.scripted("6"), column=5), []
    roller.observe(lambda change: seen.append(change.new.result), "value")
    roller.act("roll")
    roller.act("typed", {"dice": "1"})
    roller.act("column", "0–2")
    assert seen == [0, 6, 12]
    roller.act("typed", {"dice": "1 2"})
    assert "Give each die of d6; got 2" in text(roller)
    assert roller.faces == (1,)
    with pytest.raises(RuleError, match="column must be one of"):
        roller.column = "far"
    assert (roller.column, roller.value.result) == ("0–2", 12)


@pytest.mark.parametrize(
    "table",
    [
        hoh.DRONES,
        hoh.MINE_CHIT,
        sh.ATTACK_CHART,
        sh.MCIDS,
        sh.RESEARCH,
        Table("<b>", "d20", {"1+": "<i>"}),
    ],
    ids=repr,
)
def test_a_roller_takes_any_table_in_place_of_its_own(table):
    roller = show.TableRoller(leech.GUNS, faces=1)
    roller.table = table
    assert roller.value is None
    roller.act("roll")
    assert roller.value.result == table.lookup(roller.value.total, roller.column)
    assert roller.html.count("aria-current") == 1
    assert "<i>" not in roller.html


def test_a_calculators_facts_are_traits_that_link():
    calculator = show.LadderCalculator(leech.LADDER, leech="Dead", layout={"width": "20em"})
    slider, menu = ipywidgets.IntSlider(4), ipywidgets.Dropdown(options=["dead", "fed"])
    ipywidgets.link((slider, "value"), (calculator, "turn"))
    ipywidgets.link((menu, "value"), (calculator, "leech"))
    assert (calculator.value.level, calculator.layout.width) == ("Draw", "20em")
    assert "−1 level : turn is over 3" in text(calculator)
    calculator.act("turn", "2")
    calculator.act("leech", "fed")
    assert (slider.value, menu.value, calculator.value.level) == (2, "fed", "Defeat")
    for name, bad in (("turn", "abc"), ("leech", "asleep"), ("value", 3)):
        with pytest.raises(RuleError):
            setattr(calculator, name, bad)
    assert calculator.value.level == "Defeat"
    with pytest.raises(TypeError, match="no input called lech"):
        show.LadderCalculator(leech.LADDER, lech="dead")


def test_a_calculator_scores_both_of_the_duels_sides_and_shows_a_gap():
    both = show.LadderCalculator(*hoh.PRINTED.ladders, d4="damaged", ycs="damaged", bpvse=12)
    assert repr(both) == "<LadderCalculator: Marginal Loss, Marginal Victory>"
    gappy = victory.Ladder(
        ["Loss", "Win"], {"title": ["lost", "kept"]}, [victory.Clause("Win", title="kept")]
    )
    calculator = show.LadderCalculator(gappy)
    assert (calculator.value, "No clause fits" in text(calculator)) == (None, True)
    calculator.title_ = "kept"
    assert calculator.value.level == "Win"


def test_a_play_panel_has_forms_own_dice_undo_and_saves():
    panel = show.PlayPanel(leech.StarLeech)
    assert panel.value is None
    panel.act("own_dice", True)
    panel.act("start", {})
    panel.act("move_place", {"place hex": "22x4"})
    assert "A hex is four digits" in text(panel)
    panel.act("move_place", {"place hex": "2214"})
    panel.act("move", "fire")
    assert "Roll a die for the Guns table" in text(panel)
    panel = show.PlayPanel(leech.StarLeech)  # as after a reload
    panel.act("die", "3")
    assert panel.value.hits == 8
    panel.act("undo")
    assert panel.value.hits == 0
    panel.game.fire(dice="1")
    assert (panel.value.hits, "The guns score 12" in text(panel)) == (12, True)
    other = show.PlayPanel(leech.StarLeech())
    other.act("import_file", saves.dumps(panel.game).encode())
    assert other.value == panel.value


def test_a_play_panel_ends_with_the_ladders_verdict():
    panel = show.PlayPanel(leech.StarLeech(dice=Dice.scripted("66" * 5)))
    while not panel.value.ending:
        panel.act("move", "next_event")
    assert "The leech reaches Haven. Result Defeat" in text(panel)


def test_a_play_panel_needs_no_map_but_refuses_secrets():
    panel = show.PlayPanel(Tally)
    panel.act("start", {})
    panel.act("move_add", {"add points": ""})
    assert "Fill this in." in text(panel)
    panel.act("move_add", {"add points": "7"})
    assert panel.value.rolled == (7,)
    with pytest.raises(RuleError, match="secret moves"):
        show.PlayPanel(hoh.Game)


def test_a_play_aid_holds_every_declaration():
    aid = show.play_aid(leech.StarLeech)
    for words in ("Haven 0715", "Crawl (SM99.41)", "55.6%", "leech dead", "earlier letter"):
        assert words in text(aid)


def test_a_figure_is_plain_html_by_itself_and_a_widget_in_a_box():
    figure = show.chart(leech.CRAWL.odds())
    shown, _ = DisplayFormatter().format(figure)
    assert shown.keys() == {"text/plain", "text/html"}
    assert len(shown["text/html"]) < 8_000
    assert ".sfb-bars" in shown["text/html"] and ".sfb-duel" not in shown["text/html"]
    assert figure.comm is None
    box = ipywidgets.VBox([figure])
    assert box.get_state()["children"] == [f"IPY_MODEL_{figure.comm.comm_id}"]
    assert figure.get_state()["value"] == shown["text/html"]


def sealed_duel():
    duel = hoh.Game(dice=Dice(seed="private"))
    duel.roll_load("11" * 16 + "6")
    duel.seal()
    duel.launch(duel.load_out.at("rack 1")[0].number)
    return duel


VALUES = {
    "a table": (lambda: leech.GUNS, "33.3%"),
    "a ladder": (lambda: hoh.PRINTED.klingon, "Astounding Victory"),
    "the duel's rules": (hoh.Rules, "The fuel limit"),
    "house rules": (lambda: sh.Rules(attack_range=8), "changed"),
    "a result": (lambda: hoh.score("damaged", "damaged", 12), "BPVSE is over 10"),
    "a verdict": (lambda: hoh.score("damaged", "damaged", 12).kzinti, "Marginal Victory"),
    "findings": (hoh.check, "No Kzinti clause fits"),
    "a distribution": (lambda: hoh.DRONES.total_cost(), "<svg"),
    "a hunt": (sh.Game, "starts in 1215"),
    "a duel": (sealed_duel, "D4 against YCS"),
}


@pytest.mark.parametrize(("make", "words"), VALUES.values(), ids=VALUES)
def test_a_value_has_a_short_repr_and_shows_itself_richly_with_no_secret(make, words):
    shown, _ = DisplayFormatter().format(make())
    assert len(shown["text/plain"]) < 100
    assert words in shown["text/html"]
    assert not re.search("Type III|Launched|private", str(shown))


def test_tab_offers_each_packages_api():
    assert {"score", "Game", "DRONES", "check"} <= set(dir(hoh)) == set(hoh.__all__)
    assert {"Game", "simulate"} <= set(dir(sh)) == set(sh.__all__)
    assert {"chart", "PlayPanel"} <= set(dir(show))


def test_a_clause_with_no_name_has_no_empty_box_for_one():
    assert "<code>" not in show.ladder_table(leech.LADDER, names=True).html


def test_a_scenario_whose_name_begins_with_anothers_keeps_its_own_games():
    class Hard(leech.StarLeech):
        scenario = f"{leech.StarLeech.scenario}_hard"

    hard = show.PlayPanel(Hard)
    hard.start_as_offered()
    assert show.PlayPanel(leech.StarLeech).game is None
    again = show.PlayPanel(Hard)
    again.act("list_games")
    assert type(again.game) is Hard
    assert re.search(r"Started \d{4}-\d\d-\d\d \d\d:\d\d ", text(again))
