"""What every game's panel shares: undo, autosave, saved games, and the save file."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import traitlets

from sfbkit import Dice, Game, RuleError, Rules, links, parse, saves
from sfbkit.game import Change, Notes

from . import storage
from .autosave import Autosave, ImportedRules, SavedGames, link_mark, saved_names
from .markup import Child, Html, join, tag
from .panel import Form, Input, Panel
from .parts import button, file_button, note, other_reading, row, section
from .sharing import Sharing

G = TypeVar("G", bound=Game[Any, Any])

OPENING = "Your saved game opens as soon as Python has started."


def undo_and_redo(undo: str | None, redo: str | None) -> Html:
    """The two buttons. Each is named for any words given, and None disables it."""
    return join(_step_button("Undo", undo), _step_button("Redo", redo))


def _step_button(label: str, words: str | None) -> Html:
    named = f"{label}: {words}" if words else None
    return button(label, label.lower(), disabled=words is None, aria_label=named, data_repeats=True)


class GamePart:
    """A part of a game's panel, with its own state, view and `do_<action>` handlers."""

    def __init__(self, panel: "GamePanel[Any]") -> None:
        self.panel = panel
        panel.add(self)

    def game_changed(self) -> None:
        """Called at first, when another game or none opens, and when `rules` change at set-up."""

    def game_moved(self) -> None:
        """Called after each move, undo and redo, whether it was made here or anywhere else."""

    def set_up_choices(self) -> dict[str, Any]:
        """What is chosen for the next game, as actions and their values, for after a reload."""
        return {}


class GamePanel(Panel, Generic[G]):
    """A panel that carries one game. With no `game` given, it resumes the last one played.

    The input `rules`, until the player imports others, and `dice` are for the games started here.
    Its `value` is the open game's state.
    """

    game_type: type[G]
    rules: Input[Any] = Input(None, lambda rules: rules)

    def __init__(
        self,
        game: G | None = None,
        rules: Rules | None = None,
        dice: Dice | None = None,
        **traits: Any,
    ) -> None:
        self.scenario = self.game_type.scenario
        self.dice = dice and Dice.given(dice)  # never a trait: it foretells every roll
        self._storage = storage.open_default()
        self._autosave: Autosave | None = None
        self._listed: SavedGames | None = None
        self._leaving = False  # whether the player has tried to leave a game that is unsaved
        self.sharing = self.add(Sharing(self, self.open_shared))
        self.link_topic = links.spelled(self.scenario)
        self._shared = ""  # the text that “Share game” shows, until the game moves on
        own_rules = self.game_type.rules_type.given(rules)
        self._imported = ImportedRules(self._storage, self.scenario, own_rules)
        self.rules = self._imported.read()
        names = saved_names(self._storage, self.scenario)
        self._none_saved = not names
        if game is not None:
            self.start(game)
        else:
            self.resume(names[0] if names else "")
        super().__init__(**traits)

    def resume(self, name: str) -> None:
        """Open the autosave that was written last, if there is one, as the panel is made."""
        try:
            if name:
                self._open(Autosave.resume(name, self._storage))
        except RuleError as error:
            self.tell(f"The last game could not be opened, and has been left as it is. {error}")

    @traitlets.validate("rules")
    def _read_rules(self, proposal: Any) -> Any:
        return self.game_type.rules_type.given(proposal["value"])

    def input_changed(self, name: str) -> None:
        if name == "rules" and self.game is None:
            self.game_changed()

    def compute(self) -> Any:
        return self.game.state if self.game and not self.game.has_secrets else None

    def summary(self) -> str:
        return self.game.state.summary() if self.game else "no game yet"

    @property
    def game(self) -> G | None:
        """The open game, or None while a new one is being set up."""
        return cast(G, self._autosave.game) if self._autosave else None

    @property
    def playing(self) -> G:
        """The open game, for a handler that needs one."""
        if self.game is None:
            raise RuleError("Start a game first.")
        return self.game

    @property
    def unsaved(self) -> bool:
        """Whether the open game could not be autosaved."""
        return bool(self._autosave and self._autosave.failure)

    def under_way(self) -> str:
        """How the open game stands, for the site's front page, or "" if there is none to resume."""
        game = self.game
        return game.summary() if game and not (game.state.ending or self.unsaved) else ""

    def start(self, game: G) -> None:
        """Open a game and autosave it. The one before stays under Saved games."""
        saves.require_scenario(isinstance(game, Game) and game.scenario, self.scenario)
        if game is not self.game:
            self._require_rescued()
        autosave = Autosave.of(game, self._storage)
        autosave.touch()
        self._open(autosave)
        self.refresh(news=True)

    def start_as_offered(self) -> None:
        """Leave the set-up screen for a game, with each entry as it is offered."""
        self.act("start")

    def game_changed(self) -> None:
        """Tell the parts of another game, or none, or other `rules`."""
        for part in self._game_parts:
            part.game_changed()

    def game_moved(self) -> None:
        """Tell the parts of a move, an undo or a redo."""
        for part in self._game_parts:
            part.game_moved()

    def shows_move(self) -> bool:
        """Whether the move just made shows here. One that does not must leave no trace."""
        return True

    def shared_text(self) -> str:
        """The file that “Share game” puts in a link. A game with secrets gives its public copy."""
        if self.playing.has_secrets:
            raise RuleError("This game has secrets, so it can be shared only once it has ended.")
        return saves.dumps(self.playing)

    def open_shared(self, text: str) -> None:
        """Open what a link holds. Unlike an import, it leaves the kept house rules as they are."""
        mark, document = link_mark(text), self.read_file(text)
        is_open = self._autosave and self._autosave.mark == mark
        saved = [name for name in saved_names(self._storage, self.scenario) if name.endswith(mark)]
        kept = " The game that you had is under Saved games." if self.game else ""
        if is_open or saved:
            if not is_open:
                self.do_open_game(saved[0])
            self.tell("You have opened this link before. Here is that game, as you left it.")
        elif rules := self._house_rules_in(document):
            self.do_new_game()
            self._imported.keep_if_first(rules)
            self.rules = rules
            self.tell(f"The next game will use the link's house rules.{kept}")
        elif self.game and not self.game.has_secrets and text == saves.dumps(self.game):
            self.tell("The link's game is the one that you have open.")
        else:
            game = saves.read_game(document)
            self._require_rescued()
            Autosave.of(game, self._storage).mark = mark
            self.start(cast(G, game))
            self.tell(f"The link's game is open.{kept}")

    def read_file(self, contents: str | bytes) -> dict[str, object]:
        """A file's JSON, unless it is a game of another scenario."""
        document = parse.record(saves.read_json(contents), "A saved game")
        if "scenario" in document:
            saves.read_format(document)
            saves.require_scenario(document["scenario"], self.scenario)
        return document

    def import_document(self, document: dict[str, object]) -> None:
        """Open a saved game, or set up a new one under a file of house rules."""
        if rules := self._house_rules_in(document):
            self.do_new_game()
            self._keep(rules)
            self.announce("The next game will use these house rules.")
            return
        self.start(cast(G, saves.read_game(document)))
        if self.playing.given_rules.differences:
            self._keep(self.playing.given_rules)
        self.tell("The game is open.")

    def save_now(self) -> None:
        """Write to the autosave as a move would, though nothing has changed."""
        if self._autosave:
            self._autosave(self.playing.played)

    def export_button(self) -> Html:
        """The way to rescue a game that is not being saved."""
        return button("Export game", "export")

    def save_warning(self) -> Html | None:
        """Why the player should look to the save, if there is a reason. A view shows this first."""
        if not (self._autosave and self._autosave.warning):
            return None
        leave = (
            button("Abandon this game", "abandon_game", kind="danger") if self._leaving else None
        )
        ways = row(self.export_button(), leave) if self.unsaved else None
        said = tag("p", self._autosave.warning)
        refused = map(self.refusal, ("new_game", "open_game"))
        return tag("div.sfb-warning", said, *refused, ways, role="alert")

    def rules_notice(self) -> Html | None:
        """The house rules of the open game, or at set-up of the next. A view shows this early."""
        coming = "; ".join(self.rules.changes_in_words(for_players=True))
        if self.game is None:
            drop = button("Use the printed rules", "printed_rules")
            said = tag("p", f"This game will be played by house rules: {coming}.")
            return tag("div.sfb-info", said, drop) if coming else None
        if changes := "; ".join(self.game.given_rules.changes_in_words(for_players=True)):
            return note(f"This game is played by house rules: {changes}.", kind="info")
        printed = "This game is played by the printed rules. A new one will use your house rules."
        return note(printed, kind="info") if coming else None

    def close(self) -> None:
        self._stop_listening()
        super().close()

    def undo_buttons(self) -> Html:
        """Undo and Redo."""
        game = self.playing
        return undo_and_redo("" if game.to_undo else None, "" if game.to_redo else None)

    def files(self, *exports: Child) -> Html:
        """New game, sharing, import and saved games. `exports` replace the usual export button."""
        share = button("Share game", "share", aria_expanded=bool(self._shared))
        return section(
            "Saving",
            row(
                button("New game", "new_game") if self.game else None,
                share if self.game else None,
                join(*exports or [button("Export game", "export")]) if self.game else None,
                file_button("Import a game", "import_file", saves.MAX_BYTES),
                self.sharing.paste_button(),
                button("Saved games", "list_games", aria_expanded=self._listed is not None),
            ),
            *map(self.refusal, ("share", "import_file")),
            self.sharing.card(self._shared, f"{self.scenario}.json") if self._shared else None,
            self.sharing.paste_form(),
            self._listed.view(self._autosave) if self._listed else None,
            note(
                "Each move is saved on this device, and a new game keeps the old one. "
                "Export a game to keep it for good."
            ),
        )

    def switch_boxes(self, prefix: str = "", worded: Callable[[str], str] = str) -> list[Html]:
        """A tick box for each ruling that has another reading, named for it after a `prefix`."""
        ticked = self.rules.switches
        return [
            self.checkbox(
                prefix + r.name, worded(r.title), r.name in ticked, hint=other_reading(r, worded)
            )
            for r in self.game_type.rulings.switches
        ]

    def details(self, move: str, form: Form, field: Callable[[str], str]) -> dict[str, Any]:
        """A move's details, each checked as it reads in its `field` of a form. A blank is None."""
        details: dict[str, Any] = {}
        for name, detail in self.game_type.move_types[move].details.items():
            typed = form.get(field(name), "")
            details[name] = typed if str(typed).strip() else None
            with self.blame(field(name)):
                if details[name] is None:
                    if detail.required:
                        raise RuleError("Fill this in.")
                elif detail.lookup:
                    detail.lookup.read(self.playing.state, typed)
                else:
                    detail.read(typed)
        return details

    def do_undo(self) -> None:
        self.playing.undo()
        self.announce("Undone.")

    def do_redo(self) -> None:
        self.playing.redo()
        self.announce("Redone.")

    def do_new_game(self) -> None:
        self._require_rescued()
        self._open(None)

    def do_abandon_game(self) -> None:
        self._open(None)

    def do_export(self, side: str | None) -> None:
        filename = f"{self.scenario}-{side}.json" if side else f"{self.scenario}.json"
        self.download(filename, saves.dumps(self.playing, side))

    def do_share(self) -> None:
        self._shared = "" if self._shared else self.shared_text()

    def do_import_file(self, contents: bytes) -> None:
        self.import_document(self.read_file(contents))

    def do_printed_rules(self) -> None:
        if self._imported.read() == self.rules:  # and not when a link's stand in for them
            self._imported.drop()
        self.rules = None
        self.announce("The next game will use the printed rules.")

    def do_list_games(self) -> None:
        self._listed = None if self._listed else SavedGames(self._storage, self.scenario)

    def do_older_games(self) -> None:
        self._list().show_more()

    def do_open_game(self, name: str) -> None:
        if name not in saved_names(self._storage, self.scenario):
            raise RuleError(f"There is no saved game called {parse.quoted(name)}.")
        self._require_rescued()
        autosave = Autosave.resume(name, self._storage)
        autosave.touch()
        self._open(autosave)

    def do_ask_to_delete(self, name: str) -> None:
        self._list().to_delete = name

    def do_delete_game(self, name: str) -> None:
        self._list().delete(name)

    @property
    def _game_parts(self) -> list[GamePart]:
        return [part for part in self._parts if isinstance(part, GamePart)]

    def _game_stands(self) -> str:
        return f"{self._autosave.name}: {self.playing.summary()}" if self._autosave else ""

    def _set_up_choices(self) -> dict[str, Any]:
        parts = () if self.game else self._game_parts
        return {action: value for part in parts for action, value in part.set_up_choices().items()}

    def _house_rules_in(self, document: object) -> Rules | None:
        return saves.read_house_rules(document, self.scenario, self.game_type.rules_type)

    def _keep(self, rules: Rules) -> None:
        self._imported.keep(rules)
        self.rules = rules

    def _list(self) -> SavedGames:
        self._listed = self._listed or SavedGames(self._storage, self.scenario)
        return self._listed

    def _require_rescued(self) -> None:
        """An unsaved game is downloaded as it is left, but one with secrets cannot be."""
        if self.unsaved and self.playing.has_secrets:
            self._leaving = True
            raise RuleError(
                "Leaving this game would lose it. Export it first, then tap “Abandon this game”."
            )

    def _open(self, autosave: Autosave | None) -> None:
        if self.unsaved and autosave is not self._autosave and not self.playing.has_secrets:
            self.download(f"{self.scenario}.json", saves.dumps(self.playing))
        self._stop_listening()
        self._autosave, self._listed, self._none_saved = autosave, None, False
        self._leaving, self._shared = False, ""
        if autosave:
            autosave.game.listeners.append(self._heard)
            autosave.listeners.append(self.refresh)
        self.scene += 1
        self.forget_typing()
        self.game_changed()

    def _stop_listening(self) -> None:
        """Stop following the open game. Its autosave goes on, as a cell or a panel may hold it."""
        if leaving := getattr(self, "_autosave", None):
            leaving.game.listeners.remove(self._heard)
            leaving.listeners.remove(self.refresh)
        self._autosave = None

    def _heard(self, change: Change) -> None:
        moved = not isinstance(change, Notes)
        news = moved and self.shows_move()
        if news:
            self._shared = ""
        if moved:
            self.game_moved()
        self.refresh(news)

    def _framed(self, contents: Html, message: str, announcement: str, refused: str | None) -> Html:
        if self._none_saved:  # as when a page is built, for readers who may well have a game
            opening = tag("p.sfb-opening.sfb-info", OPENING, data_scenario=self.scenario)
            contents = join(opening, contents)
        facts = {"data_bookmark": self.scenario, "data_title": self.title}
        under_way = self.under_way()
        awake = bool(under_way) or (self.unsaved and not self.playing.state.ending)
        marks = tag("template", data_under_way=under_way, data_awake=awake, **facts)
        contents = join(contents, marks)
        return super()._framed(contents, message, announcement, refused)
