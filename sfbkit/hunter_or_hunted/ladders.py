"""The two victory ladders of (SHxxx.5), each an ordered table of clauses."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from .. import parse
from ..errors import RuleError
from .clauses import NO_SUPPLIES, Clause, Level, Modifier, Threshold, over
from .conditions import HURT, LIGHT_AT_WORST, LOST, NOT_CRIPPLED, SURVIVING, Condition
from .fields import instances, settle
from .supplies import Spending, read_spending

MAX_CLAUSES = 50


@dataclass(frozen=True)
class Ladder:
    """One side's clauses. The first that fits decides; if none does, the level is `otherwise`."""

    side: str
    clauses: tuple[Clause, ...]
    otherwise: Level = Level.DRAW
    losing_word: str = "Defeat"
    rule: str = "SHxxx.5"

    def __post_init__(self) -> None:
        settle(
            self,
            side=parse.name(self.side, "A ladder's side"),
            clauses=instances(self.clauses, "A ladder's clauses", Clause, MAX_CLAUSES),
            otherwise=Level.parse(self.otherwise),
            losing_word=parse.name(self.losing_word, "A ladder's word for losing"),
            rule=parse.name(self.rule, "A ladder's rule number"),
        )
        if len({clause.name for clause in self.clauses}) < len(self.clauses):
            raise RuleError("Each clause of a ladder needs a name of its own.")

    @cached_property
    def thresholds(self) -> tuple[Fraction, ...]:
        """Every figure of BPVSE at which something on this ladder changes, in rising order."""
        tests = [clause.supplies for clause in self.clauses]
        tests += [modifier.supplies for clause in self.clauses for modifier in clause.modifiers]
        return tuple(sorted({test.amount for test in tests if test}))

    @cached_property
    def level_names(self) -> tuple[str, ...]:
        """Each level in this side's own word, from the lowest up."""
        lowest, *others = map(str, Level)
        return (lowest, *(name.replace("Defeat", self.losing_word) for name in others))

    def name_of(self, level: object) -> str:
        """A level in this side's own word.

        >>> KLINGON.name_of(Level.TACTICAL_DEFEAT), KZINTI.name_of(Level.TACTICAL_DEFEAT)
        ('Tactical Loss', 'Tactical Defeat')
        """
        return self.level_names[Level.parse(level)]

    def clause(self, name: object) -> Clause:
        """The clause of that name."""
        return parse.choice(name, f"A {self.side} clause", {c.name: c for c in self.clauses})

    def decide(
        self, d4: object, ycs: object, bpvse: object = 0
    ) -> tuple[Level, Clause | None, tuple[Modifier, ...]]:
        """The level before any fuel penalty, with the clause and the modifiers that gave it."""
        raider, pursuer, spending = Condition.parse(d4), Condition.parse(ycs), read_spending(bpvse)
        for clause in self.clauses:
            if raider in clause.d4 and pursuer in clause.ycs and _passes(clause, spending):
                met = [m for m in clause.modifiers if pursuer in m.ycs and _passes(m, spending)]
                if not met:
                    return clause.level, clause, ()
                # Modifiers do not add up: only the greatest gain and the greatest loss count.
                met.sort(key=lambda modifier: abs(modifier.levels))
                earned = tuple({modifier.levels > 0: modifier for modifier in met}.values())
                return clause.level.shifted(sum(m.levels for m in earned)), clause, earned
        return self.otherwise, None, ()

    def with_clause(self, name: object, /, **changes: Any) -> "Ladder":
        """A house rule: this ladder, with some fields of one clause changed.

        >>> str(KLINGON.with_clause("untouched", ycs="crippled").clause("untouched"))
        'D4 undamaged and YCS crippled'
        """
        parse.record(changes, "A clause", *(field.name for field in fields(Clause)))
        old = self.clause(name)
        return map_clauses(self, lambda c: replace(c, **changes) if c is old else c)

    def adding(self, clause: Clause, before: object = None) -> "Ladder":
        """A house rule: this ladder, with a new clause before the one named, or else last."""
        at = len(self.clauses) if before is None else self.clauses.index(self.clause(before))
        return replace(self, clauses=(*self.clauses[:at], clause, *self.clauses[at:]))

    def without(self, name: object) -> "Ladder":
        """A house rule: this ladder, less one clause."""
        old = self.clause(name)
        return replace(self, clauses=tuple(c for c in self.clauses if c is not old))


def _passes(part: Clause | Modifier, spending: Spending) -> bool:
    return part.supplies is None or part.supplies.is_met(spending)


def map_clauses(ladder: Ladder, change: Callable[[Clause], Clause]) -> Ladder:
    """A ladder, with every clause passed through a function."""
    return replace(ladder, clauses=tuple(map(change, ladder.clauses)))


def map_thresholds(ladder: Ladder, change: Callable[[Threshold], Threshold]) -> Ladder:
    """A ladder, with every test on the supplies passed through a function."""
    return map_clauses(ladder, lambda clause: with_tests(clause, change))


def with_tests(clause: Clause, change: Callable[[Threshold], Threshold]) -> Clause:
    """A clause, with each of its tests on the supplies passed through a function."""
    modifiers = tuple(
        replace(m, supplies=change(m.supplies)) if m.supplies else m for m in clause.modifiers
    )
    supplies = change(clause.supplies) if clause.supplies else None
    if (modifiers, supplies) == (clause.modifiers, clause.supplies):
        return clause
    return replace(clause, modifiers=modifiers, supplies=supplies)


UNDAMAGED = frozenset({Condition.UNDAMAGED})
CRIPPLED = frozenset({Condition.CRIPPLED})
DESTROYED = frozenset({Condition.DESTROYED})
CAPTURED = frozenset({Condition.CAPTURED})


def _if_over(amount: int, levels: int) -> tuple[Modifier]:
    return (Modifier(levels, over(amount)),)


def _if_no_supplies(levels: int) -> tuple[Modifier]:
    return (Modifier(levels, NO_SUPPLIES),)


# Each row: name, level, the D4, the YCS, modifiers.
# fmt: off
KLINGON = Ladder("Klingon", losing_word="Loss", clauses=(
    Clause("clean kill", Level.ASTOUNDING_VICTORY, UNDAMAGED, LOST, _if_over(20, -1)),
    Clause("kill", Level.DECISIVE_VICTORY, NOT_CRIPPLED, LOST, _if_over(20, -1)),
    Clause("pursuer crippled", Level.TACTICAL_VICTORY, LIGHT_AT_WORST, CRIPPLED, _if_over(15, -1)),
    Clause("untouched", Level.TACTICAL_VICTORY, UNDAMAGED, modifiers=_if_over(10, -1)),
    Clause("costly kill", Level.MARGINAL_VICTORY, SURVIVING, LOST, _if_over(20, -1)),
    Clause("scratched", Level.MARGINAL_VICTORY, LIGHT_AT_WORST,
           modifiers=_if_no_supplies(+1) + _if_over(10, -1) + _if_over(20, -2)),
    Clause("blows traded", Level.DRAW, NOT_CRIPPLED, HURT, _if_over(10, -1) + _if_over(20, -2)),
    Clause("got away", Level.MARGINAL_DEFEAT, NOT_CRIPPLED, modifiers=_if_over(10, -1)),
    Clause("crippled", Level.TACTICAL_DEFEAT, CRIPPLED, SURVIVING, _if_over(15, -1)),
    Clause("lost", Level.CRUSHING_DEFEAT, LOST),
))

KZINTI = Ladder("Kzinti", clauses=(
    Clause("clean kill", Level.ASTOUNDING_VICTORY, DESTROYED, UNDAMAGED),
    Clause("clean capture", Level.ASTOUNDING_VICTORY, CAPTURED, NOT_CRIPPLED),
    Clause("capture", Level.DECISIVE_VICTORY, CAPTURED, modifiers=(Modifier(-1, ycs=LOST),)),
    Clause("kill", Level.DECISIVE_VICTORY, DESTROYED, NOT_CRIPPLED),
    Clause("clean crippling", Level.DECISIVE_VICTORY, CRIPPLED, UNDAMAGED),
    Clause("raider crippled", Level.TACTICAL_VICTORY, CRIPPLED, NOT_CRIPPLED, _if_over(20, +1)),
    Clause("costly kill", Level.MARGINAL_VICTORY, DESTROYED, SURVIVING),
    Clause("raider damaged", Level.DRAW, HURT, NOT_CRIPPLED,
           _if_over(10, +1) + _if_over(20, +2) + _if_no_supplies(-1)),
    Clause("both crippled", Level.DRAW, CRIPPLED, CRIPPLED, _if_over(20, +1) + _if_no_supplies(-1)),
    Clause("costly damage", Level.MARGINAL_DEFEAT, HURT, SURVIVING, _if_over(10, +1)),
    Clause("raider drained", Level.MARGINAL_DEFEAT, ycs=SURVIVING, supplies=over(20),
           modifiers=_if_over(30, +1)),
    Clause("survived", Level.TACTICAL_DEFEAT, ycs=SURVIVING),
    Clause("lost", Level.CRUSHING_DEFEAT, SURVIVING, LOST),
))
# fmt: on
