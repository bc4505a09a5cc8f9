"""Spare a panel from working out again what its last tap left unchanged."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


def keep_last(work: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """`work`, done again only when its arguments change.

    Unlike `lru_cache` it hashes nothing, and hashing a set of rules costs as much as a whole tap.
    """
    last: tuple[tuple[*Arguments], T] | None = None

    def kept(*arguments: *Arguments) -> T:
        nonlocal last
        if last is None or last[0] != arguments:
            last = arguments, work(*arguments)
        return last[1]

    return kept
