"""What the Kzinti may know of a game, as a link or a file brings it to another phone."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from .. import links, parse, saves
from ..dice import Dice
from ..history import MAX_EVENTS
from ..parse import RuleError
from ..records import Field, Record, plain, reader
from . import moves
from .drones import Drone, Mines
from .game import Game
from .loadout import Carried
from .rules import SCENARIO, Rules
from .scoring import Result
from .setup import MAX_FREE_DRONES, MAX_OPTIONS, Terms
from .state import DIGEST_LENGTH, KZINTI, Public, State, digest, sealed_line
from .supplies import Supplies

_HEADER = {"sfbkit_format": saves.FORMAT, "scenario": SCENARIO, "side": KZINTI}
_SUMMARY = "rules", "settings", "cap", "options", "seal", "turn", "fast", "end", "reveal"


class BrokenSealError(RuleError):
    """A revealed load is not the one behind its seal."""


class Reveal(Record):
    """The load as it was sealed, and what was spent of it. It holds no cost and no verdict.

    Each of `kinds` is a drone's row of the table, from 0, and `spent` lists drones by number.
    """

    salt: str
    kinds: Annotated[tuple[int, ...], Field("The drones", high=MAX_FREE_DRONES)]
    places: Annotated[tuple[str, ...], Field("The drones' places", high=MAX_FREE_DRONES)]
    mines: Mines
    spent: Annotated[frozenset[int], Field("The drones spent", high=MAX_FREE_DRONES)]
    laid: Mines
    shuttles: Annotated[int, Field("The shuttles lost")]

    @classmethod
    def of(cls, game: Game) -> "Reveal":
        _, seal, sealed = next(entry for entry in game.entries() if entry.event.move == "seal")
        kinds, drones, now = _kinds(game.table.terms), sealed.aboard.load.drones, game.state.aboard
        return cls(
            seal.details["salt"],
            tuple(kinds.index(drone.kind) for drone in drones),
            tuple(drone.place for drone in drones),
            sealed.aboard.mines,
            frozenset(drone.number for drone in now.load.drones if drone.spent),
            now.mines_laid,
            now.shuttles_lost,
        )

    def drones(self, terms: Terms) -> tuple[Carried, ...]:
        """Each drone where it began."""
        kinds = _kinds(terms)
        placed = enumerate(zip(self.kinds, self.places, strict=True), 1)
        return tuple(Carried(n, kinds[row], kinds[row], place=place) for n, (row, place) in placed)

    def check(self, table: Public) -> None:
        """Refuse a load that is not the sealed one, and spending that it could not bear."""
        terms, mines, laid = table.terms, self.mines, self.laid
        # With free text for a place, one sealed line could be read as two different loads.
        is_a_load = (
            len(self.kinds) == len(self.places) == terms.drone_count
            and all(row in range(len(_kinds(terms))) for row in self.kinds)
            and all(re.fullmatch("storage|(rack|pack) [0-9]+", place) for place in self.places)
        )
        if not is_a_load or digest(sealed_line(self.salt, self.drones(terms), mines)) != table.seal:
            raise BrokenSealError(
                "The revealed load is not the one that was sealed, so it gives no verdict."
            )
        if (
            not all(1 <= number <= terms.drone_count for number in self.spent)
            or laid.t_bombs > mines.t_bombs
            or laid.dummies > mines.dummies
            or self.shuttles > terms.shuttles
        ):
            raise BrokenSealError(
                "The reveal spends what the sealed load did not have, so it gives no verdict."
            )


class KzintiCopy(NamedTuple):
    """A game's `table` at one moment. Once the battle is over it has the `reveal` too.

    A copy's reveal always fits its own seal. Whether that is the seal shown at the start is for
    a `Follower` to say.
    """

    rules: Rules
    settings: Mapping[str, Any]
    table: Public
    reveal: Reveal | None = None

    @classmethod
    def of(cls, game: saves.AnyGame) -> "KzintiCopy":
        """The copy of a game as it stands."""
        duel = parse.instance(game, "The game", Game)
        table, settings = duel.table, duel.events[0].details["settings"]
        return cls(duel.given_rules, settings, table, Reveal.of(duel) if table.finish else None)

    @classmethod
    def from_link(cls, link: str) -> "KzintiCopy":
        """The copy that a link carries."""
        return cls.loads(links.unpack(link))

    @classmethod
    def loads(cls, text: str | bytes) -> "KzintiCopy":
        """The copy in a file that `dumps` wrote, or that `saves.dumps` did, for either side."""
        return cls.read(saves.read_json(text))

    @classmethod
    def read(cls, data: object) -> "KzintiCopy":
        """As `loads`, of a file that has been read as JSON. Every move in it is checked."""
        document = parse.record(data, "The copy")
        saves.read_format(document)
        saves.require_scenario(document.get("scenario"), SCENARIO)
        if "side" not in document:
            return cls.of(saves.read_game(document))
        parse.one_of(document["side"], "The copy's side", [KZINTI])
        return _from_log(document) if "events" in document else _from_summary(document)

    def link(self, page: str = "") -> str:
        """A link that opens this copy on the Play page at that address."""
        return links.pack(self.dumps(), page, SCENARIO)

    def dumps(self) -> str:
        """The text that a link carries."""
        return json.dumps(self.written(), separators=(",", ":"))

    def written(self) -> dict[str, Any]:
        """The copy in JSON's types. It is no log, so a long game takes no more room."""
        table, options = self.table, self.table.options
        cap = {"bpv": options.combat_bpv, "drone_allowance": options.drone_allowance}
        fast = sum(1 << (turn - 1) for turn in table.fast_turns)
        values = (
            self.rules.differences,
            self.settings,
            any(cap.values()) and cap,
            options.bought,
            table.seal,
            table.seal and table.turn,
            fast and f"{fast:x}",
            table.finish,
            self.reveal,
        )
        named = zip(_SUMMARY, values, strict=True)
        return _HEADER | {name: plain(value) for name, value in named if value}

    @property
    def revealed(self) -> str:
        """The text behind the seal, once the battle is over."""
        reveal = self.require_reveal()
        return sealed_line(reveal.salt, reveal.drones(self.table.terms), reveal.mines)

    @property
    def supplies(self) -> Supplies:
        """What was spent, priced by the copy's own rules."""
        reveal = self.require_reveal()
        spent = (each for each in reveal.drones(self.table.terms) if each.number in reveal.spent)
        return self.table.supplies(spent, reveal.laid, reveal.shuttles)

    @property
    def result(self) -> Result:
        """Both verdicts, worked out here from the revealed load."""
        table = self.table
        if table.finish is None:
            raise RuleError("The battle is not over yet.")
        rules = self.rules.changed(fuel=table.terms.fuel)
        return table.scored(table.finish.scored_d4, table.finish.ycs, self.supplies, rules)

    def require_reveal(self) -> Reveal:
        """The reveal, or RuleError while the battle goes on."""
        if self.reveal is None:
            raise RuleError("The load is revealed only when the battle is over.")
        return self.reveal

    def __repr__(self) -> str:
        return f"<The {self.table.terms.pursuer_side}'s copy: {self.table.summary()}>"


def _from_log(document: Mapping[str, object]) -> KzintiCopy:
    parse.record(document, "The copy", *_HEADER, "rules", "events")
    events = parse.items(document.get("events"), "The list of events", MAX_EVENTS)
    copy = _played(document.get("rules", {}), events)
    if copy.table.finish:
        raise RuleError("The copy ends the battle, but does not reveal the load.")
    return copy


def _from_summary(given: Mapping[str, object]) -> KzintiCopy:
    parse.record(given, "The copy", *_HEADER, *_SUMMARY)
    options = parse.items(given.get("options", ()), "The options", MAX_OPTIONS)
    made = [
        ("set_up", {"settings": given.get("settings", {})}),
        *([("set_combat_bpv", given["cap"])] if "cap" in given else []),
        *(("buy_option", option) for option in options),
        *([("seal", {"sha256": given["seal"]})] if "seal" in given else []),
        *([("end", given["end"])] if "end" in given else []),
    ]
    events = [{**parse.record(details, "A move"), "move": move} for move, details in made]
    copy = _played(given.get("rules", {}), events)
    table, reveal = copy.table, None
    if table.seal:
        turn = parse.whole(given.get("turn"), "The turn", 1, moves.MAX_TURNS)
        table = table._replace(turn=turn, fast_turns=_read_turns(given.get("fast", "0"), turn))
    if table.finish:
        reveal = reader(Reveal, "The reveal")(parse.record(given.get("reveal"), "The reveal"))
        reveal.check(table)
    return copy._replace(table=table, reveal=reveal)


def _played(changes: object, events: Iterable[object]) -> KzintiCopy:
    """The copy that some public moves lead to, under some changes to the rules."""
    rules: Rules = reader(Rules, "The rules")(parse.record(changes, "The rules"))
    public = {name: move for name, move in Game.move_types.items() if not move.secret}
    state: State | None = None
    for event in events:
        details = parse.record(event, "An event")
        move = parse.choice(details.pop("move", None), "A move that both players see", public)
        if (move.name == "set_up") != (state is None):
            raise RuleError("A game is set up once, before any other move.")
        if state is None:
            state, settings = move(rules, Dice.replaying(()), details), move.spelled(details)
        elif move.name == "seal":
            state.require_set_up()
            state = state.with_public(seal=_read_seal(details.get("sha256")))
        else:
            state = move(state.changed(log=()), Dice.replaying(()), details)
    if state is None:
        raise RuleError("The copy has no events, not even its set-up.")
    return KzintiCopy(rules, settings["settings"], state.table)


def _kinds(terms: Terms) -> tuple[Drone, ...]:
    return (*terms.table.drones, terms.table.standard)


def _read_seal(seal: object) -> str:
    if not (isinstance(seal, str) and re.fullmatch(f"[0-9a-f]{{{DIGEST_LENGTH}}}", seal)):
        raise RuleError(f"A seal is {DIGEST_LENGTH} hexadecimal digits; got {parse.quoted(seal)}.")
    return seal


def _read_turns(bits: object, last: int) -> tuple[int, ...]:
    """The turns in a hexadecimal number that has a bit for each, turn 1 lowest."""
    is_hexadecimal = isinstance(bits, str) and re.fullmatch("[0-9a-f]+", bits)
    if not is_hexadecimal or (marks := int(str(bits), 16)) >> last:
        raise RuleError(f"The fast turns must be among the {last:,} that were played.")
    return tuple(turn for turn in range(1, last + 1) if marks >> (turn - 1) & 1)
