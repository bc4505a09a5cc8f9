import json
from pathlib import Path

import pytest
from support.tally import Tally

from sfbkit import Dice, RuleError, journal, saves
from sfbkit import space_hunter as sh
from sfbkit.history import MAX_EVENT_BYTES, MAX_EVENTS

SAMPLES = sorted(Path(__file__).parents[1].glob("samples/format-*/*.json"))

BY_HAND = {
    "sfbkit_format": 1,
    "scenario": "tally",
    "rules": {"limit": 20},
    "dice": {"seed": "7", "position": 0},
    "events": [{"move": "set_up"}, {"move": "roll", "count": 2, "typed_dice": [3, 4]}],
}


def altered(**changes):
    return json.dumps({**BY_HAND, **changes})


def test_a_save_is_the_documented_json():
    game = Tally(Dice(seed=7), limit=20)
    game.play("roll", "3 4", count=2)
    assert json.loads(saves.dumps(game)) == {**BY_HAND, "sfbkit_format": 3}
    assert saves.loads(altered()).rolled == (3, 4)


def test_there_is_a_sample_of_each_scenario():
    assert {path.stem for path in SAMPLES} >= {"hunter-or-hunted", "space-hunter"}


RESAVED = {
    "bom": lambda text: "\ufeff" + text,
    "bom bytes": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "one line": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "sorted, with tabs": lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
    "blank lines": lambda text: f"\n\n{text}\n\n",
}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_save_that_an_editor_resaved_is_the_same_game(sample, resave):
    text = sample.read_text(encoding="utf-8")
    game = saves.loads(resave(text))
    assert game.state == saves.loads(text).state
    again, saved = json.loads(saves.dumps(game))["events"], json.loads(text)["events"]
    # An event of an older format may gain a detail.
    assert all(old.items() <= new.items() for old, new in zip(saved, again, strict=True))


REFUSED = {
    "empty": lambda: " ",
    "not JSON": lambda: "hello",
    "UTF-8": lambda: b'{"a": "\xff"}',
    "cut short": lambda: altered()[:-9],
    "no “sfbkit_format”": lambda: '{"cells": []}',
    "newer version": lambda: altered(sfbkit_format=saves.FORMAT + 1, unheard_of=True),
    "scenario must be one of": lambda: altered(scenario="os"),
    "unknown entry, “colour”": lambda: altered(rules={"colour": 1}),
    "no events": lambda: altered(events=[]),
    "Event 2 .* passes the limit": lambda: altered(rules={"limit": 6}),
    "Event 1 .* set up once": lambda: altered(events=BY_HAND["events"][1:]),
    "Event 2 .* got 7": lambda: altered().replace("[3, 4]", "[3, 7]"),
    "one side's copy": lambda: altered(side="kzinti"),
    "larger than 35 MB": lambda: " " * (saves.MAX_BYTES + 1),
    "more than 50,000 entries": lambda: altered(events=[{}] * (MAX_EVENTS + 1)),
    "far more than": lambda: "[" * 1_000_000,
    "nested too deeply": lambda: "[" * 100_000,
    "vast number": lambda: '{"sfbkit_format": ' + "9" * 100_000 + "}",
    "is text": lambda: None,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_save_is_refused_with_its_cause(cause):
    with pytest.raises(RuleError, match=cause):
        saves.loads(REFUSED[cause]())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["[" * 40, "]" * 40, '"[' * 40, "\\", '\\"{' * 40, "\u225b" * 40])
def test_nesting_is_measured_outside_strings(text, encoding):
    def nested(depth):
        return [text, {text: text}] if depth == 2 else [[], text, nested(depth - 1)]

    def read(value):
        return saves.read_json(json.dumps(value, ensure_ascii=False).encode(encoding))

    assert read(nested(32)) == nested(32)
    with pytest.raises(RuleError, match="nested too deeply"):
        read(nested(33))


def test_a_journal_cut_at_any_point_opens_at_its_last_whole_move():
    game = Tally(Dice.scripted("1 2 3"))
    text = journal.dumps(game)
    whole = {len(text): ()}
    changes = []
    game.listeners.append(changes.append)
    for step, rolled in [("roll", (1,)), ("roll", (1, 2)), ("undo", (1,)), ("roll", (1, 2))]:
        game.undo() if step == "undo" else game.play(step)
        text += journal.line(changes[-1])
        whole[len(text) - (step == "roll")] = rolled  # an event is whole before its newline
    for cut in range(min(whole), len(text) + 1):
        assert journal.read(text[:cut]).game.rolled == whole[max(n for n in whole if n <= cut)]


def test_only_a_game_can_be_saved():
    with pytest.raises(RuleError, match="Only a game"):
        saves.dumps(BY_HAND)


def test_a_save_of_the_largest_size_opens():
    assert saves.loads(altered().ljust(35_000_000)).rolled == (3, 4)


def test_a_save_keeps_its_place_in_the_dice_which_is_the_start_unless_given():
    dice = Dice(seed=7)
    dice.rolls(1_000)
    assert saves.loads(saves.dumps(Tally(dice))).dice.position == 1_000
    assert saves.loads(altered(dice={"seed": "7"})).dice.position == 0


def test_a_save_spells_names_as_they_were_typed():
    assert '"Kör"' in saves.dumps(Tally(Dice(seed="Kör")))


def test_a_journal_needs_only_its_header_and_its_set_up():
    header, set_up, _ = journal.dumps(Tally(limit=5)).splitlines(keepends=True)
    assert journal.read(header + set_up).game.rules.limit == 5
    for cut_short in (header, header + set_up[:-3]):
        with pytest.raises(RuleError, match="cut short"):
            journal.read(cut_short)


def test_a_journal_is_text_of_a_limited_length(monkeypatch):
    monkeypatch.setattr(journal, "MAX_LENGTH", 2_000_000)
    text = journal.dumps(Tally()).ljust(2_000_000)
    assert journal.read(text).game.played == 1
    with pytest.raises(RuleError, match="larger than 2 MB"):
        journal.read(text + " ")
    with pytest.raises(RuleError, match="is text"):
        journal.read(None)


def test_notes_outlast_an_undo_and_travel_in_a_save_and_a_journal():
    game = Tally()
    text = [journal.dumps(game)]
    game.listeners.append(lambda change: text.append(journal.line(change)))
    game.play("roll")
    game.note(aim="Hunter 2", shift=(2, -1), gone=True)
    game.undo()
    game.note(gone=None)
    for copy in (game, saves.loads(saves.dumps(game)), journal.read("".join(text)).game):
        assert copy.notes == {"aim": "Hunter 2", "shift": [2, -1]}


def test_each_line_of_a_journal_is_played_as_under_its_own_format(monkeypatch):
    def doubled(event, saved_format):
        return event._replace(details={"count": 2}) if event.move == "roll" else event

    monkeypatch.setattr(Tally, "upgraded", staticmethod(doubled))
    header = {key: value for key, value in BY_HAND.items() if key != "events"}
    old = [header, {"move": "set_up"}, {"move": "roll", "dice": [1, 2]}]
    lines = [*old, {"sfbkit_format": saves.FORMAT}, {"move": "roll", "dice": [3]}]
    assert journal.read("".join(f"{json.dumps(line)}\n" for line in lines)).game.rolled == (1, 2, 3)


def test_a_hunt_of_the_most_moves_and_the_longest_names_opens_from_its_save_and_its_journal():
    ship, other = "\N{DRAGON}" * 60, "\N{DRAGON FACE}" * 60
    game = sh.Game(name=ship, others=[{"name": other}])
    for _ in range(100):
        game.use_device(ship, target=other, hex="1010")
    scale = MAX_EVENTS / 100
    assert len(saves.dumps(game).encode()) * scale < MAX_EVENT_BYTES < saves.MAX_BYTES
    assert len(journal.dumps(game)) * scale < journal.MAX_LENGTH
    game = sh.Game(name="龍" * 60)
    for _ in range(49_000):
        game.set_speed(1, "龍" * 60)
    assert saves.loads(saves.dumps(game).encode()).played == 49_001


def test_a_move_that_would_make_the_save_too_large_to_open_is_refused():
    game = Tally(limit=10**6)
    with pytest.raises(RuleError, match="cannot pass 30 MB"):
        for _ in range(40):
            game.play("roll", remark="1".ljust(1_000_000))
    assert saves.loads(saves.dumps(game)).played == game.played == 30
