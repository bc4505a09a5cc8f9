"""Make each rule number an anchor and a search result.

A heading that starts "(SM1.45)", or a paragraph that starts with that in bold, defines a rule.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.util import logging

from ..parts import RULE_NUMBER, rule_anchor
from .mentions import Mentions

_DEFINITION = re.compile(rf"\(({RULE_NUMBER})\)")


def setup(app: Sphinx) -> None:
    app.add_crossref_type("rule", "rule", objname="rule")
    app.connect("doctree-read", _define_rules, priority=300)  # before rulings.py copies titles


def mentions(app: Sphinx) -> Mentions:
    """Each rule's full number."""
    objects = sorted(_domain(app).objects.items())
    places = {number: place for (kind, number), place in objects if kind == "rule"}
    return Mentions("sfb-rule", RULE_NUMBER, places)


def warn_of_missing(app: Sphinx, page: str, unknown: set[str]) -> None:
    """A number that leads nowhere is a slip, unless the book has no rule of its scenario."""
    scenarios = {number.partition(".")[0] for number in mentions(app).places}
    for number in sorted(unknown):
        if (scenario := number.partition(".")[0]) in scenarios:
            logging.getLogger(__name__).warning(
                "%s: it mentions %s, but the book's scenario %s has no such rule.",
                *(app.env.doc2path(page, base=False), number, scenario),
            )


def _domain(app: Sphinx) -> StandardDomain:
    domain = app.env.get_domain("std")
    assert isinstance(domain, StandardDomain)
    return domain


def _define_rules(app: Sphinx, document: nodes.document) -> None:
    for lead in list(document.findall(lambda node: isinstance(node, nodes.title | nodes.strong))):
        assert isinstance(lead, nodes.Element)
        opens_its_block = not "".join(n.astext() for n in lead.parent[: lead.parent.index(lead)])
        if opens_its_block and (defined := _DEFINITION.match(lead.astext())):
            anchor = rule_anchor(defined[1])
            if anchor in document.ids:  # a second draft on the page
                anchor = nodes.make_id(f"rule-{defined[1]}")
            lead["classes"].append("rule-number")
            # Sphinx writes a paragraph in a tight list with no tag, so the anchor is on its lead.
            target = lead.parent if isinstance(lead, nodes.title) else lead
            target["ids"].insert(0, anchor)
            document.ids[anchor] = target
            _domain(app).note_object("rule", defined[1], anchor, location=lead)
