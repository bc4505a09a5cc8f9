"""Limited fuel (SHxxx.45): how fast the Klingon may go, and how often."""

from dataclasses import dataclass

from .. import parse
from ..impulses import MAX_SPEED
from .fields import settle

MAX_MANEUVER_RATE = 100
MAX_FAST_TURNS = 1_000
OUTRUNS_ABOVE = 23  # (SHxxx.72)
# Base-game figures that are unconfirmed, so a player can always give the rate itself.
HET_RATE = 5
EM_RATE = 6


@dataclass(frozen=True)
class FuelLimit:
    """The Klingon may go over `speed` in this many `turns` without running dry."""

    speed: int = 20
    turns: int = 2

    def __post_init__(self) -> None:
        settle(
            self,
            speed=parse.whole(self.speed, "The fuel limit's speed", 1, MAX_SPEED),
            turns=parse.whole(self.turns, "The fast turns allowed", 0, MAX_FAST_TURNS - 1),
        )

    @property
    def disengages_at_will(self) -> bool:
        """Whether the limit is so high that the Klingon can leave when it likes (SHxxx.72)."""
        return self.speed > OUTRUNS_ABOVE

    def is_fast(self, top_speed: object, maneuver_rate: object = 0) -> bool:
        """Whether a turn is fast, given its highest practical speed and its maneuver rate.

        >>> FuelLimit().is_fast(20), FuelLimit().is_fast(16, maneuver_rate=21)
        (False, True)
        """
        speed = parse.whole(top_speed, "The speed", 0, MAX_SPEED)
        rate = parse.whole(maneuver_rate, "The maneuver rate", 0, MAX_MANEUVER_RATE)
        return max(speed, rate) > self.speed

    def runs_dry(self, fast_turns: object) -> bool:
        """Whether that many fast turns bring the fuel penalty."""
        return read_fast_turns(fast_turns) > self.turns


def read_fast_turns(value: object) -> int:
    """A count of fast turns."""
    return parse.whole(value, "The number of fast turns", 0, MAX_FAST_TURNS)
