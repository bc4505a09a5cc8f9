"""The save file: a versioned, readable JSON document. docs/save-format.md describes it."""

import importlib
import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, TypeVar, cast

from . import parse
from .dice import MAX_SIDES, MAX_TYPED_DICE, Dice
from .game import GAME_TYPES, Game
from .history import MAX_EVENTS, Event, as_json
from .parse import RuleError
from .records import plain, reader
from .rules import Rules

FORMAT = 3
MAX_BYTES = 35_000_000  # the most that a game's events can take, and room for all else
MAX_CONTAINERS = 8 * MAX_EVENTS
MAX_NESTING = 32

AnyGame = Game[Any, Any]
R = TypeVar("R", bound=Rules)

# A save names its scenario, never a module: opening a file cannot choose what code runs.
SCENARIO_MODULES = {
    "hunter-or-hunted": "sfbkit.hunter_or_hunted.game",
    "space-hunter": "sfbkit.space_hunter.game",
}
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


class NewerFormatError(RuleError):
    """A later version wrote the file, so it is not damaged, and must be left as it is."""


def dumps(game: AnyGame, side: str | None = None) -> str:
    """A game as the text of a save file. With `side`, only what that side may know."""
    if not isinstance(game, Game):
        raise RuleError(f"Only a game can be saved; got {parse.quoted(game)}.")
    header = write_header(game)
    events = None if side is None else game.events_seen_by(side)
    if events is None:
        events = game.events
    else:
        del header["dice"]  # the seed would give away every secret roll
        header.pop("notes", None)
        header["side"] = str(side).strip().lower()
    lines = [f'  "{key}": {as_json(value)},' for key, value in header.items()]
    moves = ",\n".join(f"    {as_json(write_event(event))}" for event in events)
    return "\n".join(["{", *lines, '  "events": [', moves, "  ]", "}", ""])


def loads(text: str | bytes) -> AnyGame:
    """The game in a save file, with the same dice to come. Every move is checked as it replays."""
    return read_game(read_json(text))


def read_game(data: object) -> AnyGame:
    """The game in a file that `read_json` has read."""
    document = parse.record(data, "A saved game")
    events = document.pop("events", None)
    game, saved_format = read_header(document)
    for number, event in enumerate(parse.items(events, "The list of events", MAX_EVENTS), 1):
        try:
            replay(game, event, saved_format)
        except RuleError as error:
            raise RuleError(f"Event {number} of the saved game is not legal. {error}") from None
    if not game.played:
        raise RuleError("The saved game has no events, not even its set-up.")
    return game


def dumps_rules(rules: Rules, scenario: str) -> str:
    """House rules as a file. Unlike a save it fixes no dice, so it can be shared and used again."""
    document = {"sfbkit_format": FORMAT, _rules_key(scenario): write_rules(rules)}
    return json.dumps(document, indent=1) + "\n"


def loads_rules(text: str | bytes, scenario: str, rules_type: type[R]) -> R | None:
    """The house rules in a file, or None if it is some other kind of file."""
    return read_house_rules(read_json(text), scenario, rules_type)


def read_house_rules(document: object, scenario: str, rules_type: type[R]) -> R | None:
    """As `loads_rules`, of a file that `read_json` has read."""
    if not isinstance(document, dict) or not any(key.endswith("_rules") for key in document):
        return None
    read_format(document)
    if _rules_key(scenario) not in document:
        theirs = next((name for name in game_types() if _rules_key(name) in document), None)
        raise RuleError(f"These house rules are another scenario's; open them on {_page(theirs)}.")
    return _read_rules(document[_rules_key(scenario)], "The house rules", rules_type)


def rules_in(text: str | bytes, rules_types: Mapping[str, type[Rules]]) -> Rules:
    """The rules in a saved game, or in a file of house rules for any of these scenarios."""
    document = parse.record(read_json(text, "file of rules"), "The file")
    for scenario, kind in rules_types.items():
        if _rules_key(scenario) in document:
            return cast(Rules, read_house_rules(document, scenario, kind))
    if any(key.endswith("_rules") for key in document):
        raise RuleError("These house rules are for a scenario that is not declared here.")
    given: Rules = read_game(document).given_rules
    return given


def require_scenario(found: object, wanted: str) -> None:
    """Refuse a game of another scenario, and say where it does open."""
    if found != wanted:
        raise RuleError(f"That is not a game of this scenario; open it on {_page(found)}.")


def game_types() -> dict[str, type[AnyGame]]:
    """The book's own scenarios, and any others that have been declared."""
    for module in SCENARIO_MODULES.values():
        importlib.import_module(module)
    return GAME_TYPES


def read_json(text: str | bytes, what: str = "saved game") -> object:
    """JSON of a modest size, however an editor saved it."""
    if not isinstance(text, str | bytes):
        raise RuleError(f"A {what} is text; got {parse.quoted(text)}.")
    if len(text) > MAX_BYTES:
        raise RuleError(f"A {what} cannot be larger than {MAX_BYTES // 10**6} MB.")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    try:
        decoded = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise RuleError(f"The file is not a {what}, or was not saved as UTF-8 text.") from None
    _require_modest(decoded)
    try:
        return json.loads(decoded)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise RuleError("The file is empty.") from None
        if not error.doc.lstrip().startswith("{"):
            raise RuleError(f"The file is not a {what}: it is not JSON.") from None
        raise RuleError(f"The file is cut short or damaged at line {error.lineno}.") from None
    except ValueError:
        raise RuleError("The file holds a vast number.") from None


def write_header(game: AnyGame) -> dict[str, object]:
    """All of a save but its events. It lists only the rules that differ from the printed ones."""
    if (kind := type(game.given_rules)) is not game.rules_type:
        raise RuleError(f"{kind.__name__} has fields that a save of this scenario cannot hold.")
    dice = game.dice
    source = {"seed": dice.seed} if dice.script is None else {"script": list(dice.script)}
    return {
        "sfbkit_format": FORMAT,
        "scenario": game.scenario,
        "rules": write_rules(game.given_rules),
        "dice": {**source, "position": game.first_die},
        **({"notes": dict(game.notes)} if game.notes else {}),
    }


def write_rules(rules: Rules) -> dict[str, object]:
    """The rules that differ from the printed ones, unless one would be read back as another."""
    changed = rules.differences
    written: dict[str, object] = plain(changed)
    again = _read_rules(written, "The house rules", type(rules))
    for name, rule in changed.items():
        if getattr(again, name) != rule:
            raise RuleError(
                f"{rules.label(name)} cannot be saved as it is. "
                "Use numbers or text in it, or give it a more exact type hint."
            )
    return written


def read_format(document: Mapping[str, object]) -> int:
    """The format of a file, if it is one that this version reads."""
    if "sfbkit_format" not in document:
        raise RuleError("The file is not a saved game: it has no “sfbkit_format”.")
    version = parse.whole(document["sfbkit_format"], "The save format", low=1)
    if version > FORMAT:
        raise NewerFormatError(
            f"The file was saved by a newer version (format {version}); "
            f"this one reads format {FORMAT}. Update sfbkit, or reload the book while online."
        )
    return version


def read_header(header: Mapping[str, object]) -> tuple[AnyGame, int]:
    """The game that a header describes, before its first event, and the file's format."""
    saved_format = read_format(header)
    if "side" in header:
        raise RuleError(
            "This is one side's copy, without the other's secrets, so play cannot go on from it. "
            "Open the whole save instead."
        )
    parse.record(header, "The saved game", "sfbkit_format", "scenario", "rules", "dice", "notes")
    scenario = parse.one_of(header.get("scenario"), "The scenario", SCENARIO_MODULES | GAME_TYPES)
    if scenario not in GAME_TYPES:
        importlib.import_module(SCENARIO_MODULES[scenario])
    game_type = GAME_TYPES[scenario]
    rules = _read_rules(header.get("rules", {}), "The saved rules", game_type.rules_type)
    game = game_type.before_set_up(rules, _read_dice(header.get("dice")))
    game.note(**parse.record(header.get("notes", {}), "The game's notes"))
    return game, saved_format


def write_event(event: Event) -> dict[str, object]:
    """An event as a JSON object: its move, its details, then its dice."""
    dice = {"typed_dice" if event.typed else "dice": list(event.dice)} if event.dice else {}
    return {"move": event.move, **event.details, **dice}


def replay(game: AnyGame, data: object, saved_format: int) -> None:
    """Play an event that `write_event` wrote, as it was played under its format."""
    details = parse.record(data, "An event")
    move = parse.name(details.pop("move", None), "The move")
    typed = "typed_dice" in details
    dice = _read_results(details.pop("typed_dice" if typed else "dice", ()))
    event = Event(move, plain(details), dice, typed)
    try:
        game.replay(event if saved_format == FORMAT else game.upgraded(event, saved_format))
    except Exception as error:
        if isinstance(error, RuleError) or game.scenario in SCENARIO_MODULES:
            raise
        # Its author may have edited the move since it was played.
        raise RuleError(f"The move “{move}” failed. {type(error).__name__}: {error}") from error


def _require_modest(text: str) -> None:
    """In a browser, deep recursion in the JSON reader would end Python instead of raising."""
    containers = text.count("[") + text.count("{")
    if containers <= MAX_NESTING:
        return
    if max(containers, text.count("]") + text.count("}")) > MAX_CONTAINERS:
        raise RuleError(f"The file holds far more than a game of {MAX_EVENTS:,} events can.")
    unescaped = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    outside_strings = re.sub(b'"[^"]*"?', b"", marks)
    depths = accumulate(1 if mark in b"[{" else -1 for mark in outside_strings)
    if max(depths, default=0) > MAX_NESTING:
        raise RuleError("The file is nested too deeply.")


def _read_rules(data: object, what: str, rules_type: type[R]) -> R:
    rules: R = reader(rules_type, what)(parse.record(data, what))
    return rules


def _read_dice(data: object) -> Dice:
    source = parse.record(data, "The game's dice", "seed", "script", "position")
    if "script" in source:
        dice = Dice.replaying(_read_results(source["script"]))
    else:
        dice = Dice(parse.name(source.get("seed"), "The seed", longest=200))
    dice.position = parse.whole(source.get("position", 0), "The dice's position", high=10**15)
    return dice


def _read_results(data: object) -> tuple[int, ...]:
    results = parse.items(data, "The dice", MAX_TYPED_DICE)
    return tuple(parse.whole(result, "A die", 1, MAX_SIDES) for result in results)


def _page(scenario: object) -> str:
    kind = game_types().get(scenario) if isinstance(scenario, str) else None
    return f"the Play page of “{kind.title}”" if kind else "the page that it came from"


def _rules_key(scenario: str) -> str:
    return f"{scenario.replace('-', '_')}_rules"
