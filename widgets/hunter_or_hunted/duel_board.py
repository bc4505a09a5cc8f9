"""What either phone draws from a game's public facts: the turn, the fuel, the seal and the end."""

from sfbkit.hunter_or_hunted.kzinti_copy import KzintiCopy
from sfbkit.hunter_or_hunted.report import describe_options, describe_terms
from sfbkit.hunter_or_hunted.rules import Rules
from sfbkit.hunter_or_hunted.setup import Terms
from sfbkit.hunter_or_hunted.state import Public
from sfbkit.parse import number

from ..markup import Child, Html, join, tag
from ..parts import bullets, columns, folded, note, row, section, stat, table
from . import linked
from .verdicts import verdicts

MOST_PIPS = 6
TRACK = 10  # turns shown at once


def heading(title: str, whose: str, *, secret: bool = False) -> Html:
    """The stage or the turn, and under it whose view this is."""
    return join(tag("span", title), " ", tag("small.sfb-duel-whose", whose, data_secret=secret))


def stage(public: Public) -> str:
    """How far the game has come, in a word or two."""
    return "Verdict" if public.finish else f"Turn {public.turn}" if public.seal else "Arm"


def fuel_gauge(public: Public) -> Html:
    """The fast turns used, with a pip for each that is allowed."""
    used, allowed = len(public.fast_turns), public.terms.fuel.turns
    pips = [tag("i", data_used=n < used) for n in range(allowed if allowed <= MOST_PIPS else 0)]
    drawn = tag("span.sfb-duel-pips", *pips, aria_hidden=True, data_dry=public.out_of_fuel)
    return stat("Fast turns used", join(f"{used} of {allowed}", drawn))


def fuel_warning(public: Public) -> Html | None:
    """The warning that comes before one fast turn too many, or after it."""
    dry = f"The {public.terms.raider} is out of fuel: a Tactical Loss at best."
    warning = dry if public.out_of_fuel else public.fuel_warning
    return note(warning, " ", linked("SHxxx.45"), kind="warning") if warning else None


def figures(public: Public) -> Html:
    """The turn and the fuel, large enough to read across a table."""
    return tag("div.sfb-duel-figures", row(stat("Turn", public.turn), fuel_gauge(public)))


def standing(public: Public, rules: Rules, about_seal: str = "") -> Html:
    """All else that both players know while they fight."""
    if not public.seal:
        return agreed(public, rules)
    seal = join(seal_digits(public.seal), note(about_seal) if about_seal else None)
    return join(
        section(public.terms.worded("The Klingon's seal"), seal),
        agreed(public, rules),
        _track(public),
    )


def page(key: str, *children: Child) -> Html:
    """A board that is read or filled in, and so wants width. A new `key` starts at its top."""
    return tag("div.sfb-section.sfb-duel-page", *children, data_key=key)


def agreed(public: Public, rules: Rules) -> Html:
    """The terms and the options."""
    terms, options = public.terms, public.options
    bought = f"{terms.pursuer_side} options: {number(options.total)} BPV"
    return columns(terms_agreed(terms, rules), section(bought, bullets(describe_options(options))))


def terms_agreed(terms: Terms, rules: Rules) -> Html:
    """What the players agreed at the start."""
    return section("Terms", bullets(map(linked, describe_terms(terms, rules))))


def seal_digits(seal: str) -> Html:
    """A digest in groups of four, sixteen characters to a part."""
    groups = [seal[at : at + 4] for at in range(0, len(seal), 4)]
    parts = [tag("span", " ".join(groups[at : at + 4]), " ") for at in range(0, len(groups), 4)]
    return tag("p.sfb-duel-seal", *parts)


def outcome(copy: KzintiCopy) -> Html:
    """Both verdicts, and the supplies that they follow from."""
    result = copy.result
    return join(
        verdicts(result, room=False, worded=copy.table.terms.worded),
        tag("p", "Scored at BPVSE ", tag("strong", number(result.bpvse)), "."),
    )


def revealed_load(copy: KzintiCopy) -> Html:
    """Each drone as it was sealed, and the line to hash."""
    reveal = copy.require_reveal()
    drones = [
        (d.number, d.kind.name, number(d.kind.cost), d.place, "spent" * (d.number in reveal.spent))
        for d in reveal.drones(copy.table.terms)
    ]
    return folded(
        "The load, revealed",
        tag("p", f"The raider began with {reveal.mines}."),
        table("Drones", ("No.", "Kind", "Cost", "Began in", "Fate"), drones) if drones else None,
        note("To check it yourself, give this line to any SHA-256 tool:"),
        tag("p.sfb-duel-sealed", copy.revealed),
    )


def _track(public: Public) -> Html:
    """The latest turns, with the fast ones marked. It shows only where there is room."""
    first = public.turn - (public.turn - 1) % TRACK
    cells = [
        tag(
            "li",
            turn,
            join(" ", tag("small", "fast")) if turn in public.fast_turns else None,
            aria_current="step" if turn == public.turn else None,
        )
        for turn in range(first, first + TRACK)
    ]
    return tag("ol.sfb-duel-track", *cells, aria_label="Turns")
