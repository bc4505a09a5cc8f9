"""The Play page's first screen: the variation, the balance and the rulings."""

from typing import Any

from sfbkit import RuleError, parse
from sfbkit.hunter_or_hunted import setup
from sfbkit.hunter_or_hunted.game import Game
from sfbkit.hunter_or_hunted.rules import RULINGS
from sfbkit.hunter_or_hunted.setup import PURSUERS, RAIDERS, SETTINGS, VARIATIONS

from ..game_panel import GamePanel, GamePart
from ..markup import Html, join, tag
from ..panel import Form
from ..parts import choices, folded, note, row
from . import linked
from .shared_phone import has_two_phones, note_phones

BLURBS = {
    "standard": "A Klingon raider, short of fuel, runs from a Kzinti warship.",
    "convoy raid": "An F4 runs from one of the convoy's escorts, a YFF.",
    "y80": "The earlier drone table, and no scatter-packs.",
    "y80 shuttles": "No racks and no drones. The book adds the two extra shuttles.",
    "lyran": "A Lyran YCA is the raider.",
    "federation": "A Fed YCA gives chase. The raider has only type I drones, and both T-bombs.",
}
_PRINTED_SHIPS = {"raider": setup.D4, "pursuer": setup.YCS}
_FROM_THE_SSD = ("shuttles", "racks")


class TermsForm(GamePart):
    """Sets up a new game. Its buttons choose the variation and the ships; the rest is typed."""

    def __init__(self, panel: GamePanel[Game]) -> None:
        super().__init__(panel)
        self._variation = "standard"
        self._ships: dict[str, Any] = {}
        self.last_ssd: Form = {}  # what was copied from it for the last game
        self._last: Game | None = None  # whose players are likely to play again

    def game_changed(self) -> None:
        self._last = self.panel.game or self._last

    @property
    def settings(self) -> dict[str, Any]:
        """The variation's settings, with any ship that was chosen by itself."""
        return {**VARIATIONS[self._variation].settings, **self._ships}

    @property
    def ships(self) -> tuple[str, str]:
        """The raider and the pursuer."""
        settings = {**_PRINTED_SHIPS, **self.settings}
        return str(settings["raider"]), str(settings["pursuer"])

    @property
    def variation(self) -> str | None:
        """The variation that these settings are, if any is."""
        settings = {**_PRINTED_SHIPS, **self.settings}
        for name, variation in VARIATIONS.items():
            if {**_PRINTED_SHIPS, **variation.settings} == settings:
                return name
        asked = VARIATIONS[self._variation].settings
        return self._variation if asked and asked.items() <= settings.items() else None

    def worded(self, text: str) -> str:
        """Text about the printed scenario, with these ships and their sides."""
        return setup.with_names(text, *self.ships)

    def set_up_choices(self) -> dict[str, Any]:
        return {"variation": self._variation, **dict(zip(_PRINTED_SHIPS, self.ships, strict=True))}

    def view(self) -> Html:
        """The set-up form."""
        variation, (raider, pursuer), count = self.variation, self.ships, self.panel.whole_field
        titles = {name: entry.title for name, entry in VARIATIONS.items()}
        last = self._last
        same_ship = last and last.table.terms.raider == raider
        ssd = last.events[0].details["settings"] if last and same_ship else {}
        racks = join(
            count("racks", "Drone racks", ssd.get("racks", "")),
            count("rack_size", "Drones in a rack", ssd.get("rack_size", setup.F_RACK_SIZE)),
        )
        return self.panel.form(
            "start_game",
            tag("div.sfb-duel-variations", choices("Scenario", "variation", titles, variation)),
            note(BLURBS[variation], " ", linked(VARIATIONS[variation].rule))
            if variation
            else note(linked("Your own choice of ships, from Balance. SHxxx.7")),
            tag("p.sfb-duel-ships", tag("strong", raider), " against ", tag("strong", pursuer)),
            row(count("shuttles", f"Shuttles on the {raider}'s SSD", ssd.get("shuttles", ""))),
            row(racks) if setup.needs_racks(self.settings) else None,
            self.panel.checkbox(
                "phone_each", "We have a phone each", bool(last and has_two_phones(last))
            ),
            self._balance(),
            self._rulings(),
            submit="Start the game",
            primary=True,
        )

    def do_variation(self, name: str) -> None:
        """Take a variation. A ship that it does not name stays as chosen."""
        self._variation = parse.one_of(name, "The variation", VARIATIONS)
        for role in VARIATIONS[self._variation].settings or _PRINTED_SHIPS:
            self._ships.pop(role, None)

    def do_raider(self, ship: str) -> None:
        self._ships["raider"] = SETTINGS["raider"](ship)

    def do_pursuer(self, ship: str) -> None:
        self._ships["pursuer"] = SETTINGS["pursuer"](ship)

    def do_start_game(self, form: Form) -> None:
        settings = self.settings
        for name in filter(form.__contains__, SETTINGS):
            with self.panel.blame(name):
                if str(form[name]).strip():
                    settings[name] = SETTINGS[name](form[name])
                elif name in _FROM_THE_SSD:
                    raise RuleError(f"Type the number of {name} on the SSD, or 0 if it has none.")
        ticked = []
        for ruling in RULINGS.switches:
            with self.panel.blame(ruling.name):
                if parse.flag(form.get(ruling.name, False), ruling.title):
                    ticked.append(ruling.name)
        rules = self.panel.rules.replace(switches=ticked)
        game = Game(rules=rules, dice=self.panel.dice, **settings)
        with self.panel.blame("phone_each"):
            note_phones(game, form.get("phone_each", False))
        self.panel.start(game)
        self.last_ssd = {name: form[name] for name in (*_FROM_THE_SSD, "rack_size") if name in form}
        self.panel.announce(self.panel.playing.state.last_move)

    def _balance(self) -> Html:
        (raider, pursuer), fuel, count = self.ships, self.panel.rules.fuel, self.panel.whole_field
        return folded(
            "Balance",
            note(linked("Another ship: SHxxx.73, SHxxx.74")),
            choices("Raider", "raider", list(RAIDERS), raider),
            choices("Pursuer", "pursuer", list(PURSUERS), pursuer),
            note(linked("More or less fuel: SHxxx.72")),
            row(
                count("speed_limit", "Speed limit", fuel.speed),
                count("fast_turns", "Fast turns", fuel.turns),
            ),
            note(linked(self.worded("More freedom for the Klingon: SHxxx.71"))),
            row(
                count("free_drones", "Drones to pick", hint="Of any kind on the table"),
                count("free_mines", "Mines to pick", hint="In any mix, with no chit"),
            ),
            self.panel.text_field("agreement", "Anything else that you agreed"),
        )

    def _rulings(self) -> Html:
        hint = note("Tick one to play by its other reading, given below it.")
        return folded("Rulings", hint, *self.panel.switch_boxes(worded=self.worded))
