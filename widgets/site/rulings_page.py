"""Find each ruling's note, and add to the page `rulings` those that only a chapter shows."""

import re
from collections import Counter

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..markup import Html, tag
from .mentions import RULING, Mentions, ancestors, any_of, spellings

PAGE = "rulings"
_NOTE = re.compile(r'<div class="sfb-ruling" .*?</div>', re.DOTALL)
_ANCHOR_AND_TITLE = re.compile(r'<div class="sfb-ruling" id="([^"]*)".*?<strong>(.*?)<', re.DOTALL)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _read_the_page_last, priority=100)
    app.connect("doctree-read", _read, priority=400)  # before Sphinx lists the page's sections
    app.connect("doctree-read", _collect_titles, priority=450)


def mentions(app: Sphinx) -> Mentions:
    """A title that only one ruling has, in quotes or after a colon. A panel names the anchor."""
    found: dict[str, tuple[str, str]] = {}
    for page in [PAGE, *_chapters(app.env)]:
        for anchor, title in _titles(app.env).get(page, []) if page in app.env.found_docs else []:
            found.setdefault(anchor, (page, title))
    uses = Counter(title for _, title in found.values())
    titles = {
        spelling: (page, anchor)
        for anchor, (page, title) in found.items()
        for spelling in spellings(title)
        if uses[title] == 1
    }
    anchors = {anchor: (page, anchor) for anchor, (page, _) in found.items()}
    pattern = rf"(?:(?<=“)|(?<=: ))(?:{any_of(titles)})(?=[”.])"
    return Mentions(RULING, pattern, titles | anchors)


def _chapters(env: BuildEnvironment) -> list[str]:
    return [*env.collect_relations(), *sorted(env.found_docs)]


def _titles(env: BuildEnvironment) -> dict[str, list[tuple[str, str]]]:
    """The anchor and the title of each ruling on each page."""
    titles: dict[str, list[tuple[str, str]]] = vars(env).setdefault("ruling_titles", {})
    return titles


def _collect_titles(app: Sphinx, document: nodes.document) -> None:
    markup = "".join(raw.astext() for raw in document.findall(nodes.raw))
    _titles(app.env)[app.env.docname] = _ANCHOR_AND_TITLE.findall(markup)


def _read_the_page_last(_: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    if pages and PAGE in env.found_docs:
        pages[:] = [*(page for page in pages if page != PAGE), PAGE]


def _read(app: Sphinx, document: nodes.document) -> None:
    shown: dict[str, dict[str, str]] = vars(app.env).setdefault("rulings_shown", {})
    shown[app.env.docname] = _notes(document)
    if app.env.docname != PAGE:
        return
    listed = set(shown[PAGE])
    for chapter in _chapters(app.env):
        if lacking := [Html(n) for words, n in shown[chapter].items() if words not in listed]:
            listed.update(shown[chapter])
            figure = tag("div.cell", tag("div.sfb.sfb-figure", *lacking))
            section = _section(document, app.env.titles[chapter].astext())
            section.append(nodes.raw("", figure, format="html"))


def _notes(document: nodes.document) -> dict[str, str]:
    """The markup of each ruling outside the examples, by its words."""
    return {
        re.sub("<[^>]*>", "", note): note
        for raw in document.findall(nodes.raw)
        if not any("tag_example" in around["classes"] for around in ancestors(raw))
        for note in _NOTE.findall(raw.astext())
    }


def _section(document: nodes.document, title: str) -> nodes.Element:
    """The page's section of this title, which is added at the end if there is none."""
    sections = list(document.findall(nodes.section))
    for section in sections[1:]:
        if section[0].astext() == title:
            return section
    section = nodes.section("", nodes.title("", title), names=[nodes.fully_normalize_name(title)])
    document.set_id(section)
    (sections[0] if sections else document).append(section)
    return section
