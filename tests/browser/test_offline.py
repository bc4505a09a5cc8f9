"""The service worker: one visit keeps the whole book, and a new edition replaces it whole."""

import json
import shutil
import threading

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from support.hosting import hosting
from support.pages import PAGES
from support.reader import ready, settle
from support.small_book import KERNEL, write_book

from sfbkit import links, saves
from sfbkit import space_hunter as sh
from sfbkit_publish.book import find_book
from sfbkit_publish.build import build
from sfbkit_publish.offline import THEME


def wait_until_offline(page):
    expect(page.get_by_role("status").get_by_text("Works offline")).to_be_visible(timeout=90_000)
    page.wait_for_function("navigator.serviceWorker.controller")


def go_offline(host, page):
    host.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def expect_answer(page, source, answer):
    cell = page.locator(".tag_editable").first
    cell.get_by_role("button", name="Edit").tap()
    cell.get_by_role("textbox", name="Python code").fill(source)
    cell.get_by_role("button", name="Run").tap()
    expect(cell.locator(".cell_output")).to_have_text(answer, timeout=60_000)


def test_after_one_visit_the_whole_book_works_with_no_network(site, new_reader):
    with hosting({"/a/b/": site}) as host:
        reader = new_reader(f"{host.url}/a/b/", service_workers="allow")
        page = reader.open("")
        assert not [path for path in host.requests if "service-worker" in path]
        wait_until_offline(page)
        assert not [path for path in host.requests if "sympy" in path]
        go_offline(host, page)

        for name in PAGES:
            assert page.goto(reader.url + name).ok
        page.goto(reader.url + "search.html?q=SHxxx.45")
        expect(page.locator("ul.search li").first).to_contain_text("SHxxx.45")
        page.goto(reader.url + "hunter-or-hunted.html")
        ready(page)
        page.get_by_role("button", name="Roll drones").tap()
        expect(page.locator(".sfb-cost")).to_have_count(16)
        page.get_by_role("link", name="BPVSE").first.tap()
        expect(page.get_by_role("dialog")).to_contain_text("BPV of supplies expended")

        rules = saves.dumps_rules(sh.Rules(attack_range=8), "space-hunter")
        page.goto(links.pack(rules, reader.url + "workshop-house-rules.html"))
        page.get_by_role("button", name="Share these rules").first.tap()
        expect(page.get_by_role("img", name="QR code")).to_be_visible()

        page.goto(reader.url + "workshop-formulas.html")
        page.get_by_role("button", name="Run").first.tap()
        expect(page.locator(".cell-error")).to_contain_text("Go online", timeout=60_000)
        expect(page.locator("#offline-status")).to_have_text("Not saved for offline use")
        expect_answer(page, "import random\nrandom.randint(4, 4)", "4")
        reader.faults[:] = [fault for fault in reader.faults if "ERR_FAILED" not in fault]


def test_what_a_first_visit_to_the_workshop_runs_also_runs_offline(site, new_reader):
    algebra = "import icepool, sympy\nprint(sympy.factorint(len(icepool.d12)))", "{2: 2, 3: 1}"
    answered = threading.Event()
    with hosting({"/": site}) as host:
        host.gate = lambda path: "service-worker" not in path or answered.wait(90)
        page = new_reader(f"{host.url}/", service_workers="allow").open("workshop-formulas.html")
        expect_answer(page, *algebra)
        answered.set()
        wait_until_offline(page)
        go_offline(host, page)
        expect_answer(page, "import calendar\ncalendar.isleap(2028)", "True")
        page.reload()
        expect_answer(page, *algebra)


def test_the_advice_to_install_says_how_to_bring_games_along(reader):
    advice = reader.open("at-the-table.html").locator("p", has_text="Add to Home Screen")
    for words in ("iPhone", "Export", "Import"):
        expect(advice).to_contain_text(words)


def test_it_can_be_installed_on_a_home_screen(reader, site):
    page = reader.open("credits.html")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    described = json.loads(manifest["data"])
    assert described["display"] == "standalone"
    assert {icon["sizes"] for icon in described["icons"]} == {"192x192", "512x512"}
    assert all((site / icon["src"]).is_file() for icon in described["icons"])


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """Two editions that differ in their text and in their Python."""
    sites = []
    for name in "AB":
        folder = tmp_path_factory.mktemp(name)
        code = (
            "import edition\nfrom sfbkit_widgets import Autopilot\nAutopilot.title = edition.NAME"
        )
        text = f"# Text {name}\n\n![A map](map(2).png)"
        book = write_book(folder / "mine", text, code, "Autopilot()")
        shutil.copy(THEME / "icon-192.png", book / "map(2).png")
        workshop = new_code_cell("import edition", metadata={"tags": ["editable"]})
        cells = [new_markdown_cell("# Workshop"), workshop]
        nbformat.write(new_notebook(cells=cells, metadata=KERNEL), book / "workshop.ipynb")
        (book / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters: [file: workshop]")
        (book / "edition.py").write_text(f"NAME = 'Python {name}'")
        build(find_book(book), folder / "site")
        sites.append(folder / "site")
    return sites


UNTIL_TWO_CACHES = """async () => {
  for (let tries = 200; tries && (await caches.keys()).length > 2; tries--) {
    await new Promise((done) => setTimeout(done, 100));
  }
}"""


def expect_edition(page, name):
    ready(page)
    expect(page.locator("h1")).to_contain_text(f"Text {name}")
    expect(page.get_by_alt_text("A map")).to_have_js_property("naturalWidth", 192)
    expect(page.locator(".sfb-title")).to_have_text(f"Python {name}")


def test_a_new_edition_replaces_the_old_keeps_games_and_leaves_other_books(editions, new_reader):
    with hosting({"/one/": editions[0], "/two/": editions[0]}) as host:
        reader = new_reader(f"{host.url}/", service_workers="allow")
        page = reader.open("one/")
        page.get_by_role("button", name="Start the hunt").tap()
        settle(page)
        wait_until_offline(page)

        other = reader.open("two/")
        expect(other.get_by_role("button", name="Start the hunt")).to_be_visible()
        wait_until_offline(other)
        before = set(page.evaluate("caches.keys()"))
        assert len(before) == 2

        host.folders["/one/"] = editions[1]
        page.reload()
        expect_edition(page, "B")
        wait_until_offline(page)
        page.reload()
        page.evaluate(UNTIL_TWO_CACHES)
        after = set(page.evaluate("caches.keys()"))
        assert len(after) == 2
        assert ["/two/" in name for name in before & after] == [True]

        go_offline(host, page)
        page.reload()
        expect_edition(page, "B")
        expect(page.locator(".sfb-clock")).to_contain_text("Turn 1")
        other.reload()
        expect_edition(other, "A")


def test_a_workshop_tab_that_is_open_outlives_a_new_edition(editions, new_reader):
    with hosting({"/": editions[0]}) as host:
        reader = new_reader(f"{host.url}/", service_workers="allow")
        old = reader.open("workshop.html")
        wait_until_offline(old)

        host.folders["/"] = editions[1]
        new = reader.open("workshop.html")
        wait_until_offline(new)
        new.reload()
        old.context.new_cdp_session(old).send("Network.clearBrowserCache")
        source = "import edition, random\nprint(edition.NAME)"
        expect_answer(new, source, "Python B")
        expect_answer(old, source, "Python A")
