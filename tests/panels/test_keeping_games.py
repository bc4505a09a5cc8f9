"""Autosaves and house rules, through reloads, damage and several panels."""

import os
from pathlib import Path

import pytest
from support.tally import Tally, TallyPanel

from sfbkit import Dice, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit_widgets import Autopilot, DuelTable
from sfbkit_widgets.storage import FileStorage


def played(*dice):
    panel = TallyPanel(Tally())
    for die in dice:
        panel.act("roll", die)
    return panel


def test_two_panels_and_a_cell_share_one_game_and_one_autosave(saves_folder):
    game = Tally()
    first, second = TallyPanel(game), TallyPanel(game)
    game.play("roll", "1")
    second.act("roll", "2")
    assert "(1, 2)" in first.html
    second.act("new_game")
    first.act("roll", "3")
    assert TallyPanel().game.rolled == (1, 2, 3)
    assert len(list(saves_folder.iterdir())) == 1


RESAVED = {
    "blank lines": lambda text: text.replace("\n", "\n\n") + "\n \n",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
    "format 1": lambda text: text.replace('"sfbkit_format":3', '"sfbkit_format":1'),
    "format 2": lambda text: text.replace('"sfbkit_format":3', '"sfbkit_format":2'),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_an_autosave_that_an_editor_resaved_goes_on_as_the_same_game(saves_folder, resave):
    played("1", "2")
    (path,) = saves_folder.iterdir()
    path.write_bytes(resave(path.read_text()).encode())
    panel = TallyPanel()
    assert "damaged" not in panel.html
    panel.act("roll", "3")
    assert TallyPanel().game.rolled == (1, 2, 3)
    assert list(saves_folder.iterdir()) == [path]


@pytest.mark.parametrize("damage", ['{"move":"ro\n', '{"move":"fly"}\n', "\0\0\0", "99\n", "[]\n"])
def test_a_damaged_autosave_opens_at_its_last_good_move_and_is_kept(saves_folder, damage):
    played("1", "2")
    (path,) = saves_folder.iterdir()
    damaged = path.read_text() + damage
    path.write_text(damaged)
    panel = TallyPanel()
    assert panel.game.rolled == (1, 2)
    assert "damaged at line 6" in panel.html
    panel.act("roll", "3")
    assert TallyPanel().game.rolled == (1, 2, 3)
    assert path.read_text() == damaged


def test_a_link_to_nothing_is_passed_over(saves_folder):
    played("4")
    (saves_folder / "tally_2020-01-01_00-00-00_000000.jsonl").symlink_to("nowhere")
    panel = TallyPanel()
    panel.act("list_games")
    assert panel.game.rolled == (4,)


def test_a_read_only_folder_is_reported(saves_folder, monkeypatch):
    played("4")
    (old,) = (path.stem for path in saves_folder.iterdir())
    panel = played("5")

    def refuse(*_, **__):  # file modes do not stop root, as which tests may run
        raise PermissionError(13, os.strerror(13))

    opened = Path.open
    monkeypatch.setattr(Path, "unlink", refuse)
    monkeypatch.setattr(
        Path, "open", lambda path, mode="r", **k: (opened if "r" in mode else refuse)(path, mode)
    )
    panel.act("delete_game", old)
    assert "could not be deleted: Permission denied" in panel.html
    panel.act("open_game", old)
    assert panel.game.rolled == (4,)
    assert "not being saved: Permission denied" in panel.html


def test_saved_games_say_how_each_stands_and_the_oldest_come_on_request():
    for moves in range(10):
        panel = played(*"1" * moves)
    panel.act("list_games")
    assert ">2 dice<" in panel.html
    assert ">0 dice<" not in panel.html
    panel.act("older_games")
    assert ">0 dice<" in panel.html


HOUSE = {
    Autopilot: (lambda: sh.Game(rules=sh.Rules(attack_range=8)), "attack range is 8, not 5", {}),
    DuelTable: (
        lambda: hoh.Game(rules=hoh.Rules().with_thresholds({10: 12}), dice=Dice(1)),
        "the Klingon ladder",
        {"shuttles": "2"},
    ),
}


@pytest.mark.parametrize("kind", HOUSE)
def test_imported_house_rules_show_and_stay_until_they_are_dropped(kind):
    make, words, form = HOUSE[kind]
    start = "start_game" if form else "start"
    kind().act("import_file", saves.dumps(make()).encode())
    panel = kind()
    assert words in panel.html
    panel.act("new_game")
    assert words in panel.html
    panel.act(start, form or None)
    assert panel.game.rules == make().rules
    panel.act("new_game")
    panel.act("printed_rules")
    again = kind()
    again.act("new_game")
    assert "house rules" not in again.html
    again.act(start, form or None)
    assert again.game.rules == type(make().rules)()


def test_a_file_of_rules_outlasts_a_reload_but_not_the_rules_that_a_cell_gives():
    file = b'{"sfbkit_format": 1, "hunter_or_hunted_rules": {"fuel": {"speed": 22, "turns": 2}}}'
    DuelTable().act("import_file", file)
    assert DuelTable().rules.fuel.speed == 22
    assert DuelTable(rules=hoh.Rules(fuel=hoh.FuelLimit(25))).rules.fuel.speed == 25
    hunt = Autopilot()
    hunt.act("import_file", file)
    assert "another scenario" in hunt.html


def test_a_fork_is_still_reported_when_its_move_writes_a_note_too():
    first = Autopilot(sh.Game(dice=Dice(1)))
    first.act("next_impulse")
    second = Autopilot()
    first.act("next_impulse")
    second.act("undo")
    assert "another tab" in second.html


def test_imported_rules_stay_if_those_that_would_replace_them_cannot_be_stored(monkeypatch):
    def imported(reach):
        return saves.dumps_rules(sh.Rules(attack_range=reach), "space-hunter").encode()

    Autopilot().act("import_file", imported(8))
    monkeypatch.setattr(FileStorage, "append", lambda *given: given[-1](OSError("it is full")))
    Autopilot().act("import_file", imported(9))
    assert Autopilot().rules.attack_range == 8
