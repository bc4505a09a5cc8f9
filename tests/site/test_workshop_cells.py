"""As in JupyterLab, where a reader may run a chapter's cells in any order, and more than once."""

import ast
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO

import nbformat
import pytest
from support.pages import CHAPTERS

from sfbkit_publish.book import SHIPPED_BOOK


def run(source, names):
    """What the cell prints and shows."""
    code = ast.parse(source)
    last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else ast.Constant(None)
    with redirect_stdout(StringIO()) as printed:
        exec(compile(code, "cell", "exec"), names)
        value = eval(ast.unparse(last), names)
    return printed.getvalue(), repr(value)


def names_in(source, use):
    nodes = ast.walk(ast.parse(source))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


@pytest.mark.parametrize("chapter", [name for name in CHAPTERS if name.startswith("workshop-")])
def test_every_cell_shows_the_same_whatever_ran_before_it(chapter):
    notebook = nbformat.read(SHIPPED_BOOK.folder / f"{chapter}.ipynb", 4)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    names = {}
    first = {cell: run(cell, names) for cell in cells}
    for cell in reversed(cells):
        assert run(cell, names) == first[cell], cell

    # Order can matter further only through a name that two cells set.
    setters = Counter(name for cell in cells for name in names_in(cell, ast.Store))
    shared = {name for name, count in setters.items() if count > 1}
    for before in cells:
        for cell in cells:
            if shared & names_in(before, ast.Store) & names_in(cell, ast.Load):
                run(before, names)
                assert run(cell, names) == first[cell], (before, cell)
