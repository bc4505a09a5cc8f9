"""The scenario's printed tables and its set-up, drawn from the objects that the rules use."""

from fractions import Fraction

from sfbkit import parse
from sfbkit.hunter_or_hunted import odds
from sfbkit.hunter_or_hunted.drones import (
    DRONE_COUNT,
    DRONES,
    MINE_CHIT,
    Drone,
    DroneTable,
    MineChit,
)
from sfbkit.hunter_or_hunted.rules import Rules
from sfbkit.hunter_or_hunted.setup import KLINGON_START, KZINTI_START
from sfbkit.hunter_or_hunted.supplies import COSTS, SupplyCosts
from sfbkit.odds import chance_over
from sfbkit.tables import Row, cell_text

from ..figure import Figure, table_figure
from ..hexmap import Marker, set_up_figure
from ..ladders import ladder_table as ladder_table
from ..parts import percent
from ..tables import worded_table

STARTS = KZINTI_START, KLINGON_START


def set_up_table() -> Figure:
    """Each ship's hex, heading, speed and weapon status."""
    rows = [
        [f"{s.side} {s.ship}", str(s.hex), str(s.heading), str(s.speed or "max"), s.weapon_status]
        for s in STARTS
    ]
    return table_figure("Set-up", ["Ship", "Hex", "Heading", "Speed", "Status"], rows)


def set_up_map() -> Figure:
    """The two ships on the map."""
    markers = [
        Marker(start.hex, f"{start.side} {start.ship}", start.heading, tone=colour, mark=mark)
        for start, colour, mark in zip(STARTS, ("friend", "foe"), ("Z", "K"), strict=True)
    ]
    apart = KZINTI_START.hex.range_to(KLINGON_START.hex)
    return set_up_figure(markers, f"The ships start {apart} hexes apart.", shape=1.3)


def drone_table(drones: DroneTable = DRONES, *, odds: bool = True) -> Figure:
    """A drone table, with each row's speed and cost, and its chance if `odds` is true."""
    parse.instance(drones, "The drone table", DroneTable)

    def cells(row: Row[Drone]) -> list[str]:
        (drone,) = row.results
        return [drone.name, str(drone.speed), parse.number(drone.cost)]

    return worded_table(drones, drones.title, ["Dice", "Drone", "Speed", "Cost"], cells, odds)


def mine_table(mine_chit: MineChit = MINE_CHIT, *, odds: bool = True) -> Figure:
    """What each mine chit gives, and its chance if `odds` is true."""
    parse.instance(mine_chit, "The mine chit", MineChit)
    return worded_table(
        mine_chit, mine_chit.title, ["Chit", "Mines"], lambda row: map(cell_text, row.results), odds
    )


def chances_table(rules: Rules | None = None, racks: str = "rolled") -> Figure:
    """For several numbers of drones launched, the chance of going over each threshold."""
    rows, racks, thresholds = [], odds.read_racks(racks), _thresholds(rules)
    for count in range(6, DRONE_COUNT + 1, 2):
        cost = odds.launch_cost(count, racks, rules=rules)
        rows.append([str(count), *(percent(chance_over(cost, at)) for at in thresholds)])
    headings = ["Drones", *(f"Over {parse.number(amount)}" for amount in thresholds)]
    caption = f"The chance of passing a threshold: {odds.RACKS[racks].lower()}"
    return table_figure(caption, headings, rows)


def racks_table(rules: Rules | None = None) -> Figure:
    """The chance that emptying the racks keeps within the lowest threshold."""
    launches, limit = DRONE_COUNT // 2, min(_thresholds(rules), default=Fraction(0))
    rows = []
    for downgraded in range(launches // 2 + 1):
        costs = (odds.launch_cost(launches, racks, downgraded, rules=rules) for racks in odds.RACKS)
        chances = (1 - chance_over(each, limit) for each in costs)
        rows.append([str(downgraded), *map(percent, chances)])
    caption = f"The chance that the racks' {launches} drones cost {parse.number(limit)} or less"
    return table_figure(caption, ["Drones downgraded", *odds.RACKS.values()], rows)


def _thresholds(rules: Rules | None) -> list[Fraction]:
    return [amount for amount in Rules.given(rules).thresholds if amount]


def supplies_table(costs: SupplyCosts = COSTS) -> Figure:
    """What goes into BPVSE."""
    parse.instance(costs, "The supply costs", SupplyCosts)
    rows = [
        ["Each drone launched or destroyed", "+ its cost"],
        ["Each shuttle killed or abandoned", f"+ {parse.number(costs.shuttle)}"],
        ["Each T-bomb used", f"+ {parse.number(costs.t_bomb)}"],
        ["Each dummy used", f"+ {parse.number(costs.dummy)}"],
        ["The Kzinti's Commander's Options", "− their cost"],
    ]
    return table_figure("Supplies expended (BPVSE)", ["Item", "BPV"], rows)
