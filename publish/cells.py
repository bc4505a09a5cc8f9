"""Give each page its code cells and its panels' first frames.

A panel is a widget whose `frame` trait holds all its HTML, so a page shows it before Python runs.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from jupyter_cache import get_cache
from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from . import output_widget
from .stills import still

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"

_FIGURE_STYLE = re.compile(r"<style data-sfb>.*?</style>", re.DOTALL)
_IPYTHON = re.compile(r"\b(IPython|ipywidgets|asyncio|display\(|get_ipython\()")
_ANY_ID = re.compile(r'(?:IPY_MODEL_|anywidget:|"model_id": ")(\w+)')
_MODEL_ID = re.compile(rf'<script type="{re.escape(WIDGET_VIEW)}">.*"model_id": "(\w+)"')


def setup(app: Sphinx) -> None:
    output_widget.install()
    app.add_node(HideCodeCellNode, override=True, html=(_open_fold, _close_fold))
    app.connect("doctree-read", _read_notebook)
    app.connect("doctree-resolved", _prepare_cells)
    app.connect("html-page-context", _add_page_data, priority=900)


def _open_fold(writer: HTML5Translator, _: nodes.Element) -> None:
    # MyST-NB's own fold is a large box, whose spoken name is not its visible one.
    writer.body.append('<details class="cell-code"><summary>Show code</summary>')


def _close_fold(writer: HTML5Translator, _: nodes.Element) -> None:
    writer.body.append("</details>")


def _read_notebook(app: Sphinx, document: nodes.document) -> None:
    """Keep what the page needs of the notebook that MyST-NB has just run."""
    if cell_boxes(document):
        notebook = executed_notebook(app)
        saved = document["live_state"] = (
            notebook["metadata"].get("widgets", {}).get(WIDGET_STATE, {})
        )
        document["live_cells"] = _describe_cells(notebook["cells"], saved.get("state", {}))


def executed_notebook(app: Sphinx) -> Any:
    """The notebook of the page that is being read, with its outputs."""
    known = app.env.temp_data  # emptied after each page
    if "notebook" not in known:
        known["notebook"] = _with_outputs(vars(app.env)["mystnb_config"], app.env.docname)
    return known["notebook"]


def _with_outputs(settings: Any, page: str) -> Any:
    path = Path(settings.output_folder, f"{page}.ipynb")
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    # MyST-NB leaves cached outputs out of that file. A notebook that failed is not in the cache.
    with suppress(KeyError):
        return get_cache(settings.execution_cache_path).merge_match_into_notebook(notebook)[1]
    return notebook


def _prepare_cells(app: Sphinx, document: nodes.document, page: str) -> None:
    saved: dict[str, Any] = document.get("live_state", {})
    models = saved.get("state", {})
    stock = [model for box in cell_boxes(document) for model in _prepare_cell(box, models)]
    if cells := document.get("live_cells"):
        first = {**saved, "state": _reached(stock, models)} if stock else None
        document["live_page"] = {"cells": cells, "firstState": first}


def is_private(cell: dict[str, Any]) -> bool:
    """Whether a cell's source stays out of the site, as it is neither shown nor run there."""
    tags = {tag.replace("_", "-") for tag in cell["metadata"].get("tags", [])}
    unused = cell["cell_type"] != "code" or bool(tags & {"build-only", "skip-execution"})
    return unused and bool(tags & {"remove-cell", "remove-input"})


def _reached(shown: list[str], models: dict[str, Any]) -> dict[str, Any]:
    """The models that these widgets are made of, without the page's panels and unseen widgets."""
    reached: dict[str, Any] = {}
    waiting = list(shown)
    while waiting:
        if (model := waiting.pop()) in models and model not in reached:
            reached[model] = models[model]
            waiting += _ANY_ID.findall(json.dumps(models[model]["state"]))
    return reached


def cell_boxes(document: nodes.document) -> list[nodes.container]:
    """The nodes of a page's code cells."""
    boxes = document.findall(nodes.container)
    return [box for box in boxes if box.get("nb_element") == "cell_code"]


def _prepare_cell(box: nodes.container, models: dict[str, Any]) -> list[str]:
    """Rewrite one cell's outputs, and give the ids of its widgets that are not panels."""
    box["ids"].append(f"cell-{box['cell_index']}")
    slot, stock = 0, []
    for raw in list(box.findall(nodes.raw)):
        # A figure carries the stylesheet for JupyterLab's sake; a page links it once.
        html = _FIGURE_STYLE.sub("", raw.astext())
        # A notebook that failed has no models, and the build has already said why.
        if (view := _MODEL_ID.match(html)) and view[1] in models:
            frame = models[view[1]]["state"].get("frame")
            kind = "panel" if frame else f'model="{view[1]}"'
            first = frame["html"] if frame else _FIGURE_STYLE.sub("", still(view[1], models))
            place = f'cell="{box["cell_index"]}" slot-number="{slot}"'
            html = f"<live-widget {place} {kind}>{first}</live-widget>"
            slot += 1
            stock += [] if frame else [view[1]]
        raw.replace_self(nodes.raw("", html, format="html"))
    if isinstance(box[0], HideCodeCellNode):
        box.append(box.pop(0))  # folded code goes below what it draws
    return stock


def _describe_cells(cells: list[dict[str, Any]], models: dict[str, Any]) -> list[dict[str, Any]]:
    """The cells that the browser may run: at the start down to the last widget, or on request."""
    described: list[dict[str, Any]] = [
        {
            "index": index,
            "source": "".join(cell["source"]),
            "editable": "editable" in cell["metadata"].get("tags", []),
            "widgets": sum(WIDGET_VIEW in output.get("data", {}) for output in cell["outputs"]),
            "onlyDraws": any(map(_is_figure, cell["outputs"])),
            "raises": any(output["output_type"] == "error" for output in cell["outputs"]),
            "ipython": _needs_ipython(cell, models),
        }
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code"
    ]
    last_widget = max((cell["index"] for cell in described if cell["widgets"]), default=-1)
    live = any(cell["widgets"] or cell["editable"] for cell in described)
    return [{**cell, "atStart": cell["index"] <= last_widget} for cell in described if live]


def _needs_ipython(cell: dict[str, Any], models: dict[str, Any]) -> bool:
    """Whether to fetch IPython ahead of this cell. Any other cell that imports it waits longer."""
    source = "".join(cell["source"])
    try:
        compile(source, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):  # a magic, or `await`
        return True
    views = [output.get("data", {}).get(WIDGET_VIEW) for output in cell["outputs"]]
    shown = [models.get(view["model_id"], {}).get("state", {}) for view in views if view]
    return any("frame" not in state for state in shown) or bool(_IPYTHON.search(source))


def _is_figure(output: dict[str, Any]) -> bool:
    html = "".join(output.get("data", {}).get("text/html", ""))
    return output["output_type"] == "execute_result" and bool(_FIGURE_STYLE.match(html))


def _add_page_data(
    app: Sphinx, page: str, template: str, context: dict[str, Any], document: nodes.document | None
) -> None:
    # The page has each panel's first frame as plain HTML, so it need not carry the state too.
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if script.attributes.get("type") != WIDGET_STATE
    ]
    data = document.get("live_page") if document else None
    if data:
        context["live_page"] = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        context["live_at_start"] = data["cells"][0]["atStart"]
