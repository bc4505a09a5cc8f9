"""The controls for any scenario's rules, made from their fields and type hints."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args, get_origin

from sfbkit import RuleError, Rules, Table, parse
from sfbkit.differences import cell_fields, short_label
from sfbkit.parse import capitalised
from sfbkit.records import Record, Value, hints_of, reader, unwrapped
from sfbkit.rules import in_words
from sfbkit.victory import (
    MAX_CLAUSES,
    Clause,
    Modifier,
    Threshold,
    modifiers_in_words,
    shift_in_words,
)

from .markup import Html, join, tag
from .panel import Form, Input, Panel
from .parts import button, folded, note, other_reading, row, table
from .play import PlayPanel
from .slots import Slot

if TYPE_CHECKING:
    from .house_rules import HouseRules

FIGURES, RULINGS = "figures", "rulings"
_KEYBOARDS = {int: "numeric", Fraction: "decimal", float: "decimal"}


class RuleForm:
    """Each table, ladder or other compound rule is a part. A scenario's subclass may add others."""

    def __init__(self, panel: "HouseRules", start: Rules) -> None:
        self.panel, self.start = panel, start
        self._open = ""  # the path of the clause that is open
        self._opened = 0  # how many have been
        self._modifier = 0  # the place of the one that is open in it

    # What a scenario can change

    def parts(self) -> dict[str, str]:
        """Each part's title."""
        own = {name: self.field(name).label for name in self._fields(compound=True)}
        figures = {FIGURES: "Figures"} if self._fields(compound=False) else {}
        return figures | own | ({RULINGS: "Rulings"} if self.start.rulings.switches else {})

    def slots(self, part: str) -> list[Slot]:
        """What a part edits."""
        if part == RULINGS:
            return [self._switch(n, r.name) for n, r in enumerate(self.start.rulings.switches)]
        names = self._fields(compound=False) if part == FIGURES else filter(None, [part])
        return list(map(self.field, names))

    def view(self, part: str) -> Html:
        """A part's controls."""
        slots = self.slots(part)
        if part != RULINGS:
            return join(*map(self.control, slots))
        boxes = [
            self.panel.checkbox(slot.path, slot.label, slot.value, hint=other_reading(ruling))
            for slot, ruling in zip(slots, self.start.rulings.switches, strict=True)
        ]
        return join(note("Tick one to play by its other reading, given below it."), *boxes)

    def fitted(self, rules: Any) -> Any:
        """Edited rules, with any other field that must follow the edit."""
        return rules

    def inputs(self) -> dict[str, Input[Any]]:
        """Any further inputs for the panel."""
        return {}

    def effects(self) -> Html | None:
        """Anything to show under the chart. It must show no result beside a refused entry."""
        return None

    def game_panel(self) -> type[Panel]:
        """What plays this scenario."""
        return PlayPanel

    def field(self, name: str) -> Slot:
        """One field of the rules."""
        rules = self.panel.draft
        hint, label = hints_of(type(rules))[name], capitalised(short_label(rules, name))

        def put(value: object) -> Any:
            new = reader(hint, rules.label(name))(value)
            if _has_only_numbers(getattr(self.start, name)) and not _has_only_numbers(new):
                raise RuleError("This table takes numbers.")
            return rules.changed(**{name: new})

        return Slot(
            f"rule_{name}", label, hint, getattr(rules, name), getattr(self.start, name), put
        )

    # Handlers

    def set(self, path: str, text: object) -> None:
        """Put what a control holds into its slot."""
        slot = self._find(path)
        if menu := slot.menu():
            if str(text) not in menu:
                raise RuleError(f"{parse.quoted(text)} is not on the list.")
            text = menu[str(text)]
        elif unwrapped(slot.hint)[2] and not str(text).strip():
            text = None
        self._put(slot, text)

    def do_toggle(self, what: str) -> None:
        path, _, name = what.partition(" ")
        slot = self._find(path)
        self._put(slot, slot.value ^ {parse.choice(name, slot.label, slot.menu())})

    def do_open(self, path: str) -> None:
        self.panel.require_no_mistakes()
        _, is_modifier, place = path.partition(".modifiers.")
        self._modifier = parse.whole(place or 0, "The modifier")
        if not is_modifier:
            self._open, self._opened = "" if path == self._open else path, self._opened + 1

    def do_add(self, path: str) -> None:
        slot = self._find(path)
        self._put(slot, (*slot.value, entry := slot.new_entry()))
        if isinstance(entry, Clause):
            self._open, self._opened = f"{path}.{len(slot.value)}", self._opened + 1
        self._modifier = len(slot.value) if isinstance(entry, Modifier) else 0

    def do_remove(self, path: str) -> None:
        self._move(path, None)

    def do_up(self, path: str) -> None:
        self._move(path, -1)

    def do_down(self, path: str) -> None:
        self._move(path, +1)

    def do_paste(self, form: Form) -> None:
        slot = self._find(f"rule_{self.panel.part}")
        with self.panel.blame("grid"):
            dice = str(form.get("grid_dice", "")).strip() or None
            grid = Table.parse(form.get("grid", ""), slot.value.title, dice, slot.value.rule)
            self._put(slot, grid)
        self.panel.forget_typing()

    def _put(self, slot: Slot, value: object) -> None:
        self.panel.edit(self.fitted(slot.put(value)))

    def _move(self, path: str, by: int | None) -> None:
        self.panel.require_no_mistakes()  # or refused text would stay behind, in another entry
        parent, _, place = path.rpartition(".")
        slot = self._find(parent)
        if type(slot.value) is not tuple or place not in map(str, range(len(slot.value))):
            raise RuleError("That is no longer in the rules.")
        entries = list(slot.value)
        entry, to = entries.pop(int(place)), min(max(0, int(place) + (by or 0)), len(entries))
        entries[to:to] = [entry] if by else []
        self._put(slot, tuple(entries))
        if path == self._open:
            self._open = f"{parent}.{to}" if by else ""

    def _find(self, path: str) -> Slot:
        first, *names = path.split(".")
        for part in (self.panel.part, *self.parts()):
            for slot in self.slots(part):
                if slot.path == first:
                    return slot.inside(names)
        raise RuleError("That is no longer in the rules.")

    def _fields(self, *, compound: bool) -> list[str]:
        return [
            name
            for name, rule in self.start._asdict().items()
            if name != "switches" and compound == (isinstance(rule, Value) or type(rule) is tuple)
        ]

    def _switch(self, number: int, name: str) -> Slot:
        rules, title = self.panel.draft, self.start.rulings[name].title
        ticked = name in rules.switches

        def put(value: object) -> Any:
            return rules if parse.flag(value, title) == ticked else rules.flipped(name)

        return Slot(f"switch_{number}", title, bool, ticked, name in self.start.switches, put)

    # Drawing

    def control(self, slot: Slot, *, within_a_list: bool = False) -> Html:
        """Whatever suits a slot's type."""
        kind, value = slot.kind, slot.value
        if menu := slot.menu():
            is_set = get_origin(kind) is frozenset
            return self._toggles(slot, menu, within_a_list) if is_set else self._menu(slot, menu)
        if isinstance(value, Table) and (cell_fields(value) or not isinstance(value, Record)):
            return self._table(slot)
        if get_origin(kind) is tuple:
            return self._list(slot)
        if kind is Threshold:
            test, *amount = slot.parts().values()
            return row(self.control(test._replace(label=slot.label)), *map(self._box, amount))
        if parts := [*slot.parts().values()]:
            parts.sort(key=lambda part: isinstance(value, Clause) and type(part.value) is tuple)
            return join(*(self.control(part, within_a_list=within_a_list) for part in parts))
        return self._box(slot)

    def _menu(self, slot: Slot, menu: Mapping[str, Any]) -> Html:
        words, value = _wording(slot), slot.value
        chosen = next((name for name, each in menu.items() if each == value), "")
        names = {name: words(each) for name, each in menu.items()}
        return self.panel.select(slot.path, slot.label, names, chosen, hint=_was(slot))

    def _box(self, slot: Slot) -> Html:
        path, label, value, hint = slot.path, slot.label, slot.value, _was(slot)
        if slot.kind is bool:
            return self.panel.checkbox(path, label, value, hint=hint)
        if not (isinstance(value, int | float | Fraction | str | None) or hasattr(value, "parse")):
            return note(f"{label} is {in_words(value)}, which only code can change.")
        keyboard = _KEYBOARDS.get(slot.kind, "text")
        text = "" if value is None else in_words(value)
        return self.panel.field(path, label, text, keyboard=keyboard, hint=hint)

    def _toggles(self, slot: Slot, menu: Mapping[str, Any], fold: bool) -> Html:
        words = _wording(slot)
        keys = [
            _toggle(words(v), f"{slot.path} {name}", v in slot.value) for name, v in menu.items()
        ]
        legend = tag("legend", f"{slot.label}: any of these")
        group = tag("fieldset.sfb-choices", legend, tag("div.sfb-options", *keys))
        if not fold:
            return group
        chosen = "any" if len(slot.value) == len(keys) else in_words(slot.value)
        summary = tag("summary", f"{slot.label}: {chosen}")
        return tag("details.sfb-folded", summary, tag("div.sfb-section", group), data_key=slot.path)

    def _list(self, slot: Slot) -> Html:
        entries, (_, low, high, _) = slot.parts().values(), slot.limits
        if low == high or ... not in get_args(slot.kind):
            return join(*map(self.control, entries))
        noun = getattr(unwrapped(get_args(slot.kind)[0])[0], "__name__", "")
        noun = noun.lower() if noun.istitle() and noun != "Any" else "entry"
        drawn = [self._listed(each, noun, len(entries) > low, len(entries)) for each in entries]
        label = f"Add {noun} for {slot.label.lower()}" if noun == "threshold" else f"Add {noun}"
        add = button(label, "add", slot.path, kind="quiet", disabled=len(entries) == high)
        return tag("div.sfb-entries", *drawn, add, role="group", aria_label=slot.label)

    def _listed(self, slot: Slot, noun: str, can_go: bool, count: int) -> Html:
        """A ladder shows the controls of one clause, and of one modifier in that."""
        ladder, entry, path, place = (
            slot.ladder,
            slot.value,
            slot.path,
            int(slot.path.split(".")[-1]),
        )
        if ladder and isinstance(entry, Clause):
            words = "; ".join([ladder.describe(entry), *modifiers_in_words(ladder, entry)])
            title = f"{place + 1}. {ladder.name_of(entry.level)}"
            heading = _heading(path, title, entry.name, words, path == self._open, _changed(slot))
            if path != self._open:
                return tag("div.sfb-clause-entry", heading, data_key=place)
            up = button("Move up", "up", path, disabled=not place)
            down = button("Move down", "down", path, disabled=place + 1 == count)
            tools = row(up, down, _remove(slot, noun, can_go))
            body = tag("div.sfb-entry", tools, self.control(slot))
            # As it moves it keeps its elements, and so the focus, and needs no new layout.
            marks = {"data_key": f"opened {self._opened}", "data_path": path, "data_reveal": path}
            return tag("div.sfb-clause-entry", heading, body, **marks)
        if ladder and isinstance(entry, Modifier) and place != min(self._modifier, count - 1):
            title, words = shift_in_words(entry.levels), f"if {ladder.describe(entry)}"
            heading = _heading(path, title, "", words, False, _changed(slot))
            return tag("div.sfb-clause-entry", heading)
        parts = self.control(slot, within_a_list=True), _remove(slot, noun, can_go)
        return tag("div.sfb-entry", *parts, role="group", aria_label=slot.label)

    def _table(self, slot: Slot) -> Html:
        chart, parts = slot.value, slot.parts()
        fields = [parts.pop(name) for name in cell_fields(chart) or ["rows"]]
        lists = [[*each.parts().values()] for each in fields]
        is_grid = len(fields) == 1 < len(chart.columns) or not isinstance(chart, Record)
        lines = (
            [[*each.parts().values()] for each in lists[0]] if is_grid else zip(*lists, strict=True)
        )
        headings = chart.columns or ([each.label for each in fields] if fields[1:] else ["Result"])
        rows, refusals = [], []
        for total, line in zip(chart.dice.totals, lines, strict=True):
            labels = [
                f"Roll {total}, column {h}" if headings[1:] else f"Roll {total}" for h in headings
            ]
            rows.append([total, *map(self._cell, line, labels)])
            refusals += [self.panel.refusal(cell.path) for cell in line]
        grid = table(None, [str(chart.dice), *headings], rows, aria_label=slot.label)
        rest = map(self.control, parts.values())
        return join(
            tag("div.sfb-cells.sfb-field", grid),
            *refusals,
            *rest,
            self._paste(chart) if is_grid else None,
        )

    def _cell(self, slot: Slot, label: str) -> Html:
        """A chart may have hundreds of numbers, so each is only a box."""
        if type(slot.value) is not int or slot.hint not in (int, Any):
            return self.control(slot._replace(label=label))
        keyboard, changed = _KEYBOARDS.get(slot.hint, "text"), slot.value != slot.was
        return self.panel.text_box(
            slot.path, slot.value, keyboard, aria_label=label, data_changed=changed
        )

    def _paste(self, chart: Table[Any]) -> Html:
        hint = "Copy the headings too, and the column of rolls down the left."
        return folded(
            "Paste from a spreadsheet",
            self.panel.form(
                "paste",
                self.panel.text_area("grid", "The grid", hint=hint),
                self.panel.text_field("grid_dice", "Dice, if unusual", placeholder="such as 2d4"),
                submit="Use this grid",
            ),
        )


def _wording(slot: Slot) -> Callable[[Any], str]:
    """How to word a slot's values."""
    name, ladder = slot.path.rpartition(".")[2], slot.ladder
    if ladder and name == "levels":
        return shift_in_words
    if ladder and name in ("level", "otherwise"):
        return lambda level: in_words(None) if level is None else ladder.name_of(level)
    return (lambda test: str(test or "any")) if name == "comparison" else in_words


def _has_only_numbers(rule: object) -> bool:
    """Of a plain Table, which declares no type for its cells."""
    if type(rule) is not Table:
        return False
    return all(type(cell) in (int, Fraction) for row in rule.rows for cell in row.results)


def _changed(slot: Slot) -> bool:
    return slot.value is not slot.was and bool(slot.value != slot.was)


def _was(slot: Slot) -> str | None:
    return f"Was {_wording(slot)(slot.was)}" if _changed(slot) else None


def _remove(slot: Slot, noun: str, can_go: bool) -> Html:
    label = f"Remove {noun}"
    return button(
        "Remove", "remove", slot.path, kind="quiet", aria_label=label, disabled=not can_go
    )


# A ladder has dozens of these two kinds of button, and a tap changes one or two.
@lru_cache(maxsize=2 * MAX_CLAUSES)
def _heading(path: str, title: str, name: str, words: str, open: bool, changed: bool) -> Html:
    label = join(tag("strong", title), " ", tag("span.sfb-hint", name), " ", tag("span", words))
    return button(label, "open", path, aria_expanded=open, data_focus=open, data_changed=changed)


@lru_cache(maxsize=128)
def _toggle(words: str, what: str, pressed: bool) -> Html:
    return button(words, "toggle", what, aria_pressed=pressed)
