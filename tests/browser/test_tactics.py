"""The simulation, run by Python in the browser."""

from playwright.sync_api import expect
from support.reader import panel, settle

from sfbkit.space_hunter import Ship, simulate


def test_a_run_shows_progress_and_gives_the_same_figures_as_native_python(reader):
    page = reader.open("workshop-tactics.html")
    lab = panel(page, "TacticsLab")
    expect(lab).to_contain_text("Nothing has been run yet")
    lab.evaluate(
        """lab => new MutationObserver(() => {
            window.sawProgress ||= Boolean(lab.querySelector("progress"));
        }).observe(lab, {childList: true, subtree: true})"""
    )
    lab.get_by_label("Band 1: damage").fill("200")
    lab.get_by_label("Games per tactic").fill("5")
    lab.get_by_role("button", name="Run games").tap()
    settle(page)

    outcomes = simulate(Ship({2: 200, 4: 60, 8: 40, 15: 15}), games=5)
    figures = [str(each.turns) for each in outcomes] + [str(each.damage_taken) for each in outcomes]
    expect(lab.locator(".sfb-intervals b")).to_have_text(figures)
    assert page.evaluate("window.sawProgress")

    lab.get_by_label("Speed").fill("20")
    expect(lab).to_contain_text("entries have changed")
    page.reload()
    expect(lab.get_by_label("Band 1: damage")).to_have_value("200")
    expect(lab.get_by_label("Speed")).to_have_value("20")


def test_a_refusal_far_above_its_button_is_brought_into_view(reader):
    lab = panel(reader.open("workshop-tactics.html"), "TacticsLab")
    lab.get_by_label("Band 1: out to range").fill("near")
    lab.get_by_role("button", name="Run games").tap()
    expect(lab.locator(".sfb-error")).to_be_in_viewport(ratio=1)
    lab.get_by_label("Band 1: out to range").fill("2")
    expect(lab.locator(".sfb-error")).to_have_count(0)
