"""Keep each notebook's outputs until what it read changes, and say which cell fails."""

import os
import re
import shutil
import textwrap
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from . import recorder
from .bundle import Library
from .causes import DIED, TOO_SLOW
from .files import Inputs, fingerprint, unchanged

_LOG = "log.jsonl"
_CAUSES = {"CellTimeoutError": TOO_SLOW, "DeadKernelError": DIED}


def setup(app: Sphinx, library: Library, extras: Path | None) -> None:
    """`extras` holds the book's listed packages that are not installed."""
    app.connect("source-read", lambda _, page, __: _prepare(app, page, library, extras))
    app.connect("doctree-read", _report_failure)
    app.connect("build-finished", _report_crash)


def forget_outputs(app: Sphinx) -> None:
    """Make every notebook run again."""
    shutil.rmtree(_folder(app, "").parent, ignore_errors=True)


def files_read(app: Sphinx, page: str) -> Inputs:
    """What the page's notebook read, in any run whose outputs are kept."""
    entries = recorder.read_log(_folder(app, page) / _LOG)
    return {(entry["path"], entry["digest"]) for entry in entries if "path" in entry}


def errors_shown(app: Sphinx, page: str) -> dict[str, str]:
    """The kind of the last error that each cell showed, by the cell's source."""
    entries = recorder.read_log(_folder(app, page) / _LOG)
    return {entry["source"]: entry.get("kind", "") for entry in entries if "source" in entry}


def failure(app: Sphinx, page: str) -> str | None:
    """The kind of error that stopped the page's notebook, if any did."""
    error: str | None = vars(app.env)["nb_metadata"][page].get("exec_data", {}).get("error")
    return error


def _folder(app: Sphinx, page: str) -> Path:
    # One for each page, as the same cells may give other outputs in another folder.
    return Path(app.doctreedir).with_name(".jupyter_cache") / fingerprint(page)


def mute_myst_nb(app: Sphinx, _: object) -> None:
    """Its own report of a failure names no cell, and a notebook may skip a level of heading."""
    app.config.suppress_warnings = [*app.config.suppress_warnings, "mystnb.exec", "myst.header"]


def _prepare(app: Sphinx, page: str, library: Library, extras: Path | None) -> None:
    folder = _folder(app, page)
    if not unchanged(files_read(app, page)):
        shutil.rmtree(folder)
    folder.mkdir(parents=True, exist_ok=True)
    settings = vars(app.env)["mystnb_config"]
    vars(app.env)["mystnb_config"] = settings.copy(execution_cache_path=str(folder))
    # A kernel runs this first. It leaves no name behind for the cells to meet.
    startup = folder / "startup.py"
    paths = [str(extras)] if extras else []
    ignored = [*map(str, library.folders), os.environ["SFBKIT_SAVES"], *paths]
    startup.write_text(
        f"__import__('sys').path.extend({paths!r})\n"
        f"__import__('runpy').run_path({recorder.__file__!r})['Recorder']"
        f"(get_ipython(), {str(folder / _LOG)!r}, {ignored!r})",
        encoding="utf-8",
    )
    os.environ["PYTHONSTARTUP"] = str(startup)


def _report_failure(app: Sphinx, _: object) -> None:
    if kind := failure(app, app.env.docname):
        _warn(app, _last_cell(app, kind))


def _report_crash(app: Sphinx, error: Exception | None) -> None:
    """Sphinx does not say which page it was reading."""
    if error and app.env.temp_data.get("docname"):
        kind = type(error).__name__
        _warn(app, _last_cell(app, kind) if kind in _CAUSES else f"it cannot be read: {error}")


def _last_cell(app: Sphinx, kind: str) -> str:
    entries = recorder.read_log(_folder(app, app.env.docname) / _LOG)
    if not (cells := [entry for entry in entries if "cell" in entry]):
        return f"its code failed: {kind}"
    source = textwrap.indent(cells[-1]["source"].rstrip(), "    ")
    cause = _CAUSES.get(kind) or cells[-1].get("error", kind)
    cause = re.sub(r'File ".*ipykernel_.*", line', "Line", cause)  # the cell's scratch file
    return f"code cell {cells[-1]['cell']} failed:\n{source}\n{cause.rstrip()}"


def _warn(app: Sphinx, text: str) -> None:
    chapter = app.env.doc2path(app.env.docname, base=False)
    logging.getLogger(__name__).warning("%s: %s", chapter, text)
