"""A ship sheet as it is marked in play: what is left of the ship, and which weapons are ready."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from .ship import Ship


class Sheet(NamedTuple):
    """The `shields` and `internals` that a ship has left. One that is never lost has no shields.

    `ready_on` has, for each working weapon of each kind, the turn on which it can next fire.
    """

    ship: Ship
    shields: tuple[int, ...]
    internals: int
    turn_mode: int
    ready_on: tuple[tuple[int, ...], ...]  # each in rising order

    @classmethod
    def of(cls, ship: Ship) -> Self:
        """The sheet of a whole ship, with every weapon ready."""
        ready_on = tuple((1,) * weapon.count for weapon in ship.weapons)
        return cls(ship, tuple(ship.shields or ()), ship.internals or 0, ship.turn_mode, ready_on)

    @property
    def working(self) -> tuple[int, ...]:
        """The number of each weapon that is left."""
        return tuple(map(len, self.ready_on))

    def ready(self, turn: int) -> tuple[int, ...]:
        """The number of each weapon that can fire in this turn."""
        return tuple([sum(due <= turn for due in kind) for kind in self.ready_on])

    def strongest(self, shields: Sequence[int]) -> int:
        """Of some shields, by number, the first with the most left."""
        return max(shields, key=lambda number: self.shields[number - 1])

    def struck(self, shield: int, damage: int) -> Self:
        """This sheet after a hit. What the shield cannot stop goes inside."""
        left = list(self.shields)
        stopped = min(damage, left[shield - 1])
        left[shield - 1] -= stopped
        internals = max(0, self.internals - (damage - stopped))
        return self._replace(shields=tuple(left), internals=internals)

    def fired(self, counts: Sequence[int], turn: int) -> Self:
        """This sheet after a number of each weapon has fired."""
        kinds = zip(self.ship.weapons, self.ready_on, counts, strict=True)
        ready_on = (kind[count:] + (turn + weapon.turns,) * count for weapon, kind, count in kinds)
        return self._replace(ready_on=tuple(ready_on))

    def with_weapons(self, working: Sequence[int], ready: Sequence[int], turn: int) -> Self:
        """This sheet with other numbers of weapons. One that is no longer ready waits a turn."""
        ready_on = []
        for kind, left, now in zip(self.ready_on, working, ready, strict=True):
            reloading = [due for due in kind if due > turn][::-1][: left - now]
            waiting = [turn + 1] * (left - now - len(reloading))
            ready_on.append(tuple(sorted([turn] * now + reloading + waiting)))
        return self._replace(ready_on=tuple(ready_on))
