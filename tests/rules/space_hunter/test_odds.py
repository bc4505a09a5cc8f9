from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from icepool import d4, d6
from support.peer import JUMP, exact, fits

from sfbkit import Dice, Hex, RuleError
from sfbkit import space_hunter as sh
from sfbkit.odds import Distribution
from sfbkit.space_hunter import odds
from sfbkit.space_hunter.chart import AttackTable

TWO_DICE = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}


def cube_range(offset):
    return max(map(abs, offset))


@pytest.mark.parametrize("attacks", [1, 10, 23])
def test_damage_agrees_with_icepool(attacks):
    assert sh.total_damage(attacks).items() == exact(attacks @ ((7 - d6) * (7 - d6)))


def test_damage_at_one_strength_and_on_a_house_chart():
    assert sh.total_damage(" 3 ", hexes="2").items() == exact(3 @ (5 * d6))
    house = sh.Rules(attack_chart=AttackTable.from_formula(lambda die, hexes: 10 * die + hexes))
    assert sh.total_damage(2, rules=house).items() == exact(2 @ (10 * d6 + d6))
    assert sh.total_damage(1, hexes=4, rules=house).items() == exact(10 * d6 + 4)


def test_short_walks_agree_with_icepool():
    theirs = (d4 @ JUMP).map(cube_range, star=False)
    assert sh.drift(rules=sh.Rules(speed_dice="d4")).items() == exact(theirs)


def test_a_turn_of_drift_agrees_with_icepool():
    def unpacked(packed):
        across = round(packed / 1000)
        return across, packed - 1000 * across, 999 * across - packed

    jump = JUMP.map(lambda move: 1000 * move[0] + move[1], star=False)
    theirs = ((2 @ d6) @ jump).map(lambda packed: cube_range(unpacked(packed)))
    assert sh.drift(1).items() == exact(theirs)


@pytest.mark.parametrize("turns", [2, 3])
def test_long_drifts_lose_no_walk_and_reach_the_far_edge(turns):
    drift, jumps = sh.drift(turns), 12 * turns
    assert sum(drift.weights) == 36**turns * 36**jumps
    # The furthest ring takes every jump at 6 hexes, in two neighbouring directions at most.
    assert (drift.outcomes[-1], drift.weights[-1]) == (6 * jumps, 6 * (2**jumps - 1))


def test_no_turns_no_drift():
    assert sh.drift(0).items() == ((0, 1),)


def test_the_next_hex():
    spread = odds.next_hex("0707")
    assert Counter(Hex(7, 7).range_to(hex) for hex in spread.outcomes) == dict.fromkeys(
        range(1, 7), 6
    )
    assert {chance for _, chance in spread.items()} == {Fraction(1, 36)}
    assert odds.next_hex("0707", "a").outcomes == tuple(Hex(7, row) for row in range(6, 0, -1))


@cache
def caught(across, down, jumps, reach):
    """By recursion on the first jump: the walks that come in reach, of 36 ** jumps."""
    distance = cube_range((across, down, across + down))
    if distance <= reach or distance > reach + 6 * jumps:
        return 36**jumps if distance <= reach else 0
    return sum(caught(across + a, down + d, jumps - 1, reach) for a, d in MOVES)


MOVES = [(move[0], move[1]) for move in JUMP.outcomes()]


@pytest.mark.parametrize(
    ("hunter", "ship", "reach"),
    [("3015", "1215", 5), ("1209", "1215", 5), ("0521", "1414", 5), ("2010", "2311", 0)],
)
def test_coming_in_range_agrees_with_recursion(hunter, ship, reach):
    offset, rules = Hex.parse(ship).offset_to(hunter), sh.Rules(attack_range=reach)
    for chance, too_late in ((odds.chance_of_approach, 0), (odds.chance_of_attack, 1)):
        assert chance(hunter, ship, rules=rules) == sum(
            share * Fraction(caught(*offset, jumps - too_late, reach), 36 ** (jumps - too_late))
            for jumps, share in TWO_DICE.items()
        )


def test_the_ends_of_the_hunters_reach():
    ship = Hex(0, 0)
    assert odds.chance_of_attack(ship.step("B", 5), ship) == 1
    assert odds.chance_of_approach(ship.step("A", 77), ship) == Fraction(1, 36**13)
    assert odds.chance_of_approach(ship.step("A", 78), ship) == 0
    assert odds.chance_of_attack(ship.step("D", 71), ship) == Fraction(1, 36**12)
    assert odds.chance_of_attack(ship.step("D", 72), ship) == 0
    assert odds.chance_of_attack((10**7, -(10**7)), ship) == 0
    assert odds.chance_of_attack((500, 0), ship, rules=sh.Rules(attack_range=1000)) == 1


def test_kill_rolls_agree_with_icepool():
    theirs = (d6 != 1).if_else(1, 0).explode([1], depth=18) + 1
    assert odds.kill_rolls(most=20).items() == exact(theirs)
    assert odds.kill_chance(7) == theirs.probability("<=", 7)
    assert odds.kill_chance(2, rules=sh.Rules(kill_die=3)) == Fraction(3, 4)
    assert odds.kill_rolls(rules=sh.Rules(kill_die=6)).items() == ((1, 1),)


def first_turn(seed, **set_up):
    game = sh.Game(bpv=125, dice=Dice(seed=seed), **set_up)
    while game.impulse < 32:
        game.next_impulse()
    return game


def test_real_games_fit_the_drift_and_the_chance_of_attack():
    games = [first_turn(seed, hex="3008") for seed in range(400)]
    assert fits([game.hunters[0].hex.range_to("3015") for game in games], sh.drift(1))
    chance = odds.chance_of_attack("3015", "3008")
    attacked = [game.state.units[0].damage > 0 for game in games]
    assert fits(attacked, Distribution({True: chance, False: 1 - chance}))


def test_real_attacks_fit_the_damage():
    games = [sh.Game(bpv=125, hex="3014", dice=Dice(seed=seed)) for seed in range(600)]
    assert fits([game.next_impulse().units[0].damage for game in games], sh.total_damage(1))


def test_real_kills_fit_the_kill_rolls():
    def rolls_to_kill(seed):
        game = sh.Game(bpv=125, dice=Dice(seed=seed))
        while not game.state.ending:
            game.next_impulse()
            game.score(400)
        return game.state.hunters[0].kill_rolls

    assert fits(list(map(rolls_to_kill, range(300))), odds.kill_rolls())


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: sh.drift(odds.MAX_DRIFT_TURNS + 1), "turns .* 0 to 6"),
        (lambda: sh.drift(float("nan")), "turns"),
        (lambda: sh.total_damage(2501), "attacks .* 2,500"),
        (lambda: sh.total_damage(2500), "too long"),
        (lambda: sh.total_damage(1, hexes=7), "hexes"),
        (lambda: odds.kill_rolls(10**6), "kill rolls"),
        (lambda: odds.chance_of_attack("20"), "four digits"),
        (lambda: odds.next_hex("2015", "G"), "direction"),
    ],
)
def test_refusals_name_their_cause(ask, cause):
    with pytest.raises(RuleError, match=cause):
        ask()


def test_none_of_a_thing_is_allowed():
    assert (sh.total_damage(0).items(), odds.kill_chance(0)) == (((0, 1),), 0)
    assert odds.kill_rolls(most=1).items() == ((1, 1),)
