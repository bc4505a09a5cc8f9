"""Code cells, edited and run on the static site."""

import pytest
from playwright.sync_api import expect
from support.cells import SLOW, code_of, edit, finish, out_of_date, run
from support.hosting import hosting
from support.pages import PAGES
from support.reader import panel, ready


def test_a_cell_can_be_edited_run_broken_and_stopped(ordinary_site, new_reader):
    with hosting({"/": ordinary_site}) as host:
        page = new_reader(f"{host.url}/").open("yard/racks.html?code=print(1)#print(1)")
        assert page.workers == []
        cell = page.locator(".tag_editable").first
        output = cell.locator(".cell_output")

        run(cell, "from sfbkit import hunter_or_hunted as hoh\nhoh.DRONES.total_cost(16).mean")
        expect(output).to_have_text("Fraction(21, 1)", **SLOW)
        run(cell, "print('<b>first</b>')\nhoh.DRONES.lookup(13)")
        expect(output).to_contain_text("<b>first</b>")
        expect(output.get_by_role("alert")).to_contain_text("2 hoh.DRONES.lookup(13)")
        run(cell, "from sfbkit_widgets import DroneRoller\nDroneRoller()")
        output.get_by_role("button", name="Roll drones").tap()
        expect(output.locator(".sfb-cost")).to_have_count(16)
        assert not [path for path in host.requests if path.endswith(("sympy.bin", "library.zip"))]

        run(cell, "while True: print('again')")
        expect(output).to_contain_text("too long to show")
        cell.get_by_role("button", name="Stop").tap()
        expect(output).to_contain_text("Stopped")
        run(cell, "import ipywidgets\nipywidgets.interact(lambda n: n * 111, n=3)")
        expect(output).to_contain_text("333", **SLOW)
        run(cell, "import calendar, xml.dom.minidom\ncalendar.isleap(2028)")
        expect(output).to_have_text("True", **SLOW)
        assert not [path for path in host.requests if "sympy" in path]


@pytest.mark.parametrize("name", [name for name in PAGES if name.startswith("workshop-")])
def test_every_cell_of_the_workshop_runs_in_the_browser(reader, name):
    fetched = []
    reader.context.on("request", lambda request: fetched.append(request.url))
    page = reader.open(name)
    finish(page.locator(".tag_editable").last)
    expect(page.locator(".cell-error")).to_have_count(0)
    if name == "workshop-formulas.html":
        expect(page.locator(".cell_output mjx-container svg").first).to_be_visible()
        assert [url[-9:] for url in fetched if url.endswith((".zip", "sympy.bin"))] == ["sympy.bin"]


def test_house_rules_run_unedited_in_any_order_and_twice_and_leave_the_widgets_live(reader):
    page = reader.open("workshop-house-rules.html")
    cells = page.locator(".tag_editable").all()
    panel(page, "HouseRules").get_by_label("Roll 7").select_option(label="Type III")
    for number in (2, 2, 3, 3, 8, 1, 4, 2):
        finish(cells[number])
        expect(page.locator(".cell-error")).to_have_count(0)
    assert not any(out_of_date(page))
    chart = panel(page, "AttackChart")
    chart.locator("[name=bpv]").fill("145")
    expect(chart).to_contain_text("464")
    mean = finish(cells[1], "print(float(editor.rules.drones.total_cost().mean))")
    expect(mean).to_contain_text("23.66")  # 21, and 1 more on a sixth of 16 rolls


def test_after_stop_answers_follow_from_the_code_on_the_screen(reader):
    page = reader.open("workshop-new-scenario.html")
    rules, odds, widget, game, _ = page.locator(".tag_editable").all()
    widget_code = code_of(widget)
    finish(rules, code_of(rules).replace("TO_WIN = 24", "TO_WIN = 36"))
    assert out_of_date(page) == [False, True, False, True, True]  # the third shows nothing
    expect(finish(odds)).to_contain_text(
        "A win, in all 3.7%", use_inner_text=True
    )  # three 12s: 1 in 27

    run(widget, "print('in the loop')\nwhile True: pass")
    expect(widget.locator(".cell_output")).to_contain_text("in the loop")
    widget.get_by_role("button", name="Stop").tap()
    expect(widget.locator(".cell-tools [role=status]")).to_have_text("Stopped")
    ready(page)
    expect(finish(odds)).to_contain_text("A win, in all 3.7%", use_inner_text=True)
    expect(finish(game, status="Not run")).to_contain_text("a cell above it was stopped")

    edit(widget, widget_code)
    expect(finish(game)).to_contain_text("Start the game")
    assert not any(out_of_date(page)[:4])


def test_stop_leaves_the_widgets_above_it_live_with_their_changes(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    editor.get_by_label("Roll 2").select_option(label="Type I")
    finish(page.locator(".tag_editable").first)
    expect(editor).to_contain_text("House: mean 20.56")  # 21, and 1 less on a 36th of 16 rolls
    cell = page.locator(".tag_editable").nth(1)
    run(cell, "while True: pass")
    cell.get_by_role("button", name="Stop").tap()
    ready(page)
    editor.get_by_label("Roll 7").select_option(label="Type III")
    expect(editor).to_contain_text("House: mean 23.22")
    assert page.evaluate("document.querySelector('[data-panel=AttackChart]').closest('[inert]')")


def test_nothing_is_left_of_code_that_was_edited_away(ordinary_reader):
    page = ordinary_reader.open("yard/racks.html")
    top, middle, bottom = page.locator(".tag_editable").all()[:3]
    edit(top, "dice = [1]\nspare = 5")
    edit(middle, "dice.append(2)")
    for _ in range(2):
        finish(middle)
    expect(finish(bottom, "dice, spare")).to_have_text("([1, 2], 5)")

    edit(middle, "pass")
    assert out_of_date(page)[2]
    expect(finish(bottom)).to_have_text("([1], 5)")
    edit(top, "dice = [3]")
    expect(finish(bottom, status="Failed")).to_contain_text("'spare' is not defined")
    edit(top, "1 / 0")
    expect(finish(bottom, status="Not run")).to_contain_text("a cell above it did not finish")


def test_a_slider_in_exact_odds_redraws_its_chart(reader):
    page = reader.open("workshop-odds.html")
    widget = page.locator("live-widget", has_text="A fight")
    expect(widget).to_contain_text("Mean 122.5")  # 10 attacks, each of 3.5 times 3.5
    expect(widget).to_have_js_property("inert", False)
    widget.get_by_role("slider", name="attacks").press("ArrowRight")
    expect(widget).to_contain_text("Mean 134.75")
