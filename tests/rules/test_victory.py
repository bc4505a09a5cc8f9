from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sfbkit import RuleError, Rules, saves, victory
from sfbkit import hunter_or_hunted as hoh
from sfbkit.victory import Amount, Clause, Ladder, Modifier, at_least, at_most, over, under

LEVELS = ["Defeat", "Draw", "Victory"]
FACTS = {"monster": ["alive", "dead"], "ship": ["lost", "crippled", "whole"]}
LADDER = Ladder(
    levels=LEVELS,
    facts=FACTS,
    clauses=[
        Clause("Victory", monster="dead", ship=["crippled", "whole"]),
        Clause("Defeat", monster="alive"),
    ],
)


def test_the_first_clause_that_fits_decides_and_a_gap_is_found():
    assert str(LADDER.decide(monster=" Dead", ship="whole").level) == "Victory"
    (gap,), dead, inversions = victory.check(LADDER)
    assert (gap.monster, gap.ship, dead, inversions) == ("dead", "lost", (), ())
    with pytest.raises(RuleError, match="No clause fits"):
        LADDER.decide(monster="dead", ship="lost")
    assert LADDER.replace(otherwise="draw").decide(monster="dead", ship="lost").level == "Draw"


def test_modifiers_add_up_and_stop_at_the_ends():
    late = [
        Modifier(-1, turns=over(3)),
        Modifier(-1, turns=at_least(6)),
        Modifier(-5, turns=over(9)),
    ]
    ladder = Ladder(LEVELS, {"turns": int}, [Clause("Victory", modifiers=late)])
    levels = [ladder.decide(turns=n).level for n in (3, 4, 6, 10)]
    assert levels == ["Victory", "Draw", "Defeat", "Defeat"]
    assert ladder.reasons(ladder.decide(turns=4))[1] == "−1 level: turns is over 3."


def test_a_count_has_no_gap_between_whole_numbers_but_an_amount_has():
    clauses = [Clause("Victory", turns=at_most(8)), Clause("Defeat", turns=at_least(9))]
    assert not victory.check(Ladder(LEVELS, {"turns": int}, clauses)).gaps
    (gap,) = victory.check(Ladder(LEVELS, {"turns": Amount()}, clauses)).gaps
    assert gap.turns == "turns over 8, under 9"


tests = st.builds(
    lambda make, amount: make(amount),
    st.sampled_from([over, under, at_least, at_most]),
    st.integers(0, 3),
)
conditions = st.fixed_dictionaries(
    {},
    optional={
        "ship": st.lists(st.sampled_from(FACTS["ship"]), min_size=1, unique=True),
        "loot": tests,
        "turns": tests,
    },
)
SIGNS = {"over": ">", "under": "<", "at least": ">=", "at most": "<="}


@given(st.lists(st.tuples(st.sampled_from(LEVELS), conditions), max_size=4))
def test_the_checker_agrees_with_trying_every_ending(written):
    def deciding(ship, **amounts):
        for place, (_, wanted) in enumerate(written):
            sums = [
                f"{n} {SIGNS[t.comparison]} {t.amount}" for n, t in wanted.items() if n != "ship"
            ]
            if ship in wanted.get("ship", ship) and all(eval(s, {}, amounts) for s in sums):
                return place
        return None

    facts = {
        "ship": FACTS["ship"],
        "loot": Amount(better="more"),
        "turns": Amount("", "less", True),
    }
    ladder = Ladder(LEVELS, facts, [Clause(level, **wanted) for level, wanted in written], "Draw")
    axes = FACTS["ship"], [Fraction(n, 2) for n in range(9)], range(4, -1, -1)  # worst to best
    places = {at: deciding(at[0], loot=at[1], turns=at[2]) for at in product(*axes)}
    levels = {at: "Draw" if n is None else written[n][0] for at, n in places.items()}
    for at, level in levels.items():
        assert ladder.decide(**dict(zip(facts, at, strict=True))).level == level
    inverted = any(
        LEVELS.index(levels[(*at[:n], better, *at[n + 1 :])]) < LEVELS.index(levels[at])
        for n, axis in enumerate(axes)
        for worse, better in pairwise(axis)
        for at in levels
        if at[n] == worse
    )
    found = victory.check(ladder)
    assert {gap.ship for gap in found.gaps} == {at[0] for at, n in places.items() if n is None}
    assert len(found.dead_clauses) == len(written) - len(set(places.values()) - {None})
    assert bool(found.inversions) == inverted


def test_the_duels_ladders_are_ladders():
    assert all(isinstance(ladder, Ladder) for ladder in hoh.PRINTED.ladders)
    gaps = victory.check(hoh.PRINTED.kzinti).gaps
    assert [(gap.d4, gap.ycs) for gap in gaps] == [
        ("destroyed", "destroyed"),
        ("destroyed", "captured"),
    ]


def test_a_house_ladder_travels_in_a_rules_file():
    class Own(Rules):
        ladder: Ladder = LADDER

    late = Clause(
        "Draw", name="late", turns=[over(2), under(5)], modifiers=[Modifier(1, ship="whole")]
    )
    house = Own(LADDER.replace(facts={**FACTS, "turns": int}).adding(late))
    assert saves.loads_rules(saves.dumps_rules(house, "own"), "own", Own) == house


REFUSED = {
    "A level must be one of": lambda: Ladder(LEVELS, FACTS, [Clause("Triumph")]),
    "unknown entry, “crew”": lambda: Ladder(LEVELS, FACTS, [Clause("Draw", crew="safe")]),
    "Ship must be one of": lambda: Ladder(LEVELS, FACTS, [Clause("Draw", ship="sunk")]),
    "Test turns with over": lambda: Ladder(LEVELS, {"turns": int}, [Clause("Draw", turns=3)]),
    "cannot be called “level”": lambda: Ladder(LEVELS, {"level": int}, []),
    "name of its own": lambda: Ladder(["Draw", "draw"], FACTS, []),
    "also needs: ship": lambda: LADDER.decide(monster="dead"),
    "more than 100,000 endings": lambda: victory.check(
        Ladder(LEVELS, dict.fromkeys("abcdef", range(10)), [])
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_ladder_or_ending_is_refused_with_its_cause(cause):
    with pytest.raises(RuleError, match=cause):
        REFUSED[cause]()


def test_a_decision_explains_and_draws_itself():
    clause = victory.Clause(
        "Win", ship="safe", modifiers=[victory.Modifier(-1, turns=victory.over(3))]
    )
    facts = {"ship": ["lost", "safe"], "turns": int}
    decision = victory.Ladder(["Loss", "Draw", "Win"], facts, [clause]).decide(ship="safe", turns=4)
    assert (repr(decision), decision.start) == ("<Decision: Draw>", "Win")
    assert decision.reasons == ("Win: ship safe.", "−1 level: turns is over 3.")
    assert "turns is over 3" in decision._repr_html_()
