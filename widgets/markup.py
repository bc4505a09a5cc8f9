"""Build HTML and SVG in which plain text is always escaped."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

_VOID_ELEMENTS = frozenset({"br", "col", "hr", "input"})


class Html(str):
    """Finished markup. Any other string given to `tag` is text, and is escaped."""

    __slots__ = ()


Child = str | int | None
Attribute = str | int | float | bool | None


def join(*children: Child) -> Html:
    """Children side by side. None is left out."""
    return Html(_joined(children))


def tag(element: str, /, *children: Child, **attributes: Attribute) -> Html:
    """One element. A name after a dot is a class, and `data_do` is written `data-do`.

    >>> tag("p.note", "1 < 2", data_key="sum", hidden=True, title=None)
    '<p class="note" data-key="sum" hidden>1 &lt; 2</p>'
    """
    opening, closing = _ends(element)
    for key, value in attributes.items():
        if value is None:
            continue
        if value is True or value is False:
            opening += _flag(key, value)
        else:
            opening += f' {_spelled(key)}="{escape(str(value))}"'
    return Html(f"{opening}>{_joined(children)}{closing}")


def option_tags(labels: Mapping[str, Child], chosen: str) -> Html:
    """A menu's options, by value. This is `tag` written out, as a form can have a hundred.

    >>> option_tags({"a": "<1", "b": 2}, "b")
    '<option value="a">&lt;1</option><option value="b" selected>2</option>'
    """
    entries = [
        f'<option value="{escape(str(value))}"{" selected" if str(value) == chosen else ""}>'
        f"{label if type(label) is Html else escape(str(label))}</option>"
        for value, label in labels.items()
    ]
    return Html("".join(entries))


def _joined(children: tuple[Child, ...]) -> str:
    return "".join([c if type(c) is Html else escape(str(c)) for c in children if c is not None])


# A panel spells the same few names hundreds of times in a tap.
@lru_cache(maxsize=512)
def _ends(element: str) -> tuple[str, str]:
    name, _, classes = element.partition(".")
    opening = f'<{name} class="{escape(classes.replace(".", " "))}"' if classes else f"<{name}"
    return opening, "" if name in _VOID_ELEMENTS else f"</{name}>"


@lru_cache(maxsize=512)
def _spelled(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


def _flag(key: str, value: bool) -> str:
    if key.startswith("aria_"):
        return f' {_spelled(key)}="{"true" if value else "false"}"'
    return f" {_spelled(key)}" if value else ""
