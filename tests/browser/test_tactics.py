"""The simulation, run by Python in the browser."""

import re

from playwright.sync_api import expect
from support.reader import panel, settle

from sfbkit.space_hunter import EXAMPLE_SHIP, simulate


def test_a_run_sharpens_until_stop_which_keeps_the_figures_of_native_python(reader):
    page = reader.open("workshop-tactics.html")
    lab = panel(page, "TacticsLab")
    expect(lab).to_contain_text("Nothing has been run yet")
    lab.get_by_label("Games per tactic").fill("2000")
    lab.get_by_role("button", name="Run games").tap()
    expect(lab).to_contain_text(re.compile(r"Means of \d\d+ games"))
    assert page.locator("[aria-busy]").count() == 0
    lab.get_by_role("button", name="Stop").tap()
    settle(page)

    expect(lab.get_by_role("button", name="Go on")).to_be_visible()
    games = int(re.search(r"Means of (\d+) games", lab.inner_text())[1])
    outcomes = simulate(EXAMPLE_SHIP, games=games)
    measures = "win_rate", "turns", "damage_taken"
    figures = [str(getattr(each, measure)) for measure in measures for each in outcomes]
    expect(lab.locator(".sfb-intervals b")).to_have_text(figures)


def test_a_refusal_far_above_its_button_is_brought_into_view(reader):
    lab = panel(reader.open("workshop-tactics.html"), "TacticsLab")
    lab.get_by_label("Ship sheet").select_option("")
    lab.get_by_label("Band 1: out to range").fill("near")
    lab.get_by_role("button", name="Run games").tap()
    expect(lab.locator(".sfb-error")).to_be_in_viewport(ratio=1)
    lab.get_by_label("Band 1: out to range").fill("2")
    expect(lab.locator(".sfb-error")).to_have_count(0)
