"""Counters on a floating map, moved by the impulse clock. Every hex here is on an endless plane."""

from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from . import parse
from .dice import Dice
from .hexes import AXIAL_STEPS, MAP_COLUMNS, MAP_ROWS, Direction, Heading, Hex, HexLike
from .impulses import IMPULSE_CHART, IMPULSES_PER_TURN, MAX_SPEED, time_in_words, turn_and_impulse
from .moves import ONLY, Line, Lookup, State, move
from .parse import RuleError, counted
from .records import Field, Record

MAX_UNITS = 30
MAX_TURNS = 1_000

FLOWN = ("ship", "shuttle", "fighter", "pf")
FIXED = ("base", "planet")
KINDS = (*FLOWN, "monster", *FIXED)

# Stands for a line's hex until the move ends, as the map may yet float. No name can hold it.
PLACE = "\0"

Speed = Annotated[int, Field("Speed", 0, MAX_SPEED)]
Order = Literal["ahead", "left", "right", "slip left", "slip right", "stay"]
# Each order's words, whether the unit turns, and the hex side that it leaves by, from ahead.
ORDERS: dict[Order, tuple[str, bool, int | None]] = {
    "ahead": ("goes ahead to", False, 0),
    "left": ("turns left into", True, -1),
    "right": ("turns right into", True, 1),
    "slip left": ("sideslips left to", False, -1),
    "slip right": ("sideslips right to", False, 1),
    "stay": ("stays in", False, None),
}


class Counter(Record):
    """A ship, shuttle, fighter, pf, monster, base or planet, in a `hex`.

    It goes ahead at its `speed` unless it has an `order`. With a `fate`, it has left play.

    >>> Counter("Haven", "planet", "0515").hex.range_to("1215")
    7
    """

    name: Annotated[str, Field("A counter's name", high=parse.MAX_NAME_LENGTH)]
    kind: Annotated[str, Field("The kind", read=lambda kind: parse.one_of(kind, "The kind", KINDS))]
    hex: Hex
    heading: Direction = Direction.A
    speed: Speed = 0
    order: Order | None = field(default=None, kw_only=True)  # for its next move
    fate: str | None = field(default=None, kw_only=True)
    since_turn: int = field(default=0, kw_only=True)  # hexes entered from its last turn on, if any

    def __post_init__(self) -> None:
        if self.speed:
            self.require_movable()

    def require_movable(self) -> None:
        if self.kind in FIXED:
            raise RuleError(f"{self.name} is a {self.kind}, and cannot move.")

    def after(self, order: Order) -> tuple[Hex, Direction]:
        """Where an order would leave it, and its heading there."""
        _, turns, way = ORDERS[order]
        if way is None:
            return self.hex, self.heading
        direction = self.heading.turned(way) if way else self.heading
        across, down = AXIAL_STEPS[direction]
        return self.hex.shifted(across, down), direction if turns else self.heading

    @property
    def has_course(self) -> bool:
        """Whether its heading and speed matter. They do not for a monster that only rules move."""
        return self.kind in FLOWN or self.speed > 0

    @property
    def position(self) -> str:
        """Its hex, as a log line holds it, and any heading."""
        return f"{PLACE}, heading {self.heading}" if self.has_course else PLACE

    def __repr__(self) -> str:
        return f"<{self.name}: {self.fate or self.hex}>"


C = TypeVar("C", bound=Counter)


class Board(State):
    """A state with counters and a clock. Override `each_impulse` to run a monster.

    The player's paper map is a window on the plane, which floats to keep the counters on it.
    """

    player_rule: ClassVar[str] = ""  # the rule that the log cites for the player's own moves
    map_rule: ClassVar[str] = ""  # and for a float

    units: Annotated[tuple[Counter, ...], Field("The units", high=MAX_UNITS)] = ()
    clock: int = field(default=0, kw_only=True)  # impulses begun since the set-up
    offset: tuple[int, int] = field(default=(0, 0), kw_only=True)  # from the plane to the map

    def __post_init__(self) -> None:
        if len({parse.folded(unit.name) for unit in self.units}) < len(self.units):
            raise RuleError("Each counter needs a name of its own.")

    @property
    def when(self) -> tuple[int, int]:
        return turn_and_impulse(self.clock)

    @property
    def turn(self) -> int:
        """The turn of the last impulse played."""
        return turn_and_impulse(self.clock)[0]

    @property
    def impulse(self) -> int:
        """The last impulse played, or 0 before the first."""
        return turn_and_impulse(self.clock)[1]

    @property
    def units_in_play(self) -> Sequence[Counter]:
        return [unit for unit in self.units if not unit.fate]

    @property
    def ships_in_play(self) -> Sequence[Counter]:
        return [unit for unit in self.units if unit.kind == "ship" and not unit.fate]

    @property
    def flown(self) -> Sequence[Counter]:
        """The units in play that a player steers."""
        return [unit for unit in self.units_in_play if unit.kind in FLOWN]

    @property
    def pieces_in_play(self) -> Sequence[Counter]:
        """Every counter on the map, with any that a scenario keeps apart from its `units`."""
        return self.units_in_play

    @property
    def movers(self) -> Sequence[Counter]:
        """The units that move in the coming impulse."""
        coming = self.clock % IMPULSES_PER_TURN + 1
        return [
            unit for unit in self.units if coming in IMPULSE_CHART[unit.speed] and not unit.fate
        ]

    @property
    def awaiting_orders(self) -> Sequence[Counter]:
        """The units that a player steers in the coming impulse, and that have no order yet."""
        return [unit for unit in self.movers if unit.kind in FLOWN and not unit.order]

    def unit(self, name: str | None = None) -> Counter:
        """The counter in play with this name. With no name, the only ship."""
        return only(self.ships_in_play, "ship") if name is None else named(self.units, name, "unit")

    def range_between(self, one: str, other: str) -> int:
        """The hexes between two counters, by name."""
        return self.unit(one).hex.range_to(self.unit(other).hex)

    def with_unit(self, changed: Counter) -> Self:
        """This state, with a counter in place of the one of its name, or else added.

        If its hex is new, follow this with `floated`.
        """
        units = {unit.name: unit for unit in self.units} | {changed.name: changed}
        return self.changed(units=tuple(units.values()))

    def stepped(
        self,
        name: str,
        direction: Heading,
        hexes: int = 1,
        rule: str = "",
        dice: Iterable[int] = (),
    ) -> Self:
        """This state, with a counter moved straight, and a line in the log to say so."""
        unit, way = self.unit(name), Direction.parse(direction)
        unit.require_movable()
        unit = unit.changed(hex=unit.hex.step(way, hexes))
        goes = f"moves {counted(hexes, 'hex')} in direction {way} to" if hexes else "stays in"
        text = f"{unit.name} {goes} {PLACE}."
        state = self.with_unit(unit).floated()
        return state.logged(text, rule, kind="jump", dice=dice, piece=unit.name, hex=unit.hex)

    def each_impulse(self, dice: Dice) -> Self:
        """The state once the scenario has acted in this impulse, after the units have moved."""
        return self

    def unit_moved(self, before: Counter, after: Counter) -> Self:
        """This state, once the scenario has taken note of a unit's own move."""
        return self

    def ticked(self) -> Self:
        """This state at the start of the next impulse."""
        if self.clock >= MAX_TURNS * IMPULSES_PER_TURN:
            raise RuleError(f"A game cannot last more than {MAX_TURNS:,} turns.")
        return self.changed(clock=self.clock + 1)

    def with_movement(self, moving: Sequence[Counter]) -> Self:
        """The Movement Segment: each of these units follows its order, or holds its course."""
        state, moved = self, {}
        for unit in moving:
            hex, heading = unit.after(unit.order or "ahead")
            straight = unit.since_turn and unit.since_turn + (hex != unit.hex)
            after = moved[unit.name] = unit.changed(
                hex=hex,
                heading=heading,
                order=None,
                since_turn=straight if heading is unit.heading else 1,
            )
            state = state.unit_moved(unit, after)
        state = state.changed(units=tuple([moved.get(u.name, u) for u in state.units]))
        if not self.keeps_log:
            return state
        state = state.floated()
        for unit in moving:
            after, kind = moved[unit.name], "order" if unit.order else "move"
            verb = ORDERS[unit.order][0] if unit.order else "holds course to"
            text = f"{unit.name} {verb} {after.position}."
            state = state.logged(text, self.player_rule, kind=kind, piece=unit.name, hex=after.hex)
        return state

    def with_order(self, unit: Counter, order: Order) -> Self:
        """This state, with a unit's order for its next move, and a line to say so."""
        if not unit.speed:
            raise RuleError(f"{unit.name} is not moving; set its speed first.")
        state = self.with_unit(unit.changed(order=order))
        text = f"{unit.name}'s next move will be: {order}."
        return state.logged(text, self.player_rule, piece=unit.name)

    def with_arrival(self, unit: Counter, rule: str = "") -> Self:
        """This state, with a line in the log to say where a unit starts."""
        speed = f", at speed {unit.speed}" if unit.has_course else ""
        text = f"{unit.name} starts in {unit.position}{speed}."
        return self.logged(text, rule, piece=unit.name, hex=unit.hex)

    def opened(self) -> Self:
        state = self.floated()
        for unit in self.units:
            state = state.with_arrival(unit)
        return state.finished(self)

    def summary(self) -> str:
        return self.ending or time_in_words(self.clock)

    # The floating map. Saves depend on when and how far it moves, so a change needs a new format.

    def on_table(self, hex: HexLike) -> Hex:
        """Where a hex of the plane lies on the floating map, which may be off it."""
        column, row = Hex.parse(hex)
        return Hex(column + self.offset[0], row + self.offset[1])

    def on_plane(self, hex: HexLike) -> Hex:
        """A hex from a number on the table's map. A Hex or a pair is on the plane already."""
        found = Hex.parse(hex)
        if isinstance(parse.native(hex), list | tuple):
            return found
        return Hex(found.column - self.offset[0], found.row - self.offset[1])

    def by_importance(self) -> Sequence[Counter]:
        """The counters in the order that the map keeps them in, when not all will fit."""
        return sorted(self.pieces_in_play, key=lambda piece: piece.kind != "ship")

    def floated(self) -> Self:
        """This state, with the map shifted if a counter that could be on it is not.

        It moves by an even number of columns, so that every counter's number changes alike.
        """
        columns, rows = self.offset
        for piece in self.pieces_in_play:
            column, row = piece.hex
            if not (0 < column + columns <= MAP_COLUMNS and 0 < row + rows <= MAP_ROWS):
                break
        else:
            return self
        across, down = _offsets_that_fit([piece.hex for piece in self.by_importance()])
        offset = _kept_or_centered(columns, across), _kept_or_centered(rows, down)
        if offset == self.offset:
            return self
        return self.changed(offset=offset).logged("", kind="float")

    def finished(self, before: Self) -> Self:
        """The move's log in one numbering: any float, whole, comes before any hex."""
        lines = [
            line._replace(text=line.text.replace(PLACE, self.place_in_words(line.hex)))
            if line.hex
            else line
            for line in self.log
            if line.kind != "float"
        ]
        if self.offset != before.offset:
            at = next((place for place, line in enumerate(lines) if line.hex), len(lines))
            when = lines[at][:2] if lines[at:] else self.when
            text = f"The map floats. {self.shift_in_words(before.offset)}"
            lines.insert(at, Line(*when, "float", text, self.map_rule))
        return self.changed(log=tuple(lines)) if self.log else self

    def shift_in_words(self, offset: tuple[int, int]) -> str:
        """How to move the counters on a map that lies at another offset.

        >>> Board(offset=(-10, 1)).shift_in_words((0, 0))
        'Move every counter 10 columns left and 1 row down (column −10, row +1).'
        """
        ways, sums = [], []
        axes = ("column", "left", "right"), ("row", "up", "down")
        for (line, back, on), now, before in zip(axes, self.offset, offset, strict=True):
            if amount := now - before:
                ways.append(f"{counted(abs(amount), line)} {on if amount > 0 else back}")
                sums.append(f"{line} {'+' if amount > 0 else '−'}{abs(amount)}")
        return f"Move every counter {' and '.join(ways)} ({', '.join(sums)})."

    def place_in_words(self, hex: Hex) -> str:
        """A hex's number on the table's map; or, if it is off the map, its range and bearing."""
        if (on_table := self.on_table(hex)).on_map:
            return str(on_table)
        ship = (self.ships_in_play or self.units)[0]
        bearing = "/".join(way.name for way in ship.hex.directions_to(hex))
        away = f"range {ship.hex.range_to(hex)} from {ship.name}"
        return f"a hex off the map ({away}, bearing {bearing})"

    def counters_in_words(self) -> str:
        """Where every counter belongs on the table's map."""
        return "; ".join(
            f"{piece.name} in {piece.position.replace(PLACE, self.place_in_words(piece.hex))}"
            for piece in self.pieces_in_play
        )


def _offsets_that_fit(hexes: list[Hex]) -> tuple[range, range]:
    """The column and row offsets that show the first hex, and each later one that has room."""
    left, top = right, bottom = hexes[0]
    for column, row in hexes:
        odd = column - 1 + column % 2  # the map's first column is odd
        fits_across = right - MAP_COLUMNS < odd < left + MAP_COLUMNS
        if fits_across and bottom - MAP_ROWS < row < top + MAP_ROWS:
            left, right = min(left, odd), max(right, column)
            top, bottom = min(top, row), max(bottom, row)
    return range(1 - left, MAP_COLUMNS + 1 - right, 2), range(1 - top, MAP_ROWS + 1 - bottom)


def _kept_or_centered(present: int, possible: range) -> int:
    return present if present in possible else possible[len(possible) // 2]


def only(pieces: Sequence[C], what: str) -> C:
    """The one piece that a player can have meant."""
    if len(pieces) != 1:
        names = ", ".join(piece.name for piece in pieces)
        raise RuleError(f"Say which {what}: {names}." if pieces else f"No {what} is in play.")
    return pieces[0]


def named(pieces: Iterable[C], name: object, what: str) -> C:
    """The piece of this name, if it is still in play."""
    piece = parse.choice(name, f"The {what}", {piece.name: piece for piece in pieces})
    if piece.fate:
        raise RuleError(f"{piece.name} is out of play ({piece.fate}).")
    return piece


def within(reach: int, hex: Hex, pieces: Iterable[C]) -> list[C]:
    """The pieces that are no further than `reach` from a hex."""
    return [piece for piece in pieces if hex.is_within(reach, piece.hex)]


A_UNIT = Lookup(
    lambda state, name: state.unit(name),
    options=lambda state: [unit.name for unit in state.flown],
)
# A number is read on the floating map as it lies, so a Hex of the plane is saved as a pair.
MapHex = Annotated[
    Hex, Lookup(Board.on_plane, lambda hex: list(hex) if isinstance(hex, Hex) else hex)
]
B = TypeVar("B", bound=Board)


@move
def next_impulse(state: B, dice: Dice) -> B:
    """Play the coming impulse."""
    return state.ticked().with_movement(state.movers).each_impulse(dice)


@move
def next_event(state: B, dice: Dice) -> B:
    """Play on, with units holding course, until something else happens or the turn ends."""
    held_course: dict[str | None, Line] = {}  # only each unit's latest position is worth a line
    while True:
        state = next_impulse(state.changed(log=()), dice)
        held_course |= {line.piece: line for line in state.log if line.kind == "move"}
        others = [line for line in state.log if line.kind != "move"]
        if others or state.ending or state.impulse == IMPULSES_PER_TURN:
            return state.changed(log=(*held_course.values(), *others))


@move
def steer(state: B, dice: Dice, order: Order, unit: Annotated[Counter, A_UNIT] = ONLY) -> B:
    """Order a unit's next move. The last order that the coming impulse needs plays it."""
    ordered = state.with_order(unit, order)
    if not ordered.awaiting_orders and any(each.name == unit.name for each in state.movers):
        return next_impulse(ordered.changed(log=state.log), dice)
    return ordered


@move
def set_speed(state: B, speed: Speed, unit: Annotated[Counter, A_UNIT] = ONLY) -> B:
    """Set a unit's speed, from the coming impulse on."""
    unit.require_movable()
    state = state.with_unit(unit.changed(speed=speed))
    return state.logged(f"{unit.name} is at speed {speed}.", state.player_rule, piece=unit.name)


@move
def place(
    state: B,
    hex: MapHex | None = None,
    unit: Annotated[Counter, A_UNIT] = ONLY,
    heading: Direction | None = None,
) -> B:
    """Put a unit in any hex, or face it any way, without the clock moving."""
    if hex is None and heading is None:
        raise RuleError("Give a hex, a heading, or both.")
    after = unit.changed(hex=hex or unit.hex, heading=heading or unit.heading)
    state = state.with_unit(after).unit_moved(unit, after).floated()
    text = f"{after.name} is placed in {after.position}."
    return state.logged(text, state.player_rule, kind="move", piece=after.name, hex=after.hex)
