"""The duel's terms for a victory ladder (SHxxx.5): conditions, levels, supplies and clauses."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Annotated, Any

from .. import parse, victory
from ..parse import RuleError, Whole
from ..records import Field, Named, Record, reader
from ..victory import (
    MAX_MODIFIERS,
    Band,
    Fact,
    Threshold,
    conditions_in_words,
    shift_in_words,
)
from .supplies import Spending, read_spending


class Condition(Named):
    """A ship's state, from best to worst. Only unrepaired internal damage counts.

    >>> str(Condition.parse(" Lightly Damaged "))
    'lightly damaged'
    """

    UNDAMAGED = "undamaged"
    LIGHTLY_DAMAGED = "lightly damaged"
    DAMAGED = "damaged"
    CRIPPLED = "crippled"
    DESTROYED = "destroyed"
    CAPTURED = "captured"


Conditions = frozenset[Condition]

ANY = frozenset(Condition)
LOST = frozenset({Condition.DESTROYED, Condition.CAPTURED})
SURVIVING = ANY - LOST
NOT_CRIPPLED = SURVIVING - {Condition.CRIPPLED}
LIGHT_AT_WORST = NOT_CRIPPLED - {Condition.DAMAGED}
HURT = ANY - {Condition.UNDAMAGED}

_GROUP_WORDS = {
    ANY: "in any condition",
    SURVIVING: "surviving",
    NOT_CRIPPLED: "not crippled",
    LIGHT_AT_WORST: "lightly damaged at worst",
    HURT: "damaged at all",
}
_GROUPS = {words: group for group, words in _GROUP_WORDS.items()} | {"any": ANY, "lost": LOST}
_GROUPS |= {str(condition): frozenset({condition}) for condition in Condition}


def read_conditions(value: object, what: str) -> Conditions:
    """One condition, a list of them, or a group's name such as "not crippled"."""
    if isinstance(value, str):
        return parse.choice(value, what, _GROUPS)
    listed = parse.items(value, what)
    if not listed:
        raise RuleError(f"{what} needs at least one condition.")
    return frozenset(Condition.parse(condition, what) for condition in listed)


class Level(IntEnum):
    """The scenario's eight levels of victory."""

    CRUSHING_DEFEAT = 0
    TACTICAL_DEFEAT = 1
    MARGINAL_DEFEAT = 2
    DRAW = 3
    MARGINAL_VICTORY = 4
    TACTICAL_VICTORY = 5
    DECISIVE_VICTORY = 6
    ASTOUNDING_VICTORY = 7

    @classmethod
    def parse(cls, value: object) -> "Level":
        """A level, by its number or by either side's name for it."""
        if isinstance(value, cls):
            return value
        if not isinstance(value, str) or value.strip().isdecimal():
            return cls(parse.whole(value, "A level", 0, max(cls)))
        losses = {"Tactical Loss": cls.TACTICAL_DEFEAT, "Marginal Loss": cls.MARGINAL_DEFEAT}
        return parse.choice(value, "A level", {str(level): level for level in cls} | losses)

    def shifted(self, levels: Whole) -> "Level":
        """This level moved up or down, stopping at the ends of the ladder."""
        moved = self + parse.whole(levels, "The number of levels", low=-parse.MAX_AMOUNT)
        return Level(max(min(Level), min(moved, max(Level))))

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()


NO_SUPPLIES = victory.at_most(0)
NOTHING_SPENT = victory.under(0)  # stricter: nothing at all, before the Kzinti's options come off


class ShipFact(victory.Choice):
    """A ship's condition, which a clause names in the rule's own groups."""

    def read_test(self, wanted: Iterable[Any]) -> Conditions:
        return frozenset(wanted)  # the duel's clauses have read these already

    def test_in_words(self, test: Conditions) -> str:
        group = _GROUP_WORDS.get(test)
        return f"{self.label} {group}" if group and test != ANY else super().test_in_words(test)


class SuppliesFact(victory.Amount):
    """BPVSE, which keeps the account behind it, as a net 0 differs from spending nothing."""

    def read(self, value: Any) -> Spending:
        return read_spending(value)

    def passes(self, value: Spending, test: tuple[Threshold]) -> bool:
        return not value.spent if test[0] is NOTHING_SPENT else test[0].is_met(value.net)

    def test_in_words(self, test: tuple[Threshold]) -> str:
        special = {NO_SUPPLIES: "BPVSE is 0", NOTHING_SPENT: "nothing at all was spent"}
        return special.get(test[0]) or super().test_in_words(test)

    def bands(self, thresholds: Iterable[Fraction]) -> tuple[Band, ...]:
        zero, one = Fraction(0), Fraction(1)
        cancelled = Spending(one, one)
        net = [
            band._replace(sample=Spending(band.sample) if band.sample else cancelled, lowest=False)
            for band in super().bands(thresholds)
        ]
        return Band(zero, zero, Spending(zero), "nothing spent", lowest=True), *net


@cache
def facts_for(side: str) -> dict[str, Fact]:
    """The three facts, as the Klingon or the Kzinti would have them."""
    ways: dict[str, tuple[Any, Any, Any]] = {
        "klingon": ("first", "last", "less"),
        "kzinti": ("last", "first", "more"),
    }
    d4, ycs, supplies = ways.get(side.lower(), (None, None, None))
    return {
        "d4": ShipFact(tuple(Condition), "D4", d4),
        "ycs": ShipFact(tuple(Condition), "YCS", ycs),
        "bpvse": SuppliesFact("BPVSE", supplies),
    }


def _read_threshold(value: Any) -> Threshold:
    """A test of the supplies, or a figure that they must be over."""
    if isinstance(value, Mapping):  # format 1 had names of its own for these two
        named = {"net zero": NO_SUPPLIES, "nothing spent": NOTHING_SPENT}
        value = named.get(str(value.get("comparison"))) or reader(Threshold, "A threshold")(value)
    test = value if isinstance(value, Threshold) else victory.over(value)
    return NOTHING_SPENT if test == NOTHING_SPENT else test


SupplyTest = Annotated[Threshold, Field("The supplies", read=_read_threshold)]
D4 = Annotated[Conditions, Field("D4", read=partial(read_conditions, what="The D4's condition"))]
YCS = Annotated[Conditions, Field("YCS", read=partial(read_conditions, what="The YCS's condition"))]


class _Tests:
    """What a clause or a modifier asks of the ships and the supplies."""

    @cached_property
    def conditions(self: Any) -> Mapping[str, tuple[Any, ...]]:
        ships = {name: getattr(self, name, ANY) for name in ("d4", "ycs")}
        tests = {name: tuple(allowed) for name, allowed in ships.items() if allowed != ANY}
        return tests | ({"bpvse": (self.supplies,)} if self.supplies else {})

    @cached_property
    def words(self: Any) -> str:
        return conditions_in_words(facts_for(""), self)


class Modifier(Record, _Tests, victory.Modifier):  # type: ignore[override]
    """Levels gained or lost, if the supplies pass a test and the Kzinti ship is as stated.

    >>> str(Modifier(-2, 20))
    '−2 levels if BPVSE is over 20'
    """

    levels: Annotated[int, Field("A modifier's levels", -max(Level), max(Level))]
    supplies: SupplyTest | None = None
    ycs: YCS = ANY

    def __str__(self) -> str:
        return f"{shift_in_words(self.levels)} if {self.words}"

    def __repr__(self) -> str:
        return f"<Modifier: {self}>"


class Clause(Record, _Tests, victory.Clause):  # type: ignore[override]
    """One way to reach a level. Rulings and house rules find a clause by its `name`.

    >>> str(Clause("standoff", "Draw", d4="crippled", ycs="not crippled"))
    'D4 crippled and YCS not crippled'
    """

    name: Annotated[str, Field("A clause's name", high=parse.MAX_NAME_LENGTH)]
    level: Level
    d4: D4 = ANY
    ycs: YCS = ANY
    modifiers: Annotated[tuple[Modifier, ...], Field("A clause's modifiers", 0, MAX_MODIFIERS)] = ()
    supplies: SupplyTest | None = None

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        modifiers = "".join(f"; {modifier}" for modifier in self.modifiers)
        return f"<Clause “{self.name}”, {self.level}: {self}{modifiers}>"
