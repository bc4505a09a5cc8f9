"""Exact odds for a free hunter: one that neither tracks nor breeds."""

from fractions import Fraction
from functools import lru_cache

from .. import parse
from ..dice import FACES, Pool
from ..hexes import Direction, Heading, Hex, HexLike
from ..impulses import IMPULSES_PER_TURN, moves_on
from ..odds import MAX_SUMMED, Distribution, sum_of_rolls, tally
from ..parse import Whole
from .rules import Rules, kills
from .setup import HUNTER_HEX, SHIP_HEX
from .walks import chances_to_stay_clear, ways_by_range

MAX_DRIFT_TURNS = 6
MAX_KILL_ROLLS = 1_000


def total_damage(
    attacks: Whole = 1, hexes: Whole | None = None, *, rules: Rules | None = None
) -> Distribution[int]:
    """(SM___.453) The damage of some attacks, each with its own die.

    Each follows a jump of `hexes`, or, if that is left out, a new jump of random length.

    >>> total_damage(attacks=10).mean, total_damage(1, hexes=6).outcomes
    (Fraction(245, 2), (1, 2, 3, 4, 5, 6))
    """
    rules = Rules.given(rules)
    chart = rules.fitted_chart
    lengths = rules.distance_dice.ways() if hexes is None else {chart.read_jump(hexes): 1}
    rows = zip(chart.rows, chart.dice.ways().values(), strict=True)
    cells = [(row[n - 1], ways * more) for row, more in rows for n, ways in lengths.items()]
    return sum_of_rolls(cells, parse.whole(attacks, "The number of attacks", 0, MAX_SUMMED))


def jumps(turns: Whole = 1, *, rules: Rules | None = None) -> Distribution[int]:
    """(SM___.441) The number of jumps in some turns."""
    count, sides = Rules.given(rules).speed_dice
    rolled = count * parse.whole(turns, "The number of turns", 0, MAX_SUMMED // count)
    return sum_of_rolls([(face, 1) for face in range(1, sides + 1)], rolled)


def next_hex(
    start: HexLike, direction: Heading | None = None, *, rules: Rules | None = None
) -> Distribution[Hex]:
    """(SM___.442) Where the next jump ends. Give the `direction` if a player picks it (SM___.61).

    >>> next_hex("3015").chance("3009")
    Fraction(1, 36)
    """
    ways = tuple(Direction) if direction is None else (Direction.parse(direction),)
    return _next_hex(Hex.parse(start), ways, Rules.given(rules).distance_dice)


@lru_cache(maxsize=1)  # the forecast asks three times in a tap
def _next_hex(start: Hex, ways: tuple[Direction, ...], distance: Pool) -> Distribution[Hex]:
    lengths = distance.ways().items()
    return tally((start.step(way, hexes), rolls) for way in ways for hexes, rolls in lengths)


def drift(turns: Whole = 1, *, rules: Rules | None = None) -> Distribution[int]:
    """(SM___.44) The hunter's range from where it started, after some whole turns.

    >>> round(float(drift(turns=1).mean), 2)
    9.92
    """
    made = jumps(parse.whole(turns, "The number of turns", 0, MAX_DRIFT_TURNS), rules=rules)
    weights = dict(zip(made.outcomes, made.weights, strict=True))
    return Distribution(ways_by_range(weights, Rules.given(rules).distance_dice))


def chance_of_approach(
    hunter: HexLike = HUNTER_HEX, ship: HexLike = SHIP_HEX, *, rules: Rules | None = None
) -> Fraction:
    """(SM___.451) The chance that the hunter is in range of a still ship at some time this turn."""
    return _chance_in_range(hunter, ship, rules, before=IMPULSES_PER_TURN + 1)


def chance_of_attack(
    hunter: HexLike = HUNTER_HEX, ship: HexLike = SHIP_HEX, *, rules: Rules | None = None
) -> Fraction:
    """(SM___.451) The chance that the hunter attacks a still ship this turn.

    It can be less than `chance_of_approach`, as the last jump of a turn follows its last fire.

    >>> chance_of_attack(hunter="1210", ship="1215")
    Fraction(1, 1)
    """
    return _chance_in_range(hunter, ship, rules, before=IMPULSES_PER_TURN)


def kill_chance(rolls: Whole = 1, *, rules: Rules | None = None) -> Fraction:
    """(SM___.5) The chance that this many kill rolls are enough.

    >>> kill_chance(rolls=2)
    Fraction(11, 36)
    """
    survives = Distribution(FACES).chance(lambda die: not kills(die, rules=rules))
    return 1 - survives ** parse.whole(rolls, "The number of kill rolls", 0, MAX_KILL_ROLLS)


def kill_rolls(most: Whole = 200, *, rules: Rules | None = None) -> Distribution[int]:
    """(SM___.5) The number of kill rolls needed. It has no end, so `most` means that many or more.

    >>> kill_rolls(most=3).items()
    ((1, Fraction(1, 6)), (2, Fraction(5, 36)), (3, Fraction(25, 36)))
    """
    last = parse.whole(most, "The number of kill rolls", 1, MAX_KILL_ROLLS)
    hit, ways = kill_chance(rules=rules).as_integer_ratio()
    miss = ways - hit
    sooner = [(roll, miss ** (roll - 1) * hit * ways ** (last - roll)) for roll in range(1, last)]
    return tally([*sooner, (last, miss ** (last - 1) * ways)])


def _chance_in_range(hunter: HexLike, ship: HexLike, rules: Rules | None, before: int) -> Fraction:
    rules, offset = Rules.given(rules), Hex.parse(hunter).offset_to(ship)
    in_time = jumps(rules=rules).map(lambda speed: sum(at < before for at in moves_on(speed)))
    clear = chances_to_stay_clear(
        max(in_time.outcomes), rules.distance_dice, offset, rules.attack_range
    )
    return Fraction(1) - sum(chance * clear[made] for made, chance in in_time.items())
