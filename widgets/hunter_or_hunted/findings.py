"""What examining the victory conditions turns up, as figures."""

from collections import Counter

from sfbkit.hunter_or_hunted.clauses import Level
from sfbkit.hunter_or_hunted.outcomes import changed_by, outcomes
from sfbkit.hunter_or_hunted.rules import Rules

from ..figure import Figure, table_figure
from ..ladders import findings_list as findings_list
from ..markup import tag
from ..parts import table
from .verdicts import initials


def level_pairs(rules: Rules | None = None) -> Figure:
    """How many outcomes give each pair of levels."""
    klingon, kzinti = Rules.given(rules).ladders
    counts = Counter((each.klingon, each.kzinti) for each in outcomes(rules))
    best_first = list(reversed(Level))
    headings = [tag("abbr", initials(n), title=n) for n in map(kzinti.name_of, best_first)]
    rows = [
        [klingon.name_of(level), *(counts[level, other] or "·" for other in best_first)]
        for level in best_first
    ]
    caption = "Outcomes by Klingon level (down) and Kzinti level (across)"
    html = tag("div.sfb-level-pairs", table(caption, ["Klingon", *headings], rows))
    return Figure(html, "\n".join(" ".join(map(str, line)) for line in rows))


def ruling_effects(rules: Rules | None = None) -> Figure:
    """For each switch, the number of outcomes and of pairs of conditions that it alters."""
    changes = {name: changed_by(name, rules) for name in Rules.given(rules).alternatives}
    rows = [
        (f"“{Rules.rulings[name].title}” ({name})", len(found), len({o[:2] for o in found}))
        for name, found in sorted(changes.items(), key=lambda change: -len(change[1]))
    ]
    caption = f"What the other reading changes, of {len(outcomes(rules))} outcomes"
    return table_figure(caption, ["Ruling (switch)", "Outcomes", "Pairs of ships"], rows)
