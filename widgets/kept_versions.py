"""Where the static site stores a panel's changes; see docs/save-format.md."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sfbkit import RuleError, parse, saves

from . import storage
from .kept_texts import KeptTexts

FORMAT = 1
Changes = dict[str, Any]


class Versions(KeptTexts):
    """One panel's changes."""

    def __init__(self, panel: str, origin: str, on_news: Callable[[], None]) -> None:
        super().__init__(storage.open_default(), on_news)
        self.own: list[str] = []  # the last version, and any that it has yet to replace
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
        document = self._document(name)
        if document.get("sfbkit_edits") != FORMAT:
            raise RuleError("Those changes are damaged, or are from a newer edition of the book.")
        replaced = parse.items(document.get("replaces", []), "The earlier versions")
        apply(document)
        self.own = [*(old for old in self.others() if old in replaced), name]

    def keep(self, changes: Changes) -> None:
        """Store these in place of the last."""
        replaced, self.own = [name for name in self.names(self._family) if name in self.own], []
        if not changes:
            self.delete(*replaced)
            return
        name = f"{self._prefix}{time.strftime('%Y-%m-%d-%H-%M')}_{os.urandom(3).hex()}"
        text = json.dumps({"sfbkit_edits": FORMAT, **changes, "replaces": replaced})
        self.own = [*replaced, name]
        self.write(name, text, replaced)

    def set_aside(self, edits: Changes) -> None:
        """Leave the last version, with these edits, among the others, unless one has them too."""
        if all(self._document(name).get("edits") != edits for name in self.others()):
            self.own = []

    def others(self) -> dict[str, str]:
        """When each set of changes that no panel on this page shows was made, the latest first."""
        panels = [self, *(each for made in storage.panels_by_cell.values() for each in made)]
        shown = {name for each in panels for name in each.own}
        names = [name for name in self.names(self._family) if name not in shown]
        stamps = (name.split("_")[-2] for name in names)
        return {n: f"{at[:10]} {at[11:13]}:{at[14:]}" for n, at in zip(names, stamps, strict=True)}

    def _document(self, name: str) -> Changes:
        try:
            return parse.record(saves.read_json(self.read(name)), "The changes")
        except RuleError:
            return {}
