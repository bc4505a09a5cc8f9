"""The printed map as a drawing: where each hex lies, the part in view, and the numbered grid."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sfbkit import Hex
from sfbkit.hexes import MAP_COLUMNS, MAP_ROWS

from .markup import Html, tag

# Drawing units, chosen so that every corner of every hex is a whole number.
COLUMN_WIDTH = 60
ROW_HEIGHT = 70
CORNERS = ((-20, -35), (20, -35), (40, 0), (20, 35), (-20, 35), (-40, 0))
MAP_WIDTH = (MAP_COLUMNS + 1) * COLUMN_WIDTH
MAP_HEIGHT = (MAP_ROWS + 1) * ROW_HEIGHT + ROW_HEIGHT // 2
LEAST_VIEW = 15 * COLUMN_WIDTH, 9 * ROW_HEIGHT


class Window(NamedTuple):
    """The part of the map in view, in drawing units."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, hexes: Iterable[Hex], margin: int = 2, shape: float | None = 1.2) -> "Window":
        """A view of these hexes and `margin` more on each side, `shape` times as wide as high.

        With no shape, it is as tight as the hexes allow.
        """
        xs, ys = zip(*map(centre, hexes), strict=True)
        width = min(max(xs) - min(xs) + (2 * margin + 1) * COLUMN_WIDTH, MAP_WIDTH + COLUMN_WIDTH)
        height = min(max(ys) - min(ys) + (2 * margin + 1) * ROW_HEIGHT, MAP_HEIGHT + ROW_HEIGHT)
        if shape:
            width = max(width, round(height * shape))
            height = round(width / shape)
        else:
            width, height = max(width, LEAST_VIEW[0]), max(height, LEAST_VIEW[1])
        left = _start(max(xs) + min(xs), width, MAP_WIDTH)
        return cls(left, _start(max(ys) + min(ys), height, MAP_HEIGHT), width, height)


def centre(place: Hex) -> tuple[int, int]:
    """The middle of a hex."""
    lower = 0 if place.column % 2 else ROW_HEIGHT // 2
    return place.column * COLUMN_WIDTH, place.row * ROW_HEIGHT + lower


def hex_at(x: int, y: int) -> Hex:
    """The hex that holds a point."""
    column, row = x // COLUMN_WIDTH, y // ROW_HEIGHT
    near = (Hex(column + across, row + down) for across in (0, 1) for down in (-1, 0, 1))
    return min(near, key=lambda place: (centre(place)[0] - x) ** 2 + (centre(place)[1] - y) ** 2)


def outline(place: Hex, radius: int = 0) -> str:
    """The path around every hex within `radius` of a hex."""
    x, y = centre(place)
    return f"M{x - 20} {y - 35 - radius * ROW_HEIGHT}{_rim(radius)}"


@lru_cache(maxsize=16)
def grid(name: str) -> Html:
    """All the hexes and their numbers, as three patterns whose ids start with `name`.

    A number's column half repeats down the map, and its row half repeats across it.
    """
    columns = [(f"{column:02}", *centre(Hex(column, 0))) for column in range(1, MAP_COLUMNS + 1)]
    rows = [
        (f"{row:02}", *centre(Hex(column, row)))
        for column in (1, 2)
        for row in range(1, MAP_ROWS + 1)
    ]
    sides = "M-20 0h40l20 35h40l20-35h40M-20 70h40l20-35M80 35l20 35h40"
    tiles = {
        "lines": (tag("path.sfb-map-line", d=sides), 0, 0, 2 * COLUMN_WIDTH, ROW_HEIGHT),
        "columns": (_halves(columns, -18, 0), 0, -35, MAP_WIDTH, ROW_HEIGHT),
        "rows": (_halves(rows, 0, -30), 30, -35, 2 * COLUMN_WIDTH, MAP_HEIGHT + ROW_HEIGHT),
    }
    patterns = [
        tag(
            "pattern", tile, id=f"{name}-{part}", x=x, y=y, width=width, height=height,
            patternUnits="userSpaceOnUse",
        )
        for part, (tile, x, y, width, height) in tiles.items()
    ]  # fmt: skip
    sheet = _sheet()
    fills = [tag(f"path.sfb-map-{part}", d=sheet, fill=f"url(#{name}-{part})") for part in tiles]
    ground = tag("path.sfb-map-sheet", d=sheet)
    return tag("g.sfb-map-grid", *patterns, ground, *fills, data_constant="true")


@lru_cache(maxsize=1)
def rulers() -> Html:
    """Every fifth column and row number. The stylesheet holds them at the edges of the view."""
    columns, rows = range(5, MAP_COLUMNS + 1, 5), range(5, MAP_ROWS + 1, 5)
    across = [tag("text", f"{n:02}", style=f"--x:{n * COLUMN_WIDTH}") for n in columns]
    down = [tag("text", f"{n:02}", style=f"--y:{n * ROW_HEIGHT + 17}") for n in rows]
    return tag("g.sfb-map-rulers", tag("g.sfb-map-across", *across), tag("g.sfb-map-down", *down))


def _start(twice_middle: int, size: int, whole: int) -> int:
    """Where a view starts, so that it wastes little room beyond the edge of the map."""
    spare = COLUMN_WIDTH // 2
    if size >= whole + 2 * spare:
        return (whole - size) // 2
    return max(-spare, min((twice_middle - size) // 2, whole + spare - size))


@lru_cache(maxsize=16)
def _rim(radius: int) -> str:
    ends = zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True)
    sides = [f" {to_x - x} {to_y - y}" for (x, y), (to_x, to_y) in ends]
    steps = (sides[n] + (sides[(n + 1) % 6] + sides[n]) * radius for n in range(6))
    return f"l{''.join(steps).replace(' -', '-').strip()}z"


def _halves(numbers: list[tuple[str, int, int]], indent: int, shift: int) -> Html:
    """Two-digit numbers near the tops of their hexes, all in one element."""
    xs = " ".join(f"{x + shift + indent} {x + shift + indent + 9}" for _, x, _ in numbers)
    ys = " ".join(f"{y + 17} {y + 17}" for _, _, y in numbers)
    return tag("text.sfb-map-number", "".join(digits for digits, _, _ in numbers), x=xs, y=ys)


def _sheet() -> str:
    pairs = MAP_COLUMNS // 2
    top = "h40l20 35h40l20-35" * (pairs - 1) + "h40l20 35h40"
    bottom = "h-40l-20-35h-40l-20 35" * (pairs - 1) + "h-40l-20-35h-40"
    return f"M40 35{top}l{'20 35-20 35 ' * MAP_ROWS}{bottom}l{'-20-35 20-35' * MAP_ROWS}z"
