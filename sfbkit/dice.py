"""Dice: unpredictable, seeded, or typed in from the table."""

import os
import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from . import parse
from .parse import RuleError

FACES = (1, 2, 3, 4, 5, 6)
USUAL_SIDES = (1, 2, 3, 4, 6, 8, 10, 12, 20, 100)
MAX_SIDES = 10_000
MAX_TYPED_DICE = 100_000
MAX_DICE_IN_POOL = 20

TypedDice = str | int | Sequence[int]  # what `read_dice` reads


class DieNeeded(RuleError):  # noqa: N818 - a request as much as an error
    """The typed dice ran out. `purpose` says what the next one is for."""

    def __init__(self, purpose: str, sides: int) -> None:
        super().__init__(f"Another die is needed{f', for {purpose}' if purpose else ''}.")
        self.purpose = purpose
        self.sides = sides


def read_die(value: object, what: str = "A die") -> int:
    """One six-sided die."""
    return parse.whole(value, what, 1, 6)


def read_dice(value: object, sides: int = 6) -> tuple[int, ...]:
    """Dice, as a list or as text with any separator. Dice of up to nine sides need none.

    >>> read_dice("3,4 61"), read_dice("12, 3", sides=20)
    ((3, 4, 6, 1), (12, 3))
    """
    value = parse.native(value)
    if isinstance(value, set | frozenset):
        raise RuleError("The dice must be in order, as a list; a set has no order.")
    if type(value) is int:
        value = str(parse.whole(value, "The dice", high=10**parse.MAX_DIGITS))  # 34 is 3 and 4
    if isinstance(value, str):
        if len(value) > 4 * MAX_TYPED_DICE:
            raise RuleError(f"The dice cannot have more than {MAX_TYPED_DICE:,} entries.")
        # A hyphen parts two dice in "3-4", but is a minus sign in "-3".
        spaced = re.sub(r"(?<=\d)\s*-(?=\s)|(?<=\d)-|[\s,;/+|&()\[\]\ufeff]", " ", value)
        if stray := re.search(r"[^\d ]+\d*", spaced):
            raise RuleError(
                f"Dice are digits from 1 to {sides}, such as 3 4; got {parse.quoted(stray[0])}."
            )
        value = re.findall(r"\d" if sides < 10 else r"\d+", spaced)
        if sides >= 10 and (run := next((n for n in value if float(n) > sides), None)):
            raise RuleError(
                f"No die has {parse.quoted(run)}. With a d{sides} in play, put spaces between dice."
            )
    faces = parse.items(value, "The dice", MAX_TYPED_DICE)
    return tuple(parse.whole(face, "A die", 1, sides) for face in faces)


def _read_sides(value: object) -> int:
    return parse.whole(value, "The number of sides", 1, MAX_SIDES)


class Dice:
    """A stream of dice. The same seed gives the same dice in every release and on every machine.

    Each die depends only on the seed and on `position`, so a game can rewind the stream to undo.

    >>> Dice(seed=7).rolls(4) == Dice(seed=7).rolls(4)
    True
    >>> Dice.scripted("3 4").rolls(2)
    (3, 4)
    """

    def __init__(self, seed: int | str | None = None) -> None:
        if seed is None:
            seed = os.urandom(16).hex()
        elif isinstance(parse.native(seed), int):
            seed = str(parse.whole(seed, "The seed", -(10**39), 10**39))
        self.seed = parse.name(seed, "The seed", longest=200)
        self.script: tuple[int, ...] | None = None
        self.position = 0
        self.largest_asked = 0  # the most sides that a script has been asked for
        self.record: list[int] | None = None  # while set, collects each result

    @classmethod
    def given(cls, dice: "Dice | None") -> "Dice":
        """The dice that a caller gave, or unpredictable ones for None."""
        if not isinstance(dice, Dice | None):
            raise RuleError(
                f"The dice must be Dice, such as Dice(seed=1); got {parse.quoted(dice)}."
            )
        return dice or cls()

    @classmethod
    def scripted(cls, dice: TypedDice, sides: parse.Whole = 6) -> "Dice":
        """Dice that were rolled at the table, given in order. The largest has `sides` sides."""
        return cls.replaying(read_dice(dice, _read_sides(sides)))

    @classmethod
    def replaying(cls, results: tuple[int, ...]) -> "Dice":
        """Recorded results, which may include draws from a cup of more than six chits."""
        dice = cls(seed="script")
        dice.script = results
        return dice

    def roll(self, purpose: str = "", sides: int = 6) -> int:
        """One die, or one of `sides` chits. `purpose` names it if it has to be asked for."""
        if isinstance(purpose, int):
            raise RuleError(f"Give a die's sides by name, as in roll(sides={purpose}).")
        sides = _read_sides(sides)
        if self.script is None:
            digest = sha256(f"{self.seed}:{self.position}".encode()).digest()
            result = int.from_bytes(digest) % sides + 1
        else:
            self.largest_asked = max(self.largest_asked, sides)
            if self.position >= len(self.script):
                raise DieNeeded(purpose, sides)
            what = f"A die for {purpose}" if purpose else "A die"
            result = parse.whole(self.script[self.position], what, 1, sides)
        self.position += 1
        if self.record is not None:
            self.record.append(result)
        return result

    def rolls(self, count: int, purpose: str = "") -> tuple[int, ...]:
        """Several six-sided dice."""
        return tuple(self.roll(purpose) for _ in range(parse.whole(count, "The number of dice")))

    def __repr__(self) -> str:
        # The seed would give away every secret roll.
        return f"<Dice: {self.position} rolled>"


class Pool(NamedTuple):
    """Some dice of one kind, to be added up.

    >>> two_dice = Pool.parse("2D6")
    >>> str(two_dice), two_dice.totals, two_dice.ways()[7]
    ('2d6', range(2, 13), 6)
    """

    dice: int
    sides: int

    @classmethod
    def parse(cls, value: object) -> "Pool":
        """A pool from its usual spelling, such as "2d6" or "d8"."""
        if isinstance(value, Pool):
            return value
        found = re.fullmatch(r"(\d*) ?d ?(\d+)", parse.name(value, "The dice"), re.IGNORECASE)
        if not found:
            raise RuleError(f"Dice are written like 2d6 or d8; got {parse.quoted(value)}.")
        return cls(
            parse.whole(found[1] or 1, "The number of dice", 1, MAX_DICE_IN_POOL),
            _read_sides(found[2]),
        )

    @property
    def totals(self) -> range:
        return range(self.dice, self.dice * self.sides + 1)

    def roll(self, dice: Dice, purpose: str = "") -> tuple[int, ...]:
        return tuple([dice.roll(purpose, self.sides) for _ in range(self.dice)])

    def roll_unless_fixed(self, dice: Dice, purpose: str = "") -> tuple[int, ...]:
        """As `roll`, but one-sided dice leave nothing to roll, or to ask a player for."""
        return (1,) * self.dice if self.sides == 1 else self.roll(dice, purpose)

    def ways(self) -> dict[int, int]:
        """The number of ways to roll each total."""
        ways, gap = [1], [0] * self.sides
        for _ in range(self.dice):  # each new count is the sum of the `sides` before it
            running = list(accumulate(gap + ways + gap[1:]))
            ways = list(map(sub, running[self.sides :], running))
        return dict(zip(self.totals, ways, strict=True))

    def __str__(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}"

    def __repr__(self) -> str:
        return f"<{self}>"
