"""Turn mentions into links, in a page's prose and in the markup of its figures and panels.

Python knows no page's address, so site.js does the same to what it draws in the browser, with
the patterns and addresses that `Linker.for_the_browser` gives it.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape, unescape
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

RULING = "sfb-ruling-link"

_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"
_NOT_PROSE = (nodes.reference, nodes.literal, nodes.FixedTextElement, nodes.raw, nodes.math)
_NAMES = (nodes.title, nodes.term)

_NOTEBOOK_LINK = r'<a class="sfb-rule"[^>]*>([^<]*)</a>'
_NAMED_RULING = r'<span data-ruling="([^"]*)">([^<]*)</span>'
_NO_LINKS_IN = "a|button|code|h[1-6]|math|option|pre|script|style|summary|svg|textarea"


class Mentions(NamedTuple):
    """One kind of thing that the book's text may mention."""

    style: str  # the class of its links
    pattern: str  # with no groups, and for JavaScript too
    places: dict[str, tuple[str, str]]  # each spelling's page and anchor
    sparing: bool = False  # only first uses are linked, and none in a panel's labels or headings


class Linker:
    """Makes the links of one page. `unknown` gathers the mentions that lead nowhere."""

    def __init__(self, app: Sphinx, page: str, kinds: Sequence[Mentions]) -> None:
        self.unknown: set[str] = set()
        self._kinds = [kind for kind in kinds if kind.places]
        self._addresses = {
            kind.style: {
                words: f"{app.builder.get_relative_uri(page, target)}#{anchor}"
                for words, (target, anchor) in kind.places.items()
            }
            for kind in kinds
        }

    def link_prose(self, document: nodes.document) -> None:
        """A first use is the first in its section, or in its entry of the glossary."""
        for kind in self._kinds:
            linked: dict[nodes.Element, set[str]] = {}
            for text in list(document.findall(nodes.Text)):
                if re.search(kind.pattern, text) and _is_prose(text):
                    unit, own = _unit(text)
                    self._link_text(text, kind, linked.setdefault(unit, {f"#{id}" for id in own}))

    def link_markup(self, markup: str, own: str = "") -> str:
        """A first use is the first in this markup, which may be that of the anchor `own`."""
        markup = re.sub(_NOTEBOOK_LINK, r"<span>\1</span>", markup)
        markup = re.sub(_NAMED_RULING, self._link_ruling, markup)
        for kind in self._kinds:
            # Other people's HTML may hold formulas yet to be drawn, which a term would break.
            if not kind.sparing or 'class="sfb' in markup or own:
                markup = self._link_runs(markup, kind, {f"#{own}"})
        return markup

    def for_the_browser(self) -> dict[str, Any]:
        kinds = [[kind.style, _runs(kind), kind.pattern, kind.sparing] for kind in self._kinds]
        patterns = {"notebookLink": _NOTEBOOK_LINK, "namedRuling": _NAMED_RULING}
        return {"addresses": self._addresses, "kinds": kinds, **patterns}

    def _address(self, words: str, kind: Mentions, linked: set[str]) -> str | None:
        addresses = self._addresses[kind.style]
        address = addresses.get(words) or addresses.get(words.removesuffix("s"))
        if address is None:
            self.unknown.add(words)
        elif kind.sparing:
            if address in linked:
                return None
            linked.add(address)
        return address

    def _link_text(self, text: nodes.Text, kind: Mentions, linked: set[str]) -> None:
        pieces: list[nodes.Node] = []
        done = 0
        for match in re.finditer(kind.pattern, text):
            if address := self._address(match[0], kind, linked):
                link = nodes.reference("", match[0], internal=True, refuri=address)
                link["classes"].append(kind.style)
                pieces += [nodes.Text(text[done : match.start()]), link]
                done = match.end()
        text.parent.replace(text, [*pieces, nodes.Text(text[done:])])

    def _link_runs(self, markup: str, kind: Mentions, linked: set[str]) -> str:
        def mention(match: re.Match[str]) -> str:
            address = self._address(match[0], kind, linked)
            return _link(kind.style, address, match[0]) if address else match[0]

        def run(match: re.Match[str]) -> str:
            text = match[2] and re.sub(kind.pattern, mention, match[2])
            # In a flex box or a grid, a run of text must stay one item.
            return match[0] if text == match[2] else f"<sfb-words>{text}</sfb-words>"

        return re.sub(_runs(kind), run, markup)

    def _link_ruling(self, match: re.Match[str]) -> str:
        address = self._addresses[RULING].get(match[1])
        return _link(RULING, address, match[2]) if address else match[0]


def ancestors(node: nodes.Node) -> list[nodes.Element]:
    """The elements around a node, nearest first."""
    return [node.parent, *ancestors(node.parent)] if node.parent else []


def spellings(words: str) -> list[str]:
    """Words as they are typed, as prose sets them, and as markup escapes them."""
    typed = unescape(words).replace(_APOSTROPHE, "'")
    return [typed, typed.replace("'", _APOSTROPHE), escape(typed)]


def any_of(texts: Iterable[str]) -> str:
    """A pattern for the longest of these that fits."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def _link(style: str, address: str, words: str) -> str:
    return f'<a class="{style}" href="{address}">{words}</a>'


def _runs(kind: Mentions) -> str:
    """A pattern for each piece of markup in turn. Its second group is text that may have links."""
    elements = _NO_LINKS_IN + "|label|strong" * kind.sparing
    headings = r'<p class="sfb-(?:title|heading)"[\s\S]*?</p>|' * kind.sparing
    spoken = r'<div class="sfb-spoken"[\s\S]*?</div>'
    return rf"<({elements})[\s>][\s\S]*?</\1>|{headings}{spoken}|<[^>]*>|([^<]+)"


def _is_prose(text: nodes.Text) -> bool:
    return not any(
        isinstance(around, _NOT_PROSE + _NAMES) or "rule-number" in around.get("classes", ())
        for around in ancestors(text)
    )


def _unit(text: nodes.Text) -> tuple[nodes.Element, list[str]]:
    """The section, or the entry of the glossary, that holds some text; and an entry's anchors."""
    for around in ancestors(text):
        if isinstance(around, nodes.definition_list_item):
            return around, next(around.findall(nodes.term))["ids"]
        if isinstance(around, nodes.section):
            break
    return around, []
