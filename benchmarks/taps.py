"""The taps that are timed. Most lead to a state that the widget has not drawn before."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from sfbkit.dice import FACES
from sfbkit.hunter_or_hunted.clauses import Condition
from sfbkit.hunter_or_hunted.ladders import OTHER_READINGS
from sfbkit.hunter_or_hunted.setup import VARIATIONS
from sfbkit.space_hunter.tactics import MIN_GAMES


class Tap(NamedTuple):
    """A click on a control, or with a `value` a change to it. Only the `timed` ones count."""

    control: str
    value: str | None = None
    timed: bool = True


def press(action: str, value: object = None) -> Tap:
    return Tap(f"[data-do={action}]" + ("" if value is None else f'[data-value="{value}"]'))


def _presses(action: str, values: Iterable[object]) -> list[Tap]:
    return [press(action, value) for value in values]


def _untimed(*taps: Tap) -> list[Tap]:
    return [tap._replace(timed=False) for tap in taps]


def _submit(action: str) -> Tap:
    return Tap(f"form[data-do={action}] [type=submit]")


def _moves(name: str, values: Iterable[object]) -> list[Tap]:
    return [Tap(f"[name={name}]", str(value)) for value in values]


ROLL = press("roll")
_RUN_GAMES = Tap("[data-panel=TacticsLab] [type=submit]")
_UNDO = press("undo")
_TYPED = [f"{n // 4}.{n % 4 * 25}" for n in range(5, 17)]
_DUEL_PARTS = [
    "y80",
    "mine_chit",
    "costs",
    "thresholds",
    "fuel",
    "klingon",
    "kzinti",
    "rulings",
    "main",
]
_CLAUSES = "rule_kzinti.clauses"
_PAIRS = list(product(Condition, Condition))


class Tour(NamedTuple):
    """The tap that gets a page's first answer, then a series of taps for each row of the table."""

    first: Tap
    series: dict[str, list[Tap]]


TOURS = {
    "hunter-or-hunted": Tour(
        ROLL,
        {
            "DroneRoller: a roll": [ROLL] * 30,
            "DroneRoller: a swap": [Tap("[data-do=swap]:enabled")] * 10,
            "VictoryCalculator: typing BPVSE": _moves("bpvse", range(1, 25)),
            "VictoryCalculator: a ruling": _presses("switch", OTHER_READINGS) * 2,
            "VictoryCalculator: a condition": [
                tap for d4 in Condition for tap in (press("d4", d4), *_presses("ycs", Condition))
            ],
        },
    ),
    "index": Tour(ROLL, {}),
    "hunter-or-hunted-play": Tour(
        press("variation", "y80"),
        {
            "DuelTable: a variation": _presses("variation", reversed(VARIATIONS)) * 3,
            "DuelTable: arranging the load": [
                *_untimed(Tap("[name=shuttles]", "2"), _submit("start_game")),
                *_untimed(press("ask_for_klingon"), press("open_klingon"), press("roll_load")),
                *_presses("pick", range(1, 17)),
                *_presses("fill_racks", ["cheapest", "dearest"]) * 3,
            ],
            "DuelTable: a turn": [*_untimed(press("seal")), *[press("next_turn")] * 15],
            "DuelTable: a launch, and its undo": [
                *_untimed(press("ask_for_klingon"), press("open_klingon")),
                *[press("launch"), _UNDO] * 8,
            ],
        },
    ),
    "space-hunter": Tour(
        press("hexes", 2),
        {"AttackChart: a cell": [press("cell", f"{a} {b}") for a, b in product(FACES, FACES)]},
    ),
    "space-hunter-play": Tour(
        press("start"),
        {
            "Autopilot: an impulse": [press("next_impulse")] * 30,
            "Autopilot: an undo": [_UNDO] * 30,
            "Autopilot: the next event": [press("next_event")] * 12,
            "Autopilot: an impulse, with the forecast": [
                *_untimed(press("tool", "More"), Tap("[name=forecast]"), press("close_drawer")),
                *[press("next_impulse")] * 15,
            ],
        },
    ),
    "workshop-victory": Tour(
        press("cell", "damaged/damaged"),
        {
            "VerdictMap: a square": [press("cell", f"{d4}/{ycs}") for d4, ycs in _PAIRS],
            "VerdictMap: a ruling": [
                Tap(f"[data-panel=VerdictMap] [data-value={name}]")
                for name in [*OTHER_READINGS] * 2
            ],
            "VerdictMap: the slider": _moves("bpvse", range(1, 36)),
        },
    ),
    "workshop-house-rules": Tour(
        press("part", "y80"),
        {
            "HouseRules: a tab": _presses("part", _DUEL_PARTS) * 4,
            "HouseRules: the slider": _moves("spent", range(1, 17)),
            "HouseRules: a table's row": [
                tap for total in range(2, 13) for tap in _moves(f"row_{total}", (total % 7, 7, 3))
            ],
            "HouseRules: typing a cost": [
                *_untimed(press("part", "costs")),
                *_moves("cost_0", _TYPED),
            ],
            "HouseRules: typing a threshold": [
                *_untimed(press("part", "thresholds")),
                *_moves("threshold_0", _TYPED),
            ],
            "HouseRules: opening a clause": [
                *_untimed(press("reset"), press("part", "kzinti")),
                *_presses("open", [f"{_CLAUSES}.{n}" for n in reversed(range(13))]),
            ],
            "HouseRules: moving a clause": _presses("down", [f"{_CLAUSES}.{n}" for n in range(12)]),
            "HouseRules: typing in the attack chart": [
                *_untimed(press("part", "attack_chart")),
                *(Tap(f'[name="rule_attack_chart.rows.{n % 6}.{n // 6}"]', "7") for n in range(18)),
            ],
        },
    ),
    "workshop-tactics": Tour(
        _RUN_GAMES,
        {
            "TacticsLab: a run's progress bar": [
                Tap("[name=games]", str(MIN_GAMES), timed=False),
                *[_RUN_GAMES] * 15,
            ]
        },
    ),
    "workshop-new-scenario": Tour(
        _submit("start"), {"PlayPanel: an impulse": [press("move", "next_impulse")] * 24}
    ),
}
