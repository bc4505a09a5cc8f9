"""A scenario of one's own, whose rules have a field of each kind."""

from fractions import Fraction
from typing import Annotated, Literal

from sfbkit import Field, Game, RuleError, Rules, Table
from sfbkit.dice import Pool
from sfbkit.victory import Clause, Ladder, over

LADDER = Ladder(
    levels=["Loss", "Draw", "Win"],
    facts={"ship": ["lost", "whole"], "ore": int},
    clauses=[Clause("Win", ship="whole", ore=over(9)), Clause("Draw", ship="whole")],
    otherwise="Loss",
)
D6 = Pool(1, 6)
VEIN = Table("Vein", "d6", {"1-4": "rock", "5-6": "ore"})


class Mining(Rules):
    title = "Mining"

    drill: Pool = D6
    vein: Table[str] = VEIN
    ladder: Ladder = LADDER
    price: Fraction = Fraction(3, 2)
    crew: Annotated[int, Field("The crew", 1, 9)] | None = None
    pirates: bool = False
    sky: Literal["clear", "dusty"] = "clear"
    shifts: tuple[int, ...] = (8, 8)

    def __post_init__(self):
        super().__post_init__()
        if self.crew and self.crew != len(self.shifts):
            raise RuleError("Each of the crew needs a shift.")


class MiningGame(Game):
    scenario, rules_type = "mining", Mining
