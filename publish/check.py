"""Run a page's cells in the browser's Python, and learn which files the page needs."""

import json
import os
import posixpath
import re
import subprocess
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from .book_files import FOLDER, BookFiles
from .browser.shipped import BOOK
from .bundle import find_node, node_folder
from .causes import FRONT_ENDS, Cause, advice, is_the_browsers_fault, no_front_end
from .files import cache_folder, fingerprint, report, source_files
from .packages import Packages

_PROBE = Path(__file__).parent / "probe"
_SECONDS_TO_START = 60

Cell = dict[str, Any]


class Checked(NamedTuple):
    """A page that works. Paths are from the book's folder."""

    cells: list[Cell]  # as the browser is to run them
    opened: list[str]
    named: list[str]  # files that it only lists, or asks about
    folders: list[str]
    fetched: list[str]  # the names of the runtime's files and packages that it asked for


class Checker:
    """Checks pages against one runtime, and remembers those that pass."""

    def __init__(self, vendor: Path, app: Path, packages: Packages, timeout: float | None) -> None:
        self._runtime = {"vendor": str(vendor), "app": str(app), "probe": str(_PROBE)}
        self._packages, self._timeout = packages, timeout
        code = [Path(__file__), Path(__file__).with_name("causes.py")]
        self._version = fingerprint(app.name, *code, *source_files(_PROBE).values())

    def check(self, chapter: str, cells: list[Cell], files: BookFiles) -> Checked | Cause:
        """What a chapter's page needs, or why it cannot work."""
        offered = files.offered()
        page = {"folder": posixpath.dirname(chapter), "packages": self._packages.listing}
        addresses = [(name, file["url"]) for name, file in offered.items()]
        key = fingerprint(self._version, json.dumps([page, cells, addresses]))
        note = cache_folder() / f"check-{key}.json"
        if note.exists():
            contents, found = json.loads(note.read_text(encoding="utf-8"))
            if contents == _contents(known := Checked(*found), files):
                os.utime(note)
                return known

        report(f"Checking {chapter} in the browser's Python")
        shipped = {**page, "folders": files.folders, "files": offered}
        result = self._run({"cells": cells, "shipped": shipped, "places": self._places(files)})
        outcome = result if isinstance(result, Cause) else _conclude(result, chapter, files)
        if isinstance(outcome, Cause):
            return outcome._replace(advice=outcome.advice or advice(outcome.error, chapter, files))
        draft = note.with_suffix(f".{os.getpid()}-{id(outcome)}")
        draft.write_text(json.dumps([_contents(outcome, files), outcome]), encoding="utf-8")
        draft.replace(note)
        return outcome

    def _places(self, files: BookFiles) -> dict[str, str]:
        places = {f"../{FOLDER}/{name}": str(path) for name, path in files.paths.items()}
        for package in self._packages.listing:
            places[f"../{package['url']}"] = (
                f"{self._packages.archives}/{Path(package['url']).name}"
            )
        return places

    def _run(self, job: dict[str, Any]) -> dict[str, Any] | Cause:
        seconds = self._timeout and self._timeout + _SECONDS_TO_START
        with node_folder() as folder:
            try:
                result = subprocess.run(
                    [find_node(), "check.mjs"],
                    input=json.dumps({**job, **self._runtime}).encode(),
                    cwd=folder,
                    capture_output=True,
                    timeout=seconds,
                )
                printed, trouble = result.stdout, result.stderr.decode(errors="replace").strip()
                trouble = f"Python stopped while running it.\n{trouble[-1000:]}"
            except subprocess.TimeoutExpired as late:
                printed = late.stdout or b""
                trouble = "It ran for longer than `execute: timeout` in _config.yml allows."
        said = {"running": job["cells"][0]["index"]}
        for line in re.findall(rb'^{"(?:running|passed|failed)":.*', printed, re.MULTILINE):
            said |= json.loads(line)
        if failed := said.get("failed"):
            return Cause(failed["index"], failed["line"], failed["cause"])
        return said.get("passed") or Cause(said["running"], None, trouble)


def _contents(checked: Checked, files: BookFiles) -> str:
    return fingerprint(json.dumps(files.described(checked.opened, checked.named)))


def _conclude(found: dict[str, Any], chapter: str, files: BookFiles) -> Checked | Cause:
    """Judge what the callbacks did, and sort out the paths that the page touched."""
    for index, error in found["errors"]:
        if is_the_browsers_fault(error, chapter, files):
            return Cause(index, None, error)
    for index, module in found["frontEnds"]:
        if module not in FRONT_ENDS:
            return no_front_end(index, module)

    opened = _in_book(found["opened"]) & files.paths.keys()
    opened -= {name for name in opened if files.withheld(name)}
    for index, line, path in found["guesses"]:
        name = posixpath.relpath(path, BOOK)
        if "*" not in name and (files.book / name).is_file():
            if why := files.withheld(name):
                return Cause(index, line, f"{name} is never published, as {why}.")
            opened.add(name)
    for index, line, path in () if found["complete"] else found["guesses"]:
        if unseen := sorted(_may_open(posixpath.relpath(path, BOOK), files) - opened):
            return Cause(
                index,
                line,
                f"It may open {', '.join(unseen[:5])}, but the build did not see it do so.",
                "Read each such file once in a cell, to publish it, or else move it elsewhere.",
            )

    asked = _in_book(found["named"])
    listed = {posixpath.relpath(path, BOOK) for path in found["named"] if path.endswith("/")}

    def seen(names: Any) -> list[str]:
        return sorted(n for n in names if n in asked or (posixpath.dirname(n) or ".") in listed)

    named = [name for name in seen(files.paths) if name not in opened]
    written = {posixpath.dirname(name) for name in _in_book(found["written"])}
    folders = sorted({*seen(files.folders), *(written & set(files.folders))})
    fetched = sorted({posixpath.basename(name) for name in found["fetched"]})
    return Checked(found["cells"], sorted(opened), named, folders, fetched)


def _in_book(paths: list[str]) -> set[str]:
    return {posixpath.relpath(path, BOOK) for path in paths}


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
