"""Both verdicts with their reasons, and a map of them over every pair of ship conditions."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil
from typing import Any

from sfbkit import parse
from sfbkit.hunter_or_hunted.clauses import Condition, Level
from sfbkit.hunter_or_hunted.ladders import OTHER_READINGS, Ladder
from sfbkit.hunter_or_hunted.rules import PRINTED, Rules
from sfbkit.hunter_or_hunted.scoring import Dispute, Ending, Result, Verdict, levels, score
from sfbkit.hunter_or_hunted.supplies import Spending

from ..ladders import reasons, rungs, tone
from ..markup import Html, join, tag
from ..panel import Input, Panel
from ..parts import button, columns, folded, note, ruling_link, section, stack

CONDITIONS = {str(condition): str(condition).capitalize() for condition in Condition}
SLIDER_MARGIN = 5
SHORT = dict(zip(Condition, ("None", "Light", "Dam.", "Crip.", "Dest.", "Capt."), strict=True))
CELLS = {f"{d4}/{ycs}": (d4, ycs) for d4, ycs in product(Condition, Condition)}

Ships = tuple[Condition, Condition]


def verdicts(result: Result, *, room: bool = True, worded: Callable[[str], str] = str) -> Html:
    """A scored game, with its words passed through `worded`.

    `room=False` leaves out the supplies that remain until a level changes.
    """
    drawn, why = [], []
    for verdict in result.verdicts:
        side = verdict.side
        left = tag("p.sfb-room", _room_left(verdict)) if room else None
        drawn.append(rungs(verdict.ladder, verdict.start, verdict.level, side))
        why.append(reasons(side, map(worded, verdict.reasons), left))
    disputes = [_dispute(dispute, result, worded) for dispute in result.disputes]
    return tag("div.sfb-verdicts", *drawn, *why, *disputes)


def conditions(raider: Html, pursuer: Html) -> Html:
    """The two ships' choices of condition, side by side."""
    return tag("div.sfb-conditions", columns(raider, pursuer))


def initials(level_name: str) -> str:
    """A level's name, short enough for a square of a grid."""
    return "".join(word[0] for word in level_name.split()) if " " in level_name else level_name


class ScoringPanel(Panel):
    """A panel that scores by `rules`, any of whose rulings can be read the other way."""

    rules = Input(PRINTED, Rules.given)
    # A minus sign here is likelier a slip than a sum, so it is refused.
    bpvse = Input(Fraction(0), partial(parse.amount, what="BPVSE"))

    def __init__(self, rules: Rules | None = None, **traits: Any) -> None:
        super().__init__(rules=rules, **traits)

    def do_switch(self, name: str) -> None:
        """Read one ruling the other way."""
        self.rules = self.rules.flipped(name)
        self.announce(self.summary())

    def other_readings(self) -> Html:
        """One toggle for each ruling that bears on a verdict."""
        toggles = []
        for name in OTHER_READINGS:
            ruling, flipped = self.rules.rulings[name], name in self.rules.switches
            toggle = button(ruling.title, "switch", name, aria_pressed=flipped)
            standing = ruling_link(ruling, "In force" if flipped else "Other reading")
            toggles.append(tag("li", toggle, tag("span.sfb-hint", standing, ": ", ruling.other)))
        return folded("Read a ruling the other way", tag("ul.sfb-readings", *toggles))


class VerdictMap(ScoringPanel):
    """Each side's level for all 36 pairs of conditions, as the supplies slide.

    Its inputs are `bpvse`, `out_of_fuel`, `rules`, and the `d4` and `ycs` of the chosen square.
    Its `value` is what `score` gives for that square.
    """

    title = "Every verdict"

    d4 = Input(Condition.LIGHTLY_DAMAGED, partial(Condition.parse, what="The D4's condition"))
    ycs = Input(Condition.DAMAGED, partial(Condition.parse, what="The YCS's condition"))
    out_of_fuel = Input(False, partial(parse.flag, what="Out of fuel"))

    def compute(self) -> Result:
        fast_turns = self.rules.fuel.turns + 1 if self.out_of_fuel else 0
        return score(self.d4, self.ycs, self.bpvse, fast_turns, self.rules)

    def do_cell(self, cell: str) -> None:
        """Explain one pair of conditions."""
        with self.hold_trait_notifications():
            self.d4, self.ycs = parse.choice(cell, "The cell", CELLS)
        self.announce(f"D4 {self.d4}, YCS {self.ycs}. {self.value}")

    def summary(self) -> str:
        return f"BPVSE {parse.number(self.bpvse)}, {self.value}"

    def view(self) -> Html:
        rules, shown, spending = self.rules, parse.number(self.bpvse), Spending(self.bpvse)
        both = {s: levels(Ending(*s, spending, self.out_of_fuel), rules) for s in CELLS.values()}
        maps = [
            _map(ladder, {ships: pair[side] for ships, pair in both.items()}, (self.d4, self.ycs))
            for side, ladder in enumerate(rules.ladders)
        ]
        high = max(ceil(max(rules.thresholds, default=0)) + SLIDER_MARGIN, ceil(self.bpvse))
        return join(
            self.slider("bpvse", f"Supplies spent: BPVSE {shown}", shown, high, step="0.25"),
            columns(*maps),
            note("Tap a square for its reasons."),
            self.checkbox("out_of_fuel", "The D4 ran out of fuel", self.out_of_fuel),
            section(f"D4 {self.d4}, YCS {self.ycs}", verdicts(self.value), key="reasons"),
            self.other_readings(),
        )


def _map(ladder: Ladder, scores: dict[Ships, Level], chosen: Ships) -> Html:
    """One side's map and its key."""
    headings = [tag("th", short, scope="col", abbr=f"YCS {ycs}") for ycs, short in SHORT.items()]
    rows = [
        tag(
            "tr",
            tag("th", tag("span", short), scope="row", abbr=f"D4 {d4}"),
            *(_cell(ladder, (d4, ycs), scores[d4, ycs], chosen) for ycs in SHORT),
        )
        for d4, short in SHORT.items()
    ]
    grid = tag(
        "table.sfb-verdict-map",
        tag("caption", tag("strong", ladder.side), " · rows: D4 · columns: YCS"),
        tag("thead", tag("tr", tag("td"), *headings)),
        tag("tbody", *rows),
        data_side=ladder.side,
    )
    names = [name for name in reversed(ladder.level_names) if initials(name) != name]
    key = [tag("li", tag("b", initials(name)), " ", name) for name in names]
    return stack(grid, tag("ul.sfb-verdict-key.sfb-hint", *key))


def _cell(ladder: Ladder, ships: Ships, level: Level, chosen: Ships) -> Html:
    (d4, ycs), name = ships, ladder.name_of(level)
    square = tag(
        f"button.sfb-square.{tone(ladder, level)}",
        initials(name),
        type="button",
        data_do="cell",
        data_value=f"{d4}/{ycs}",
        data_depth=abs(level - Level.DRAW),
        aria_pressed=ships == chosen,
        aria_label=f"{initials(name)}, {name}: D4 {d4}, YCS {ycs}",
    )
    return tag("td", square)


def _room_left(verdict: Verdict) -> str:
    """How much more the Klingon can spend before this level changes, in words."""
    change = verdict.next_change
    if change is None:
        return "Spending more supplies cannot change this level."
    then, room = verdict.ladder.name_of(change.level), parse.number(change.room)
    if not change.room:
        return f"Any more supplies spent make this {then}."
    points = f"{room} more point{'' if change.room == 1 else 's'} of supplies"
    if change.on_reaching:
        return f"{points} would make this {then}."
    return f"Holds for {points}; past that it is {then}."


def _dispute(dispute: Dispute, result: Result, worded: Callable[[str], str]) -> Html:
    ruling = dispute.ruling
    changes = [
        f"the {verdict.side} would get {verdict.ladder.name_of(level)}"
        for verdict, level in ((result.klingon, dispute.klingon), (result.kzinti, dispute.kzinti))
        if level != verdict.level
    ]
    other = ruling.default if ruling.name in result.rules.switches else ruling.other
    return note(
        tag("strong", "A ruling matters here: ", ruling_link(ruling, worded(ruling.title)), "."),
        worded(f" Read the other way, {' and '.join(changes)}. "),
        tag("span.sfb-hint", worded(f"That reading: {other}")),
        kind="info",
    )
