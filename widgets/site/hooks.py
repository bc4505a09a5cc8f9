"""What the publisher calls in the browser's Python. Importing this loads `sfbkit_widgets`."""

from contextlib import suppress

from sfbkit_widgets import storage


def start(browser: storage.Storage) -> None:
    """Called before any cell runs."""
    storage.open_default = lambda: browser
    before_cell(-1)


def before_cell(index: float) -> None:
    """Called before each cell runs. The panels that it made last time are then gone."""
    storage.panels_by_cell.pop(index, None)
    storage.panels_by_cell[index] = []


def warm_up() -> None:
    """Called at build time. Pages start with whatever this imports, and fetch the rest late."""
    from sfbkit_widgets import Panel

    for panel in _descendants(Panel):
        if "title" in vars(panel) and panel.__module__.startswith("sfbkit_widgets."):
            with suppress(TypeError):  # it needs arguments
                panel()


def _descendants(base: type) -> list[type]:
    children: list[type] = base.__subclasses__()
    return [kind for child in children for kind in (child, *_descendants(child))]
