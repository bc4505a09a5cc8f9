"""Edit a drone table and the supply thresholds, and see what that does to the game."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple

from sfbkit import RuleError, parse, saves
from sfbkit.hunter_or_hunted import odds
from sfbkit.hunter_or_hunted.drones import DRONE_COUNT, TOTALS, Drone, DroneTable
from sfbkit.hunter_or_hunted.rules import PRINTED, SCENARIO, Rules
from sfbkit.hunter_or_hunted.scoring import check
from sfbkit.records import plain, reader

from ..charts import chart
from ..histogram import rounded
from ..kept_changes import Changes, KeepingPanel
from ..markup import Html, join, tag
from ..panel import Input
from ..parts import button, choices, columns, note, percent, row, section, stack, table

MAX_FLAWS_SHOWN = 6
TITLES = {"main": "House drone table", "y80": "House Y80 drone table"}
PARTS = {"main": "Main table", "y80": "Y80 table", "costs": "Costs", "thresholds": "Thresholds"}
PLAY_PAGE = tag("a", "Play page", href="hunter-or-hunted-play.html")
# The entries of each part of Edits, as they are kept.
_KEPT = {
    "rows": tuple[tuple[tuple[Literal["main", "y80"], int], Drone], ...],
    "costs": tuple[tuple[Drone, Fraction], ...],
    "thresholds": tuple[tuple[Fraction, Fraction], ...],
}


class Edits(NamedTuple):
    """Changes to some rules, each kept by what it started from."""

    start: Rules
    rows: Mapping[tuple[str, int], Drone] = {}  # by era and total
    costs: Mapping[Drone, Fraction] = {}
    thresholds: Mapping[Any, Fraction] = {}

    def applied(self) -> Rules:
        """The rules with every change."""
        rules = self.start.with_thresholds(self.thresholds) if self.thresholds else self.start
        return rules.changed(drones=self._table("main"), drones_y80=self._table("y80"))

    def kinds(self) -> list[Drone]:
        """The drones on the two tables, and any printed one that a house table has left out."""
        tables = self.start.drones, self.start.drones_y80
        used = [drone for each in tables for drone in (each.standard, *each.drones)]
        names = {drone.name for drone in used}
        unused = [drone for drone in PRINTED.drones.drones if drone.name not in names]
        return sorted(dict.fromkeys(used + unused), key=lambda drone: drone.name)

    def _table(self, era: str) -> DroneTable:
        start = _drones(self.start, era)
        kinds = [self.rows.get((era, total), start.lookup(total)) for total in TOTALS]
        *drones, standard = (
            kind.replace(cost=self.costs[kind]) if kind in self.costs else kind
            for kind in (*kinds, start.standard)
        )
        edited = start.replace(drones=drones, standard=standard)
        return start if edited == start else edited.changed(title=TITLES[era])


def _read_rules(given: Rules | None) -> Rules:
    """Rules whose odds can be shown. Costs too awkward for exact odds are refused."""
    rules = Rules.given(given)
    for era in TITLES:
        _drones(rules, era).total_cost()
    return rules


class HouseRules(KeepingPanel):
    """An editor whose `rules` go into any other widget, the odds, the checker or a game.

    `rules` and `value` are both the rules as they stand now. Setting `rules` starts again from
    those. The other inputs are the `part` to edit and the number of drones `spent`.
    """

    title = "House rules"
    kept = ("rules",)

    rules = Input(PRINTED, _read_rules)
    part = Input("main", partial(parse.one_of, what="The part to edit", names=PARTS))
    spent = Input(
        DRONE_COUNT * 3 // 4,
        partial(parse.whole, what="The number of drones spent", high=DRONE_COUNT),
    )

    def __init__(self, rules: Rules | None = None, **traits: Any) -> None:
        self._era = "main"  # the odds follow the table that was last chosen
        self._edits, self._edited = Edits(PRINTED), PRINTED
        super().__init__(rules=rules, **traits)

    def input_changed(self, name: str) -> None:
        if name == "part" and self.part in TITLES:
            self._era = self.part
        elif name == "rules" and self.rules is not self._edited:
            self._edits, self._edited = Edits(self.rules), self.rules
            self.forget_typing()

    def compute(self) -> Rules:
        return self.rules

    def __getattr__(self, name: str) -> Callable[[str], None]:
        """The handlers of the numbered fields, such as `do_row_7` and `do_cost_0`."""
        handler, _, number = name.rpartition("_")
        if handler not in ("do_row", "do_cost", "do_threshold"):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return partial(getattr(self, handler.replace("do_", "_set_")), number)

    def do_part(self, part: str) -> None:
        self.require_no_mistakes()  # or the entry would go unseen, and the odds not follow it
        self.part = part

    def edits(self) -> Changes:
        if self.rules == self._edits.start:
            return {}
        return {part: plain(list(getattr(self._edits, part).items())) for part in _KEPT}

    def restore(self, edits: Changes) -> None:
        given = parse.record(edits, "The changes", *_KEPT).items()
        parts = {part: dict(reader(_KEPT[part], f"The {part}")(pairs)) for part, pairs in given}
        edited = Edits(self._edits.start, **parts)
        if strange := {*edited.rows.values(), *edited.costs} - {*edited.kinds()}:
            raise RuleError(f"Its tables have no such drone as their {min(map(str, strange))}.")
        self._edit(edited)

    def do_download(self) -> None:
        """Save the rules as a file that the Play page imports."""
        self.require_no_mistakes()
        self.download(f"{SCENARIO}-house-rules.json", saves.dumps_rules(self.rules, SCENARIO))
        self.announce("The house rules are downloading.")

    def summary(self) -> str:
        cost, specials = map(rounded, _means(self.rules, self._era))
        flaws = len(check(self.rules).flaws)
        return f"mean cost {cost}, special drones {specials}, flaws {flaws}"

    def view(self) -> Html:
        rules, era, mistakes = self.rules, self._era, self.mistakes
        printed, house = ([str(flaw) for flaw in check(each).flaws] for each in (PRINTED, rules))
        before, after = (*_means(PRINTED, era), len(printed)), (*_means(rules, era), len(house))
        fields = {"costs": self._cost_fields, "thresholds": self._threshold_fields}
        editor = stack(
            choices("Edit", "part", PARTS, self.part),
            fields.get(self.part, self._row_fields)(),
            self.kept_changes(),
        )
        spent = f"Drones spent: {self.spent} of {DRONE_COUNT}"
        effects = stack(
            self.outcome(_cost_chart(rules, era)),
            self.slider("spent", spent, str(self.spent), DRONE_COUNT),
            None if mistakes else _threshold_table(rules, era, self.spent),
        )
        return join(
            _headlines(before, after, known=not mistakes),
            tag("div.sfb-house", editor, effects),
            section("What the checker finds", self.outcome(_findings(printed, house))),
            section(
                "Play by these rules",
                note("Download them, then choose “Import a game” on the ", PLAY_PAGE, "."),
                row(button("Download these rules", "download", disabled=rules == PRINTED)),
            ),
        )

    def _set_row(self, total: str, kind: str) -> None:
        place = self._era, parse.whole(total, "The total of two dice", TOTALS[0], TOTALS[-1])
        self._edit(self._edits._replace(rows={**self._edits.rows, place: self._kind(kind)}))

    def _set_cost(self, kind: str, cost: str) -> None:
        costs = {**self._edits.costs, self._kind(kind): parse.amount(cost, "A drone's cost")}
        self._edit(self._edits._replace(costs=costs))

    def _set_threshold(self, number: str, amount: str) -> None:
        movable = self._movable_thresholds()
        old = movable[parse.whole(number, "The threshold", 0, len(movable) - 1)]
        if not (new := parse.amount(amount, "A supply threshold")):
            raise RuleError("A supply threshold must be more than 0.")
        self._edit(self._edits._replace(thresholds={**self._edits.thresholds, old: new}))

    def _edit(self, edits: Edits) -> None:
        self._edits, self._edited = edits, _read_rules(edits.applied())
        self.rules = self._edited
        self.announce(f"House rules: {self.summary()}.")

    def _kind(self, number: str) -> Drone:
        kinds = self._edits.kinds()
        return kinds[parse.whole(number, "The kind of drone", 0, len(kinds) - 1)]

    def _movable_thresholds(self) -> list[Fraction]:
        return [amount for amount in self._edits.start.thresholds if amount]

    def _row_fields(self) -> Html:
        edits, kinds, fields = self._edits, self._edits.kinds(), []
        names = {str(n): drone.name for n, drone in enumerate(kinds)}
        for total, was in zip(TOTALS, _drones(edits.start, self._era).drones, strict=True):
            kind = edits.rows.get((self._era, total), was)
            chosen, hint = str(kinds.index(kind)), None if kind == was else f"Was {was}"
            fields.append(self.select(f"row_{total}", f"Roll {total}", names, chosen, hint=hint))
        return tag("div.sfb-house-fields.sfb-house-rows", *fields)

    def _cost_fields(self) -> Html:
        fields = [
            self._amount(f"cost_{n}", drone.name, drone.cost, self._edits.costs.get(drone))
            for n, drone in enumerate(self._edits.kinds())
        ]
        return tag("div.sfb-house-fields", note("Each cost is in BPV, on both tables."), *fields)

    def _threshold_fields(self) -> Html:
        moved = self._edits.thresholds
        fields = [
            self._amount(f"threshold_{n}", f"In place of {parse.number(old)}", old, moved.get(old))
            for n, old in enumerate(self._movable_thresholds())
        ]
        hint = note("Each figure of BPVSE moves wherever either ladder uses it.")
        return tag("div.sfb-house-fields", hint, *fields)

    def _amount(self, name: str, label: str, start: Fraction, new: Fraction | None) -> Html:
        if new is None or new == start:
            return self.field(name, label, parse.number(start))
        return self.field(name, label, parse.number(new), hint=f"Was {parse.number(start)}")


def _drones(rules: Rules, era: str) -> DroneTable:
    return rules.drone_table(y80=era == "y80")


def _means(rules: Rules, era: str) -> tuple[Fraction, Fraction]:
    """The mean cost of a load, and its mean number of special drones."""
    drones = _drones(rules, era)
    return drones.total_cost().mean, odds.special_drones(drones).mean


def _headlines(was: Sequence[Fraction | int], now: Sequence[Fraction | int], known: bool) -> Html:
    names, stats = ("Mean load cost", "Special drones", "Ladder flaws"), []
    for name, before, after in zip(names, was, now, strict=True):
        changed = after != before or not known
        shown = tag("strong", rounded(after) if known else "–")
        printed = tag("span", f"printed {rounded(before)}" if changed else "as printed")
        stats.append(
            tag("div.sfb-stat", tag("span", name), " ", shown, " ", printed, data_changed=changed)
        )
    return tag("div.sfb-house-totals", *stats)


def _cost_chart(rules: Rules, era: str) -> Html:
    house, printed = (_drones(each, era).total_cost() for each in (rules, PRINTED))
    title = f"The cost of {DRONE_COUNT} drones{'' if era == 'main' else ' in Y80'}"
    return chart({"House": house, "Printed": printed}, title, label="BPV", figures=False).html


def _threshold_table(rules: Rules, era: str, spent: int) -> Html:
    """The chance of passing each threshold that the printed ladders, or the house ones, have."""
    sides = [odds.threshold_chances(_drones(r, era), spent, rules=r) for r in (PRINTED, rules)]
    rows = [
        (f"Over {parse.number(n)}", *(percent(s[n]) if n in s else "not used" for s in sides))
        for n in sorted(sides[0] | sides[1])
    ]
    return table("The chance that they pass a threshold", ["BPVSE", "Printed", "House"], rows)


def _findings(printed: list[str], house: list[str]) -> Html:
    """The flaws of the printed ladders and of the house ones, with the differences first."""
    if house == printed:
        return _listed("Printed and house", printed, house)
    return columns(_listed("Printed", printed, house), _listed("House", house, printed))


def _listed(name: str, flaws: list[str], others: list[str]) -> Html:
    shared = set(others)
    entries = [
        tag("li", flaw if flaw in shared else join(tag("strong", f"{name} only: "), flaw))
        for flaw in sorted(flaws, key=shared.__contains__)[:MAX_FLAWS_SHOWN]
    ]
    more = len(flaws) - len(entries)
    return tag(
        "div.sfb-house-flaws",
        tag("p", tag("strong", f"{name} ladders")),
        tag("ul", *entries) if entries else note("No gaps, dead clauses or inversions."),
        note(f"And {more} more, which hoh.check lists.") if more else None,
    )
