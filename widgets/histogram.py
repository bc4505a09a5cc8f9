"""A histogram whose bars stretch to any width, while its labels stay text of a readable size."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor, gcd, lcm
from typing import Any, NamedTuple

from sfbkit.odds import Distribution, whole_outcomes
from sfbkit.parse import rounded

from .markup import Html, join, tag
from .parts import folded, note, percent, table

MAX_BARS = 60
MAX_BARS_UNDER_LINES = 32  # a line over narrower bars turns into a comb
SEEN = Fraction(1, 5000), Fraction(4999, 5000)  # the tails beyond would be too low to see
MIDDLE_90 = Fraction(1, 20), Fraction(19, 20)

Test = Callable[[Any], object]


class Column(NamedTuple):
    """One distribution's weight in each bar, out of all its `ways`."""

    weights: list[int]
    ways: int


class Bins(NamedTuple):
    """Equal bars, each holding `each` of the evenly spaced outcomes from `low` upward.

    `low` and `step` count parts of size 1 / `scale`, as whole numbers are quicker than Fractions.
    """

    scale: int
    low: int
    step: int
    each: int
    bars: int

    def column(self, odds: Distribution[Any], test: Test | None = None) -> Column:
        """The ways to land in each bar, counting only the outcomes that pass the test."""
        values, parts = _whole(odds)
        finer, low, span, bars = self.scale // parts, self.low, self.step * self.each, self.bars
        found = [0] * bars
        for place, (value, weight) in enumerate(zip(values, odds.weights, strict=True)):
            bar = (value * finer - low) // span
            if 0 <= bar < bars and (test is None or test(odds.outcomes[place])):
                found[bar] += weight
        return Column(found, sum(odds.weights))

    def name(self, bar: int) -> str:
        """The outcomes that a bar holds."""
        start = self.low + self.step * self.each * bar
        first, last = (rounded((start + self.step * n) / self.scale) for n in (0, self.each - 1))
        return first if self.each == 1 else f"{first} to {last}"


def histogram(
    series: Mapping[str, Distribution[Any]],
    title: str,
    label: str,
    mark: Test | None,
    marked: str,
    figures: bool,
) -> tuple[Html, str]:
    """The drawing and its text. The first distribution is bars, and the others are lines."""
    bins = _bins(list(series.values()))
    columns = [bins.column(odds) for odds in series.values()]
    levels, top = _levels(max(Fraction(max(weights), ways) for weights, ways in columns))
    shapes = [_bars("series-0", columns[0], top)]
    key = [(f"series-{n}", _summary(name, odds)) for n, (name, odds) in enumerate(series.items())]
    if mark:
        shapes.append(_bars("marked", bins.column(next(iter(series.values())), mark), top))
        shares = (f"{name} {percent(odds.chance(mark))}".strip() for name, odds in series.items())
        key.append(("marked", f"{marked}: {', '.join(shares)}"))
    shapes += [_line(f"series-{n}", column, top) for n, column in enumerate(columns) if n]
    text = "; ".join(words for _, words in key)
    plot = tag(
        "div.sfb-plot",
        levels,
        tag("svg", *shapes, viewBox=f"0 0 {bins.bars} 100", preserveAspectRatio="none"),
        _ticks(bins),
        role="img",
        aria_label=f"{title}. {text}",
    )
    width = rounded(bins.step * bins.each / bins.scale)
    grouped = f", in bars {width} wide" if bins.each > 1 else ""
    entries = [tag("li", tag(f"i.sfb-{kind}"), words) for kind, words in key]
    return join(
        plot,
        tag("p.sfb-plot-label", label, grouped),
        tag("ul.sfb-chart-key", *entries),
        _figures(series, label, bins, columns) if figures else None,
    ), text


def _summary(name: str, odds: Distribution[Any]) -> str:
    low, high = (rounded(odds.quantile(share)) for share in MIDDLE_90)
    words = f"mean {rounded(odds.mean)}, middle 90% from {low} to {high}"
    return f"{name}: {words}" if name else words.capitalize()


def _bins(series: list[Distribution[Any]]) -> Bins:
    wholes = list(map(_whole, series))
    scale = lcm(*(parts for _, parts in wholes))
    ends = [odds.quantile(share) for odds in series for share in SEEN]
    low, *_, high = sorted(end.numerator * (scale // end.denominator) for end in ends)
    step = gcd(*[each * (scale // parts) - low for values, parts in wholes for each in values])
    steps = (high - low) // step + 1
    most = MAX_BARS if len(series) == 1 else MAX_BARS_UNDER_LINES
    if steps <= most:
        return Bins(scale, low, step, 1, steps)
    each = ceil(_round_step(Fraction(step * steps, most * scale)) * scale / step)
    return Bins(scale, low, step, each, ceil(Fraction(steps, each)))


def _whole(odds: Distribution[Any]) -> tuple[Sequence[int], int]:
    numbers = whole_outcomes(odds)
    assert numbers, "only numbers make a histogram"
    return numbers


def _round_step(least: Fraction) -> Fraction:
    """The first of …, 0.5, 1, 2, 5, 10, … that is at least this."""
    unit = Fraction(1)
    while unit > least:
        unit /= 10
    sizes = (unit * digit * Fraction(10) ** power for power in count() for digit in (1, 2, 5))
    return next(size for size in sizes if size >= least)


def _levels(tallest: Fraction) -> tuple[Html, float]:
    """The scale of chances up the side, and the chance at its top."""
    rise = _round_step(tallest / 4)
    lines = ceil(tallest / rise)
    levels = [
        tag("span", f"{rounded(100 * n * rise)}%", style=f"bottom:{n / lines:.1%}")
        for n in range(lines + 1)
    ]
    return tag("div.sfb-plot-levels", *levels), float(rise * lines)


def _ticks(bins: Bins) -> Html:
    low, step = Fraction(bins.low, bins.scale), Fraction(bins.step, bins.scale)
    span = step * bins.each * bins.bars
    most = 8 if len(rounded(floor(abs(low) + span))) < 4 else 4
    gap = _round_step(max(span / most, step))
    places = (n * gap for n in range(ceil(low / gap), floor((low + span - step) / gap) + 1))
    ticks = [
        tag("span", rounded(at), style=f"left:{float((at - low + step / 2) / span):.1%}")
        for at in places
    ]
    return tag("div.sfb-plot-ticks", *ticks)


def _bars(kind: str, column: Column, top: float) -> Html:
    heights = enumerate(_heights(column, top))
    outline = "".join([f"M{n}.08 100V{y}h.84V100z" for n, y in heights if column.weights[n]])
    return tag(f"path.sfb-{kind}", d=outline)


def _line(kind: str, column: Column, top: float) -> Html:
    outline = "".join([f"V{y}h1" for y in _heights(column, top)])
    return tag(f"path.sfb-{kind}", d=f"M0 100{outline}V100")


def _heights(column: Column, top: float) -> list[str]:
    weights, ways = column
    return [f"{100 - 100 * (weight / ways) / top:.1f}" for weight in weights]


def _figures(
    series: Mapping[str, Distribution[Any]], label: str, bins: Bins, columns: list[Column]
) -> Html:
    rows = [
        (bins.name(bar), *(percent(Fraction(weights[bar], ways)) for weights, ways in columns))
        for bar in range(bins.bars)
        if any(column.weights[bar] for column in columns)
    ]
    headings = [label, *(name or "Chance" for name in series)]
    unseen = max(Fraction(ways - sum(weights), ways) for weights, ways in columns)
    rest = note(f"Outcomes beyond these have a chance of {percent(unseen)}.") if unseen else None
    return folded("The figures", table("The chance in each bar", headings, rows), rest)
