"""Log what a notebook reads, and which cell fails. This runs in its kernel, at build time.

A log has one line of JSON for each file or folder read, and for each cell begun or failed.
"""

import hashlib
import json
import os
import site
import sys
import sysconfig
import traceback
from pathlib import Path
from typing import Any

_SYSTEM = ("/dev", "/proc", "/sys")


def digest(path: str | Path) -> str:
    """A hash of a file's contents or of a folder's names, or "" if there is nothing to read."""
    path = Path(path)
    try:
        if path.is_dir():
            names = sorted(entry.name for entry in path.iterdir() if entry.name != "__pycache__")
            return hashlib.sha256(repr(names).encode()).hexdigest()
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
    except (OSError, ValueError):
        return ""


def read_log(log: Path) -> list[dict[str, Any]]:
    """A log's entries, less any that a dying kernel left half written."""
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    return [json.loads(line) for line in lines if line.endswith("}")]


class Recorder:
    """Logs what an IPython `shell` does, except its reading of installed or `ignored` folders."""

    def __init__(self, shell: Any, log: str, ignored: list[str]) -> None:
        self._log = Path(log).open("a", encoding="utf-8", buffering=1)  # noqa: SIM115
        installed = [
            sysconfig.get_path("stdlib"),
            site.getusersitepackages(),
            *site.getsitepackages(),
        ]
        self._ignored = tuple(f"{folder}{os.sep}" for folder in (*_SYSTEM, *installed, *ignored))
        self._seen: set[str] = set()
        self._cells = 0
        self._earlier: object = None
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._end)
        sys.addaudithook(self._audit)

    def _write(self, **entry: object) -> None:
        self._log.write(f"\n{json.dumps(entry)}\n")

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        path = str(Path(os.fsdecode(arguments[0] or ".")).absolute())
        if f"{path}{os.sep}".startswith(self._ignored):
            return
        if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
            # Bytecode is matched to its source by date. Refusing it makes Python read the source.
            if "__pycache__" in path:
                raise PermissionError(path)
            if event != "open":
                return
        if path not in self._seen:
            self._seen.add(path)  # first, as the digest opens it again
            if event != "open" or not arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                self._write(path=path, digest=digest(path))

    def _begin(self, cell: Any) -> None:
        self._cells += 1
        self._earlier = getattr(sys, "last_value", None)
        self._write(cell=self._cells, source=cell.raw_cell)

    def _end(self, result: Any) -> None:
        last = getattr(sys, "last_value", None)
        shown = last if last is not self._earlier else None  # as in an Output, or by a repr
        if error := result.error_before_exec or result.error_in_exec or shown:
            steps = [
                f"{Path(frame.filename).name}, line {frame.lineno}: {frame.line}\n"
                for frame in traceback.extract_tb(error.__traceback__)
                if Path(frame.filename).is_file() and not frame.filename.startswith(self._ignored)
            ]
            explained = "".join([*steps[-5:], *traceback.format_exception_only(error)])
            self._write(
                cell=self._cells,
                source=result.info.raw_cell,
                error=explained,
                kind=type(error).__name__,
            )
