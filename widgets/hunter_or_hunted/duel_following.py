"""The Kzinti's own phone: the games that it follows by link, and what it keeps of them."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress

from sfbkit import RuleError, parse, saves
from sfbkit.hunter_or_hunted.follower import ConflictError, Difference, Followed, Follower
from sfbkit.hunter_or_hunted.game import Game
from sfbkit.hunter_or_hunted.kzinti_copy import BrokenSealError, KzintiCopy
from sfbkit.hunter_or_hunted.report import describe_spending

from .. import storage
from ..game_panel import GamePanel, GamePart
from ..kept_texts import KeptTexts
from ..markup import Child, Html, join, tag
from ..parts import bullets, button, note, row, section, stack
from ..screen import MORE, Screen
from . import duel_board as board

PREFIX = f"followed_{Game.scenario}_"

Step = Callable[[Follower, KzintiCopy], Followed]


class Following(GamePart):
    """Shows a followed game, or a doubt about a link, while no game of the panel's is open."""

    panel: GamePanel[Game]

    def __init__(self, panel: GamePanel[Game], screen: Screen) -> None:
        super().__init__(panel)
        self._screen = screen
        self._texts = KeptTexts(storage.open_default(), panel.refresh)
        self._kept: dict[str, Followed] = {}  # by name in storage, the latest first
        self._unstored: dict[str, Followed] = {}  # what stands in for storage, if that fails
        self._read_kept()
        self.game_changed()

    def game_changed(self) -> None:
        self.shown: Followed | None = None
        self._doubt: ConflictError | BrokenSealError | None = None
        self._to_forget = ""

    @property
    def is_showing(self) -> bool:
        return bool(self.shown or self._doubt)

    def resume(self, played: str) -> bool:
        """Show the game last followed, unless the autosave of this name has been written since."""
        last = next((n for n in self._texts.names("") if n == played or n in self._kept), "")
        if self._texts.names(PREFIX):  # even if none can be read, the page now has its answer
            self._show(self._kept.get(last))
        return self.is_showing

    def takes(self, document: Mapping[str, object]) -> bool:
        """Open a file if it is a Kzinti copy. After the end, that copy is the whole save."""
        self._read_kept()
        is_whole = "side" not in document
        if is_whole and not (self._kept and "events" in document):
            return False
        try:
            copy = KzintiCopy.read(document)
        except BrokenSealError as error:
            self._show(self.shown, error)
            return True
        awaited = self.shown and not self.shown.copy.reveal
        known = any(game.copy.table.seal == copy.table.seal for game in self._kept.values())
        if is_whole and not (copy.reveal and (awaited or known)):
            return False
        try:
            self._take(Follower.receive, copy)
        except ConflictError as conflict:
            self._show(conflict.kept, conflict)
        return True

    def view(self, files: Html) -> Html:
        """The whole screen. `files` go under More."""
        if isinstance(self._doubt, ConflictError):
            return self._conflict(self._doubt)
        if self._doubt or not self.shown:
            said = _alarm(
                "This reveal is false", str(self._doubt), "Nothing kept here has changed."
            )
            return self._asking(said, row(button("Close", "keep_followed", kind="primary")))
        game, sharing = self.shown, self.panel.sharing
        public = game.copy.table
        pasting = None if self._screen.opened == MORE else sharing.paste_form()  # `files` has one
        unkept = (
            f"This phone could not keep the game: {self._texts.failure}. Photograph the seal."
            if game in self._unstored.values() and self._texts.failure
            else None
        )
        return self._screen.view(
            heading=board.heading(board.stage(public), public.terms.worded("Kzinti's phone")),
            board=_ending(game)
            if public.finish
            else stack(board.standing(public, game.copy.rules)),
            gauges=board.figures(public) if public.seal and not public.finish else None,
            notices=note(unkept, kind="warning") if unkept else None,
            news=pasting or _news(game),
            controls=row(button("My own games", "leave_followed"), sharing.paste_button()),
            log=tag(
                "ul.sfb-list.sfb-duel-log",
                *(tag("li", tag("span", line)) for line in _history(game)),
            ),
            more=files,
        )

    def listing(self) -> Html | None:
        """Every game that this phone follows."""
        entries = [self._entry(name, game) for name, game in self._kept.items()]
        return (
            section("Followed games", tag("ul.sfb-list.sfb-duel-games", *entries))
            if entries
            else None
        )

    def do_keep_followed(self) -> None:
        self._show(self.shown)

    def do_accept_copy(self) -> None:
        self._take(Follower.accept, self._doubted)

    def do_add_copy(self) -> None:
        self._take(Follower.add, self._doubted)

    def do_open_followed(self, name: str) -> None:
        self._read_kept()
        if name not in self._kept:
            raise RuleError("That game has since been changed or forgotten. Choose it again.")
        self._show(self._kept[name])
        self._store(self._kept[name], [name])  # so that a reload comes back to it

    def do_ask_to_forget(self, name: str) -> None:
        self._to_forget = name

    def do_forget_followed(self, name: str) -> None:
        if name not in self._kept:
            raise RuleError(f"No followed game is called {parse.quoted(name)}.")
        was_shown = self._kept[name] is self.shown
        self._unstored.pop(name, None)
        self._texts.delete(name)
        self._read_kept()
        if was_shown:
            self._show(None)

    @property
    def _doubted(self) -> KzintiCopy:
        if not isinstance(self._doubt, ConflictError):
            raise RuleError("Open a link first.")
        return self._doubt.copy

    def _read_kept(self) -> None:
        """Each scan may open a tab of its own, so another tab may know more than this one."""
        known, self._kept = self._kept, {}
        for name in self._texts.names(PREFIX):
            with suppress(RuleError):  # it is left as it is, and proves nothing
                game = known.get(name) or Followed.read(saves.read_json(self._texts.read(name)))
                self._kept[name] = game
        self._kept = (self._unstored if self._texts.failure else {}) | self._kept

    def _take(self, step: Step, copy: KzintiCopy) -> None:
        self._read_kept()
        follower = Follower(list(self._kept.values()))
        game = step(follower, copy)
        self._show(game)
        others = follower.games[1:]
        self._store(game, [name for name, old in self._kept.items() if old not in others])
        self.panel.announce(f"{copy.table.summary()}. {_status(game)}")

    def _store(self, game: Followed, replacing: list[str]) -> None:
        name = PREFIX + os.urandom(4).hex()
        earlier = self._unstored.items() if self._texts.failure else ()
        self._unstored = {name: game} | {n: each for n, each in earlier if n not in replacing}
        self._kept[name] = game
        self._texts.write(name, json.dumps(game.written()), replacing)
        self._read_kept()
        for old in replacing:  # on the site, it is deleted a moment later
            self._kept.pop(old, None)

    def _show(
        self, game: Followed | None, doubt: ConflictError | BrokenSealError | None = None
    ) -> None:
        self.panel.do_new_game()
        self.shown, self._doubt = game, doubt
        self.panel.announce(str(doubt or ""))

    def _asking(self, contents: Html, *answers: Child) -> Html:
        title = board.heading("Check this", "before you play on")
        return self._screen.view(
            heading=title, board=board.page("doubt", contents), controls=join(*answers)
        )

    def _conflict(self, conflict: ConflictError) -> Html:
        new, kept = conflict.copy.table, conflict.kept.copy.table
        title, advice = (
            "This link goes against the one that you kept",
            "Accept it only if you both agreed to the change.",
        )
        if conflict.can_add and kept.seal:
            title = "This is not the seal that you kept"
            advice = "Either it is of another game, or the Klingon has changed the load."
        elif conflict.is_only_older:
            title = "This is an older link"
            advice = "Keep what you have, unless you both agreed to undo the later moves."
        if new.finish and conflict.can_add:
            advice += " Its reveal proves nothing."
        differences = join(*map(_difference, conflict.differences))
        unchanged = f"You are following {kept.summary()}. Nothing kept here has changed."
        add = button("It is another game", "add_copy") if conflict.can_add else None
        accept = button("Accept the change", "accept_copy", kind="danger")
        return self._asking(
            join(
                _alarm(title, kept.terms.worded(advice), unchanged),
                differences,
            ),
            row(add, accept if conflict.can_accept else None),
            row(button("Keep what I have", "keep_followed", kind="primary", data_focus=True)),
        )

    def _entry(self, name: str, game: Followed) -> Html:
        public = game.copy.table
        if name == self._to_forget:
            forget = button("Forget its seal", "forget_followed", name, kind="danger")
            actions = row(forget, button("Keep", "ask_to_forget", ""))
        else:
            opener = button("Open", "open_followed", name)
            actions = join(
                button("Forget", "ask_to_forget", name, kind="quiet"),
                tag("em", "This game") if game is self.shown else opener,
            )
        seal = note(f"Seal {public.seal[:4]} {public.seal[4:8]}…") if public.seal else None
        return tag("li", tag("div.sfb-saved", public.summary(), seal), actions, data_key=name)


def _alarm(title: str, *lines: str) -> Html:
    said = (tag("p", line) for line in lines)
    return tag("div.sfb-duel-proof.sfb-lost", tag("strong", title), *said, role="alert")


def _difference(found: Difference) -> Html:
    kept = tag("b", "Kept"), " ", tag("span", found.kept), " "
    new = tag("b", "This link"), " ", tag("span", found.new)
    return tag("div.sfb-duel-difference", tag("strong", found.what), " ", *kept, *new)


def _status(game: Followed) -> str:
    public = game.copy.table
    if not public.seal:
        return "The load is not sealed yet, so there is no seal to keep."
    if game.proved:
        return f"It matches the seal that this phone kept on turn {game.since}."
    if game.since is None:
        return "This phone kept no seal before the reveal, so the load may have been changed."
    return f"This phone has kept the seal since turn {game.since}."


def _news(game: Followed) -> Html:
    public = game.copy.table
    if public.finish:
        ending = tag("strong", public.finish.in_words(public.terms))
        return tag("p.sfb-duel-news", ending, " This phone worked out the verdict.")
    when = "to bring this up to date, and at the end" if public.seal else "once it is"
    again = public.terms.worded(f" Scan the Klingon's code again {when}.")
    said = tag("p.sfb-duel-news", tag("strong", _status(game)), again)
    return join(said, board.fuel_warning(public))


def _ending(game: Followed) -> Html:
    copy = game.copy
    title, tone = ("The load is proved", "won") if game.proved else ("Nothing was proved", "lost")
    accepted = tag("p", "You accepted changes: ", " ".join(game.accepted))
    proof = tag("strong", title), tag("p", _status(game)), accepted if game.accepted else None
    trust = "The seal does not cover this, or the ending. Compare both with what you saw."
    return board.page(
        "verdict",
        tag(f"div.sfb-duel-proof.sfb-{tone}", *proof),
        board.outcome(copy),
        section("Supplies spent", bullets(describe_spending(copy)), note(trust)),
        board.revealed_load(copy),
        section("The seal", board.seal_digits(copy.table.seal)),
        board.agreed(copy.table, copy.rules),
    )


def _history(game: Followed) -> list[str]:
    """What this phone knows of the game's course, newest first."""
    public, terms = game.copy.table, game.copy.table.terms
    return [
        *([public.finish.in_words(terms)] if public.finish else []),
        *(f"Turn {turn} was fast." for turn in reversed(public.fast_turns)),
        *(f"You accepted a change. {change}" for change in reversed(game.accepted)),
        _status(game),
    ]
