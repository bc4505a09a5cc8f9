"""A damaged link gives the text that was sent or raises RuleError, and no link harms a panel."""

import json

from hypothesis import event, given
from hypothesis import strategies as st
from support.careless import anything
from support.mutation import SAMPLES, SAVES, change, mutated_saves, spliced

from sfbkit import RuleError, links
from sfbkit import space_hunter as sh
from sfbkit_widgets import Autopilot, DuelTable, HouseRules

TEXT = json.dumps(SAMPLES[0])
LINK = links.pack(TEXT, "https://example.org/play.html")
PANELS = {"space-hunter": Autopilot, "hunter-or-hunted": DuelTable}


def text_in(link):
    try:
        return links.unpack(link)
    except RuleError as error:
        assert 0 < len(str(error).encode()) < 500
        return None


@given(spliced(st.just(LINK)).map(lambda data: data.decode(errors="replace")) | anything)
def test_a_link_with_changed_bytes(link):
    assert text_in(link) in (TEXT, None)


@given(st.integers(0, len(LINK)), st.integers(0, 3), st.text("ABQ27az#.%019", max_size=3))
def test_a_link_with_changed_letters(at, lost, letters):
    assert text_in(LINK[:at] + letters + LINK[at + lost :]) in (TEXT, None)


@st.composite
def mutated_rules(draw):
    rng = draw(st.randoms(use_true_random=True))
    save = rng.choice(SAVES[len(SAMPLES) :])
    key = f"{save['scenario'].replace('-', '_')}_rules"
    document = json.loads(json.dumps({"sfbkit_format": 3, key: save["rules"]}))
    change(rng, document)
    return document


@given(mutated_saves() | mutated_rules(), st.booleans())
def test_a_sound_link_to_a_damaged_file(document, in_editor):
    scenario = "space-hunter" if "space" in str([*document.items()][:2]) else "hunter-or-hunted"
    rules = sh.Rules() if scenario == "space-hunter" else None
    panel = HouseRules(rules) if in_editor else PANELS[scenario]()
    panel.act("open_link", links.pack(json.dumps(document)))
    event("refused" if "data-refused" in panel.html else "opened")
    assert panel.html.encode()
    panel.close()
