"""What the Klingon has left: its looted drones (SHxxx.432, SHxxx.62) and mines (SHxxx.431)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Annotated, NamedTuple

from .. import parse
from ..dice import FACES, Dice, TypedDice, read_dice, read_die
from ..impulses import MAX_SPEED
from ..odds import MAX_SUMMED, Distribution, sum_of_rolls
from ..parse import Number, RuleError, Whole
from ..records import Field, Record
from ..tables import Column, Row, Table

DRONE_COUNT = 16
MAX_DRONES = 10_000
MAX_DRONE_COST = 100
MAX_MINES = 50
MAX_CHOICES = 6
TOTALS = range(2, 13)
# Chit 1 stands for the dice 1 and 1, chit 2 for 1 and 2, and so on to chit 36.
DICE_PAIRS = tuple(product(FACES, FACES))
CHIT_SETS = 4


class Drone(Record):
    """A kind of drone. Its cost, in BPV, is what spending it adds to the supplies."""

    name: Annotated[str, Field("A drone's name", high=parse.MAX_NAME_LENGTH)]
    cost: Annotated[Fraction, Field("A drone's cost", high=MAX_DRONE_COST)]
    speed: Annotated[int, Field("A drone's speed", 1, MAX_SPEED)] = 8

    def __str__(self) -> str:
        return self.name


TYPE_I = Drone("Type I", Fraction(1))
I_INTERNAL_ARMOR = Drone("Type I, internal armor", Fraction(1))
I_EXTENDED_RANGE = Drone("Type I, extended range", Fraction("1.5"))
TYPE_II = Drone("Type II", Fraction("1.5"), speed=12)
II_EXTENDED_RANGE = Drone("Type II, extended range", Fraction(2), speed=12)
II_INTERNAL_ARMOR = Drone("Type II, internal armor", Fraction("1.5"), speed=12)
II_EXTERNAL_ARMOR = Drone("Type II, external armor", Fraction("1.75"))
TYPE_III = Drone("Type III", Fraction(2), speed=12)


class DroneRoll(NamedTuple):
    """One result: its dice, the drone they gave, and the drone that the Klingon takes."""

    dice: tuple[int, int]
    rolled: Drone
    drone: Drone
    chit: int | None = None

    @property
    def cost(self) -> Fraction:
        return self.drone.cost

    @property
    def downgraded(self) -> bool:
        """Whether the drone rolled was swapped for a standard one."""
        return self.drone != self.rolled

    def __repr__(self) -> str:
        return f"<DroneRoll {self.dice[0]}+{self.dice[1]}: {self.drone.name}>"


class DroneRow(Row[Drone]):
    """Neighbouring totals of two dice that give the same drone."""

    @property
    def drone(self) -> Drone:
        return self.results[0]


class DroneTable(Record, Table[Drone]):
    """A drone for each total of two dice, from 2 to 12. Any may be swapped for the `standard`.

    >>> DRONES.lookup(12).cost
    Fraction(7, 4)
    """

    drones: Annotated[tuple[Drone, ...], Field("A table's drones", len(TOTALS), len(TOTALS))]
    title: Annotated[str, Field("A table's title")] = "House drone table"
    rule: Annotated[str, Field("A table's rule number")] = "SHxxx.432"
    standard: Annotated[Drone, Field("The standard drone")] = TYPE_I

    def __post_init__(self) -> None:
        self.fill("2d6", zip(self.drones))

    @cached_property
    def rows(self) -> tuple[DroneRow, ...]:
        """The table as it is printed."""
        return tuple(DroneRow(*row) for row in self.printed_rows())

    def roll(self, dice: Dice | None = None, count: Whole = DRONE_COUNT) -> tuple[DroneRoll, ...]:  # type: ignore[override]
        """Roll two dice for each drone.

        >>> [str(result.drone) for result in DRONES.roll(Dice.scripted("11 45"), 2)]
        ['Type III', 'Type II']
        """
        roll = Dice.given(dice).roll
        return tuple(self._result(roll(name), roll(name)) for name in _names(count, MAX_DRONES))

    def from_dice(self, typed: TypedDice, count: Whole = DRONE_COUNT) -> tuple[DroneRoll, ...]:
        """The drones for dice rolled at the table, which must be exactly two for each."""
        faces, drones = read_dice(typed), len(_names(count, MAX_DRONES))
        if len(faces) != 2 * drones:
            raise RuleError(f"{drones} drones need {2 * drones} dice, two each; got {len(faces)}.")
        return self.roll(Dice.replaying(faces), drones)

    def draw(self, dice: Dice | None = None, count: Whole = DRONE_COUNT) -> tuple[DroneRoll, ...]:
        """Draw from a cup that holds each chit from 1 to 36 four times, putting none back."""
        roll = Dice.given(dice).roll
        cup = list(range(1, len(DICE_PAIRS) + 1)) * CHIT_SETS
        chits = [cup.pop(roll(name, sides=len(cup)) - 1) for name in _names(count, len(cup))]
        return tuple(self._result(*DICE_PAIRS[chit - 1], chit) for chit in chits)

    def downgrade(self, result: DroneRoll, swapped: bool = True) -> DroneRoll:
        """Swap a drone for the standard type I, or swap it back."""
        result = parse.instance(result, "The drone to swap", DroneRoll)
        taken = self.standard if parse.flag(swapped, "Whether to swap it") else result.rolled
        return result._replace(drone=taken)

    def total_cost(self, count: Whole = DRONE_COUNT) -> Distribution[Fraction]:
        """The exact odds of what `count` rolled drones cost together."""
        drones = parse.whole(count, "The number of drones", 0, MAX_SUMMED)
        return sum_of_rolls([(drone.cost, ways) for drone, ways in self.weights()], drones)

    def with_row(self, totals: Whole | Iterable[Whole], drone: Drone) -> "DroneTable":
        """A house rule: this table, with another drone on one total or on a list of them.

        >>> DRONES.with_row([6, 8], TYPE_II).lookup(8).name
        'Type II'
        """
        one = isinstance(parse.native(totals), int | str)
        listed = [totals] if one else parse.items(totals, "The totals")
        changed = {parse.whole(total, "The total of two dice", 2, 12) for total in listed}
        parse.instance(drone, "The drone", Drone)
        return self.replace(drones=[drone if n in changed else self.lookup(n) for n in TOTALS])

    def with_cost(self, name: str, cost: Number) -> "DroneTable":
        """A house rule: this table, with a new cost for the drone of that name.

        >>> DRONES.with_cost("type III", "2,5").lookup(2).cost
        Fraction(5, 2)
        """
        old = parse.choice(name, "The drone", {d.name: d for d in (*self.drones, self.standard)})
        new = old.replace(cost=cost)
        *drones, standard = (new if d == old else d for d in (*self.drones, self.standard))
        return self.replace(drones=drones, standard=standard)

    def _result(self, first: int, second: int, chit: int | None = None) -> DroneRoll:
        drone = self.lookup(first + second)
        return DroneRoll((first, second), drone, drone, chit)


def _names(count: Whole, most: int) -> list[str]:
    return [f"drone {n + 1}" for n in range(parse.whole(count, "The number of drones", 0, most))]


DRONES = DroneTable(
    (
        TYPE_III,  # 2
        I_INTERNAL_ARMOR,  # 3
        *[I_EXTENDED_RANGE] * 2,  # 4-5
        *[TYPE_I] * 3,  # 6-8
        TYPE_II,  # 9
        II_EXTENDED_RANGE,  # 10
        II_INTERNAL_ARMOR,  # 11
        II_EXTERNAL_ARMOR,  # 12
    ),
    title="Drone table",
)

DRONES_Y80 = DroneTable(
    (
        II_EXTERNAL_ARMOR,  # 2
        *[I_INTERNAL_ARMOR] * 2,  # 3-4
        *[TYPE_I] * 6,  # 5-10
        TYPE_II,  # 11
        II_INTERNAL_ARMOR,  # 12
    ),
    title="Y80 drone table",
    rule="SHxxx.62",
)


class Mines(Record):
    """A stock of mines.

    >>> str(Mines(t_bombs=1, dummies=2))
    '1 T-bomb and 2 dummies'
    """

    t_bombs: Annotated[int, Field("The number of T-bombs", 0, MAX_MINES)] = 0
    dummies: Annotated[int, Field("The number of dummies", 0, MAX_MINES)] = 0

    def __str__(self) -> str:
        stock = (self.t_bombs, "T-bomb", "T-bombs"), (self.dummies, "dummy", "dummies")
        held = [f"{count} {one if count == 1 else many}" for count, one, many in stock if count]
        return " and ".join(held) or "no mines"


Stocks = Annotated[tuple[Mines, ...], Field("A chit's mines", 1, MAX_CHOICES)]


class MineChit(Record, Table[Stocks]):
    """For each chit from 1 to 6, the stocks among which the Klingon chooses."""

    choices: Annotated[tuple[Stocks, ...], Field("The mine chits", len(FACES), len(FACES))]
    rule: Annotated[str, Field("A table's rule number")] = "SHxxx.431"

    title = "Mine chit"

    def __post_init__(self) -> None:
        self.fill("d6", zip(self.choices))

    def draw(self, dice: Dice) -> int:
        """The number on a chit drawn from the cup."""
        return Dice.given(dice).roll("the mine chit")

    def lookup(self, chit: Whole, column: Column = None) -> Stocks:
        """The Klingon's choices on this chit.

        >>> [str(mines) for mines in MINE_CHIT.lookup(2)]
        ['1 T-bomb', '1 dummy']
        """
        return super().lookup(read_die(chit, "The mine chit"), column)


MINE_CHIT = MineChit(
    (
        *[(Mines(t_bombs=1), Mines(dummies=1))] * 3,  # 1-3
        *[(Mines(t_bombs=1, dummies=1),)] * 2,  # 4-5
        (Mines(t_bombs=2, dummies=1), Mines(t_bombs=1, dummies=2)),  # 6
    )
)
