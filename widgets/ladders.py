"""Any victory ladder: its clauses, its flaws, a verdict on it, and a calculator for it."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from sfbkit import parse
from sfbkit.victory import Amount, Decision, Fact, Findings, Ladder, check, modifiers_in_words

from .figure import Figure
from .markup import Child, Html, join, tag
from .panel import Input, Panel
from .parts import bullets, choices, note, row, stack, stat, table

MOST_LISTED = 12


def ladder_table(ladder: Ladder, *, names: bool = False) -> Figure:
    """A victory ladder, clause by clause. `names` adds what each clause is called in code."""
    parse.instance(ladder, "The ladder", Ladder)
    names = parse.flag(names, "names")
    rows = [
        (_level(ladder, level), join(*(_clause(ladder, clause, names) for clause in clauses)))
        for level, clauses in groupby(ladder.clauses, lambda clause: clause.level)
    ]
    if ladder.otherwise is not None and check(ladder).gaps:
        rows.append((_level(ladder, ladder.otherwise), join("any other ending")))
    caption = f"{ladder.side} victory ladder" if ladder.side else "Victory ladder"
    html = table(caption, ["Level", "The first clause that fits decides"], rows)
    text = "\n".join([caption, *map(repr, ladder.clauses)])
    return Figure(tag("div.sfb-ladder-table", html), text)


def findings_list(findings: Findings) -> Figure:
    """The checker's findings: a count of each kind, then the first few in words."""
    parse.instance(findings, "What the checker found", Findings)
    kinds = ("Gaps", "Dead clauses", "Inversions")
    counts = row(*(stat(kind, len(found)) for kind, found in zip(kinds, findings, strict=True)))
    lines = [note(str(flaw), kind="warning") for flaw in findings.flaws[:MOST_LISTED]]
    unlisted = len(findings.flaws) - len(lines)
    more = note(f"And {unlisted:,} more.") if unlisted else None
    return Figure(stack(counts, *lines, more), str(findings))


def tone(ladder: Ladder, level: Any) -> str:
    """The class that colours a level as a win, a draw or a loss."""
    names, rung = ladder.level_names, ladder.rung(level)
    draw = names.index("Draw") if "Draw" in names else (len(names) - 1) / 2
    return "sfb-won" if rung > draw else "sfb-lost" if rung < draw else "sfb-drawn"


def rungs(ladder: Ladder, start: Any, level: Any, side: str = "") -> Html:
    """A level on its ladder, with the one that it started from before any modifier."""
    names, first, last = ladder.level_names, ladder.rung(start), ladder.rung(level)
    steps = [
        tag("li.sfb-rung.sfb-reached", name)
        if rung == last
        else tag("li.sfb-rung.sfb-left", name, tag("span", "▼" if last < first else "▲"))
        if rung == first
        else tag("li.sfb-rung", name)
        for rung, name in reversed(list(enumerate(names)))
    ]
    side = side or ladder.side
    whose = tag("span", side or "Result")
    headline = tag("p.sfb-verdict-name", whose, " ", tag("strong", names[last]))
    drawn = tag("ol.sfb-ladder", *steps, aria_hidden=True)  # the reasons say it all in words
    return tag(f"div.sfb-verdict.{tone(ladder, level)}", headline, drawn, data_side=side)


def reasons(side: str, lines: Iterable[str], *more: Child) -> Html:
    """Why a side got its level."""
    parted = [line.partition(": ") for line in lines]
    listed = bullets(join(tag("strong", head), colon, rest) for head, colon, rest in parted)
    return tag("div.sfb-reasons", note(f"Why, for the {side}" if side else "Why"), listed, *more)


def decisions(decided: Sequence[Any]) -> Html:
    """Each side's decision on its ladder, and why."""
    drawn = [rungs(each.ladder, each.start, each.level) for each in decided]
    why = [reasons(each.ladder.side, each.reasons) for each in decided]
    return tag("div.sfb-verdicts", *drawn, *why)


def scored(ladders: Sequence[Ladder], facts: dict[str, Any]) -> Html:
    """What each ladder gives for these facts, or that it has a gap there."""
    return _verdicts(ladders, [_decide(ladder, facts) for ladder in ladders])


def _verdicts(ladders: Sequence[Ladder], found: Sequence[Decision | None]) -> Html:
    gaps = [
        note(f"No {ladder.side} clause fits.".replace("  ", " "), kind="warning")
        for ladder, decision in zip(ladders, found, strict=True)
        if not decision
    ]
    return join(decisions([*filter(None, found)]) if any(found) else None, *gaps)


class LadderCalculator(Panel):
    """Scores an ending on any ladder, or on one for each side.

    Each fact is an input of the same name, or with `_` after it if every widget has that name, as
    in `keys_`. Its `value` is the decision, or None in a gap; with several ladders, it is a tuple.
    """

    title = "Victory calculator"

    def __init__(self, ladder: Ladder, *others: Ladder, **traits: Any) -> None:
        self.ladders = [parse.instance(each, "A ladder", Ladder) for each in (ladder, *others)]
        self._facts = {name: fact for each in self.ladders for name, fact in each.facts.items()}
        self._inputs = {name: name + "_" * hasattr(self, name) for name in self._facts}
        self.add_traits(**{self._inputs[name]: _input(fact) for name, fact in self._facts.items()})
        super().__init__(**traits)

    @property
    def ending(self) -> dict[str, Any]:
        """Each fact, as it stands."""
        return {name: getattr(self, trait) for name, trait in self._inputs.items()}

    def compute(self) -> Decision | tuple[Decision | None, ...] | None:
        found = tuple(_decide(ladder, self.ending) for ladder in self.ladders)
        return found if found[1:] else found[0]

    def summary(self) -> str:
        return ", ".join(each.name if each else "no clause fits" for each in self._decisions)

    @property
    def _decisions(self) -> Sequence[Decision | None]:
        return self.value if self.ladders[1:] else [self.value]

    def view(self) -> Html:
        controls = []
        for name, value in self.ending.items():
            fact, trait = self._facts[name], self._inputs[name]
            label = parse.capitalised(fact.label)
            if isinstance(fact, Amount):
                controls.append(self.field(trait, label, parse.number(value)))
            else:
                controls.append(choices(label, trait, map(str, fact.values), str(value)))
        return join(*controls, self.outcome(_verdicts(self.ladders, self._decisions)))


def _input(fact: Fact) -> Input[Any]:
    if isinstance(fact, Amount):
        return Input(0, partial(Amount.read, fact))  # a plain number, whatever a subclass keeps
    return Input(fact.values[0], fact.read)


def _decide(ladder: Ladder, facts: dict[str, Any]) -> Decision | None:
    decision = ladder.fit({name: fact.read(facts[name]) for name, fact in ladder.facts.items()})
    return None if decision.level is None else decision


def _level(ladder: Ladder, level: Any) -> Html:
    return tag(f"span.sfb-level.{tone(ladder, level)}", ladder.name_of(level))


def _clause(ladder: Ladder, clause: Any, named: bool) -> Html:
    changes = modifiers_in_words(ladder, clause)
    name = tag("code", clause.name) if named and clause.name else None
    return tag("div.sfb-clause", tag("p", ladder.describe(clause), " ", name), *map(note, changes))
