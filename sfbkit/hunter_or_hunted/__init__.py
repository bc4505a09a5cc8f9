"""Hunter or Hunted? (SHxxx): a Klingon raider, low on fuel, runs from a Kzinti cruiser."""

from typing import TYPE_CHECKING

from .. import exports

if TYPE_CHECKING:
    from ..victory import over as over
    from .clauses import Clause as Clause
    from .clauses import Condition as Condition
    from .clauses import Level as Level
    from .clauses import Modifier as Modifier
    from .drones import DRONES as DRONES
    from .drones import DRONES_Y80 as DRONES_Y80
    from .drones import MINE_CHIT as MINE_CHIT
    from .drones import Drone as Drone
    from .drones import DroneTable as DroneTable
    from .drones import MineChit as MineChit
    from .drones import Mines as Mines
    from .follower import Follower as Follower
    from .game import Game as Game
    from .kzinti_copy import KzintiCopy as KzintiCopy
    from .ladders import Ladder as Ladder
    from .rules import PRINTED as PRINTED
    from .rules import RULINGS as RULINGS
    from .rules import Rules as Rules
    from .scoring import check as check
    from .scoring import score as score
    from .supplies import FuelLimit as FuelLimit
    from .supplies import Supplies as Supplies
    from .supplies import SupplyCosts as SupplyCosts

__all__, __getattr__, __dir__ = exports(
    __name__,
    drones="DRONES DRONES_Y80 DroneTable Drone MINE_CHIT MineChit Mines",
    supplies="Supplies SupplyCosts FuelLimit",
    scoring="score check",
    clauses="Condition Level Clause Modifier",
    ladders="Ladder over",
    rules="RULINGS Rules PRINTED",
    game="Game",
    kzinti_copy="KzintiCopy",
    follower="Follower",
)
