"""A game in words: its terms, and the battle report."""

from typing import NamedTuple

from .. import parse
from ..parse import counted
from .game import Game
from .kzinti_copy import KzintiCopy
from .loadout import worth
from .rules import Rules
from .setup import Options, Terms


class Passage(NamedTuple):
    """One titled part of a report."""

    title: str
    lines: tuple[str, ...]


def describe_terms(terms: Terms, rules: Rules) -> tuple[str, ...]:
    """What the players agreed, a sentence at a time."""
    racks = f"{counted(terms.racks, 'rack')} of {terms.rack_size}" if terms.racks else "no racks"
    fuel, picks = terms.fuel, f"The {terms.raider_side} picks"
    lines = [
        f"{terms.raider} ({racks}, {counted(terms.shuttles, 'shuttle')}) against {terms.pursuer}.",
        f"Fuel for {counted(fuel.turns, 'turn')} over speed {fuel.speed}.",
    ]
    if fuel.disengages_at_will:
        lines.append(f"At that limit, the {terms.raider} can leave whenever it likes (SHxxx.72).")
    if terms.y80:
        lines.append("Y80: the earlier drone table, and no scatter-packs (SHxxx.62).")
    if terms.against_federation:
        mines = f", and {rules.both_t_bombs}" if terms.free_mines is None else ""
        lines.append(f"The raider starts with type I drones alone{mines} (SHxxx.63).")
    if terms.free_drones:
        lines.append(f"{picks} {counted(terms.free_drones, 'drone')} (SHxxx.71).")
    if terms.free_mines is not None:
        lines.append(f"{picks} {counted(terms.free_mines, 'mine')} (SHxxx.71).")
    if terms.agreement:
        lines.append(f"Also agreed: {terms.agreement}")
    lines += [f"Other reading: {terms.worded(ruling.title)}." for ruling in rules.other_readings]
    if rules.is_house:
        changes = "; ".join(rules.changed(switches=frozenset()).changes_in_words())
        lines.append(f"House rules apply: {terms.worded(changes)}.")
    return tuple(lines)


def describe_options(options: Options) -> tuple[str, ...]:
    """What the Kzinti bought, and out of what."""
    number = parse.number
    bought = [f"{option.name}: {number(option.cost)}." for option in options.bought]
    extra = f", and {number(options.drone_allowance)} for drones" * bool(options.drone_allowance)
    cap = [f"The cap is {number(options.cap)}{extra}."] if options.combat_bpv else []
    return (*(bought or ["None were bought."]), *cap)


def describe_spending(copy: KzintiCopy) -> tuple[str, ...]:
    """The account of a finished game's supplies."""
    reveal, terms, number = copy.require_reveal(), copy.table.terms, parse.number
    drones, supplies, costs = reveal.drones(terms), copy.supplies, copy.rules.costs
    return (
        f"Drones: {len(reveal.spent)} of {len(drones)}, "
        f"worth {number(supplies.drones)} of {number(worth(drones))}.",
        f"Shuttles: {supplies.shuttles} of {terms.shuttles}.",
        f"Mines: used {reveal.laid}, from a stock of {reveal.mines}.",
        f"Spent {number(supplies.spent(costs))}, less {terms.pursuer_side} options of "
        f"{number(supplies.kzinti_options)}: BPVSE {number(supplies.net(costs))}.",
    )


def battle_report(game: Game) -> tuple[Passage, ...]:
    """The whole story of a finished game, secrets included."""
    parse.instance(game, "The game", Game)
    result, table = game.result, game.table
    terms, worded, number = table.terms, table.terms.worded, parse.number
    lasted = f"It lasted {counted(table.turn, 'turn')}, with {len(table.fast_turns)} fast."
    options = tuple(f"{option.name}: {number(option.cost)}" for option in table.options.bought)
    verdicts = [
        Passage(f"{v.side}: {v.name}", tuple(map(worded, v.reasons)))
        for v in (result.klingon, result.kzinti)
    ]
    return (
        Passage(
            game.title, (*describe_terms(terms, game.given_rules), game.state.last_move, lasted)
        ),
        *verdicts,
        Passage("Supplies spent", describe_spending(KzintiCopy.of(game))),
        Passage(worded("Kzinti options"), options or ("None.",)),
        Passage("Log", _log(game) or ("Nothing was spent.",)),
        Passage("Seal", (f"Text: {game.revealed}", f"SHA-256: {table.seal}")),
    )


def report_text(game: Game) -> str:
    return "\n\n".join("\n".join((title, *lines)) for title, lines in battle_report(game))


def _log(game: Game) -> tuple[str, ...]:
    lines = [
        game.describe(entry)
        for entry in game.entries()
        if entry.state.table.seal and entry.event.move not in ("seal", "next_turn", "end")
    ]
    return tuple(reversed(lines))
