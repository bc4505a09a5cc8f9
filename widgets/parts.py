"""Pieces that panels and figures share. Fields that take typing are methods of Panel."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from sfbkit.parse import percent as percent
from sfbkit.rules import Ruling

from .markup import Attribute, Child, Html, join, tag

# A scenario's rule is SM1.45, or in a draft SHxxx.432 or SM___.453. The base game's is S3.2.
RULE_NUMBER = r"\b[A-Z]{2,3}(?:\d+|xxx|___)\.(?:\d+|X)\b"
_RULE_NUMBER = re.compile(f"({RULE_NUMBER})")

Options = Mapping[str, Child] | Iterable[str]


def button(
    label: Child, action: str, value: Child = None, *, kind: str = "", **attributes: Attribute
) -> Html:
    """A button that calls its panel's `do_<action>(value)`. Kinds: primary, quiet, danger."""
    element = f"button.sfb-button.sfb-{kind}" if kind else "button.sfb-button"
    return tag(element, label, type="button", data_do=action, data_value=value, **attributes)


def file_button(label: str, action: str, most_bytes: int, **attributes: Attribute) -> Html:
    """A button that has the reader choose a file, and calls `do_<action>(contents)`."""
    picker = tag("input", type="file", name=action, data_limit=most_bytes, **attributes)
    return tag("label.sfb-button.sfb-file", label, picker)


def asking_button(label: str, action: str, value: str, asked: bool, kind: str = "quiet") -> Html:
    """A button that destroys something. Its first tap only asks, after which it is `asked`."""
    label, kind = (f"{label} for good", "danger") if asked else (label, kind)
    return button(label, action, value, kind=kind)


def labelled(options: Options) -> Mapping[str, Child]:
    """Each option's label. Options that are only listed are their own labels."""
    return options if isinstance(options, Mapping) else {each: each for each in options}


def choices(label: str, action: str, options: Options, chosen: str | None) -> Html:
    """A labelled set of buttons, one of them pressed. `options` may map values to labels."""
    buttons = [
        button(text, action, value, aria_pressed=value == chosen)
        for value, text in labelled(options).items()
    ]
    return tag("fieldset.sfb-choices", tag("legend", label), tag("div.sfb-options", *buttons))


def row(*children: Child) -> Html:
    """Things side by side, wrapping when there is no room."""
    return tag("div.sfb-row", *children)


def stack(*children: Child) -> Html:
    """Things one above another."""
    return tag("div.sfb-section", *children)


def bullets(items: Iterable[Child]) -> Html:
    """A plain list."""
    return tag("ul", *(tag("li", item) for item in items))


def columns(*children: Child) -> Html:
    """Equal columns on a wide screen, and a stack on a phone."""
    return tag("div.sfb-columns", *children)


def section(title: str, *children: Child, key: str = "") -> Html:
    """A titled part of a panel. With a `key`, it stays the same part when its title changes."""
    parts = tag("p.sfb-heading", title), *children
    return tag("div.sfb-section", *parts, role="group", aria_label=title, data_key=key or title)


def folded(title: str, *children: Child) -> Html:
    """A part that opens on request, and stays as the reader leaves it."""
    return tag("details.sfb-folded", tag("summary", title), stack(*children), data_key=title)


def note(*children: Child, kind: str = "hint") -> Html:
    """A line of explanation. Kinds: hint, info, warning."""
    return tag(f"p.sfb-{kind}", *children)


def stat(label: Child, value: Child) -> Html:
    """A headline figure with its name."""
    return tag("div.sfb-stat", tag("span", label), " ", tag("strong", value))


def die(face: int) -> Html:
    """A die showing its number."""
    return tag("span.sfb-die", face)


def heading_row(headings: Iterable[Child]) -> Html:
    """The row that heads a table's columns."""
    return tag("tr", *(tag("th", heading, scope="col") for heading in headings))


def table(
    caption: Child,
    headings: Sequence[Child],
    rows: Iterable[Sequence[Child]],
    *,
    current: tuple[int, int] | None = None,
    **attributes: Attribute,
) -> Html:
    """A table whose first cell heads each row. It scrolls sideways if it cannot fit.

    `current` picks out a cell by its row and column, counted from 0 without the headings.
    """
    body = []
    for down, (first, *rest) in enumerate(rows):
        cells = [
            tag("td", cell, aria_current=True) if (down, across) == current else tag("td", cell)
            for across, cell in enumerate(rest)
        ]
        body.append(tag("tr", tag("th", first, scope="row"), *cells))
    title = None if caption is None else tag("caption", caption)
    parts = title, tag("thead", heading_row(headings)), tag("tbody", *body)
    return tag("div.sfb-scroll", tag("table.sfb-table", *parts, **attributes), tabindex=0)


def progress(label: str, done: int, total: int) -> Html:
    """A progress bar."""
    bar = tag("progress", value=done, max=total)
    return tag("label.sfb-progress", f"{label}: {done:,} of {total:,}", bar)


def rule_anchor(number: str) -> str:
    """The id of a rule on its page: SM1.45 is at `rule-sm1-45`, and SHxxx.432 at `rule-432`."""
    scenario, _, rule = number.lower().rpartition(".")
    return f"rule-{scenario}-{rule}" if scenario[-1:].isdigit() else f"rule-{rule}"


def with_rule_links(chapter: str = "", text: str | None = None) -> Html:
    """Text whose rule numbers open a `chapter` in Jupyter. Give the text alone if none is known.

    The site needs no chapter: it links every rule of the book, wherever it is mentioned.
    """
    if text is None:
        chapter, text = "", chapter
    pieces = enumerate(_RULE_NUMBER.split(text))
    return join(*(rule_link(chapter, piece) if place % 2 else piece for place, piece in pieces))


def rule_link(chapter: str = "", number: str | None = None) -> Html:
    """One rule's number, as `with_rule_links` gives it."""
    if number is None:
        chapter, number = "", chapter
    if not (chapter and _RULE_NUMBER.fullmatch(number)):
        return tag("span", number)
    return tag("a.sfb-rule", number, href=f"{chapter}.ipynb#{rule_anchor(number)}")


def ruling_anchor(ruling: Ruling) -> str:
    """The id of a ruling's note. Its first rule tells it from another scenario's of that name."""
    return re.sub(r"[\W_]+", "-", " ".join(["ruling", ruling.name, *ruling.rules[:1]])).lower()


def ruling_link(ruling: Ruling, words: str) -> Html:
    """Words that, on the site, open this ruling."""
    return tag("span", words, data_ruling=ruling_anchor(ruling))


def other_reading(ruling: Ruling, worded: Callable[[str], str] = str) -> Html:
    """The hint beside a ruling's switch."""
    return join(ruling_link(ruling, "Other reading"), ": ", worded(ruling.other or ""))


def report(*children: Child) -> Html:
    """An account of a finished game, with buttons to copy and to print it."""
    copy = tag("button.sfb-button", "Copy report", type="button", data_report="copy")
    to_paper = tag("button.sfb-button", "Print report", type="button", data_report="print")
    return stack(tag("div.sfb-report", *children), row(copy, to_paper))
