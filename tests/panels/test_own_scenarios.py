"""Scenarios as people write them: what they declare is what is played, saved and scored."""

import re
from dataclasses import field
from enum import Enum, StrEnum, auto
from html import unescape
from typing import Literal

import pytest

from sfbkit import (
    Board,
    Counter,
    Dice,
    Game,
    Hex,
    RuleError,
    Rules,
    Ruling,
    Rulings,
    State,
    Table,
    board,
    saves,
)
from sfbkit import space_hunter as sh
from sfbkit.victory import Clause, Ladder, at_least
from sfbkit_widgets import HouseRules, PlayPanel

LADDER = Ladder(
    ["Loss", "Win"], {"hull": int}, [Clause("Win", name="whole", hull=at_least(10))], "Loss"
)


class Weapon(StrEnum):
    PHASER = "phaser"
    PHOTON = "photon"


class Crew(Enum):
    GREEN = auto()
    ELITE = auto()


class Figures(Rules):
    ladder: Ladder = LADDER
    turn_limit: int | None = None
    factor: int | float = 1
    costs: dict[str, float] = field(default_factory=dict)
    muster: Table = Table("Muster", "d6", {"1-5": Crew.GREEN, 6: Crew.ELITE})


class Ship(State):
    hull: int = 5


def declared(*moves, name="trial", **more):
    return type("Trial", (Game,), {"scenario": name, "start": Ship(), "moves": moves, **more})


def started(kind, **inputs):
    panel = PlayPanel(kind, **inputs)
    panel.start_as_offered()
    return panel


def text(panel):
    return " ".join(unescape(re.sub("<[^>]+>", " ", panel.html)).split())


def end(state, damage: int = 0):
    return state.changed(hull=state.hull - damage).ended("It is over.")


def test_a_house_ladder_scores_the_game():
    kind = declared(end, ladders=[LADDER], rules_type=Figures)
    panel = started(kind, rules=Figures(ladder=LADDER.with_clause("whole", hull=at_least(3))))
    panel.game.end()
    assert [verdict.level for verdict in panel.game.verdicts] == ["Win"]
    assert "Result Win" in text(panel)


def test_an_ending_that_no_ladder_can_score_still_shows():
    kind = declared(end, ladders=[LADDER])
    started(kind).game.end(damage=7)
    assert re.search("It is over.*cannot be scored.*Hull must be", text(PlayPanel(kind)))


def test_a_move_gets_its_details_as_its_hints_say():
    def fire(state, weapon: Weapon, power: int | float):
        return state.logged(f"{weapon is Weapon.PHOTON} {2 * power}")

    game = declared(fire)()
    said = [game.fire(*details).last_move for details in [("photon", 1.5), (Weapon.PHASER, "-2")]]
    assert said == ["True 3.0", "False -4"]


def test_a_form_offers_each_default():
    def aim(state, crew: Crew = Crew.ELITE, at: Hex = Hex(10, 10), overload=False):  # noqa: B008
        return state

    html = started(declared(aim)).html
    assert '<option value="elite" selected>' in html
    assert 'name="aim at" value=""' in html
    assert '<input type="checkbox" name="aim overload">' in html


def test_house_rules_are_saved_as_they_are_or_not_at_all():
    kind = declared(end, rules_type=Figures)
    rules = Figures(turn_limit=8, factor=1.5, costs={"mine": 2.5})
    assert "the turn limit is 8, not none; the factor is 1.5, not 1" in text(
        started(kind, rules=rules)
    )
    again = PlayPanel(kind).game.rules
    assert (again.turn_limit, again.factor, again.costs) == (8, 1.5, {"mine": 2.5})

    game = kind(rules=Figures(muster=Table("Muster", "d6", {"1-6": Crew.ELITE})))
    for keep in saves.dumps, PlayPanel:
        with pytest.raises(RuleError, match="The muster cannot be saved"):
            keep(game)
    assert game.end().ending


def test_a_set_up_cannot_drop_the_rules_that_were_chosen():
    def set_up(rules):
        return Ship(hull=9)

    kind = declared(set_up, rules_type=Figures)
    assert kind().state.hull == 9
    with pytest.raises(RuleError, match="rules=rules"):
        kind(rules=Figures(turn_limit=8))


def test_a_variant_needs_a_name_and_leaves_its_parent_alone():
    parent = declared(end, rulings=Rulings(Ruling("ties", "Ties", "X1.1", "Up.", "Down.")))
    saved = saves.dumps(parent(rules=parent.rules_type(switches=["ties"])))
    with pytest.raises(RuleError, match="“scenario” of its own"):
        type("Hard", (parent,), {"start": Ship(hull=1)})
    hard = type("Hard", (parent,), {"scenario": "hard", "rulings": Rulings()})
    assert saves.loads(saved).rules.switches == {"ties"}
    assert (parent.rules_type.title, hard.rules_type.title) == ("trial", "hard")


def test_a_die_that_no_table_has_can_be_typed():
    def shoot(state, dice):
        return state.logged(f"{dice.roll(sides=20)} and {dice.roll(sides=20)}")

    panel = started(declared(shoot))
    panel.act("own_dice", True)
    panel.act("move", "shoot")
    panel.act("type_dice", {"dice": "17 12"})
    assert panel.value.last_move == panel.game.shoot(dice="17 12").last_move == "17 and 12"
    with pytest.raises(RuleError, match="Another die"):
        panel.game.shoot(dice="12")
    with pytest.raises(RuleError, match="sides=20"):
        Dice().roll(20)


def test_a_move_that_was_edited_says_why_the_autosave_stops():
    def pick(state, number: int):
        return state

    started(declared(pick)).game.pick(3)

    def pick(state, number: int):
        return state.logged("abc"[number])

    panel = PlayPanel(declared(pick))
    panel.act("list_games")
    assert "The move “pick” failed. IndexError" in text(panel)


def test_counters_can_be_added_placed_and_named_by_hex():
    def launch(state, path: list[Hex]):
        return state.with_unit(Counter("Gig", "shuttle", path[-1]))

    panel = started(declared(board, launch, start=Board([Counter("Tug", "ship", "4115")])))
    state = panel.game.place(Hex(46, 15))
    assert panel.game.launch([str(state.on_table((46, 17)))]).range_between("Tug", "Gig") == 2
    panel.act("flying", "Gig")
    panel.act("tool", "Place")
    assert re.search('name="place unit">[^/]*/option><option value="Gig" selected', panel.html)


def test_house_rules_that_are_written_as_a_subclass_are_saved():
    class Weak(sh.Rules):
        kill_damage = 100

    class Odd(sh.Rules):
        moons: int = 2

    assert saves.loads(saves.dumps(sh.Game(rules=Weak()))).rules.kill_damage == 100
    with pytest.raises(RuleError, match="Odd"):
        saves.dumps(sh.Game(rules=Odd()))


def test_the_ladder_that_the_rules_hold_scores_the_game_however_it_came_there():
    easy = LADDER.with_clause("whole", hull=at_least(3))

    class Easy(Figures):
        ladder = easy

    class Sides(Rules):
        sides: tuple[Ladder, ...] = (LADDER,)

    def set_up(rules):
        return Ship(rules=rules.replace(ladder=easy))

    games = [
        declared(ladders=[LADDER], rules_type=Easy)(),
        declared(set_up, ladders=[LADDER], rules_type=Figures)(),
        declared(ladders=[LADDER], rules_type=Sides)(rules=Sides([easy])),
    ]
    assert [game.verdicts[0].level for game in games] == ["Win"] * 3

    kind = declared(end, ladders=[LADDER], rules_type=Figures)
    slip = Ladder(["Loss", "Win"], {"hul": int}, [Clause("Win")])
    started(kind, rules=Figures(ladder=slip)).game.end()
    assert "cannot be scored" in text(PlayPanel(kind))


def test_two_scenarios_share_figures_and_keep_their_own_rulings():
    class Shared(Rules):
        bonus: int = 0

    first, second = (
        declared(name=n, rules_type=Shared, rulings=Rulings(Ruling(n, n, "X1.1", "Up.", "Down.")))
        for n in ("first", "second")
    )
    assert first(rules=Shared(switches=["first"])).rules.switches == {"first"}
    assert second(rules=Shared(bonus=5)).rules.flipped("second").bonus == 5


def test_a_state_takes_a_default_from_a_factory_or_a_subclass():
    class Wounded(Ship):
        hull = 2
        shields: dict[int, int] = field(default_factory=lambda: {1: 20})

    assert (Wounded().hull, Wounded().shields, Ship().hull) == (2, {1: 20}, 5)


def test_a_literal_takes_its_own_values_and_a_later_die_may_be_the_larger():
    def shoot(state, dice, power: Literal[0.5, 1.5], crew: Literal[Crew.ELITE], hot: Literal[True]):
        return state.logged(f"{power} {crew.name} {hot} {dice.roll()} {dice.roll(sides=20)}")

    game = declared(shoot)()
    for details in (1.5, Crew.ELITE, True), ("1.5", "elite", "true"):
        assert game.shoot(*details, dice="3 15").last_move == "1.5 ELITE True 3 15"


def test_a_slip_in_a_table_of_numbers_is_marked():
    class Guns(Rules):
        guns: Table = Table("Guns", "d6", {"1-6": 4})

    editor = HouseRules(Guns())
    editor.act("rule_guns.rows.0.0", "1O")
    assert "takes numbers" in text(editor)
    editor.act("rule_guns.rows.0.0", "1,5")
    assert editor.value.guns.lookup(1) == 1.5


def test_the_panel_keeps_choices_and_says_what_is_done_and_due():
    def dig(state, depth: Literal["shallow", "deep"]):
        return state

    ships = [Counter(name, "ship", "1010", speed=32) for name in ("Tug", "Escort")]
    ties = Rulings(Ruling("ties", "Two ways", "X1.1", "Up.", "Down."))
    kind = declared(board, dig, start=Board(ships), rulings=ties)
    panel = started(kind, rules=kind.rules_type(switches=["ties"]))
    assert "the other reading of “Two ways”" in text(panel)
    panel.act("steer", "left")
    assert "Moving next, with no order yet: Escort." in text(panel)
    panel.act("tool", "Dig")
    panel.act("move_dig", {"dig depth": "deep"})
    assert '<option value="deep" selected>' in panel.html
    assert "Dig: done." in text(panel)

    over = started(declared(end))
    over.game.end()
    assert "Nothing happened" not in text(over)
