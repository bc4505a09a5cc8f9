"""The hex grid: flat tops, numbered CCRR, with even columns half a hex lower."""

import re
from enum import IntEnum
from typing import NamedTuple

from . import parse
from .parse import RuleError, Whole

MAP_COLUMNS = 42
MAP_ROWS = 30
MAX_COORDINATE = 10_000_000


class Direction(IntEnum):
    """A is up the map, and B to F follow clockwise. A die of 1 to 6 gives A to F."""

    A = 1
    B = 2
    C = 3
    D = 4
    E = 5
    F = 6

    @classmethod
    def parse(cls, value: object) -> "Direction":
        """A direction from its letter or its number."""
        if isinstance(value, Direction):
            return value
        value = parse.native(value)
        if isinstance(value, int) and not isinstance(value, bool) and 1 <= value <= 6:
            return cls(value)
        if isinstance(value, str) and (typed := value.strip().upper()) in _DIRECTION_NAMES:
            return _DIRECTION_NAMES[typed]
        raise RuleError(f"A direction is a letter from A to F; got {parse.quoted(value)}.")

    def turned(self, sides: int) -> "Direction":
        """This direction after turning clockwise by some hex sides; negative turns left."""
        turn = parse.whole(sides, "The number of sides turned", low=-parse.MAX_AMOUNT)
        return CLOCKWISE[(self - 1 + turn) % 6]

    def __str__(self) -> str:
        return self._name_

    def __format__(self, spec: str) -> str:
        return format(self._name_, spec)


Heading = Direction | str | int  # what `Direction.parse` reads

CLOCKWISE = tuple(Direction)
_DIRECTION_NAMES = {name: way for way in Direction for name in (way.name, str(way.value))}

# One hex in each direction, in axial coordinates, where a straight line is a plain sum.
AXIAL_STEPS = dict(
    zip(Direction, [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)], strict=True)
)


def axial_range(across: int, down: int) -> int:
    return (abs(across) + abs(down) + abs(across + down)) // 2


class Hex(NamedTuple):
    """A hex on an endless plane. The printed map is columns 1 to 42 and rows 1 to 30 of it.

    >>> Hex.parse("2015").range_to("2205")
    11
    >>> str(Hex.parse("0202").step("B", 1))
    '0302'
    """

    column: int
    row: int

    @classmethod
    def parse(cls, value: object) -> "Hex":
        """A hex from its printed number, or from a (column, row) pair anywhere on the plane."""
        if isinstance(value, Hex):
            return value
        value = parse.native(value)
        if isinstance(value, list | tuple) and len(value) == 2:
            far = MAX_COORDINATE
            return cls(*(parse.whole(part, "A column or row", -far, far) for part in value))
        text = f"{value:04}" if type(value) is int and 0 <= value <= 9999 else value
        digits = isinstance(text, str) and re.fullmatch(r"(\d\d)[ ,.-]? ?(\d\d)", text.strip())
        if not digits:
            raise RuleError(
                f"A hex is four digits, column then row, such as 2015; got {parse.quoted(value)}."
            )
        found = cls(int(digits[1]), int(digits[2]))
        if not found.on_map:
            raise RuleError(
                f"Hex {digits[1]}{digits[2]} is off the map, "
                f"which runs from 0101 to {MAP_COLUMNS}{MAP_ROWS}."
            )
        return found

    @property
    def axial(self) -> tuple[int, int]:
        """Coordinates in which the same move adds the same amounts from every hex."""
        return Hex(0, 0).offset_to(self)

    @property
    def on_map(self) -> bool:
        """Whether the printed map has this hex."""
        return 1 <= self.column <= MAP_COLUMNS and 1 <= self.row <= MAP_ROWS

    def offset_to(self, other: "HexLike") -> tuple[int, int]:
        """The move from here to another hex, in axial coordinates."""
        column, row = self
        to_column, to_row = other if type(other) is Hex else Hex.parse(other)
        return to_column - column, to_row - row - (to_column + 1) // 2 + (column + 1) // 2

    def shifted(self, across: int, down: int) -> "Hex":
        """This hex moved by an axial offset. Shifting every unit keeps ranges and bearings."""
        column, row = self
        return Hex(column + across, row + down + (column + across + 1) // 2 - (column + 1) // 2)

    def range_to(self, other: "HexLike") -> int:
        """The distance in hexes."""
        across, down = self.offset_to(other)
        return axial_range(across, down)

    def is_within(self, reach: int, other: "Hex") -> bool:
        """Whether the range is no more than `reach`."""
        # Columns and rows rule out most hexes, for far less than a range costs.
        near = -reach <= other[0] - self[0] <= reach and -reach <= other[1] - self[1] <= reach
        return near and self.range_to(other) <= reach

    def step(self, direction: Heading, hexes: Whole = 1) -> "Hex":
        """The hex reached by going straight."""
        across, down = AXIAL_STEPS[Direction.parse(direction)]
        distance = parse.whole(hexes, "The number of hexes")
        return self.shifted(across * distance, down * distance)

    def directions_to(self, other: "HexLike") -> tuple[Direction, ...]:
        """The direction that points most nearly at a hex: two on a spine, six in the same hex."""
        across, down = self.offset_to(other)
        alignment = {
            way: across * (2 * step_across + step_down) + down * (2 * step_down + step_across)
            for way, (step_across, step_down) in AXIAL_STEPS.items()
        }
        best = max(alignment.values())
        return tuple(way for way, aligned in alignment.items() if aligned == best)

    def shields_facing(self, other: "HexLike", heading: Heading) -> tuple[int, ...]:
        """The shields of a ship here that face another hex. #1 is ahead; the rest run clockwise.

        >>> Hex.parse("0202").shields_facing("0302", heading="A")
        (2,)
        """
        ahead = Direction.parse(heading)
        return tuple(sorted((way - ahead) % 6 + 1 for way in self.directions_to(other)))

    def __str__(self) -> str:
        return f"{self.column:02}{self.row:02}" if self.on_map else f"({self.column}, {self.row})"


HexLike = Hex | str | int | tuple[int, int]  # what `Hex.parse` reads
