"""A drawing or table with no controls."""

import itertools
import re
import sys
from collections.abc import Sequence
from typing import Any

import ipywidgets
import traitlets

from . import assets
from .markup import Child, Html, tag
from .parts import table

CONTROLS, CONTROLS_VERSION = "@jupyter-widgets/controls", "2.0.0"

_PATTERN_ID = re.compile(r'<pattern id="sfb-|fill="url\(#sfb-')
_drawings = itertools.count()


class Figure(ipywidgets.DOMWidget):  # type: ignore[misc]
    """Markup for the page, and a `text` version for a terminal and for nbval to compare.

    By itself it shows as plain HTML, which needs no Python. In a box it is a widget.
    """

    # The front end's own HTML widget. Its Python class would load every control as a page starts.
    _model_name = traitlets.Unicode("HTMLModel").tag(sync=True)
    _view_name = traitlets.Unicode("HTMLView").tag(sync=True)
    _model_module = traitlets.Unicode(CONTROLS).tag(sync=True)
    _view_module = traitlets.Unicode(CONTROLS).tag(sync=True)
    _model_module_version = traitlets.Unicode(CONTROLS_VERSION).tag(sync=True)
    _view_module_version = traitlets.Unicode(CONTROLS_VERSION).tag(sync=True)
    value = traitlets.Unicode().tag(sync=True)

    _in_a_box = False

    def __init__(self, html: Html, text: str, **traits: Any) -> None:
        self.html, self.text = html, text
        super().__init__(**traits)

    @traitlets.default("value")
    def _styled(self) -> str:
        # An id names the page's first element that has it, and a hidden pattern paints nothing.
        # The platform keeps the site's live drawings apart from its built ones.
        own = rf"\g<0>{sys.platform}{next(_drawings)}-"
        markup = tag("div.sfb.sfb-figure", Html(_PATTERN_ID.sub(own, self.html)))
        return tag("style", Html(_styles_for(markup)), data_sfb=True) + markup

    def _repr_html_(self) -> str:
        return str(self._styled())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": self.text, "text/html": self._styled()}

    def __repr__(self) -> str:
        return self.text

    def open(self) -> None:
        """Reach the front end only once a box has asked for this widget's model."""
        if self._in_a_box:
            super().open()

    @property
    def model_id(self) -> str:
        self._in_a_box = True
        if self.comm is None:
            self.open()
        return str(super().model_id)


def _styles_for(markup: str) -> str:
    """The stylesheet, less each rule that needs a class which this markup lacks."""
    used = set(re.findall(r"sfb-[\w-]+", markup))

    def can_match(selector: str) -> bool:
        needed = re.findall(r"\.(sfb-[\w-]+)", re.sub(r"\(.*\)", "", selector))
        one_of = re.findall(r"\.(sfb-[\w-]+)", re.sub(r":not\(.*?\)", "", selector))
        return used.issuperset(needed) and not (one_of and used.isdisjoint(one_of))

    def if_used(rule: re.Match[str]) -> str:
        return rule[0] if any(map(can_match, re.split(r",(?![^()]*\))", rule[1]))) else ""

    styles = re.sub(r"/\*.*?\*/|\n *", "", assets.stylesheet(), flags=re.DOTALL)
    styles = re.sub(r"([^{}]+)\{[^{}]*\}", if_used, styles)
    return re.sub(r"@[^{}]+\{\s*\}", "", styles)


def table_figure(
    caption: str, headings: Sequence[Child], rows: Sequence[Sequence[Child]]
) -> Figure:
    """A table, as a figure."""
    text = "\n".join([caption, *(" | ".join(map(str, row)) for row in rows)])
    return Figure(table(caption, headings, rows), text)
