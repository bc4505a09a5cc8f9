"""The two victory ladders of (SHxxx.5), and the other reading of each disputed clause."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, TypeVar

from .. import parse, victory
from ..records import Field, Record
from ..victory import MAX_CLAUSES, Comparison, Decision, Fact, Threshold, at_least, over
from .clauses import (
    HURT,
    LIGHT_AT_WORST,
    LOST,
    NO_SUPPLIES,
    NOT_CRIPPLED,
    NOTHING_SPENT,
    SURVIVING,
    Clause,
    Condition,
    Level,
    Modifier,
    facts_for,
)
from .supplies import Bpvse

R = TypeVar("R", bound=Record)


class Ladder(Record, victory.Ladder):
    """One side's clauses. The first that fits decides; if none does, the level is `otherwise`.

    >>> KLINGON.name_of(Level.TACTICAL_DEFEAT), KZINTI.name_of(Level.TACTICAL_DEFEAT)
    ('Tactical Loss', 'Tactical Defeat')
    """

    side: Annotated[str, Field("A ladder's side", high=parse.MAX_NAME_LENGTH)]
    clauses: Annotated[tuple[Clause, ...], Field("A ladder's clauses", 0, MAX_CLAUSES)]
    otherwise: Level = Level.DRAW
    losing_word: Annotated[str, Field("A ladder's word for losing")] = "Defeat"
    rule: Annotated[str, Field("A ladder's rule number")] = "SHxxx.5"

    levels = tuple(Level)

    def __post_init__(self) -> None:
        self.check_clauses()

    @property
    def facts(self) -> Mapping[str, Fact]:  # type: ignore[override]
        """The two ships' conditions, and the supplies."""
        return facts_for(self.side)

    @property
    def thresholds(self) -> tuple[Fraction, ...]:
        """Every figure of BPVSE at which something on this ladder changes, in rising order."""
        return self.thresholds_of("bpvse")

    @cached_property
    def level_names(self) -> tuple[str, ...]:
        """Each level in this side's own word, from the lowest up."""
        lowest, *others = map(str, Level)
        return (lowest, *(name.replace("Defeat", self.losing_word) for name in others))

    def rung(self, level: Any) -> int:
        return int(Level.parse(level))

    def decide(self, d4: str, ycs: str, bpvse: Bpvse = 0) -> Decision:  # type: ignore[override]
        """The level before any fuel penalty, with the clause and the modifiers that gave it."""
        return super().decide(d4=d4, ycs=ycs, bpvse=bpvse)

    def describe(self, part: Any) -> str:
        return str(part.words)

    def counting(self, met: list[Modifier]) -> tuple[Modifier, ...]:
        """Modifiers do not add up: only the greatest gain and the greatest loss count."""
        met.sort(key=lambda modifier: abs(modifier.levels))
        return tuple({modifier.levels > 0: modifier for modifier in met}.values())

    def with_clauses(self, change: Callable[[Clause], Clause], name: str = "") -> "Ladder":
        """This ladder, with every clause changed, or only one of that name if it has one."""
        clauses = (change(c) if name in ("", c.name) else c for c in self.clauses)
        return _with(self, clauses=tuple(clauses))

    def with_tests(self, change: Callable[[Threshold], Threshold], name: str = "") -> "Ladder":
        """The same, for each test of the supplies in those clauses."""

        def changed(part: Any) -> Any:
            return _with(part, supplies=part.supplies and change(part.supplies))

        return self.with_clauses(
            lambda clause: _with(changed(clause), modifiers=tuple(map(changed, clause.modifiers))),
            name,
        )


def _with(part: R, **fields: Any) -> R:
    """A part that does not change is kept, and with it all that has been worked out for it."""
    return part if fields.items() <= vars(part).items() else part.changed(**fields)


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

Ladders = tuple[Ladder, Ladder]


def _untouched_d4(klingon: Ladder, kzinti: Ladder) -> Ladders:
    return klingon.with_clauses(lambda clause: clause.changed(ycs=CRIPPLED), "untouched"), kzinti


def _lightly_damaged(klingon: Ladder, kzinti: Ladder) -> Ladders:
    def exact(clause: Clause) -> Clause:
        return clause.changed(d4=clause.d4 - UNDAMAGED) if clause.d4 == LIGHT_AT_WORST else clause

    return klingon.with_clauses(exact), kzinti.with_clauses(exact)


def _both_lost(klingon: Ladder, kzinti: Ladder) -> Ladders:
    return klingon, kzinti.changed(otherwise=Level.CRUSHING_DEFEAT)


def _no_supplies(klingon: Ladder, kzinti: Ladder) -> Ladders:
    def strict(test: Threshold) -> Threshold:
        return NOTHING_SPENT if test == NO_SUPPLIES else test

    return klingon.with_tests(strict), kzinti.with_tests(strict)


def _both_crippled(klingon: Ladder, kzinti: Ladder) -> Ladders:
    def inclusive(test: Threshold) -> Threshold:
        return at_least(test.amount) if test.comparison is Comparison.OVER else test

    return klingon, kzinti.with_tests(inclusive, "both crippled")


def _extra_ten(klingon: Ladder, kzinti: Ladder) -> Ladders:
    drained = {clause.name: clause for clause in kzinti.clauses}.get("raider drained")

    def alike(clause: Clause) -> Clause:
        return clause.changed(modifiers=(drained or clause).modifiers)

    return klingon, kzinti.with_clauses(alike, "costly damage")


OTHER_READINGS: dict[str, Callable[[Ladder, Ladder], Ladders]] = {
    "untouched-d4": _untouched_d4,
    "lightly-damaged": _lightly_damaged,
    "both-lost": _both_lost,
    "no-supplies": _no_supplies,
    "both-crippled": _both_crippled,
    "extra-ten": _extra_ten,
}
