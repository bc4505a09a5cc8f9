"""The Kzinti's own phone: what a link holds, what the phone keeps, and what it will not take."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.duels import attempt, rolled, sealed, secret_move
from support.victory_oracle import expected

from sfbkit import Dice, RuleError, links, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit.hunter_or_hunted import Follower, KzintiCopy
from sfbkit.hunter_or_hunted.follower import ConflictError, Followed
from sfbkit.hunter_or_hunted.kzinti_copy import BrokenSealError

SAMPLES = Path(__file__).parents[2] / "samples" / "kzinti-copies"
HOUSE = hoh.Rules(drones=hoh.DRONES.with_cost("Type III", 9), switches=["both-lost"])
seeds = settings(max_examples=20, phases=[Phase.generate])  # a seed does not shrink


def sent(game, **edits):
    """A game's copy, as it comes out of its link, with any edits to the link's fields."""
    document = json.loads(links.unpack(KzintiCopy.of(game).link()))
    for name, value in edits.items():
        document[name] = document[name] | value if isinstance(value, dict) else value
    return KzintiCopy.from_link(links.pack(json.dumps(document)))


def following(game):
    phone = Follower()
    phone.receive(sent(game))
    return phone


def shopped(**terms):
    game = rolled(**terms)
    game.set_combat_bpv(80)
    game.buy_option("Marines", "2.5")
    game.seal()
    return game


def conflict(phone, copy):
    before = list(phone.games)
    with pytest.raises(ConflictError) as refusal:
        phone.receive(copy)
    assert phone.games == before
    return refusal.value


def played(public_seed, secret_seed, **terms):
    """One game at each stage. The two seeds choose its public and its secret moves."""
    public, secret = random.Random(public_seed), random.Random(secret_seed)
    game = hoh.Game(shuttles=2, free_drones=2, dice=Dice(seed=secret_seed), **terms)
    for move in [
        *(("set_combat_bpv", 80), ("buy_option", "Marines", 2), ("seal",)),
        *public.choices([("next_turn",), ("go_fast",)], k=8),
    ]:
        if not game.state.secrets and (move == ("seal",) or secret.random() < 0.5):
            game.roll_load(chits=secret.random() < 0.5)
        for _ in range(secret.randrange(8) if game.state.secrets else 0):
            if attempt(game, *secret_move(secret)) and secret.random() < 0.2:
                game.strike_out(game.played)
        attempt(game, *move)
        yield game


@seeds
@given(st.integers(0, 10**9))
def test_games_that_differ_only_in_secrets_give_the_same_link_but_for_the_seal(seed):
    for games in zip(played(seed, seed + 1), played(seed, seed + 2), strict=True):
        texts = [links.unpack(KzintiCopy.of(game).link()) for game in games]
        seals = [game.table.seal or "no seal" for game in games]
        assert texts[0].replace(*seals) == texts[1]
        assert links.pack(texts[1], topic=games[1].scenario) == KzintiCopy.of(games[1]).link()


@seeds
@given(st.integers(0, 10**9), st.sampled_from([{}, {"rules": HOUSE}, {"speed_limit": 9}]))
def test_an_honest_game_is_followed_to_the_same_verdict_with_no_question(seed, terms):
    phone, rng = Follower(), random.Random(seed)
    for game in played(seed, seed, **terms):
        assert phone.receive(sent(game)).copy.table == game.table
        phone = Follower([Followed.read(each.written()) for each in phone.games])
    game.end(rng.choice(["undamaged", "crippled"]), "damaged", "klingon", rng.choice("BE"))
    (followed,) = [phone.receive(sent(game)), *phone.games[1:]]
    assert followed.proved
    assert (followed.copy.result, followed.copy.revealed) == (game.result, game.revealed)


def test_a_link_stays_small_however_long_the_game():
    game, rng = shopped(), random.Random(1)
    first = len(KzintiCopy.of(game).link())
    for _ in range(999):
        game.next_turn()
        attempt(game, *rng.choice([("go_fast",), ("unload", 9), ("load", 9, "rack 1")]))
    assert sent(game).table == game.table
    game.end("damaged", "destroyed")
    assert first < 420
    assert len(KzintiCopy.of(game).link()) < 1100


def test_an_older_link_or_a_lost_fast_turn_is_put_to_the_kzinti():
    game = sealed()
    old = sent(game)
    game.go_fast()
    game.next_turn()
    phone = following(game)
    assert conflict(phone, old).differences[0][1:] == ("Turn 2", "Turn 1")
    game.strike_out(4)
    game.next_turn()
    assert "no longer counted" in str(conflict(phone, sent(game)))
    assert phone.accept(sent(game))[1:] == (2, ("A fast turn is no longer counted.",))
    assert len(phone.games) == 1


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"options": [{"name": "Marines", "cost": 9}]}, "Marines: 9."),
        ({"settings": {"fast_turns": 5}}, "Fuel for 5 turns"),
        ({"rules": {"costs": {"dummy": 0}}}, "a change to the price list of supplies"),
    ],
)
@pytest.mark.parametrize("ends", [False, True])
def test_other_terms_or_options_never_replace_the_kept_ones_unasked(edits, said, ends):
    game = shopped(rules=HOUSE)
    phone = following(game)
    if ends:
        game.end("damaged", "destroyed")
    found = conflict(phone, sent(game, **edits))
    assert said in found.differences[0].new
    with pytest.raises(RuleError, match="not of another game"):
        phone.add(found.copy)


def test_a_load_that_is_sealed_again_is_noticed_and_its_reveal_proves_nothing():
    game = sealed()
    phone = following(game)
    game.undo()
    assert not conflict(phone, sent(game)).can_accept
    game.downgrade(1)
    game.seal()
    assert str(conflict(phone, sent(game))) == "The seal is different."
    game.end("damaged", "destroyed")
    reveal = conflict(phone, sent(game)).copy
    with pytest.raises(RuleError, match="cannot take the place"):
        phone.accept(reveal)
    assert not phone.add(reveal).proved
    assert len(phone.games) == 2


@pytest.mark.parametrize(
    "forgery",
    [
        {"kinds": [5] * 16},
        {"kinds": [99] * 16},
        {"kinds": [], "places": []},
        {"places": ["storage"] * 16},
        {"salt": "0" * 32},
        {"mines": {"t_bombs": 1}},
        {"laid": {"t_bombs": 9}},
        {"spent": [17]},
        {"shuttles": 3},
    ],
    ids=str,
)
def test_a_forged_reveal_gives_no_verdict(forgery):
    game = sealed()
    game.end("damaged", "destroyed")
    with pytest.raises(BrokenSealError):
        sent(game, reveal=forgery)


def test_a_reveal_holds_no_verdict_and_a_second_one_cannot_change_it_unasked():
    game = shopped()
    phone = following(game)
    game.lose_rack(1)
    game.lose_rack(2)
    game.lay_t_bomb()
    game.lay_dummy()
    game.end("damaged", "damaged", "kzinti")
    for claim in ("bpvse", "result"):
        with pytest.raises(RuleError, match="unknown entry"):
            sent(game, **{claim: 0})
    result = phone.receive(sent(game)).copy.result
    levels = expected("damaged", "damaged", 6 + 4 + 2.5 + 1.5, options=2.5)
    assert (result.bpvse, (result.klingon.level, result.kzinti.level)) == (11.5, levels)
    assert "ending is different" in str(conflict(phone, sent(game, reveal={"spent": []})))
    assert phone.receive(sent(game)).proved


def test_a_reveal_with_no_kept_seal_never_becomes_proof():
    game = rolled()
    phone = following(game)
    game.seal()
    earlier = sent(game)
    game.end("damaged", "destroyed")
    assert [phone.receive(sent(game)).proved for _ in range(2)] == [False, False]
    phone.accept(conflict(phone, earlier).copy)
    assert not phone.receive(sent(game)).proved


def test_two_games_are_followed_at_once():
    one, other = sealed(), sealed()
    phone = following(one)
    phone.add(conflict(phone, sent(other)).copy)
    for game in (one, other):
        game.next_turn()
        phone.receive(sent(game))
    for game in (one, other):
        game.end("damaged", "destroyed")
        assert phone.receive(sent(game)).proved
    assert phone.receive(sent(sealed())).since == 1
    assert len(phone.games) == 3


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_copies_that_each_release_wrote_open_and_prove_their_endings(version):
    phone = Follower()
    table = phone.receive(
        KzintiCopy.loads((SAMPLES / f"format-{version}.json").read_bytes())
    ).copy.table
    assert (table.turn, table.fast_turns, table.options.total) == (3, (2,), 2.5)
    ended = phone.receive(KzintiCopy.loads((SAMPLES / f"format-{version}-ended.json").read_bytes()))
    assert (ended.proved, ended.copy.result.bpvse) == (True, 2 + 2.5 - 2.5)
    assert ended.copy.rules.switches == {"both-lost"}


def test_the_first_links_and_kept_games_still_open():
    kept = Followed.read(json.loads((SAMPLES / "followed-1.json").read_text()))
    ended = Follower([kept]).receive(KzintiCopy.from_link((SAMPLES / "reveal-1.txt").read_text()))
    assert (ended.proved, ended.since, ended.copy.result.bpvse) == (True, 3, 2)


@pytest.mark.parametrize(
    "event", [{"move": "lay_dummy"}, {"move": "end", "d4": "destroyed", "ycs": "damaged"}, 7]
)
def test_a_copy_file_holds_only_public_moves_of_a_game_in_play(event):
    document = json.loads(saves.dumps(sealed(), side="kzinti"))
    document["events"].append(event)
    with pytest.raises(RuleError):
        KzintiCopy.loads(json.dumps(document))


def test_every_field_of_a_link_is_read_or_refused():
    game = shopped(rules=HOUSE)
    game.go_fast()
    game.end("damaged", "destroyed")
    whole = KzintiCopy.of(game).written()
    odd = [None, -1, 10**30, "x", "f" * 999, [], [None], [[1]], {}, {"x": 1}, 1.5, True]
    for outer, inner in whole.items():
        for value in odd:
            parts = [inner | {name: value} for name in inner] if isinstance(inner, dict) else []
            for part in (value, *parts):
                try:
                    copy = KzintiCopy.read(whole | {outer: part})
                except RuleError:
                    continue
                assert copy.revealed == game.revealed if copy.table.finish else not copy.reveal


@pytest.mark.parametrize(
    ("variation", "sides"),
    [("lyran", ("Lyran", "Kzinti")), ("federation", ("Klingon", "Federation"))],
)
def test_a_result_names_the_sides_that_fought(variation, sides):
    game = hoh.Game(variation, racks=2)
    game.roll_load()
    game.seal()
    game.end("destroyed", "undamaged")
    for result in (game.result, sent(game).result):
        assert repr(result) == "<{}: Crushing Defeat. {}: Astounding Victory.>".format(*sides)
        assert repr(result.kzinti) == f"<{sides[1]}: Astounding Victory>"
