"""Two players and one phone: which screen is showing, and which moves it may make."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sfbkit import RuleError, parse
from sfbkit.hunter_or_hunted.game import SPENDING_MOVES, Game
from sfbkit.hunter_or_hunted.state import Public

from ..game_panel import GamePanel, GamePart
from ..markup import Child, Html, tag
from ..panel import Form
from ..screen import Screen

TABLE, PASSING, KLINGON_VIEW, ENDING = "table", "passing", "klingon", "ending"
# A button named for one of these makes that move, with its value as the one detail.
PLAIN_MOVES = (*SPENDING_MOVES, "drop_option", "downgrade", "restore", "unload")


class SharedPhone(GamePart):
    """Keeps to the table view, unless the Klingon has asked for the secret one."""

    panel: GamePanel[Game]

    def __init__(self, panel: GamePanel[Game], drawers: Screen) -> None:
        super().__init__(panel)
        self.screen = TABLE
        self._drawers = drawers
        self.listeners: list[Callable[[], None]] = []  # each is called as the screen changes
        self._shown: Public | None = None
        for move in PLAIN_MOVES:
            setattr(self, f"do_{move}", partial(self._make_plain, move))

    @property
    def shows_secrets(self) -> bool:
        """Whether the Klingon's view is open."""
        return self.screen == KLINGON_VIEW

    @property
    def klingon(self) -> Game:
        """The open game, for a secret action."""
        if not self.shows_secrets:
            raise RuleError(self.worded("Open the Klingon's view first."))
        return self.panel.playing

    @property
    def has_two(self) -> bool:
        """Whether the Kzinti has a phone too, so that this one stays with the Klingon."""
        return has_two_phones(self.panel.playing)

    @property
    def link_tool(self) -> str:
        """The name of the drawer that shows the Kzinti's link."""
        return self.worded("Kzinti's phone")

    def switch(self) -> Html:
        """The tick box for `has_two`."""
        hint = self.worded("Once the load is sealed, the Klingon's view opens with one tap.")
        return self.panel.checkbox("two_phones", "We have a phone each", self.has_two, hint=hint)

    def offer_link(self) -> None:
        """Show the Kzinti's link unasked, if there is a phone to scan it."""
        if self.has_two:
            self._drawers.do_tool(self.link_tool)

    def worded(self, text: str) -> str:
        """Text about the printed scenario, with the open game's ships and sides."""
        return self.panel.playing.table.terms.worded(text)

    def shows_move(self) -> bool:
        """Whether the move just made changes anything that this screen may show."""
        return self.shows_secrets or self.panel.playing.table != self._shown

    def show(self, screen: str) -> None:
        """Change screens. A tap still on its way from the last one is dropped."""
        if KLINGON_VIEW in (screen, self.screen):
            # Save on the way in and out, so that news of the autosave never depends on a secret.
            self.panel.save_now()
        self.screen = screen
        self.panel.scene += 1
        self._drawers.do_close_drawer()
        for listener in self.listeners:
            listener()

    def make(self, move: str, /, **details: Any) -> None:
        """Make a move, if this screen may, and tell screen readers what it did."""
        game = self.klingon if Game.move_types[move].secret else self.panel.playing
        state = game.play(move, **details)
        spent = f" BPVSE is {parse.number(game.bpvse)}." if move in SPENDING_MOVES else ""
        self.panel.announce(state.last_move + spent)

    def game_changed(self) -> None:
        self.screen = TABLE
        self._shown = self.panel.game.table if self.panel.game else None

    def game_moved(self) -> None:
        table = self._shown = self.panel.playing.table
        if self.screen != TABLE and (table.finish or (self.screen == ENDING and not table.seal)):
            self.show(TABLE)

    def do_two_phones(self, ticked: bool) -> None:
        note_phones(self.panel.playing, ticked)

    def do_ask_for_klingon(self) -> None:
        """Ask who is holding the phone, so that one stray tap cannot show the secrets.

        With a phone each, the Kzinti holds this one only to buy options, before the seal.
        """
        self.panel.playing.state.require_not_over()
        if self.has_two and self.panel.playing.table.seal:
            self.do_open_klingon()
        else:
            self.show(PASSING)

    def do_open_klingon(self) -> None:
        self.panel.playing.state.require_not_over()
        self.show(KLINGON_VIEW)
        self.panel.announce(self.worded("The Klingon's view is open."))

    def do_hand_over(self) -> None:
        self.show(TABLE)
        self.panel.announce("The table view is showing.")

    def _make_plain(self, move: str, value: str | None) -> None:
        self.make(move, **dict.fromkeys(Game.move_types[move].details, value))


class DuelPart(GamePart):
    """A part of the duel's panel that works on an open game."""

    panel: GamePanel[Game]

    def __init__(self, phone: SharedPhone) -> None:
        super().__init__(phone.panel)
        self.phone = phone

    @property
    def game(self) -> Game:
        """The open game."""
        return self.panel.playing

    def details(self, move: str, form: Form, /, **fields: str) -> dict[str, Any]:
        """A move's details, each read from the field of its name or the one given in `fields`."""
        return self.panel.details(move, form, lambda name: fields.get(name, name))


def has_two_phones(game: Game) -> bool:
    """What `note_phones` kept."""
    return game.notes.get("phones") == 2


def note_phones(game: Game, one_each: object) -> None:
    """Keep with a game whether its players have a phone each."""
    game.note(phones=2 if parse.flag(one_each, "A phone each") else None)


def pair(*buttons: Child) -> Html:
    """Buttons that share a row equally."""
    return tag("div.sfb-duel-pair", *buttons)
