"""Draw exact odds. A chart's size is bounded, however many outcomes there are."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sfbkit import RuleError, parse
from sfbkit.odds import Distribution, is_icepool, whole_outcomes

from .figure import Figure
from .histogram import Test, histogram
from .markup import Html, tag
from .parts import columns, heading_row, percent

MAX_SERIES = 3
MAX_ROWS = 24
MAX_OUTCOME = 10**12
MOST_NUMBERS_AS_ROWS = 7
_LONGEST_EXACT_NAME = 12

Series = Mapping[str, Distribution[Any]]


def chart(
    odds: Distribution[Any] | Mapping[Any, Any],
    title: str = "Exact odds",
    *,
    label: str = "Outcome",
    mark: Test | None = None,
    marked: str = "Marked",
    figures: bool = True,
) -> Figure:
    """A chart of one distribution or icepool die, or of up to three in a dictionary by name.

    `label` names the outcome. `mark` is a test that picks outcomes out, and `marked` is their
    name in the key. `figures=False` leaves out the folded table of a histogram's figures.

    >>> chart(Distribution([1, 2, 2, 3]), "Hits")
    Hits: 1 25%; 2 50%; 3 25%
    """
    series = _read_series(odds)
    if mark is not None and not callable(mark):
        raise RuleError(f"mark must be a test of the outcome; got {parse.quoted(mark)}.")
    title, label, marked = str(title), str(label), str(marked)
    numbers = [found for each in series.values() if (found := whole_outcomes(each))]
    numeric = len(numbers) == len(series)
    if numeric and any(max(-each[0], each[-1]) > MAX_OUTCOME * scale for each, scale in numbers):
        raise RuleError(f"A chart cannot show an outcome beyond {MAX_OUTCOME:,}.")
    if numeric and max(map(len, series.values())) > MOST_NUMBERS_AS_ROWS:
        return _figure(title, *histogram(series, title, label, mark, marked, figures))
    tables = [
        _rows(f"{label}: {name}" if name else label, _likeliest(each, mark, marked))
        for name, each in series.items()
    ]
    text = " | ".join(
        f"{name} {text}".strip() for name, (_, text) in zip(series, tables, strict=True)
    )
    return _figure(title, columns(*(table for table, _ in tables)), text)


def chance_bars(chances: Mapping[Any, Fraction], title: str, *, label: str = "Event") -> Figure:
    """A bar for each of some named chances, which need not add up to 1.

    >>> chance_bars({"Over 20": Fraction(2, 3)}, "Supplies")
    Supplies: Over 20 66.7%
    """
    if not isinstance(chances, Mapping) or not 0 < len(chances) <= MAX_ROWS:
        raise RuleError(f"Give a dictionary of 1 to {MAX_ROWS} chances, by name.")
    rows = [(_spelled(name), _read_chance(chance)) for name, chance in chances.items()]
    return _figure(str(title), *_rows(str(label), rows))


def _figure(title: str, drawing: Html, text: str) -> Figure:
    html = tag("div.sfb-chart", tag("p.sfb-chart-title", title), drawing)
    return Figure(html, f"{title}: {text}")


def _rows(label: str, rows: list[tuple[str, Fraction]]) -> tuple[Html, str]:
    body = [tag("tr", tag("th", name, scope="row"), _bar(chance)) for name, chance in rows]
    head = tag("thead", heading_row([label, "Chance"]))
    table = tag("table.sfb-table.sfb-bars", head, tag("tbody", *body))
    return table, "; ".join(f"{name} {percent(chance)}" for name, chance in rows)


def _bar(chance: Fraction) -> Html:
    filled = tag("i", style=f"width:{float(chance):.1%}")
    return tag("td", tag("span", percent(chance)), tag("i", filled))


def _likeliest(
    odds: Distribution[Any], mark: Test | None, marked: str
) -> list[tuple[str, Fraction]]:
    outcomes, weights, ways = odds.outcomes, odds.weights, sum(odds.weights)
    room = MAX_ROWS if len(odds) <= MAX_ROWS else MAX_ROWS - 1
    kept = sorted(sorted(range(len(odds)), key=weights.__getitem__, reverse=True)[:room])
    rows = [(_spelled(outcomes[index]), Fraction(weights[index], ways)) for index in kept]
    if len(kept) < len(odds):
        rest = Fraction(1) - sum(chance for _, chance in rows)
        rows.append((f"{len(odds) - room:,} others", rest))
    return [*rows, (f"{marked}, in all", odds.chance(mark))] if mark else rows


def _spelled(outcome: object) -> str:
    if isinstance(outcome, bool):
        return "Yes" if outcome else "No"
    if isinstance(outcome, Fraction):
        exact = parse.number(outcome)  # rounding could give two rows one name
        return exact if len(exact) <= _LONGEST_EXACT_NAME else parse.rounded(outcome)
    return str(outcome)[: 2 * parse.MAX_NAME_LENGTH]


def _read_chance(chance: object) -> Fraction:
    # An exact chance can have far more digits than a typed amount may.
    if isinstance(chance, Fraction) and 0 <= chance <= 1:
        return chance
    return parse.amount(chance, "A chance", high=1)


def _read_series(odds: object) -> Series:
    named: Any = odds if isinstance(odds, Mapping) and not is_icepool(odds) else {"": odds}
    series = {
        name: Distribution(each) if is_icepool(each) else each for name, each in named.items()
    }
    if not all(isinstance(each, Distribution) for each in series.values()):
        raise RuleError(
            f"A chart takes a distribution, or a dictionary of them; got {parse.quoted(odds)}."
        )
    if not 0 < len(series) <= MAX_SERIES:
        raise RuleError(f"A chart compares 1 to {MAX_SERIES} distributions.")
    return {str(name): each for name, each in series.items()}
