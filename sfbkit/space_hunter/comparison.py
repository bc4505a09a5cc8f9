"""What to compare between two sets of the hunter's rules. It has no ladder, so these are odds."""

from .. import comparison
from ..comparison import Question
from ..odds import Distribution
from ..parse import RuleError
from . import odds
from .rules import Rules, damage_for_kill_roll, damage_to_kill

MAX_REACH = 240  # hexes in a turn, past which the drift and the first attack are left out
ATTACKS = 5
KILL_ROLLS = 6
BPV = Rules.given(None).standard_bpv


class Comparison(comparison.Comparison):
    """The odds are for a hunter that neither tracks nor breeds."""

    def questions(self) -> list[Question]:
        return [*QUESTIONS, *self.questions_on("mcids"), *self.questions_on("research")]


def _modest(rules: Rules) -> Rules:
    """Counting the hunter's walks takes seconds if they can go far, too long to do unasked."""
    if rules.speed_dice.totals[-1] * rules.distance_dice.totals[-1] > MAX_REACH:
        raise RuleError(
            f"These dice can go over {MAX_REACH} hexes in a turn, which is slow to count. "
            "Ask sfbkit.space_hunter.odds for it."
        )
    return rules


def _drift(rules: Rules) -> Distribution[int]:
    return odds.drift(rules=_modest(rules))


def _attack(rules: Rules) -> Distribution[bool]:
    return comparison.yes_or_no(odds.chance_of_attack(rules=_modest(rules)))


def _damage(rules: Rules) -> Distribution[int]:
    return odds.total_damage(ATTACKS, rules=rules)


def _n(rules: Rules) -> Distribution[int]:
    return Distribution([damage_to_kill(BPV, rules=rules)])


def _for_a_roll(rules: Rules) -> Distribution[int]:
    jumps = Distribution(rules.distance_dice.ways())
    return jumps.map(lambda hexes: damage_for_kill_roll(hexes, rules=rules))


def _kills(rules: Rules) -> Distribution[bool]:
    return comparison.yes_or_no(odds.kill_chance(KILL_ROLLS, rules=rules))


CHART, MOVEMENT = "attack_chart distance_dice", "speed_dice distance_dice"
QUESTIONS = (
    Question(f"Damage of {ATTACKS} attacks", "Damage", _damage, CHART),
    Question("Jumps in a turn", "Jumps", lambda rules: odds.jumps(rules=rules), "speed_dice"),
    Question("Drift in a turn", "Hexes", _drift, MOVEMENT),
    Question("A still ship is attacked on turn 1", "Attacked", _attack, f"{MOVEMENT} attack_range"),
    Question(f"N for a ship of BPV {BPV}", "Damage", _n, "kill_damage standard_bpv"),
    Question("Damage that earns a later kill roll", "Damage", _for_a_roll, CHART),
    Question(f"{KILL_ROLLS} kill rolls are enough", "Enough", _kills, "kill_die"),
)
