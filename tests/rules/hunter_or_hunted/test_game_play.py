import re
from pathlib import Path

import pytest
from support.duels import numbers_at, sealed

from sfbkit import RuleError, saves
from sfbkit.hunter_or_hunted.report import report_text

MANUAL = Path(__file__).parents[3] / "docs" / "hunter-or-hunted.md"
SAMPLE = Path(__file__).parents[2] / "samples" / "format-1" / "hunter-or-hunted.json"


def played(*moves, **settings):
    game = sealed(**settings)
    for move, *details in moves:
        getattr(game, move)(*details)
    return game


PACKED = [("load", 1, "pack 1"), ("load", 11, "pack 1")]


@pytest.mark.parametrize(
    ("moves", "bpvse"),
    [
        ([("launch", 9)], 2),
        ([("lose_rack", 1)], 2 + 1.5 + 1.5 + 1),
        ([("launch", 9), ("unload", 3), ("lose_rack", 1)], 2 + 1.5 + 1),
        ([("unload", 6), ("load", 11, "rack 2"), ("launch", 11)], 1.75),
        (PACKED, 0),
        ([*PACKED, ("launch_pack", 1)], 3.75),
        ([*PACKED, ("launch_pack", 1), ("lose_shuttle",)], 5.75),
        ([*PACKED, ("lose_pack", 1)], 5.75),
        ([("lose_shuttle",)], 2),
        ([("lay_t_bomb",), ("lay_t_bomb",)], 5),
        ([("lay_dummy",)], 1.5),
    ],
)
def test_what_each_loss_costs(moves, bpvse):
    assert played(*moves).bpvse == bpvse


OVER = ("end", "destroyed", "damaged")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([("launch", 9), ("launch", 9)], "launched already"),
        ([("launch", 9), ("load", 9, "rack 1")], "launched already"),
        ([("lose_rack", 1), ("launch", 9)], "destroyed already"),
        ([("launch", 1)], "not in a rack"),
        ([("lose_rack", 1), ("lose_rack", 1)], "Rack 1 has been destroyed"),
        ([("lose_rack", 1), ("load", 1, "rack 1")], "Rack 1 has been destroyed"),
        ([("lose_rack", 3)], "from 1 to 2"),
        ([("load", 1, "rack 1")], "Rack 1 is full"),
        ([("load", 1, "galley")], "A place is like"),
        ([("unload", 1)], "in storage already"),
        ([("lose_pack", 1)], "no loaded scatter-pack 1"),
        ([*PACKED, ("launch_pack", 1), ("lose_pack", 1)], "no loaded scatter-pack 1"),
        ([*PACKED, ("lose_shuttle",), ("lose_shuttle",)], "is a loaded scatter-pack"),
        ([("lose_shuttle",)] * 3, "No shuttle is left"),
        ([("lay_t_bomb",)] * 3, "no T-bomb aboard"),
        ([("lay_dummy",)] * 2, "no dummy aboard"),
        ([("go_fast",)] * 2, "already counts as fast"),
        ([("next_turn",)] * 1000, "more than 1,000 turns"),
        ([("end", "crippled", "crippled")], r"goes on until .* \(SHxxx.3\)"),
        ([("end", "damaged", "damaged", "klingon")], "Give the direction"),
        ([("end", "damaged", "damaged", "klingon", "G")], "from A to F"),
        ([("end", "destroyed", "damaged", None, "A")], "which side"),
        ([("end", "captured", "damaged", "klingon", "A")], "cannot disengage"),
        ([OVER, OVER], "game is over"),
        ([OVER, ("unload", 9)], "game is over"),
        ([OVER, ("load", 1, "pack 1")], "game is over"),
        ([OVER, ("lay_dummy",)], "game is over"),
    ],
)
def test_the_last_move_is_refused(moves, cause):
    game = played(*moves[:-1])
    move, *details = moves[-1]
    with pytest.raises(RuleError, match=cause):
        getattr(game, move)(*details)


def test_no_shuttle_is_assumed():
    with pytest.raises(RuleError, match="comes from its SSD"):
        played(("lose_shuttle",), shuttles=None)


def test_a_reload_takes_the_slot_that_was_emptied():
    game = played(("launch", 3), ("load", 1, "rack 1"))
    assert [drone.number for drone in game.load_out.slots(1).values()] == [9, 1, 8, 2]
    assert 1 not in numbers_at(game, "storage")


def test_the_fuel_warning_comes_before_the_third_fast_turn():
    game, seen = sealed(), []
    for _ in range(3):
        seen.append((bool(game.table.fuel_warning), game.table.out_of_fuel))
        game.go_fast()
        game.next_turn()
    assert seen == [(False, False), (False, False), (True, False)]
    game.end("undamaged", "destroyed")
    assert str(game.result) == "Klingon: Tactical Loss. Kzinti: Tactical Defeat."


def test_the_next_threshold_is_one_not_yet_passed():
    game = played(("lose_rack", 1), ("lose_rack", 2))
    assert game.state.next_threshold == (10, 0)
    game.lay_dummy()
    assert game.state.next_threshold == (15, 3.5)


@pytest.mark.parametrize("direction", "ABCDEF")
def test_only_the_klingon_can_leave_the_wrong_way(direction):
    klingon = played(("end", "undamaged", "undamaged", "Klingon", direction.lower())).result
    kzinti = played(("end", "undamaged", "undamaged", "Kzinti", direction)).result
    escaped = "Klingon: Tactical Victory. Kzinti: Tactical Defeat."
    lost = "Klingon: Crushing Defeat. Kzinti: Astounding Victory."
    assert (str(klingon), str(kzinti)) == (lost if direction in "EF" else escaped, escaped)


def test_the_format_1_sample_opens_with_its_outcome():
    game = saves.loads(SAMPLE.read_bytes())
    # Drones 2 + 2, a rack of 4, packs of 1.5 and 1.5; two shuttles; a T-bomb and a dummy; less 4.
    assert game.bpvse == 4 + 4 + 3 + 4 + 4 - 4 == 15
    assert str(game.result) == "Klingon: Tactical Victory. Kzinti: Draw."
    assert game.check_seal("e746ddaa2842f416")
    assert {event.move for event in game.events} == set(game.move_types)
    assert saves.dumps(game).partition("events")[2] == SAMPLE.read_text().partition("events")[2]


def test_the_report_tells_the_story():
    report = report_text(saves.loads(SAMPLE.read_bytes()))
    for line in [
        "D4 (2 racks of 4, 2 shuttles) against YCS.",
        "The Klingon picks 1 drone (SHxxx.71).",
        "Klingon: Tactical Victory",
        "Spent 19, less Kzinti options of 4: BPVSE 15.",
        "Turn 1: Launched drone 1 (Type III) from rack 1.",
        "Turn 2: Laid a T-bomb.",
    ]:
        assert line in report.splitlines()


def test_the_manuals_example_runs_and_its_table_has_every_move(capsys):
    manual, names = MANUAL.read_text(encoding="utf-8"), {}
    exec(re.search("```python(.*?)```", manual, re.DOTALL)[1], names)
    assert "Klingon: Tactical Victory" in capsys.readouterr().out
    moves = manual.partition("## Moves in the save file")[2].partition("###")[0]
    assert set(re.findall(r"^\| `(\w+)`", moves, re.MULTILINE)) == set(names["duel"].move_types)
