import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.svg import ALL_HEXES, counters, drawing, enclosed, middle, with_class

from sfbkit import Direction, Hex
from sfbkit_widgets.hexgrid import Window, hex_at
from sfbkit_widgets.hexmap import Marker, Trail, Zone, hex_map, set_up_figure

hexes = st.sampled_from(ALL_HEXES)
HUNTER = Hex(30, 15)


def drawn(*pieces, name="test", **layers):
    window = Window.around([piece.hex for piece in pieces] or [HUNTER], margin=6)
    return hex_map(pieces, "A map", name=name, window=window, **layers)


def test_the_sheet_is_the_printed_map():
    (sheet,) = with_class(drawing(drawn()), "sfb-map-sheet")
    assert enclosed(sheet.get("d")) == set(ALL_HEXES)


@pytest.mark.parametrize("number", ["0101", "0201", "1215", "3015", "4130", "4230"])
def test_a_hex_shows_its_own_number(number):
    x, y = middle(Hex.parse(number))
    digits = []
    for pattern in drawing(drawn()).findall(".//pattern[text]"):
        left, top, width, height = (int(pattern.get(n)) for n in ("x", "y", "width", "height"))
        xs, ys = (map(int, pattern[0].get(axis).split()) for axis in "xy")
        for digit, digit_x, digit_y in zip(pattern[0].text, xs, ys, strict=True):
            across = (left + digit_x - x + 20) % width
            if across < 40 and (top + digit_y - y + 35) % height < 35:
                digits.append((across, digit))
    assert "".join(digit for _, digit in sorted(digits)) == number


@given(hexes, st.integers(-19, 19), st.integers(-34, 34))
def test_a_point_finds_its_hex(place, across, down):
    x, y = middle(place)
    assert hex_at(x + across, y + down) == place


@pytest.mark.parametrize(("place", "radius"), [(HUNTER, 5), (Hex(2, 29), 5), (Hex(9, 9), 0)])
def test_a_zone_holds_exactly_the_hexes_in_range(place, radius):
    (zone,) = with_class(drawing(drawn(zones=[Zone(place, radius)])), "sfb-zone")
    assert enclosed(zone.get("d")) == {h for h in ALL_HEXES if h.range_to(place) <= radius}


def test_shaded_hexes_share_a_path_for_each_depth():
    svg = drawing(drawn(shaded={Hex(3, 4): 1, Hex(4, 4): 4, Hex(9, 2): 1}))
    assert enclosed(with_class(svg, "sfb-depth-1")[0].get("d")) == {Hex(3, 4), Hex(9, 2)}
    assert enclosed(with_class(svg, "sfb-depth-4")[0].get("d")) == {Hex(4, 4)}


def test_a_trail_joins_its_hexes():
    (trail,) = with_class(drawing(drawn(trails=[Trail((Hex(1, 1), Hex(2, 3)))])), "sfb-trail")
    assert trail[0].get("d") == "M60 70L120 245"


@pytest.mark.parametrize(("heading", "degrees"), [("A", 0), ("B", 60), ("D", 180), ("F", 300)])
def test_a_ship_points_along_its_heading(heading, degrees):
    html = drawn(Marker(Hex(12, 15), heading=Direction[heading], mark="S"))
    assert counters(html)["S"][:2] == ("1215", degrees)


def test_counters_in_one_hex_share_a_label():
    svg = drawing(drawn(*[Marker(HUNTER, "Pair")] * 3))
    assert list(with_class(svg, "sfb-map-labels")[0].itertext()) == ["Pair"]


def test_a_crowd_keeps_the_first_label_and_drops_those_with_no_room():
    svg = drawing(drawn(*(Marker(Hex(10 + n, 9), f"Cruiser {n}") for n in range(8))))
    labels = list(with_class(svg, "sfb-map-labels")[0].itertext())
    assert labels[0] == "Cruiser 0"
    assert 1 < len(labels) < 8


@given(st.lists(hexes, min_size=1, max_size=5))
def test_a_window_shows_every_hex_and_keeps_its_shape(places):
    left, top, width, height = Window.around(places)
    assert width / height == pytest.approx(1.2, abs=0.01)
    for x, y in map(middle, places):
        assert left + 40 <= x <= left + width - 40
        assert top + 35 <= y <= top + height - 35


def test_a_set_up_says_what_it_shows_and_keeps_text_as_text():
    figure = set_up_figure(
        [Marker("2015", "<D4>", Direction.B), Marker(Hex(22, 5), "YCS")], "Range 11."
    )
    assert figure.text == "<D4> in 2015, heading B; YCS in 2205. Range 11."
    assert list(with_class(drawing(figure.html), "sfb-map-labels")[0].itertext()) == [
        "<D4> 2015",
        "YCS 2205",
    ]


def test_two_set_ups_share_no_id():
    first, second = (
        set(re.findall(r' id="([^"]+)"', set_up_figure([Marker(place, "Ship")], "A map").html))
        for place in (HUNTER, Hex(1, 1))
    )
    assert first
    assert first.isdisjoint(second)
