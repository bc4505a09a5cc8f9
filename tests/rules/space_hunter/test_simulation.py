"""The simulated captain, and the statistics of its games."""

from dataclasses import replace
from itertools import pairwise, product
from statistics import mean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.careless import anything
from support.hunts import LoadedDice, lines
from support.svg import middle

from sfbkit import Dice, Hex, RuleError, saves
from sfbkit.space_hunter import Game, Rules, Weapon, simulate
from sfbkit.space_hunter.tactics import (
    CLOSE_IN,
    KEEP_AWAY,
    LURE,
    Estimate,
    Outcome,
    Ship,
    Tactic,
    _best_order,
    clear_best,
    fight,
)

STRONG = Ship(damage={8: 400})


@pytest.mark.parametrize(("size", "t"), [(5, 2.776), (10, 2.262), (20, 2.093), (121, 1.980)])
def test_intervals_match_a_table_of_students_t(size, t):
    sample = [n * n for n in range(size)]
    expected = mean(sample), t * stdev(sample) / size**0.5
    assert Estimate.of(sample) == pytest.approx(expected, rel=0.001)


def test_the_figures_are_those_of_real_games_that_save_and_open():
    progress = []
    _, outcome = simulate(
        STRONG,
        [KEEP_AWAY, CLOSE_IN],
        games=5,
        seed=7,
        progress=lambda *counts: progress.append(counts),
    )
    games = [fight(CLOSE_IN, STRONG, dice=Dice(f"7/{n}")) for n in range(1, 6)]
    ends = [saves.loads(saves.dumps(game)).state for game in games]
    assert outcome.turns.mean == mean(end.turn for end in ends)
    assert outcome.damage_taken.mean == mean(end.units[0].damage for end in ends)
    assert progress == [(done, 10) for done in range(1, 11)]


def test_a_ship_that_always_earns_a_roll_needs_six_turns_on_average():
    (outcome,) = simulate(Ship(damage={1000: 400}, speed=0), [KEEP_AWAY], games=120)
    assert outcome.turns.low < 6 < outcome.turns.high


@given(st.integers(0, 1000), st.integers(1, 6))
def test_the_captain_keeps_its_stated_assumptions(seed, turn_mode):
    ship = Ship(damage={3: 300, 9: 100}, turn_mode=turn_mode)
    game = fight(CLOSE_IN, ship, rules=Rules(kill_die=6), dice=Dice(seed))
    volleys = [state for _, event, state in game.entries() if event.move == "score"]
    assert len({state.turn for state in volleys}) == len(volleys)
    for state in volleys:
        reach = state.units[0].hex.range_to(state.hunters[0].hex)
        assert state.hunters[0].scored == (300 if reach <= 3 else 100)
        assert reach <= 3 or (reach <= 9 and state.impulse == 32)
    turns = [32 * line.turn + line.impulse for line in lines(game, "order")]
    assert all(b - a >= 2 * turn_mode for a, b in pairwise(turns))  # speed 16


def test_keeping_away_is_safer_and_a_lured_hunter_never_fires():
    outcomes = simulate(Ship(damage={8: 100}), [CLOSE_IN, KEEP_AWAY, LURE], games=12)
    close, away, lure = (outcome.damage_taken for outcome in outcomes)
    assert close.mean > away.mean > lure.mean == 0
    assert clear_best(outcomes, lambda outcome: outcome.damage_taken).tactic == LURE
    assert clear_best(outcomes[:1] * 2, lambda outcome: outcome.turns) is None


def test_games_with_no_kill_are_counted_and_reported():
    (outcome,) = simulate(Ship(damage={0: 1}, speed=0), [CLOSE_IN], games=5)
    assert (outcome.unfinished, outcome.turns) == (5, (100, 0))
    assert "no kill in 5 of 5" in repr(outcome)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate(games=10**6), "number of games"),
        (lambda: simulate(tactics=[]), "at least one"),
        (lambda: simulate(tactics=[CLOSE_IN, "close in"]), "one Tactic"),
        (lambda: fight("close in"), "Tactic"),
        (lambda: simulate({2: 90}), "Ship"),
        (lambda: simulate(seed=[1]), "seed"),
        (lambda: simulate(progress=3), "function"),
        (lambda: Ship(damage={5: 0}), "some damage"),
        (lambda: Ship(damage={5: 1, "5": 2}), "twice"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(RuleError, match=cause):
        call()


@given(anything)
def test_any_value_makes_a_ship_or_a_tactic_or_is_refused(value):
    for sample in STRONG, Tactic("Mine", 3):
        for name in vars(sample):
            try:
                changed = replace(sample, **{name: value})
            except RuleError:
                continue
            assert replace(changed) == changed


def test_the_best_must_beat_every_other():
    low, near, far = (Outcome(LURE, Estimate(mean, 1), None, 5, 0) for mean in (0, 2, 9))
    assert clear_best([far, low], lambda outcome: outcome.turns) is low
    assert clear_best([far, low, near], lambda outcome: outcome.turns) is None


@pytest.mark.parametrize(("strength", "wanted"), [(3, 8), (4, 0)])
def test_a_tactic_changes_its_range_after_a_jump_of_four(strength, wanted):
    hunter = Game(typed_dice=[strength]).hunters[0]
    assert Tactic("Dart", 8, when_weak=0).wanted_range(hunter) == wanted
    assert Tactic("Ram", 0).wanted_range(hunter) == 0


@pytest.mark.parametrize(("damage", "impulse"), [({30: 400}, 1), ({1: 500, 30: 400}, 32)])
def test_the_captain_fires_at_once_at_its_best_or_else_at_the_turns_end(damage, impulse):
    game = fight(CLOSE_IN, Ship(damage, speed=0), rules=Rules(kill_die=6), dice=LoadedDice(kill=1))
    assert (game.turn, game.impulse, game.state.ending) == (1, impulse, "hunter destroyed")


def test_the_captain_turns_as_soon_as_its_turn_mode_allows():
    ship = Ship({0: 400, 1: 0}, speed=32, turn_mode=2)
    game = fight(Tactic("Ram", 0), ship, rules=Rules(kill_die=6), dice=LoadedDice(kill=1))
    assert 2 in [b.impulse - a.impulse for a, b in pairwise(lines(game, "order"))]
    assert game.units[0].hex == game.hunters[0].hex


@pytest.mark.parametrize("wanted", [0, 3, 8])
def test_of_moves_that_leave_one_range_the_captain_picks_by_straight_line(wanted):
    game = Game(hex="2015")
    ship = game.units[0]

    def miss(order):
        end = ship.after(order)[0]
        (x, y), (to_x, to_y) = middle(end), middle(hunter.hex)
        squared = 0.75 * ((x - to_x) / 60) ** 2 + ((y - to_y) / 70) ** 2
        return abs(end.range_to(hunter.hex) - wanted), abs(squared - wanted**2)

    for place in product(range(12, 29), range(7, 24)):
        hunter = game.hunters[0].changed(hex=Hex(*place))
        assert miss(_best_order(ship.hex.offset_to(hunter.hex), ship.heading, wanted)) == min(
            map(miss, ["ahead", "left", "right"])
        )


def test_the_captain_fires_before_a_jump_in_the_same_impulse():
    game = fight(CLOSE_IN, Ship({1: 500, 30: 400}, speed=0), dice=LoadedDice(kill=1))
    assert [line.impulse for line in lines(game, "jump")] == [16]


def test_a_fight_with_no_ship_given_takes_the_example():
    assert fight(CLOSE_IN, dice=Dice(1)).state == fight(CLOSE_IN, Ship(), dice=Dice(1)).state


@pytest.mark.parametrize(
    ("dice", "best_hits", "weak"),
    [
        ("d8", [48, 42, 36, 30, 24, 18, 12, 6], [5, 6, 7, 8]),
        ("d6", [6, 12, 18, 24, 30, 36], [1, 2, 3]),
        ("d4", [9, 9, 9, 9], []),
        ("2d3", [99, 30, 24, 18, 15, 6], [5, 6]),  # it never jumps 1
    ],
)
def test_what_is_weak_follows_the_chart_and_the_dice(dice, best_hits, weak):
    rules = Rules(distance_dice=dice, attack_chart=[best_hits] * 6)
    hunter, dart = Game().hunters[0], Tactic("Dart", 8, when_weak=0)
    after = {n: hunter.changed(strength=n) for n in rules.distance_dice.totals}
    assert [n for n in after if dart.wanted_range(after[n], rules) == 0] == weak


def test_a_captain_never_darts_in_on_a_hunter_that_is_never_weak():
    steady = Rules(attack_chart=[[9] * 6] * 6)
    tactics = Tactic("Dart", 8, when_weak=0), Tactic("Stay", 8)
    dart, stay = simulate(tactics=tactics, games=5, rules=steady)
    assert dart[1:] == stay[1:]


def test_one_tactic_needs_no_list():
    assert simulate(STRONG, CLOSE_IN, games=5) == simulate(STRONG, [CLOSE_IN], games=5)


def test_a_weapon_with_no_name_fires_as_a_weapon():
    game = Game(ship=Ship(weapons=[Weapon("Die 0-30\n1-6 5")]))
    assert game.fire([1]).log[0].text.startswith("Cruiser fires Weapon ")
