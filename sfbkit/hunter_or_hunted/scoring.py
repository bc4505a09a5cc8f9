"""Score a game (SHxxx.5), with the fuel penalty of (SHxxx.45), and check the ladders."""

from bisect import bisect_right
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from .. import display, parse, victory
from ..parse import Whole
from ..rules import Ruling
from ..victory import Decision, Findings
from .clauses import Clause, Condition, Level, Modifier
from .ladders import Ladder
from .rules import RULINGS, Rules
from .supplies import Bpvse, Spending, read_spending

KLINGON_SIDE, KZINTI_SIDE = SIDES = (0, 1)
SIDE_NAMES = "Klingon", "Kzinti"


class Ending(NamedTuple):
    """All that the verdicts depend on."""

    d4: Condition
    ycs: Condition
    bpvse: Spending
    out_of_fuel: bool = False


class NextChange(NamedTuple):
    """The level moves to `level` once the Klingon spends over `room` more, or exactly that much."""

    room: Fraction
    level: Level
    on_reaching: bool


class Verdict(NamedTuple):
    """One side's level, and how it came about. With no `clause`, none on the ladder fitted."""

    ladder: Ladder
    level: Level
    clause: Clause | None
    modifiers: tuple[Modifier, ...]
    fuel_penalty: str | None
    next_change: NextChange | None
    side: str

    @property
    def name(self) -> str:
        """The level, in this side's own word."""
        return self.ladder.name_of(self.level)

    @property
    def start(self) -> Level:
        """The level before any modifier."""
        return self.clause.level if self.clause else self.ladder.otherwise

    @property
    def reasons(self) -> tuple[str, ...]:
        """The deciding clause, then each modifier and the fuel penalty, in words."""
        reasons = Decision(self.start, self.clause, self.modifiers, self.ladder).reasons
        return (*reasons, *filter(None, [self.fuel_penalty]))

    def __repr__(self) -> str:
        return f"<{self.side}: {self.name}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)


class Dispute(NamedTuple):
    """A ruling that matters to this result, and the levels if it were read the other way."""

    ruling: Ruling
    klingon: Level
    kzinti: Level


class Result(NamedTuple):
    """Both verdicts. `disputes` holds only the rulings whose flipping would change one."""

    klingon: Verdict
    kzinti: Verdict
    bpvse: Fraction
    disputes: tuple[Dispute, ...]
    rules: Rules

    @property
    def verdicts(self) -> tuple[Verdict, Verdict]:
        return self.klingon, self.kzinti

    def __str__(self) -> str:
        return " ".join(f"{verdict.side}: {verdict.name}." for verdict in self.verdicts)

    def __repr__(self) -> str:
        return f"<{self}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)


def score(
    d4: str, ycs: str, bpvse: Bpvse = 0, fast_turns: Whole = 0, rules: Rules | None = None
) -> Result:
    """Both sides' verdicts. `bpvse` is a net figure, or itemised `Supplies`.

    A negative figure counts as 0. Under the "no-supplies" switch, a bare 0 means that nothing at
    all was spent, so itemise a game in which the Kzinti's options cancelled the spending.

    >>> result = score(d4="damaged", ycs="damaged", bpvse=12)
    >>> result
    <Klingon: Marginal Loss. Kzinti: Marginal Victory.>
    >>> result.klingon.reasons
    ('Draw: D4 not crippled and YCS damaged at all.', '−1 level: BPVSE is over 10.')
    """
    rules = Rules.given(rules)
    ending = Ending(
        Condition.parse(d4, "The D4's condition"),
        Condition.parse(ycs, "The YCS's condition"),
        read_spending(bpvse, rules.costs),
        rules.fuel.runs_dry(fast_turns),
    )
    klingon, kzinti = (_verdict(ending, rules, side) for side in SIDES)
    disputes = tuple(
        Dispute(RULINGS[name], *other)
        for name, flipped in rules.alternatives.items()
        if (other := levels(ending, flipped)) != (klingon.level, kzinti.level)
    )
    return Result(klingon, kzinti, ending.bpvse.net, disputes, rules)


def check(subject: Rules | Ladder | None = None) -> Findings:
    """Examine both ladders of some rules, or one ladder, over every possible ending.

    A side does better when its own ship is in a better condition, when the enemy's is in a worse
    one, or when the supplies move its way. Capture is the worst that can befall a ship.

    >>> [(gap.side, str(gap.d4), str(gap.ycs)) for gap in check().gaps]
    [('Kzinti', 'destroyed', 'destroyed'), ('Kzinti', 'destroyed', 'captured')]
    """
    if isinstance(subject, Ladder):
        parse.one_of(subject.side, "A ladder's side", SIDE_NAMES)
        return victory.check(subject)
    return victory.check(*named_ladders(Rules.given(subject)))


def named_ladders(rules: Rules) -> tuple[Ladder, ...]:
    """The ladders in force, each named for the side that it scores."""
    ladders = zip(rules.ladders, SIDE_NAMES, strict=True)
    return tuple(each if each.side == side else each.changed(side=side) for each, side in ladders)


def levels(ending: Ending, rules: Rules) -> tuple[Level, Level]:
    """The Klingon's and the Kzinti's levels alone: quicker than `score`, for many endings."""
    return _level(ending, rules, KLINGON_SIDE), _level(ending, rules, KZINTI_SIDE)


def _level(ending: Ending, rules: Rules, side: int) -> Level:
    level: Level = rules.ladders[side].fit(ending._asdict()).level
    return with_fuel_penalty(level, side) if ending.out_of_fuel else level


def with_fuel_penalty(level: Level, side: int) -> Level:
    """(SHxxx.45) What a side's level becomes if the D4 runs dry."""
    if side == KLINGON_SIDE:
        return min(level, Level.TACTICAL_DEFEAT)
    return level.shifted(+1) if level < Level.TACTICAL_VICTORY else level


def _verdict(ending: Ending, rules: Rules, side: int) -> Verdict:
    ladder = rules.ladders[side]
    with_fuel, clause, modifiers, _ = ladder.fit(ending._asdict())
    level = _level(ending, rules, side)
    penalty = None
    if level != with_fuel:
        effect = f"{ladder.name_of(level)} at best" if side == KLINGON_SIDE else "+1 level"
        penalty = f"{effect}: the D4 ran out of fuel."
    next_change = _next_change(ending, rules, side, level)
    return Verdict(ladder, level, clause, modifiers, penalty, next_change, SIDE_NAMES[side])


def _next_change(ending: Ending, rules: Rules, side: int, now: Level) -> NextChange | None:
    """Try the level on reaching, and then on passing, each threshold that lies ahead."""
    d4, ycs, (spent, options), out_of_fuel = ending
    marks = [mark + options for mark in rules.ladders[side].thresholds]
    totals = [spent, *marks[bisect_right(marks, spent) :]]
    for total, following in pairwise([*totals, totals[-1] + 1]):
        past = (total + following) / 2
        for tried in (past,) if total is spent else (total, past):
            level = _level(Ending(d4, ycs, Spending(tried, options), out_of_fuel), rules, side)
            if level != now:
                return NextChange(total - spent, level, on_reaching=tried is total)
    return None
