"""A game as a list of events. Undo, redo, autosave and the save file all come from that list."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from . import display, parse
from .dice import MAX_SIDES, Dice, Pool, TypedDice, read_dice
from .history import CORRECT, Edit, Entry, Event, History, correction, own_dice, saved_size
from .moves import Line, Move, State, moves_in
from .parse import RuleError
from .records import plain
from .rules import Rules, Rulings

if TYPE_CHECKING:
    from .tables import Table
    from .victory import Decision, Ladder

R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)

MAX_NOTE_BYTES = 100_000
SET_UP = "set_up"
_MAKE_A_SCENARIO = {"start", "moves", "ladders", "rulings", "rules_type", "apply"}

GAME_TYPES: dict[str, type["Game[Any, Any]"]] = {}


class Notes(NamedTuple):
    """The notes that have just changed. None is a note that was removed."""

    changed: Mapping[str, Any]


# A new event, new notes, or the number of events left in force by an undo or a redo.
Change = Event | Notes | int


class Game(Generic[R, S]):
    """The base of every scenario's game. A subclass declares the scenario.

    - `scenario` names it in saves, and `title` names it to people.
    - `start` is its first state. A move `set_up(rules, ...)` can make that instead; it must give
      the state `rules=rules`.
    - `moves` lists its moves, and modules of them. Each becomes a method, which also takes the
      `dice` that were rolled at the table, and returns the new state.
    - `tables`, `ladders` and `rulings` go on its play aid and its Play panel. A ladder's facts
      are the state's attributes of the same names.
    - `rules_type` is its own `Rules`, if house rules can change any figure, table or ladder.

    A loaded game skips the subclass's `__init__`, so keep nothing outside the states.
    """

    scenario: ClassVar[str]
    title: ClassVar[str]
    start: ClassVar[Any] = State()
    moves: ClassVar[Sequence[Any]] = ()
    tables: ClassVar[Sequence["Table[Any]"]] = ()
    ladders: ClassVar[Sequence["Ladder"]] = ()
    rulings: ClassVar[Rulings] = Rulings()
    rules_type: ClassVar[type[Any]] = Rules
    correctable: ClassVar[bool] = False  # whether old entries of the log can be changed

    move_types: ClassVar[Mapping[str, Move]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        declared = vars(cls)
        parse.instance(cls.start, "“start”", State)
        for name in ("moves", "tables", "ladders"):
            parse.items(getattr(cls, name), f"“{name}”")
        lacking = {fact for ladder in cls.ladders for fact in ladder.facts} - {*dir(cls.start)}
        if lacking and "start" in declared:
            state = type(cls.start).__name__
            raise RuleError(f"A ladder has the fact “{min(lacking)}”, which {state} lacks.")
        if "scenario" in declared:
            GAME_TYPES[cls.scenario] = cls
            cls.title = declared.get("title", cls.scenario)
        elif hasattr(cls, "scenario") and declared.keys() & _MAKE_A_SCENARIO:
            raise RuleError(
                f"{cls.__name__} needs a “scenario” of its own, or its saves would open as "
                f"{cls.title}."
            )
        others = [kind.rules_type for kind in GAME_TYPES.values() if kind is not cls]
        if cls.rules_type is Rules or ("rulings" in declared and cls.rules_type in others):
            cls.rules_type = type("Rules", (cls.rules_type,), {"__doc__": Rules.__doc__})
        if "scenario" in declared and "title" not in vars(cls.rules_type):
            cls.rules_type.title = cls.title
        if "rulings" in declared:
            cls.rules_type.rulings = cls.rulings
        cls.rulings = cls.rules_type.rulings

        def set_up(rules: Rules) -> Any:
            return cls.start.changed(rules=rules).opened()

        cls.move_types = moves_in([set_up, *cls.moves])
        shows_state = not any(move.secret for move in cls.move_types.values())
        for name, move in cls.move_types.items():
            if name != SET_UP and hasattr(Game, name):
                raise RuleError(f"A move cannot be called “{name}”, which every game has already.")
            if name != SET_UP and name not in declared and "moves" in declared:
                setattr(cls, name, _method(move, shows_state))

    def __init__(
        self,
        *,
        rules: R | None = None,
        dice: Dice | None = None,
        typed_dice: TypedDice | None = None,
        **details: Any,
    ) -> None:
        self._begin(rules, dice)
        self.play(SET_UP, typed_dice, **details)

    if TYPE_CHECKING:

        def __getattr__(self, move: str) -> Callable[..., S]: ...

    @classmethod
    def before_set_up(cls, rules: R, dice: Dice) -> Self:
        """A game with no events, ready to replay saved ones."""
        game = cls.__new__(cls)
        game._begin(rules, dice)
        return game

    def _begin(self, rules: R | None, dice: Dice | None) -> None:
        self.given_rules: R = self.rules_type.given(rules)
        self.dice = Dice.given(dice)
        self.first_die = self.dice.position
        self.listeners: list[Callable[[Change], None]] = []  # each is called with every change
        self._notes: dict[str, Any] = {}
        self._history: History[S] = History()

    def __repr__(self) -> str:
        return f"<{self.title}: {self.state.summary()}>"

    def _repr_html_(self) -> str | None:
        return display.html(self)

    @classmethod
    def upgraded(cls, event: Event, saved_format: int) -> Event:
        """The event that does today what this one did under an older save format."""
        return event

    @property
    def rules(self) -> R:
        """The rules in force: those given, with any change that the set-up made."""
        return cast(R, self.state.rules)

    @property
    def state(self) -> S:
        """How things stand now."""
        return self._history.state

    @property
    def has_secrets(self) -> bool:
        """Whether a whole save may hold something that one player must not see yet."""
        return False

    @property
    def notes(self) -> Mapping[str, Any]:
        """What `note` has kept."""
        return MappingProxyType(self._notes)

    def note(self, /, **notes: object) -> None:
        """Keep small facts with the game that no undo takes back. None removes one."""
        given = plain(notes).items()
        changed = {name: value for name, value in given if value != self._notes.get(name)}
        kept = {name: value for name, value in (self._notes | changed).items() if value is not None}
        if saved_size(kept) > MAX_NOTE_BYTES:
            raise RuleError(f"A game's notes cannot be larger than {MAX_NOTE_BYTES:,} bytes.")
        if changed:
            self._notes = kept
            self._changed(Notes(changed))

    def summary(self) -> str:
        """How the game stands, in a few words that hold no secret."""
        return parse.capitalised(self.state.summary())

    @property
    def ladders_in_force(self) -> list["Ladder"]:
        """The `ladders`, each as any house rule has changed it."""
        changes: list[tuple[Any, Any]] = []
        for kind in self.rules_type.__mro__:  # a variant's rules may have another as their default
            for name, field in getattr(kind, "_field_types", {}).items():
                old, new = field.default, getattr(self.rules, name, field.default)
                several = type(old) is type(new) is tuple
                changes += zip(old, new, strict=False) if several else [(old, new)]
        return [next((new for old, new in changes if old == each), each) for each in self.ladders]

    @property
    def verdicts(self) -> tuple["Decision", ...]:
        """What each of the `ladders` gives, as things stand."""
        state = self.state
        return tuple(
            ladder.decide(**{fact: getattr(state, fact) for fact in ladder.facts})
            for ladder in self.ladders_in_force
        )

    @classmethod
    def is_public(cls, event: Event) -> bool:
        """Whether every player knows that this move was made."""
        return not cls.move_types[event.move].secret

    def log(self) -> Iterator[Line]:
        """The lines of the log, newest first. Secret moves join it once the secrets are out."""
        seen = (e for e in self.entries() if not self.has_secrets or self.is_public(e.event))
        return (line for entry in seen for line in reversed(entry.state.log))

    @property
    def played(self) -> int:
        """The number of events in force."""
        return self._history.played

    @property
    def events(self) -> tuple[Event, ...]:
        """The events in force, oldest first."""
        return tuple(self._history.events[: self.played])

    @property
    def undone(self) -> tuple[Event, ...]:
        """The events that redo would bring back, in order."""
        return tuple(self._history.events[self.played :])

    @property
    def to_undo(self) -> Event | None:
        return self._history.events[self.played - 1] if self.played > 1 else None

    @property
    def to_redo(self) -> Event | None:
        events = self._history.events
        return events[self.played] if self.played < len(events) else None

    def entries(self) -> Iterator[Entry[S]]:
        """The log, newest first: the moves in force, as corrected."""
        return self._history.entries()

    def entry(self, number: parse.Whole) -> Entry[S]:
        wanted = parse.whole(number, "An entry's number", low=1)
        found = next((entry for entry in self.entries() if entry.number <= wanted), None)
        if found is None or found.number != wanted:
            raise RuleError(f"The log has no entry {wanted:,}.")
        return found

    def edits(self) -> Iterator[Edit[S]]:
        """What each event after the set-up did to the log, oldest first."""
        return iter(self._history.edits[1 : self.played])

    def describe(self, entry: Entry[S]) -> str:
        return entry.state.last_move or entry.event.move

    def events_seen_by(self, side: str) -> tuple[Event, ...] | None:
        """What one side may know of the events, or None if nothing is hidden from it."""
        raise RuleError(f"This scenario has no secrets, so it has no side {parse.quoted(side)}.")

    def play(self, move: str, /, dice: TypedDice | None = None, **details: Any) -> S:
        """Make a move, with the game's dice or with `dice` rolled at the table.

        An illegal move changes nothing. Too few typed dice raise DieNeeded, which names the next.
        """
        kind = self._move(move)
        event = Event(move, kind.spelled(kind.located(details, self._latest)))
        if dice is None:
            state = self._rolled(event)
        else:
            state = self.replay(self._with_typed(dice, self._latest, event))
        if move == SET_UP and self.given_rules.differences and state.rules is type(state).rules:
            raise RuleError("The set-up drops the house rules. Give its state rules=rules.")
        return state

    @property
    def largest_die(self) -> int:
        """The most sides of any die that the scenario's tables, or these rules, call for."""
        rules = (*self.tables, *self.given_rules._asdict().values())
        pools = (rule if isinstance(rule, Pool) else getattr(rule, "dice", None) for rule in rules)
        return max([6, *(pool.sides for pool in pools if isinstance(pool, Pool))])

    def apply(self, move: Move, before: S, dice: Dice, details: Mapping[str, Any]) -> S:
        """The state after a move. Override this for what every move of a scenario must do."""
        before.require_not_over()
        after: S = move(before.changed(log=()), dice, details)
        if not isinstance(after, State):
            raise TypeError(f"The move {move.name} must return the next state.")
        return after.finished(before)

    def replay(self, event: Event) -> S:
        """Make a move with exactly the dice that its event holds."""
        if self.correctable and event.move == CORRECT:
            self._history.correct(event, self._after_recorded, self._play_again)
            return self._added(event)
        state = self._after_recorded(self._latest, event)
        return self._add(event._replace(typed=event.typed and bool(event.dice)), state)

    def correct(
        self,
        entry: parse.Whole,
        move: str | None = None,
        /,
        dice: TypedDice | None = None,
        **details: Any,
    ) -> None:
        """Change some details of one entry, or put another move there. Later entries are kept.

        The entry keeps its dice, though `dice` can mend any that were typed.
        """
        number, event, _ = self.entry(entry)
        before = next((each.state for each in self.entries() if each.number < number), None)
        if dice is not None and own_dice(event):
            raise RuleError("The game rolled that entry's dice, so they stand.")
        if move is not None:
            event = event._replace(move=move, details={})
        kind = self._move(event.move)
        details = kind.spelled({**event.details, **kind.located(details, before)})
        event = event._replace(details=details)
        self.set_entry(number, event if dice is None else self._with_typed(dice, before, event))

    def strike_out(self, entry: parse.Whole) -> None:
        """Take one entry out of the log. Later entries are kept."""
        self.set_entry(self.entry(entry).number, None)

    def set_entry(self, number: int, event: Event | None) -> None:
        """Make an entry this event, or none. This is itself an event, which undo takes back."""
        if not self.correctable:
            raise RuleError("This scenario's log cannot be corrected. Use undo.")
        self.replay(correction(number, event))

    def carried_over(self, event: Event, was: S, now: S) -> Event:
        """The move that means, after a correction, what this one meant. It was made in `was`."""
        return event

    def remember(self, event: Event) -> None:
        """Called as each move is made or loaded, to `note` what no undo may take back."""

    def undo(self) -> None:
        """Take back the last move. Making it again rolls the same dice."""
        if self.to_undo is None:
            raise RuleError("There is nothing to undo.")
        self.seek(self.played - 1)

    def redo(self) -> None:
        """Bring back the last move that was undone."""
        if self.to_redo is None:
            raise RuleError("There is nothing to redo.")
        self.seek(self.played + 1)

    def seek(self, played: int) -> None:
        """Undo or redo until this many events are in force."""
        most = len(self._history.events)
        self._history.played = parse.whole(played, "The number of events played", 1, most)
        self._changed(self.played)

    @property
    def _dice_position(self) -> int:
        return self.first_die + self._history.dice_rolled

    @property
    def _latest(self) -> S | None:
        return self.state if self.played else None

    def _move(self, name: str) -> Move:
        if not isinstance(name, str) or name not in self.move_types:
            raise RuleError(f"This scenario has no move called {parse.quoted(name)}.")
        return self.move_types[name]

    def _after(self, before: S | None, event: Event, dice: Dice) -> S:
        move = self._move(event.move)
        if (move.name == SET_UP) != (before is None):
            raise RuleError("A game is set up once, before any other move.")
        if before is None:
            return cast(S, move(self.given_rules, dice, event.details))
        return self.apply(move, before, dice, event.details)

    def _rolled(self, event: Event) -> S:
        """Make a move with the game's own dice."""
        rolled: list[int] = []
        self.dice.position, self.dice.record = self._dice_position, rolled
        try:
            state = self._after(self._latest, event, self.dice)
        finally:
            self.dice.position, self.dice.record = self._dice_position, None
        return self._add(event._replace(dice=tuple(rolled)), state)

    def _with_typed(self, dice: TypedDice, before: S | None, event: Event) -> Event:
        """An event with dice from the table. How text reads depends on how large a die may be."""
        if isinstance(dice, list | tuple):  # as from a panel; only a larger die needs the trial
            with suppress(RuleError):
                return event._replace(dice=read_dice(dice, self.largest_die), typed=True)
        trial = Dice.replaying(())  # which finds any large die that no table has
        with suppress(RuleError):
            trial.script = read_dice(dice, MAX_SIDES)
        with suppress(RuleError):
            self._after(before, event, trial)
        sides = max(self.largest_die, trial.largest_asked)
        return event._replace(dice=read_dice(dice, sides), typed=True)

    def _after_recorded(self, before: S | None, event: Event) -> S:
        dice = Dice.replaying(event.dice)
        state = self._after(before, event, dice)
        if dice.position < len(event.dice):
            taken = f"{dice.position} {'die' if dice.position == 1 else 'dice'}"
            raise RuleError(f"That takes {taken}, but was given {len(event.dice)}.")
        return state

    def _play_again(self, entry: Entry[S], was: S, now: S) -> Entry[S]:
        try:
            event = self.carried_over(entry.event, was, now)
            return Entry(entry.number, event, self._after_recorded(now, event))
        except RuleError as error:
            raise RuleError(
                f"That would make a later entry illegal: “{self.describe(entry)}” {error}"
            ) from None

    def _add(self, event: Event, state: S) -> S:
        self._history.add(event, state)
        return self._added(event)

    def _added(self, event: Event) -> S:
        state, entry = self.state, self._history.edits[-1].new
        self._changed(event)
        if entry:
            self.remember(entry.event)
        return state

    def _changed(self, change: Change) -> None:
        self.dice.position = self._dice_position
        for listener in tuple(self.listeners):
            listener(change)


def _method(move: Move, shows_state: bool) -> Callable[..., Any]:
    """A move as a method. In a game with secrets it returns nothing for a notebook to show."""
    parameter = inspect.Parameter
    signature = inspect.Signature(
        [
            parameter("self", parameter.POSITIONAL_ONLY),
            *(each.replace(annotation=each.empty) for each in move.parameters.values()),
            parameter("dice", parameter.KEYWORD_ONLY, default=None),
        ]
    )
    names = list(move.parameters)

    def method(game: Game[Any, Any], /, *args: Any, **details: Any) -> Any:
        if len(args) > len(names):
            raise TypeError(f"{move.name} takes {', '.join(names) or 'no details'}, and dice=.")
        state = game.play(move.name, **dict(zip(names, args, strict=False)), **details)
        return state if shows_state else None

    method.__name__, method.__doc__ = move.name, move.function.__doc__
    vars(method)["__signature__"] = signature
    return method
