"""The autopilot's first screen: the ships, the hunters, the variations, and N."""

from functools import partial
from typing import TYPE_CHECKING, Any

from sfbkit import Dice, RuleError, parse
from sfbkit.game import SET_UP
from sfbkit.space_hunter.game import Game
from sfbkit.space_hunter.ship import DEFAULT_BPV, Ship
from sfbkit.space_hunter.state import KINDS, State, Unit

from ..dice_prompt import Rolled
from ..game_panel import GamePart
from ..markup import Html, join, tag
from ..panel import Form
from ..parts import (
    button,
    choices,
    columns,
    folded,
    note,
    row,
    section,
    stack,
    stat,
    with_rule_links,
)
from . import CHAPTER
from .autopilot_map import starting_map
from .autopilot_tools import HEADINGS, filled_in

if TYPE_CHECKING:
    from .autopilot import Autopilot

TOP_SPEED = 31  # stands in for a ship's maximum speed, if none is given
_linked = partial(with_rule_links, CHAPTER)
# The sheet and the rulings are kept on the device by themselves.
_CHOICES = (
    *("bpv", "options", "ship_name", "heading", "starting_speed", "starting_labs"),
    *("others", "hunters", "player_steers", "research"),
)


class SetUp(GamePart):
    """The controls for the panel's inputs, which describe its next game."""

    panel: "Autopilot"

    def preview(self) -> State:
        """How such a game would start. A RuleError says why there can be none."""
        return self._game(Dice(seed=0)).state  # a sheet is slow to read, and changes nothing here

    def fill_in(self, ship: Ship | None) -> None:
        """Give the first ship a sheet's BPV, name and speed, or else the usual ones."""
        panel, names = self.panel, ("bpv", "ship_name", "starting_speed")
        figures = [ship.bpv, ship.name, ship.speed] if ship else map(panel.trait_defaults, names)
        before = [getattr(panel, name) for name in names]
        try:
            panel.bpv, panel.ship_name, panel.starting_speed = figures
            self.preview()
        except RuleError:
            panel.bpv, panel.ship_name, panel.starting_speed = before
            raise

    def set_up_choices(self) -> dict[str, Any]:
        return {name: getattr(self.panel, name) for name in _CHOICES}

    def start(self, typed_dice: Rolled | None) -> None:
        """Open the game that has been set up."""
        self.panel.require_no_mistakes()
        if self.panel.research and self.panel.starting_labs is None:
            raise RuleError("Research needs your ship’s labs. Type the number on its SSD.")
        self.panel.start(self._game(self.panel.dice, typed_dice, self.panel.ship))
        if self.panel.starting_speed is None:
            self.panel.tell(
                f"No speed was given, so you arrive at {TOP_SPEED}. Set Speed by your SSD."
            )

    def view(self) -> Html:
        """The form, beside a map of what it describes."""
        panel, state = self.panel, self.preview()
        start = button("Start the hunt", "start", kind="primary", data_focus=True)
        goal = "Information to gather" if state.research else "Damage before a kill roll"
        form = stack(
            panel.ships.view(),
            row(
                panel.field("bpv", "Ship’s BPV", parse.number(panel.bpv)),
                panel.field("options", "Options bought", parse.number(panel.options)),
            ),
            panel.whole_field(
                "starting_speed",
                "Ship’s maximum speed",
                panel.starting_speed,
                placeholder="from your SSD",
                hint=_linked("You arrive at this speed, and at WS-1 (SM___.2)."),
            ),
            choices("Facing (A is up the map)", "heading", HEADINGS, panel.heading.name),
            panel.outcome(row(stat(_linked(f"{goal} (SM___.7)"), f"N = {state.damage_to_kill:,}"))),
            panel.prompt.at_set_up(start),
        )
        return join(
            columns(starting_map(state), form), stack(self._forces(state), self._variations(state))
        )

    def do_start(self) -> None:
        self.panel.prompt.make(SET_UP)

    def do_enlist(self, form: Form) -> None:
        asked = "kind", "name", "bpv", "hex", "heading", "speed"
        unit = filled_in(form, **{name: f"new_{name}" for name in asked})
        if parse.flag(form.get("new_sheet", False), "The same sheet"):
            unit["ship"] = self.panel.ship
        if unit.get("kind", "ship") == "ship":
            unit.setdefault("speed", self._speed)
        self.panel.others = (*self.panel.others, unit)
        self.panel.announce(self.panel.summary())

    def do_dismiss(self, name: str) -> None:
        names = [unit.name for unit in self.preview().units[1:]]
        others = dict(zip(names, self.panel.others, strict=True))
        del others[parse.one_of(name, "The unit", names)]
        self.panel.others = tuple(others.values())
        self.panel.announce(self.panel.summary())

    @property
    def _speed(self) -> int:
        return TOP_SPEED if self.panel.starting_speed is None else self.panel.starting_speed

    def _game(
        self, dice: Dice | None, typed_dice: Rolled | None = None, ship: Ship | None = None
    ) -> Game:
        panel = self.panel
        return Game(
            panel.bpv,
            ship=ship,
            options=panel.options,
            name=panel.ship_name,
            heading=panel.heading,
            speed=self._speed,
            labs=panel.starting_labs,
            others=panel.others,
            hunters=panel.hunters,
            player_steers=panel.player_steers,
            research=panel.research,
            rules=panel.rules,
            dice=dice,
            typed_dice=typed_dice,
        )

    def _forces(self, state: State) -> Html:
        panel, (ship, *others) = self.panel, state.units
        listed = [_listed(state, unit) for unit in others]
        enlist = panel.form(
            "enlist",
            panel.select("new_kind", "Kind", KINDS, "ship"),
            panel.text_field("new_name", "Name", placeholder="optional"),
            panel.field("new_bpv", "BPV and options", placeholder=f"a ship: {DEFAULT_BPV}"),
            panel.whole_field("new_hex", "Hex", placeholder="by your ship"),
            panel.select("new_heading", "Facing", HEADINGS, ship.heading.name),
            panel.whole_field("new_speed", "Its speed", placeholder=f"a ship: {ship.speed}"),
            panel.checkbox("new_sheet", "It has the same sheet", False) if panel.ship else None,
            submit="Add unit",
        )
        return folded(
            "More ships and hunters",
            row(
                panel.text_field("ship_name", "Your ship’s name", ship.name),
                panel.text_field(
                    "hunters", "Hunters", panel.hunters, hint="How many, or their hexes."
                ),
            ),
            section(
                "Other units",
                tag("ul.sfb-list", *listed) if listed else None,
                enlist,
                note(_linked("See SM___.63. Small craft can also launch later.")),
            ),
        )

    def _variations(self, state: State) -> Html:
        panel = self.panel
        steering = _linked("The dice still give the distance (SM___.61).")
        research = _linked("Labs find out what will destroy it (SM___.62).")
        return folded(
            "Variations and rulings",
            panel.checkbox(
                "player_steers", "A player steers the hunter", state.player_steers, hint=steering
            ),
            panel.checkbox("research", "Win by research", state.research, hint=research),
            self._labs(state) if state.research else None,
            section("Other readings of unclear rules", *panel.switch_boxes()),
        )

    def _labs(self, state: State) -> Html:
        label = "Your ship’s labs, from its SSD"
        hint = "Set other ships’ labs in play, under Research." if state.units[1:] else None
        return self.panel.whole_field("starting_labs", label, self.panel.starting_labs, hint=hint)


def _listed(state: State, unit: Unit) -> Html:
    words = f"{unit.name} in {state.on_table(unit.hex)}, heading {unit.heading}, speed {unit.speed}"
    return tag("li", tag("span", words), button("Remove", "dismiss", unit.name, kind="quiet"))
