"""The parts of a victory ladder (SHxxx.5). Each is plain data, and can say itself in words."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from fractions import Fraction

from .. import parse
from .conditions import ANY, Conditions, describe, read_conditions
from .fields import instance, instances, settle
from .supplies import read_spending

MAX_MODIFIERS = 10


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

    def shifted(self, levels: int) -> "Level":
        """This level moved up or down, stopping at the ends of the ladder."""
        moved = self + parse.whole(levels, "The number of levels", low=-parse.MAX_AMOUNT)
        return _LEVELS[max(0, min(moved, len(_LEVELS) - 1))]

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()


_LEVELS = tuple(Level)


class Comparison(Enum):
    """How a threshold is passed. Each value is its wording."""

    OVER = "BPVSE is over {}"
    AT_LEAST = "BPVSE is {} or more"
    NET_ZERO = "BPVSE is 0"
    NOTHING_SPENT = "nothing at all was spent"


@dataclass(frozen=True)
class Threshold:
    """A test on the supplies.

    >>> str(Threshold("12,5"))
    'BPVSE is over 12.5'
    """

    amount: Fraction
    comparison: Comparison = Comparison.OVER

    def __post_init__(self) -> None:
        settle(self, amount=parse.amount(self.amount, "A supply threshold"))
        instance(self.comparison, "A threshold's comparison", Comparison)

    def is_met(self, bpvse: object) -> bool:
        """Whether these supplies pass the test."""
        spending = read_spending(bpvse)
        if self.comparison is Comparison.OVER:
            return spending.net > self.amount
        if self.comparison is Comparison.AT_LEAST:
            return spending.net >= self.amount
        return not (spending.net if self.comparison is Comparison.NET_ZERO else spending.spent)

    def __str__(self) -> str:
        return self.comparison.value.format(parse.number(self.amount))


def over(amount: object) -> Threshold:
    """The test that BPVSE is strictly over an amount."""
    return Threshold(parse.amount(amount, "A supply threshold"))


NO_SUPPLIES = Threshold(Fraction(0), Comparison.NET_ZERO)


@dataclass(frozen=True)
class Modifier:
    """Levels gained or lost, if the supplies pass a test and the Kzinti ship is as stated.

    >>> str(Modifier(-2, over(20)))
    '−2 levels if BPVSE is over 20'
    """

    levels: int
    supplies: Threshold | None = None
    ycs: Conditions = ANY

    def __post_init__(self) -> None:
        settle(
            self,
            levels=parse.whole(self.levels, "A modifier's levels", -max(Level), max(Level)),
            supplies=_read_threshold(self.supplies),
            ycs=read_conditions(self.ycs, "The YCS's condition"),
        )

    def __str__(self) -> str:
        change = f"{self.levels:+} level{'' if abs(self.levels) == 1 else 's'}".replace("-", "−")
        return f"{change} if {_requirements(ANY, self.ycs, self.supplies)}"

    def __repr__(self) -> str:
        return f"<Modifier: {self}>"


@dataclass(frozen=True)
class Clause:
    """One way to reach a level. Rulings and house rules find a clause by its `name`.

    >>> str(Clause("standoff", "Draw", d4="crippled", ycs="not crippled"))
    'D4 crippled and YCS not crippled'
    """

    name: str
    level: Level
    d4: Conditions = ANY
    ycs: Conditions = ANY
    modifiers: tuple[Modifier, ...] = ()
    supplies: Threshold | None = None

    def __post_init__(self) -> None:
        settle(
            self,
            name=parse.name(self.name, "A clause's name"),
            level=Level.parse(self.level),
            d4=read_conditions(self.d4, "The D4's condition"),
            ycs=read_conditions(self.ycs, "The YCS's condition"),
            modifiers=instances(self.modifiers, "A clause's modifiers", Modifier, MAX_MODIFIERS),
            supplies=_read_threshold(self.supplies),
        )

    def __str__(self) -> str:
        return _requirements(self.d4, self.ycs, self.supplies)

    def __repr__(self) -> str:
        modifiers = "".join(f"; {modifier}" for modifier in self.modifiers)
        return f"<Clause “{self.name}”, {self.level}: {self}{modifiers}>"


def _read_threshold(value: object) -> Threshold | None:
    return value if value is None or isinstance(value, Threshold) else over(value)


def _requirements(d4: Conditions, ycs: Conditions, supplies: Threshold | None) -> str:
    ships = [f"{ship} {describe(c)}" for ship, c in (("D4", d4), ("YCS", ycs)) if c != ANY]
    return " and ".join([*ships, str(supplies)] if supplies else ships) or "any ending"
