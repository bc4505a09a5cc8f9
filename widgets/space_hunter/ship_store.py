"""The ship sheets that are kept on a device, and any that is still being typed."""

import json
import os
from collections.abc import Callable, Mapping
from hashlib import sha256

from sfbkit import parse, saves
from sfbkit.space_hunter.ship import Ship
from sfbkit.space_hunter.ship_file import dumps_ship, loads_ship

from .. import storage
from ..kept_texts import KeptTexts

SHEET, DRAFT, CHOICE = "ship_", "ship-draft_", "ship-choice_"


def name_of(ship: Ship) -> str:
    """A sheet's name in storage. It follows from the figures, so no sheet is kept twice."""
    return SHEET + sha256(dumps_ship(ship).encode()).hexdigest()[:12]


class ShipStore(KeptTexts):
    """`names` lists the sheets or the drafts."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        super().__init__(storage.open_default(), on_news)
        self._ships: dict[str, Ship] = {}

    def sheet(self, name: str) -> Ship:
        if name not in self._ships:
            self._ships[name] = loads_ship(self.read(name))
        return self._ships[name]

    def keep(self, ship: Ship, *replacing: str) -> None:
        name = name_of(ship)
        if name in self.names(SHEET):
            self.delete(*{*replacing} - {name})
        else:
            self.write(name, dumps_ship(ship), replacing)

    def draft(self, name: str) -> dict[str, str]:
        """The text of each of the editor's fields."""
        fields = parse.record(saves.read_json(self.read(name), "ship sheet"), "The sheet")
        return {field: str(text) for field, text in fields.items()}

    def keep_draft(self, fields: Mapping[str, str], *replacing: str) -> str:
        name = DRAFT + os.urandom(6).hex()
        self.write(name, json.dumps(fields), replacing)
        return name

    def choice(self) -> str:
        """The name that was last given to `keep_choice`, if any."""
        return "".join(map(self.read, self.names(CHOICE)[:1]))

    def keep_choice(self, name: str) -> None:
        if name:
            self.write(CHOICE + os.urandom(6).hex(), name, self.names(CHOICE))
        else:
            self.delete(*self.names(CHOICE))

    def delete(self, *names: str) -> None:
        super().delete(*names)
        if names:  # the panel may be listing them
            self._on_news()
