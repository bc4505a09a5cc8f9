import json
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.careless import anything

from sfbkit import Dice, RuleError, Rules, Table, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh

FIND = Table("Salvage", dice="2d6", rows={"2-5": 0, "6-8": 1, "9-11": 3, 12: 5}, rule="SX1.41")
GRID = "Die\t0-1\t2-4\n1-2\t8\t5\n3-5\t6\t2\n6\t4\t0"
GUN = Table("Gun", "d6", {"1-2": [8, 5], "3-5": [6, 2], 6: [4, 0]}, columns=["0-1", "2-4"])


def test_lookup_rolls_typed_dice_and_odds():
    assert [FIND.lookup(total) for total in (2, 5, "6", 11, 12)] == [0, 0, 1, 3, 5]
    assert FIND.odds().mean == Fraction(16 + 3 * 9 + 5, 36)
    assert FIND.read("4, 5")[:2] == (3, (4, 5))
    assert FIND.roll(Dice.scripted("6 6"))[:2] == (5, (6, 6))
    assert [GUN.lookup(1, column) for column in (0, 1, "2", 4, "2 – 4")] == [8, 8, 5, 5, 5]
    assert GUN.odds(column=3).mean == Fraction(2 * 5 + 3 * 2, 6)


@given(st.integers(1, 3), st.integers(2, 12), st.data())
def test_the_odds_of_any_table_are_icepools(count, sides, data):
    rows = {n: data.draw(st.integers(0, 4)) for n in range(count, count * sides + 1)}
    table = Table("Any", f"{count}d{sides}", rows)
    theirs = (count @ icepool.d(sides)).map(rows)
    assert dict(table.odds().items()) == {n: theirs.probability(n) for n in theirs.outcomes()}
    assert sum(row.chance for row in table.rows) == 1
    faces = data.draw(st.lists(st.integers(1, sides), min_size=count, max_size=count))
    assert table.read(" ".join(map(str, faces))).result == rows[sum(faces)]


@pytest.mark.parametrize(
    "rows",
    [
        {"5 or less": 0, "6 to 8": 1, "9–11": 3, "12+": 5},
        {range(2, 6): 0, (6, 7, 8): "1", "9, 10 or 11": 3.0, "≥12": 5},
    ],
)
def test_rows_as_people_write_them(rows):
    assert Table("Salvage", "2D6", rows, rule="SX1.41") == FIND


PASTED = {
    "as it is": GRID,
    "crlf and a bom": "\ufeff" + GRID.replace("\n", "\r\n") + "\r\n",
    "commas": GRID.replace("\t", ","),
    "semicolons": "sep=;\n" + GRID.replace("\t", ";"),
    "quotes": "\n".join(f'"{line}"'.replace("\t", '", "') for line in GRID.splitlines()),
    "spaces": GRID.replace("\t", "   "),
    "a title and empty rows": "My gun, mark 2\t\t\n\t\t\n"
    + GRID.replace("\n6", "\n\n6")
    + "\n\t\t",
    "two rows of headings": "\tRange\t\n" + GRID,
    "empty columns at the sides": "\t" + GRID.replace("\n", "\t\n\t") + "\t",
    "no corner": GRID.removeprefix("Die"),
    "no corner, and trimmed": GRID.removeprefix("Die").strip(),
    "dashes": GRID.replace("-", "–").replace("\t0", "\t-", 2).replace("\t-–1", "\t0–1"),
    "a footnote": GRID + "\nFrom my notes",
    "markdown": "| Die | 0-1 | 2-4 |\n|--|--|--|\n|1-2|8|5|\n|3-5|6|2|\n|6|4|0|",
    "a row for each die, in any order": "d6,0-1,2-4\n6,4,0\n5,6,2\n4,6,2\n3,6,2\n2,8,5\n1,8.0,5",
}


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_a_grid_as_people_paste_or_save_it(text):
    assert Table.parse(text, title="Gun") == GUN


def test_a_grid_gives_its_own_title_its_dice_and_its_decimal_commas():
    table = Table.parse("Prices\nRoll;Cost\n2-6;1,5\n7+;Spare parts")
    assert (table.title, str(table.dice)) == ("Prices", "2d6")
    assert (table.lookup(2), table.lookup(12)) == (Fraction(3, 2), "Spare parts")
    assert Table.parse("Roll 1d8\tHex\n1-8\t0101").lookup(8) == "0101"


REFUSED = {
    "“2-6” and “6-12” both have 6": lambda: Table("T", "2d6", {"2-6": 0, "6-12": 1}),
    "No row has 7": lambda: Table("T", "2d6", {"2-6": 0, "8-12": 1}),
    "“1-12” has 1, which 2d6 cannot": lambda: Table("T", "2d6", {"1-12": 0}),
    "“high” names no totals": lambda: Table("T", "d6", {"high": 0}),
    "“6-1” names no totals": lambda: Table("T", "d6", {"6-1": 0}),
    "written like 2d6": lambda: Table("T", "two dice", {}),
    "more than 1,000 totals": lambda: Table("T", "20d100", {}),
    "“0–2” and “2–4” overlap": lambda: Table.parse(GRID.replace("0-1", "0-2")),
    "“6” and “6” both have": lambda: Table.parse(GRID + "\n6\t1\t1"),
    "No row has 6": lambda: Table.parse(GRID.rpartition("\n")[0]),
    "Row “3-5”, column “2–4”, is empty": lambda: Table.parse(GRID.replace("6\t2", "6\t")),
    "“3-5” needs 2 results; got 1": lambda: Table.parse(GRID.replace("6\t2", "6")),
    "“2-Jan” looks like a span": lambda: Table.parse(GRID.replace("1-2", "2-Jan")),
    "“04.02.2027” looks like a span": lambda: Table.parse(GRID.replace("2-4", "04.02.2027")),
    "could mean 1000": lambda: Table.parse(GRID.replace("8", "1,000")),
    "needs a row of headings": lambda: Table.parse(GRID.partition("\n")[2]),
    "name the dice": lambda: Table.parse("1-4,a\n5-9,b"),
    "no row that starts with a total": lambda: Table.parse("hello"),
    "longer than 1,000,000": lambda: Table.parse("1\t" * 600_000),
    "No column has 5": lambda: GUN.lookup(1, column=5),
    "Give a column": lambda: GUN.roll(),
    "has no columns": lambda: FIND.lookup(7, column=1),
    "Give each die of 2d6; got 1": lambda: FIND.read("6"),
    "from 2 to 12; got 13": lambda: FIND.lookup(13),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_table_or_question_is_refused_by_name(cause):
    with pytest.raises(RuleError, match=cause):
        REFUSED[cause]()


@given(anything | st.text('126-+,;\t\n d"', max_size=30), anything, anything)
def test_anything_gives_a_table_or_a_rule_error(text, label, cell):
    for make in (lambda: Table.parse(text), lambda: Table("T", "d6", {"1-5": cell, str(label): 1})):
        try:
            table = make()
        except RuleError:
            continue
        assert sum(row.chance for row in table.rows) == 1


def test_the_scenarios_tables_are_tables():
    for die, hexes in product(range(1, 7), repeat=2):
        assert sh.ATTACK_CHART.lookup(die, column=hexes) == (7 - die) * (7 - hexes)
    assert sh.MCIDS.odds("drone").chance("destroyed") == Fraction(2, 3)
    assert sh.RESEARCH.odds().chance("Friendly") == Fraction(1, 6)
    assert hoh.DRONES.odds().chance("type i") == Fraction(16, 36)
    assert [row.label for row in hoh.MINE_CHIT.rows] == ["1–3", "4–5", "6"]


def test_a_house_table_travels_in_a_rules_file():
    class Own(Rules):
        gun: Table = GUN

    house = Own(Table("Mine", "d8", {"1-7": [0.5, "jam"], 8: [9, 9]}, ["near", "far"]))
    text = saves.dumps_rules(house, "own")
    assert json.loads(text)["own_rules"]["gun"]["rows"] == {"1–7": ["0.5", "jam"], "8": [9, 9]}
    assert saves.loads_rules(text, "own", Own) == house


def test_a_one_sided_table_takes_its_die_as_released_saves_record():
    dice = Dice(seed=1)
    assert Table("Fixed", dice="d1", rows={1: 5}).roll(dice).result == 5
    assert dice.position == 1
