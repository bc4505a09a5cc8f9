"""The reference pages say what the code does."""

import doctest
import pkgutil
import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PACKAGES = {"sfbkit": "sfbkit", "widgets": "sfbkit_widgets", "publish": "sfbkit_publish"}


def test_the_api_page_is_up_to_date():
    fresh = runpy.run_path(str(ROOT / "scripts" / "write_api.py"))["page"]()
    stale = (DOCS / "api.md").read_text(encoding="utf-8") != fresh
    assert not stale, "Run: python scripts/write_api.py"


@pytest.mark.parametrize(
    "page", ["../README.md", "api.md", "experimenting.md", "save-format.md", "ship-sheets.md"]
)
def test_the_examples_run(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_the_limits_page_has_every_limit_at_its_figure():
    page = (DOCS / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) \| `([\w.]+)` \|", page)
    listed = {name: int(figure.replace(",", "")) for figure, name in rows}
    assert listed == {name: pkgutil.resolve_name(name) for name in listed}
    in_the_code = {
        ".".join([package, *path.relative_to(ROOT / folder).with_suffix("").parts, name])
        for folder, package in PACKAGES.items()
        for path in (ROOT / folder).rglob("*.py")
        for name in re.findall(r"^MAX_\w+", path.read_text(encoding="utf-8"), re.M)
    }
    assert in_the_code - listed.keys() == set()
