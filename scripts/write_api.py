"""Write docs/api.md from the docstrings of the names that users may rely on."""

import ast
import builtins
import dataclasses
import doctest
import importlib
import inspect
import textwrap
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

import sfbkit

PAGE = Path(__file__).parents[1] / "docs" / "api.md"

# Each module's public names. None stands for its `__all__`.
PUBLIC = {
    "sfbkit": None,
    "sfbkit.board": "next_impulse next_event steer set_speed place",
    "sfbkit.victory": "Amount Choice Clause Ladder Modifier at_least at_most check over under",
    "sfbkit.saves": "dumps loads",
    "sfbkit.links": "dumps loads pack unpack",
    "sfbkit.moves": "Line",
    "sfbkit.tables": "Roll",
    "sfbkit.odds": "Distribution",
    "sfbkit.comparison": "Comparison Shift",
    "sfbkit.hunter_or_hunted": None,
    "sfbkit.hunter_or_hunted.drones": "TYPE_I TYPE_II TYPE_III",
    "sfbkit.hunter_or_hunted.follower": "Followed ConflictError",
    "sfbkit.hunter_or_hunted.scoring": "Result Verdict",
    "sfbkit.hunter_or_hunted.outcomes": "Outcome bands outcomes changed_by",
    "sfbkit.hunter_or_hunted.odds": """total_cost launch_cost special_drones threshold_chances
        mine_choices mines""",
    "sfbkit.space_hunter": None,
    "sfbkit.space_hunter.odds": """jumps next_hex chance_of_approach chance_of_attack kill_chance
        kill_rolls""",
    "sfbkit.space_hunter.setup": "SHIP_HEX HUNTER_HEX",
    "sfbkit.space_hunter.tactics": """Outcome CLOSE_IN KEEP_AWAY PICK_THE_MOMENT TACTICS
        ASSUMPTIONS""",
    "sfbkit.symbolic": """generating_function mean variance value load_cost chit_variance
        attack_formula total_damage squared_drift damage_to_kill kill_rolls kill_chance
        damage_for_the_kill""",
    "sfbkit_widgets": None,
    "sfbkit_widgets.charts": "chance_bars",
    "sfbkit_widgets.parts": "percent",
    "sfbkit_widgets.hunter_or_hunted.figures": """set_up_map set_up_table drone_table mine_table
        chances_table racks_table supplies_table""",
    "sfbkit_widgets.hunter_or_hunted.findings": "level_pairs ruling_effects",
    "sfbkit_widgets.hunter_or_hunted.play_aid": "play_aid",
    "sfbkit_widgets.space_hunter.figures": """set_up_map impulse_table direction_table attack_table
        mcids_table kill_roll_table research_table ship_size_table play_aid""",
    "sfbkit_widgets.space_hunter.tactics": "comparison win_rates",
}
# The members to list where a class has others that only the library needs.
MEMBERS = {
    "Dice": "scripted roll rolls",
    "Direction": "parse turned",
    "Hex": "parse on_map range_to step directions_to shields_facing",
    "Table": "parse rows lookup roll read odds",
    "sfbkit.game.Game": "state rules verdicts log events undo redo note notes summary",
    "sfbkit.moves.State": "changed logged ended",
    "Board": "turn impulse unit range_between with_unit floated stepped each_impulse "
    "on_table on_plane",
    "Counter": "changed",
    "Comparison": "differences verdicts odds moved new_flaws mended_flaws left_out",
    "HouseRules": "game_panel",
    "Rules": "ladders thresholds flipped with_thresholds replace",
    "Ladder": "decide reasons thresholds level_names name_of clause with_clause adding without",
    "Condition": "parse",
    "Finding": "parse",
    "Panel": "view summary compute html act announce tell field select checkbox slider form blame",
    **dict.fromkeys(["Tactic", "Clause", "Modifier", "Amount", "Choice", "Input", "Figure"], ""),
    **dict.fromkeys(["Rulings", "Line", "Result", "Shift"], ""),
    "Roll": "total",
    "Verdict": "name reasons",
}
CONSTANTS = {
    "DRONES_Y80": "The printed `DroneTable` for the Y80 variation.",
    "RULINGS": "How each unclear rule is read. Loop over it, or index it by a ruling's name.",
    "TACTICS": "The tactics that `simulate` tries by default.",
    "ASSUMPTIONS": "All that the simulation assumes, in words.",
}
EVERY_TABLE = ["rows", "lookup", "odds"]
EVERY_GAME = ["state", "events", "log", "undo", "redo"]

INTRODUCTION = """# API

These are the names to rely on; any other may change. `python scripts/write_api.py` writes this page
from their docstrings, and the tests run its examples.

Wherever a hex, direction, condition or amount is taken, its usual spelling works too: `"2015"`,
`"c"`, `"Lightly damaged"`, `"12,5"`. Bad input, or input past a [limit](limits.md), raises
`RuleError`. Amounts and chances come back as `Fraction`s.
"""


def exported(module: str) -> dict[str, Any]:
    loaded, names = importlib.import_module(module), PUBLIC[module]
    return {name: getattr(loaded, name) for name in (names.split() if names else loaded.__all__)}


def parameters(function: Any) -> str:
    """A signature without its types. A default too long to help is shown as `...`."""
    shown = []
    for each in inspect.signature(function).parameters.values():
        default = each.default
        if default is not each.empty and (len(repr(default)) > 24 or "<" in repr(default)):
            default = ...
        if each.name != "self" and not (each.name == "details" and each.kind is each.VAR_KEYWORD):
            shown.append(each.replace(annotation=each.empty, default=default))
    return str(inspect.Signature(shown)).replace("Ellipsis", "...")


def described(value: Any, module: str) -> str:
    """A docstring as Markdown, in which each example can be run by itself."""
    words, prompt, example = inspect.getdoc(value).partition(">>> ")
    lines = imports(prompt + example, module)
    if not example or lines is None:
        return words.strip()
    return f"{words}```python\n{lines}>>> {example}\n\n```"  # doctest needs the blank line


def imports(example: str, module: str) -> str | None:
    """The imports that an example needs, or None if it uses a name that is not public."""
    code = "".join(each.source for each in doctest.DocTestParser().get_examples(example))
    nodes = list(ast.walk(ast.parse(code)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    wanted = {name.id for name in names} - set(dir(builtins))
    wanted -= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    wanted -= {node.arg for node in nodes if isinstance(node, ast.arg)}
    wanted -= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    homes = {home: exported(home) for home in (module, *PUBLIC)} | {"fractions": ["Fraction"]}
    lines = ""
    for home, offered in homes.items():
        if found := sorted(wanted.intersection(offered)):
            lines += f">>> from {home} import {', '.join(found)}\n"
            wanted.difference_update(found)
    return None if wanted else lines


def members(kind: type) -> Iterator[tuple[str, Any]]:
    listed = MEMBERS.get(f"{kind.__module__}.{kind.__name__}", MEMBERS.get(kind.__name__))
    if listed is not None:
        names = [name for name in listed.split() if hasattr(kind, name)]
    else:
        inherited = dir(sfbkit.Game) if issubclass(kind, sfbkit.Game) else []
        own = kind.__module__.startswith("sfbkit.")
        names = [name for name in vars(kind) if own and name[0] != "_" and name not in inherited]
        names += EVERY_GAME * bool(inherited) + EVERY_TABLE * issubclass(kind, sfbkit.Table)
    for name in dict.fromkeys(names):
        member = getattr(kind, name, None)
        if isinstance(member, property | cached_property):
            yield name, member
        elif inspect.isfunction(member) or inspect.ismethod(member):
            yield name + parameters(member), member


def entry(name: str, value: Any, module: str) -> Iterator[str]:
    if inspect.ismodule(value):
        return  # it has a section of its own
    if not callable(value):
        yield bullet(name, CONSTANTS.get(name) or constant_in_words(value))
    elif not inspect.isclass(value):
        yield bullet(name + parameters(value), described(value, module))
    else:
        yield class_entry(name, value, module)


def constant_in_words(value: Any) -> str:
    kind = f"`{type(value).__name__}`"
    is_small = not isinstance(value, sfbkit.Table | sfbkit.Rules)
    return f"A {kind}: {str(value).rstrip('.')}." if is_small else f"The printed {kind}."


def bullet(signature: str, text: str) -> str:
    return f"- `{signature}`: {textwrap.indent(text, '  ').lstrip()}"


def class_entry(name: str, kind: type, module: str) -> str:
    if not issubclass(kind, Enum | Exception):
        is_record = dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")
        name += parameters(kind if is_record else kind.__init__)
    parts = [f"### `{name}`", described(kind, module)]
    if issubclass(kind, Enum):
        parts.append("Members: " + ", ".join(f"`{member.name}`" for member in kind) + ".")
    listed = (bullet(signature, described(member, module)) for signature, member in members(kind))
    return "\n\n".join(filter(None, [*parts, "\n".join(listed)]))


def section(module: str) -> str:
    """A module's functions and constants as one list, and then its classes."""
    about = described(importlib.import_module(module), module)
    entries = [part for item in exported(module).items() for part in entry(*item, module)]
    bullets = "\n".join(each for each in entries if each.startswith("-"))
    classes = [each for each in entries if each.startswith("#")]
    return "\n\n".join(filter(None, [f"## {module}", about, bullets, *classes]))


def page() -> str:
    main = [module for module, names in PUBLIC.items() if names is None]
    contents = " · ".join(f"[{module}](#{module.replace('.', '')})" for module in main)
    return "\n".join([INTRODUCTION, f"{contents}\n", "\n\n".join(map(section, PUBLIC)), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
