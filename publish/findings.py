"""Judge what the check saw of a page whose cells all ran, and list the files that it needs."""

import posixpath
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import chain
from typing import Any, NamedTuple

from .book_files import BookFiles
from .browser.shipped import BOOK
from .causes import FRONT_ENDS, Cause, is_the_browsers_fault, no_front_end

_ROUND_THE_BOOK = f"/{BOOK.split('/')[1]}/"

Cell = dict[str, Any]


class Checked(NamedTuple):
    """A page that works. Paths are from the book's folder."""

    cells: list[Cell]  # as the browser is to run them
    opened: list[str]
    named: list[str]  # files that it only lists, or asks about
    folders: list[str]
    fetched: list[str]  # the names of the runtime's files and packages that it asked for


def conclude(found: dict[str, Any], chapter: str, files: BookFiles) -> Checked | Cause:
    """`found` is what runtime/check.mjs printed."""
    foreseen = {name for _, _, path in found["guesses"] if "*" not in (name := _in_book(path))}
    used = {*map(_in_book, found["opened"]), *foreseen} & files.paths.keys()
    opened = {name for name in used if not files.withheld(name)}
    causes = chain(_in_callbacks(found, chapter, files), _about_files(found, opened, files))
    if cause := next(causes, None):
        return cause

    asked = set(map(_in_book, found["named"]))
    listed = {_in_book(path) for path in found["named"] if path.endswith("/")}

    def seen(names: Iterable[str]) -> set[str]:
        return {n for n in names if n in asked or (posixpath.dirname(n) or ".") in listed}

    written_in = {posixpath.dirname(_in_book(path)) for path in found["written"]}
    return Checked(
        cells=found["cells"],
        opened=sorted(opened),
        named=sorted(seen(files.paths) - opened),
        folders=sorted(seen(files.folders) | written_in & set(files.folders)),
        fetched=sorted(set(map(posixpath.basename, found["fetched"]))),
    )


def _in_callbacks(found: dict[str, Any], chapter: str, files: BookFiles) -> Iterator[Cause]:
    for index, error in found["errors"]:
        if is_the_browsers_fault(error, chapter, files):
            yield Cause(index, None, error)
    for index, module in found["frontEnds"]:
        if module not in FRONT_ENDS:
            yield no_front_end(index, module)


def _about_files(found: dict[str, Any], opened: set[str], files: BookFiles) -> Iterator[Cause]:
    """Code may pass over a missing file or folder, and so differ from its build with no error."""
    touched = [(index, None, path) for path, index in found["touched"].items()]
    for index, line, path in (*found["guesses"], *touched):
        name = _in_book(path)
        only_named = not line and path not in found["opened"]
        above = not name.strip("./") and not path.endswith("/")
        in_browser = above or name == "." or name in files.paths or name in files.folders
        near = path.startswith(_ROUND_THE_BOOK) and not (only_named and in_browser)
        if near and files.has_content(name) and (why := files.withheld(name)):
            yield Cause(index, line, f"{name} is never published, as {why}.")
    for index, line, path in () if found["complete"] else found["guesses"]:
        if unseen := sorted(_may_open(_in_book(path), files) - opened):
            yield Cause(
                index,
                line,
                f"It may open {', '.join(unseen[:5])}, but the build did not see it do so.",
                "Read each such file once in a cell, to publish it, or else move it elsewhere.",
            )


def _in_book(path: str) -> str:
    return posixpath.relpath(path, BOOK)


def _may_open(pattern: str, files: BookFiles) -> set[str]:
    """A name that is all unknown, as an upload's is, is taken to be no file of the book's."""
    if not posixpath.basename(pattern).strip("*") and not any(
        pattern.startswith(f"{folder}/") and not _has_chapters(folder, files)
        for folder in files.folders
    ):
        return set()
    matches = (name for name in files.paths if fnmatchcase(name, pattern))
    return {n for n in matches if n.count("/") == pattern.count("/") and not files.withheld(n)}


def _has_chapters(folder: str, files: BookFiles) -> bool:
    return any(fnmatchcase(name, f"{folder}/*.ipynb") for name in files.paths)
