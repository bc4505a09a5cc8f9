"""Imports run one way, as docs/architecture.md draws them."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SCENARIOS = ("hunter_or_hunted", "space_hunter")


def imports_in(folder, package):
    """Each (module, imported module) pair, with relative imports spelled out."""
    pairs = []
    for path in (ROOT / folder).rglob("*.py"):
        parts = (package, *path.relative_to(ROOT / folder).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                pairs += [(".".join(parts), alias.name) for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                pairs += [(".".join(parts), f"{base}.{alias.name}") for alias in node.names]
    assert pairs
    return pairs


RULES = imports_in("sfbkit", "sfbkit")
WIDGETS = imports_in("widgets", "sfbkit_widgets")
PUBLISHER = imports_in("publish", "sfbkit_publish")


def test_the_rules_need_only_the_standard_library_and_in_one_module_each_sympy_and_icepool():
    allowed = {*sys.stdlib_module_names, "sfbkit"}
    outside = {(m, name.split(".")[0]) for m, name in RULES if name.split(".")[0] not in allowed}
    assert outside == {("sfbkit.symbolic", "sympy"), ("sfbkit.odds", "icepool")}


def test_nothing_brings_sympy_to_a_widget():
    heavy = ("sympy", "sfbkit.symbolic")
    assert {m for m, name in RULES + WIDGETS if name.startswith(heavy)} == {"sfbkit.symbolic"}


def test_widgets_do_not_know_how_they_are_published():
    site = "sfbkit_widgets.site"
    publishing = (site, "sfbkit_publish")
    assert not [(m, name) for m, name in WIDGETS if name.startswith(publishing) and site not in m]


def test_the_publisher_imports_neither_the_rules_nor_the_widgets():
    assert not {name.split(".")[0] for _, name in PUBLISHER} & {"sfbkit", "sfbkit_widgets"}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_only_a_scenario_and_the_indexes_import_that_scenario(scenario):
    importers = {m for m, name in RULES + WIDGETS if scenario in name and scenario not in m}
    assert importers <= {"sfbkit.symbolic", "sfbkit_widgets.__init__"}
