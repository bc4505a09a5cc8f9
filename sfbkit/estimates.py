"""What a sample of simulated games says of the truth, with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from . import parse

MIN_SAMPLE = 5
_Z = 1.959964  # the 97.5th percentile of the normal distribution


class Estimate(NamedTuple):
    """A mean, and the half-width of its 95% confidence interval by Student's t.

    >>> print(Estimate.of([10, 12, 14, 16, 18]))
    14.0 ± 3.9
    """

    mean: float
    margin: float

    @classmethod
    def of(cls, sample: Sequence[int]) -> "Estimate":
        """The estimate from a sample of at least MIN_SAMPLE figures."""
        size = parse.whole(len(sample), "The size of a sample", MIN_SAMPLE)
        mean = sum(sample) / size
        variance = sum((figure - mean) ** 2 for figure in sample) / (size - 1)
        return cls(mean, _student_t(size - 1) * sqrt(variance / size))

    @property
    def low(self) -> float:
        """The interval's lower end. Neither turns nor damage can be negative."""
        return max(0.0, self.mean - self.margin)

    @property
    def high(self) -> float:
        return self.mean + self.margin

    def __str__(self) -> str:
        return f"{self.mean:,.1f} ± {self.margin:,.1f}"


class Rate(NamedTuple):
    """A proportion from 0 to 1, and the ends of its 95% confidence interval by Wilson's score.

    >>> print(Rate.of(20, 20))
    100% (84–100%)
    """

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, successes: int, trials: int) -> "Rate":
        """The rate of this many successes in some trials."""

        def least(count: int) -> float:
            spread = _Z * sqrt(count * (trials - count) / trials + _Z**2 / 4)
            return (count + _Z**2 / 2 - spread) / (trials + _Z**2) if count else 0.0

        return cls(successes / trials, least(successes), 1 - least(trials - successes))

    def __str__(self) -> str:
        return f"{_whole_percent(self.mean)}% ({self.low * 100:.0f}–{self.high:.0%})"


def _whole_percent(share: float) -> int:
    """Only never is 0%, and only always is 100%."""
    return min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)


def _student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its series in 1/freedom: good to 0.002 from 4 up."""
    terms = _Z, 2.372272, 2.822499, 2.555850, 1.589534
    return sum(term / freedom**power for power, term in enumerate(terms))
