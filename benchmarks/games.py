"""Check that a move in the library costs no more late in a game than early."""

import time
from collections.abc import Callable
from statistics import median

from sfbkit import Dice
from sfbkit.space_hunter import Game

from .tables import print_table

LATE_TURN = 300
CROWD_TURNS = 10
RUNS = 15
MOST_SLOWDOWN = 2


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def played_for(turns: int, ships: int = 1, hunters: int = 1) -> Game:
    """A game played impulse by impulse, by ships that circle near their start."""
    game = Game(speed=16, others=[{"speed": 16}] * (ships - 1), hunters=hunters, dice=Dice(seed=1))
    for _ in range(turns):
        for _ in range(32):
            game.next_impulse()
        for ship in game.units:
            game.place(unit=ship, heading=ship.heading.turned(2))
    return game


def impulse_and_undo(game: Game) -> tuple[float, float]:
    """The mean seconds for each, over the coming turn, which is then taken back."""
    forward = seconds(lambda: [game.next_impulse() for _ in range(32)])
    back = seconds(lambda: [game.undo() for _ in range(32)])
    return forward / 32, back / 32


def main() -> None:
    games = played_for(2), played_for(LATE_TURN - 1)
    rounds = [[impulse_and_undo(game) for game in games] for _ in range(RUNS)]  # by turns
    early, late = (map(median, zip(*each, strict=True)) for each in zip(*rounds, strict=True))
    times = list(zip(["An impulse", "An undo"], early, late, strict=True))
    rows = [[name, *(f"{1e6 * taken:.1f}" for taken in pair)] for name, *pair in times]
    print_table(["In the library (µs)", "Turn 3", f"Turn {LATE_TURN}"], rows)
    if (slowdown := max(after / before for _, before, after in times)) > MOST_SLOWDOWN:
        raise SystemExit(f"An action on turn {LATE_TURN} costs {slowdown:.1f} times one on turn 3.")
