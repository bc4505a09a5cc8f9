"""Scenarios that an author adds: their rule numbers, and their rulings."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect
from support.hosting import hosting
from support.reader import panel
from support.small_book import contents, notebook, write_files

from sfbkit_publish import SiteError
from sfbkit_publish.book import find_book
from sfbkit_publish.build import build

RULES = """
# (SM1.0) The Crusher
## (SM1.45) Moving
**(SM1.1) Size.** It is large.
## (SH12.1) Another
## (SG4.0) A third
## (SG4.1) Its sub-rule
It scores $x^2$, as [the start](index.md) and SG4.2 say. ![A counter](counter.svg)
:::{admonition} (SG4.2) Boxed
It is large too.
:::
## (SL123.4) A fourth
## (SHxxx.1) One draft
## (SM___.1) Another draft
"""
LINKED = ["SM1.0", "SM1.45", "SM1.1", "SH12.1", "SG4.0", "SL123.4", "SHxxx.1", "SM___.1"]
PLAIN = ["S3.2", "E6.0", "G17.132", "FD2.1", "SM12.1", "SH1.1", "SXxxx.1"]
MENTIONS = " ".join(f"({number})" for number in LINKED + PLAIN)
PANEL = f"""
from sfbkit_widgets import Figure, Panel, parts
from sfbkit_widgets.markup import join

class Reminder(Panel):
    title = "Reminder"
    text = "{MENTIONS}"
    def do_more(self, _):
        self.text = "Now (SM1.1), (SM1.99) and (S3.2)"
    def summary(self):
        return ""
    def view(self):
        named = parts.rule_link("wrong-chapter", "SG4.0"), parts.rule_link("absent", "SN7.1")
        more = parts.button("More of SM1.45", "more", title="SM1.45")
        return join(parts.note(self.text), parts.row(*named, more))

Reminder()
"""
RULINGS = """
from sfbkit import Ruling, Rulings
from sfbkit_widgets import ruling_notes
ALL = Rulings(*(Ruling(name, name, ("SM1.45",), "As in SM1.1.") for name in "abcd"))
"""


def files(shown="'a', 'b'", missing=""):
    figure = f"Figure(parts.note('{MENTIONS} {missing}'), '')"
    example = new_code_cell("ruling_notes(ALL, 'd')", metadata={"tags": ["example"]})
    notes = [f"ruling_notes(ALL, {shown})", "ruling_notes(ALL, 'a')", example]
    return {
        "_toc.yml": contents("rulings", "rules", "part/play"),
        "index.md": f"# Start\n{MENTIONS}",
        "counter.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "rules.ipynb": notebook(RULES, RULINGS, *notes),
        "rulings.ipynb": notebook("# Rulings", RULINGS + "ruling_notes(ALL, 'a', chapter='rules')"),
        "part/play.ipynb": notebook("# Play", PANEL, figure, RULINGS + "ruling_notes(ALL, 'b')"),
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("numbers") / "book", files())
    build(find_book(folder), folder.with_name("site"))
    return folder.with_name("site")


def parsed(site, name):
    return BeautifulSoup((site / name).read_bytes(), "html.parser")


@pytest.mark.parametrize(
    ("page", "place"),
    [
        ("index.html", "article section"),
        ("part/play.html", ".sfb-figure"),
        ("part/play.html", ".sfb-panel .sfb-hint"),
    ],
)
def test_only_the_books_rules_are_links_and_each_arrives(site, page, place):
    links = parsed(site, page).select_one(place).select("a:not(.headerlink)")
    assert [link.text for link in links] == LINKED
    for link in links:
        name, anchor = link["href"].split("#")
        (target,) = parsed((site / page).parent, name).find_all(id=anchor)
        assert target.text.strip().startswith(f"({link.text})")
    assert links[LINKED.index("SHxxx.1")]["href"].endswith("#rule-1")


def test_a_panel_links_what_it_draws_after_a_tap_and_search_finds_the_rule(site, new_reader):
    with hosting({"/a/b/": site}) as host:
        reader = new_reader(f"{host.url}/a/b/")
        page = reader.open("part/play.html")
        reminder = panel(page, "Reminder")
        reminder.get_by_role("button", name="More of SM1.45").tap()
        expect(reminder.get_by_role("link")).to_have_text(["SM1.1", "SG4.0"])
        expect(reminder.get_by_role("button")).to_have_attribute("title", "SM1.45")
        reminder.get_by_role("link", name="SG4.0").press("Enter")
        card = page.get_by_role("dialog")
        card.get_by_role("link", name="Its sub-rule").press("Enter")
        expect(card.locator("mjx-container > svg")).to_be_visible()
        expect(card.get_by_alt_text("A counter")).to_have_js_property("naturalWidth", 9)
        start = card.get_by_role("link", name="the start")
        expect(start).to_have_js_property("href", reader.url + "index.html")
        card.get_by_role("link", name="SG4.2").last.press("Enter")
        expect(card).to_have_accessible_name("(SG4.2) Boxed")
        card.get_by_role("link", name="Full text").press("Enter")
        expect(page.locator(":target")).to_contain_text("It is large too.")
        for query, title in [("SM1.45", "Moving"), ("(sm1.1)", "Size"), ("SH12.1", "Another")]:
            page.goto(f"{reader.url}search.html?q={query}")
            expect(page.locator("ul.search li a").first).to_contain_text(title)


def rulings(site):
    page = parsed(site, "rulings.html")
    return [
        (title.text, title.find_previous(["h1", "h2"]).contents[0])
        for title in page.select(".sfb-ruling-mark + strong")
    ]


def test_the_rulings_page_gains_each_ruling_once_and_follows_edits(site):
    crusher, book = "(SM1.0) The Crusher", site.with_name("book")
    assert rulings(site) == [("a", "Rulings"), ("b", crusher)]
    page = parsed(site, "rulings.html")
    assert crusher in page.select_one(".toc-tree").text
    links = [link["href"] for link in page.select(".sfb-ruling")[-1].select("a")]
    assert links == ["rules.html#rule-sm1-45", "rules.html#rule-sm1-1"]

    build(find_book(write_files(book, files(shown="'c'"))), site)
    assert rulings(site) == [("a", "Rulings"), ("c", crusher), ("b", "Play")]


def test_a_missing_rule_fails_the_build_in_prose_a_figure_or_a_panel(site):
    edited = files(shown="'c'", missing="SG4.9") | {"index.md": "# Start\nSee (SM1.46)."}
    edited["part/play.ipynb"] = edited["part/play.ipynb"].replace("SN7.1", "SL123.5")
    with pytest.raises(SiteError) as raised:
        build(find_book(write_files(site.with_name("book"), edited)), site)
    assert [line.partition(",")[0] for line in str(raised.value).splitlines()[1:]] == [
        "WARNING: index.md: it mentions SM1.46",
        "WARNING: part/play.ipynb: it mentions SG4.9",
        "WARNING: part/play.ipynb: it mentions SL123.5",
    ]
