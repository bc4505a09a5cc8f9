"""Makes a panel's moves with the book's dice, or asks for the player's one at a time."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sfbkit import Dice, RuleError, parse
from sfbkit.dice import DieNeeded, read_dice
from sfbkit.game import SET_UP
from sfbkit.records import reader

from .game_panel import GamePanel, GamePart
from .markup import Html, join, tag
from .panel import Form
from .parts import button, die, row

MOST_KEYS = 12

Rolled = tuple[int, ...]


class Waiting(NamedTuple):
    """A move that waits for a die from the table."""

    move: str
    details: Mapping[str, Any]
    form: Mapping[str, Any]  # what was typed for it, to give back if it is cancelled
    in_tool: bool  # whether it was made in a drawer, which may hide the news
    played: int
    dice: Rolled = ()
    purpose: str = ""
    sides: int = 6


class DicePrompt(GamePart):
    """Its choice of dice, and a half-made roll, are notes of the game, so a reload keeps them.

    `start` opens a new game from typed dice and details, and `made` hears of each move made,
    and whether that was in a tool.
    """

    def __init__(
        self,
        panel: GamePanel[Any],
        start: Callable[[Rolled | None, Mapping[str, Any]], None],
        made: Callable[[bool], None],
    ) -> None:
        super().__init__(panel)
        self._start, self._made = start, made
        self._assumed: dict[str, Any] = {}  # until there is a game, or a note in it

    @property
    def own_dice(self) -> bool:
        """Whether the player rolls the dice."""
        return self._noted("own_dice") is True

    @property
    def waiting(self) -> Waiting | None:
        """The move that waits for its dice. A note from a file that makes no sense is none."""
        with suppress(RuleError):
            found: Waiting | None = reader(Waiting | None, "A roll")(self._noted("roll"))
            if found and found.played == self._played and "dice" not in found.details:
                return found
        return None

    def game_changed(self) -> None:
        game = self.panel.game
        rolls = (entry.event.typed for entry in game.entries() if entry.event.dice) if game else ()
        self._assumed = {"own_dice": next(iter(rolls), self._assumed.get("own_dice", False))}
        self._assumed["own_dice"] = self.own_dice

    def set_up_choices(self) -> dict[str, Any]:
        return {"own_dice": self.own_dice}

    def game_moved(self) -> None:
        self._keep(own_dice=self.own_dice, roll=None)

    def make(
        self, move: str, form: Form | None = None, /, *, in_tool: bool = False, **details: Any
    ) -> None:
        """Make a move, or start to ask for its dice. `form` is what was typed for it."""
        self.require_no_roll()
        roll = Waiting(move, details, form or {}, in_tool, self._played)
        self._try(roll, () if self.own_dice else None)

    def require_no_roll(self) -> None:
        """Refuse what would drop a move that waits for its dice."""
        if roll := self.waiting:
            raise RuleError(f"First roll the die for {roll.purpose}, or cancel that roll.")

    def choice(self) -> Html:
        """The choice between the book's dice and the player's."""
        return self.panel.checkbox("own_dice", "I roll the dice myself", self.own_dice)

    def at_set_up(self, start: Html) -> Html:
        """The choice of dice, and the control that starts a game, or the die that it waits for."""
        roll = self.waiting
        if roll:
            start = tag("div.sfb-controls", self.question(roll), self.answers(roll))
        return join(self.choice(), start)

    def question(self, roll: Waiting) -> Html:
        """Which die is needed, and the dice given so far."""
        so_far = join(" So far: ", *map(die, roll.dice[-8:])) if roll.dice else None
        return prompt(_asked(roll), so_far, asks=True)

    def answers(self, roll: Waiting) -> Html:
        """The die's faces, and other ways to answer."""
        faces = [
            button(n, "die", n, aria_label=f"Die: {n}", data_focus=n == 1, data_repeats=True)
            for n in range(1, roll.sides + 1 if roll.sides <= MOST_KEYS else 0)
        ]
        label = "Or several dice, in order" if faces else "Your dice, in order"
        several = self.panel.whole_field("dice", label)
        return join(
            tag("div.sfb-keys.sfb-faces", *faces) if faces else None,
            row(button("Cancel", "cancel_roll"), button("Let the book roll", "book_rolls")),
            self.panel.form("type_dice", several, submit="Use dice"),
        )

    def do_own_dice(self, ticked: bool) -> None:
        self._keep(own_dice=parse.flag(ticked, "Whether you roll the dice"))

    def do_die(self, faces: Any) -> None:
        roll, game = self._required(), self.panel.game
        if not (dice := read_dice(faces, max(roll.sides, game.largest_die if game else 6))):
            raise RuleError("Type at least one die, such as 3 4.")
        self._try(roll, roll.dice + dice)

    def do_type_dice(self, form: Form) -> None:
        with self.panel.blame("dice"):
            self.do_die(form.get("dice"))

    def do_book_rolls(self) -> None:
        roll, game = self._required(), self.panel.game
        if not roll.dice:
            self._try(roll, None)
            return
        # The dice already typed must stand. Like any of the book's, the rest repeat after an undo.
        rest = Dice(f"{game.played}:{game.dice.seed[:100]}" if game else None)
        while waiting := self.waiting:
            self.do_die([rest.roll(sides=waiting.sides)])

    def do_cancel_roll(self) -> None:
        roll = self._required()
        self._keep(roll=None)
        dice = " ".join(map(str, roll.dice))
        for name, text in {**roll.form, **({"dice": dice} if dice else {})}.items():
            self.panel.type_in(name, text)
        kept = f" Your dice, {dice}, will be offered at the next roll." if dice else ""
        self.panel.tell(f"The move was not made.{kept}")

    @property
    def _played(self) -> int:
        return self.panel.game.played if self.panel.game else 0

    def _noted(self, name: str) -> object:
        game = self.panel.game
        return (game.notes if game else {}).get(name, self._assumed.get(name))

    def _keep(self, **notes: object) -> None:
        self._assumed |= {
            name: v for name, v in notes.items() if name != "roll" or not self._played
        }
        if self.panel.game:
            self.panel.game.note(**notes)

    def _required(self) -> Waiting:
        if (roll := self.waiting) is None:
            raise RuleError("No die is needed now.")
        return roll

    def _try(self, roll: Waiting, dice: Rolled | None) -> None:
        try:
            if roll.move == SET_UP and self.panel.game is None:
                own_dice = self.own_dice
                self._start(dice, roll.details)
                self._keep(own_dice=own_dice)  # even if the book rolled for the set-up
            else:
                self.panel.playing.play(roll.move, dice, **roll.details)
        except DieNeeded as needed:
            roll = roll._replace(
                dice=dice or (), purpose=needed.purpose or "this move", sides=needed.sides
            )
            self._keep(roll=roll)
            self.panel.announce(_asked(roll))
            return
        if roll.purpose:
            self.panel.forget_typing("dice")
        self._made(roll.in_tool)


def prompt(text: str, more: Html | None = None, *, asks: bool = False) -> Html:
    """The line above the buttons: what comes next, or a question."""
    return tag("p.sfb-prompt.sfb-asks" if asks else "p.sfb-prompt", text, more)


def _asked(roll: Waiting) -> str:
    return f"Roll a {'die' if roll.sides == 6 else f'd{roll.sides}'} for {roll.purpose}."
