"""Give compiled modules their docstrings back, when a reader asks for help with them."""

import marshal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from . import imports

Docstrings = dict[str, dict[str, str]]  # by module, and by the dotted name within it
_files: dict[str, Docstrings] = {}


def restore(thing: Any) -> None:
    """Do so for every imported module that was packed with the one that `thing` is from."""
    from late_modules import DOCSTRINGS

    module = thing.__name__ if type(thing) is type(sys) else getattr(thing, "__module__", "")
    wanted = DOCSTRINGS.get(str(module).partition(".")[0])
    for file in {imports.OUR_DOCSTRINGS, wanted or imports.OUR_DOCSTRINGS}:
        if file not in _files:
            _files[file] = marshal.loads(imports.unpacked(file, "Help"))
        for name in _files[file].keys() & sys.modules.keys():
            texts = _files[file].pop(name)
            for path, value in members(sys.modules[name]):
                if path in texts:
                    with suppress(AttributeError, TypeError):  # one from C has its own
                        value.__doc__ = texts[path]


def members(holder: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """A module or class, and the functions and classes in it, each with its dotted name."""
    yield path, holder
    for name, value in list(vars(holder).items()):
        inside = f"{path}.{name}".lstrip(".")
        if isinstance(value, type):
            if value.__qualname__ == inside:
                yield from members(value, inside)
        elif isinstance(value, classmethod | staticmethod):
            yield inside, value.__func__
        elif callable(value) or hasattr(type(value), "__get__"):
            yield inside, value
