"""The sequence of play: Initial Activity, then each impulse's movement, fire and Post Combat.

A move that can end a turn takes `labs_only`, so that no control space stands in for a lab (G4.31)
in that turn's research. Games saved in format 1 were played so.
"""

from ..board import Order, within
from ..dice import Dice
from ..hexes import Direction
from ..impulses import IMPULSES_PER_TURN
from ..moves import ONLY, Line, move
from ..parse import RuleError, counted
from .combat import close_hits, hunters_fire
from .movement import end_truces, finish_breeding, jump, quarry, stop_tracking
from .research import labs_report, note_closest
from .state import AUnit, Hunter, State, WatchRange


@move
def next_impulse(state: State, dice: Dice, pause: bool = False, labs_only: bool = False) -> State:
    """Play the coming impulse, or finish a paused one.

    With `pause=True`, wait for your fire before a jump or a birth, if a hunter is within the watch
    range.
    """
    if state.to_jump and (hunter := awaiting_direction(state)):
        raise RuleError(f"Choose the direction of {hunter.name}'s jump first (SM___.61).")
    if state.hits and (state := close_hits(state)).ending:
        return state
    if not state.paused:
        if (state := _move_and_fire(state, dice)).ending:
            return state
        if pause and (state.to_jump or _birth_is_due(state)) and watched(state):
            return state.changed(paused=True)
    return _post_combat(state, dice, labs_only)


@move
def next_event(state: State, dice: Dice, labs_only: bool = False) -> State:
    """Play on, with units holding course, until something needs you, or the turn ends."""
    held_course: dict[str | None, Line] = {}  # only each unit's latest position is worth a line
    earlier: list[Line] = []
    while True:
        state = next_impulse(state.changed(log=()), dice, pause=True, labs_only=labs_only)
        for line in state.log:
            if line.kind == "move":
                held_course.pop(line.piece, None)
        eventful = any(line.kind not in ("move", "turn") for line in state.log)
        if eventful or state.paused or state.impulse == IMPULSES_PER_TURN or watched(state):
            return state.changed(log=(*earlier, *held_course.values(), *state.log))
        earlier += [line for line in state.log if line.kind == "turn"]
        held_course |= {line.piece: line for line in state.log if line.kind == "move"}


@move
def steer(
    state: State, dice: Dice, order: Order, unit: AUnit = ONLY, labs_only: bool = False
) -> State:
    """Order a unit's next move: ahead, left, right, slip left, slip right or stay.

    Once every unit that moves in the coming impulse has an order, that impulse is played.
    """
    ordered = state.with_order(unit, order)
    moving = [] if state.paused else ordered.movers
    orders = {each.name: each.order for each in moving}
    if unit.name in orders and all(orders.values()):
        return next_impulse(ordered.changed(log=state.log), dice, pause=True, labs_only=labs_only)
    return ordered


@move
def choose_direction(
    state: State, dice: Dice, direction: Direction, labs_only: bool = False
) -> State:
    """(SM___.61) Say which way the waiting hunter jumps."""
    if not awaiting_direction(state):
        raise RuleError("No hunter is waiting for its direction.")
    return _post_combat(_next_jump(state, dice, direction), dice, labs_only)


@move
def watch(state: State, range: WatchRange) -> State:
    """Have `next_event` stop on every impulse in which a hunter is within this range."""
    text = f"Play now stops whenever a hunter is within {counted(range, 'hex')}."
    return state.changed(watch_range=range).logged(text, state.player_rule)


def watched(state: State) -> list[Hunter]:
    """The hunters within the watch range of one of the player's units."""
    own = [unit for unit in state.units_in_play if unit.kind != "monster"]
    reach = state.watch_range
    return [hunter for hunter in state.hunters_in_play if within(reach, hunter.hex, own)]


def due_to_jump(state: State, impulse: int) -> tuple[str, ...]:
    """(SM___.441) The hunters that jump on an impulse of this turn."""
    due: tuple[str, ...] = ()
    for hunter in state.hunters:
        if impulse in hunter.schedule and not (hunter.fate or hunter.in_stasis):
            due += (hunter.name,)
    return due


def awaiting_direction(state: State) -> Hunter | None:
    """(SM___.61) The hunter whose jump waits for a player. One that is tracking steers itself."""
    if not (state.player_steers and state.to_jump):
        return None
    hunter = state.hunter(state.to_jump[0])
    return None if quarry(state, hunter) else hunter


def _birth_is_due(state: State) -> bool:
    several = len(state.hunters) > 1
    return several and any(h.mate and h.breeds_until == state.clock for h in state.hunters)


def _move_and_fire(state: State, dice: Dice) -> State:
    moving, state = state.movers, state.ticked()
    if (impulse := state.impulse) == 1:
        state = _initial_activity(state, dice)
    for hunter in state.hunters:  # each forgets the last impulse's fire
        if hunter.scored or hunter.mcids_shots or hunter.strength_under_fire != hunter.strength:
            state = state.with_hunters(
                hunter.changed(
                    scored=0, rolled=False, mcids_shots=(), strength_under_fire=hunter.strength
                )
            )
    if moving:  # saves depend on the map floating only when something has moved
        state = state.with_movement(moving)
    if (state := hunters_fire(state, dice)).ending:
        return state
    if state.research:
        state = note_closest(state)
    due = due_to_jump(state, impulse)
    return state.changed(to_jump=due) if due else state


def _initial_activity(state: State, dice: Dice) -> State:
    """(SM___.441) The dice give each hunter its speed for the turn."""
    if state.research:
        state = state.changed(units=tuple(unit.changed(closest=None) for unit in state.units))
    for hunter in state.hunters_in_play:
        purpose = f"{hunter.name}'s jumps in turn {state.turn}"
        rolled = state.rules.speed_dice.roll_unless_fixed(dice, purpose)
        hunter = hunter.changed(speed=sum(rolled), attacked=(), frustrated=False)
        impulses = ", ".join(map(str, hunter.schedule))
        times = "once, on impulse" if hunter.speed == 1 else f"{hunter.speed} times, on impulses"
        text = f"{hunter.name} will jump {times} {impulses}."
        line = Line(state.turn, 0, "turn", text, "SM___.441", rolled, hunter.name)
        state = state.with_hunters(hunter).changed(log=(*state.log, line))
    return state


def _post_combat(state: State, dice: Dice, labs_only: bool) -> State:
    while state.to_jump:
        if state.player_steers and awaiting_direction(state):
            return state.changed(paused=True)
        state = _next_jump(state, dice)
    if state.paused:
        state = state.changed(paused=False)
    state = _run_timers(state, dice)
    if state.research:
        state = note_closest(state)
        if state.impulse == IMPULSES_PER_TURN:
            state = labs_report(state, dice, labs_only)
    return state


def _next_jump(state: State, dice: Dice, chosen: Direction | None = None) -> State:
    hunter = state.hunter(state.to_jump[0])
    return jump(state.changed(to_jump=state.to_jump[1:], paused=False), dice, hunter, chosen)


def _run_timers(state: State, dice: Dice) -> State:
    now = state.clock
    for index, hunter in enumerate(state.hunters):
        if not (hunter.tracked or hunter.mate or hunter.truces):
            continue
        if (hunter := state.hunters[index]).tracked and hunter.tracks_until <= now:
            state = stop_tracking(state, hunter)
        if (hunter := state.hunters[index]).mate and hunter.breeds_until <= now:
            state = finish_breeding(state, dice, hunter)
        # Truces all last as long, so the oldest is the first to end.
        if (hunter := state.hunters[index]).truces and hunter.truces[0][1] <= now:
            state = end_truces(state, hunter)
    return state
