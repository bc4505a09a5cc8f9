"""Mathematics, pictures and links come out as their author saw them in JupyterLab."""

import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect
from support.hosting import hosting
from support.small_book import contents, notebook, write_files

from sfbkit_publish import SiteError
from sfbkit_publish.book import find_book
from sfbkit_publish.build import build

EQUALS_SIGNS = """formulas => formulas.map(formula =>
  [...formula.querySelectorAll("[data-c='3D']")].map(sign => sign.getBoundingClientRect()))"""
BELOW_THE_TARGET = """formula =>
  formula.getBoundingClientRect().y - document.querySelector(":target").getBoundingClientRect().y"""


def spoken(page, section):
    """Each formula of a section, as the characters that a screen reader is given."""
    return ["".join(text.split()) for text in page.locator(f"#{section} math").all_text_contents()]


def test_rows_line_up_on_their_equals_signs_however_they_are_written(ordinary_reader):
    page = ordinary_reader.open("formulas.html")
    formulas = page.locator("#two-rows .math").evaluate_all(EQUALS_SIGNS)
    assert len(formulas) == 7
    for upper, lower in formulas:
        assert upper["x"] == pytest.approx(lower["x"], abs=0.5)
        assert lower["y"] > upper["y"] + 12
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_formulas_are_found_in_prose_in_html_and_in_outputs(ordinary_reader):
    page = ordinary_reader.open("formulas.html")
    assert spoken(page, "in-prose") == [
        *["N=a\N{ASTERISK OPERATOR}b\N{ASTERISK OPERATOR}c−d", "a1+a2", "b1+b2", "c1", "d1"],
        *["a<b", "hit_points", "|x|", "e+f", "gh"],
    ]
    assert spoken(page, "outputs")[:4] == ["N=3.2BPVx=1", "a2", "b2", "12"]
    assert "otherwise" in spoken(page, "outputs")[5]
    assert page.locator("#outputs .math svg").nth(4).bounding_box()["width"] > 1000  # not shrunk
    page.locator(".cell_input").evaluate("code => code.remove()")
    left = [word for word in page.inner_text("article").split() if {*"$&\\"} & {*word}]
    assert left == ["$5,", "$$x$$", "$7", "$8", "$5", "$6"]


def test_a_reference_has_its_formula_s_number_and_leads_to_it(ordinary_reader):
    page = ordinary_reader.open("formulas.html")
    for link, number in zip(page.locator("#references p a").all(), ["1", "2", "SM"], strict=True):
        link.click()
        formula = page.locator(".math.display", has_text=f"({number})")
        assert abs(formula.evaluate(BELOW_THE_TARGET)) < 30
    assert "See (1), (2) and (SM)." in page.text_content("#references")
    assert "(1)" not in page.text_content("#two-rows")


def test_a_page_of_formulas_loads_no_script_or_font_for_them(ordinary_site, new_reader):
    with hosting({"/": ordinary_site}) as host:
        reader = new_reader(f"{host.url}/")
        reader.open("index.html")
        plain = set(host.requests)
        reader.open("formulas.html")
        assert set(host.requests) - plain == {"/formulas.html"}


def test_every_picture_is_there_and_no_other_file(ordinary_reader, ordinary_site):
    page = ordinary_reader.open("pictures/pictures.html")
    widths = "() => [...document.querySelectorAll('article img')].map(i => i.naturalWidth)"
    page.wait_for_function(f"({widths})().includes(23)")
    assert page.evaluate(widths) == [21, 21, 900, 24, 31, 32, 33, 23, 22, 41, 42]
    assert page.locator("article img").first.bounding_box()["width"] == 80
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not list(ordinary_site.rglob("unused.svg"))


def test_pictures_and_framed_pages_are_kept_for_offline_use(ordinary_site, new_reader):
    with hosting({"/": ordinary_site}) as host:
        page = new_reader(f"{host.url}/", service_workers="allow").open("index.html")
        page.wait_for_selector("html:is([data-offline=ready], [data-offline=failed])")
        host.down = True
        page.goto(f"{host.url}/pictures/pictures.html")
        expect(page.frame_locator("iframe").locator("p")).to_have_text("A saved chart")
        assert page.locator("article img").first.evaluate("image => image.naturalWidth") == 21


def test_links_lead_to_files_chapters_and_headings(ordinary_reader):
    page = ordinary_reader.open("pictures/pictures.html")
    for name in ("The roster", "The list"):
        address = page.get_by_role("link", name=name).evaluate("link => link.href")
        assert page.request.get(address).text() == "Heron, 145\n"
    targets = {"down": "pasted-pictures", "to the end": "end"}
    for name, target in (targets | dict.fromkeys(["the rows", "the same"], "two-rows")).items():
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator(":target")).to_have_id(target)
        page.go_back()


def test_a_bad_formula_or_a_missing_picture_stops_the_build_and_is_placed(tmp_path):
    cell = new_markdown_cell("$\\mine$\n\n<p><img src='gone.png'></p>")
    files = {
        "_toc.yml": contents("part/sums"),
        "index.md": "# Start\n\n$\\newcommand{\\mine}{1}$\n\n$$\\frac{1$$\n\n$\\eqref{lost}$",
        "part/sums.ipynb": notebook("# Sums", cell),
    }
    with pytest.raises(SiteError) as raised:
        build(find_book(write_files(tmp_path / "mine", files)), tmp_path / "site")
    assert str(raised.value).replace("WARNING: ", "").splitlines()[1:] == [
        "part/sums.ipynb, cell 2: there is no file gone.png",
        r"index.md, line 5: Missing close brace, in the formula \frac{1",
        r"index.md, line 7: No numbered formula has \label{lost}, in the formula \eqref{lost}",
        r"part/sums.ipynb, cell 2: Undefined control sequence \mine, in the formula \mine",
    ]
