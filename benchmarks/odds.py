"""Time exact odds against icepool, cold, and check that the results are equal.

Every timing is the first call in a fresh process, after its imports, and covers the weight of
every outcome. The two sides take turns. icepool is given whole numbers throughout (costs in
quarter points, a hex as one integer), on which it is quicker than on Fractions or Vectors.
"""

import gc
import json
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from hashlib import sha256
from math import gcd
from statistics import median
from typing import Any

from . import runs
from .tables import print_table, spread

JOBS = [("drones", 16), ("drones", 160), ("attacks", 7), ("attacks", 10), ("attacks", 100)]
JOBS += [("turns of drift", 1), ("turns of drift", 3)]
LEAST_RATIO = 20
SECONDS_PER_JOB = 3  # a slow job stops repeating once icepool has taken this long
MOST_GROWTH = 2  # of a sum's time for each byte of its result, at ten times the size
LINE = 1_000  # icepool's hex is LINE * across + down


def sfbkit_jobs() -> dict[str, Callable[[int], Any]]:
    from sfbkit.hunter_or_hunted import DRONES
    from sfbkit.space_hunter import drift, total_damage

    return {"drones": DRONES.total_cost, "attacks": total_damage, "turns of drift": drift}


def icepool_jobs() -> dict[str, Callable[[int], Any]]:
    from icepool import Die, d6

    def drones(count: int) -> Any:
        quarters = {2: 8, 3: 4, 4: 6, 5: 6, 6: 4, 7: 4, 8: 4, 9: 6, 10: 8, 11: 6, 12: 7}
        return count @ (2 @ d6).map(quarters)

    def hex_range(packed: int) -> int:
        across = round(packed / LINE)
        down = packed - LINE * across
        return max(abs(across), abs(down), abs(across + down))

    def drift(turns: int) -> Any:
        jump = Die([1, -1, LINE, -LINE, LINE - 1, 1 - LINE]) * d6
        return (((2 * turns) @ d6) @ jump).map(hex_range)

    return {"drones": drones, "attacks": lambda count: count @ (d6 * d6), "turns of drift": drift}


def time_here(side: str, job: str, size: int) -> tuple[float, str]:
    """The milliseconds that a job takes in this process, and a digest of its exact result."""
    work = (sfbkit_jobs if side == "sfbkit" else icepool_jobs)()[job]
    gc.collect(0)  # or the imports' garbage may fall due in a call that takes less time than that
    start = time.perf_counter()
    result = work(size)
    seconds = time.perf_counter() - start
    if side == "sfbkit":
        scale = 4 if job == "drones" else 1
        outcomes, weights = [str(each * scale) for each in result.outcomes], result.weights
    else:
        outcomes, weights = list(map(str, result.outcomes())), result.quantities()
    common = gcd(*weights)
    exact = json.dumps([outcomes, [hex(weight // common) for weight in weights]])
    return 1000 * seconds, sha256(exact.encode()).hexdigest()


def time_cold(side: str, job: str, size: int) -> tuple[float, str]:
    script = f"from benchmarks.odds import time_here; print(*time_here{side, job, size})"
    taken, digest = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return float(taken), digest


def against_icepool() -> list[str]:
    """Print the table, and give what falls short."""
    rows, missed = [], []
    for job, size in JOBS:
        name, ours, theirs = f"{size} {job}".replace("1 turns", "1 turn"), [], []
        while len(ours) < len(runs(9)) and sum(ms for ms, _ in theirs) < 1000 * SECONDS_PER_JOB:
            ours.append(time_cold("sfbkit", job, size))
            theirs.append(time_cold("icepool", job, size))
        times = [[ms for ms, _ in side] for side in (ours, theirs)]
        ratio = median(times[1]) / median(times[0])
        rows.append([name, len(ours), *map(spread, times), f"{ratio:,.0f}"])
        if len({digest for _, digest in ours + theirs}) > 1:
            missed.append(f"{name} differs from icepool's")
        if ratio < LEAST_RATIO:
            missed.append(f"{name} is only {ratio:.1f} times faster")
    print_table(["Exact odds (ms)", "Runs", "sfbkit", "icepool", "Times faster"], rows)
    return missed


def time_sum(one: Any, other: Any) -> tuple[float, int]:
    """The least CPU milliseconds to add two distributions, and the bytes of the result."""
    seconds = min(timeit.repeat(lambda: one + other, timer=time.process_time, number=1, repeat=9))
    return 1000 * seconds, sum(weight.bit_length() // 8 + 1 for weight in (one + other).weights)


def sums() -> list[str]:
    """More drones give longer weights as well as more of them, so growth is judged by the byte."""
    from sfbkit.hunter_or_hunted import DRONES, DRONES_Y80
    from sfbkit.odds import Distribution

    pairs: dict[str, Callable[[int], list[Any]]] = {
        "1,000 outcomes each": lambda n: [Distribution(range(1000 * n))] * 2,
        "16 drones each, from one table": lambda n: [DRONES.total_cost(16 * n)] * 2,
        "The same, from two tables": lambda n: [t.total_cost(16 * n) for t in (DRONES, DRONES_Y80)],
    }
    rows, missed = [], []
    for name, pair in pairs.items():
        (small, few), (large, many) = time_sum(*pair(1)), time_sum(*pair(10))
        growth = large / small, many / few
        rows.append([name, spread([small]), spread([large]), *(f"{n:.0f}x" for n in growth)])
        if growth[0] > MOST_GROWTH * growth[1]:
            missed.append(f"a sum of {name.lower()} grows faster than its result")
    headings = "`a + b` (ms)", "As given", "Ten times that", "Time grows", "The result grows"
    print_table(headings, rows)
    return missed


def main() -> None:
    if missed := against_icepool() + sums():
        raise SystemExit(f"Short of the target: {'; '.join(missed)}.")
