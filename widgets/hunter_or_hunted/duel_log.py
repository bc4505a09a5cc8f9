"""Mending mistakes: each view's Undo and Redo, and its log, whose entries can be corrected."""

from collections import Counter
from collections.abc import Iterator

from sfbkit import RuleError, parse
from sfbkit.game import SET_UP
from sfbkit.history import Edit, Entry, event_of, undo_and_redo
from sfbkit.hunter_or_hunted.game import Game
from sfbkit.hunter_or_hunted.state import State

from .. import game_panel
from ..markup import Html, join, tag
from ..panel import Form
from ..parts import button, note, row
from .shared_phone import DuelPart, SharedPhone

PAGE = 15
# For each move, the amounts that can be typed again.
_AMOUNTS = {
    "buy_option": {"cost": "Cost, in BPV"},
    "set_combat_bpv": {"bpv": "Combat BPV", "drone_allowance": "Drone allowance"},
}


class Undo(DuelPart):
    """The table's Undo passes over the secret moves and stops at the seal. The Klingon's sees all.

    Both work by correcting the log, so what the table can undo or redo owes nothing to a secret.
    """

    def __init__(self, phone: SharedPhone) -> None:
        super().__init__(phone)
        self.asking = False
        phone.listeners.append(self.do_keep)

    def buttons(self) -> Html:
        """Undo and Redo, each named for what it would change."""
        undo, redo = (_words(edit) if edit else None for edit in self._edits())
        return game_panel.undo_and_redo(undo, "" if self._undone_elsewhere else redo)

    def news(self) -> Html:
        """The last thing done, and what Undo would take back; or what the Klingon must agree to."""
        edit, undone = self._edits()
        if not (edit and self.asking):
            seen = _seen(self.game, self.phone.shows_secrets)
            last = _words(edit) if edit else next(seen).state.last_move
            said = f"Undone: {_words(undone)}" if undone else last
            takes = f"Undo takes back: {last}" if undone else "Undo takes it back."
            hint = tag("span", takes if edit else self._nothing)
            return tag("p.sfb-duel-news", tag("strong", said), " ", hint)
        other = self.game.table.terms.pursuer_side
        if _is_of_seal(edit):
            text = (
                f"Break the seal that the {other} has noted? The same load keeps its seal, "
                "and a changed one gets another."
            )
        else:
            text = f"The {other} has seen this, and should agree to undo it: {_words(edit)}"
        return tag("p.sfb-warning", text, role="alert")

    def answers(self) -> Html | None:
        """The answers to that question, while it is asked."""
        if not self.asking:
            return None
        agree = button("Take it back", "undo_anyway", kind="danger")
        return join(self.panel.refusal("undo_anyway"), row(agree, button("Keep it", "keep")))

    def undo(self, agreed: bool = False) -> None:
        """Undo; but in the Klingon's view, first ask about a move that both players saw."""
        edit, _ = self._edits()
        if not edit:
            raise RuleError(self._nothing)
        both_saw = any(entry and Game.is_public(entry.event) for entry in (edit.old, edit.new))
        if self.phone.shows_secrets and both_saw and not agreed:
            self.asking = True
            return
        self.game.set_entry(edit.number, event_of(edit.old))
        self.panel.announce(f"Undone: {_words(edit)}")

    def redo(self) -> None:
        """Bring back what this view last undid."""
        if self._undone_elsewhere:
            self.game.redo()
            self.panel.announce("Redone.")
            return
        _, edit = self._edits()
        if not edit:
            raise RuleError("There is nothing to redo.")
        number, old, new = edit
        if new and not old and new.event.move == "end":
            self.game.replay(new.event)  # last, as the Klingon may have moved since
        else:
            self.game.set_entry(number, event_of(new))
        self.panel.announce(f"Redone: {_words(edit)}")

    def do_undo_anyway(self) -> None:
        if not self.asking:
            raise RuleError("Tap Undo first.")
        self.undo(agreed=True)

    def do_keep(self) -> None:
        self.asking = False

    game_changed = game_moved = do_keep

    def _edits(self) -> tuple[Edit[State] | None, ...]:
        if self.phone.shows_secrets:
            return undo_and_redo(self.game.edits(), sees=lambda event: True)
        edits = undo_and_redo(self.game.edits(), sees=Game.is_public)
        return tuple(None if edit and _is_of_seal(edit) else edit for edit in edits)

    @property
    def _undone_elsewhere(self) -> bool:
        """Whether `game.undo()` took back a move, which the Klingon's Redo then brings back."""
        return self.phone.shows_secrets and self.game.to_redo is not None

    @property
    def _nothing(self) -> str:
        return "Undo stops at the seal." if self.game.table.seal else "There is nothing to undo."


class Logs(DuelPart):
    """The log of the view that is showing.

    Lines are counted among those shown, since an entry's own number counts the secret moves.
    """

    def __init__(self, phone: SharedPhone) -> None:
        super().__init__(phone)
        phone.listeners.append(self._close)

    def game_changed(self) -> None:
        self._open = 0  # the number of the entry that is being changed
        # Each view has its own counts, so that the table's tell nothing of the Klingon's taps.
        self._more_pages: Counter[bool] = Counter()
        self._forms: Counter[bool] = Counter()  # a new form inherits no other's typing

    def view(self) -> Html:
        """The latest lines, newest first."""
        lines = list(enumerate(self._entries(), 1))
        length = PAGE * (1 + self._more_pages[self.phone.shows_secrets])
        rows = [self._row(*line) for line in reversed(lines[-length:])]
        if not rows:
            return note("Nothing has happened yet.")
        return join(
            note("Newest first. A change keeps later entries."),
            tag("ul.sfb-list.sfb-duel-log", *rows),
            button("Earlier entries", "earlier_entries") if len(lines) > len(rows) else None,
        )

    def do_earlier_entries(self) -> None:
        self._more_pages[self.phone.shows_secrets] += 1

    def do_change_entry(self, line: str) -> None:
        """Open or close a line, counted from the oldest."""
        entries = self._entries()
        entry = entries[parse.whole(line, "The line of the log", 1, len(entries)) - 1]
        if not self._may_change(entry):
            raise RuleError("That entry cannot be changed here.")
        self._open = 0 if entry.number == self._open else entry.number
        self._forms[self.phone.shows_secrets] += 1

    def do_strike_entry(self) -> None:
        entry = self._opened()
        self.game.strike_out(entry.number)
        self._close()
        self.panel.announce(f"Struck out “{entry.state.last_move}”")

    def do_correct_entry(self, form: Form) -> None:
        game = self.game
        number, event, _ = entry = self._opened()
        if event.move in _AMOUNTS:
            fields = {name: self._name(name) for name in Game.move_types[event.move].details}
            game.correct(number, **self.details(event.move, form, **fields))
        elif event.typed:
            with self.panel.blame(self._name("dice")):
                game.correct(number, dice=form.get(self._name("dice"), ""))
        else:
            others = game.alternatives(entry)
            game.set_entry(number, parse.choice(form.get(self._name("move")), "The move", others))
        self._close()
        self.panel.announce(f"Corrected to “{game.entry(number).state.last_move}”")

    def _close(self) -> None:
        self._open = 0

    def _entries(self) -> list[Entry[State]]:
        seen = list(_seen(self.game, self.phone.shows_secrets))
        return [entry for entry in reversed(seen) if entry.event.move != SET_UP]

    def _may_change(self, entry: Entry[State]) -> bool:
        event = entry.event
        if not self.phone.shows_secrets:
            return event.move not in ("seal", "end")
        under_seal = self.game.table.seal and not entry.state.table.seal
        rolled_by_book = event.move == "roll_load" and not event.typed
        return not (Game.is_public(event) or under_seal or rolled_by_book)

    def _opened(self) -> Entry[State]:
        for entry in self._entries():
            if entry.number == self._open and self._may_change(entry):
                return entry
        raise RuleError("Choose an entry of the log first.")

    def _name(self, detail: str) -> str:
        return f"new_{detail}_{self._forms[self.phone.shows_secrets]}"

    def _row(self, line: int, entry: Entry[State]) -> Html:
        words = tag("span", self.game.describe(entry))
        if not self._may_change(entry):
            return tag("li", words, data_key=line)
        is_open = entry.number == self._open
        label = "Cancel" if is_open else "Change"
        named = f"{label}: {self.game.describe(entry)}"
        toggle = button(label, "change_entry", line, kind="quiet", aria_label=named)
        sheet = self._sheet(entry) if is_open else None
        return tag("li", words, toggle, sheet, data_key=line)

    def _sheet(self, entry: Entry[State]) -> Html:
        fields = self._fields(entry)
        form = fields and self.panel.form(
            "correct_entry", fields, submit="Correct it", primary=True
        )
        return tag(
            "div.sfb-duel-sheet",
            form,
            row(button("Strike it out", "strike_entry", kind="danger")),
            self.panel.refusal("strike_entry"),
            data_reveal=self._name("sheet"),
        )

    def _fields(self, entry: Entry[State]) -> Html | None:
        event, name = entry.event, self._name
        if event.typed:
            dice = " ".join(map(str, event.dice))
            return row(self.panel.whole_field(name("dice"), "What you typed", dice))
        if event.move not in _AMOUNTS:
            others = list(self.game.alternatives(entry)) if self.phone.shows_secrets else []
            if not others:
                return None
            return row(self.panel.select(name("move"), "It was really", others, others[0]))
        has_drones, details = not self.game.table.terms.against_federation, event.details
        amounts = [
            self.panel.field(name(detail), label, details.get(detail, 0))
            for detail, label in _AMOUNTS[event.move].items()
            if has_drones or detail != "drone_allowance"
        ]
        if event.move != "buy_option":
            return row(*amounts)
        drones = parse.flag(details.get("drones", False), "Whether the item is drones")
        item = self.panel.text_field(name("name"), "Item", details["name"])
        label = "This item is drones"
        tick = self.panel.checkbox(name("drones"), label, drones) if has_drones else None
        return join(row(item, *amounts), tick)


def _seen(game: Game, with_secrets: bool) -> Iterator[Entry[State]]:
    return (entry for entry in game.entries() if with_secrets or Game.is_public(entry.event))


def _is_of_seal(edit: Edit[State]) -> bool:
    return any(entry and entry.event.move == "seal" for entry in (edit.old, edit.new))


def _words(edit: Edit[State]) -> str:
    if edit.new and edit.old:
        return f"Corrected “{edit.old.state.last_move}”"
    if edit.old:
        return f"Struck out “{edit.old.state.last_move}”"
    return edit.new.state.last_move if edit.new else ""
