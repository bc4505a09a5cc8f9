"""How a game of The Space Hunter stands. Every hex here is on the endless plane."""

from dataclasses import field
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

from .. import parse
from ..board import A_UNIT, FIXED, PLACE, Board, Counter, named, only
from ..hexes import Direction, Hex
from ..impulses import IMPULSE_CHART
from ..moves import Lookup
from ..parse import RuleError
from ..records import Field
from .chart import Finding
from .rules import MAX_LABS, MAX_RANGE, Rules
from .sheet import Sheet

MAX_HUNTERS = 20
DEFAULT_WATCH_RANGE = 8

KINDS = {
    "ship": "Ship",
    "shuttle": "Shuttle",
    "fighter": "Fighter",
    "pf": "PF",
    "monster": "Monster",
}

# The fate of a piece that has left play.
DESTROYED, DISENGAGED, LANDED, FRIENDLY = "destroyed", "disengaged", "landed", "friendly"

Labs = Annotated[int, Field("The number of labs", 0, MAX_LABS)]
WatchRange = Annotated[int, Field("The watch range", 0, MAX_RANGE)]


class Unit(Counter):
    """Anything that the player moves: one of KINDS."""

    value: Fraction = Fraction(0)  # its BPV and options, which count toward V
    labs: Labs = 0
    damage: int = 0
    crippled: bool = False  # by the MCIDS
    control_space: bool = True  # one stands in for a lab when it has none (G4.31)
    erratic: bool = False  # erratic maneuvers, which stop its research (C10.521)
    closest: tuple[int, str] | None = None  # this turn's least range, and to which hunter
    sheet: Sheet | None = None

    @property
    def required_sheet(self) -> Sheet:
        if self.sheet is None:
            raise RuleError(f"{self.name} has no ship sheet.")
        return self.sheet

    @property
    def hexes_before_turn(self) -> int:
        """How far it must still go before its sheet's turn mode lets it turn."""
        turned = self.sheet and self.since_turn
        return max(0, self.required_sheet.turn_mode - self.since_turn) if turned else 0

    @property
    def has_course(self) -> bool:
        """The player steers a rival monster too."""
        return self.kind not in FIXED


class Jump(NamedTuple):
    """One of a hunter's own displacements."""

    start: Hex
    end: Hex
    direction: Direction
    hexes: int


class Hunter(Counter):
    """One Space Hunter. Its `speed` is this turn's speed roll.

    A time is a value of the state's `clock`, and includes that impulse.
    """

    strength: int = 1  # the hexes of its last jump: its column on the attack chart
    strength_under_fire: int = 1  # as it stood in this impulse's direct fire, before any jump
    jumps: tuple[Jump, ...] = ()  # the last few, oldest first
    in_stasis: bool = False
    attacked: tuple[str, ...] = ()  # this turn
    mcids_shots: tuple[str, ...] = ()  # this impulse
    tracked: str | None = None  # the unit whose displacement device it last sensed
    tracks_until: int = 0
    frustrated: bool = False  # the tracked unit has moved away this turn
    mate: str | None = None
    breeds_until: int = 0
    truces: tuple[tuple[str, int], ...] = ()  # hunters that it ignores, and until when
    damage: int = 0
    scored: int = 0  # the part of its damage that came in this impulse
    kill_rolls: int = 0
    rolled: bool = False  # this impulse has had its kill roll
    information: int = 0
    information_needed: int = 0
    finding: Finding | None = None

    @property
    def schedule(self) -> tuple[int, ...]:
        """(SM___.441) The impulses of this turn on which it jumps."""
        return IMPULSE_CHART[self.speed]

    @property
    def position(self) -> str:
        """Its hex, as a log line holds it. It faces no way."""
        return PLACE


class Hit(NamedTuple):
    """An attack that came in between shields, so that the player may choose one of them."""

    hunter: str
    unit: str
    damage: int
    shields: tuple[int, ...]


class State(Board):
    """A whole game at one moment. Its `log` holds only the lines of the move that led here.

    A line's kind is one of: note, turn, move, order, float, jump, attack, mcids, tracking,
    breeding, birth, fire, damage, research, ending.
    """

    player_rule = "SM___.1"  # the units are the player's to move, by the base game's rules
    map_rule = "SM___.41"

    rules: Rules = field(default=Rules(), kw_only=True)
    units: tuple[Unit, ...] = ()
    hunters: tuple[Hunter, ...] = ()
    damage_to_kill: int = 0  # N
    player_steers: bool = False  # SM___.61
    research: bool = False  # SM___.62
    watch_range: WatchRange = DEFAULT_WATCH_RANGE
    paused: bool = False  # this impulse's Post Combat Segment has still to finish
    to_jump: tuple[str, ...] = ()  # the hunters that it has still to move
    hits: tuple[Hit, ...] = ()
    effort: int = 0  # counters × (impulses + other moves) + shots: what opening a save costs

    if TYPE_CHECKING:  # the board's counters are all Units here

        @property
        def units_in_play(self) -> list[Unit]: ...
        @property
        def ships_in_play(self) -> list[Unit]: ...
        def unit(self, name: str | None = None) -> Unit: ...

    @property
    def hunters_in_play(self) -> list[Hunter]:
        return [hunter for hunter in self.hunters if not hunter.fate]

    @property
    def pieces_in_play(self) -> list[Counter]:
        return [piece for piece in (*self.units, *self.hunters) if not piece.fate]

    def hunter(self, name: parse.Whole | None = None) -> Hunter:
        """The hunter in play with this name or number. With neither, the only hunter."""
        if name is None:
            return only(self.hunters_in_play, "hunter")
        for hunter in self.hunters:  # as the rules ask, with no need to read the name
            if hunter.name is name and not hunter.fate:
                return hunter
        is_digits = isinstance(name, str) and name.strip().isdigit()
        if is_digits or isinstance(parse.native(name), int):
            name = f"Hunter {parse.whole(name, 'A hunter’s number', 1, len(self.hunters))}"
        return named(self.hunters, name, "hunter")

    def with_hunters(self, *changed: Hunter) -> Self:
        """This state, with changed hunters in place of those of their names."""
        if len(self.hunters) == len(changed) == 1:  # as in most games
            return self.changed(hunters=changed)
        by_name = {hunter.name: hunter for hunter in changed}
        return self.changed(hunters=tuple([by_name.get(old.name, old) for old in self.hunters]))

    def require_not_over(self) -> None:
        if self.ending:
            raise RuleError("The game is over (SM___.3). Undo to play on.")

    def unit_moved(self, before: Counter, after: Counter) -> Self:
        """(SM___.462) A tracked unit that opens the range frustrates its tracker for the turn."""
        state = self
        for hunter in self.hunters:
            tracks = hunter.tracked == before.name
            if tracks and hunter.hex.range_to(after.hex) > hunter.hex.range_to(before.hex):
                state = state.with_hunters(hunter.changed(frustrated=True))
        return state

    def by_importance(self) -> list[Counter]:
        """(SM___.41) Ships, then hunters from the nearest outward, then the other units."""
        ships = self.ships_in_play
        column, row = (ships or self.units)[0].hex
        hunters = sorted(
            self.hunters_in_play,
            key=lambda each: abs(each.hex[0] - column) + abs(each.hex[1] - row),
        )
        return [*ships, *hunters, *(unit for unit in self.units_in_play if unit.kind != "ship")]


# Details of a move that name a piece. With the default ONLY, either may be left out.
AUnit = Annotated[Unit, A_UNIT]
AHunter = Annotated[
    Hunter, Lookup(State.hunter, options=lambda state: [h.name for h in state.hunters_in_play])
]
