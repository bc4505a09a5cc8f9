"""The Space Hunter (SM___): one ship against a monster that the dice run."""

from typing import TYPE_CHECKING

from .. import exports

if TYPE_CHECKING:
    from .chart import ATTACK_CHART as ATTACK_CHART
    from .chart import MCIDS as MCIDS
    from .chart import RESEARCH as RESEARCH
    from .chart import AttackTable as AttackTable
    from .chart import Finding as Finding
    from .chart import McidsTable as McidsTable
    from .chart import ResearchTable as ResearchTable
    from .game import Game as Game
    from .odds import drift as drift
    from .odds import total_damage as total_damage
    from .rules import Rules as Rules
    from .rules import attack_damage as attack_damage
    from .rules import damage_for_kill_roll as damage_for_kill_roll
    from .rules import damage_to_kill as damage_to_kill
    from .rulings import RULINGS as RULINGS
    from .ship import Ship as Ship
    from .ship import Weapon as Weapon
    from .ship_file import EXAMPLE_SHIP as EXAMPLE_SHIP
    from .ship_file import dumps_ship as dumps_ship
    from .ship_file import loads_ship as loads_ship
    from .tactics import Tactic as Tactic
    from .tactics import fight as fight
    from .tactics import simulate as simulate
    from .volleys import chance_of_kill as chance_of_kill

__all__, __getattr__, __dir__ = exports(
    __name__,
    chart="ATTACK_CHART AttackTable MCIDS McidsTable RESEARCH ResearchTable Finding",
    rules="Rules attack_damage damage_to_kill damage_for_kill_roll",
    rulings="RULINGS",
    game="Game",
    odds="total_damage drift",
    ship="Ship Weapon",
    ship_file="EXAMPLE_SHIP dumps_ship loads_ship",
    volleys="chance_of_kill",
    tactics="simulate Tactic fight",
)
