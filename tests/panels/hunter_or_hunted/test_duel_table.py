import json
import re

import ipywidgets
import pytest
from support.duels import DRONE_DICE, numbers_at, rolled, sealed
from support.phone import ENDING, Phone, klingon

from sfbkit import Dice, RuleError, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit.hunter_or_hunted.drones import Mines
from sfbkit_widgets import DuelTable, HouseRules


def test_it_starts_with_no_game_and_nothing_rolled():
    assert repr(DuelTable()) == "<DuelTable: no game yet>"
    assert DuelTable().html == DuelTable().html


def test_the_form_sets_every_term_and_ruling():
    form = {
        "shuttles": " 3 ",
        "racks": "1",
        "rack_size": "6",
        "speed_limit": "24",
        "extra-ten": True,
    }
    form |= {"fast_turns": "1", "free_drones": "2", "free_mines": "", "agreement": "<b>No HETs"}
    phone = Phone().taps(("variation", "y80"), ("raider", "D4C"), ("pursuer", "YCL"))
    phone.act("start_game", form)
    for term in [
        "D4C (1 rack of 6, 3 shuttles) against YCL.",
        "Fuel for 1 turn over speed 24. At that limit, the D4C can leave whenever it likes",
        "Y80: the earlier drone table",
        "picks 2 drones",
        "Also agreed: <b>No HETs",
        "Other reading: The Kzinti's extra 10",
    ]:
        assert term in phone.text
    assert phone.game.rules.switches == {"extra-ten"}
    assert phone.game.table.terms.free_mines is None


def test_racks_are_asked_for_only_when_the_ship_is_not_a_d4():
    phone = Phone()
    assert 'name="racks"' not in phone.html
    phone.taps(("variation", "convoy raid"), ("start_game", {"shuttles": "1", "racks": ""}))
    assert phone.game is None
    assert re.search('name="racks" value="" aria-invalid="true"', phone.html)
    phone.act("raider", "D4")
    assert 'name="racks"' not in phone.html


@pytest.mark.parametrize(
    ("taps", "ships", "lit"),
    [
        ("raider=D4C, variation=y80", "D4C against YCS", ["y80"]),
        ("raider=D4C, variation=federation", "D4C against Fed YCA", ["federation"]),
        ("raider=F4, pursuer=YCL", "F4 against YCL", []),
        ("raider=F4, pursuer=YFF", "F4 against YFF", ["convoy raid"]),
        ("variation=convoy raid, raider=D4", "D4 against YFF", []),
        ("variation=convoy raid, variation=y80", "D4 against YCS", ["y80"]),
        ("raider=F4, variation=y80, variation=standard", "D4 against YCS", ["standard"]),
    ],
)
def test_a_variation_keeps_the_ships_chosen_and_is_lit_only_when_true(taps, ships, lit):
    phone = Phone().taps(*(tap.split("=") for tap in taps.split(", ")))
    assert re.findall('"variation" data-value="([^"]*)" aria-pressed="true"', phone.html) == lit
    assert ships in phone.text
    phone.act("start_game", {"shuttles": "2", "racks": "2"})
    assert phone.game.summary() == f"{ships}, setting up"


def test_house_rules_reach_a_new_game_and_an_old_one_keeps_its_own():
    rules = hoh.Rules().with_thresholds({10: 12})
    phone = Phone(rules=rules).taps(("start_game", {"shuttles": "2"}))
    assert phone.game.rules == rules
    assert "House rules apply: a change to the Klingon ladder" in phone.text
    assert "played by house rules: a change to the Klingon ladder" in Phone().text


def test_the_rules_are_an_input_for_the_next_game_and_leave_the_open_one_be():
    editor, phone = HouseRules(), Phone(sealed(), layout={"width": "20em"}).taps(*ENDING)
    ipywidgets.dlink((editor, "value"), (phone, "rules"))
    editor.act("threshold_0", "12")
    with pytest.raises(RuleError, match="Rules of Hunter or Hunted"):
        phone.rules = "house"
    assert "A new one will use your house rules" in phone.text
    assert phone.taps(("disengaged", "kzinti"), "end").game.result.rules == hoh.Rules()
    assert phone.taps("new_game", ("start_game", {"shuttles": "2"})).game.rules == editor.value
    assert phone.layout.width == "20em"


def test_the_value_is_the_result_for_as_long_as_the_battle_is_over():
    phone, values = Phone(sealed()), []
    phone.observe(lambda change: values.append(str(change["new"])), "value")
    assert phone.taps("next_turn", *ENDING, ("disengaged", "kzinti")).value is None
    phone.taps("end", "undo")
    phone.game.end("destroyed", "undamaged")
    phone.taps("new_game")
    assert values == [
        *(str(hoh.score("lightly damaged", "crippled")), "None"),
        *("Klingon: Crushing Defeat. Kzinti: Astounding Victory.", "None"),
    ]


def test_the_kzinti_shops_against_the_cap():
    phone = Phone(hoh.Game()).taps(
        ("set_combat_bpv", {"bpv": "80", "allowance": "2,5"}),
        ("buy_option", {"item": "<i>Marines", "cost": "12,5", "drones": False}),
        ("buy_option", {"item": "T-bomb", "cost": "4", "drones": False}),
    )
    assert "Spent 12.5 Left of 16 3.5 Drone extra 2.5 <i>Marines" in phone.text
    assert "0.5 over the cap" in phone.text
    assert "Spent 0" in phone.taps(("drop_option", "1")).text


@pytest.mark.parametrize("action", ["roll_load", "draw_load"])
def test_the_book_rolls_or_draws(action):
    phone = klingon(hoh.Game(dice=Dice(seed=1))).taps(action)
    assert phone.markup.count('data-do="pick"') == 16
    assert (phone.game.load_out.drone(1).chit is None) == (action == "roll_load")


def test_typed_dice_are_refused_beside_their_field_and_kept():
    phone = klingon(hoh.Game()).taps(("type_load", {"drone_dice": "3 4", "mine_chit": "2"}))
    assert 'name="drone_dice" value="3 4" aria-invalid="true"' in phone.markup
    phone.act("type_load", {"drone_dice": DRONE_DICE, "mine_chit": "7"})
    assert 'name="mine_chit" value="7" aria-invalid="true"' in phone.markup
    phone.taps(("type_load", {"drone_dice": DRONE_DICE, "mine_chit": "2"}), ("choose_mines", "2"))
    assert "Drones, worth 20.75" in phone.text
    assert phone.game.state.aboard.mines == Mines(dummies=1)


@pytest.mark.parametrize(
    "terms", [{"variation": "federation"}, {"variation": "y80 shuttles", "free_mines": 0}]
)
def test_terms_with_nothing_to_roll_still_reach_a_verdict(terms):
    phone = klingon(hoh.Game(**terms))
    assert "nothing to roll" in phone.text
    phone.taps("roll_load", "seal", "open_klingon", "hand_over", *ENDING)
    assert "Klingon: Tactical Victory" in phone.taps(("disengaged", "kzinti"), "end").text


def test_arranging_the_load():
    phone = klingon(rolled(free_drones=1)).taps("begin_swap")
    assert "Tap a drone first" in phone.text
    phone.taps(("pick", "3"), "begin_swap", ("pick", "11"))
    assert "Slot 2 of rack 1" in phone.text
    phone.taps(("pick", "8"), ("pick", "1"))
    assert "Swapped drone 3" in phone.text
    assert "saves 1 when it is spent, and lets you spend more drones" in phone.text
    assert "15 10 11 (+1)" in phone.taps(("downgrade", "1")).text
    phone.taps(("restore", "1"), ("pick", "11"), ("load", "11 pack 1"))
    phone.taps(("choose_drone", "Type II, extended range"))
    assert "extended range in pack 1 · exchanged" in phone.text
    phone.taps(("unload", "11"), ("fill_racks", "cheapest"))
    assert numbers_at(phone.game, "rack 2") == {13, 14, 15, 16}


def test_one_tap_for_each_thing_spent():
    phone = klingon(sealed(shuttles=3))
    for action, bpvse in [
        (("launch", "9"), 2),
        (("launch", "9"), 2),
        ("lay_t_bomb", 4.5),
        ("lay_dummy", 6),
        ("lose_shuttle", 8),
        (("load", "1 pack 1"), 8),
        (("load", "5 pack 2"), 8),
        (("launch_pack", "1"), 10),
        (("lose_pack", "2"), 13),
        (("lose_rack", "2"), 17),
    ]:
        assert f"BPVSE {bpvse} Until" in phone.taps(action).text
    assert "Until it passes 20 3 " in phone.text
    assert phone.text.count("Destroyed") == 4
    assert not phone.enabled("lay_dummy")
    phone.taps(("tool", "Score"), ("suppose_d4", "damaged"), ("suppose_ycs", "damaged"))
    assert "Klingon: Marginal Loss. Kzinti: Marginal Victory." in phone.text


def test_the_third_fast_turn_is_never_counted_unasked():
    phone = Phone(sealed()).taps(("check_speed", {"top_speed": "20", "maneuver_rate": ""}))
    assert "not a fast turn" in phone.text
    phone.taps(("check_speed", {"top_speed": "16", "maneuver_rate": "21"}), "next_turn")
    assert "No fast turns are left" not in phone.text
    assert "No fast turns are left" in phone.taps("go_fast", "next_turn").text
    phone.act("check_speed", {"top_speed": "21"})
    assert phone.game.table.fast_turns == (1, 2)
    assert "The D4 is out of fuel" in phone.taps("go_fast").text


def test_the_ending_the_reveal_and_the_report():
    phone = Phone(sealed()).taps("ask_to_end", "end")
    assert "Choose the condition of each ship" in phone.text
    assert "goes on until" in phone.taps(*ENDING[1:], "end").text
    phone.taps(("disengaged", "klingon"), ("direction", "E"))
    assert "will count as destroyed" in phone.text
    phone.taps(("direction", "D"), "end")
    assert "Klingon: Tactical Victory" in phone.text
    assert phone.game.revealed in phone.text
    assert "It matches" in phone.taps(("check_seal", {"noted": phone.game.table.seal[:16]})).text
    assert "does not match" in phone.taps(("check_seal", {"noted": "0" * 16})).text
    assert "Type II" not in phone.taps("undo").text
    assert not phone.taps("open_klingon", "redo").frame["covered"]
    assert phone.taps("undo").game.table.finish is None


def test_a_reload_closes_the_klingons_view_and_takes_its_messages_along():
    phone = klingon(rolled()).taps(("pick", "3"), "begin_swap", ("pick", "11"))
    phone.reload()
    assert "Pass to the Klingon" in phone.text
    assert "Slot" not in phone.text
    assert "Pass to the Klingon" in Phone().text


@pytest.mark.parametrize("action", ["new_game", "import_file"])
def test_another_game_opens_on_the_table_view(action):
    phone = klingon(sealed()).taps((action, saves.dumps(sealed()).encode()))
    assert not phone.frame["covered"]
    assert "Type I" not in phone.text


def test_secret_actions_do_nothing_from_the_table_view():
    phone = Phone(sealed()).taps(("launch", "9"))
    assert "Open the Klingon's view first" in phone.text
    assert phone.game.bpvse == 0


def test_a_tap_aimed_at_the_last_screen_is_dropped():
    phone = klingon(sealed())
    scene = phone.scene
    for action in ("hand_over", "next_turn"):
        phone._receive(None, {"action": action, "scene": scene, "tap": "a:1"}, [])
    assert phone.game.table.turn == 1


def test_only_the_klingon_exports_the_secrets():
    phone = Phone(sealed()).taps("export", ("export", "klingon"))
    assert not phone.sent
    phone.taps(("export", "kzinti"), "open_klingon", "export")
    assert phone.downloads == [saves.dumps(phone.game, side="kzinti"), saves.dumps(phone.game)]


def test_house_rules_travel_from_the_editor_as_a_file_that_fixes_no_dice():
    editor, sent = HouseRules(), []
    editor.send = sent.append
    editor.act("threshold_0", "12,5")
    editor.act("cost_0", "0.5")
    editor.act("download")
    file = sent[0]["text"].encode()

    phone, games = Phone(sealed()), []
    for _ in range(2):
        assert "played by house rules" in phone.taps(("import_file", file)).text
        games.append(phone.taps(("variation", "y80"), ("start_game", {"shuttles": "3"})).game)
    assert games[0].rules == editor.rules
    assert (games[0].table.terms.table.lookup(7).cost, games[0].rules.thresholds[1]) == (0.5, 12.5)
    assert games[0].dice.seed != games[1].dice.seed
    phone.taps("new_game", "printed_rules", ("start_game", {"shuttles": "3"}))
    assert phone.game.rules == hoh.Rules()


@pytest.mark.parametrize(
    ("version", "rules", "cause"),
    [(99, {}, "newer version"), (1, [], "named values"), (1, {"fuel": {"speed": 0}}, "1 to 32")],
)
def test_a_bad_file_of_house_rules_leaves_the_game_open(version, rules, cause):
    file = json.dumps({"sfbkit_format": version, "hunter_or_hunted_rules": rules}).encode()
    phone = Phone(sealed()).taps(("import_file", file))
    assert cause in phone.text
    assert (phone.rules, phone.game.table.turn) == (hoh.Rules(), 1)


def test_the_verdicts_name_the_ships_that_fought():
    phone = klingon(sealed(raider="D4C", racks=2, pursuer="YCL"))
    assert "D4C undamaged" in phone.taps(("tool", "Score")).text
    phone.taps("hand_over", *ENDING, ("disengaged", "kzinti"), "end")
    assert phone.text.count("D4C lightly damaged at worst and YCL crippled") == 2  # and the report


def test_the_speed_check_gives_the_base_games_figures_as_unconfirmed():
    hint = "A HET adds 5 to the maneuver rate, and erratic maneuvers add 6; check both"
    assert hint in Phone(sealed()).taps(("tool", "Is this turn fast?")).text


def test_a_second_tab_does_not_let_the_table_export_the_secrets():
    first = Phone(sealed())
    second = Phone()
    first.taps("next_turn")
    second.taps("next_turn", "export")
    assert "another tab" in second.text
    assert not second.sent


def every_screen(phone):
    """The text of each screen of one game, from its terms to its verdict."""
    for tap in [
        ("start_game", {"shuttles": "2", "racks": "2", "free_drones": "1"}),
        *(("set_combat_bpv", {"bpv": "80"}), "ask_for_klingon", "open_klingon", "roll_load"),
        *("seal", "export", "lay_dummy", "open_klingon", "undo", ("suppose_ycs", "captured")),
        *(("tool", "Stores"), ("tool", "Score")),
        *("hand_over", "next_turn", *ENDING, ("disengaged", "kzinti"), "end", "list_games"),
    ]:
        yield phone.text
        phone.taps(tap)
    assert phone.game.table.finish
    yield phone.text


@pytest.mark.parametrize(
    ("variation", "absent"), [("lyran", r"Klingon|\bD4\b"), ("federation", "Kzinti|YCS")]
)
def test_no_screen_names_a_side_or_ship_that_is_not_in_the_game(variation, absent):
    phone = Phone(rules=hoh.Rules().with_thresholds({10: 12})).taps(("variation", variation))
    terms, *screens = every_screen(phone)
    for text in [re.sub("Raider .* Fed YCA More", "", terms), *screens]:  # less the ships on offer
        assert not re.findall(absent, text)


def test_house_rules_show_on_every_screen_and_an_agreed_fuel_limit_is_not_one():
    for text in every_screen(Phone(rules=hoh.Rules().with_thresholds({10: 12}))):
        assert "played by house rules" in text
    assert "ouse rules" not in Phone(sealed(speed_limit=23)).text


def test_the_seal_check_stands_only_beside_the_text_that_it_checked():
    game = sealed()
    game.end("damaged", "destroyed")
    phone = Phone(game).taps(("check_seal", {"noted": game.table.seal[:8]}))
    assert "It matches" in phone.text
    phone.type_in("noted", "00000000")
    assert "It matches" not in phone.text
    assert "It matches" not in phone.taps(("check_seal", {"noted": "z"})).text


def test_an_illegal_swap_is_refused_beside_the_controls_until_the_next_tap():
    phone = klingon(rolled()).taps(("pick", "3"), "begin_swap", ("pick", "11"))
    assert "Slot 2 of rack 1" in phone.markup.partition("sfb-talk")[2]
    assert "Slot 2" not in phone.taps(("pick", "3")).text


def test_moves_from_a_cell_or_a_second_panel_show_at_once():
    game = rolled()
    first, second = klingon(game).taps(("pick", "3"), "begin_swap"), Phone(game)
    game.undo()
    assert "type it again" in first.text
    game.redo()
    game.seal()
    second.taps("next_turn", "ask_to_end")
    assert "Turn 2" in first.text
    game.seek(2)
    assert "Pass to the Klingon" in second.text
    game.seal()
    game.end("damaged", "destroyed")
    assert first.text == second.text
    assert "Battle report" in first.text
