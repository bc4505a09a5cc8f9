"""On the static site, keep what is entered and not yet sent; see docs/save-format.md."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from numbers import Real
from typing import TYPE_CHECKING, Any

from sfbkit import RuleError, parse, saves
from sfbkit.records import plain

from . import storage
from .kept_texts import KeptTexts

if TYPE_CHECKING:
    from .panel import Panel

FORMAT = 1


class KeptEntries:
    """One panel's typing in forms, and its choices for the next game.

    Those in a game and those outside one are stored apart. A reload opens the last game, and a
    set-up that it interrupted comes back at New game.
    """

    def __init__(self, panel: "Panel", given: Mapping[str, object]) -> None:
        self._panel, self._texts = panel, KeptTexts(storage.open_default())
        # A cell that is edited to give other values has the last word.
        simple = {n: v for n, v in given.items() if isinstance(v, str | Real)}
        *_, cell = storage.panels_by_cell
        self._origin = repr((type(panel).__name__, cell, sorted(simple.items())))
        self.came_back = False  # whether this game or set-up opened with kept entries
        self._prefix = ""
        self._last: dict[str, Any] = {}
        self._secret_fields: set[str] = set()

    def update(self) -> None:
        """Call this after each drawing, once a page shows the panel."""
        panel = self._panel
        if panel.frame["covered"]:
            self._secret_fields |= panel._entries.drawn
            return
        owner = sha256(f"{panel.address} {self._origin}".encode()).hexdigest()[:12]
        prefix = f"entries_{owner}_{'game' if panel._game_stands() else 'start'}_"
        if prefix != self._prefix:
            if self._prefix:
                self._texts.delete(*self._texts.names(self._prefix))
            self._prefix, self._last, self.came_back = prefix, self._present(), False
            for name in self._texts.names(prefix)[:1]:
                with suppress(RuleError):
                    self._restore(parse.record(saves.read_json(self._texts.read(name)), "Entries"))
        elif (present := self._present()) != self._last:
            self._last, earlier = present, self._texts.names(prefix)
            if present:
                text = json.dumps({"sfbkit_entries": FORMAT, **present})
                self._texts.write(prefix + os.urandom(3).hex(), text, earlier)
            else:
                self._texts.delete(*earlier)

    def _present(self) -> dict[str, Any]:
        panel = self._panel
        typing = {n: v for n, v in panel._entries.drafts.items() if n not in self._secret_fields}
        choices = plain(panel._set_up_choices())
        if not (typing or choices):
            return {}
        return {"game": panel._game_stands(), "choices": choices, "typing": typing}

    def _restore(self, kept: dict[str, Any]) -> None:
        panel, before = self._panel, self._last
        if (kept.get("sfbkit_entries"), kept.get("game")) != (FORMAT, panel._game_stands()):
            return
        choices, typing = (parse.record(kept.get(part), part) for part in ("choices", "typing"))
        for action, value in [*choices.items()] * 2:  # one may be legal only after another
            if plain(panel._set_up_choices()).get(action, value) != value:
                panel._attempt(action, value)
        panel.forget_typing()  # and with it any refusal
        panel.view()  # so that the typing is compared with the fields' values
        for name, text in typing.items():
            if isinstance(text, str | bool):
                panel._entries.draft(name, text)
        self._last = self._present()
        self.came_back = self._last != before
        if self.came_back:
            # A tap made before Python started must not go by choices that were not yet shown.
            panel.scene += self._last.get("choices", {}) != before.get("choices", {})
            panel._blamed = None
            panel.announce("")
            panel.tell("Your unfinished entries are back.")
            panel.refresh()
