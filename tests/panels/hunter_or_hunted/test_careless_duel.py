"""What people really type, in every field and every argument of Hunter or Hunted?"""

import dataclasses
import inspect
import re
from contextlib import suppress
from functools import partial
from html import unescape

import pytest
from support.duels import DRONE_DICE, rolled, sealed

from sfbkit import Dice, RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit.hunter_or_hunted import odds, outcomes, report, setup
from sfbkit_widgets import DroneRoller, DuelTable, HouseRules, VerdictMap, VictoryCalculator
from sfbkit_widgets.hunter_or_hunted import figures, findings, play_aid

MARKUP, HUGE = '<i>"x', "9" * 999
TYPED = [
    "12,5",
    " 2015 ",
    "c",
    "Lightly Damaged",
    "3 4",
    "3,4",
    "",
    HUGE,
    "-1",
    "NaN",
    MARKUP,
    None,
]
PASSED = [*TYPED, float("nan"), 10**50, -1, [], {}]


def after(panel, *taps):
    for tap in taps:
        panel.act(*[tap] if isinstance(tap, str) else tap)
    return panel


def shopping():
    game = hoh.Game()
    game.set_combat_bpv(80)
    return game


def ended():
    game = sealed()
    game.end("damaged", "destroyed")
    return game


SCREENS = {
    "roller": DroneRoller,
    "net": VictoryCalculator,
    "itemised": lambda: after(VictoryCalculator(), ("entry", "itemised")),
    "map": VerdictMap,
    "rows": HouseRules,
    "costs": lambda: after(HouseRules(), ("part", "costs")),
    "thresholds": lambda: after(HouseRules(), ("part", "thresholds")),
    "terms": lambda: after(DuelTable(), "new_game", ("variation", "convoy raid")),
    "options": lambda: DuelTable(shopping()),
    "rolling": lambda: after(DuelTable(hoh.Game()), "open_klingon"),
    "arranging": lambda: after(DuelTable(rolled(free_drones=1)), "open_klingon", ("pick", "1")),
    "turns": lambda: after(DuelTable(sealed()), ("tool", "Is this turn fast?")),
    "spending": lambda: after(DuelTable(sealed()), "open_klingon", ("tool", "Score")),
    "verdict": lambda: DuelTable(ended()),
}
# Good values for the fields that start empty and cannot stay so.
GOOD = {"dice": DRONE_DICE, "drone_dice": DRONE_DICE, "mine_chit": "1", "shuttles": "2"}
GOOD |= {"racks": "1", "item": "Marines", "cost": "1", "top_speed": "1", "noted": "0" * 8}
FREE_TEXT = {"item", "agreement", "drone_name"}


def shown(panel):
    return panel.secret_view() or panel.html


def forms(panel):
    """Each form's action, or None for the loose fields, with good values for its fields."""
    found, action = {}, None
    for opening in re.findall(r"<form[^>]*>|</form>|<(?:input|select)[^>]*>", shown(panel)):
        said = dict(re.findall(r'([\w-]+)="([^"]*)"', opening))
        if "name" not in said:
            action = said.get("data-do")
        elif said.get("type") != "file":
            good = said.get("value", False)
            found.setdefault(action, {})[said["name"]] = good or GOOD.get(said["name"], good)
    return found


def typed_in(screen, name, text):
    panel = SCREENS[screen]()
    ((action, form),) = [each for each in forms(panel).items() if name in each[1]]
    before = state_of(panel)
    panel.act(*((action, form | {name: text}) if action else (name, text)))
    return panel, before


def state_of(panel):
    game = getattr(panel, "game", None)
    return repr(panel), panel.rules, game and game.played


@pytest.mark.parametrize("screen", SCREENS)
def test_every_field_takes_what_is_typed_or_says_why_not_and_loses_nothing(screen):
    names = [name for form in forms(SCREENS[screen]()).values() for name in form]
    assert names
    for name in names:
        for text in TYPED:
            panel, before = typed_in(screen, name, text)
            assert MARKUP not in shown(panel)
            refused = re.search(
                rf'data-key="{name}">(?:(?!data-key).)*class="sfb-error"', shown(panel)
            )
            assert not refused or state_of(panel) == before, (name, text)
            if text == HUGE or (text in ("c", "-1", "NaN", MARKUP) and name not in FREE_TEXT):
                assert refused, (name, text)


@pytest.mark.parametrize(
    ("screen", "name", "text", "result"),
    [
        ("roller", "dice", "3,4 " * 16, "Total cost 16 "),
        ("roller", "dice", "3 4", "16 drones need 32 dice"),
        ("roller", "chit", " 4 ", "1 T-bomb and 1 dummy"),
        ("net", "bpvse", "12,5", "Holds for 7.5 more"),
        ("net", "fast_turns", "3,4", "whole number"),
        ("itemised", "drones", " 2015 ", "Net BPVSE 2015"),
        ("itemised", "kzinti_options", "3 4", "must be a number"),
        ("map", "bpvse", "12,5", "BPVSE 12.5"),
        ("thresholds", "threshold_0", "12,5", "Over 12.5"),
        ("terms", "agreement", MARKUP, f"Also agreed: {MARKUP}"),
        ("terms", "fast_turns", "1000", "0 to 999"),
        ("terms", "shuttles", "", "or 0 if it has none"),
        ("options", "bpv", " 2015 ", "Left of 403"),
        ("options", "cost", "12,5", "Spent 12.5"),
        ("options", "item", MARKUP, f"{MARKUP} 1 Remove"),
        ("rolling", "drone_dice", "3 4 " * 16, "Drones, worth 16 "),
        ("spending", "suppose_d4", "Lightly Damaged", "D4 lightly damaged at worst"),
        ("verdict", "noted", " 2015 ", "Type from 8 to 64"),
    ],
)
def test_a_usual_slip_gives_the_right_result_or_its_cause(screen, name, text, result):
    panel, _ = typed_in(screen, name, text)
    assert result in " ".join(unescape(re.sub("<[^>]*>", " ", shown(panel))).split())


LADDER, DRONE = hoh.PRINTED.klingon, hoh.DRONES.standard
SHIPS = {"d4": "damaged", "ycs": "destroyed"}
COPY = hoh.KzintiCopy.of(ended())
CALLS = [
    (hoh.score, SHIPS),
    (hoh.over, {"amount": 1}),
    (hoh.Clause, {"name": "Mine", "level": 1}),
    (hoh.Modifier, {"levels": 1}),
    (hoh.Ladder, {"side": "Kzinti", "clauses": ()}),
    (hoh.Level.parse, {"value": 1}),
    (hoh.Level.DRAW.shifted, {"levels": 1}),
    (hoh.Drone, {"name": "Mine", "cost": 1}),
    (hoh.DroneTable, {"drones": hoh.DRONES.drones}),
    (hoh.DRONES.lookup, {"total": 2}),
    (hoh.DRONES.from_dice, {"typed": DRONE_DICE}),
    (hoh.DRONES.downgrade, {"result": hoh.DRONES.roll()[0]}),
    (hoh.DRONES.with_row, {"totals": 2, "drone": DRONE}),
    (hoh.DRONES.with_cost, {"name": "Type I", "cost": 1}),
    (hoh.MineChit, {"choices": hoh.MINE_CHIT.choices}),
    (hoh.MINE_CHIT.lookup, {"chit": 1}),
    (hoh.MINE_CHIT.draw, {"dice": Dice()}),
    (hoh.FuelLimit().is_fast, {"top_speed": 1}),
    (hoh.FuelLimit().runs_dry, {"fast_turns": 1}),
    (hoh.PRINTED.flipped, {"switch": "both-lost"}),
    (hoh.PRINTED.with_thresholds, {"moves": {}}),
    (LADDER.decide, SHIPS),
    (LADDER.name_of, {"level": 1}),
    (LADDER.clause, {"name": "kill"}),
    (LADDER.without, {"name": "kill"}),
    (LADDER.adding, {"clause": hoh.Clause("Mine", 1)}),
    (outcomes.changed_by, {"switch": "both-lost"}),
    (setup.after_disengaging, {"d4": "damaged", "direction": "c"}),
    (hoh.KzintiCopy.of, {"game": ended()}),
    (hoh.KzintiCopy.loads, {"text": COPY.dumps()}),
    (hoh.KzintiCopy.from_link, {"link": COPY.link()}),
    (hoh.Follower, {}),
    (hoh.Follower().receive, {"copy": COPY}),
    (report.report_text, {"game": ended()}),
    (figures.ladder_table, {"ladder": LADDER}),
    (findings.findings_list, {"findings": hoh.check()}),
]
CALLS += [
    (call, {})
    for call in (
        *(hoh.check, hoh.Game, hoh.Rules, hoh.Mines, hoh.FuelLimit, hoh.Supplies, hoh.SupplyCosts),
        *(hoh.Supplies().spent, hoh.Supplies().net, outcomes.outcomes),
        *(hoh.DRONES.roll, hoh.DRONES.draw, hoh.DRONES.total_cost),
        *(odds.total_cost, odds.special_drones, odds.threshold_chances),
        *(odds.mines, odds.mine_choices, odds.launch_cost, figures.racks_table),
        *(figures.drone_table, figures.mine_table, figures.supplies_table, figures.chances_table),
        *(findings.level_pairs, findings.ruling_effects, play_aid.play_aid),
        *(DroneRoller, VictoryCalculator, VerdictMap, HouseRules, DuelTable),
    )
]


def arguments(call):
    if dataclasses.is_dataclass(call):
        return [field.name for field in dataclasses.fields(call)]
    signature = inspect.signature(call.__init__ if inspect.isclass(call) else call)
    return [name for name in signature.parameters if name not in ("self", "traits")]


def test_every_exported_function_is_tried():
    exported = {getattr(hoh, name) for name in hoh.__all__} - {hoh.Level, hoh.Condition}
    exported.remove(hoh.KzintiCopy)  # which only its class methods make
    assert set(filter(callable, exported)) <= {call for call, _ in CALLS}


@pytest.mark.parametrize(("call", "good"), CALLS, ids=[call.__qualname__ for call, _ in CALLS])
def test_every_argument_is_read_or_refused(call, good):
    call(**good)
    for name in arguments(call):
        with pytest.raises(RuleError):
            call(**good | {name: object()})
        for value in PASSED:
            if (name, value) != ("count", " 2015 "):  # legal, and slow
                with suppress(RuleError):
                    call(**good | {name: value})


HOOKS = {"play", "remember", "carried_over", "describe", "alternatives"}


def test_every_argument_of_a_correction_is_read_or_refused():
    game = sealed()
    game.launch(9)
    before = game.state
    for value in [object(), *PASSED]:
        calls = [partial(game.strike_out, value), partial(game.correct, value, drone=3)]
        calls += [partial(game.correct, 4, drone=value)]
        if value is not None:
            calls += [partial(game.correct, 4, value), partial(game.correct, 2, dice=value)]
        for call in calls:
            with pytest.raises(RuleError):
                call()
    assert game.state is before


@pytest.mark.parametrize("stage", [shopping, rolled, sealed, ended])
def test_every_argument_of_a_game_is_read_or_refused(stage):
    good = {
        "ycs": "destroyed",
        "d4": "damaged",
        "name": "Marines",
        "into": "pack 1",
        "drones": False,
    }
    good |= {"kind": "Type III", "using": "dearest", "chits": False, "other": 5}
    good |= dict.fromkeys(["dice", "disengaged", "direction"])
    game = stage()
    played = game.played
    for method, function in vars(hoh.Game).items():
        for_players = inspect.isfunction(function) and method[0] != "_" and method not in HOOKS
        names = arguments(function) if for_players else []
        for name in names:
            given = {each: good.get(each, 1) for each in names}
            with pytest.raises(RuleError):
                function(game, **given | {name: object()})
            for value in PASSED:
                try:
                    function(game, **given | {name: value})
                except RuleError:
                    assert game.played == played
                game.seek(played)
