"""Watch a page's cells from inside the browser's Python. Only the build's check loads this.

runtime/check.mjs calls a `Probe`, and each answer is JSON.
"""

import json
import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any

from sfbkit_publish.browser import shipped

from . import controls, statements
from .callbacks import Reach
from .paths import patterns

_SEARCHERS = ("importlib", "pkgutil")
# Under Node these would work, as they never do in a browser.
_BARRED = {
    "os.system": "The browser's Python cannot start other programs",
    "socket.connect": "The browser's Python has no sockets",
    "socket.getaddrinfo": "The browser's Python has no sockets",
}


class Probe:
    """Notes the files that a page uses, and what becomes of its widgets."""

    def __init__(self) -> None:
        self._opened: set[str] = set()
        self._written: set[str] = set()
        self._named: set[str] = set()
        self._cells: dict[Any, int] = {}  # by widget: the cell that made it
        self._touched: dict[str, int] = {}  # by path: the first cell to open it or ask about it
        self._dropped = statements.Dropped()
        self._guesses: list[tuple[int, str, str]] = []
        sys.addaudithook(self._audit)
        os.stat, os.lstat = self._noting(os.stat), self._noting(os.lstat)
        random.seed(0)  # so that every build finds the same
        time.sleep = lambda _: None

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _BARRED:
            raise OSError(_BARRED[event])
        if event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            # Looking for a module or a package's version lists the chapter's folder.
            caller = sys._getframe(1).f_code.co_filename
            if not any(name in caller for name in _SEARCHERS):
                self._named.add(f"{shipped.whole_path(arguments[0] or '.')}/")
        elif (path := shipped.opened(event, arguments)) and path not in self._written:
            emptied = shipped.overwrites(event, arguments)
            by_us = sys._getframe(1).f_globals is vars(shipped)
            if not by_us and "__pycache__" not in path:
                (self._written if emptied else self._opened).add(path)

    def _noting(self, stat: Callable[..., Any]) -> Any:
        def noted(path: Any, **options: Any) -> Any:
            if not isinstance(path, int):
                self._named.add(shipped.whole_path(path))
            return stat(path, **options)

        return noted

    def ran(self, cell: int) -> None:
        """Take note of the widgets that a cell made, and the paths that it touched."""
        self._touched = dict.fromkeys(sorted(self._opened | self._named), cell) | self._touched
        for widget in controls.widgets():
            self._cells.setdefault(widget, cell)

    def split(self, source: str) -> str:
        """A cell's statements."""
        return json.dumps(statements.split(source))

    def lacks(self, statement: str) -> str:
        """Why a statement cannot run, if it names what a dropped one would have made."""
        return json.dumps(self._dropped.cause_for(statement))

    def drop(self, statement: str, cause: str) -> str:
        """Do without a statement, and give the code that runs in its place."""
        return json.dumps(self._dropped.add(statement, cause))

    def needed(self, *sources: str) -> str:
        """Whether any of some cells that show no widget still bears on one."""
        reach = Reach()
        for widget in self._cells:
            reach.add(widget)
        return json.dumps(statements.bears_on(list(sources), reach))

    def inspect(self) -> str:
        """What the widgets' callbacks need and lack, each as a cell, a line and a cause."""
        reach = Reach()
        for widget, cell in self._cells.items():
            for value in reach.add(widget):
                if found := self._dropped.spoiled(value):
                    return json.dumps([cell, *found])
            for function in reach.take_functions():
                if found := function.missing_import() or self._dropped.lacked_by(function):
                    return json.dumps([cell, *found])
                self._guesses += [(cell, line, pattern) for line, pattern in patterns(function)]
        return "null"

    def operate(self, report: Callable[[int, str | None], None]) -> str:
        """Work every control, with a `report` after each step. Says if all settings were tried."""
        thorough = any("*" in pattern for _, _, pattern in self._guesses)

        def stepped(cell: int, error: str | None) -> None:
            self.ran(cell)
            report(cell, error)

        return json.dumps(controls.operate(dict(self._cells), thorough, stepped))

    def files(self) -> str:
        """The paths opened, those only looked at, and those that callbacks may open."""
        found = {
            "opened": sorted(self._opened),
            "named": sorted(self._named),
            "touched": self._touched,
        }
        return json.dumps({**found, "written": sorted(self._written), "guesses": self._guesses})
