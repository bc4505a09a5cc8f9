"""The Play page's panel for Hunter or Hunted?: its parts, and which of them each screen shows."""

from typing import Any

from sfbkit import Dice, RuleError, saves
from sfbkit.hunter_or_hunted.game import Game
from sfbkit.hunter_or_hunted.rules import Rules
from sfbkit.hunter_or_hunted.scoring import Result
from sfbkit.hunter_or_hunted.state import KZINTI

from ..game_panel import GamePanel
from ..markup import Child, Html, join, tag
from ..parts import button, note, row, section
from .duel_klingon import Battle, Loading
from .duel_log import Logs, Undo
from .duel_public import Ending, Shop, Turns, turn_counter
from .duel_terms import TermsForm, terms_agreed
from .shared_phone import ENDING, PASSING, TABLE, SharedPhone

STAGES = ("Terms", "Arm", "Fight", "Verdict")
_BACK = button("Back to the table view", "hand_over", data_focus=True)


class DuelTable(GamePanel[Game]):
    """A whole game for two players and one phone. With no `game`, it resumes the last one played.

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
        self._phone = phone = SharedPhone(self)
        self._shop, self._turns, self._ending = Shop(phone), Turns(phone), Ending(phone)
        self._loading, self._battle = Loading(phone), Battle(phone)
        self._undo, self._logs = Undo(phone), Logs(phone)
        super().__init__(game, rules, dice, **traits)

    def compute(self) -> Result | None:
        return self.game.result if self.game and self.game.table.finish else None

    def view(self) -> Html:
        if self.game is None:
            return join(_stages("Terms"), self.rules_notice(), self._terms.view(), self.files())
        if self._phone.shows_secrets:
            title = self._phone.worded("The Klingon's view is open")
            return _curtain(title, "It shows only where it was opened.", _BACK)
        return join(self.save_warning(), self._table_view(self.game))

    def secret_view(self) -> Html | None:
        if not self._phone.shows_secrets:
            return None
        table = self.playing.table
        if table.seal:
            body = join(self._battle.view(), section("Turn and fuel", turn_counter(table)))
        else:
            body = self._loading.view()
        hide = button("Hand over", "hand_over", kind="primary" if table.seal else "")
        return join(
            tag("p.sfb-duel-banner", self._phone.worded("For the Klingon's eyes only")),
            self.save_warning(),
            self.rules_notice(),
            body,
            self._logs.view(),
            button("Export game, with its secrets", "export", kind="quiet"),
            tag(
                "div.sfb-duel-bar",  # always on screen, so refusals show here
                *map(self.refusal, ("pick", "undo", "undo_anyway", "redo")),
                self._undo.caption(),
                row(self._undo.buttons(), hide),
            ),
        )

    def rules_notice(self) -> Html | None:
        notice = super().rules_notice()
        worded = self._phone.worded if self.game else self._terms.worded
        return Html(worded(notice)) if notice else None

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
        self.act("start_game", dict.fromkeys(self.rules.switches, True))

    def do_undo(self) -> None:
        self._undo.undo()

    def do_redo(self) -> None:
        self._undo.redo()

    def do_export(self, side: str | None) -> None:
        if side == KZINTI:
            name = self.playing.table.terms.pursuer_side.lower()
            self.download(f"{self.scenario}-{name}.json", saves.dumps(self.playing, side))
        elif self._may_export_all:
            super().do_export(side)
        else:
            refusal = "The whole game holds the secrets. Export it from the Klingon's view."
            raise RuleError(self._phone.worded(refusal))

    @property
    def _may_export_all(self) -> bool:
        return self._phone.shows_secrets or not self.playing.has_secrets

    def _table_view(self, game: Game) -> Html:
        table, worded, rules = game.table, self._phone.worded, self.rules_notice()
        if self._phone.screen == PASSING:
            enter = button(worded("I am the Klingon: show me"), "open_klingon", kind="primary")
            title = worded("Pass the phone to the Klingon")
            return join(rules, _curtain(title, worded("Kzinti, look away."), enter, _BACK))
        if self._phone.screen == ENDING:
            return join(_stages("Verdict"), rules, self._ending.form())
        undo = tag(
            "div.sfb-duel-undo",
            row(self._undo.buttons()),
            self._undo.caption(),
            *map(self.refusal, ("undo", "redo")),
        )
        if table.finish:
            return join(_stages("Verdict"), rules, self._ending.outcome(), undo, self.files())
        return join(
            _stages("Fight" if table.seal else "Arm"),
            rules,
            self._turns.view(undo) if table.seal else join(self._shop.view(), undo),
            self._logs.view(),
            terms_agreed(table.terms, game.given_rules),
            self.files(button(worded("Export Kzinti copy"), "export", KZINTI)),
            note(worded("To back up the whole game, export it from the Klingon's view.")),
        )


def _stages(now: str) -> Html:
    steps = [tag("li", name, aria_current="step" if name == now else None) for name in STAGES]
    return tag("ol.sfb-duel-stages", *steps, aria_label="Stages of the game")


def _curtain(heading: str, text: str, *buttons: Child) -> Html:
    """A screen that stands between the table view and the Klingon's."""
    return tag("div.sfb-duel-curtain", tag("p.sfb-duel-ships", heading), note(text), *buttons)
