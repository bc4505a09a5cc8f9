"""Markdown's images: of any name, or attached to a notebook's cell."""

import json
import re
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from docutils import nodes
from docutils.parsers.rst.directives.images import Image
from sphinx.application import Sphinx
from sphinx.directives.patches import Figure
from sphinx.environment import BuildEnvironment
from sphinx.util import FilenameUniqDict


def setup(app: Sphinx) -> None:
    app.add_directive("image", _Image, override=True)
    app.add_directive("figure", _Figure, override=True)
    app.connect("source-read", _embed_attachments)
    app.connect("doctree-read", _unquote_names, priority=100)  # before Sphinx looks for the files
    app.connect("env-updated", _number_namesakes)


class _Image(Image):
    def run(self) -> list[nodes.Node]:
        self.arguments[0] = self.arguments[0].replace(" ", "%20")  # docutils would drop a space
        return list(super().run())


class _Figure(Figure):
    def run(self) -> list[nodes.Node]:
        self.arguments[0] = self.arguments[0].replace(" ", "%20")
        return super().run()


def _unquote_names(app: Sphinx, document: nodes.document) -> None:
    """Markdown gives an image's address as a URL, and Sphinx takes it for a path."""
    for image in document.findall(nodes.image):
        name = unquote(image["uri"])
        if ":" not in name and Path(app.env.relfn2path(name)[1]).is_file():
            image["uri"] = name


def _number_namesakes(_: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx numbers images of one name as it meets them, which a rebuild does in another order."""
    images, env.images = env.images, FilenameUniqDict()
    for path, (pages, _name) in sorted(images.items()):
        for page in pages:
            env.images.add_file(page, path)


def _embed_attachments(app: Sphinx, page: str, source: list[str]) -> None:
    """A picture pasted into a cell is kept in the notebook, where MyST-NB does not look."""
    if app.env.doc2path(page).endswith(".ipynb") and "attachment:" in source[0]:
        with suppress(ValueError, KeyError):  # MyST-NB says what is wrong with the file
            notebook = json.loads(source[0])
            for cell in notebook["cells"]:
                for name, bundle in cell.get("attachments", {}).items():
                    address = rf"attachment:({re.escape(name)}|{re.escape(quote(name))})(?![\w.-])"
                    cell["source"] = re.sub(address, _data_url(bundle), "".join(cell["source"]))
            source[0] = json.dumps(notebook)


def _data_url(bundle: dict[str, Any]) -> str:
    kind, data = next((kind, "".join(data)) for kind, data in bundle.items())
    if data.lstrip().startswith("<"):  # SVG may be kept as text
        data = b64encode(data.encode()).decode()
    return f"data:{kind};base64,{''.join(data.split())}"
