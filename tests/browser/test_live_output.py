"""IPython's display, magics and event loop, and the Output widget, on the published page."""

import re
import threading

import pytest
from playwright.sync_api import expect
from support.cells import finish
from support.hosting import hosting
from support.reader import settle

from sfbkit import moves_on
from sfbkit_widgets import DroneRoller

PAGE = "live-output.html"


def output_of(page, index):
    return page.locator(f"#cell-{index} .cell_output")


def press(page, name):
    page.locator("live-widget:not([inert])").get_by_role("button", name=name, exact=True).tap()


def slide(place, key):
    place.locator("live-widget:not([inert])").get_by_role("slider").press(key)


def widths(place):
    return place.locator("img").evaluate_all("all => all.map((each) => each.width)")


def test_outputs_show_as_built_and_a_panel_answers_before_ipython_comes(ordinary_site, new_reader):
    with hosting({"/": ordinary_site}) as host:
        release = threading.Event()
        host.gate = lambda path: not path.endswith("ipython.bin") or release.wait(60)
        page = new_reader(f"{host.url}/").open(PAGE, wait=False)
        page.get_by_role("button", name="Roll drones").tap()
        expect(page.locator(".sfb-cost")).to_have_count(16)
        speed, report = output_of(page, 2), output_of(page, 3)
        expect(speed).to_contain_text("(16, 32)")
        expect(report.locator("strong")).to_have_text("1 hits")
        log = output_of(page, 4).locator(".widget-output").first
        expect(log).to_have_text("Log opened and ready")
        expect(page.locator("html")).to_have_attribute("data-python", "loading")
        release.set()

        slide(speed, "ArrowRight")
        expect(speed.locator("pre")).to_have_text("(11, 22, 32)")
        slide(report, "ArrowRight")
        expect(report.locator("strong")).to_have_text("2 hits")
        expect(report.locator("td")).to_have_text("2")
        expect(report.locator("i")).to_have_text("2 in italics")
        expect(report.locator("mjx-container")).to_have_count(2)
        expect(report).to_contain_text('"hits": 2')
        expect(report.locator(".cell-text")).to_have_text("<b>stays text</b> red worked!")
        assert widths(report) == [20, 14]
        slide(report, "ArrowRight")
        expect(report.get_by_role("alert")).to_contain_text("return 6 // (3 - hits)")
        slide(report, "ArrowRight")
        expect(report.get_by_role("alert")).to_have_count(0)

        for shot in (1, 2):
            press(page, "Fire")
            expect(log).to_have_text(f"Shot {shot} appended and printed")
            expect(output_of(page, 4)).to_contain_text(f"Fired {shot}")
        press(page, "Wait")
        expect(log).to_have_text("Count 1 Later")
        press(page, "Nest")
        expect(log.locator(".widget-output")).to_have_text("inner words")
        expect(log.locator(".cell-text").last).to_have_text("outer words")
        press(page, "Shout")
        expect(page.get_by_role("button", name="CAPTURED WORDS")).to_be_visible()
        expect(page.get_by_role("button", name="Closed at once")).to_have_count(0)
        assert not [path for path in host.requests if path.endswith((".zip", "docstrings.bin"))]


@pytest.mark.parametrize(
    ("old", "new", "index", "cause"),
    [
        ("DroneRoller()", "DroneRoller(rolls=1)", 1, "no input called rolls"),
        ("moves_on(speed)), speed=(1, 8));", "0), speed=1 / 0);", 2, "ZeroDivisionError"),
    ],
    ids=["without IPython", "with it"],
)
def test_a_failing_cell_says_so_and_the_others_go_on(ordinary_reader, old, new, index, cause):
    def spoil(route):
        route.fulfill(body=route.fetch().text().replace(old, new), content_type="text/html")

    ordinary_reader.context.route(f"**/{PAGE}", spoil)
    page = ordinary_reader.open(PAGE)
    expect(output_of(page, index).get_by_role("alert")).to_contain_text(cause)
    slide(output_of(page, 3), "ArrowRight")
    expect(output_of(page, 3).locator("strong")).to_have_text("2 hits")
    expect(page.locator("#python-alert")).to_be_empty()


def test_a_readers_cell_has_help_magics_await_and_limits(ordinary_reader):
    page = ordinary_reader.open(PAGE)
    cell = page.locator(".tag_editable").first

    def run(source, status="Finished"):
        return finish(cell, source, status)

    expect(run("moves_on?")).to_contain_text(moves_on.__doc__.splitlines()[0])
    expect(run("help(DroneRoller)")).to_contain_text(DroneRoller.__doc__.splitlines()[0])
    expect(run("w.Output?")).to_contain_text("context manager")
    expect(run("%%time\n6 * 7")).to_have_text(re.compile(r"Wall time.*42$", re.DOTALL))
    expect(run("await asyncio.sleep(0, 'woken')")).to_have_text("'woken'")
    late = "asyncio.get_event_loop().call_later(0.1, lambda: 1 / 0);"
    expect(run(late).get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(run("!ls", "Failed")).to_contain_text("no shell")
    expect(run("w.Label(str(w.FloatText(float('inf')).value))")).to_have_text("inf")

    lines = run("for n in range(10**5): print(n)\n1 / 0", "Failed")
    expect(lines).to_contain_text(re.compile(r"\n9999\n10000\(The rest.*division by", re.DOTALL))
    box = "box = w.Output()\ndisplay(box)\nfor n in range(3): box.append_stdout('x' * 400_000)"
    expect(run(box)).to_contain_text("too long to show")
    counted = "bar = w.Label()\ndisplay(bar)\nfor n in range(5000): bar.value = str(n)"
    expect(run(counted)).to_have_text("4999")


def test_a_page_of_panels_fetches_nothing_of_ipython(site, new_reader):
    with hosting({"/": site}) as host:
        page = new_reader(f"{host.url}/").open("space-hunter.html")
        page.locator("[data-do=cell][data-value='6 6']").first.tap()
        settle(page)
    heavy = re.compile(r"ipython|docstrings|outputs|stock|chunk|\.zip")
    assert any("modules.bin" in path for path in host.requests)
    assert not list(filter(heavy.search, host.requests))


def test_a_cell_that_gives_no_sign_of_needing_ipython_still_gets_it(ordinary_reader):
    hidden = "__import__('ipy' + 'widgets.widgets.interaction').interact(lambda n=2: n * 111);"

    def rewrite(route):
        text = route.fetch().text().replace("DroneRoller()", hidden)
        route.fulfill(body=text.replace(" panel>", ">"), content_type="text/html")

    ordinary_reader.context.route(f"**/{PAGE}", rewrite)
    output = output_of(ordinary_reader.open(PAGE), 1)
    slide(output, "ArrowRight")
    expect(output).to_contain_text("333")
