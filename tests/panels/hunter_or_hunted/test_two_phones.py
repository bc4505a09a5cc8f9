"""A phone each: the Klingon's shows links, and the Kzinti's follows them."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from support.duels import rolled, sealed
from support.phone import ENDING, Phone

from sfbkit import hunter_or_hunted as hoh
from sfbkit import links, saves
from sfbkit_widgets import HouseRules

PAGE = "https://example.org/hunter-or-hunted-play.html"
SAMPLES = Path(__file__).parents[2] / "samples" / "kzinti-copies"


def link(game):
    return hoh.KzintiCopy.of(game).link(PAGE)


def shown_link(phone):
    return unescape(re.search(f'value="({PAGE}[^"]*)"', phone.markup)[1])


def scan(game, phone=None):
    """Open a game's link, in a new tab unless one is given."""
    return (phone or Phone()).taps(("open_link", link(game)))


def ended(game):
    game.end("damaged", "destroyed")
    return game


def test_a_whole_game_under_house_rules_with_other_sides(saves_folder, monkeypatch):
    rules = hoh.Rules(costs=hoh.SupplyCosts(dummy=11))
    klingon = Phone(rules=rules).taps(("variation", "federation"))
    klingon.address = PAGE
    klingon.taps(("start_game", {"shuttles": "2", "phone_each": True}), "ask_for_klingon")
    assert "look away" in klingon.text
    klingon.taps("open_klingon", "roll_load", "seal")

    monkeypatch.setenv("SFBKIT_SAVES", str(saves_folder / "other phone"))
    Phone().taps(("open_link", shown_link(klingon)))
    for said in ("Federation's phone", "the price list", klingon.game.table.seal[:4], "turn 1"):
        assert said in Phone().text
    klingon.taps("ask_for_klingon", "lay_dummy", "go_fast", "next_turn")
    assert PAGE not in klingon.markup
    klingon.taps("hand_over", "share")
    assert "Turn 2 Fast turns used 1 of 2" in Phone().taps(("open_link", shown_link(klingon))).text

    klingon.taps(*ENDING, ("disengaged", "kzinti"), "end", ("tool", "Federation's phone"))
    Phone().taps(("paste_link", {"pasted_link": f"Well played! {shown_link(klingon)}"}))
    other = Phone()
    assert "The load is proved It matches the seal that this phone kept on turn 1." in other.text
    assert (other.value, other.value.bpvse) == (klingon.value, 11)
    assert not re.findall("Kzinti|YCS", other.text)
    assert len(list((saves_folder / "other phone").iterdir())) == 1

    again = klingon.taps("new_game").html
    assert 'name="shuttles" value="2"' in again
    assert 'name="phone_each" checked' in again
    assert 'name="shuttles" value="2"' not in klingon.taps(("variation", "lyran")).html


def test_a_phones_own_game_is_untouched_and_a_reload_comes_back_to_the_last_one_seen():
    own = sealed()
    phone = scan(sealed(), Phone(own).taps("open_klingon", "lay_t_bomb"))
    assert not phone.frame["covered"]
    assert repr(Phone()) == "<Phone: following D4 against YCS, turn 1>"
    phone.taps("leave_followed")
    phone = Phone()
    assert phone.game.state == own.state
    phone.taps(("open_followed", re.search(r'"open_followed" data-value="([^"]*)', phone.html)[1]))
    assert Phone().under_way() == "Following D4 against YCS, turn 1"


def test_a_doubtful_link_changes_nothing_until_the_kzinti_says_so():
    game = sealed()
    stale_tab, old = scan(game), link(game)
    game.next_turn()
    scan(game)
    assert "Kept Turn 2 This link Turn 1" in stale_tab.taps(("open_link", old)).text
    assert "This is an older link" in stale_tab.text
    assert "Turn 2" in stale_tab.taps("keep_followed").text

    game.seek(2)
    game.downgrade(1)
    game.seal()
    game.next_turn()
    assert "This is not the seal that you kept" in scan(game).text
    assert game.table.seal[:4] + " " + game.table.seal[4:8] not in Phone().text
    scan(game).taps("accept_copy")
    said = "kept on turn 2. You accepted changes: The seal is different."
    assert said in scan(ended(game)).text


def test_a_reveal_of_another_load_or_a_forged_one_is_called_out():
    game = sealed()
    scan(game)
    other = scan(ended(sealed()))
    assert "Its reveal proves nothing" in other.text
    assert "accept_copy" not in other.html
    assert "Nothing was proved" in other.taps("add_copy").text
    assert "Nothing was proved" in Phone().text

    forged = hoh.KzintiCopy.of(ended(game)).written()
    forged["reveal"]["kinds"][0] = 5
    phone = Phone().taps(("open_link", links.pack(json.dumps(forged))))
    assert "not the one that was sealed" in phone.text
    assert "The load is proved" in scan(game, phone.taps("keep_followed")).text


def test_a_link_from_before_the_seal_says_so_and_the_next_brings_the_seal():
    game = rolled()
    assert "no seal to keep" in scan(game).text
    game.set_combat_bpv(80)
    game.buy_option("Marines", 2)
    game.seal()
    assert "kept the seal since turn 1" in scan(game).text
    assert Phone().html.count('"ask_to_forget"') == 1


def test_options_bought_before_a_scan_are_held_though_the_load_is_not_sealed():
    game = rolled()
    game.set_combat_bpv(80)
    game.buy_option("Marines", 2)
    scan(game)
    game.buy_option("More marines", 9)
    game.seal()
    assert "The options are different" in scan(game).text


def test_a_game_is_forgotten_only_at_the_second_tap():
    phone = scan(sealed())
    name = re.search(r'"ask_to_forget" data-value="([^"]*)', phone.html)[1]
    assert "Forget its seal" in phone.taps(("ask_to_forget", name)).text
    assert "following" in repr(Phone())
    assert "Start the game" in phone.taps(("forget_followed", name)).text
    assert "Followed games" not in Phone().text


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_released_copy_and_the_whole_save_that_ends_it_open_as_links_do(version):
    copy, whole = (SAMPLES / f"format-{version}{end}.json" for end in ("", "-ended"))
    assert "seal since turn 3" in Phone().taps(("import_file", copy.read_bytes())).text
    assert "The load is proved" in Phone().taps(("import_file", whole.read_bytes())).text
    assert Phone().taps(("import_file", saves.dumps(ended(sealed())).encode())).game


def test_a_phone_that_cannot_keep_the_seal_says_so_and_holds_it_while_it_is_open(saves_folder):
    saves_folder.write_text("a file, where the folder should be")
    game = sealed()
    phone = scan(game)
    assert "could not keep the game" in phone.text
    assert "The load is proved" in scan(ended(game), phone).text


def test_a_damaged_record_is_left_alone_and_proves_nothing(saves_folder):
    game = sealed()
    scan(game)
    (record,) = saves_folder.iterdir()
    record.write_text(record.read_text()[:-9])
    assert "sfb-opening" not in Phone().html
    assert "Nothing was proved" in scan(ended(game)).text
    assert record.exists()


def test_a_link_from_a_game_in_the_house_rules_editor_opens_there():
    editor = HouseRules()
    editor.act("open_link", link(sealed()))
    assert "kept the seal" in editor.html
