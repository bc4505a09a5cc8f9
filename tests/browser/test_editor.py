"""The cells' editor, by keyboard and by touch."""

from playwright.sync_api import expect
from support.cells import SLOW, code_of, edit, editor, finish, press
from support.pages import serious_faults
from support.reader import DESKTOP

PAGE = "yard/racks.html"
COLOUR = "(node) => getComputedStyle(node).color"


def test_by_keyboard_it_indents_completes_runs_explains_and_lets_go(new_reader, ordinary_url):
    reader, requests = new_reader(ordinary_url, DESKTOP), []
    reader.context.on("request", lambda request: requests.append(request.url))
    page = reader.open(PAGE)
    assert not [url for url in requests if url.endswith("editor.js")]
    cell, keys = page.locator(".tag_editable").nth(1), page.keyboard
    output = cell.locator(".cell_output")
    cell.get_by_text("size").first.click()
    expect(editor(cell)).to_be_focused()
    keys.press("ControlOrMeta+a")
    keys.type("if racks:\nprint(Fraction.from_fl")
    expect(page.get_by_role("option")).to_have_text(["from_float"], **SLOW)
    page.wait_for_timeout(100)  # a list that has only just opened takes no key
    keys.press("Tab")
    keys.type("(0.5))")
    assert code_of(cell) == "if racks:\n    print(Fraction.from_float(0.5))"
    keys.press("Shift+Enter")
    expect(output).to_have_text("1/2")

    for source, answer in [
        ("Fraction.from_float.__doc__", "finite float"),
        ("Fraction.limit_denominator?", "Closest Fraction"),
        ("from sfbkit import Dice\nhelp(Dice.roll)", "die"),
    ]:
        edit(cell, source)
        keys.press("Shift+Enter")
        expect(output).to_contain_text(answer, **SLOW)
    keys.press("Escape")
    expect(cell.get_by_role("button", name="Run")).to_be_focused()


def test_on_a_phone_it_fits_completes_by_touch_and_has_the_books_colours(ordinary_reader):
    page = ordinary_reader.open(PAGE)
    listing, cell = page.locator(".tag_editable").all()[:2]
    edit(cell, f"import math  # {'a long remark, ' * 9}\n")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        word = [each.get_by_text("import", exact=True).evaluate(COLOUR) for each in (listing, cell)]
        assert word[0] == word[1] != editor(cell).evaluate(COLOUR)
        assert serious_faults(page, ".cm-editor, .cell-tools, .notebook-tools") == []
    expect(editor(cell)).to_have_css("font-size", "16px")
    expect(editor(cell)).to_have_attribute("autocorrect", "off")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    finish(cell, "from sfbkit import dice")
    editor(cell).fill("")
    page.keyboard.type("\ndice.")
    names = page.get_by_role("option")
    expect(page.get_by_role("option", name="NamedTuple")).to_have_count(1, **SLOW)
    listed = names.all_text_contents()
    assert listed.index("Pool") < listed.index("NamedTuple")

    editor(cell).fill("")
    page.keyboard.type("\nFraction.")
    page.get_by_role("option", name="conjugate").tap(**SLOW)
    assert code_of(cell).endswith("\nFraction.conjugate")
    press(page.locator(".tag_editable").last, "Edit")  # its code is folded
    expect(editor(page.locator(".tag_editable").last)).to_be_focused()
