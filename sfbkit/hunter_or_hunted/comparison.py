"""What to compare between two sets of the duel's rules: the load's odds, and both verdicts."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from .. import comparison
from ..comparison import Question, VerdictChange, changed_verdicts
from ..odds import Distribution, chance_over
from . import odds
from .drones import DRONE_COUNT, Mines
from .ladders import Ladder
from .rules import Rules
from .scoring import SIDES, named_ladders, with_fuel_penalty
from .supplies import Supplies

HALF = DRONE_COUNT // 2


class Comparison(comparison.Comparison):
    """The verdicts are for a D4 with fuel left, or that runs dry under only one set of rules."""

    before: Rules
    after: Rules

    def questions(self) -> list[Question]:
        return [*QUESTIONS, *self.questions_on("mine_chit")]

    def ladders(self, rules: Rules) -> tuple[Ladder, ...]:
        return named_ladders(rules)

    def changed_verdicts(self) -> Iterator[VerdictChange]:
        yield from super().changed_verdicts()
        old, new = self.before.fuel, self.after.fuel
        for side in SIDES:
            ladders = self.ladders(self.before)[side], self.ladders(self.after)[side]
            penalty = partial(with_fuel_penalty, side=side)
            if new.speed > old.speed or new.turns > old.turns:
                yield from changed_verdicts(*ladders, (penalty, None), "no longer out of fuel")
            if new.speed < old.speed or new.turns < old.turns:
                yield from changed_verdicts(*ladders, (None, penalty), "now out of fuel")


def _passes(rules: Rules) -> Distribution[bool]:
    first = next(filter(None, rules.thresholds), None)
    chance = chance_over(rules.drones.total_cost(HALF), first) if first else Fraction(0)
    return comparison.yes_or_no(chance)


def _mines_cost(rules: Rules) -> Distribution[Fraction]:
    def cost(stock: Mines) -> Fraction:
        return Supplies(t_bombs=stock.t_bombs, dummies=stock.dummies).spent(rules.costs)

    return odds.mines(rules=rules).map(cost)


LOAD = f"Cost of {DRONE_COUNT} drones"
QUESTIONS = (
    Question(LOAD, "BPV", lambda rules: rules.drones.total_cost(), "drones"),
    Question(f"{LOAD} in Y80", "BPV", lambda rules: rules.drones_y80.total_cost(), "drones_y80"),
    Question("Special drones", "Drones", lambda rules: odds.special_drones(rules=rules), "drones"),
    Question(
        f"{HALF} drones, as rolled, pass the first threshold",
        "They pass",
        _passes,
        "drones klingon kzinti switches",
    ),
    Question("Cost of the mines, with most T-bombs", "BPV", _mines_cost, "mine_chit costs"),
)
