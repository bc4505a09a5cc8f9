"""Have the front page invite play: a card for each scenario, and a row for each game under way."""

import re
from html import unescape
from itertools import groupby
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from ..markup import Html, tag

_SCRIPT = Path(__file__).with_name("resume.js")
_CELL_OR_GAME = re.compile(
    r'(<div [^>]*id="cell-\d+")|data-bookmark="([^"]*)" data-title="([^"]*)"'
)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _make_cards)
    app.connect("build-finished", _add_games, priority=400)  # before the offline copy's list


def _make_cards(app: Sphinx, document: nodes.document, page: str) -> None:
    if page != app.config.root_doc:
        return
    for parent in list(document.findall(nodes.section)):
        for are_cards, run in groupby(list(parent.children), _is_card):
            if are_cards:
                cards = list(run)
                at = parent.index(cards[0])
                deck = nodes.container("", *map(_card, cards), classes=["sfb", "sfb-scenarios"])
                parent[at : at + len(cards)] = [deck]


def _is_card(node: nodes.Node) -> bool:
    """Whether it is a section that ends with a line of links, of which the first is bold."""
    if not (isinstance(node, nodes.section) and isinstance(line := node[-1], nodes.paragraph)):
        return False
    links = list(line.findall(nodes.reference))
    only_links = _letters(line) == "".join(map(_letters, links))
    return bool(links) and only_links and isinstance(links[0].parent, nodes.strong)


def _letters(node: nodes.Node) -> str:
    return re.sub(r"\W", "", node.astext())


def _card(section: nodes.Node) -> nodes.Node:
    assert isinstance(section, nodes.section)
    line = section.pop()
    links = list(line.findall(nodes.reference))
    for link in links:
        link["classes"] += ["sfb-button", "sfb-primary"] if link is links[0] else ["sfb-button"]
    section.append(nodes.paragraph("", "", *links, classes=["sfb-row"]))
    return section


def _add_games(app: Sphinx, error: Exception | None) -> None:
    """A hidden row for each scenario, which leads to the first page that has its game's panel."""
    if error:
        return
    site, front = Path(app.outdir), app.config.root_doc
    rows: dict[str, Html] = {}
    for page in (page for page in app.env.collect_relations() if page != front):
        address = start = relative_uri(front, app.builder.get_target_uri(page))
        for cell, scenario, title in _CELL_OR_GAME.findall(
            (site / f"{page}.html").read_text("utf-8")
        ):
            if cell:
                # A game that fills the window would give way to the text at an anchor.
                anchor = cell.split('"')[-2]
                address = start if "tag_full-screen" in cell else f"{start}#{anchor}"
            else:
                rows.setdefault(scenario, _row(unescape(scenario), unescape(title), address))
    if rows:
        root = relative_uri(front, "resume.js").removesuffix("resume.js") or "."
        games = tag("nav.sfb.sfb-under-way", *rows.values(), aria_label="Games under way")
        script = tag("script", Html(_SCRIPT.read_text("utf-8")), data_root=root)
        file = site / f"{front}.html"
        file.write_bytes(file.read_bytes().replace(b"</h1>", f"</h1>{games}{script}".encode(), 1))


def _row(scenario: str, title: str, address: str) -> Html:
    game = tag("span", tag("strong", title), " ", tag("small"))
    resume = tag("span.sfb-button.sfb-primary", "Resume")
    return tag("a", game, " ", resume, href=address, data_resume=scenario, hidden=True)
