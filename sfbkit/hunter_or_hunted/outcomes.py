"""Every way in which a game can end, with the supplies cut into bands that score alike."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product, zip_longest
from typing import NamedTuple

from .. import parse
from .clauses import Level
from .conditions import Condition
from .rules import Rules, read_rules
from .supplies import Spending
from .victory import Ending, levels

ZERO = Fraction(0)


class Band(NamedTuple):
    """One figure of BPVSE, or all those strictly between two, with a `sample` that lies in it."""

    low: Fraction
    high: Fraction | None
    sample: Spending

    def __str__(self) -> str:
        return span(self, self)


class Outcome(NamedTuple):
    """An ending, and the level that each side gets for it."""

    d4: Condition
    ycs: Condition
    band: Band
    klingon: Level
    kzinti: Level


def bands(thresholds: Iterable[Fraction]) -> tuple[Band, ...]:
    """Each threshold and each stretch between two, in rising order. Nothing changes within one.

    >>> [str(band) for band in bands([Fraction(10)])]
    ['nothing spent', 'BPVSE 0', 'BPVSE over 0, under 10', 'BPVSE 10', 'BPVSE over 10']
    """
    marks = sorted({ZERO, *thresholds})
    found = [Band(ZERO, ZERO, Spending(ZERO))]
    for low, high in zip_longest(marks, marks[1:]):
        # The Kzinti's one point of options makes BPVSE 0 differ from spending nothing.
        found.append(Band(low, low, Spending(low + 1, Fraction(1))))
        found.append(Band(low, high, Spending(_between(low, high))))
    return tuple(found)


def sample_like(bpvse: Fraction, thresholds: Sequence[Fraction]) -> Fraction:
    """One figure for all of a band, which scores as `bpvse` does under these rising thresholds.

    >>> [str(sample_like(Fraction(n), [Fraction(10)])) for n in (0, 3, 9, 10, 11, 25)]
    ['0', '5', '5', '10', '11', '11']
    """
    place = bisect_left(thresholds, bpvse)
    low = thresholds[place - 1] if place else ZERO
    high = thresholds[place] if place < len(thresholds) else None
    return bpvse if not bpvse or bpvse == high else _between(low, high)


def _between(low: Fraction, high: Fraction | None) -> Fraction:
    return low + 1 if high is None else (low + high) / 2


def span(first: Band, last: Band) -> str:
    """The supplies from one band to a later one, in words."""
    if not last.sample.spent:
        return "nothing spent"
    low = parse.number(first.low)
    if first.low == last.high:
        return f"BPVSE {low}"
    limits = [f"{low} or more" if first.low == first.high else f"over {low}"]
    limits = limits if first.sample.spent else []
    if last.high is not None:
        limits.append(f"{'up to' if last.low == last.high else 'under'} {parse.number(last.high)}")
    return f"BPVSE {', '.join(limits)}" if limits else "any BPVSE"


def outcomes(rules: Rules | None = None, out_of_fuel: bool = False) -> tuple[Outcome, ...]:
    """Both levels, for every pair of conditions in every band of supplies.

    >>> len(outcomes())
    396
    """
    rules, dry = read_rules(rules), parse.flag(out_of_fuel, "Out of fuel")
    return tuple(
        Outcome(d4, ycs, band, *levels(Ending(d4, ycs, band.sample, dry), rules))
        for d4, ycs, band in product(Condition, Condition, bands(rules.thresholds))
    )


def changed_by(switch: object, rules: Rules | None = None) -> tuple[Outcome, ...]:
    """The outcomes in which either level changes if one ruling is read the other way.

    >>> [(str(each.d4), str(each.ycs), str(each.band)) for each in changed_by("both-crippled")]
    [('crippled', 'crippled', 'BPVSE 20')]
    """
    flipped = read_rules(rules).flipped(switch)
    return tuple(
        each
        for each in outcomes(rules)
        if levels(Ending(each.d4, each.ycs, each.band.sample), flipped) != each[-2:]
    )
