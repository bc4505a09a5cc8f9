"""Any Board on the hex map, and the notice that keeps a paper map in step with it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any
from zlib import crc32

from sfbkit import Board, Counter, Game, Hex, RuleError
from sfbkit.board import FIXED, FLOWN
from sfbkit.hexes import MAP_COLUMNS, MAP_ROWS

from .figure import Figure
from .game_panel import GamePart
from .hexgrid import Window, centre, hex_at
from .hexmap import Marker, hex_map, set_up_figure
from .markup import Html, tag
from .parts import button

# The view moves in steps of this many hexes, so that it does not twitch at every move.
FRAMING_STEP = 3
LONGEST_LABEL = 14


def starting_board(scenario: type[Game[Any, Any]]) -> Board | None:
    """A scenario's start, if it has counters to draw."""
    state = getattr(scenario, "start", None)
    return state if isinstance(state, Board) and state.units else None


def set_up_map(scenario: type[Game[Any, Any]]) -> Figure:
    """Where a scenario's counters start."""
    if (state := starting_board(scenario)) is None:
        raise RuleError("A set-up map needs a Game class whose start is a Board with counters.")
    markers = [marker(state, unit, unit)._replace(label=unit.name) for unit in state.units]
    return set_up_figure(markers, f"The set-up of {scenario.title}.")


def board_map(state: Board, chosen: Counter | None = None, still: bool = False) -> Html:
    """The table's map, framed on its counters. A `still` one has a shape of its own."""
    pieces = state.by_importance() or state.units
    markers = [marker(state, piece, chosen or pieces[0]) for piece in pieces]
    hexes = [each.hex for each in markers] or [Hex(1, 1)]
    words = state.counters_in_words()
    window = framing(hexes, 1.7 if still else None)
    name = f"map-{crc32(words.encode()):x}" if still else "board"
    return hex_map(markers, words or "An empty map", name=name, window=window)


def marker(state: Board, piece: Counter, viewer: Counter) -> Marker:
    """A counter as the map draws it. One that is too far off stands hollow at the edge."""
    place = shown_in(state, piece.hex, viewer)
    far, reach = place != state.on_table(piece.hex), viewer.hex.range_to(piece.hex)
    name = piece.name if len(piece.name) <= LONGEST_LABEL else f"{piece.name[: LONGEST_LABEL - 1]}…"
    flown, fixed = piece.kind in FLOWN, piece.kind in FIXED
    return Marker(
        place,
        name + (f"\noff map, R{reach}" if far else f" · {place}"),
        piece.heading if flown else None,
        piece.kind if fixed or piece.kind == "ship" else "craft" if flown else "monster",
        "friend" if flown else "other" if fixed else "foe",
        mark(piece),
        hollow=far or bool(piece.fate),
        brief=f"{mark(piece)}: R{reach}" if far else str(place),
        name=piece.name,
    )


def mark(piece: Counter) -> str:
    """What is written on a counter: the number that ends its name, or its initial."""
    last = piece.name.split()[-1]
    return last if last.isdecimal() and len(last) <= 2 else piece.name[0].upper()


def shown_in(state: Board, place: Hex, viewer: Counter) -> Hex:
    """The table's hex for a hex of the plane; if it is too far off, the edge hex on the way."""
    end = state.on_table(place)
    if end.on_map:
        return end
    edge = onto_map(end)
    start, stop, limit = map(centre, (onto_map(state.on_table(viewer.hex)), end, edge))
    # The share of the way at which the line leaves the map, by its side (0) or its top or foot (1).
    share, axis = min(
        ((limit[n] - start[n]) / (stop[n] - start[n]), n) for n in (0, 1) if edge[n] != end[n]
    )
    crossing = (round(a + max(0, share) * (b - a)) for a, b in zip(start, stop, strict=True))
    column, row = onto_map(hex_at(*crossing))
    return Hex(column, edge.row) if axis else Hex(edge.column, row)


def framing(hexes: Sequence[Hex], shape: float | None) -> Window:
    """A view of some hexes. With no shape, the page fits it to the room that it has."""
    (columns, rows), step = zip(*hexes, strict=True), FRAMING_STEP
    left = min(columns) // step * step - 1  # clear of the ruler
    first = Hex(left, min(rows) // step * step)
    last = Hex(-(-max(columns) // step) * step, -(-max(rows) // step) * step)
    # The wider the view, the more hexes a counter at its edge takes up.
    close = last.row - first.row < MAP_ROWS * 2 // 3 and last.column - first.column < MAP_ROWS
    return Window.around([first, last], 1 if close and not shape else 2, shape)


def onto_map(place: Hex) -> Hex:
    """The nearest hex that the map has."""
    return Hex(max(1, min(place.column, MAP_COLUMNS)), max(1, min(place.row, MAP_ROWS)))


class PaperMap(GamePart):
    """Knows where the player's own map lies. That is a note of the game, which no undo changes."""

    _assumed = (0, 0)

    @property
    def after_undo(self) -> bool:
        """Whether the game came to this point by an undo. An export holds no undone moves."""
        game = self.panel.playing
        return bool(game.to_redo or game.notes.get("undone_to") == game.played)

    @property
    def notice(self) -> str:
        """How to bring the paper map to where the game's lies, while there is play to come."""
        state = self.panel.playing.state
        if not isinstance(state, Board) or state.ending or state.offset == self._offset():
            return ""
        return (
            f"The map floats. {state.shift_in_words(self._offset())} Do that first: hexes here "
            f"are already shifted. End with: {state.counters_in_words()}."
        )

    def view(self) -> Html | None:
        """The notice, which stays until the counters are shifted. Done names the float it saw."""
        if not (notice := self.notice):
            return None
        shown = "{} {}".format(*self.panel.playing.state.offset)
        done = button("Done", "shifted", shown)
        return tag("div.sfb-float.sfb-warning", tag("p", notice, tabindex=0), done)

    def game_changed(self) -> None:
        if game := self.panel.game:  # with no note, its last move is the only evidence
            *_, before = islice(game.entries(), 2)
            self._assumed = getattr(before.state, "offset", (0, 0))

    def game_moved(self) -> None:
        game = self.panel.playing
        game.note(paper_map=self._offset(), undone_to=game.played if game.to_redo else None)

    def do_shifted(self, shown: str | None) -> None:
        game = self.panel.playing
        game.note(paper_map=tuple(Hex.parse(shown.split() if shown else game.state.offset)))

    def _offset(self) -> tuple[int, int]:
        noted = self.panel.playing.notes.get("paper_map")
        with suppress(RuleError):  # a note from a file that makes no sense counts as missing
            if isinstance(noted, list) and (offset := Hex.parse(noted)).column % 2 == 0:
                return offset.column, offset.row
        return self._assumed
