"""What a scenario keeps in storage: each game's journal, and any imported house rules."""

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256

from sfbkit import RuleError, Rules, journal, parse, saves
from sfbkit.game import Change, Notes
from sfbkit.records import plain
from sfbkit.saves import AnyGame

from .kept_texts import KeptTexts, read
from .markup import Html, tag
from .parts import button, note, row
from .storage import Storage

PAGE = 8  # of the list, as each game is played through to say how it stands
FROM_LINK = "_link-"
_NAME = re.compile(r"(.*?)_(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)")  # the scenario, day, hour and minute
FORKED = (
    "This game was also changed in another tab or window. Nothing is lost: you are now "
    "playing a copy, and the other version is under Saved games."
)
DAMAGED = (
    "This game's autosave is damaged{}, so the game stands at the last move before "
    "that. Play goes on in a copy, and the damaged one is kept under Saved games."
)


def saved_names(storage: Storage, scenario: str) -> list[str]:
    """One scenario's autosaves, the last played first."""
    names = KeptTexts(storage).names(f"{scenario}_")
    return [name for name in names if not (parts := _NAME.match(name)) or parts[1] == scenario]


def link_mark(text: str) -> str:
    """How the name ends of each autosave that began with a link to this text."""
    return f"{FROM_LINK}{sha256(text.encode()).hexdigest()[:12]}"


def _started(name: str) -> str:
    """The date and time in an autosave's name; or the name, if someone has changed it."""
    return parts.expand(r"Started \2 \3:\4") if (parts := _NAME.match(name)) else name


class Autosave:
    """A game's listener, which writes each change. It calls `listeners` when `warning` has news."""

    def __init__(self, game: AnyGame, storage: Storage) -> None:
        self.game = game
        self.name: str | None = None
        self.mark = ""  # from `link_mark`, if a link brought the game
        self.failure = ""  # why the game is not in storage, until a write succeeds
        self.listeners: list[Callable[[], None]] = []
        self._notice = ""
        self._storage = storage
        self._size = 0
        self._lead_in = ""  # what the journal needs before it can take another line
        game.listeners.insert(0, self)  # first, so that no panel shows a move that is unsaved

    @classmethod
    def of(cls, game: AnyGame, storage: Storage) -> "Autosave":
        """A game's one autosave, however many panels show it."""
        saves.write_header(game)  # any refusal must come now, and not at a move
        found = [listener for listener in game.listeners if isinstance(listener, cls)]
        return found[0] if found else cls(game, storage)

    @classmethod
    def resume(cls, name: str, storage: Storage) -> "Autosave":
        """Go on with a game from storage."""
        text = read(name, storage)
        game, saved_format, damaged_line, cause = journal.read(text)
        autosave = cls(game, storage)
        autosave.mark = "".join(name.partition(FROM_LINK)[1:])
        if damaged_line:
            # A line's number would count the secret moves, and the cause may name one.
            where = "" if game.has_secrets else f" at line {damaged_line:,} ({cause.rstrip('.')})"
            autosave._notice = DAMAGED.format(where)
            return autosave
        autosave.name, autosave._size = name, len(text.encode())
        autosave._lead_in = "" if text.endswith("\n") else "\n"
        autosave._lead_in += "" if saved_format == saves.FORMAT else journal.format_line()
        return autosave

    @property
    def warning(self) -> str:
        """What the player must know about the save, if anything."""
        if self.failure:
            return f"This game is not being saved: {self.failure}. Export it to keep it."
        return self._notice

    def __call__(self, change: Change) -> None:
        if not isinstance(change, Notes):  # a note may come with the very move that forked
            self._notice = ""
        self._write(change)

    def touch(self) -> None:
        """Make this the last game played, so that a reload comes back to it."""
        self._write(self.game.played)

    def _write(self, change: Change) -> None:
        """Append one change, or write the whole game if no journal of it is in good order."""
        text, self._lead_in = self._lead_in + journal.line(change), ""
        if self.name is None or self._size + len(text) > journal.MAX_LENGTH:
            stamp = time.strftime("%Y-%m-%d_%H-%M-%S")
            self.name = f"{self.game.scenario}_{stamp}_{os.urandom(3).hex()}{self.mark}"
            self._size, text = 0, journal.dumps(self.game)
        offset, self._size = self._size, self._size + len(text)
        self._storage.append(self.name, offset, text, partial(self._written, self.name))

    def _written(self, name: str, error: OSError | None) -> None:
        if name != self.name or not (error or self.failure):
            return  # no news, or news of a journal that is already given up
        if error:
            self.name = None
        if isinstance(error, FileExistsError):
            self.touch()
            self._notice = FORKED
        else:
            self.failure = str(error or "")
        for listener in self.listeners:
            listener()


class SavedGames:
    """What is in storage, as it was when the list was opened."""

    def __init__(self, storage: Storage, scenario: str) -> None:
        self.to_delete = ""
        self._storage = storage
        self._names = saved_names(storage, scenario)
        self._summaries: dict[str, str] = {}
        self.show_more()

    def show_more(self) -> None:
        """List some older games too."""
        for name in self._names[len(self._summaries) :][:PAGE]:
            try:
                game, _, damaged_line, _ = journal.read(read(name, self._storage))
                self._summaries[name] = game.summary() + (" (damaged)" if damaged_line else "")
            except RuleError:
                self._summaries[name] = "A game that cannot be opened"

    def delete(self, name: str) -> None:
        """Remove a listed game for good."""
        if name not in self._summaries:
            raise RuleError(f"There is no saved game called {parse.quoted(name)}.")
        try:
            self._storage.delete(name)
        except OSError as error:
            raise RuleError(f"That game could not be deleted: {error.strerror}.") from None
        self._names.remove(name)
        del self._summaries[name]

    def view(self, current: Autosave | None) -> Html:
        """The list, with the open game marked."""
        if not self._names:
            none = note(f"No games are saved {self._storage.place} yet.")
            return tag("div", none, data_reveal="saved")
        entries = [self._entry(name, current) for name in self._summaries]
        more = button("Older games", "older_games") if len(entries) < len(self._names) else None
        listed = note(f"Saved {self._storage.place}:"), tag("ul.sfb-list", *entries), more
        return tag("div.sfb-section", *listed, data_reveal="saved")

    def _entry(self, name: str, current: Autosave | None) -> Html:
        summary = self._summaries[name]
        if current and name == current.name:
            summary, actions = current.game.summary(), tag("em", "This game")
        elif name == self.to_delete:
            keep = button("Keep", "ask_to_delete", "")
            actions = row(button("Delete for good", "delete_game", name, kind="danger"), keep)
        else:
            delete = button("Delete", "ask_to_delete", name, kind="quiet")
            actions = row(delete, button("Open", "open_game", name))
        label = tag("div.sfb-saved", summary, note(_started(name)))
        return tag("li", label, actions, data_key=name)


class ImportedRules:
    """The rules that a player imported in place of a panel's own, until they drop them."""

    def __init__(self, storage: Storage, scenario: str, own: Rules) -> None:
        self._texts, self._scenario, self._own = KeptTexts(storage), scenario, own
        # A panel that a cell gives other rules must not meet those imported into this one.
        own_name = sha256(json.dumps(plain(own.differences)).encode()).hexdigest()[:8]
        self._prefix = f"rules_{scenario}_{own_name}_"

    def read(self) -> Rules:
        """The imported rules, or else the panel's own."""
        for name in self._texts.names(self._prefix):
            with suppress(RuleError):  # the set-up then shows which rules do apply
                text = self._texts.read(name)
                return saves.loads_rules(text, self._scenario, type(self._own)) or self._own
        return self._own

    def keep(self, rules: Rules) -> None:
        """Store these rules in place of any others."""
        name, text = self._prefix + os.urandom(3).hex(), saves.dumps_rules(rules, self._scenario)
        self._texts.write(name, text, self._texts.names(self._prefix))

    def keep_if_first(self, rules: Rules) -> None:
        """Store these rules, unless there are others."""
        if not self._texts.names(self._prefix):
            self.keep(rules)

    def drop(self) -> None:
        """Forget the imported rules."""
        self._texts.delete(*self._texts.names(self._prefix))
