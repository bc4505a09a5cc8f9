"""Where pages differ from Sphinx's own: formulas, pictures, links, and search."""

from typing import Any

from sphinx.application import Sphinx

from . import formulas, links, pictures


def setup(app: Sphinx) -> None:
    for part in (formulas, links, pictures):
        part.setup(app)
    app.connect("html-page-context", _replace_search)


def _replace_search(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    """runtime/search.js takes the place of Sphinx's search, which finds only whole pages."""
    scripts = context["script_files"]
    scripts[:] = [each for each in scripts if "sphinx_highlight" not in str(each.filename)]
    if page == "search":
        context["chapters"] = list(map(context["pathto"], app.env.collect_relations()))
