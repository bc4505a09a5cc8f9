"""Time exact odds against icepool, cold, and check that the results are equal.

Every timing is the first call in a fresh process, after its imports, and covers the weight of
every outcome. The two sides take turns. icepool is given whole numbers throughout (costs in
quarter points, a hex as one integer), on which it is quicker than on Fractions or Vectors.
"""

import argparse
import gc
import json
import platform
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from math import gcd
from statistics import median
from typing import Any

from . import runs
from .tables import spread

REQUIRED = [("drones", 16), ("drones", 160), ("attacks", 10), ("attacks", 100)]
REQUIRED += [("turns of drift", 1), ("turns of drift", 3)]
OTHER_SIZES = [("drones", 23), ("drones", 57), ("drones", 311), ("attacks", 7), ("attacks", 37)]
OTHER_SIZES += [("attacks", 151), ("turns of drift", 2)]
SFBKIT_ALONE = ("drones", 1_600)
REQUIRED_RATIO = 10
SECONDS_PER_JOB = 3  # a slow job stops repeating after this long
CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}
LINE = 1_000  # icepool's hex is LINE * across + down


def sfbkit_jobs() -> dict[str, Callable[[int], Any]]:
    from sfbkit.hunter_or_hunted import DRONES, odds  # noqa: F401 - total_cost imports odds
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


def time_here(side: str, job: str, size: int, clock: str) -> tuple[float, str]:
    """The seconds that a job takes in this process, and a digest of its result in lowest terms."""
    work, now = (sfbkit_jobs if side == "sfbkit" else icepool_jobs)()[job], CLOCKS[clock]
    gc.collect(0)  # or the imports' garbage may fall due in a call that takes less time than that
    start = now()
    result = work(size)
    seconds = now() - start
    if side == "sfbkit":
        scale = 4 if job == "drones" else 1
        outcomes, weights = [str(each * scale) for each in result.outcomes], result.weights
    else:
        outcomes, weights = list(map(str, result.outcomes())), result.quantities()
    common = gcd(*weights)
    exact = json.dumps([outcomes, [hex(weight // common) for weight in weights]])
    return seconds, sha256(exact.encode()).hexdigest()


def time_cold(side: str, job: str, size: int, clock: str) -> tuple[float, str]:
    command = [
        sys.executable,
        "-m",
        "benchmarks.odds",
        "--clock",
        clock,
        "--child",
        side,
        job,
        str(size),
    ]
    seconds, digest = json.loads(subprocess.check_output(command))
    return seconds, digest


def compare(job: str, size: int, clock: str) -> tuple[list[float], list[float]]:
    ours: list[float] = []
    theirs: list[float] = []
    while len(ours) < len(runs(5)) and sum(theirs) < SECONDS_PER_JOB:
        our_time, our_result = time_cold("sfbkit", job, size, clock)
        their_time, their_result = time_cold("icepool", job, size, clock)
        if our_result != their_result:
            sys.exit(f"sfbkit and icepool disagree about {size} {job}.")
        ours.append(our_time)
        theirs.append(their_time)
    return ours, theirs


def in_ms(seconds: list[float]) -> str:
    return spread([1000 * each for each in seconds])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu suits a busy machine")
    parser.add_argument("--only", default="", help="only the jobs whose name holds this word")
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        side, job, size = options.child
        print(json.dumps(time_here(side, job, int(size), options.clock)))
        return

    say = partial(print, flush=True)
    say(f"Python {platform.python_version()}, icepool {version('icepool')}, {options.clock} time.")
    say("Milliseconds: median (least–most). The run stops if two results differ.\n")
    say("| Job | Runs | sfbkit | icepool | Times faster |\n| --- | --- | --- | --- | --- |")
    too_slow = []
    for job, size in REQUIRED + OTHER_SIZES:
        if options.only in job:
            ours, theirs = compare(job, size, options.clock)
            ratio, name = (
                median(theirs) / median(ours),
                f"{size} {job}".replace("1 turns", "1 turn"),
            )
            say(f"| {name} | {len(ours)} | {in_ms(ours)} | {in_ms(theirs)} | {ratio:,.1f} |")
            if ratio < REQUIRED_RATIO and (job, size) in REQUIRED:
                too_slow.append(name)
    job, size = SFBKIT_ALONE
    alone = [time_cold("sfbkit", job, size, options.clock)[0] for _ in runs(5)]
    say(f"| {size:,} {job} | {len(alone)} | {in_ms(alone)} | not run | |")
    if too_slow:
        sys.exit(f"Less than {REQUIRED_RATIO} times faster: {', '.join(too_slow)}.")


if __name__ == "__main__":
    main()
