"""States, their log lines, and the moves that lead from one state to the next."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, get_args, get_type_hints

from . import parse
from .dice import Dice
from .hexes import Hex
from .parse import RuleError
from .records import Reader, Record, field_of, options, plain, reader, unwrapped
from .rules import Rules

F = TypeVar("F", bound=Callable[..., Any])

# The default of a detail that may be left out while there is only one thing that it could be.
ONLY: Any = None


class Line(NamedTuple):
    """One line of a game's log. Impulse 0 is the time before a turn's first impulse."""

    turn: int
    impulse: int
    kind: str
    text: str
    rule: str = ""
    dice: tuple[int, ...] = ()
    piece: str | None = None  # the counter that it is about
    hex: Hex | None = None  # the hex that its text names


class State(Record):
    """A whole game at one moment. A scenario adds its own fields, each with a default.

    A move returns a copy, made with `changed`, `logged` or `ended`.
    """

    keeps_log: ClassVar[bool] = True  # and a paper map; a simulation is far quicker without

    rules: Rules = field(default=Rules(), kw_only=True)
    log: tuple[Line, ...] = field(default=(), kw_only=True)  # of the move that led here
    ending: str | None = field(default=None, kw_only=True)

    @property
    def when(self) -> tuple[int, int]:
        """The turn and the impulse."""
        return 1, 0

    @property
    def last_move(self) -> str:
        """The move that led here, in words."""
        return " ".join(line.text for line in self.log)

    def logged(
        self,
        text: str,
        rule: str = "",
        *,
        kind: str = "note",
        dice: Iterable[int] = (),
        piece: str | None = None,
        hex: Hex | None = None,
    ) -> Self:
        """This state, with one more line in its log, by the rule of that number."""
        if not self.keeps_log:
            return self
        line = Line(*self.when, kind, text, rule, tuple(dice), piece, hex)
        return self.changed(log=(*self.log, line))

    def ended(self, text: str, rule: str = "") -> Self:
        """This state, with the game over for the reason given."""
        return self.changed(ending=text).logged(text, rule, kind="ending")

    def require_not_over(self) -> None:
        if self.ending:
            raise RuleError("The game is over. Undo to play on.")

    def opened(self) -> Self:
        """This state as a game's first."""
        return self

    def finished(self, before: Self) -> Self:
        """This state as a move from `before` leaves it."""
        return self

    def summary(self) -> str:
        """How the game stands, in a few words that hold no secret."""
        return self.ending or "under way"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"


class Lookup(NamedTuple):
    """Marks a detail that is read against the state, as a unit's name is.

    `spell` gives what a save records of the value given, and `options` what a menu offers.
    """

    read: Callable[[Any, Any], Any]
    spell: Callable[[Any], object] = lambda value: getattr(value, "name", value)
    options: Callable[[Any], Iterable[str]] | None = None


class Detail(NamedTuple):
    """One parameter of a move: an argument of its method, and a field of its form and its save."""

    label: str
    kind: Any
    default: Any
    read: Reader
    lookup: Lookup | None
    when_left_out: bool  # whether the lookup then finds the only one

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    def options(self, state: State) -> tuple[str, ...]:
        """Its possible values, if they are few."""
        offered = self.lookup and self.lookup.options
        return tuple(offered(state)) if offered else options(self.kind)


class Move:
    """A pure function from a state to the next, and what its signature says of its details."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name: str = function.__name__
        self.secret: bool = getattr(function, "secret", False)
        self.parameters = dict(list(inspect.signature(function).parameters.items())[1:])
        self._takes_dice = self.parameters.pop("dice", None) is not None

    @cached_property
    def details(self) -> dict[str, Detail]:
        """Its parameters, other than the state and the dice."""
        hints = get_type_hints(self.function, include_extras=True)
        details = {}
        for name, parameter in self.parameters.items():
            hint, default = hints.get(name, Any), parameter.default
            kind, marks, optional = unwrapped(hint)
            label = field_of(hint, f"The {name.replace('_', ' ')}").label
            lookup = next((mark for mark in marks if isinstance(mark, Lookup)), None)
            finds = bool(lookup) and default is ONLY and not optional
            details[name] = Detail(label, kind, default, reader(hint, label, low=0), lookup, finds)
        return details

    def located(self, given: Mapping[str, object], state: State | None) -> dict[str, object]:
        """Details, with each hex number read on the state's floating map, if it has one."""
        on_plane, details = getattr(state, "on_plane", Hex.parse), dict(given)
        for name, value in given.items():
            if value is None or not (detail := self.details.get(name)) or detail.lookup:
                continue
            if detail.kind is Hex:
                details[name] = on_plane(value)
            elif {*get_args(detail.kind)} - {...} == {Hex}:
                details[name] = list(map(on_plane, parse.items(value, detail.label)))
        return details

    def spelled(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Details as a save records them, however they were typed. None is one left out."""
        self._require_known(given)
        details = ((name, self.details[name], v) for name, v in given.items() if v is not None)
        return {n: plain(d.lookup.spell(v) if d.lookup else d.read(v)) for n, d, v in details}

    def __call__(self, state: Any, dice: Dice, given: Mapping[str, object]) -> Any:
        self._require_known(given)
        values: dict[str, object] = {"dice": dice} if self._takes_dice else {}
        for name, detail in self.details.items():
            if (value := given.get(name)) is not None or detail.when_left_out:
                lookup = detail.lookup
                values[name] = lookup.read(state, value) if lookup else detail.read(value)
            elif detail.required:
                raise RuleError(f"The move “{self.name}” needs its “{name}”.")
        return self.function(state, **values)

    def _require_known(self, given: Mapping[str, object]) -> None:
        if unknown := given.keys() - self.parameters.keys():
            raise RuleError(f"The move “{self.name}” takes no {parse.quoted(min(unknown))}.")


def move(function: F) -> F:
    """Mark a function as a move, so that a game which lists its module finds it.

    A move takes the state, then `dice` if it rolls any, then its details. The type hint of each
    detail says how it is read. The move returns the next state, or raises RuleError.
    """
    vars(function)["is_move"] = True
    return function


def secret_move(function: F) -> F:
    """Mark a function as a move that only its own side may see."""
    vars(function)["secret"] = True
    return move(function)


def moves_in(sources: Iterable[Any]) -> dict[str, Move]:
    """The moves of some functions and modules, by name. A later one replaces an earlier."""
    functions = []
    for source in sources:
        marked = [each for each in vars(source).values() if getattr(each, "is_move", 0) is True]
        functions += marked if inspect.ismodule(source) else [source]
    return {function.__name__: Move(function) for function in functions}
