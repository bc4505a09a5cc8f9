"""Where a map's counters and their labels go, so that none hides another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from math import cos, sin, tau
from typing import NamedTuple

from sfbkit import Hex

from .hexgrid import Window, centre

# All is laid out for a map of this many pixels. On a larger one there is only more room, and on a
# smaller one counters and labels shrink with the map.
SMALL_MAP = 290, 190
LETTER_WIDTH = 6.6
LINE_HEIGHT = 14
COUNTER_RADIUS = 29
COUNTER_SCALE = 0.36  # for each drawing unit in a pixel, as in map.css
MOST_LINES_AWAY = 12  # how far a brief label may stand from its counter
RINGS = 5  # of places round a hex, which is room for every counter that a game can have

Box = tuple[float, float, float, float]


class Room(NamedTuple):
    """A place for a label: the classes that put it there, and its distance from its counter."""

    side: str
    lines_away: int


class Layout:
    """Places counters, and then labels one at a time. Points are complex numbers.

    `shifts` takes each counter from the middle of its hex, in the counter's own units.
    """

    def __init__(self, hexes: Sequence[Hex], window: Window) -> None:
        self._window = window
        self.pixel = max(window.width / SMALL_MAP[0], window.height / SMALL_MAP[1])
        self._scale = max(1, self.pixel * COUNTER_SCALE)
        self._radius = radius = COUNTER_RADIUS * self._scale
        middles = [complex(*centre(place)) for place in hexes]
        self.shifts = self._spread(middles)
        self._points = [at + by * self._scale for at, by in zip(middles, self.shifts, strict=True)]
        self._taken: list[Box] = [
            (p.real - radius, p.imag - radius, p.real + radius, p.imag + radius)
            for p in self._points
        ]

    def room_for(self, index: int, text: str, above: bool, far: bool = False) -> Room | None:
        """Take the best clear place for a counter's label. It may stand `far` off, if need be."""
        (left, top, across, down), lines = self._window, text.split("\n")
        width = max(map(len, lines)) * LETTER_WIDTH * self.pixel
        height = len(lines) * LINE_HEIGHT * self.pixel
        for align, x, tops in self._choices(self._points[index], width, height, above, far):
            if not 0 <= x - left <= across - width:
                continue
            column = [(t, b) for start, t, end, b in self._taken if x < end and start < x + width]
            for side, y, away in tops:
                fits = 0 <= y - top <= down - height
                if fits and not any(y < b and t < y + height for t, b in column):
                    self._taken.append((x, y, x + width, y + height))
                    return Room(f"sfb-{side}.sfb-{align}", away)
        return None

    def _choices(
        self, at: complex, width: float, height: float, above: bool, far: bool
    ) -> Iterator[tuple[str, float, list[tuple[str, float, int]]]]:
        """Each left edge that a label could have, with its possible tops. The best come first."""
        gap = self._radius + 1
        tops: list[tuple[str, float, int]] = []
        for away in range(MOST_LINES_AWAY + 1 if far else 1):
            off = gap + away * (LINE_HEIGHT * self.pixel + 1)
            pair = [("below", at.imag + off, away), ("above", at.imag - off - height, away)]
            tops += reversed(pair) if above else pair
        yield "middle", at.real - width / 2, tops
        yield "start", at.real, tops
        yield "end", at.real - width, tops
        yield "start", at.real + gap, [("right", at.imag - height / 2, 0)]
        yield "end", at.real - gap - width, [("left", at.imag - height / 2, 0)]

    def _spread(self, middles: list[complex]) -> list[complex]:
        """Counters that share a hex stand round it, in view and clear of all the others."""
        stacks = defaultdict(list)
        for index, middle in enumerate(middles):
            stacks[middle].append(index)
        shifts, placed = [0j] * len(middles), [at for at, stack in stacks.items() if not stack[1:]]
        for middle, stack in stacks.items():
            places = chain(_ring(len(stack)), _rings())
            for index in stack if stack[1:] else ():
                free = (by for by in places if self._is_free(middle + by * self._scale, placed))
                shifts[index] = next(free, 0j)
                placed.append(middle + shifts[index] * self._scale)
        return shifts

    def _is_free(self, at: complex, placed: list[complex]) -> bool:
        (left, top, width, height), radius = self._window, self._radius
        if (
            radius <= at.real - left <= width - radius
            and radius <= at.imag - top <= height - radius
        ):
            return all(abs(at - other) > 1.9 * radius for other in placed)
        return False


def _ring(count: int) -> Iterator[complex]:
    """Up to six places round a point, which just touch."""
    count = min(count, 6)
    for step in range(count):
        angle = tau * step / count
        yield -complex(cos(angle), sin(angle)) * COUNTER_RADIUS / sin(tau / 2 / count)


@cache
def _rings() -> list[complex]:
    """Places packed round a point, the nearest first."""
    steps = range(-RINGS, RINGS + 1)
    right, slant = 2 * COUNTER_RADIUS, complex(1, 3**0.5) * COUNTER_RADIUS
    return sorted((a * right + b * slant for a in steps for b in steps if a or b), key=abs)
