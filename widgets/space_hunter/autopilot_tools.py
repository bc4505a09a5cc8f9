"""The autopilot's rarer moves, each a tool in a drawer."""

from typing import TYPE_CHECKING, Any, get_args

from sfbkit import Direction, RuleError
from sfbkit.parse import counted
from sfbkit.space_hunter.chart import MCIDS_TARGETS, Finding
from sfbkit.space_hunter.combat import UNIT_FATES, mcids_targets
from sfbkit.space_hunter.research import Weapon
from sfbkit.space_hunter.state import KINDS

from ..game_panel import GamePart
from ..markup import Child, Html, join
from ..panel import Form
from ..parts import button, folded, note, row, rule_link
from ..screen import Tools
from . import CHAPTER
from .autopilot_map import Selection

if TYPE_CHECKING:
    from .autopilot import Autopilot

HEADINGS = [way.name for way in Direction]
CHECK = "Check against your rulebook."


class RareMoves(GamePart):
    """Each tool acts for the chosen unit or on the chosen hunter."""

    panel: "Autopilot"
    _mcids_target = ""

    def tools(self) -> Tools:
        """Each tool's view, by its name."""
        return {
            "Place": self._place,
            "Launch": self._launch,
            "MCIDS": self._mcids,
            "Displace": self._device,
            "Stasis": self._stasis,
            "Leave play": self._leave,
            **({"Research": self._research} if self._chosen.state.research else {}),
            "Stops and dice": self._stops_and_dice,
        }

    def do_place(self, form: Form) -> None:
        details = filled_in(form, hex="to_hex", heading="to_heading")
        with self.panel.blame("to_hex"):
            self._make("place", **details)

    def do_launch(self, form: Form) -> None:
        details = filled_in(
            form, kind="kind", name="craft_name", hex="craft_hex", speed="craft_speed"
        )
        # A pair of numbers is a hex of the plane, so this works off the table's map too.
        unit = self._chosen.unit
        self._make("add_unit", **{"hex": list(unit.hex), "heading": unit.heading} | details)

    def do_use_device(self, form: Form) -> None:
        details = filled_in(form, target="displaced", hex="displaced_to")
        with self.panel.blame("displaced_to"):
            if "hex" in details and "target" not in details:
                raise RuleError("Choose what the device moves to that hex, or leave the hex empty.")
            self._make("use_device", **details)

    def do_restrain(self, means: str) -> None:
        self._make("restrain", means=means)

    def do_release(self) -> None:
        self._make("release")

    def do_fire_mcids(self, form: Form) -> None:
        flags = {name: name for name in ("overrule", "survives_crippling") if form.get(name)}
        details = filled_in(form, target="target", range="target_range", **flags)
        self._make("fire_mcids", form, **details)
        self._mcids_target = form["target"]  # a wave of drones is one tap each

    def do_set_labs(self, form: Form) -> None:
        details = filled_in(form, control_space="control_space", erratic="erratic")
        with self.panel.blame("labs"):
            self._make("set_labs", labs=form.get("labs"), **details)

    def do_add_information(self, form: Form) -> None:
        with self.panel.blame("points"):
            self._make("add_information", form, points=form.get("points"))

    def do_set_finding(self, form: Form) -> None:
        self._make("set_finding", finding=form.get("finding"))

    def do_strike(self, weapon: str) -> None:
        self._make("strike", weapon=weapon)

    def do_remove_unit(self, fate: str) -> None:
        self._make("remove_unit", fate=fate)

    def do_watch(self, form: Form) -> None:
        with self.panel.blame("watch_range"):
            self._make("watch", range=form.get("watch_range"))

    @property
    def _chosen(self) -> Selection:
        return self.panel.chosen

    def _make(self, move: str, form: Form | None = None, /, **details: Any) -> None:
        self.panel.make(move, form, in_tool=True, **details)

    def _hex_field(self, name: str, label: str, blank: str) -> Html:
        """A field that a tap on the map fills in."""
        return self.panel.whole_field(name, label, str(self._chosen.hex or ""), placeholder=blank)

    def _place(self) -> Html:
        unit = self._chosen.unit
        about = f"Put {unit.name} in any hex, or face it any way. The clock does not move."
        place = self._hex_field("to_hex", "Hex", "where it is")
        heading = self.panel.select("to_heading", "Heading", HEADINGS, unit.heading.name)
        return join(note(about), self.panel.form("place", place, heading, submit="Place unit"))

    def _launch(self) -> Html:
        kinds = {kind: name for kind, name in KINDS.items() if kind != "ship"}
        about = "Add a small craft, or another monster. You then fly it like a ship."
        form = self.panel.form(
            "launch",
            self.panel.select("kind", "Kind", kinds, "shuttle"),
            self.panel.text_field("craft_name", "Name", placeholder="optional"),
            self._hex_field("craft_hex", "Hex", f"with {self._chosen.unit.name}"),
            self.panel.whole_field("craft_speed", "Its speed", placeholder="0"),
            submit="Add to the map",
        )
        return join(_about("SM___.42", about), form)

    def _mcids(self) -> Html:
        panel, state = self.panel, self._chosen.state
        table, targets = state.rules.mcids, {name: name for name in mcids_targets(state)}
        targets |= {kind: kind.capitalize() for kind in MCIDS_TARGETS}
        limits = (
            f"It reaches {counted(table.range, 'hex')}, and fires once each at up to "
            f"{counted(table.shots, 'target')} in an impulse. "
            "Check these limits, and the effect on shuttles, against your rulebook."
        )
        survives = "A shuttle survives a second crippling"
        otherwise = f"Otherwise that destroys it. {CHECK}"
        form = panel.form(
            "fire_mcids",
            panel.select("target", "Target", targets, self._mcids_target),
            panel.whole_field("target_range", "Its range", placeholder="optional"),
            folded(
                "Its limits",
                panel.checkbox("overrule", "Overrule the limits", False, hint=limits),
                panel.checkbox("survives_crippling", survives, False, hint=otherwise),
            ),
            submit="Fire the MCIDS",
        )
        return join(form, _about("SM___.454", _drone_help(table.range)))

    def _device(self) -> Html:
        names = [piece.name for piece in self._chosen.state.pieces_in_play]
        targets = {"": "Nothing"} | {name: name for name in names}
        about = f"{self._chosen.unit.name} uses a displacement device. Hunters notice."
        target = self.panel.select("displaced", "What it moves", targets, "")
        place = self._hex_field("displaced_to", "To hex", "none")
        form = self.panel.form("use_device", target, place, submit="Use the device")
        return join(_about("SM___.461", about), form)

    def _stasis(self) -> Html:
        name = self._chosen.hunter.name
        return join(
            _about("SM___.443", "Stasis holds a hunter. A tractor or a web does not."),
            button(f"Release {name}", "release", data_focus=True)
            if self._chosen.hunter.in_stasis
            else button(f"Put {name} in stasis", "restrain", "stasis", data_focus=True),
        )

    def _leave(self) -> Html:
        fates = [
            button(f"{self._chosen.unit.name} {words}", "remove_unit", fate, kind="danger")
            for fate, words in UNIT_FATES.items()
            if fate != "landed" or self._chosen.unit.kind not in ("ship", "monster")
        ]
        return join(_about("SM___.3", "The game ends when your last ship goes."), row(*fates))

    def _research(self) -> Html:
        unit, hunter = self._chosen.unit, self._chosen.hunter
        findings = {
            each.value: each.capitalize() for each in Finding if each is not Finding.TRACTOR
        }
        strikes = [
            button(f"Hit {hunter.name} with a {weapon}", "strike", weapon, kind="primary")
            for weapon in get_args(Weapon)
            if hunter.finding == weapon
        ]
        labs = self.panel.whole_field("labs", f"{unit.name}’s labs, from its SSD", unit.labs)
        no_lab = "With no lab, use a control space as one"
        stand_in = self.panel.checkbox(
            "control_space", no_lab, unit.control_space, hint=f"Rule G4.31. {CHECK}"
        )
        no_research = "In erratic maneuvers, so no research"
        erratic = self.panel.checkbox(
            "erratic", no_research, unit.erratic, hint=f"Rule C10.521. {CHECK}"
        )
        points = self.panel.text_field("points", "Other information")
        finding = self.panel.select("finding", "Finding, by your rulebook", findings, "damage")
        about = f"Labs report on {hunter.name} after each turn. Check the table in your rulebook."
        return join(
            _about("SM___.62", about),
            *strikes,
            self.panel.form("set_labs", labs, row(stand_in), row(erratic), submit="Set labs"),
            self.panel.form("add_information", points, submit="Add points"),
            self.panel.form("set_finding", finding, submit="Overrule"),
        )

    def _stops_and_dice(self) -> Html:
        reach = self.panel.whole_field("watch_range", "Stop within", self._chosen.state.watch_range)
        return join(
            note("Next event stops on every impulse in which a hunter is within this many hexes."),
            self.panel.form("watch", reach, submit="Set range"),
            self.panel.prompt.choice(),
        )


def _drone_help(reach: int) -> str:
    """How to use seeking weapons, which the book does not move."""
    return (
        "Fly your drones and plasma on your own map. In each impulse that one is within "
        f"{counted(reach, 'hex')} of a hunter, fire the MCIDS at it. If one survives "
        "and reaches the hunter, type its warhead as damage, and tap Score."
    )


def filled_in(form: Form, **names: str) -> dict[str, Any]:
    """A form's fields under the library's names for them, without those left blank."""
    values = {name: form.get(field) for name, field in names.items()}
    return {name: v for name, v in values.items() if v is not None and str(v).strip()}


def _about(rule: str, text: Child) -> Html:
    return note(text, " ", rule_link(CHAPTER, rule))
