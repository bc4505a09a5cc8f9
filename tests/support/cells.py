"""Work a page's editable cells, as a reader does."""

from playwright.sync_api import expect

SLOW = {"timeout": 120_000}


def press(scope, name):
    button = scope.get_by_role("button", name=name, exact=True)
    button.page.bring_to_front()  # a tab behind another takes a second over each click
    button.click()


def editor(cell):
    return cell.get_by_role("textbox", name="Python code")


def edit(cell, source):
    press(cell, "Edit")
    editor(cell).fill(source)


def run(cell, source=None):
    if source:
        edit(cell, source)
    press(cell, "Run")


def finish(cell, source=None, status="Finished"):
    """Run a cell to its end, and give its output."""
    run(cell, source)
    expect(cell.locator(".cell-tools [role=status]")).to_have_text(status, **SLOW)
    return cell.locator(".cell_output")


def code_of(cell):
    lines = cell.locator(".cm-line").all_text_contents()
    return "\n".join(lines) if lines else cell.locator(".cell_input").text_content().strip()


def out_of_date(page):
    """Whether each editable cell's output says so."""
    note = "(all) => all.map((each) => getComputedStyle(each, '::before').content)"
    notes = page.locator(".tag_editable .cell_output").evaluate_all(note)
    return ["Out of date" in each for each in notes]
