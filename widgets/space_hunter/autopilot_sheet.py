"""A ship sheet in play: what the ship has left, the weapons to fire, and corrections."""

from functools import partial
from typing import TYPE_CHECKING

from sfbkit import parse
from sfbkit.board import Order
from sfbkit.parse import counted
from sfbkit.space_hunter.combat import damage_needed, shields_facing
from sfbkit.space_hunter.sheet import Sheet
from sfbkit.space_hunter.ship import MAX_KINDS, MAX_WEAPONS, SHIELDS, read_shield
from sfbkit.space_hunter.state import Hunter, State, Unit
from sfbkit.space_hunter.volleys import can_fire, chance_of_kill_roll, correct_sheet

from ..game_panel import GamePart
from ..markup import Child, Html, join, tag
from ..panel import Form
from ..parts import button, note, percent, row
from ..screen import Tools

if TYPE_CHECKING:
    from .autopilot import Autopilot

WEAPONS = "Weapons"


def sheet_strip(unit: Unit, hunter: Hunter) -> Html | None:
    """The shields, with those that face a hunter marked; the internals; and the turn mode."""
    if not (sheet := unit.sheet):
        return None
    facing, wait = shields_facing(unit, hunter), unit.hexes_before_turn
    cells = [
        _cell(f"#{number}", left, left == 0, number in facing)
        for number, left in enumerate(sheet.shields, 1)
    ]
    if sheet.shields:
        cells.append(_cell("Internals", sheet.internals, sheet.internals != sheet.ship.internals))
    turn = _cell("May turn", f"in {wait}" if wait else "now", False)
    return tag("div.sfb-sheet", *cells, turn, role="group", aria_label=f"What {unit.name} has left")


def _cell(label: str, figure: Child, hurt: bool, facing: bool = False) -> Html:
    element = "div.sfb-box.sfb-hurt" if hurt else "div.sfb-box"
    return tag(element, tag("span", label), " ", tag("b", figure), aria_current=facing or None)


def _fire_key(ticked: list[int], chance: str | None = None) -> Html:
    odds = join(" ", tag("small", chance)) if chance else None
    label = join(f"Fire {sum(ticked) or ''}".strip(), odds)
    return button(label, "fire", disabled=not any(ticked))


class SheetControls(GamePart):
    """Every weapon that can fire is ticked, until the player holds some back."""

    panel: "Autopilot"

    def __init__(self, panel: "Autopilot") -> None:
        super().__init__(panel)
        self._most: dict[tuple[str, int], int] = {}  # to fire, by unit and kind of weapon
        for kind in range(MAX_KINDS):
            setattr(self, f"do_tick_{kind}", partial(self._tick, kind))
            setattr(self, f"do_shots_{kind}", partial(self._choose_shots, kind))

    def game_changed(self) -> None:
        self._most = {}

    def tools(self) -> Tools:
        """The drawers that the chosen unit's sheet adds."""
        if not (sheet := self.panel.chosen.unit.sheet):
            return {}
        weapons = {WEAPONS: self._weapons} if sheet.ship.weapons else {}
        return {"Ship sheet": self._corrections, **weapons}

    def keys(self) -> Html | None:
        """Fire, with its chance of a kill roll, and the way to choose the weapons."""
        if WEAPONS not in self.tools():
            return None
        chosen = self.panel.chosen
        state, unit, hunter = chosen.state, chosen.unit, chosen.hunter
        ticked = self._ticked(unit, can_fire(state, unit, hunter))
        chance = None
        if any(ticked):
            goal = "kill" if state.research else "kill roll"
            chance = f"{percent(chance_of_kill_roll(state, unit, hunter, ticked))} {goal}"
        return join(_fire_key(ticked, chance), self.panel.screen.key(WEAPONS))

    def _weapons(self) -> Html:
        """The Fire button and its odds, above a row for each kind of weapon."""
        chosen = self.panel.chosen
        state, unit, hunter = chosen.state, chosen.unit, chosen.hunter
        able = can_fire(state, unit, hunter)
        ticked = self._ticked(unit, able)
        odds = join("No weapon is ticked." if any(able) else "No weapon is ready and in range.")
        if any(ticked):
            mean = float(self._sheet.ship.volley(unit.hex.range_to(hunter.hex), ticked).mean)
            chance = percent(chance_of_kill_roll(state, unit, hunter, ticked))
            goal = "to destroy it" if state.research else "for a kill roll"
            needed = damage_needed(state, hunter)
            expected = f"Average {mean:,.1f}" + (f", needs {needed:,}" if needed else "")
            odds = join(tag("b", f"{chance} {goal}"), " ", tag("span", expected))
        rows = [self._row(state, unit, *each) for each in enumerate(zip(able, ticked, strict=True))]
        return tag(
            "div.sfb-weapons", tag("div.sfb-volley", tag("p", odds), _fire_key(ticked)), *rows
        )

    def _corrections(self) -> Html:
        """The form that sets any figure on the chosen unit's sheet."""
        panel, sheet, turn = self.panel, self._sheet, self.panel.playing.state.turn
        boxes = [
            panel.whole_field(f"shield_{number}", f"Shield #{number}", left)
            for number, left in enumerate(sheet.shields, 1)
        ]
        internals = None
        if boxes:
            internals = panel.whole_field("internals", "Internals left", sheet.internals)
        kinds = zip(sheet.ship.weapons, sheet.working, sheet.ready(turn), strict=True)
        weapons = [
            row(
                panel.whole_field(f"working_{kind}", f"{weapon.name}: working", working),
                panel.whole_field(f"ready_{kind}", f"{weapon.name}: ready", ready),
            )
            for kind, (weapon, working, ready) in enumerate(kinds)
        ]
        form = panel.form(
            "correct_sheet",
            tag("div.sfb-thirds", *boxes) if boxes else None,
            row(internals, panel.whole_field("turn_mode", "Turn mode", sheet.turn_mode)),
            *weapons,
            submit="Correct the sheet",
        )
        return join(note("Set what is left, after reinforcement, repair or a lost weapon."), form)

    def do_fire(self) -> None:
        chosen = self.panel.chosen
        able = can_fire(chosen.state, chosen.unit, chosen.hunter)
        self.panel.make("fire", weapons=self._ticked(chosen.unit, able))
        self.panel.screen.do_close_drawer()  # which may hide the news

    def do_correct_sheet(self, form: Form) -> None:
        sheet, blame = self._sheet, self.panel.blame
        readers = self.panel.game_type.move_types[correct_sheet.__name__].details
        shields, working, ready, details = [], [], [], {}
        for number, left in zip(SHIELDS, sheet.shields, strict=False):
            with blame(field := f"shield_{number}"):
                shields.append(read_shield(form.get(field, left), number))
        for name in form.keys() & {"internals", "turn_mode"}:
            with blame(name):
                details[name] = readers[name].read(form[name])
        kinds = zip(sheet.ship.weapons, sheet.ready(self.panel.playing.state.turn), strict=True)
        for kind, (weapon, was_ready) in enumerate(kinds):
            with blame(field := f"working_{kind}"):
                typed = form.get(field, sheet.working[kind])
                working.append(left := parse.whole(typed, "The number working", 0, weapon.count))
            with blame(field := f"ready_{kind}"):
                typed = form.get(field, was_ready)
                # A weapon that is lost is no longer ready, though the player need not say so.
                typed = min(left, was_ready) if str(typed) == str(was_ready) else typed
                ready.append(parse.whole(typed, "The number ready", 0, left))
        details |= {"shields": shields or None, "working": working, "ready": ready}
        self.panel.make("correct_sheet", in_tool=True, **details)

    @property
    def _sheet(self) -> Sheet:
        return self.panel.chosen.unit.required_sheet

    def _ticked(self, unit: Unit, able: list[int]) -> list[int]:
        return [min(n, self._most.get((unit.name, kind), n)) for kind, n in enumerate(able)]

    def _tick(self, kind: int, ticked: bool) -> None:
        self._choose_shots(kind, MAX_WEAPONS * parse.flag(ticked, "A tick"))

    def _choose_shots(self, kind: int, shots: parse.Whole) -> None:
        """To choose all that can fire now is to choose all that can later, too."""
        chosen, most = self.panel.chosen, parse.whole(shots, "The number to fire", 0, MAX_WEAPONS)
        is_all = most and [most] == can_fire(chosen.state, chosen.unit, chosen.hunter)[kind:][:1]
        self._most[chosen.unit.name, kind] = MAX_WEAPONS if is_all else most

    def _row(self, state: State, unit: Unit, kind: int, shots: tuple[int, int]) -> Html:
        sheet, (able, ticked) = unit.required_sheet, shots
        name, due = sheet.ship.weapons[kind].name, sheet.ready_on[kind]
        if not able:
            ready = due and due[0] <= state.turn
            why = "out of range" if ready else f"ready on turn {due[0]}" if due else "none left"
            return tag("div.sfb-weapon", note(f"{name}: {why}"), data_key=kind)
        tick = self.panel.checkbox(f"tick_{kind}", name, ticked > 0)
        counts = {str(count): f"{count} of {able}" for count in range(able, -1, -1)}
        menu = self.panel.select(f"shots_{kind}", f"{name}: how many", counts, str(ticked))
        return tag("div.sfb-weapon", tick, menu if able > 1 else None, data_key=kind)


def early_turn(unit: Unit, order: Order) -> str:
    """A reminder, if an order would turn a ship before its turn mode allows."""
    if not unit.hexes_before_turn or unit.after(order)[1] is unit.heading:
        return ""
    mode, early = unit.required_sheet.turn_mode, counted(unit.hexes_before_turn, "hex")
    return f"{unit.name}’s turn mode is {mode}, so that turn is {early} early. Undo takes it back."
