"""The printed figures, and house rules that change them."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.careless import anything

from sfbkit import RuleError
from sfbkit import space_hunter as sh
from sfbkit.records import plain, reader
from sfbkit.space_hunter.rules import information

FACES = range(1, 7)


def test_453_every_cell_of_the_chart():
    for die in FACES:
        assert [sh.attack_damage(die, n) for n in FACES] == [(7 - die) * (7 - n) for n in FACES]


@pytest.mark.parametrize(
    ("bpv", "needed"),
    [(125, 400), (145, 464), (285, 912), (290, 928), (126, 403), (" 124 ", 396), ("62,5", 200)],
)
def test_7_n_is_exact_and_drops_its_fraction(bpv, needed):
    assert sh.damage_to_kill(bpv) == needed


@given(st.integers(1, 5000), st.integers(0, 4000))
def test_431_options_add_to_v(bpv, quarters):
    options = Decimal(quarters) / 4
    assert sh.damage_to_kill(bpv, options) == int((bpv + options) * Decimal("3.2"))


def test_5_later_kill_rolls_need_the_top_of_the_column():
    assert [sh.damage_for_kill_roll(n) for n in FACES] == [36, 30, 24, 18, 12, 6]


def test_454_mcids_rows():
    def row(target):
        return [sh.MCIDS.effect(target, die).split()[-1] for die in FACES]

    assert row("Drone") == ["destroyed"] * 4 + ["missed"] * 2
    assert row("plasma") == ["35", "35", "25", "25", "10", "10"]
    assert row("shuttle") == ["destroyed"] * 2 + ["crippled"] * 2 + ["missed"] * 2


def test_62_labs_never_earn_less_than_nothing():
    assert [information(4, 2, reach) for reach in (0, 8, 9, 10)] == [36, 4, 0, 0]


def test_house_rules_reach_the_tables_and_survive_a_save():
    rules = replace(
        sh.Rules(),
        attack_chart=[[str(die * n) for n in FACES] for die in FACES],
        kill_damage="200",
        standard_bpv=100,
        mcids=replace(sh.MCIDS, shuttle=["Missed"] * 6, range=2),
        research=replace(sh.RESEARCH, findings=["probe"] * 6),
        switches="Truce",
    )
    assert sh.attack_damage(2, 3, rules=rules) == 6
    assert sh.damage_for_kill_roll(3, rules=rules) == 18
    assert sh.damage_to_kill(150, rules=rules) == 300
    assert reader(sh.Rules, "Rules")(json.loads(json.dumps(plain(rules)))) == rules


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sh.attack_damage(7, 1), "die"),
        (lambda: sh.attack_damage(1, 0), "hexes last moved"),
        (lambda: sh.damage_to_kill(-5), "BPV"),
        (lambda: sh.damage_to_kill(float("nan")), "BPV"),
        (lambda: sh.damage_to_kill(125, rules="easy"), "Rules"),
        (lambda: sh.Rules(attack_chart=[[1] * 6] * 5), "has 5 rows"),
        (lambda: sh.Rules(switches=["pursuit"]), "switch"),
        (lambda: sh.Rules(kill_die=0), "die that kills"),
        (lambda: sh.ResearchTable(findings=["tractor"] * 6), "rolled again"),
        (lambda: sh.AttackTable.from_formula(3), "function"),
    ],
)
def test_bad_figures_name_their_cause(call, cause):
    with pytest.raises(RuleError, match=cause):
        call()


@given(anything)
def test_any_value_in_any_rule_is_refused_or_can_be_saved(value):
    for table in sh.Rules(), sh.MCIDS, sh.RESEARCH, sh.ATTACK_CHART:
        for name in table._asdict():
            try:
                changed = replace(table, **{name: value})
            except RuleError:
                continue
            assert reader(type(table), name)(plain(changed)) == changed


def test_the_switches():
    assert [ruling.name for ruling in sh.RULINGS.switches] == ["frustration", "truce"]


def test_a_house_rule_may_be_nothing_at_all():
    assert sh.AttackTable([[0] * 6] * 6).maximum(1) == sh.McidsTable(shots=0).shots == 0
    assert information(0, 1, 0) == information(1, 1, 500) == 0
