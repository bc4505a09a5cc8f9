"""What holds in any game, however it is played."""

import inspect
import random
import re
from collections import Counter
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.careless import anything

from sfbkit import Dice, Direction, RuleError, saves
from sfbkit.board import ORDERS
from sfbkit.space_hunter import Game, Rules, status

ROOT = Path(__file__).parents[3]
seeds = st.integers(0, 10**6)
few = settings(max_examples=12)


def random_move(game, chance):
    """A move that is often legal."""
    state, pick = game.state, chance.choice
    unit, hunter = pick(state.units_in_play), pick(state.hunters_in_play)
    near = hunter.hex.step(pick("ABCDEF"), chance.randrange(7))
    rare = [
        ("set_speed", {"speed": chance.randrange(33), "unit": unit}),
        ("steer", {"order": pick(list(ORDERS)), "unit": unit}),
        ("place", {"hex": near, "unit": unit}),
        ("use_device", {"unit": unit, "target": pick(state.pieces_in_play), "hex": near}),
        ("add_unit", {"kind": pick(["shuttle", "pf", "monster"]), "hex": near}),
        ("remove_unit", {"fate": "landed", "unit": unit}),
        ("restrain", {"means": "stasis", "hunter": hunter}),
        ("release", {"hunter": hunter}),
        ("fire_mcids", {"target": pick(["drone", unit]), "hunter": hunter}),
        ("score", {"damage": chance.randrange(1, 150), "hunter": hunter}),
        ("add_information", {"points": 90, "hunter": hunter}),
        ("strike", {"weapon": "probe", "hunter": hunter}),
    ]
    name, details = (
        pick(rare) if chance.random() < 0.3 else (pick(["next_event"] * 3 + ["next_impulse"]), {})
    )
    with suppress(RuleError):
        if asked := status.question(state):
            getattr(game, asked.move)(pick(asked.options))
        getattr(game, name)(**details)


def random_game(seed, moves=250):
    chance = random.Random(seed)
    game = Game(
        labs=4,
        others=[{"speed": 12}] * chance.randrange(3),
        hunters=chance.randint(1, 4),
        player_steers=chance.random() < 0.3,
        research=chance.random() < 0.3,
        watch_range=chance.choice([0, 0, 8]),
        rules=Rules(switches=chance.sample(["truce", "frustration"], chance.randrange(3))),
        dice=Dice(seed),
    )
    for _ in range(moves):
        if not game.state.ending:
            random_move(game, chance)
    return game


@few
@given(seeds)
def test_a_free_hunter_jumps_on_its_charts_impulses_straight_and_1_to_6_hexes(seed):
    game = Game(dice=Dice(seed), speed=seed % 33)
    for _ in range(20 * 32):
        start = game.hunters[0].hex
        state = game.next_impulse()
        if state.impulse == 1:
            speed = sum(state.log[0].dice)
        due = state.impulse * speed // 32 > (state.impulse - 1) * speed // 32
        (hunter,) = state.hunters
        assert (hunter.hex != start) == due
        if due:
            assert 1 <= hunter.strength <= 6
            assert hunter.hex in [start.step(way, hunter.strength) for way in Direction]


@few
@given(seeds)
def test_no_hunter_attacks_a_unit_twice_in_a_turn(seed):
    attacks = [line for line in random_game(seed).log() if line.kind == "attack" and line.dice]
    counts = Counter((line.turn, line.text.split(" attacks ")[0], line.piece) for line in attacks)
    assert set(counts.values()) <= {1}


@few
@given(seeds)
def test_floating_changes_no_range_or_bearing_and_shows_all_that_can_fit(seed):
    for _, _, state in random_game(seed, 120).entries():
        if state.ending:
            continue
        plane = [piece.hex for piece in state.pieces_in_play]
        table = [state.on_table(hex) for hex in plane]
        for (a, b), (c, d) in zip(combinations(plane, 2), combinations(table, 2), strict=True):
            assert a.offset_to(b) == c.offset_to(d)
        assert state.on_table(state.ships_in_play[0].hex).on_map
        columns, rows = zip(*plane, strict=True)
        if max(columns) - min(columns) <= 40 and max(rows) - min(rows) <= 29:
            assert all(hex.on_map for hex in table)


@few
@given(seeds)
def test_mates_stay_together_and_every_state_can_be_described(seed):
    for _, _, state in random_game(seed).entries():
        assert status.due_next(state).endswith(".")
        for hunter in state.hunters_in_play:
            assert "None" not in status.behavior(state, hunter) + status.kill_outlook(state, hunter)
            if hunter.mate:
                mate = state.hunter(hunter.mate)
                assert (mate.mate, mate.hex) == (hunter.name, hunter.hex)


@few
@given(seeds)
def test_every_log_line_names_a_rule_of_the_chapter(seed):
    chapter = (ROOT / "book/space-hunter.ipynb").read_text(encoding="utf-8")
    defined = set(re.findall(r"(?:# |\*\*)\((SM___\.\d+)\)", chapter))
    assert {line.rule for line in random_game(seed).log()} <= defined


@few
@given(seeds)
def test_undo_save_and_load_change_nothing(seed):
    game = random_game(seed, 150)
    history = list(game.entries())
    game.seek(1 + seed % game.played)
    copy = saves.loads(saves.dumps(game))
    for event in game.undone:
        copy.play(event.move, **event.details)  # with its own dice, which must be the same
    assert list(copy.entries()) == history


@few
@given(seeds)
def test_next_event_is_only_a_run_of_impulses(seed):
    by_event, by_impulse = (Game(hunters=2, speed=9, dice=Dice(seed)) for _ in range(2))
    while by_event.turn < 6 or by_event.state.paused:
        by_event.next_event()
    while by_impulse.state.clock < by_event.state.clock:
        by_impulse.next_impulse()
    assert by_event.state.changed(log=(), effort=0) == by_impulse.state.changed(log=(), effort=0)


GOOD = {
    "steer": {"order": "left"},
    "choose_direction": {"direction": "A"},
    "watch": {"range": 3},
    "set_speed": {"speed": 3},
    "place": {"hex": "0101"},
    "add_unit": {"kind": "pf"},
    "remove_unit": {"fate": "destroyed"},
    "use_device": {"hex": "0101"},
    "restrain": {"means": "stasis"},
    "choose_shield": {"shield": 1},
    "fire_mcids": {"target": "drone"},
    "score": {"damage": 1},
    "set_labs": {"labs": 1},
    "add_information": {"points": 1},
    "set_finding": {"finding": "probe"},
    "strike": {"weapon": "probe"},
}
MOVES = [move for move in Game.move_types if move != "set_up"]


def details_of(move):
    return list(Game.move_types[move].details)


@given(anything | st.sampled_from(["", "abc", -1, "²", 10**9, [[1], [2]]]))
def test_any_value_in_any_move_is_played_or_refused_and_loses_nothing(value):
    game = Game(hex="3015", speed=1, research=True, dice=Dice(1))
    before = game.next_impulse()
    for move in MOVES:
        for detail in [*details_of(move), "dice"]:
            try:
                after = getattr(game, move)(**GOOD.get(move, {}) | {detail: value})
            except RuleError:
                assert game.state is before
            else:
                assert saves.loads(saves.dumps(game)).state == after
                game.undo()


@given(anything)
def test_any_value_in_the_set_up_is_played_or_refused(value):
    set_ups = [{name: value} for name in inspect.signature(Game).parameters]
    set_ups += [{"others": [value]}, {"others": [{"kind": value}]}, {"hunters": [value]}]
    for set_up in set_ups:
        try:
            game = Game(**set_up)
        except RuleError:
            continue
        assert saves.loads(saves.dumps(game)).state == game.state


@pytest.mark.parametrize("move", Game.move_types)
def test_the_manual_lists_each_move_with_its_details(move):
    manual = (ROOT / "docs" / "space-hunter.md").read_text(encoding="utf-8")
    (row,) = (line for line in manual.splitlines() if line.startswith(f"| `{move}` |"))
    listed = row.split("|")[2].replace("`", "").replace("*", "").replace(",", " ").split()
    assert listed == details_of(move)


def test_the_format_1_sample_opens_with_every_move_and_its_outcome():
    game = saves.loads((ROOT / "tests/samples/format-1/space-hunter.json").read_bytes())
    assert {event.move for event in game.events} == {*Game.move_types} - {"fire", "correct_sheet"}
    assert str(game.report()).splitlines()[:7] == [
        "Victory: the Space Hunter is destroyed.",
        "Played through turn 1, impulse 16.",
        "V was 155, so N was 496.",
        "Hunter 1: destroyed, after 30 damage and 496 points of information.",
        "Cruiser: still in play; it took 20 damage from the attack chart.",
        "Shuttle 1: landed; it took 4 damage from the attack chart.",
        "A player chose the directions of the jumps (SM___.61).",
    ]
    assert (str(game.hunters[0].hex), str(game.units[0].hex)) == ("3019", "2617")


def test_the_format_3_sample_opens_with_its_sheet_as_marked():
    game = saves.loads((ROOT / "tests/samples/format-3/space-hunter.json").read_bytes())
    sheet = game.units[0].sheet
    assert (sheet.shields, sheet.internals, sheet.turn_mode) == ((0, 20, 0, 15, 15, 20), 35, 4)
    assert (sheet.working, sheet.ready(game.turn), game.hunters[0].damage) == ((9, 5), (9, 3), 28)


def test_the_format_1_sample_of_breeding_on_a_floating_map_ends_as_it_did_when_saved():
    game = saves.loads((ROOT / "tests/samples/format-1/space-hunter-breeding.json").read_bytes())
    assert (game.state.ending, game.turn, game.impulse) == ("hunter destroyed", 4, 4)
    assert [hunter.hex for hunter in game.hunters] == [(14, 3), (-8, 7), (0, 3)]
    assert (game.units[0].hex, game.state.offset) == ((30, 0), (12, 15))
