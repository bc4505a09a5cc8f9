import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support.svg import ALL_HEXES, counters, drawing, enclosed, middle, with_class

from sfbkit import Dice, Hex
from sfbkit.odds import Distribution
from sfbkit.space_hunter import Game, Rules
from sfbkit_widgets.board_map import shown_in
from sfbkit_widgets.space_hunter.autopilot_map import game_map
from sfbkit_widgets.space_hunter.autopilot_readouts import impulse_strip


def drawn(game, **more):
    return game_map(game.state, game.units[0], game.hunters[0], **more)


def labels(html):
    return list(with_class(drawing(html), "sfb-map-labels")[0].itertext())


def test_the_set_up_shows_heading_strength_range_and_shields():
    html = drawn(Game(heading="A", typed_dice="2"))
    assert counters(html)["C"][:2] == ("1215", 0)
    assert counters(html)["H"][0] == "3015"
    assert labels(html) == ["Cruiser · 1215", "3015 · max 30", "R18 · #2/3"]


@pytest.mark.parametrize(("rules", "reach"), [(None, 5), (Rules(attack_range=2), 2)])
def test_the_danger_zone_is_the_attack_range(rules, reach):
    (zone,) = with_class(drawing(drawn(Game(rules=rules))), "sfb-zone")
    assert enclosed(zone.get("d")) == {h for h in ALL_HEXES if h.range_to("3015") <= reach}


def test_a_hunter_in_stasis_threatens_no_hex():
    game = Game()
    game.restrain("stasis")
    assert not with_class(drawing(drawn(game)), "sfb-zone")
    assert "3015 · in stasis" in labels(drawn(game))


def test_the_trail_follows_the_jumps_and_breaks_at_a_displacement():
    def stops():
        return with_class(drawing(drawn(game)), "sfb-trail")[0][0].get("d")

    def line(*numbers):
        return "M" + "L".join("{} {}".format(*middle(Hex.parse(n))) for n in numbers)

    game = Game(typed_dice="1")
    game.next_event(dice="3 3  1 2")
    game.next_event(dice="4 5")
    assert stops() == line("3015", "3013", "3018")
    game.use_device(target="Hunter 1", hex="1205")
    game.next_event(dice="1")
    assert stops() == line("1205", "1206")


def test_counters_follow_the_map_as_it_floats():
    game = Game(typed_dice="1")
    game.place(Hex(-3, 15))
    ship, hunter = (Hex.parse(counters(drawn(game))[mark][0]) for mark in "CH")
    assert (ship.range_to(hunter), ship.row, hunter.row) == (33, 15, 15)


def test_a_hunter_too_far_off_stands_hollow_at_the_edge_with_its_range():
    game = Game(typed_dice="1")
    game.use_device(target="Hunter 1", hex=Hex(12, 75))
    place, _, classes = counters(drawn(game))["H"]
    assert place == "1230"
    assert "sfb-hollow" in classes
    assert labels(drawn(game))[1:] == ["off map · max 36", "R60 · #3"]


@given(st.integers(-300, 300), st.integers(-300, 300))
@example(0, 43)
@example(101, 15)
def test_every_hex_of_the_plane_is_shown_in_its_place_or_at_the_edge(column, row):
    state, place = Game(dice=Dice(seed=1)).state, Hex(column, row)
    shown = shown_in(state, place, state.units[0])
    assert shown.on_map
    if place.on_map:
        assert shown == place
    else:
        assert shown.column in (1, 42) or shown.row in (1, 30)
        assert shown.range_to(place) < Hex(12, 15).range_to(place)


def test_likelier_hexes_are_deeper():
    chances = Distribution({Hex(5, 5): 1, Hex(7, 7): 9, Hex(6, 6): 26})  # a quarter is not over it
    svg = drawing(drawn(Game(), chances=chances))
    assert enclosed(with_class(svg, "sfb-depth-3")[0].get("d")) == {Hex(7, 7)}
    assert enclosed(with_class(svg, "sfb-depth-2")[0].get("d")) == {Hex(5, 5)}
    assert enclosed(with_class(svg, "sfb-depth-4")[0].get("d")) == {Hex(6, 6)}


def test_the_strip_marks_jumps_moves_and_the_present_impulse():
    game = Game(speed=2, typed_dice="1")
    game.next_impulse(dice="1 2")
    svg = drawing(impulse_strip(game.state, game.units[0], game.hunters[0]))
    assert svg.get("aria-label") == "Hunter 1 jumps on 11, 22, 32. Cruiser moves on 16, 32."
    assert [text.text for text in svg.iter("text")] == ["11", "22", "32"]
    assert with_class(svg, "sfb-strip-now")[0].get("d").startswith("M0 ")


def test_a_crowded_map_still_gives_the_range_of_every_counter_that_is_off_it():
    game = Game(hex="1228", others=[{"hex": Hex(9 + n, 29)} for n in range(9)], hunters=10)
    for number in range(1, 11):
        game.use_device("Cruiser", target=f"Hunter {number}", hex=Hex(12, 98 + number))
    shown = " ".join(labels(drawn(game)))
    assert [reach for reach in range(71, 81) if f"R{reach}" not in shown] == []
