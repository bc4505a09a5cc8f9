"""Exact odds of what the Klingon starts with: its drones (SHxxx.432) and mines (SHxxx.431)."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from .. import parse
from ..errors import RuleError
from ..odds import MAX_SUMMED, Distribution, Number, chance_over, sum_of_draws, sum_of_rolls
from .drones import CHIT_SETS, DICE_PAIRS, DRONE_COUNT, TOTALS, Drone, DroneTable
from .fields import instance
from .mines import Mines
from .rules import Rules, read_rules

_WAYS_TO_ROLL = tuple(map(Counter(map(sum, DICE_PAIRS)).__getitem__, TOTALS))


def total_cost(
    table: DroneTable | None = None,
    count: object = DRONE_COUNT,
    *,
    chits: object = False,
    rules: Rules | None = None,
) -> Distribution[Fraction]:
    """What a load of drones costs, rolled with dice or drawn from the 144 chits.

    Without a `table`, it is the main table of the `rules`.

    >>> total_cost().mean, total_cost(count=144, chits=True).outcomes
    (Fraction(21, 1), (Fraction(189, 1),))
    """
    return _total([drone.cost for drone in _read_table(table, rules).drones], count, chits)


def special_drones(
    table: DroneTable | None = None,
    count: object = DRONE_COUNT,
    *,
    chits: object = False,
    special: Callable[[Drone], object] | None = None,
    rules: Rules | None = None,
) -> Distribution[int]:
    """How many drones of a load are not the standard type I, or else pass the test `special`.

    >>> special_drones(count=9).mean
    Fraction(5, 1)
    """
    table = _read_table(table, rules)
    if special is not None and not callable(special):
        raise RuleError(f"special must be a test of a drone; got {parse.quoted(special)}.")
    counted = (special(drone) if special else drone != table.standard for drone in table.drones)
    return _total([1 if counts else 0 for counts in counted], count, chits)


def threshold_chances(
    table: DroneTable | None = None,
    count: object = DRONE_COUNT,
    *,
    chits: object = False,
    other_supplies: object = 0,
    rules: Rules | None = None,
) -> dict[Fraction, Fraction]:
    """(SHxxx.5) For each supply threshold, the chance that spending `count` drones goes over it.

    The drones are taken as they come. `other_supplies` is whatever else the Klingon spends,
    less the Kzinti's options, so it may be negative.

    >>> threshold_chances(count=1, other_supplies="8,25")[Fraction(10)]
    Fraction(1, 9)
    """
    cost = total_cost(table, count, chits=chits, rules=rules)
    other = parse.amount(other_supplies, "The other supplies", low=-parse.MAX_AMOUNT)
    return {
        threshold: chance_over(cost, threshold - other if other else threshold)
        for threshold in read_rules(rules).thresholds
        if threshold
    }


def mine_choices(*, rules: Rules | None = None) -> Distribution[str]:
    """What the mine chit offers, in words.

    >>> mine_choices().chance("1 T-bomb or 1 dummy")
    Fraction(1, 2)
    """
    chits = read_rules(rules).mine_chit.choices
    return Distribution([" or ".join(map(str, stocks)) for stocks in chits])


def mines(prefer: object = "T-bombs", *, rules: Rules | None = None) -> Distribution[Mines]:
    """The mines of a Klingon who, given a choice, takes the most T-bombs or the most dummies.

    >>> mines(prefer="dummies").map(lambda stock: stock.t_bombs).mean
    Fraction(1, 2)
    """
    kind = parse.choice(prefer, "The mines preferred", {"T-bombs": "t_bombs", "dummies": "dummies"})
    chits = read_rules(rules).mine_chit.choices
    return Distribution([max(stocks, key=lambda stock: getattr(stock, kind)) for stocks in chits])


def _total(amounts: list[Number], count: object, chits: object) -> Distribution[Number]:
    if parse.flag(chits, "Whether to draw chits"):
        cup = [(each, CHIT_SETS * ways) for each, ways in zip(amounts, _WAYS_TO_ROLL, strict=True)]
        return sum_of_draws(cup, count)
    drones = parse.whole(count, "The number of drones", 0, MAX_SUMMED)
    return sum_of_rolls(list(zip(amounts, _WAYS_TO_ROLL, strict=True)), drones)


def _read_table(table: object, rules: Rules | None) -> DroneTable:
    printed_or_house = read_rules(rules).drones
    return printed_or_house if table is None else instance(table, "The drone table", DroneTable)
