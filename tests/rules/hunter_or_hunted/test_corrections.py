"""Correcting the log, what an undo cannot take back, and the longest games."""

import json
import time
import tracemalloc
from itertools import cycle, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.duels import attempt, rolled, sealed, secret_move
from support.tally import Tally

from sfbkit import Dice, RuleError, journal, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit.history import MAX_EVENTS, MAX_REPLAYED

SAMPLE = Path(__file__).parents[2] / "samples/format-2/hunter-or-hunted.json"


def played_afresh(events):
    """The state after these events, or None if one is illegal."""
    game = hoh.Game.before_set_up(hoh.Rules(), Dice())
    try:
        return [game.replay(event) for event in events][-1]
    except RuleError:
        return None


@settings(max_examples=30)
@given(st.randoms(use_true_random=True))
def test_a_corrected_game_is_the_game_that_had_no_mistake(rng):
    game = sealed()
    for _ in range(6):
        for _ in range(8):
            attempt(game, *rng.choice([secret_move(rng), ("next_turn",), ("go_fast",)]))
        log = {entry.number: entry.event for entry in reversed(list(game.entries()))}
        number, before = rng.choice(list(log)[1:]), game.state
        other = rng.choice([None, *list(log.values())[3:]])
        expected = played_afresh(filter(None, (log | {number: other}).values()))
        mend = ("correct", number, other.move) if other else ("strike_out", number)
        if other and (other.details or number == 2):
            mend = ("set_entry", number, other)
        assert attempt(game, *mend) == bool(expected)
        if expected:
            assert game.state == expected
            game.undo()
            assert game.state == before
            game.redo()
    assert saves.loads(saves.dumps(game)).state == game.state
    assert journal.read(journal.dumps(game)).game.state == game.state


def test_a_dropped_option_is_the_same_one_after_a_correction():
    game = hoh.Game()
    game.set_combat_bpv(80)
    for name in "ABC":
        game.buy_option(name, 1)
    game.drop_option(2)
    game.strike_out(3)
    game.correct(4, cost=5)
    assert [option.name for option in game.table.options.bought] == ["C"]
    with pytest.raises(RuleError, match="Removed B"):
        game.strike_out(4)


class MendableTally(Tally):
    correctable = True


def test_a_correction_never_rolls_other_dice():
    game, stream = MendableTally(Dice(seed=3)), Dice(seed=3).rolls(3)
    for dice in (None, "6", None):
        game.play("roll", dice)
    for refused in (lambda: game.strike_out(2), lambda: game.correct(2, dice="1")):
        with pytest.raises(RuleError, match="dice"):
            refused()
    game.correct(3, dice="5")
    game.strike_out(4)
    game.play("roll", count=2)
    assert game.rolled == (stream[0], 5, *stream[1:])


def test_only_an_entry_of_a_scenario_that_allows_it_can_be_corrected():
    tally = Tally()
    tally.play("roll")
    for game, entry, cause in [
        (tally, 2, "Use undo"),
        (sealed(), 1, "set-up"),
        (sealed(), 9, "no"),
    ]:
        with pytest.raises(RuleError, match=cause):
            game.strike_out(entry)


def test_a_save_cannot_ask_for_endless_replaying():
    game = sealed()
    for _ in range(500):
        game.next_turn()
    save = json.loads(saves.dumps(game))
    save["events"] += [{"move": "correct", "entry": 4, "to": {"move": "next_turn"}}] * 5000
    with pytest.raises(RuleError, match=f"over {MAX_REPLAYED:,}"):
        saves.loads(json.dumps(save))


def test_the_format_2_sample_opens_with_its_corrections():
    game = saves.loads(SAMPLE.read_bytes())
    # A T-bomb in place of the launch, the dummy struck out, a shuttle, and options of 1.
    assert (game.bpvse, game.table.turn) == (2.5 + 2 - 1, 2)
    sample = json.loads(SAMPLE.read_bytes())
    assert json.loads(saves.dumps(game)) == sample | {"sfbkit_format": saves.FORMAT}


def test_an_undo_changes_neither_the_seal_nor_the_way_to_the_load():
    game = hoh.Game()
    game.roll_load()
    game.seal()
    noted = game.table.seal
    game.seek(1)
    game = saves.loads(saves.dumps(game))
    with pytest.raises(RuleError, match="second load"):
        game.roll_load(chits=True)
    game.roll_load()
    game.seal()
    assert game.table.seal == noted


def test_notes_that_make_no_sense_are_passed_over():
    game = hoh.Game()
    game.note(salt=["x"], load={"a": 1})
    game.roll_load(chits=True)
    game.seal()
    assert len(game.table.seal) == 64


def test_a_games_rules_score_it_as_it_scores_itself():
    game = sealed(speed_limit=23, fast_turns=4)
    for _ in range(3):
        game.go_fast()
        game.next_turn()
    game.end("undamaged", "destroyed")
    assert game.rules.fuel == hoh.FuelLimit(23, 4)
    assert str(hoh.score("undamaged", "destroyed", 0, 3, rules=game.rules)) == str(game.result)
    assert json.loads(saves.dumps(game))["rules"] == {}


def test_the_summary_gives_the_ships_the_turn_and_the_result():
    game = rolled(raider="Lyran YCA", racks=2)
    assert game.summary() == "Lyran YCA against YCS, setting up"
    game.seal()
    game.next_turn()
    assert game.summary() == "Lyran YCA against YCS, turn 2"
    game.end("lightly damaged", "crippled", "klingon", "B")
    assert "ended on turn 2. Lyran: Tactical Victory. Kzinti: " in game.summary()


def test_the_longest_duel_opens_in_seconds_and_modest_memory():
    game = hoh.Game(raider="F4", racks=6, rack_size=12, shuttles=1, free_drones=1)
    game.set_combat_bpv(1000)
    game.roll_load("34" * 144 + "1")
    for _ in range(49):
        game.buy_option("Marines", "1.5")
    start = game.played
    for move in [
        *(("fill_racks", "cheapest"), ("fill_racks", "dearest"), ("swap", 1, 3), ("swap", 3, 1)),
        *(("choose_drone", 1, "Type III"), ("downgrade", 1), ("load", 1, "pack 1"), ("unload", 1)),
        *(("buy_option", "Marines", "1.5"), ("drop_option", 1)),
    ]:
        assert attempt(game, *move)
    save = json.loads(saves.dumps(game)) | {"sfbkit_format": 1}
    del save["notes"]
    save["events"][start:] = islice(cycle(save["events"][start:]), MAX_EVENTS - start)
    text, began = json.dumps(save), time.process_time()
    assert saves.loads(text).played == MAX_EVENTS
    assert time.process_time() - began < 10

    del save["events"][2000:]  # tracing is slow
    tracemalloc.start()
    saves.loads(json.dumps(save))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak / 2000 * MAX_EVENTS < 200e6
