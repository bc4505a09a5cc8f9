"""Run a page's cells in the browser's Python, and learn which files the page needs."""

import json
import os
import posixpath
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .book_files import FOLDER, BookFiles
from .bundle import find_node, node_folder
from .causes import DIED, TOO_SLOW, Cause, advice
from .files import cache_folder, fingerprint, report, source_files
from .findings import Cell, Checked, conclude
from .packages import Packages

_PROBE = Path(__file__).parent / "probe"
_SECONDS_TO_START = 60


class Checker:
    """Checks pages against one runtime, and remembers those that pass."""

    def __init__(self, vendor: Path, app: Path, packages: Packages, timeout: float | None) -> None:
        self._runtime = {"vendor": str(vendor), "app": str(app), "probe": str(_PROBE)}
        self._packages, self._timeout = packages, timeout
        code = [Path(__file__).with_stem(name) for name in ("check", "causes", "findings")]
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
        outcome = result if isinstance(result, Cause) else conclude(result, chapter, files)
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
        # A file, as Node writes only part of a long line to a pipe that is full.
        with node_folder() as folder, tempfile.TemporaryFile() as out:
            try:
                result = subprocess.run(
                    [find_node(), "check.mjs"],
                    input=json.dumps({**job, **self._runtime}).encode(),
                    cwd=folder,
                    stdout=out,
                    stderr=subprocess.PIPE,
                    timeout=seconds,
                )
                trouble = f"{DIED}\n{result.stderr.decode(errors='replace').strip()[-1000:]}"
            except subprocess.TimeoutExpired:
                trouble = TOO_SLOW
            out.seek(0)
            printed = out.read()
        said = {"running": job["cells"][0]["index"]}
        for line in re.findall(rb'^{"(?:running|passed|failed)":.*', printed, re.MULTILINE):
            said |= json.loads(line)
        if failed := said.get("failed"):
            return Cause(failed["index"], failed["line"], failed["cause"])
        return said.get("passed") or Cause(said["running"], None, trouble)


def _contents(checked: Checked, files: BookFiles) -> str:
    return fingerprint(json.dumps(files.described(checked.opened, checked.named)))
