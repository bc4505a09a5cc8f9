"""Games and house rules go from panel to panel by link, and opening one loses nothing."""

import random
import re
import sys

import pytest
from support.sharing import PAGE, shared, shown_link
from support.tally import Tally, TallyPanel, TallyRules

from sfbkit import Dice, links, saves
from sfbkit import space_hunter as sh
from sfbkit_widgets import Autopilot, HouseRules, storage


def tally(rolls=1, limit=1000):
    game = Tally(Dice(7), limit)
    for _ in range(rolls):
        game.roll()
    return game


def rules_link(limit):
    return links.pack(saves.dumps_rules(TallyRules(limit), "tally"))


def opened(link, kind=TallyPanel):
    """A newly loaded page's panel, with this link in the address."""
    panel = kind()
    panel.act("open_link", link)
    return panel


def stored():
    files = storage.FileStorage()
    return {name: files.read(name) for name in files.names()}


def test_a_link_shows_the_game_as_it_stands_and_goes_when_that_moves_on():
    panel = TallyPanel(tally())
    link = shared(panel)
    assert link.startswith(f"{PAGE}#")
    assert links.loads(link).rolled == panel.game.rolled
    assert "QR code" not in panel.html
    panel.act(re.search(r'data-more="(\w+)"', panel.html)[1])
    assert "QR code" in panel.html
    assert "data-more" not in panel.html
    assert "only on this device" not in panel.html
    panel.act("open_link", link)
    assert len(stored()) == 1
    panel.game.roll()
    assert not shown_link(panel.html)


def test_a_link_replaces_no_game_and_no_rules_and_makes_one_copy_that_keeps_its_moves():
    TallyPanel().act("import_file", saves.dumps(tally(5, limit=50)).encode())
    before, link = stored(), links.dumps(tally(limit=99))
    panel = opened(link)
    panel.act("roll", "6")
    panel.act("open_link", link)
    assert panel.game.rolled == (*tally().rolled, 6)
    assert before.items() < stored().items()
    panel.act("new_game")
    panel.act("start")
    again = opened(link)
    assert again.game.rolled == (*tally().rolled, 6)
    assert (again.game.rules.limit, again.rules.limit) == (99, 50)
    assert len(stored()) == len(before) + 2


def test_a_link_leads_to_the_latest_copy_of_a_game_that_two_tabs_played():
    link = links.dumps(tally(0))
    first, second = opened(link), opened(link)
    first.act("roll", "1")
    second.act("roll", "2")
    TallyPanel(tally())
    assert opened(link).game.rolled == (2,)


def test_a_links_rules_are_kept_only_where_no_others_are():
    opened(rules_link(30))
    panel = opened(rules_link(40))
    assert "limit is 40" in panel.html
    panel.act("start")
    assert panel.game.rules.limit == 40
    panel.act("printed_rules")
    assert TallyPanel().rules.limit == 30


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (links.dumps(tally())[:-9], "cut short by 9 characters"),
        (links.dumps(sh.Game()), "Play page of “The Space Hunter”"),
        (links.pack(saves.dumps_rules(sh.Rules(), "space-hunter")), "Play page of “The Space H"),
        (links.pack('{"sfbkit_format": 3, "scenario": "os"}'), "the page that it came from"),
        (links.pack(saves.dumps(tally()).replace('"roll"', '"<b>"')), "“&lt;b&gt;”"),
    ],
    ids=lambda value: value[-20:] if "#" not in value else "",
)
def test_a_refused_link_changes_nothing(link, cause):
    panel = TallyPanel(game := tally(3))
    before = stored()
    panel.act("open_link", link)
    assert cause in panel.html
    panel.act("ask_for_link")
    panel.act("paste_link", {"pasted_link": link})
    assert cause in panel.html
    assert (panel.game, stored()) == (game, before)


def test_a_pasted_link_opens_with_its_names_as_text():
    panel = Autopilot()
    panel.act("ask_for_link")
    panel.act("paste_link", {"pasted_link": f"Try {links.dumps(sh.Game(name='<i>É'), PAGE)}."})
    assert "&lt;i&gt;É" in panel.html
    assert "pasted_link" not in panel.html


def test_a_game_with_secrets_is_not_shared_by_default(monkeypatch):
    monkeypatch.setattr(Tally, "has_secrets", True)
    assert not shared(panel := TallyPanel(tally()))
    assert "has secrets" in panel.html


def noisy(size):
    game = tally()
    game.note(noise=random.Random(1).randbytes(size).hex())
    return game


@pytest.mark.parametrize(
    ("size", "address", "words", "linked"),
    [
        (0, "", "no address", False),
        (0, "http://localhost:8000/play.html", "only on this device", True),
        (0, "http://[::1]/play.html", "only on this device", True),
        (2_000, PAGE, "too long for a QR code", True),
        (6_000, PAGE, "too long for a link", False),
    ],
)
def test_where_a_link_or_its_code_cannot_serve_the_file_does(size, address, words, linked):
    panel, files = TallyPanel(noisy(size)), []
    panel.download = lambda _, text: files.append(text)
    assert bool(shared(panel, address)) == linked
    assert words in panel.html
    panel.act("download_shared", "tally.json")
    assert files == [saves.dumps(panel.game)]


def test_the_link_still_shows_if_the_qr_library_cannot_be_fetched(monkeypatch):
    monkeypatch.setitem(sys.modules, "qrcodegen", None)
    panel = TallyPanel(noisy(1))
    shared(panel)
    panel.act("draw_code")
    assert links.loads(shown_link(panel.html)).notes == panel.game.notes
    assert "go online" in panel.html


def test_the_editor_shares_its_rules_and_opens_others_as_a_step_to_undo():
    sender = HouseRules(sh.Rules(attack_range=8))
    link = shared(sender)
    assert opened(link, Autopilot).rules == sender.rules
    editor = HouseRules()
    editor.act("threshold_0", "7")
    mine = editor.rules
    for _ in range(2):
        editor.act("open_link", link)
    assert editor.rules == sender.rules
    editor.act("undo")
    assert editor.rules == mine
    sender.rules = sh.Rules(attack_range=9)
    assert not shown_link(sender.html)


def test_a_game_that_was_begun_in_the_editor_opens_there():
    sender = HouseRules(sh.Rules(attack_range=8))
    sender.address = PAGE
    sender.act("play")
    link = shared(sender)
    editor = opened(link, lambda: HouseRules(sh.Rules()))
    assert editor.game_panel.game.state == sender.game_panel.game.state
    assert editor.rules == sh.Rules()
    assert "Play page of “The Space Hunter”" in opened(link, HouseRules).html
