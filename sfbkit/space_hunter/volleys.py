"""The moves of a ship with a sheet, and the chance that a volley earns a kill roll (SM___.5)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from .. import parse
from ..dice import Dice
from ..moves import ONLY, move
from ..odds import Distribution, chance_over
from ..parse import RuleError, Whole, counted, listed
from ..records import Field
from .combat import damage_needed, require_exposed, score
from .odds import kill_chance
from .rules import Rules, damage_for_kill_roll
from .sheet import Sheet
from .ship import MAX_KINDS, MAX_WEAPONS, Internals, Shields, Ship, TurnMode, Weapon, volley_odds
from .state import AHunter, AUnit, Hunter, State, Unit

Count = Annotated[int, Field("A number of weapons", 0, MAX_WEAPONS)]
Counts = Annotated[tuple[Count, ...], Field("The list of weapons", high=MAX_KINDS)]


def can_fire(state: State, unit: Unit, hunter: Hunter) -> list[int]:
    """The number of each weapon that is ready, and that reaches a hunter."""
    sheet, hexes = unit.required_sheet, unit.hex.range_to(hunter.hex)
    kinds = zip(sheet.ship.weapons, sheet.ready(state.turn), strict=True)
    return [ready if weapon.reaches(hexes) else 0 for weapon, ready in kinds]


@move
def fire(
    state: State,
    dice: Dice,
    weapons: Counts | None = None,
    unit: AUnit = ONLY,
    hunter: AHunter = ONLY,
) -> State:
    """Fire a number of each weapon on a ship's sheet, or all that can, and score the damage."""
    require_exposed(hunter)
    shots = _shots(state, unit, hunter, weapons)
    if not any(counts := [count for _, count in shots]):
        raise RuleError("Choose a weapon to fire, from those that are ready and in range.")
    hexes, total = unit.hex.range_to(hunter.hex), 0
    sheet = unit.required_sheet.fired(counts, state.turn)
    state = state.with_unit(unit.changed(sheet=sheet)).changed(effort=state.effort + sum(counts))
    for weapon, count in shots:
        if count:
            chart = weapon.table
            purposes = (f"{weapon.name} {shot} of {count}" for shot in range(1, count + 1))
            rolls = [chart.dice.roll(dice, purpose) for purpose in purposes]
            damage = sum(chart.lookup(sum(roll), hexes) for roll in rolls)
            text = f"{unit.name} fires {weapon.name} ×{count} at range {hexes}: {damage:,} damage."
            rolled = [die for roll in rolls for die in roll]
            state = state.logged(text, "SM___.5", kind="fire", dice=rolled, piece=unit.name)
            total += damage
    return score(state, dice, total, hunter) if total else state


def _shots(
    state: State, unit: Unit, hunter: Hunter, counts: Sequence[Whole] | None
) -> list[tuple[Weapon, int]]:
    sheet, hexes = unit.required_sheet, unit.hex.range_to(hunter.hex)
    shots = sheet.ship.shots(can_fire(state, unit, hunter) if counts is None else counts)
    for (weapon, count), ready in zip(shots, sheet.ready(state.turn), strict=True):
        if count > ready:
            raise RuleError(f"{weapon.name}: only {ready} can fire in this turn, not {count}.")
        if count and not weapon.reaches(hexes):
            raise RuleError(f"{weapon.name} can score nothing at range {hexes}.")
    return shots


@move
def correct_sheet(
    state: State,
    shields: Shields | None = None,
    internals: Internals | None = None,
    turn_mode: TurnMode | None = None,
    working: Counts | None = None,
    ready: Counts | None = None,
    unit: AUnit = ONLY,
) -> State:
    """Set what a ship has left, as after reinforcement, repair or the loss of a weapon.

    `working` and `ready` are a number of each weapon: those left, and those that can fire now.
    """
    old, turn = unit.required_sheet, state.turn
    if (shields or internals) and not old.shields:
        raise RuleError(f"{unit.name}'s sheet has no shields or internals.")
    kinds = old.ship.shots(old.working if working is None else working)
    left = [count for _, count in kinds]
    ready = tuple(map(min, left, old.ready(turn))) if ready is None else ready
    for (weapon, now), most in zip(old.ship.shots(ready), left, strict=True):
        if now > most:
            raise RuleError(f"{weapon.name}: {now} cannot be ready, with {most} working.")
    new = old.with_weapons(left, ready, turn)._replace(
        shields=tuple(shields or old.shields),
        internals=internals or old.internals,
        turn_mode=turn_mode or old.turn_mode,
    )
    if not (changes := list(_changes(old, new, turn))):
        raise RuleError("That changes nothing on the sheet.")
    text = f"{unit.name} now has {listed(changes)}."
    return state.with_unit(unit.changed(sheet=new)).logged(text, state.player_rule, piece=unit.name)


def _changes(old: Sheet, new: Sheet, turn: int) -> Iterator[str]:
    for number, (was, now) in enumerate(zip(old.shields, new.shields, strict=True), 1):
        if now != was:
            yield f"shield #{number} at {now}"
    if new.internals != old.internals:
        yield f"{counted(new.internals, 'internal')} left"
    if new.turn_mode != old.turn_mode:
        yield f"turn mode {new.turn_mode}"
    for kind, weapon in enumerate(new.ship.weapons):
        working, ready = new.working[kind], new.ready(turn)[kind]
        if (working, ready) != (old.working[kind], old.ready(turn)[kind]):
            yield f"{weapon.name} ×{working} ({ready} ready)"


def chance_of_kill_roll(
    state: State, unit: Unit, hunter: Hunter, weapons: Sequence[Whole] | None = None
) -> Fraction:
    """(SM___.5) The chance that `fire` would now earn a kill roll; under (SM___.62), the kill."""
    odds = volley_odds(_shots(state, unit, hunter, weapons), unit.hex.range_to(hunter.hex))
    needed = None if hunter.in_stasis else damage_needed(state, hunter)
    return Fraction(0) if needed is None else _at_least(odds, needed)


def chance_of_kill(
    ship: Ship, range: Whole, hexes: Whole, volleys: Whole = 1, *, rules: Rules | None = None
) -> Fraction:
    """(SM___.5) The chance that one shot from every weapon kills a hunter that has taken N.

    The weapons are dealt out to some `volleys`, strongest first, each to the volley that is
    weakest so far. Each volley has an impulse of its own, at the same `range`, against a hunter
    whose last jump was `hexes` long.

    >>> guns = Ship(weapons=[Weapon("Die,0-4\\n1-6,10", count=4)])
    >>> [str(chance_of_kill(guns, range=1, hexes=4, volleys=n)) for n in (1, 2, 3)]
    ['1/6', '11/36', '1/6']
    """
    if not parse.instance(ship, "The ship", Ship).weapons:
        raise RuleError(f"{ship.name} has no weapons to share among volleys.")
    needed, reach = damage_for_kill_roll(hexes, rules=rules), parse.whole(range, "The range")
    number = parse.whole(volleys, "The number of volleys", 1, MAX_WEAPONS)
    survives = Fraction(1)
    for share in _dealt(ship, reach, number):
        survives *= 1 - _at_least(ship.volley(reach, share), needed) * kill_chance(rules=rules)
    return 1 - survives


def _dealt(ship: Ship, hexes: int, volleys: int) -> list[list[int]]:
    """The number of each weapon in each volley."""
    means = [weapon.mean_at(hexes) for weapon in ship.weapons]
    shares: list[Counter[int]] = [Counter() for _ in range(volleys)]
    for kind in sorted(range(len(means)), key=means.__getitem__, reverse=True):
        for _ in range(ship.weapons[kind].count):
            min(shares, key=lambda share: sum(means[k] * n for k, n in share.items()))[kind] += 1
    return [[share[kind] for kind in range(len(means))] for share in shares]


def _at_least(odds: Distribution[int], damage: int) -> Fraction:
    # A volley that scores nothing earns no roll, even where a house rule asks for none.
    return chance_over(odds, Fraction(max(1, damage) - 1))
