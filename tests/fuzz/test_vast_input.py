"""Vast input is refused by a Python that has little memory, and whose time would run out."""

import subprocess
import sys

import pytest

MEMORY = 400 * 2**20
CPU_SECONDS = 5  # a stop for work without end, far above what any of these takes

SCRIPT = f"""
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
from decimal import Decimal
from sfbkit import Hex, RuleError, journal, links, parse, saves
from sfbkit.dice import read_dice

def hunt(rules="{{}}", event='{{"move": "set_up"}}'):
    start = '"sfbkit_format": 1, "scenario": "space-hunter", "dice": {{"seed": "1"}}'
    return saves.loads(f'{{{{{{start}}, "rules": {{rules}}, "events": [{{event}}]}}}}')

try:
    eval(sys.argv[1])
except RuleError as error:
    print(ascii(str(error)))
"""

VAST = {
    "saves.loads(b' ' * 200_000_000)": "larger than 35 MB",
    "saves.loads('[' * 300_000)": "nested too deeply",
    "saves.loads('{\"a\":' * 300_000)": "nested too deeply",
    "saves.loads('[' + '[],' * 3_000_000 + '0]')": "far more than",
    "saves.loads('[' * 40 + '\"]' * 4_000_000)": "far more than",
    "saves.loads('[' + '1.5,' * 2_400_000 + '0]')": "named values",
    "saves.loads('9' * 9_000_000)": "vast number",
    "hunt('{\"attack_range\": 1e999999999}')": "must be a number",
    "hunt('{\"attack_range\": 0.' + '1' * 9_000_000 + '}')": "whole number",
    "hunt('{\"switches\": [' + '\"truce\",' * 1_000_000 + '0]}')": "more than 10,000",
    "hunt(event='0,' * 4_000_000 + '0')": "more than 50,000",
    "hunt(event='{\"move\": \"' + 'ab ' * 3_000_000 + '\"}')": "longer than",
    "hunt(event='{\"move\": \"set_up\", \"dice\": [' + '1,' * 4_000_000 + '1]}')": "more than",
    "journal.read('1\\n' * 60_000_000)": "larger than 105 MB",
    "journal.read('11\\n' * 6_000_000)": "named values",
    "journal.read('[' * 300_000 + '\\n\\n')": "nested too deeply",
    "links.unpack('#sfb1.' * 30_000_000)": "far too long",
    "links.unpack('%' + '25' * 49_000 + 'x')": "no link",
    "Hex.parse('1' * 100_000_000)": "four digits",
    "Hex.parse([1 << 800_000_000, 1])": "too many digits",
    "read_dice('1' * 100_000_000)": "more than 100,000",
    "read_dice('1' + ' ' * 399_000 + 'x')": "digits from 1 to 6",
    "parse.amount('9' * 100_000_000, 'It')": "too long",
    "parse.amount(Decimal('1e999999999'), 'It')": "must be a number",
    "parse.amount(Decimal('0.' + '1' * 3_000_000), 'It')": "too many digits",
    "parse.name('ab ' * 30_000_000, 'It')": "longer than",
    "parse.choice('ab ' * 30_000_000, 'It', {'a': 1})": "must be one of",
}


@pytest.mark.parametrize(("call", "cause"), VAST.items(), ids=VAST)
def test_vast_input_is_refused(call, cause):
    done = subprocess.run([sys.executable, "-c", SCRIPT, call], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert cause in done.stdout
