"""Roll the Klingon's drones and mine chit, or read them from dice rolled at the table."""

from functools import partial
from typing import Any

from sfbkit import Dice, RuleError, parse
from sfbkit.hunter_or_hunted.drones import DRONE_COUNT, DroneRoll, DroneTable
from sfbkit.hunter_or_hunted.rules import PRINTED, Rules
from sfbkit.tables import cell_text

from ..markup import Html, join, tag
from ..panel import Form, Input, Panel
from ..parts import button, choices, die, folded, note, row, stat

ERAS = {"main": "Main table", "y80": "Y80 table"}


class DroneRoller(Panel):
    """Rolls a whole load and its mine chit, and adds up what the drones cost.

    Its inputs are `rules` and `era`, which is "main" or "y80". Changing either reads the same
    dice again. Its `value` is the load, as `DroneTable.roll` gives it, and `chit` is the mine chit.
    """

    title = "The Klingon's drones"

    rules = Input(PRINTED, Rules.given)
    era = Input("main", partial(parse.one_of, what="The table", names=ERAS))

    def __init__(self, rules: Rules | None = None, dice: Dice | None = None, **traits: Any) -> None:
        self.dice = Dice.given(dice)
        self.chit: int | None = None
        self._pairs: list[tuple[int, int]] = []
        self._swapped: set[int] = set()  # kept apart, as a swap shows on one table and not another
        self._typed = "", ""
        super().__init__(rules=rules, **traits)

    @property
    def table(self) -> DroneTable:
        """The drone table in use."""
        return self.rules.drone_table(y80=self.era == "y80")

    def compute(self) -> tuple[DroneRoll, ...]:
        if not self._pairs:
            return ()
        load = self.table.from_dice([face for pair in self._pairs for face in pair])
        return tuple(self.table.downgrade(r, at in self._swapped) for at, r in enumerate(load))

    def do_roll(self) -> None:
        """Roll a new load, and draw its mine chit."""
        load = self.table.roll(self.dice)
        self.chit = self.rules.mine_chit.draw(self.dice)
        self._pairs, self._swapped = [result.dice for result in load], set()
        self._announce()

    def do_table(self, era: str) -> None:
        self.era = era
        if self.chit:
            self._announce()

    def do_typed(self, form: Form) -> None:
        """Use dice from the table. With no chit typed, one is drawn."""
        with self.blame("dice"):
            pairs = [result.dice for result in self.table.from_dice(form.get("dice", ""))]
        with self.blame("chit"):
            typed = str(form.get("chit", "")).strip()
            chit = parse.whole(typed, "The mine chit", 1, 6) if typed else None
        self.chit = chit or self.rules.mine_chit.draw(self.dice)
        # Mending one slip in the dice last typed leaves the other drones' swaps as they were.
        self._swapped = {at for at in self._swapped if self._pairs[at] == pairs[at]}
        self._pairs, self._typed = pairs, (str(form["dice"]), str(self.chit))
        self._announce()

    def do_swap(self, number: str) -> None:
        """Swap one drone for a type I, or swap it back."""
        if not self.value:
            raise RuleError("Roll the drones first.")
        at = parse.whole(number, "The drone's number", 1, DRONE_COUNT) - 1
        swaps = self.value[at].drone != self.table.standard
        self._swapped = self._swapped | {at} if swaps else self._swapped - {at}
        load = self.compute()
        self.announce(f"Drone {at + 1} is now {load[at].drone}. Total cost {_cost(load)}.")

    def summary(self) -> str:
        held = f"cost {_cost(self.value)}, chit {self.chit}" if self.value else "nothing rolled"
        return f"{self.table.title}, {held}"

    def view(self) -> Html:
        invitation = (
            f"One tap finds what the raider has looted: {DRONE_COUNT} drones, and any mines."
        )
        return join(
            tag(
                "div.sfb-roller-bar",
                button("Roll drones", "roll", kind="primary"),
                choices("Roll on", "table", ERAS, self.era),
            ),
            self._load() if self.value else note(invitation),
            folded("Type in dice from the table", self._typing_form()),
        )

    def _load(self) -> Html:
        load, standard = self.value, self.table.standard
        cards = [_card(n, each, each.rolled != standard) for n, each in enumerate(load, 1)]
        return join(
            tag(
                "div.sfb-roller-totals",
                stat("Total cost", _cost(load)),
                stat("Special drones", sum(each.drone != standard for each in load)),
                stat(f"Mine chit {self.chit}", self._mines()),
            ),
            tag("ol.sfb-drones", *(tag("li", card) for card in cards), aria_label="Drones"),
            note("Tap a special drone to swap it for a plain type I, and again to take it back."),
        )

    def _typing_form(self) -> Html:
        pairs = f"Two dice for each of the {DRONE_COUNT} drones, such as 34 61 25"
        dice, chit = self._typed
        return self.form(
            "typed",
            row(self.whole_field("dice", "Drone dice", dice, hint=pairs)),
            self.whole_field("chit", "Mine chit, 1 to 6", chit, placeholder="draw for me"),
            submit="Use these dice",
        )

    def _announce(self) -> None:
        cost = _cost(self.compute())
        self.announce(f"{DRONE_COUNT} drones, total cost {cost}. Mines: {self._mines()}.")

    def _mines(self) -> str:
        return cell_text(self.rules.mine_chit.lookup(self.chit)) if self.chit else "–"


def _cost(load: tuple[DroneRoll, ...]) -> str:
    return parse.number(sum(result.cost for result in load))


def _card(number: int, result: DroneRoll, special: bool) -> Html:
    """A drone, as a button that swaps it if a `special` one was rolled."""
    kind, _, module = result.drone.name.partition(", ")
    detail = "swapped" if result.downgraded else module or ("special" if special else "standard")
    return tag(
        "button.sfb-drone",
        tag("strong", kind),
        " ",
        tag("small", detail),
        " ",
        tag("span.sfb-dice", die(result.dice[0]), " ", die(result.dice[1])),
        " ",
        tag("span.sfb-cost", parse.number(result.cost), tag("small", " BPV")),
        type="button",
        data_do="swap",
        data_value=number,
        disabled=not special,
        aria_pressed=result.downgraded if special else None,
    )
