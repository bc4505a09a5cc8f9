"""Choose a ship sheet for a panel's `ship` input, and make, import, export or delete one."""

import re
from contextlib import suppress
from typing import Any

from sfbkit import RuleError, parse
from sfbkit.records import reader
from sfbkit.space_hunter.ship import Ship
from sfbkit.space_hunter.ship_file import EXAMPLE_SHIP, MAX_BYTES, dumps_ship, loads_ship

from ..markup import Html, join, tag
from ..panel import Input, Panel
from ..parts import asking_button, button, file_button, note, stack
from .ship_editor import ShipEditor
from .ship_store import DRAFT, SHEET, ShipStore, name_of

EXAMPLE, GIVEN = "example", "given"
INVENTED = "Every figure on this sheet is invented. It comes from no SSD."


def ship_input() -> Input[Ship | None]:
    return Input(None, reader(Ship | None, "The ship sheet"))


class ShipPicker:
    """A part of any panel that has a `ship_input()`. `without` names the choice of no sheet.

    One that `remembers` keeps the reader's choice on the device, for `last_chosen`.
    """

    def __init__(self, panel: Panel, without: str, *, remembers: bool = False) -> None:
        self.panel: Any = panel
        self.store = ShipStore(panel.refresh)
        self._without, self._remembers = without, remembers
        self._editor = ShipEditor(self)
        self._to_delete = ""
        panel.add(self)

    def editor_view(self) -> Html | None:
        """The editor, if it is open. It takes the whole panel."""
        return join(self._warning(), self._editor.view()) if self._editor.fields else None

    def view(self) -> Html:
        """The list of sheets, and what can be done with the chosen one."""
        panel, (options, chosen) = self.panel, self._options()
        delete = asking_button("Delete", "delete_sheet", chosen, chosen == self._to_delete, "")
        own = tag(
            "div.sfb-tools",
            button("Edit", "edit_sheet"),
            button("Export", "export_sheet"),
            delete if chosen.startswith(SHEET) else None,
        )
        another = tag(
            "div.sfb-tools",
            button("New sheet", "new_sheet"),
            file_button("Import", "import_sheet", MAX_BYTES, aria_label="Import a sheet"),
        )
        tools = join(another, own if chosen else None)
        unfinished = [
            button("Go on with an unfinished sheet", "resume_sheet", name)
            for name in self.store.names(DRAFT)[:1]
        ]
        hint = INVENTED if chosen == EXAMPLE else None
        menu = panel.select("sheet", "Ship sheet", options, chosen, hint=hint)
        return stack(menu, tools, panel.refusal("import_sheet"), self._warning(), *unfinished)

    def take(self, ship: Ship, *replacing: str) -> None:
        """Choose a sheet, and keep it on this device."""
        self.panel.ship = ship
        self.keep(ship, *replacing)
        self._remember(EXAMPLE if ship == EXAMPLE_SHIP else name_of(ship))
        self.panel.announce(f"The sheet of {ship.name} is chosen.")

    def last_chosen(self) -> Ship | None:
        """The sheet that the reader last chose, if it is still there."""
        with suppress(RuleError):
            if name := self.store.choice():
                return self._sheet(parse.one_of(name, "It", [EXAMPLE, *self.store.names(SHEET)]))
        return None

    def keep(self, ship: Ship, *replacing: str) -> None:
        if ship != EXAMPLE_SHIP or replacing:
            self.store.keep(ship, *replacing)

    def do_sheet(self, choice: str) -> None:
        name = parse.one_of(choice, "The ship sheet", self._options()[0])
        self.panel.ship = self._sheet(name)
        self._remember(name)
        self._to_delete = ""

    def do_new_sheet(self) -> None:
        self._editor.open(None, "")

    def do_edit_sheet(self) -> None:
        chosen = self._options()[1]
        self._editor.open(self._chosen, chosen if chosen.startswith(SHEET) else "")

    def do_resume_sheet(self, name: str) -> None:
        self._editor.resume(parse.one_of(name, "The sheet", self.store.names(DRAFT)))

    def do_import_sheet(self, contents: bytes) -> None:
        self.take(loads_ship(contents))

    def do_export_sheet(self) -> None:
        stem = "-".join(re.findall(r"\w+", self._chosen.name.lower()))
        self.panel.download(f"ship-{stem or 'sheet'}.json", dumps_ship(self._chosen))

    def do_delete_sheet(self, name: str) -> None:
        """The first tap only asks."""
        name = parse.one_of(name, "The sheet", self.store.names(SHEET))
        if name == self._to_delete:
            self.panel.ship = None
            self.store.delete(name)
            self._remember("")
        self._to_delete = "" if name == self._to_delete else name

    @property
    def _chosen(self) -> Ship:
        if not isinstance(ship := self.panel.ship, Ship):
            raise RuleError("Choose a ship sheet first.")
        return ship

    def _sheet(self, name: str) -> Ship | None:
        built_in: dict[str, Ship | None] = {"": None, EXAMPLE: EXAMPLE_SHIP, GIVEN: self.panel.ship}
        return built_in[name] if name in built_in else self.store.sheet(name)

    def _remember(self, name: str) -> None:
        if self._remembers:
            self.store.keep_choice(name)

    def _options(self) -> tuple[dict[str, str], str]:
        """Each choice's label, and the present choice."""
        ship, options = self.panel.ship, {"": self._without}
        chosen = "" if ship is None else EXAMPLE if ship == EXAMPLE_SHIP else GIVEN
        for name in self.store.names(SHEET):
            try:
                kept = self.store.sheet(name)
            except RuleError:
                options[name] = "A sheet that cannot be opened"
                continue
            older = sum(label.startswith(_label(kept)) for label in options.values())
            options[name] = _label(kept) + (f" ({older + 1})" if older else "")
            chosen = name if kept == ship else chosen
        if chosen == GIVEN:
            options[GIVEN] = f"{_label(ship)} (not kept)"
        return options | {EXAMPLE: "An invented example"}, chosen

    def _warning(self) -> Html | None:
        words = f"This sheet is not being kept: {self.store.failure}. Export it to keep it."
        return note(words, kind="warning") if self.store.failure else None


def _label(ship: Ship) -> str:
    return f"{ship.name}, {parse.number(ship.bpv)} BPV"
