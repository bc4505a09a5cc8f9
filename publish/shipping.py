"""Have every live page checked, and publish with it the files and packages that it uses."""

import os
import posixpath
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from . import SiteError, execution
from .book_files import BookFiles
from .bundle import Runtime
from .causes import Cause, foreign_widget
from .cells import executed_notebook, is_private
from .check import Checker
from .files import copy_files, report, source_files
from .findings import Cell, Checked
from .offline import on_request
from .packages import ARCHIVE_FOLDER, Packages

_FOR_THE_CHECK = ("buildOnly", "errorShown", "leftOut", "private")


class Shipping:
    """One build's. Pages are checked in the background, while the next ones are read."""

    def __init__(self, app: Sphinx, runtime: Runtime, packages: Packages, out: Path) -> None:
        self._app, self._runtime, self._packages, self._out = app, runtime, packages, out
        self._pool = ThreadPoolExecutor(os.cpu_count())
        self._compiled = self._pool.submit(runtime.compile)
        self._checks: dict[str, Future[Checked | Cause]] = {}
        self._checked: dict[str, Checked] = {}
        app.connect("doctree-read", self._note_cells, priority=900)
        app.connect("env-updated", self._finish_checks)
        app.connect("doctree-resolved", self._tell_page, priority=900)
        app.connect("html-page-context", self._name_needs)
        app.connect("build-finished", lambda *_: self._pool.shutdown(False, cancel_futures=True))

    def _pages(self) -> dict[str, tuple[list[Cell], Cause | None]]:
        """Each live page's cells, and any fault that shows without running them."""
        pages: dict[str, Any] = vars(self._app.env).setdefault("live_pages", {})
        return pages

    def _chapter(self, page: str) -> str:
        return Path(self._app.env.doc2path(page, base=False)).as_posix()

    def _note_cells(self, app: Sphinx, document: nodes.document) -> None:
        page = app.env.docname
        self._pages().pop(page, None)
        if document.get("live_cells") and not execution.failure(app, page):
            written = executed_notebook(app)["cells"]
            models = document["live_state"].get("state", {})
            errors = execution.errors_shown(app, page)
            cells = [_with_notes(c, written[c["index"]], errors) for c in document["live_cells"]]
            self._pages()[page] = cells, foreign_widget(written, models)
            self._start_check(page, self._book_files())

    def _book_files(self) -> BookFiles:
        return BookFiles(Path(self._app.srcdir), self._out)

    def _start_check(self, page: str, files: BookFiles) -> None:
        (cells, fault), chapter = self._pages()[page], self._chapter(page)
        timeout = self._app.config.nb_execution_timeout

        def check() -> Checked | Cause:
            limit = timeout if timeout and timeout > 0 else None
            checker = Checker(*self._compiled.result(), self._packages, limit)
            return fault or checker.check(chapter, cells, files)

        self._checks[page] = self._pool.submit(check)

    def _finish_checks(self, app: Sphinx, _: object) -> None:
        self._files = self._book_files()
        pages = sorted(self._pages().keys() & app.env.found_docs)
        for page in pages:
            if page not in self._checks:
                self._start_check(page, self._files)
        faults = []
        for page in pages:
            outcome = self._checks[page].result()
            if isinstance(outcome, Cause):
                faults.append(outcome.explain(self._chapter(page), self._pages()[page][0]))
            else:
                self._checked[page] = outcome
        if faults:
            raise SiteError("\n\n".join(faults))

    def _tell_page(self, _: Sphinx, document: nodes.document, page: str) -> None:
        if data := document.get("live_page"):
            checked = self._checked.get(page, Checked(data["cells"], [], [], [], []))
            data["cells"] = _for_the_page(checked.cells)
            data["shipped"] = {
                "folder": posixpath.dirname(page),
                "folders": checked.folders,
                "files": self._files.described(checked.opened, checked.named),
                "packages": self._packages.listing,
            }

    def _name_needs(
        self, _: Sphinx, page: str, __: str, context: dict[str, Any], *___: object
    ) -> None:
        """What a reader of this page keeps for offline use, beyond what every reader does."""
        if checked := self._checked.get(page):
            editable = any(cell["editable"] for cell in checked.cells)
            context["live_needs"] = " ".join(
                path
                for path in on_request(self._runtime, self._packages)
                if posixpath.basename(path) in checked.fetched
                or (editable and self._runtime.vendor in path)
            )

    def write(self, live: Path) -> None:
        """Put the runtime, the packages and the pages' files in `live`."""
        self._compiled.result()
        self._runtime.write(live)
        if self._packages.archives:
            copy_files(source_files(self._packages.archives), live / ARCHIVE_FOLDER)
        if used := sorted({name for page in self._checked.values() for name in page.opened}):
            report(f"Publishing {', '.join(used)}")
            self._files.write(used, live)


def _with_notes(cell: Cell, written: Any, errors: dict[str, str]) -> Cell:
    tags = written["metadata"].get("tags", [])
    skipped = {"liveSource": ""} if "skip-execution" in tags else {}
    notes = {"buildOnly": "build-only" in tags, "errorShown": errors.get(cell["source"])}
    return {**cell, **skipped, **notes, "private": is_private(written)}


def _for_the_page(cells: list[Cell]) -> list[Cell]:
    """With no editor, a page has only the code that it runs, as the rest may be hidden."""
    editor = any(cell["editable"] for cell in cells)

    def published(cell: Cell) -> Cell:
        whole = editor and not cell.get("private")
        source = cell["source"] if whole else cell.get("liveSource", cell["source"])
        return {key: cell[key] for key in cell if key not in _FOR_THE_CHECK} | {"source": source}

    return [published(cell) for cell in cells if editor or cell["atStart"]]
