import re
from html import unescape

import ipywidgets
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.svg import counters, drawing, enclosed, middle, with_class

from sfbkit import Dice, Hex, RuleError, hunter_or_hunted, saves
from sfbkit.space_hunter import Game, Rules
from sfbkit_widgets import Autopilot


def text(panel):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", panel.html)).split())


def offered(panel, action):
    return re.findall(rf'data-do="{action}" data-value="([^"]*)"', panel.html)


def log(panel):
    return re.findall(r"<li.*?</li>", re.search(r'<ol class="sfb-log">.*?</ol>', panel.html)[0])


def flying(dice="1", **set_up):
    """A panel whose book rolls these dice. The first is the hunter's strength."""
    return Autopilot(Game(dice=Dice.scripted(dice), **set_up))


def tap(panel, number):
    panel.act("tap_map", "{} {}".format(*middle(Hex.parse(number))))


def test_the_first_view_is_the_printed_set_up_and_owes_nothing_to_chance():
    panel = Autopilot()
    assert panel.html == Autopilot().html
    assert repr(panel) == "<Autopilot: setting up, N = 400>"
    assert {mark: at[0] for mark, at in counters(panel.html).items()} == {"C": "1215", "H": "3015"}


def test_the_set_up_reaches_the_game():
    panel = Autopilot(rules=Rules(attack_range=3))
    for action, value in {
        "bpv": " 132,5 ",
        "options": "12.5",
        "ship_name": "<b>Hood",
        "heading": "d",
        "hunters": "3015, 4001",
        "player_steers": True,
        "research": True,
        "starting_labs": "4",
        "frustration": True,
        "truce": True,
    }.items():
        panel.act(action, value)
    assert "N = 464" in text(panel)
    panel.act("truce", False)
    panel.act("enlist", {"new_kind": "ship", "new_name": "", "new_bpv": "105", "new_hex": "0505"})
    panel.act("enlist", {"new_kind": "monster", "new_name": "Moray"})
    panel.act("dismiss", "Moray")
    panel.act("start")
    state = panel.game.state
    assert [(u.name, str(u.hex)) for u in state.units] == [("<b>Hood", "1215"), ("Ship 1", "0505")]
    assert (state.units[0].heading.name, state.units[0].labs) == ("D", 4)
    assert [str(hunter.hex) for hunter in state.hunters] == ["3015", "4001"]
    assert (state.damage_to_kill, state.player_steers, state.research) == (800, True, True)
    assert state.rules == Rules(attack_range=3, switches=["frustration"])
    assert "<b>" not in panel.html


@pytest.mark.parametrize("typed", ["", "abc", "-5", "NaN", "9" * 99, None, ["125"]])
def test_a_bad_bpv_is_named_and_no_game_starts_on_the_old_one(typed):
    panel = Autopilot()
    panel.act("bpv", typed)
    assert re.search(r"sfb-error[^>]*>BPV ", panel.html)
    assert "N = 400" not in text(panel)
    panel.act("start")
    assert panel.game is None
    panel.act("bpv", "145")
    panel.act("start")
    assert panel.game.state.damage_to_kill == 464


def test_next_event_runs_to_the_jump_and_the_log_gives_time_dice_effect_and_rule():
    panel = flying("1  1 1  1 3")
    panel.act("next_event")
    assert "Turn 1 · impulse 16" in text(panel)
    assert counters(panel.html)["H"][0] == "3012"
    for part in "T1 i16", "Dice: 1, 3", "3012", 'href="space-hunter.ipynb#rule-442"':
        assert part in log(panel)[0]
    assert "It hits for 4–24" in text(panel)


@pytest.mark.parametrize(
    ("order", "place", "degrees"),
    [
        ("ahead", "1214", 0),
        ("left", "1115", 300),
        ("right", "1315", 60),
        ("slip left", "1115", 0),
        ("slip right", "1315", 0),
    ],
)
def test_one_tap_moves_the_ship(order, place, degrees):
    panel = flying("1  1 1", heading="A")
    panel.act("speed", "32")
    assert order in offered(panel, "steer")
    panel.act("steer", order)
    assert counters(panel.html)["C"][:2] == (place, degrees)


def test_the_helm_passes_to_the_next_ship_that_needs_an_order():
    panel = flying("1  1 1", heading="A", speed=32, others=[{"hex": "0505", "speed": 32}])
    panel.act("steer", "ahead")
    assert (panel.game.impulse, panel.game.notes["flying"]) == (0, "Ship 1")
    panel.act("steer", "left")
    assert [str(unit.hex) for unit in panel.game.units] == ["1214", "0504"]


def test_play_waits_for_fire_before_a_near_hunter_jumps():
    panel = flying("1  6 6  4 1", hex="3008")
    for _ in range(3):
        panel.act("next_impulse")
    assert "Finish impulse" in text(panel)
    assert counters(panel.html)["H"][0] == "3015"
    panel.act("next_impulse")
    assert (panel.game.impulse, counters(panel.html)["H"][0]) == (3, "3016")


def test_the_watch_range_decides_where_next_event_stops():
    panel = flying("1  1 1")
    panel.act("watch", {"watch_range": "18"})
    panel.act("next_event")
    assert panel.game.impulse == 1


def test_an_attack_along_a_spine_asks_for_the_shield():
    panel = flying("2  1 1  3", hex="2615", heading="A")
    panel.act("next_event")
    assert "20 damage" in text(panel)
    assert "In range! 4" in text(panel)
    assert offered(panel, "choose_shield") == ["2", "3"]
    panel.act("choose_shield", "3")
    assert "shield #3" in log(panel)[0]
    assert not offered(panel, "choose_shield")


def test_a_player_can_pick_the_direction():
    panel = flying("1  1 1  2", player_steers=True)
    panel.act("next_event")
    assert offered(panel, "choose_direction") == list("ABCDEF")
    panel.act("choose_direction", "D")
    assert counters(panel.html)["H"][0] == "3017"


def test_the_kill_shows_what_is_needed_and_ends_in_a_report():
    panel = flying("4  6  1 1  1")
    panel.act("score", {"damage": "390"})
    assert "Kill roll in 10 " in text(panel)
    panel.act("score", {"damage": "10"})
    assert "Kill roll in rolled" in text(panel)
    panel.act("next_impulse")
    assert "Kill roll in 18 " in text(panel)
    panel.act("score", {"damage": " 18 "})
    assert "Victory" in re.search(r"sfb-report.*Copy report", panel.html)[0]
    panel.act("undo")
    assert "Copy report" not in panel.html
    panel.act("redo")
    assert repr(panel) == "<Autopilot: hunter destroyed>"


@pytest.mark.parametrize("typed", ["", "abc", "-3", "1,5", None])
def test_bad_damage_is_refused_beside_its_field(typed):
    panel = flying()
    panel.act("score", {"damage": typed})
    assert re.search(r'name="damage"[^>]*aria-invalid="true"', panel.html)
    assert panel.game.played == 1


@pytest.mark.parametrize(
    ("fate", "result"), [("destroyed", "Defeat"), ("disengaged", "No victory")]
)
def test_the_ship_can_end_the_game(fate, result):
    panel = flying()
    panel.act("tool", "Leave play")
    assert offered(panel, "remove_unit") == ["destroyed", "disengaged"]
    panel.act("remove_unit", fate)
    assert result in re.search(r"sfb-report.*Copy report", panel.html)[0]


def test_table_dice_are_asked_for_one_by_one_and_the_choice_survives_a_reload():
    panel = Autopilot()
    panel.act("own_dice", True)
    panel.act("start")
    assert (panel.game, offered(panel, "die")) == (None, list("123456"))
    panel.act("die", "5")
    panel = Autopilot()
    panel.act("next_event")
    assert "Roll a die for Hunter 1's jumps in turn 1." in text(panel)
    panel.act("type_dice", {"dice": "1,1"})
    assert "Roll a die for Hunter 1's direction." in text(panel)
    for mistake, cause in ("7", "1 to 6"), ("", "at least one"), ("4 2 2", "takes 4 dice"):
        panel.act("type_dice", {"dice": mistake})
        assert cause in text(panel)
    panel.act("die", "4")
    assert panel.game.played == 1
    panel.act("die", "2")
    assert counters(panel.html)["H"][0] == "3017"


@pytest.mark.parametrize("typed", ["", "6 6"])
def test_the_book_can_finish_a_roll_and_repeats_it_after_an_undo(typed):
    panel = Autopilot(Game(typed_dice="1"))
    rolls = []
    for _ in range(2):
        panel.act("next_event")
        panel.act("die", typed)
        panel.act("book_rolls")
        rolls.append(panel.game.events[-1].dice)
        panel.act("undo")
    assert len(rolls[0]) == 4
    assert rolls[0] == rolls[1]
    assert " ".join(map(str, rolls[0])).startswith(typed)


@pytest.mark.parametrize("action", ["cancel_roll", "undo"])
def test_a_roll_can_be_dropped_without_losing_the_move_before(action):
    panel = Autopilot(Game(typed_dice="1"))
    panel.act("speed", "8")
    panel.act("next_event")
    panel.act(action)
    assert (panel.game.played, offered(panel, "die")) == (2, [])


def test_a_tool_makes_way_for_its_die_and_comes_back_with_the_result():
    panel = Autopilot(Game(typed_dice="1"))
    panel.act("tool", "MCIDS")
    panel.act("fire_mcids", {"target": "plasma", "target_range": "", "overrule": False})
    assert (offered(panel, "die"), "Fire the MCIDS" in text(panel)) == (list("123456"), False)
    panel.act("die", "3")
    assert "warhead down 25" in re.search(r"sfb-toast.*?</div>", panel.html)[0]
    assert "Fire the MCIDS" in text(panel)


def test_a_tapped_hex_is_offered_before_the_ship_moves():
    panel = flying()
    tap(panel, "2010")
    assert "Place Cruiser in 2010 (R9)" in text(panel)
    assert panel.game.played == 1
    panel.act("unpick")
    panel.act("go_to_picked")
    assert "Tap a hex first." in text(panel)
    tap(panel, "2010")
    panel.act("go_to_picked")
    assert counters(panel.html)["C"][0] == "2010"


def test_a_float_tells_the_table_and_hexes_are_then_read_on_the_shifted_map():
    panel = flying("1  1 1", hex="1201", heading="A", speed=32)
    panel.act("steer", "ahead")
    rows = int(re.search(r"Move every counter (\d+) rows? down", panel.html)[1])
    assert counters(panel.html)["H"][0] == f"30{15 + rows}"
    panel.act("shifted")
    assert ">Done<" not in panel.html
    panel.act("place", {"to_hex": "0303", "to_heading": "C"})
    assert counters(panel.html)["C"][:2] == ("0303", 120)


def test_the_controls_follow_the_chosen_unit_and_hunter():
    panel = flying("1 1", hunters=["4015", "1210"], others=[{"hex": "4018"}])
    assert "Damage on Hunter 2" in text(panel)
    tap(panel, "4018")
    assert "Damage on Hunter 1" in text(panel)
    tap(panel, "1210")
    panel.act("score", {"damage": "7"})
    panel.act("hunter", "")
    panel.act("score", {"damage": "9"})
    panel.act("unit", "Cruiser")
    panel.act("speed", "5")
    assert [hunter.damage for hunter in panel.game.hunters] == [9, 7]
    assert [unit.speed for unit in panel.game.units] == [5, 0]


def test_a_tap_on_one_counter_of_a_stack_chooses_that_one():
    panel = flying("1 1 1", hunters=["3015"] * 3)
    panel.act("tap_map", "{} {} Hunter 3".format(*middle(Hex(30, 15))))
    assert "Damage on Hunter 3" in text(panel)


def test_a_shuttle_launches_from_the_chosen_ship_and_is_one_more_tap_away():
    panel = flying(others=[{"hex": "0505", "heading": "E"}])
    panel.act("unit", "Ship 1")
    panel.act("launch", {"kind": "shuttle", "craft_name": "", "craft_hex": "", "craft_speed": "6"})
    shuttle = panel.game.units[-1]
    assert (str(shuttle.hex), shuttle.heading.name, shuttle.speed) == ("0505", "E", 6)
    tap(panel, "0505")
    panel.act("remove_unit", "landed")
    assert [unit.name for unit in panel.game.state.units_in_play] == ["Cruiser", "Ship 1"]


def test_displacement_stasis_and_tractors():
    panel = flying()
    panel.act("tool", "Hunters and units")
    panel.act("use_device", {"displaced": "Hunter 1", "displaced_to": "2020"})
    assert "Hunter 1 in 2020, tracking Cruiser" in text(panel)
    panel.act("restrain", "tractor")
    assert "No tractor can hold" in text(panel)
    panel.act("restrain", "stasis")
    assert "Hunter 1 in 2020, in stasis" in text(panel)
    panel.act("release")
    assert not panel.game.hunters[0].in_stasis


def test_research_leads_to_the_weapon_that_kills():
    panel = flying("1  1", research=True)
    panel.act("tool", "Research")
    panel.act("set_labs", {"labs": "3"})
    panel.act("add_information", {"points": "150"})
    assert "Info needed 250" in text(panel)
    panel.act("add_information", {"points": "250"})
    assert offered(panel, "strike") == ["suicide shuttle"]
    panel.act("set_finding", {"finding": "probe"})
    panel.act("strike", "probe")
    assert (panel.game.state.ending, panel.game.units[0].labs) == ("hunter destroyed", 3)


def test_the_forecast_shades_the_six_lines_of_a_free_jump():
    panel = flying(hex="3005")
    panel.act("forecast", True)
    (shade,) = with_class(drawing(panel.html), "sfb-map-shades")[0]
    assert enclosed(shade.get("d")) == {
        Hex(30, 15).step(w, n) for w in "ABCDEF" for n in range(1, 7)
    }
    tap(panel, "3012")
    assert "in its range is 5.6%. The chance of 3012 is 2.8%." in text(panel)


def test_the_log_is_a_page_however_long_the_game():
    panel = Autopilot(Game(dice=Dice(seed=3)))
    while panel.game.turn < 6:
        panel.game.next_event()
    panel.redraw()
    newest = log(panel)
    panel.act("older_log")
    assert len(log(panel)) == len(newest) == 10
    assert set(log(panel)).isdisjoint(newest)
    panel.act("newer_log")
    assert log(panel) == newest
    panel.act("find_turn", {"turn": "2"})
    assert "T2 i32" in log(panel)[0]
    panel.act("next_event")
    assert "T6" in log(panel)[0]


def test_a_resumed_game_says_when_it_has_other_rules():
    flying()
    assert "house rules" not in text(Autopilot())
    assert "A new one will use your house rules" in text(Autopilot(rules=Rules(attack_range=9)))


def test_a_game_is_exported_and_opened_again():
    panel = flying()
    panel.act("score", {"damage": "25"})
    saved = saves.dumps(panel.game).encode()
    panel.act("new_game")
    assert "Start the hunt" in text(panel)
    panel.act("import_file", saved)
    assert "Kill roll in 375" in text(panel)


def test_every_tool_opens_with_controls_that_have_handlers():
    panel = flying("1 1", research=True, hunters=2)
    for tool in sorted({*offered(panel, "tool")} - {"Log", "More", "Hunters and units"}):
        panel.act("tool", tool)
        drawer = re.search(f'data-drawer="{tool}"(.*?)<button[^>]*close_drawer', panel.html)[1]
        actions = re.findall(r'data-do="(\w+)"', drawer)
        assert actions
        for action in actions:
            before = panel.html
            panel.act(action, {})  # with no handler, this raises AttributeError
            assert panel.html != before
            panel.game.seek(1)


def test_keywords_and_links_set_up_the_next_game():
    slider, rules = ipywidgets.IntSlider(145, max=500), Rules(attack_range=3)
    panel = Autopilot(hunters=["3015", Hex(1, 1)], options="12,5", layout={"width": "20em"})
    ipywidgets.dlink((slider, "value"), (panel, "bpv"))
    assert "N = 504" in text(panel)
    slider.value, panel.rules, panel.others = 200, rules, [{"kind": "pf"}]
    panel.act("start")
    assert (panel.value.damage_to_kill, panel.value.rules) == (680, rules)
    assert [str(piece.hex) for piece in panel.value.pieces_in_play] == [
        "1215",
        "1212",
        "3015",
        "0101",
    ]
    assert panel.layout.width == "20em"


def test_the_value_follows_every_move_wherever_it_is_made():
    panel, seen = flying("1  1 1"), []
    panel.observe(lambda change: seen.append(change.new and change.new.impulse), "value")
    panel.act("next_impulse")
    panel.game.next_impulse()
    panel.act("undo")
    panel.act("new_game")
    assert seen == [1, 2, 1, None]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("bpv", "abc"),
        ("hunters", 21),
        ("hunters", None),
        ("others", [{"name": "Cruiser"}]),
        ("starting_speed", 33),
        ("forecast", 7),
        ("rules", hunter_or_hunted.Rules()),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(name, value):
    with pytest.raises(RuleError):
        Autopilot(**{name: value})
    panel = Autopilot()
    before = getattr(panel, name), panel.html
    with pytest.raises(RuleError):
        setattr(panel, name, value)
    assert (getattr(panel, name), panel.html) == before


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False), st.integers(0, 999), st.booleans())
def test_any_run_of_taps_leaves_a_game_that_reloads(chooser, seed, variant):
    game = Game(
        hex="2715",
        speed=20,
        hunters=2,
        others=[{"speed": 9}],
        player_steers=variant,
        research=variant,
        dice=Dice(seed=seed),
    )
    panel = Autopilot(game)
    for _ in range(40):
        controls = re.findall(r'<button[^>]*data-do="(\w+)"(?: data-value="([^"]*)")?', panel.html)
        controls += [("score", {"damage": "200"}), ("forecast", True), ("own_dice", True)]
        moves = [c for c in controls if not re.search("game|delete|export", c[0])]
        panel.act(*chooser.choice(moves))
    assert Autopilot().game.state == game.state


def test_research_does_not_start_until_the_labs_are_typed():
    panel = Autopilot()
    panel.act("research", True)
    panel.act("start")
    assert (panel.game, "number on its SSD" in text(panel)) == (None, True)
    panel.act("starting_labs", "4")
    panel.act("start")
    panel.act("tool", "Hunters and units")
    assert "It has 4 labs." in text(panel)


def test_a_device_that_moves_nothing_is_not_given_a_hex():
    panel = flying()
    panel.act("use_device", {"displaced": "", "displaced_to": "2020"})
    assert (panel.game.played, "Choose what the device moves" in text(panel)) == (1, True)


def test_a_d12_is_asked_for_and_typed_at_the_table():
    panel = Autopilot(rules=Rules(speed_dice="d32", distance_dice="d12"))
    panel.act("own_dice", True)
    panel.act("start")
    assert "Roll a d12 for Hunter 1's first strength" in text(panel)
    assert offered(panel, "die") == [str(face) for face in range(1, 13)]
    panel.act("die", "12")
    panel.act("next_impulse")
    panel.act("type_dice", {"dice": "32 4 10"})
    assert (panel.game.hunters[0].hex, panel.game.hunters[0].strength) == (Hex(30, 25), 10)
