"""Tell an author why a cell cannot work on the site, and what to do about it."""

import importlib.metadata
import importlib.util
import json
import posixpath
import re
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

from .book_files import BookFiles
from .browser.shipped import BOOK
from .packages import SETTING

# Those that runtime/stock.js has.
FRONT_ENDS = {"anywidget", *(f"@jupyter-widgets/{m}" for m in ("base", "controls", "output"))}

TOO_SLOW = "It ran for longer than `execute: timeout` in _config.yml allows."
DIED = "Python stopped while running it."
_KEEP_IT_OUT = "A cell that no widget needs may have the tag build-only, and then stays as built."
_MODULE = re.compile(r"No module named '(\w+)")
_FILE = re.compile(r"(?:FileNotFound|Permission)Error: (?:.*?: ['\"](.*)['\"]|(.*) not found)")
_NARROW = re.compile(r"out of bounds for int32|convert to C long|to dtype\('int32'\)")
_NO_SUCH_THING = re.compile(
    r"ModuleNotFoundError|ImportError|UsageError|browser's Python|can't start new thread|emscripten"
    rf"|{_NARROW.pattern}"
)


class Cause(NamedTuple):
    """Why a page cannot work: the cell, the line if it is known, and the error."""

    cell: int
    line: str | None
    error: str
    advice: str = ""

    def explain(self, chapter: str, cells: list[dict[str, Any]]) -> str:
        number, cell = next(pair for pair in enumerate(cells, 1) if pair[1]["index"] == self.cell)
        source = cell["source"].strip()
        parts = [f"{chapter}: code cell {number} cannot run in the browser:", _indented(source)]
        if self.line and self.line.strip() != source:
            parts += ["It needs this to run:", _indented(self.line)]
        return "\n".join([*parts, self.error, self.advice]).rstrip()


def _indented(source: str) -> str:
    lines = source.splitlines()
    return textwrap.indent("\n".join(lines if len(lines) < 15 else [*lines[:12], "..."]), "    ")


def advice(error: str, chapter: str, files: BookFiles) -> str:
    """What an author can do about an error."""
    if "build-only" in error or "never published" in error or "np.int64" in error:
        return ""
    if _NARROW.search(error):
        return "numpy's default integers have 32 bits in the browser. Ask for dtype=np.int64."
    if module := _MODULE.search(error):
        return _about_module(module[1], files)
    return _about_file(error, chapter, files) or _KEEP_IT_OUT


def _about_module(module: str, files: BookFiles) -> str:
    if module in sys.stdlib_module_names:
        return f"The browser's Python has no {module}."
    if packages := importlib.metadata.packages_distributions().get(module):
        return (
            f"If {packages[0]} has a pure-Python or Pyodide wheel, list it under {SETTING} in "
            "_config.yml. If not, only cells that no widget or editor needs may use it."
        )
    return f"If {module} is a module of yours, it must be in the book's folder, and not hidden."


def _about_file(error: str, chapter: str, files: BookFiles) -> str:
    if not (found := _FILE.search(error)):
        return ""
    given = found[1] or found[2]
    path = posixpath.join(BOOK, posixpath.dirname(chapter), given)
    name = given if Path(given).is_file() and given[0] == "/" else posixpath.relpath(path, BOOK)
    why = (files.book / name).is_file() and files.withheld(name)
    return f"{given} is never published, as {why}." if why else ""


def is_the_browsers_fault(error: str, chapter: str, files: BookFiles) -> bool:
    """Whether a callback's error is one that JupyterLab would not give."""
    return bool(_NO_SUCH_THING.search(error) or _about_file(error, chapter, files))


def no_front_end(cell: int, module: str) -> Cause:
    return Cause(
        cell,
        None,
        f"Its widget is drawn by the JavaScript package {module}, which the site does not have.",
        "The site can show ipywidgets' own controls, and any widget made with anywidget.",
    )


def foreign_widget(cells: list[Any], models: dict[str, Any]) -> Cause | None:
    """The first of a notebook's cells that shows a widget which the site cannot draw."""
    for index, cell in enumerate(cells):
        texts, seen = [json.dumps(cell.get("outputs", []))], set[str]()
        for text in texts:
            for name in sorted(set(re.findall(r"\w{32}", text.replace("IPY_MODEL_", ""))) - seen):
                seen.add(name)
                if model := models.get(name):
                    if model["model_module"] not in FRONT_ENDS:
                        return no_front_end(index, model["model_module"])
                    texts.append(json.dumps(model["state"]))
    return None
