"""A changed Kzinti copy is either one that a phone can keep and draw, or raises RuleError."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import event, given
from hypothesis import strategies as st
from support.duels import rolled
from support.mutation import change, spliced, with_every_rule

from sfbkit import RuleError, links
from sfbkit.hunter_or_hunted import KzintiCopy
from sfbkit_widgets import DuelTable


def stages():
    game = rolled(free_drones=2, agreement="No ramming")
    for move, *details in [
        *(("set_combat_bpv", 80, 2), ("buy_option", "Marines", "2.5"), ("seal",), ("go_fast",)),
        *(("launch", 2), ("next_turn",), ("end", "damaged", "crippled", "klingon", "B")),
    ]:
        getattr(game, move)(*details)
        yield KzintiCopy.of(game).written()


FILES = sorted(Path(__file__).parents[1].glob("samples/kzinti-copies/format-?.json"))
COPIES = [*stages(), *(json.loads(path.read_bytes()) for path in FILES)]


def opened(text):
    try:
        copy = KzintiCopy.loads(text)
    except RuleError as error:
        assert 0 < len(str(error).encode()) < 2_000
        event("refused")
        return None
    event("opened")
    again = KzintiCopy.from_link(copy.link())
    assert (again.rules, again.table, again.reveal) == (copy.rules, copy.table, copy.reveal)
    return copy


@given(st.sampled_from(COPIES), st.randoms(use_true_random=True))
def test_a_copy_with_changed_values_can_be_drawn_beside_the_true_one_or_is_refused(true, rng):
    whole = with_every_rule({"rules": {}, **true}) if rng.random() < 0.25 else true
    document = json.loads(json.dumps(whole))
    for _ in range(rng.choice([1, 1, 2])):
        change(rng, document)
    if copy := opened(json.dumps(document)):
        with TemporaryDirectory() as folder, patch.dict(os.environ, SFBKIT_SAVES=folder):
            panel = DuelTable()
            for link in links.pack(json.dumps(true)), copy.link():
                panel.act("open_link", link)
            for answer in "accept_copy", "add_copy":
                assert panel.html.encode()
                panel.act(answer)
            assert repr(panel) == f"<DuelTable: following {copy.table.summary()}>"
            panel.close()


@given(spliced(st.sampled_from(COPIES).map(json.dumps)))
def test_a_copy_with_changed_bytes(data):
    opened(data)
