"""Exact odds: a distribution keeps whole-number weights, and answers in Fractions."""

import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress, islice
from math import gcd, lcm
from operator import add, floordiv, ge, gt, le, lt, mod, mul
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

from . import display, parse, polynomials
from .parse import RuleError

if TYPE_CHECKING:
    import icepool

T = TypeVar("T")
U = TypeVar("U")
Number = TypeVar("Number", int, Fraction)

MAX_SUMMED = 2_500  # past about 2,700 drones, Python refuses to print a chance's digits
MAX_DRAWN = 200  # chits, if the cup has so many
MAX_PAIRS = 1_000_000  # of outcomes, in an operation that must try each pair
MAX_POWER = 100

_FEW = 8  # outcomes, which are quickest to pair one by one
_NO_OUTCOME = "An outcome must be a number, some text or a tuple."


Operand: TypeAlias = "Distribution[Any] | icepool.Die[Any] | parse.Number"
_Operator = Callable[["Distribution[Any]", Operand], "Distribution[Any]"]


def _either_way(operation: Callable[[Any, Any], Any]) -> tuple[_Operator, _Operator]:
    """An operator's methods for a distribution on its left, and on its right."""
    return (
        lambda odds, other: _paired(operation, odds, _operand(other)),
        lambda odds, other: _paired(operation, _operand(other), odds),
    )


def _comparing(compare: Callable[[Any, int], bool]) -> _Operator:
    def compared(odds: "Distribution[Any]", other: Operand) -> "Distribution[bool]":
        answers = (odds - other).map(lambda lead: compare(lead, 0))
        return _Comparison(dict(answers._pairs()))

    return compared


class Distribution(Generic[T]):
    """Outcomes and their exact chances. It never changes; each method gives a new one.

    Make one from equally likely outcomes, a dictionary of weights, or an icepool die.

    `+`, `-`, `*`, `/`, `//` and `%` take a number or an independent distribution on either side,
    and `<`, `<=`, `>` and `>=` give the odds of True and False. `-`, `abs` and `**` change each
    outcome. `3 * odds` triples one outcome, and `3 @ odds` adds up three.

    >>> two_dice = Distribution([1, 2, 3, 4, 5, 6]).sum_of(2)
    >>> two_dice.mean, two_dice.chance(12), two_dice.chance(lambda roll: roll > 9)
    (Fraction(7, 1), Fraction(1, 36), Fraction(1, 6))
    >>> (two_dice - two_dice).mean, (2 * two_dice > 20).chance(True)
    (Fraction(0, 1), Fraction(1, 12))
    >>> Distribution({"hit": 1, "miss": 2}).items()
    (('hit', Fraction(1, 3)), ('miss', Fraction(2, 3)))
    """

    # With a `_scale`, each of `_values` is the numerator of an outcome over that denominator.
    _values: tuple[Any, ...]
    _weights: tuple[int, ...]
    _scale: int | None = None
    _rolls: tuple[Sequence[tuple[Any, int]], int] | None = None  # if it came from `sum_of_rolls`

    __array_ufunc__ = None  # so that a numpy number on the left leaves the sum to this class

    def __init__(self, outcomes: Mapping[T, int | Fraction] | Iterable[T]) -> None:
        weights = _read_weights(outcomes)
        numeric = all(isinstance(outcome, int | Fraction) for outcome in weights)
        values = tuple(sorted(weights) if numeric else weights)
        vars(self).update(_values=values, _weights=tuple(map(weights.__getitem__, values)))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A distribution never changes; its methods give new ones.")

    @cached_property
    def outcomes(self) -> tuple[T, ...]:
        """Each outcome that can happen. Numbers are in rising order."""
        if self._scale is None:
            return self._values
        exact: list[Any] = [Fraction(value, self._scale) for value in self._values]
        return tuple(exact)

    @property
    def weights(self) -> tuple[int, ...]:
        """The number of ways in which each of `outcomes` can happen."""
        return self._weights

    def items(self) -> tuple[tuple[T, Fraction], ...]:
        """Each outcome with its chance."""
        ways = sum(self._weights)
        return tuple((outcome, Fraction(weight, ways)) for outcome, weight in self._pairs())

    def chance(self, event: Callable[[T], object] | T) -> Fraction:
        """The chance that a test of the outcome passes, or of one outcome in any spelling."""
        return Fraction(sum(compress(self._weights, self._tested(event))), sum(self._weights))

    @cached_property
    def mean(self) -> Fraction:
        """The average outcome."""
        return self._moment(self._numbers(), self._scale or 1)

    @property
    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        squares = [value * value for value in self._numbers()]
        return self._moment(squares, (self._scale or 1) ** 2) - self.mean**2

    def quantile(self, share: parse.Number) -> T:
        """The least outcome that is not exceeded this share of the time. 1/2 gives the median."""
        self._numbers()
        above, below = parse.amount(share, "A share", high=1).as_integer_ratio()
        wanted = -(-above * self._running[-1] // below)  # rounded up
        value = self._values[bisect_left(self._running, wanted)]
        return cast(T, value if self._scale is None else Fraction(value, self._scale))

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """The odds of something that follows from the outcome."""
        if not callable(change):
            raise RuleError(f"map needs a function of the outcome; got {parse.quoted(change)}.")
        return tally((change(outcome), weight) for outcome, weight in self._pairs())

    def given(self, event: Callable[[T], object] | T) -> "Distribution[T]":
        """The odds once it is known that an event happened."""
        return tally(compress(self._pairs(), self._tested(event)))

    def sum_of(self, count: parse.Whole) -> "Distribution[T]":
        """The total of this many independent outcomes."""
        self._numbers()
        pairs: list[Any] = list(self._pairs())
        total: Distribution[Any] = sum_of_rolls(pairs, count)
        return total

    def to_icepool(self) -> "icepool.Die[Any]":
        """These odds as an icepool die, for pools, rerolls and rolls that depend on each other.

        `Distribution(die)` comes back.

        >>> Distribution(Distribution([1, 2]).to_icepool().lowest(2)).items()
        ((1, Fraction(3, 4)), (2, Fraction(1, 4)))
        """
        import icepool  # slow to import, and on the site a download

        try:
            return icepool.Die(dict(self._pairs()))
        except TypeError:
            raise RuleError(
                "icepool needs outcomes that can be sorted; use map to turn these into numbers "
                "or text."
            ) from None

    def __add__(self, other: "Operand") -> "Distribution[Any]":
        return _added(self, _operand(other))

    def __sub__(self, other: "Operand") -> "Distribution[Any]":
        return self + -_operand(other)

    def __rsub__(self, other: "Operand") -> "Distribution[Any]":
        return -self + other

    def __neg__(self) -> "Distribution[Any]":
        values, scale = _in_parts(self)
        return _sorted([-value for value in reversed(values)], self._weights[::-1], scale)

    def __abs__(self) -> "Distribution[Any]":
        self._numbers()
        return self.map(cast(Any, abs))

    def __rmatmul__(self, count: parse.Whole) -> "Distribution[T]":
        return self.sum_of(count)

    __radd__ = __add__
    __mul__, __rmul__ = _either_way(mul)
    __truediv__, __rtruediv__ = _either_way(Fraction)
    __floordiv__, __rfloordiv__ = _either_way(floordiv)
    __mod__, __rmod__ = _either_way(mod)
    __lt__, __le__ = _comparing(lt), _comparing(le)
    __gt__, __ge__ = _comparing(gt), _comparing(ge)

    def __pow__(self, exponent: parse.Whole) -> "Distribution[Any]":
        return _paired(pow, self, _operand(parse.whole(exponent, "A power", 0, MAX_POWER)))

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution) or len(self) != len(other):
            return False
        if not (self._is_numeric and other._is_numeric):
            return dict(self.items()) == dict(other.items())
        # Numbers are in order, and the weights can be compared with no Fraction made.
        ours, theirs = self._weights, other._weights
        if any(a * theirs[0] != b * ours[0] for a, b in zip(ours, theirs, strict=True)):
            return False
        same_scale = self._scale == other._scale
        return self._values == other._values if same_scale else self.outcomes == other.outcomes

    def __hash__(self) -> int:
        return hash(frozenset(self.outcomes))

    def __repr__(self) -> str:
        size = parse.counted(len(self), "outcome")
        if not self._is_numeric:
            return f"<Distribution: {size}>"
        low, high = (Fraction(self._values[end], self._scale or 1) for end in (0, -1))
        return f"<Distribution: {size} from {parse.number(low)} to {parse.number(high)}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)

    @cached_property
    def _is_numeric(self) -> bool:
        return bool(self._scale) or all(isinstance(each, int | Fraction) for each in self._values)

    @cached_property
    def _running(self) -> list[int]:
        return list(accumulate(self._weights))

    def _pairs(self) -> Iterable[tuple[T, int]]:
        return zip(self.outcomes, self._weights, strict=True)

    def _tested(self, event: Any) -> Iterable[object]:
        if callable(event):
            return map(event, self.outcomes)
        if isinstance(event := parse.native(event), list | set | range):
            raise RuleError("Give one outcome, or a test such as lambda roll: roll in [1, 2].")
        event = _spelled_like(self.outcomes, event)
        return (outcome == event for outcome in self.outcomes)

    def _numbers(self) -> tuple[Any, ...]:
        if not self._is_numeric:
            raise RuleError("These outcomes are not all numbers; use map to turn them into some.")
        return self._values

    def _moment(self, values: Sequence[Any], scale: int) -> Fraction:
        return Fraction(sum(map(mul, values, self._weights)), sum(self._weights) * scale)


class _Comparison(Distribution[bool]):
    def __bool__(self) -> bool:
        raise RuleError(
            "Comparing distributions gives odds, not a yes or no. Ask for its chance(True). "
            "To keep the highest or lowest roll, or to mix with icepool's dice, use to_icepool()."
        )


def is_icepool(value: object) -> bool:
    """Whether this is an icepool die or deck. None can exist until icepool has been imported."""
    return isinstance(value, getattr(sys.modules.get("icepool"), "Population", ()))


def tally(pairs: Iterable[tuple[T, int]]) -> Distribution[T]:
    """The distribution of (outcome, weight) pairs, in which an outcome may come more than once."""
    weights: dict[T, int] = {}
    for outcome, weight in pairs:
        try:
            weights[outcome] = weights.get(outcome, 0) + weight
        except TypeError:
            raise RuleError(_NO_OUTCOME) from None
    return Distribution(weights)


def whole_outcomes(odds: Distribution[Any]) -> tuple[Sequence[int], int] | None:
    """The outcomes as whole numbers over one denominator, or None unless all are plain numbers.

    These are many times quicker to work with than Fractions.

    >>> whole_outcomes(Distribution([Fraction(1, 2), Fraction(2, 3)]))
    ([3, 4], 6)
    """
    if not {int, Fraction}.issuperset(map(type, odds._values)):
        return None
    values, scale = _in_parts(odds)
    return values, scale or 1


def chance_over(odds: Distribution[Number], amount: Fraction) -> Fraction:
    """The chance of an outcome above this amount, found without testing each one."""
    scale = odds._scale
    limit = amount.numerator * scale // amount.denominator if scale else amount
    return Fraction(sum(odds.weights[bisect_right(odds._numbers(), limit) :]), sum(odds.weights))


def sum_of_rolls(table: Sequence[tuple[Number, int]], count: parse.Whole) -> Distribution[Number]:
    """The total of `count` independent rolls on a table of (amount, weight) pairs."""
    rolls = parse.whole(count, "The number of rolls", 0, MAX_SUMMED)
    total = _totals(table, rolls, polynomials.power)
    vars(total)["_rolls"] = tuple(table), rolls
    return total


def sum_of_draws(cup: Sequence[tuple[Number, int]], count: parse.Whole) -> Distribution[Number]:
    """The total of `count` chits, none put back, from a cup of (amount, copies) pairs.

    >>> sum_of_draws([(1, 2), (5, 1)], 2).items()
    ((2, Fraction(1, 3)), (6, Fraction(2, 3)))
    """
    chits = sum(copies for _, copies in cup)
    drawn = parse.whole(count, "The number of chits drawn", 0, min(chits, MAX_DRAWN))
    return _totals(cup, drawn, polynomials.choose)


def _totals(
    table: Sequence[tuple[Number, int]],
    count: int,
    combine: Callable[[dict[int, int], int], list[int]],
) -> Distribution[Number]:
    amounts, ways = zip(*table, strict=True)
    numerators, scale = _over_one_denominator(amounts)
    low, step, terms = polynomials.on_lattice(numerators, ways)
    weights = combine(terms, count)
    totals = range(low * count, low * count + step * len(weights), step)
    return _sorted(totals, weights, scale if scale > 1 or type(table[0][0]) is Fraction else None)


def _sorted(values: Iterable[int], weights: Sequence[int], scale: int | None) -> Distribution[Any]:
    """From outcomes that are sorted and sound already: checking costs more than finding them."""
    result: Distribution[Any] = Distribution.__new__(Distribution)
    kept = tuple(compress(values, weights))
    vars(result).update(_values=kept, _weights=tuple(filter(None, weights)), _scale=scale)
    return result


def _in_parts(odds: Distribution[Any]) -> tuple[Sequence[int], int | None]:
    """The outcomes' numerators, and their one denominator if any of them is a Fraction."""
    values = odds._numbers()
    if odds._scale or {int}.issuperset(map(type, values)):
        return values, odds._scale
    numerators, scale = _over_one_denominator(values)
    return numerators, scale if any(isinstance(value, Fraction) for value in values) else None


def _operand(value: Any) -> Distribution[Any]:
    if isinstance(value := parse.native(value), Distribution):
        return value
    if is_icepool(value):
        return Distribution(value)
    if isinstance(value, int | Fraction):
        return Distribution([value])
    return Distribution([_unrounded(value, "An amount", low=-parse.MAX_AMOUNT)])


def _added(one: Distribution[Any], other: Distribution[Any]) -> Distribution[Any]:
    """Pairing every outcome costs the square of their number, so that is the last resort."""
    many = min(len(one), len(other)) > _FEW
    if many and one._rolls and other._rolls and one._rolls[0] == other._rolls[0]:
        with suppress(RuleError):  # past the limits of one sum, the ways below may still serve
            return sum_of_rolls(one._rolls[0], one._rolls[1] + other._rolls[1])
    (ours, our_scale), (theirs, their_scale) = _in_parts(one), _in_parts(other)
    scale = lcm(our_scale or 1, their_scale or 1)
    ours = [value * (scale // (our_scale or 1)) for value in ours]
    theirs = [value * (scale // (their_scale or 1)) for value in theirs]
    in_parts = scale if our_scale or their_scale else None
    if many:
        step = gcd(*(value - values[0] for values in (ours, theirs) for value in values))
        first, second = (
            {(value - values[0]) // step: ways for value, ways in zip(values, weights, strict=True)}
            for values, weights in [(ours, one.weights), (theirs, other.weights)]
        )
        dense = max(first) + max(second) < len(one) * len(other)
        if dense and (found := polynomials.product(first, second)):
            totals = range(ours[0] + theirs[0], ours[-1] + theirs[-1] + 1, step)
            return _sorted(totals, found, in_parts)
    paired = _paired(add, _sorted(ours, one.weights, None), _sorted(theirs, other.weights, None))
    return _sorted(paired.outcomes, paired.weights, in_parts)


def _paired(
    operation: Callable[[Any, Any], Any], one: Distribution[Any], other: Distribution[Any]
) -> Distribution[Any]:
    if len(one._numbers()) * len(other._numbers()) > MAX_PAIRS:
        raise RuleError(f"These odds would pair more than {MAX_PAIRS:,} outcomes.")
    theirs = list(other._pairs())
    try:
        return tally(
            (operation(a, b), ways * more) for a, ways in one._pairs() for b, more in theirs
        )
    except ZeroDivisionError:
        raise RuleError("That could divide by 0. Use given to leave that outcome out.") from None


def _over_one_denominator(amounts: Sequence[Any]) -> tuple[list[int], int]:
    ratios = [amount.as_integer_ratio() for amount in amounts]
    scale = lcm(*[below for _, below in ratios])
    return [above * (scale // below) for above, below in ratios], scale


def _spelled_like(outcomes: Sequence[Any], asked: Any) -> object:
    """What was asked, as the outcomes spell it. What cannot be read so is refused, not given 0."""
    asked, kinds = parse.native(asked), set(map(type, outcomes))
    if readers := [kind.parse for kind in kinds if hasattr(kind, "parse")]:
        return asked if asked in outcomes else readers[0](asked)
    if kinds == {bool} and isinstance(asked, str):
        return parse.flag(asked, "The outcome")
    if kinds <= {bool, int, Fraction} or (isinstance(asked, float) and kinds & {int, Fraction}):
        exact = isinstance(asked, int | Fraction)
        return asked if exact else _unrounded(asked, "The outcome", low=-parse.MAX_AMOUNT)
    if asked in outcomes:
        return asked
    if isinstance(asked, tuple):
        if alike := [o for o in outcomes if isinstance(o, tuple) and len(o) == len(asked)]:
            return tuple(map(_spelled_like, zip(*alike, strict=True), asked))
    elif type(asked) in kinds and not isinstance(asked, str):
        return asked
    typed = parse.folded(str(asked))
    named = [outcome for outcome in outcomes if parse.folded(str(outcome)) == typed]
    if len(named) != 1:
        raise RuleError(
            f"The outcomes are such as {parse.quoted(str(outcomes[0]))}, and none is spelled "
            f"{parse.quoted(str(asked))}. To ask about any other, give a test."
        )
    return named[0]


def _read_weights(outcomes: object) -> dict[Any, int]:
    if not isinstance(outcomes := parse.native(outcomes), Mapping):
        if isinstance(outcomes, Iterable) and not isinstance(outcomes, str):
            outcomes = list(islice(outcomes, parse.MAX_ITEMS + 1))
        listed = parse.items(outcomes, "The outcomes")
        try:
            outcomes = Counter(listed)
        except TypeError:
            raise RuleError(_NO_OUTCOME) from None
    weights: dict[Any, Any] = {}
    for given, ways in outcomes.items():
        outcome, weight = parse.native(given), parse.native(ways)
        if isinstance(outcome, float | Decimal):
            outcome = _unrounded(outcome, "An outcome", low=-parse.MAX_AMOUNT)
        if not isinstance(weight, int | Fraction) or weight < 0:
            weight = _unrounded(weight, "A weight")
        if weight:
            weights[outcome] = weights.get(outcome, 0) + weight
    if not weights:
        raise RuleError("No outcome can happen, so there are no odds to give.")
    scale = lcm(*(weight.denominator for weight in weights.values()))
    return {outcome: int(weight * scale) for outcome, weight in weights.items()}


def _unrounded(value: object, what: str, low: int = 0) -> Fraction:
    """An amount. A float such as 1 / 3 is refused, as the odds would only look exact."""
    exact = parse.amount(value, what, low)
    if isinstance(value, float) and float(f"{value:.12g}") != value:
        raise RuleError(
            f"{what} of {value} is not exact. Use a Fraction, such as Fraction(1, 3), or round it."
        )
    return exact
