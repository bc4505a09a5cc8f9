from fractions import Fraction

import pytest
import sympy
from icepool import d6
from support.peer import JUMP, MAIN_COSTS, Y80_COSTS, drone, exact

from sfbkit import RuleError, symbolic
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit.hunter_or_hunted import odds as duel_odds
from sfbkit.odds import Distribution
from sfbkit.space_hunter import odds as hunter_odds
from sfbkit.space_hunter.chart import AttackTable
from sfbkit.symbolic import d, h, mean, n, p, value, variance, x


def terms(generating):
    """An expanded generating function as (outcome, chance) pairs."""
    pairs = (term.as_coeff_exponent(x) for term in sympy.expand(generating.doit()).args)
    return tuple(sorted((value(power), value(chance)) for chance, power in pairs))


@pytest.mark.parametrize(
    ("table", "costs"),
    [
        (hoh.DRONES, MAIN_COSTS),
        (hoh.DRONES_Y80, Y80_COSTS),
        (hoh.DRONES.with_cost("Type III", "7/3"), ["7/3", *MAIN_COSTS[1:]]),
    ],
)
def test_three_methods_agree_on_a_load(table, costs):
    formula, peer = symbolic.load_cost(table), 16 @ drone(costs)
    assert terms(formula.subs(n, 4)) == table.total_cost(4).items() == exact(4 @ drone(costs))
    assert value(mean(formula), n=16) == table.total_cost().mean == peer.mean()
    assert value(variance(formula), n=16) == table.total_cost().variance == peer.variance()


@pytest.mark.parametrize("count", [1, 16, 144])
def test_the_variance_of_chits(count):
    counted = duel_odds.total_cost(count=count, chits=True).variance
    assert value(symbolic.chit_variance(), n=count) == counted


def test_the_chart_is_a_product():
    assert symbolic.attack_formula() == (7 - d) * (7 - h)


def test_a_house_chart_gets_its_own_formula():
    chart = AttackTable.from_formula(lambda die, hexes: die * die + 3 * hexes)
    assert symbolic.attack_formula(rules=sh.Rules(attack_chart=chart)) == d**2 + 3 * h


def test_three_methods_agree_on_damage():
    formula, peer = symbolic.total_damage(), 10 @ (d6 * d6)
    assert terms(formula.subs(n, 2)) == sh.total_damage(2).items() == exact(2 @ (d6 * d6))
    assert value(mean(formula), n=10) == sh.total_damage(10).mean == peer.mean()
    assert value(variance(formula), n=10) == sh.total_damage(10).variance == peer.variance()


def test_the_squared_drift_agrees_with_icepool():
    def squared(jumps):
        return (jumps @ JUMP).map(lambda move: sum(c * c for c in move) // 2, star=False).mean()

    assert squared(3) == 3 * squared(1)
    assert value(symbolic.squared_drift(), t=2) == (4 @ d6).mean() * squared(1)


@pytest.mark.parametrize(("bpv", "needed"), [(125, 400), (145, 464), (285, 912), ("99,9", 319)])
def test_the_damage_to_kill(bpv, needed):
    assert value(symbolic.damage_to_kill(), V=bpv) == sh.damage_to_kill(bpv) == needed


def test_the_kill_rolls():
    rolls = symbolic.kill_rolls()
    assert (mean(rolls), variance(rolls)) == (1 / p, (1 - p) / p**2)
    first_five = sympy.series(rolls.subs(p, sympy.Rational(1, 6)), x, n=6).removeO()
    assert terms(first_five) == hunter_odds.kill_rolls().items()[:5]
    chance = value(symbolic.kill_chance(), n=9, p="1/6")
    assert chance == hunter_odds.kill_chance(9) == 1 - Fraction(5, 6) ** 9


def test_the_damage_for_a_kill():
    top_row = Fraction(36 + 30 + 24 + 18 + 12 + 6, 6)
    assert value(symbolic.damage_for_the_kill(), V=125, p="1/6") == 400 + 5 * top_row
    house = sh.Rules(kill_damage=200, attack_chart=[[10] * 6] * 6)
    assert value(symbolic.damage_for_the_kill(rules=house), V=250, p="1/2") == 410


def test_a_certain_outcome():
    certain = symbolic.generating_function(Distribution([3]))
    assert (certain, mean(certain), variance(certain)) == (x**3, 3, 0)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: value(symbolic.kill_chance(), n=2), "needs a value for p"),
        (lambda: value(1 / p, p=0), "does not come to a fraction"),
        (lambda: value(n, n="abc"), "must be a number"),
        (lambda: mean("x**2"), "sympy expression"),
        (lambda: symbolic.generating_function(Distribution(["hit"])), "numbers"),
        (lambda: symbolic.generating_function(sh.total_damage(100)), "at most 500"),
    ],
)
def test_refusals_name_their_cause(ask, cause):
    with pytest.raises(RuleError, match=cause):
        ask()


@pytest.mark.parametrize(
    ("symbols", "cause"),
    [
        ({"p": 5}, "p cannot be more than 1"),
        ({"n": 2.5}, "n must be a whole"),
        ({"d": 0}, "d must be a whole number from 1"),
    ],
)
def test_a_symbol_takes_only_values_that_it_can_stand_for(symbols, cause):
    with pytest.raises(RuleError, match=cause):
        symbolic.value(symbolic.p * symbolic.n * symbolic.d, **{"p": 1, "n": 1, "d": 1} | symbols)


def test_a_formula_with_no_x_has_no_mean():
    with pytest.raises(RuleError, match="not a generating function"):
        symbolic.mean(symbolic.damage_to_kill())
