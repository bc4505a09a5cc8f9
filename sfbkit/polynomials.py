"""The arithmetic behind exact odds, on Python's big integers.

A table is the polynomial in which the coefficient of x**k is the number of ways to score k,
so a sum of rolls is a power. With x a large enough power of two, a whole polynomial is one
integer, with a coefficient in each slot, and Python multiplies and shifts it at the speed of C.
"""

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from math import comb, gcd, prod
from struct import Struct

from .parse import RuleError

MAX_TOTALS = 100_000  # evenly spaced steps from the lowest total to the highest
MAX_WORK = 3_000_000_000  # about the bytes that a job passes over: a few seconds at the most

_PACKING_PAYS_BELOW = 8_000  # bytes; long integers multiply in worse than linear time
_LONGEST_PRINTED = 14_000  # bits; Python refuses to print an integer that is much longer
_WORK_PER_BIT = 30  # of a long product
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def on_lattice(amounts: Sequence[int], weights: Sequence[int]) -> tuple[int, int, dict[int, int]]:
    """The lowest amount, the widest step that reaches the others, and the weight at each step.

    >>> on_lattice([4, 10, 6, 4], [1, 2, 3, 1])
    (4, 2, {0: 2, 3: 2, 1: 3})
    """
    low = min(amounts)
    step = gcd(*[amount - low for amount in amounts]) or 1
    terms: dict[int, int] = {}
    for amount, weight in zip(amounts, weights, strict=True):
        exponent = (amount - low) // step
        terms[exponent] = terms.get(exponent, 0) + weight
    return low, step, terms


def power(terms: dict[int, int], count: int) -> list[int]:
    """The coefficients of a polynomial raised to a power. Its constant term must not be 0.

    >>> power({0: 1, 1: 1}, 4)
    [1, 4, 6, 4, 1]
    """
    slots, ways = max(terms) * count + 1, sum(terms.values())
    _require_modest(slots, len(terms) * (count * ways.bit_length() // 8 + 100))
    width = slot_width(ways**count)
    if count and slots * width < _PACKING_PAYS_BELOW:
        return _unpack(_pack(terms.items(), width) ** count, slots, width)
    # J. C. P. Miller's recurrence: Q = P**n satisfies P Q' = n P' Q, which gives each
    # coefficient of Q from the few before it.
    rest = [(k, weight, (count + 1) * k * weight) for k, weight in sorted(terms.items())[1:]]
    found = [terms[0] ** count]
    for slot in range(1, slots):
        total = 0
        for exponent, weight, lifted in rest:
            if exponent > slot:
                break
            total += (lifted - slot * weight) * found[slot - exponent]
        found.append(total // (slot * terms[0]))
    return found


def product_of_powers(powers: Sequence[tuple[Sequence[tuple[int, int]], int]]) -> list[int]:
    """The coefficients of a product of small polynomials, as (exponent, weight) pairs, to powers.

    >>> product_of_powers([([(0, 1), (1, 1)], 2), ([(1, 3)], 1)])
    [0, 3, 6, 3]
    """
    width = slot_width(prod(sum(weight for _, weight in terms) ** n for terms, n in powers))
    slots = sum(max(terms)[0] * n for terms, n in powers) + 1
    return _unpack(prod(_pack(terms, width) ** n for terms, n in powers), slots, width)


def product(first: dict[int, int], second: dict[int, int]) -> list[int] | None:
    """The coefficients of two polynomials multiplied, or None if they are too large to pack.

    The slots here are of decimal digits, as Decimal multiplies long numbers in nearly linear time.

    >>> product({0: 1, 1: 2}, {0: 3, 2: 5})
    [3, 6, 5, 10]
    """
    slots, ways = max(first) + max(second) + 1, sum(first.values()) * sum(second.values())
    bits = ways.bit_length()
    if slots > MAX_TOTALS or bits > _LONGEST_PRINTED or slots * bits * _WORK_PER_BIT > MAX_WORK:
        return None
    width = len(str(ways))
    one, other = (
        Decimal("".join([str(terms.get(k, 0)).zfill(width) for k in range(max(terms) + 1)]))
        for terms in (first, second)
    )
    digits = str(_EXACT.multiply(one, other)).zfill(slots * width)
    return [int(digits[start : start + width]) for start in range(0, len(digits), width)]


def choose(copies: dict[int, int], count: int) -> list[int]:
    """The ways to reach each total by taking `count` chits, given the copies of each value.

    >>> choose({0: 2, 1: 2}, 2)
    [1, 4, 1]
    """
    slots, chits = max(copies) * count + 1, sum(copies.values())
    width = slot_width(comb(chits, min(count, chits // 2)))
    _require_modest(slots, width * count * sum(min(count, many) for many in copies.values()))
    by_number_taken = [1] + [0] * count
    for value, many in sorted(copies.items()):
        ways = [comb(many, taken) for taken in range(min(many, count) + 1)]
        by_number_taken = [
            sum(
                by_number_taken[number - taken] * ways[taken] << 8 * width * value * taken
                for taken in range(min(many, number) + 1)
            )
            for number in range(count + 1)
        ]
    return _unpack(by_number_taken[count], slots, width)


def slot_width(largest: int) -> int:
    """The bytes in a slot that holds this coefficient with room to spare."""
    return largest.bit_length() // 8 + 1


def _pack(terms: Iterable[tuple[int, int]], width: int) -> int:
    return sum([weight << 8 * width * exponent for exponent, weight in terms])


def _unpack(packed: int, slots: int, width: int) -> list[int]:
    """The coefficients of a packed polynomial, lowest first."""
    data = packed.to_bytes(slots * width)
    return list(map(int.from_bytes, reversed(Struct(f"{width}s" * slots).unpack(data))))


def _require_modest(slots: int, work_per_slot: int) -> None:
    if slots > MAX_TOTALS:
        raise RuleError(
            f"These odds would span more than {MAX_TOTALS:,} possible totals. "
            "Use fewer rolls, or rounder amounts that lie closer together."
        )
    if slots * work_per_slot > MAX_WORK:
        raise RuleError(
            "These odds would take too long to work out exactly. "
            "Use fewer rolls, or rounder amounts that lie closer together."
        )
