"""The Klingon's view: the load before the seal, and the supplies in battle."""

from sfbkit import RuleError, parse
from sfbkit.dice import read_dice, read_die
from sfbkit.hunter_or_hunted.clauses import Condition
from sfbkit.hunter_or_hunted.drones import Drone
from sfbkit.hunter_or_hunted.game import DRAWN, ROLLED, TYPED
from sfbkit.hunter_or_hunted.loadout import STORAGE, Carried, pack_name, worth
from sfbkit.hunter_or_hunted.state import State
from sfbkit.parse import number

from ..markup import Html, join, tag
from ..panel import Form
from ..parts import button, choices, columns, die, folded, note, row, section, stat, table
from . import linked
from .duel_board import fuel_gauge
from .shared_phone import DuelPart, pair
from .verdicts import CONDITIONS, verdicts

STORES = "Stores"
MOST_PACKS = 3  # that fit in a row; any others are under Stores


class Loading(DuelPart):
    """Rolling, arranging and sealing the load."""

    def game_changed(self) -> None:
        self._picked = 0  # the number of the drone that was tapped
        self._swapping = False

    def game_moved(self) -> None:
        self._swapping = False
        if self.game.table.seal or not self.game.state.secrets:
            self._picked = 0

    def view(self) -> Html:
        """The mines, and the racks beside their reloads."""
        state = self.game.state
        if not state.secrets:
            return self._rolling()
        drones, other = state.aboard.load.drones, state.table.terms.pursuer_side
        fixes = f"Sealing fixes this load, and shows the {other} a code that proves it later."
        return join(
            _mines(state),
            self._racks(state) if drones else None,
            _margins(state) if drones else None,
            note(fixes),
        )

    def seal_button(self) -> Html:
        """The way on, once there is a load."""
        label = "Seal the load" if self.phone.has_two else "Seal and hand over"
        return button(label, "seal", kind="primary", disabled=not self.game.state.secrets)

    def do_roll_load(self) -> None:
        self.phone.make("roll_load")

    def do_draw_load(self) -> None:
        self.phone.make("roll_load", chits=True)

    def do_type_load(self, form: Form) -> None:
        terms = self.phone.klingon.table.terms
        with self.panel.blame("drone_dice"):
            dice = read_dice(form.get("drone_dice", ""))
            terms.table.from_dice(dice, terms.rolled_drones)
        with self.panel.blame("mine_chit"):
            if terms.draws_mine_chit:
                dice += (read_die(form.get("mine_chit"), "The mine chit"),)
        self.phone.make("roll_load", dice=dice)

    def do_choose_mines(self, place: str) -> None:
        aboard = self.phone.klingon.state.aboard
        at = parse.whole(place, "The choice of mines", 1, len(aboard.mine_choices))
        if (mines := aboard.mine_choices[at - 1]) != aboard.mines:
            self.phone.make("choose_mines", t_bombs=mines.t_bombs, dummies=mines.dummies)

    def do_pick(self, drone: str) -> None:
        """Open or close a drone's actions, or finish a swap with it."""
        tapped = self.phone.klingon.load_out.drone(drone).number
        if self._swapping and tapped != self._picked:
            self.phone.make("swap", drone=self._picked, other=tapped)
            self._picked = 0
        else:
            self._picked, self._swapping = 0 if tapped == self._picked else tapped, False

    def do_begin_swap(self) -> None:
        if not (self.phone.klingon.state.secrets and self._picked):
            raise RuleError("Tap a drone first.")
        self._swapping = True
        self.panel.announce("Now choose the drone to swap it with.")

    def do_choose_drone(self, kind: str) -> None:
        self.phone.make("choose_drone", drone=self._picked, kind=kind)

    def do_fill_racks(self, using: str) -> None:
        self.phone.make("fill_racks", using=using)
        self._picked = 0

    def do_load(self, order: str) -> None:
        """Load a drone, given its number and the place, such as "3 rack 1"."""
        drone, _, place = parse.name(order, "The drone and its place").partition(" ")
        self.phone.make("load", drone=drone, into=place)

    def do_seal(self) -> None:
        self.phone.klingon.seal()
        self.phone.do_hand_over()
        self.phone.offer_link()
        self.panel.announce(self.phone.worded("The load is sealed. Kzinti: note the seal."))

    def _rolling(self) -> Html:
        """The three ways to get a load, or after an undo the one that was used."""
        terms, way = self.game.table.terms, self.game.load_way
        count = terms.rolled_drones
        if not (count or terms.draws_mine_chit):
            take = button("Take the load", "roll_load", kind="primary")
            return join(note("These terms leave nothing to roll."), take)
        if way in (ROLLED, DRAWN):
            again = button(
                "Bring it back", "roll_load" if way == ROLLED else "draw_load", kind="primary"
            )
            return join(note(f"This game's load was {way}, and it stands."), again)
        field = self.panel.whole_field
        typed = self.panel.form(
            "type_load",
            row(field("drone_dice", f"{2 * count} dice, two for each drone") if count else None),
            field("mine_chit", "Mine chit, 1 to 6") if terms.draws_mine_chit else None,
            submit="Use these",
        )
        luck = [f"{count} drones"] * bool(count) + ["the mine chit"] * terms.draws_mine_chit
        if way == TYPED:
            return join(note("This game's load was typed in, so type it again."), typed)
        return join(
            note(linked(f"Chance decides {' and '.join(luck)}. SHxxx.432")),
            pair(
                button("Roll the load", "roll_load", kind="primary"),
                button("Draw chits", "draw_load") if count else None,
            ),
            folded("Type what you rolled at the table", typed),
        )

    def _racks(self, state: State) -> Html:
        load = state.aboard.load
        picked = load.drone(self._picked) if self._picked else None
        racks: dict[str, list[Html]] = {}
        for both in load.pairs:
            cells = racks.setdefault(both[0].place, [])
            cells += [_tile(drone, drone == picked, self._swapping) for drone in both]
            if picked in both:
                cells.append(self._sheet(state, picked))
        grids = [
            tag("div.sfb-duel-slots", tag("p", name.capitalize()), tag("p", "Its reloads"), *cells)
            for name, cells in racks.items()
        ]
        fills = pair(
            button("Dearest in racks", "fill_racks", "dearest"),
            button("Cheapest in racks", "fill_racks", "cheapest"),
        )
        return section(
            f"Drones, worth {number(worth(load.drones))}",
            note(
                "Tap a drone to swap, downgrade or pack it. None in a rack may cost more than the "
                "reload beside it. ",
                linked("SHxxx.432"),
            ),
            fills,
            columns(*grids),
        )

    def _sheet(self, state: State, drone: Carried) -> Html:
        """What can be done with the drone that was tapped."""
        if self._swapping:
            prompt = tag("p", "Now tap the drone to swap it with, or tap it again to cancel.")
            return tag("div.sfb-duel-sheet", prompt)
        terms, at = state.table.terms, drone.number
        special = drone.kind != terms.table.standard
        packs = state.places_with_room if not (drone.in_rack or drone.in_pack) else ()
        kinds = {kind.name: f"{kind} ({number(kind.cost)})" for kind in terms.table.drones}
        kinds.setdefault(drone.kind.name, drone.kind.name)
        source = (
            f"chit {drone.chit}" if drone.chit else tag("span.sfb-duel-dice", *map(die, drone.dice))
        )
        return tag(
            "div.sfb-duel-sheet",
            note(f"Drone {at}: {drone.rolled}", ", from " if drone.dice else None, source),
            row(
                button("Swap with…", "begin_swap"),
                button("Downgrade", "downgrade", at) if special else None,
                button("Restore", "restore", at) if drone.kind != drone.rolled else None,
                *(button(f"Into scatter-{pack}", "load", f"{at} {pack}") for pack in packs),
                button("Out of the pack", "unload", at) if drone.in_pack else None,
            ),
            note(_gain(state, drone)) if special else None,
            self.panel.select("choose_drone", "Pick its kind, as agreed", kinds, drone.kind.name)
            if terms.free_drones
            else None,
            data_reveal=f"drone {at}",
        )


class Battle(DuelPart):
    """One tap for each thing spent, and the score if the battle ended now."""

    def game_changed(self) -> None:
        self._d4 = self._ycs = Condition.UNDAMAGED

    def view(self) -> Html:
        """The racks, and the mines and shuttles. Nothing here moves as things are spent."""
        state = self.game.state
        racks = [_rack(state, rack) for rack in range(1, state.table.terms.racks + 1)]
        return join(tag("div.sfb-duel-racks", *racks), _mines_and_shuttles(state))

    def gauges(self) -> Html:
        """The supplies and the fuel."""
        ahead = self.game.state.next_threshold
        room = (f"Until it passes {number(ahead[0])}", number(ahead[1])) if ahead else None
        return tag(
            "div.sfb-gauges",
            stat("BPVSE", number(self.game.bpvse)),
            stat(*room or ("Thresholds ahead", "None")),
            fuel_gauge(self.game.table),
        )

    def packs(self) -> Html | None:
        """A button to launch each scatter-pack that is loaded."""
        packs = self.game.load_out.packs
        keys = [button(f"Launch pack {pack}", "launch_pack", pack) for pack in packs[:MOST_PACKS]]
        return row(*keys) if keys else None

    def stores(self) -> Html:
        """Reloading, unloading, scatter-packs and losses."""
        state = self.game.state
        load = state.aboard.load
        return join(
            _storage(state) if load.drones else note("This ship carries no drones."),
            *(_pack(state, pack) for pack in load.packs),
            *(_racked(state, rack) for rack in range(1, state.table.terms.racks + 1)),
        )

    def score(self) -> Html:
        """The verdicts if the battle ended now."""
        terms = self.game.table.terms
        return section(
            "If it ended now",
            row(
                self.panel.select("suppose_d4", terms.raider, CONDITIONS, self._d4),
                self.panel.select("suppose_ycs", terms.pursuer, CONDITIONS, self._ycs),
            ),
            verdicts(self.game.if_it_ended(self._d4, self._ycs), worded=terms.worded),
        )

    def do_suppose_d4(self, condition: str) -> None:
        self._suppose(Condition.parse(condition), self._ycs)

    def do_suppose_ycs(self, condition: str) -> None:
        self._suppose(self._d4, Condition.parse(condition))

    def _suppose(self, d4: Condition, ycs: Condition) -> None:
        self.panel.announce(str(self.phone.klingon.if_it_ended(d4, ycs)))
        self._d4, self._ycs = d4, ycs


def _drone_label(kind: Drone, extra: str = "") -> Html:
    """A kind of drone with its cost, and under them its module and anything `extra`."""
    name, _, module = kind.name.partition(", ")
    details = [*filter(None, (module, extra))] or [f"speed {kind.speed}"]
    heading = tag("span", tag("b", name), " ", tag("span.sfb-duel-cost", number(kind.cost)))
    lines = [join(" ", tag("small", detail)) for detail in details]
    return tag("span.sfb-duel-drone", heading, *lines)


def _mines(state: State) -> Html:
    aboard = state.aboard
    chit = note("You drew mine chit ", die(aboard.mine_chit)) if aboard.mine_chit else None
    if len(aboard.mine_choices) == 1:
        return section("Mines", chit, tag("p", f"You have {aboard.mines}."))
    stocks = {str(at): str(mines) for at, mines in enumerate(aboard.mine_choices, 1)}
    chosen = str(aboard.mine_choices.index(aboard.mines) + 1)
    return section("Mines", chit, choices("Choose your stock", "choose_mines", stocks, chosen))


def _tile(drone: Carried, picked: bool, swapping: bool) -> Html:
    notes = [f"in {drone.place}"] * drone.in_pack + ["exchanged"] * (drone.kind != drone.rolled)
    return tag(
        "button.sfb-button.sfb-duel-tile",
        _drone_label(drone.kind, " · ".join(notes)),
        type="button",
        data_do="pick",
        data_value=drone.number,
        data_target=swapping and not picked,
        aria_pressed=picked,
    )


def _gain(state: State, drone: Carried) -> str:
    saved = drone.kind.cost - state.table.terms.table.standard.cost
    if saved <= 0:
        return "A downgrade would save nothing."
    pairs = zip(state.margins(), state.margins(downgrading=drone.number), strict=True)
    eased = [number(before.threshold) for before, after in pairs if after.now > before.now]
    buys = f"lets you spend more drones without going over {' or '.join(eased)}"
    return f"A downgrade saves {number(saved)} when it is spent, and " + (
        f"{buys}." if eased else "by itself fits no more drones under any threshold."
    )


def _margins(state: State) -> Html:
    rows = [
        (number(m.threshold), m.as_rolled, join(m.now, _change(m.now - m.as_rolled)))
        for m in state.margins()
    ]
    return section(
        "What downgrades buy",
        table("Drones you can spend, dearest first", ("Within BPVSE", "As rolled", "Now"), rows),
        note(
            f"This allows for the {state.table.terms.pursuer_side}'s options of "
            f"{number(state.table.options.total)}, and for no mines or shuttles. "
            "Going over a threshold can cost a level of victory."
        ),
    )


def _change(drones: int) -> Html | None:
    return tag("strong", f" ({drones:+})") if drones else None


def _rack(state: State, rack: int) -> Html:
    # Empty slots and lost racks keep their places, so a second tap cannot land on the next drone.
    lost = rack not in state.racks
    slots = [_launcher(drone, lost) for drone in state.aboard.load.slots(rack).values()]
    title = tag(
        "p", tag("b", f"Rack {rack}"), " ", tag("span", "destroyed" if lost else "· tap to launch")
    )
    return tag("div.sfb-duel-rack", title, *slots, role="group", aria_label=f"Rack {rack}")


def _launcher(drone: Carried | None, lost: bool) -> Html:
    if drone is None:
        label = "Destroyed" if lost else "Empty · reload"
        return button(label, "tool", STORES, kind="duel-empty", disabled=lost)
    named = f"Launch drone {drone.number}, {drone.kind}"
    label = _drone_label(drone.kind)
    return button(label, "launch", drone.number, kind="duel-tile", aria_label=named)


def _racked(state: State, rack: int) -> Html:
    lost = rack not in state.racks
    slots = (_slot(drone, lost) for drone in state.aboard.load.slots(rack).values())
    lose = button(f"Lose rack {rack}", "lose_rack", rack, kind="quiet", disabled=lost)
    return section(f"Rack {rack}", tag("ul.sfb-list.sfb-duel-list", *slots), lose)


def _slot(drone: Carried | None, lost: bool = False) -> Html:
    if drone is None:
        return tag("li", tag("span.sfb-hint", "Destroyed" if lost else "Empty"))
    named = f"Unload drone {drone.number}, {drone.kind}"
    unload = button("Unload", "unload", drone.number, kind="quiet", aria_label=named)
    return tag("li", _drone_label(drone.kind), unload)


def _storage(state: State) -> Html:
    stored: dict[Drone, list[int]] = {}
    for drone in state.aboard.load.at(STORAGE):
        stored.setdefault(drone.kind, []).append(drone.number)
    places = state.places_with_room
    rows = [
        tag(
            "li",
            _drone_label(kind, f"{len(numbers)} left"),
            row(*(_load_button(kind, numbers[0], place) for place in places)),
        )
        for kind, numbers in sorted(stored.items(), key=lambda entry: entry[0].name)
    ]
    if not rows:
        return section("Storage", note("Empty."))
    hint = "Tap the rack or scatter-pack to load." if places else "Nothing has room for a drone."
    return section("Storage", note(hint), tag("ul.sfb-list.sfb-duel-list", *rows))


def _load_button(kind: Drone, drone: int, place: str) -> Html:
    label = f"Load {kind} into {place}"
    return button(place.capitalize(), "load", f"{drone} {place}", aria_label=label)


def _pack(state: State, pack: int) -> Html:
    drones = map(_slot, state.aboard.load.at(pack_name(pack)))
    return section(
        f"Scatter-pack {pack}",
        tag("ul.sfb-list.sfb-duel-list", *drones),
        pair(
            button(f"Launch pack {pack}", "launch_pack", pack),
            button(f"Lose pack {pack}", "lose_pack", pack),
        ),
        note("A launch spends the drones. A loss spends the shuttle too."),
    )


def _mines_and_shuttles(state: State) -> Html:
    mines, costs = state.aboard.mines_left, state.rules.costs
    stocks = (
        ("Lay a T-bomb", "lay_t_bomb", mines.t_bombs, costs.t_bomb),
        ("Lay a dummy", "lay_dummy", mines.dummies, costs.dummy),
        ("Lose a shuttle", "lose_shuttle", state.plain_shuttles, costs.shuttle),
    )
    keys = [
        button(
            join(label, " ", tag("small", f"{left} left · {number(cost)} BPV")),
            move,
            disabled=not left,
        )
        for label, move, left, cost in stocks
    ]
    return tag("div.sfb-duel-mines", *keys)
