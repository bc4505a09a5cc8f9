"""A game of The Space Hunter on the hex map, and what the player points at there."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from math import floor

from sfbkit import Hex, parse
from sfbkit.odds import Distribution
from sfbkit.space_hunter.combat import damage_spread, shields_facing
from sfbkit.space_hunter.state import Hunter, State, Unit

from ..board_map import framing, marker, onto_map, shown_in
from ..game_panel import GamePart
from ..hexgrid import Window, hex_at
from ..hexmap import Marker, Trail, Zone, hex_map
from ..markup import Html
from ..parts import row

# A hex is shaded one step deeper for each of these chances that it passes.
SHADE_STEPS = (Fraction(0), Fraction(1, 72), Fraction(1, 12), Fraction(1, 4))
MOST_LABELED = 4
HEX_FIELDS = ("to_hex", "craft_hex", "displaced_to")  # which a tap on the map fills in


class Selection(GamePart):
    """The unit that the controls fly, the hunter that they aim at, and any hex that was tapped.

    The first two are notes of the game, so they travel with its saves and no undo changes them.
    """

    hex: Hex | None = None  # on the table's map

    @property
    def state(self) -> State:
        """How the open game stands."""
        state: State = self.panel.playing.state
        return state

    @property
    def unit(self) -> Unit:
        """The chosen unit, or else the first ship."""
        state, name = self.state, self.panel.playing.notes.get("flying")
        chosen = [unit for unit in state.units_in_play if unit.name == name]
        return (chosen or state.ships_in_play or state.units)[0]

    @property
    def hunter(self) -> Hunter:
        """The chosen hunter, or else the nearest."""
        hunters, here = self.state.hunters_in_play, self.unit.hex
        chosen = [hunter for hunter in hunters if hunter.name == self._aim]
        return min(chosen or hunters or self.state.hunters, key=lambda h: here.range_to(h.hex))

    def game_changed(self) -> None:
        self.hex = None

    game_moved = do_unpick = game_changed

    def view(self) -> Html | None:
        """The two menus, if there is anything to choose."""
        state = self.state
        if len(state.units) == len(state.hunters) == 1:
            return None
        units = [each.name for each in state.units_in_play]
        hunters = {"": "The nearest"} | {each.name: each.name for each in state.hunters_in_play}
        aim = self._aim if self._aim in hunters else ""
        return row(
            self.panel.select("unit", "Flying", units, self.unit.name),
            self.panel.select("hunter", "Aiming at", hunters, aim),
        )

    def do_unit(self, name: str) -> None:
        self.panel.playing.note(flying=self.state.unit(name).name)

    def do_hunter(self, name: str) -> None:
        self.panel.playing.note(aiming_at=self.state.hunter(name).name if name else None)

    def do_tap_map(self, point: str) -> None:
        """A tap on a counter chooses it, and one on a stack's hex the next counter there."""
        x, _, rest = str(point).partition(" ")
        y, _, name = rest.partition(" ")
        far = parse.MAX_AMOUNT
        place = hex_at(*(parse.whole(part, "A point on the map", -far, far) for part in (x, y)))
        state, viewer = self.state, self.unit
        units, hunters = (
            [piece.name for piece in pieces if shown_in(state, piece.hex, viewer) == place]
            for pieces in (state.units_in_play, state.hunters_in_play)
        )
        if name in units + hunters:
            units, hunters = ([name] * (name in each) for each in (units, hunters))
        if units:
            self.do_unit(_after(viewer.name, units))
        if hunters:
            self.do_hunter(_after(self._aim, hunters))
        self.hex = place if place.on_map and place != self.hex and not units else None
        if self.hex:
            self.panel.forget_typing(*HEX_FIELDS)

    @property
    def _aim(self) -> str:
        return str(self.panel.playing.notes.get("aiming_at", ""))


def game_map(
    state: State,
    unit: Unit,
    hunter: Hunter,
    picked: Hex | None = None,
    chances: Distribution[Hex] | None = None,
) -> Html:
    """The table's map, as `unit` sees it. `picked` is on the table, and `chances` on the plane."""
    hunters = sorted(state.hunters_in_play, key=lambda each: each is not hunter)
    others = [each for each in state.units_in_play if each is not unit]
    markers = [
        _unit_marker(state, unit, unit),
        *(_hunter_marker(state, each, unit, each is hunter) for each in hunters),
        *(_unit_marker(state, each, unit) for each in others),
    ]
    if hunter.fate:
        place, mark = shown_in(state, hunter.hex, unit), hunter_mark(state, hunter)
        markers.append(Marker(place, hunter.fate, None, "monster", "foe", mark, hollow=True))
    reach = state.rules.attack_range
    dangers = dict.fromkeys(state.on_table(each.hex) for each in hunters if not each.in_stasis)
    zones = [Zone(place, reach) for place in dangers]
    hexes = [each.hex for each in markers]
    return hex_map(
        markers,
        "The map. The lists of hunters and units, and the log, say in words what it shows.",
        name="autopilot",
        window=_framing(hexes, state.on_table(hunter.hex), reach),
        zones=[*zones, Zone(picked, 0, "friend")] if picked else zones,
        trails=[Trail(tuple(_trail(state, each))) for each in hunters if each.jumps],
        shaded=_shading(state, chances) if chances else None,
    )


def starting_map(state: State) -> Html:
    """Where everything starts, with nothing that the dice decide."""
    first = state.units[0]
    markers = [_unit_marker(state, unit, first) for unit in state.units]
    monsters = [
        Marker(place, str(place), None, "monster", "foe", hunter_mark(state, hunter))
        for hunter in state.hunters
        for place in [shown_in(state, hunter.hex, first)]
    ]
    reach = state.rules.attack_range
    return hex_map(
        [*markers, *monsters],
        "; ".join(f"{piece.name} in {state.on_table(piece.hex)}" for piece in state.pieces_in_play),
        name="autopilot",
        window=_framing([each.hex for each in markers + monsters], monsters[0].hex, reach, 1.7),
        zones=[Zone(monster.hex, reach) for monster in monsters],
    )


def hunter_mark(state: State, hunter: Hunter) -> str:
    """What is written on a hunter's counter."""
    return hunter.name.split()[-1] if len(state.hunters) > 1 else "H"


def unit_tone(unit: Unit) -> str:
    """A unit's color. Another monster is neither side's."""
    return "other" if unit.kind == "monster" else "friend"


def short_shields(shields: tuple[int, ...]) -> str:
    """Shields in a few letters: "#2", "#1/2", "any" or "none"."""
    if len(shields) in (0, 6):
        return "any" if shields else "none"
    return "#" + "/".join(map(str, shields))


def _shading(state: State, chances: Distribution[Hex]) -> dict[Hex, int]:
    steps = [floor(step * sum(chances.weights)) for step in SHADE_STEPS]
    ways = zip(chances.outcomes, chances.weights, strict=True)
    return {state.on_table(place): bisect_left(steps, weight) for place, weight in ways}


def _unit_marker(state: State, unit: Unit, viewer: Unit) -> Marker:
    plain = marker(state, unit, viewer)
    crowded_out = len(state.units) > MOST_LABELED and unit is not viewer and not plain.hollow
    return plain._replace(
        label="" if crowded_out else plain.label,
        heading=unit.heading,
        tone=unit_tone(unit),
        chosen=unit is viewer and len(state.units) > 1,
    )


def _hunter_marker(state: State, hunter: Hunter, viewer: Unit, chosen: bool) -> Marker:
    place, reach = shown_in(state, hunter.hex, viewer), viewer.hex.range_to(hunter.hex)
    far = place != state.on_table(hunter.hex)
    mark, crowded_out = hunter_mark(state, hunter), len(state.hunters) > MOST_LABELED and not chosen
    brief = f"{mark}: R{reach}" if far else str(place)
    if crowded_out:
        label = brief if far else ""
    else:
        shields = shields_facing(viewer, hunter)
        power = "in stasis" if hunter.in_stasis else f"max {damage_spread(state, hunter)[1]}"
        label = f"{'off map' if far else place} · {power}\nR{reach}"
        label += f" · {short_shields(shields)}" if shields else ""
    hollow, chosen = far or hunter.in_stasis, chosen and len(state.hunters) > 1
    return Marker(place, label, None, "monster", "foe", mark, hollow, chosen, brief, hunter.name)


def _trail(state: State, hunter: Hunter) -> Iterator[Hex]:
    """Its last jumps, since the last time that something else moved it between two of them."""
    jumps = hunter.jumps
    first = max(n for n, jump in enumerate(jumps) if not n or jumps[n - 1].end != jump.start)
    return map(state.on_table, [jumps[first].start, *(jump.end for jump in jumps[first:])])


def _framing(hexes: list[Hex], hunter: Hex, reach: int, shape: float | None = None) -> Window:
    """A view of all the counters, and of the danger around one hunter."""
    zone = [onto_map(Hex(hunter.column + n, hunter.row + n)) for n in (-reach, reach)]
    return framing([*hexes, *zone] if hunter.on_map else hexes, shape)


def _after(name: str, stacked: list[str]) -> str:
    return stacked[(stacked.index(name) + 1) % len(stacked) if name in stacked else 0]
