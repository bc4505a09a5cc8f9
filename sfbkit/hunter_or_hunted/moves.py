"""The moves of a battle. Each one's name and details are part of the save format."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal

from .. import parse
from ..dice import Dice
from ..hexes import Direction
from ..moves import Lookup, move, secret_move
from ..parse import RuleError
from ..records import Field
from .clauses import LOST, Condition
from .drones import Drone, Mines
from .loadout import (
    DESTROYED,
    LAUNCHED,
    PACK_SPACES,
    STORAGE,
    Carried,
    Loadout,
    pack_name,
    rack_name,
    worth,
)
from .rules import Rules
from .setup import MAX_BPV, Option, read_settings, read_terms
from .state import KLINGON, KZINTI, Finish, Public, Secrets, State, digest
from .supplies import MAX_FAST_TURNS

MAX_TURNS = MAX_FAST_TURNS

NumberedDrone = Annotated[
    Carried,
    Lookup(
        read=lambda state, number: state.aboard.load.drone(number),
        spell=partial(parse.whole, what="A drone's number"),
    ),
]
PackNumber = Annotated[int, Field("A scatter-pack's number", 1)]


@move
def set_up(
    rules: Rules, settings: Annotated[Mapping[str, Any], Field("The set-up", read=read_settings)]
) -> State:
    """Fix the terms."""
    terms = read_terms(settings, rules)
    rules = rules if terms.fuel == rules.fuel else rules.changed(fuel=terms.fuel)
    return State(Public(terms), rules=rules).logged(
        f"The {terms.raider} faces the {terms.pursuer}."
    )


# The Kzinti's set-up


@move
def set_combat_bpv(
    state: State,
    bpv: Annotated[Fraction, Field("The Combat BPV", high=MAX_BPV)],
    drone_allowance: Annotated[Fraction, Field("The drone allowance", high=MAX_BPV)] = Fraction(0),
) -> State:
    """Give the pursuer's Combat BPV, and any extra points that (S3.2) allows it for drones."""
    state.require_set_up()
    options = state.table.options._replace(combat_bpv=bpv, drone_allowance=drone_allowance)
    after = state.with_public(options=options.checked())
    return after.logged(f"The cap on options is {parse.number(options.cap)}.")


@move
def buy_option(
    state: State,
    name: Annotated[str, Field("The item's name", high=parse.MAX_NAME_LENGTH)],
    cost: Annotated[Fraction, Field("The cost", high=MAX_BPV)],
    drones: Annotated[bool, Field("Whether the item is drones")] = False,
) -> State:
    """Buy a Commander's Option (SHxxx.431). `drones` may draw on the drone allowance."""
    state.require_set_up()
    if not state.table.options.combat_bpv:
        raise RuleError("Give the Combat BPV first, as it sets the cap (SHxxx.431).")
    if drones and state.table.terms.against_federation:
        raise RuleError("The Federation has no drones in these years (SHxxx.63).")
    options = state.table.options.adding(Option(name, cost, drones)).checked()
    return state.with_public(options=options).logged(f"Bought {name} for {parse.number(cost)}.")


@move
def drop_option(state: State, number: Annotated[int, Field("An option's number", 1)]) -> State:
    """Give back an option. The first on the list is number 1."""
    state.require_set_up()
    options = state.table.options
    if not options.bought:
        raise RuleError("No options have been bought.")
    index = parse.whole(number, "An option's number", 1, len(options.bought)) - 1
    after = state.with_public(options=options.without(index))
    return after.logged(f"Removed {options.bought[index].name}.")


# The Klingon's set-up


@secret_move
def roll_load(
    state: State, dice: Dice, chits: Annotated[bool, Field("Drawing chits")] = False
) -> State:
    """Roll or draw the drones, then the mine chit."""
    if state.secrets:
        raise RuleError("The load has been rolled already.")
    terms, table = state.table.terms, state.table.terms.table
    results = enumerate((table.draw if chits else table.roll)(dice, terms.rolled_drones), 1)
    drones = [Carried(n, r.drone, r.rolled, r.dice, r.chit) for n, r in results]
    standard = range(len(drones) + 1, terms.drone_count + 1)
    drones += [Carried(number, table.standard, table.standard) for number in standard]
    chit = None
    if terms.free_mines is not None:
        choices = tuple(Mines(terms.free_mines - n, n) for n in range(terms.free_mines + 1))
    elif terms.against_federation:
        choices = (state.rules.both_t_bombs,)
    else:
        chit = state.rules.mine_chit.draw(dice)
        choices = state.rules.mine_chit.lookup(chit)
    kinds = (*table.drones, table.standard)
    load = Loadout.stored(drones, terms.rack_size, kinds).filled(dearest=True)
    after = state.changed(secrets=Secrets(load, chit, choices, choices[0]))
    return after.logged(f"Took on {len(drones)} drones, worth {parse.number(worth(drones))}.")


@secret_move
def choose_mines(
    state: State, t_bombs: Annotated[int, Field("The T-bombs")] = 0, dummies: int = 0
) -> State:
    """Take one of the stocks of mines on offer. Until then, the ship has the first."""
    state.require_set_up()
    mines = Mines(t_bombs, dummies)
    if mines not in state.aboard.mine_choices:
        raise RuleError("Those mines are not among the choices (SHxxx.431).")
    return state.with_secret(mines=mines).logged(f"Chose {mines}.")


@secret_move
def downgrade(state: State, drone: NumberedDrone) -> State:
    """Exchange a drone for a type I. If its slot would be illegal, the pair trade places."""
    return _exchanged(state, drone, state.table.terms.table.standard)


@secret_move
def restore(state: State, drone: NumberedDrone) -> State:
    """Take back the drone that was rolled."""
    return _exchanged(state, drone, drone.rolled)


@secret_move
def choose_drone(
    state: State, drone: NumberedDrone, kind: Annotated[str, Field("The kind of drone")]
) -> State:
    """Exchange a drone for any kind on the table, by name, as agreed under (SHxxx.71)."""
    terms = state.table.terms
    kinds = {entry.name: entry for entry in (*terms.table.drones, terms.table.standard)}
    after = _exchanged(state, drone, parse.choice(kind, "The kind of drone", kinds))
    if after.aboard.load.picked(terms.table.standard) > terms.free_drones:
        raise RuleError(
            f"You agreed that the {terms.raider_side} picks {terms.free_drones} of the drones "
            "(SHxxx.71). Any other can only be downgraded (SHxxx.432)."
        )
    return after


@secret_move
def swap(state: State, drone: NumberedDrone, other: NumberedDrone) -> State:
    """Put two drones in each other's places, if each slot stays legal (SHxxx.432)."""
    state.require_set_up()
    if drone.number == other.number:
        raise RuleError("A swap takes two different drones.")
    after = state.with_secret(load=state.aboard.load.swapped(drone, other))
    return after.logged(f"Swapped {drone} and {other}.")


@secret_move
def fill_racks(
    state: State,
    using: Annotated[Literal["dearest", "cheapest"], Field("The drones for the racks")] = "dearest",
) -> State:
    """Arrange the load so that the racks hold its "dearest" legal half, or its "cheapest"."""
    state.require_set_up()
    dearest = using == "dearest"
    which = "dearest drones allowed" if dearest else "cheapest drones"
    after = state.with_secret(load=state.aboard.load.filled(dearest))
    return after.logged(f"Filled the racks with the {which}.")


@move
def seal(state: State, salt: str, sha256: str) -> State:
    """Begin turn 1. Both players see this move and its `sha256`, but the `salt` is secret."""
    state.require_set_up()
    text = state.aboard.text_to_seal(salt)
    if sha256 != digest(text):
        raise RuleError("The load is not the one that was sealed.")
    return state.with_public(seal=sha256).with_secret(sealed_text=text).logged("Sealed the load.")


# The Klingon's supplies


@secret_move
def load(state: State, drone: NumberedDrone, into: Annotated[str, Field("The place")]) -> State:
    """Move a drone from storage into a place such as "rack 1" or "pack 1", a scatter-pack."""
    _require_unspent(drone)
    drones, place = state.aboard.load, into.lower()
    if drone.place != STORAGE:
        raise RuleError("Only a drone in storage can be loaded (SHxxx.432).")
    if place.startswith("rack"):
        rack = state.rack(place.removeprefix("rack"))
        free = [slot for slot, held in drones.slots(rack).items() if held is None]
        if not free:
            raise RuleError(f"Rack {rack} is full.")
        moved = drone._replace(place=rack_name(rack), slot=free[0])
    elif place.startswith("pack"):
        if state.table.terms.y80:
            raise RuleError("There are no scatter-packs in Y80 (SHxxx.62).")
        pack = parse.whole(place.removeprefix("pack"), "A scatter-pack's number", low=1)
        if pack not in drones.packs and not state.plain_shuttles:
            raise RuleError("No shuttle is free to become a scatter-pack.")
        if len(drones.at(pack_name(pack))) == PACK_SPACES:
            raise RuleError(f"A scatter-pack holds no more than {PACK_SPACES} drones.")
        moved = drone._replace(place=pack_name(pack))
    else:
        raise RuleError(f"A place is like “rack 1” or “pack 1”; got {parse.quoted(into)}.")
    after = state.with_secret(load=drones.changed(moved))
    return after.logged(f"Loaded {moved} into {moved.place}.")


@secret_move
def unload(state: State, drone: NumberedDrone) -> State:
    """Move a drone from a rack or a scatter-pack to storage."""
    _require_unspent(drone)
    if drone.place == STORAGE:
        raise RuleError(f"Drone {drone.number} is in storage already.")
    if drone.in_rack and not state.table.seal:
        raise RuleError("The racks start full (SHxxx.432). Swap the drone with another instead.")
    after = state.with_secret(load=state.aboard.load.changed(drone._replace(place=STORAGE)))
    return after.logged(f"Unloaded {drone} from {drone.place}.")


@secret_move
def launch(state: State, drone: NumberedDrone) -> State:
    """Launch a drone from its rack."""
    state.require_play()
    _require_unspent(drone)
    if not drone.in_rack:
        raise RuleError(f"Drone {drone.number} is not in a rack.")
    after = state.with_secret(load=state.aboard.load.changed(drone._replace(place=LAUNCHED)))
    return after.logged(f"Launched {drone} from {drone.place}.")


@secret_move
def lose_rack(state: State, rack: Annotated[int, Field("A rack's number", 1)]) -> State:
    """A rack is destroyed, with the drones in it."""
    state.require_play()
    place = rack_name(state.rack(rack))
    after, drones = _emptied(state, place, DESTROYED)
    after = after.with_secret(racks_lost=(*state.aboard.racks_lost, rack))
    return after.logged(f"Lost {place}, with {drones}.")


@secret_move
def launch_pack(state: State, pack: PackNumber) -> State:
    """Spend a scatter-pack's drones. Its shuttle counts only if it is then lost."""
    after, drones = _emptied(state, _loaded_pack(state, pack), LAUNCHED)
    return after.logged(f"Launched scatter-pack {pack}, with {drones}.")


@secret_move
def lose_pack(state: State, pack: PackNumber) -> State:
    """A loaded scatter-pack is destroyed: its shuttle and its drones all count."""
    after, drones = _emptied(state, _loaded_pack(state, pack), DESTROYED)
    after = after.with_secret(shuttles_lost=state.aboard.shuttles_lost + 1)
    return after.logged(f"Lost scatter-pack {pack}: a shuttle and {drones}.")


@secret_move
def lose_shuttle(state: State) -> State:
    """A shuttle with no drones in it is killed or abandoned."""
    state.require_play()
    if not state.table.terms.shuttles:
        raise RuleError("The set-up gave this ship no shuttles; their number comes from its SSD.")
    if not state.shuttles_left:
        raise RuleError("No shuttle is left.")
    if not state.plain_shuttles:
        raise RuleError("Every shuttle left is a loaded scatter-pack. Lose one of those instead.")
    return state.with_secret(shuttles_lost=state.aboard.shuttles_lost + 1).logged("Lost a shuttle.")


@secret_move
def lay_t_bomb(state: State) -> State:
    """Use a T-bomb."""
    return _laid(state, Mines(t_bombs=1), "T-bomb")


@secret_move
def lay_dummy(state: State) -> State:
    """Use a dummy."""
    return _laid(state, Mines(dummies=1), "dummy")


# The turns, and the end


@move
def go_fast(state: State) -> State:
    """Count this turn against the fuel (SHxxx.45). Read `table.fuel_warning` first."""
    state.require_play()
    table, terms = state.table, state.table.terms
    if table.turn in table.fast_turns:
        raise RuleError(f"Turn {table.turn} already counts as fast.")
    after = state.with_public(fast_turns=(*table.fast_turns, table.turn))
    dry = ", and ran out of fuel" if after.table.out_of_fuel and not table.out_of_fuel else ""
    return after.logged(f"The {terms.raider} went over speed {terms.fuel.speed}{dry}.")


@move
def next_turn(state: State) -> State:
    """Begin the next turn."""
    state.require_play()
    turn = state.table.turn + 1
    if turn > MAX_TURNS:
        raise RuleError(f"A game cannot last more than {MAX_TURNS:,} turns.")
    return state.with_public(turn=turn).logged(f"Turn {turn} begins.", kind="turn")


@move
def end(
    state: State,
    d4: Annotated[Condition, Field("The raider's condition")],
    ycs: Annotated[Condition, Field("The pursuer's condition")],
    disengaged: Annotated[
        Literal["klingon", "kzinti"] | None, Field("The side that disengaged")
    ] = None,
    direction: Direction | None = None,
) -> State:
    """End the battle, and reveal the secrets.

    `d4` and `ycs` are the raider's and the pursuer's conditions. Unless a ship is lost,
    `disengaged` is "klingon" or "kzinti", and the Klingon needs a `direction` (SHxxx.41).
    """
    state.require_play()
    terms, finish = state.table.terms, Finish(d4, ycs, disengaged, direction)
    if disengaged:
        ship, condition = {KLINGON: (terms.raider, d4), KZINTI: (terms.pursuer, ycs)}[disengaged]
        if condition in LOST:
            raise RuleError(f"The {ship} cannot disengage once it is {condition}.")
        if disengaged == KLINGON and not direction:
            raise RuleError(f"Give the direction in which the {ship} left (SHxxx.41).")
    elif direction:
        raise RuleError("Say which side disengaged in that direction.")
    elif not LOST & {d4, ycs}:
        raise RuleError(
            "The battle goes on until a ship is destroyed, captured or disengages (SHxxx.3)."
        )
    return state.with_public(finish=finish).ended(finish.in_words(terms))


def _exchanged(state: State, drone: Carried, kind: Drone) -> State:
    state.require_set_up()
    if drone.kind == kind:
        raise RuleError(f"Drone {drone.number} is of that kind already.")
    drones = state.aboard.load.with_kind(drone, kind)
    text = f"Exchanged {drone} for a {kind}."
    if (place := drones.drone(drone.number).place) != drone.place:
        text += f" It moves to {place}, to keep its slot legal."
    return state.with_secret(load=drones).logged(text)


def _emptied(state: State, place: str, fate: str) -> tuple[State, str]:
    """The state with one place's drones spent, and those drones in words."""
    drones = state.aboard.load
    named = ", ".join(map(str, drones.at(place))) or "no drones"
    return state.with_secret(load=drones.emptied(place, fate)), named


def _laid(state: State, mine: Mines, name: str) -> State:
    state.require_play()
    left, laid = state.aboard.mines_left, state.aboard.mines_laid
    if left.t_bombs < mine.t_bombs or left.dummies < mine.dummies:
        raise RuleError(f"There is no {name} aboard.")
    laid = Mines(laid.t_bombs + mine.t_bombs, laid.dummies + mine.dummies)
    return state.with_secret(mines_laid=laid).logged(f"Laid a {name}.")


def _require_unspent(drone: Carried) -> None:
    if drone.spent:
        raise RuleError(f"Drone {drone.number} has been {drone.place} already.")


def _loaded_pack(state: State, pack: int) -> str:
    state.require_play()
    if pack not in state.aboard.load.packs:
        raise RuleError(f"There is no loaded scatter-pack {pack}.")
    return pack_name(pack)
