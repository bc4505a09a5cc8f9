"""Make a notebook's links work on the site: to files named in HTML, to chapters and to headings."""

import html
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.osutil import relative_uri

from .files import copy_files, fingerprint
from .markdown import MARKUP
from .places import warn

_ATTRIBUTE = re.compile(r"""(\s([\w:-]+)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_STYLE_URL = re.compile(r"""(?<=url\()(['"]?)(.*?)\1(?=\))""")
_SOURCE_IN_A_SET = re.compile(r"(^\s*|,\s*)([^\s,]+)")
_NOT_A_FILE = re.compile(r"[a-zA-Z][\w+.-]*:|[/#?]|$")
# Places that are outside the site or hidden, or that the build fills itself.
_NOT_OURS = re.compile(
    r"(^|/)([._]|node_modules/|saved-games/)"
    r"|^(icon[-.][^/]*|licences\.txt|manifest\.webmanifest|search\.html|service-worker\.js)$"
)


def setup(app: Sphinx) -> None:
    app.add_transform(_JupyterAnchors)
    # After cells.py has read the widgets, and before freshness.py notes what the page used.
    app.connect("doctree-read", _find_files, priority=800)
    app.connect("doctree-resolved", _copy_files)


class _JupyterAnchors(SphinxTransform):
    """A link may name an id in HTML, or a heading as Jupyter does: `#Drone-Racks`."""

    default_priority = 870  # just before MyST resolves them

    def apply(self, **_: Any) -> None:
        ids = {
            value.strip("\"'")
            for raw in self.document.findall(nodes.raw)
            for _, name, value in _ATTRIBUTE.findall(raw.astext())
            if name in ("id", "name")
        }
        for link in self.document.findall(nodes.reference):
            if link.get("id_link"):
                target = unquote(link["refuri"][1:])
                if target in ids:
                    del link["id_link"]
                elif default_slugify(target) in getattr(self.document, "myst_slugs", ()):
                    link["refuri"] = f"#{default_slugify(target)}"
        for xref in self.document.findall(addnodes.pending_xref):
            if xref.get("reftargetid"):
                xref["reftargetid"] = default_slugify(xref["reftargetid"])


class _Files:
    """The files that one page's HTML names, by their places in the site."""

    def __init__(self, app: Sphinx) -> None:
        self.env, self.book = app.env, Path(app.srcdir)
        self.page = app.env.docname
        self.found: dict[str, Path] = {}
        self.missing: list[str] = []

    def rewrite(self, markup: str) -> str:
        def opening_tag(match: re.Match[str]) -> str:
            tag, end, rest = match[0].partition(">") if match["whole"] else (match[0], "", "")
            rest = self.rewrite(rest) if match["whole"] in ("svg", "pre", "code") else rest
            return (
                tag if tag.startswith("<!") else _ATTRIBUTE.sub(self._attribute, tag) + end + rest
            )

        return MARKUP.sub(opening_tag, markup)

    def _attribute(self, match: re.Match[str]) -> str:
        quoted = match[3][0] in "\"'"
        value = new = html.unescape(match[3][1:-1] if quoted else match[3])
        match match[2].lower():
            case "src" | "poster":
                new = self._address(value, needed=True)
            case "href" | "xlink:href" | "data":
                new = self._address(value)
            case "srcset" if "data:" not in value:
                new = _SOURCE_IN_A_SET.sub(lambda m: m[1] + self._address(m[2], needed=True), value)
            case "style":
                new = _STYLE_URL.sub(lambda m: m[1] + self._address(m[2]) + m[1], value)
        return match[0] if new == value else f'{match[1]}"{html.escape(new)}"'

    def _address(self, url: str, needed: bool = False) -> str:
        if _NOT_A_FILE.match(url := url.strip()):
            return url
        name: str = re.split("[?#]", url)[0]
        rest = url.removeprefix(name)
        path = Path(os.path.normpath((self.book / self.page).parent / unquote(name)))
        if (chapter := self.env.path2doc(path)) in self.env.found_docs:
            anchor = f"#{nodes.make_id(unquote(rest))}" if rest else ""
            return relative_uri(self.page, quote(f"{chapter}.html")) + anchor
        if not os.path.isfile(path):  # noqa: PTH113 - Path's own raises at a long name
            self.missing += [name] * needed
            return url
        self.env.note_dependency(str(path))
        # A file keeps its place if it can, so that an output finds it when its cell runs again.
        place = Path(os.path.relpath(path, self.book)).as_posix()
        if _NOT_OURS.search(place) or place.removesuffix(".html") in self.env.found_docs:
            place = f"_files/{fingerprint(path)}/{path.name.lstrip('.')}"
        self.found[place] = path
        return relative_uri(quote(self.page), quote(place)) + rest


def _find_files(app: Sphinx, document: nodes.document) -> None:
    files = _Files(app)
    for raw in document.findall(nodes.raw):
        raw[:] = [nodes.Text(files.rewrite(raw.astext()))]
        while files.missing:
            warn(app, files.page, raw, f"there is no file {files.missing.pop(0)}")
    for text in _texts(document.get("live_state", {})):
        files.rewrite(text)
    document["local_files"] = files.found


def _texts(state: object) -> Iterator[str]:
    """Every string in the widgets' state, as any may be HTML."""
    if isinstance(state, str):
        yield state
    elif isinstance(state, dict | list):
        for part in state.values() if isinstance(state, dict) else state:
            yield from _texts(part)


def _copy_files(app: Sphinx, document: nodes.document, _: str) -> None:
    copy_files(document.get("local_files", {}), Path(app.outdir))
