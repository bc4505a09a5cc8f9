"""Rulings as notes, to stand beside their rules."""

from sfbkit.rules import Ruling, Rulings

from .figure import Figure
from .markup import Html, join, tag
from .parts import ruling_anchor, with_rule_links


def ruling_notes(rulings: Rulings, *names: str, chapter: str = "") -> Figure:
    """The named rulings, or all of them. In Jupyter, their rules link to a `chapter`."""
    chosen = [rulings[name] for name in names] or list(rulings)
    notes = join(*(_note(ruling, chapter) for ruling in chosen))
    return Figure(notes, "Rulings: " + ", ".join(ruling.name for ruling in chosen))


def _note(ruling: Ruling, chapter: str) -> Html:
    def linked(text: str) -> Html:
        return with_rule_links(chapter, text)

    links = [join(" ", linked(number)) for number in ruling.rules]
    switch = ruling.other and tag(
        "p",
        tag("strong", "Other reading: "),
        linked(ruling.other),
        " ",
        tag("span.sfb-hint", "Switch: ", tag("code", ruling.name)),
    )
    return tag(
        "div.sfb-ruling",
        tag("p", tag("span.sfb-ruling-mark", "Ruling"), " ", tag("strong", ruling.title), *links),
        tag("p", linked(ruling.default)),
        switch,
        id=ruling_anchor(ruling),
    )
