"""Edit any scenario's rules, see what that does to the game, and play by them."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import traitlets

from sfbkit import Game, RuleError, Rules, compare, links, parse, saves
from sfbkit.comparison import Comparison
from sfbkit.differences import Difference
from sfbkit.game import SET_UP
from sfbkit.records import hints_of, plain, reader

from . import comparisons, storage
from .autosave import saved_names
from .guest import Guest
from .kept_changes import Changes, KeepingPanel
from .markup import Html, join, tag
from .panel import Input
from .parts import button, choices, file_button, note, row, section, stack
from .play import PlayPanel
from .rule_form import RuleForm
from .sharing import Sharing

DEFAULT_SCENARIO = "hunter-or-hunted"
FEW_LISTED = 3
MAX_LISTED = 200
MAX_UNDO = 100


class HouseRules(KeepingPanel):
    """An editor whose `rules` go into any other widget, the odds, the checker or a game.

    Give it any scenario's `Rules`, or its `Game` class; by default it has Hunter or Hunted?
    `rules` and `value` are both the rules as they stand now, and `comparison` is what `compare`
    gives for them. Setting `rules` starts again from those. The other inputs are the `part` to
    edit and, for the duel, the number of drones `spent`.

    >>> from sfbkit import space_hunter as sh
    >>> HouseRules(sh.Rules(attack_range=8))
    <HouseRules: The Space Hunter, 1 difference, 1 of 11 odds move>
    """

    kept = ("rules",)

    rules: Input[Any] = Input(None, lambda rules: rules)
    part = Input("", str)

    draft: Any  # the rules as the controls show them, even while their fields do not fit together
    comparison: Comparison
    _steps: list[tuple[Rules, Comparison]]
    _edits: Changes | None
    _listed = FEW_LISTED
    _shared: Rules | None = None  # its link shows for as long as these are the rules

    def __init__(self, rules: Rules | type[Game[Any, Any]] | None = None, **traits: Any) -> None:
        known = saves.game_types()
        # Where two games share their Rules, the first one is played.
        self._games = {name: known[name] for name in (*saves.SCENARIO_MODULES, *known)}
        if isinstance(rules, type) and issubclass(rules, Game):
            self._games = {rules.scenario: rules} | self._games | {rules.scenario: rules}
            rules = rules.rules_type.given(None)
        self._storage = storage.open_default()
        self._guests: dict[str, Guest] = {}
        self._sharing = Sharing(self, self._open_shared)
        self._start_from(self._read_rules({"value": rules}))
        self.link_topic = links.spelled(f"{self._scenario} rules")
        super().__init__(rules=self.draft, **traits)

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"House rules for {self.draft.title}"

    @property
    def game_panel(self) -> Guest | None:
        """The game's panel, while that shows in the editor's place."""
        return next((guest for guest in self._guests.values() if guest.shown), None)

    @traitlets.validate("rules")
    def _read_rules(self, proposal: Any) -> Rules:
        if (rules := proposal["value"]) is None:
            rules = (self.rules or self._games[DEFAULT_SCENARIO].rules_type).given(None)
        return parse.instance(rules, "The rules to edit", Rules)

    @traitlets.validate("part")
    def _read_part(self, proposal: Any) -> str:
        return parse.one_of(proposal["value"], "The part to edit", self._form.parts() or [""])

    def input_changed(self, name: str) -> None:
        if name == "rules" and self.rules is not self.comparison.after:
            self._start_from(self.rules)

    def compute(self) -> Any:
        return self.rules

    def summary(self) -> str:
        changes = self.comparison.summary() if self.comparison.differences else "as printed"
        return f"{self.draft.title}, {changes}"

    # Editing

    def edit(self, rules: Rules) -> None:
        """Take the reader's edit, as a step that can be undone."""
        if rules != self.draft:
            self._steps = [*self._steps[1 - MAX_UNDO :], (self.draft, self.comparison)]
            self._show(rules, self.comparison)

    def do_undo(self) -> None:
        refused = self.mistakes
        self.forget_typing()
        if self._steps and not refused:
            self._show(*self._steps.pop())

    def do_part(self, part: str) -> None:
        self.require_no_mistakes()  # or the entry would go unseen, and the odds not follow it
        self.part = part

    def do_chart(self, title: str) -> None:
        self._charted = parse.one_of(title, "The odds to chart", self.comparison.odds)

    def do_list_all(self) -> None:
        self._listed = MAX_LISTED if self._listed == FEW_LISTED else FEW_LISTED

    def edits(self) -> Changes:
        if self._edits is None:
            start = self._form.start
            fields = {n: v for n, v in self.draft._asdict().items() if v != getattr(start, n)}
            changed = fields or start is not self._given
            self._edits = {"scenario": self._scenario, "fields": plain(fields)} if changed else {}
        return self._edits

    def restore(self, edits: Changes) -> None:
        start = self._given
        if scenario := parse.record(edits, "The changes", "scenario", "fields").get("scenario"):
            start = self._start_of(parse.choice(scenario, "The scenario", self._rules_types()))
        fields = parse.record(edits.get("fields", {}), "The rules", *start._asdict())
        hints = hints_of(type(start))
        self.edit(start.changed(**{n: reader(hints[n], n)(v) for n, v in fields.items()}))

    def _handle(self, action: str, value: object) -> None:
        if self._is_input(action) or any(hasattr(x, f"do_{action}") for x in (self, *self._parts)):
            super()._handle(action, value)
        else:
            self._form.set(action, value)

    def _start_from(self, rules: Rules) -> None:
        self._given = self.draft = rules
        self._steps, self._clash, self._edits = [], "", None
        self.comparison = compare(rules)
        self._charted = next((shift.title for shift in self.comparison.moved), "")
        self._news: Difference | None = None
        self._open_form(rules)

    def _start_of(self, kind: type[Rules]) -> Rules:
        return self._given if kind is type(self._given) else kind.given(None)

    def _open_form(self, start: Rules) -> None:
        self._scenario = next(n for n, kind in self._rules_types().items() if kind is type(start))
        module = f"{__package__}.{self._scenario.replace('-', '_')}.house_rules"
        kind = import_module(module).Form if self._scenario in saves.SCENARIO_MODULES else RuleForm
        self._form = kind(self, start)
        self._parts = self._form, self._sharing
        if new := {n: each for n, each in self._form.inputs().items() if not self.has_trait(n)}:
            self.add_traits(**new)
        if self.part not in (parts := self._form.parts()):
            self._trait_values["part"] = next(iter(parts), "")
        self.forget_typing()

    def _rules_types(self) -> dict[str, type[Rules]]:
        """By scenario. Rules that no game declares go by their title."""
        kinds = {name: game.rules_type for name, game in self._games.items()}
        if type(self._given) not in kinds.values():
            kinds["-".join(self._given.title.lower().split())] = type(self._given)
        return kinds

    def _show(self, draft: Rules, alike: Comparison) -> None:
        """What has been worked out for the rules that are `alike` is not worked out again."""
        old, self.draft, self._edits = self.comparison, draft, None
        if type(draft) is not type(old.after):
            self._open_form(self._start_of(type(draft)))
        try:
            draft = draft.replace()
        except RuleError as error:  # the next edit may mend it, in this part or in another
            self._clash = f"These rules do not fit together yet. {error}"
            self.announce(self._clash)
            return
        new = alike if draft == alike.after else compare(draft)
        new.borrow_odds(alike)
        self._clash, self.comparison, self.draft = "", new, new.after
        moved = [
            title
            for title, shift in new.odds.items()
            if title in old.odds and shift._replace(before=old.odds[title].after).moved
        ]
        if moved and self._charted not in moved:  # the chart follows the edit
            self._charted = moved[0]
        shift = new.odds[self._charted] if moved else None
        self._news = shift.headline() if shift and shift.moved else None
        self.announce(f"{self._news or ''} {self.summary()}.".strip())
        self.rules = self.draft

    # Files and games

    def do_download(self) -> None:
        self._require_sound()
        text, filename = self._file()
        self.download(filename, text)
        self.announce("The house rules are downloading.")

    def do_share(self) -> None:
        self._require_sound()
        self._file()  # which refuses rules that no file can hold
        self._shared = None if self._shared is self.draft else self.draft

    def do_open_file(self, contents: bytes) -> None:
        try:
            rules = saves.rules_in(contents, self._rules_types())
        except RuleError as error:
            raise RuleError(f"No rules could be read from that file. {error}") from None
        self.forget_typing()
        self.edit(rules)
        self.tell("The file's rules are open. Undo brings back those that you had.")

    def do_play(self) -> None:
        is_first = self._scenario not in self._guests  # a later game may keep what was given
        self.do_set_up_game()
        guest = self._guests[self._scenario]
        guest.start_as_offered()
        if guest.game and is_first and guest.game_type.move_types[SET_UP].details:
            guest.tell("This is the standard set-up. For your own, tap More, then New game.")

    def do_set_up_game(self) -> None:
        self._require_sound()
        self.do_resume()
        self._guests[self._scenario].act("new_game")  # the last one stays under Saved games

    def do_resume(self) -> None:
        self._guest().show()

    def _file(self) -> tuple[str, str]:
        return saves.dumps_rules(self.rules, self._scenario), f"{self._scenario}-house-rules.json"

    def _open_shared(self, text: str) -> None:
        document = parse.record(saves.read_json(text), "What the link holds")
        if "scenario" in document and self._scenario in self._games:
            self._guest().open_shared(text)
            self.do_resume()
            return
        rules = saves.rules_in(text, self._rules_types())
        if rules == self.draft:
            self.tell("The link's rules are those that you have open.")
            return
        self.set_changes_aside()
        self.forget_typing()
        self.edit(rules)
        self.tell("The link's rules are open. Undo brings back those that you had.")

    def _guest(self) -> Guest:
        if self._scenario not in self._guests:
            kind = self._form.game_panel()
            game = [self._games[self._scenario]] if kind is PlayPanel else []
            self._guests[self._scenario] = Guest.of(self, kind)(*game, rules=self.rules)
        guest = self._guests[self._scenario]
        guest.rules = self.rules
        return guest

    def _require_sound(self) -> None:
        self.require_no_mistakes()
        if self._clash:
            raise RuleError(self._clash)

    def act(self, action: str, value: object = None) -> None:
        (self.game_panel.act if self.game_panel else super().act)(action, value)

    def _receive(self, _: object, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        (self.game_panel._receive if self.game_panel else super()._receive)(_, message, buffers)

    def redraw(self) -> None:
        if guest := self.game_panel:
            guest.redraw()
            self.frame = guest.frame
        else:
            super().redraw()

    # Drawing

    def view(self) -> Html:
        parts = self._form.parts()
        fields = tag(
            "div.sfb-house-fields",
            self._form.view(self.part),
            data_part=self.part,
            data_key=self.part,
        )
        undo = button(
            "Undo", "undo", disabled=not (self._steps or self.mistakes), data_repeats=True
        )
        editor = stack(
            choices("Edit", "part", parts, self.part) if len(parts) > 1 else None,
            fields if parts else note("These rules declare nothing to change."),
            tag("div.sfb-house-bar", tag("p", self._in_brief()), undo),
        )
        effects = note(self._clash, kind="warning") if self._clash else self._effects()
        return join(
            tag("div.sfb-house", editor, stack(effects)),
            section("Play, keep or share", self._ways_on(), self.kept_changes()),
        )

    def _in_brief(self) -> Html | str:
        """For a phone, where the effects are out of sight below the controls."""
        if self.mistakes or self._clash:
            return "Mend the marked entry." if self.mistakes else self._clash
        if not self.comparison.differences:
            return "As printed"
        return comparisons.change(self._news) if self._news else self.comparison.summary()

    def _effects(self) -> Html:
        found = self.comparison
        shift = found.odds.get(self._charted) or next(iter(found.odds.values()), None)
        chart = comparisons.shift_chart(found, shift) if shift else None
        label = "Show more" if self._listed == FEW_LISTED else "Show less"
        more = row(button(label, "list_all")) if comparisons.longest(found) > FEW_LISTED else None
        menu = self.select("chart", "Odds to chart", [*found.odds], shift.title) if shift else None
        return join(
            self.outcome(comparisons.counts(found), menu, chart),
            self._form.effects(),
            None if self.mistakes else join(comparisons.lists(found, self._listed), more),
        )

    def _ways_on(self) -> Html:
        playable, guest = self._scenario in self._games, self._guests.get(self._scenario)
        begun = (guest and guest.game) or saved_names(self._storage, self._scenario)
        changed, shared = self.comparison.differences, self._shared is self.draft
        ways = (
            button("Play by these rules", "play", kind="primary") if playable else None,
            button("Set up a game", "set_up_game") if playable else None,
            button("Go on with the last game", "resume") if begun else None,
            button("Share these rules", "share", disabled=not changed, aria_expanded=shared),
            button("Download these rules", "download", disabled=not changed),
            file_button("Open a file", "open_file", saves.MAX_BYTES),
            self._sharing.paste_button(),
        )
        return join(
            tag("div.sfb-tools", *ways),
            *map(self.refusal, ("play", "set_up_game", "share", "download", "open_file")),
            self._sharing.card(*self._file()) if shared and not self.mistakes else None,
            self._sharing.paste_form(),
            note("A new game keeps the last one under Saved games.") if begun else None,
        )
