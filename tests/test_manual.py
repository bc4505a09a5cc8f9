"""The reference pages say what the code does."""

import ast
import doctest
import pkgutil
import re
import runpy
from pathlib import Path

import icepool
import nbformat
import pytest
from support.how_to import listings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def limits(package, names):
    return [f"{package}.{name.replace(':', '.MAX_')}" for name in names.split()]


DUEL, HUNTER = "sfbkit.hunter_or_hunted", "sfbkit.space_hunter"
LIMITS = {
    "Typed input": limits("sfbkit", "parse:AMOUNT parse:DIGITS parse:NAME_LENGTH"),
    "A table": limits("sfbkit", "dice:DICE_IN_POOL tables:TOTALS tables:COLUMNS"),
    "A ladder": limits("sfbkit", "victory:LEVELS victory:CLAUSES victory:ENDINGS"),
    "A game": limits("sfbkit", "history:EVENTS saves:BYTES"),
    "A link": limits("sfbkit", "links:LENGTH links:BYTES"),
    "Hunter or Hunted?": limits(DUEL, "moves:TURNS setup:RACKS setup:RACK_SIZE setup:OPTIONS"),
    "The Space Hunter": limits("sfbkit", "board:TURNS board:UNITS space_hunter.state:HUNTERS"),
    "A ship sheet": limits(HUNTER, "ship:KINDS ship:WEAPONS ship:CHART_COLUMNS"),
    "A simulation": limits(HUNTER, "tactics:GAMES tactics:TACTICS tactics.TURN_LIMIT"),
    "Exact odds": limits("sfbkit", "odds:SUMMED polynomials:TOTALS space_hunter.odds:DRIFT_TURNS"),
    "A formula": limits("sfbkit", "symbolic:TERMS"),
    "A cell's output on the site": limits(
        "sfbkit_publish.browser", "outputs:LINES outputs:OUTPUT_CHARACTERS"
    ),
}


def test_the_api_page_is_up_to_date():
    fresh = runpy.run_path(str(ROOT / "scripts" / "write_api.py"))["page"]()
    stale = (DOCS / "api.md").read_text(encoding="utf-8") != fresh
    assert not stale, "Run: python scripts/write_api.py"


def chapters_code():
    for path in sorted((ROOT / "book").glob("*.ipynb")):
        cells = nbformat.read(path, 4).cells
        yield "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    yield "\n".join(listings("python"))


def test_the_api_page_lists_every_name_that_a_chapter_uses():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", page, re.M | re.S))
    listed = {*sections}
    for module, text in sections.items():
        functions = re.findall(r"^- `(\w+)", text.partition("###")[0], re.M)
        listed |= {f"{module}.{name}" for name in functions + re.findall(r"### `(\w+)", text)}
    members = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", page))))
    members |= {*dir(dict), *dir(str), *dir(icepool), "hits", "last_shot_on_turn"}  # not ours
    used, attributes = set(), set()
    for code in chapters_code():
        nodes = list(ast.walk(ast.parse(code)))
        imported = {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module.startswith("sfbkit")
            for alias in node.names
        }
        used |= {*imported.values()}
        for node in (node for node in nodes if isinstance(node, ast.Attribute)):
            if (module := imported.get(ast.unparse(node.value))) in sections:
                used.add(f"{module}.{node.attr}")
            else:
                attributes.add(node.attr)
    assert {"sfbkit.Table", "sfbkit.hunter_or_hunted.score"} < used
    values = [pkgutil.resolve_name(name) for name in listed]  # a name may have two addresses
    assert [name for name in used if id(pkgutil.resolve_name(name)) not in map(id, values)] == []
    assert attributes - members == set()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")],
    ids=lambda p: p.name,
)
def test_the_examples_run(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_each_link_between_pages_leads_somewhere():
    links = [
        (page.parent / (file or page.name), anchor)
        for page in PAGES
        for file, anchor in re.findall(
            r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")
        )
    ]
    assert links
    assert [to for to, _ in links if not to.exists()] == []
    assert [(to, anchor) for to, anchor in links if anchor and anchor not in anchors(to)] == []


def test_the_limits_page_gives_each_limit_at_its_figure():
    page = (DOCS / "limits.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| (.+?) \| (\d.*) \|$", page, re.M))
    printed = {area: re.findall(r"\d[\d,]*", text) for area, text in rows.items()}
    figures = {
        area: [f"{pkgutil.resolve_name(name):,}" for name in names]
        for area, names in LIMITS.items()
    }
    assert printed == figures
