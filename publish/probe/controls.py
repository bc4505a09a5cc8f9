"""Work a page's stock controls as a reader would, to see what their callbacks open and import."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from itertools import islice
from math import prod
from typing import Any

_MOST_SETTINGS = 500
_MOST_CLICKS = 200
_SECONDS = 10

Step = tuple[Any, Callable[[], object]]


def widgets() -> list[Any]:
    """Every open widget, in the order of their making."""
    module = sys.modules.get("ipywidgets.widgets.widget")
    return list(module._instances.values()) if module else []


def operate(
    cells: dict[Any, int], thorough: bool, report: Callable[[int, str | None], None]
) -> bool:
    """Move each control once or, if `thorough`, try their settings together. True if all were."""
    controls = [widget for widget in cells if widget.comm and _settings(widget)]
    buttons = [widget for widget in cells if widget.comm and hasattr(widget, "_click_handlers")]
    clicks: list[Step] = [(button, button.click) for button in buttons]
    steps = _in_turn(controls, clicks, thorough)
    deadline = time.monotonic() + _SECONDS
    for widget, action in steps:
        try:
            action()
        except Exception:
            report(cells[widget], traceback.format_exc())
        else:
            report(cells[widget], None)
        if time.monotonic() > deadline:
            return False
    combinations = prod(len(_settings(control)) for control in controls)
    return combinations <= _MOST_SETTINGS and not any(map(_is_free, cells))


def _in_turn(controls: list[Any], clicks: list[Step], thorough: bool) -> Iterator[Step]:
    yield from clicks
    for control in controls:
        settings = _settings(control)
        for setting in settings if thorough else settings[-1:]:
            yield _set(control, setting)
            yield from clicks if thorough else ()
    if thorough:
        for click in clicks:  # one may turn a page, or draw a card
            yield from [click] * _MOST_CLICKS
        yield from islice(_together(controls, clicks), _MOST_SETTINGS * (2 + len(clicks)))
    elif controls:
        yield from clicks


def _together(controls: list[Any], clicks: list[Step]) -> Iterator[Step]:
    """The settings are read as each is reached, as one control may fill another's options."""
    if not controls:
        yield from clicks
        return
    for setting in _settings(controls[0]):
        yield _set(controls[0], setting)
        yield from _together(controls[1:], clicks)


def _set(control: Any, setting: tuple[str, object]) -> Step:
    return control, lambda: setattr(control, *setting)


def _settings(widget: Any) -> list[tuple[str, object]]:
    """The values that a reader can give a control, as a trait's name and its value."""
    kind = widget._model_name
    if widget.has_trait("_options_labels") and widget.has_trait("index"):
        places = range(min(len(widget._options_labels), _MOST_SETTINGS))
        width = 2 if "Range" in kind else 1
        return [("index", (n,) * width if isinstance(widget.index, tuple) else n) for n in places]
    if widget.has_trait("selected_index") and widget.has_trait("children"):
        return [("selected_index", n) for n in range(len(widget.children))]
    if kind in ("CheckboxModel", "ToggleButtonModel"):
        return [("value", False), ("value", True)]
    if kind in ("IntSliderModel", "BoundedIntTextModel", "PlayModel"):
        values = range(widget.min, widget.max + 1, widget.step or 1)
        return [("value", value) for value in values[:_MOST_SETTINGS]]
    if kind in ("FloatSliderModel", "BoundedFloatTextModel"):
        return [("value", widget.min), ("value", widget.max)]
    return []


def _is_free(widget: Any) -> bool:
    """Whether a widget takes input of which `_settings` has no whole list."""
    kind = widget._model_name
    return (
        kind.startswith(("Any", "Combobox", "Date", "Float", "IntText", "Text"))
        and "Style" not in kind
    )
