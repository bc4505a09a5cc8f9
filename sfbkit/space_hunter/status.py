"""What a player wants to know: what is due, where a hunter may go, and how the game came out."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from .. import parse
from ..hexes import Hex
from ..impulses import IMPULSES_PER_TURN, time_in_words, turn_and_impulse
from ..odds import Distribution, tally
from ..parse import counted, listed
from .combat import BEFRIENDED, HUNTER_DESTROYED, damage_needed, ending_in_words, shields_in_words
from .movement import hexes_that_close, quarry
from .odds import next_hex
from .rules import damage_for_kill_roll
from .sequence import awaiting_direction, due_to_jump
from .state import Hunter, State, Unit

MOST_NAMED = 3


class Question(NamedTuple):
    """Something that the player is asked. `move` is the Game method that takes an option."""

    move: str
    text: str
    options: tuple[str, ...]


class Report(NamedTuple):
    """The result, and the facts behind it. Printing it gives plain text."""

    won: bool
    headline: str
    lines: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.lines])


def question(state: State) -> Question | None:
    """The open question. Play waits for a direction, but may go on without a shield."""
    if state.hits:
        hit = state.hits[0]
        text = (
            f"{hit.unit} takes {hit.damage} from {hit.hunter} on {shields_in_words(hit.shields)}. "
            "Which is it?"
        )
        return Question("choose_shield", text, tuple(map(str, hit.shields)))
    if hunter := awaiting_direction(state):
        return Question("choose_direction", f"Which way does {hunter.name} jump?", tuple("ABCDEF"))
    return None


def due_next(state: State) -> str:
    if state.ending:
        return ending_in_words(state)
    if hunter := awaiting_direction(state):
        return f"Score any damage for impulse {state.impulse}, then choose {hunter.name}'s way."
    if state.paused:
        then = _doing(state.to_jump, "hunter", "jump") or "the impulse ends"
        return f"Fire now, and score the damage for impulse {state.impulse}. Then {then}."
    turn, impulse = turn_and_impulse(state.clock + 1)
    if impulse == 1:
        return (
            f"Allocate energy and set speeds for turn {turn}. Then the hunters' jumps are rolled."
        )
    jumpers = due_to_jump(state, impulse)
    moving = [unit.name for unit in state.movers]
    acts = [_doing(moving, "unit", "move"), _doing(jumpers, "hunter", "jump")]
    happens = ", then ".join(filter(None, acts)) or "nothing moves"
    return f"Impulse {impulse} of {IMPULSES_PER_TURN}: {happens}."


def behavior(state: State, hunter: Hunter) -> str:
    if hunter.fate:
        return hunter.fate
    if hunter.in_stasis:
        return "in stasis"
    if hunter.mate:
        return f"breeding with {hunter.mate} through {time_in_words(hunter.breeds_until)}"
    names = [piece.name for piece in quarry(state, hunter)]
    if names == [hunter.tracked]:
        return f"tracking {hunter.tracked} through {time_in_words(hunter.tracks_until)}"
    if names:
        return f"tracking {' or '.join(names)}"
    return "steered by a player" if state.player_steers else "jumping at random"


def kill_outlook(state: State, hunter: Hunter) -> str:
    """What it will now take to destroy a hunter."""
    needed = damage_needed(state, hunter)
    if state.research:
        if needed:
            return f"{needed:,} more damage will destroy it."
        if hunter.finding:
            return f"{state.rules.research.describe(hunter.finding).capitalize()}."
        lacking = counted(hunter.information_needed - hunter.information, "more point")
        return f"{lacking} of information will earn a roll on the monster table."
    if not hunter.kill_rolls:
        return f"{needed:,} more damage earns the first kill roll."
    later = damage_for_kill_roll(hunter.strength, rules=state.rules)
    if needed is None:
        return f"This impulse has had its kill roll. {later} damage in a later one earns another."
    if needed == later:
        return f"{later} damage in one impulse earns a kill roll."
    more = "more " if hunter.scored else ""
    return f"{needed} {more}damage in this impulse earns a kill roll; in a later one, {later}."


def landings(state: State, hunter: Hunter) -> Distribution[Hex]:
    """(SM___.442) and (SM___.461) The end of the next jump, if nothing else moves first.

    A direction that a player will pick (SM___.61) counts as rolled.
    """
    if hunter.in_stasis:
        return Distribution([hunter.hex])
    start, ends = hunter.hex, []
    for target in quarry(state, hunter):
        ways = start.directions_to(target.hex)
        for way, (most, rolls) in product(ways, state.rules.distance_dice.ways().items()):
            end = start.step(way, hexes_that_close(start, way, most, target.hex))
            # 6, 2 or 1 directions point at a target, and each target weighs the same.
            ends.append((end, rolls * 6 // len(ways)))
    return tally(ends) if ends else next_hex(start, rules=state.rules)


def chance_in_range(state: State, hunter: Hunter, unit: Unit) -> Fraction:
    """(SM___.451) The chance that the next jump leaves a unit within the hunter's range."""
    reach = state.rules.attack_range
    return landings(state, hunter).chance(lambda end: end.range_to(unit.hex) <= reach)


def report(state: State) -> Report:
    """(SM___.3) How the game ended, or how it stands."""
    rules, value = state.rules, parse.number(sum(unit.value for unit in state.units))
    when = time_in_words(state.clock)
    lines = [
        f"Played through {when}." if state.clock else "No impulse was played.",
        f"V was {value}, so N was {state.damage_to_kill:,}.",
        *(_hunter_line(state, hunter) for hunter in state.hunters),
        *map(_unit_line, state.units),
    ]
    if state.player_steers:
        lines.append("A player chose the directions of the jumps (SM___.61).")
    if state.research:
        lines.append("The game was played for research (SM___.62).")
    lines += [f"The other reading was used for: {each.title}." for each in rules.other_readings]
    if changed := [name.replace("_", " ") for name in rules.differences if name != "switches"]:
        lines.append(f"House rules changed: {', '.join(changed)}.")
    won = state.ending in (HUNTER_DESTROYED, BEFRIENDED)
    return Report(won, ending_in_words(state), tuple(lines))


def summary(state: State) -> str:
    ships = [unit for unit in state.units if unit.kind == "ship"]
    names = [f"{ship.name} ({parse.number(ship.value)} BPV)" for ship in ships[:MOST_NAMED]]
    if unnamed := len(ships) - len(names):
        names.append(counted(unnamed, "more ship"))
    when = time_in_words(state.clock)
    result = f" {ending_in_words(state)}" if state.ending else ""
    return f"{listed(names)} against {counted(len(state.hunters), 'hunter')}, {when}.{result}"


def _hunter_line(state: State, hunter: Hunter) -> str:
    effort = counted(hunter.kill_rolls, "kill roll")
    if state.research:
        effort = f"{counted(hunter.information, 'point')} of information"
    return (
        f"{hunter.name}: {hunter.fate or 'at large'}, after {hunter.damage:,} damage and {effort}."
    )


def _unit_line(unit: Unit) -> str:
    fate = unit.fate or ("crippled" if unit.crippled else "still in play")
    line = f"{unit.name}: {fate}; it took {unit.damage:,} damage from the attack chart."
    if unit.sheet and unit.sheet.internals:
        shields = ", ".join(map(str, unit.sheet.shields))
        line += f" Left: {counted(unit.sheet.internals, 'internal')}, and shields of {shields}."
    return line


def _doing(names: Sequence[str], noun: str, verb: str) -> str:
    if len(names) > MOST_NAMED:
        return f"{counted(len(names), noun)} {verb}"
    return f"{listed(names)} {verb}{'s' if len(names) == 1 else ''}" if names else ""
