"""The same widgets in a real JupyterLab, opened by `sfbkit lab`."""

import pytest
from playwright.sync_api import expect
from support.commands import LAB_OPTIONS, SFBKIT, running
from support.pages import serious_faults
from support.reader import DESKTOP, settle

SLOW = {"timeout": 120_000}


class Lab:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.load()

    def load(self):
        self.page.goto(f"{self.url}lab?token=test")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => {})")

    def command(self, name, **arguments):
        script = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def run(self, chapter):
        self.command("docmanager:open", path=f"{chapter}.ipynb")
        self.page.wait_for_function(
            "(path) => { const shown = jupyterapp.shell.currentWidget;"
            " return shown?.context?.path === path"
            " && shown.sessionContext.session?.kernel?.status === 'idle' }",
            arg=f"{chapter}.ipynb",
        )
        self.command("notebook:run-all-cells")

    def panel(self, name):
        shown = self.page.locator(f".jp-NotebookPanel:not(.lm-mod-hidden) [data-panel={name}]")
        expect(shown).to_have_count(1, **SLOW)
        return shown

    def click(self, panel, *names):
        for name in names:
            panel.get_by_role("button", name=name).first.click()
            settle(self.page)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    # Lab draws only the cells in view unless it is told otherwise.
    settings = (
        folder / ".jupyter/JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/notebook-extension"
    )
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    with running([SFBKIT, "lab", *LAB_OPTIONS], folder) as url:
        context = browser.new_context(**DESKTOP)
        context.set_default_timeout(SLOW["timeout"])
        yield Lab(context.new_page(), url)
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
        lab.click(game, "Export game")
    lab.click(game, "New game")
    game.get_by_label("Import a game").set_input_files(download.value.path())
    expect(game.locator(".sfb-clock")).to_contain_text("impulse 3")


def test_the_klingons_view_closes_on_a_reload(lab):
    lab.run("hunter-or-hunted-play")
    table = lab.panel("DuelTable")
    table.get_by_role("textbox", name="Shuttles").fill("2")
    lab.click(table, "Start the game", "Pass to the Klingon", "I am the Klingon", "Roll")
    expect(table).to_contain_text("Type I")
    lab.command("docmanager:save-all")
    lab.load()
    expect(lab.panel("DuelTable")).to_contain_text("Pass to the Klingon")
    assert "Type I" not in table.inner_html()
