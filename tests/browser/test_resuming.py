"""The front page offers each game under way."""

from playwright.sync_api import expect
from support.pages import serious_faults
from support.reader import ready, settle

from sfbkit import saves
from sfbkit import space_hunter as sh


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.press("Enter")
        settle(page)


def test_a_game_is_offered_with_no_python_until_it_is_over(reader):
    front = reader.context.new_page()
    front.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    front.goto(reader.url)
    offers = front.get_by_role("link", name="Resume")
    expect(offers).to_have_count(0)

    page = reader.open("hunter-or-hunted-play.html")
    page.get_by_role("textbox", name="Shuttles").fill("2")
    press(page, "Start the game")
    expect(offers).to_have_text(["Hunter or Hunted? D4 against YCS, setting up Resume"])
    press(page, "Pass to the Klingon", "I am the Klingon", "Roll")
    front.reload()
    expect(offers).to_have_text(["Hunter or Hunted? D4 against YCS, setting up Resume"])

    page.goto(reader.url + "space-hunter-play.html")
    ready(page)
    press(page, "Start the hunt", "Next impulse", "Next impulse")
    expect(offers.last).to_contain_text("turn 1, impulse 2")
    assert serious_faults(front, "article") == []
    page.goto(reader.url)
    page.get_by_role("link", name="The Space Hunter").filter(has_text="Resume").tap()
    expect(page.locator(".sfb-clock")).to_contain_text("impulse 2")
    expect(page.get_by_role("button", name="Next impulse")).to_be_in_viewport()

    over = sh.Game()
    over.remove_unit("disengaged")
    file = {"name": "a.json", "mimeType": "text/json", "buffer": saves.dumps(over).encode()}
    page.locator("[name=import_file]").set_input_files(file)
    expect(offers).to_contain_text(["Hunter or Hunted?"])
    expect(offers).to_have_count(1)


def test_a_game_from_a_release_that_kept_no_words_is_offered(reader):
    page = reader.open("space-hunter-play.html")
    press(page, "Start the hunt", "Next impulse")
    page.evaluate(
        "localStorage.removeItem(Object.keys(localStorage).find((k) => /under-way/.test(k)))"
    )
    key = next(key for key in page.evaluate("Object.keys(localStorage)") if "space-hunter_" in key)
    namesake = key.replace("space-hunter_", "hunter-or-hunted_hard_")
    page.evaluate("(key) => localStorage.setItem(key, 'of another scenario')", namesake)
    page.goto(reader.url)
    expect(page.get_by_role("link", name="Resume")).to_have_text(
        ["The Space Hunter Your last game Resume"]
    )
