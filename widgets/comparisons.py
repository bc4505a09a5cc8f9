"""A comparison of two sets of rules, drawn."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from sfbkit.comparison import Comparison, Shift
from sfbkit.differences import Difference

from .charts import chart
from .figure import Figure
from .markup import Child, Html, join, tag
from .parts import columns, note, row, section, stack, stat, table

MOST_LISTED = 12
MOST_CHARTS = 2
MOST_BARS = 5


def comparison_figure(found: Comparison) -> Figure:
    """The counts, a chart of the first odds that move, and the start of each list."""
    spread = [shift for shift in found.moved if len(shift.after) > 2] or found.moved
    charts = [shift_chart(found, shift) for shift in spread[:MOST_CHARTS]]
    charts += [_verdict_bars(found)] if found.verdicts else []
    title = tag("p.sfb-chart-title", found.title)
    more = note("Print the comparison for the whole of each list.")
    parts = title, counts(found), columns(*charts) if charts else None, lists(found, MOST_LISTED)
    return Figure(stack(*parts, more if longest(found) > MOST_LISTED else None), repr(found))


def counts(found: Comparison) -> Html:
    """How much differs."""
    figures = [stat("Differences", len(found.differences))]
    if found.odds:
        figures.append(stat("Odds moved", f"{len(found.moved)} of {len(found.odds)}"))
    if found.ladders(found.after):
        figures.append(stat("Verdicts changed", len(found.verdicts)))
    return tag("div.sfb-counts", row(*figures))


def shift_chart(found: Comparison, shift: Shift) -> Html:
    """One question's odds, with the later ones as bars."""
    return _chart(shift, *found.names)


@lru_cache(maxsize=4)  # most of an editor's taps change neither its chart nor its lists
def _chart(shift: Shift, before: str, after: str) -> Html:
    odds = {after: shift.after, before: shift.before}
    return chart(odds, shift.title, label=shift.label, figures=False).html


@lru_cache(maxsize=4)
def lists(found: Comparison, most: int) -> Html:
    """The first few differences, odds that move, verdicts that change, and flaws."""
    verdicts = [
        Difference(": ".join(filter(None, [each.side, each.ending])), each.before, each.after)
        for each in found.verdicts[:most]
    ]
    odds = [shift.headline() for shift in found.moved[:most]]
    return join(
        _section("What differs", [*map(change, found.differences[:most])], len(found.differences)),
        _section("How the odds move", [*map(change, odds)], len(found.moved)),
        _section("Verdicts that change", [*map(change, verdicts)], len(found.verdicts)),
        _flaws(found, most),
        *(note(why, kind="warning") for why in found.left_out),
    )


def longest(found: Comparison) -> int:
    """The length of the longest list."""
    flaws = len(found.findings[1].flaws) + len(found.mended_flaws)
    return max(flaws, *map(len, (found.moved, found.verdicts, found.differences)))


def change(difference: Difference) -> Html:
    """What changes, and from what to what."""
    what, before, after = difference
    return join(tag("span.sfb-hint", what), " ", tag("span", before, " → ", tag("strong", after)))


def _verdict_bars(found: Comparison) -> Html:
    kinds = Counter(
        f"{v.side}{': ' if v.side else ''}{v.before} → {v.after}" for v in found.verdicts
    ).most_common(MOST_BARS)
    rows = [
        (kind, join(tag("span", n), tag("i", tag("i", style=f"width:{n / kinds[0][1]:.0%}"))))
        for kind, n in kinds
    ]
    return tag("div.sfb-bars", table("The commonest changes of verdict", ["Change", "Cases"], rows))


def _flaws(found: Comparison, most: int) -> Html | None:
    new = set(found.new_flaws)
    kept = [words for words in map(str, found.findings[1].flaws) if words not in new]
    kinds = {"New": found.new_flaws, "Mended": found.mended_flaws, "As before": kept}
    flaws = [(kind, words) for kind, each in kinds.items() for words in each]
    entries = [tag("span", tag("strong", f"{kind}: "), words) for kind, words in flaws[:most]]
    return _section("Flaws in the ladders", entries, len(flaws))


def _section(title: str, entries: Sequence[Child], total: int) -> Html | None:
    more = note(f"And {total - len(entries):,} more.") if total > len(entries) else None
    listed = tag("ul.sfb-changes", *(tag("li", entry) for entry in entries))
    return section(title, listed, more) if entries else None
