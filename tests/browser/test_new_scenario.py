"""Follow the how-to's own text, from its cells to a published scenario."""

import shlex
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from support.hosting import hosting
from support.how_to import HOW_TO, MODULE, listings
from support.pages import serious_faults
from support.reader import panel, ready, settle
from support.screen import swipe

from sfbkit_publish.cli import main


def write_book(folder):
    folder.mkdir()
    (folder / "leech.py").write_text(MODULE, encoding="utf-8")
    cells = [*map(new_markdown_cell, listings("markdown")), *map(new_code_cell, listings("python"))]
    chapter = new_notebook(cells=cells, metadata={"kernelspec": HOW_TO.metadata.kernelspec})
    nbformat.write(chapter, folder / "leech.ipynb")
    (folder / "_toc.yml").write_text(*listings("yaml"))


def press(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).press("Enter")
        settle(within.page)


def play(page):
    game = panel(page, "PlayPanel")
    game.get_by_label("I roll the dice myself").check()
    press(game, "Start the game", "Fire", "Die: 1")
    expect(game.locator(".sfb-news")).to_contain_text("The guns score 6.")  # at range 3
    press(game, "Fire")
    expect(game).to_contain_text("only once a turn")
    press(game, "Next event", "Die: 6")
    page.reload()
    ready(page)
    press(game, "Die: 6")
    expect(game.locator(".sfb-news")).to_contain_text("Leech moves 3 hexes in direction F to 1914")
    assert serious_faults(page, ".sfb-panel") == []
    press(game, "Undo", "Undo")
    expect(game.locator(".sfb-stat", has_text="Hits")).to_have_text("Hits 0")
    expect(page.locator("h1")).to_be_visible()  # the game keeps to its cell
    return game


def test_the_game_plays_on_the_how_to_page(reader):
    page = reader.open("workshop-new-scenario.html")
    chart = play(page).locator(".sfb-map-stage")
    chart.evaluate("map => map.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, scrolled = chart.bounding_box(), page.evaluate("scrollY")
    swipe(page, (box["x"] + 100, box["y"] + 130, 0, -120))  # here a finger still scrolls the page
    page.wait_for_function("before => scrollY > before + 50", arg=scrolled)

    page.goto(reader.url)
    page.get_by_role("link", name="Resume").tap()
    expect(chart).to_be_in_viewport()
    expect(page.get_by_role("button", name="Fire", exact=True)).to_be_in_viewport()


def test_following_the_how_to_publishes_a_live_chapter(new_reader, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_book(Path("my-book"))
    program, *arguments = shlex.split(*listings("sh"))
    assert (program, main(arguments)) == ("sfbkit", 0)

    with hosting({"/": tmp_path / "_build" / "html"}) as host:
        page = new_reader(f"{host.url}/").open("leech.html")
        expect(page.get_by_role("table", name="Crawl")).to_contain_text("55.6%")
        expect(page.locator(".sfb-ruling")).to_contain_text("earlier letter")
        expect(page.locator("section > p > a[href$='#rule-sm99-41']")).to_have_text("SM99.41")

        roller = panel(page, "TableRoller")
        press(roller, "9+", "Roll d6")
        expect(roller.locator(".sfb-stat")).to_contain_text("Roll 1")
        calculator = panel(page, "LadderCalculator")
        press(calculator, "dead")
        calculator.get_by_label("Turn").fill("4")
        expect(calculator.locator(".sfb-verdict-name strong")).to_have_text("Draw")

        game = play(page)
        press(game, "Redo", "Log")
        expect(game.locator(".sfb-log a[href$='#rule-sm99-42']")).to_be_visible()
        page.close()
