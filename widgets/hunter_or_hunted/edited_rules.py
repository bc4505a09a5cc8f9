"""The house-rule editor's changes, and the rules and odds that follow from them."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from sfbkit.hunter_or_hunted.drones import TOTALS, Drone
from sfbkit.hunter_or_hunted.rules import PRINTED, Rules

from ..keeping import keep_last
from .comparison import Flaws, Load, flaws_of, table_of

TITLES = {"main": "House drone table", "y80": "House Y80 drone table"}

Rows = dict[int, int]  # for a total of two dice, the place of its drone in `kinds`
Costs = dict[Drone, Fraction]
Thresholds = dict[Fraction, Fraction]


class EditedRules:
    """Changes are kept by the values that they started from. A refused one alters nothing."""

    def __init__(self, start: Rules) -> None:
        self.start = start
        self.kinds = _kinds_of_drone(start)
        self.start_rows = {
            era: dict(zip(TOTALS, map(self.kinds.index, table_of(start, era).drones), strict=True))
            for era in TITLES
        }
        self._kept_loads = {era: keep_last(partial(self._load, era)) for era in TITLES}
        self._kept_ladders = keep_last(self._with_thresholds)
        self.reset()

    @property
    def rules(self) -> Rules:
        """The rules with every change."""
        main, y80 = (load.drones for load in self.loads.values())
        return replace(self.with_thresholds, drones=main, drones_y80=y80)

    def amounts_to(self, other: Rules) -> bool:
        """Whether `rules` equals these. The tables usually tell, and are quicker to compare."""
        tables = all(load.drones == table_of(other, era) for era, load in self.loads.items())
        return tables and self.rules == other

    def reset(self) -> None:
        """Drop every change."""
        self._apply(self.start_rows, {}, {})

    def set_row(self, era: str, total: int, kind: int) -> None:
        """Put a kind of drone on one row of one table."""
        rows = {**self.rows, era: {**self.rows[era], total: kind}}
        self._apply(rows, self.costs, self.thresholds)

    def set_cost(self, drone: Drone, cost: Fraction) -> None:
        """Price a kind of drone, on both tables."""
        self._apply(self.rows, {**self.costs, drone: cost}, self.thresholds)

    def set_threshold(self, old: Fraction, new: Fraction) -> None:
        """Move a threshold, on both ladders."""
        self._apply(self.rows, self.costs, {**self.thresholds, old: new})

    def _apply(self, rows: dict[str, Rows], costs: Costs, thresholds: Thresholds) -> None:
        loads = {era: self._kept_loads[era](rows[era], costs) for era in TITLES}
        self.with_thresholds, self.flaws = self._kept_ladders(thresholds)
        self.rows, self.costs, self.thresholds, self.loads = rows, costs, thresholds, loads

    def _with_thresholds(self, thresholds: Thresholds) -> tuple[Rules, Flaws]:
        rules = self.start.with_thresholds(thresholds) if thresholds else self.start
        return rules, flaws_of(rules.ladders)

    def _load(self, era: str, rows: Rows, costs: Costs) -> Load:
        start = table_of(self.start, era)
        drones = [*(self.kinds[kind] for kind in rows.values()), start.standard]
        if costs:
            drones = [replace(each, cost=costs[each]) if each in costs else each for each in drones]
        if drones == [*start.drones, start.standard]:
            return Load(start)
        *table, standard = drones
        return Load(replace(start, drones=tuple(table), standard=standard, title=TITLES[era]))


def _kinds_of_drone(rules: Rules) -> list[Drone]:
    """Those on the two tables, and any printed one that a house table has left out."""
    tables = rules.drones, rules.drones_y80
    used = [drone for table in tables for drone in (table.standard, *table.drones)]
    names = {drone.name for drone in used}
    unused = [drone for drone in PRINTED.drones.drones if drone.name not in names]
    return sorted(dict.fromkeys(used + unused), key=lambda drone: drone.name)
