"""Victory ladders over any named facts and amounts, and a checker that finds their flaws."""

import operator
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, combinations, product, zip_longest
from math import floor, prod
from typing import Annotated, Any, Literal, NamedTuple, Self

from . import display, parse
from .parse import Number, RuleError, counted
from .records import Field, Named, Record, Value, reader

MAX_CLAUSES = 50
MAX_MODIFIERS = 10
MAX_LEVELS = 50
MAX_ENDINGS = 100_000


class Comparison(Named):
    """How a threshold is passed."""

    OVER = "over"
    AT_LEAST = "at least"
    UNDER = "under"
    AT_MOST = "at most"


_COMPARISONS = {
    Comparison.OVER: (operator.gt, "over {}"),
    Comparison.AT_LEAST: (operator.ge, "{} or more"),
    Comparison.UNDER: (operator.lt, "under {}"),
    Comparison.AT_MOST: (operator.le, "{} or less"),
}


class Threshold(Record):
    """A test of an amount."""

    amount: Annotated[Fraction, Field("A threshold")]
    comparison: Comparison = Comparison.OVER

    def is_met(self, amount: Fraction) -> bool:
        return bool(_COMPARISONS[self.comparison][0](amount, self.amount))

    def __str__(self) -> str:
        return _COMPARISONS[self.comparison][1].format(parse.number(self.amount))


def over(amount: Number) -> Threshold:
    """The test that an amount is strictly over this one."""
    return Threshold(parse.amount(amount, "A threshold"))


def at_least(amount: Number) -> Threshold:
    """The test that an amount is this one or more."""
    return over(amount).changed(comparison=Comparison.AT_LEAST)


def under(amount: Number) -> Threshold:
    """The test that an amount is strictly under this one."""
    return over(amount).changed(comparison=Comparison.UNDER)


def at_most(amount: Number) -> Threshold:
    """The test that an amount is this one or less."""
    return over(amount).changed(comparison=Comparison.AT_MOST)


class Band(NamedTuple):
    """One figure, or all those strictly between two, with a `sample` that lies in it."""

    low: Fraction
    high: Fraction | None
    sample: Any
    words: str = ""
    lowest: bool = False

    def __str__(self) -> str:
        return self.words


class Choice(Record):
    """A fact that takes one of a few values. `better` says which end of them a side prefers."""

    values: Annotated[tuple[Any, ...], Field("A fact's values", 1, MAX_LEVELS)]
    label: str = ""
    better: Literal["first", "last"] | None = "last"

    def read(self, value: object) -> Any:
        """One of the values, however it is spelled."""
        if (value := parse.native(value)) in self.values:
            return self.values[self.values.index(value)]
        spelled = str(value) if isinstance(value, int) else value
        what = parse.capitalised(self.label)
        return parse.choice(spelled, what, {str(each): each for each in self.values})

    def read_test(self, wanted: Iterable[object]) -> Any:
        """The values that a clause allows."""
        return frozenset(map(self.read, wanted))

    def passes(self, value: object, test: Any) -> bool:
        return value in test

    def test_in_words(self, test: Any) -> str:
        """What a clause asks of this fact, or nothing if it allows every value."""
        allowed = " or ".join(str(value) for value in self.values if value in test)
        return f"{self.label} {allowed}" if len(test) < len(self.values) else ""


class Amount(Record):
    """A fact that is a number from 0 up. `better` says whether a side prefers "more" or "less"."""

    label: str = ""
    better: Literal["more", "less"] | None = None
    whole: bool = False

    def read(self, value: object) -> Any:
        what = parse.capitalised(self.label)
        return parse.whole(value, what) if self.whole else parse.amount(value, what)

    def read_test(self, wanted: Iterable[object]) -> Any:
        """The thresholds that a clause asks the amount to pass, all of them."""
        if not all(isinstance(test, Threshold) for test in wanted):
            raise RuleError(f"Test {self.label} with over, at_least, under or at_most.")
        return tuple(wanted)

    def passes(self, value: Any, test: Any) -> bool:
        return all(threshold.is_met(value) for threshold in test)

    def test_in_words(self, test: Any) -> str:
        """What a clause asks of this fact."""
        return f"{self.label} is {' but '.join(map(str, test))}"

    def bands(self, thresholds: Iterable[Fraction]) -> tuple[Band, ...]:
        """Each threshold and each stretch between two, rising. No test changes within one."""
        marks, found = sorted({Fraction(0), *thresholds}), []
        for low, high in zip_longest(marks, marks[1:]):
            between = floor(low) + 1 if self.whole or high is None else (low + high) / 2
            if not self.whole or low.denominator == 1:
                found.append(Band(low, low, low, lowest=not low))
            if high is None or between < high:
                found.append(Band(low, high, between))
        return tuple(band._replace(words=self.span(band, band)) for band in found)

    def span(self, first: Band, last: Band) -> str:
        """The amounts from one band to a later one, in words."""
        if first is last and first.words:
            return first.words
        low = parse.number(first.low)
        if first.low == last.high:
            return f"{self.label} {low}"
        limits = [f"{low} or more" if first.low == first.high else f"over {low}"][first.lowest :]
        if last.high is not None:
            below = "up to" if last.low == last.high else "under"
            limits.append(f"{below} {parse.number(last.high)}")
        return f"{self.label} {', '.join(limits)}" if limits else f"any {self.label}"


Fact = Choice | Amount
Tests = list[tuple[str, Fact, Any]]


class Modifier(Value):
    """Levels gained or lost when the facts are as stated, which they are as in a Clause."""

    levels: int
    conditions: Mapping[str, tuple[Any, ...]]

    def __init__(self, levels: int, **conditions: Any) -> None:
        levels = parse.whole(levels, "A modifier's levels", -MAX_LEVELS, MAX_LEVELS)
        vars(self).update(levels=levels, conditions=_read_conditions(conditions))

    def _asdict(self) -> dict[str, Any]:
        return {"levels": self.levels, **self.conditions}

    def __repr__(self) -> str:
        return f"<Modifier: {shift_in_words(self.levels)} if {_as_written(self.conditions)}>"


class Clause(Value):
    """One way to reach a level. Each keyword names a fact, and says what it must be.

    That is a value or a list of them; for an amount, a test such as `over(10)`, or a list of
    tests that must all hold.

    >>> Clause("Victory", monster="dead", turns=under(5))
    <Clause, Victory: monster dead and turns under 5>
    """

    level: Any
    name: str
    modifiers: tuple[Modifier, ...]
    conditions: Mapping[str, tuple[Any, ...]]

    def __init__(
        self, level: str, *, name: str = "", modifiers: Sequence[Modifier] = (), **conditions: Any
    ) -> None:
        listed = parse.items(modifiers, "A clause's modifiers", MAX_MODIFIERS)
        vars(self).update(
            level=level,
            name=name and parse.name(name, "A clause's name"),
            modifiers=tuple(map(reader(Modifier, "A clause's modifier"), listed)),
            conditions=_read_conditions(conditions),
        )

    def _asdict(self) -> dict[str, Any]:
        own = {"level": self.level, "name": self.name, "modifiers": self.modifiers}
        return own | dict(self.conditions)

    def __repr__(self) -> str:
        name = f" “{self.name}”" if self.name else ""
        return f"<Clause{name}, {self.level}: {_as_written(self.conditions)}>"


class Decision(NamedTuple):
    """A level, with the clause and the modifiers that gave it. With no `clause`, none fitted."""

    level: Any
    clause: Any
    modifiers: tuple[Any, ...]
    ladder: "Ladder"

    @property
    def name(self) -> str:
        """The level, in its side's own word."""
        return self.ladder.name_of(self.level)

    @property
    def start(self) -> Any:
        """The level before any modifier."""
        return self.clause.level if self.clause else self.level

    @property
    def reasons(self) -> tuple[str, ...]:
        """The deciding clause and then each modifier, in words."""
        return self.ladder.reasons(self)

    def __repr__(self) -> str:
        return f"<{self.ladder.side or 'Decision'}: {self.name}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)


class Ladder(Value):
    """One side's clauses, of which the first that fits decides. If none does, `otherwise` stands.

    `levels` run from worst to best. Each of `facts` is a list of values, from worst to best for
    this side; or `int`, for a count; or an `Amount`, which can say which way is better.

    >>> ladder = Ladder(
    ...     levels=["Defeat", "Draw", "Victory"],
    ...     facts={"monster": ["alive", "dead"], "turns": int},
    ...     clauses=[Clause("Victory", monster="dead", modifiers=[Modifier(-1, turns=over(5))])],
    ...     otherwise="Defeat",
    ... )
    >>> ladder.decide(monster="dead", turns=6).level
    'Draw'
    """

    levels: tuple[Any, ...]
    facts: Mapping[str, Fact]
    clauses: tuple[Any, ...]
    otherwise: Any
    side: str
    rule: str

    def __init__(
        self,
        levels: Sequence[str],
        facts: Mapping[str, Sequence[Any] | Fact | type],
        clauses: Sequence[Clause],
        otherwise: str | None = None,
        side: str = "",
        rule: str = "",
    ) -> None:
        names = [parse.name(n, "A level") for n in parse.items(levels, "The levels", MAX_LEVELS)]
        if not names or len(set(map(parse.folded, names))) < len(names):
            raise RuleError("A ladder needs levels, each with a name of its own.")
        given = parse.record(facts, "The facts").items()
        listed = parse.items(clauses, "A ladder's clauses", MAX_CLAUSES)
        vars(self).update(
            levels=tuple(names),
            facts={name: _read_fact(name, fact) for name, fact in given},
            clauses=tuple(map(reader(Clause, "A clause"), listed)),
            otherwise=otherwise and parse.one_of(otherwise, "A level", names),
            side=side and parse.name(side, "A ladder's side"),
            rule=rule and parse.name(rule, "A ladder's rule number"),
        )
        self.check_clauses()

    def check_clauses(self) -> None:
        """Refuse a clause that shares its name, or that has an unknown level, fact or value."""
        names = [clause.name for clause, *_ in self._compiled if clause.name]
        if len(set(names)) < len(names):
            raise RuleError("Each clause of a ladder needs a name of its own.")

    def decide(self, **facts: Any) -> Decision:
        """The `level` for these facts, with the `clause` and the `modifiers` that gave it."""
        parse.record(facts, "The ending", *self.facts)
        if missing := [name for name in self.facts if name not in facts]:
            raise RuleError(f"The ending also needs: {', '.join(missing)}.")
        ending = {name: fact.read(facts[name]) for name, fact in self.facts.items()}
        decision = self.fit(ending)
        if decision.level is None:
            raise RuleError("No clause fits this ending, and the ladder has no “otherwise”.")
        return decision

    def fit(self, ending: Mapping[str, Any]) -> Decision:
        """`decide`, for facts that have been read. In a gap, the level may be None."""
        for clause, rung, tests, modifiers in self._compiled:
            if _fits(tests, ending):
                met = [modifier for modifier, wanted in modifiers if _fits(wanted, ending)]
                return self._decision(clause, rung, met)
        return Decision(self.otherwise, None, (), self)

    def _decision(self, clause: Any, rung: int, met: list[Any]) -> Decision:
        earned = self.counting(met)
        rung += sum([modifier.levels for modifier in earned])
        return Decision(self.levels[max(0, min(rung, len(self.levels) - 1))], clause, earned, self)

    def counting(self, met: list[Any]) -> tuple[Any, ...]:
        """Which of the modifiers that were met count. Here all do, and they add up."""
        return tuple(met)

    @cached_property
    def level_names(self) -> tuple[str, ...]:
        """Each level in this side's own word, from the lowest up."""
        return tuple(map(str, self.levels))

    def rung(self, level: Any) -> int:
        """A level's place on the ladder, from 0 at the bottom."""
        return parse.choice(level, "A level", {name: n for n, name in enumerate(self.levels)})

    def name_of(self, level: Any) -> str:
        """A level in this side's own word."""
        return self.level_names[self.rung(level)]

    def describe(self, part: Clause | Modifier) -> str:
        """What a clause or a modifier asks of the facts."""
        return conditions_in_words(self.facts, part)

    def reasons(self, decision: Decision) -> tuple[str, ...]:
        """The deciding clause and then each modifier, in words."""
        why = self.describe(decision.clause) if decision.clause else "no clause fits"
        changes = [f"{shift_in_words(m.levels)}: {self.describe(m)}." for m in decision.modifiers]
        return (f"{self.name_of(decision.start)}: {why}.", *changes)

    def thresholds_of(self, fact: str) -> tuple[Fraction, ...]:
        """Every figure of one amount at which something on this ladder changes, rising."""
        return self._thresholds.get(fact, ())

    def clause(self, name: str) -> Any:
        """The clause of that name."""
        named = {clause.name: clause for clause in self.clauses if clause.name}
        return parse.choice(name, f"A {self.side} clause".replace("  ", " "), named)

    def with_clause(self, name: str, /, **changes: Any) -> Self:
        """A house rule: this ladder, with some parts of one clause changed."""
        old = self.clause(name)
        parse.record(changes, "A clause", *old._asdict(), *self.facts)
        return self.replace(clauses=[c.replace(**changes) if c is old else c for c in self.clauses])

    def adding(self, clause: Clause, before: str | None = None) -> Self:
        """A house rule: this ladder, with a new clause before the one named, or else last."""
        at = len(self.clauses) if before is None else self.clauses.index(self.clause(before))
        return self.replace(clauses=(*self.clauses[:at], clause, *self.clauses[at:]))

    def without(self, name: str) -> Self:
        """A house rule: this ladder, less one clause."""
        old = self.clause(name)
        return self.replace(clauses=[clause for clause in self.clauses if clause is not old])

    @cached_property
    def _compiled(self) -> list[tuple[Any, int, Tests, list[tuple[Any, Tests]]]]:
        return [
            (
                clause,
                self.rung(clause.level),
                _tests(self.facts, clause),
                [(modifier, _tests(self.facts, modifier)) for modifier in clause.modifiers],
            )
            for clause in self.clauses
        ]

    @cached_property
    def _thresholds(self) -> dict[str, tuple[Fraction, ...]]:
        found = defaultdict(set)
        for _, _, own, modifiers in self._compiled:
            for name, fact, test in chain(own, *[wanted for _, wanted in modifiers]):
                if isinstance(fact, Amount):
                    found[name].update([threshold.amount for threshold in test])
        return {name: tuple(sorted(amounts)) for name, amounts in found.items()}

    @cached_property
    def _endings(self) -> "Endings":
        return Endings(self)

    def _asdict(self) -> dict[str, Any]:
        names = "levels", "facts", "clauses", "otherwise", "side", "rule"
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        name = f"{self.side} ladder" if self.side else "Ladder"
        return f"<{name}: {len(self.clauses)} clauses over {', '.join(self.facts)}>"


def shift_in_words(levels: int) -> str:
    """A modifier's effect, such as "−1 level"."""
    return f"{levels:+} level{'' if abs(levels) == 1 else 's'}".replace("-", "−")


def modifiers_in_words(ladder: Ladder, clause: Clause) -> list[str]:
    """Each of a clause's modifiers, with what it asks of a ladder's facts."""
    return [f"{shift_in_words(m.levels)} if {ladder.describe(m)}" for m in clause.modifiers]


def conditions_in_words(facts: Mapping[str, Fact], part: Clause | Modifier) -> str:
    """What a clause or a modifier asks of these facts."""
    words = (fact.test_in_words(test) for _, fact, test in _tests(facts, part))
    return " and ".join(filter(None, words)) or "any ending"


def _read_conditions(conditions: Mapping[str, Any]) -> dict[str, tuple[Any, ...]]:
    several = list, tuple, set, frozenset
    listed = {name: v if isinstance(v, several) else [v] for name, v in conditions.items()}
    if empty := [name for name, values in listed.items() if not values]:
        raise RuleError(f"A clause must allow at least one value of {empty[0]}.")
    saved_test = reader(Threshold, "A threshold")
    return {
        name: tuple(
            saved_test(v) if isinstance(v, Mapping) else v for v in parse.items(given, name)
        )
        for name, given in listed.items()
    }


def _as_written(conditions: Mapping[str, tuple[Any, ...]]) -> str:
    words = (
        f"{name} {(' but ' if isinstance(wanted[0], Threshold) else ' or ').join(map(str, wanted))}"
        for name, wanted in conditions.items()
    )
    return " and ".join(words) or "any ending"


def _read_fact(name: str, given: Any) -> Fact:
    if name in ("level", "levels", "name", "modifiers") or not name.isidentifier():
        raise RuleError(f"A fact cannot be called {parse.quoted(name)}; it is used as a keyword.")
    if isinstance(given, Mapping):
        given = reader(Choice if "values" in given else Amount, name)(given)
    elif given in (int, float, Fraction, Amount, "amount"):
        given = Amount(whole=given is int)
    fact: Fact = given if isinstance(given, Choice | Amount) else Choice(given)
    return fact.replace(label=fact.label or name.replace("_", " "))


def _tests(facts: Mapping[str, Fact], part: Clause | Modifier) -> Tests:
    if not (wanted := part.conditions).keys() <= facts.keys():
        parse.record(wanted, "A clause", *facts)  # which names the unknown fact
    return [(n, fact, fact.read_test(wanted[n])) for n, fact in facts.items() if n in wanted]


def _fits(tests: Tests, ending: Mapping[str, Any]) -> bool:
    for name, fact, test in tests:  # noqa: SIM110 - all() would double a verdict map's time
        if not fact.passes(ending[name], test):
            return False
    return True


# The checker


class Gap(NamedTuple):
    """Endings that no clause fits. Each fact is an attribute; an amount's is in words."""

    side: str
    facts: Mapping[str, Any]
    ending: str
    level: str | None

    def __getattr__(self, name: str) -> Any:
        if name not in self.facts:
            raise AttributeError(name)
        return self.facts[name]

    def __str__(self) -> str:
        falls = f"; the result falls to {self.level}" if self.level else ""
        return f"No {_whose(self.side)}clause fits {self.ending}{falls}."


class DeadClause(NamedTuple):
    """A clause that never decides, because earlier ones take every ending that it fits."""

    side: str
    clause: Any
    words: str

    def __str__(self) -> str:
        name = f"“{self.clause.name}”" if self.clause.name else f"for {self.clause.level}"
        return f"The {_whose(self.side)}clause {name} ({self.words}) can never decide."


class Inversion(NamedTuple):
    """Two endings, one step apart, of which the better one for a side scores lower."""

    side: str
    better: str
    better_scores: str
    worse: str
    worse_scores: str

    def __str__(self) -> str:
        return (
            f"The {self.side or 'player'} gets {self.better_scores} for {self.better}, "
            f"but {self.worse_scores} for doing worse: {self.worse}."
        )


class Findings(NamedTuple):
    """All that the checker found."""

    gaps: tuple[Gap, ...]
    dead_clauses: tuple[DeadClause, ...]
    inversions: tuple[Inversion, ...]

    @property
    def flaws(self) -> tuple[Gap | DeadClause | Inversion, ...]:
        return (*self.gaps, *self.dead_clauses, *self.inversions)

    def __str__(self) -> str:
        return "\n".join(map(str, self.flaws)) or "No gaps, dead clauses or inversions."

    def __repr__(self) -> str:
        kinds = zip(self, ("gap", "dead clause", "inversion"), strict=True)
        return f"<Findings: {', '.join(counted(len(found), kind) for found, kind in kinds)}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)


def check(*ladders: Ladder) -> Findings:
    """Try every ending on each ladder, and find its `gaps`, `dead_clauses` and `inversions`.

    An inversion is a pair of endings, one step apart, of which the better scores lower.

    >>> from sfbkit.victory import Clause, Ladder
    >>> clauses = [Clause("Win", ship="safe")]
    >>> print(check(Ladder(["Loss", "Win"], {"ship": ["lost", "safe"]}, clauses)))
    No clause fits ship lost.
    """
    found: list[Any] = [parse.instance(n, "A ladder", Ladder)._endings.findings for n in ladders]
    return Findings(*(tuple(flaw for each in found for flaw in each[kind]) for kind in range(3)))


def _whose(side: str) -> str:
    return f"{side} " if side else ""


class Run(NamedTuple):
    """Neighbouring endings, from one bit up to another, which differ only in the last amount."""

    start: int
    stop: int


class Endings:
    """Every ending of a ladder. With a `pair`, they are those that either of two can tell apart.

    A set of endings is an integer with a bit for each, so a clause is tried on all of them at once.
    The bits lie in a line along the last amount for each setting of the other facts. A spare bit
    ends each line, so that no run goes on into the next.
    """

    def __init__(self, ladder: Ladder, pair: Sequence[Ladder] = ()) -> None:
        ladders = pair or [ladder]
        self.ladder, facts = ladder, ladders[-1].facts
        steps: dict[str, Sequence[Any]] = {
            name: fact.values
            if isinstance(fact, Choice)
            else fact.bands(n for each in ladders for n in each.thresholds_of(name))
            for name, fact in facts.items()
        }
        if prod(map(len, steps.values())) > MAX_ENDINGS:
            raise RuleError(f"A ladder cannot be checked over more than {MAX_ENDINGS:,} endings.")
        self._along = next((n for n in reversed(list(facts)) if isinstance(facts[n], Amount)), "")
        bands = steps.pop(self._along, [None])
        self._across, self._steps = list(steps), {**steps, self._along: bands}
        self._lines, self._width = list(product(*steps.values())), len(bands) + 1
        # A fact stays at one step for a stride of bits. Its steps begin again at each start.
        self._strides: dict[str, int] = {}
        self._starts: dict[str, int] = {}
        size = period = self._width * len(self._lines)
        for name, each in self._steps.items():
            self._starts[name] = ((1 << size) - 1) // ((1 << period) - 1)
            self._strides[name] = period = 1 if name == self._along else period // len(each)
        self._levels: dict[Any, int] = defaultdict(int)
        self._dead: list[Any] = []
        self._gaps = self._decide(self._before_step(self._along, len(bands)))
        self._levels[ladder.otherwise] |= self._gaps

    @staticmethod
    def alike(one: Ladder, other: Ladder) -> tuple["Endings", "Endings"]:
        """The endings of two ladders over the same facts, with the same bit for the same ending."""
        if one._thresholds == other._thresholds and [*one.facts] == [*other.facts]:
            return one._endings, other._endings
        return Endings(one, (one, other)), Endings(other, (one, other))

    def by_level(self, name: Callable[[Any], Any]) -> dict[Any, int]:
        """The endings that get each level, as a function names it. Any with no level have None."""
        named: dict[Any, int] = defaultdict(int)
        for level, endings in self._levels.items():
            named[None if level is None else name(level)] |= endings
        return named

    @cached_property
    def findings(self) -> Findings:
        ladder, side, described = self.ladder, self.ladder.side, self.described
        level = None if ladder.otherwise is None else ladder.name_of(ladder.otherwise)
        names = ladder.level_names
        return Findings(
            tuple(Gap(side, *described(run), level) for run in runs(self._gaps)),
            tuple(DeadClause(side, clause, ladder.describe(clause)) for clause in self._dead),
            tuple(
                Inversion(side, described(better)[1], names[low], described(worse)[1], names[high])
                for (better, low), (worse, high) in self._inversions()
            ),
        )

    def described(self, run: Run) -> tuple[dict[str, Any], str]:
        """Each fact of a run, with the last amount in words; and the whole run in words."""
        known, (line, first) = self.ladder.facts, divmod(run.start, self._width)
        facts = dict(zip(self._across, self._lines[line], strict=True))
        words = ", ".join(
            [str(s) if isinstance(s, Band) else f"{known[n].label} {s}" for n, s in facts.items()]
        )
        if not isinstance(amount := known.get(self._along), Amount):
            return facts, words
        bands = self._steps[self._along]
        facts[self._along] = span = amount.span(bands[first], bands[(run.stop - 1) % self._width])
        return facts, f"{words} ({span})" if words else span

    def _decide(self, left: int) -> int:
        """`Ladder.fit`, for a set of endings. It notes their levels, and gives those left over."""
        ladder = self.ladder
        for clause, rung, tests, modifiers in ladder._compiled:
            if not (taken := self._fitting(tests, left)):
                self._dead.append(clause)
                continue
            left ^= taken
            parts: list[tuple[list[Any], int]] = [([], taken)]
            for modifier, wanted in modifiers:
                fit = self._fitting(wanted, taken)
                met = [([*earlier, modifier], part & fit) for earlier, part in parts if part & fit]
                parts = met + [(earlier, part & ~fit) for earlier, part in parts if part & ~fit]
            for modifiers_met, part in parts:
                self._levels[ladder._decision(clause, rung, modifiers_met).level] |= part
        return left

    def _fitting(self, tests: Tests, endings: int) -> int:
        for name, fact, test in tests:
            if isinstance(fact, Amount):
                for threshold in test:
                    endings &= self._passing(name, fact, threshold)
            else:
                stride, steps = self._strides[name], enumerate(fact.values)
                firsts = sum([1 << n * stride for n, value in steps if value in test])
                endings &= self._starts[name] * ((firsts << stride) - firsts)
        return endings

    def _passing(self, name: str, fact: Amount, threshold: Threshold) -> int:
        """As an amount rises, a threshold's answer changes at most once."""
        bands, test = self._steps[name], (threshold,)
        at_first = fact.passes(bands[0].sample, test)
        change = bisect_left(bands, True, key=lambda b: fact.passes(b.sample, test) != at_first)
        return self._before_step(name, change) if at_first else ~self._before_step(name, change)

    def _before_step(self, name: str, place: int) -> int:
        return self._starts[name] * ((1 << place * self._strides[name]) - 1)

    def _inversions(self) -> Iterator[Sequence[tuple[Run, int]]]:
        """Two runs one step apart, with their rungs: first the better one, which scores lower."""
        rungs, across = self.by_level(self.ladder.rung), []
        rungs.pop(None, None)
        facts = self.ladder.facts.items()
        orders = {
            n: 1 if fact.better in ("first", "less") else -1 for n, fact in facts if fact.better
        }
        for place, name in enumerate(filter(orders.get, self._across)):
            stride, order = self._strides[name], orders[name]
            has_next = self._before_step(name, len(self._steps[name]) - 1)
            for now, then in combinations(sorted(rungs)[::order], 2):
                if both := rungs[now] & has_next & (rungs[then] >> stride):
                    for run in runs(both):
                        pair = (run, now), (Run(run.start + stride, run.stop + stride), then)
                        across.append((run.start // self._width, place, run, pair[::order]))
        yield from (pair for *_, pair in sorted(across))
        if order := orders.get(self._along, 0):
            along = []
            for now, then in combinations(sorted(rungs)[::order], 2):
                if rungs[now] & (rungs[then] >> 1):
                    ends = {run.stop: run for run in runs(rungs[now])}
                    nexts = [run for run in runs(rungs[then]) if run.start in ends]
                    along += [((ends[run.start], now), (run, then)) for run in nexts]
            yield from (pair[::order] for pair in sorted(along))


def runs(endings: int) -> list[Run]:
    """A set of endings, as runs in their order."""
    return [Run(*ones.span()) for ones in re.finditer("1+", f"{endings:b}"[::-1])]
