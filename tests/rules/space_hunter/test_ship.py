"""A ship sheet: how it is read, its file, and the exact odds of its volleys."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sfbkit import RuleError, Table
from sfbkit import space_hunter as sh

GUN = "Die\t0-1\t2-4\n1-2\t8\t5\n3-5\t6\t2\n6\t4\t0"
BOLT = "2d6\t1-3\t4+\n2-7\t12\t3\n8-12\t0\t0"
HULL = {"shields": [24, 20, 16, 16, 16, 20], "internals": 60}
SHIP = sh.Ship(**HULL, weapons=[sh.Weapon(GUN, count=3), sh.Weapon(BOLT, turns=2, name="Bolt")])


def by_hand(gun_dice, bolt_dice, hexes):
    near, far = {1: 8, 2: 8, 3: 6, 4: 6, 5: 6, 6: 4}, {1: 5, 2: 5, 3: 2, 4: 2, 5: 2, 6: 0}
    guns = sum(near[die] if hexes < 2 else far[die] * (hexes < 5) for die in gun_dice)
    return guns + (0 if hexes == 0 or sum(bolt_dice) > 7 else 12 if hexes < 4 else 3)


@pytest.mark.parametrize("hexes", [0, 1, 3, 4, 5, 900])
def test_a_volley_matches_a_count_of_every_roll(hexes):
    totals = [by_hand(dice[:3], dice[3:], hexes) for dice in product(range(1, 7), repeat=5)]
    chances = {total: Fraction(ways, 6**5) for total, ways in Counter(totals).items()}
    assert dict(SHIP.volley(range=hexes).items()) == chances
    assert SHIP.damage_at(hexes) == Fraction(sum(totals), 6**5)


@given(st.lists(st.lists(st.integers(0, 30), min_size=6, max_size=6), min_size=1, max_size=3))
def test_a_volley_is_the_sum_of_its_charts(columns):
    rows = [{die: [cell] for die, cell in enumerate(cells, 1)} for cells in columns]
    charts = [Table("Gun", "d6", each, ["0-9"]) for each in rows]
    ship = sh.Ship(weapons=[sh.Weapon(chart, count=2) for chart in charts])
    assert ship.volley(4) == sum(chart.odds(4) + chart.odds(4) for chart in charts)


def test_a_volley_of_some_weapons_or_of_a_fixed_damage():
    assert SHIP.volley(2, weapons=[0, "1"]).items() == ((0, Fraction(5, 12)), (12, Fraction(7, 12)))
    assert sh.Ship({3: 40}).volley(3).items() == ((40, 1),)


@pytest.mark.parametrize(("volleys", "shares"), [(1, [4]), (2, [2, 2]), (3, [2, 1, 1])])
@pytest.mark.parametrize("hexes", [3, 5, 6])
def test_the_chance_of_a_kill_by_several_volleys_matches_a_count(volleys, shares, hexes):
    chart, kills = {1: 8, 2: 8, 3: 6, 4: 6, 5: 6, 6: 4}, Fraction(0)
    for dice in product(range(1, 7), repeat=4):
        shots = iter(dice)
        totals = [sum(chart[next(shots)] for _ in range(share)) for share in shares]
        kills += 1 - Fraction(5, 6) ** sum(total >= 6 * (7 - hexes) for total in totals)
    ship = sh.Ship(weapons=[sh.Weapon(GUN, count=4)])
    assert sh.chance_of_kill(ship, range=1, hexes=hexes, volleys=volleys) == kills / 6**4


def test_unlike_weapons_are_dealt_evenly_and_house_rules_count():
    ship = sh.Ship(weapons=[sh.Weapon("Die,0+\n1-6,4", count=3), sh.Weapon("Die,0+\n1-6,12")])
    rules = sh.Rules(kill_die=3)
    assert sh.chance_of_kill(ship, 1, hexes=5, volleys=2, rules=rules) == Fraction(3, 4)


def test_a_ship_scales_with_its_bpv():
    small = sh.EXAMPLE_SHIP.scaled(50)
    assert (small.bpv, small.shields, small.internals) == (50, (10, 8, 6, 6, 6, 8), 20)
    assert small.damage_at(3) == sh.EXAMPLE_SHIP.damage_at(3) * Fraction(2, 5)
    assert sh.Ship({2: 90}).scaled(250).damage_at(2) == 180


@pytest.mark.parametrize(
    "pasted",
    [
        GUN.replace("\n", "\r\n") + "\r\n\t\t\r\n",
        "Gun\t\t\n" + GUN.replace("-", "–").replace("\t0\n", "\t—\n"),
        GUN.replace("\t", ";"),
        GUN.replace("\t", "   "),
        GUN.removeprefix("Die"),
        GUN.replace("\t8\t", "\t8.0\t"),
    ],
)
def test_a_chart_is_the_same_however_it_is_pasted(pasted):
    assert sh.Weapon(pasted, name="Gun") == sh.Weapon(Table.parse(GUN, title="Gun"))


def test_whole_numbers_may_come_with_decimal_places():
    ship = sh.Ship(weapons=[sh.Weapon("Die,0-1,2.0\n1-5,8.0,5.0\n6.00,4.0,0.0")])
    assert ship.volley(2).items() == ((0, Fraction(1, 6)), (5, Fraction(5, 6)))


def with_chart(chart, count=1):
    return {"weapons": [sh.Weapon(GUN), {"chart": chart, "count": count}]}


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        (with_chart(GUN.replace("\t6\t", "\tsix\t")), "Weapon 2: Row “3–5”, column “0–1”.*“six”"),
        (with_chart(GUN.replace("\t5\n", "\t-5\n")), "Row “1–2”, column “2–4”.*from 0 to"),
        (with_chart(GUN.replace("\t5\n", "\t2.5\n")), "Row “1–2”, column “2–4”.*whole number"),
        (with_chart(GUN.replace("\t6\t", "\t\t")), "Row “3-5”, column “0–1”, is empty"),
        (with_chart(GUN.replace("3-5", "3-4")), "No row has 5"),
        (with_chart(GUN.replace("2-4", "3-4")), "No column has range 2"),
        (with_chart(GUN.replace("2-4", "far")), "“far” is no range"),
        (with_chart("1-6\t4"), "first row of ranges"),
        (with_chart("d8\t0-4\n1-8\t4"), "six-sided"),
        (with_chart(GUN + " " * 10_000), "longer than 10,000"),
        (with_chart(GUN, 100), "more than 100 weapons"),
        (with_chart("Die,0\n1-6,5000", 2), "more than 10,000 in all"),
        ({"weapons": [sh.Weapon(GUN)] * 13}, "more than 12"),
        ({"weapons": [sh.Weapon(GUN)], "damage": {2: 90}}, "not both"),
        ({"shields": [1, 2, 3, 4, 5], "internals": 9}, "six shields"),
        ({"shields": "1 2 x 4 5 6", "internals": 9}, "Shield #3 must be a number"),
        ({"shields": [1, 2, 3, 4, 5, 6], "internals": 0}, "Internals must be"),
        ({"shields": [1, 2, 3, 4, 5, 6]}, "both its shields and its internals"),
    ],
)
def test_a_bad_sheet_is_refused_by_weapon_row_and_cell(figures, cause):
    with pytest.raises(RuleError, match=cause):
        sh.Ship(**figures)


@pytest.mark.parametrize(
    "ship", [SHIP, sh.Ship(bpv="12,5", name="龍"), sh.Ship(weapons=[sh.Weapon(sh.ATTACK_CHART)])]
)
def test_a_sheet_comes_back_from_its_file(ship):
    text = sh.dumps_ship(ship)
    assert sh.loads_ship(text) == sh.loads_ship(text.encode("utf-16")) == ship


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GUN, "not a ship sheet"),
        ('{"sfbkit_format": 3, "scenario": "space-hunter"}', "not a ship sheet"),
        (sh.dumps_ship(SHIP)[:-20], "cut short"),
        (sh.dumps_ship(SHIP).replace('"speed"', '"sped"'), "unknown entry, “sped”"),
        (json.dumps({"sfbkit_format": 99, "space_hunter_ship": {}}), "newer version"),
        (" " * 500_001, "larger than 500 kB"),
    ],
    ids=range(6),
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        sh.loads_ship(text)
