"""A simple captain, who flies one ship by a stated tactic, and a simulation to compare tactics."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, NamedTuple, cast

from .. import parse
from ..board import Counter, Order
from ..dice import Dice
from ..estimates import MIN_SAMPLE, Estimate, Rate
from ..hexes import Direction, Hex, axial_range
from ..impulses import IMPULSES_PER_TURN, moves_on
from ..parse import RuleError, Whole
from ..records import Field, Record
from .combat import SHIP_DESTROYED
from .game import Game
from .rules import MAX_RANGE, Rules
from .sequence import next_impulse, steer
from .ship import Ship
from .state import Hunter, State

TURN_LIMIT = 100
DEFAULT_GAMES = 20
MIN_GAMES = MIN_SAMPLE
MAX_GAMES = 2_000
MAX_TACTICS = 10
_AT_ORIGIN = Counter("Ship", "ship", Hex(0, 0))

WeakRange = Annotated[int, Field("The range to hold when it is weak", 0, MAX_RANGE)]


class Tactic(Record):
    """A way to fight: the `range` to hold, and another for `when_weak`.

    The hunter is weak after any of the rules' `weak_jumps`: as printed, one of 4 hexes or more.
    With `lure`, the ship stays still, and keeps the hunter tracking its displacement device.
    """

    name: Annotated[str, Field("The tactic's name", high=parse.MAX_NAME_LENGTH)]
    range: Annotated[int, Field("The range to hold", 0, MAX_RANGE)]
    when_weak: WeakRange | None = None
    lure: Annotated[bool, Field("Lure")] = False

    def __post_init__(self) -> None:
        if self.when_weak is None:
            vars(self)["when_weak"] = self.range

    def wanted_range(self, hunter: Hunter, rules: Rules | None = None) -> int:
        if self.when_weak is None or self.when_weak == self.range:
            return self.range
        return self.when_weak if hunter.strength in Rules.given(rules).weak_jumps else self.range

    def __str__(self) -> str:
        if self.lure:
            return f"Sit still, use a displacement device, and fire at range {self.range}."
        if self.when_weak == self.range:
            return f"Steer for range {self.range}."
        return (
            f"Steer for range {self.range}, but for range {self.when_weak} "
            "while the hunter is at half its best strength, or less."
        )


CLOSE_IN = Tactic("Close in", range=1)
KEEP_AWAY = Tactic("Keep away", range=8)
PICK_THE_MOMENT = Tactic("Pick the moment", range=8, when_weak=1)
LURE = Tactic("Lure it", range=1, lure=True)
TACTICS = (CLOSE_IN, KEEP_AWAY, PICK_THE_MOMENT)

ASSUMPTIONS = (
    "One ship meets one hunter, from the printed set-up.",
    "The ship fires once a turn, with every weapon that is ready and in range: as soon as it "
    "expects to score what it would at the range it wants, or else on impulse "
    f"{IMPULSES_PER_TURN}. Energy and firing arcs are ignored.",
    "It keeps one speed. On each move it goes ahead or turns, whichever leaves it nearest the "
    "range it wants. It never sideslips, and it does not look ahead.",
    "A hit between two shields goes on the stronger. Nothing is reinforced or repaired, and the "
    "ship does not turn a fresh shield to the hunter.",
    "Damage never slows or weakens the ship. It is lost with its last internal, before it can fire "
    "in that impulse, and it never disengages. A ship with no shields on its sheet is never lost.",
    f"A game that is undecided after {TURN_LIMIT} turns is stopped, and is not a win.",
)


def fight(
    tactic: Tactic,
    ship: Ship | None = None,
    *,
    rules: Rules | None = None,
    dice: Dice | None = None,
) -> Game:
    """Play one game by a tactic. The result is an ordinary game, to read, undo or save.

    >>> fight(CLOSE_IN, dice=Dice(seed=1)).state.ending
    'hunter destroyed'
    """
    game, ship = _set_up(tactic, ship, rules, dice)
    _command(tactic, ship, game.state, lambda _, move, **details: game.play(move, **details))
    return game


class _Unlogged(State):
    keeps_log = False


def _last_state(tactic: Tactic, ship: Ship | None, rules: Rules | None, dice: Dice) -> State:
    """Where `fight` would end. It makes the same moves, but saves time by recording none."""
    game, ship = _set_up(tactic, ship, rules, dice)

    def play(state: State, move: str, **details: Any) -> State:
        if move == "next_impulse":  # nearly all moves are these two, which need no reading
            return next_impulse(state, dice, details["pause"])
        if move == "steer":
            return steer(state, dice, details["order"], state.units[0])
        return cast(State, Game.move_types[move](state, dice, details))

    return _command(tactic, ship, _Unlogged().changed(**game.state._asdict()), play)


def _set_up(
    tactic: Tactic, ship: Ship | None, rules: Rules | None, dice: Dice | None
) -> tuple[Game, Ship]:
    ship = Ship() if ship is None else ship
    if not (isinstance(tactic, Tactic) and isinstance(ship, Ship)):
        raise RuleError("A fight takes a Tactic and a Ship.")
    if not (ship.weapons or ship.damage):
        raise RuleError(f"{ship.name} has no weapons, so it cannot win.")
    speed = 0 if tactic.lure else ship.speed
    return Game(ship=ship, speed=speed, watch_range=MAX_RANGE, rules=rules, dice=dice), ship


def _command(tactic: Tactic, ship: Ship, state: State, play: Callable[..., State]) -> State:
    expected, moves = cache(ship.damage_at), moves_on(state.units[0].speed)
    for turn in range(1, TURN_LIMIT + 1):
        ready, has_fired = state.units[0].required_sheet.ready(turn), False
        for impulse in range(1, IMPULSES_PER_TURN + 1):
            (unit,), (hunter,) = state.units, state.hunters
            wanted, order = tactic.wanted_range(hunter, state.rules), "ahead"
            if tactic.lure and not hunter.tracked:
                state = play(state, "use_device")
            if impulse in moves and not unit.hexes_before_turn:
                order = _best_order(unit.hex.offset_to(hunter.hex), unit.heading, wanted)
            if order == "ahead":
                state = play(state, "next_impulse", pause=not has_fired)
            else:
                state = play(state, "steer", order=order)
            if state.hits and ship.shields:
                shield = state.units[0].required_sheet.strongest(state.hits[0].shields)
                state = play(state, "choose_shield", shield=shield)
            if not (has_fired or state.ending):
                damage = expected(state.units[0].hex.range_to(state.hunters[0].hex), ready)
                if damage and (damage >= expected(wanted, ready) or impulse == IMPULSES_PER_TURN):
                    has_fired = True
                    move, details = ("fire", {}) if ship.weapons else ("score", {"damage": damage})
                    state = play(state, move, **details)
            if state.paused:
                state = play(state, "next_impulse", pause=False)
            if state.ending:
                return state
    return state


@lru_cache(maxsize=2**15)  # a run of games meets the same few positions again and again
def _best_order(offset: tuple[int, int], heading: Direction, wanted: int) -> Order:
    """The order that leaves the ship nearest a range, from a hunter that is at this offset."""
    ship, hunter = _AT_ORIGIN.changed(heading=heading), _AT_ORIGIN.hex.shifted(*offset)

    def miss(order: Order) -> tuple[int, int]:
        across, down = ship.after(order)[0].offset_to(hunter)
        # Between moves that leave the same range, the straight-line distance decides.
        squared = across * across + across * down + down * down
        return abs(axial_range(across, down) - wanted), abs(squared - wanted * wanted)

    orders: tuple[Order, ...] = "ahead", "left", "right"
    return min(orders, key=miss)


class Outcome(NamedTuple):
    """How one tactic fared: the `turns` that a game lasted, won or not, and the damage taken.

    `unfinished` games were stopped at the turn limit. `lost` is None if the ship cannot be lost.
    """

    tactic: Tactic
    turns: Estimate
    damage_taken: Estimate
    games: int
    unfinished: int
    lost: int | None = None

    @property
    def win_rate(self) -> Rate:
        """The share of games in which the hunter was destroyed."""
        return Rate.of(self.games - self.unfinished - (self.lost or 0), self.games)

    def __repr__(self) -> str:
        wins = "" if self.lost is None else f"wins {self.win_rate}, "
        stopped = f", no kill in {self.unfinished} of {self.games}" if self.unfinished else ""
        figures = f"{wins}{self.turns} turns, {self.damage_taken} damage taken{stopped}"
        return f"{self.tactic.name}: {figures}"


class Simulation:
    """Games by each tactic in turn, which can be played a few at a time."""

    def __init__(
        self,
        ship: Ship | None,
        tactics: Tactic | Sequence[Tactic],
        seed: int | str,
        rules: Rules | None,
    ) -> None:
        given = [tactics] if isinstance(tactics, Tactic) else tactics
        listed = parse.items(given, "The tactics", MAX_TACTICS)
        self.tactics = [tactic for tactic in listed if isinstance(tactic, Tactic)]
        if not listed or len(self.tactics) < len(listed):
            raise RuleError("Give at least one Tactic to try.")
        self._stem, self._rules = parse.name(Dice(seed).seed, "The seed"), rules
        _, self._ship = _set_up(self.tactics[0], ship, rules, None)
        self._ends: list[tuple[int, int, str | None]] = []

    @property
    def played(self) -> int:
        """The games so far, by all the tactics together."""
        return len(self._ends)

    def play(self) -> None:
        """Play one more game."""
        rounds, place = divmod(self.played, len(self.tactics))
        dice = Dice(f"{self._stem}/{rounds + 1}")
        end = _last_state(self.tactics[place], self._ship, self._rules, dice)
        self._ends.append((end.turn, end.units[0].damage, end.ending))

    def outcomes(self) -> tuple[Outcome, ...]:
        """The results of the games that every tactic has played; none, until there are enough."""
        games = self.played // len(self.tactics)
        outcomes = []
        for place, tactic in enumerate(self.tactics if games >= MIN_GAMES else ()):
            ends = self._ends[place :: len(self.tactics)][:games]
            turns, damage, endings = zip(*ends, strict=True)
            lost = endings.count(SHIP_DESTROYED) if self._ship.shields else None
            means = Estimate.of(turns), Estimate.of(damage)
            outcomes.append(Outcome(tactic, *means, games, endings.count(None), lost))
        return tuple(outcomes)


def simulate(
    ship: Ship | None = None,
    tactics: Tactic | Sequence[Tactic] = TACTICS,
    *,
    games: Whole = DEFAULT_GAMES,
    seed: int | str = 1,
    rules: Rules | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[Outcome, ...]:
    """Play `games` games by each tactic, calling `progress(done, total)` after each.

    Each result has a `win_rate`, `turns` and `damage_taken`, each with a `mean`, and the `low` and
    `high` ends of its 95% confidence interval.

    A tactic's result depends on the seed, but not on which other tactics are run beside it.
    To see game 3 of seed 1 in full, call `fight` with `Dice("1/3")`.

    >>> close_in, keep_away, _ = simulate(Ship(damage={4: 400, 8: 100}), games=5)
    >>> close_in.tactic.name, close_in.unfinished
    ('Close in', 0)
    """
    count = parse.whole(games, "The number of games", MIN_GAMES, MAX_GAMES)
    if not (progress is None or callable(progress)):
        raise RuleError(f"progress must be a function; got {parse.quoted(progress)}.")
    simulation = Simulation(ship, tactics, seed, rules)
    while simulation.played < (total := count * len(simulation.tactics)):
        simulation.play()
        if progress:
            progress(simulation.played, total)
    return simulation.outcomes()


def clear_best(
    outcomes: Sequence[Outcome], measure: Callable[[Outcome], Estimate | Rate]
) -> Outcome | None:
    """The outcome whose interval is clear of all the others, or None if it is too close to call.

    The best rate is the highest, and the best of any other measure is the lowest.
    """
    higher = isinstance(measure(outcomes[0]), Rate)
    best, *others = sorted(outcomes, key=lambda outcome: measure(outcome).mean, reverse=higher)
    ours = measure(best)
    apart = all(ours.high < each.low or each.high < ours.low for each in map(measure, others))
    return best if apart else None
