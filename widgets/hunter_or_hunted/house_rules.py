"""Edit a drone table and the supply thresholds, and see what that does to the game."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from sfbkit import RuleError, parse
from sfbkit.hunter_or_hunted.drones import DRONE_COUNT, TOTALS, Drone
from sfbkit.hunter_or_hunted.rules import PRINTED, Rules, read_rules

from ..keeping import keep_last
from ..markup import Html, join, tag
from ..panel import Panel
from ..parts import button, choices, note, row, section
from . import comparison, rules_file
from .comparison import Load, table_of

PARTS = {"main": "Main table", "y80": "Y80 table", "costs": "Costs", "thresholds": "Thresholds"}
PLAY_PAGE = tag("a", "Play page", href="hunter-or-hunted-play.html")
TITLES = {"main": "House drone table", "y80": "House Y80 drone table"}


class Edits(NamedTuple):
    """What the editor has changed, by the values that it started from."""

    rows: dict[str, dict[int, int]]  # the number of a kind of drone, by era and total of the dice
    costs: dict[Drone, Fraction]
    thresholds: dict[Fraction, Fraction]


NO_EDITS = Edits({era: {} for era in TITLES}, {}, {})


class HouseRules(Panel):
    """An editor whose `rules` go into any other widget, the odds, the checker or a game."""

    title = "House rules"

    def __init__(self, rules: Rules | None = None) -> None:
        self._start = read_rules(rules)
        self._kinds = _kinds_of_drone(self._start)
        self._kind_names = {str(number): drone.name for number, drone in enumerate(self._kinds)}
        self._start_rows = {
            era: list(map(self._kinds.index, table_of(self._start, era).drones)) for era in TITLES
        }
        self._thresholds = [amount for amount in self._start.thresholds if amount]
        self.part = self.era = "main"
        self.spent = DRONE_COUNT * 3 // 4
        self._edited_loads = {era: keep_last(partial(self._edited_load, era)) for era in TITLES}
        self._moved = keep_last(self._start.with_thresholds)
        self._flaws = keep_last(comparison.flaws_of)
        self._threshold_tables = {era: keep_last(comparison.threshold_table) for era in TITLES}
        self._apply(NO_EDITS)
        super().__init__()

    @property
    def rules(self) -> Rules:
        """The rules as they stand in the editor now."""
        return self._rules

    def __getattr__(self, name: str) -> Callable[[object], None]:
        """The handlers of the numbered fields, such as `do_row_7` and `do_cost_0`."""
        handler, _, number = name.rpartition("_")
        if handler not in ("do_row", "do_cost", "do_threshold"):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return partial(getattr(self, handler.replace("do_", "_set_")), number)

    def do_part(self, part: object) -> None:
        """Choose what to edit. The odds follow the table that was last chosen."""
        self.part = parse.choice(part, "The part to edit", {name: name for name in PARTS})
        self.era = self.part if self.part in TITLES else self.era

    def do_spent(self, drones: object) -> None:
        """Choose how many drones are spent against the thresholds."""
        self.spent = parse.whole(drones, "The number of drones spent", 0, DRONE_COUNT)

    def do_reset(self, _: object) -> None:
        """Drop every change made in the editor."""
        self._change(NO_EDITS)

    def do_download(self, _: object) -> None:
        """Save the rules as a file that the Play page imports."""
        self.download(rules_file.FILENAME, rules_file.dumps(self.rules))
        self.announce("The house rules are downloading.")

    def summary(self) -> str:
        flaws = self._flaws(self._moved(self._edits.thresholds).ladders)
        return comparison.in_words(self._loads[self.era], flaws)

    def view(self) -> Html:
        moved = self._moved(self._edits.thresholds)
        era, load, flaws = self.era, self._loads[self.era], self._flaws(moved.ladders)
        editor = {"costs": self._cost_fields, "thresholds": self._threshold_fields}
        spent = f"Drones spent: {self.spent} of {DRONE_COUNT}"
        return join(
            comparison.headlines(era, load, flaws),
            tag(
                "div.sfb-house",
                tag(
                    "div.sfb-section",
                    choices("Edit", "part", PARTS, self.part),
                    editor.get(self.part, self._row_fields)(),
                    button("Drop my changes", "reset", disabled=self.rules == self._start),
                ),
                tag(
                    "div.sfb-section",
                    comparison.cost_chart(era, load),
                    self.slider("spent", spent, str(self.spent), DRONE_COUNT),
                    self._threshold_tables[era](era, load, moved, self.spent),
                ),
            ),
            section("What the checker finds", comparison.findings(flaws)),
            section(
                "Play by these rules",
                note("Download them, then choose “Import a game” on the ", PLAY_PAGE, "."),
                row(button("Download these rules", "download", disabled=self.rules == PRINTED)),
            ),
        )

    def _set_row(self, total: str, kind: object) -> None:
        place = parse.whole(total, "The total of two dice", TOTALS[0], TOTALS[-1])
        rows = {**self._edits.rows[self.era], place: self._read_kind(kind)}
        self._change(self._edits._replace(rows={**self._edits.rows, self.era: rows}))

    def _set_cost(self, kind: str, cost: object) -> None:
        drone = self._kinds[self._read_kind(kind)]
        costs = {**self._edits.costs, drone: parse.amount(cost, "A drone's cost")}
        self._change(self._edits._replace(costs=costs))

    def _set_threshold(self, number: str, amount: object) -> None:
        old = self._thresholds[parse.whole(number, "The threshold", 0, len(self._thresholds) - 1)]
        if not (new := parse.amount(amount, "A supply threshold")):
            raise RuleError("A supply threshold must be more than 0.")
        self._change(self._edits._replace(thresholds={**self._edits.thresholds, old: new}))

    def _read_kind(self, number: object) -> int:
        return parse.whole(number, "The kind of drone", 0, len(self._kinds) - 1)

    def _change(self, edits: Edits) -> None:
        self._apply(edits)
        self.announce(f"House rules: {self.summary()}.")

    def _apply(self, edits: Edits) -> None:
        loads = {era: self._edited_loads[era](edits.rows[era], edits.costs) for era in TITLES}
        main, y80 = (load.drones for load in loads.values())
        self._rules = replace(self._moved(edits.thresholds), drones=main, drones_y80=y80)
        self._edits, self._loads = edits, loads

    def _edited_load(self, era: str, rows: dict[int, int], costs: dict[Drone, Fraction]) -> Load:
        start = table_of(self._start, era)
        kinds = map(rows.get, TOTALS, self._start_rows[era])
        drones = [*(self._kinds[kind] for kind in kinds), start.standard]
        if costs:
            drones = [replace(each, cost=costs[each]) if each in costs else each for each in drones]
        if drones == [*start.drones, start.standard]:
            return Load(start)
        return Load(
            replace(start, drones=tuple(drones[:-1]), standard=drones[-1], title=TITLES[era])
        )

    def _row_fields(self) -> Html:
        fields, edited = [], self._edits.rows[self.era]
        for total, start in zip(TOTALS, self._start_rows[self.era], strict=True):
            kind = edited.get(total, start)
            was = None if kind == start else f"Was {self._kinds[start]}"
            name, label = f"row_{total}", f"Roll {total}"
            fields.append(self.select(name, label, self._kind_names, str(kind), hint=was))
        return tag("div.sfb-house-fields.sfb-house-rows", *fields)

    def _cost_fields(self) -> Html:
        fields = [
            self._amount(f"cost_{n}", drone.name, drone.cost, self._edits.costs.get(drone))
            for n, drone in enumerate(self._kinds)
        ]
        return tag("div.sfb-house-fields", note("Each cost is in BPV, on both tables."), *fields)

    def _threshold_fields(self) -> Html:
        moved = self._edits.thresholds
        fields = [
            self._amount(f"threshold_{n}", f"In place of {parse.number(old)}", old, moved.get(old))
            for n, old in enumerate(self._thresholds)
        ]
        hint = note("Each figure of BPVSE moves wherever either ladder uses it.")
        return tag("div.sfb-house-fields", hint, *fields)

    def _amount(self, name: str, label: str, start: Fraction, new: Fraction | None) -> Html:
        if new is None or new == start:
            return self.field(name, label, parse.number(start))
        return self.field(name, label, parse.number(new), hint=f"Was {parse.number(start)}")


def _kinds_of_drone(rules: Rules) -> list[Drone]:
    """Those on the two tables, and any printed one that a house table has left out."""
    tables = rules.drones, rules.drones_y80
    used = [drone for table in tables for drone in (table.standard, *table.drones)]
    names = {drone.name for drone in used}
    unused = [drone for drone in PRINTED.drones.drones if drone.name not in names]
    return sorted(dict.fromkeys(used + unused), key=lambda drone: drone.name)
