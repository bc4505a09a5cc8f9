"""Ways to fight the hunter, compared by simulation."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from sfbkit import RuleError, parse
from sfbkit.space_hunter import tactics
from sfbkit.space_hunter.rules import Rules
from sfbkit.space_hunter.ship import read_band_damage, read_band_range
from sfbkit.space_hunter.tactics import Estimate, Outcome, Ship, Tactic

from ..figure import Figure
from ..kept_changes import KeepingPanel
from ..markup import Html, join, tag
from ..panel import Form, Input
from ..parts import bullets, columns, folded, note, progress, row, section

BANDS = 4
MAX_GAMES = 200  # for each tactic: a run in the panel cannot be stopped
PROGRESS_STEPS = 20
EXAMPLE = Ship()

# The input behind each field of the form. `close` is a widget's own method.
_INPUTS = {name: name for name in ("bpv", "speed", "turn_mode", "lure", "games", "seed")}
_INPUTS |= {"close": "close_range", "away": "away_range"}
_MEASURES: dict[str, Callable[[Outcome], Estimate]] = {
    "Turns to kill": attrgetter("turns"),
    "Damage taken": attrgetter("damage_taken"),
}


def comparison(outcomes: Sequence[Outcome]) -> Figure:
    """The result of `simulate`, as means and their 95% confidence intervals."""
    listed = parse.items(outcomes, "The outcomes")
    if not listed or not all(isinstance(outcome, Outcome) for outcome in listed):
        raise RuleError("A comparison takes the outcomes that simulate returns.")
    plots = [_plot(title, outcomes, measure) for title, measure in _MEASURES.items()]
    warnings = [
        note(
            f"{outcome.tactic.name}: {outcome.unfinished} of {outcome.games} games had no kill "
            f"after {tactics.TURN_LIMIT} turns, so its figures are too low.",
            kind="warning",
        )
        for outcome in outcomes
        if outcome.unfinished
    ]
    key = note(
        f"Means of {outcomes[0].games:,} games each; less is better. "
        "A bar spans the 95% confidence interval of its mean."
    )
    html = join(columns(*plots), *warnings, key)
    return Figure(html, "\n".join(map(repr, outcomes)))


def _plot(title: str, outcomes: Sequence[Outcome], measure: Callable[[Outcome], Estimate]) -> Html:
    scale = 1.05 * max(measure(outcome).high for outcome in outcomes) or 1
    rows = []
    for outcome in outcomes:
        estimate = measure(outcome)
        low, mean, high = (f"{x / scale:.1%}" for x in (estimate.low, estimate.mean, estimate.high))
        bar = tag("i.sfb-interval", style=f"--low:{low};--mean:{mean};--high:{high}")
        rows.append(tag("li", tag("span", outcome.tactic.name), tag("b", str(estimate)), bar))
    best = tactics.clear_best(outcomes, measure)
    verdict = f"Best: {best.tactic.name}." if best else "No clear best: the bars overlap."
    return tag(
        "div.sfb-intervals",
        tag("p", tag("strong", title)),
        tag("ul", *rows),
        tag("p", verdict) if len(outcomes) > 1 else None,
    )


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
    """Type what a ship can do, and have the autopilot play each tactic many times.

    Its inputs are the ship's `damage`, `bpv`, `speed` and `turn_mode`; `close_range`,
    `away_range` and `lure`, for the tactics; and `games`, `seed` and `rules`. After `run()`, its
    `value` is what `simulate` gave, until an input changes.
    """

    title = "Ways to fight the hunter"
    kept = ("damage", *_INPUTS.values())

    rules = Input(None, Rules.given)
    damage = Input(EXAMPLE.damage, _read_damage)
    bpv = _ship_figure("bpv")
    speed = _ship_figure("speed")
    turn_mode = _ship_figure("turn_mode")
    close_range = _range_held(tactics.CLOSE_IN)
    away_range = _range_held(tactics.KEEP_AWAY)
    lure = Input(False, partial(parse.flag, what="The device"))
    games = Input(
        tactics.DEFAULT_GAMES,
        partial(parse.whole, what="Games", low=tactics.MIN_GAMES, high=MAX_GAMES),
    )
    seed = Input("1", lambda given: parse.name(str(given), "The seed"))

    def __init__(self, rules: Rules | None = None, **traits: Any) -> None:
        self._outcomes: tuple[Outcome, ...] = ()
        self._progress: tuple[int, int] | None = None
        super().__init__(rules=rules, **traits)

    def run(self) -> tuple[Outcome, ...]:
        """Play the games, as the button does."""
        ship, chosen = Ship(self.damage, self.bpv, self.speed, self.turn_mode), self._tactics()
        self._show_progress(0, self.games * len(chosen))
        try:
            self._outcomes = tactics.simulate(
                ship,
                chosen,
                games=self.games,
                seed=self.seed,
                rules=self.rules,
                progress=self._show_progress,
            )
        finally:
            self._progress = None
            self.refresh()
        return self._outcomes

    def input_changed(self, name: str) -> None:
        self._outcomes = ()
        self.forget_typing(*(self._bands() if name == "damage" else [name.removesuffix("_range")]))

    def compute(self) -> tuple[Outcome, ...]:
        return self._outcomes

    def do_run(self, form: Form) -> None:
        typed = self._fields() | parse.record(form, "The form", *self._fields())
        inputs = {"damage": self._read_bands(typed)}
        for field, name in _INPUTS.items():
            with self.blame(field):
                inputs[name] = getattr(TacticsLab, name).read(typed[field])
        for name, value in inputs.items():  # only now, so that a refusal changes nothing
            setattr(self, name, value)
        self.announce(". ".join(map(repr, self.run())))

    def summary(self) -> str:
        return f"{len(self.value)} tactics compared" if self.value else "not yet run"

    def view(self) -> Html:
        fields = self._fields()

        def number(name: str, label: str, keyboard: str = "numeric") -> Html:
            return self.field(name, label, fields[name], keyboard=keyboard)

        bands = [
            row(
                number(f"range_{band}", f"Band {band}: out to range"),
                number(f"damage_{band}", f"Band {band}: damage"),
            )
            for band in range(1, BANDS + 1)
        ]
        ship = section(
            "Your damage in a turn",
            *bands,
            note("These figures are only an example. Empty a band to drop it."),
        )
        plan = section(
            "Your ship and its tactics",
            row(number("bpv", "BPV", "decimal"), number("speed", "Speed")),
            row(number("close", "Close in to range"), number("away", "Keep away at")),
            row(number("turn_mode", "Turn mode"), number("games", "Games per tactic")),
            number("seed", "Seed (the same seed gives the same games)", "text"),
            self.checkbox("lure", "It has a displacement device", self.lure),
        )
        return join(
            self.form("run", columns(ship, plan), submit="Run games", primary=True),
            section("Results", self._results()),
            self.kept_changes(),
            folded(
                "The tactics, and what is assumed",
                bullets(join(tag("b", t.name), f": {t}") for t in self._tactics()),
                bullets(tactics.ASSUMPTIONS),
            ),
        )

    def _show_progress(self, done: int, total: int) -> None:
        if done % max(1, total // PROGRESS_STEPS) == 0:
            self._progress = done, total
            self.redraw()

    def _results(self) -> Html:
        if self._progress:
            return progress("Games played", *self._progress)
        if not self.value:
            return note("Nothing has been run yet. A run of this size takes a few seconds.")
        return self.outcome(comparison(self.value).html, of=self._fields())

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
