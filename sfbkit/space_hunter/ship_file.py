"""A ship sheet as a file, and the one that the book comes with."""

import json
from fractions import Fraction

from .. import parse, saves
from ..parse import RuleError
from ..records import plain, reader
from .ship import Ship, Weapon

KEY = "space_hunter_ship"
MAX_BYTES = 500_000

# Every figure here is invented, and none comes from an SSD or from the game's weapon charts.
EXAMPLE_SHIP = Ship(
    name="Invented ship",
    bpv=Fraction(125),
    speed=16,
    turn_mode=3,
    shields=[25, 20, 15, 15, 15, 20],
    internals=50,
    weapons=[
        Weapon(
            """Die, 0-2, 3-5, 6-9, 10-14
               1-2,   7,   5,   4,     2
               3-4,   5,   4,   2,     1
               5-6,   3,   2,   1,     0""",
            count=10,
            name="Ray",
        ),
        Weapon(
            """Die, 0-3, 4-7, 8-11
               1-2,  14,  14,   14
               3-4,  14,  14,    0
               5,    14,   0,    0
               6,     0,   0,    0""",
            count=5,
            turns=2,
            name="Bolt",
        ),
    ],
)


def dumps_ship(ship: Ship) -> str:
    """A ship sheet as the text of a file."""
    figures = plain(parse.instance(ship, "The ship", Ship))
    given = {name: value for name, value in figures.items() if value is not None}
    return json.dumps({"sfbkit_format": saves.FORMAT, KEY: given}, indent=1) + "\n"


def loads_ship(text: str | bytes) -> Ship:
    """The ship in a sheet's file.

    >>> loads_ship(dumps_ship(EXAMPLE_SHIP)) == EXAMPLE_SHIP
    True
    """
    if isinstance(text, str | bytes) and len(text) > MAX_BYTES:
        raise RuleError(f"A ship sheet cannot be larger than {MAX_BYTES // 1000} kB.")
    return read_ship(saves.read_json(text, "ship sheet"))


def read_ship(document: object) -> Ship:
    """The ship in a file that `saves.read_json` has read."""
    if not isinstance(document, dict) or KEY not in document:
        if isinstance(document, dict) and "sfbkit_format" in document:
            raise RuleError(
                "The file is not a ship sheet, but a game or house rules. "
                "Open it on its Play page, with “Import a game”."
            )
        raise RuleError(f"The file is not a ship sheet: it has no “{KEY}”.")
    saves.read_format(document)
    parse.record(document, "The ship sheet", "sfbkit_format", KEY)
    ship: Ship = reader(Ship, "The ship")(parse.record(document[KEY], "The ship"))
    return ship
