"""Cut each rule, ruling and glossary term out of its built page, for glance.js to show in place.

A page's passages are one file. Those files and the script share a folder that is named for its
contents, so that a page never gets the text of another edition.
"""

import json
import re
from collections.abc import Sequence
from copy import copy
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from sfbkit_publish.files import fingerprint

from ..markup import Html, tag
from .mentions import Linker, Mentions

_SCRIPT = Path(__file__).with_name("glance.js")
_NOT_TEXT = "script, .headerlink, .cell-code, .cell_input, .cell-tools, .notebook-tools"
_LIVE_CELL = ".cell:has(live-widget), .tag_live-only"
_ID = re.compile(r'( id="|url\(#|xlink:href="#)')


def write(app: Sphinx, kinds: Sequence[Mentions]) -> None:
    """Add the passages to a built site, and the script to each of its pages."""
    site = Path(app.outdir)
    anchors: dict[str, set[str]] = {}
    for page, anchor in {place for kind in kinds for place in kind.places.values()}:
        anchors.setdefault(page, set()).add(anchor)
    files = {"glance.js": _SCRIPT.read_text(encoding="utf-8")}
    for page, wanted in sorted(anchors.items()):
        found = _passages(site / f"{page}.html", sorted(wanted), Linker(app, page, kinds))
        files[f"{page}.json"] = json.dumps(found)
    folder = f"_live/passages-{fingerprint(*files, *files.values())}"
    for name, text in files.items():
        (site / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (site / folder / name).write_text(text, encoding="utf-8")
    for page in app.env.found_docs if anchors else ():
        address = relative_uri(page, f"{folder}/glance.js")
        script = tag("script", defer=True, src=address, data_page=quote(f"{page}.html"))
        file = site / f"{page}.html"
        file.write_bytes(file.read_bytes().replace(b"</head>", f"{script}</head>".encode(), 1))


def _passages(file: Path, anchors: list[str], linker: Linker) -> dict[str, dict[str, str]]:
    page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
    _keep_only_text(page)
    by_id = {str(each["id"]): each for each in reversed(page.select("article [id]"))}
    chapter = page.select_one("article h1")
    formula_style = "".join(str(s) for s in page.select("head style") if "mjx-" in str(s))
    found = {}
    for anchor in filter(by_id.__contains__, anchors):
        title, parts = _cut(by_id[anchor])
        html = linker.link_markup("".join(parts), own=anchor)
        html += formula_style * ("<mjx-" in title + html)
        # The page on which it shows may have the same ids.
        title, html = (_ID.sub(r"\1glance-", markup) for markup in (title, html))
        found[anchor] = {"title": title, "html": html, "chapter": chapter.text if chapter else ""}
    return found


def _keep_only_text(page: BeautifulSoup) -> None:
    """Leave a page as it is on paper, with no code and no widgets."""
    for part in page.select(_NOT_TEXT):
        part.extract()
    for cell in page.select(_LIVE_CELL):
        after = cell.find_next_sibling()
        if after and "tag_paper-only" in after.get_attribute_list("class"):
            cell.extract()
        else:
            note = tag("p.sfb-hint", "The full text has a live tool here.")
            cell.replace_with(BeautifulSoup(note, "html.parser"))
    for wrapper in page.select(".cell, a.glossary-term"):  # a passage has first uses of its own
        wrapper.unwrap()


def _cut(target: Tag) -> tuple[str, list[str]]:
    """The title and the text of whatever has an anchor."""
    if target.name == "dt":
        meaning = target.find_next_siblings("dd", limit=1)
        return target.decode_contents(), [dd.decode_contents() for dd in meaning]
    if target.name == "section":
        return _heading(target).decode_contents(), _section(target)
    if target.name == "strong":
        return _paragraph(target)
    box = copy(target)  # a ruling's note, or a rule in an admonition or a table
    title = box.select_one("caption, .admonition-title, strong")
    return title.extract().decode_contents() if title else "", [str(box)]


def _section(section: Tag) -> list[str]:
    """A rule's own text, and then a link to each sub-rule that has a heading."""
    own = copy(section)
    _heading(own).extract()
    inner = []
    while heading := own.select_one("section > .rule-number"):
        inner.append(heading.find_parents("section")[0].extract())
    beside = takewhile(lambda other: _is_within(other, section), section.find_next_siblings())
    links = [
        tag("li", tag("a.sfb-rule.sfb-sub-rule", _heading(rule).text, href=f"#{rule['id']}"))
        for rule in [*inner, *beside]
    ]
    return [own.decode_contents(), tag("ul.sfb-sub-rules", *links) if links else ""]


def _paragraph(lead: Tag) -> tuple[str, list[str]]:
    """A rule that starts in bold runs to the next that is not its sub-rule, or to a heading."""

    def belongs(block: Tag) -> bool:
        starts_a_rule = block.name == "p" and _number(block)
        return block.name != "section" and (not starts_a_rule or _is_within(block, first))

    first = next(lead.parents)
    rest = takewhile(belongs, first.find_next_siblings() if first.name == "p" else [])
    title, opening = lead.decode_contents(), copy(first)
    if lead.text.strip() == f"({_number(first)})":  # it has no name, so it takes its heading's
        opening.select("strong")[0].extract()
        for section in lead.find_parents("section", limit=1):
            title += " " + _heading(section).decode_contents().replace(f"({_number(section)})", "")
    return title, [tag("div", Html(opening.decode_contents())), *map(str, rest)]


def _heading(section: Tag) -> Tag:
    return section.select("h1, h2, h3, h4, h5, h6", limit=1)[0]


def _number(block: Tag) -> str:
    """The number of the rule that a section or a paragraph defines, if it does."""
    lead = block.select_one(":scope > .rule-number")
    return lead.text.strip()[1:].partition(")")[0] if lead else ""


def _is_within(block: Tag, rule: Tag) -> bool:
    """SM1.41 is within SM1.4, and that is within SM1.0."""
    return _number(block).startswith(re.sub(r"\.0$", ".", _number(rule)))
