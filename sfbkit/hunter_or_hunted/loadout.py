"""The Klingon's drones, and where each one is (SHxxx.432).

No refusal here names a kind of drone, so a message cannot give the load away.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from .. import parse
from ..parse import RuleError
from .drones import Drone

STORAGE, LAUNCHED, DESTROYED = "storage", "launched", "destroyed"
PACK_SPACES = 6
# A place's code is one character: these three, then the racks, then the scatter-packs.
_OTHER_PLACES = (STORAGE, LAUNCHED, DESTROYED)
_BEFORE_RACKS, _BEFORE_PACKS = len(_OTHER_PLACES) - 1, 100


def rack_name(number: int) -> str:
    return f"rack {number}"


def pack_name(number: int) -> str:
    return f"pack {number}"


class Carried(NamedTuple):
    """One drone. Slots count on from rack to rack, and a reload shares its rack drone's slot."""

    number: int
    kind: Drone
    rolled: Drone
    dice: tuple[int, ...] = ()
    chit: int | None = None
    place: str = STORAGE
    slot: int = 0

    @property
    def in_rack(self) -> bool:
        return self.place.startswith("rack")

    @property
    def in_pack(self) -> bool:
        return self.place.startswith("pack")

    @property
    def spent(self) -> bool:
        """Whether it counts toward the supplies."""
        return self.place in (LAUNCHED, DESTROYED)

    def moved_to(self, other: "Carried") -> "Carried":
        """This drone, where another one is."""
        return self._replace(place=other.place, slot=other.slot)

    def __str__(self) -> str:
        return f"drone {self.number} ({self.kind})"


class Loadout(NamedTuple):
    """Every drone that the ship began with, in the order rolled.

    A game keeps the load after every move, so what can change takes one character a drone.
    """

    as_rolled: tuple[Carried, ...]
    rack_size: int
    kinds: tuple[Drone, ...]  # all that a drone can be
    ranks: bytes  # for each kind, how many kinds are dearer
    rolled_codes: bytes
    kind_codes: bytes
    place_codes: str
    slot_codes: bytes

    @classmethod
    def stored(cls, drones: Sequence[Carried], rack_size: int, kinds: Iterable[Drone]) -> "Loadout":
        """Some drones, all in storage. Each may later be exchanged for any of `kinds`."""
        known = tuple(dict.fromkeys(kinds))
        ranks = bytes(sum(other.cost > kind.cost for other in known) for kind in known)
        codes = bytes(known.index(drone.kind) for drone in drones)
        places, slots = _code(STORAGE) * len(drones), bytes(len(drones))
        return cls(tuple(drones), rack_size, known, ranks, codes, codes, places, slots)

    @property
    def drones(self) -> tuple[Carried, ...]:
        """Each drone as it is now."""
        return tuple(map(self._drone, range(len(self.as_rolled))))

    def drone(self, number: parse.Whole) -> Carried:
        if not self.as_rolled:
            raise RuleError("This ship carries no drones.")
        return self._drone(parse.whole(number, "A drone's number", 1, len(self.as_rolled)) - 1)

    def at(self, place: str) -> tuple[Carried, ...]:
        """The drones in one place."""
        codes = [code for code in set(self.place_codes) if _place(code) == place]
        return tuple([self._drone(at) for at, code in enumerate(self.place_codes) if code in codes])

    def slots(self, rack: int) -> dict[int, Carried | None]:
        """What each slot of a rack holds."""
        held = {drone.slot: drone for drone in self.at(rack_name(rack))}
        first = (rack - 1) * self.rack_size
        return {slot: held.get(slot) for slot in range(first, first + self.rack_size)}

    @property
    def packs(self) -> tuple[int, ...]:
        """The numbers of the scatter-packs that hold a drone."""
        numbers = (ord(code) - _BEFORE_PACKS for code in sorted(set(self.place_codes)))
        return tuple(number for number in numbers if number > 0)

    @property
    def pairs(self) -> tuple[tuple[Carried, Carried], ...]:
        """At set-up, each slot's rack drone and its reload."""
        return tuple(map(self._pair, range(len(self.as_rolled) // 2)))

    def picked(self, standard: Drone) -> int:
        """How many drones are neither as they were rolled nor of the standard kind."""
        plain = self.kinds.index(standard)
        codes = zip(self.kind_codes, self.rolled_codes, strict=True)
        return len([now for now, rolled in codes if rolled != now != plain])

    def changed(self, *drones: Carried) -> "Loadout":
        """This load, with some drones replaced by their new selves."""
        kinds, slots = bytearray(self.kind_codes), bytearray(self.slot_codes)
        places = self.place_codes
        for drone in drones:
            at = drone.number - 1
            if drone.kind is not self.kinds[kinds[at]]:
                kinds[at] = self.kinds.index(drone.kind)
            slots[at] = drone.slot
            places = places[:at] + _code(drone.place) + places[at + 1 :]
        return self._replace(kind_codes=bytes(kinds), place_codes=places, slot_codes=bytes(slots))

    def emptied(self, place: str, fate: str) -> "Loadout":
        """This load, with all the drones in one place launched or destroyed."""
        return self._replace(place_codes=self.place_codes.replace(_code(place), _code(fate)))

    def filled(self, dearest: bool) -> "Loadout":
        """This load, arranged so that the racks cost as much as they legally can, or as little."""
        ranks = self.kind_codes.translate(self.ranks.ljust(256))
        ranked = sorted(range(len(ranks)), key=ranks.__getitem__)
        racked, stored = stowed(ranked, dearest)
        places, slots = list(self.place_codes), bytearray(len(ranked))
        storage, last_rack, size = _code(STORAGE), chr(_BEFORE_PACKS), self.rack_size
        for slot, (ready, reload) in enumerate(zip(racked, stored, strict=True)):
            slots[ready] = slots[reload] = slot
            places[ready] = chr(_BEFORE_RACKS + 1 + slot // size)
            if places[reload] <= last_rack:  # a drone in a scatter-pack stays there
                places[reload] = storage
        return self._replace(place_codes="".join(places), slot_codes=bytes(slots))

    def swapped(self, one: Carried, other: Carried) -> "Loadout":
        """Two drones in each other's places, unless that makes a slot illegal."""
        swapped = self.changed(one.moved_to(other), other.moved_to(one))
        for slot in sorted({one.slot, other.slot}):
            ready, reload = swapped._pair(slot)
            if ready.kind.cost > reload.kind.cost:
                raise RuleError(
                    f"Slot {slot % self.rack_size + 1} of {ready.place} would hold a drone that "
                    "costs more than its reload in storage, which (SHxxx.432) forbids."
                )
        return swapped

    def with_kind(self, drone: Carried, kind: Drone) -> "Loadout":
        """One drone exchanged for another kind. If its slot turns illegal, the two trade places."""
        load = self.changed(drone._replace(kind=kind))
        ready, reload = load._pair(drone.slot)
        if ready.kind.cost > reload.kind.cost:
            return load.changed(ready.moved_to(reload), reload.moved_to(ready))
        return load

    def _drone(self, at: int) -> Carried:
        number, _, rolled, dice, chit, _, _ = self.as_rolled[at]
        kind, place = self.kinds[self.kind_codes[at]], _place(self.place_codes[at])
        return Carried(number, kind, rolled, dice, chit, place, self.slot_codes[at])

    def _pair(self, slot: int) -> tuple[Carried, Carried]:
        one, other = map(self._drone, (self.slot_codes.index(slot), self.slot_codes.rindex(slot)))
        return (one, other) if one.in_rack else (other, one)


def _code(place: str) -> str:
    if place in _OTHER_PLACES:
        return chr(_OTHER_PLACES.index(place))
    kind, number = place.split()
    return chr((_BEFORE_RACKS if kind == "rack" else _BEFORE_PACKS) + int(number))


def _place(code: str) -> str:
    number = ord(code)
    if number > _BEFORE_PACKS:
        return pack_name(number - _BEFORE_PACKS)
    return rack_name(number - _BEFORE_RACKS) if number > _BEFORE_RACKS else _OTHER_PLACES[number]


def stowed(ranked: list[int], dearest: bool) -> tuple[list[int], list[int]]:
    """Drones, dearest first, parted into the dearest or cheapest legal racks, and their reloads."""
    half = len(ranked) // 2
    # Each rack drone needs a reload at least as dear, so the best it can have is every second.
    return (ranked[1::2], ranked[::2]) if dearest else (ranked[half:], ranked[:half])


def worth(drones: Iterable[Carried]) -> Fraction:
    """What some drones cost together."""
    return sum((drone.kind.cost for drone in drones), Fraction(0))


def sure_launches(kinds: Iterable[Drone], budgets: Iterable[Fraction]) -> tuple[int, ...]:
    """For each budget, how many of these drones can be spent within it, even the dearest first."""
    running = list(accumulate(sorted((kind.cost for kind in kinds), reverse=True)))
    return tuple(bisect_right(running, budget) for budget in budgets)
