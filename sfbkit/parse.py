"""Read values as people type them, and put them into words.

Each reader takes anything, and returns a clean value or raises RuleError.
`what` is the value's name in the message, such as "BPV".
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeVar

T = TypeVar("T")

# What `amount` and `whole` read. numpy's and pandas's numbers work too.
Number = int | Fraction | float | Decimal | str
Whole = int | str

MAX_AMOUNT = 1_000_000
MAX_DIGITS = 40
MAX_NAME_LENGTH = 60
MAX_ITEMS = 10_000

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+|\d+/0*[1-9]\d*)")
_COMMA_COULD_GROUP_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_LARGEST_TERM = 10**MAX_DIGITS
_LONGEST_CHOICE = 1_000
_PLAIN_TYPES = frozenset({int, str, bool, tuple, list, frozenset})


class RuleError(ValueError):
    """Input or a move that the rules do not allow. The message names the cause."""


def native(value: Any) -> Any:
    """Python's own number or list for one of numpy's or pandas's. Theirs overflow in a Fraction."""
    if (kind := type(value)) in _PLAIN_TYPES:
        return value
    if kind is Fraction and not type(value.numerator) is type(value.denominator) is int:
        return Fraction(int(value.numerator), int(value.denominator))
    if not hasattr(kind, "__array__"):
        return value
    array = value.__array__()
    if array.ndim:
        return list(array)
    # A float32 of 0.1 means a tenth, as it prints, and not the longer float that it widens to.
    return float(str(value)) if array.dtype.kind == "f" else array.item()


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    value = native(value)
    if isinstance(value, str):
        text = f"“{value[:30].strip()}{'…' if len(value) > 30 else ''}”"
        return text.encode(errors="replace").decode()
    if value is None or isinstance(value, bool | float | Decimal):
        return str(value)[:30]
    if isinstance(value, Rational):
        return number(Fraction(value)) if _is_modest(value) else "a number that long"
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return f"a value of type {type(value).__name__}"


def number(value: Fraction | int) -> str:
    """An amount as text that `amount` reads back exactly: a decimal if it has one.

    >>> number(Fraction(7, 4)), number(Fraction(1, 3))
    ('1.75', '1/3')
    """
    if value.denominator == 1 or 10**6 % value.denominator:
        return str(value)
    return str(Decimal(value.numerator) / value.denominator)


def percent(chance: Fraction) -> str:
    """A chance as a percentage that never rounds to impossible or to certain."""
    ways, whole = chance.as_integer_ratio()
    if 0 < 1000 * ways < whole:
        return "<0.1%"
    if 0 < 1000 * (whole - ways) < whole:
        return ">99.9%"
    return f"{ways / whole:.1%}".replace(".0%", "%")


def rounded(value: Fraction | float) -> str:
    """A figure to at most two decimal places, or to three digits if it is less than 1."""
    near = float(value)
    if -1 < near < 1:
        return f"{near:.3g}"
    return f"{near:,.2f}".rstrip("0").rstrip(".")


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "hex"), counted(2, "hex"), counted(1200, "point")
    ('1 hex', '2 hexes', '1,200 points')
    """
    plural = "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def capitalised(words: str) -> str:
    """Words that start with a capital. Unlike `str.capitalize`, it leaves the rest alone."""
    return words[:1].upper() + words[1:]


def listed(names: Sequence[str]) -> str:
    """One or more names.

    >>> listed(["A"]), listed(["A", "B", "C", "D"])
    ('A', 'A, B, C and D')
    """
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def amount(value: object, what: str, low: int = 0, high: int = MAX_AMOUNT) -> Fraction:
    """An exact number from `low` to `high`.

    >>> amount(" 12,5 ", "BPVSE")
    Fraction(25, 2)
    """
    exact = _exact(value, what)
    if exact < low:
        limit = "negative" if low == 0 else f"less than {low:,}"
        raise RuleError(f"{what} cannot be {limit}; got {quoted(exact)}.")
    if exact > high:
        raise RuleError(f"{what} cannot be more than {high:,}; got {quoted(exact)}.")
    return exact


def whole(value: object, what: str, low: int = 0, high: int = MAX_AMOUNT) -> int:
    """A whole number from `low` to `high`."""
    if type(value) is str and len(value) < MAX_DIGITS and value.isdecimal():
        value = int(value)
    if type(value) is int and low <= value <= high:
        return value
    exact = _exact(value, what)
    if exact.denominator != 1 or not low <= exact <= high:
        raise RuleError(
            f"{what} must be a whole number from {low:,} to {high:,}; got {quoted(exact)}."
        )
    return int(exact)


def one_of(value: object, what: str, names: Iterable[str]) -> str:
    """The name that was typed, as it is spelled among these."""
    return choice(value, what, {name: name for name in names})


def choice(value: object, what: str, options: Mapping[str, T]) -> T:
    """The option whose name was typed, whatever its letter case, spacing or hyphens."""
    if type(native(value)) is int and quoted(value) in options:
        return options[quoted(value)]
    if isinstance(value, str) and len(value) <= _LONGEST_CHOICE:
        if value in options:
            return options[value]
        typed = folded(value)
        for option_name, option in options.items():
            if folded(option_name) == typed:
                return option
    raise RuleError(f"{what} must be one of: {', '.join(options)}; got {quoted(value)}.")


def flag(value: object, what: str) -> bool:
    """Yes or no."""
    if isinstance(value := native(value), bool):
        return value
    return choice(value, what, {"yes": True, "no": False, "true": True, "false": False})


def name(value: object, what: str, longest: int = MAX_NAME_LENGTH) -> str:
    """One line of a player's own text, with its spacing tidied."""
    if not isinstance(value, str):
        raise RuleError(f"{what} must be text; got {quoted(value)}.")
    tidy = " ".join(value.split(maxsplit=longest))
    if not tidy.strip("\u200b\u200c\u200d\u2060\ufeff "):  # these have no width
        raise RuleError(f"{what} is empty.")
    if len(tidy) > longest:
        raise RuleError(f"{what} cannot be longer than {longest} characters.")
    if re.search("[\x00-\x1f\x7f\ud800-\udfff]", tidy):
        raise RuleError(f"{what} holds a character that cannot be shown.")
    return tidy


def items(value: object, what: str, most: int = MAX_ITEMS) -> tuple[object, ...]:
    """A list of at most `most` things, each still to be read."""
    if not isinstance(value := native(value), list | tuple | set | frozenset | range):
        raise RuleError(f"{what} must be a list; got {quoted(value)}.")
    if len(value) > most:
        raise RuleError(f"{what} cannot have more than {most:,} entries.")
    return tuple(value)


def instance(value: object, what: str, kind: type[T]) -> T:
    """A value that must already be of one kind."""
    if not isinstance(value, kind):
        raise RuleError(f"{what} must be given as {kind.__name__}(…); got {quoted(value)}.")
    return value


def record(value: object, what: str, *known: str) -> dict[str, object]:
    """A dictionary with text keys. If any keys are `known`, it may have no others."""
    if not isinstance(value, Mapping):
        raise RuleError(f"{what} must be a set of named values; got {quoted(value)}.")
    for key in value:
        if not isinstance(key, str) or (known and key not in known):
            raise RuleError(f"{what} has an unknown entry, {quoted(key)}.")
    return dict(value)


def _exact(value: object, what: str) -> Fraction:
    value = native(value)
    if type(value) is Fraction and _is_modest(value):
        return value
    if isinstance(value, float | Decimal):
        # The shortest decimal is what was typed: 0.1 means a tenth, not its binary neighbour.
        decimal = Decimal(str(value))
        if len(str(decimal)) > 2 * MAX_DIGITS:
            raise RuleError(f"{what} has too many digits.")
        if decimal.is_finite() and abs(decimal.adjusted()) < MAX_DIGITS:
            value = Fraction(decimal)
    if isinstance(value, Rational) and not isinstance(value, bool):
        if not _is_modest(value):
            raise RuleError(f"{what} has too many digits.")
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str):
        text = value.strip().replace("\N{MINUS SIGN}", "-")
        if not text:
            raise RuleError(f"{what} is empty; type a number.")
        # Each term has the whole allowance, so that any amount once accepted can be read back.
        if max(map(len, text.removeprefix("-").split("/", 1))) > MAX_DIGITS:
            raise RuleError(f"{what} is too long to be a number.")
        if _COMMA_COULD_GROUP_THOUSANDS.fullmatch(text):
            raise RuleError(
                f"{what} {quoted(text)} could mean {text.replace(',', '')} or "
                f"{text.replace(',', '.')}; type the one you mean."
            )
        if _NUMBER.fullmatch(text):
            return Fraction(text.replace(",", "."))
    raise RuleError(f"{what} must be a number; got {quoted(value)}.")


def _is_modest(value: Rational) -> bool:
    return bool(max(abs(int(value.numerator)), int(value.denominator)) < _LARGEST_TERM)


def folded(text: str) -> str:
    """Text without the letter case, spacing and hyphens that a typed name may differ in."""
    return re.sub(r"[\s_-]+", "", text).casefold()
