"""A scenario is declared, and its moves are written once."""

import inspect
import json
import re
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.how_to import MODULE, leech

from sfbkit import Board, Counter, Dice, Direction, Game, Hex, RuleError, State, Table, board, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh


class Cargo(State):
    tons: int = 0


def load(state, tons: int, hold: Literal["fore", "aft"] = "fore", way: Direction | None = None):
    """Take on cargo."""
    return state.changed(tons=state.tons + tons).logged(f"{tons} {hold} {way}")


BIG = Table("Big", "d20", {"1-19": 1, 20: 100})


def gamble(state, dice):
    return state.changed(tons=BIG.roll(dice).result)


class Freighter(Game):
    scenario, start, moves, tables = "freighter", Cargo(), (load, gamble), (BIG,)


def test_a_moves_signature_gives_its_method_its_reading_and_its_save():
    game = Freighter()
    assert game.load(" 12 ", "AFT", way="c").tons == 12
    assert next(game.log()).text == "12 aft C"
    assert json.loads(saves.dumps(game))["events"][1] == {
        "move": "load",
        "tons": 12,
        "hold": "aft",
        "way": "C",
    }
    assert str(inspect.signature(game.load)) == "(tons, hold='fore', way=None, *, dice=None)"
    assert game.load.__doc__ == "Take on cargo."
    assert game.gamble(dice="20").tons == 100


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"tons": "many"}, "The tons must be a number"),
        ({"tons": -1}, "from 0 to"),
        ({"tons": 1, "hold": "keel"}, "one of: fore, aft"),
        ({}, "needs its “tons”"),
        ({"tons": 1, "speed": 3}, "takes no “speed”"),
    ],
)
def test_bad_details_are_refused_before_the_move_sees_them(details, cause):
    game = Freighter()
    with pytest.raises(RuleError, match=cause):
        game.load(**details)
    assert game.played == 1


def test_a_slip_in_a_declaration_is_named():
    def forgetful(state):
        state.changed(tons=1)

    def misspelt(state):
        return state.changed(tuns=1)

    def undo(state):
        return state

    slips = type(
        "Slips", (Game,), {"scenario": "slips", "start": Cargo(), "moves": (forgetful, misspelt)}
    )
    with pytest.raises(TypeError, match="forgetful must return the next state"):
        slips().forgetful()
    with pytest.raises(TypeError, match="Cargo has no tuns"):
        slips().misspelt()
    with pytest.raises(RuleError, match="cannot be called “undo”"):
        type("Clash", (Game,), {"moves": (undo,)})


@pytest.mark.parametrize(
    ("use", "rules", "words"),
    [
        (sh.Game, hoh.Rules(), "Rules of The Space Hunter; got those of Hunter or Hunted"),
        (sh.total_damage, hoh.Rules(), "got those of Hunter or Hunted"),
        (hoh.Game, sh.Rules(), r"Rules of Hunter or Hunted\?; got those of The Space Hunter"),
        (leech.StarLeech, sh.Rules(), "Rules of The Star Leech; got those of The Space Hunter"),
    ],
)
def test_another_scenarios_rules_are_named(use, rules, words):
    with pytest.raises(RuleError, match=words):
        use(rules=rules)


class Convoy(Game):
    scenario, moves = "convoy", (board,)
    start = Board(
        [
            Counter("Tug", "ship", "4015", "B", 16),
            Counter("Dock", "base", "3010"),
            Counter("Io", "planet", "2520"),
        ]
    )


@given(st.lists(st.sampled_from(["next_event", "next_impulse", "left", "right"]), max_size=40))
def test_a_paper_map_that_follows_the_log_stays_right_round_planets_and_bases(steps):
    game = Convoy()
    paper = {"Tug": (40, 15), "Dock": (30, 10), "Io": (25, 20)}
    for step in steps:
        state = game.play(step) if step.startswith("next") else game.steer(step)
        for line in state.log:
            if line.kind == "float":
                shift = dict(re.findall(r"(column|row) ([+−]\d+)", line.text))
                across, down = (int(shift.get(k, "0").replace("−", "-")) for k in ("column", "row"))
                paper = {name: (c + across, r + down) for name, (c, r) in paper.items()}
            elif found := re.search(r"(\d\d)(\d\d), heading", line.text):
                paper[line.piece] = int(found[1]), int(found[2])
        assert paper == {unit.name: state.on_table(unit.hex) for unit in state.units}
        assert Hex(*paper["Tug"]).on_map
    assert game.state.unit("Io").hex == Hex(25, 20)
    assert saves.loads(saves.dumps(game)).state == game.state


def test_a_planet_cannot_be_set_going():
    for attempt in (
        lambda: Convoy().set_speed(3, "Io"),
        lambda: Counter("Io", "planet", "0101", speed=1),
    ):
        with pytest.raises(RuleError, match="Io is a planet, and cannot move"):
            attempt()


def test_a_monster_that_only_rules_move_has_no_heading_or_speed():
    _, monster, cutter = (line.text for line in leech.StarLeech().log())
    assert cutter == "Cutter starts in 1914, heading C, at speed 4."
    assert monster == "Leech starts in 2215."


def test_the_how_tos_game_is_won_lost_and_scored_by_its_ladder():
    game = leech.StarLeech(dice=Dice.scripted("11" * 20))  # the leech never moves
    game.set_speed(0)
    game.place("2214")
    game.fire(dice="1")
    while game.state.turn == 1:
        game.next_impulse()
    game.fire(dice="2")
    assert (game.state.hits, game.verdicts[0].level) == (24, "Victory")
    with pytest.raises(RuleError, match="game is over"):
        game.next_impulse()
    lost = leech.StarLeech(dice=Dice.scripted("66" * 5))  # three hexes a time, from 15 away
    while not lost.state.ending:
        lost.next_event()
    assert (lost.state.clock, lost.verdicts[0].level) == (40, "Defeat")


def test_the_how_to_is_short():
    assert len([line for line in MODULE.splitlines() if line.strip()]) <= 60


def test_a_detail_may_be_a_float_a_list_or_one_of_a_few_numbers():
    def stow(state, hold: Literal[1, 2], share: float, crates: list[int]):
        return state.logged(repr((hold, share, crates)))

    game = type("Barge", (Game,), {"scenario": "barge", "moves": (stow,)})()
    game.stow("2", "1,5", ["3", 4])
    game.stow(1, 1 / 3, [])
    lines = [line.text for line in saves.loads(saves.dumps(game)).log()]
    assert lines == [repr((1, 1 / 3, [])), "(2, 1.5, [3, 4])"]
    with pytest.raises(RuleError, match="one of: 1, 2; got 3"):
        game.stow(3, 1, [])


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"start": Cargo}, "got the class Cargo"),
        ({"moves": load}, "“moves” must be a list"),
        ({"tables": BIG}, "“tables” must be a list"),
        ({"start": Cargo(), "ladders": [leech.LADDER]}, "“leech”, which Cargo lacks"),
    ],
)
def test_a_slip_in_a_game_class_is_named_before_play(slip, cause):
    with pytest.raises(RuleError, match=cause):
        type("Slip", (Game,), slip)


def lay_mine(state, where: Hex):
    return state.changed(units=(*state.units, Counter("Mine", "base", where)))


class Minefield(Game):
    scenario, correctable = "minefield", True
    start = Board(units=[Counter("Layer", "ship", "4115", "B")])
    moves = board, lay_mine


def test_a_hex_number_is_read_on_the_map_as_it_has_floated():
    game = Minefield()
    game.place(Hex(46, 15))
    assert game.state.offset != (0, 0)
    game.lay_mine(str(game.state.on_table(Hex(46, 17))))
    for each in game, saves.loads(saves.dumps(game)):
        assert each.state.range_between("Layer", "Mine") == 2
    game.correct(3)
    assert game.state.unit("Mine").hex == (46, 17)
    game.correct(3, where=str(game.state.on_table(Hex(46, 18))))
    assert game.state.unit("Mine").hex == (46, 18)

    # A save has always held the hex of the plane.
    released = saves.dumps(game).replace("[46, 18]", '"4015"')
    assert saves.loads(released).state.unit("Mine").hex == (40, 15)
