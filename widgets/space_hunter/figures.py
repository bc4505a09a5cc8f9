"""The Space Hunter's tables and set-up map, drawn from the library's own rules."""

from collections.abc import Sequence

from sfbkit import Direction, moves_on, parse
from sfbkit.dice import FACES
from sfbkit.parse import counted
from sfbkit.space_hunter.chart import MCIDS_TARGETS
from sfbkit.space_hunter.odds import jumps
from sfbkit.space_hunter.rules import Rules, damage_for_kill_roll, damage_to_kill
from sfbkit.space_hunter.setup import HUNTER_HEX, SHIP_HEX

from ..figure import Figure, table_figure
from ..hexmap import Marker, Zone, set_up_figure
from ..markup import tag
from ..parts import columns, note, percent, row, stack, table
from ..tables import worded_table
from .attack_chart import CAPTION, dice_heading, heat_map

SAMPLE_BPVS = (75, 100, 125, 150, 175, 200)
MAX_SAMPLES = 100
LOG_TURNS = 8


def set_up_map(*, rules: Rules | None = None) -> Figure:
    """(SM___.2) The ship, the hunter and the hexes that it can attack."""
    reach = Rules.given(rules).attack_range
    markers = [
        Marker(SHIP_HEX, "Your cruiser", mark="C"),
        Marker(HUNTER_HEX, "Space Hunter", shape="monster", tone="foe", mark="H"),
    ]
    caption = (
        f"The range is {SHIP_HEX.range_to(HUNTER_HEX)}. "
        f"The outline holds every hex within {reach} of the hunter, where it attacks."
    )
    return set_up_figure(markers, caption, zones=[Zone(HUNTER_HEX, reach)], shape=1.6)


def impulse_table(*, rules: Rules | None = None) -> Figure:
    """(SM___.441) The impulse chart, for each speed that the dice can give."""
    rows = [
        (speed, percent(chance), ", ".join(map(str, moves_on(speed))))
        for speed, chance in jumps(rules=rules).items()
    ]
    dice = dice_heading(Rules.given(rules).speed_dice)
    return table_figure("When the hunter jumps", (dice, "Chance", "Impulses"), rows)


def direction_table() -> Figure:
    """(SM___.442) The direction for each die."""
    return table_figure(
        "Direction of a jump", ("Die", *FACES), [("Direction", *map(str, Direction))]
    )


def attack_table(*, rules: Rules | None = None) -> Figure:
    """(SM___.453) The attack chart."""
    chart = Rules.given(rules).fitted_chart
    return Figure(heat_map(chart), table_figure(CAPTION, chart.jumps, chart.rows).text)


def mcids_table(*, rules: Rules | None = None) -> Figure:
    """(SM___.454) What one MCIDS shot does."""
    mcids = Rules.given(rules).mcids
    headings = [
        f"{target.capitalize()}{'*' if target in mcids.unconfirmed else ''}"
        for target in MCIDS_TARGETS
    ]
    shot = worded_table(
        mcids,
        "One MCIDS shot",
        ["Die", *headings],
        lambda row: [mcids.effect(target, row.totals[0]) for target in MCIDS_TARGETS],
    )
    limits = (
        f"It reaches {counted(mcids.range, 'hex')}*, and fires once each at up to "
        f"{counted(mcids.shots, 'target')} in an impulse*. "
        "A second crippling destroys a shuttle*. "
        "*Check against your rulebook."
    )
    return _with_footnote(shot, limits)


def kill_roll_table(*, rules: Rules | None = None) -> Figure:
    """(SM___.5) The damage in one impulse that earns each kill roll after the first."""
    lengths = Rules.given(rules).fitted_chart.jumps
    needed = [damage_for_kill_roll(hexes, rules=rules) for hexes in lengths]
    return table_figure(
        "Damage in one impulse for a later kill roll", ("Hexes", *lengths), [("Damage", *needed)]
    )


def research_table(*, rules: Rules | None = None) -> Figure:
    """(SM___.62) The monster table of the base game."""
    research = Rules.given(rules).research
    findings = worded_table(
        research,
        "What research finds (S6.1)",
        ["Die", "Finding"],
        lambda row: [research.describe(*row.results).capitalize()],
    )
    return _with_footnote(findings, "Check against your rulebook.")


def ship_size_table(
    bpvs: Sequence[parse.Number] = SAMPLE_BPVS, *, rules: Rules | None = None
) -> Figure:
    """(SM___.7) N for some values of V."""
    values = [parse.amount(bpv, "BPV") for bpv in parse.items(bpvs, "The BPVs", MAX_SAMPLES)]
    needed = [damage_to_kill(value, rules=rules) for value in values]
    return table_figure(
        "Total damage for the first kill roll", ("V", *map(parse.number, values)), [("N", *needed)]
    )


def hunter_log(*, rules: Rules | None = None) -> Figure:
    """A blank record of one hunter, with a box for every jump that a turn can have."""
    speed = Rules.given(rules).speed_dice
    boxes = range(1, speed.totals[-1] + 1)
    headings = ("Turn", dice_heading(speed), *boxes, "Fired at", "Total damage", "Kill rolls")
    rows = [(turn, *[None] * (len(headings) - 1)) for turn in range(1, LOG_TURNS + 1)]
    blanks = [tag("span", f"{name} ________") for name in ("V", "N", "Strength at set-up")]
    how = note("Write each jump in its box as a direction and a distance, such as C4.")
    html = tag(
        "div.sfb-section.sfb-hunter-log", table("Hunter log", headings, rows), row(*blanks, how)
    )
    return Figure(html, f"Hunter log: {LOG_TURNS} turns of {len(boxes)} jumps")


def play_aid(*, rules: Rules | None = None) -> Figure:
    """Every table and a blank log, laid out for one sheet of paper."""
    sides = (
        [impulse_table(rules=rules), direction_table(), mcids_table(rules=rules)],
        [draw(rules=rules) for draw in (attack_table, kill_roll_table, research_table)],
    )
    log = hunter_log(rules=rules)
    stacks = [stack(*(figure.html for figure in side)) for side in sides]
    html = tag("div.sfb-section.sfb-hunter-aid", columns(*stacks), log.html)
    return Figure(html, "\n".join(figure.text for figure in (*sides[0], *sides[1], log)))


def _with_footnote(figure: Figure, footnote: str) -> Figure:
    html = tag("div.sfb-footnoted", figure.html, note(footnote))
    return Figure(html, f"{figure.text}\n{footnote}")
