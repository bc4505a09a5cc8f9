"""Time the public functions on a usual input, and on one ten times larger."""

import timeit
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from sympy.core.cache import clear_cache

import sfbkit_widgets as widgets
from sfbkit import Dice, Direction, Hex, compare, comparison, moves_on, saves, symbolic, victory
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh
from sfbkit.hunter_or_hunted import odds as duel_odds
from sfbkit.odds import Distribution
from sfbkit.space_hunter import odds as hunter_odds
from sfbkit.space_hunter import ship

SECONDS_EACH = 0.1
HERE = Hex.parse("2015")
CLOSE = sh.Tactic("Close in", range=1, when_weak=1)

load = cache(hoh.DRONES.total_cost)


@cache
def hunt(impulses: int) -> sh.Game:
    game = sh.Game(dice=Dice(seed=1))
    for _ in range(impulses):
        game.next_impulse()
    return game


@cache
def duel(turns: int) -> hoh.Game:
    game = hoh.Game(dice=Dice(seed=1))
    game.roll_load()
    game.seal()
    for _ in range(turns):
        game.next_turn()
    return game


@cache
def saved(game: saves.AnyGame) -> str:
    return saves.dumps(game)


@cache
def ladder(clauses: int) -> hoh.Ladder:
    """A ladder in which each clause has its own threshold."""
    first = hoh.PRINTED.klingon.clauses[-1]
    made = [replace(first, name=f"c{n}", supplies=hoh.over(clauses - n)) for n in range(clauses)]
    return replace(hoh.PRINTED.klingon, clauses=tuple(made))


def undo_and_redo(game: saves.AnyGame) -> None:
    game.undo()
    game.redo()


def cold(job: Callable[[], object]) -> object:
    """Without the results that sympy and the checker keep."""
    clear_cache()
    for cached in (victory.endings, hunter_odds._next_hex, ship._total, comparison._answer):
        cached.cache_clear()
    return job()


# The call, what its size counts, the usual size, and the job for a size.
SIZED: list[tuple[str, str, int, Callable[[int], object]]] = [
    ("Dice.rolls", "dice", 32, lambda n: Dice(seed=1).rolls(n)),
    ("Dice.scripted", "dice", 32, lambda n: Dice.scripted("3 " * n)),
    ("Hex.step", "hexes", 6, lambda n: HERE.step("B", n)),
    ("Hex.range_to", "hexes", 10, lambda n: HERE.range_to((20, 15 + n))),
    ("Hex.shields_facing", "hexes", 10, lambda n: HERE.shields_facing((21, 15 + n), "A")),
    ("moves_on", "speed", 3, moves_on),
    ("Distribution", "outcomes", 100, lambda n: Distribution(range(n))),
    ("Distribution.variance", "drones", 16, lambda n: load(n).variance),
    ("Distribution.items", "drones", 16, lambda n: load(n).items()),
    ("Distribution.chance", "drones", 16, lambda n: load(n).chance(lambda cost: cost > 20)),
    ("Distribution.quantile", "drones", 16, lambda n: load(n).quantile("1/2")),
    ("Distribution.map", "drones", 16, lambda n: load(n).map(round)),
    ("Distribution.given", "drones", 16, lambda n: load(n).given(lambda cost: cost > 20)),
    ("Distribution.sum_of", "rolls", 16, lambda n: load(1).sum_of(n)),
    ("Distribution + Distribution", "drones", 16, lambda n: load(n) + load(n)),
    ("The same, of two tables", "drones", 16, lambda n: load(n) + hoh.DRONES_Y80.total_cost(n)),
    ("DroneTable.roll", "drones", 16, lambda n: hoh.DRONES.roll(Dice(seed=1), n)),
    ("DroneTable.draw", "drones", 14, lambda n: hoh.DRONES.draw(Dice(seed=1), n)),
    ("DroneTable.from_dice", "drones", 16, lambda n: hoh.DRONES.from_dice("34" * n, n)),
    ("total_cost", "drones", 16, hoh.DRONES.total_cost),
    ("total_cost, with chits", "drones", 14, lambda n: duel_odds.total_cost(count=n, chits=True)),
    ("launch_cost", "slots", 7, lambda n: duel_odds.launch_cost(n, "dearest", slots=n)),
    ("special_drones", "drones", 16, lambda n: duel_odds.special_drones(count=n)),
    ("threshold_chances", "drones", 16, lambda n: duel_odds.threshold_chances(count=n)),
    ("hoh.score", "BPVSE", 12, lambda n: hoh.score("damaged", "crippled", n)),
    ("hoh.check", "clauses", 5, lambda n: cold(partial(hoh.check, ladder(n)))),
    ("hoh.Game, played", "turns", 20, duel.__wrapped__),
    ("hoh.Game.if_it_ended", "turns", 20, lambda n: duel(n).if_it_ended("damaged", "crippled")),
    ("sh.damage_to_kill", "BPV", 145, sh.damage_to_kill),
    ("sh.total_damage", "attacks", 10, sh.total_damage),
    ("jumps", "turns", 3, hunter_odds.jumps),
    ("chance_of_approach", "hexes", 6, lambda n: hunter_odds.chance_of_approach((1, n), (1, 0))),
    ("chance_of_attack", "hexes", 6, lambda n: hunter_odds.chance_of_attack((1, n), (1, 0))),
    ("kill_chance", "rolls", 6, hunter_odds.kill_chance),
    ("kill_rolls", "rolls", 100, hunter_odds.kill_rolls),
    ("sh.simulate, one tactic", "games", 5, lambda n: sh.simulate(tactics=[CLOSE], games=n)),
    ("sh.Game, played", "impulses", 320, hunt.__wrapped__),
    ("Game.undo and redo", "impulses", 320, lambda n: undo_and_redo(hunt(n))),
    ("sh.Game.report", "impulses", 320, lambda n: hunt(n).report()),
    ("saves.dumps", "impulses", 320, lambda n: saves.dumps(hunt(n))),
    ("saves.dumps, one side's", "turns", 20, lambda n: saves.dumps(duel(n), "kzinti")),
    ("saves.loads, a hunt", "impulses", 320, lambda n: saves.loads(saved(hunt(n)))),
    ("saves.loads, a duel", "turns", 20, lambda n: saves.loads(saved(duel(n)))),
    ("chart", "drones", 16, lambda n: widgets.chart(load(n))),
    (
        "symbolic.generating_function",
        "drones",
        4,
        lambda n: cold(partial(symbolic.generating_function, load(n))),
    ),
    ("symbolic.value", "rolls", 6, lambda n: symbolic.value(1 - (1 - symbolic.p) ** n, p="1/6")),
]

FORMULAS = """load_cost chit_variance attack_formula total_damage squared_drift damage_to_kill
    kill_rolls kill_chance damage_for_the_kill"""
PANELS = "DroneRoller VictoryCalculator VerdictMap HouseRules AttackChart TacticsLab"

# These have no size, or none that can be ten times the usual.
FIXED: dict[str, Callable[[], object]] = {
    "Hex.parse": partial(Hex.parse, "2015"),
    "Direction.parse": partial(Direction.parse, "c"),
    "DroneTable.lookup": partial(hoh.DRONES.lookup, 12),
    "DroneTable.with_cost": partial(hoh.DRONES.with_cost, "Type III", 3),
    "Rules.with_thresholds": partial(hoh.PRINTED.with_thresholds, {10: 12}),
    "hoh.check, the printed rules": partial(cold, hoh.check),
    "mine_choices": duel_odds.mine_choices,
    "mines": duel_odds.mines,
    "sh.attack_damage": partial(sh.attack_damage, 1, 2),
    "sh.damage_for_kill_roll": partial(sh.damage_for_kill_roll, 2),
    "next_hex": partial(cold, lambda: hunter_odds.next_hex(HERE)),
    "Ship.volley": partial(cold, lambda: sh.EXAMPLE_SHIP.volley(3)),
    "compare, a d8 jump": partial(cold, lambda: str(compare(sh.Rules(distance_dice="d8")))),
    "compare, a moved threshold": partial(
        cold, lambda: str(compare(hoh.PRINTED.with_thresholds({10: 12})))
    ),
    "sh.drift, 1 turn": sh.drift,
    "sh.drift, 6 turns (the limit)": partial(sh.drift, 6),
    "sh.fight": lambda: sh.fight(CLOSE, dice=Dice(seed=1)),
    "symbolic.mean": partial(cold, lambda: symbolic.mean(symbolic.load_cost())),
    "symbolic.variance": partial(cold, lambda: symbolic.variance(symbolic.load_cost())),
    **{f"symbolic.{name}": partial(cold, getattr(symbolic, name)) for name in FORMULAS.split()},
    **{name: lambda name=name: getattr(widgets, name)().close() for name in PANELS.split()},
    "ruling_notes": lambda: widgets.ruling_notes(hoh.RULINGS, *(r.name for r in hoh.RULINGS)),
}


def seconds(job: Callable[[], object]) -> float:
    """The best of three runs, after one that fills the caches of inputs."""
    first = timeit.timeit(job, number=1)
    calls = max(1, min(1_000, int(SECONDS_EACH / 3 / first)))
    return min(timeit.repeat(job, number=calls, repeat=1 if first > 1 else 3)) / calls


def ms(time: float) -> str:
    return f"{time * 1e3:,.{0 if time > 0.01 else 3}f} ms"


def main() -> None:
    print("| Call | Usual input | Time | Ten times larger | Ratio |")
    print("| --- | --- | ---: | ---: | ---: |")
    for name, unit, size, job in SIZED:
        usual, large = (seconds(partial(job, n)) for n in (size, 10 * size))
        print(f"| {name} | {size} {unit} | {ms(usual)} | {ms(large)} | {large / usual:.1f} |")
    for name, call in FIXED.items():
        print(f"| {name} | | {ms(seconds(call))} | | |")


if __name__ == "__main__":
    main()
