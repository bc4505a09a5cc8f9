"""Where the static site stores a panel's changes; see docs/save-format.md."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from sfbkit import RuleError, parse, saves

from . import storage

FORMAT = 1
Changes = dict[str, Any]


class Versions:
    """One panel's changes. Each version has its own name, so no failure or other tab spoils one."""

    def __init__(self, panel: str, origin: str, on_news: Callable[[], None]) -> None:
        self.own: list[str] = []  # oldest first
        self.failure = ""
        self.storage = storage.open_default()
        self._on_news = on_news
        self._family, self._origin = f"edits_{panel}_", f"edits_{panel}_{origin}"
        *_, cell = made = storage.panels_by_cell
        twins = sum(each._origin == self._origin for at in made if at <= cell for each in made[at])
        made[cell].append(self)
        self._prefix = f"{self._origin}-{twins}_"

    def reopen(self, apply: Callable[[Changes], None]) -> None:
        """Go on from the last changes to this panel. Any that fail are left among the others."""
        for name in self.others():
            if name.startswith(self._prefix):
                with suppress(RuleError):
                    self.take(name, apply)
                return

    def take(self, name: str, apply: Callable[[Changes], None]) -> None:
        """Go on from another set of changes. The present one stays, among the others."""
        if name not in self.others():
            raise RuleError("Those changes are no longer kept.")
        document = {}
        with suppress(RuleError):
            document = parse.record(saves.read_json(self.storage.read(name)), "The changes")
        if document.get("sfbkit_edits") != FORMAT:
            raise RuleError("Those changes are damaged, or are from a newer edition of the book.")
        replaced = parse.items(document.get("replaces", []), "The earlier versions")
        apply(document)
        self.own = [*(old for old in self.others() if old in replaced), name]

    def write(self, changes: Changes) -> None:
        """Store these in place of the last."""
        if not changes:
            self.delete(self.own)
            return
        name = f"{self._prefix}{time.strftime('%Y-%m-%d-%H-%M')}_{os.urandom(3).hex()}"
        text = json.dumps({"sfbkit_edits": FORMAT, **changes, "replaces": self.own})
        self.own = [*self.own, name]
        self.storage.append(name, 0, text, partial(self._written, name))

    def delete(self, names: list[str]) -> None:
        """Remove versions for good."""
        self.own = [name for name in self.own if name not in names]
        for name in {*names} & {*self.storage.names()}:
            self.storage.delete(name)

    def others(self) -> dict[str, str]:
        """When each set of changes that no panel on this page shows was made, the latest first."""
        panels = [self, *(each for made in storage.panels_by_cell.values() for each in made)]
        shown = {name for each in panels for name in each.own}
        names = [n for n in self.storage.names() if n.startswith(self._family) and n not in shown]
        stamps = (name.split("_")[-2] for name in names)
        return {n: f"{at[:10]} {at[11:13]}:{at[14:]}" for n, at in zip(names, stamps, strict=True)}

    def _written(self, name: str, error: OSError | None) -> None:
        if name in self.own:
            self.delete([name] if error else self.own[: self.own.index(name)])
        before, self.failure = self.failure, str(error or "")
        if self.failure != before:
            self._on_news()
