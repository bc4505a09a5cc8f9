"""The taps that are timed. Most lead to a state that the widget has not drawn before."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from sfbkit import Rules
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit.dice import FACES
from sfbkit.hunter_or_hunted.clauses import Condition
from sfbkit.hunter_or_hunted.ladders import OTHER_READINGS
from sfbkit.hunter_or_hunted.setup import VARIATIONS
from sfbkit.space_hunter.tactics import MIN_GAMES
from sfbkit.victory import MAX_CLAUSES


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
_TOGGLED = [pair for pair in product(["d4", "ycs"], Condition) for _ in ("off", "on")]
_PAIRS = list(product(Condition, Condition))

_CELLS = [Tap(f'[name="rule_attack_chart.rows.{n % 6}.{n // 6}"]', "7") for n in range(18)]


def _long_ladder() -> Rules:
    """As many clauses as a ladder can have. Each new one has a threshold of its own."""
    ladder = hoh.PRINTED.kzinti
    amounts = range(MAX_CLAUSES - len(ladder.clauses), 0, -1)
    more = [hoh.Clause(f"over {n}", "Draw", "crippled", supplies=30 + n) for n in amounts]
    return hoh.Rules(kzinti=ladder.replace(clauses=[*more, *ladder.clauses]))


def _large_chart() -> Rules:
    chart = sh.AttackTable.from_formula(lambda die, hexes: die + hexes, dice="d20", hexes=20)
    return sh.Rules(attack_chart=chart, distance_dice="d20")


_LONG_LADDER = f"HouseRules, large rules: typing in a ladder of {MAX_CLAUSES} clauses"
_LARGE_CHART = "HouseRules, large rules: typing in a chart of 400 cells"
# The editor opens these rules before a series of taps.
OPENED_FIRST = {
    _LONG_LADDER: (hoh.Game.scenario, _long_ladder()),
    _LARGE_CHART: (sh.Game.scenario, _large_chart()),
}


class Tour(NamedTuple):
    """The tap that gets a page's first answer, then a series of taps for each control."""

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
            "HouseRules: a clause's ships": [
                *_untimed(press("reset"), press("open", f"{_CLAUSES}.7")),
                *_presses("toggle", [f"{_CLAUSES}.7.{s} {c}" for s, c in _TOGGLED]),
            ],
            "HouseRules: an undo": [_UNDO] * 20,
            "HouseRules: a ruling": [
                *_untimed(press("part", "rulings")),
                *[Tap(f"[name=switch_{n}]") for n in range(len(hoh.RULINGS.switches))] * 2,
            ],
            "HouseRules: typing in the attack chart": [
                *_untimed(press("part", "attack_chart")),
                *_CELLS,
            ],
            _LONG_LADDER: [
                *_untimed(press("part", "kzinti"), press("open", f"{_CLAUSES}.20")),
                *_moves(f'"{_CLAUSES}.20.supplies.amount"', _TYPED),
            ],
            _LARGE_CHART: [*_untimed(press("part", "attack_chart")), *_CELLS],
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
