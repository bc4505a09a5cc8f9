"""Every figure of The Space Hunter that a house rule may change, and the sums made from them."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from .. import parse, rules
from ..dice import Pool, read_die
from ..impulses import IMPULSES_PER_TURN, MAX_SPEED
from ..parse import Number, RuleError, Whole
from ..records import Field, reader
from ..tables import Table
from .chart import ATTACK_CHART, MAX_JUMP, MCIDS, RESEARCH, AttackTable, McidsTable, ResearchTable
from .rulings import RULINGS, TRUCE

if TYPE_CHECKING:
    from .comparison import Comparison

MAX_RANGE = 1_000
MAX_DURATION = 100_000
MAX_BPV = 100_000
MAX_LABS = 100
LAB_BASE = 11


def _read_chart(chart: Any) -> Any:
    """An attack chart or its rows; or a Table or a pasted grid, which Rules fits to its dice."""
    if isinstance(chart, Mapping):
        return reader(AttackTable, "The attack chart")(chart)
    if isinstance(chart, str):
        return Table.parse(chart)
    return chart if isinstance(chart, Table) else AttackTable(chart)


class Rules(rules.Rules):
    """The scenario's rules, as printed unless you change them.

    `speed_dice` and `distance_dice` are written like "2d6" or "d8". `attack_chart` is a list of
    rows, an `AttackTable`, a `Table` or a pasted grid. A chart of your own needs a column for each
    jump that the dice can roll. On the printed chart, a jump of over 6 hexes counts as 6.

    >>> Rules(distance_dice="d8").fitted_chart.rows[0]
    (36, 30, 24, 18, 12, 6, 6, 6)
    >>> from dataclasses import replace
    >>> replace(Rules(), attack_range="8", switches=["truce"]).truce_impulses
    320
    """

    title = "The Space Hunter"
    rulings = RULINGS

    # SM___.453
    attack_chart: Annotated[AttackTable, Field("The attack chart", read=_read_chart)] = ATTACK_CHART
    attack_range: Annotated[int, Field("The attack range", 0, MAX_RANGE)] = 5  # SM___.451
    mcids: Annotated[McidsTable, Field("The MCIDS table")] = MCIDS  # SM___.454
    tracking_range: Annotated[int, Field("The tracking range", 0, MAX_RANGE)] = 100  # SM___.461
    # SM___.462
    tracking_impulses: Annotated[int, Field("The tracking time", 1, MAX_DURATION)] = 160
    # SM___.472 to SM___.474
    breeding_impulses: Annotated[int, Field("The breeding time", 1, MAX_DURATION)] = 64
    breeding_multiplier: Annotated[int, Field("The breeding damage multiplier", 0, 100)] = 2
    truce_turns: Annotated[int, Field("The truce after breeding", 1, MAX_DURATION)] = 320
    # SM___.5
    kill_damage: Annotated[int, Field("The damage before the first kill roll", 1, 10_000)] = 400
    kill_die: Annotated[int, Field("The highest die that kills", 1, 6)] = 1
    research: Annotated[ResearchTable, Field("The monster table")] = RESEARCH  # SM___.62
    standard_bpv: Annotated[int, Field("The standard BPV", 1, 10_000)] = 125  # SM___.7
    speed_dice: Annotated[Pool, Field("The speed roll")] = Pool(2, 6)  # SM___.441
    distance_dice: Annotated[Pool, Field("The distance roll")] = Pool(1, 6)  # SM___.442

    def __post_init__(self) -> None:
        super().__post_init__()
        if (fastest := self.speed_dice.totals[-1]) > MAX_SPEED:
            raise RuleError(
                f"A speed roll of {self.speed_dice} can give {fastest:,} jumps, but a turn has "
                f"only {IMPULSES_PER_TURN} impulses to make them on."
            )
        jumps = self.distance_dice.totals
        reach = f"A distance roll of {self.distance_dice} can give {jumps[-1]:,} hexes"
        if jumps[-1] > MAX_JUMP:
            raise RuleError(f"{reach}, but a jump cannot be longer than {MAX_JUMP}.")
        chart: Table[Any] = self.attack_chart
        if not isinstance(chart, AttackTable):
            chart = vars(self)["attack_chart"] = AttackTable.from_table(chart, jumps)
        if jumps[-1] not in chart.jumps and chart != ATTACK_CHART:
            raise RuleError(
                f"{reach}, but the attack chart stops at {chart.jumps[-1]}. "
                f"Give it a column for each jump from 1 to {jumps[-1]}."
            )

    @cached_property
    def fitted_chart(self) -> AttackTable:
        """(SM___.453) The attack chart as played: a column for each jump up to the longest."""
        chart, longest = self.attack_chart, self.distance_dice.totals[-1]
        last = chart.jumps[-1]
        if last == longest:
            return chart
        return AttackTable.from_formula(
            lambda die, hexes: chart.damage(die, min(hexes, last)), dice=chart.dice, hexes=longest
        )

    @cached_property
    def weak_jumps(self) -> frozenset[int]:
        """The jumps after which the hunter can score no more than half of its best.

        >>> sorted(Rules().weak_jumps)
        [4, 5, 6]
        """
        chart = self.fitted_chart
        best = max(map(chart.maximum, self.distance_dice.totals))
        return frozenset(hexes for hexes in chart.jumps if 2 * chart.maximum(hexes) <= best)

    def compared_with(self, after: "Rules") -> "Comparison":
        from .comparison import Comparison  # which imports this module

        return Comparison(self, after)

    @property
    def truce_impulses(self) -> int:
        """(SM___.474) How long a family ignores its own members."""
        return self.truce_turns * (1 if TRUCE in self.switches else IMPULSES_PER_TURN)


def attack_damage(die: Whole, hexes: Whole, *, rules: Rules | None = None) -> int:
    """(SM___.453) The damage of one attack, by its die and the length of the hunter's last jump.

    >>> attack_damage(die=1, hexes=2)
    30
    """
    return Rules.given(rules).fitted_chart.damage(die, hexes)


def damage_to_kill(bpv: Number, options: Number = 0, *, rules: Rules | None = None) -> int:
    """(SM___.7) N, the damage that earns the first kill roll. Options bought add to the BPV.

    >>> damage_to_kill(bpv=145), damage_to_kill("125", options="12,5")
    (464, 440)
    """
    rules = Rules.given(rules)
    value = parse.amount(bpv, "BPV", 1, MAX_BPV) + parse.amount(options, "Options", 0, MAX_BPV)
    return value * rules.kill_damage // rules.standard_bpv


def damage_for_kill_roll(hexes: Whole, *, rules: Rules | None = None) -> int:
    """(SM___.5) The damage in one impulse that earns each kill roll after the first.

    >>> damage_for_kill_roll(hexes=2)
    30
    """
    return Rules.given(rules).fitted_chart.maximum(hexes)


def kills(die: Whole, *, rules: Rules | None = None) -> bool:
    """(SM___.5) Whether this kill roll destroys the hunter."""
    return read_die(die) <= Rules.given(rules).kill_die


def information(labs: Whole, die: Whole, closest_range: Whole) -> int:
    """The points that a ship's labs earn in a turn, by its closest range to the monster.

    >>> information(labs=8, die=3, closest_range=5)
    24
    """
    each = LAB_BASE - read_die(die) - parse.whole(closest_range, "The range", high=10**9)
    return parse.whole(labs, "The number of labs", 0, MAX_LABS) * max(0, each)
