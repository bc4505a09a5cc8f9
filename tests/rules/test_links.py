"""A link carries a file whole, however a messenger treats it, or is refused with the cause."""

import base64
import random
import textwrap
import zlib
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sfbkit import Dice, RuleError, links, saves
from sfbkit import hunter_or_hunted as hoh
from sfbkit import space_hunter as sh

SAMPLES = Path(__file__).parents[1] / "samples"
PAGE = "https://sfb1.example.org/a/b/play.html"
SAVE = (SAMPLES / "format-3" / "space-hunter.json").read_text(encoding="utf-8")
LINK = links.pack(SAVE, PAGE, "space-hunter")


def by_hand(zipped):
    """A link as docs/save-format.md describes it."""
    packed = base64.b32encode(zipped).decode().rstrip("=")
    return f"#sfb1.file.{len(packed)}.{packed}"


@given(st.text(), st.text())
def test_any_text_travels_under_any_topic(text, topic):
    assert links.unpack(links.pack(text, PAGE + "#old", topic)) == text
    assert links.unpack(by_hand(zlib.compress(text.encode()))) == text


def test_the_links_of_a_released_version_open():
    game, rules = (SAMPLES / "links-1" / "links.txt").read_text(encoding="utf-8").split()
    assert links.loads(game).state == saves.loads(SAVE).state
    assert saves.loads_rules(links.unpack(rules), "space-hunter", sh.Rules).attack_range == 8


MANGLED = {
    "in a sentence": f"Game #2, as promised ({LINK}). See you at 7!",
    "with words straight after": f"{LINK} your move",
    "wrapped": "\r\n".join(textwrap.wrap(LINK, 42, break_on_hyphens=False)),
    "quoted in a reply": "\n".join(f"> {line}" for line in textwrap.wrap(LINK, 43)),
    "with unseen breaks": "\u200b".join(LINK),
    "with encoded spaces": "%20".join(textwrap.wrap(LINK, 60)),
    "encoded": quote(LINK, safe="").replace(".", "%2E"),
    "forwarded": f"https://example.org/out?to={quote(quote(LINK))}&from=mail",
    "in small letters": LINK.lower(),
    "in capitals": LINK.upper(),
    "in Markdown": f"[our game]({LINK})",
}


@pytest.mark.parametrize("how", MANGLED)
def test_a_mangled_link_opens_as_a_clean_one(how):
    assert links.unpack(MANGLED[how]) == SAVE


def test_a_link_that_is_cut_anywhere_says_so():
    for end in range(LINK.index("#sfb1") + 5, len(LINK)):
        with pytest.raises(RuleError, match="is cut short"):
            links.unpack(LINK[:end] + ".")


def test_a_changed_character_never_gives_another_text():
    for at in range(LINK.rindex(".") + 1, len(LINK) - 1):  # the last may be only padding
        changed = LINK[:at] + ("Q" if LINK[at] != "Q" else "A") + LINK[at + 1 :]
        with pytest.raises(RuleError, match="altered"):
            links.unpack(changed)


REFUSED = {
    "newer version": LINK.replace("#sfb1", "#sfb2"),
    "more than 500 kB": by_hand(zlib.compress(b" " * 20_000_000)),
    "far too long": LINK + "A" * 100_000,
    "no link to a game": PAGE + "#rule-432",
    "altered": by_hand(zlib.compress(b"\xff")),
    "is text": LINK.encode(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_link_is_refused_with_the_cause(cause):
    with pytest.raises(RuleError, match=cause):
        links.unpack(REFUSED[cause])


def test_no_link_is_made_that_would_be_refused():
    largest = " " * links.MAX_BYTES
    assert links.unpack(links.pack(largest)) == largest
    for text in largest + " ", random.Random(1).randbytes(6_000).hex():
        with pytest.raises(RuleError, match="too long for a link"):
            links.pack(text)


def test_secrets_go_in_no_link_until_the_end():
    duel = hoh.Game(dice=Dice("a telling seed"))
    duel.roll_load()
    duel.seal()
    for side in None, "klingon":
        with pytest.raises(RuleError, match="has secrets"):
            links.dumps(duel, PAGE, side)
    public = links.unpack(links.dumps(duel, PAGE, "kzinti"))
    assert duel.table.seal in public
    assert not [word for word in ("telling", "roll_load", duel.notes["salt"]) if word in public]
    duel.end(d4="lightly damaged", ycs="crippled", disengaged="klingon", direction="B")
    assert links.loads(links.dumps(duel, PAGE)).revealed == duel.revealed
