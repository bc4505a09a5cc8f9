"""How every benchmark prints its figures."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table. With WRITE set, it replaces the page's of the same first heading."""
    lines = headings, ["---"] * len(headings), *rows
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    print(table, flush=True)
    if os.environ.get("WRITE"):
        old = rf"(?<!\|\n)^\| {re.escape(headings[0])} \|.*\n(?:\|.*\n)*"
        page, found = re.subn(old, lambda _: table, PAGE.read_text("utf-8"), flags=re.MULTILINE)
        PAGE.write_text(page if found else f"{page}\n{table}", "utf-8")


def spread(samples: Sequence[float]) -> str:
    """The median, then the least and the most."""
    middle, least, most = (
        f"{figure:,.0f}" if figure >= 100 else f"{figure:#.3g}"
        for figure in (median(samples), min(samples), max(samples))
    )
    return middle if least == most else f"{middle} ({least}–{most})"
