"""The impulse chart: when in a turn each speed moves."""

from . import parse

IMPULSES_PER_TURN = 32
MAX_SPEED = 32

IMPULSE_CHART = tuple(
    tuple(
        impulse
        for impulse in range(1, IMPULSES_PER_TURN + 1)
        if impulse * speed // IMPULSES_PER_TURN > (impulse - 1) * speed // IMPULSES_PER_TURN
    )
    for speed in range(MAX_SPEED + 1)
)


def moves_on(speed: parse.Whole) -> tuple[int, ...]:
    """The impulses on which a unit of this speed moves.

    >>> moves_on(3)
    (11, 22, 32)
    """
    return IMPULSE_CHART[parse.whole(speed, "Speed", 0, MAX_SPEED)]


def turn_and_impulse(clock: int) -> tuple[int, int]:
    """The turn and impulse that a count of impulses comes to.

    >>> turn_and_impulse(32), turn_and_impulse(33)
    ((1, 32), (2, 1))
    """
    turns, impulses = divmod(clock - 1, IMPULSES_PER_TURN)
    return (turns + 1, impulses + 1) if clock else (1, 0)


def time_in_words(clock: int) -> str:
    """A count of impulses as "turn 2, impulse 1"."""
    return "turn {}, impulse {}".format(*turn_and_impulse(clock)) if clock else "turn 1, start"
