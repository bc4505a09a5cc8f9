"""A damaged ship sheet or pasted chart gives a ship that can be flown, or raises RuleError."""

import json

from hypothesis import event, given
from hypothesis import strategies as st
from support.mutation import change, spliced

from sfbkit import RuleError
from sfbkit import space_hunter as sh
from sfbkit_widgets import Autopilot

FILE = sh.dumps_ship(sh.EXAMPLE_SHIP)
CHART = "Die\t0-1\t2-4\t5+\n1-2\t8\t5\t2\n3-5\t6\t2\t-\n6\t4\t0\t0"
CELLS = ["", "0", "7", "-3", "2.5", "1,5", "4-2", "9+", "x", "1-Feb", "2d6", '"', "9" * 50, "\0"]


def flies_or_is_refused(make):
    try:
        ship = make()
    except RuleError as error:
        assert 0 < len(str(error).encode()) < 2_000
        event("refused")
        return
    event("read")
    assert sh.loads_ship(sh.dumps_ship(ship).encode()) == ship
    assert ship.volley(3).mean == ship.damage_at(3)
    panel = Autopilot(sh.Game(ship=ship, name="Ship", hunters="1212"))
    for action in "next_impulse", "fire":
        panel.act(action)
    panel.close()


@given(st.randoms(use_true_random=True))
def test_a_sheet_with_changed_values(rng):
    document = json.loads(FILE)
    change(rng, document)
    flies_or_is_refused(lambda: sh.loads_ship(json.dumps(document)))


@given(spliced(st.just(json.dumps(json.loads(FILE)))))
def test_a_sheet_with_changed_bytes(data):
    flies_or_is_refused(lambda: sh.loads_ship(data))


@given(st.integers(0, 3), st.integers(0, 3), st.lists(st.sampled_from(CELLS), max_size=2))
def test_a_chart_with_a_cell_changed_added_or_lost(row, column, cells):
    grid = [line.split("\t") for line in CHART.splitlines()]
    grid[row][column : column + 1] = cells
    flies_or_is_refused(lambda: sh.Ship(weapons=[sh.Weapon("\n".join(map("\t".join, grid)))]))


@given(spliced(st.just(CHART)))
def test_a_chart_with_changed_bytes(data):
    flies_or_is_refused(lambda: sh.Ship(weapons=[sh.Weapon(data.decode(errors="replace"))]))
