"""The autopilot: the player flies the ships, and the game runs the hunters."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any

from .. import board, game, parse
from ..board import MAX_UNITS, MapHex, Speed
from ..dice import Dice, TypedDice
from ..hexes import Direction, Heading, Hex, HexLike
from ..history import Event
from ..moves import Move
from ..parse import Number, RuleError, Whole
from ..records import Field, reader
from . import combat, movement, research, sequence, status, volleys
from .chart import ATTACK_CHART, MCIDS, RESEARCH
from .rules import MAX_BPV, Rules, damage_to_kill
from .setup import hunter_hex, ship_hex
from .sheet import Sheet
from .ship import DEFAULT_BPV, Ship
from .state import DEFAULT_WATCH_RANGE, KINDS, LANDED, MAX_HUNTERS, Hunter, State, Unit, WatchRange

MAX_EFFORT = 150_000  # see State.effort
DEFAULT_HEADING = "B"


def _read_kind(kind: object) -> str:
    return parse.one_of(kind, "The kind of unit", KINDS)


def set_up(
    rules: Rules,
    dice: Dice,
    units: Annotated[tuple[Mapping[str, Any], ...], Field("The list of units", high=MAX_UNITS)],
    hunters: Whole | Sequence[HexLike],
    player_steers: Annotated[bool, Field("Whether a player steers the hunter")] = False,
    research: Annotated[bool, Field("Whether the game is won by research")] = False,
    watch_range: WatchRange = DEFAULT_WATCH_RANGE,
) -> State:
    """(SM___.2) The state before the first impulse."""
    state = empty = State(
        rules=rules, player_steers=player_steers, research=research, watch_range=watch_range
    )
    for details in units:
        state = state.changed(units=(*state.units, _read_unit(state, details)))
    if not state.ships_in_play:
        raise RuleError("A game needs at least one ship.")
    hexes = _read_hunter_hexes(hunters)
    value = sum(unit.value for unit in state.units)
    state = state.changed(damage_to_kill=damage_to_kill(value, rules=rules)).floated()
    for unit in state.units:
        state = state.with_arrival(unit, "SM___.2")
    for hex in hexes:
        state = movement.add_hunter(state, dice, hex)
    text = f"V is {parse.number(value)}, so N is {state.damage_to_kill:,}."
    return state.logged(text, "SM___.7").floated().finished(empty)


def add_unit(
    state: State,
    kind: Annotated[str, Field("The kind of unit", read=_read_kind)],
    name: Annotated[str, Field("The unit's name", high=parse.MAX_NAME_LENGTH)] | None = None,
    hex: MapHex | None = None,
    heading: Direction | None = None,
    speed: Speed = 0,
) -> State:
    """(SM___.42) Launch a shuttle, fighter or PF, or bring on another monster.

    By default it has the first ship's hex and facing.
    """
    if kind == "ship":
        raise RuleError("Ships join only at set-up, because their BPV sets N (SM___.7).")
    # A landed craft frees its room and its name, unless V or this turn's fire still counts it.
    attacked = {name for hunter in state.hunters_in_play for name in hunter.attacked}
    kept = [u for u in state.units if u.fate != LANDED or u.value or u.name in attacked]
    ship = state.ships_in_play[0]
    unit = Unit(_new_name(kept, kind, name), kind, hex or ship.hex, heading or ship.heading, speed)
    state = state.changed(units=(*kept, unit)).floated()
    return state.with_arrival(unit, "SM___.451" if kind == "monster" else "SM___.42")


class Game(game.Game[Rules, State]):
    """A game of The Space Hunter.

    The first ship is described by `bpv` to `labs`. `ship` is its sheet, which gives its BPV, name
    and speed unless you do; with none, they are 125, Cruiser and 0. `others` lists more units, each
    a dictionary of any of: kind, ship, name, hex, heading, speed, bpv, options, labs. `hunters` is
    a number of hunters or a list of their hexes. `typed_dice` are the hunters' first strengths.
    For `research`, give the `labs` on a ship's SSD; with none, a control space counts as one.

    In every move, `unit` and `hunter` may be left out while there is only one ship or hunter.
    A hex number such as "2015" is read on the floating map as it now lies; a Hex is on the endless
    plane, as every `.hex` is. `dice` are dice rolled at the table, in place of the game's own.

    >>> game = Game(bpv=145, dice=Dice.scripted("4  1 1  6 3"))
    >>> game.next_event().log[-1].text
    'Hunter 1 jumps 3 hexes in direction F to 2714.'
    >>> game.turn, game.impulse, game.state.damage_to_kill
    (1, 16, 464)
    """

    scenario = "space-hunter"
    title = "The Space Hunter"
    rules_type = Rules
    tables = (ATTACK_CHART, MCIDS, RESEARCH)
    moves = (
        set_up,
        sequence,
        board.set_speed,
        board.place,
        add_unit,
        movement,
        combat,
        volleys,
        research,
    )

    def __init__(
        self,
        bpv: Number | None = None,
        *,
        ship: Ship | None = None,
        options: Number = 0,
        name: str | None = None,
        hex: HexLike | None = None,
        heading: Heading = DEFAULT_HEADING,
        speed: Whole | None = None,
        labs: Whole | None = None,
        others: Sequence[Mapping[str, Any]] = (),
        hunters: Whole | Hex | Sequence[HexLike] = 1,
        player_steers: bool = False,
        research: bool = False,
        watch_range: Whole = DEFAULT_WATCH_RANGE,
        rules: Rules | None = None,
        dice: Dice | None = None,
        typed_dice: TypedDice | None = None,
    ) -> None:
        first = {"name": "Cruiser", "bpv": DEFAULT_BPV, "speed": 0} if ship is None else {}
        given = {"name": name, "bpv": bpv, "speed": speed, "hex": hex, "labs": labs, "ship": ship}
        first |= {"options": options, "heading": heading}
        first |= {key: value for key, value in given.items() if value is not None}
        super().__init__(
            rules=rules,
            dice=dice,
            typed_dice=typed_dice,
            units=[first, *parse.items(others, "The list of other units", MAX_UNITS - 1)],
            hunters=[hunters] if isinstance(hunters, Hex) else hunters,
            player_steers=player_steers,
            research=research,
            watch_range=watch_range,
        )

    @property
    def turn(self) -> int:
        """The turn of the last impulse played."""
        return self.state.turn

    @property
    def impulse(self) -> int:
        """The last impulse played, or 0 before the first."""
        return self.state.impulse

    @property
    def hunters(self) -> tuple[Hunter, ...]:
        """Every hunter, in play or not."""
        return self.state.hunters

    @property
    def units(self) -> tuple[Unit, ...]:
        """Every unit, in play or not."""
        return self.state.units

    def report(self) -> status.Report:
        """How the game ended, or how it stands."""
        return status.report(self.state)

    def summary(self) -> str:
        """The ships, the turn and any result."""
        return status.summary(self.state)

    def apply(self, move: Move, before: State, dice: Dice, details: Mapping[str, Any]) -> State:
        """The state after a move, which is refused once the game is over or too long."""
        before.require_not_over()
        counters = len(before.units) + len(before.hunters)
        if before.effort >= MAX_EFFORT and move.function is not combat.remove_unit:
            raise RuleError(
                f"A game with {counters} counters cannot last longer than this, or its save would "
                "be slow to open. You can still end it, or start another."
            )
        after = super().apply(move, before, dice, details)
        return after.changed(effort=after.effort + counters * max(1, after.clock - before.clock))

    @classmethod
    def upgraded(cls, event: Event, saved_format: int) -> Event:
        """In format 1, no control space stood in for a lab, and a second crippling did nothing."""
        if saved_format > 1 or event.move not in cls.move_types:
            return event
        taken = cls.move_types[event.move].parameters
        older: dict[str, Any] = {
            name: True for name in ("labs_only", "survives_crippling") if name in taken
        }
        return event._replace(details={**event.details, **older})


def _read_hunter_hexes(value: object) -> list[Hex]:
    """Where the hunters start: a number of hunters, a hex, or several hexes.

    >>> [str(hex) for hex in _read_hunter_hexes(2) + _read_hunter_hexes("0101, 4230")]
    ['3015', '3012', '0101', '4230']
    """
    if isinstance(value, str) and len(value.strip()) > 2:
        value = re.findall(r"\d\d[ ,.-]\d\d\b|[^\s,;]+", parse.name(value, "The hunters", 200))
    if not isinstance(value, list | tuple):
        count = parse.whole(value, "The number of hunters", 1, MAX_HUNTERS)
        return [hunter_hex(index) for index in range(count)]
    if not value:
        raise RuleError("A game needs at least one hunter.")
    return [Hex.parse(hex) for hex in parse.items(value, "The list of hunters", MAX_HUNTERS)]


def _read_unit(state: State, details: Mapping[str, Any]) -> Unit:
    keys = "kind", "ship", "name", "hex", "heading", "speed", "bpv", "options", "labs"
    given: dict[str, Any] = parse.record(details, "A unit", *keys)
    kind = _read_kind(given.get("kind", "ship"))
    is_ship, sheet = kind == "ship", None
    if ship := reader(Ship | None, "The ship sheet")(given.get("ship")):
        if kind not in combat.SHIELDED_KINDS:
            raise RuleError("Only a ship or a PF can have a ship sheet.")
        sheet = Sheet.of(ship)
        # Sister ships share a sheet, so the later ones are numbered as if they had none.
        taken = any(parse.folded(unit.name) == parse.folded(ship.name) for unit in state.units)
        given = {"name": None if taken else ship.name, "bpv": ship.bpv, "speed": ship.speed} | given
    bpv = parse.amount(given.get("bpv", DEFAULT_BPV if is_ship else 0), "BPV", +is_ship, MAX_BPV)
    options = parse.amount(given.get("options", 0), "Options", 0, MAX_BPV)
    unit = Unit(
        _new_name(state.units, kind, given.get("name")),
        kind,
        given.get("hex", ship_hex(len(state.units))),
        given.get("heading", DEFAULT_HEADING),
        given.get("speed", 0),
        labs=given.get("labs", 0),
    )
    if unit.labs and not is_ship:
        raise RuleError("Only a ship's labs are counted; leave them out for other units.")
    return unit.changed(value=Fraction(0) if kind == "monster" else bpv + options, sheet=sheet)


def _new_name(units: Sequence[Unit], kind: str, name: str | None) -> str:
    """A name that no other piece has or will have, for a unit that the game has room for."""
    if len(units) >= MAX_UNITS:
        raise RuleError(f"A game cannot have more than {MAX_UNITS} units.")
    taken = {parse.folded(unit.name) for unit in units}
    if name is None:
        numbered = (f"{KINDS[kind]} {number}" for number in range(1, MAX_UNITS + 1))
        return next(free for free in numbered if parse.folded(free) not in taken)
    name = parse.name(name, "The unit's name")
    if parse.folded(name) in taken | {f"hunter{number + 1}" for number in range(MAX_HUNTERS)}:
        raise RuleError(f"The name {parse.quoted(name)} is taken; choose another.")
    return name
