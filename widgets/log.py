"""A game's log: the news of its last move, and all of it a page at a time."""

from collections.abc import Sequence
from itertools import islice

from sfbkit import Board, State, parse
from sfbkit.moves import Line

from .game_panel import GamePart
from .markup import Html, join, tag
from .panel import Form
from .parts import button, die, row, rule_link

LOG_PAGE = 10
CROWD = 6  # counters, whose news is seldom short enough for a phone


def log_line(line: Line, chapter: str = "", impulses: bool = True) -> Html:
    """A line of the log: when, the dice, the effect and the rule."""
    when = f"T{line.turn}" + (f" i{line.impulse}" if line.impulse else " start" * impulses)
    said = tag("span", _said(line, chapter))
    return tag(f"li.sfb-line-{line.kind}", tag("span.sfb-when", when), " ", said, data_key=when)


def news_lines(state: State) -> list[Line]:
    """A move's lines, less a float: its notice alone says that, so that it is done only once."""
    return [line for line in state.log if line.kind != "float"]


def after_undo(state: State) -> str:
    """How to put the table's map right, however many moves were taken back."""
    if not isinstance(state, Board):
        return "Undone."
    return f"After Undo, the map holds: {state.counters_in_words()}."


def news(
    state: State, key: int, undone: bool, urgent: Sequence[str], chapter: str, quiet: str
) -> Html:
    """What the last move did, in a box that may scroll. A new `key` takes it back to the top.

    It may have room for few lines, so those of the `urgent` kinds come first.
    `quiet` is what to say of a move that has no lines.
    """
    rank = {kind: place for place, kind in enumerate(urgent)} | {"turn": len(urgent) + 1}
    lines = sorted(news_lines(state), key=lambda line: rank.get(line.kind, len(urgent)))
    items = [
        tag(f"li.sfb-line-{line.kind}", _said(line, chapter))
        for line in lines
        if line.kind != "ending"
    ]
    if undone:
        earlier = tag("li.sfb-line-earlier", "The last move that stands:") if items else join()
        items[:0] = tag("li.sfb-line-undone", after_undo(state)), earlier
    listed = tag("ul", *items or [tag("li", quiet)])
    crowded = isinstance(state, Board) and len(state.pieces_in_play) >= CROWD
    box = "div.sfb-news.sfb-crowded" if crowded else "div.sfb-news"
    return tag(box, listed, tabindex=0, role="group", aria_label="The last move", data_key=key)


class LogPages(GamePart):
    """Turns the log's pages, so that a tap costs the same in any turn."""

    _start = 0

    def game_changed(self) -> None:
        self._start = 0

    game_moved = game_changed

    def view(self, chapter: str = "") -> Html:
        """One page, newest first, and the ways to another."""
        panel, start = self.panel, self._start
        lines = list(islice(panel.playing.log(), start, start + LOG_PAGE + 1))
        timed = isinstance(panel.playing.state, Board)
        paging = row(
            button("Newer", "newer_log", disabled=not start, data_repeats=True),
            button("Older", "older_log", disabled=len(lines) <= LOG_PAGE, data_repeats=True),
            panel.form("find_turn", panel.whole_field("turn", "Turn"), submit="Find"),
        )
        listed = tag("ol.sfb-log", *(log_line(line, chapter, timed) for line in lines[:LOG_PAGE]))
        one_page = not start and len(lines) <= LOG_PAGE
        return join(None if one_page else tag("div.sfb-paging", paging), listed)

    def do_older_log(self) -> None:
        if any(islice(self.panel.playing.log(), self._start + LOG_PAGE, None)):
            self._start += LOG_PAGE

    def do_newer_log(self) -> None:
        self._start = max(0, self._start - LOG_PAGE)

    def do_find_turn(self, form: Form) -> None:
        game = self.panel.playing
        with self.panel.blame("turn"):
            turn = parse.whole(form.get("turn"), "The turn", 1, game.state.when[0])
        self._start = next((n for n, line in enumerate(game.log()) if line.turn <= turn), 0)


def _said(line: Line, chapter: str) -> Html:
    link = join(" ", rule_link(chapter, line.rule)) if line.rule else None
    return join(_dice(line), line.text, link)


def _dice(line: Line) -> Html | None:
    if not line.dice:
        return None
    spoken = "Dice: " + ", ".join(map(str, line.dice))
    return join(tag("span.sfb-rolled", *map(die, line.dice), role="img", aria_label=spoken), " ")
