"""A whole game of Hunter or Hunted?, from the secret set-up to the verdict."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from .. import game, parse
from ..dice import Dice, TypedDice
from ..history import Entry, Event
from ..parse import RuleError
from . import moves as battle_moves
from .drones import DRONES, DRONES_Y80, MINE_CHIT
from .loadout import Loadout
from .rules import PRINTED, SCENARIO, Rules
from .scoring import Result, Verdict
from .setup import VARIATIONS, read_settings
from .state import KLINGON, KZINTI, SALT_BYTES, Public, State, digest, is_salt, read_noted

ROLLED, DRAWN, TYPED = WAYS_TO_LOAD = ("rolled", "drawn from chits", "typed in")
SPENDING_MOVES = (
    *("launch", "lay_t_bomb", "lay_dummy", "lose_shuttle"),
    *("launch_pack", "lose_pack", "lose_rack"),
)


class Game(game.Game[Rules, State]):
    """One battle. Energy and damage stay on paper; this keeps the supplies, the fuel and the score.

    `variation` is one of `VARIATIONS`, and `settings` change it further:

    - `shuttles`: the raider's, from its SSD. None are assumed.
    - `raider`, `pursuer`: other ships. Any raider but the D4 needs `racks`, of `rack_size` 4.
    - `free_drones`, `free_mines`, `agreement`: the freedom agreed under (SHxxx.71).
    - `speed_limit`, `fast_turns`: the fuel limit, changed under (SHxxx.72).

    No move returns anything, so a notebook shows no secret by accident.

    >>> duel = Game(dice=Dice(seed=1), shuttles=2)
    >>> duel.roll_load("66" * 16 + "4")
    >>> duel.seal()
    >>> duel.launch(duel.load_out.at("rack 1")[0].number)
    >>> duel.lay_t_bomb()
    >>> duel.bpvse
    Fraction(17, 4)
    >>> duel.end(d4="lightly damaged", ycs="crippled", disengaged="klingon", direction="B")
    >>> duel.result
    <Klingon: Tactical Victory. Kzinti: Marginal Defeat.>
    """

    scenario = SCENARIO
    title = Rules.title
    rules_type = Rules
    moves = (battle_moves,)
    tables = (DRONES, DRONES_Y80, MINE_CHIT)
    ladders = PRINTED.ladders
    correctable = True

    def __init__(
        self,
        variation: str = "standard",
        *,
        rules: Rules | None = None,
        dice: Dice | None = None,
        **settings: parse.Whole | None,
    ) -> None:
        printed = parse.choice(variation, "The variation", VARIATIONS).settings
        super().__init__(rules=rules, dice=dice, settings={**printed, **read_settings(settings)})

    def play(self, move: str, /, dice: TypedDice | None = None, **details: Any) -> State:
        """Make a move by its name. A load that was undone must be got in the same way again."""
        first = self.load_way if move == "roll_load" and not self.state.secrets else None
        if first and first != _way_to_load(details, typed=dice is not None):
            raise RuleError(
                f"This game's load was {first}, and another way would give a second load to "
                "choose from. Get it the same way again."
            )
        return super().play(move, dice, **details)

    def remember(self, event: Event) -> None:
        """Keep the way that the load was got, and the salt, so that an undo changes neither."""
        if event.move == "roll_load" and event.dice:
            self.note(load=_way_to_load(event.details, event.typed))
        elif event.move == "seal":
            self.note(salt=event.details["salt"])

    def carried_over(self, event: Event, was: State, now: State) -> Event:
        """A dropped option is still the same option, wherever it now is on the list."""
        if event.move != "drop_option":
            return event
        old, new = was.table.options.bought, now.table.options.bought
        at = parse.whole(event.details["number"], "An option's number") - 1
        if len(old) == len(new) and old[:at] + old[at + 1 :] == new[:at] + new[at + 1 :]:
            return event
        if old[at] not in new:
            raise RuleError("That option would not be on the list.")
        return event._replace(details={"number": new.index(old[at]) + 1})

    def describe(self, entry: Entry[State]) -> str:
        """An entry in words, with its turn."""
        state = entry.state
        dated = state.table.seal and entry.event.move not in ("seal", "next_turn")
        return f"Turn {state.table.turn}: {state.last_move}" if dated else state.last_move

    # What both players may know

    @property
    def has_secrets(self) -> bool:
        """Whether the battle is still to end."""
        return self.table.finish is None

    def summary(self) -> str:
        """The ships, the turn and any result."""
        table = self.table
        if not table.finish:
            return self.state.summary()
        ships = f"{table.terms.raider} against {table.terms.pursuer}"
        return f"{ships}, ended on turn {table.turn}. {self.result}"

    @property
    def table(self) -> Public:
        """The terms, the Kzinti's options, the seal, the turn, the fuel and the ending."""
        return self.state.table

    @property
    def result(self) -> Result:
        """Both verdicts, once the battle is over."""
        if self.table.finish is None:
            raise RuleError("The battle is not over yet.")
        return self.if_it_ended(self.table.finish.scored_d4, self.table.finish.ycs)

    @property
    def verdicts(self) -> tuple[Verdict, Verdict]:  # type: ignore[override]
        """The two verdicts of the `result`. Before the end, they would give the supplies away."""
        return self.result.verdicts

    @property
    def revealed(self) -> str:
        """The text behind the seal, once the battle is over."""
        if self.table.finish is None:
            raise RuleError("The load is revealed only when the battle is over.")
        return self.state.aboard.sealed_text

    def check_seal(self, noted: str) -> bool:
        """Whether the revealed load has the seal that the Kzinti noted, or one that starts so."""
        return digest(self.revealed).startswith(read_noted(noted))

    def events_seen_by(self, side: str) -> tuple[Event, ...] | None:
        """Until the end, the Kzinti sees the seal, and no trace of any other secret move."""
        hidden = parse.choice(side, "The side", {KLINGON: False, KZINTI: True})
        if not hidden or self.table.finish:
            return None
        # The log as corrected, since an entry's number counts the secret moves before it.
        return tuple(
            Event("seal", {"sha256": self.table.seal}) if event.move == "seal" else event
            for _, event, _ in reversed(list(self.entries()))
            if self.is_public(event)
        )

    # What the Klingon alone may know

    @property
    def load_out(self) -> Loadout:
        """Each drone's number, kind and place."""
        return self.state.aboard.load

    @property
    def load_way(self) -> str | None:
        """How the load was got, even if that has been undone: one of `WAYS_TO_LOAD`."""
        return next((way for way in WAYS_TO_LOAD if way == self.notes.get("load")), None)

    @property
    def bpvse(self) -> Fraction:
        """The net supplies spent so far."""
        return self.state.supplies.net(self.rules.costs)

    def if_it_ended(self, d4: str, ycs: str) -> Result:
        """Both verdicts if the battle ended now, with the ships in these conditions."""
        return self.table.scored(d4, ycs, self.state.supplies, self.rules)

    def alternatives(self, entry: Entry[State]) -> dict[str, Event]:
        """What a wrong tap may have meant: the like moves that were legal then, by their words."""
        before = next(each.state for each in self.entries() if each.number < entry.number)
        found = {}
        for event in _similar(entry.event, before):
            with suppress(RuleError):
                move = self.move_types[event.move]
                found[self.apply(move, before, Dice.replaying(()), event.details).last_move] = event
        found.pop(entry.state.last_move, None)
        return found

    # The two moves whose methods are not simply their details

    def roll_load(self, dice: TypedDice | None = None, *, chits: bool = False) -> None:
        """Roll the drones, draw the mine chit, and fill the racks with the dearest allowed.

        `dice` from the table are two for each drone, then the number on the mine chit.
        With `chits`, the drones come from a cup of 144 instead.
        """
        if not parse.flag(chits, "Drawing chits"):
            self.play("roll_load", dice)
        elif dice is None:
            self.play("roll_load", chits=True)
        else:
            raise RuleError("Either type dice or draw chits, not both.")

    def seal(self) -> None:
        """Fix both set-ups and begin turn 1. The Kzinti should now note `table.seal`.

        A game has one salt, so the same load always gets the same seal.
        """
        kept = self.notes.get("salt")
        # From the system's randomness, so that it owes nothing to the game's dice.
        salt = str(kept) if is_salt(kept) else os.urandom(SALT_BYTES).hex()
        self.play("seal", salt=salt, sha256=digest(self.state.aboard.text_to_seal(salt)))


def _way_to_load(details: Mapping[str, object], typed: bool) -> str:
    chits = parse.flag(details.get("chits") or False, "Drawing chits")
    return TYPED if typed else DRAWN if chits else ROLLED


def _similar(event: Event, state: State) -> Iterator[Event]:
    if event.move in SPENDING_MOVES:
        load = state.aboard.load
        yield from (Event("launch", {"drone": drone.number}) for drone in load.drones)
        yield from (Event(move, {}) for move in ("lay_t_bomb", "lay_dummy", "lose_shuttle"))
        for move in ("launch_pack", "lose_pack"):
            yield from (Event(move, {"pack": pack}) for pack in load.packs)
        yield from (Event("lose_rack", {"rack": rack}) for rack in state.racks)
        return
    for name in event.details:
        values: list[object] = []
        if name == "into":
            values += state.places_with_room
        elif name in ("drone", "other"):
            values += (drone.number for drone in state.aboard.load.drones)
        yield from (Event(event.move, {**event.details, name: value}) for value in values)
