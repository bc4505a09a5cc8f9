"""The Space Hunter's Play page: the player flies the ship, and the book runs the monster."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from sfbkit import Dice, Direction, Hex, RuleError, parse
from sfbkit.board import ORDERS, Speed
from sfbkit.records import reader
from sfbkit.space_hunter import ship_file
from sfbkit.space_hunter.game import DEFAULT_HEADING, Game
from sfbkit.space_hunter.rules import MAX_BPV, Rules
from sfbkit.space_hunter.rulings import RULINGS
from sfbkit.space_hunter.ship import DEFAULT_BPV
from sfbkit.space_hunter.state import Hunter, Labs, State, Unit
from sfbkit.space_hunter.status import due_next, landings, question

from ..dice_prompt import Rolled, prompt
from ..hexmap import movable_map
from ..markup import Html, join, tag
from ..panel import Form, Input
from ..parts import button, folded, note, row
from ..play import SPEEDS, SoloPanel, helm
from ..screen import Tools
from . import CHAPTER
from . import autopilot_readouts as readouts
from .autopilot_map import Selection, game_map
from .autopilot_set_up import SetUp
from .autopilot_sheet import SheetControls, early_turn, sheet_strip
from .autopilot_tools import RareMoves
from .ship_picker import ShipPicker, ship_input

# The kinds of line that the player must act on, in the order that the news gives them.
URGENT = ("birth", "attack", "damage", "fire", "breeding", "research", "mcids", "jump", "tracking")
MAP_KEY = (
    "On the strip of impulses, diamonds are the hunter’s jumps and dots are your moves.",
    "The outline round a hunter is its attack range, and the dashes are its last jumps. Its label "
    "gives its hex, the most that it can hit for, the range (R) and your facing shield (#).",
    "Counters that share a hex stand round it, and a dot marks the hex. A hollow counter at the "
    "edge is too far off to fit on the map. The deeper a hex is shaded, the likelier a jump there.",
    "Tap a counter to choose it, or a hex to place your ship there.",
)


def _is_blank(typed: object) -> bool:
    return isinstance(typed, str) and not typed.strip()


def _read_speed(speed: object) -> int | None:
    read: int | None = reader(Speed | None, "Speed")(None if _is_blank(speed) else speed)
    return read


def _read_options(options: parse.Number) -> Fraction:
    return parse.amount(0 if _is_blank(options) else options, "Options", 0, MAX_BPV)


def _read_hunters(hunters: Any) -> parse.Whole:
    """A count or some hexes, as the set-up's field shows them."""
    if isinstance(hunters := parse.native(hunters), int | str):
        return hunters
    hexes = [hunters] if isinstance(hunters, Hex) else parse.items(hunters, "The hunters")
    return " ".join(str(Hex.parse(each)) for each in hexes)


class Autopilot(SoloPanel[Game]):
    """Runs the hunters on a map, keeps the log, and saves every move.

    It shows `game` if one is given, and otherwise resumes the last one played. Its `value` is the
    state. New games use `dice`, and the inputs `rules`, `ship`, `bpv`, `options`, `ship_name`,
    `heading`, `starting_speed`, `starting_labs`, `others`, `hunters`, `player_steers` and
    `research`. `ship` is a ship sheet or None, and setting it fills in the BPV, name and speed.
    It starts as the sheet that was last chosen on this device.
    The input `forecast` shades the hexes where the hunter may be next.
    """

    title = Game.title
    game_type = Game

    ship = ship_input()
    bpv = Input(Fraction(DEFAULT_BPV), partial(parse.amount, what="BPV", low=1, high=MAX_BPV))
    options = Input(Fraction(0), _read_options)
    ship_name = Input("Cruiser", partial(parse.name, what="The unit's name"))
    heading = Input(Direction[DEFAULT_HEADING], Direction.parse)
    starting_speed: Input[int | None] = Input(None, _read_speed)
    starting_labs: Input[int | None] = Input(None, reader(Labs | None, "Labs"))
    others: Input[tuple[Form, ...]] = Input((), reader(tuple[Form, ...], "The other units"))
    hunters = Input(1, _read_hunters)
    player_steers = Input(False, partial(parse.flag, what="Whether a player steers the hunter"))
    research = Input(False, partial(parse.flag, what="Whether the game is won by research"))
    forecast = Input(False, partial(parse.flag, what="Whether to show the next jump"))

    def __init__(
        self,
        game: Game | None = None,
        *,
        rules: Rules | None = None,
        dice: Dice | None = None,
        **traits: Any,
    ) -> None:
        self._set_up, self.chosen, self._rare = SetUp(self), Selection(self), RareMoves(self)
        self.sheet = SheetControls(self)
        self.ships = ShipPicker(self, "None: my SSD is on paper", remembers=True)
        # The sheet is first, so that it gives way to a BPV that is given too.
        traits = {"ship": self.ships.last_chosen()} | traits
        for ruling in RULINGS.switches:
            setattr(self, f"do_{ruling.name}", partial(self._switch, ruling.name))
        super().__init__(game, rules, dice, **traits)

    def input_changed(self, name: str) -> None:
        if name == "ship":
            self._set_up.fill_in(self.ship)
        self._set_up.preview()  # inputs that are each legal may not go together
        super().input_changed(name)

    def set_up(self, dice: Rolled | None, details: Form) -> None:
        self._set_up.start(dice)

    def make(
        self, move: str, form: Form | None = None, /, *, in_tool: bool = False, **details: Any
    ) -> None:
        """Make a move. One that takes a unit or a hunter is given the chosen one."""
        for role in ("unit", "hunter"):
            if role in Game.move_types[move].details:
                details[role] = getattr(self.chosen, role).name
        self.prompt.make(move, form, in_tool=in_tool, **details)

    def coming(self) -> str:
        state = self.playing.state
        asked = question(state)
        return "" if state.ending else asked.text if asked else due_next(state)

    def summary(self) -> str:
        if self.game is None:
            return f"setting up, N = {self._set_up.preview().damage_to_kill}"
        return super().summary()

    def view(self) -> Html:
        if self.game is None:
            editor = self.ships.editor_view()
            return editor or join(self.rules_notice(), self._set_up.view(), self.files())
        state, unit, hunter = self.game.state, self.chosen.unit, self.chosen.hunter
        coming, controls = self._turn(state, unit, hunter)
        return self.game_screen(
            board=join(readouts.impulse_strip(state, unit, hunter), self._map(state, unit, hunter)),
            gauges=None
            if state.ending
            else join(readouts.gauges(state, unit, hunter), sheet_strip(unit, hunter)),
            coming=coming,
            controls=controls,
            choices=self.chosen.view(),
            more=None if state.ending else self._more(),
            urgent=URGENT,
            chapter=CHAPTER,
        )

    def tools(self) -> Tools:
        cards = partial(readouts.cards, self.playing.state, self.chosen.unit)
        return {**self.sheet.tools(), **self._rare.tools(), "Hunters and units": cards}

    def do_next_event(self) -> None:
        self.make("next_event")

    def do_next_impulse(self) -> None:
        self.make("next_impulse", pause=True)

    def do_speed(self, speed: str) -> None:
        self.make("set_speed", speed=speed)

    def do_steer(self, order: str) -> None:
        """Give the order, then hand the helm to the next unit that the impulse waits for."""
        before, steered = self.playing.state, self.chosen.unit
        self.make("steer", order=order)
        self.tell(early_turn(steered, parse.choice(order, "The order", {o: o for o in ORDERS})))
        state, unit = self.playing.state, self.chosen.unit
        waiting = [each.name for each in state.movers if not each.order]
        if waiting and state.clock == before.clock and unit.order and unit in state.movers:
            self.chosen.do_unit(waiting[0])

    def do_score(self, form: Form) -> None:
        with self.blame("damage"):
            self.make("score", form, damage=form.get("damage"))

    def do_choose_shield(self, shield: str) -> None:
        self.make("choose_shield", shield=shield)

    def do_choose_direction(self, direction: str) -> None:
        self.make("choose_direction", direction=direction)

    def do_go_to_picked(self) -> None:
        if self.chosen.hex is None:
            raise RuleError("Tap a hex first.")
        self.make("place", hex=str(self.chosen.hex))

    def do_new_game(self) -> None:
        """Unless a sheet has been chosen, the next game has the one that this game had."""
        sheet = self.game and self.game.units[0].sheet
        super().do_new_game()
        if sheet and not self.ship:
            with suppress(RuleError):  # the set-up then shows that it has none
                self.ship = sheet.ship

    def import_document(self, document: dict[str, object]) -> None:
        """A ship sheet sets up a new game. The sheets in a saved game are kept, too."""
        if ship_file.KEY in document:
            self.ships.take(ship_file.read_ship(document))
            self.do_new_game()
            return
        super().import_document(document)
        for unit in self.game.units if self.game else ():
            if unit.sheet:
                self.ships.keep(unit.sheet.ship)

    def do_redo(self) -> None:
        super().do_redo()
        self.report(in_tool=False)

    def _switch(self, name: str, ticked: bool) -> None:
        """A ruling is kept like any other house rule, so that the notice of them stays true."""
        if parse.flag(ticked, "A switch") != (name in self.rules.switches):
            self._keep(self.rules.flipped(name))

    def _map(self, state: State, unit: Unit, hunter: Hunter) -> Html:
        picked = None if state.ending else self.chosen.hex
        shown = self.forecast and not state.ending
        chances = landings(state, hunter) if shown else None
        drawing = movable_map(game_map(state, unit, hunter, picked, chances), "tap_map")
        return join(drawing, readouts.forecast(state, unit, hunter, picked) if shown else None)

    def _turn(self, state: State, unit: Unit, hunter: Hunter) -> tuple[Html, Html | None]:
        """What is due, and the controls. A question's answers take the place of the helm."""
        if state.ending:
            return readouts.battle_report(self.playing.report()), None
        if asked := question(state):
            words = prompt(asked.text, asks=True)
            word = "Shield #" if asked.move == "choose_shield" else "Direction "
            answers = [
                button(f"#{o}" if o.isdigit() else o, asked.move, o, aria_label=word + o)
                for o in asked.options
            ]
            keys = tag("div.sfb-keys", *answers, role="group", aria_label=asked.text)
        else:
            words, keys = prompt(due_next(state), asks=state.paused), helm(unit)
        weapons = self.sheet.keys()  # which leave little room for a label
        on = f" on {hunter.name}" if len(state.hunters) > 1 else "" if weapons else " scored"
        damage = self.whole_field("damage", f"Damage{on}", enterkeyhint="done")
        step = "Finish impulse" if state.paused else "Next impulse"
        return join(self._offer(state, unit), words), join(
            keys,
            row(
                self.select("speed", "Speed", SPEEDS, str(unit.speed)),
                button(step, "next_impulse", data_repeats=True),
                button("Next event", "next_event", kind="primary", data_focus=True),
            ),
            row(self.form("score", damage, submit="Score"), weapons),
        )

    def _offer(self, state: State, unit: Unit) -> Html | None:
        """What a tap on a hex can do."""
        if not (picked := self.chosen.hex):
            return None
        reach = unit.hex.range_to(state.on_plane(str(picked)))
        go = button(f"Place {unit.name} in {picked} (R{reach})", "go_to_picked", kind="primary")
        return tag("div.sfb-offer", go, button("×", "unpick", aria_label="Forget this hex"))

    def _more(self) -> Html:
        return join(
            tag("div.sfb-tools", *map(self.screen.key, self.tools())),
            self.checkbox("forecast", "Show where it may be next", self.forecast),
            folded("Key to the map", *map(note, MAP_KEY)),
        )
