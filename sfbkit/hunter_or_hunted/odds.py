"""Exact odds of what the Klingon starts with: its drones (SHxxx.432) and mines (SHxxx.431)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm

from .. import odds, parse
from ..odds import MAX_SUMMED, Distribution, chance_over, sum_of_draws, sum_of_rolls, tally
from ..parse import Number, RuleError, Whole
from .drones import CHIT_SETS, DRONE_COUNT, Drone, DroneTable, Mines
from .loadout import stowed
from .rules import Rules
from .setup import MAX_RACK_SIZE, MAX_RACKS

MAX_LAUNCH_STEPS = 2_000_000  # only costs with many decimal places come near

RACKS = {"rolled": "As rolled", "dearest": "Dearest legal", "cheapest": "Cheapest"}


def total_cost(
    table: DroneTable | None = None,
    count: Whole = DRONE_COUNT,
    *,
    chits: bool = False,
    rules: Rules | None = None,
) -> Distribution[Fraction]:
    """What a load of drones costs, rolled with dice or drawn from the 144 chits.

    Without a `table`, it is the main table of the `rules`.

    >>> total_cost().mean, total_cost(count=144, chits=True).outcomes
    (Fraction(21, 1), (Fraction(189, 1),))
    """
    return _total([(d.cost, ways) for d, ways in _table(table, rules).weights()], count, chits)


def launch_cost(
    count: Whole = DRONE_COUNT // 2,
    racks: str = "rolled",
    downgraded: Whole = 0,
    *,
    table: DroneTable | None = None,
    chits: bool = False,
    slots: Whole = DRONE_COUNT // 2,
    rules: Rules | None = None,
) -> Distribution[Fraction]:
    """(SHxxx.432) What the first `count` launches cost: the racks' drones, and then their reloads.

    With `racks="dearest"`, the racks hold the dearest legal drones, and the dearest go first.
    With "cheapest", they hold the cheapest, and the cheapest go first. Before they are filled, the
    `downgraded` dearest drones of the load become type I, unless they cost no more than that.
    With "rolled", drones go as they come, whatever their reloads, and the downgrades are made
    among those launched. `slots` is the number of drones that the racks hold in all.

    >>> [round(float(launch_cost(8, racks).chance(lambda cost: cost <= 10)), 3) for racks in RACKS]
    [0.398, 0.479, 0.989]
    """
    table, racks = _table(table, rules), read_racks(racks)
    carried = 2 * parse.whole(slots, "The number of rack slots", 0, MAX_RACKS * MAX_RACK_SIZE)
    count = parse.whole(count, "The number of launches", 0, carried)
    downgraded = parse.whole(downgraded, "The number of drones downgraded", 0, carried)
    if racks == "rolled":
        return _ranked_cost(table, count, range(count), downgraded, chits)
    racked, stored = stowed(list(range(carried)), racks == "dearest")
    order = racked + stored if racks == "dearest" else racked[::-1] + stored[::-1]
    return _ranked_cost(table, carried, order[:count], downgraded, chits)


def read_racks(racks: object) -> str:
    """One of RACKS, by its name or its words."""
    names = {spelling: name for name, words in RACKS.items() for spelling in (name, words.lower())}
    return parse.choice(racks, "The way to fill the racks", names)


def special_drones(
    table: DroneTable | None = None,
    count: Whole = DRONE_COUNT,
    *,
    chits: bool = False,
    special: Callable[[Drone], object] | None = None,
    rules: Rules | None = None,
) -> Distribution[int]:
    """How many drones of a load are not the standard type I, or else pass the test `special`.

    >>> special_drones(count=9).mean
    Fraction(5, 1)
    """
    table = _table(table, rules)
    if special is not None and not callable(special):
        raise RuleError(f"special must be a test of a drone; got {parse.quoted(special)}.")
    counts = special or table.standard.__ne__
    return _total([(1 if counts(d) else 0, ways) for d, ways in table.weights()], count, chits)


def threshold_chances(
    table: DroneTable | None = None,
    count: Whole = DRONE_COUNT,
    *,
    chits: bool = False,
    other_supplies: Number = 0,
    rules: Rules | None = None,
) -> dict[Fraction, Fraction]:
    """(SHxxx.5) For each supply threshold, the chance that spending `count` drones goes over it.

    The drones are taken as they come; `launch_cost` lets the Klingon choose. `other_supplies` is
    whatever else the Klingon spends, less the Kzinti's options, so it may be negative.

    >>> threshold_chances(count=1, other_supplies="8,25")[Fraction(10)]
    Fraction(1, 9)
    """
    cost = total_cost(table, count, chits=chits, rules=rules)
    other = parse.amount(other_supplies, "The other supplies", low=-parse.MAX_AMOUNT)
    return {
        threshold: chance_over(cost, threshold - other)
        for threshold in Rules.given(rules).thresholds
        if threshold
    }


def mine_choices(*, rules: Rules | None = None) -> Distribution[str]:
    """What the mine chit offers, in words.

    >>> mine_choices().chance("1 T-bomb or 1 dummy")
    Fraction(1, 2)
    """
    return Rules.given(rules).mine_chit.odds().map(lambda stocks: " or ".join(map(str, stocks)))


def mines(prefer: str = "T-bombs", *, rules: Rules | None = None) -> Distribution[Mines]:
    """The mines of a Klingon who, given a choice, takes the most T-bombs or the most dummies.

    >>> mines(prefer="dummies").map(lambda stock: stock.t_bombs).mean
    Fraction(1, 2)
    """
    kind = parse.choice(prefer, "The mines preferred", {"T-bombs": "t_bombs", "dummies": "dummies"})
    chits = Rules.given(rules).mine_chit.odds()
    return chits.map(lambda stocks: max(stocks, key=lambda stock: getattr(stock, kind)))


def _total(
    weights: list[tuple[odds.Number, int]], count: Whole, chits: bool
) -> Distribution[odds.Number]:
    if parse.flag(chits, "Whether to draw chits"):
        return sum_of_draws([(each, CHIT_SETS * ways) for each, ways in weights], count)
    return sum_of_rolls(weights, parse.whole(count, "The number of drones", 0, MAX_SUMMED))


def _ranked_cost(
    table: DroneTable, drones: int, ranks: Sequence[int], downgraded: int, chits: bool
) -> Distribution[Fraction]:
    """The cost of some of a load's drones, picked by their rank from the dearest.

    It deals out the load one price at a time, from the top, so each drone's rank is known as it
    is dealt. The first to be dealt are downgraded, and rank with the standard drones.
    """
    chits, plain = parse.flag(chits, "Whether to draw chits"), table.standard.cost
    prices = Counter({plain: 0})
    for drone, ways in table.weights():
        prices[drone.cost] += ways
    scale = lcm(*(price.denominator for price in prices))
    picked = list(accumulate((rank in ranks for rank in range(drones)), initial=0))
    by_dealt: list[dict[int, int]] = [{0: 1}] + [{}] * drones  # the ways to reach each total
    work = 0
    for price, ways in sorted(prices.items(), reverse=True):
        work += sum(len(totals) * (drones + 1 - dealt) for dealt, totals in enumerate(by_dealt))
        if work > MAX_LAUNCH_STEPS:
            raise RuleError(
                "These odds would take too long to work out exactly. "
                "Use fewer drones, or rounder costs that lie closer together."
            )
        before, by_dealt = by_dealt, [defaultdict(int) for _ in by_dealt]
        parts = int(price * scale)
        unranked_before, unranked = downgraded * (price >= plain), downgraded * (price > plain)
        for dealt, totals in enumerate(before):
            already = picked[max(0, dealt - unranked_before)]
            for more in range(drones + 1 - dealt):
                luck = (
                    comb(CHIT_SETS * ways, more) if chits else comb(dealt + more, more) * ways**more
                )
                cost = parts * (picked[max(0, dealt + more - unranked)] - already)
                after = by_dealt[dealt + more]
                for total, weight in totals.items() if luck else ():
                    after[total + cost] += weight * luck
    return tally((Fraction(total, scale), weight) for total, weight in by_dealt[-1].items())


def _table(table: DroneTable | None, rules: Rules | None) -> DroneTable:
    main = Rules.given(rules).drones
    return main if table is None else parse.instance(table, "The drone table", DroneTable)
