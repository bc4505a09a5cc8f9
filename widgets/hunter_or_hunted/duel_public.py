"""The table view. Until the end it is drawn from `game.table` alone, which holds no secret."""

from sfbkit import Direction, RuleError, parse
from sfbkit.hunter_or_hunted.clauses import Condition
from sfbkit.hunter_or_hunted.kzinti_copy import KzintiCopy
from sfbkit.hunter_or_hunted.report import battle_report
from sfbkit.hunter_or_hunted.setup import KLINGON_EXITS, Options
from sfbkit.hunter_or_hunted.state import KLINGON, KZINTI, Public
from sfbkit.hunter_or_hunted.supplies import EM_RATE, HET_RATE
from sfbkit.parse import counted, number

from ..markup import Html, join, tag
from ..panel import Form
from ..parts import button, choices, columns, folded, note, report, row, section, stat
from . import duel_board as board
from . import linked
from .shared_phone import ENDING, DuelPart
from .verdicts import CONDITIONS, conditions

NEITHER = "neither"


class Shop(DuelPart):
    """The Kzinti's purchases, and then the way to the Klingon's."""

    def view(self) -> Html:
        worded = self.phone.worded
        coming = "The Klingon rolls and seals the load next. That also closes the options."
        return join(
            section(worded("1. Kzinti: Commander's Options"), self._forms()),
            section(worded("2. Klingon: the secret load"), note(worded(coming))),
            board.terms_agreed(self.game.table.terms, self.game.given_rules),
        )

    def do_set_combat_bpv(self, form: Form) -> None:
        details = self.details("set_combat_bpv", form, drone_allowance="allowance")
        self.phone.make("set_combat_bpv", **details)

    def do_buy_option(self, form: Form) -> None:
        details = self.details("buy_option", form, name="item")
        with self.panel.blame("cost"):
            self.phone.make("buy_option", **details)

    def _forms(self) -> Html:
        panel, options, terms = self.panel, self.game.table.options, self.game.table.terms
        has_drones = not terms.against_federation
        bpv, extra = (number(n) if n else "" for n in (options.combat_bpv, options.drone_allowance))
        fields = row(
            panel.field("bpv", f"{terms.pursuer}'s Combat BPV", bpv, hint="From its SSD"),
            panel.field("allowance", "Drone allowance", extra, hint="Any extra from (S3.2)")
            if has_drones
            else None,
        )
        cap = panel.form("set_combat_bpv", fields, submit="Set the cap")
        if not options.combat_bpv:
            return join(note(linked("To buy nothing, skip this. SHxxx.431")), cap)
        buy = panel.form(
            "buy_option",
            row(panel.text_field("item", "Item"), panel.field("cost", "Cost, in BPV")),
            panel.checkbox("drones", "This item is drones", False) if has_drones else None,
            submit="Buy",
        )
        return join(_account(options), buy, folded("Change the Combat BPV", cap))


class Turns(DuelPart):
    """The turn and the fuel."""

    def about_seal(self) -> str:
        """What the Kzinti should do with the seal, while it is new."""
        if self.game.table.turn > 1:
            return ""
        if self.phone.has_two:
            return f"Tap “{self.phone.link_tool}” for a code that carries it."
        return self.phone.worded("Kzinti: photograph this, or write down its bold part.")

    def do_next_turn(self) -> None:
        self.game.next_turn()
        self._announce(self.game.table.fuel_warning or "")

    def do_go_fast(self) -> None:
        self.game.go_fast()
        table = self.game.table
        self._announce(table.fuel_warning or f"{counted(table.fast_turns_left, 'fast turn')} left.")

    def do_check_speed(self, form: Form) -> None:
        """Count this turn if it is fast, unless that would use up the fuel unasked."""
        panel, table = self.panel, self.game.table
        speed, rate = form.get("top_speed", ""), form.get("maneuver_rate", "")
        with panel.blame("top_speed"):
            table.terms.fuel.is_fast(speed)
        with panel.blame("maneuver_rate"):
            fast = table.terms.fuel.is_fast(speed, rate if str(rate).strip() else 0)
        if not fast:
            panel.tell("That is not a fast turn.")
        elif table.fuel_warning and table.turn not in table.fast_turns:
            panel.tell("That would be one fast turn too many. To count it, tap “Go fast anyway”.")
        else:
            self.game.go_fast()
            panel.tell("That is a fast turn, and it has been counted.")

    def _announce(self, fuel: str) -> None:
        self.panel.announce(f"{self.game.state.last_move} {fuel}".strip())

    def speed_check(self) -> Html:
        """The form that says whether a turn is fast."""
        limit = self.game.table.terms.fuel.speed
        speed = self.panel.whole_field("top_speed", "Highest speed")
        rate = self.panel.whole_field("maneuver_rate", "Maneuver rate")
        return join(
            note(
                f"It is if either figure is over {limit}. Starting the game at top "
                f"speed costs nothing. A HET adds {HET_RATE} to the maneuver rate, and erratic "
                f"maneuvers add {EM_RATE}; check both against your rulebook."
            ),
            self.panel.form("check_speed", row(speed, rate), submit="Check, and count it if so"),
        )


class Ending(DuelPart):
    """How the battle ended, then the verdicts, the reveal and the report."""

    def game_changed(self) -> None:
        self._chosen: dict[str, str] = {}
        self._noted = ""

    def form(self) -> Html:
        """The ships' conditions, and any disengagement."""
        terms, chosen = self.game.table.terms, self._chosen
        sides = {KLINGON: terms.raider, KZINTI: terms.pursuer, NEITHER: "Neither"}
        side, way = chosen.get("disengaged"), chosen.get("direction")
        ways = [direction.name for direction in Direction]
        has_left = side in (KLINGON, KZINTI)
        direction = choices("In direction", "direction", ways, way) if has_left else tag("div")
        return join(
            conditions(
                choices(f"The {terms.raider} is", "final_d4", CONDITIONS, chosen.get("d4")),
                choices(f"The {terms.pursuer} is", "final_ycs", CONDITIONS, chosen.get("ycs")),
            ),
            columns(choices("Which ship disengaged?", "disengaged", sides, side), direction),
        )

    def warning(self) -> Html:
        """What to know before ending."""
        terms, way = self.game.table.terms, self._chosen.get("direction")
        if (
            self._chosen.get("disengaged") == KLINGON
            and way
            and Direction[way] not in KLINGON_EXITS
        ):
            wrong = f"That is toward the convoy, so the {terms.raider} will count as destroyed. "
            return note(wrong, linked("SHxxx.41"), kind="warning")
        shows = (
            "Ending shows the Klingon's secrets to both of you. First, the Klingon should "
            "count any shuttle left behind as lost."
        )
        return note(terms.worded(shows), kind="info")

    def keys(self) -> Html:
        """The form's buttons."""
        end = button("End and reveal", "end", kind="primary")
        return join(self.panel.refusal("end"), row(button("Back", "hand_over"), end))

    def outcome(self) -> Html:
        """Both verdicts, the load behind the seal, and the battle report."""
        game, copy = self.game, KzintiCopy.of(self.game)
        passages = [
            tag("div", tag("p", tag("strong", title)), *(tag("div", line) for line in lines))
            for title, lines in battle_report(game)
        ]
        return join(
            board.outcome(copy),
            section("The seal", self._seal_check(), board.revealed_load(copy)),
            section("Battle report", report(*passages)),
        )

    def do_ask_to_end(self) -> None:
        self.game.state.require_play()
        self.game.state.require_not_over()
        self.phone.show(ENDING)

    def do_final_d4(self, condition: str) -> None:
        self._chosen["d4"] = Condition.parse(condition)

    def do_final_ycs(self, condition: str) -> None:
        self._chosen["ycs"] = Condition.parse(condition)

    def do_disengaged(self, side: str) -> None:
        sides = KLINGON, KZINTI, NEITHER
        self._chosen["disengaged"] = parse.one_of(side, "The side that disengaged", sides)

    def do_direction(self, direction: str) -> None:
        self._chosen["direction"] = Direction.parse(direction).name

    def do_end(self) -> None:
        chosen = self._chosen
        if not {"d4", "ycs"} <= chosen.keys():
            raise RuleError("Choose the condition of each ship.")
        if chosen.get("disengaged", NEITHER) == NEITHER:
            self.game.end(chosen["d4"], chosen["ycs"])
        else:
            self.game.end(**chosen)
        self.panel.announce(str(self.game.result))

    def do_check_seal(self, form: Form) -> None:
        with self.panel.blame("noted"):
            matches = self.game.check_seal(form.get("noted", ""))
        self._noted = form["noted"]
        self.panel.announce("The seal matches." if matches else "The seal does not match.")

    def _seal_check(self) -> Html:
        game, noted, other = self.game, self._noted, self.game.table.terms.pursuer_side
        found = None
        if noted and game.check_seal(noted):
            found = note("It matches: this is the load that was sealed.", kind="info")
        elif noted:
            found = note(
                "It does not match. Check your typing; or the load was changed.", kind="warning"
            )
        hashed = f"The revealed load hashes to this. It should be the seal that the {other} noted."
        box = self.panel.text_field("noted", "The seal that you noted", noted, autocapitalize="off")
        answer = tag("div", self.panel.outcome(found, of=["noted"]), data_reveal=noted)
        return join(
            note(hashed),
            board.seal_digits(game.table.seal),
            self.panel.form("check_seal", box, submit="Check"),
            answer if found else None,
        )


def turn_keys(table: Public) -> Html:
    """The buttons that mark a turn as fast, and begin the next."""
    fuel, used = table.terms.fuel, table.fast_turns
    marked, warning = table.turn in used, table.fuel_warning
    label = "Go fast anyway" if warning else f"Go over speed {fuel.speed}"
    fast = button(
        "This turn is fast" if marked else label,
        "go_fast",
        kind="danger" if warning and not marked else "",
        disabled=marked,
    )
    return row(fast, button("Next turn", "next_turn", kind="primary"))


def _account(options: Options) -> Html:
    items = [
        tag(
            "li",
            tag("span", item.name, " (drones)" if item.drones else None),
            tag("strong", number(item.cost)),
            button("Remove", "drop_option", at, kind="quiet", aria_label=f"Remove {item.name}"),
        )
        for at, item in enumerate(options.bought, 1)
    ]
    extra = options.drone_allowance - options.from_allowance
    return join(
        row(
            stat("Spent", number(options.total)),
            stat(f"Left of {number(options.cap)}", number(options.room)),
            stat("Drone extra", number(extra)) if options.drone_allowance else None,
        ),
        tag("ul.sfb-list", *items) if items else None,
    )
