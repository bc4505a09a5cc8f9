"""Compare two sets of rules: what differs, which verdicts change, and how the odds move."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, partial
from itertools import product
from typing import Any, NamedTuple

from . import display, parse, victory
from .dice import Pool
from .differences import Difference, differences, short_label
from .odds import Distribution, whole_outcomes
from .parse import RuleError, capitalised, counted, percent, rounded
from .rules import Rules, in_words
from .tables import Table, cell_text
from .victory import Endings, Findings, Ladder

Penalty = Callable[[Any], Any]  # from the level on a ladder to the one that stands
# For each question's title, the fields that it read and the odds that it found.
Answers = dict[str, list[tuple[dict[str, Any], Distribution[Any]]]]


class Question(NamedTuple):
    """Odds that `ask` finds from some rules, of which it reads only the `fields` that are named.

    `label` names the outcomes.
    """

    title: str
    label: str
    ask: Callable[[Any], Distribution[Any]]
    fields: str


class Shift(NamedTuple):
    """One question's exact odds under each set of rules."""

    title: str
    before: Distribution[Any]
    after: Distribution[Any]
    label: str

    @property
    def moved(self) -> bool:
        return self.before is not self.after and self.before != self.after

    def headline(self) -> Difference:
        """The mean, or else the chance of the outcome that moves most."""
        both = self.before, self.after
        if all(map(whole_outcomes, both)):
            old, new = (rounded(odds.mean) for odds in both)
            alike = " (spread otherwise)" if old == new and self.moved else ""
            what = self.title if len(self.before) == len(self.after) == 1 else f"{self.title}, mean"
            return Difference(what, old, new + alike)
        was, now = (dict(odds.items()) for odds in both)
        is_test = all(isinstance(outcome, bool) for outcome in was | now)
        never = Fraction(0)
        moves = {each: abs(now.get(each, never) - was.get(each, never)) for each in was | now}
        most = is_test or max(moves, key=moves.__getitem__)
        what = self.title if is_test else f"{self.title}, {in_words(most)}"
        return Difference(what, *(percent(each.get(most, never)) for each in (was, now)))

    def __hash__(self) -> int:
        return hash((self.title, len(self.after), self.after.weights[0]))  # the whole is slow

    def __repr__(self) -> str:
        return f"<{self.headline()}>"


class VerdictChange(NamedTuple):
    """Endings that one side scores otherwise. Among the `facts`, an amount is in words."""

    side: str
    facts: dict[str, Any]
    ending: str
    before: str
    after: str

    def __str__(self) -> str:
        whose = f"{self.side}, for" if self.side else "For"
        return f"{whose} {self.ending}: {self.before} → {self.after}"


class Comparison:
    """What `compare` finds, on going from the rules `before` to those `after`.

    A scenario's odds are those of its rules' tables and dice, and its verdicts those of its rules'
    ladders. For others, have `Rules.compared_with` return a subclass.
    """

    def __init__(self, before: Rules, after: Rules) -> None:
        self.before, self.after = before, after
        self._left_out: list[str] = []
        self._answers: Answers = {}
        self._lent: Answers = {}

    def borrow_odds(self, other: "Comparison") -> None:
        """Take from another comparison the odds of any question whose fields are the same here."""
        if type(other.before) is type(self.before):
            self._lent = other._answers

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        """Each row, cell, clause or figure that differs: `what`, `before` and `after`, in words."""
        return tuple(differences(self.before, self.after))

    @cached_property
    def verdicts(self) -> tuple[VerdictChange, ...]:
        """Each `ending` for which a `side` gets another level, `before` and `after`."""
        found: list[VerdictChange] = []
        with self._or_left_out("The verdicts"):
            found += self.changed_verdicts()
        return tuple(found)

    @cached_property
    def odds(self) -> dict[str, Shift]:
        """By title, the distributions `before` and `after`, and whether they `moved`."""
        shifts = {}
        for question in self.questions():
            with self._or_left_out(question.title):
                old, new = (self._answer(question, each) for each in (self.before, self.after))
                shifts[question.title] = Shift(question.title, old, new, question.label)
        return shifts

    @cached_property
    def moved(self) -> tuple[Shift, ...]:
        """Those of the `odds` that move."""
        return tuple(shift for shift in self.odds.values() if shift.moved)

    @cached_property
    def findings(self) -> tuple[Findings, Findings]:
        """What the checker finds on the ladders, before and after."""
        with self._or_left_out("The ladders' flaws"):
            old, new = (victory.check(*self.ladders(each)) for each in (self.before, self.after))
            return old, new
        return victory.check(), victory.check()

    @cached_property
    def new_flaws(self) -> tuple[str, ...]:
        """The flaws that only the later ladders have, in words."""
        return _only_in(*self.findings[::-1])

    @cached_property
    def mended_flaws(self) -> tuple[str, ...]:
        """The flaws that only the earlier ladders have."""
        return _only_in(*self.findings)

    @property
    def left_out(self) -> tuple[str, ...]:
        """Why any part could not be worked out, as when its dice are past a limit."""
        _ = self.verdicts, self.odds, self.findings
        return tuple(self._left_out)

    @property
    def names(self) -> tuple[str, str]:
        """What to call each set of rules."""
        if not self.before.differences:
            return "Printed", "House"
        return ("Before", "After") if self.after.differences else ("House", "Printed")

    @property
    def title(self) -> str:
        return f"{self.before.title} ({' → '.join(self.names)})"

    def questions(self) -> list[Question]:
        """The odds to compare."""
        return [each for name in self.before._asdict() for each in self.questions_on(name)]

    def questions_on(self, name: str) -> list[Question]:
        """The odds of one field, if it holds dice or a table."""
        rule, title = getattr(self.before, name), capitalised(short_label(self.before, name))
        if isinstance(rule, Pool):
            return [Question(title, "Total", partial(_results, name, None), name)]
        if not isinstance(rule, Table):
            return []
        return [
            Question(f"{title}, {column}", "Result", partial(_results, name, column), name)
            for column in rule.columns
        ] or [Question(title, "Result", partial(_results, name, None), name)]

    def ladders(self, rules: Any) -> Sequence[Ladder]:
        """The ladders in force under either set of rules."""
        return [rule for rule in rules._asdict().values() if isinstance(rule, Ladder)]

    def changed_verdicts(self) -> Iterator[VerdictChange]:
        for old, new in zip(self.ladders(self.before), self.ladders(self.after), strict=False):
            if old != new:
                yield from changed_verdicts(old, new)

    def _answer(self, question: Question, rules: Rules) -> Distribution[Any]:
        fields = {name: getattr(rules, name) for name in question.fields.split()}
        own = self._answers.setdefault(question.title, [])
        known = [*own, *self._lent.get(question.title, ())]
        odds = next((odds for read, odds in known if read == fields), None)
        if odds is None:
            odds = question.ask(rules)
        own.append((fields, odds))
        return odds

    @contextmanager
    def _or_left_out(self, what: str) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            self._left_out.append(f"{what}: left out. {error}")

    def __str__(self) -> str:
        parts = {
            "What differs": self.differences,
            "How the odds move": [shift.headline() for shift in self.moved],
            "Verdicts that change": self.verdicts,
            "New flaws in the ladders": self.new_flaws,
            "Flaws mended": self.mended_flaws,
        }
        lines = [self.title]
        for heading, found in parts.items():
            lines += [f"{heading}:", *(f"  {each}" for each in found)] if found else []
        return "\n".join(
            [*lines, *([] if self.differences else ["Nothing differs."]), *self.left_out]
        )

    def summary(self) -> str:
        """How much changes, in a few words."""
        if not self.differences:
            return "nothing differs"
        verdicts = [counted(len(self.verdicts), "changed verdict")] * bool(self.ladders(self.after))
        odds = f"{len(self.moved)} of {len(self.odds)} odds move"
        return ", ".join([counted(len(self.differences), "difference"), *verdicts, odds])

    def __repr__(self) -> str:
        return f"<Comparison: {self.summary()}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)


def compare(rules: Rules, other: Rules | None = None) -> Comparison:
    """What changes from `rules` to `other`; or, given one set, from the printed rules to that.

    >>> from sfbkit import space_hunter as sh
    >>> print(compare(sh.Rules(kill_damage=300)))
    The Space Hunter (Printed → House)
    What differs:
      Damage before the first kill roll: 400 → 300
    How the odds move:
      N for a ship of BPV 125: 400 → 300
    """
    for given in (rules, rules if other is None else other):
        if not isinstance(given, Rules):
            raise RuleError(f"Only a scenario's Rules can be compared; got {parse.quoted(given)}.")
    before, after = (rules.given(None), rules) if other is None else (rules, other)
    if type(before) is not type(after):
        whose = f"“{before.title}” and “{after.title}”"
        if before.title == after.title:
            whose = "two classes of Rules, as when a cell that declares one is run again"
        raise RuleError(f"Only rules of one scenario can be compared; got those of {whose}.")
    return before.compared_with(after)


def changed_verdicts(
    old: Ladder, new: Ladder, penalties: Sequence[Penalty | None] = (None, None), when: str = ""
) -> Iterator[VerdictChange]:
    """The endings that two ladders score otherwise, each after any penalty that applies `when`."""
    if old.facts != new.facts:
        raise RuleError("The two ladders ask about different facts.")
    _, both = alike = Endings.alike(old, new)
    was, now = map(_scores, alike, penalties)
    changes = [
        (run, before or "no verdict", after or "no verdict")
        for before, after in product(was, now)
        if before != after and (endings := was[before] & now[after])
        for run in victory.runs(endings)
    ]
    for run, before, after in sorted(changes):
        facts, words = both.described(run)
        yield VerdictChange(new.side, facts, ", ".join(filter(None, [words, when])), before, after)


def _scores(endings: Endings, penalty: Penalty | None) -> dict[str | None, int]:
    """The endings that get each level, by its name."""
    name = endings.ladder.name_of
    return endings.by_level(lambda level: name(penalty(level) if penalty else level))


def yes_or_no(chance: Fraction) -> Distribution[bool]:
    """A chance, as the answer to a question."""
    return Distribution({True: chance, False: 1 - chance})


def _only_in(one: Findings, other: Findings) -> tuple[str, ...]:
    shared = set(map(str, other.flaws))
    return tuple(words for words in map(str, one.flaws) if words not in shared)


def _results(field: str, column: str | None, rules: Rules) -> Distribution[Any]:
    """The odds of a field's dice, or of one column of its table."""
    if isinstance(rule := getattr(rules, field), Pool):
        return Distribution(rule.ways())
    odds: Distribution[Any] = rule.odds(column)
    return odds if whole_outcomes(odds) else odds.map(cell_text)
