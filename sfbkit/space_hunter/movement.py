"""How a hunter moves: its jumps (SM___.44), whom it tracks (SM___.46), and breeding (SM___.47)."""

from typing import Annotated, Literal, TypeVar

from .. import parse
from ..board import PLACE, Counter, MapHex, within
from ..dice import Dice
from ..hexes import CLOCKWISE, Direction, Hex
from ..impulses import time_in_words
from ..moves import ONLY, Lookup, move
from ..parse import RuleError, counted, listed
from .state import MAX_HUNTERS, AHunter, AUnit, Hunter, Jump, State, Unit

T = TypeVar("T")

JUMPS_KEPT = 3

A_PIECE = Lookup(
    lambda state, name: parse.choice(name, "The target", {p.name: p for p in state.pieces_in_play})
)


# Jumps


def jump(state: State, dice: Dice, hunter: Hunter, chosen: Direction | None = None) -> State:
    """(SM___.442) One displacement: toward its quarry, the way a player chose, or by the dice."""
    rolled: list[int] = []
    targets: list[Hunter | Unit] = [*quarry(state, hunter)]
    if targets:
        target = _by_die(targets, dice, rolled, f"which hunter {hunter.name} follows")
        ways = [*hunter.hex.directions_to(target.hex)]
        if target.hex == hunter.hex:
            del ways[1:]  # it will not move, so no die need choose a way
        direction = _by_die(ways, dice, rolled, f"{hunter.name}'s direction")
        rule = "SM___.471" if isinstance(target, Hunter) else "SM___.461"
    elif chosen:
        direction, rule = chosen, "SM___.61"
    else:
        rolled.append(dice.roll(f"{hunter.name}'s direction"))
        direction, rule = CLOCKWISE[rolled[-1] - 1], "SM___.472" if hunter.mate else "SM___.442"
    distance = state.rules.distance_dice.roll_unless_fixed(dice, f"{hunter.name}'s distance")
    rolled += distance
    hexes = sum(distance)
    if targets:
        hexes = hexes_that_close(hunter.hex, direction, hexes, target.hex)
    end = hunter.hex.step(direction, hexes) if hexes else None
    if end:
        leap = Jump(hunter.hex, end, direction, hexes)
        state = state.with_hunters(*[_after(each, leap) for each in with_mate(state, hunter)])
    if state.keeps_log:
        text = (
            f"{hunter.name}{f', with {hunter.mate},' if hunter.mate else ''} "
            f"jumps {counted(hexes, 'hex')} in direction {direction}"
            f"{f' after {target.name},' if targets else ''} to {PLACE}."
            if end
            else f"{hunter.name} stays with {target.name}, and keeps its strength."
        )
        state = state.floated() if end else state
        state = state.logged(text, rule, kind="jump", dice=rolled, piece=hunter.name, hex=end)
    return start_breeding(state, hunter.name)


def hexes_that_close(start: Hex, direction: Direction, most: int, target: Hex) -> int:
    """How many of the hexes rolled each bring the hunter closer."""
    distance, hexes = start.range_to(target), 0
    while hexes < most and start.step(direction, hexes + 1).range_to(target) < distance - hexes:
        hexes += 1
    return hexes


def _after(hunter: Hunter, leap: Jump) -> Hunter:
    jumps = (*hunter.jumps, leap)[-JUMPS_KEPT:]
    return hunter.changed(hex=leap.end, strength=leap.hexes, jumps=jumps)


def _by_die(tied: list[T], dice: Dice, rolled: list[int], purpose: str) -> T:
    """A fair choice: each gets an equal run of faces, and spare faces are rolled again."""
    while len(tied) > 1:
        if len(tied) > 6:  # two dice, read as one of 36
            faces, pair = 36, dice.rolls(2, purpose)
            rolled += pair
            result = 6 * (pair[0] - 1) + pair[1]
        else:
            faces, result = 6, dice.roll(purpose)
            rolled.append(result)
        if (index := (result - 1) // (faces // len(tied))) < len(tied):
            return tied[index]
    return tied[0]


@move
def restrain(
    state: State, means: Literal["stasis", "tractor", "web"], hunter: AHunter = ONLY
) -> State:
    """(SM___.443) Hold a hunter in "stasis". A "tractor" or a "web" is refused."""
    if means != "stasis":
        raise RuleError(f"No {means} can hold a Space Hunter (SM___.443).")
    if hunter.in_stasis:
        raise RuleError(f"{hunter.name} is in stasis already.")
    for each in with_mate(state, hunter):
        text = f"{each.name} is in stasis: it cannot jump, attack or be hurt."
        state = state.with_hunters(each.changed(in_stasis=True))
        state = state.changed(to_jump=tuple(name for name in state.to_jump if name != each.name))
        state = state.logged(text, "SM___.443", piece=each.name)
    return state


@move
def release(state: State, hunter: AHunter = ONLY) -> State:
    """(SM___.443) Let a hunter out of stasis."""
    if not hunter.in_stasis:
        raise RuleError(f"{hunter.name} is not in stasis.")
    for each in with_mate(state, hunter):
        state = state.with_hunters(each.changed(in_stasis=False))
        state = state.logged(f"{each.name} is out of stasis.", "SM___.443", piece=each.name)
    return state


# Tracking


@move
def use_device(
    state: State,
    unit: AUnit = ONLY,
    target: Annotated[Counter, A_PIECE] | None = None,
    hex: MapHex | None = None,
) -> State:
    """(SM___.461) Work a displacement device. With a `hex`, it sends its user or `target` there."""
    if target and hex is None:
        raise RuleError("Say which hex the target is displaced to.")
    state = state.logged(f"{unit.name} uses a displacement device.", "SM___.461", piece=unit.name)
    state = _sense_device(state, unit)
    if hex is None:
        return state
    if isinstance(target, Hunter):
        return _displace_hunter(state, state.hunter(target.name), hex)
    moved = (target or unit).changed(hex=hex)
    if moved.name == unit.name:  # only a move of its own can frustrate a hunter
        state = state.unit_moved(unit, moved)
    text = f"{moved.name} is displaced to {PLACE}."
    state = state.with_unit(moved).floated()
    return state.logged(text, "SM___.461", kind="move", piece=moved.name, hex=hex)


def quarry(state: State, hunter: Hunter) -> list[Hunter] | list[Unit]:
    """(SM___.471) What a hunter follows: the nearest hunters in range, or a unit, or nothing."""
    if len(state.hunters) > 1 and (others := _hunters_in_range(state, hunter)):
        nearest = min(hunter.hex.range_to(other.hex) for other in others)
        return within(nearest, hunter.hex, others)
    return [state.unit(hunter.tracked)] if hunter.tracked and not hunter.mate else []


def stop_tracking(state: State, hunter: Hunter) -> State:
    """(SM___.462) The time is up, or the unit has gone."""
    text = f"{hunter.name} stops tracking {hunter.tracked}."
    state = state.with_hunters(hunter.changed(tracked=None, frustrated=False))
    return state.logged(text, "SM___.462", kind="tracking", piece=hunter.name)


def _sense_device(state: State, unit: Unit) -> State:
    """(SM___.461) Every hunter in range of a displacement device turns to its user."""
    until = state.clock + state.rules.tracking_impulses
    for hunter in within(state.rules.tracking_range, unit.hex, state.hunters_in_play):
        switched = hunter.tracked not in (None, unit.name)
        verb = f"switches from {hunter.tracked} to" if switched else "tracks"
        text = f"{hunter.name} {verb} {unit.name}, through {time_in_words(until)}"
        hunter = hunter.changed(
            tracked=unit.name, tracks_until=until, frustrated=hunter.frustrated and not switched
        )
        if hunter.mate or _hunters_in_range(state, hunter):
            text += ", but for now another hunter comes first"
        rule = "SM___.463" if switched else "SM___.461"
        state = state.with_hunters(hunter).logged(
            f"{text}.", rule, kind="tracking", piece=hunter.name
        )
    return state


def _hunters_in_range(state: State, hunter: Hunter) -> list[Hunter]:
    return within(state.rules.tracking_range, hunter.hex, _free_to_breed(state, hunter))


def _displace_hunter(state: State, hunter: Hunter, end: Hex) -> State:
    if hunter.in_stasis:
        raise RuleError(f"{hunter.name} cannot move while it is in stasis (SM___.443).")
    movers = with_mate(state, hunter)
    state = state.with_hunters(*(mover.changed(hex=end) for mover in movers)).floated()
    text = (
        f"{hunter.name}{f', with {hunter.mate},' if hunter.mate else ''} is displaced to "
        f"{PLACE}. Its strength does not change."
    )
    state = state.logged(text, "SM___.443", kind="jump", piece=hunter.name, hex=end)
    return start_breeding(state, hunter.name)


# Breeding


def add_hunter(state: State, dice: Dice, hex: Hex, born: bool = False) -> State:
    """A new hunter, with a distance roll to stand for the jump that it has not yet made."""
    name = f"Hunter {len(state.hunters) + 1}"
    rolled = state.rules.distance_dice.roll_unless_fixed(dice, f"{name}'s first strength")
    strength = sum(rolled)
    hunter = Hunter(name, "monster", hex).changed(
        strength=strength, strength_under_fire=strength, information_needed=state.damage_to_kill
    )
    kind, verb, rule = ("birth", "is born", "SM___.474") if born else ("note", "appears", "SM___.2")
    text = f"{name} {verb} in {PLACE}, as strong as after a jump of {counted(strength, 'hex')}."
    state = state.changed(hunters=(*state.hunters, hunter))
    return state.logged(text, rule, kind=kind, dice=rolled, piece=name, hex=hex)


def with_mate(state: State, hunter: Hunter) -> list[Hunter]:
    """A hunter, and its mate if it has one: whatever moves one of them moves both."""
    return [hunter, state.hunter(hunter.mate)] if hunter.mate else [hunter]


def start_breeding(state: State, name: str) -> State:
    """(SM___.472) Pair a hunter with another in its hex, if both are free."""
    if len(state.hunters) == 1:
        return state
    hunter = state.hunter(name)
    here = [o for o in _free_to_breed(state, hunter) if o.hex == hunter.hex and not o.in_stasis]
    if not here:
        return state
    mate, until = here[0], state.clock + state.rules.breeding_impulses
    text = f"{name} and {mate.name} breed. They move as one through {time_in_words(until)}."
    return state.with_hunters(
        hunter.changed(mate=mate.name, breeds_until=until),
        mate.changed(mate=name, breeds_until=until),
    ).logged(text, "SM___.472", kind="breeding", piece=name)


def finish_breeding(state: State, dice: Dice, hunter: Hunter) -> State:
    """(SM___.474) The pair parts, a third is born, and the three ignore each other."""
    names = [hunter.name, str(hunter.mate)]
    text = f"{listed(names)} separate."
    room = len(state.hunters) < MAX_HUNTERS
    if not room:
        text += f" No young is born: a game cannot have more than {MAX_HUNTERS} hunters."
    state = state.logged(text, "SM___.474", kind="breeding", piece=hunter.name)
    if room:
        state = add_hunter(state, dice, hunter.hex, born=True)
        names.append(state.hunters[-1].name)
    until = state.clock + state.rules.truce_impulses
    for member in map(state.hunter, names):
        truces = (*member.truces, *((name, until) for name in names if name != member.name))
        state = state.with_hunters(member.changed(mate=None, truces=truces))
    text = f"{listed(names)} ignore each other through {time_in_words(until)}."
    return state.logged(text, "SM___.474", kind="breeding", piece=hunter.name)


def end_truces(state: State, hunter: Hunter) -> State:
    """(SM___.474) Drop the truces whose time is up."""
    over = listed([name for name, until in hunter.truces if until <= state.clock])
    left = tuple(truce for truce in hunter.truces if truce[1] > state.clock)
    text = f"{hunter.name} no longer ignores {over}."
    state = state.with_hunters(hunter.changed(truces=left))
    return state.logged(text, "SM___.474", kind="breeding", piece=hunter.name)


def _free_to_breed(state: State, hunter: Hunter) -> list[Hunter]:
    """The other hunters that this one takes notice of: not breeding, and under no truce with it."""
    if hunter.mate:
        return []
    ignored = {hunter.name, *(name for name, _ in hunter.truces)}
    return [
        other for other in state.hunters_in_play if not other.mate and other.name not in ignored
    ]
