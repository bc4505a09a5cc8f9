"""Values that never change, whose type hints say how to read them from typing or from a file."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from copy import copy
from decimal import Decimal
from enum import Enum, StrEnum
from fractions import Fraction
from functools import cache, cached_property, partial
from numbers import Real
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from . import display, parse
from .dice import Pool
from .hexes import Hex
from .parse import RuleError

MAX_DEPTH = 12
MAX_TEXT_LENGTH = 500

Reader = Callable[[object], Any]

_new, _set = object.__new__, object.__setattr__


class Field(NamedTuple):
    """A value's name in messages, and its limits: `Annotated[int, Field("Speed", 0, 32)]`.

    The limits are on a number's size, a text's length or a list's entries. `read` replaces the
    reading that the type would give.
    """

    label: str
    low: int = 0
    high: int | None = None
    read: Reader | None = None


class Named(StrEnum):
    """A choice among names, which each member equals."""

    @classmethod
    def parse(cls, value: object, what: str = "") -> Self:
        """A member, however its name is capitalised or spaced."""
        if isinstance(value, cls):
            return value
        return cls(parse.one_of(value, what or f"A {cls.__name__.lower()}", cls))


class Value:
    """Something that never changes. It equals another that was made from the same arguments."""

    def _asdict(self) -> dict[str, Any]:
        """The arguments that would make it again."""
        raise NotImplementedError

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some arguments changed."""
        return type(self)(**self._asdict() | changes)

    def __setattr__(self, name: str, value: object) -> None:
        raise dataclasses.FrozenInstanceError(f"A {type(self).__name__} never changes.")

    def __eq__(self, other: object) -> bool:
        same_kind = isinstance(other, Value) and type(other) is type(self)
        return self is other or (same_kind and self._asdict() == other._asdict())  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(tuple(v for v in self._asdict().values() if not isinstance(v, dict)))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str | None:
        return display.html(self)


def _default(field: dataclasses.Field[Any]) -> Any:
    make = field.default_factory
    return field.default if make is dataclasses.MISSING else make()


class _Signature:
    """Gives `help` and Tab a record's fields, which its one `__init__` would hide."""

    def __get__(self, instance: object, kind: Any) -> inspect.Signature:
        new = inspect.Parameter
        parameters = [
            new(
                field.name,
                new.KEYWORD_ONLY if field.kw_only else new.POSITIONAL_OR_KEYWORD,
                default=new.empty if (given := _default(field)) is dataclasses.MISSING else given,
            )
            for field in (() if kind is Record else dataclasses.fields(kind))
        ]
        return inspect.Signature(sorted(parameters, key=lambda each: each.kind))


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Record(Value):
    """A frozen dataclass that reads each field by its type hint, then calls `__post_init__`.

    >>> class Rack(Record):
    ...     spaces: Annotated[int, Field("A rack's size", 1, 12)] = 4
    >>> Rack(" 6 ")
    Rack(spaces=6)
    """

    __signature__ = _Signature()
    _field_types: ClassVar[dict[str, dataclasses.Field[Any]]]
    _cached_names: ClassVar[set[str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # The methods here serve every record. Compiling them for each would slow a page's start.
        dataclasses.dataclass(cls, init=False, repr=False, eq=False)
        fields = vars(cls)["__dataclass_fields__"]
        for name, default in vars(cls).items():  # a subclass need not repeat a field's hint
            unhinted = name in fields and name not in inspect.get_annotations(cls)
            if unhinted and not hasattr(default, "__get__"):
                fields[name] = copy(fields[name])
                fields[name].default, fields[name].default_factory = default, dataclasses.MISSING
        in_order = sorted(dataclasses.fields(cls), key=lambda field: bool(field.kw_only))  # type: ignore[arg-type]
        cls._field_types = {field.name: field for field in in_order}
        members = (item for base in cls.__mro__ for item in vars(base).items())
        cached = {name for name, member in members if isinstance(member, cached_property)}
        cls._cached_names = cached - cls._field_types.keys()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kind: Any = type(self)
        given = dict(zip(kind._field_types, args, strict=False), **kwargs)
        if len(given) < len(args) + len(kwargs) or given.keys() - kind._field_types.keys():
            raise TypeError(f"{kind.__name__} takes each of: {', '.join(kind._field_types)}, once.")
        for name, field in kind._field_types.items():
            value = given[name] if name in given else _default(field)
            if value is dataclasses.MISSING:
                raise TypeError(f"{kind.__name__} needs its {name}.")
            if type(value) is str and value == field.default:
                value = field.default
            trusted = name not in given or value is field.default
            vars(self)[name] = value if trusted else _readers(kind)[name](value)
        self.__post_init__()

    def __post_init__(self) -> None:
        """Check the fields against each other."""

    def changed(self, /, **fields: Any) -> Self:
        """A quick copy for a move to return. Unlike `replace`, it reads and checks nothing."""
        kind, old = type(self), self.__dict__
        values = {**old, **fields}
        if len(values) != len(old):
            raise TypeError(f"{kind.__name__} has no {min(values.keys() - old)}.")
        if kind._cached_names:
            values = {name: v for name, v in values.items() if name not in kind._cached_names}
        new: Self = _new(kind)
        _set(new, "__dict__", values)
        return new

    def _asdict(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in self._field_types}

    def __eq__(self, other: object) -> bool:
        """As for any Value, but it stops at the first field that differs."""
        if self is other or type(other) is not type(self):
            return self is other
        ours, theirs = self.__dict__, other.__dict__
        for name in self._field_types:
            if ours[name] is not theirs[name] and ours[name] != theirs[name]:
                return False
        return True

    __hash__ = Value.__hash__


def plain(value: Any, depth: int = 0) -> Any:
    """A value in the types that JSON has, spelled so that its `reader` takes it back."""
    if value is None or (kind := type(value)) in (bool, int, str):
        return value
    if isinstance(value, (Named, Pool)):
        return str(value)
    if depth > MAX_DEPTH:
        raise RuleError("A value is nested too deeply.")
    if isinstance(value, Record):
        return {name: plain(part, depth + 1) for name, part in value._asdict().items()}
    if kind is frozenset and all(issubclass(each, Named) for each in set(map(type, value))):
        return sorted(map(str, value))  # an editor stores dozens of these at each tap
    if kind in (list, tuple, set, frozenset):
        parts = [plain(part, depth + 1) for part in parse.items(value, "A list")]
        return parts if kind in (list, tuple) else sorted(parts, key=str)
    if isinstance(value, Enum):
        return value.name if len(value.name) == 1 else value.name.lower().replace("_", " ")
    if (own := parse.native(value)) is not value:
        return plain(own, depth)
    if isinstance(value, Fraction | float | Decimal):
        exact = parse.amount(value, "An amount", low=-parse.MAX_AMOUNT)
        return int(exact) if exact.denominator == 1 else parse.number(exact)
    if isinstance(value, Hex):
        return str(value) if value.on_map else list(value)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(part, depth + 1) for key, part in parse.record(value, "A value").items()}
    if isinstance(value, list | tuple | set | frozenset):  # a subclass of one
        return plain(list(value) if isinstance(value, list | tuple) else set(value), depth)
    raise RuleError(f"A game cannot record {parse.quoted(value)}.")


def unwrapped(hint: Any) -> tuple[Any, tuple[Any, ...], bool]:
    """A type hint's bare type, its annotations, and whether it allows None."""
    if (origin := None if isinstance(hint, type) else get_origin(hint)) is Annotated:
        kind, marks, optional = unwrapped(hint.__origin__)
        return kind, (*hint.__metadata__, *marks), optional
    if origin in (Union, UnionType):
        kinds = [kind for kind in get_args(hint) if kind is not NoneType]
        if kinds[1:]:
            kinds = [Real if all(kind in (int, float, Fraction) for kind in kinds) else Any]
        kind, marks, _ = unwrapped(kinds[0])
        return kind, marks, NoneType in get_args(hint)
    return hint, (), False


def field_of(hint: Any, label: str, low: int = -parse.MAX_AMOUNT) -> Field:
    """A hint's own Field, or else one with this label and lower limit."""
    marks = unwrapped(hint)[1]
    return next((mark for mark in marks if isinstance(mark, Field)), Field(label, low))


def reader(hint: Any, label: str, low: int = -parse.MAX_AMOUNT) -> Reader:
    """The function that reads a value of this type, as people type it or as `plain` wrote it.

    >>> reader(tuple[Fraction, ...] | None, "The costs")(["1,5", 2])
    (Fraction(3, 2), Fraction(2, 1))
    """
    kind, _, optional = unwrapped(hint)
    field = field_of(hint, label, -parse.MAX_AMOUNT if kind is Real else low)
    read = field.read or _reader_of(kind, field)
    return (lambda value: None if value is None else read(value)) if optional else read


def options(kind: Any) -> tuple[str, ...]:
    """The spellings of a type that has only a few values."""
    if get_origin(kind) is Literal:
        return tuple(map(_spelling, get_args(kind)))
    return tuple(map(plain, kind)) if isinstance(kind, type) and issubclass(kind, Enum) else ()


def _spelling(value: object) -> str:
    return str(plain(value) if isinstance(value, Enum) else value)


def _reader_of(kind: Any, field: Field) -> Reader:
    origin, (what, low, high, _) = get_origin(kind), field
    if isinstance(origin, type) and issubclass(origin, Value):  # such as Table[int]
        kind = origin
    if origin in (tuple, list, set, frozenset):
        parts = get_args(kind)
        return partial(_read_list, origin, [reader(p, what) for p in parts if p is not ...], field)
    if origin is Literal:
        named = dict(zip(options(kind), get_args(kind), strict=True))
        spelled = bool, float, Enum
        return lambda v: parse.choice(_spelling(v) if isinstance(v, spelled) else v, what, named)
    if origin in (Mapping, dict):
        each = reader((*get_args(kind), Any, Any)[1], what)
        return lambda value: {key: each(part) for key, part in parse.record(value, what).items()}
    if kind is bool:
        return partial(parse.flag, what=what)
    if kind in (int, Fraction):
        read = parse.whole if kind is int else parse.amount
        return partial(read, what=what, low=low, high=parse.MAX_AMOUNT if high is None else high)
    if kind in (float, Real):
        exact = _reader_of(Fraction, field)
        return lambda value: _whole_or_float(exact(value)) if kind is Real else float(exact(value))
    if kind is str:
        return partial(parse.name, what=what, longest=high or MAX_TEXT_LENGTH)
    if kind in (Any, object) or not isinstance(kind, type):
        return lambda value: value
    if issubclass(kind, Named):
        return partial(kind.parse, what=what)
    if hasattr(kind, "parse") and not issubclass(kind, Value):
        return partial(kind.parse)
    if issubclass(kind, Enum):
        members = {plain(member): member for member in kind}
        return lambda value: kind(value) if value in [*kind] else parse.choice(value, what, members)
    return partial(_read_instance, kind, what)


def _whole_or_float(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _read_list(origin: type, readers: list[Reader], field: Field, value: object) -> object:
    entries = parse.items(value, field.label, field.high or parse.MAX_ITEMS)
    fewest = len(readers) if len(readers) > 1 else field.low
    if len(entries) < fewest or len(entries) > len(readers) > 1:
        exactly = len(readers) > 1 or fewest == field.high
        raise RuleError(
            f"{field.label} must have {fewest}{'' if exactly else ' or more'} "
            f"{'entry' if exactly and fewest == 1 else 'entries'}; got {len(entries)}."
        )
    return origin([readers[n % len(readers)](entry) for n, entry in enumerate(entries)])


def _read_instance(kind: Any, what: str, value: object) -> object:
    if not isinstance(value, Mapping):
        return parse.instance(value, what, kind)
    hints = _readers(kind) if hasattr(kind, "_fields") else {}  # a Value reads its own
    given = parse.record(value, what, *(kind._field_types if issubclass(kind, Record) else hints))
    try:
        return kind(**{name: hints[name](v) if hints else v for name, v in given.items()})
    except TypeError as error:
        raise RuleError(f"{what} has an entry too many or too few: {error}") from None


hints_of: Callable[[Any], dict[str, Any]] = cache(partial(get_type_hints, include_extras=True))


@cache
def _readers(kind: Any) -> dict[str, Reader]:
    hints = hints_of(kind)
    names = kind._field_types if issubclass(kind, Record) else hints
    return {name: reader(hints[name], f"“{name}”") for name in names}
