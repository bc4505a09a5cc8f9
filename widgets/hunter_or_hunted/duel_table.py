"""The Play page's panel for Hunter or Hunted?: its parts, and which of them each screen shows."""

from typing import Any

from sfbkit import Dice, RuleError, saves
from sfbkit.hunter_or_hunted.game import Game
from sfbkit.hunter_or_hunted.kzinti_copy import KzintiCopy
from sfbkit.hunter_or_hunted.rules import Rules
from sfbkit.hunter_or_hunted.scoring import Result
from sfbkit.hunter_or_hunted.state import KZINTI

from ..autosave import saved_names
from ..game_panel import GamePanel
from ..markup import Child, Html, join, tag
from ..parts import button, note, row, stack
from ..screen import Screen, Tools
from . import duel_board as board
from .duel_following import Following
from .duel_klingon import STORES, Battle, Loading
from .duel_log import Logs, Undo
from .duel_public import Ending, Shop, Turns, turn_keys
from .duel_terms import TermsForm
from .shared_phone import ENDING, PASSING, TABLE, SharedPhone

STAGES = ("Terms", "Arm", "Fight", "Verdict")
SCORE, SPEED = "Score", "Is this turn fast?"
_BACK = button("Back to the table view", "hand_over", data_focus=True)


class DuelTable(GamePanel[Game]):
    """A whole game for two players, on one phone or one each. With no `game`, it resumes the last.

    The input `rules`, and `dice`, are for the games started here; a saved game keeps its own.
    Its `value` is the result once the battle is over, and None until then.
    """

    title = Game.title
    game_type = Game

    def __init__(
        self,
        game: Game | None = None,
        rules: Rules | None = None,
        dice: Dice | None = None,
        **traits: Any,
    ) -> None:
        self._terms = TermsForm(self)
        self._screen = Screen(self, self._tools)
        self._phone = phone = SharedPhone(self, self._screen)
        self._shop, self._turns, self._ending = Shop(phone), Turns(phone), Ending(phone)
        self._loading, self._battle = Loading(phone), Battle(phone)
        self._undo, self._logs = Undo(phone), Logs(phone)
        self._following = Following(self, self._screen)
        phone.listeners.append(self._stop_sharing)
        super().__init__(game, rules, dice, **traits)

    def compute(self) -> Result | None:
        if followed := self._following.shown:
            return followed.copy.result if followed.copy.reveal else None
        return self.game.result if self.game and self.game.table.finish else None

    def summary(self) -> str:
        followed = self._following.shown
        return f"following {followed.copy.table.summary()}" if followed else super().summary()

    def under_way(self) -> str:
        if followed := self._following.shown:
            return "" if followed.copy.reveal else f"Following {followed.copy.table.summary()}"
        return super().under_way()

    def view(self) -> Html:
        if self._following.is_showing:
            return self._following.view(self.files())
        if self.game is None:
            return join(_stages("Terms"), self.rules_notice(), self._terms.view(), self.files())
        worded = self._phone.worded
        if self._phone.shows_secrets:
            title, text = "The Klingon's view is open", "It shows only where it was opened."
            return self._curtain(worded(title), text)
        if self._phone.screen == PASSING:
            enter = button(worded("I am the Klingon: show me"), "open_klingon", kind="primary")
            title, text = "Pass the phone to the Klingon", "Kzinti, look away."
            return self._curtain(worded(title), worded(text), row(enter))
        if self._phone.screen == ENDING:
            return self._screen.view(
                heading=board.heading("The end", "How did it go?"),
                board=board.page("ending", self._ending.form(), self.rules_notice()),
                notices=self.save_warning(),
                news=self._ending.warning(),
                controls=self._ending.keys(),
            )
        return self._table_view(self.game)

    def secret_view(self) -> Html | None:
        if not self._phone.shows_secrets:
            return None
        table, phone, key = self.playing.table, self._phone, self._screen.key
        hide = button("Table view" if phone.has_two else "Hand over", "hand_over")
        if table.seal:
            tools = row(key(STORES), key(SCORE), hide)
            body = stack(self._battle.view())
            controls = join(self._battle.packs(), tools, turn_keys(table))
        else:
            body = board.page("load", self._loading.view())
            controls = row(hide, self._loading.seal_button())
        whose = phone.worded("Klingon only")
        export = row(button("Export game, with its secrets", "export"))
        return self._screen.view(
            heading=board.heading(board.stage(table), whose, secret=True),
            steps=self._undo.buttons(),
            board=body,
            notices=self.save_warning(),
            gauges=self._battle.gauges() if table.seal else None,
            news=self._news(self.refusal("pick")),
            controls=self._undo.answers() or controls,
            log=self._logs.view(),
            more=join(export, self.rules_notice(), board.agreed(table, self.playing.given_rules)),
        )

    def rules_notice(self) -> Html | None:
        notice = super().rules_notice()
        worded = self._phone.worded if self.game else self._terms.worded
        return Html(worded(notice)) if notice else None

    def files(self, *exports: Child) -> Html:
        return join(self._following.listing(), super().files(*exports))

    def export_button(self) -> Html:
        if self._may_export_all:
            return super().export_button()
        return button(self._phone.worded("Export from the Klingon's view"), "ask_for_klingon")

    def shows_move(self) -> bool:
        return self._phone.shows_move()

    def page_loaded(self) -> None:
        if self._phone.shows_secrets:
            self._phone.show(TABLE)

    def start_as_offered(self) -> None:
        self.act("start_game", {**self._terms.last_ssd, **dict.fromkeys(self.rules.switches, True)})

    def resume(self, name: str) -> None:
        if not self._following.resume(name):
            super().resume(name)

    def shared_text(self) -> str:
        game = self.playing
        return KzintiCopy.of(game).dumps() if game.has_secrets else super().shared_text()

    def open_shared(self, text: str) -> None:
        if not self._following.takes(self.read_file(text)):
            super().open_shared(text)

    def import_document(self, document: dict[str, object]) -> None:
        if not self._following.takes(document):
            super().import_document(document)

    def do_leave_followed(self) -> None:
        if names := saved_names(self._storage, self.scenario):
            self.do_open_game(names[0])
        else:
            self.do_new_game()

    def do_undo(self) -> None:
        self._undo.undo()
        if self._undo.asking:
            self._screen.do_close_drawer()  # which may cover the question

    def do_redo(self) -> None:
        self._undo.redo()

    def do_export(self, side: str | None) -> None:
        if side == KZINTI:
            self.download(self._copy_name, saves.dumps(self.playing, side))
        elif self._may_export_all:
            super().do_export(side)
        else:
            refusal = "The whole game holds the secrets. Export it from the Klingon's view."
            raise RuleError(self._phone.worded(refusal))

    @property
    def _may_export_all(self) -> bool:
        return self._phone.shows_secrets or not self.playing.has_secrets

    @property
    def _copy_name(self) -> str:
        return f"{self.scenario}-{self.playing.table.terms.pursuer_side.lower()}.json"

    def _stop_sharing(self) -> None:
        self._shared = ""  # any move would shut the card, so an open one would say there was none

    def _tools(self) -> Tools:
        """The drawers of this view. The Kzinti's code is never beside a secret."""
        if self.game is None:
            return {}
        fighting = self.game.table.seal and not self.game.table.finish
        if self._phone.shows_secrets:
            return {STORES: self._battle.stores, SCORE: self._battle.score} if fighting else {}
        link = {self._phone.link_tool: self._link}
        return {**link, SPEED: self._turns.speed_check} if fighting else link

    def _link(self) -> Html:
        table = self.playing.table
        if table.finish:
            use = "to check the load against the seal that you kept."
        elif table.seal:
            use = "to keep the seal and follow the game. It holds no secret."
        else:
            use = "to see the terms and the options. There is no seal to keep yet."
        card = self.sharing.card(KzintiCopy.of(self.playing).dumps(), self._copy_name)
        said = note(self._phone.worded(f"Kzinti: open this on your own phone {use}"))
        return tag("div.sfb-section.sfb-duel-link", said, card)

    def _news(self, *refusals: Child) -> Html:
        table = self.playing.table
        warning = None if table.finish or self._undo.asking else board.fuel_warning(table)
        if table.finish and self._phone.has_two:
            last = "Tap “Kzinti's phone” for the last code, which reveals the load."
            warning = note(self._phone.worded(last), kind="info")
        return join(self._undo.news(), warning, *refusals)

    def _table_view(self, game: Game) -> Html:
        table, phone, key = game.table, self._phone, self._screen.key
        worded, link, rules = phone.worded, key(phone.link_tool), self.rules_notice()
        more = join(
            phone.switch(),
            self.files(button(worded("Export Kzinti copy"), "export", KZINTI)),
            note(worded("To back up the whole game, export it from the Klingon's view.")),
        )
        if table.finish:
            body, more = board.page("verdict", self._ending.outcome(), rules), self.files()
            controls = row(link, button("Play again", "new_game", kind="primary"))
        elif table.seal:
            body = stack(board.standing(table, game.given_rules, self._turns.about_seal()))
            more = join(rules, more)
            controls = join(
                row(key(SPEED), button("End the battle…", "ask_to_end")),
                row(link, button(worded("Klingon's view"), "ask_for_klingon")),
                turn_keys(table),
            )
        else:
            body = board.page("shop", _stages("Arm"), self._shop.view(), rules)
            controls = row(
                link, button(worded("Pass to the Klingon"), "ask_for_klingon", kind="primary")
            )
        return self._screen.view(
            heading=board.heading(board.stage(table), "Table view"),
            steps=self._undo.buttons(),
            board=body,
            notices=self.save_warning(),
            gauges=board.figures(table) if table.seal and not table.finish else None,
            news=self._news(),
            controls=controls,
            log=self._logs.view(),
            more=more,
        )

    def _curtain(self, title: str, text: str, *keys: Html) -> Html:
        """A screen that stands between the table view and the Klingon's."""
        curtain = tag("div.sfb-duel-curtain", tag("p.sfb-duel-ships", title), note(text))
        return self._screen.view(
            heading=board.heading(board.stage(self.playing.table), "Secrets hidden"),
            board=board.page("curtain", curtain, self.rules_notice()),
            notices=None if self._phone.shows_secrets else self.save_warning(),
            controls=join(row(_BACK), *keys),
            asking=True,  # or a drawer of the Klingon's would show
        )


def _stages(now: str) -> Html:
    steps = [tag("li", name, aria_current="step" if name == now else None) for name in STAGES]
    return tag("ol.sfb-duel-stages", *steps, aria_label="Stages of the game")
