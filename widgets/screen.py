"""A game on one screen: a bar, a board that takes the spare room, the controls, and drawers."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from sfbkit import parse

from .game_panel import GamePanel, GamePart
from .markup import Child, Html, join, tag
from .panel import TOAST_PLACE
from .parts import button, stack

LOG, MORE = "Log", "More"

Tools = Mapping[str, Callable[[], Html]]

_REFUSAL = re.compile(r'<p class="sfb-error".*?</p>', re.DOTALL)
# These two show only in a cell tagged `full-screen`; see scripts/screen.js.
_BOOK = tag("a.sfb-button.sfb-book", "Book", href="#top", title="The book, and how to play")
_RESUME = tag("button.sfb-button.sfb-primary.sfb-resume", "Back to the game", type="button")


class Screen(GamePart):
    """Lays out a game in play, and knows which drawer is open: the log, More, or a tool.

    `tools` gives each tool's name and view. Only the open one is drawn, which keeps a tap small.
    """

    opened = ""

    def __init__(self, panel: GamePanel[Any], tools: Callable[[], Tools] = dict) -> None:
        super().__init__(panel)
        self._tools = tools

    def game_changed(self) -> None:
        self.opened = ""

    do_close_drawer = game_changed

    def game_moved(self) -> None:
        if self.panel.playing.state.ending:
            self.opened = ""

    def do_tool(self, name: str) -> None:
        chosen = parse.one_of(name, "The tool", [LOG, MORE, *self._tools()])
        self.opened = "" if chosen == self.opened else chosen

    def key(self, name: str) -> Html:
        """The button that opens a drawer, or shuts it."""
        return button(name, "tool", name, aria_expanded=name == self.opened)

    def view(
        self,
        *,
        heading: Child,
        steps: Child = None,
        board: Child,
        notices: Child = None,
        gauges: Child = None,
        news: Child = None,
        controls: Child,
        log: Child = None,
        more: Child = None,
        asking: bool = False,
    ) -> Html:
        """The screen. Notices and news take their room from the board, so no control moves.

        While it is `asking` a question among the controls, an open tool makes way.
        """
        keys = [self.key(name) for name, held in ((LOG, log), (MORE, more)) if held]
        bar = tag("div.sfb-top", _BOOK, tag("div.sfb-clock", heading), steps, *keys)
        tool = None if asking else self._tools().get(self.opened)
        drawers = {MORE: more, **({self.opened: tool()} if tool else {})}
        controls = join(controls)
        refusals = map(Html, _REFUSAL.findall(controls))
        deck = tag(
            "div.sfb-deck",
            gauges,
            tag("div.sfb-talk", news, *refusals),
            tag("div.sfb-controls", Html(_REFUSAL.sub("", controls))),
        )
        bridge = tag(
            "div.sfb-bridge",
            bar,
            *(self._drawer(name, held) for name, held in drawers.items() if held),
            tag("div.sfb-board", board, tag("div.sfb-notices", notices, TOAST_PLACE)),
            deck,
            self._drawer(LOG, log) if log else None,
            data_open="tool" if tool else {LOG: log and LOG, MORE: more and MORE}.get(self.opened),
        )
        return tag("div.sfb-screen", _RESUME, bridge)

    def _drawer(self, name: str, contents: Child) -> Html:
        is_open = name == self.opened
        close = button("×", "close_drawer", kind="quiet", aria_label="Close", data_focus=True)
        return tag(
            "div.sfb-drawer",
            tag("p.sfb-drawer-name", name),
            tag("div.sfb-drawer-body", stack(contents), tabindex=0),
            close if is_open else None,
            role="group",
            aria_label=name,
            data_drawer=name,
            data_shut=not is_open,
            data_key=f"{name} {is_open}",  # a new element, so that focus leaves one that shuts
        )
