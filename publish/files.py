"""The cache, the fingerprints that say when it is out of date, and the site's own folder."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

from . import SiteError
from .recorder import digest

Inputs = set[tuple[str, str]]  # each file's path, and its digest when it was read
INPUTS = "inputs.json"  # a whole build's
WRITTEN = ".sfbkit-files.json"

_NEVER_SOURCE = {"__pycache__", "node_modules", "_build", "saved-games"}
_ENTRY = re.compile(r"(\w+)-(?:[0-9a-f]{12}(?:\.json)?|(?<=scratch-)\w{8})")
_KEPT = {"npm": 2, "vendor": 2, "app": 4, "packages": 8, "book": 8, "check": 1000, "scratch": 0}
_SECONDS_IN_USE = 3600


def cache_folder() -> Path:
    """Where downloads and half-built sites are kept. It is safe to delete."""
    folder = Path(os.environ.get("SFBKIT_CACHE") or platformdirs.user_cache_path("sfbkit"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the cache, made by `fill` if it is missing. It is never left half made."""
    folder = cache_folder() / name
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with _scratch_folder() as scratch:
                draft = Path(scratch, name)
                draft.mkdir()
                fill(draft)
                draft.rename(folder)
        os.utime(folder)
    return folder


def prune_cache() -> None:
    """Keep the last few entries of each kind, and any that a running build may be using."""
    used: dict[str, dict[Path, float]] = {kind: {} for kind in _KEPT}
    for entry in cache_folder().iterdir():
        if (ours := _ENTRY.fullmatch(entry.name)) and ours[1] in used:
            with suppress(FileNotFoundError):  # another build may be pruning too
                used[ours[1]][entry] = entry.stat().st_mtime
    for kind, entries in used.items():
        for entry in sorted(entries, key=entries.__getitem__, reverse=True)[_KEPT[kind] :]:
            if time.time() - entries[entry] > _SECONDS_IN_USE:
                # Moved first, so that no half-deleted folder has a name that is trusted.
                with suppress(OSError), _scratch_folder() as scratch:
                    entry.rename(Path(scratch, entry.name))
                    Path(f"{entry}.lock").unlink(missing_ok=True)


def _scratch_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="scratch-", dir=cache_folder())


def source_files(folder: Path, skip: Iterable[str] = ()) -> dict[str, Path]:
    """The files under a folder by relative path, without hidden ones, caches or build output."""
    left_out = {*_NEVER_SOURCE, *skip}
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in left_out and name[0] != "."]
        for path in (Path(parent, name) for name in names if name[0] != "."):
            found[path.relative_to(folder).as_posix()] = path
    return dict(sorted(found.items()))


def fingerprint(*parts: str | Path) -> str:
    """A short name for these texts, and for the contents of these files."""
    texts = (digest(part) if isinstance(part, Path) else part for part in parts)
    return hashlib.sha256(os.fsencode("\0".join(texts))).hexdigest()[:12]


def with_digests(paths: Iterable[str | Path]) -> Inputs:
    """These files as they are now."""
    return {(str(path), digest(path)) for path in paths}


def unchanged(inputs: Inputs) -> bool:
    """Whether every file is as it was when it was read."""
    return all(digest(path) == known for path, known in inputs)


def copy_files(files: dict[str, Path], folder: Path) -> None:
    """Copy each file to its relative path under a folder."""
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def publish(site: Path, out: Path) -> bool:
    """Copy the site, replacing and removing only what an earlier build wrote. True if any."""
    files = {**source_files(site), ".nojekyll": site / ".nojekyll"}
    record = out / WRITTEN
    earlier = _read_record(record)
    changed = {
        name: path
        for name, path in files.items()
        if not ((out / name).is_file() and (out / name).read_bytes() == path.read_bytes())
    }
    if clashes := [name for name in changed if name not in earlier and (out / name).exists()]:
        raise SiteError(
            f"{out / clashes[0]} was not written by sfbkit; move it, or choose another folder."
        )
    ours = {*changed, *(name for name in files if name in earlier)}
    out.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(sorted(earlier | ours)))  # first, in case the copy is cut short
    copy_files(changed, out)
    for name in earlier - ours:
        (out / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            if (out / parent).is_dir() and not any((out / parent).iterdir()):
                (out / parent).rmdir()
    record.write_text(json.dumps(sorted(ours)))
    return bool(changed or earlier - ours)


def _read_record(record: Path) -> set[str]:
    try:
        names = json.loads(record.read_text()) if record.exists() else []
        folder = record.parent
        return {name for name in names if (folder / name).resolve().is_relative_to(folder)}
    except (ValueError, TypeError):
        raise SiteError(f"{record} is damaged; choose an empty folder for the site.") from None


def report(step: str) -> None:
    """Show a step of the build."""
    print(f"* {step}\n", end="", flush=True)  # one write, as two threads report
