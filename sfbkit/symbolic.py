"""Closed forms, derived by sympy from the same tables that the games use.

Importing sympy is slow, so nothing else in the library imports this module.

The symbols: `x` marks the outcome in a generating function, `n` counts drones, attacks or rolls,
`d` is a die, `h` the hexes last moved, `t` turns, `V` the BPV, and `p` one kill roll's chance.
"""

from fractions import Fraction
from operator import itemgetter
from typing import Any, TypeAlias

import sympy
from sympy.concrete.gosper import gosper_sum
from sympy.polys.matrices import DomainMatrix

from . import hunter_or_hunted as hoh
from . import parse
from . import space_hunter as sh
from .dice import MAX_DICE_IN_POOL
from .hunter_or_hunted import odds as duel_odds
from .hunter_or_hunted.drones import CHIT_SETS, DICE_PAIRS
from .odds import MAX_SUMMED, Distribution
from .parse import RuleError
from .space_hunter import odds as hunter_odds
from .space_hunter.chart import MAX_CHART_ROWS, MAX_JUMP
from .space_hunter.setup import HUNTER_HEX

Formula: TypeAlias = Any  # sympy's expressions carry no type hints

MAX_TERMS = 500
MAX_SYMBOL_VALUE = 100_000

x, V, p = sympy.symbols("x V p", positive=True)
n, d, h, t = sympy.symbols("n d h t", integer=True, positive=True)
_SPANS = {
    p: (0, 1),
    d: (1, MAX_CHART_ROWS + MAX_DICE_IN_POOL),
    h: (1, MAX_JUMP),
    n: (0, MAX_SUMMED),
}
_CELLS_IN_A_SUM = 64
_USUAL = {x: 1, p: sympy.Rational(1, 2), n: 1, d: 1, h: 1, t: 1}


def generating_function(odds: Distribution[Any]) -> Formula:
    """The sum, over a distribution's outcomes, of each one's chance times x to its power.

    >>> generating_function(Distribution([0, 2, 2]))
    (2*x**2 + 1)/3
    """
    if not isinstance(odds, Distribution) or len(odds) > MAX_TERMS:
        raise RuleError(
            f"A generating function needs a distribution of at most {MAX_TERMS} outcomes; "
            f"got {parse.quoted(odds)}."
        )
    if not all(isinstance(outcome, int | Fraction) for outcome in odds.outcomes):
        raise RuleError("A generating function needs outcomes that are numbers.")
    terms = (sympy.Rational(chance) * x ** sympy.Rational(k) for k, chance in odds.items())
    return sympy.factor_terms(sympy.Add(*terms), clear=True)


def mean(generating: Formula) -> Formula:
    """The mean of a generating function G, which is G'(1)."""
    return _tidy(_derivatives_at_one(generating)[0])


def variance(generating: Formula) -> Formula:
    """The variance of a generating function G, which is G''(1) + G'(1) − G'(1)²."""
    first, second = _derivatives_at_one(generating)
    return _tidy(second + first - first**2)


def load_cost(table: hoh.DroneTable | None = None, *, rules: hoh.Rules | None = None) -> Formula:
    """(SHxxx.432) The generating function of the cost of n drones, rolled with dice.

    >>> mean(load_cost()), variance(load_cost())
    (21*n/16, 275*n/2304)
    """
    one = sympy.expand(generating_function(duel_odds.total_cost(table, 1, rules=rules)))
    ways = len(DICE_PAIRS)
    return sympy.Pow(sympy.Mul(sympy.Rational(1, ways), one * ways, evaluate=False), n, False)


def chit_variance(
    table: hoh.DroneTable | None = None, *, rules: hoh.Rules | None = None
) -> Formula:
    """(SHxxx.432) The variance of the cost of n drones drawn from the cup of chits.

    Every two draws have the same covariance. Emptying the cup leaves no doubt, which fixes it.
    """
    covariance = sympy.Dummy()
    total = variance(load_cost(table, rules=rules)) + n * (n - 1) * covariance
    (fixed,) = sympy.solve(total.subs(n, CHIT_SETS * len(DICE_PAIRS)), covariance)
    return _tidy(total.subs(covariance, fixed))


def attack_formula(*, rules: sh.Rules | None = None) -> Formula:
    """(SM___.453) The simplest polynomial in d and h that gives every cell of the chart.

    >>> attack_formula()
    (7 - d)*(7 - h)
    """
    chart = sh.Rules.given(rules).fitted_chart
    if len(chart.rows) * len(chart.jumps) > MAX_TERMS:
        raise RuleError(f"A formula needs an attack chart of at most {MAX_TERMS} cells.")
    by_die, by_hexes = _powers(chart.dice.totals), _powers(chart.jumps)
    coefficients = (
        by_die.inv() * DomainMatrix.from_list(chart.rows, sympy.QQ) * by_hexes.inv().transpose()
    )
    return _tidy(sympy.Poly.from_dict(coefficients.to_Matrix().todok(), d, h).as_expr())


def total_damage(*, rules: sh.Rules | None = None) -> Formula:
    """(SM___.453) The generating function of the damage of n attacks, each of random strength.

    >>> mean(total_damage())
    49*n/4
    """
    rules = sh.Rules.given(rules)
    attack, distance = rules.fitted_chart.dice, rules.distance_dice
    # A double sum needs every cell to be as likely as any other, and is slow on a large chart.
    if attack.dice == distance.dice == 1 and attack.sides * distance.sides <= _CELLS_IN_A_SUM:
        cells = x ** attack_formula(rules=rules)
        one = sympy.Sum(cells, (d, 1, attack.sides), (h, 1, distance.sides))
        one /= attack.sides * distance.sides
    else:
        one = generating_function(sh.total_damage(rules=rules))
    return sympy.Pow(one, n, evaluate=False)


def squared_drift(*, rules: sh.Rules | None = None) -> Formula:
    """(SM___.44) The mean square of a free hunter's straight-line distance after t turns.

    A jump is as likely to go one way as the other, so the variances of the jumps simply add.

    >>> squared_drift()
    637*t/6
    """
    moves = hunter_odds.next_hex(HUNTER_HEX, rules=rules).map(HUNTER_HEX.offset_to)
    # The squared length of an axial move (a, b) is half of a² + b² + (a + b)².
    axes = (moves.map(part) for part in (itemgetter(0), itemgetter(1), sum))
    one_jump = sum(variance(generating_function(axis)) for axis in axes) / sympy.Integer(2)
    return mean(generating_function(hunter_odds.jumps(rules=rules)) ** t) * one_jump


def damage_to_kill(*, rules: sh.Rules | None = None) -> Formula:
    """(SM___.7) N, the damage that earns the first kill roll, for a BPV of V.

    >>> damage_to_kill()
    floor(16*V/5)
    """
    rules = sh.Rules.given(rules)
    return sympy.floor(V / rules.standard_bpv * rules.kill_damage)


def kill_rolls() -> Formula:
    """(SM___.5) The generating function of the number of kill rolls, each with a chance of p.

    A roll either kills, or leaves the player as before.

    >>> mean(kill_rolls())
    1/p
    """
    rolls = sympy.Dummy()
    (solved,) = sympy.solve(sympy.Eq(rolls, x * (p + (1 - p) * rolls)), rolls)
    return _tidy(solved)


def kill_chance() -> Formula:
    """(SM___.5) The chance that n kill rolls are enough.

    >>> kill_chance()
    1 - (1 - p)**n
    """
    roll, miss = sympy.Dummy(integer=True), sympy.Dummy(positive=True)
    series = gosper_sum((1 - miss) * miss ** (roll - 1), (roll, 1, n))
    return sympy.expand(sympy.simplify(series)).subs(miss, 1 - p)


def damage_for_the_kill(*, rules: sh.Rules | None = None) -> Formula:
    """(SM___.5) The mean damage scored by the kill, if none is wasted, in terms of V and p.

    N earns the first roll. Each later one costs the top of the column of a jump of random length.
    """
    rules = sh.Rules.given(rules)
    tops = Distribution(rules.distance_dice.ways()).map(rules.fitted_chart.maximum)
    each_roll = mean(generating_function(tops))
    return damage_to_kill(rules=rules) + each_roll * _tidy(mean(kill_rolls()) - 1)


def value(formula: Formula, **symbols: parse.Number) -> Fraction:
    """A formula's exact value, given a number for each of its symbols.

    >>> value(kill_chance(), n=2, p="1/6")
    Fraction(11, 36)
    """
    known = {symbol.name: symbol for symbol in _read_formula(formula).free_symbols}
    if missing := sorted(known.keys() - symbols.keys()):
        raise RuleError(f"This formula also needs a value for {', '.join(missing)}.")
    numbers = {symbol: _read_value(symbol, symbols[name]) for name, symbol in known.items()}
    result = formula.subs(numbers).doit()
    if not result.is_Rational:
        raise RuleError("With those values, the formula does not come to a fraction.")
    return Fraction(result.p, result.q)


def _powers(points: range) -> Formula:
    """The Vandermonde matrix, which turns a polynomial's coefficients into its values."""
    return DomainMatrix.from_list([[at**k for k in range(len(points))] for at in points], sympy.QQ)


def _read_value(symbol: Formula, given: object) -> Formula:
    low, high = _SPANS.get(symbol, (0, MAX_SYMBOL_VALUE))
    read = parse.whole if symbol.is_integer else parse.amount
    return sympy.Rational(read(given, symbol.name, low, high))


def _read_formula(formula: object) -> Formula:
    if not isinstance(formula, sympy.Expr):
        raise RuleError(f"A formula must be a sympy expression; got {parse.quoted(formula)}.")
    return formula


def _derivatives_at_one(generating: Formula) -> tuple[Formula, Formula]:
    if not _read_formula(generating).has(x) and generating != 1:
        raise RuleError("That formula has no x in it, so it is not a generating function.")
    base, exponent = generating.as_base_exp()
    if exponent != 1 and not exponent.has(x):
        # Two derivatives need only the base's first three Taylor terms, which is far quicker.
        first, second = _derivatives_at_one(base)
        taylor = base.doit().subs(x, 1) + first * (x - 1) + second * (x - 1) ** 2 / 2
        generating = taylor**exponent
    free = sympy.Dummy()  # knowing that x is positive, sympy would study the sign of every factor
    slope = generating.doit().xreplace({x: free}).diff(free)
    return slope.subs(free, 1), slope.diff(free).subs(free, 1)


def _tidy(formula: Formula) -> Formula:
    """A formula factored, with each factor written so that it is usually positive."""
    factors = sympy.Mul.make_args(sympy.factor(formula))
    flipped = [bool(factor.is_Add and factor.subs(_USUAL).is_negative) for factor in factors]
    upright = (-factor if flip else factor for factor, flip in zip(factors, flipped, strict=True))
    return sympy.Mul((-1) ** sum(flipped), *upright)
