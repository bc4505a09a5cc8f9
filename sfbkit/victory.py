"""Victory ladders over any named facts and amounts, and a checker that finds their flaws."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, product, zip_longest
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

    That is a value or a list of them; for an amount, a test such as `over(10)` or a list of tests.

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
                earned = self.counting([m for m, wanted in modifiers if _fits(wanted, ending)])
                rung += sum([modifier.levels for modifier in earned])
                level = self.levels[max(0, min(rung, len(self.levels) - 1))]
                return Decision(level, clause, earned, self)
        return Decision(self.otherwise, None, (), self)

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
        return tuple(sorted({each.amount for test in self.tests_of(fact) for each in test}))

    def tests_of(self, fact: str) -> list[Any]:
        """What each clause and modifier asks of one fact, if anything."""
        parts = [t for _, _, own, mods in self._compiled for t in (own, *(m[1] for m in mods))]
        return [test for part in parts for name, _, test in part if name == fact]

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

    def _asdict(self) -> dict[str, Any]:
        names = "levels", "facts", "clauses", "otherwise", "side", "rule"
        return {name: getattr(self, name) for name in names}

    def __hash__(self) -> int:
        """Caches look a ladder up several times in a tap, and its whole hash is slow."""
        return hash(tuple([(clause.name, clause.level) for clause in self.clauses]))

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
    words = (f"{name} {' or '.join(map(str, wanted))}" for name, wanted in conditions.items())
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
    parse.record(part.conditions, "A clause", *facts)
    wanted = part.conditions
    return [(n, fact, fact.read_test(wanted[n])) for n, fact in facts.items() if n in wanted]


def _fits(tests: Tests, ending: Mapping[str, Any]) -> bool:
    for name, fact, test in tests:  # noqa: SIM110 - all() would double the checker's time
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
    found: list[Any] = [
        endings(parse.instance(each, "A ladder", Ladder)).findings for each in ladders
    ]
    return Findings(*(tuple(flaw for each in found for flaw in each[kind]) for kind in range(3)))


@lru_cache(maxsize=16)  # an editor asks again at every tap, and this tries every ending
def endings(ladder: Ladder) -> "Endings":
    return Endings(ladder)


def _whose(side: str) -> str:
    return f"{side} " if side else ""


class Endings:
    """Every ending of a ladder, as a line along its last amount for each setting of the rest.

    The amounts are also cut at the thresholds of any `others`.
    """

    def __init__(self, ladder: Ladder, *others: Ladder) -> None:
        self.ladder, facts = ladder, ladder.facts
        steps: dict[str, Sequence[Any]] = {
            name: fact.values
            if isinstance(fact, Choice)
            else fact.bands(n for each in (ladder, *others) for n in each.thresholds_of(name))
            for name, fact in facts.items()
        }
        if prod(map(len, steps.values())) > MAX_ENDINGS:
            raise RuleError(f"A ladder cannot be checked over more than {MAX_ENDINGS:,} endings.")
        self.along = next((n for n in reversed(list(facts)) if isinstance(facts[n], Amount)), "")
        self.bands = steps.pop(self.along, [None])
        self.steps = steps

    @cached_property
    def lines(self) -> dict[tuple[Any, ...], list[Decision]]:
        """Bands that pass the same tests are tried once, which halves the work."""
        tests = self.ladder.tests_of(self.along)
        facts = self.ladder.facts
        keys = [tuple(facts[self.along].passes(b.sample, t) for t in tests) for b in self.bands]
        tried = {key: place for place, key in enumerate(keys)}
        places, lines = [tried[key] for key in keys], {}
        for at in product(*self.steps.values()):
            fits = {n: self.ladder.fit(self._ending(at, self.bands[n])) for n in tried.values()}
            lines[at] = [fits[place] for place in places]
        return lines

    @cached_property
    def findings(self) -> Findings:
        ladder = self.ladder
        deciders = {id(decision.clause) for line in self.lines.values() for decision in line}
        dead = [clause for clause in ladder.clauses if id(clause) not in deciders]
        return Findings(
            tuple(self._gaps()),
            tuple(DeadClause(ladder.side, clause, ladder.describe(clause)) for clause in dead),
            tuple(filter(None, [*self._inversions_across(), *self._inversions_along()])),
        )

    def _gaps(self) -> Iterator[Gap]:
        ladder = self.ladder
        level = None if ladder.otherwise is None else ladder.name_of(ladder.otherwise)
        for at, line in self.lines.items():
            for undecided, run in self.runs([decision.clause is None for decision in line]):
                if undecided:
                    yield Gap(ladder.side, self.facts(at, run), self.words(at, run), level)

    def _inversions_across(self) -> Iterator[Inversion | None]:
        for at, (place, name) in product(self.lines, enumerate(self.steps)):
            steps = self.steps[name]
            for step in steps[steps.index(at[place]) + 1 :][:1]:
                then = (*at[:place], step, *at[place + 1 :])
                pairs = zip(self.lines[at], self.lines[then], strict=True)
                for (before, after), run in self.runs([(a.level, b.level) for a, b in pairs]):
                    if before != after:
                        yield self._inversion(name, (at, run, before), (then, run, after))

    def _inversions_along(self) -> Iterator[Inversion | None]:
        for at, line in self.lines.items():
            for one, other in pairwise(self.runs([decision.level for decision in line])):
                yield self._inversion(self.along, (at, one[1], one[0]), (at, other[1], other[0]))

    def _inversion(self, fact: str, *endings: tuple[Any, slice, Any]) -> Inversion | None:
        """The flaw, if any, in two endings that are in the order of one fact's steps."""
        ladder, prefers = self.ladder, self.ladder.facts[fact].better
        better, worse = endings if prefers in ("first", "less") else endings[::-1]
        low, high = better[2], worse[2]
        if prefers is None or None in (low, high) or ladder.rung(low) >= ladder.rung(high):
            return None
        words, name = self.words, ladder.name_of
        return Inversion(ladder.side, words(*better[:2]), name(low), words(*worse[:2]), name(high))

    def runs(self, values: list[Any]) -> Iterator[tuple[Any, slice]]:
        """Each run of equal values along a line, with the bands that it covers."""
        start = 0
        for value, run in groupby(values):
            yield value, slice(start, start := start + len([*run]))

    def _span(self, run: slice) -> str:
        amount, bands = self.ladder.facts.get(self.along), self.bands[run]
        return amount.span(bands[0], bands[-1]) if isinstance(amount, Amount) else ""

    def _ending(self, at: tuple[Any, ...], band: Band | None) -> dict[str, Any]:
        steps = zip((*self.steps, self.along), (*at, band), strict=True)
        return {name: step.sample if isinstance(step, Band) else step for name, step in steps}

    def facts(self, at: tuple[Any, ...], run: slice) -> dict[str, Any]:
        return dict(zip(self.steps, at, strict=True)) | (
            {self.along: self._span(run)} if self.along else {}
        )

    def words(self, at: tuple[Any, ...], run: slice) -> str:
        span = self._span(run)
        facts = zip(map(self.ladder.facts.__getitem__, self.steps), at, strict=True)
        words = ", ".join(str(s) if isinstance(s, Band) else f"{f.label} {s}" for f, s in facts)
        return f"{words} ({span})" if words and span else words or span
