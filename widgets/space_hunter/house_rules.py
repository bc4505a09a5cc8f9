"""What the house-rules editor needs for The Space Hunter: a chart that follows the dice."""

from sfbkit.dice import Pool
from sfbkit.space_hunter.chart import ATTACK_CHART, AttackTable
from sfbkit.space_hunter.rules import Rules

from ..markup import Html, join
from ..panel import Panel
from ..parts import note
from ..rule_form import RuleForm
from ..slots import Slot
from .autopilot import Autopilot

CHART = "attack_chart"
UNITS = {"range": ", in hexes", "impulses": ", in impulses", "turns": ", in turns"}


class Form(RuleForm):
    """Longer jumps get copies of the chart's last column, so either can be changed first."""

    def slots(self, part: str) -> list[Slot]:
        slots = super().slots(part)
        if part != CHART:
            return sorted(map(_with_unit, slots), key=lambda slot: not isinstance(slot.value, Pool))
        (slot,) = slots
        chart = _with_columns(slot.value, max(slot.value.jumps[-1], _longest(self.panel.draft)))
        was = _with_columns(slot.was, chart.jumps[-1]) if slot.was.dice == chart.dice else chart
        return [slot._replace(value=chart, was=was)]

    def view(self, part: str) -> Html:
        key = note("Damage, by the die and by the hexes that the hunter last moved.")
        return join(key if part == CHART else None, super().view(part))

    def fitted(self, rules: Rules) -> Rules:
        chart, longest = rules.attack_chart, _longest(Rules(distance_dice=rules.distance_dice))
        if isinstance(chart, AttackTable):
            width = chart.jumps[-1]
            if rules.distance_dice != self.panel.draft.distance_dice:
                while width > longest and chart.column(width) == chart.column(width - 1):
                    width -= 1
            chart = _with_columns(chart, max(width, longest))
            if chart == _with_columns(ATTACK_CHART, max(longest, ATTACK_CHART.jumps[-1])):
                chart = ATTACK_CHART
        return rules.replace(attack_chart=chart)

    def game_panel(self) -> type[Panel]:
        return Autopilot


def _with_unit(slot: Slot) -> Slot:
    return slot._replace(label=slot.label + UNITS.get(slot.path.rpartition("_")[2], ""))


def _longest(rules: Rules) -> int:
    return rules.distance_dice.totals[-1]


def _with_columns(chart: AttackTable, width: int) -> AttackTable:
    return Rules.given(None).changed(attack_chart=chart, distance_dice=Pool(1, width)).fitted_chart
