"""The attack-strength chart: what one attack does, and what it takes to hit back."""

from fractions import Fraction
from functools import partial
from typing import Any

from sfbkit import Dice, RuleError, parse
from sfbkit.dice import Pool, read_dice
from sfbkit.parse import counted
from sfbkit.space_hunter.chart import MAX_JUMP, AttackTable
from sfbkit.space_hunter.odds import total_damage
from sfbkit.space_hunter.rules import (
    MAX_BPV,
    Rules,
    attack_damage,
    damage_for_kill_roll,
    damage_to_kill,
)

from ..markup import Html, join, tag
from ..panel import Input, Panel
from ..parts import (
    button,
    die,
    heading_row,
    note,
    percent,
    row,
    section,
    stack,
    stat,
    table,
    with_rule_links,
)
from . import CHAPTER

CAPTION = "Damage of one attack"
COLUMNS_ON_A_PHONE = 6
KILL_NOTE = "N follows your BPV (SM___.7). Later rolls follow the hexes last moved (SM___.5)."


class AttackChart(Panel):
    """The chart of SM___.453 as a heat map, with each column's odds and the damage for a kill.

    Its inputs are the `hexes` last moved, the `die`, your `bpv` and the `rules`. Its `value` is
    the damage, or None until there is a die.

    >>> chart = AttackChart(hexes=2)
    >>> chart.die = 1
    >>> chart
    <AttackChart: 2 hexes, die 1, 30 damage; N 400>
    """

    title = "Attack-strength chart"

    rules = Input(None, Rules.given)
    hexes = Input(1, partial(parse.whole, what="The hexes last moved", low=1, high=MAX_JUMP))
    die = Input(None, lambda face: None if face is None else parse.whole(face, "A die"))
    bpv = Input(None, partial(parse.amount, what="BPV", low=1, high=MAX_BPV))

    def __init__(
        self, *, rules: Rules | None = None, dice: Dice | None = None, **traits: Any
    ) -> None:
        self.dice = Dice.given(dice)
        self._rolls = 0
        super().__init__(rules=rules, **{"bpv": Rules.given(rules).standard_bpv} | traits)

    @property
    def damage_needed(self) -> int:
        """N, for the BPV typed."""
        return damage_to_kill(self.bpv, rules=self.rules)

    def input_changed(self, name: str) -> None:
        if name == "die":
            self._rolls = 0
        elif name == "rules":  # a smaller chart may have lost the chosen cell
            chart = self.rules.fitted_chart
            self.hexes = min(self.hexes, chart.jumps[-1])
            self.die = self.die if self.die in chart.dice.totals else None

    def compute(self) -> int | None:
        hexes = self.rules.fitted_chart.read_jump(self.hexes)
        return None if self.die is None else attack_damage(self.die, hexes, rules=self.rules)

    def do_hexes(self, hexes: str) -> None:
        """Choose the column. A die already rolled stays, so the two can be given in any order."""
        self.hexes = hexes
        self._announce_attack()

    def do_die(self, face: parse.Whole) -> None:
        """Use a die rolled at the table."""
        self.die, self._rolls = parse.whole(face, "A die"), 0
        self._announce_attack()

    def do_cell(self, cell: str) -> None:
        """Choose a die and a column at once, as "die hexes"."""
        chart = self.rules.fitted_chart
        pair = read_dice(cell, max(chart.dice.totals[-1], chart.jumps[-1]))
        if len(pair) != 2:
            raise RuleError("A cell is a die and the hexes last moved, such as 3 4.")
        chart.damage(*pair)  # so that a cell off the chart changes neither
        with self.hold_trait_notifications():
            self.die, self.hexes = pair
        self.do_die(pair[0])

    def do_roll(self) -> None:
        """Roll the attack's die."""
        rolled = self.rules.fitted_chart.dice.roll(self.dice, "the attack")
        self.die, self._rolls = sum(rolled), self._rolls + 1
        self._announce_attack()

    def do_bpv(self, bpv: str) -> None:
        """Work out N for another BPV."""
        self.bpv = bpv
        self.announce(f"The first kill roll comes at {self.damage_needed} damage.")

    def view(self) -> Html:
        chart = stack(
            note("Tap the hexes that the hunter last moved. Then roll, or tap your own die."),
            heat_map(self.rules.fitted_chart, self.hexes, self.die),
        )
        results = stack(self._attack(), _odds(self.rules, self.hexes))
        return join(tag("div.sfb-attack-chart", chart, results), self._kill())

    def summary(self) -> str:
        attack = "no die" if self.die is None else f"die {self.die}, {self.value} damage"
        return f"{counted(self.hexes, 'hex')}, {attack}; N {self.damage_needed}"

    def _announce_attack(self) -> None:
        after = f"after a jump of {counted(self.hexes, 'hex')}"
        if self.die is None:
            self.announce(f"Up to {self.rules.fitted_chart.maximum(self.hexes)} damage {after}.")
        else:
            self.announce(f"{self._roll_name()} {self.die} {after}: {self.value} damage.")

    def _roll_name(self) -> str:
        # Without a count, rolling the same number twice would look like a missed tap.
        return f"Roll {self._rolls}: die" if self._rolls else "Die"

    def _attack(self) -> Html:
        if self.die is None:
            result = stat("No die yet", "– damage")
        else:
            how = join(
                f"{self._roll_name()} ", die(self.die), f" after {counted(self.hexes, 'hex')}"
            )
            result = stat(how, f"{self.value} damage")
        return tag("div.sfb-attack", result, button("Roll the die", "roll", kind="primary"))

    def _kill(self) -> Html:
        later = damage_for_kill_roll(self.hexes, rules=self.rules)
        needed = "–" if self.mistakes else f"{self.damage_needed:,}"
        return section(
            "Earning a kill roll",
            tag(
                "div.sfb-kill",
                self.field("bpv", "Your BPV, with options", parse.number(self.bpv)),
                row(
                    stat("First roll: total damage, N", needed),
                    stat("Later rolls: in one impulse", later),
                ),
            ),
            note(with_rule_links(CHAPTER, KILL_NOTE)),
        )


def heat_map(chart: AttackTable, hexes: int | None = None, rolled: int | None = None) -> Html:
    """A chart whose cells darken with their damage. With `hexes` chosen, it takes taps."""
    hottest = max(map(max, chart.rows)) or 1
    rows = []
    for face, damages in zip(chart.dice.totals, chart.rows, strict=True):
        cells = [
            tag(
                "td",
                damage,
                style=f"--heat:{100 * damage // hottest}",
                data_in_column=column == hexes,
                aria_current=(face, column) == (rolled, hexes) or None,
                data_do="cell" if hexes else None,
                data_value=f"{face} {column}" if hexes else None,
            )
            for column, damage in enumerate(damages, 1)
        ]
        heading = button(face, "die", face, aria_pressed=face == rolled, aria_label=f"Die {face}")
        rows.append(tag("tr", tag("th", heading if hexes else face, scope="row"), *cells))
    grid = tag("table.sfb-heat", tag("caption", CAPTION), _head(chart, hexes), tag("tbody", *rows))
    return (
        tag("div.sfb-wide-heat", grid, tabindex=0)
        if len(chart.jumps) > COLUMNS_ON_A_PHONE
        else grid
    )


def dice_heading(pool: Pool) -> str:
    """What heads a column of these dice's totals."""
    return {"d6": "Die", "2d6": "Two dice"}.get(str(pool), str(pool))


def _head(chart: AttackTable, hexes: int | None) -> Html:
    headings = [
        button(n, "hexes", n, aria_pressed=n == hexes, aria_label=f"{counted(n, 'hex')} last moved")
        for n in chart.jumps
    ]
    span = f", 1 to {len(headings)}" if len(headings) > COLUMNS_ON_A_PHONE else ""  # it may scroll
    above = tag("tr", tag("td"), tag("th", f"Hexes last moved{span}", colspan=len(headings)))
    return tag(
        "thead",
        above,
        heading_row([dice_heading(chart.dice), *(headings if hexes else chart.jumps)]),
    )


def _odds(rules: Rules, hexes: int) -> Html:
    odds = total_damage(1, hexes, rules=rules)
    rows, this_or_more = [], Fraction(0)
    for damage, chance in reversed(odds.items()):
        this_or_more += chance
        rows.append((damage, percent(chance), percent(this_or_more)))
    caption = f"Odds after {counted(hexes, 'hex')}: average {float(round(odds.mean, 1)):g}"
    return table(caption, ("Damage", "Chance", "This or more"), rows)
