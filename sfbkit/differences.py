"""What differs between two sets of rules: which row, cell, clause or figure, from what to what."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from fractions import Fraction
from functools import cache
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from .parse import capitalised
from .records import Record, field_of, hints_of
from .rules import NOTHING, Rules, in_words
from .tables import Row, Table
from .victory import Ladder, modifiers_in_words


class Difference(NamedTuple):
    """One thing that differs, in words."""

    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


def differences(before: Rules, after: Rules) -> list[Difference]:
    """All that differs between two sets of one scenario's rules.

    The fields with the fewest come first, or a whole new chart would bury a change of dice.
    """
    found = [
        list(_between(capitalised(short_label(before, name)), rule, getattr(after, name)))
        for name, rule in before._asdict().items()
        if name != "switches"
    ]
    for ruling in before.rulings.switches:
        old, new = ("other" if ruling.name in r.switches else "usual" for r in (before, after))
        if old != new:
            found.append(
                [Difference(f"Ruling “{ruling.title}”", f"{old} reading", f"{new} reading")]
            )
    return [difference for field in sorted(found, key=len) for difference in field]


def short_label(record: Record, name: str) -> str:
    """A field's label without its article, such as "attack range"."""
    kind: Any = type(record)
    return _short_label(kind, name)


@cache
def _short_label(kind: Any, name: str) -> str:
    label = field_of(hints_of(kind)[name], name.replace("_", " ")).label
    return re.sub(r"^(The|An?) ", "", label)


def cell_fields(table: Table[Any]) -> list[str]:
    """The fields in which a table that is a Record keeps its cells."""
    rows = len(table.dice.totals)
    fields = table._asdict().items() if isinstance(table, Record) else ()
    return [name for name, value in fields if type(value) is tuple and len(value) == rows]


def _between(what: str, old: Any, new: Any) -> Iterator[Difference]:
    if old is new or old == new:
        return
    if isinstance(old, Table) and isinstance(new, Table):
        yield from _tables(what, old, new)
    elif isinstance(old, Ladder) and isinstance(new, Ladder):
        yield from _ladders(what, old, new)
    elif isinstance(old, Record) and type(new) is type(old) and _name(old) == _name(new):
        yield from _fields(what, old, new)
    else:
        yield Difference(what, _in_full(old), _in_full(new))


def _fields(what: str, old: Record, new: Any, but: tuple[str, ...] = ()) -> Iterator[Difference]:
    for name, value in old._asdict().items():
        if name not in but:
            yield from _between(f"{what}, {short_label(old, name)}", value, getattr(new, name))


def _name(value: object) -> str:
    return str(getattr(value, "name", ""))


def _in_full(value: object) -> str:
    """A named record's name says too little, as another of that name may have other figures."""
    if not (isinstance(value, Record) and _name(value)):
        return in_words(value)
    rest = [f"{name} {in_words(part)}" for name, part in value._asdict().items() if name != "name"]
    return f"{_name(value)} ({', '.join(rest)})"


def _tables(what: str, old: Table[Any], new: Table[Any]) -> Iterator[Difference]:
    yield from _between(f"{what}, dice", old.dice, new.dice)
    was, now = _columns(old), _columns(new)
    for column in was | now:
        place = f", column {column}" if column else ""
        if column not in was or column not in now:
            whole = (tuple(cells.get(column, {}).values()) for cells in (was, now))
            yield from _between(what + place, *whole)
            continue
        totals = sorted(was[column] | now[column])
        pairs = {total: (was[column].get(total), now[column].get(total)) for total in totals}
        for pair, run in groupby(totals, pairs.get):
            if pair and pair[0] != pair[1]:
                label = Row(tuple(run), (), Fraction(0)).label
                yield from _between(f"{what}, roll {label}{place}", *pair)
    if isinstance(old, Record) and type(new) is type(old):
        yield from _fields(what, old, new, but=("dice", *cell_fields(old)))
    else:
        yield from _between(f"{what}, title", old.title, new.title)
        yield from _between(f"{what}, rule number", old.rule, new.rule)


def _columns(table: Table[Any]) -> dict[str, dict[int, Any]]:
    columns = {column: table.weights(column or None) for column in table.columns or [""]}
    return {
        column: {total: cell for total, (cell, _) in zip(table.dice.totals, cells, strict=True)}
        for column, cells in columns.items()
    }


def _ladders(what: str, old: Ladder, new: Ladder) -> Iterator[Difference]:
    for name, value in old._asdict().items():
        if name != "clauses":
            other = new._asdict().get(name)
            yield from _between(f"{what}, {name.replace('_', ' ')}", value, other)
    was, now = ([clause.name or clause for clause in each.clauses] for each in (old, new))
    # A clause that is renamed, or that has no name and is changed, is known by its place.
    for place, (one, other) in enumerate(zip(was, now, strict=False)):
        now[place] = one if one not in now and other not in was else other
    blocks = SequenceMatcher(None, was, now).get_matching_blocks()
    partners = {block.a + n: block.b + n for block in blocks for n in range(block.size)}
    unmoved = set(partners)
    for place, clause in enumerate(old.clauses):
        here = f"{what}, clause {_called(clause, place)}"
        free = [n for n, key in enumerate(now) if key == was[place] and n not in partners.values()]
        if place not in unmoved and not free:
            yield Difference(here, _clause_in_words(old, clause), NOTHING)
            continue
        if place not in unmoved:
            partners[place] = free[0]
            yield Difference(f"{here}, place", str(place + 1), str(free[0] + 1))
        if clause != (partner := new.clauses[partners[place]]):
            parts = _clause_parts(old, clause), _clause_parts(new, partner)
            for (name, one), (other_name, other) in zip_longest(*parts, fillvalue=("", None)):
                yield from _between(f"{here}, {name or other_name}", one, other)
    for place, clause in enumerate(new.clauses):
        if place not in partners.values():
            here = f"{what}, clause {_called(clause, place)}, in place {place + 1}"
            yield Difference(here, NOTHING, _clause_in_words(new, clause))


def _called(clause: Any, place: int) -> str:
    return f"“{clause.name}”" if clause.name else str(place + 1)


def _clause_parts(ladder: Ladder, clause: Any) -> list[tuple[str, str | None]]:
    return [
        ("name", clause.name or None),
        ("level", ladder.name_of(clause.level)),
        ("conditions", ladder.describe(clause)),
        *(
            (f"modifier {n}", words)
            for n, words in enumerate(modifiers_in_words(ladder, clause), 1)
        ),
    ]


def _clause_in_words(ladder: Ladder, clause: Any) -> str:
    _, level, *rest = (str(words) for _, words in _clause_parts(ladder, clause))
    return f"{level} for {'; '.join(rest)}"
