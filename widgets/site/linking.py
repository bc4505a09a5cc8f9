"""Link each page's mentions of rules, rulings and glossary terms, and have them open in place."""

from docutils import nodes
from sphinx.application import Sphinx

from . import glossary, passages, rule_links, rulings_page
from .mentions import Linker, Mentions


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _link_page, priority=600)  # once panels are in the page
    app.connect("build-finished", _write_passages, priority=400)  # before the offline copy's list


def _kinds(app: Sphinx) -> list[Mentions]:
    return [part.mentions(app) for part in (rulings_page, rule_links, glossary)]


def _link_page(app: Sphinx, document: nodes.document, page: str) -> None:
    linker = Linker(app, page, _kinds(app))
    linker.link_prose(document)
    for raw in list(document.findall(nodes.raw)):
        raw[:] = [nodes.Text(linker.link_markup(raw.astext()))]
    if "live_page" in document:
        document["live_page"]["mentions"] = linker.for_the_browser()
    rule_links.warn_of_missing(app, page, linker.unknown)


def _write_passages(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        passages.write(app, _kinds(app))
