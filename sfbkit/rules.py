"""A scenario's rules as one value, and its rulings: how it reads each rule that is unclear."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from . import display, parse
from .dice import Pool
from .parse import RuleError
from .records import Field, Record, field_of, hints_of

if TYPE_CHECKING:
    from .comparison import Comparison


NOTHING = "none"


class Ruling(NamedTuple):
    """One reading of the unclear `rules`, by their numbers. With an `other`, it is a switch."""

    name: str
    title: str
    rules: tuple[str, ...]
    default: str
    other: str | None = None


class Rulings:
    """A scenario's rulings. Loop over them, or index them by name."""

    def __init__(self, *rulings: Ruling) -> None:
        self._by_name = {
            ruling.name: ruling._replace(rules=_names(ruling.rules, "A ruling's rules"))
            for ruling in rulings
        }
        self.switches = tuple(ruling for ruling in self if ruling.other)

    def __iter__(self) -> Iterator[Ruling]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Ruling:
        return parse.choice(name, "A ruling", self._by_name)

    def read_switches(self, names: str | Iterable[str]) -> frozenset[str]:
        """The names of the switches to flip to their other reading."""
        known = [ruling.name for ruling in self.switches]
        return frozenset(parse.one_of(name, "A switch", known) for name in _names(names))

    def __repr__(self) -> str:
        return f"<Rulings: {', '.join(self._by_name) or 'none'}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)


def _names(value: object, what: str = "The switches") -> tuple[Any, ...]:
    return (value,) if isinstance(value, str) else parse.items(value, what)


def in_words(value: object) -> str:
    """A rule's value as a player would read it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) is Fraction:
        return parse.number(value)
    if isinstance(value, frozenset):
        value = tuple(sorted(value, key=str))
    if type(value) is tuple:
        return ", ".join(map(in_words, value)) or NOTHING
    return NOTHING if value is None else str(value)


class Rules(Record):
    """All that a house rule can change. A subclass's fields default to the printed figures.

    `switches` names the rulings that take their other reading.
    """

    title: ClassVar[str] = "this scenario"
    rulings: ClassVar[Rulings] = Rulings()

    switches: Annotated[frozenset[str], Field("The other reading", read=_names)] = field(
        default=frozenset(), kw_only=True
    )

    def __post_init__(self) -> None:
        vars(self)["switches"] = self.rulings.read_switches(self.switches)

    @classmethod
    def given(cls, rules: "Rules | None") -> Self:
        """The rules that a caller gave, or the printed ones for None."""
        if rules is None:
            return cls._printed()
        kind = type(rules)
        related = kind is not cls and (issubclass(kind, cls) or issubclass(cls, kind))
        if related and getattr(kind, "_field_types", {}).keys() == cls._field_types.keys():
            return cls(**rules._asdict())  # so that they differ from this class's printed ones
        if isinstance(rules, cls):
            return rules
        got = f"those of {rules.title}" if isinstance(rules, Rules) else parse.quoted(rules)
        if isinstance(rules, Rules) and rules.title == cls.title:
            got = "those of an earlier run of the cell that declares them"
        raise RuleError(f"The rules must be the Rules of {cls.title}; got {got}.")

    @classmethod
    @cache
    def _printed(cls) -> Self:
        return cls()

    @property
    def differences(self) -> dict[str, Any]:
        """The fields that differ from the printed rules."""
        printed = vars(self.given(None))
        return {name: rule for name, rule in self._asdict().items() if rule != printed[name]}

    @property
    def is_house(self) -> bool:
        """Whether anything but the rulings' switches differs from the printed rules."""
        return bool(self.differences.keys() - {"switches"})

    @property
    def other_readings(self) -> list[Ruling]:
        """The rulings whose switches are flipped."""
        return [ruling for ruling in self.rulings.switches if ruling.name in self.switches]

    def flipped(self, switch: str) -> Self:
        """These rules, with one ruling read the other way from how it is now."""
        return self.changed(switches=self.switches ^ self.rulings.read_switches(switch))

    def compared_with(self, after: Self) -> "Comparison":
        """What `compare` gives. A scenario can return a subclass, with odds of its own."""
        from .comparison import Comparison  # which imports this module

        return Comparison(self, after)

    def changes_in_words(self, *, for_players: bool = False) -> list[str]:
        """What differs from the print. Players know a ruling by its title, and code by its name."""
        changes = []
        for name, rule in self.differences.items():
            label, printed = self.label(name), getattr(self.given(None), name)
            label = label[0].lower() + label[1:]
            if name == "switches":
                titles = [f"“{ruling.title}”" for ruling in self.other_readings]
                changes.append(f"{label} of {', '.join(titles if for_players else sorted(rule))}")
            elif all(isinstance(each, Real | Pool | None) for each in (rule, printed)):
                changes.append(f"{label} is {in_words(rule)}, not {in_words(printed)}")
            else:
                changes.append(f"a change to {label}")
        return changes

    @classmethod
    def label(cls, name: str) -> str:
        return field_of(hints_of(cls)[name], f"The {name.replace('_', ' ')}").label

    def __repr__(self) -> str:
        return f"<Rules of {self.title}: {'; '.join(self.changes_in_words()) or 'as printed'}>"
