"""A ship sheet: the figures that a player copies from their own SSD, and the odds of a volley."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import prod
from typing import Annotated, Any, Self

from .. import parse
from ..board import Speed
from ..impulses import IMPULSES_PER_TURN
from ..odds import Distribution
from ..parse import Number, RuleError, Whole, counted
from ..polynomials import product_of_powers
from ..records import Field, Record, reader
from ..tables import UNTITLED, Table, cell_text
from .rules import MAX_BPV, MAX_RANGE

DEFAULT_BPV = 125  # the Federation heavy cruiser's
UNNAMED = "Weapon"
SHIELDS = (1, 2, 3, 4, 5, 6)

MAX_SCORE = 100_000
MAX_BANDS = 20
MAX_BOXES = 100_000  # in a shield, or inside the ship
MAX_KINDS = 12
MAX_WEAPONS = 100
MAX_VOLLEY = 10_000
MAX_RELOAD = 100
MAX_CHART_LENGTH = 10_000
MAX_CHART_COLUMNS = 40

EXAMPLE_BANDS = ((2, 90), (4, 60), (8, 40), (15, 15))


def read_chart(given: object) -> Table[int]:
    """Whole points of damage by die and range, from a Table or from a pasted grid."""
    if isinstance(given, str):
        if len(given) > MAX_CHART_LENGTH:
            raise RuleError(f"A chart cannot be longer than {MAX_CHART_LENGTH:,} characters.")
        given = Table.parse(given)
    table = reader(Table, "A weapon's chart")(given)
    chart: Table[int] = Table(**Table._asdict(table))  # any subclass would not reopen from a file
    if chart.dice.sides != 6 or chart.dice.dice > 2:
        raise RuleError(f"A weapon rolls one or two six-sided dice; this chart has {chart.dice}.")
    _check_ranges(chart)
    for row in chart.rows:
        for column, cell in zip(chart.columns, row.results, strict=True):
            if type(cell) is not int or not 0 <= cell <= MAX_VOLLEY:
                raise RuleError(
                    f"Row “{row.label}”, column “{column}”, must be a whole number from 0 to "
                    f"{MAX_VOLLEY:,}; got {parse.quoted(cell_text(cell))}."
                )
    return chart


def _check_ranges(chart: Table[int]) -> None:
    if not chart.columns:
        raise RuleError("The chart needs a first row of ranges, such as 0-2 and 3-8.")
    columns = list(zip(chart.spans, chart.columns, strict=True))
    parse.items(columns, "A chart's ranges", MAX_CHART_COLUMNS)
    for span, heading in columns:
        if not span:
            raise RuleError(f"The column {parse.quoted(heading)} is no range, such as 3 or 4-8.")
    for (near, before), (far, after) in pairwise(sorted(columns, key=lambda each: each[0].start)):
        if near.stop < far.start:
            raise RuleError(f"No column has range {near.stop}, between “{before}” and “{after}”.")


class Weapon(Record):
    """`count` weapons of one kind, each of which can fire once in this many `turns`.

    The `chart` is a Table of damage by die and range, or its text as pasted from a spreadsheet.
    At a range that it lacks, the weapon cannot fire. The `name` is by default the chart's title.

    >>> gun = Weapon("Die,0-1,2-4\\n1-2,8,5\\n3-5,6,2\\n6,4,0", count=4, name="Gun")
    >>> gun, gun.mean_at(3), gun.reaches(5)
    (<Gun: 4, every turn>, Fraction(8, 3), False)
    """

    chart: Annotated[Table[int] | str, Field("A weapon's chart", read=read_chart)]
    count: Annotated[int, Field("The number of weapons", 1, MAX_WEAPONS)] = 1
    turns: Annotated[int, Field("The turns from shot to shot", 1, MAX_RELOAD)] = 1
    name: Annotated[str, Field("The weapon's name", high=parse.MAX_NAME_LENGTH)] = ""

    def __post_init__(self) -> None:
        title = self.table.title
        name = self.name or (UNNAMED if title == UNTITLED else title)
        vars(self).update(name=name, chart=self.table.replace(title=name))

    @property
    def table(self) -> Table[int]:
        """The chart, as it was read."""
        return parse.instance(self.chart, "The chart", Table)

    def reaches(self, range: int) -> bool:
        """Whether it can score anything at this range."""
        return any(damage for damage, _ in self.weights_at(range))

    def mean_at(self, range: int) -> Fraction:
        """The average damage of one shot."""
        weights = self.weights_at(range)
        return Fraction(sum(map(prod, weights)), sum(ways for _, ways in weights))

    def weights_at(self, range: int) -> tuple[tuple[int, int], ...]:
        """Each damage that one shot can score, with the ways to roll it."""
        return next((weights for span, weights in self._columns if range in span), ((0, 1),))

    @property
    def most(self) -> int:
        """The most that one shot can score, at any range."""
        return max(max(weights)[0] for _, weights in self._columns)

    @cached_property
    def _columns(self) -> list[tuple[range, tuple[tuple[int, int], ...]]]:
        return [(span, tuple(self.table.weights(span.start))) for span in self.table.spans]

    def __repr__(self) -> str:
        every = "turn" if self.turns == 1 else counted(self.turns, "turn")
        return f"<{self.name}: {self.count}, every {every}>"


def read_weapons(given: object) -> tuple[Weapon, ...]:
    """Weapons whose volley stays within the limits. A refusal names the one at fault."""
    weapons: list[Weapon] = []
    listed = [given] if isinstance(given, Weapon) else given
    for number, each in enumerate(parse.items(listed, "The list of weapons", MAX_KINDS), 1):
        try:
            weapons.append(reader(Weapon, "A weapon")(each))
        except RuleError as error:
            raise RuleError(f"Weapon {number}: {error}") from None
    if sum(weapon.count for weapon in weapons) > MAX_WEAPONS:
        raise RuleError(f"A ship cannot have more than {MAX_WEAPONS} weapons in all.")
    if sum(weapon.count * weapon.most for weapon in weapons) > MAX_VOLLEY:
        raise RuleError(f"A ship's weapons cannot score more than {MAX_VOLLEY:,} in all.")
    return tuple(weapons)


def read_shield(boxes: object, number: int) -> int:
    return parse.whole(boxes, f"Shield #{number}", 0, MAX_BOXES)


def read_shields(given: object) -> tuple[int, ...]:
    """The boxes of shields #1 to #6, as a list or as text."""
    if isinstance(given, set | frozenset):
        raise RuleError("The shields must be in order, as a list; a set has no order.")
    if isinstance(given, str):
        given = re.findall(r"[^\s,;/]+", parse.name(given, "The shields"))
    if len(boxes := parse.items(given, "The shields")) != len(SHIELDS):
        raise RuleError(f"Give six shields, #1 to #6; got {len(boxes)}.")
    return tuple(map(read_shield, boxes, SHIELDS))


def read_bands(value: object) -> tuple[tuple[int, int], ...]:
    """Pairs of a greatest range and a turn's damage, nearest first."""
    pairs = list(value.items()) if isinstance(value, Mapping) else value
    bands: dict[int, int] = {}
    for pair in parse.items(pairs, "The damage by range", MAX_BANDS):
        if len(figures := parse.items(pair, "A range and its damage")) != 2:
            raise RuleError("Give the damage by range in pairs: a range, then its damage.")
        bands[read_band_range(figures[0], bands)] = read_band_damage(figures[1])
    if not any(bands.values()):
        raise RuleError("The ship must score some damage at some range.")
    return tuple(sorted(bands.items()))


def read_band_range(value: object, taken: Container[int]) -> int:
    """The greatest range of one more band."""
    reach = parse.whole(value, "The range", 0, MAX_RANGE)
    if reach in taken:
        raise RuleError(f"Range {reach} is given twice.")
    return reach


def read_band_damage(value: object) -> int:
    return parse.whole(value, "The damage", 0, MAX_SCORE)


Bands = Annotated[
    Mapping[int, int] | tuple[tuple[int, int], ...], Field("The damage by range", read=read_bands)
]
Shields = Annotated[Sequence[int], Field("The shields", read=read_shields)]
Internals = Annotated[int, Field("Internals", 1, MAX_BOXES)]
TurnMode = Annotated[int, Field("The turn mode", 1, IMPULSES_PER_TURN)]
Weapons = Annotated[Sequence[Weapon], Field("The weapons", read=read_weapons)]


class Ship(Record):
    """A ship sheet, for play and for the simulation.

    `turn_mode` is the hexes from one 60° turn to the next. `shields` are #1 to #6, and the ship is
    lost once it has taken `internals` points through them. Without those two it is never lost.

    In place of `weapons`, `damage` can give a turn's damage out to each range: with
    `{2: 90, 8: 40}`, 90 at ranges 0 to 2, 40 at 3 to 8, and none beyond. A ship with no weapons,
    damage or shields takes some invented figures for it.

    >>> gun = Weapon("Die,0-1,2-4\\n1-2,8,5\\n3-5,6,2\\n6,4,0", count=4)
    >>> ship = Ship(shields=[24, 20, 16, 16, 16, 20], internals=60, weapons=[gun])
    >>> ship.volley(range=3).chance(20), Ship(damage={"2": 90, 8: "40"}).damage_at(3)
    (Fraction(1, 81), 40)
    """

    damage: Bands | None = None
    bpv: Annotated[Fraction, Field("BPV", 1, MAX_BPV)] = Fraction(DEFAULT_BPV)
    speed: Speed = 16
    turn_mode: TurnMode = 3
    shields: Shields | None = field(default=None, kw_only=True)
    internals: Internals | None = field(default=None, kw_only=True)
    weapons: Weapons = field(default=(), kw_only=True)
    name: Annotated[str, Field("The ship's name", high=parse.MAX_NAME_LENGTH)] = field(
        default="Cruiser", kw_only=True
    )

    def __post_init__(self) -> None:
        if (self.shields is None) != (self.internals is None):
            raise RuleError("Give a ship both its shields and its internals, or neither.")
        if self.damage and self.weapons:
            raise RuleError("Give a ship weapons or a damage by range, but not both.")
        if not (self.damage or self.weapons or self.shields):
            vars(self)["damage"] = EXAMPLE_BANDS

    def volley(self, range: Whole, weapons: Sequence[Whole] | None = None) -> Distribution[int]:
        """The odds of the damage from all its weapons, or from a number of each kind."""
        hexes = parse.whole(range, "The range")
        shots = self.shots(weapons)
        return Distribution([self._band_at(hexes)]) if self.damage else volley_odds(shots, hexes)

    def damage_at(self, range: Whole, weapons: Sequence[Whole] | None = None) -> int | Fraction:
        """The average damage of that volley."""
        hexes = parse.whole(range, "The range")
        means = (count * weapon.mean_at(hexes) for weapon, count in self.shots(weapons))
        return self._band_at(hexes) + sum(means)

    def shots(self, counts: Sequence[Whole] | None) -> list[tuple[Weapon, int]]:
        """Each kind of weapon, with the number of it that was given, or else all of it."""
        if counts is None:
            return [(weapon, weapon.count) for weapon in self.weapons]
        if len(given := parse.items(counts, "The weapons")) != len(self.weapons):
            kinds = counted(len(self.weapons), "kind")
            raise RuleError(f"Give a number for each weapon: {self.name} has {kinds}.")
        return [
            (weapon, parse.whole(count, f"The number of {weapon.name}", 0, weapon.count))
            for weapon, count in zip(self.weapons, given, strict=True)
        ]

    def scaled(self, bpv: Number) -> Self:
        """A ship of another BPV: its shields, internals and weapons in proportion, rounded."""
        share = self.replace(bpv=bpv).bpv / self.bpv
        counts = [(weapon, round(weapon.count * share)) for weapon in self.weapons]
        sized: dict[str, Any] = {
            "damage": self.damage and {r: round(d * share) for r, d in dict(self.damage).items()},
            "shields": self.shields and [round(boxes * share) for boxes in self.shields],
            "internals": self.internals and max(1, round(self.internals * share)),
            "weapons": [weapon.replace(count=max(1, count)) for weapon, count in counts],
        }
        return self.replace(bpv=bpv, **sized)

    def _band_at(self, hexes: int) -> int:
        bands = dict(self.damage or ())
        return next((damage for reach, damage in bands.items() if hexes <= reach), 0)


def volley_odds(shots: Iterable[tuple[Weapon, int]], hexes: int) -> Distribution[int]:
    """The total damage of a number of each weapon, at one range."""
    return _total(tuple((weapon.weights_at(hexes), count) for weapon, count in shots if count))


@lru_cache(maxsize=256)  # the Play page asks for the same volley at tap after tap
def _total(rolls: tuple[tuple[tuple[tuple[int, int], ...], int], ...]) -> Distribution[int]:
    return Distribution(dict(enumerate(product_of_powers(rolls))))
