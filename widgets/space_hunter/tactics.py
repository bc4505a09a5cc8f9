"""Ways to fight the hunter, compared by simulation."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from time import perf_counter
from typing import Any

from sfbkit import RuleError, parse
from sfbkit.estimates import Estimate, Rate
from sfbkit.space_hunter import tactics
from sfbkit.space_hunter.rules import Rules
from sfbkit.space_hunter.ship import Ship, read_band_damage, read_band_range
from sfbkit.space_hunter.tactics import Outcome, Simulation, Tactic

from ..figure import Figure
from ..kept_changes import KeepingPanel
from ..markup import Html, join, tag
from ..panel import Form, Input
from ..parts import bullets, button, columns, folded, note, progress, row, section, stack
from .ship_picker import ShipPicker, ship_input

BANDS = 4
DEFAULT_GAMES = 200  # for each tactic, which parts the examples' bars
BATCH_SECONDS = 0.15  # the longest that a tap on Stop waits, but for the game in hand
EXAMPLE = Ship()

# The input behind each field of the form. `close` is a widget's own method.
_INPUTS = {name: name for name in ("bpv", "speed", "turn_mode", "lure", "games", "seed")}
_INPUTS |= {"close": "close_range", "away": "away_range"}
_INTERVALS = "A bar spans the 95% confidence interval."


def comparison(outcomes: Sequence[Outcome]) -> Figure:
    """The result of `simulate`, as means and their 95% confidence intervals."""
    listed = parse.items(outcomes, "The outcomes")
    if not listed or not all(isinstance(outcome, Outcome) for outcome in listed):
        raise RuleError("A comparison takes the outcomes that simulate returns.")
    compared = partial(_compared, outcomes)
    if any(outcome.lost is not None for outcome in outcomes):
        plots = [
            compared("Games won", attrgetter("win_rate")),
            # A short game may be a lost one, so no length is the best.
            _plot("Turns played", [(each.tactic.name, each.turns) for each in outcomes]),
        ]
    else:
        plots = [compared("Turns to kill", attrgetter("turns"))]
    warnings = [
        note(
            f"{outcome.tactic.name}: {outcome.unfinished} of {outcome.games} games had no kill "
            f"after {tactics.TURN_LIMIT} turns, so its figures are too low.",
            kind="warning",
        )
        for outcome in outcomes
        if outcome.unfinished
    ]
    key = note(f"Means of {outcomes[0].games:,} games each. {_INTERVALS}")
    damage = compared("Damage taken", attrgetter("damage_taken"))
    return Figure(join(columns(*plots, damage), *warnings, key), "\n".join(map(repr, outcomes)))


def win_rates(outcomes: Mapping[Any, Outcome], title: str = "Games won") -> Figure:
    """The win rates of some outcomes of `simulate`, which are given in a dictionary by name."""
    if not (isinstance(outcomes, Mapping) and outcomes):
        raise RuleError("Give a dictionary of outcomes, by name.")
    rates = [
        (str(name), parse.instance(outcome, "An outcome", Outcome).win_rate)
        for name, outcome in outcomes.items()
    ]
    text = "; ".join(f"{name} {rate}" for name, rate in rates)
    return Figure(join(_plot(str(title), rates), note(_INTERVALS)), f"{title}: {text}")


def _compared(
    outcomes: Sequence[Outcome], title: str, measure: Callable[[Outcome], Estimate | Rate]
) -> Html:
    best = tactics.clear_best(outcomes, measure)
    verdict = f"Best: {best.tactic.name}." if best else "No clear best: the bars overlap."
    rows = [(outcome.tactic.name, measure(outcome)) for outcome in outcomes]
    return _plot(title, rows, verdict if len(outcomes) > 1 else "")


def _plot(title: str, rows: Sequence[tuple[str, Estimate | Rate]], verdict: str = "") -> Html:
    highest = 1 if isinstance(rows[0][1], Rate) else max(each.high for _, each in rows)
    scale, bars = 1.05 * highest or 1, []
    for name, estimate in rows:
        low, mean, high = (f"{x / scale:.1%}" for x in (estimate.low, estimate.mean, estimate.high))
        bar = tag("i.sfb-interval", style=f"--low:{low};--mean:{mean};--high:{high}")
        bars.append(tag("li", tag("span", name), tag("b", str(estimate)), bar))
    parts = tag("p", tag("strong", title)), tag("ul", *bars), tag("p", verdict) if verdict else None
    return tag("div.sfb-intervals", *parts)


def _ship_figure(name: str) -> Input[Any]:
    return Input(
        getattr(EXAMPLE, name), lambda given: getattr(EXAMPLE.replace(**{name: given}), name)
    )


def _range_held(tactic: Tactic) -> Input[int]:
    return Input(tactic.range, lambda given: Tactic(tactic.name, given).range)


def _read_damage(given: Any) -> dict[int, int]:
    if len(bands := dict(Ship(given).damage or ())) > BANDS:
        raise RuleError(f"This panel has room for {BANDS} bands of damage; simulate takes more.")
    return bands


class TacticsLab(KeepingPanel):
    """Choose a ship, and have the autopilot play each tactic many times.

    Its inputs are `ship`, a ship sheet; or, while that is None, a `damage`, `bpv`, `speed` and
    `turn_mode`. `close_range`, `away_range` and `lure` make the tactics, and `games`, `seed` and
    `rules` are as for `simulate`. Its `value` is what `simulate` gives for the games played so
    far, until an input changes.
    """

    title = "Ways to fight the hunter"
    kept = ("ship", "damage", *_INPUTS.values())

    rules = Input(None, Rules.given)
    ship = ship_input()
    damage = Input(EXAMPLE.damage, _read_damage)
    bpv = _ship_figure("bpv")
    speed = _ship_figure("speed")
    turn_mode = _ship_figure("turn_mode")
    close_range = _range_held(tactics.CLOSE_IN)
    away_range = _range_held(tactics.KEEP_AWAY)
    lure = Input(False, partial(parse.flag, what="The device"))
    games = Input(
        DEFAULT_GAMES,
        partial(parse.whole, what="Games", low=tactics.MIN_GAMES, high=tactics.MAX_GAMES),
    )
    seed = Input("1", lambda given: parse.name(str(given), "The seed"))

    def __init__(self, rules: Rules | None = None, **traits: Any) -> None:
        self._simulation: Simulation | None = None
        self._outcomes: tuple[Outcome, ...] = ()
        self._running, self._runs = False, 0
        self._ships = ShipPicker(self, "None: rough figures, and never lost")
        super().__init__(rules=rules, **traits)

    def run(self) -> tuple[Outcome, ...]:
        """Play all the games, and return when they are done."""
        self._start()
        try:
            while self._running:
                self.do_play_batch()
                self.refresh()
        finally:  # an interrupt is a Stop
            self._running = False
            self.refresh()
        return self._outcomes

    def input_changed(self, name: str) -> None:
        self._simulation, self._outcomes, self._running = None, (), False
        boxes = {"damage": [*self._bands()], "ship": [*self._bands(), "bpv", "speed", "turn_mode"]}
        self.forget_typing(*boxes.get(name, [name.removesuffix("_range")]))

    def compute(self) -> tuple[Outcome, ...]:
        return self._outcomes

    def do_run(self, form: Form) -> None:
        self._running = False  # or the next batch would sweep away a refusal
        typed = self._fields() | parse.record(form, "The form", *self._fields())
        inputs = {"damage": self._read_bands(typed)}
        for field, name in _INPUTS.items():
            with self.blame(field):
                inputs[name] = getattr(TacticsLab, name).read(typed[field])
        for name, value in inputs.items():  # only now, so that a refusal changes nothing
            setattr(self, name, value)
        self._start()
        self.do_play_batch()

    def do_play_batch(self) -> None:
        """Play for a moment, and at least until there is a result to show."""
        if not (self._running and (simulation := self._simulation)):
            return
        end, fewest = perf_counter() + BATCH_SECONDS, tactics.MIN_GAMES * len(simulation.tactics)
        while simulation.played < self._total:
            simulation.play()
            if simulation.played >= fewest and perf_counter() > end:
                break
        self._outcomes = simulation.outcomes()
        if simulation.played == self._total:
            self.do_stop()

    def do_stop(self) -> None:
        self._running = False
        self.announce(". ".join(map(repr, self._outcomes)))

    def do_go_on(self) -> None:
        self._running = bool(self._simulation and self._simulation.played < self._total)

    def summary(self) -> str:
        return f"{len(self.value)} tactics compared" if self.value else "not yet run"

    def view(self) -> Html:
        return self._ships.editor_view() or self._lab()

    def _lab(self) -> Html:
        fields = self._fields()

        def number(name: str, label: str, keyboard: str = "numeric") -> Html:
            return self.field(name, label, fields[name], keyboard=keyboard)

        def rough_figures() -> Html:
            bands = [
                row(
                    number(f"range_{band}", f"Band {band}: out to range"),
                    number(f"damage_{band}", f"Band {band}: damage"),
                )
                for band in range(1, BANDS + 1)
            ]
            return section(
                "Your ship, and its damage in a turn",
                row(number("bpv", "BPV", "decimal"), number("speed", "Speed")),
                number("turn_mode", "Turn mode"),
                *bands,
                note("These figures are only an example. Empty a band to drop it."),
            )

        plan = section(
            "The tactics",
            row(number("close", "Close in to range"), number("away", "Keep away at")),
            row(number("games", "Games per tactic"), number("seed", "Seed for the dice", "text")),
            self.checkbox("lure", "It has a displacement device", self.lure),
        )
        entries = columns(None if self.ship else rough_figures(), plan)
        return join(
            self._ships.view(),
            self.form("run", entries, submit="Run games", primary=True),
            section("Results", self._results()),
            self.kept_changes(),
            folded(
                "The tactics, and what is assumed",
                bullets(join(tag("b", t.name), f": {t}") for t in self._tactics()),
                bullets(tactics.ASSUMPTIONS),
            ),
        )

    @property
    def _total(self) -> int:
        return self.games * len(self._tactics())

    def _start(self) -> None:
        ship = self.ship or Ship(self.damage, self.bpv, self.speed, self.turn_mode)
        self._simulation = Simulation(ship, self._tactics(), self.seed, self.rules)
        self._outcomes, self._running = (), True
        self._runs += 1
        self.redraw()

    def _results(self) -> Html:
        if not self._simulation:
            return note("Nothing has been run yet. Results sharpen as it runs, until you stop it.")
        played, controls = self._simulation.played, None
        if played < self._total:
            label, action = ("Stop", "stop") if self._running else ("Go on", "go_on")
            controls = tag(
                "div.sfb-running",
                progress("Games played", played, self._total),
                button(label, action, data_focus=True),
                data_more="play_batch" if self._running and played else None,
            )
        figure = comparison(self._outcomes).html if self._outcomes else None
        results = stack(controls, self.outcome(figure, of=self._fields()))
        return tag("div.sfb-results", results, data_reveal=f"{self._runs} {bool(figure)}")

    def _fields(self) -> dict[str, Any]:
        """The form, as the inputs would fill it in."""
        fields = {field: getattr(self, name) for field, name in _INPUTS.items()}
        return fields | self._bands() | {"bpv": parse.number(self.bpv)}

    def _bands(self) -> dict[str, int | str]:
        pairs: list[tuple[int | str, int | str]] = [*self.damage.items(), *[("", "")] * BANDS]
        fields: dict[str, int | str] = {}
        for band, (reach, damage) in enumerate(pairs[:BANDS], 1):
            fields |= {f"range_{band}": reach, f"damage_{band}": damage}
        return fields

    def _read_bands(self, typed: Form) -> dict[int, int]:
        bands: dict[int, int] = {}
        for band in range(1, BANDS + 1):
            reach, damage = typed[f"range_{band}"], typed[f"damage_{band}"]
            if f"{reach}{damage}".strip():
                with self.blame(f"range_{band}"):
                    reach = read_band_range(reach, bands)
                with self.blame(f"damage_{band}"):
                    bands[reach] = read_band_damage(damage)
        with self.blame("damage_1"):
            return _read_damage(bands)

    def _tactics(self) -> list[Tactic]:
        close, away = self.close_range, self.away_range
        return [
            Tactic(tactics.CLOSE_IN.name, close),
            Tactic(tactics.KEEP_AWAY.name, away),
            Tactic(tactics.PICK_THE_MOMENT.name, away, when_weak=close),
            *([Tactic(tactics.LURE.name, close, lure=True)] if self.lure else []),
        ]
