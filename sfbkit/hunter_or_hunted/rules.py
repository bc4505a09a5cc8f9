"""How this project reads the unclear rules, and all that a house rule can change."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from .. import parse, rules
from ..parse import Number, RuleError
from ..records import Field
from ..rules import Ruling, Rulings
from ..victory import Threshold
from .drones import DRONES, DRONES_Y80, MINE_CHIT, DroneTable, MineChit, Mines
from .ladders import KLINGON, KZINTI, OTHER_READINGS, Ladder, Ladders
from .supplies import COSTS, FuelLimit, SupplyCosts

if TYPE_CHECKING:
    from .comparison import Comparison

SCENARIO = "hunter-or-hunted"
FUEL = FuelLimit()
_VICTORY = ("SHxxx.5",)

RULINGS = Rulings(
    Ruling(
        "wrong-way",
        "Leaving toward the convoy",
        ("SHxxx.41",),
        "Directions E and F lead to the convoy. Score a D4 that disengages by either as destroyed.",
    ),
    Ruling(
        "kzinti-options",
        "Options count whether or not they are used",
        ("SHxxx.431", "SHxxx.5"),
        "Subtract the full price of the Kzinti's purchases from the Klingon's supplies, even for "
        "items that stayed aboard all game.",
    ),
    Ruling(
        "racks",
        "Where the sixteen drones go",
        ("SHxxx.432",),
        "Each of the two racks has four slots, and each slot has one reload behind it in storage. "
        "A drone in a rack may cost the same as its reload.",
    ),
    Ruling(
        "drone-speeds",
        "Not every drone is slow",
        ("SHxxx.432",),
        "Speed 8 is the speed of a type I. A type II or III flies at 12, except that a type II "
        "carrying external armor drops to 8.",
    ),
    Ruling(
        "fast-turns",
        "What uses up a fast turn",
        ("SHxxx.45",),
        "The maximum speed given in the set-up is free. Count a turn once play has begun if its "
        "maneuver rate passes the limit, or if the practical speed does so on any impulse.",
    ),
    Ruling(
        "fuel-penalty",
        "When the fuel penalty applies",
        ("SHxxx.45",),
        "Work out both levels in full, then apply the penalty, even if the D4 did not survive. "
        "The Klingon's ceiling is the rung that its own ladder calls Tactical Loss.",
    ),
    Ruling(
        "ship-conditions",
        "The words for damage",
        _VICTORY,
        "Look only at internal damage that is still unrepaired. A clause that asks for a damaged "
        "ship accepts light damage and anything beyond it. One that asks for a ship not crippled "
        "needs a survivor: undamaged, lightly damaged or damaged. Crippled outranks lightly "
        "damaged when a ship is both.",
    ),
    Ruling(
        "captured-ycs",
        "A captured YCS",
        _VICTORY,
        "Some clauses mention the YCS being destroyed and say nothing of capture. Treat the two "
        "alike.",
    ),
    Ruling(
        "no-supplies",
        "Thresholds, and spending nothing",
        _VICTORY,
        "Keep every fraction of a point, and treat a total below zero as 0. To be over a figure, "
        "BPVSE must exceed it. A modifier for spending no supplies applies whenever the net figure "
        "is 0.",
        "The modifier for no supplies applies only if the Klingon used nothing, whatever the "
        "Kzinti bought. A net figure cannot show this, so itemise the supplies.",
    ),
    Ruling(
        "first-clause",
        "Reading a ladder",
        _VICTORY,
        "Go down the ladder and stop at the first clause that the game satisfies. A rung can hold "
        "several clauses, one for each description of the ships, and a modifier affects only the "
        "clause that it follows. No modifier moves a side past the top or bottom rung.",
    ),
    Ruling(
        "no-stacking",
        "Supply modifiers do not stack",
        _VICTORY,
        "Where a clause gives one level over 10 and two over 20, a BPVSE of 21 moves the result by "
        "two levels, not three.",
    ),
    Ruling(
        "untouched-d4",
        "An undamaged D4",
        _VICTORY,
        "An undamaged D4 is enough for a Klingon Tactical Victory, with no need to cripple the "
        "YCS.",
        "An undamaged D4 earns its Tactical Victory only if the YCS is crippled too.",
    ),
    Ruling(
        "lightly-damaged",
        "Better than lightly damaged",
        _VICTORY,
        "Light damage is the most that such a clause allows, so a D4 with no damage qualifies too.",
        "A clause for a lightly damaged D4 needs it to have some damage. Taking a hit can then "
        "improve the Klingon's result.",
    ),
    Ruling(
        "both-lost",
        "Both ships lost",
        _VICTORY,
        "The Kzinti ladder has no clause for a game in which the D4 is destroyed and the YCS is "
        "destroyed or captured. Give the Kzinti a Draw.",
        "Destroying the D4 and losing the YCS is a Kzinti Crushing Defeat.",
    ),
    Ruling(
        "both-crippled",
        "Both crippled, at exactly 20",
        _VICTORY,
        "This modifier is printed with the figure 20 and no comparison. Like its neighbours, it "
        "needs BPVSE over 20.",
        "With both ships crippled, BPVSE of exactly 20 already gains the Kzinti a level.",
    ),
    Ruling(
        "extra-ten",
        "The Kzinti's extra 10",
        _VICTORY,
        "A surviving YCS reaches Marginal Defeat in two ways: by damaging the D4, or by making it "
        "spend over 20. The bonus level takes 10 points more than the way in did, so over 10 "
        "against a damaged D4 and over 30 against an undamaged one. No ruling in this scenario is "
        "more doubtful.",
        "To rise from Marginal Defeat, the Kzinti always needs BPVSE over 30.",
    ),
    Ruling(
        "y80-costs",
        "Costs in Y80",
        ("SHxxx.62",),
        "No costs are given for this table, so each drone costs what it does on the main one.",
    ),
    Ruling(
        "both-t-bombs",
        "The D4's mines against the Federation",
        ("SHxxx.63",),
        "The D4 carries two T-bombs, and the two dummies that come with them.",
        "The D4 carries two T-bombs and no dummies.",
    ),
    Ruling(
        "maximum-speed",
        "Which maximum speed",
        ("SHxxx.72",),
        "The speed to adjust is the one above which a turn counts against the D4's fuel.",
    ),
)


class Rules(rules.Rules):
    """The scenario's rules, as printed unless a field is given.

    `switches` names the rulings that take their other reading.

    >>> house = Rules(drones=DRONES.with_cost("Type III", 3)).with_thresholds({10: 12})
    >>> [int(amount) for amount in house.thresholds]
    [0, 12, 15, 20, 30]
    """

    title = "Hunter or Hunted?"
    rulings = RULINGS

    drones: Annotated[DroneTable, Field("The drone table")] = DRONES
    drones_y80: Annotated[DroneTable, Field("The Y80 drone table")] = DRONES_Y80
    mine_chit: Annotated[MineChit, Field("The mine chit")] = MINE_CHIT
    costs: Annotated[SupplyCosts, Field("The price list of supplies")] = COSTS
    fuel: Annotated[FuelLimit, Field("The fuel limit")] = FUEL
    klingon: Annotated[Ladder, Field("The Klingon ladder")] = KLINGON
    kzinti: Annotated[Ladder, Field("The Kzinti ladder")] = KZINTI

    @cached_property
    def ladders(self) -> Ladders:
        """The Klingon and Kzinti ladders in force: the two fields, read as `switches` says."""
        ladders = self.klingon, self.kzinti
        for name, reading in OTHER_READINGS.items():
            ladders = reading(*ladders) if name in self.switches else ladders
        return ladders

    @cached_property
    def alternatives(self) -> dict[str, "Rules"]:
        """For each ruling that bears on victory, these rules with that one switch flipped."""
        return {name: self.flipped(name) for name in OTHER_READINGS}

    @cached_property
    def thresholds(self) -> tuple[Fraction, ...]:
        """Every figure of BPVSE at which either ladder changes, in rising order."""
        return tuple(sorted({amount for ladder in self.ladders for amount in ladder.thresholds}))

    @property
    def both_t_bombs(self) -> Mines:
        """The Klingon's mines against a Federation ship (SHxxx.63)."""
        return Mines(t_bombs=2, dummies=0 if "both-t-bombs" in self.switches else 2)

    def drone_table(self, y80: bool) -> DroneTable:
        """The drone table for the year (SHxxx.62)."""
        return self.drones_y80 if y80 else self.drones

    def compared_with(self, after: "Rules") -> "Comparison":
        from .comparison import Comparison  # which imports this module

        return Comparison(self, after)

    def with_thresholds(self, moves: Mapping[Number, Number]) -> "Rules":
        """A house rule: move supply thresholds on both ladders, given as `{old: new}`."""
        what = "A supply threshold"
        pairs = parse.instance(moves, "The thresholds", dict).items()
        new = {parse.amount(old, what): parse.amount(to, what) for old, to in pairs}
        movable = [amount for amount in self.thresholds if amount]
        if unknown := new.keys() - movable:
            known = ", ".join(map(parse.number, movable))
            raise RuleError(f"The thresholds are {known}; got {parse.number(min(unknown))}.")

        def moved(test: Threshold) -> Threshold:
            return test.changed(amount=new.get(test.amount)) if test.amount in new else test

        return self.changed(
            klingon=self.klingon.with_tests(moved), kzinti=self.kzinti.with_tests(moved)
        )


PRINTED = Rules.given(None)
