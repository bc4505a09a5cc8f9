"""The Play page beside a real table: a paper map, real dice, and a phone that reloads."""

import random
import re
from html import unescape

import pytest
from support.paper_map import PaperMap, games_map
from support.svg import middle

from sfbkit import Dice, Hex, saves
from sfbkit.space_hunter import Game, Rules
from sfbkit_widgets import Autopilot


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def notice(panel):
    found = re.search(r"<p[^>]*>(The map floats.*?)</p><button[^>]*>Done<", panel.html)
    return words(found[1]) if found else ""


def news(panel):
    box = re.search(r'aria-label="The last move".*?</ul>', panel.html)[0]
    return [words(line) for line in re.findall(r"<li.*?</li>", box)]


def done(panel):
    panel.act("shifted", re.search(r'data-do="shifted" data-value="([^"]*)"', panel.html)[1])


def typed_in(panel, name):
    return re.search(f'name="{name}" value="([^"]*)"', panel.html)[1]


def reloaded(_):
    return Autopilot()


def imported(panel):
    saved = saves.dumps(panel.game).encode()
    panel.act("new_game")
    panel.act("import_file", saved)
    return panel


REOPENINGS = pytest.mark.parametrize("reopened", [reloaded, imported])


def make_a_move(panel, chance):
    """Any move, from the page, a cell or a second panel."""
    game, place = panel.game, f"{chance.randint(1, 42):02}{chance.randint(1, 30):02}"
    moves = [
        *[lambda: panel.act("next_event")] * 6,
        *[lambda: panel.act("undo")] * 2,
        lambda: panel.act("redo"),
        lambda: panel.act("steer", chance.choice(["left", "right", "slip left"])),
        lambda: panel.act("place", {"to_hex": place}),
        lambda: panel.act("use_device", {"displaced": "Hunter 1", "displaced_to": place}),
        lambda: panel.act("launch", {"kind": "shuttle", "craft_speed": "6"}),
        game.next_event,
        lambda: game.seek(max(1, game.played - 4)),
        lambda: Autopilot(game).act("next_event"),
    ]
    chance.choice(moves)()


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_player_who_does_only_what_the_page_says_always_has_the_games_map(seed):
    chance, paper, floats = random.Random(seed), PaperMap(), 0
    hunters = ["4002", "4002" if seed % 2 else "3927"][: 1 + seed % 3]
    speed = (0, 12, 31, 31)[seed % 4]
    panel = Autopilot(Game(speed=speed, hunters=hunters, watch_range=0, dice=Dice(seed=seed)))
    for _ in range(70):
        for finished in False, True:
            if chance.random() < 0.1:
                panel = chance.choice([reloaded, imported])(panel)
            if notice(panel):
                assert not finished
                floats += 1
                paper.shift(notice(panel))
                done(panel)
            paper.follow(news(panel))
            assert paper.counters == games_map(panel.game)
        make_a_move(panel, chance)
    assert floats


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_leaves_the_notice_for_later_is_given_the_whole_shift(seed):
    chance, floats = random.Random(seed), 0
    panel = Autopilot(Game(speed=31, hunters=["4002"], watch_range=0, dice=Dice(seed=seed)))
    for _ in range(6):
        paper, before = PaperMap(), panel.game.state
        paper.counters = {"a crumb": ((21, 15), "")}
        for _ in range(10):
            make_a_move(panel, chance)
            panel = reloaded(panel) if chance.random() < 0.2 else panel
        paper.shift(notice(panel))
        crumb = panel.game.state.on_table(before.on_plane("2115"))
        assert paper.counters["a crumb"][0] == (crumb if crumb.on_map else "off the map")
        if notice(panel):
            floats += 1
            paper.set_out(notice(panel))
            assert paper.counters == games_map(panel.game)
            done(panel)
    assert floats


def test_a_jump_that_floats_the_map_is_told_after_the_shift_and_in_its_numbers():
    panel = Autopilot(Game(typed_dice="3"))
    for dice in "6 6 3 6", "3 6", "2 3":
        panel.act("next_event")
        panel.act("type_dice", {"dice": dice})
    assert "6 columns left" in notice(panel)
    assert "Cruiser in 0615, heading B; Hunter 1 in 3920." in notice(panel)
    assert news(panel) == ["2 3 Hunter 1 jumps 3 hexes in direction B to 3920. SM___.442"]
    assert panel.html.index("The map floats") < panel.html.index("The last move")
    panel.act("remove_unit", "disengaged")
    assert not notice(panel)
    panel.act("undo")
    assert "6 columns left" in notice(panel)


@REOPENINGS
def test_a_notice_lasts_until_done_and_no_longer(reopened):
    panel = Autopilot(Game(hex="1201", heading="A", speed=32, dice=Dice.scripted("1  1 1")))
    panel.act("next_impulse")
    panel.act("next_impulse")
    panel = reopened(panel)
    assert "8 rows down" in notice(panel)
    panel.act("undo")
    done(panel)
    panel = reopened(panel)
    assert not notice(panel)
    panel.act("undo")
    assert "8 rows up" in notice(reopened(panel))


def test_done_answers_only_the_float_that_was_on_screen():
    panel = Autopilot(Game(hunters=["1210"]))
    panel.game.place(Hex(12, 0))
    seen, rows = re.search(r'"shifted" data-value="(0 (\d+))"', panel.html).groups()
    panel.game.place(Hex(12, -15))
    panel.act("shifted", seen)
    assert f" {panel.game.state.offset[1] - int(rows)} rows down" in notice(panel)


@REOPENINGS
def test_dice_aim_and_helm_are_kept(reopened):
    panel = Autopilot(Game(hunters=["1210", "4015"], others=[{}], dice=Dice(seed=1)))
    for choice in ("own_dice", True), ("hunter", "Hunter 2"), ("unit", "Ship 1"):
        panel.act(*choice)
    panel = reopened(panel)
    panel.act("score", {"damage": "7"})
    panel.act("speed", "5")
    panel.act("next_event")
    assert [hunter.damage for hunter in panel.game.hunters] == [0, 7]
    assert [unit.speed for unit in panel.game.units] == [0, 5]
    assert "Roll a die for" in words(panel.html)


@REOPENINGS
@pytest.mark.parametrize("own", [True, False])
def test_who_rolls_is_not_judged_by_the_last_roll(reopened, own):
    panel = Autopilot(Game(typed_dice="1"))
    panel.act("next_event")
    panel.act(*(("book_rolls",) if own else ("die", "1 1 1 1")))
    if not own:
        panel.act("own_dice", False)
    panel = reopened(panel)
    panel.act("next_event")
    assert ("Roll a die for" in words(panel.html)) == own


@pytest.mark.parametrize(
    "interruption",
    [("tool", "Place"), ("place", {"to_hex": "0505"}), ("redo",), ("forecast", True), None],
)
def test_nothing_but_cancel_drops_a_half_made_roll(interruption):
    panel = Autopilot(Game(typed_dice="1"))
    panel.act("next_event")
    panel.act("die", "1 1 4")
    if interruption:
        panel.act(*interruption)
    else:
        panel = reloaded(panel)
    panel.act("die", "2")
    assert [event.dice for event in panel.game.events] == [(1,), (1, 1, 4, 2)]


def test_a_tools_roll_outlasts_a_tap_on_another_tool():
    panel = Autopilot(Game(typed_dice="1"))
    panel.act("tool", "MCIDS")
    assert "type its warhead as damage" in words(panel.html.partition("sfb-drawer")[2])
    panel.act("fire_mcids", {"target": "drone"})
    panel.act("tool", "Place")
    assert "First roll the die" in words(panel.html)
    panel.act("die", "5")
    assert "Die 5: Hunter 1's MCIDS fires at a drone (shot 1 of 3 this" in words(panel.html)


@pytest.mark.parametrize("cancel", ["cancel_roll", "undo"])
def test_cancel_gives_back_the_damage_and_the_dice(cancel):
    panel = Autopilot(Game(typed_dice="1"))
    panel.act("score", {"damage": "412"})
    panel.act(cancel)
    assert (typed_in(panel, "damage"), panel.game.played) == ("412", 1)
    panel.act("next_event")
    panel.act("die", "1 1 4")
    panel.act(cancel)
    assert "not made" in words(panel.html)
    panel.act("next_event")
    assert typed_in(panel, "dice") == "1 1 4"
    panel.act("die", "1 1 1 1")
    panel.act("next_event")
    assert typed_in(panel, "dice") == ""


def test_a_tap_on_the_map_fills_a_hex_field_that_was_typed_in():
    panel = Autopilot(Game())
    panel.type_in("damage", "30")
    panel.act("tool", "Place")
    panel.type_in("to_hex", "05")
    panel.act("tap_map", "{} {}".format(*middle(Hex(20, 10))))
    assert (typed_in(panel, "to_hex"), typed_in(panel, "damage")) == ("2010", "30")


JUNK = [7, "x", [1, 2], [10**30, 0], ["a", "b"], {"played": 1, "details": {}}, [[]], True]


@pytest.mark.parametrize("junk", JUNK, ids=str)
def test_notes_that_make_no_sense_are_passed_over(junk):
    game = Game(dice=Dice(seed=1))
    game.note(paper_map=junk, flying=junk, aiming_at=junk, roll=junk, own_dice=[junk])
    panel = Autopilot(game)
    panel.act("next_impulse")
    assert (game.impulse, notice(panel)) == (1, "")


def test_the_ships_arrive_at_the_speed_asked_for():
    panel = Autopilot()
    assert typed_in(panel, "starting_speed") == ""
    panel.act("starting_speed", " 24 ")
    for unit in {"new_kind": "ship"}, {"new_kind": "ship", "new_speed": "9"}, {"new_kind": "pf"}:
        panel.act("enlist", unit)
    panel.act("start")
    assert [unit.speed for unit in panel.game.units] == [24, 24, 9, 0]
    assert "No speed was given" not in panel.html
    for action in ("new_game",), ("starting_speed", " "), ("start",):
        panel.act(*action)
    assert "No speed was given, so you arrive at 31" in panel.html


def test_a_set_up_spoiled_during_its_roll_starts_no_game():
    panel = Autopilot()
    panel.act("own_dice", True)
    panel.act("start")
    panel.act("bpv", "14x")
    panel.act("die", "3")
    assert (panel.game, "Mend the marked entry" in words(panel.html)) == (None, True)


def test_a_birth_heads_the_news():
    game = Game(hunters=["3015", "3015"], rules=Rules(breeding_impulses=1), dice=Dice(seed=1))
    panel = Autopilot(game)
    while len(game.hunters) < 3:
        panel.act("next_event")
    assert "Hunter 3 is born in" in news(panel)[0]


def test_a_steered_hunter_is_not_said_to_jump_at_random():
    panel = Autopilot(Game(player_steers=True))
    panel.act("tool", "Hunters and units")
    shown = words(panel.html)
    assert ("steered by a player" in shown, "at random" in shown) == (True, False)


@pytest.mark.parametrize("release", [lambda p: p.act("release"), lambda p: p.game.release()])
def test_score_is_refused_for_as_long_as_the_stasis_and_keeps_its_damage(release):
    panel = Autopilot(Game())
    panel.act("restrain", "stasis")
    panel.act("score", {"damage": "30"})
    assert "cannot be hurt while" in words(panel.html)
    release(panel)
    assert ("cannot be hurt while" in words(panel.html), typed_in(panel, "damage")) == (False, "30")


def test_house_rules_show_at_set_up_in_play_and_at_the_end():
    panel = Autopilot()
    rules = Rules(attack_range=8, switches=["truce"])
    panel.act("import_file", saves.dumps_rules(rules, "space-hunter").encode())
    panel.act("truce", False)
    for action in ("bpv", "125"), ("start",), ("remove_unit", "disengaged"), ("new_game",):
        panel.act(*action)
        for page in panel, reloaded(panel):
            assert "by house rules: the attack range is 8, not 5." in words(page.html)


def test_saved_games_are_told_apart_by_ships_turn_and_result():
    panel = Autopilot(Game(145, name="Hood", others=[{}] * 4, hunters=2, dice=Dice(seed=1)))
    panel.act("next_impulse")
    panel.start(Game())
    panel.act("remove_unit", "destroyed")
    panel.act("list_games")
    shown = words(panel.html)
    assert "Cruiser (125 BPV) against 1 hunter, turn 1, start. Defeat: your ship is" in shown
    assert "Hood (145 BPV), Ship 1 (125 BPV), Ship 2 (125 BPV) and 2 more ships against" in shown
    assert "2 hunters, turn 1, impulse 1." in shown
