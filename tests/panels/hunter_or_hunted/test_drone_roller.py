import re

import pytest

from sfbkit import Dice
from sfbkit import hunter_or_hunted as hoh
from sfbkit_widgets import DroneRoller

# A type III, a type II with external armor, and fourteen type Is.
DICE = "11 66" + " 34" * 14


def stats(panel):
    return dict(re.findall(r'sfb-stat"><span>(.*?)</span> <strong>(.*?)<', panel.html))


@pytest.fixture
def rolled():
    panel = DroneRoller(dice=Dice.scripted(DICE + " 4 2"))
    panel.act("roll")
    return panel


def test_it_starts_empty_and_rolls_unpredictably():
    first, second = DroneRoller(), DroneRoller()
    assert first.html == second.html
    assert ">Roll drones<" in first.html
    assert "<li" not in first.html
    first.act("roll")
    second.act("roll")
    assert first.value != second.value


def test_a_roll_shows_dice_costs_mines_and_the_total(rolled):
    assert stats(rolled) == {
        "Total cost": "17.75",
        "Special drones": "2",
        "Mine chit 4": "1 T-bomb and 1 dummy",
    }
    assert "".join(re.findall(r'sfb-die">(\d)', rolled.html)) == DICE.replace(" ", "")
    assert re.findall(r'sfb-cost">([\d.]+)', rolled.html) == ["2", "1.75"] + ["1"] * 14
    assert "16 drones, total cost 17.75" in rolled.html


def test_a_swap_and_its_undoing(rolled):
    rolled.act("swap", "1")
    assert (stats(rolled)["Total cost"], stats(rolled)["Special drones"]) == ("16.75", "1")
    assert "<small>swapped<" in rolled.html
    rolled.act("swap", "1")
    assert stats(rolled)["Total cost"] == "17.75"


def test_the_other_table_reads_the_same_dice(rolled):
    rolled.act("table", "y80")
    assert repr(rolled) == "<DroneRoller: Y80 drone table, cost 17.25, chit 4>"


def test_typed_dice_with_and_without_a_chit(rolled):
    rolled.act("typed", {"dice": "4,6, " * 16, "chit": " 6 "})
    assert (stats(rolled)["Total cost"], rolled.chit) == ("32", 6)
    rolled.act("typed", {"dice": DICE, "chit": ""})
    assert stats(rolled)["Mine chit 2"] == "1 T-bomb, or 1 dummy"


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("dice", "17" * 16, "got 7"),
        ("dice", "abc", "digits from 1 to 6"),
        ("dice", "", "need 32 dice"),
        ("chit", "7", "got 7"),
    ],
)
def test_bad_dice_get_a_message_beside_the_field_and_change_nothing(rolled, field, text, cause):
    before = stats(rolled)
    rolled.act("typed", {"dice": "22" * 16, "chit": "1", field: text})
    beside = f'name="{field}" value="{text}"[^>]*></label><p class="sfb-error"[^<]*{cause}'
    assert re.search(beside, rolled.html)
    assert stats(rolled) == before


def test_there_is_nothing_to_swap_before_a_roll():
    panel = DroneRoller()
    panel.act("swap", "1")
    assert "Roll the drones first" in panel.html


def test_a_house_table_is_used_and_its_names_stay_text():
    table = hoh.DRONES.with_row(7, hoh.Drone("<b>Decoy</b>", "0.5"))
    panel = DroneRoller(hoh.Rules(drones=table), Dice.scripted(DICE + "1"))
    panel.act("roll")
    assert stats(panel)["Total cost"] == "10.75"
    assert "<b>" not in panel.html
