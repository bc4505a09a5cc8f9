"""Build HTML and SVG in which plain text is always escaped."""

from functools import lru_cache
from html import escape

_VOID_ELEMENTS = frozenset({"br", "col", "hr", "input"})
_MAX_CACHED_CHARACTERS = 2_000_000
_cached_characters = 0


class Html(str):
    """Finished markup. Any other string given to `tag` is text, and is escaped."""

    __slots__ = ()


Child = str | int | None
Attribute = str | int | float | bool | None


def join(*children: Child) -> Html:
    """Children side by side. None is left out."""
    parts = [c if isinstance(c, Html) else escape(str(c)) for c in children if c is not None]
    return Html("".join(parts))


# Most of a panel is the same after a tap, so most of its tags come straight from the cache.
@lru_cache(maxsize=None, typed=True)
def tag(element: str, /, *children: Child, **attributes: Attribute) -> Html:
    """One element. A name after a dot is a class, and `data_do` is written `data-do`.

    >>> tag("p.note", "1 < 2", data_key="sum", hidden=True, title=None)
    '<p class="note" data-key="sum" hidden>1 &lt; 2</p>'
    """
    opening, closing = _ends(element, **attributes)
    markup = Html(f"{opening}{join(*children)}{closing}" if closing else opening)
    _count_as_cached(len(markup))
    return markup


@lru_cache(maxsize=None, typed=True)
def _ends(element: str, /, **attributes: Attribute) -> tuple[str, str]:
    """The opening and the closing tag, which stay the same when only the children change."""
    name, _, classes = element.partition(".")
    opening = f'{name} class="{escape(classes.replace(".", " "))}"' if classes else name
    for key, value in attributes.items():
        key = key.rstrip("_").replace("_", "-")
        if isinstance(value, bool) and key.startswith("aria-"):
            value = str(value).lower()
        if value is True:
            opening += f" {key}"
        elif value is not None and value is not False:
            opening += f' {key}="{escape(str(value))}"'
    return f"<{opening}>", "" if name in _VOID_ELEMENTS else f"</{name}>"


def _count_as_cached(characters: int) -> None:
    """Bound the cache by its size, as one entry may be a whole panel."""
    global _cached_characters
    _cached_characters += characters
    if _cached_characters > _MAX_CACHED_CHARACTERS:
        tag.cache_clear()
        _ends.cache_clear()
        _cached_characters = 0
