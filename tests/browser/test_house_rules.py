from playwright.sync_api import expect
from support.reader import panel, ready


def test_the_editor_recomputes_the_odds_and_the_findings(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    key = editor.locator(".sfb-chart-key")

    editor.get_by_label("Roll 7").select_option(label="Type III")
    expect(key).to_contain_text("House: mean 23.67")  # 21, and 1 more on a sixth of 16 rolls
    expect(key).to_contain_text("Printed: mean 21")

    editor.get_by_role("button", name="Costs").tap()
    editor.get_by_role("textbox", name="Type III").fill("abc")
    expect(editor.locator(".sfb-error")).to_contain_text("must be a number")
    expect(key).to_have_count(0)
    editor.get_by_role("textbox", name="Type III").fill("2,9")
    expect(key).to_contain_text("House: mean 26.47")  # 0.9 more on 7 rolls in 36

    editor.get_by_role("button", name="Thresholds").tap()
    editor.get_by_label("In place of 10").fill("25")
    expect(editor.get_by_role("row", name="Over 25")).to_contain_text("not used")
    expect(editor).to_contain_text("for doing worse")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    editor.get_by_role("button", name="Drop my changes").tap()
    expect(key).to_contain_text("House: mean 21")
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
    editor.get_by_role("link", name="Play page").tap()
    page.wait_for_url("**/hunter-or-hunted-play.html")
    page.go_back()
    expect(editor).to_contain_text("House: mean 23.22")
    expect(editor).not_to_contain_text("Other changes")


def test_downloaded_rules_are_played_on_the_play_page(reader):
    page = reader.open("workshop-house-rules.html")
    editor = panel(page, "HouseRules")
    editor.get_by_label("Roll 7").select_option(label="Type III")
    with page.expect_download() as download:
        editor.get_by_role("button", name="Download these rules").tap()

    editor.get_by_role("link", name="Play page").tap()
    page.wait_for_url("**/hunter-or-hunted-play.html")
    ready(page)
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
