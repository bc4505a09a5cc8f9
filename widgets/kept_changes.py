"""A panel that keeps its reader's changes on the static site."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, ClassVar

from sfbkit import RuleError, Rules, parse
from sfbkit.records import plain

from . import storage
from .kept_versions import Changes as Changes
from .kept_versions import Versions
from .markup import Html, tag
from .panel import Panel
from .parts import asking_button, button, folded, note, row, stack


class KeepingPanel(Panel):
    """A panel whose `kept` inputs, and the typing in its forms, outlast the page.

    Its view places `kept_changes()`. Each kept input must read what `records.plain` makes of it;
    if one cannot, override `edits` and `restore`. In JupyterLab nothing is kept.
    """

    kept: ClassVar[tuple[str, ...]]

    _keeps_entries = False  # they are among its changes
    _versions: Versions | None = None
    _by_reader = False  # and not by code
    _to_delete = ""

    def __init__(self, **traits: Any) -> None:
        self._changes: Changes = {}
        self._dropped: Changes = {}
        super().__init__(**traits)
        self._from_code = {name: getattr(self, name) for name in self.kept}
        if storage.panels_by_cell:
            origin = _digest({name: getattr(self, name) for name in traits}, self.kept)
            self._versions = Versions(type(self).__name__, origin, self.refresh)
            self._versions.reopen(self._apply_changes)
            self._changes = self._present_changes()
            # A form that was sent while the page still showed the book's values must not undo them.
            self.scene += bool(self._changes)
            self.refresh(news=True)
        self.observe(self._input_set, list(self.kept))

    def edits(self) -> Changes:
        """What the reader has changed, as plain data."""
        now = {name: getattr(self, name) for name in self.kept}
        return {name: _plain(now[name]) for name in now if now[name] != self._from_code[name]}

    def restore(self, edits: Changes) -> None:
        """Start again with these edits, or raise RuleError."""
        inputs = self._from_code | parse.record(edits, "The changes", *self.kept)
        for name, value in inputs.items():
            setattr(self, name, value)

    def kept_changes(self) -> Html:
        """The way back to the book's values, and what is in storage."""
        reset = button("Drop my changes", "reset", disabled=not (self._changes or self.mistakes))
        undo = button("Bring them back", "undo_reset", kind="quiet") if self._dropped else None
        return stack(row(reset, undo), *(self._stored(self._versions) if self._versions else ()))

    def set_changes_aside(self) -> None:
        """Keep the reader's edits under “Other changes of yours”, as others are to come."""
        if self._versions and (edits := self.edits()):
            self._versions.set_aside(edits)

    def do_reset(self) -> None:
        self._dropped = self._changes or self._dropped
        self._apply_changes({})

    def do_undo_reset(self) -> None:
        if self._dropped:
            self._apply_changes(self._dropped)

    def do_use_changes(self, name: str) -> None:
        if self._versions:
            self._versions.take(name, self._apply_changes)
            self._changes = {}  # so that they are stored again, as this panel's

    def do_delete_changes(self, name: str) -> None:
        if self._versions and name == self._to_delete and name in self._versions.others():
            self._versions.delete(name)
        self._to_delete = name

    def act(self, action: str, value: object = None) -> None:
        if action != "delete_changes":
            self._to_delete = ""
        with self._reader_at_work():
            super().act(action, value)

    def type_in(self, name: str, text: object) -> None:
        with self._reader_at_work():
            super().type_in(name, text)

    def redraw(self) -> None:
        if self._by_reader and (changes := self._present_changes()) != self._changes:
            self._changes, self._dropped = changes, {} if changes else self._dropped
            if self._versions:
                self._versions.keep(changes)  # first, so that what the reader has seen is kept
        super().redraw()

    @contextmanager
    def _reader_at_work(self) -> Iterator[None]:
        before, self._by_reader = self._by_reader, True
        try:
            yield
        finally:
            self._by_reader = before

    def _present_changes(self) -> Changes:
        parts = {"edits": self.edits(), "typing": self._entries.drafts}
        return {name: part for name, part in parts.items() if part}

    def _input_set(self, change: Any) -> None:
        """Code has the last word. The changes that it overrides stay in storage, and are listed."""
        if not self._by_reader:
            self._from_code[change["name"]] = change["new"]
            before, self._changes = self._changes, self._present_changes()
            if self._versions and self._changes != before:
                self._versions.own = []

    def _apply_changes(self, changes: Changes) -> None:
        typing, before = parse.record(changes.get("typing", {}), "The typing"), self.edits()
        try:
            self.restore(changes.get("edits", {}))
        except RuleError as error:
            self.restore(before)
            raise RuleError(f"Those changes do not fit this panel. {error}") from None
        self.forget_typing()
        self.view()  # so that the typing is compared with the new values
        for name, text in typing.items():
            self._entries.draft(name, text)

    def _stored(self, versions: Versions) -> Iterator[Html]:
        if self._changes and versions.failure:
            yield note(f"Your changes are not being kept: {versions.failure}.", kind="warning")
        elif versions.own:
            yield note(f"Your changes are kept {versions.storage.place}.")
        if others := [self._other(name, when) for name, when in versions.others().items()]:
            why = note("These were made in another tab, or to a panel that other code made.")
            listed = tag("ul.sfb-list", *others)
            yield folded(f"Other changes of yours ({len(others)})", why, listed)

    def _other(self, name: str, when: str) -> Html:
        delete = asking_button("Delete", "delete_changes", name, name == self._to_delete)
        use = button("Use", "use_changes", name)
        return tag("li", tag("span", when), delete, use, data_key=name)


def _plain(value: object) -> Any:
    if isinstance(value, Rules):
        return plain(value.differences)
    return plain({str(k): v for k, v in value.items()} if isinstance(value, Mapping) else value)


def _digest(given: Mapping[str, object], kept: tuple[str, ...]) -> str:
    """A name for the values that a cell gave a panel, as changes belong with those."""
    values = {n: _plain(v) for n, v in given.items() if n in kept or isinstance(v, Rules)}
    if isinstance(rules := given.get("rules"), Rules) and "rules" in kept:
        values["scenario"] = rules.title
    text = json.dumps({name: v for name, v in values.items() if v != {}}, sort_keys=True)
    return sha256(text.encode()).hexdigest()[:8]
