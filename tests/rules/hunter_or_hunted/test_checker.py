from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.victory_oracle import STATES, SWITCHES, expected

from sfbkit import RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit.hunter_or_hunted.outcomes import bands, changed_by, outcomes
from sfbkit.hunter_or_hunted.supplies import Spending

KLINGON, KZINTI = hoh.PRINTED.klingon, hoh.PRINTED.kzinti
ACCOUNTS = [(0, 0), (3, 3), *((net, 0) for net in (4, 10, 11, 15, 19, 20, 29, 30, 99))]


def test_the_printed_ladders_have_one_hole_and_nothing_else():
    found = hoh.check()
    assert [(g.side, g.d4, g.ycs, g.bpvse, g.level) for g in found.flaws] == [
        ("Kzinti", "destroyed", "destroyed", "any BPVSE", "Draw"),
        ("Kzinti", "destroyed", "captured", "any BPVSE", "Draw"),
    ]
    assert str(hoh.check(KLINGON)) == "No gaps, dead clauses or inversions."


def test_reading_lightly_damaged_exactly_rewards_a_scratch():
    assert hoh.check(hoh.Rules(switches="lightly-damaged")).inversions == (
        (
            "Klingon",
            "D4 undamaged, YCS crippled (BPVSE over 10, up to 15)",
            "Marginal Victory",
            "D4 lightly damaged, YCS crippled (BPVSE over 10, up to 15)",
            "Tactical Victory",
        ),
    )


def test_a_shadowed_clause_is_dead():
    (dead,) = hoh.check(hoh.Rules(switches="untouched-d4")).dead_clauses
    assert (dead.side, dead.clause.name) == ("Klingon", "untouched")


def test_a_gap_in_part_of_the_supplies():
    gaps = hoh.check(KZINTI.without("survived")).gaps
    assert {gap.bpvse for gap in gaps if str(gap.d4) == "undamaged"} == {"BPVSE up to 20"}


@pytest.mark.parametrize(("side", "levels"), [("Klingon", +1), ("Kzinti", -1)])
def test_supplies_that_pull_the_wrong_way(side, levels):
    def inversions(change):
        only = hoh.Clause("all", "Draw", modifiers=[hoh.Modifier(change, hoh.over(7))])
        return hoh.check(hoh.Ladder(side, [only])).inversions

    assert (len(inversions(levels)), len(inversions(-levels))) == (36, 0)


conditions = st.lists(st.sampled_from(STATES), min_size=1)
limits = st.none() | st.integers(0, 2)
modifiers = st.lists(st.builds(hoh.Modifier, st.integers(-2, 2), limits), max_size=1)
clause_parts = st.tuples(st.integers(0, 7), conditions, conditions, modifiers, limits)


@given(st.lists(clause_parts, max_size=3), st.sampled_from(["Klingon", "Kzinti"]))
def test_any_ladder_against_comparing_every_two_endings(parts, side):
    ladder = hoh.Ladder(side, [hoh.Clause(f"c{n}", *part) for n, part in enumerate(parts)])
    ships = list(hoh.Condition)
    decided = {
        (d4, ycs, net): ladder.decide(ships[d4], ships[ycs], Spending(Fraction(net)))
        for d4, ycs, net in product(range(6), range(6), range(4))
    }
    sign = 1 if side == "Klingon" else -1
    inverted = any(
        sign * (decided[a][0] - decided[b][0]) < 0
        for a, b in product(decided, decided)
        if a[0] <= b[0] and a[1] >= b[1] and a[2] <= b[2]
    )
    found = hoh.check(ladder)
    assert bool(found.inversions) == inverted
    assert {(gap.d4, gap.ycs) for gap in found.gaps} == {
        (ships[d4], ships[ycs]) for (d4, ycs, _), (_, clause, *_) in decided.items() if not clause
    }
    used = {clause for _, clause, *_ in decided.values()}
    assert {dead.clause for dead in found.dead_clauses} == set(ladder.clauses) - used


@pytest.mark.parametrize("fast_turns", [0, 3])
def test_the_outcomes_cover_every_ending_once(fast_turns):
    assert [(o.klingon, o.kzinti) for o in outcomes(out_of_fuel=fast_turns > 2)] == [
        expected(d4, ycs, *account, fast_turns)
        for d4, ycs, account in product(STATES, STATES, ACCOUNTS)
    ]


@pytest.mark.parametrize("switch", SWITCHES)
def test_how_many_outcomes_a_ruling_changes(switch):
    changed = sum(
        expected(d4, ycs, *account) != expected(d4, ycs, *account, switches=[switch])
        for d4, ycs, account in product(STATES, STATES, ACCOUNTS)
    )
    assert len(changed_by(switch)) == changed > 0


def test_spans_in_words():
    span = KLINGON.facts["bpvse"].span
    nothing, zero, under, ten, above = bands([Fraction(10)])
    assert [span(nothing, zero), span(nothing, under), span(under, ten), span(ten, above)] == [
        "BPVSE 0",
        "BPVSE under 10",
        "BPVSE over 0, up to 10",
        "BPVSE 10 or more",
    ]


@pytest.mark.parametrize("subject", ["Kzinti", hoh.Ladder("Gorn", [])], ids=["text", "third side"])
def test_what_cannot_be_checked(subject):
    with pytest.raises(RuleError):
        hoh.check(subject)
