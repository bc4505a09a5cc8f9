from playwright.sync_api import expect
from support.reader import panel


def test_the_editor_recomputes_the_odds_and_the_findings(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    key = editor.locator(".sfb-chart-key")

    editor.get_by_label("Roll 7").select_option(label="Type III")
    expect(key).to_contain_text("House: mean 23.67")  # 21, and 1 more on a sixth of 16 rolls
    expect(key).to_contain_text("Printed: mean 21")

    editor.get_by_role("button", name="Costs").tap()
    editor.get_by_role("textbox", name="Type III: cost").fill("abc")
    expect(editor.locator(".sfb-error:visible")).to_contain_text("must be a number")
    expect(key).to_have_count(0)
    editor.get_by_role("textbox", name="Type III: cost").fill("2,9")
    expect(key).to_contain_text("House: mean 26.47")  # 0.9 more on 7 rolls in 36

    editor.get_by_role("button", name="Thresholds").tap()
    editor.get_by_label("In place of 10").fill("25")
    expect(editor.get_by_role("row", name="Over 25")).to_contain_text("not used")
    expect(editor).to_contain_text("for doing worse")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    editor.get_by_role("button", name="Drop my changes").tap()
    expect(editor).to_contain_text("As printed")
    expect(editor).not_to_contain_text("for doing worse")


def test_changes_outlast_a_reload_and_back(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    editor.get_by_label("Roll 7").select_option(label="Type III")
    expect(editor).to_contain_text("Your changes are kept in this browser")
    page.reload()
    expect(editor).to_contain_text("House: mean 23.67")
    editor.get_by_label("Roll 2").select_option(label="Type I")
    expect(editor).to_contain_text("House: mean 23.22")  # 1 less on a 36th of 16 rolls
    page.get_by_role("link", name="add a scenario of your own", exact=True).tap()
    page.wait_for_url("**/workshop-new-scenario.html")
    page.go_back()
    expect(editor).to_contain_text("House: mean 23.22")
    expect(editor).not_to_contain_text("Other changes")


def test_downloaded_rules_are_played_on_the_play_page(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    editor.get_by_label("Roll 7").select_option(label="Type III")
    with page.expect_download() as download:
        editor.get_by_role("button", name="Download these rules").tap()

    page = reader.open("hunter-or-hunted-play.html")
    table = panel(page, "DuelTable")
    table.get_by_label("Import a game").set_input_files(download.value.path())
    expect(table).to_contain_text("played by house rules")
    table.get_by_label("Shuttles").fill("2")
    for name in ("Start the game", "Pass to the Klingon", "I am the Klingon"):
        table.get_by_role("button", name=name).press("Enter")
    table.get_by_text("Type what you rolled").press("Enter")
    table.get_by_label("32 dice").fill("34" * 16)
    table.get_by_label("Mine chit").fill("1")
    table.get_by_role("button", name="Use these").press("Enter")
    expect(table).to_contain_text("Drones, worth 32")


def test_a_game_starts_in_the_editor_and_goes_on_on_the_play_page(reader):
    page = reader.open("workshop-house-rules.html")
    editor = page.get_by_role("group", name="House rules for The Space Hunter")
    editor.get_by_label("Distance roll").fill("d8")
    expect(editor).to_contain_text("House: mean 50.31")
    editor.get_by_role("button", name="Play by these rules").tap()
    game = panel(page, "Autopilot")
    expect(game.get_by_role("button", name="Score")).to_be_in_viewport(ratio=0.9)
    for name in ("Next impulse", "Back to the rules"):
        game.get_by_role("button", name=name).press("Enter")
    expect(editor.get_by_label("Distance roll")).to_have_value("d8")

    game = panel(reader.open("space-hunter-play.html"), "Autopilot")
    expect(game).to_contain_text("played by house rules: the distance roll is d8")
    expect(game).to_contain_text("impulse 1")


def test_a_clause_that_moves_keeps_the_focus_and_its_controls(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    editor.get_by_role("button", name="Kzinti ladder").tap()
    editor.get_by_role("button", name="3. Decisive Victory").tap()
    editor.get_by_role("button", name="Move down").focus()
    for place in 4, 5:
        page.keyboard.press("Enter")
        expect(editor.locator("[data-do=open][aria-expanded=true]")).to_contain_text(f"{place}. ")
    editor.get_by_label("Name", exact=True).fill("prize")
    expect(editor.get_by_role("button", name="5. Decisive Victory prize")).to_be_visible()
