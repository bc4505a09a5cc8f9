"""Checks on the built site that need no browser."""

import re
from urllib.parse import urldefrag, urlsplit

from bs4 import BeautifulSoup
from support.pages import PAGES

RULE = re.compile(r"(SHxxx|SM___)\.\d+")
NUMBERS = {
    "hunter-or-hunted.html": "1 2 3 4 41 42 421 422 423 43 431 432 44 45 "
    "5 6 61 62 63 7 71 72 73 74 8 x",
    "space-hunter.html": "1 2 3 4 41 42 43 431 432 44 441 442 443 45 451 452 453 454 455 "
    "46 461 462 463 47 471 472 473 474 5 6 61 62 63 7",
}


def parsed(site):
    return {name: BeautifulSoup((site / name).read_bytes(), "html.parser") for name in PAGES}


def test_every_printed_rule_has_an_anchor_and_every_link_arrives(site):
    pages = parsed(site)
    ids = {name: {tag["id"] for tag in page.select("[id]")} for name, page in pages.items()}
    for name, numbers in NUMBERS.items():
        assert {f"rule-{number}" for number in numbers.split()} <= ids[name]
    for name, page in pages.items():
        for link in page.select("article a[href]"):
            if not urlsplit(link["href"]).scheme:
                target, anchor = urldefrag(link["href"])
                assert (site / (target or name)).is_file(), (name, link["href"])
                assert not anchor or anchor in ids[target or name], (name, link["href"])


def test_every_mention_of_a_rule_is_a_link(site):
    never_links = (
        "a, h1, h2, h3, h4, h5, .rule-number, pre, code, button, summary, svg, .sfb-spoken"
    )
    unlinked = [
        (name, text)
        for name, page in parsed(site).items()
        for text in page.article.find_all(string=RULE)
        if not text.parent.css.closest(never_links)
    ]
    assert unlinked == []


def test_terms_link_to_the_glossary(site):
    pages = parsed(site)
    linked = {a.text for page in pages.values() for a in page.select('a[href^="glossary.html#"]')}
    assert {"BPVSE", "HET", "EM", "MCIDS"} <= linked


def test_the_site_carries_its_licences(site):
    text = (site / "licences.txt").read_text(encoding="utf-8")
    for name in ("Pyodide", "ipywidgets", "anywidget", "sympy", "furo", "@jupyter-widgets/base"):
        assert f"=\n{name}" in text
    for terms in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "SIL OFL 1.1"):
        assert terms in text


def test_no_path_of_this_machine_is_published(site):
    home = str(site.parents[1])
    assert not [page.name for page in site.glob("*.*") if home.encode() in page.read_bytes()]
