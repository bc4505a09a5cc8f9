"""Hand the panels to the publisher, link the book's rules and terms, and gather its rulings."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

import sfbkit
from sfbkit_publish.bundle import Library, python_files
from sfbkit_publish.extension import install

from .. import assets
from . import front_page, glossary, linking, rule_links, rulings_page

_HERE = Path(__file__).parent


def setup(app: Sphinx) -> ExtensionMetadata:
    install(app, _library())
    for part in (rule_links, rulings_page, glossary, linking, front_page):
        part.setup(app)
    return {"version": "1", "parallel_read_safe": False}


def _library() -> Library:
    rules, widgets = Path(sfbkit.__file__).parent, _HERE.parent
    modules = python_files("sfbkit", rules) | python_files("sfbkit_widgets", widgets, skip="site")
    # The browser has no folders to list, so the joined texts are written in.
    modules["sfbkit_widgets/assets.py"] = (
        f"def script(): return {assets.script()!r}\n"
        f"def stylesheet(): return {assets.stylesheet()!r}\n"
    ).encode()
    styles = [file.read_text(encoding="utf-8") for file in sorted(_HERE.glob("*.css"))]
    return Library(
        short_name="SFB live",
        folders=(rules, widgets),
        modules=modules,
        save_file=(widgets / "scripts" / "save_file.js").read_text(encoding="utf-8"),
        hooks=_HERE / "hooks.py",
        script=assets.script() + (_HERE / "site.js").read_text(encoding="utf-8"),
        stylesheet="\n".join([assets.stylesheet(), *styles]),
    )
