"""A page has the files and packages that it uses, and the site has no others."""

import pytest
from playwright.sync_api import expect
from support.hosting import hosting
from support.reader import ready
from support.small_book import read_site


def expect_files_to_work(page):
    page.get_by_role("combobox").select_option("Heron")
    page.get_by_role("button", name="Go").tap()
    expect(page.get_by_text("a war cruiser of 145, 4 racks, 1 of 3")).to_be_visible()
    page.get_by_role("button", name="Go").tap()
    expect(page.get_by_text("shared: Hold the line")).to_be_visible()


def expect_packages_to_work(page):
    page.get_by_role("button", name="Roll drones").tap()
    expect(page.locator(".sfb-cost")).to_have_count(16)
    page.get_by_role("button", name="Add a die").tap()
    expect(page.get_by_role("button", name="mean 7")).to_be_visible()
    page.get_by_role("button", name="Run").tap()
    expect(page.locator(".tag_editable")).to_contain_text("Finished")
    expect(page.locator(".tag_editable .cell_output")).to_have_text("total 42.0")
    for as_built in ("paid 7", "lines 3"):
        expect(page.locator(".cell_output", has_text=as_built)).to_be_visible()
    expect(page.locator("table.dataframe")).to_contain_text("6")


def go_offline(host, page):
    expect(page.get_by_text("Works offline")).to_be_visible(timeout=90_000)
    page.wait_for_function("navigator.serviceWorker.controller")
    host.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_files_and_packages_work_and_are_kept_for_those_who_need_them(ordinary_site, new_reader):
    with hosting({"/a/": ordinary_site}) as host:
        reader = new_reader(f"{host.url}/a/", service_workers="allow")
        page = reader.open("fleet/files.html")
        go_offline(host, page)
        assert not [path for path in host.requests if "/packages/" in path]
        page.reload()
        ready(page)
        expect_files_to_work(page)

        host.down = False
        page = reader.open("yard/packages.html")
        go_offline(host, page)
        page.reload()
        ready(page)
        expect_packages_to_work(page)


def test_a_page_that_only_imports_does_not_name_the_files_beside_it(ordinary_site):
    assert "files.ipynb" not in (ordinary_site / "fleet" / "files.html").read_text(encoding="utf-8")


def test_a_chapter_with_no_heading_has_the_name_of_its_file(ordinary_site):
    assert "<h1>files<" in (ordinary_site / "fleet" / "files.html").read_text(encoding="utf-8")


def test_a_file_that_no_live_code_opens_is_not_published(ordinary_site):
    site = read_site(ordinary_site)
    assert [name for name, data in site.items() if b"a light scout" in data]
    assert [name for name, data in site.items() if b"-swordfish" in data] == []


@pytest.mark.parametrize("words", ["=\nnumpy ", "=\nicepool ", "Anyone may tally."])
def test_extra_packages_and_their_dependencies_have_their_licences(ordinary_site, words):
    assert words in (ordinary_site / "licences.txt").read_text(encoding="utf-8")
