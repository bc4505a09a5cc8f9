"""Nothing that the Kzinti can see or take away depends on a secret move."""

import json
import random
import re
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.duels import attempt, sealed, secret_move
from support.phone import ENDING, Phone

from sfbkit import Dice, RuleError, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit_widgets import storage

# The seal and the names of autosaves are random.
RANDOM = re.compile(r"[0-9a-f]{64}|[0-9a-f]{4}( [0-9a-f]{4}){3}|_20[\w-]+|Started [\d :-]+")
SECRET_TAPS = [
    *("lay_t_bomb", "lay_dummy", "lose_shuttle", ("launch", "3"), ("launch", "99")),
    *(("pick", "3"), "begin_swap", ("pick", "11"), ("suppose_d4", "crippled"), "earlier_entries"),
    *(("tool", "Stores"), ("tool", "Score"), ("tool", "Log")),
]
TABLE_TAPS = [
    *("undo", "undo", "undo", "redo", "redo", "next_turn", "next_turn", "go_fast"),
    *(("buy_option", {"item": "Marines", "cost": "1"}), ("drop_option", "1"), "list_games"),
    *(("change_entry", "2"), ("change_entry", "4"), "strike_entry", "strike_entry"),
    *("export", ("export", "kzinti"), "ask_to_end", "hand_over"),
    *("share", "share", ("tool", "Kzinti's phone"), ("two_phones", True)),
]
STEPS = [*TABLE_TAPS, *["visit"] * 6, "hide", "cell", "restart", "restart", "fail", "mend", "leave"]


class Drawer:
    """Storage in memory, which can be made to fail."""

    place = "here"

    def __init__(self):
        self.texts, self.full = {}, False

    def names(self):
        return list(reversed(self.texts))

    def read(self, name):
        return self.texts[name]

    def append(self, name, offset, text, outcome):
        if not self.full:
            self.texts[name] = self.texts.pop(name, "")[:offset] + text
        outcome(OSError("it is full") if self.full else None)


def scheme(phone, rng):
    """The Klingon taps about, corrects the log and undoes, but agrees to nothing."""
    for _ in range(rng.randint(1, 6)):
        attempt(phone.game, *secret_move(rng))
        phone.taps(rng.choice(SECRET_TAPS))
        if rng.random() < 0.3 and "Undo: Took on" not in phone.markup:
            phone.taps("undo")
        lines = re.findall(r'change_entry" data-value="(\d+)', phone.markup)
        if lines and rng.random() < 0.3:
            phone.taps(("change_entry", rng.choice(lines)), "strike_entry")


def seen_by_the_kzinti(steps, seal_at, rng):
    """All that shows through one game. With no `rng`, the Klingon makes no move but the needed."""
    drawer = Drawer()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(storage, "open_default", lambda: drawer)
        game = hoh.Game(shuttles=2, dice=Dice(seed=rng.randrange(10**9) if rng else 1))
        game.set_combat_bpv(80)
        game.roll_load(chits=bool(rng))
        phone = Phone(game)

        def look():
            state = {
                k: v for k, v in phone.get_state().items() if k not in ("_esm", "_css", "layout")
            }
            traits = repr(phone), repr(phone.value), repr(phone.rules)
            copy = saves.dumps(phone.game, side="kzinti")
            return RANDOM.sub("", json.dumps([state, traits, copy, phone.downloads]))

        for at, step in enumerate(steps):
            if at == seal_at:
                phone.taps("open_klingon", "seal", "hand_over")
            if step in ("visit", "hide"):
                phone.taps("ask_for_klingon", "open_klingon")
                if rng:
                    scheme(phone, rng)
                yield look()
                phone.reload() if step == "hide" else phone.taps("hand_over")
            elif step == "cell":
                if rng and not (drawer.full or phone.unsaved):
                    attempt(phone.game, *secret_move(rng))
            elif step == "restart":
                phone = Phone()
            elif step in ("fail", "mend"):
                drawer.full = step == "fail"
            elif step != "leave" or phone.unsaved:
                phone.taps("new_game" if step == "leave" else step)
            yield look()


@settings(max_examples=25, phases=[Phase.generate])  # a seed does not shrink
@given(st.integers(0, 10**9))
def test_games_that_differ_only_in_secret_moves_look_the_same(seed):
    rng = random.Random(seed)
    steps, seal_at = rng.choices(STEPS, k=30), rng.randrange(10)
    quiet, busy = (list(seen_by_the_kzinti(steps, seal_at, each)) for each in (None, rng))
    for one, other in zip(quiet, busy, strict=True):
        assert one.split("<") == other.split("<"), steps


def test_no_trait_changes_with_a_secret_move():
    phone, changes = Phone(sealed()).taps("open_klingon"), []
    phone.observe(changes.append)
    phone.taps(*SECRET_TAPS, "undo")
    assert phone.game.bpvse > 0
    assert changes == []
    phone.taps("hand_over").game.lose_rack(2)
    assert [change["name"] for change in changes] == ["frame"]
    assert not {"game", "dice"} & set(phone.trait_names())


def test_a_game_that_cannot_be_saved_is_rescued_only_by_the_klingon(saves_folder):
    saves_folder.write_text("a file, where the folder should be")
    game = sealed()
    phone = Phone(game).taps("export", ("import_file", saves.dumps(sealed()).encode()), "new_game")
    with suppress(RuleError):
        phone.start(sealed())
    assert (phone.game, phone.downloads) == (game, [])
    assert "Export from the Klingon's view" in phone.text
    phone.taps("ask_for_klingon", "open_klingon", "export", "hand_over", "abandon_game")
    assert [saves.loads(file).state for file in phone.downloads] == [game.state]
    assert phone.game is None


def test_a_finished_game_that_cannot_be_saved_is_downloaded_as_it_is_left(saves_folder):
    saves_folder.write_text("a file, where the folder should be")
    phone = Phone(sealed()).taps(*ENDING, ("disengaged", "kzinti"), "end", "new_game")
    assert saves.loads(phone.downloads[0]).table.finish


def test_news_of_a_damaged_autosave_does_not_count_the_moves(saves_folder):
    warnings = []
    for laid in ([], ["lay_t_bomb", "lay_dummy"]):
        Phone(sealed()).taps("open_klingon", *laid)
        with max(saves_folder.iterdir(), key=lambda file: file.stat().st_mtime_ns).open("a") as end:
            end.write("{nonsense")
        warnings.append(re.search("autosave is damaged[^.]*", Phone().text)[0])
    assert warnings[0] == warnings[1]
