"""The same widgets in a real JupyterLab, opened by `sfbkit lab`, and in Notebook 7."""

import re

import pytest
from playwright.sync_api import expect
from support.commands import JUPYTER_OPTIONS, LAB_OPTIONS, SFBKIT, running
from support.pages import serious_faults
from support.reader import DESKTOP, settle

from sfbkit_publish.book import editable_copy

SLOW = {"timeout": 120_000}
SHOWS = "(path) => window.jupyterapp?.shell.currentWidget?.context?.path === path"


class Lab:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.load()

    def load(self, path="lab"):
        self.page.goto(f"{self.url}{path}?token=test")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => {})")

    def command(self, name, **arguments):
        script = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def open(self, chapter):
        self.command("docmanager:open", path=f"{chapter}.ipynb")

    def follow(self, link, chapter):
        link.click()
        self.page.wait_for_function(SHOWS, arg=f"{chapter}.ipynb")

    def follow_to_a_new_tab(self, link, chapter):
        with self.page.context.expect_page() as opened:
            link.click()
        opened.value.wait_for_function(SHOWS, arg=f"{chapter}.ipynb")
        opened.value.close()

    def run(self, chapter, cells=None):
        self.open(chapter)
        self.page.wait_for_function(
            "(path) => { const shown = jupyterapp.shell.currentWidget;"
            " return shown?.context?.path === path"
            " && shown.sessionContext.session?.kernel?.status === 'idle' }",
            arg=f"{chapter}.ipynb",
        )
        if cells:
            self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {cells}")
        self.command("notebook:run-all-above" if cells else "notebook:run-all-cells")

    def panel(self, name):
        shown = self.page.locator(f".jp-NotebookPanel:not(.lm-mod-hidden) [data-panel={name}]")
        expect(shown).to_have_count(1, **SLOW)
        return shown

    def click(self, panel, *names):
        for name in names:
            panel.get_by_role("button", name=name).first.click()
            settle(self.page)


class Notebook(Lab):
    """It gives each notebook a tab of the browser's."""

    chapter = "index"

    def load(self):
        super().load(f"notebooks/{self.chapter}.ipynb")

    def open(self, chapter):
        if chapter != self.chapter:
            self.chapter = chapter
            self.load()

    follow = Lab.follow_to_a_new_tab


@pytest.fixture(scope="module", params=[Lab, Notebook])
def lab(request, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    command = [SFBKIT, "lab", *LAB_OPTIONS]
    if request.param is Notebook:
        book = editable_copy(folder / "book")
        command = [SFBKIT.with_name("jupyter-notebook"), *JUPYTER_OPTIONS, book]
    # Lab draws only the cells in view unless it is told otherwise.
    settings = (
        folder / ".jupyter/JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/notebook-extension"
    )
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    with running(command, folder) as url:
        context = browser.new_context(**DESKTOP)
        context.set_default_timeout(SLOW["timeout"])
        yield request.param(context.new_page(), url)
        context.close()


def test_the_three_widgets_work_and_are_legible_in_both_themes(lab):
    lab.run("space-hunter")
    chart = lab.panel("AttackChart")
    chart.locator("[name=bpv]").fill("145")
    expect(chart).to_contain_text("464")

    lab.run("hunter-or-hunted")
    roller = lab.panel("DroneRoller")
    lab.click(roller, "Roll drones")
    expect(roller.locator(".sfb-cost")).to_have_count(16)
    calculator = lab.panel("VictoryCalculator")
    calculator.locator("[data-do=d4][data-value=captured]").click()
    expect(calculator.get_by_role("status").last).to_contain_text("Astounding Victory")

    for theme, scheme in [("JupyterLab Dark", "dark"), ("JupyterLab Light", "light")]:
        lab.command("apputils:change-theme", theme=theme)
        expect(roller).to_have_css("color-scheme", scheme)
        expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
        assert serious_faults(lab.page, ".jp-NotebookPanel:not(.lm-mod-hidden) .sfb") == []


def test_a_game_survives_a_rerun_and_a_kernel_restart(lab):
    lab.run("space-hunter-play")
    game = lab.panel("Autopilot")
    lab.click(game, "Start the hunt", "Next impulse")
    lab.command("notebook:run-all-cells")
    lab.click(game, "Next impulse")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    game.get_by_role("button", name="Next impulse").click()
    expect(game.get_by_role("alert")).to_contain_text("run this cell again")
    lab.run("space-hunter-play")
    lab.click(game, "Next impulse")
    expect(game.locator(".sfb-clock")).to_contain_text("impulse 3")
    with lab.page.expect_download() as download:
        lab.click(game, "More", "Export game")
    lab.click(game, "New game")
    game.get_by_label("Import a game").set_input_files(download.value.path())
    expect(game.locator(".sfb-clock")).to_contain_text("impulse 3")


def test_a_simulation_goes_on_by_itself_until_it_is_stopped(lab):
    lab.run("workshop-tactics", cells=2)
    tactics = lab.panel("TacticsLab")
    tactics.get_by_label("Games per tactic").fill("2000")
    tactics.get_by_role("button", name="Run games").click()
    expect(tactics).to_contain_text(re.compile(r"Means of \d\d games"))
    lab.click(tactics, "Stop")
    expect(tactics.get_by_role("button", name="Go on")).to_be_visible()
    expect(tactics).to_contain_text("Games won")


def test_a_rule_in_a_figure_or_a_panel_opens_its_notebook(lab):
    shown = lab.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
    lab.run("rulings")
    lab.follow(shown.get_by_role("link", name="SM___.474").first, "space-hunter")
    lab.run("hunter-or-hunted-play")
    link = lab.panel("DuelTable").get_by_role("link", name="SHxxx").first
    lab.follow_to_a_new_tab(link, "hunter-or-hunted")


def test_the_klingons_view_closes_on_a_reload(lab):
    lab.run("hunter-or-hunted-play")
    table = lab.panel("DuelTable")
    table.get_by_role("textbox", name="Shuttles").fill("2")
    lab.click(table, "Start the game", "Pass to the Klingon", "I am the Klingon", "Roll")
    expect(table).to_contain_text("Type I")
    lab.command("docmanager:save")
    lab.load()
    expect(lab.panel("DuelTable")).to_contain_text("Pass to the Klingon")
    assert "Type I" not in table.inner_html()
