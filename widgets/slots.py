"""Each place in a set of rules that holds a value: its type, and how to put another there."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import partial
from itertools import cycle
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from sfbkit import Field, RuleError, Table
from sfbkit.differences import short_label
from sfbkit.parse import capitalised
from sfbkit.records import Record, Value, field_of, hints_of, options, unwrapped
from sfbkit.victory import (
    MAX_CLAUSES,
    MAX_MODIFIERS,
    Choice,
    Clause,
    Comparison,
    Ladder,
    Modifier,
    Threshold,
)

MOST_IN_A_MENU = 20
_NOT_RULES = {"title", "rule", "side", "losing_word", "dice"}  # a table's dice come with a paste
_literal: Any = Literal


class Slot(NamedTuple):
    """A value in the rules, with what it `was` at first. `put(value)` gives the rules with another.

    Its `path` names its control. `choices` replace those that the hint would give.
    """

    path: str
    label: str
    hint: Any
    value: Any
    was: Any
    put: Callable[[Any], Any]
    choices: Mapping[str, Any] | None = None
    ladder: Ladder | None = None  # the one that it is on

    @property
    def kind(self) -> Any:
        return unwrapped(self.hint)[0]

    @property
    def limits(self) -> Field:
        return field_of(self.hint, self.label)

    def menu(self) -> Mapping[str, Any]:
        """The few values that it, or each member of its set, can take, by their spellings."""
        if self.choices:
            return self.choices
        kind, _, optional = unwrapped(self.hint)
        if get_origin(kind) is frozenset:
            kind = unwrapped(get_args(kind)[0])[0]
        if kind is int:
            _, low, high, _ = self.limits
            if low < 0 and high and high - low <= MOST_IN_A_MENU:  # a phone's keypad has no minus
                return {str(n): n for n in range(high, low - 1, -1)}
        if not (names := options(kind)):
            return {}
        values = dict(zip(names, get_args(kind) or kind, strict=True))
        return {"": None, **values} if optional else values

    def parts(self) -> dict[str, "Slot"]:
        """The slots inside this one."""
        if type(self.value) is tuple:
            return {str(place): entry for place, entry in enumerate(self._entries())}
        kind, ladder = self.kind, self.value if isinstance(self.value, Ladder) else self.ladder
        members = _members(self.value, kind, ladder)
        were = members if self.was is self.value else _members(self.was, kind, ladder)
        return {
            name: Slot(
                f"{self.path}.{name}",
                label,
                hint,
                value,
                were[name][2] if name in were else value,
                partial(self._put_member, name),
                ladder=ladder,
            )
            for name, (label, hint, value) in members.items()
        }

    def inside(self, names: list[str]) -> "Slot":
        """The slot at the end of a path from this one."""
        if names and names[0] not in (parts := self.parts()):
            raise RuleError("That is no longer in the rules.")
        return parts[names[0]].inside(names[1:]) if names else self

    def new_entry(self) -> Any:
        """An entry to add to this list, which changes as little as it can."""
        entry = get_args(self.kind)[0]
        names = {getattr(each, "name", "") for each in self.value}
        name = next(new for n in range(1, len(names) + 2) if (new := f"new {n}") not in names)
        if entry is Clause and self.ladder:
            return Clause(self.ladder.otherwise or self.ladder.levels[0], name=name)
        return Modifier(0) if entry is Modifier else _blank(entry, name)

    def _entries(self) -> Iterator["Slot"]:
        hints = [hint for hint in get_args(self.kind) if hint is not ...] or [Any]
        were = self.was if type(self.was) is tuple else ()
        # A clause may have moved, so it is known by its name.
        named = {each.name: each for each in were if isinstance(each, Clause)}
        for place, (value, hint) in enumerate(zip(self.value, cycle(hints))):
            if isinstance(value, Clause) and value.name:
                was = named.get(value.name, value)
            else:
                was = were[place] if place < len(were) else value
            path, label = f"{self.path}.{place}", f"{self.label} {place + 1}"
            put = partial(self._put_entry, place)
            yield Slot(path, label, hint, value, was, put, ladder=self.ladder)

    def _put_entry(self, place: int, new: Any) -> Any:
        return self.put((*self.value[:place], new, *self.value[place + 1 :]))

    def _put_member(self, name: str, new: Any) -> Any:
        value = self.value
        if self.kind is Threshold:
            test = value or _blank(Threshold)
            return self.put(None if new is None else test.replace(**{name: new}))
        if isinstance(value, Record | Ladder):
            return self.put(value.replace(**{name: new}))
        if isinstance(value, Table):
            rows = [row if value.columns else row[0] for row in new]
            return self.put(value.replace(rows=dict(zip(value.dice.totals, rows, strict=True))))
        given = value._asdict() | {name: new}
        return self.put(type(value)(**{key: part for key, part in given.items() if part != ()}))


def _members(value: Any, kind: Any, ladder: Ladder | None) -> dict[str, tuple[str, Any, Any]]:
    """The label, hint and value of each named part."""
    if kind is Threshold:
        test: dict[str, tuple[str, Any, Any]]
        test = {"comparison": ("Test", Comparison | None, value and value.comparison)}
        return test | ({"amount": ("Amount", Fraction, value.amount)} if value else {})
    if isinstance(value, Record):
        hidden, hints = (
            _NOT_RULES if isinstance(value, Table | Ladder) else (),
            hints_of(type(value)),
        )
        return {
            name: (_own_label(value, name), hints[name], part)
            for name, part in value._asdict().items()
            if name not in hidden
        }
    if isinstance(value, Table):
        rows = tuple(row.results for row in value.printed_rows(join=False))
        return {"rows": ("Row", tuple[tuple[Any, ...], ...], rows)}
    return _ladder_members(value, ladder) if ladder and isinstance(value, Value) else {}


def _own_label(record: Record, name: str) -> str:
    """A label less its owner, where that heads the form already: "Name", not "Clause's name"."""
    label = short_label(record, name).removeprefix(f"{type(record).__name__.lower()}'s ")
    return capitalised(label.removeprefix("number of "))


def _ladder_members(value: Any, ladder: Ladder) -> dict[str, tuple[str, Any, Any]]:
    """A ladder over any facts declares no hints, so they are made from its levels and facts."""
    level, most = _literal[ladder.levels], len(ladder.levels) - 1
    if isinstance(value, Ladder):
        clauses = Annotated[tuple[Clause, ...], Field("", 0, MAX_CLAUSES)]
        return {
            "clauses": ("Clauses", clauses, value.clauses),
            "otherwise": ("Otherwise", level | None, value.otherwise),
        }
    tests: dict[str, tuple[str, Any, Any]] = {}
    for name, fact in ladder.facts.items():
        label = capitalised(fact.label)
        if isinstance(fact, Choice):
            allowed = fact.read_test(value.conditions.get(name, fact.values))
            tests[name] = label, frozenset[_literal[fact.values]], allowed
        else:
            tests[name] = label, tuple[Threshold, ...], value.conditions.get(name, ())
    if isinstance(value, Modifier):
        return {"levels": ("Levels", Annotated[int, Field("", -most, most)], value.levels), **tests}
    modifiers = Annotated[tuple[Modifier, ...], Field("", 0, MAX_MODIFIERS)]
    return {
        "name": ("Name", str, value.name),
        "level": ("Level", level, value.level),
        **tests,
        "modifiers": ("Modifiers", modifiers, value.modifiers),
    }


def _blank(hint: Any, name: str = "new") -> Any:
    kind, low = unwrapped(hint)[0], max(0, field_of(hint, "").low)
    if names := options(kind):
        return names[(len(names) - 1) // 2]  # of the levels, a draw
    if get_origin(kind) is tuple:
        return [_blank(get_args(kind)[0], name)] * low
    if is_dataclass(kind) and isinstance(kind, type):
        needed = [field.name for field in fields(kind) if field.default is MISSING]
        return kind(**{field: _blank(hints_of(kind)[field], name) for field in needed})
    return {str: name, bool: False}.get(kind, low)
