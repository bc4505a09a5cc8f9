"""The Kzinti's own phone: it keeps each game's seal, and holds every later copy to it.

Nothing in a link can prove which game it is from, as the Klingon could write anything there. So
a game is known by its seal, and a new seal beside an unfinished game is put to the Kzinti.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .. import parse
from ..parse import RuleError
from ..records import reader
from .kzinti_copy import KzintiCopy
from .report import describe_options, describe_terms

_EARLIER = "It is from earlier in the game."


class Followed(NamedTuple):
    """One game's latest copy, and the changes that the Kzinti has `accepted` along the way.

    `since` is the turn on which its seal was kept: None until then, or if it came with the reveal.
    """

    copy: KzintiCopy
    since: int | None = None
    accepted: tuple[str, ...] = ()

    @property
    def proved(self) -> bool:
        """Whether the load has been revealed, and fits a seal that was kept before that."""
        return bool(self.copy.reveal and self.since)

    @classmethod
    def read(cls, data: object) -> "Followed":
        """The game that `written` gave."""
        given = parse.record(data, "A followed game")
        return cls(
            KzintiCopy.read(given.get("copy")),
            reader(int | None, "The turn")(given.get("since")),
            reader(tuple[str, ...], "The changes")(given.get("accepted", ())),
        )

    def written(self) -> dict[str, Any]:
        """The game in JSON's types."""
        return {"copy": self.copy.written(), "since": self.since, "accepted": list(self.accepted)}


class Difference(NamedTuple):
    """One way in which a new copy goes against the kept one, with each one's version in words."""

    what: str
    kept: str
    new: str


class ConflictError(RuleError):
    """A `copy` goes against a game that was `kept`, so the Kzinti must choose what stands."""

    def __init__(self, copy: KzintiCopy, kept: Followed) -> None:
        self.copy, self.kept = copy, kept
        self.differences = tuple(_differences(kept.copy, copy))
        super().__init__(" ".join(each.what for each in self.differences))

    @property
    def can_accept(self) -> bool:
        """Whether the copy may take the kept one's place. Only a seal in play replaces a seal."""
        kept, table = self.kept.copy.table.seal, self.copy.table
        return kept in ("", table.seal) or bool(table.seal and not table.finish)

    @property
    def is_only_older(self) -> bool:
        """Whether the copy is just an earlier one, as when an old link is opened again."""
        return [each.what for each in self.differences] == [_EARLIER]

    @property
    def can_add(self) -> bool:
        """Whether the copy may be of another game."""
        return not self.copy.table.seal or self.copy.table.seal != self.kept.copy.table.seal


class Follower:
    """The `games` that one Kzinti follows, the latest first.

    >>> from sfbkit.hunter_or_hunted import Game
    >>> duel, phone = Game(), Follower()
    >>> duel.roll_load()
    >>> duel.seal()
    >>> phone.receive(KzintiCopy.of(duel)).since
    1
    >>> duel.end("damaged", "destroyed")
    >>> phone.receive(KzintiCopy.of(duel)).proved
    True
    """

    def __init__(self, games: Sequence[Followed] = ()) -> None:
        listed = parse.items(games, "The games")
        self.games = [parse.instance(game, "A followed game", Followed) for game in listed]

    def receive(self, copy: KzintiCopy) -> Followed:
        """Bring a game up to date, or begin to follow one. ConflictError changes nothing."""
        kept = self._nearest(copy)
        if kept and (conflict := ConflictError(copy, kept)).differences:
            raise conflict
        return self._keep(copy, kept)

    def accept(self, copy: KzintiCopy) -> Followed:
        """Take a copy in place of the one that it goes against, as both players have agreed."""
        kept = self._nearest(copy)
        if kept and not ConflictError(copy, kept).can_accept:
            raise RuleError("That copy cannot take the place of the seal that was kept.")
        return self._keep(copy, kept)

    def add(self, copy: KzintiCopy) -> Followed:
        """Follow a copy as another game than the one that it goes against."""
        kept = self._nearest(copy)
        if kept and not ConflictError(copy, kept).can_add:
            raise RuleError("That copy has a seal that was kept, so it is not of another game.")
        return self._keep(copy, None)

    def _nearest(self, copy: KzintiCopy) -> Followed | None:
        """The game with this seal, or else the unfinished one that the copy is likeliest of."""
        new = parse.instance(copy, "The copy", KzintiCopy).table

        def likeness(game: Followed) -> tuple[bool, ...]:
            kept = game.copy.table
            same_terms = kept.terms == new.terms
            awaits_it = same_terms and not (kept.seal or new.finish)
            return bool(new.seal) and kept.seal == new.seal, awaits_it, bool(kept.seal), same_terms

        rivals = [game for game in self.games if likeness(game)[0] or not game.copy.reveal]
        return max(rivals, key=likeness, default=None)

    def _keep(self, copy: KzintiCopy, old: Followed | None) -> Followed:
        table = copy.table
        game = Followed(copy, table.turn if table.seal and not table.finish else None)
        if old:
            self.games.remove(old)
            changes = (each.what for each in _differences(old.copy, copy))
            since = old.since if old.copy.table.seal == table.seal else game.since
            game = Followed(copy, since, tuple(dict.fromkeys((*old.accepted, *changes))))
        self.games.insert(0, game)
        return game


def _differences(kept: KzintiCopy, new: KzintiCopy) -> Iterator[Difference]:
    """All that playing on from one copy could not have made of it."""
    was, now = kept.table, new.table
    if was.seal and was.seal != now.seal:
        what = "The seal is different." if now.seal else "The load is not sealed."
        yield Difference(what, f"{was.seal[:16]}…", f"{now.seal[:16]}…" if now.seal else "None")
    if (was.terms, kept.rules) != (now.terms, new.rules):
        one, other = describe_terms(was.terms, kept.rules), describe_terms(now.terms, new.rules)
        lost = " ".join(line for line in one if line not in other)
        gained = " ".join(line for line in other if line not in one)
        unnamed = "Other figures in the house rules" if one == other else "–"
        yield Difference("The terms are different.", lost or "–", gained or unnamed)
    if was.options != now.options and (was.seal or was.options.bought):  # else still to be chosen
        one_list, other_list = (" ".join(describe_options(each.options)) for each in (was, now))
        yield Difference("The options are different.", one_list, other_list)
    if was.seal != now.seal:
        return
    if now.turn < was.turn or (was.finish and not now.finish):
        stages = ("The end" if each.finish else f"Turn {each.turn}" for each in (was, now))
        yield Difference(_EARLIER, *stages)
    played = now.turn - (now.turn < was.turn)  # an older copy's last turn was still going on
    if any(turn <= played for turn in {*was.fast_turns} - {*now.fast_turns}):
        turns = (", ".join(map(str, each.fast_turns)) or "None" for each in (was, now))
        yield Difference("A fast turn is no longer counted.", *turns)
    if was.finish and now.finish and _ending(kept) != _ending(new):
        endings = (
            f"BPVSE {parse.number(each.result.bpvse)}. {each.result}" for each in (kept, new)
        )
        yield Difference("The ending is different.", *endings)


def _ending(copy: KzintiCopy) -> tuple[object, ...]:
    return copy.reveal, copy.table.finish, copy.table.turn, copy.table.fast_turns
