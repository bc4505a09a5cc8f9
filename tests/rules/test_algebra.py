"""Operators on distributions, and the way to icepool and back."""

import operator
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d6
from support.peer import Y80_COSTS, drone, exact

from sfbkit import RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit.odds import Distribution
from sfbkit.space_hunter.odds import next_hex

D6 = Distribution(range(1, 7))
amounts = (st.integers(-20, 20) | st.fractions(-3, 3, max_denominator=4)).filter(bool)
tables = st.dictionaries(amounts, st.integers(1, 9), min_size=1, max_size=5)
NAMES = "add", "sub", "mul", "floordiv", "mod", "lt", "le", "gt", "ge"


@settings(max_examples=30)
@given(tables, tables, amounts)
def test_every_operator_agrees_with_icepool(first, second, number):
    ours, other, theirs = Distribution(first), Distribution(second), Die(first)
    for apply in (getattr(operator, name) for name in NAMES):
        assert apply(ours, other).items() == exact(apply(theirs, Die(second)))
        assert apply(ours, number).items() == exact(apply(theirs, number))
        assert apply(number, ours).items() == exact(apply(Die([number]), theirs))
    for apply in operator.neg, abs, (lambda odds: odds**3), (lambda odds: 3 @ odds):
        assert apply(ours).items() == exact(apply(theirs))


def test_division_is_exact():
    assert (D6 / 3).outcomes == tuple(Fraction(face, 3) for face in range(1, 7))
    assert (1 / D6).mean == Fraction(49, 120)
    assert (D6 / D6).chance(1) == Fraction(1, 6)


@pytest.mark.parametrize("two", [2, 2.0, " 2 ", np.int64(2), np.float32(2), Fraction(2)])
def test_a_number_may_be_in_any_spelling(two):
    assert (two - D6).outcomes == (-4, -3, -2, -1, 0, 1)
    assert two * D6 == D6 * two == Distribution(range(2, 13, 2))


def test_whole_numbers_stay_whole():
    many = Distribution(range(20))
    for odds in many + many, many - 1, -many, many * D6, (D6 > 3) + (D6 > 3):
        assert {type(outcome) for outcome in odds.outcomes} == {int}


def test_long_sums_agree_with_icepool():
    main, y80 = hoh.DRONES.total_cost(9), hoh.DRONES_Y80.total_cost(7)
    assert (main + main).items() == exact(18 @ drone())
    assert (main - y80).items() == exact(9 @ drone() - 7 @ drone(Y80_COSTS))
    for faces in range(-30, 30, 3), [n**5 for n in range(12)]:
        assert (main + Distribution(faces)).items() == exact(9 @ drone() + Die(list(faces)))


def test_a_sum_need_not_pair_every_outcome():
    total = Distribution(range(5000)) + Distribution(range(4000))
    assert (len(total), total.chance(2)) == (8999, Fraction(3, 20_000_000))


def test_odds_go_to_icepool_and_come_back():
    load = hoh.DRONES.total_cost(4)
    assert load.to_icepool().equals(4 @ drone())
    for odds in load, Distribution(["hit", "miss", "miss"]), D6 > 2, next_hex("3015"):
        assert Distribution(odds.to_icepool()) == odds
    assert Distribution(d6.lowest(2)).chance(1) == Fraction(11, 36)
    assert D6 - d6 == D6 - D6


def test_icepool_is_imported_only_on_demand():
    code = (
        "import sys; from sfbkit.odds import Distribution as D; odds = D([1, 2]) - 1;"
        "print('icepool' in sys.modules); odds.to_icepool(); print('icepool' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"True"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: D6 // (D6 - 1), "divide by 0"),
        (lambda: D6 / 0, "divide by 0"),
        (lambda: D6 * (1 / 3), "not exact"),
        (lambda: D6**101, "power"),
        (lambda: D6 - "many", "must be a number"),
        (lambda: -Distribution(["hit"]), "not all numbers"),
        (lambda: 2 * Distribution(["hit"]), "not all numbers"),
        (lambda: max(D6, D6), "not a yes or no"),
        (lambda: 2 < D6 < 5, "not a yes or no"),
        (lambda: hoh.DRONES.odds().to_icepool(), "can be sorted"),
    ],
)
def test_refusals_name_their_cause(ask, cause):
    with pytest.raises(RuleError, match=cause):
        ask()
