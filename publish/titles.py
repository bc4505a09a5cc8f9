"""Give a chapter with no heading the name of its file, as JupyterLab's tab does."""

from pathlib import PurePath

from docutils import nodes
from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _add_title, priority=100)  # before Sphinx lists the titles


def _add_title(app: Sphinx, document: nodes.document) -> None:
    if document.next_node(nodes.section) is None:
        name = PurePath(app.env.docname).name
        section = nodes.section("", nodes.title(name, name), *document.children)
        document[:] = [section]
        document.set_id(section)
