"""The hunter's dice, and the shape of its chart, as house rules."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, Vector, d
from support.peer import exact, fits

from sfbkit import Dice, Hex, RuleError, Table, saves, symbolic
from sfbkit import space_hunter as sh
from sfbkit.dice import DieNeeded
from sfbkit.odds import Distribution
from sfbkit.space_hunter import odds
from sfbkit.space_hunter.status import landings

WILD = sh.Rules(
    speed_dice="3d6",
    distance_dice="d8",
    attack_chart=[[(7 - die) * (9 - hexes) for hexes in range(1, 9)] for die in range(1, 7)],
)
POOLED = sh.Rules(
    speed_dice="d3",
    distance_dice="2d3",
    attack_chart=sh.AttackTable.from_formula(lambda die, hexes: 10 * die + hexes, dice="2d4"),
)
STEPS = Die([Vector(step) for step in product((-1, 0, 1), repeat=3) if sorted(step) == [-1, 0, 1]])
DISTANCES = {"d1": d(1), "2d1": 2 @ d(1), "d7": d(7), "2d3": 2 @ d(3), "3d2": 3 @ d(2)}


def cube_range(offset):
    return max(map(abs, offset))


@pytest.mark.parametrize("distance", DISTANCES)
def test_the_drift_agrees_with_icepool(distance):
    theirs = ((2 @ d(2)) @ (STEPS * DISTANCES[distance])).map(cube_range, star=False)
    rules = sh.Rules(speed_dice="d2", distance_dice=distance)
    assert sh.drift(2, rules=rules).items() == exact(theirs)


@pytest.mark.parametrize("distance", DISTANCES)
def test_coming_in_range_agrees_with_icepool(distance):
    def after(jumps):
        place = Die([Vector((0, 3, -3))])
        for _ in range(jumps):
            place = place.map(lambda at: at if cube_range(at) <= 1 else at + jump, star=False)
        return place.map(lambda at: cube_range(at) <= 1, star=False).probability(True)

    jump = STEPS * DISTANCES[distance]
    rules = sh.Rules(speed_dice="d3", distance_dice=distance, attack_range=1)
    assert odds.chance_of_approach("1010", "1013", rules=rules) == sum(map(after, (1, 2, 3))) / 3
    assert odds.chance_of_attack("1010", "1013", rules=rules) == sum(map(after, (1, 2))) / 3


def test_jumps_and_damage_agree_with_icepool():
    assert odds.jumps(2, rules=WILD).items() == exact(6 @ d(6))
    assert sh.total_damage(3, rules=WILD).items() == exact(3 @ (d(6) * d(8)))
    assert sh.total_damage(2, rules=POOLED).items() == exact(2 @ (10 * (2 @ d(4)) + 2 @ d(3)))
    assert sh.total_damage(1, hexes=1, rules=POOLED).items() == exact(10 * (2 @ d(4)) + 1)
    assert odds.next_hex("1010", "A", rules=POOLED).chance("1006") == Fraction(1, 3)


def test_the_formulas_follow_the_dice():
    die, hexes, value = symbolic.d, symbolic.h, symbolic.value
    assert symbolic.attack_formula(rules=WILD) == (7 - die) * (9 - hexes)
    assert value(symbolic.attack_formula(rules=WILD), d=1, h=8) == 6
    assert symbolic.attack_formula(rules=POOLED) == 10 * die + hexes
    for rules, one in (WILD, d(6) * d(8)), (POOLED, 10 * (2 @ d(4)) + 2 @ d(3)):
        assert value(symbolic.variance(symbolic.total_damage(rules=rules)), n=1) == one.variance()
    assert value(symbolic.squared_drift(rules=WILD), t=2) == 21 * (d(8) ** 2).mean()
    assert value(symbolic.damage_for_the_kill(rules=POOLED), V=125, p="1/2") == 400 + 84


def test_real_games_fit_the_odds():
    def first_turn(seed):
        game = sh.Game(hex="3014", rules=POOLED, dice=Dice(seed))
        while game.impulse < 32:
            game.next_impulse()
        return game.hunters[0].hex.range_to("3015"), game.units[0].damage

    ranges, damages = zip(*map(first_turn, range(200)), strict=True)
    assert fits(ranges, sh.drift(rules=POOLED))
    assert fits(damages, sh.total_damage(rules=POOLED))


@pytest.mark.parametrize("tracking", [False, True])
def test_the_forecast_is_every_way_that_the_jump_can_go(tracking):
    game = sh.Game(hex="3011", rules=POOLED.replace(attack_range=0), typed_dice="1 1")
    if tracking:
        game.use_device()
    forecast = landings(game.state, game.hunters[0])
    game.next_impulse(dice="1")
    while game.impulse < 31:
        game.next_impulse()
    ends = Counter()
    for dice in product(*[range(1, 7)] * (not tracking), range(1, 4), range(1, 4)):
        ends[game.next_impulse(dice=dice).hunters[0].hex] += 1
        game.undo()
    assert forecast == Distribution(ends)


def test_large_dice_are_typed_asked_for_and_saved():
    game = sh.Game(rules=sh.Rules(speed_dice="d32", distance_dice="d12"), typed_dice="12")
    with pytest.raises(DieNeeded) as needed:
        game.next_impulse(dice="32 1")
    assert (needed.value.sides, needed.value.purpose) == (12, "Hunter 1's distance")
    with pytest.raises(RuleError, match="direction must be a whole number from 1 to 6; got 11"):
        game.next_impulse(dice="32 11 1")
    with pytest.raises(RuleError, match="put spaces between dice"):
        game.next_impulse(dice="32 111")
    hunter = game.next_impulse(dice="32, 1, 11").hunters[0]
    assert (hunter.hex, hunter.strength) == (Hex(30, 4), 11)
    assert saves.loads(saves.dumps(game)).state == game.state
    assert sh.Game(rules=WILD, dice=Dice.scripted("8", sides=8)).hunters[0].strength == 8


def test_one_sided_dice_are_not_rolled():
    game = sh.Game(rules=sh.Rules(speed_dice="d1", distance_dice="4d1"), typed_dice="")
    assert game.next_event(dice="4").hunters[0].hex == Hex(30, 19)
    assert "will jump once, on impulse 32." in game.state.log[0].text


def test_the_printed_chart_is_fitted_to_the_dice():
    longer, shorter = sh.Rules(distance_dice="d8"), sh.Rules(distance_dice="d4")
    assert [sh.attack_damage(2, hexes, rules=longer) for hexes in (5, 6, 7, 8)] == [10, 5, 5, 5]
    assert sh.total_damage(rules=shorter).items() == exact(d(6) * (7 - d(4)))
    assert longer.replace(distance_dice="1D6") == sh.Rules()


def test_a_chart_may_be_a_table_or_a_pasted_grid():
    grid = "Die\t2-3\t4+\n1-4\t9\t5\n5-8\t2\t1\n"
    rows = [[9] * 3 + [5] * 5] * 4 + [[2] * 3 + [1] * 5] * 4
    for chart in grid, Table.parse(grid):
        rules = sh.Rules(attack_chart=chart, distance_dice="2d4")
        assert rules == sh.Rules(attack_chart=rows, distance_dice="2d4")


@pytest.mark.parametrize("rules", [WILD, POOLED])
def test_the_rules_travel_in_a_file(rules):
    text = saves.dumps_rules(rules, "space-hunter")
    assert saves.loads_rules(text, "space-hunter", sh.Rules) == rules


def test_a_chart_in_a_format_2_file_names_no_dice():
    rows = [[3] * 6] * 6
    old = {"sfbkit_format": 2, "space_hunter_rules": {"attack_chart": {"rows": rows}}}
    assert saves.loads_rules(json.dumps(old), "space-hunter", sh.Rules) == sh.Rules(rows)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"speed_dice": "6d6"}, "36 jumps, but a turn has only 32"),
        ({"speed_dice": "2d6+1"}, "written like 2d6"),
        ({"distance_dice": "d0"}, "sides"),
        ({"distance_dice": "20d10000"}, "longer than 100"),
        ({"distance_dice": "d8", "attack_chart": [[1] * 6] * 6}, "8 hexes, .* stops at 6"),
        ({"attack_chart": [[1] * 6] * 5 + [[1] * 5]}, "Row 6 .* 5 cells, but row 1 has 6"),
        ({"attack_chart": [[1] * 6, [1, 1, -1, 1, 1, 1]]}, "column 3 of row 2"),
        ({"attack_chart": {"rows": [[1] * 6] * 6, "dice": "2d6"}}, "6 rows, but 2d6 needs 11"),
        ({"attack_chart": []}, "empty"),
        ({"attack_chart": "Die,1-2,4-6\n1-6,1,1"}, "No column has 3"),
        ({"attack_chart": "Die,2-6\n1-6,1"}, "No column has 1"),
        ({"attack_chart": "Die,near,far\n1-6,1,1"}, "with its hexes"),
    ],
)
def test_refusals_name_their_cause(changes, cause):
    with pytest.raises(RuleError, match=cause):
        sh.Rules(**changes)


def test_vast_walks_are_refused():
    vast = sh.Rules(speed_dice="d32", distance_dice="d100")
    for ask in sh.drift, odds.chance_of_attack:
        with pytest.raises(RuleError, match="too long"):
            ask(rules=vast)
