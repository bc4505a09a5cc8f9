"""`compare`, held to scoring every ending, to icepool, and to counting."""

from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from support.own_rules import LADDER, Mining
from support.victory_oracle import STATES, SWITCHES, expected

from sfbkit import RuleError, Rules, Table, compare
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit.space_hunter.odds import chance_of_attack
from sfbkit.victory import Clause, Ladder, at_least, over

PRINTED = hoh.Rules()
SIDES = "Klingon", "Kzinti"


def lines(found):
    return [str(each) for each in found]


def holds(words, spent, options=0):
    """Whether a stretch such as "BPVSE over 10, up to 12" holds some spending."""
    net = max(0, spent - options)
    if words in ("any BPVSE", "nothing spent"):
        return words == "any BPVSE" or not spent
    limits = words.removeprefix("BPVSE ").split(", ")
    for limit in limits:
        (figure,) = [Fraction(word) for word in limit.split() if word[0].isdigit()]
        tests = {"over": net > figure, "up": net <= figure, "under": net < figure}
        exact = net >= figure if limit.endswith("more") else net == figure
        if not tests.get(limit.split()[0], exact):
            return False
    return True


def reported(found, side, d4, ycs, *spending, when=""):
    return [
        (each.before, each.after)
        for each in found.verdicts
        if (each.side, each.facts["d4"], each.facts["ycs"]) == (side, d4, ycs)
        and each.ending.endswith(when or ")")
        and holds(each.facts["bpvse"], *spending)
    ]


def test_each_row_cell_clause_and_figure_is_named_with_both_values():
    clauses = list(PRINTED.klingon.with_clause("untouched", ycs="crippled").without("lost").clauses)
    clauses.insert(0, clauses.pop(4))
    house = hoh.Rules(
        drones=hoh.DRONES.with_row([6, 7], hoh.Drone("Type IV", 3)).with_cost("Type III", "2,5"),
        costs=hoh.SupplyCosts(shuttle=3),
        klingon=PRINTED.klingon.replace(clauses=clauses),
        kzinti=PRINTED.kzinti.with_clause("kill", name="win", modifiers=[hoh.Modifier(1, 5)]),
        switches="both-lost",
    )
    assert lines(compare(house).differences) == [
        "Price list of supplies, shuttle's cost: 2 → 3",
        "Ruling “Both ships lost”: usual reading → other reading",
        "Drone table, roll 2, drone's cost: 2 → 2.5",
        "Drone table, roll 6–7: Type I (cost 1, speed 8) → Type IV (cost 3, speed 8)",
        "Kzinti ladder, clause “kill”, name: kill → win",
        "Kzinti ladder, clause “kill”, modifier 1: none → +1 level if BPVSE is over 5",
        "Klingon ladder, clause “untouched”, conditions: "
        "D4 undamaged → D4 undamaged and YCS crippled",
        "Klingon ladder, clause “costly kill”, place: 5 → 1",
        "Klingon ladder, clause “lost”: Crushing Defeat for D4 destroyed or captured → none",
    ]
    rows = [[*row, 2] for row in sh.ATTACK_CHART.rows]
    rows[1][2] = 99
    wild = sh.Rules(attack_chart=rows, mcids=sh.McidsTable(shots=1), speed_dice="3d6")
    assert lines(compare(wild, sh.Rules()).differences) == [
        "MCIDS table, MCIDS shots an impulse: 1 → 3",
        "Speed roll: 3d6 → 2d6",
        "Attack chart, roll 2, column 3: 99 → 20",
        "Attack chart, column 7: 2, 2, 2, 2, 2, 2 → none",
    ]


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_ruling_changes_the_verdicts_that_the_oracle_says(switch):
    found = compare(hoh.Rules(switches=switch))
    spendings = [(3, 3), *((n, 0) for n in (5, 10, 12, 15, 17, 20, 25, 30, 31))]
    spendings += [(0, 0)] * (switch != "no-supplies")  # which parts the two ways to a net 0
    for d4, ycs, spending in product(STATES, STATES, spendings):
        both = expected(d4, ycs, *spending), expected(d4, ycs, *spending, switches=[switch])
        for side, ladder, *levels in zip(SIDES, PRINTED.ladders, *both, strict=True):
            names = tuple(map(ladder.name_of, levels))
            assert reported(found, side, d4, ycs, *spending) == [names] * (len({*names}) - 1)


def shuffled_duel(random, fast_turns):
    rules = PRINTED.with_thresholds({old: 5 * random.randint(1, 6) for old in (10, 15, 20)})
    kept = random.sample(rules.kzinti.clauses, random.randint(9, 13))
    fuel = hoh.FuelLimit(turns=fast_turns)
    return rules.replace(kzinti=rules.kzinti.replace(clauses=kept), fuel=fuel)


@pytest.mark.parametrize(
    ("fuel", "on_three_fast_turns"),
    [((2, 2), None), ((2, 3), "no longer out of fuel"), ((3, 2), "now out of fuel")],
)
def test_any_two_duels_differ_where_scoring_each_ending_does(fuel, on_three_fast_turns):
    random = Random(str(fuel))
    one, other = (shuffled_duel(random, turns) for turns in fuel)
    found = compare(one, other)
    cases = {0: "", **({3: on_three_fast_turns} if on_three_fast_turns else {})}
    for d4, ycs, bpvse in product(STATES, STATES, (0, 5, 7, 10, 15, 17, 20, 25, 30, 31)):
        for fast in cases:
            scores = (hoh.score(d4, ycs, bpvse, fast, rules).verdicts for rules in (one, other))
            for side, old, new in zip(SIDES, *scores, strict=True):
                changes = [(old.name, new.name)] * (old.level != new.level)
                assert reported(found, side, d4, ycs, bpvse, when=cases[fast]) == changes


def as_die(odds):
    return icepool.Die(dict(zip(odds.outcomes, odds.weights, strict=True))).simplify()


def test_the_duels_odds_are_icepools():
    house = hoh.Rules(
        drones=hoh.DRONES.with_cost("Type III", 3).with_row(7, hoh.Drone("Type IV", 2)),
        drones_y80=hoh.DRONES_Y80.with_cost("Type I", 2),
        costs=hoh.SupplyCosts(t_bomb=4),
    ).with_thresholds({10: 12})
    found = compare(house)
    for rules, side, first in (PRINTED, "before", 10), (house, "after", 12):
        cost, y80 = (
            (2 @ icepool.d6).map(lambda roll, table=table: int(4 * table.lookup(roll).cost))
            for table in (rules.drones, rules.drones_y80)
        )
        load, in_y80, special, passes, mines, _ = (getattr(s, side) for s in found.odds.values())
        assert as_die(load.map(lambda bpv: int(4 * bpv))) == (16 @ cost).simplify()
        assert as_die(in_y80.map(lambda bpv: int(4 * bpv))) == (16 @ y80).simplify()
        assert special.mean == 16 * Fraction(20 if rules is PRINTED else 26, 36)
        assert passes.chance(True) == (8 @ cost).probability(">", 4 * first)
        assert mines.mean == (7 * rules.costs.t_bomb + 3 * rules.costs.dummy) / 6
    assert [shift.moved for shift in found.odds.values()] == [True] * 5 + [False]


def test_the_hunters_odds_follow_every_field_that_bears_on_them():
    rows = [[die * hexes for hexes in range(1, 5)] for die in range(1, 7)]
    wild = sh.Rules(
        **{"speed_dice": "d4", "distance_dice": "d4", "attack_chart": rows, "attack_range": 20},
        **{"kill_die": 2, "kill_damage": 300, "standard_bpv": 100},
    )
    damage, jumps, drift, attack, n, roll, kills, *_ = compare(wild).odds.values()
    assert as_die(damage.after) == (5 @ (icepool.d6 * icepool.d4)).simplify()
    assert as_die(damage.before) == (5 @ (icepool.d6 * icepool.d6)).simplify()
    assert (as_die(jumps.after), as_die(roll.after)) == (icepool.d4, 6 * icepool.d4)
    assert (drift.before, drift.after) == (sh.drift(), sh.drift(rules=wild))
    assert attack.after.chance(True) == chance_of_attack(rules=wild)
    assert (str(n.headline()), kills.after.chance(False)) == (
        "N for a ship of BPV 125: 400 → 375",
        Fraction(4, 6) ** 6,
    )


def test_a_scenario_of_ones_own_is_compared_by_its_tables_dice_and_ladders():
    rich = Clause("Win", ore=at_least(8), ship="whole")
    house = Mining(
        drill="d8",
        vein=Table("Vein", "d6", {"1-2": "rock", "3-6": "ore"}),
        ladder=LADDER.replace(clauses=[rich, LADDER.clauses[1]]),
    )
    assert str(compare(house)).splitlines() == [
        "Mining (Printed → House)",
        "What differs:",
        "  Drill: d6 → d8",
        "  Vein, roll 3–4: rock → ore",
        "  Ladder, clause 1, conditions: "
        "ship whole and ore is over 9 → ship whole and ore is 8 or more",
        "How the odds move:",
        "  Drill, mean: 3.5 → 4.5",
        "  Vein, rock: 66.7% → 33.3%",
        "Verdicts that change:",
        "  For ship whole (ore 8 or more, up to 9): Draw → Win",
    ]


def test_the_order_of_a_ladders_facts_changes_no_verdict():
    facts = {"ship": ["lost", "safe"], "monster": ["alive", "hurt", "dead"]}
    clauses = [Clause("Win", ship="safe", monster="hurt")]

    class Hunt(Rules):
        ladder: Ladder = Ladder(["Loss", "Win"], facts, clauses, "Loss")

    turned = Hunt().ladder.replace(facts=dict(reversed(facts.items())), otherwise="Win")
    changes = compare(Hunt(turned)).verdicts
    assert len(changes) == 5
    assert {"ship": "safe", "monster": "hurt"} not in [change.facts for change in changes]


def test_what_cannot_be_worked_out_is_named_and_the_rest_still_given():
    other_facts = Ladder(["Loss", "Win"], {"turns": int}, [Clause("Win", turns=over(1))])
    for rules, cause in (
        (sh.Rules(distance_dice="d100"), "Drift in a turn: left out"),
        (hoh.Rules(drones=hoh.DRONES.with_cost("Type II", "1.000001")), "rounder amounts"),
        (Mining(ladder=other_facts), "different facts"),
    ):
        found = compare(rules)
        assert cause in str(found)
        assert cause in found._repr_html_()
        assert found.differences
        assert found.odds


def test_it_has_a_short_repr_and_draws_itself_with_text_as_text():
    found = compare(hoh.Rules(drones=hoh.DRONES.with_row(7, hoh.Drone("<b>", 2))))
    assert repr(found) == "<Comparison: 1 difference, 0 changed verdicts, 3 of 6 odds move>"
    assert "<svg" in found._repr_html_()
    assert "&lt;b&gt; (cost 2" in found._repr_html_()
    assert "sfb-bars" in compare(hoh.Rules(switches="both-lost"))._repr_html_()
    assert repr(compare(sh.Rules(), sh.Rules())) == "<Comparison: nothing differs>"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ((PRINTED, sh.Rules()), "those of “Hunter or Hunted\\?” and “The Space Hunter”"),
        ((PRINTED, "house"), "got “house”"),
        ((sh.Rules,), "got the class Rules"),
    ],
)
def test_only_one_scenarios_rules_are_compared(rules, cause):
    with pytest.raises(RuleError, match=cause):
        compare(*rules)
