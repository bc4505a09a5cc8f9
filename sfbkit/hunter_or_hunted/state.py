"""How a game stands: what both players know, and what the Klingon alone knows."""

import re
from collections.abc import Iterable
from dataclasses import field
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple, Self

from .. import moves, parse
from ..hexes import Direction
from ..parse import RuleError, Whole
from .clauses import Condition
from .drones import Mines
from .loadout import PACK_SPACES, Carried, Loadout, pack_name, rack_name, sure_launches, worth
from .rules import PRINTED, Rules
from .scoring import Result, score
from .setup import Options, Terms, after_disengaging
from .supplies import Supplies

KLINGON, KZINTI = "klingon", "kzinti"
SALT_BYTES = 16
DIGEST_LENGTH = 64
FEWEST_NOTED = 8


class Finish(NamedTuple):
    """The ships' conditions at the end, and which side left in which direction, if one did."""

    d4: Condition
    ycs: Condition
    disengaged: str | None = None
    direction: Direction | None = None

    @property
    def scored_d4(self) -> Condition:
        """The raider's condition for victory, which a wrong way out changes (SHxxx.41)."""
        way = self.direction if self.disengaged == KLINGON else None
        return after_disengaging(self.d4, way) if way else self.d4

    def in_words(self, terms: Terms) -> str:
        text = f"The {terms.raider} ended {self.d4}, and the {terms.pursuer} {self.ycs}."
        if not self.disengaged:
            return text
        ship = terms.raider if self.disengaged == KLINGON else terms.pursuer
        way = f" in direction {self.direction}" if self.direction else ""
        cost = "" if self.scored_d4 is self.d4 else ", so it counts as destroyed (SHxxx.41)"
        return f"{text} The {ship} disengaged{way}{cost}."


class Public(NamedTuple):
    """All that both players know. `seal` is empty until play begins."""

    terms: Terms
    options: Options = Options()
    seal: str = ""
    turn: int = 1
    fast_turns: tuple[int, ...] = ()
    finish: Finish | None = None

    @property
    def fast_turns_left(self) -> int:
        """How many more turns can be fast at no cost (SHxxx.45)."""
        return max(self.terms.fuel.turns - len(self.fast_turns), 0)

    @property
    def out_of_fuel(self) -> bool:
        return self.terms.fuel.runs_dry(len(self.fast_turns))

    @property
    def fuel_warning(self) -> str | None:
        """A warning for as long as one more fast turn would bring the penalty."""
        if self.fast_turns_left or self.out_of_fuel:
            return None
        return (
            f"No fast turns are left. A further turn over {self.terms.fuel.speed} runs the "
            f"{self.terms.raider} out of fuel, for a Tactical Loss at best."
        )

    def summary(self) -> str:
        """The ships, and the stage that the game has reached."""
        stage = "over" if self.finish else f"turn {self.turn}" if self.seal else "setting up"
        return f"{self.terms.raider} against {self.terms.pursuer}, {stage}"

    def supplies(self, drones: Iterable[Carried], mines_laid: Mines, shuttles: int) -> Supplies:
        """The account of what the Klingon has spent, and what the Kzinti bought."""
        return Supplies(
            drones=worth(drones),
            shuttles=shuttles,
            t_bombs=mines_laid.t_bombs,
            dummies=mines_laid.dummies,
            kzinti_options=self.options.total,
        )

    def scored(self, d4: str, ycs: str, supplies: Supplies, rules: Rules) -> Result:
        """Both verdicts, with this game's fuel and its sides' names."""
        result = score(d4, ycs, supplies, len(self.fast_turns), rules)
        return result._replace(
            klingon=result.klingon._replace(side=self.terms.raider_side),
            kzinti=result.kzinti._replace(side=self.terms.pursuer_side),
        )


class Secrets(NamedTuple):
    """All that the Klingon alone knows. `mines` is the stock that the ship began with."""

    load: Loadout
    mine_chit: int | None
    mine_choices: tuple[Mines, ...]
    mines: Mines
    mines_laid: Mines = Mines()
    shuttles_lost: int = 0
    racks_lost: tuple[int, ...] = ()
    sealed_text: str = ""

    @property
    def mines_left(self) -> Mines:
        stock, laid = self.mines, self.mines_laid
        return Mines(stock.t_bombs - laid.t_bombs, stock.dummies - laid.dummies)

    def text_to_seal(self, salt: str) -> str:
        return sealed_line(salt, self.load.drones, self.mines)

    def __repr__(self) -> str:
        return "<the Klingon's secrets>"


class Margin(NamedTuple):
    """How many drones, dearest first, can be spent without BPVSE going over a threshold."""

    threshold: Fraction
    as_rolled: int
    now: int


class State(moves.State):
    """A whole game at one moment. Its `log` is as secret as the move that led here."""

    table: Public
    secrets: Secrets | None = None
    rules: Rules = field(default=PRINTED, kw_only=True)

    @property
    def when(self) -> tuple[int, int]:
        return self.table.turn, 0

    def summary(self) -> str:
        return self.table.summary()

    @property
    def aboard(self) -> Secrets:
        """The Klingon's secrets, which exist once the load is rolled."""
        if self.secrets is None:
            raise RuleError(f"Roll the {self.table.terms.raider_side}'s load first.")
        return self.secrets

    @property
    def racks(self) -> tuple[int, ...]:
        """The numbers of the racks that have not been destroyed."""
        every = range(1, self.table.terms.racks + 1)
        return tuple(rack for rack in every if rack not in self.aboard.racks_lost)

    def rack(self, number: Whole) -> int:
        """The number of one of those."""
        if not self.table.terms.racks:
            raise RuleError("This ship has no drone racks.")
        rack = parse.whole(number, "A rack's number", 1, self.table.terms.racks)
        if rack not in self.racks:
            raise RuleError(f"Rack {rack} has been destroyed.")
        return rack

    @property
    def shuttles_left(self) -> int:
        """The shuttles not yet lost, scatter-packs included."""
        return self.table.terms.shuttles - self.aboard.shuttles_lost

    @property
    def plain_shuttles(self) -> int:
        """The shuttles left that are not loaded as scatter-packs."""
        return self.shuttles_left - len(self.aboard.load.packs)

    @property
    def places_with_room(self) -> tuple[str, ...]:
        """Where a drone from storage can go: racks, loaded scatter-packs, and one new pack."""
        load = self.aboard.load
        packs = [pack for pack in load.packs if len(load.at(pack_name(pack))) < PACK_SPACES]
        if self.plain_shuttles and not self.table.terms.y80:
            packs.append(min(set(range(1, len(load.packs) + 2)) - set(load.packs)))
        racks = [rack for rack in self.racks if None in load.slots(rack).values()]
        return (*map(rack_name, racks), *map(pack_name, sorted(packs)))

    @property
    def supplies(self) -> Supplies:
        """What the Klingon has spent so far, and what the Kzinti bought."""
        aboard = self.aboard
        spent = (drone for drone in aboard.load.drones if drone.spent)
        return self.table.supplies(spent, aboard.mines_laid, aboard.shuttles_lost)

    @property
    def next_threshold(self) -> tuple[Fraction, Fraction] | None:
        """The lowest supply threshold not yet passed, and what can be spent without passing it."""
        supplies = self.supplies
        net = supplies.spent(self.rules.costs) - supplies.kzinti_options
        return next(((mark, mark - net) for mark in self.rules.thresholds if mark >= net), None)

    def margins(self, downgrading: Whole | None = None) -> tuple[Margin, ...]:
        """The load against each supply threshold; or as it would be with one more downgrade."""
        load, thresholds = self.aboard.load, self.rules.thresholds
        kinds = [drone.kind for drone in load.drones]
        if downgrading is not None:
            kinds[load.drone(downgrading).number - 1] = self.table.terms.table.standard
        bought = self.table.options.total
        budgets = [threshold + bought for threshold in thresholds]
        as_rolled = sure_launches((drone.rolled for drone in load.drones), budgets)
        return tuple(map(Margin, thresholds, as_rolled, sure_launches(kinds, budgets)))

    def with_public(self, **changes: Any) -> Self:
        return self.changed(table=self.table._replace(**changes))

    def with_secret(self, **changes: Any) -> Self:
        return self.changed(secrets=self.aboard._replace(**changes))

    def require_set_up(self) -> None:
        """Refuse a move that belongs before the seal."""
        if self.table.seal:
            raise RuleError("The set-up cannot change once the load is sealed.")

    def require_play(self) -> None:
        """Refuse a move that belongs after the seal."""
        if not self.table.seal:
            side = self.table.terms.raider_side
            raise RuleError(f"Play begins once the {side} has sealed the load.")


def is_salt(salt: object) -> bool:
    return isinstance(salt, str) and bool(re.fullmatch(f"[0-9a-f]{{{2 * SALT_BYTES}}}", salt))


def sealed_line(salt: str, drones: Iterable[Carried], mines: Mines) -> str:
    """The one line that is hashed. Saved games hold its digest, so its form cannot change."""
    if not is_salt(salt):
        raise RuleError(f"A seal's salt is {2 * SALT_BYTES} hexadecimal digits, in lower case.")
    placed = (f"{drone.number} {drone.kind} in {drone.place}" for drone in drones)
    stock = f"T-bombs {mines.t_bombs}", f"dummies {mines.dummies}"
    return "; ".join([f"salt {salt}", *placed, *stock])


def digest(text: str) -> str:
    """The SHA-256 of some text, as any other tool gives it. Of a load's text, it is the seal.

    >>> digest("abc")[:16]
    'ba7816bf8f01cfea'
    """
    return sha256(text.encode()).hexdigest()


def read_noted(noted: str) -> str:
    """A seal, or its start, as the Kzinti wrote it down."""
    text = parse.name(noted, "The seal that you noted", longest=3 * DIGEST_LENGTH)
    digits = re.sub(r"[\s:.,…-]", "", text).lower()
    if not re.fullmatch(f"[0-9a-f]{{{FEWEST_NOTED},{DIGEST_LENGTH}}}", digits):
        raise RuleError(
            f"Type from {FEWEST_NOTED} to {DIGEST_LENGTH} characters from the start of the seal, "
            f"each 0 to 9 or a to f; got {parse.quoted(text)}."
        )
    return digits
