"""Counts the ways in which random jumps lead to each hex.

A map is a list of lines of hexes, in axial coordinates. Each line is one integer, with a slot of
bits for each hex as in `polynomials`, so one shift moves a whole line. Every jump widens the map
all round by its greatest length: after n jumps of up to 6, the start is slot 6n of line 6n.
"""

from collections.abc import Mapping
from fractions import Fraction

from ..dice import Pool
from ..hexes import Direction
from ..parse import RuleError
from ..polynomials import slot_width

MAX_WALK_WORK = 3_000_000_000  # see _slot_bits: a few seconds at the most


def ways_by_range(jumps: Mapping[int, int], distance: Pool) -> dict[int, int]:
    """The weight of each range from the start, given the weight of each number of jumps."""
    most, reach, ways = max(jumps), distance.totals[-1], _ways_to_jump(distance)
    bits = _slot_bits(sum(jumps.values()) * ways**most, most, distance, halves=1)
    lines = [jumps[most]]  # the right half only, from the start's own line; the left mirrors it
    for made in range(1, most + 1):
        mirrored = [line << across * bits for across, line in enumerate(lines[: reach + 1])][:0:-1]
        lines = _jumped(mirrored + lines, distance, bits)[len(mirrored) + reach :]
        # Horner's rule: the walks with fewer jumps to make set out later.
        lines[0] += jumps.get(most - made, 0) * ways**made << reach * made * bits
    edge, slot = reach * most, (1 << bits) - 1
    rings = dict.fromkeys(range(edge + 1), 0)
    # The six sides of a ring are alike, so one of them is enough.
    for across, line in enumerate(lines):
        line >>= edge * bits
        for ring in range(across + 1, edge + 1):
            line >>= bits
            rings[ring] += 6 * (line & slot)
    return {**rings, 0: lines[0] >> edge * bits & slot}


def chances_to_stay_clear(
    most: int, distance: Pool, target: tuple[int, int], radius: int
) -> list[Fraction]:
    """For 0 to `most` jumps, the chance of never standing within `radius` of an axial offset."""
    ways = _ways_to_jump(distance)
    bits = _slot_bits(ways**most, most, distance, halves=2)
    lines, clear = [1], []
    for made in range(most + 1):
        lines = _jumped(lines, distance, bits) if made else lines
        target_line, target_slot = (distance.totals[-1] * made + offset for offset in target)
        for index, line in enumerate(lines):
            across = index - target_line
            first = max(0, target_slot - radius - min(0, across))
            last = min(len(lines), target_slot + radius - max(0, across))
            if abs(across) <= radius and first <= last:
                lines[index] = line & ~((1 << (last + 1) * bits) - (1 << first * bits))
        walks = sum(lines) % ((1 << bits) - 1)  # adds up the slots, like casting out nines
        clear.append(Fraction(walks, ways**made))
    return clear


def _ways_to_jump(distance: Pool) -> int:
    return len(Direction) * int(distance.sides**distance.dice)


def _slot_bits(largest: int, jumps: int, distance: Pool, halves: int) -> int:
    """The width of a slot. The work is the bytes of the last map, for each die of each jump."""
    width, radius = slot_width(largest), jumps * distance.totals[-1]
    if halves * 2 * radius**2 * width * jumps * distance.dice > MAX_WALK_WORK:
        raise RuleError(
            f"The odds of up to {jumps} jumps of {distance} would take too long to work out "
            "exactly. Use fewer turns, or smaller dice."
        )
    return 8 * width


def _jumped(lines: list[int], distance: Pool, bits: int) -> list[int]:
    """The map after one more jump, either way along any of the three axes.

    Dice are symmetrical, so along an axis the jumps forward are those backward, `gap` hexes on.
    """
    reach = distance.totals[-1]
    gap, margin = reach + distance.dice, [0] * reach
    along = lines
    level = [line << reach * bits for line in lines]
    slanting = [line << 2 * reach * bits for line in lines]
    for _ in range(distance.dice):
        along = [_spread_along(line, distance.sides, bits) for line in along]
        level = _spread_across(level, distance.sides, 0)
        slanting = _spread_across(slanting, distance.sides, bits)
    result = [*margin, *(line + (line << gap * bits) for line in along), *margin]
    for index, (straight, slanted) in enumerate(zip(level, slanting, strict=True)):
        result[index] += straight + slanted
        result[index + gap] += straight + (slanted >> gap * bits)
    return result


def _spread_along(line: int, hexes: int, bits: int) -> int:
    """The sum of a line moved by each number of slots below `hexes`, found by doubling."""
    if hexes == 1:
        return line
    half = _spread_along(line, hexes // 2, bits)
    even = half + (half << hexes // 2 * bits)
    return line + (even << bits) if hexes % 2 else even


def _spread_across(lines: list[int], hexes: int, slant: int) -> list[int]:
    """The same for a map moved across its lines, and back by `slant` bits at each of them."""
    total, result = 0, []
    for entering, leaving in zip(lines + [0] * (hexes - 1), [0] * hexes + lines, strict=False):
        if slant:  # even a shift of nothing would copy the line
            total, leaving = total >> slant, leaving >> hexes * slant
        total += entering - leaving
        result.append(total)
    return result
