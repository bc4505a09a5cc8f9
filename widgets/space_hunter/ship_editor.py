"""Type a ship sheet. Whatever is typed is kept as it stands, and is read only when it is saved."""

from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from sfbkit import RuleError, Table, parse
from sfbkit.space_hunter.ship import (
    MAX_CHART_LENGTH,
    MAX_KINDS,
    SHIELDS,
    UNNAMED,
    Ship,
    Weapon,
    read_chart,
    read_shield,
    read_weapons,
)

from ..markup import Html, join, tag
from ..parts import asking_button, button, columns, note, row, section

if TYPE_CHECKING:
    from .ship_picker import ShipPicker

FIGURES = ("name", "bpv", "speed", "turn_mode")
BOXES = (*(f"shield_{number}" for number in SHIELDS), "internals")
NEW_WEAPON = {"name": "", "count": "1", "turns": "1", "chart": ""}
WEAPON_FIELDS = [f"{part}_{n}" for n, part in product(range(1, MAX_KINDS + 1), NEW_WEAPON)]
CHART_HELP = (
    "Paste a chart from a spreadsheet, or type it with spaces between the cells. Ranges go along "
    "the top, and the die down the side. These figures are invented:"
)
CHART_EXAMPLE = "Die  0-1  2-4  5-8\n1-2   8    5    2\n3-5   6    2    1\n6     4    0    0"
# Enough of an overlong paste is kept for it to be refused, but not so much as to fill the storage.
_LONGEST_KEPT = 2 * MAX_CHART_LENGTH


class ShipEditor:
    """Its `fields` are the text of each box, and are empty while it is closed."""

    def __init__(self, picker: "ShipPicker") -> None:
        self.fields: dict[str, str] = {}
        self._picker, self._panel = picker, picker.panel
        self._drafts: list[str] = []  # their names in storage
        self._asked = ""  # the button that drops typed text if it is tapped again
        self._panel.add(self)
        for name in (*FIGURES, *BOXES, *WEAPON_FIELDS):
            setattr(self, f"do_sheet_{name}", partial(self._type, name))

    def open(self, ship: Ship | None, replaces: str) -> None:
        """Start on a copy of a sheet, or on a blank. Saving drops the sheet that it `replaces`."""
        blank = {f"{part}_1": text for part, text in NEW_WEAPON.items()}
        self._show({"replaces": replaces} | (_fields_of(ship) if ship else blank), [])

    def resume(self, draft: str) -> None:
        self._show({"replaces": ""} | self._picker.store.draft(draft), [draft])

    def view(self) -> Html:
        shields = [self._box(f"shield_{number}", f"Shield #{number}") for number in SHIELDS]
        ship = section(
            "Ship sheet",
            note("Copy these from your own SSD. They stay on this device."),
            self._box("name", "Name", "text"),
            tag(
                "div.sfb-thirds",
                self._box("bpv", "BPV", "decimal"),
                self._box("speed", "Speed"),
                self._box("turn_mode", "Turn mode"),
            ),
            note("The turn mode is the hexes from one turn to the next, at that speed."),
        )
        hull = section(
            "Shields and internals",
            tag("div.sfb-thirds", *shields),
            self._box("internals", "Internal hits that destroy it"),
        )
        full = self._kinds >= MAX_KINDS
        return join(
            columns(ship, hull),
            section("Weapons", note(CHART_HELP), tag("pre.sfb-sample", CHART_EXAMPLE)),
            columns(*map(self._weapon_view, range(1, self._kinds + 1))),
            row(button("Add a weapon", "add_weapon", disabled=full)),
            self._panel.refusal("save_sheet"),
            row(
                button("Save sheet", "save_sheet", kind="primary"),
                self._dropper("Discard" if self._drafts else "Back", "discard_sheet"),
            ),
        )

    def do_add_weapon(self) -> None:
        if (number := self._kinds + 1) > MAX_KINDS:
            raise RuleError(f"A sheet cannot have more than {MAX_KINDS} kinds of weapon.")
        self._change({f"{part}_{number}": text for part, text in NEW_WEAPON.items()})

    def do_remove_weapon(self, number: str) -> None:
        gone, last = parse.whole(number, "The weapon", 1, self._kinds), self._kinds
        if self._text(f"chart_{gone}").strip() and not self._is_sure(f"remove_weapon{gone}"):
            return
        for place, part in product(range(gone, last), NEW_WEAPON):
            self.fields[f"{part}_{place}"] = self._text(f"{part}_{place + 1}")
        for part in NEW_WEAPON:
            self.fields.pop(f"{part}_{last}", None)
        self._change({})

    def do_save_sheet(self) -> None:
        ship = self._ship()
        self._picker.take(ship, *filter(None, [self.fields["replaces"]]), *self._drafts)
        self._show({}, [])

    def do_discard_sheet(self) -> None:
        if self._drafts and not self._is_sure("discard_sheet"):
            return
        self._picker.store.delete(*self._drafts)
        self._show({}, [])

    @property
    def _kinds(self) -> int:
        return sum(f"chart_{number}" in self.fields for number in range(1, MAX_KINDS + 1))

    def _text(self, name: str) -> str:
        return self.fields.get(name, "")

    def _show(self, fields: dict[str, str], drafts: list[str]) -> None:
        self.fields, self._drafts, self._asked = fields, drafts, ""
        self._panel.scene += 1

    def _type(self, name: str, text: object) -> None:
        self._change({name: str(text)[:_LONGEST_KEPT]})

    def _change(self, fields: dict[str, str]) -> None:
        if not self.fields:
            raise RuleError("Open a ship sheet first.")
        self.fields |= fields
        self._asked = ""
        self._drafts.append(self._picker.store.keep_draft(self.fields, *self._drafts))

    def _is_sure(self, tapped: str) -> bool:
        """The first tap only asks."""
        asked, self._asked = self._asked, tapped
        return asked == tapped

    def _dropper(self, label: str, action: str, value: str = "") -> Html:
        return asking_button(label, action, value, self._asked == action + value)

    def _box(self, name: str, label: str, keyboard: str = "numeric") -> Html:
        box: Html = self._panel.field(f"sheet_{name}", label, self._text(name), keyboard=keyboard)
        return box

    def _weapon_view(self, number: int) -> Html:
        chart = f"chart_{number}"
        return tag(
            "div.sfb-drawer.sfb-section",
            self._box(f"name_{number}", f"Weapon {number}: name", "text"),
            row(
                self._box(f"count_{number}", "How many"),
                self._box(f"turns_{number}", "Fires every … turns"),
            ),
            self._panel.text_area(
                f"sheet_{chart}", "Chart", self._text(chart), hint=_as_read(self._text(chart))
            ),
            row(self._dropper(f"Remove weapon {number}", "remove_weapon", str(number))),
            role="group",
            aria_label=f"Weapon {number}",
        )

    def _ship(self) -> Ship:
        """The sheet. A refusal shows beside the first box at fault."""
        figures: dict[str, Any] = {}
        for name in FIGURES:
            with self._panel.blame(f"sheet_{name}"):
                figures[name] = getattr(Ship().replace(**{name: self._text(name)}), name)
        shields = []
        for number in SHIELDS:
            with self._panel.blame(f"sheet_shield_{number}"):
                shields.append(read_shield(self._text(f"shield_{number}"), number))
        with self._panel.blame("sheet_internals"):
            figures["internals"] = self._text("internals")
            ship = Ship(**figures, shields=shields)
        weapons: tuple[Weapon, ...] = ()
        for number in range(1, self._kinds + 1):
            if weapon := self._weapon(number):
                with self._panel.blame(f"sheet_count_{number}"):
                    weapons = read_weapons([*weapons, weapon])
        return ship.replace(weapons=weapons)

    def _weapon(self, number: int) -> Weapon | None:
        """One weapon, or None if its name and chart were left blank."""
        name, chart = (self._text(f"{part}_{number}") for part in ("name", "chart"))
        if not (name + chart).strip():
            return None
        with self._panel.blame(f"sheet_chart_{number}"):
            weapon = Weapon(chart)
        for part in "name", "count", "turns":
            with self._panel.blame(f"sheet_{part}_{number}"):
                typed = self._text(f"{part}_{number}")
                if part == "name" and not typed.strip():
                    typed = f"Weapon {number}" if weapon.name == UNNAMED else weapon.name
                weapon = weapon.replace(**{part: typed})
        return weapon


def _as_read(text: str) -> str | None:
    """What the book makes of a chart, so that a slip shows before the sheet is saved."""
    try:
        chart = read_chart(text)
    except RuleError:
        return None
    most = Weapon(chart).most
    return f"Read as {chart.dice}, at ranges {', '.join(chart.columns)}, for up to {most} damage."


def _fields_of(ship: Ship) -> dict[str, str]:
    fields: dict[str, object] = {name: getattr(ship, name) for name in FIGURES}
    if ship.shields:
        fields |= dict(zip(BOXES, [*ship.shields, ship.internals], strict=True))
    for number, weapon in enumerate(ship.weapons, 1):
        fields |= {f"{part}_{number}": getattr(weapon, part) for part in NEW_WEAPON}
        fields[f"chart_{number}"] = _grid(weapon.table)
    return {name: str(value) for name, value in fields.items()} | {"bpv": parse.number(ship.bpv)}


def _grid(chart: Table[int]) -> str:
    rows = ([row.label, *map(str, row.results)] for row in chart.rows)
    return "\n".join(map("\t".join, [[str(chart.dice), *chart.columns], *rows]))
