"""A pasted grid gives a table that can be rolled, drawn and saved, or raises RuleError."""

from decimal import Decimal
from fractions import Fraction

from hypothesis import event, given
from hypothesis import strategies as st
from support.mutation import spliced

from sfbkit import Dice, RuleError, Rules, Table, saves
from sfbkit_widgets import dice_table

GRIDS = [
    "Gun\nDie\t0-1\t2-4\t5+\n1-2\t8\t5\t2\n3-5\t6\t2.5\t-\n6\t4\t0\t0",
    '2d6,Find\n5 or less,Nothing\n"6, 7 or 8","A hulk, adrift"\n9+,3',
    "| d10 | Near | Far |\n| --- | --- | --- |\n| 1 to 9 | 1,5 | 0101 |\n| 10 | 1/3 | Miss |",
]
CELLS = [
    *("", " ", "0", "1", "7", "-3", "2.5", "1,5", "1,500", "1/0", "4-2", "9+", "0+", "≤0", "1-6"),
    *("x", "1-Feb", "2d6", "d0", "99d99", "999999", "1-999999", "9" * 50, "6.5E+00", "1E+999"),
    *('"', "'", "\0", "\r", "\x1c", "²", "٣", "<b>", "sep=", "or", ",", ";", "|", "\t", "\n"),
]


class House(Rules):
    table: Table = Table.parse(GRIDS[0])


def works_or_is_refused(text):
    try:
        table = Table.parse(text)
    except RuleError as error:
        assert 0 < len(str(error).encode()) < 2_000
        event("refused")
        return
    event("read")
    for column in table.columns or [None]:
        assert table.roll(Dice(1), column).result in dict(table.weights(column))
    assert "<b>" not in dice_table(table).value
    file = saves.dumps_rules(House(table), "house").encode()
    assert saves.loads_rules(file, "house", House).table == table


@given(spliced(st.sampled_from(GRIDS)))
def test_a_grid_with_changed_bytes(data):
    works_or_is_refused(data.decode(errors="replace"))


@given(st.sampled_from(GRIDS), st.randoms(use_true_random=True))
def test_a_grid_with_cells_put_in(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(CELLS) + text[at + rng.randint(0, 4) :]
    works_or_is_refused(text)


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=4), st.sampled_from("\t,; "))
def test_a_grid_of_odd_cells(rows, separator):
    works_or_is_refused("\n".join(map(separator.join, [*rows, ["1-6", "1", "2"]])))


@given(st.decimals(-(10**6), 10**6, places=4), st.sampled_from(".,"))
def test_a_sheet_of_numbers_in_scientific_notation(number, point):
    cells = [f"{float(each):.10E}".replace(".", point) for each in (12, 6, number)]
    table = Table.parse("Die\t{}\n1-5\t0\n{}\t{}".format(*cells))
    assert table.lookup(6, 12) == Fraction(Decimal(number))
