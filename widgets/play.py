"""The Play panel and the play aid that any scenario gets from its declarations."""

from collections.abc import Sequence
from dataclasses import fields
from enum import Enum
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any

from sfbkit import Board, Counter, Dice, Game, RuleError, Rules, State, parse
from sfbkit.board import next_event, next_impulse, set_speed, steer
from sfbkit.dice import Pool
from sfbkit.game import SET_UP
from sfbkit.impulses import MAX_SPEED
from sfbkit.moves import Detail, Line, Move
from sfbkit.records import plain
from sfbkit.tables import cell_text

from .board_map import PaperMap, board_map, set_up_map, starting_board
from .dice_prompt import DicePrompt, Rolled, prompt
from .figure import Figure
from .game_panel import G, GamePanel
from .hexmap import movable_map
from .ladders import ladder_table, scored
from .log import LogPages, after_undo, news, news_lines
from .markup import Child, Html, join, tag
from .panel import Form
from .parts import (
    button,
    columns,
    folded,
    note,
    row,
    stack,
    stat,
    with_rule_links,
)
from .rulings import ruling_notes
from .screen import LOG, MORE, Screen, Tools
from .tables import dice_table

HELM = {
    "slip left": ("Slip left", "M16 21v-5l-8-5V3m-4 4 4-4 4 4", "Slip"),
    "left": ("Turn left", "M16 21v-9L5 5m1 6L5 5l6-1", "Turn"),
    "ahead": ("Go ahead", "M12 21V3M8 7l4-4 4 4", "Ahead"),
    "right": ("Turn right", "M8 21v-9l11-7m-1 6 1-6-6-1", "Turn"),
    "slip right": ("Slip right", "M8 21v-5l8-5V3m-4 4 4-4 4 4", "Slip"),
}
# The moves that have a control of their own, if a scenario leaves them these details.
CONTROLLED = {steer.__name__: {"order", "unit"}, set_speed.__name__: {"speed", "unit"}}
SPEEDS = [str(speed) for speed in range(MAX_SPEED + 1)]
PLAY_AGAIN = button("Play again", "new_game", kind="primary", data_focus=True)


def helm(unit: Counter) -> Html:
    """The keys that order a unit's next move. Each calls `do_steer(order)`."""
    keys = [
        button(
            join(tag("svg", tag("path", d=arrow), viewBox="0 0 24 24", aria_hidden=True), word),
            "steer",
            order,
            aria_label=name,
            aria_pressed=unit.order == order,
            disabled=not unit.speed,
            data_repeats=True,
        )
        for order, (name, arrow, word) in HELM.items()
    ]
    return tag("div.sfb-keys", *keys, role="group", aria_label=unit.name)


def play_aid(scenario: type[Game[Any, Any]]) -> Figure:
    """A scenario's set-up, tables, ladders and rulings, to print."""
    _require_scenario(scenario)
    figures = [
        *([set_up_map(scenario)] if starting_board(scenario) else []),
        *map(dice_table, scenario.tables),
        *map(ladder_table, scenario.ladders),
        *([ruling_notes(scenario.rulings)] if list(scenario.rulings) else []),
    ]
    sheet = columns(*(stack(figure.html) for figure in figures))
    return Figure(tag("div.sfb-aid", sheet), "\n".join(figure.text for figure in figures))


class SoloPanel(GamePanel[G]):
    """A panel for a game with no secrets: either kind of dice, the news, the log, a paper map."""

    def __init__(
        self, game: G | None, rules: Rules | None, dice: Dice | None, **traits: Any
    ) -> None:
        self.prompt = DicePrompt(self, self.set_up, self.report)
        self.paper_map = PaperMap(self)
        self.log_pages = LogPages(self)
        self.screen = Screen(self, self._tools_in_play)
        super().__init__(game, rules, dice, **traits)

    def set_up(self, dice: Rolled | None, details: Form) -> None:
        """Open a new game, from any dice that were typed and the details of its set-up."""
        raise NotImplementedError

    def report(self, in_tool: bool) -> None:
        """Speak a move's result. A tool may hide the news, so its result is also shown."""
        state, notice = self.playing.state, self.paper_map.notice
        lines = news_lines(state)
        if in_tool and not state.ending:
            self.tell(" ".join(map(_with_dice, lines)))
            self.announce(notice)
        else:
            spoken = notice, *(line.text for line in lines), self.coming()
            self.announce(" ".join(filter(None, spoken)))

    def coming(self) -> str:
        """What happens next, to be spoken after a move's result."""
        return ""

    def tools(self) -> Tools:
        """The rarer moves, each of which opens in a drawer."""
        return {}

    def game_screen(
        self,
        *,
        board: Child,
        gauges: Child,
        coming: Child,
        controls: Child,
        choices: Child,
        more: Child,
        urgent: Sequence[str] = (),
        chapter: str = "",
    ) -> Html:
        """The open game. A roll that waits takes the place of what is `coming` and the controls.

        The `choices` of unit stay below it. Once the game is over, `coming` is its report.
        """
        game, paper, roll = self.playing, self.paper_map, self.prompt.waiting
        last_move = news(game.state, game.played, paper.after_undo, urgent, chapter, _quiet(game))
        if game.state.ending:
            told, controls = tag("div.sfb-ending", coming, last_move, tabindex=0), PLAY_AGAIN
        elif roll:
            told, controls = join(last_move, self.prompt.question(roll)), self.prompt.answers(roll)
        else:
            told = join(last_move, coming)
        return self.screen.view(
            heading=_clock(game.state) if isinstance(game.state, Board) else self.title,
            steps=self.undo_buttons(),
            board=board,
            notices=join(self.save_warning(), self.rules_notice(), paper.view()),
            gauges=gauges,
            news=told,
            controls=join(controls, None if game.state.ending else choices),
            log=self.log_pages.view(chapter),
            more=join(more, self.files()),
            asking=bool(roll),
        )

    def do_tool(self, name: str) -> None:
        if name not in (LOG, MORE):
            self.prompt.require_no_roll()
        self.screen.do_tool(name)

    def do_undo(self) -> None:
        if self.prompt.waiting:
            self.prompt.do_cancel_roll()
        else:
            super().do_undo()
            self.announce(f"{self.paper_map.notice} {after_undo(self.playing.state)}".strip())

    def do_redo(self) -> None:
        self.prompt.require_no_roll()
        super().do_redo()

    def _tools_in_play(self) -> Tools:
        return {} if self.playing.state.ending else self.tools()


class PlayPanel(SoloPanel[Game[Any, Any]]):
    """Plays any scenario: its map, a control for each move, the log, undo, and saved games.

    Give it the scenario's class, to resume the last game or start one; or give it a game.
    Its input is `rules`, for new games, and its `value` is the state.
    """

    def __init__(
        self,
        scenario: type[Game[Any, Any]] | Game[Any, Any],
        *,
        rules: Rules | None = None,
        dice: Dice | None = None,
        **traits: Any,
    ) -> None:
        game = scenario if isinstance(scenario, Game) else None
        self.game_type = _require_scenario(type(game) if game else scenario)
        if any(move.secret for move in self.game_type.move_types.values()):
            raise RuleError(f"{self.game_type.title} has secret moves, so it needs its own panel.")
        for name in self.game_type.move_types:
            if not hasattr(self, f"do_move_{name}"):  # a subclass may handle a form itself
                setattr(self, f"do_move_{name}", partial(self._submit, name))
        self._switches: frozenset[str] | None = None
        self._sent: dict[str, Any] = {}  # by field, so that a menu keeps its choice
        super().__init__(game, rules, dice, **traits)

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.game_type.title

    def set_up(self, dice: Rolled | None, details: Form) -> None:
        rules = self.rules
        rules = rules if self._switches is None else rules.replace(switches=self._switches)
        game = self.game_type.before_set_up(rules, Dice.given(self.dice))
        game.play(SET_UP, dice, **details)
        self.start(game)

    def view(self) -> Html:
        if self.game is None:
            return join(self.rules_notice(), self._set_up_form(), self.files())
        state, forms = self.game.state, self._forms()
        if isinstance(state, Board):
            board = movable_map(board_map(state, self._unit), "tap_map")
        else:  # with no map, the moves have its place
            board = stack(*map(self._form, [] if state.ending else forms))
        keys = map(self.screen.key, self._tools_in_play())
        return self.game_screen(
            board=board,
            gauges=tag("div.sfb-gauges", *_figures(state)),
            coming=self._verdict() if state.ending else _without_orders(state),
            controls=None if state.ending else self._controls(),
            choices=self._flying(),
            more=join(tag("div.sfb-tools", *keys), self.prompt.choice()),
        )

    def tools(self) -> Tools:
        on_map = isinstance(self.playing.state, Board)
        return {_label(move.name): partial(self._form, move) for move in self._forms() if on_map}

    def do_start(self, form: Form | None) -> None:
        names = [ruling.name for ruling in self.game_type.rulings.switches]
        self._switches = frozenset(n for n in names if form.get(f"switch {n}")) if form else None
        self._submit(SET_UP, form)

    def do_move(self, name: str) -> None:
        self.prompt.make(name)

    def do_steer(self, order: str) -> None:
        self.prompt.make("steer", order=order, unit=self._unit and self._unit.name)

    def do_speed(self, speed: str) -> None:
        self.prompt.make("set_speed", speed=speed, unit=self._unit and self._unit.name)

    def do_flying(self, name: str) -> None:
        self.playing.note(flying=self.playing.state.unit(name).name)
        units = [unit.name for unit in self.playing.state.units]
        self._sent = {field: sent for field, sent in self._sent.items() if sent not in units}

    def do_tap_map(self, point: str | None) -> None:
        *_, name = str(point).split(" ", 2)
        if name in [unit.name for unit in _flown(self.playing.state)]:
            self.do_flying(name)

    @property
    def _unit(self) -> Counter | None:
        """The unit that the helm flies."""
        flown = _flown(self.playing.state)
        chosen = [unit for unit in flown if unit.name == self.playing.notes.get("flying")]
        return next(iter(chosen or flown), None)

    def _submit(self, move: str, form: Form | None) -> None:
        details = self.details(move, form or {}, f"{move} {{}}".format)
        self._sent |= form or {}
        self.prompt.make(move, form, in_tool=bool(self.screen.opened), **details)

    def _set_up_form(self) -> Html:
        scenario, readings = self.game_type, self.switch_boxes("switch ")
        form = self.form(
            "start",
            *self._fields(scenario.move_types[SET_UP], scenario.start),
            folded("Other readings of unclear rules", *readings) if readings else None,
            submit="Start the game",
            primary=True,
        )
        board = starting_board(scenario)
        drawing = board_map(board, still=True) if board else None
        return columns(drawing, stack(self.prompt.at_set_up(form)))

    def _controls(self) -> Html:
        """The helm, a key for each of the scenario's own moves, and those that run the clock."""
        moves, unit, tools = self._moves().values(), self._unit, self.tools()
        own = [
            self.screen.key(_label(move.name)) if move.details else _key(move.name)
            for move in moves
            if not _is_standard(move) and (not move.details or _label(move.name) in tools)
        ]
        clock = [_key(move.name) for move in moves if _is_standard(move) and not move.details]
        speed = None
        if unit and self._has_control(set_speed.__name__):
            speed = self.select("speed", "Speed", SPEEDS, str(unit.speed))
        return join(
            helm(unit) if unit and self._has_control(steer.__name__) else None,
            row(speed, *clock) if speed or clock else None,
            tag("div.sfb-tools", *own) if own else None,
        )

    def _flying(self) -> Html | None:
        flown, unit = [each.name for each in _flown(self.playing.state)], self._unit
        return (
            row(self.select("flying", "Flying", flown, unit.name)) if unit and flown[1:] else None
        )

    def _forms(self) -> list[Move]:
        """The moves with details to fill in and no control of their own, the scenario's first."""
        moves = [m for m in self._moves().values() if m.details and not self._has_control(m.name)]
        return sorted(moves, key=_is_standard)

    def _form(self, move: Move) -> Html:
        about = (move.function.__doc__ or "").strip().partition("\n\n")[0]
        hint = note(with_rule_links(about)) if about else None
        fields = self._fields(move, self.playing.state)
        return self.form(f"move_{move.name}", hint, *fields, submit=_label(move.name))

    def _fields(self, move: Move, state: State) -> list[Html]:
        return [
            self._field(f"{move.name} {name}", detail, state)
            for name, detail in move.details.items()
            if not (detail.when_left_out and len(detail.options(state)) == 1)
        ]

    def _field(self, name: str, detail: Detail, state: State) -> Html:
        label = _label(detail.label.removeprefix("The "))
        default = _as_typed(detail.default)
        if detail.when_left_out and self.game and self._unit:
            default = self._unit.name
        if detail.kind is bool or (detail.kind is Any and isinstance(detail.default, bool)):
            return self.checkbox(name, label, self._sent.get(name, detail.default) is True)
        if options := detail.options(state):
            blank = {} if detail.required or default or detail.when_left_out else {"": "–"}
            chosen = self._sent[name] if self._sent.get(name) in options else default
            return self.select(name, label, blank | {each: each for each in options}, chosen)
        keyboard = "text" if detail.kind in (str, Any) else "decimal"
        return self.field(name, label, default, keyboard=keyboard)

    def _verdict(self) -> Html:
        state, ladders = self.playing.state, self.playing.ladders_in_force
        facts = {fact: getattr(state, fact, None) for ladder in ladders for fact in ladder.facts}
        try:
            verdicts = scored(ladders, facts) if facts else None
        except RuleError as error:
            verdicts = note(f"This ending cannot be scored. {error}", kind="warning")
        return stack(tag("p.sfb-outcome", state.ending), verdicts)

    def _moves(self) -> dict[str, Move]:
        return {name: move for name, move in self.game_type.move_types.items() if name != SET_UP}

    def _has_control(self, move: str) -> bool:
        """Whether the helm, or the menu of speeds, can make this move of the scenario's."""
        found = self.game_type.move_types.get(move)
        return bool(self._unit and found and found.details.keys() == CONTROLLED.get(move))


def _require_scenario(scenario: Any) -> type[Game[Any, Any]]:
    if not (
        isinstance(scenario, type) and issubclass(scenario, Game) and hasattr(scenario, "scenario")
    ):
        raise RuleError(f"Give a scenario's Game class; got {parse.quoted(scenario)}.")
    return scenario


def _as_typed(default: object) -> str:
    """A default as its field shows it. One that is not shown still stands for a blank."""
    if isinstance(default, Enum | Pool):
        return str(plain(default))
    return cell_text(default) if isinstance(default, str | Real) else ""


def _quiet(game: Game[Any, Any]) -> str:
    """The news of a last move that logged nothing."""
    if game.state.ending or not (last := game.to_undo):
        return ""
    ran_the_clock = last.move in (next_impulse.__name__, next_event.__name__)
    return "Nothing happened." if ran_the_clock else f"{_label(last.move)}: done."


def _clock(state: Board) -> Html:
    impulse = f"impulse {state.impulse}" if state.clock else "start"
    return tag("strong", tag("span", f"Turn {state.turn}"), tag("span.sfb-dot", " · "), impulse)


def _is_standard(move: Move) -> bool:
    return move.function.__module__ == steer.__module__


def _key(move: str) -> Html:
    """The button of a move that has no details."""
    kind = "primary" if move == next_event.__name__ else ""
    return button(_label(move), "move", move, data_repeats=move == next_impulse.__name__, kind=kind)


def _flown(state: State) -> Sequence[Counter]:
    return state.flown if isinstance(state, Board) else []


def _without_orders(state: State) -> Html | None:
    """With several units, the helm plays an impulse only once each that moves has its order."""
    if not (isinstance(state, Board) and state.flown[1:]):
        return None
    names = [unit.name for unit in state.awaiting_orders]
    return prompt(f"Moving next, with no order yet: {', '.join(names)}.") if names else None


def _with_dice(line: Line) -> str:
    rolled = f"{'Dice' if line.dice[1:] else 'Die'} {', '.join(map(str, line.dice))}: "
    return (rolled if line.dice else "") + line.text


def _figures(state: State) -> list[Html]:
    """The fields that the scenario's state adds, where they are numbers or words."""
    common = {field.name for field in fields(Board)}
    own = {name: value for name, value in state._asdict().items() if name not in common}
    return [
        stat(_label(name), ("no", "yes")[value] if isinstance(value, bool) else cell_text(value))
        for name, value in own.items()
        if isinstance(value, int | float | Fraction | str) and name[0] != "_"
    ]


def _label(name: str) -> str:
    return parse.capitalised(name.replace("_", " "))
