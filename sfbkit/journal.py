"""The autosave's text: a save's header, then a line for each move, undo, redo or note.

It only ever grows at the end, so saving costs the same late in a game, and a write that is
interrupted can spoil nothing but its own line.
"""

import json
import re
from typing import NamedTuple

from . import parse, saves
from .game import Change, Notes
from .history import Event
from .parse import RuleError

MAX_LENGTH = 3 * saves.MAX_BYTES  # in ASCII, a character takes up to three times its bytes


class Opened(NamedTuple):
    """A journal's game, the format of its last line, and any line that stopped it, and why."""

    game: saves.AnyGame
    format: int
    damaged_line: int | None = None
    cause: str = ""


def line(change: Change) -> str:
    if isinstance(change, Event):
        return _line(saves.write_event(change))
    return _line({"notes": change.changed} if isinstance(change, Notes) else change)


def format_line() -> str:
    """The line that lets a journal of an older format go on in today's."""
    return _line({"sfbkit_format": saves.FORMAT})


def dumps(game: saves.AnyGame) -> str:
    """A whole journal, which keeps the moves that redo could bring back."""
    changes: list[Change] = [*game.events, *game.undone, game.played]
    return _line(saves.write_header(game)) + "".join(map(line, changes))


def read(text: str) -> Opened:
    """The game as of the journal's last good line. It needs a good header and set-up."""
    if not isinstance(text, str):
        raise RuleError(f"An autosave is text; got {parse.quoted(text)}.")
    if len(text) > MAX_LENGTH:
        raise RuleError(f"An autosave cannot be larger than {MAX_LENGTH // 10**6} MB.")
    lines = re.finditer(r"\S.*\n?", text)
    first = next(lines, None)
    header = parse.record(saves.read_json(first[0] if first else ""), "An autosave")
    game, saved_format = saves.read_header(header)
    for entry in lines:
        try:
            saved_format = _apply(game, entry[0], saved_format)
        except saves.NewerFormatError:
            raise
        except RuleError as error:
            number = text.count("\n", 0, entry.start()) + 1
            if not game.played:
                raise RuleError(
                    f"Its set-up, on line {number}, is cut short or damaged. {error}"
                ) from None
            return Opened(game, saved_format, number, str(error))
    if not game.played:
        raise RuleError("The autosave was cut short before its set-up.")
    return Opened(game, saved_format)


def _apply(game: saves.AnyGame, entry: str, saved_format: int) -> int:
    """Make one line's change, and return the format of the next line."""
    match saves.read_json(entry):
        case {"move": _} as event:
            saves.replay(game, event, saved_format)
        case {"notes": notes}:
            game.note(**parse.record(notes, "The game's notes"))
        case {"sfbkit_format": version}:
            return saves.read_format({"sfbkit_format": version})
        case int(played) if entry.endswith("\n"):  # or it may have lost a digit
            game.seek(played)
        case _:
            raise RuleError("That is no line of an autosave.")
    return saved_format


def _line(value: object) -> str:
    # ASCII, so that bytes, Python and JavaScript all agree on a journal's length.
    return json.dumps(value, separators=(",", ":")) + "\n"
