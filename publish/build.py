"""Build the site with Jupyter Book, in the cache, and then publish it to a folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from . import SiteError
from .book import SHIPPED_BOOK, Book
from .bundle import npm_packages, software
from .files import INPUTS, cache_folder, fingerprint, prune_cache, publish, source_files, unchanged
from .settings import complete_config

# Sphinx's messages go to a file of their own, apart from all that the kernels log.
# jsonschema would spend over a second on a grammar for addresses, which nothing here checks,
# and the garbage collector almost as long on modules that live to the end.
_JUPYTER_BOOK = """
import atexit, gc, logging, sys
sys.modules["rfc3987_syntax"] = None
gc.set_threshold(100_000)
atexit.register(gc.freeze)
sys.stderr = open(sys.argv.pop(1), "w", encoding="utf-8", errors="replace")
logging.getLogger("traitlets").disabled = True
from jupyter_book.cli.main import main
main()
"""
_DECORATION = re.compile(r"\x1b\[[\d;]*m|={79}(?:\x1b\[0m)?\n*")
_CRASH = re.compile(r"^(?:Exception occurred:|Traceback \(most recent call last\):)\n  File", re.M)


def build(book: Book, out: Path) -> bool:
    """Bring the site in `out` up to date, and say whether that changed anything."""
    out = out.resolve()
    if out.is_file():
        raise SiteError(f"{out} is a file; the site needs a folder.")
    if book.folder.is_relative_to(out) or (
        out.is_relative_to(book.folder) and "_build" not in out.relative_to(book.folder).parts
    ):
        raise SiteError(f"{out} would mix the site with the book's sources; choose another folder.")
    work = cache_folder() / f"book-{fingerprint(str(book.folder))}"
    with FileLock(f"{work}.lock"):
        work.mkdir(exist_ok=True)
        os.utime(work)  # so that no other build prunes it
        changed = publish(_build_in(work, book), out)
    prune_cache()
    return changed


def _build_in(work: Path, book: Book) -> Path:
    folder = work / fingerprint(software(), book.config)
    if not folder.exists():
        shutil.rmtree(work, ignore_errors=True)
        folder.mkdir(parents=True)
    built, contents = folder / "built", _contents(book)
    inputs = folder / "_build" / ".doctrees" / INPUTS
    if not (
        built.exists()
        and built.read_text() == contents
        and unchanged(json.loads(inputs.read_text()))
    ):
        built.unlink(missing_ok=True)
        npm_packages()
        _run_jupyter_book(book, folder)
        if not inputs.exists():
            raise SiteError(f"{book.config} must list the extensions of {SHIPPED_BOOK.config}.")
        if _contents(book) == contents:  # or else something was saved meanwhile
            built.write_text(contents)
    return folder / "_build" / "html"


def _contents(book: Book) -> str:
    files = source_files(book.folder)
    return fingerprint(book.config, *files, *files.values())


def _run_jupyter_book(book: Book, folder: Path) -> None:
    # Sphinx warns only when it first reads a page, so what a failed build read is dropped.
    messages = folder / "messages.txt"
    if messages.exists():
        shutil.rmtree(folder / "_build" / ".doctrees", ignore_errors=True)
    messages.touch()
    config = complete_config(book.config, folder)
    places = [str(book.folder), "--config", str(config), "--path-output", str(folder)]
    options = ["-W", "--keep-going", "-q"]
    with subprocess.Popen(
        [sys.executable, "-c", _JUPYTER_BOOK, messages, "build", *places, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        text=True,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            if line.startswith("* "):
                print(line, end="", flush=True)
    if process.returncode:
        cause = _cause(messages.read_text(encoding="utf-8"))
        raise SiteError(f"The build failed; a warning counts as an error.\n{cause}")
    messages.unlink()


def _cause(messages: str) -> str:
    """Sphinx's warnings, or failing those the exception that ended the build."""
    warnings, *crashes = _CRASH.split(_DECORATION.sub("", messages))
    if warnings.strip() or not crashes:
        return warnings.strip()
    cause = crashes[0] if "Exception occurred:" in messages else crashes[-1]
    return cause.rpartition("Error: ")[2].partition("The full traceback")[0].strip()
