"""Odds with the Klingon's choices in them, against listing every load."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.peer import MAIN_COSTS, drone, exact

from sfbkit import RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit.hunter_or_hunted.drones import Drone, DroneTable
from sfbkit.hunter_or_hunted.odds import launch_cost, total_cost
from sfbkit.odds import Distribution


def every_load(costs, size, chits):
    """Each load's costs, from the cheapest, and the ways to get it."""
    one = drone(costs)
    for load in combinations_with_replacement(one.outcomes(), size):
        kinds = [(one.quantity(cost), n) for cost, n in Counter(load).items()]
        rolled = factorial(size) * prod(Fraction(ways**n, factorial(n)) for ways, n in kinds)
        yield load, prod(comb(4 * ways, n) for ways, n in kinds) if chits else rolled


def legal_racks(load):
    """By trial: each half of a sorted load that the other half can stand behind."""
    for places in combinations(range(len(load)), len(load) // 2):
        racked = [load[at] for at in places]
        stored = [cost for at, cost in enumerate(load) if at not in places]
        if all(ready <= reload for ready, reload in zip(racked, stored, strict=True)):
            yield racked, stored


@settings(max_examples=40, deadline=None)
@given(
    costs=st.lists(st.sampled_from(["0", "1", "1.5", "7/3"]), min_size=11, max_size=11),
    plain=st.sampled_from([0, 1, Fraction(5, 4), 3]),
    racks=st.sampled_from(["rolled", "dearest", "cheapest"]),
    count=st.integers(0, 6),
    downgraded=st.integers(0, 6),
    chits=st.booleans(),
)
def test_any_table_agrees_with_trying_every_load(costs, plain, racks, count, downgraded, chits):
    counted = Counter()
    for load, ways in every_load(costs, count if racks == "rolled" else 6, chits):
        kept = max(0, len(load) - downgraded)
        order = sorted([*load[:kept], *(min(cost, plain) for cost in load[kept:])])
        if racks == "dearest":
            racked, stored = max(legal_racks(order), key=lambda halves: sum(halves[0]))
            order = racked[::-1] + stored[::-1]
        counted[sum(order[:count])] += ways
    drones = [Drone(f"Drone {n}", cost) for n, cost in enumerate(costs)]
    rules = hoh.Rules(drones=DroneTable(drones, standard=Drone("Plain", plain)))
    ours = launch_cost(count, racks, downgraded, chits=chits, slots=3, rules=rules)
    assert ours == Distribution(counted)


def test_the_printed_table_agrees_with_icepool():
    pool = drone(MAIN_COSTS).pool(16)
    assert launch_cost(8, racks="cheapest").items() == exact(pool.lowest(8).sum())
    assert launch_cost(8, racks="dearest").items() == exact(pool[[1, 0] * 8].sum())
    assert launch_cost(8).items() == exact(8 @ drone())


@pytest.mark.parametrize("racks", ["As rolled", " dearest legal", "CHEAPEST"])
def test_a_whole_load_costs_the_same_however_it_is_stowed(racks):
    assert launch_cost(16, racks, table=hoh.DRONES_Y80) == total_cost(hoh.DRONES_Y80)
    assert launch_cost(downgraded=16, racks=racks).outcomes == (8,)


def test_refusals_name_their_cause():
    awkward = DroneTable([Drone(f"Drone {n}", 1 + Fraction(1, 20**n)) for n in range(11)])
    with pytest.raises(RuleError, match="too long"):
        launch_cost(16, table=awkward)
    with pytest.raises(RuleError, match=r"launches .* 0 to 16"):
        launch_cost(17)
    with pytest.raises(RuleError, match="fill the racks"):
        launch_cost(racks="best")
