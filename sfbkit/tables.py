"""One Table for every dice table and die-by-column chart."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from . import parse
from .dice import USUAL_SIDES, Dice, Pool, TypedDice, read_dice
from .odds import Distribution, tally
from .parse import RuleError, Whole
from .records import Value

T = TypeVar("T")
Column = int | str | None

UNTITLED = "Table"
MAX_TOTALS = 1_000
MAX_COLUMNS = 100
MAX_GRID_LENGTH = 1_000_000

_ENDLESS = 10**9
# A line of only these words labels a grid's rows and columns, and is not its title.
_AXES = {"die", "dice", "roll", "range", "in", "hexes"}
_SPAN = re.compile(
    r"(?P<low>\d{1,6})(?:(?:[-–—−]+|to|\.\.)(?P<high>\d{1,6})|(?P<up>\+|ormore|andup))?"
    r"|(?:≥|>=)(?P<least>\d{1,6})|(?:≤|<=)(?P<most>\d{1,6})|(?P<last>\d{1,6})or(?:less|fewer)"
)
_DATE = re.compile(r"\d+[-/. ]+[a-z]{3}\b.*|[a-z]{3}[-/. ]+\d+|\d+([-/.])\d+\1\d+.*", re.IGNORECASE)


class Row(NamedTuple, Generic[T]):
    """Neighbouring totals that give the same results, with one result for each column."""

    totals: tuple[int, ...]
    results: tuple[T, ...]
    chance: Fraction

    @property
    def label(self) -> str:
        """The totals as a table prints them, such as 6–8."""
        first, last = self.totals[0], self.totals[-1]
        return str(first) if first == last else f"{first}–{last}"


class Roll(NamedTuple, Generic[T]):
    """A result, with the dice that gave it and the heading of its column, if there is one."""

    result: T
    dice: tuple[int, ...]
    column: str | None = None

    @property
    def total(self) -> int:
        """The dice, added up."""
        return sum(self.dice)

    def __repr__(self) -> str:
        under = f" under {self.column}" if self.column else ""
        return f"<Roll: {' + '.join(map(str, self.dice))}{under} gives {cell_text(self.result)}>"


class Table(Value, Generic[T]):
    """A result for each total of some dice. With `columns`, each row has a result for each.

    A row is named by a total, or by a span such as "2-5" or "9+". A column is named in the same
    way, or in words. Rows that overlap, or that leave out a total, are refused. `rule` is the
    number of the rule that prints the table.

    >>> find = Table("Salvage", dice="2d6", rows={"2-5": 0, "6-8": 1, "9-11": 3, 12: 5})
    >>> find.lookup(7), find.odds().mean
    (1, Fraction(4, 3))
    >>> find.read("6 4")
    <Roll: 6 + 4 gives 3>
    """

    title: str
    dice: Pool
    columns: tuple[str, ...]
    rule: str
    _cells: dict[int, tuple[T, ...]]
    _ways: dict[int, int]

    def __init__(
        self,
        title: str,
        dice: str | Pool,
        rows: Mapping[Any, Any],
        columns: Sequence[int | str] = (),
        rule: str = "",
    ) -> None:
        pool = Pool.parse(dice)
        if len(pool.totals) > MAX_TOTALS:
            raise RuleError(f"A table cannot have more than {MAX_TOTALS:,} totals.")
        headings = _read_headings(columns)
        if not isinstance(rows, Mapping):
            raise RuleError(f"The rows must be a dictionary by total; got {parse.quoted(rows)}.")
        vars(self).update(
            title=parse.name(title, "A table's title"),
            dice=pool,
            columns=headings,
            rule=rule and parse.name(rule, "A table's rule number"),
            _cells=_read_rows(rows.items(), pool, headings),
            _ways=pool.ways(),
        )

    @staticmethod
    def parse(
        text: str, title: str = "", dice: str | None = None, rule: str = ""
    ) -> "Table[int | Fraction | str]":
        """A grid as it is pasted or saved from a spreadsheet, with the totals down the left.

        Unless `dice` or the first heading names them, the dice are six-sided ones, or one usual
        die, such as a d8, if the rows run from 1 to its last face.

        >>> gun = Table.parse("Die,0-1,2-4\\n1-2,8,5\\n3-5,6,2\\n6,4,0", title="Gun")
        >>> gun.lookup(1, column=3), gun.odds(column=3).mean
        (5, Fraction(8, 3))
        """
        above, headings, body = _split_grid(_read_grid(text))
        pool = Pool.parse(dice or _dice_of([row[0] for row in body], headings[:1]))
        columns = headings[1:]
        rows = [(label, cells if columns else cells[0]) for label, *cells in body]
        _read_rows(rows, pool, _read_headings(columns))  # a dictionary would hide a repeated row
        return Table(title or above or UNTITLED, pool, dict(rows), columns, rule)

    @cached_property
    def rows(self) -> tuple[Row[T], ...]:
        """The table as it is printed."""
        return self.printed_rows()

    def printed_rows(self, join: bool = True) -> tuple[Row[T], ...]:
        """The rows, with neighbours that give the same results joined unless `join` is false."""
        ways, all_ways = self._ways, sum(self._ways.values())
        runs = groupby(self._cells, lambda total: self._cells[total] if join else total)
        return tuple(
            Row(totals, self._cells[totals[0]], Fraction(sum(ways[n] for n in totals), all_ways))
            for totals in (tuple(run) for _, run in runs)
        )

    def lookup(self, total: Whole, column: Column = None) -> T:
        """The result for a total of the dice. `column` is a heading, or a number within one."""
        totals, what = self.dice.totals, "The total" if self.dice.dice > 1 else "A die"
        return self._cells[parse.whole(total, what, totals[0], totals[-1])][self.place_of(column)]

    def read(self, dice: TypedDice, column: Column = None) -> Roll[T]:
        """The result for dice that were rolled at the table."""
        faces = read_dice(dice, self.dice.sides)
        if len(faces) != self.dice.dice:
            raise RuleError(f"Give each die of {self.dice}; got {len(faces)}.")
        heading = self.columns[self.place_of(column)] if self.columns[1:] else None
        return Roll(self.lookup(sum(faces), column), faces, heading)

    def roll(self, dice: Dice | None = None, column: Column = None) -> Roll[T]:
        """Roll on the table. The roll has the `result`, its `dice` and their `total`."""
        self.place_of(column)  # before any die is used
        return self.read(self.dice.roll(Dice.given(dice), f"the {self.title} table"), column)

    def odds(self, column: Column = None) -> Distribution[T]:
        """The exact odds of each result."""
        return tally(self.weights(column))

    def weights(self, column: Column = None) -> list[tuple[T, int]]:
        """Each total's result, with the number of ways to roll it."""
        place = self.place_of(column)
        return [(results[place], self._ways[total]) for total, results in self._cells.items()]

    def place_of(self, column: Column) -> int:
        """A column's place among the columns, from 0."""
        if column is None and len(self.columns) < 2:
            return 0
        if not self.columns:
            raise RuleError(f"The {self.title} table has no columns.")
        if column is None:
            raise RuleError(f"Give a column: {', '.join(self.columns)}.")
        if not all(self.spans) or (isinstance(column, str) and not column.strip().isdecimal()):
            places = {heading: place for place, heading in enumerate(self.columns)}
            return parse.choice(_heading(column), "The column", places)
        number = parse.whole(column, "The column")
        for place, span in enumerate(self.spans):
            if number in span:
                return place
        raise RuleError(f"No column has {number}; they are {', '.join(self.columns)}.")

    def fill(self, dice: str, cells: Iterable[Sequence[T]], columns: Iterable[str] = ()) -> None:
        """For a subclass with fields of its own: give each total's results, already checked."""
        pool = Pool.parse(dice)
        by_total = dict(zip(pool.totals, map(tuple, cells), strict=True))
        vars(self).update(dice=pool, columns=tuple(columns), _cells=by_total, _ways=pool.ways())

    @cached_property
    def spans(self) -> list[range]:
        """The numbers that each column stands for: none, if its heading is in words."""
        return list(map(_span, self.columns))

    def _asdict(self) -> dict[str, Any]:
        rows = {r.label: r.results if self.columns else r.results[0] for r in self.printed_rows()}
        made_of = self.title, self.dice, rows, self.columns, self.rule
        return dict(zip(("title", "dice", "rows", "columns", "rule"), made_of, strict=True))

    def __repr__(self) -> str:
        columns = f", {len(self.columns)} columns" if self.columns[1:] else ""
        return f"<{self.title}{f' ({self.rule})' if self.rule else ''}: {self.dice}{columns}>"


def cell_text(result: object) -> str:
    """A result as a table prints it. Several are a choice."""
    if isinstance(result, tuple):
        return ", or ".join(map(cell_text, result))
    return parse.number(result) if isinstance(result, Fraction) else str(result)


def _span(label: str) -> range:
    """The numbers that a label such as "2-5" stands for, or none."""
    # A spreadsheet marks text with an apostrophe, and may give a whole number decimal places.
    found = _SPAN.fullmatch(re.sub(r"^'+|\.00?$", "", "".join(label.lower().split())))
    if not found:
        return range(0)
    low, high = found["low"] or found["least"], found["high"] or found["most"] or found["last"]
    if found["up"] or found["least"]:
        return range(int(low), _ENDLESS)
    return range(int(low or 0), int(high or low) + 1)


def _totals(label: object, pool: Pool) -> Sequence[int]:
    """The totals that a row's label names."""
    if not isinstance(label := parse.native(label), str):
        listed = [label] if isinstance(label, int) else parse.items(label, "A row's totals")
        return [parse.whole(total, "A row's total") for total in listed]
    spans = [_span(part) for part in re.split(r",|\bor\b(?! *[mlf])", label)]
    if not all(spans):
        raise RuleError(f"The row {parse.quoted(label)} names no totals, such as 7 or 2-5.")
    totals: list[int] = []
    for span in spans:  # "9+" and "5 or less" stop where the dice do
        start = min(pool.totals.start, span[-1]) if span.start == 0 < span[-1] else span.start
        stop = max(pool.totals.stop, start + 1) if span.stop == _ENDLESS else span.stop
        totals += range(start, min(stop, start + MAX_TOTALS + 1))
    return totals


def _heading(label: object) -> str:
    label = parse.native(label)
    name = parse.name(str(label) if type(label) is int else label, "A column's heading")
    return re.sub("[-—−]+", "–", "".join(name.lstrip("'").split())) if _span(name) else name


def _read_headings(columns: object) -> tuple[str, ...]:
    headings = tuple(map(_heading, parse.items(columns, "The columns", MAX_COLUMNS)))
    spans = sorted(((_span(name), name) for name in headings if _span(name)), key=lambda s: s[0][0])
    clashes = [(a, b) for (one, a), (other, b) in pairwise(spans) if other.start < one.stop]
    names = sorted(headings, key=parse.folded)
    clashes += [(a, b) for a, b in pairwise(names) if a.casefold() == b.casefold()]
    for one, other in clashes:
        raise RuleError(f"The columns {parse.quoted(one)} and {parse.quoted(other)} overlap.")
    return headings


def _read_rows(
    rows: Iterable[tuple[object, object]], pool: Pool, columns: tuple[str, ...]
) -> dict[int, tuple[Any, ...]]:
    cells: dict[int, tuple[Any, ...]] = {}
    labels: dict[int, str] = {}
    for label, given in rows:
        totals, row = _totals(label, pool), parse.quoted(str(label))
        results = parse.items(given, f"The row {row}", MAX_COLUMNS) if columns else (given,)
        if len(results) != max(1, len(columns)):
            raise RuleError(f"The row {row} needs {len(columns)} results; got {len(results)}.")
        places = [f"Row {row}, column “{column}”," for column in columns] or [f"Row {row}"]
        results = tuple(map(_read_cell, results, places))
        for total in totals:
            if total not in pool.totals:
                raise RuleError(f"The row {row} has {total}, which {pool} cannot roll.")
            if total in cells:
                raise RuleError(f"The rows {labels[total]} and {row} both have {total}.")
            cells[total], labels[total] = results, row
    if missing := [str(total) for total in pool.totals if total not in cells]:
        raise RuleError(f"No row has {', '.join(missing[:10])}, which {pool} can roll.")
    return dict(sorted(cells.items()))


def _read_cell(cell: object, place: str) -> object:
    """A number however it is written, so that a table is the same when it comes from a file."""
    cell = parse.native(cell)
    if isinstance(cell, list | tuple):
        return tuple(_read_cell(part, place) for part in parse.items(cell, place, MAX_COLUMNS))
    if isinstance(cell, str):
        text = parse.name(cell, place, longest=200)
        if not re.fullmatch(r"[-+−]?(?!0\d)[\d.,/]*\d", text):  # "0101" is a hex
            return text
    elif not isinstance(cell, float | Fraction):
        try:
            hash(cell)
        except TypeError:
            raise RuleError(
                f"{place} must be a number or text; got {parse.quoted(cell)}."
            ) from None
        return cell
    number = parse.amount(cell, place, low=-parse.MAX_AMOUNT)
    return int(number) if number.denominator == 1 else number


def _read_grid(text: object) -> list[list[str]]:
    """The rows that hold anything, without the empty columns at either side."""
    if not isinstance(text, str):
        raise RuleError(f"A grid is text; got {parse.quoted(text)}.")
    if len(text) > MAX_GRID_LENGTH:
        raise RuleError(f"A grid cannot be longer than {MAX_GRID_LENGTH:,} characters.")
    lines = [line for line in text.lstrip("\ufeff").splitlines(True) if line.strip()]
    # The commonest separator. A tie goes against the comma, which may be a decimal one.
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    if 2 * sum(separator in line for line in lines) < len(lines):
        lines, separator = [re.sub(r" +", "\t", line.strip()) for line in lines], "\t"
    try:
        read = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [[_tidy(cell) for cell in row] for row in read]
    except csv.Error as error:
        raise RuleError(f"The grid cannot be read: {error}.") from None
    rows = [row for row in rows if "".join(row).strip("-:= ") and row[0] != "sep="]
    filled = [place for row in rows if any(row[1:]) for place, cell in enumerate(row) if cell]
    return [row[min(filled, default=0) : max(filled, default=0) + 1] or row for row in rows]


def _tidy(cell: str) -> str:
    """A grid's cell. A spreadsheet may save any number, a label too, as in 6.5E+00."""
    text = " ".join(cell.split())
    if not re.fullmatch(r"[-+−]?\d([.,]\d{1,20})?[Ee][-+]\d{1,3}", text):
        return text
    return f"{Decimal(text.replace(',', '.').replace('−', '-')).normalize():f}"


def _split_grid(rows: list[list[str]]) -> tuple[str, list[str], list[list[str]]]:
    """A grid's title, its headings and its body."""
    for cell in (cell for row in rows for cell in row if _DATE.fullmatch(cell) and any(row[1:])):
        if re.search(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^[^a-z]*$", cell.lower()):
            raise RuleError(
                f"{parse.quoted(cell)} looks like a span, such as 1-2, that a spreadsheet has "
                "turned into a date. Format those cells as text, and type them again."
            )
    numbered = [n for n, row in enumerate(rows) if row[0][:1].isdecimal() or _span(row[0])]
    numbered = [
        n for n in numbered if any(rows[n][1:]) and not re.search(r"d\d", rows[n][0].lower())
    ]
    if not numbered:
        raise RuleError(
            "The grid has no row that starts with a total of the dice, such as 1 or 2-5."
        )
    first = numbered[0]
    # Trimming the pasted text can cost the headings their empty corner.
    if not first and rows[1:] and all(len(row) == len(rows[0]) + 1 for row in rows[1:]):
        rows, first = [["", *rows[0]], *rows[1:]], 1
    body = [row for n, row in enumerate(rows[first:], first) if n <= numbered[-1] or any(row[1:])]
    width = max(map(len, body))
    headings = rows[first - 1] if first and any(rows[first - 1][1:]) else []
    if not headings and width > 2:
        raise RuleError("The grid needs a row of headings above its first total.")
    for row in body:
        row[1:] = ["0" if cell in ("-", "–", "—") else cell for cell in row[1:]] or [""]
    titles = rows[: first - bool(headings)]
    lines = (" ".join(filter(None, row)) for row in titles)
    title = next((line for line in lines if set(re.findall(r"\w+", line.lower())) - _AXES), "")
    return title[: parse.MAX_NAME_LENGTH], headings, body


def _dice_of(labels: list[str], corner: list[str]) -> str:
    with suppress(RuleError):
        return str(Pool.parse(re.sub(r".*?(\d*d\d+).*", r"\1", "".join(corner).lower())))
    spans = [span for label in labels for part in label.split(",") if (span := _span(part))]
    highest = max((span.start if span.stop == _ENDLESS else span[-1] for span in spans), default=6)
    lowest = min((span.start for span in spans), default=1) or -(-highest // 6)
    if lowest == 1 and highest in USUAL_SIDES:
        return f"d{max(6, highest)}"
    if highest > 6 * lowest:
        raise RuleError(
            f"The rows run from {lowest} to {highest}; name the dice in the first heading, "
            f"as in d{highest}."
        )
    return f"{lowest}d6"
