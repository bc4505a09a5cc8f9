"""Warn of a mistake in a chapter, and say where it is."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

_LINES_TO_A_CELL = 10_000  # how MyST-NB numbers the lines of a notebook


def warn(app: Sphinx, page: str, node: nodes.Element, problem: str) -> None:
    """Cells are counted from 1, text and code alike."""
    while node.parent and not (node.line and node.source):
        node = node.parent
    file, place = app.env.doc2path(page, False), f"line {node.line}"
    if Path(node.source or "").suffix == ".ipynb":
        place = f"cell {(node.line or 0) // _LINES_TO_A_CELL}"
    logging.getLogger(__name__).warning(f"{file}, {place}: {problem}")
