"""A hunter's fire (SM___.45), the damage that kills it (SM___.5), and the game's end (SM___.3)."""

from typing import Annotated, Literal

from .. import parse
from ..dice import Dice
from ..moves import ONLY, Lookup, move
from ..parse import RuleError, counted
from ..records import Field
from .chart import MCIDS_TARGETS, PLASMA, SHUTTLE, Finding
from .movement import quarry, stop_tracking
from .rules import damage_for_kill_roll, kills
from .rulings import FRUSTRATION
from .ship import MAX_SCORE
from .state import DESTROYED, DISENGAGED, FRIENDLY, LANDED, AHunter, AUnit, Hit, Hunter, State, Unit

SHIELDED_KINDS = ("ship", "pf")
UNIT_FATES = {DESTROYED: "is destroyed", DISENGAGED: "disengages", LANDED: "lands"}

# How a game ends: the three ways of (SM___.3), and the two that a friendly monster adds.
HUNTER_DESTROYED = "hunter destroyed"
SHIP_DESTROYED = "ship destroyed"
SHIP_DISENGAGED = "ship disengaged"
BEFRIENDED = "befriended"
FRIEND_HARMED = "friend harmed"

Fate = Annotated[Literal["destroyed", "disengaged", "landed"], Field("The unit's fate")]


# The hunter's attacks


def hunters_fire(state: State, dice: Dice) -> State:
    """(SM___.451) Each hunter attacks each unit in range that it has not attacked this turn.

    Hunters are not units, so they never hurt each other (SM___.455).
    """
    reach = state.rules.attack_range
    for hunter in state.hunters:
        if hunter.fate or hunter.in_stasis:
            continue
        for unit in state.units:
            fresh = not (unit.fate or unit.name in hunter.attacked)
            if fresh and hunter.hex.is_within(reach, unit.hex):
                state = _attack(state, dice, state.hunter(hunter.name), state.unit(unit.name))
                if state.ending:
                    return state
    return state


def _attack(state: State, dice: Dice, hunter: Hunter, unit: Unit) -> State:
    courted = (
        hunter.tracked == unit.name
        and FRUSTRATION not in state.rules.switches
        and quarry(state, hunter) == [unit]
    )
    if courted and not hunter.frustrated:
        return state
    chart = state.rules.fitted_chart
    rolled = chart.dice.roll_unless_fixed(dice, f"{hunter.name}'s attack on {unit.name}")
    damage = chart.damage(sum(rolled), hunter.strength)
    damage *= damage_multiplier(state, hunter)
    manner, rule = "", "SM___.453"
    if hunter.mate:
        manner, rule = f" while breeding (×{state.rules.breeding_multiplier})", "SM___.473"
    elif courted:
        manner, rule = " in frustration", "SM___.462"
    shields = shields_facing(unit, hunter)
    text = (
        f"{hunter.name} attacks {unit.name}{manner} at range {hunter.hex.range_to(unit.hex)}: "
        f"{damage} damage{f' on {shields_in_words(shields)}' if shields else ''}."
    )
    state = state.with_hunters(hunter.changed(attacked=(*hunter.attacked, unit.name)))
    state = state.with_unit(unit.changed(damage=unit.damage + damage))
    state = state.logged(text, rule, kind="attack", dice=rolled, piece=unit.name)
    hit, sheet = Hit(hunter.name, unit.name, damage, shields), unit.sheet
    fatal = sheet and sheet.shields and not sheet.struck(sheet.strongest(shields), damage).internals
    if len(shields) > 1 and not fatal:
        return state.changed(hits=(*state.hits, hit))
    return _mark_sheet(state, hit) if sheet else state


def _mark_sheet(state: State, hit: Hit) -> State:
    """Take a hit off the strongest shield that it can strike, if its unit has a sheet of them."""
    unit = state.unit(hit.unit)
    if not (unit.sheet and unit.sheet.shields):
        return state
    shield = unit.sheet.strongest(hit.shields)
    inside = hit.damage - unit.sheet.shields[shield - 1]
    sheet = unit.sheet.struck(shield, hit.damage)
    if inside > 0:  # these come first, as a phone shows only the start of the news
        then = f"has {sheet.internals} left" if sheet.internals else "is destroyed"
        taken = counted(inside, "internal")
        text = f"{unit.name} takes {taken}, and {then}. Shield #{shield} is down."
    else:
        stands = f"has {sheet.shields[shield - 1]} left" if inside else "is down"
        text = f"{unit.name}'s shield #{shield} {stands}."
    unit = unit.changed(sheet=sheet)
    state = state.with_unit(unit).logged(text, "SM___.451", kind="attack", piece=unit.name)
    return state if sheet.internals else leave_play(state, unit, DESTROYED)


def close_hits(state: State) -> State:
    """Play goes on with no shield chosen. The log has named the choices; a sheet needs one."""
    while state.hits:
        state = _mark_sheet(state.changed(hits=state.hits[1:]), state.hits[0])
    return state


def shields_facing(unit: Unit, hunter: Hunter) -> tuple[int, ...]:
    """The shields that a hunter's attack could strike: none, if the unit has no shields."""
    if unit.kind not in SHIELDED_KINDS:
        return ()
    return unit.hex.shields_facing(hunter.hex, unit.heading)


def shields_in_words(shields: tuple[int, ...]) -> str:
    """Shields as "shield #2", "shield #1 or #2", or "any shield"."""
    return "any shield" if len(shields) == 6 else f"shield #{' or #'.join(map(str, shields))}"


def damage_multiplier(state: State, hunter: Hunter) -> int:
    """(SM___.473) What the chart's damage is multiplied by."""
    return state.rules.breeding_multiplier if hunter.mate else 1


def damage_spread(state: State, hunter: Hunter) -> tuple[int, int]:
    """The least and the most that a hunter's next attack can score."""
    column = state.rules.fitted_chart.column(hunter.strength)
    multiplier = damage_multiplier(state, hunter)
    return min(column) * multiplier, max(column) * multiplier


def _read_shield(shield: object) -> int:
    number = shield.strip().removeprefix("#") if isinstance(shield, str) else shield
    return parse.whole(number, "The shield", 1, 6)


@move
def choose_shield(
    state: State, shield: Annotated[int, Field("The shield", read=_read_shield)]
) -> State:
    """Say which shield took an attack that came along a spine, or from the same hex."""
    if not state.hits:
        raise RuleError("No attack is waiting for its shield.")
    hit = state.hits[0]
    if shield not in hit.shields:
        raise RuleError(f"That attack can strike only {shields_in_words(hit.shields)}.")
    text = f"{hit.unit} takes the {hit.damage} from {hit.hunter} on shield #{shield}."
    state = state.logged(text, "SM___.451", kind="attack", piece=hit.unit)
    return _mark_sheet(state.changed(hits=state.hits[1:]), hit._replace(shields=(shield,)))


# The MCIDS


def mcids_targets(state: State) -> dict[str, str | Unit]:
    """What the MCIDS can fire at, by name: each kind of target, and the small craft in play."""
    craft = [unit for unit in state.units_in_play if unit.kind in ("shuttle", "fighter")]
    return {kind: kind for kind in MCIDS_TARGETS} | {unit.name: unit for unit in craft}


A_TARGET = Lookup(
    lambda state, name: parse.choice(name, "The target", mcids_targets(state)),
    options=mcids_targets,
)


@move
def fire_mcids(
    state: State,
    dice: Dice,
    target: Annotated[str | Unit, A_TARGET],
    hunter: AHunter = ONLY,
    range: int = 0,
    overrule: bool = False,
    survives_crippling: bool = False,
) -> State:
    """(SM___.454) Roll the MCIDS at a "drone", "plasma" or "shuttle", or at a small craft by name.

    `overrule=True` sets aside its limits on range and shots, and `survives_crippling=True`
    the rule that a second crippling destroys. Each rests on one source.
    """
    table = state.rules.mcids
    if isinstance(target, Unit):
        unit, kind, label, range = target, SHUTTLE, target.name, hunter.hex.range_to(target.hex)
    else:
        unit, kind, label = None, target, f"a {target}{' torpedo' if target == PLASMA else ''}"
    if hunter.in_stasis:
        raise RuleError(f"{hunter.name} cannot fire while it is in stasis (SM___.443).")
    if not overrule:
        _check_mcids_limits(state, hunter, unit, range)
    die = dice.roll(f"{hunter.name}'s MCIDS shot at {label}")
    effect = result = table.effect(kind, die)
    if effect == "crippled" and not survives_crippling:
        if unit is None:
            result += ", or destroyed if it was crippled already"
        elif unit.crippled:
            effect, result = DESTROYED, "crippled again, and so destroyed"
    count = len(hunter.mcids_shots) + 1
    shot = f"shot {count} of {table.shots}" if count <= table.shots else "an extra shot"
    text = f"{hunter.name}'s MCIDS fires at {label} ({shot} this impulse): {result}."
    shots = (*hunter.mcids_shots, label)[-table.shots - 1 :]
    state = state.with_hunters(hunter.changed(mcids_shots=shots))
    state = state.logged(text, "SM___.454", kind="mcids", dice=[die], piece=hunter.name)
    if unit and effect == "crippled":
        return state.with_unit(unit.changed(crippled=True))
    return leave_play(state, unit, DESTROYED) if unit and effect == DESTROYED else state


def _check_mcids_limits(state: State, hunter: Hunter, unit: Unit | None, distance: int) -> None:
    table = state.rules.mcids
    if distance > table.range:
        limit = f"reaches {counted(table.range, 'hex')}, and the range is {distance}"
    elif len(hunter.mcids_shots) >= table.shots:
        limit = f"has had its {counted(table.shots, 'shot')} this impulse"
    elif unit and unit.name in hunter.mcids_shots:
        limit = f"has fired at {unit.name} once this impulse"
    else:
        return
    raise RuleError(f"The MCIDS {limit} (SM___.454). Overrule this if your rulebook differs.")


# Damage to a hunter


def damage_needed(state: State, hunter: Hunter) -> int | None:
    """The further damage that would earn a kill roll if scored now, or None if none can.

    Under (SM___.62) there are no kill rolls, and this is the damage that would destroy it.
    """
    if state.research:
        known = hunter.finding is Finding.DAMAGE
        return max(1, state.rules.research.damage - hunter.damage) if known else None
    if not hunter.kill_rolls:
        return max(1, state.damage_to_kill - hunter.damage)
    if hunter.rolled:
        return None
    # The player fires before the same impulse's jump, even if the damage is typed after it.
    threshold = damage_for_kill_roll(hunter.strength_under_fire, rules=state.rules)
    return max(1, threshold - hunter.scored)


@move
def score(
    state: State,
    dice: Dice,
    damage: Annotated[int, Field("The damage", 1, MAX_SCORE)],
    hunter: AHunter = ONLY,
) -> State:
    """Score damage on a hunter in the impulse last played. Any kill roll due is made."""
    require_exposed(hunter)
    needed = damage_needed(state, hunter)
    hunter = hunter.changed(damage=hunter.damage + damage, scored=hunter.scored + damage)
    text = f"{hunter.name} takes {damage:,} damage, making {hunter.damage:,} in all."
    rule = "SM___.62" if state.research else "SM___.5"
    state = state.with_hunters(hunter).logged(text, rule, kind="damage", piece=hunter.name)
    if needed is None or damage < needed:
        return state
    if state.research:
        return destroy(state, hunter, "The damage")
    die = dice.roll(f"the kill roll against {hunter.name}")
    hunter = hunter.changed(kill_rolls=hunter.kill_rolls + 1, rolled=True)
    killed = kills(die, rules=state.rules)
    text = f"Kill roll: {hunter.name} {'is destroyed' if killed else 'survives'}."
    state = state.with_hunters(hunter).logged(
        text, rule, kind="damage", dice=[die], piece=hunter.name
    )
    return remove_hunter(state, hunter, DESTROYED) if killed else state


def require_exposed(hunter: Hunter) -> None:
    """(SM___.443) Refuse to hurt a hunter that stasis protects."""
    if hunter.in_stasis:
        raise RuleError(f"{hunter.name} cannot be hurt while it is in stasis (SM___.443).")


def destroy(state: State, hunter: Hunter, cause: str) -> State:
    """(SM___.62) Destroy a hunter by the means that research found."""
    text = f"{cause} destroys {hunter.name}."
    state = state.logged(text, "SM___.62", kind="damage", piece=hunter.name)
    return remove_hunter(state, hunter, DESTROYED)


# Leaving play


@move
def remove_unit(state: State, fate: Fate, unit: AUnit = ONLY) -> State:
    """Declare a unit destroyed, disengaged or landed. The last ship to go ends the game."""
    if fate == LANDED and unit.kind in ("ship", "monster"):
        raise RuleError(f"A {unit.kind} cannot land; it can be destroyed, or disengage.")
    rule = "SM___.3" if unit.kind == "ship" else "SM___.42"
    state = state.logged(f"{unit.name} {UNIT_FATES[fate]}.", rule, piece=unit.name)
    return leave_play(state, unit, fate)


def leave_play(state: State, unit: Unit, fate: str) -> State:
    """Take a unit off the map. The game ends with the last ship."""
    state = state.with_unit(unit.changed(fate=fate, order=None))
    state = state.changed(hits=tuple(hit for hit in state.hits if hit.unit != unit.name))
    for hunter in state.hunters_in_play:
        if hunter.tracked == unit.name:
            state = stop_tracking(state, hunter)
    if state.ships_in_play:
        return state
    escaped = any(each.kind == "ship" and each.fate == DISENGAGED for each in state.units)
    return end_game(state, SHIP_DISENGAGED if escaped else SHIP_DESTROYED)


def remove_hunter(state: State, hunter: Hunter, fate: str) -> State:
    """Take a hunter off the map, which ends any breeding. The game ends with the last hunter."""
    state = state.with_hunters(hunter.changed(fate=fate, mate=None, tracked=None, truces=()))
    state = state.changed(to_jump=tuple(name for name in state.to_jump if name != hunter.name))
    if hunter.mate:
        state = state.with_hunters(state.hunter(hunter.mate).changed(mate=None))
        text = f"{hunter.mate} has lost its mate, and nothing is born."
        state = state.logged(text, "SM___.472", kind="breeding", piece=hunter.mate)
    if state.hunters_in_play:
        return state
    spared = any(each.fate == FRIENDLY for each in state.hunters)
    return end_game(state, BEFRIENDED if spared else HUNTER_DESTROYED)


def end_game(state: State, ending: str) -> State:
    state = state.changed(ending=ending, paused=False, to_jump=(), hits=())
    rule = "SM___.62" if ending in (BEFRIENDED, FRIEND_HARMED) else "SM___.3"
    return state.logged(ending_in_words(state), rule, kind="ending")


def ending_in_words(state: State) -> str:
    one_ship = sum(unit.kind == "ship" for unit in state.units) == 1
    hunters = "the Space Hunter" if len(state.hunters) == 1 else "every Space Hunter"
    return {
        None: "The game is still being played.",
        HUNTER_DESTROYED: f"Victory: {hunters} is destroyed.",
        BEFRIENDED: "Victory: research has shown that the Space Hunter is friendly.",
        FRIEND_HARMED: "Defeat: the Space Hunter was friendly, and you hurt it too badly.",
        SHIP_DESTROYED: f"Defeat: {'your' if one_ship else 'every'} ship is destroyed.",
        SHIP_DISENGAGED: "No victory: you have disengaged, and a Space Hunter is still at large.",
    }[state.ending]
