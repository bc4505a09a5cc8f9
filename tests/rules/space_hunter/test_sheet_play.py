"""Play and simulation with a ship sheet: hits, turn modes, fire, corrections and the win rate."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.hunts import hunt, lines, play_to

from sfbkit import Dice, RuleError, saves
from sfbkit import space_hunter as sh
from sfbkit.dice import DieNeeded
from sfbkit.estimates import Rate
from sfbkit.space_hunter.tactics import CLOSE_IN, KEEP_AWAY, TACTICS, clear_best
from sfbkit.space_hunter.volleys import chance_of_kill_roll

GUN = sh.Weapon("Die,0-1,2-4\n1-2,8,5\n3-5,6,2\n6,4,0", count=3, name="Gun")
BOLT = sh.Weapon("Die,2-9\n1-4,12\n5-6,0", turns=2, name="Bolt")
SHIP = sh.Ship(shields=[24, 40, 16, 15, 14, 20], internals=30, weapons=[GUN, BOLT], speed=0)


def near(hunter="1212", ship=SHIP, **set_up):
    """The ship is in 1215, heading A, and each attack is for 36."""
    return hunt(ship=ship, hunters=hunter, **set_up)


def left(game):
    sheet = game.units[0].sheet
    return [*sheet.shields], sheet.internals


def test_a_sheet_gives_the_set_up_its_figures_unless_they_are_given():
    ship = SHIP.replace(name="Kite", bpv=145, speed=20)
    game = sh.Game(ship=ship, others=[{"ship": ship, "speed": 3, "bpv": 105}])
    assert [(u.name, u.speed, u.value) for u in game.units] == [
        ("Kite", 20, 145),
        ("Ship 1", 3, 105),
    ]
    assert game.state.damage_to_kill == 800
    with pytest.raises(RuleError, match="Only a ship or a PF"):
        sh.Game(others=[{"kind": "shuttle", "ship": ship}])


@pytest.mark.parametrize(
    ("hunter", "shields", "internals", "words"),
    [
        ("1212", [0, 40, 16, 15, 14, 20], 18, "12 internals, and has 18 left. Shield #1 is down"),
        ("1414", [24, 4, 16, 15, 14, 20], 30, "#2 has 4 left."),
        ("1218", [24, 40, 16, 0, 14, 20], 9, "#4 is down"),
        ("1016", [24, 40, 16, 15, 0, 20], 8, "#5 is down"),
    ],
)
def test_a_hit_comes_off_the_facing_shield_and_then_goes_inside(hunter, shields, internals, words):
    game = near(hunter)
    game.next_impulse()
    assert left(game) == (shields, internals)
    assert words in game.state.last_move


def test_a_hit_between_shields_waits_for_the_choice_or_goes_on_the_stronger():
    game = near("1314")
    game.place("1314", heading="A")
    game.next_impulse()
    assert left(game) == ([*SHIP.shields], 30)
    game.choose_shield(3)
    assert left(game) == ([24, 40, 0, 15, 14, 20], 10)
    game.undo()
    game.next_impulse()
    assert left(game) == ([24, 4, 16, 15, 14, 20], 30)


@pytest.mark.parametrize("hunter", ["1212", "1215"])
@pytest.mark.parametrize("move", ["next_impulse", "next_event"])
def test_the_ship_is_lost_with_its_last_internal_and_nothing_more_happens(hunter, move):
    frail = SHIP.replace(shields=[24] * 6, internals=12)
    game = near([hunter, "1218"], frail, research=True)
    game.play(move)
    assert (game.state.ending, game.state.log[-1].kind) == ("ship destroyed", "ending")
    assert game.units[0].damage == 36
    assert near(hunter, frail.replace(internals=13)).next_impulse().ending is None


def test_open_hits_can_destroy_the_ship_as_play_goes_on():
    game = near(["1215", "1215"], SHIP.replace(shields=[30, 0, 0, 0, 0, 0], internals=10))
    assert game.next_impulse().ending is None
    assert (game.next_event().ending, game.impulse) == ("ship destroyed", 1)


def test_play_goes_on_while_another_ship_is_left():
    frail = SHIP.replace(internals=1)
    game = near(["1212", "1211"], frail, others=[{"hex": "1213", "name": "Other"}])
    game.next_impulse()
    assert [(u.fate, u.damage) for u in game.units] == [("destroyed", 36), (None, 72)]


def test_the_turn_mode_counts_hexes_from_the_last_turn_and_only_reminds():
    game = near("4030", SHIP.replace(speed=32, turn_mode=3))
    waits = []
    for order in ["ahead", "left", "ahead", "stay", "slip left", "right", "right", "ahead"]:
        game.steer(order)
        waits.append(game.units[0].hexes_before_turn)
    assert waits == [0, 2, 1, 1, 0, 2, 2, 1]


def test_fire_takes_a_die_for_each_weapon_and_scores_their_sum():
    game = near()
    with pytest.raises(DieNeeded, match="Gun 3 of 3"):
        game.fire(dice="1 3")
    game.fire(dice="1 3 6 4")
    assert game.hunters[0].damage == 5 + 2 + 0 + 12
    assert [line.dice for line in lines(game, "fire")] == [(1, 3, 6), (4,)]


def test_each_weapon_waits_its_turns_even_after_a_miss():
    game = near("4030")
    game.place("4027")
    game.fire([1, 1], dice="6 6")
    assert game.hunters[0].damage == 0
    ready = [game.units[0].sheet.ready(turn) for turn in (1, 2, 3)]
    assert ready == [(2, 0), (3, 0), (3, 1)]
    game.fire(dice="1 1")
    with pytest.raises(RuleError, match="ready and in range"):
        game.fire()


@pytest.mark.parametrize(
    ("hunter", "weapons", "cause"),
    [
        ("1214", [0, 1], "Bolt can score nothing at range 1"),
        ("1212", [4, 0], "from 0 to 3"),
        ("1212", [1], "a number for each weapon"),
        ("1212", [0, 0], "Choose a weapon"),
        ("3015", None, "in range"),
    ],
)
def test_a_volley_that_cannot_be_fired_is_refused(hunter, weapons, cause):
    with pytest.raises(RuleError, match=cause):
        near(hunter).fire(weapons)


def test_shots_count_toward_the_longest_game(monkeypatch):
    monkeypatch.setattr("sfbkit.space_hunter.game.MAX_EFFORT", 100)
    game = near(ship=SHIP.replace(weapons=[GUN.replace(count=100)]))
    game.fire(dice=[6] * 100)
    with pytest.raises(RuleError, match="cannot last longer"):
        game.next_impulse()


def test_moves_that_need_a_sheet_say_so():
    for move in "fire", "correct_sheet":
        with pytest.raises(RuleError, match="Cruiser has no ship sheet"):
            sh.Game().play(move)


@pytest.mark.parametrize("scored", [[], [385], [400], [400, None], [400, None, 7]])
def test_the_chance_of_a_kill_roll_matches_firing_with_every_roll(scored):
    game = near(faces={"strength": 4, "kill": 6})
    for damage in scored:
        game.score(damage) if damage else game.next_impulse()
    chance = chance_of_kill_roll(game.state, game.units[0], game.hunters[0], [2, 1])
    earned = 0
    for dice in product(range(1, 7), repeat=3):
        try:
            game.fire([2, 1], dice=dice)
            game.undo()
        except DieNeeded:
            earned += 1
    assert chance == Fraction(earned, 6**3)
    assert (0 < chance < 1) == (scored not in ([], [400]))


def test_any_figure_can_be_corrected():
    game = near()
    game.fire([1, 1], dice="1 1")
    game.correct_sheet(shields=[44, 40, 16, 15, 14, 20], internals=25, turn_mode=5, working=[2, 1])
    assert "shield #1 at 44, 25 internals left, turn mode 5 and Gun ×2" in game.state.last_move
    game.next_impulse()
    assert left(game) == ([8, 40, 16, 15, 14, 20], 25)
    assert [game.units[0].sheet.ready(turn) for turn in (1, 2, 3)] == [(2, 0), (2, 0), (2, 1)]
    game.correct_sheet(working=[3, 1], ready=[0, 1])
    assert [game.units[0].sheet.ready(turn) for turn in (1, 2)] == [(0, 1), (3, 1)]
    for details, cause in [({}, "nothing"), ({"working": [1, 1], "ready": [2, 1]}, "1 working")]:
        with pytest.raises(RuleError, match=cause):
            game.correct_sheet(**details)


@settings(max_examples=8)
@given(st.integers(0, 1000), st.sampled_from(TACTICS))
def test_a_fight_loses_no_point_of_damage_and_its_save_carries_the_sheet(seed, tactic):
    ship = sh.EXAMPLE_SHIP.scaled(75)
    game = sh.fight(tactic, ship, dice=Dice(seed))
    (shields, internals), unit = left(game), game.units[0]
    marked = sum(ship.shields) - sum(shields) + ship.internals - internals
    assert marked == unit.damage if internals else marked <= unit.damage
    assert (game.state.ending == "ship destroyed") == (internals == 0)
    assert saves.loads(saves.dumps(game)).state == game.state


def test_the_win_rate_is_that_of_real_games():
    ship = sh.EXAMPLE_SHIP.scaled(75)
    (outcome,) = sh.simulate(ship, [CLOSE_IN], games=12, seed=3)
    wins = sum(sh.fight(CLOSE_IN, ship, dice=Dice(f"3/{n}")).report().won for n in range(1, 13))
    assert 0 < wins < 12
    assert (outcome.win_rate.mean, outcome.lost) == (wins / 12, 12 - wins)
    assert repr(outcome).startswith(f"Close in: wins {outcome.win_rate}, ")


def test_the_win_rate_covers_the_exact_chance_of_a_duel_at_any_range():
    # Each turn the hunter takes one of 4 internals and then faces a kill roll: 3 rolls in all.
    rules = sh.Rules(attack_range=1000, attack_chart=[[1] * 6] * 6)
    ship = sh.Ship(shields=[0] * 6, internals=4, weapons=[sh.Weapon("Die,0+\n1-6,400")], speed=0)
    rate = sh.simulate(ship, [KEEP_AWAY], games=200, rules=rules)[0].win_rate
    assert rate.low < 1 - Fraction(5, 6) ** 3 < rate.high < rate.low + 0.14


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_the_interval_solves_wilsons_equation(wins, games, low, high):
    rate = Rate.of(wins, games)
    assert rate == pytest.approx((wins / games, low, high), abs=0.0001)
    assert 0 <= rate.low <= rate.mean <= rate.high <= 1
    for end in rate.low, rate.high:
        assert (rate.mean - end) ** 2 == pytest.approx(1.96**2 * end * (1 - end) / games, rel=0.001)


@pytest.mark.parametrize("truth", [0.05, 0.3, 0.5, 0.9])
def test_the_interval_holds_the_truth_about_95_times_in_100(truth):
    covers = [n for n in range(101) if Rate.of(n, 100).low <= truth <= Rate.of(n, 100).high]
    assert 0.93 < sum(comb(100, n) * truth**n * (1 - truth) ** (100 - n) for n in covers) < 0.97


def test_the_best_win_rate_is_the_highest():
    (outcome,) = sh.simulate(sh.Ship({99: 400}), [CLOSE_IN], games=5)
    poor, fair, good = (outcome._replace(games=100, lost=lost) for lost in (90, 15, 10))
    assert clear_best([poor, good], lambda each: each.win_rate) is good
    assert clear_best([poor, fair, good], lambda each: each.win_rate) is None


def test_a_ship_with_no_weapons_plays_but_is_not_simulated():
    unarmed = SHIP.replace(weapons=[])
    assert play_to(near(ship=unarmed), 1, 2).units[0].sheet.internals == 18
    with pytest.raises(RuleError, match="no weapons"):
        sh.simulate(unarmed)
