"""The rules of two Star Fleet Battles scenarios, and the kit that any scenario is declared on."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .board import Board as Board
    from .board import Counter as Counter
    from .comparison import compare as compare
    from .dice import Dice as Dice
    from .game import Game as Game
    from .hexes import Direction as Direction
    from .hexes import Hex as Hex
    from .impulses import moves_on as moves_on
    from .moves import State as State
    from .moves import move as move
    from .parse import RuleError as RuleError
    from .records import Field as Field
    from .rules import Rules as Rules
    from .rules import Ruling as Ruling
    from .rules import Rulings as Rulings
    from .tables import Table as Table


def exports(
    package: str, **modules: str
) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__all__`, `__getattr__` and `__dir__`, given the names in each of its modules.

    Each loads on first use, so that a page imports only what its own widgets need. A module that
    lists its own name is exported itself.
    """
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        value = module if name == homes[name] else getattr(module, name)
        setattr(import_module(package), name, value)
        return value

    return list(homes), load, lambda: list(homes)


__all__, __getattr__, __dir__ = exports(
    __name__,
    dice="Dice",
    hexes="Direction Hex",
    parse="RuleError",
    impulses="moves_on",
    tables="Table",
    game="Game",
    moves="State move",
    board="board Board Counter",
    records="Field",
    rules="Rules Ruling Rulings",
    comparison="compare",
    victory="victory",
    saves="saves",
    links="links",
)
