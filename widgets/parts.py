"""Pieces that panels and figures share. Fields that take typing are methods of Panel."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from .markup import Attribute, Child, Html, join, tag

# Neither scenario was given a number, so the rules are printed as SHxxx.432 and SM___.453.
RULE_NUMBER = r"\b[A-Z]{2}(?:xxx|___)\.(?:\d+|X)\b"


@lru_cache(maxsize=1024, typed=True)
def button(
    label: Child, action: str, value: Child = None, *, kind: str = "", **attributes: Attribute
) -> Html:
    """A button that calls its panel's `do_<action>(value)`. Kinds: primary, quiet, danger."""
    element = f"button.sfb-button.sfb-{kind}" if kind else "button.sfb-button"
    return tag(element, label, type="button", data_do=action, data_value=value, **attributes)


def choices(label: str, action: str, options: Mapping[str, Child], chosen: str | None) -> Html:
    """A labelled set of buttons, one of them pressed. `options` maps each value to its label."""
    buttons = [
        button(text, action, value, aria_pressed=value == chosen) for value, text in options.items()
    ]
    return tag("fieldset.sfb-choices", tag("legend", label), tag("div.sfb-options", *buttons))


def row(*children: Child) -> Html:
    """Things side by side, wrapping when there is no room."""
    return tag("div.sfb-row", *children)


def columns(*children: Child) -> Html:
    """Equal columns on a wide screen, and a stack on a phone."""
    return tag("div.sfb-columns", *children)


def section(title: str, *children: Child, key: str = "") -> Html:
    """A titled part of a panel. With a `key`, it stays the same part when its title changes."""
    parts = tag("p.sfb-heading", title), *children
    return tag("div.sfb-section", *parts, role="group", aria_label=title, data_key=key or title)


def folded(title: str, *children: Child) -> Html:
    """A part that opens on request, and stays as the reader leaves it."""
    body = tag("div.sfb-section", *children)
    return tag("details.sfb-folded", tag("summary", title), body, data_key=title)


def note(*children: Child, kind: str = "hint") -> Html:
    """A line of explanation. Kinds: hint, info, warning."""
    return tag(f"p.sfb-{kind}", *children)


def stat(label: Child, value: Child) -> Html:
    """A headline figure with its name."""
    return tag("div.sfb-stat", tag("span", label), " ", tag("strong", value))


def die(face: int) -> Html:
    """A die showing its number."""
    return tag("span.sfb-die", face)


def table(caption: Child, headings: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Html:
    """A table whose first cell heads each row. It scrolls sideways if it cannot fit."""
    head = tag("thead", tag("tr", *(tag("th", heading, scope="col") for heading in headings)))
    body = [
        tag("tr", tag("th", first, scope="row"), *(tag("td", cell) for cell in rest))
        for first, *rest in rows
    ]
    grid = tag("table.sfb-table", tag("caption", caption), head, tag("tbody", *body))
    return tag("div.sfb-scroll", grid, tabindex=0)


def progress(label: str, done: int, total: int) -> Html:
    """A progress bar."""
    bar = tag("progress", value=done, max=total)
    return tag("label.sfb-progress", f"{label}: {done:,} of {total:,}", bar)


def percent(chance: Fraction) -> str:
    """A chance as a percentage that never rounds to impossible or to certain."""
    ways, whole = chance.as_integer_ratio()
    if 0 < 1000 * ways < whole:
        return "<0.1%"
    if 0 < 1000 * (whole - ways) < whole:
        return ">99.9%"
    return f"{ways / whole:.1%}".replace(".0%", "%")


def rule_anchor(number: str) -> str:
    """The id of a rule on its chapter's page: SHxxx.432 is at `rule-432`."""
    return f"rule-{number.rpartition('.')[2].lower()}"


def rule_link(chapter: str, number: str) -> Html:
    """A rule's number, linked to its text in a chapter, or with no chapter on this same page."""
    page = f"{chapter}.html" if chapter else ""
    return tag("a.sfb-rule", number, href=f"{page}#{rule_anchor(number)}")


@lru_cache(maxsize=256)
def with_rule_links(chapter: str, text: str) -> Html:
    """Text in which each rule number is a link."""
    pieces = enumerate(re.split(f"({RULE_NUMBER})", text))
    return join(*(rule_link(chapter, piece) if place % 2 else piece for place, piece in pieces))


def report(*children: Child) -> Html:
    """An account of a finished game, with buttons to copy and to print it."""
    copy = tag("button.sfb-button", "Copy report", type="button", data_report="copy")
    to_paper = tag("button.sfb-button", "Print report", type="button", data_report="print")
    return tag("div.sfb-section", tag("div.sfb-report", *children), row(copy, to_paper))
