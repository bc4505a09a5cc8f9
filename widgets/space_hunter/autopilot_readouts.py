"""What the autopilot shows beside its map: pure functions of the game's state."""

from collections.abc import Iterable

from sfbkit import Hex, moves_on
from sfbkit.impulses import IMPULSES_PER_TURN
from sfbkit.parse import counted
from sfbkit.space_hunter.combat import (
    damage_needed,
    damage_spread,
    shields_facing,
    shields_in_words,
)
from sfbkit.space_hunter.movement import with_mate
from sfbkit.space_hunter.research import labs_in_words
from sfbkit.space_hunter.state import Hunter, State, Unit
from sfbkit.space_hunter.status import Report, behavior, chance_in_range, kill_outlook, landings

from ..board_map import mark
from ..markup import Html, join, tag
from ..parts import note, percent, report, stat, with_rule_links
from . import CHAPTER
from .autopilot_map import hunter_mark, short_shields, unit_tone

CELL = 10


def impulse_strip(state: State, unit: Unit, hunter: Hunter) -> Html:
    """The 32 impulses, with a hunter's jumps above and a unit's moves below."""
    jumpers = [] if hunter.fate else with_mate(state, hunter)
    jumps = sorted(impulse for each in jumpers for impulse in each.schedule)
    moves = moves_on(unit.speed)
    words = f"{hunter.name} jumps on {_listed(jumps)}. {unit.name} moves on {_listed(moves)}."
    return tag(
        "svg.sfb-strip",
        tag("path.sfb-strip-past", d=f"M0 13h{state.impulse * CELL}v20H0z"),
        _strip_marks(jumps, moves),
        tag("path.sfb-strip-now", d=f"M{(state.impulse - 1) * CELL} 13h{CELL}v20h-{CELL}z")
        if state.impulse
        else None,
        viewBox=f"-2 1 {IMPULSES_PER_TURN * CELL + 4} 34",
        role="img",
        aria_label=words,
    )


def gauges(state: State, unit: Unit, hunter: Hunter) -> Html:
    """The four figures that matter most, from one unit to one hunter."""
    reach = unit.hex.range_to(hunter.hex)
    danger = reach <= state.rules.attack_range and not hunter.in_stasis
    needed = damage_needed(state, hunter)
    if not state.research:
        goal = stat("Kill roll in", "rolled" if needed is None else f"{needed:,}")
    elif hunter.finding:
        goal = stat("Kill in", f"{needed:,}") if needed else stat("Research", "done")
    else:
        goal = stat("Info needed", f"{hunter.information_needed - hunter.information:,}")
    return tag(
        "div.sfb-gauges.sfb-in-danger" if danger else "div.sfb-gauges",
        stat("In range!" if danger else "Range", reach),
        stat("Shield", short_shields(shields_facing(unit, hunter))),
        stat("It hits for", "{}–{}".format(*damage_spread(state, hunter))),
        goal,
    )


def forecast(state: State, unit: Unit, hunter: Hunter, picked: Hex | None) -> Html:
    """What the shaded hexes mean, and the chance of the one `picked` on the table's map."""
    ends = landings(state, hunter)
    words = (
        f"{hunter.name}’s next jump ends in one of {counted(len(ends.outcomes), 'shaded hex')}. "
        f"If nothing else moves, the chance that {unit.name} is then in its range is "
        f"{percent(chance_in_range(state, hunter, unit))}."
    )
    if state.player_steers:
        words += " Any direction that a player will pick is counted as if rolled."
    if picked:
        words += f" The chance of {picked} is {percent(ends.chance(state.on_plane(str(picked))))}."
    return tag("p.sfb-forecast", words)


def cards(state: State, unit: Unit) -> Html:
    """All that is known of each hunter, as `unit` sees it, and of each unit."""
    hunters = [_hunter_card(state, unit, each) for each in state.hunters]
    units = [_unit_card(state, each) for each in state.units]
    return tag("ul.sfb-cards", *hunters, *units)


def battle_report(result: Report) -> Html:
    """The ending, to copy or print."""
    return report(
        note("The Space Hunter: battle report"),
        tag(f"p.sfb-outcome.sfb-hunt-{'won' if result.won else 'lost'}", result.headline),
        *(tag("p", with_rule_links(CHAPTER, line)) for line in result.lines),
    )


def _hunter_card(state: State, unit: Unit, hunter: Hunter) -> Html:
    badge = hunter_mark(state, hunter)
    if hunter.fate:
        return _card("foe", badge, hunter.name, hunter.fate, f"It took {hunter.damage:,} damage.")
    shields = shields_facing(unit, hunter)
    facing = f", on {shields_in_words(shields)}" if shields else ""
    least, most = damage_spread(state, hunter)
    facts = (
        f"Range {unit.hex.range_to(hunter.hex)} from {unit.name}{facing}. "
        f"It hits for {least} to {most}, on the {hunter.strength}-hex column.",
        f"Jumps this turn: {_listed(hunter.schedule)}." if hunter.speed else "",
        f"Has attacked {', '.join(hunter.attacked)} this turn." if hunter.attacked else "",
        f"It has taken {hunter.damage:,} damage. {kill_outlook(state, hunter)}",
    )
    doing = f"in {state.place_in_words(hunter.hex)}, {behavior(state, hunter)}"
    return _card("foe", badge, hunter.name, doing, *facts)


def _unit_card(state: State, unit: Unit) -> Html:
    where = unit.fate or (
        f"in {state.place_in_words(unit.hex)}, heading {unit.heading}, speed {unit.speed}"
    )
    facts = (
        f"Next move: {unit.order}." if unit.order else "",
        f"It has taken {unit.damage:,} damage." if unit.damage else "",
        f"It has {labs_in_words(unit)}." if state.research and unit.kind == "ship" else "",
        "It is in erratic maneuvers, and does no research." if unit.erratic else "",
        "Crippled by the MCIDS." if unit.crippled else "",
    )
    return _card(unit_tone(unit), mark(unit), unit.name, where, *facts)


def _card(tone: str, letters: str, name: str, doing: str, *facts: str) -> Html:
    badge = tag(f"span.sfb-badge.sfb-{tone}", letters, aria_hidden=True)
    details = note(" ".join(filter(None, facts))) if any(facts) else None
    return tag("li", badge, tag("div", tag("p", tag("strong", name), f" {doing}"), details))


def _strip_marks(jumps: list[int], moves: tuple[int, ...]) -> Html:
    cells = "".join(f"M{n * CELL} 13v20" for n in range(1, IMPULSES_PER_TURN))
    numbered = [n for n in jumps if n + 1 not in jumps] or range(4, IMPULSES_PER_TURN + 1, 4)
    return join(
        tag("path.sfb-strip-cells", d=f"M0 13h{IMPULSES_PER_TURN * CELL}v20H0z{cells}"),
        tag("path.sfb-strip-jumps", d="".join(f"M{n * CELL - 5} 14l4 5-4 5-4-5z" for n in jumps)),
        tag("path.sfb-strip-moves", d="".join(f"M{n * CELL - 5} 28.5h0" for n in moves)),
        *(tag("text", n, x=n * CELL - 5, y=10) for n in dict.fromkeys(numbered)),
    )


def _listed(impulses: Iterable[int]) -> str:
    return ", ".join(map(str, impulses)) or "no impulse"
