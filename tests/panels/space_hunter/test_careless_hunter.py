"""What people really type, in every field and every argument of The Space Hunter."""

import inspect
import re
from contextlib import suppress
from dataclasses import fields as dataclass_fields
from dataclasses import is_dataclass
from html import unescape

import pytest

from sfbkit import Dice, RuleError
from sfbkit import space_hunter as sh
from sfbkit.space_hunter import odds, rules
from sfbkit_widgets import AttackChart, Autopilot
from sfbkit_widgets.space_hunter import figures
from sfbkit_widgets.space_hunter.tactics import TacticsLab, comparison, win_rates

MARKUP = '<i>"x'
TYPED = ["12,5", " 2015 ", "c", "3 4", "3,4", "", "9" * 99, "-1", "NaN", MARKUP, None]
PASSED = [*TYPED, float("nan"), 10**50, -1, [], object()]


def set_up():
    panel = Autopilot(dice=Dice(1))
    panel.act("new_game")
    panel.act("research", True)
    return panel


def with_tool(name):
    def opened():
        # Enough arrivals for a second page of log, which brings its field.
        panel = Autopilot(sh.Game(research=True, others=[{}] * 8, hunters=2, dice=Dice(1)))
        panel.act("tool", name)
        return panel

    return opened


def asking_for_dice():
    panel = Autopilot(sh.Game(typed_dice="1"))
    panel.act("next_event")
    return panel


def fields(html):
    """Each field's name and its value, with the action of its form if it is in one."""
    action = None
    pattern = r'<form[^>]*data-do="(\w+)"|</form>|<(?:input|select)([^>]*name="(\w+)"[^>]*)>'
    for found in re.finditer(pattern, html):
        if not found[3]:
            action = found[1]
        elif found[0].startswith("<select"):
            options = re.findall(r'value="([^"]*)"', html[found.end() :].partition("</select>")[0])
            yield action, found[3], options[0]
        elif 'type="checkbox"' in found[2]:
            yield action, found[3], False
        elif 'type="file"' not in found[2]:
            yield action, found[3], re.search(r'value="([^"]*)"', found[2])[1]


def complaint(panel):
    found = re.search(r'(?:sfb-error"[^>]*|sfb-toast"[^>]*><p)>([^<]*)', panel.html)
    return unescape(found[1]) if found else ""


TOOLS = ["Place", "Launch", "MCIDS", "Displace", "Research", "Stops and dice"]
SCREENS = {
    "set-up": set_up,
    "dice": asking_for_dice,
    "chart": AttackChart,
    "tactics": TacticsLab,
    **{tool: with_tool(tool) for tool in TOOLS},
}
NAMES = {"ship_name", "new_name", "craft_name", "seed"}


@pytest.mark.parametrize("screen", SCREENS)
def test_every_field_takes_what_is_typed_or_says_why_not_and_loses_nothing(screen, monkeypatch):
    monkeypatch.setattr(TacticsLab, "do_play_batch", lambda _: None)
    shown = list(fields(SCREENS[screen]().html))
    assert shown
    for action, name, _ in shown:
        form = {field: value for each, field, value in shown if each == action}
        for typed in TYPED:
            panel = SCREENS[screen]()
            before = getattr(panel, "game", None) and panel.game.state
            panel.act(*((action, form | {name: typed}) if action else (name, typed)))
            assert MARKUP not in panel.html
            if typed in ("NaN", MARKUP, "9" * 99) and name not in NAMES:
                assert complaint(panel), (name, typed)
                assert not before or panel.game.state is before


@pytest.mark.parametrize(
    ("screen", "action", "value", "result"),
    [
        ("set-up", "bpv", "12,5", "N = 40<"),
        ("set-up", "options", "12,5", "N = 440<"),
        ("set-up", "options", "", "N = 400<"),
        ("set-up", "hunters", " 2015 ", "Hunter 1 in 2015"),
        ("set-up", "hunters", "3,4", "A hex is four digits"),
        ("set-up", "enlist", {"new_hex": " 2015 ", "new_heading": "c"}, "in 2015, heading C"),
        ("set-up", "starting_labs", "12,5", "labs must be a whole number"),
        ("dice", "type_dice", {"dice": "3 4"}, "direction"),
        ("dice", "type_dice", {"dice": "3,4"}, "direction"),
        ("chart", "bpv", " 2015 ", "6,448"),
        ("Place", "place", {"to_hex": " 2015 ", "to_heading": "c"}, "in 2015, heading C"),
        ("Place", "score", {"damage": " 2015 "}, "takes 2,015 damage"),
        ("Place", "score", {"damage": "3 4"}, "damage must be a number"),
        ("Launch", "launch", {"kind": "PF", "craft_name": MARKUP}, f"{MARKUP} starts in 1215"),
        ("tactics", "run", {"speed": "3,4"}, "Speed must be a whole number"),
    ],
)
def test_the_usual_slips_give_the_right_result_or_their_cause(screen, action, value, result):
    panel = SCREENS[screen]()
    panel.act(action, value)
    assert result in unescape(panel.html)


QUICK = sh.Rules(kill_die=6)
SHIP = sh.Ship({99: 400})
TACTIC = sh.Tactic("Mine", 1)
CALLS = {
    sh.attack_damage: {"die": 1, "hexes": 1},
    sh.damage_to_kill: {"bpv": 125},
    sh.damage_for_kill_roll: {"hexes": 1},
    sh.total_damage: {"hexes": 6},
    sh.drift: {},
    sh.simulate: {"ship": SHIP, "tactics": [TACTIC], "games": 5, "rules": QUICK},
    sh.fight: {"tactic": TACTIC, "ship": SHIP, "rules": QUICK},
    sh.Game: {},
    sh.Rules: {},
    sh.Ship: {},
    sh.Weapon: {"chart": "Die,0-4\n1-6,1"},
    sh.dumps_ship: {"ship": SHIP},
    sh.loads_ship: {"text": ""},
    sh.chance_of_kill: {"ship": sh.EXAMPLE_SHIP, "range": 1, "hexes": 1},
    sh.EXAMPLE_SHIP.volley: {"range": 1},
    sh.EXAMPLE_SHIP.scaled: {"bpv": 50},
    sh.Tactic: {"name": "Mine", "range": 1},
    sh.AttackTable: {"rows": sh.ATTACK_CHART.rows},
    sh.McidsTable: {},
    sh.ResearchTable: {},
    sh.Finding.parse: {"value": "probe"},
    sh.ATTACK_CHART.damage: {"die": 1, "hexes": 1},
    sh.ATTACK_CHART.column: {"hexes": 1},
    sh.MCIDS.effect: {"target": "drone", "die": 1},
    sh.RESEARCH.finding: {"die": 1},
    sh.RESEARCH.describe: {"finding": "probe"},
    SHIP.damage_at: {"range": 1},
    rules.kills: {"die": 1},
    rules.information: {"labs": 1, "die": 1, "closest_range": 1},
    odds.jumps: {},
    odds.next_hex: {"start": "2015"},
    odds.chance_of_approach: {},
    odds.chance_of_attack: {},
    odds.kill_chance: {},
    odds.kill_rolls: {},
    figures.set_up_map: {},
    figures.ship_size_table: {},
    figures.play_aid: {},
    comparison: {"outcomes": ()},
    win_rates: {"outcomes": {}},
    AttackChart: {},
    Autopilot: {},
    TacticsLab: {},
}
SLOW_BUT_LEGAL = {(sh.total_damage, "attacks", " 2015 "), (sh.simulate, "rules", None)}


def arguments(call):
    """A record's fields, or else the names in a signature."""
    if inspect.isclass(call) and is_dataclass(call):
        return [field.name for field in dataclass_fields(call)]
    signature = inspect.signature(call.__init__ if inspect.isclass(call) else call)
    return [name for name in signature.parameters if name not in ("self", "traits", "what")]


def test_every_public_function_is_tried():
    public = {getattr(sh, name) for name in sh.__all__ if callable(getattr(sh, name))}
    assert public - {sh.Finding} <= set(CALLS)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_every_argument_is_read_or_refused(call):
    for name in arguments(call):
        with pytest.raises(RuleError):
            call(**CALLS[call] | {name: object()})
        for value in PASSED:
            if not any((call, name, value) == slow for slow in SLOW_BUT_LEGAL):
                with suppress(RuleError):
                    call(**CALLS[call] | {name: value})
