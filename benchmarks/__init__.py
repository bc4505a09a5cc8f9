"""Benchmarks, each of which prints Markdown tables and fails if it misses a target."""

import os


def runs(usual: int) -> range:
    """The repeats of a measurement. `make bench RUNS=1` changes them all."""
    return range(int(os.environ.get("RUNS") or usual))
