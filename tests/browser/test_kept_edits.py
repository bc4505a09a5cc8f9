"""A reader's code is kept, through reloads, other tabs and new editions, and can be downloaded."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect
from support.cells import code_of, edit, editor, finish, out_of_date, press, run
from support.hosting import hosting
from support.ordinary_book import SOURCES
from support.small_book import read_site

PAGE = "yard/racks.html"
SAMPLE = Path(__file__).parents[1] / "samples" / "cells-1" / "edits.json"
FIRST, SECOND = (
    "from fractions import Fraction\n\nracks = 2",
    "size = 4\ndrones = racks * size\ndrones",
)
THIRD = "print(Fraction(drones, 3))"


@pytest.fixture
def typist(ordinary_reader):
    """A reader who runs nothing, and so is spared the start of Python."""
    ordinary_reader.context.route(
        "**/worker.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    return ordinary_reader


def cells_of(page):
    return page.locator(".tag_editable:has(.cell_input:not([hidden]))")


def codes(page):
    return [code_of(cell) for cell in cells_of(page).all()]


def add_below(page, number, source):
    press(cells_of(page).nth(number), "Add cell")
    press(cells_of(page).nth(number), "Add cell")  # one empty cell is enough
    expect(editor(cells_of(page).nth(number + 1))).to_be_focused()
    page.keyboard.insert_text(source)


def downloaded(scope, button):
    with getattr(scope, "page", scope).expect_download() as download:
        press(scope, button)
    return download.value


def printed(notebook, folder):
    """What a notebook prints when Jupyter runs it there."""
    nbformat.validate(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return "".join(out.get("text", "") for c in notebook.cells for out in c.get("outputs", ()))


def test_edits_and_added_cells_outlast_a_reload_back_and_stop_and_never_run_unasked(
    ordinary_reader,
):
    page = ordinary_reader.open(PAGE)
    cell = cells_of(page).nth
    edit(cell(1), "drones = racks * 6 + spares\ndrones")
    add_below(page, 0, "spares = 1")
    add_below(page, 0, "while True: print('again')")
    mine = codes(page)
    assert mine[1:3] == ["while True: print('again')", "spares = 1"]
    page.reload()
    assert codes(page) == mine
    page.goto(f"{ordinary_reader.url}index.html")
    page.go_back()
    expect(editor(cell(3))).to_be_visible()
    assert codes(page) == mine
    assert page.workers == []
    assert out_of_date(page)[3:] == [True, True]

    run(cell(3))
    expect(cell(1).locator(".cell_output")).to_contain_text("again")
    stop = cell(1).get_by_role("button", name="Stop")
    stop.scroll_into_view_if_needed()
    place = stop.bounding_box()
    stop.click()
    expect(cell(3)).to_contain_text("was stopped")
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)  # again
    assert codes(page) == mine
    press(cell(1), "Remove")
    expect(finish(cell(2))).to_have_text("13")
    press(cell(1), "Remove")
    expect(finish(cell(1), status="Failed")).to_contain_text("'spares' is not defined")


def test_reset_and_remove_can_be_undone_and_other_tabs_follow(typist):
    page, other = typist.open(PAGE), typist.open(PAGE)
    edit(cells_of(page).nth(1), "drones = 1")
    add_below(other, 0, "spares = 2")
    expect(cells_of(page).nth(1)).to_contain_text("spares = 2")
    expect(cells_of(other).nth(2)).to_contain_text("drones = 1")
    mine = [FIRST, "spares = 2", "drones = 1", THIRD]
    added, edited = page.locator(".tag_editable").all()[1:3]

    for _ in range(2):
        press(edited, "Reset")
        press(added, "Remove")
        assert codes(page) == [FIRST, SECOND, THIRD]
        assert not any(out_of_date(page))
        expect(cells_of(other)).to_have_count(3)
        press(edited, "Undo")
        press(added, "Undo")
        expect(cells_of(other)).to_have_count(4)
        assert codes(page) == codes(other) == mine
    press(edited, "Reset")
    page.reload()
    assert codes(page) == [FIRST, "spares = 2", SECOND, THIRD]


def test_a_new_edition_drops_no_edit(ordinary_reader):
    page = ordinary_reader.open("index.html")
    edits = json.loads(SAMPLE.read_text(encoding="utf-8"))
    stored = {f"sfbkit:/a/b/:cell:{n}": json.dumps(each) for n, each in enumerate(edits)}
    page.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    moved, added, changed, removed, stray = (each["source"] for each in edits)
    page.reload()
    notice = page.locator(".stray-edits")
    notice.get_by_text("Old <b>racks</b>").tap()
    expect(notice).to_contain_text(stray)
    notebook = nbformat.read(downloaded(notice, "Download").path(), 4)
    assert [cell.source for cell in notebook.cells] == [stray]

    page.goto(ordinary_reader.url + PAGE)
    assert codes(page) == [moved, added, SECOND, changed, THIRD, removed]
    expect(page.get_by_text("since changed or removed")).to_have_count(2)
    notice.locator("summary").tap()
    with page.expect_navigation():
        press(notice, "Move to this page")
    expect(finish(cells_of(page).nth(4))).to_have_text("1/2 <i>")
    expect(notice).to_have_count(0)

    page.evaluate("(edit) => (localStorage['sfbkit:/a/b/:cell:9'] = edit)", json.dumps(edits[-1]))
    page.goto(f"{ordinary_reader.url}index.html")
    notice.locator("summary").tap()
    for name in ("Delete", "Keep", "Delete", "Delete for good"):
        press(notice, name)
    page.reload()
    expect(notice).to_have_count(0)


def test_two_books_on_one_host_keep_apart(ordinary_site, new_reader):
    with hosting({"/b/": ordinary_site, "/": ordinary_site}) as host:
        reader = new_reader(f"{host.url}/")
        edit(cells_of(reader.open(f"b/{PAGE}")).first, "racks = 9")
        assert codes(reader.open(PAGE))[0] == FIRST
        assert codes(reader.open(f"b/{PAGE}"))[0] == "racks = 9"


@pytest.mark.parametrize(
    ("error", "cause"), [("QuotaExceededError", "is full"), ("SecurityError", "blocking storage")]
)
def test_code_that_cannot_be_kept_says_so(typist, error, cause):
    page = typist.open(PAGE)
    page.evaluate(
        f"void (Storage.prototype.setItem = () => {{ throw new DOMException('', '{error}') }})"
    )
    cell = cells_of(page).first
    edit(cell, "racks = 9")
    expect(cell).to_contain_text(cause)
    edit(cells_of(typist.open(PAGE)).nth(1), "drones = 1")
    expect(cells_of(page).nth(1)).to_contain_text("drones = 1")
    assert code_of(cell) == "racks = 9"


def test_the_download_has_the_edits_and_runs_in_jupyter(typist, tmp_path):
    page = typist.open(PAGE)
    edit(cells_of(page).nth(1), "drones = racks * 6 + spares  # «½»")
    add_below(page, 0, "spares = 1")
    add_below(page, 2, "1 / 0")
    press(cells_of(page).nth(3), "Remove")
    download = downloaded(page, "Download as a notebook")
    assert download.suggested_filename == "my-racks.zip"
    shutil.unpack_archive(download.path(), tmp_path, "zip")
    files = read_site(tmp_path / "my-racks")
    notebook = nbformat.reads(files.pop("yard/my-racks.ipynb"), 4)
    used = ["banner.svg", "yard/parts/a rack.svg", "yard/parts/fitted.py", "yard/racks.csv"]
    assert files == {name: (SOURCES / name).read_bytes() for name in used}
    assert [c.source for c in notebook.cells if c.cell_type == "code"][:-1] == codes(page)
    text = "".join(cell.source for cell in notebook.cells)
    assert "A rack holds four drones." in text
    assert "the author alone" not in text
    assert printed(notebook, tmp_path / "my-racks" / "yard") == "13/3\n2 A,4\n"


def test_a_chapter_that_needs_no_files_downloads_as_one_notebook(reader, tmp_path):
    page = reader.open("workshop-new-scenario.html", wait=False)
    add_below(page, 0, "print(TO_WIN)")
    download = downloaded(page, "Download as a notebook")
    assert download.suggested_filename == "my-workshop-new-scenario.ipynb"
    assert printed(nbformat.read(download.path(), 4), tmp_path) == "24\n"
