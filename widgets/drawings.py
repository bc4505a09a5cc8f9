"""How the library's values show themselves in a notebook."""

from itertools import islice
from typing import Any

from sfbkit import Board, Game, Rules, Rulings, State, Table, parse
from sfbkit.comparison import Comparison
from sfbkit.odds import Distribution
from sfbkit.victory import Findings, Ladder

from .board_map import board_map
from .charts import chart
from .comparisons import comparison_figure
from .figure import Figure, table_figure
from .ladders import decisions, findings_list, ladder_table
from .log import log_line
from .markup import join, tag
from .rulings import ruling_notes
from .tables import dice_table

LOG_LINES = 6


def figure_of(value: Any) -> Figure | None:
    """A value's drawing, if it has one."""
    match value:
        case Table():
            return dice_table(value)
        case Ladder():
            return ladder_table(value, names=True)
        case Findings():
            return findings_list(value)
        case Distribution():
            return chart(value)
        case Rulings():
            return ruling_notes(value)
        case Rules():
            return _rules(value)
        case Comparison():
            return comparison_figure(value)
        case Game():
            return _game(value)
        case Board():
            return Figure(board_map(value, still=True), repr(value))
    verdicts = [value] if hasattr(value, "reasons") else getattr(value, "verdicts", None)
    return Figure(decisions(verdicts), repr(value)) if verdicts else None


def _rules(rules: Rules) -> Figure:
    rows = [
        [rules.label(name), _in_brief(rule), "changed" if name in rules.differences else ""]
        for name, rule in rules._asdict().items()
    ]
    return table_figure(f"The rules of {rules.title}", ["Rule", "In force", "From the print"], rows)


def _in_brief(rule: object) -> str:
    if isinstance(rule, frozenset):
        return ", ".join(sorted(rule)) or "none"
    return parse.number(rule) if hasattr(rule, "denominator") else repr(rule).strip("<>")  # type: ignore[arg-type]


def _game(game: Game[Any, State]) -> Figure:
    """Only what every player may know."""
    parts = [tag("p", tag("strong", game.title), f": {game.summary()}")]
    if on_map := isinstance(game.state, Board):
        parts.append(board_map(game.state, still=True))
    lines = (log_line(line, impulses=on_map) for line in islice(game.log(), LOG_LINES))
    parts.append(tag("ol.sfb-log", *lines))
    return Figure(join(*parts), repr(game))
