"""The book's widgets and figures. Each one draws what `sfbkit` works out, and holds no rule."""

from typing import TYPE_CHECKING

from sfbkit import display, exports

if TYPE_CHECKING:
    from .board_map import set_up_map as set_up_map
    from .charts import chart as chart
    from .figure import Figure as Figure
    from .house_rules import HouseRules as HouseRules
    from .hunter_or_hunted.drone_roller import DroneRoller as DroneRoller
    from .hunter_or_hunted.duel_table import DuelTable as DuelTable
    from .hunter_or_hunted.verdicts import VerdictMap as VerdictMap
    from .hunter_or_hunted.victory_calculator import VictoryCalculator as VictoryCalculator
    from .ladders import LadderCalculator as LadderCalculator
    from .ladders import findings_list as findings_list
    from .ladders import ladder_table as ladder_table
    from .panel import Input as Input
    from .panel import Panel as Panel
    from .play import PlayPanel as PlayPanel
    from .play import play_aid as play_aid
    from .rulings import ruling_notes as ruling_notes
    from .space_hunter.attack_chart import AttackChart as AttackChart
    from .space_hunter.autopilot import Autopilot as Autopilot
    from .space_hunter.tactics import TacticsLab as TacticsLab
    from .tables import TableRoller as TableRoller
    from .tables import dice_table as dice_table

__all__, __getattr__, __dir__ = exports(
    __name__,
    tables="TableRoller dice_table",
    ladders="LadderCalculator ladder_table findings_list",
    play="PlayPanel play_aid",
    board_map="set_up_map",
    charts="chart",
    rulings="ruling_notes",
    house_rules="HouseRules",
    figure="Figure",
    panel="Panel Input",
    **{
        "hunter_or_hunted.drone_roller": "DroneRoller",
        "hunter_or_hunted.victory_calculator": "VictoryCalculator",
        "hunter_or_hunted.duel_table": "DuelTable",
        "hunter_or_hunted.verdicts": "VerdictMap",
        "space_hunter.attack_chart": "AttackChart",
        "space_hunter.autopilot": "Autopilot",
        "space_hunter.tactics": "TacticsLab",
    },
)


def _draw(value: object) -> str | None:
    from .drawings import figure_of  # only when something is shown

    figure = figure_of(value)
    return figure and figure.value


display.draw = _draw
