"""Give the cells tagged `editable` their buttons, and their page a notebook to download."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx

from .cells import cell_boxes, executed_notebook, is_private
from .files import fingerprint


def _button(name: str, label: str, kind: str = "", shown: bool = True) -> str:
    classes = f"sfb-button sfb-{kind}" if kind else "sfb-button"
    hidden = "" if shown else " hidden"
    return f'<button class="{classes}" type="button" data-cell="{name}"{hidden}>{label}</button>'


_TOOLS = "".join(
    [
        '<div class="sfb cell-tools">',
        _button("run", "Run", "primary"),
        _button("edit", "Edit"),
        _button("reset", "Reset", "quiet", shown=False),
        '<span role="status"></span>',
        # Not where Reset will be, or a late or second press would throw the edit away.
        _button("stop", "Stop", "danger", shown=False),
        _button("undo", "Undo", "quiet", shown=False),
        _button("add", "Add cell", "quiet"),
        "</div>",
    ]
)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _read_notebook)
    app.connect("doctree-resolved", _add_tools, priority=600)  # once folded code has moved
    app.connect("html-page-context", _add_page_data)


def _editable(document: nodes.document) -> list[nodes.container]:
    tagged = (box for box in cell_boxes(document) if "tag_editable" in box["classes"])
    return [box for box in tagged if any(map(_is_code, box.findall(nodes.container)))]


def _is_code(part: nodes.container) -> bool:
    return "cell_input" in part["classes"]  # a tag may have removed it


def _read_notebook(app: Sphinx, document: nodes.document) -> None:
    if _editable(document):
        document["download_cells"] = list(map(_published, executed_notebook(app)["cells"]))
        app.env.metadata[app.env.docname]["has_editors"] = True


def _published(cell: dict[str, Any]) -> dict[str, Any] | None:
    """A cell with no outputs. What the page leaves out stays out; its place is kept."""
    if is_private(cell):
        return None
    tags = cell["metadata"].get("tags", [])
    kept: dict[str, Any] = {
        key: cell[key] for key in ("cell_type", "source", "attachments") if key in cell
    }
    return {**kept, "metadata": {"tags": tags} if tags else {}}


def _add_tools(app: Sphinx, document: nodes.document, page: str) -> None:
    for box in _editable(document):
        box.insert(1, nodes.raw("", _TOOLS, format="html"))


def _add_page_data(
    app: Sphinx, page: str, template: str, context: dict[str, Any], document: nodes.document | None
) -> None:
    pages = sorted(name for name, facts in app.env.metadata.items() if facts.get("has_editors"))
    context["editable_pages"] = json.dumps(pages)
    if document and "download_cells" in document:
        files = _linked_files(app, page, document)
        text = json.dumps({"cells": document["download_cells"], "files": files}, sort_keys=True)
        # Named for its contents, so that a page never gets the cells of another edition.
        context["notebook_file"] = f"_live/notebooks/{fingerprint(text)}.json"
        file = Path(app.outdir, context["notebook_file"])
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")


def _linked_files(app: Sphinx, page: str, document: nodes.document) -> dict[str, str]:
    """The address in the site of each of the book's files that a page shows or links."""
    images = app.env.images.items()
    places = {f"_images/{name}": path for path, (pages, name) in images if page in pages}
    places |= document.get("local_files", {})
    paths = {place: Path(os.path.normpath(app.srcdir / path)) for place, path in places.items()}
    return {
        path.relative_to(app.srcdir).as_posix(): quote(place)
        for place, path in paths.items()
        if path.is_relative_to(app.srcdir)
    }
