"""Give each glossary term an anchor.

The terms are those of the definition list on the page `glossary`, with commas between spellings.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sfbkit.parse import capitalised

from .mentions import Mentions, any_of, spellings

PAGE = "glossary"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _collect_terms)


def mentions(app: Sphinx) -> Mentions:
    """Each spelling, and its plural."""
    terms = _terms(app.env) if PAGE in app.env.found_docs else {}
    places = {spelling: (PAGE, anchor) for spelling, anchor in terms.items()}
    pattern = rf"(?<![\w&-])(?:{any_of(terms)})s?(?!\w)"
    return Mentions("glossary-term", pattern, places, sparing=True)


def _terms(env: BuildEnvironment) -> dict[str, str]:
    """Each spelling's anchor, kept with the environment from one build to the next."""
    terms: dict[str, str] = vars(env).setdefault("glossary_terms", {})
    return terms


def _collect_terms(app: Sphinx, document: nodes.document) -> None:
    if app.env.docname != PAGE:
        return
    terms = _terms(app.env)
    terms.clear()
    for term in document.findall(nodes.term):
        names = [name.strip() for name in term.astext().split(",")]
        anchor = nodes.make_id(f"term-{names[0]}")
        term["ids"].append(anchor)
        for name in filter(None, names):
            terms |= dict.fromkeys([*spellings(name), *spellings(capitalised(name))], anchor)
