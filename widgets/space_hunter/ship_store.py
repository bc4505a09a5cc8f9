"""The ship sheets that are kept on a device, and any that is still being typed."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256

from sfbkit import RuleError, parse, saves
from sfbkit.space_hunter.ship import Ship
from sfbkit.space_hunter.ship_file import dumps_ship, loads_ship

from .. import storage

SHEET, DRAFT, CHOICE = "ship_", "ship-draft_", "ship-choice_"


def name_of(ship: Ship) -> str:
    """A sheet's name in storage. It follows from the figures, so no sheet is kept twice."""
    return SHEET + sha256(dumps_ship(ship).encode()).hexdigest()[:12]


class ShipStore:
    """No text is changed in place: the one that it replaces goes only once it is stored."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        self.failure = ""  # why the last text could not be stored
        self._storage = storage.open_default()
        self._on_news = on_news
        self._read: dict[str, Ship] = {}

    def names(self, kind: str) -> list[str]:
        """The sheets or the drafts, the last written first."""
        return [name for name in self._storage.names() if name.startswith(kind)]

    def sheet(self, name: str) -> Ship:
        if name not in self._read:
            self._read[name] = loads_ship(self._text(name))
        return self._read[name]

    def keep(self, ship: Ship, *replacing: str) -> None:
        name = name_of(ship)
        if name in self.names(SHEET):
            self.delete(*{*replacing} - {name})
        else:
            self._write(name, dumps_ship(ship), replacing)

    def draft(self, name: str) -> dict[str, str]:
        """The text of each of the editor's fields."""
        fields = parse.record(saves.read_json(self._text(name), "ship sheet"), "The sheet")
        return {field: str(text) for field, text in fields.items()}

    def keep_draft(self, fields: Mapping[str, str], *replacing: str) -> str:
        name = DRAFT + os.urandom(6).hex()
        self._write(name, json.dumps(fields), replacing)
        return name

    def choice(self) -> str:
        """The name that was last given to `keep_choice`, if any."""
        return "".join(map(self._text, self.names(CHOICE)[:1]))

    def keep_choice(self, name: str) -> None:
        if name:
            self._write(CHOICE + os.urandom(6).hex(), name, tuple(self.names(CHOICE)))
        else:
            self.delete(*self.names(CHOICE))

    def delete(self, *names: str) -> None:
        for name in {*names} & {*self._storage.names()}:
            with suppress(OSError):  # it is then still listed
                self._storage.delete(name)

    def _text(self, name: str) -> str:
        try:
            return self._storage.read(name)
        except OSError as error:
            raise RuleError(f"That sheet could not be read: {error.strerror}.") from None

    def _write(self, name: str, text: str, replacing: tuple[str, ...]) -> None:
        def written(error: OSError | None) -> None:
            # Another tab that got there first wrote the same text.
            failure = "" if isinstance(error, FileExistsError | None) else str(error)
            if not failure:
                self.delete(*replacing)
            if failure != self.failure or replacing:
                self.failure = failure
                self._on_news()

        self._storage.append(name, 0, text, written)
