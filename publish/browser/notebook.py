"""Run a page's cells, so that what each one shows follows from the cells above it."""

import ast
import linecache
import sys
from collections.abc import Callable
from typing import Any

from . import outputs
from .outputs import WIDGET_VIEW, CellArea
from .pacing import Pacer

Cell = dict[str, Any]
_IPYTHONS_NAMES = ("In", "Out", "_ih", "_oh", "_dh", "get_ipython", "exit", "quit", "open")


class Notebook:
    """One page's namespace. `shell` is IPython's, once anything has imported that."""

    shell: Any = None

    def __init__(self, pacer: Pacer, before_cell: Callable[[float], None]) -> None:
        self._pacer, self._before_cell = pacer, before_cell
        self._names = vars(sys.modules["__main__"])
        self._names_after: dict[float, dict[str, Any]] = {-1: dict(self._names)}  # from the top

    def run(self, cell: Cell) -> None:
        """Run a cell, and post `ran` when it ends. runtime/kernel.js says what a cell holds."""
        area = CellArea(self._pacer, cell["run"], quiet=cell["asBuilt"])
        spoiled = (lambda: None) if cell["atStart"] else self._rewind(cell["index"])

        def finish(ok: bool) -> None:
            self._pacer.flush()
            self._names_after[cell["index"]] = dict(self._names)
            ok = ok or cell["raises"]
            views = (output.get("data", {}).get(WIDGET_VIEW) for output in area.outputs)
            widgets = [view["model_id"] for view in views if view]
            stands = area.quiet and ok and len(widgets) == cell["widgets"]
            area.quiet = False  # a task or a display handle may yet change it
            if not stands:
                area.send()
            self._pacer.post({"type": "ran", "ok": ok, "spoiled": spoiled(), "widgets": widgets})

        outside = outputs.areas.set((area,))
        try:
            self._before_cell(cell["index"])
            if cell["ipython"]:
                import IPython  # noqa: F401
            if not (shell := self.shell):
                self._run_plainly(cell, area)
        except BaseException as error:
            area.add(outputs.plain_error(error))
            finish(False)
        else:
            if shell:
                shell.execute(cell["source"], finish)
            else:
                finish(True)
        finally:
            outputs.areas.reset(outside)

    def _run_plainly(self, cell: Cell, area: CellArea) -> None:
        """Make a cell's panel without IPython. All else that it shows is in the page already."""
        source, filename = cell["source"], f"cell {cell['index']}"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        code = ast.parse(source, filename)
        last = code.body[-1] if code.body else None
        result = last.value if isinstance(last, ast.Expr) else None
        if result:
            code.body.pop()
        exec(compile(code, filename, "exec"), self._names)
        if result and not cell["onlyDraws"]:
            value = eval(compile(ast.Expression(result), filename, "eval"), self._names)
            if cell["widgets"] and value is not None:
                _show(value, area)

    def _rewind(self, index: float) -> Callable[[], float | None]:
        """Leave only the names from above a cell. Call the result when the cell has run.

        That gives the first cell to run again, because a value of its was changed in place.
        """
        self._names_after = {at: names for at, names in self._names_after.items() if at < index}
        latest, above = dict(self._names), self._names_after[max(self._names_after)]
        own = {name: latest[name] for name in _IPYTHONS_NAMES if name in latest}
        self._names.clear()
        self._names.update(own | above)
        looks = {name: _look(above[name]) for name in above.keys() - own if name[:2] != "__"}

        def spoiled() -> float | None:
            self._names.update(latest | self._names)  # the widgets below still look theirs up
            changed = [name for name, look in looks.items() if _look(above[name]) != look]
            makers = (
                at
                for at, names in self._names_after.items()
                if any(names.get(name) is above[name] for name in changed)
            )
            return next(makers, None)

        return spoiled


def _show(value: Any, area: CellArea) -> None:
    if hasattr(value, "_esm") and hasattr(value, "frame"):
        area.add(outputs.display_data({WIDGET_VIEW: {"model_id": value.model_id}}))
    else:
        from IPython.display import display

        display(value)


def _look(value: object) -> str | None:
    """Enough of a value to tell whether it has been changed in place."""
    try:
        plain = type(value).__repr__ is object.__repr__
        return repr(vars(value) if plain else value)
    except Exception:
        return None
