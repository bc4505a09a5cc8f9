"""What a page shows of an `interact` that draws a figure, before its scripts load or with none."""

from html import escape
from typing import Any

_ONE_LINE = ("IntSliderModel", "FloatSliderModel", "CheckboxModel")


def still(model_id: str, models: dict[str, Any]) -> str:
    """Each control's value above the figure, as tall as the widget. Empty for any other widget."""
    box = models[model_id]["state"]
    if "widget-interact" not in box.get("_dom_classes", ()):
        return ""
    *controls, result = (models[ref.removeprefix("IPY_MODEL_")] for ref in box["children"])
    drawn = [
        each.get("data", {}).get("text/html", "") for each in result["state"].get("outputs", ())
    ]
    figure = "".join(drawn[0]) if len(drawn) == 1 else ""
    if "sfb-figure" not in figure or any(each["model_name"] not in _ONE_LINE for each in controls):
        return ""
    labels = ("{description}: {value}".format_map(each["state"]) for each in controls)
    lines = "".join(f"<p>{escape(label)}</p>" for label in labels)
    return f'<div class="still">{lines}<div>{figure}</div></div>'
