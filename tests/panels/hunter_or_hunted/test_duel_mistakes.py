"""Undo, Redo and the log on a shared phone."""

import pytest
from support.duels import DRONE_DICE, rolled, sealed
from support.phone import ENDING, Phone, klingon

from sfbkit import Dice, saves
from sfbkit import hunter_or_hunted as hoh


def armed():
    game = hoh.Game(shuttles=2, dice=Dice(seed=1))
    game.set_combat_bpv(80)
    game.buy_option("Marines", 2)
    return klingon(game).taps("roll_load", "seal")


def test_undo_names_what_it_takes_back():
    phone = klingon(sealed()).taps("lay_t_bomb")
    assert "Laid a T-bomb. Undo takes it back." in phone.text
    assert 'aria-label="Undo: Laid a T-bomb."' in phone.markup
    assert 'aria-label="Redo: Laid a T-bomb."' in phone.taps("undo").markup
    assert "Undone: Laid a T-bomb. Undo takes back: Sealed the load." in phone.text


def test_no_number_of_undos_crosses_the_seal_or_a_purchase_unasked():
    phone = armed().taps("open_klingon", "lay_t_bomb", *["undo"] * 9)
    assert (phone.game.state.supplies.t_bombs, bool(phone.game.table.seal)) == (0, True)
    assert "Break the seal" in phone.text
    assert "Tap Undo first" in phone.taps("keep", "undo_anyway").text
    phone.taps("undo", "undo_anyway", *["undo"] * 9)
    assert (phone.game.table.seal, phone.game.table.options.total) == ("", 2)
    assert "should agree to undo it: Bought Marines for 2." in phone.text
    assert phone.taps("undo_anyway").game.table.options.total == 0
    assert phone.taps(*["redo"] * 4).game.bpvse == 2.5 - 2


def test_the_same_load_keeps_its_seal_through_undo_and_a_reload():
    phone = armed()
    noted = phone.game.table.seal
    phone.taps("open_klingon", "undo", "undo_anyway", "undo")
    phone = Phone().taps("open_klingon", "roll_load", "seal", *ENDING, ("disengaged", "kzinti"))
    assert "It matches" in phone.taps("end", ("check_seal", {"noted": noted})).text


TYPED = ("type_load", {"drone_dice": DRONE_DICE, "mine_chit": "1"})


@pytest.mark.parametrize("first", ["roll_load", "draw_load", TYPED], ids=str)
def test_undoing_the_load_gives_no_second_one(first):
    phone = klingon(hoh.Game()).taps(first)
    load = phone.game.load_out
    exported = saves.dumps(phone.taps("undo").game).encode()
    for again in (phone, Phone(), Phone().taps(("import_file", exported))):
        again.taps("open_klingon")
        for other in ("roll_load", "draw_load", TYPED):
            if other != first:
                assert "a second load" in again.taps(other).text
        assert again.taps(first).game.load_out == load


def test_the_tables_undo_passes_over_secret_moves_and_stops_at_the_seal():
    armed().taps("next_turn", "open_klingon", "lay_t_bomb", "hand_over")
    phone = Phone().taps("undo")
    assert (phone.game.table.turn, phone.game.bpvse, phone.enabled("undo")) == (1, 0.5, False)
    assert phone.taps("undo").game.table.seal
    assert "Turn 2: Laid a T-bomb" in Phone().taps("redo", "open_klingon").text


def test_an_undone_ending_can_be_redone_after_a_forgotten_secret_move():
    phone = Phone(sealed()).taps(*ENDING, ("disengaged", "kzinti"), "end", "undo")
    phone.taps("open_klingon", "lose_shuttle", "hand_over", "redo")
    assert phone.game.result.bpvse == 2


def test_the_klingons_redo_brings_back_what_a_cell_undid():
    game = sealed()
    game.lay_t_bomb()
    game.undo()
    assert klingon(game).taps("redo").game.bpvse == 2.5


def test_the_klingon_corrects_an_old_tap_and_keeps_the_later_ones():
    phone = klingon(sealed()).taps(("launch", "9"), "next_turn", "lay_dummy", "lose_shuttle")
    phone.change("Launched drone 9").correct(move="Laid a T-bomb.")
    assert (phone.game.bpvse, phone.game.table.turn) == (2.5 + 1.5 + 2, 2)
    phone.change("Laid a dummy").taps("strike_entry")
    phone = Phone().taps("open_klingon")
    assert "Turn 2: Lost a shuttle. Change Turn 2 begins. Turn 1: Laid a T-bomb." in phone.text
    assert [phone.taps("undo").game.bpvse for _ in range(3)] == [6, 5.5, 3.5]


def test_a_correction_is_refused_with_the_entry_that_it_would_make_illegal():
    phone = klingon(sealed()).taps(("launch", "9"), "next_turn", ("load", "1 rack 1"))
    phone.change("Launched drone 9").taps("strike_entry")
    assert "“Turn 2: Loaded drone 1 (Type III) into rack 1.” Rack 1 is full." in phone.text
    assert phone.game.bpvse == 2


def test_the_table_corrects_its_own_entries_and_sees_no_others():
    phone = armed().taps("go_fast", "open_klingon", "lay_t_bomb", "hand_over", "next_turn")
    assert "T-bomb" not in phone.text
    assert "over the cap" in phone.change("Bought Marines").correct(cost="20").text
    assert 'value="20"' in phone.markup
    phone.correct(cost="1,5", name="Boarders").change("went over speed").taps("strike_entry")
    assert "Bought Boarders for 1.5." in phone.text
    table = phone.game.table
    assert (table.fast_turns, table.turn, phone.game.bpvse) == ((), 2, 1)
    assert "“Bought Boarders" in phone.change("The cap").correct(bpv="5").text
    assert "cannot be changed" in phone.taps(("change_entry", "3")).text  # the seal


def test_one_mistyped_die_of_the_load_can_be_mended():
    phone = klingon(rolled()).taps(("downgrade", "11")).change("Took on 16 drones")
    assert 'value="1 1 1 2 1 3' in phone.markup
    load = phone.correct(dice=f"34 {DRONE_DICE[3:]} 6").game.load_out
    assert load.drone(1).kind.name == load.drone(11).kind.name == "Type I"


def test_a_long_log_comes_a_page_at_a_time():
    phone = Phone(sealed()).taps(*["next_turn"] * 20)
    assert "Turn 2 begins" not in phone.text
    assert "Turn 2 begins" in phone.taps("earlier_entries").text
