"""Settings for every test, notebooks and docstrings included."""

import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=20_000, deadline=None, derandomize=False)
settings.load_profile("quick")

# Notebook kernels inherit this, so they never meet a real saved game.
no_games = tempfile.TemporaryDirectory()
os.environ["SFBKIT_SAVES"] = no_games.name


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """Each test's own folder of autosaves."""
    monkeypatch.setenv("SFBKIT_SAVES", str(tmp_path / "saved-games"))
    return tmp_path / "saved-games"


SLOW_MODULES = {"test_jupyterlab", "test_every_page", "test_offline", "test_editing", "test_saving"}


def pytest_collection_modifyitems(items):
    """Keep two workers busy: one builds the site during the quick tests, and slow ones go early."""

    def turn(item):
        module, folder = item.path.stem, item.path.parent.name
        if module == "test_built_files":
            return 0
        if folder not in ("browser", "site"):
            return 1
        return 2 if folder == "site" or module in SLOW_MODULES else 3

    items.sort(key=turn)


def pytest_collectstart(collector):
    # Notebooks are stored with their plain-text outputs alone.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html", "text/latex")
