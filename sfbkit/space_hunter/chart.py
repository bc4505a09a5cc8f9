"""The hunter's tables: its attack chart, its close-in defense, and what research finds."""

from collections.abc import Callable
from dataclasses import field
from typing import Annotated, Any, Literal

from .. import parse
from ..dice import USUAL_SIDES, Pool
from ..parse import RuleError, Whole, counted
from ..records import Field, Named, Record
from ..tables import Table

MAX_CHART_DAMAGE = 1_000
MAX_CHART_ROWS = 100
MAX_JUMP = 100


def _read_rows(rows: object) -> tuple[tuple[int, ...], ...]:
    chart: list[tuple[int, ...]] = []
    for number, row in enumerate(parse.items(rows, "The attack chart", MAX_CHART_ROWS), 1):
        place = f"row {number} of the attack chart"
        cells = parse.items(row, place.capitalize(), MAX_JUMP)
        if chart and len(cells) != len(chart[0]):
            lengths = f"{counted(len(cells), 'cell')}, but row 1 has {len(chart[0])}"
            raise RuleError(f"{place.capitalize()} has {lengths}.")
        named = ((cell, f"Damage in column {n} of {place}") for n, cell in enumerate(cells, 1))
        chart.append(tuple(parse.whole(*each, high=MAX_CHART_DAMAGE) for each in named))
    if not any(chart):
        raise RuleError("The attack chart is empty.")
    return tuple(chart)


ChartRows = Annotated[tuple[tuple[int, ...], ...], Field("The attack chart", read=_read_rows)]


class AttackTable(Record, Table[int]):
    """(SM___.453) Damage, in a row for each die and a column for each length of the last jump.

    Columns count from a jump of 1 hex. Six rows are for a d6, eight for a d8, and so on for the
    usual dice. For any other, or for several, name the `dice`, and give a row for each total.

    >>> AttackTable.from_formula(lambda die, hexes: die + hexes).damage(die=2, hexes=5)
    7
    """

    rows: ChartRows = field()  # type: ignore[assignment]
    dice: Annotated[Pool, Field("The attack roll")] = None  # type: ignore[assignment]

    title = "Attack chart"
    rule = "SM___.453"

    def __post_init__(self) -> None:
        rows, pool = counted(len(self.rows), "row"), self.dice or Pool(1, len(self.rows))
        if not self.dice and pool.sides not in USUAL_SIDES:
            raise RuleError(
                f"The attack chart has {rows}. Give it one for each face of a usual die, such as "
                f'6 or 8, or name its dice, as in AttackTable(rows, dice="{pool}").'
            )
        if len(pool.totals) != len(self.rows):
            raise RuleError(f"The attack chart has {rows}, but {pool} needs {len(pool.totals)}.")
        self.fill(str(pool), self.rows, map(str, self.jumps))

    @classmethod
    def from_formula(
        cls, damage: Callable[[int, int], Any], *, dice: str | Pool = "d6", hexes: Whole = 6
    ) -> "AttackTable":
        """A chart whose cells are `damage(die, hexes)`, for jumps of up to `hexes`."""
        if not callable(damage):
            raise RuleError(f"A formula must be a function; got {parse.quoted(damage)}.")
        pool, jumps = Pool.parse(dice), range(1, parse.whole(hexes, "A jump", 1, MAX_JUMP) + 1)
        totals: Any = parse.items(pool.totals, "The attack chart", MAX_CHART_ROWS)
        return cls(tuple(tuple(damage(die, jump) for jump in jumps) for die in totals), pool)

    @classmethod
    def from_table(cls, table: Table[Any], jumps: range) -> "AttackTable":
        """The chart of a table whose headings, such as 3, 4-5 or 6+, must cover these jumps."""
        if not table.spans or not all(table.spans):
            raise RuleError("Head each column of the attack chart with its hexes, as in 3 or 4-5.")
        first = min(jumps[0], *(span[0] for span in table.spans))
        last = max(jumps[-1], *(span[-1 if span[-1] <= MAX_JUMP else 0] for span in table.spans))
        return cls.from_formula(
            lambda die, hexes: table.lookup(die, max(hexes, first)), dice=table.dice, hexes=last
        )

    @property
    def jumps(self) -> range:
        """The length of jump that each column is for."""
        return range(1, len(self.rows[0]) + 1)

    def damage(self, die: Whole, hexes: Whole) -> int:
        """One cell."""
        return self.lookup(die, self.read_jump(hexes))

    def column(self, hexes: Whole) -> tuple[int, ...]:
        """The damage for each die, lowest die first, after a jump of this length."""
        index = self.read_jump(hexes) - 1
        return tuple(row[index] for row in self.rows)

    def maximum(self, hexes: Whole) -> int:
        """The most that the hunter can score after a jump of this length."""
        return max(self.column(hexes))

    def read_jump(self, hexes: object) -> int:
        """The length of a hunter's last jump, which picks its column."""
        return parse.whole(hexes, "The hexes last moved", 1, len(self.columns))


ATTACK_CHART = AttackTable(
    (
        (36, 30, 24, 18, 12, 6),
        (30, 25, 20, 15, 10, 5),
        (24, 20, 16, 12, 8, 4),
        (18, 15, 12, 9, 6, 3),
        (12, 10, 8, 6, 4, 2),
        (6, 5, 4, 3, 2, 1),
    )
)

PLASMA, SHUTTLE = "plasma", "shuttle"
MCIDS_TARGETS = ("drone", PLASMA, SHUTTLE)
Effect = Literal["destroyed", "crippled", "missed"]
Effects = Annotated[tuple[Effect, ...], Field("A row of the MCIDS table", 6, 6)]
Loss = Annotated[int, Field("A warhead's loss")]
Losses = Annotated[tuple[Loss, ...], Field("The MCIDS row for plasma", 6, 6)]


class McidsTable(Record, Table[int | str]):
    """(SM___.454) What dice of 1 to 6 do to each target of the MCIDS (E6.0), and its limits.

    `plasma` is the strength that a warhead loses. `shots` is for one impulse; no target gets two.
    The fields in `unconfirmed` rest on one source, so check them against your rulebook.

    >>> MCIDS.effect("plasma", die=3)
    'warhead down 25'
    """

    drone: Effects = ("destroyed",) * 4 + ("missed",) * 2
    plasma: Losses = (35, 35, 25, 25, 10, 10)
    shuttle: Effects = ("destroyed",) * 2 + ("crippled",) * 2 + ("missed",) * 2
    range: Annotated[int, Field("The MCIDS range", 0, 100)] = 3
    shots: Annotated[int, Field("The MCIDS shots an impulse", 0, 100)] = 3

    title = "MCIDS"
    rule = "SM___.454"
    unconfirmed = ("shuttle", "range", "shots")

    def __post_init__(self) -> None:
        self.fill("d6", zip(self.drone, self.plasma, self.shuttle, strict=True), MCIDS_TARGETS)

    def effect(self, target: str, die: Whole) -> str:
        """What one shot does to a drone, a plasma torpedo or a shuttle, in words."""
        result = self.lookup(die, parse.one_of(target, "An MCIDS target", MCIDS_TARGETS))
        return result if isinstance(result, str) else f"warhead down {result}"


MCIDS = McidsTable()


class Finding(Named):
    """What research can reveal about a monster."""

    SUICIDE_SHUTTLE = "suicide shuttle"
    TRACTOR = "tractor"
    DAMAGE = "damage"
    PROBE = "probe"
    MORE_RESEARCH = "more research"
    FRIENDLY = "friendly"


class ResearchTable(Record, Table[Finding]):
    """(SM___.62) The monster table (S6.1): the finding for each die, and its figures.

    The whole table rests on one source, so check it against your rulebook.

    >>> RESEARCH.describe(RESEARCH.finding(die=3))
    '200 points of damage will destroy it'
    """

    findings: Annotated[tuple[Finding, ...], Field("The monster table", 6, 6)] = tuple(Finding)
    damage: Annotated[int, Field("The damage that destroys it", 1)] = 200
    more_information: Annotated[int, Field("The further information", 1)] = 100
    friendly_damage: Annotated[int, Field("The damage a friend forgives")] = 50

    title = "Monster table"
    rule = "SM___.62"

    def __post_init__(self) -> None:
        self.fill("d6", zip(self.findings))
        if set(self.findings) == {Finding.TRACTOR}:
            raise RuleError("The monster table needs a finding that is not rolled again.")

    def finding(self, die: Whole) -> Finding:
        """One row."""
        return self.lookup(die)

    def describe(self, finding: str) -> str:
        """A finding in words."""
        return {
            Finding.SUICIDE_SHUTTLE: "a suicide shuttle will destroy it",
            Finding.TRACTOR: "a tractor would destroy it, but none can hold a hunter: roll again",
            Finding.DAMAGE: f"{self.damage} points of damage will destroy it",
            Finding.PROBE: "a probe, armed and fired at it, will destroy it",
            Finding.MORE_RESEARCH: f"gather {self.more_information} more points, then roll again",
            Finding.FRIENDLY: (
                f"it is friendly; you lose if it has taken over {self.friendly_damage} damage"
            ),
        }[Finding.parse(finding)]


RESEARCH = ResearchTable()
