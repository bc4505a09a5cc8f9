"""What the house-rules editor needs for the duel: its kinds of drone, and its thresholds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

from sfbkit import RuleError, parse
from sfbkit.hunter_or_hunted import odds
from sfbkit.hunter_or_hunted.drones import DRONE_COUNT, TOTALS, Drone, DroneTable
from sfbkit.hunter_or_hunted.rules import PRINTED, Rules

from .. import panel
from ..house_rules import HouseRules
from ..markup import Html, join, tag
from ..panel import Input, Panel
from ..parts import folded, note, percent, table
from ..rule_form import RuleForm
from ..slots import Slot
from .duel_table import DuelTable

TABLES = {"main": "drones", "y80": "drones_y80"}
PARTS = {
    **{"main": "Main table", "y80": "Y80 table", "mine_chit": "Mine chit"},
    **{"costs": "Costs", "thresholds": "Thresholds", "fuel": "Fuel"},
    **{"klingon": "Klingon ladder", "kzinti": "Kzinti ladder", "rulings": "Rulings"},
}
NOTES = {
    "thresholds": "Each figure of BPVSE moves wherever either ladder uses it.",
    "mine_chit": "The Klingon takes one of the stocks of mines on the chit that is drawn.",
    **dict.fromkeys(["klingon", "kzinti"], "The first clause that fits decides. Tap one to edit."),
}


class Form(RuleForm):
    """A drone is edited once for both tables, and a threshold once for every clause."""

    start: Rules

    def __init__(self, panel: HouseRules, start: Rules) -> None:
        super().__init__(panel, start)
        known = (*PRINTED.drones.drones, *_drones(start))
        self._spare = {drone.name: drone for drone in known}  # on offer, though on no table
        self._first = dict(self._spare)
        self._era = "main"  # the thresholds' odds follow the table that was last open
        self._unmoved = self._moved = start
        self._moves: dict[Any, Fraction] = {}

    def parts(self) -> dict[str, str]:
        return PARTS

    def slots(self, part: str) -> list[Slot]:
        if part in TABLES:
            return self._rows(self.field(TABLES[part]))
        if part == "costs":
            kinds = enumerate(self._kinds())
            figures = [
                self._figure(n, kind, name) for n, kind in kinds for name in ("cost", "speed")
            ]
            return [*figures, self.field("costs")]
        return self._thresholds() if part == "thresholds" else super().slots(part)

    def view(self, part: str) -> Html:
        self._era = part if part in TABLES else self._era
        if part != "costs":
            return join(note(NOTES[part]) if part in NOTES else None, super().view(part))
        *figures, supplies = self.slots(part)
        cells = map(self.control, figures)
        rows = [(kind.name, next(cells), next(cells)) for kind in self._kinds()]
        add = self.panel.form(
            "add_drone",
            self.panel.text_field("drone_name", "Its name"),
            note("Set its cost and speed above, and put it on a table."),
            submit="Add drone",
        )
        return join(
            tag("div.sfb-cells", table(None, ["Drone, on both tables", "Cost", "Speed"], rows)),
            *(self.panel.refusal(slot.path) for slot in figures),
            folded("A drone of your own", add),
            self.control(supplies),
        )

    def inputs(self) -> dict[str, Input[Any]]:
        read = partial(parse.whole, what="The number of drones spent", high=DRONE_COUNT)
        return {"spent": Input(DRONE_COUNT * 3 // 4, read)}

    def effects(self) -> Html:
        """The chance of passing each threshold of the printed ladders, or of the house ones."""
        house, spent, y80 = self.panel.draft, self.panel.spent, self._era == "y80"
        label = f"{'Y80 drones' if y80 else 'Drones'} spent: {spent} of {DRONE_COUNT}"
        slider = self.panel.slider("spent", label, str(spent), DRONE_COUNT)
        try:
            printed = _printed_chances(y80, spent)
            alike = house.drone_table(y80) is PRINTED.drone_table(y80)
            alike = alike and house.thresholds == PRINTED.thresholds
            sides = printed, printed if alike else _chances(y80, spent, house)
        except RuleError as error:
            return join(slider, note(str(error), kind="warning"))
        rows = [
            (f"Over {parse.number(n)}", *(side.get(n, "not used") for side in sides))
            for n in sorted(sides[0] | sides[1])
        ]
        drawn = table("The chance that they pass a threshold", ["BPVSE", "Printed", "House"], rows)
        return join(slider, None if self.panel.mistakes else drawn)

    def game_panel(self) -> type[Panel]:
        return DuelTable

    def do_add_drone(self, form: panel.Form) -> None:
        with self.panel.blame("drone_name"):
            self.panel.require_no_mistakes()
            drone = self.panel.draft.drones.standard.replace(name=form.get("drone_name", ""))
            if parse.folded(drone.name) in {parse.folded(kind.name) for kind in self._kinds()}:
                raise RuleError(f"There is a drone called {parse.quoted(drone.name)} already.")
        self._spare[drone.name] = drone
        self.panel.announce(f"{drone.name} is on the list.")

    def _kinds(self) -> list[Drone]:
        used = {(d.name, *d.cost.as_integer_ratio(), d.speed): d for d in _drones(self.panel.draft)}
        names = {drone.name: drone for drone in used.values()}
        unused = [drone for name, drone in self._spare.items() if name not in names]
        self._spare |= names
        return sorted([*used.values(), *unused], key=lambda drone: drone.name)

    def _rows(self, table: Slot) -> list[Slot]:
        def put(place: int, new: Drone) -> Any:
            drones = _of(table.value)
            return table.put(_with(table.value, (*drones[:place], new, *drones[place + 1 :])))

        kinds = {str(n): kind for n, kind in enumerate(self._kinds())}
        prefix = "row_" if table.path == "rule_drones" else "row_y80_"
        names = {**{f"{prefix}{n}": f"Roll {n}" for n in TOTALS}, f"{prefix}standard": "Standard"}
        rows = zip(names.items(), _of(table.value), _of(table.was), strict=True)
        return [
            Slot(*named, Drone, now, now if was.name == now.name else was, partial(put, n), kinds)
            for n, (named, now, was) in enumerate(rows)
        ]

    def _figure(self, number: int, kind: Drone, name: str) -> Slot:
        def put(text: object) -> Any:
            rules, new = self.panel.draft, kind.replace(**{name: text})
            self._spare[kind.name] = new
            for field in TABLES.values():
                old = getattr(rules, field)
                drones = [new if each == kind else each for each in _of(old)]
                rules = rules.changed(**{field: _with(old, drones)})
            return rules

        value, was = (getattr(each, name) for each in (kind, self._first.get(kind.name, kind)))
        return Slot(f"{name}_{number}", f"{kind.name}: {name}", type(value), value, was, put)

    def _thresholds(self) -> list[Slot]:
        """Each is known by where it began, as it may pass or meet another while it is typed."""
        rules = self.panel.draft
        if (rules.klingon, rules.kzinti) != (self._moved.klingon, self._moved.kzinti):
            self._unmoved, self._moved, self._moves = rules, rules, {}

        def put(old: Fraction, text: object) -> Any:
            if not (new := parse.amount(text, "A supply threshold")):
                raise RuleError("A supply threshold must be more than 0.")
            self._moves[old] = new
            moved = self._unmoved.with_thresholds(self._moves)
            self._moved = rules.changed(klingon=moved.klingon, kzinti=moved.kzinti)
            return self._moved

        movable = enumerate(filter(None, self._unmoved.thresholds))
        return [
            Slot(
                f"threshold_{n}",
                f"In place of {parse.number(old)}",
                Fraction,
                self._moves.get(old, old),
                old,
                partial(put, old),
            )
            for n, old in movable
        ]


def _chances(y80: bool, spent: int, rules: Rules = PRINTED) -> dict[Fraction, str]:
    chances = odds.threshold_chances(rules.drone_table(y80), spent, rules=rules)
    return {threshold: percent(chance) for threshold, chance in chances.items()}


_printed_chances = cache(_chances)


def _of(drones: DroneTable) -> tuple[Drone, ...]:
    return *drones.drones, drones.standard


def _with(table: DroneTable, drones: Sequence[Drone]) -> DroneTable:
    return table.replace(drones=drones[:-1], standard=drones[-1])


def _drones(rules: Rules) -> tuple[Drone, ...]:
    return *_of(rules.drones), *_of(rules.drones_y80)
