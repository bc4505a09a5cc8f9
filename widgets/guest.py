"""A game's panel that shows in the place of another panel, its host.

A new output or a new page would need something different of JupyterLab and of the static site.
Here the host lends its place, and passes on the taps.
"""

from collections.abc import Callable
from typing import Any

import traitlets

from .game_panel import GamePanel
from .markup import Html, join
from .panel import Panel
from .parts import button, row

BACK = row(button("Back to the rules", "back_to_host", kind="quiet"))


class Guest(GamePanel[Any]):
    """What any game's panel needs to be a guest. `shown` is whether it has its host's place now."""

    host: Panel
    shown = False

    @classmethod
    def of(cls, host: Panel, kind: type[Panel]) -> Callable[..., "Guest"]:
        """A kind of panel, as this host's guest."""
        return type(kind.__name__, (cls, kind), {"host": host})

    def show(self) -> None:
        """Take the host's place. The host then draws by calling `redraw` here."""
        self.shown = True
        self.address, self.link_topic = self.host.address, self.host.link_topic
        _hand_over(self.host, self)

    def start_as_offered(self) -> None:
        """An unfinished set-up is shown instead, as it is not the standard one."""
        if not (self._kept_entries and self._kept_entries.came_back):
            super().start_as_offered()

    def do_back_to_host(self) -> None:
        self.page_loaded()  # which shuts any secret view
        self.shown = False
        _hand_over(self, self.host)
        self.host.redraw()

    def send(self, content: Any, buffers: Any = None) -> None:
        if self.shown:
            self.host.send(content, buffers)

    def _send(self, msg: Any, buffers: Any = None) -> None:
        """No page shows this widget itself, so each frame travels once."""

    @traitlets.observe("frame")
    def _pass_frame(self, _: object) -> None:
        if self.shown and not self.host._acting:  # the host draws once, as its action ends
            self.host.frame = self.frame

    def _framed(self, contents: Html, message: str, announcement: str, refused: str | None) -> Html:
        return super()._framed(join(BACK, contents), message, announcement, refused)


def _hand_over(leaving: Panel, coming: Panel) -> None:
    """The page awaits an answer to its last tap, and a tap meant for the other must be dropped."""
    coming._last_tap, coming.scene = leaving._last_tap, max(leaving.scene, coming.scene) + 1
