"""A chapter that works in JupyterLab, and cannot in the browser, stops the build."""

import re
import subprocess
from uuid import uuid4

import pytest
from nbformat.v4 import new_code_cell
from support.commands import SFBKIT
from support.small_book import config_listing, contents, notebook, write_files

from sfbkit_publish import SiteError
from sfbkit_publish.book import find_book
from sfbkit_publish.build import build

START = "import ipywidgets as w\ngo, answer = w.Button(), w.Label()"
NEEDS_YAML = "No module named 'yaml'\nIf PyYAML has a pure-Python or Pyodide wheel, list it"
FOREIGN = """import traitlets
class Map(w.DOMWidget):
    _model_module = traitlets.Unicode("maps").tag(sync=True)"""

# Each chapter's cells, the cell to blame, and what must be said of it.
CHAPTERS = {
    "rare-branch": (
        [
            "import ipywidgets as w, yaml",
            "def show(n=1):\n    if n == 77:\n        print(yaml.dump(n))\nw.interact(show);",
        ],
        2,
        f"    print(yaml.dump(n))\nModuleNotFoundError: {NEEDS_YAML}",
    ),
    "disguised": (
        [START, "import zoneinfo\ngo.on_click(lambda _: zoneinfo.ZoneInfo('Europe/Paris'))\ngo"],
        1,
        "No module named 'tzdata'",
    ),
    "changed-later": (
        [
            START + "\nrows = []\ngo.on_click(lambda _: print(rows))\ngo",
            "import yaml\nrows.append(yaml.safe_load('1'))",
        ],
        1,
        "It needs this to run:\n    rows.append(yaml.safe_load('1'))\n",
    ),
    "other-fault": (
        ["import sys\nassert sys.platform != 'emscripten', 'Not here'", START + "\ngo"],
        1,
        "AssertionError: Not here",
    ),
    "outside": (
        [START, "go.on_click(lambda _: open('../far.txt').read())\ngo"],
        1,
        "../far.txt is never published, as it is outside the book",
    ),
    "listed": (
        [
            "import glob\nprint(glob.glob('../*.txt'))",
            "import sfbkit_widgets as w\nw.DroneRoller()",
        ],
        1,
        ".. is never published, as it is outside the book",
    ),
    "secret": (
        [new_code_cell("len(open('api_key.txt').read())", metadata={"tags": ["editable"]})],
        1,
        "api_key.txt is never published, as its name is that of a secret",
    ),
    "ignored": (
        [START, "answer.value = open('mine.txt').read()\nanswer"],
        1,
        "mine.txt is never published, as git ignores it",
    ),
    "typed-name": (
        [START, "name = w.Text()\ngo.on_click(lambda _: open(f'log-{name.value}.txt'))\ngo"],
        1,
        "It may open log-one.txt, but the build did not see it do so.",
    ),
    "too-big": (
        [
            "import ipywidgets as w, numpy as np",
            "def grow(n=1):\n    a = np.ones(2, int)\n    a *= 6**n\nw.interact(grow, n=(1, 20));",
        ],
        2,
        "Make that array with dtype=np.int64.",
    ),
    "front-end": ([START, FOREIGN, "w.VBox([Map()])"], 3, "the JavaScript package maps"),
}


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """What Jupyter Book's own command says of a book of all those chapters, even with no -W."""
    book = tmp_path_factory.mktemp("stopped") / "book"
    files = {f"{name}.ipynb": notebook("# One", *row[0]) for name, row in CHAPTERS.items()}
    files |= dict.fromkeys(["../far.txt", "api_key.txt", "mine.txt", "log-one.txt"], "swordfish")
    files |= {"_toc.yml": contents(*CHAPTERS), "index.md": "# Start", ".gitignore": "mine.txt"}
    write_files(book, {**files, "_config.yml": config_listing("[numpy]")})
    subprocess.run(["git", "init", "-q"], cwd=book, check=True)
    command = [SFBKIT.with_name("jupyter-book"), "build", book]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode
    assert not list(book.glob("_build/html/*"))
    return done.stderr


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_build_names_the_chapter_the_cell_and_the_cause(stopped, name):
    _, cell, cause = CHAPTERS[name]
    told = re.search(rf"{name}\.ipynb: code cell (\d+) cannot run.*?(\n\n|\Z)", stopped, re.DOTALL)
    assert told, stopped
    assert cause in told[0]
    assert int(told[1]) == cell


def test_a_rebuild_checks_only_the_page_whose_code_changed(tmp_path, capsys):
    def chapter(text, code):
        return notebook(text, f"import sfbkit_widgets as w\n{code}\nw.DroneRoller()")

    book = tmp_path / "book"
    files = {"index.ipynb": chapter("# A", ""), "other.ipynb": chapter("# B", "")}
    write_files(book, {"_toc.yml": contents("other"), **files})
    build(find_book(book), tmp_path / "site")
    capsys.readouterr()
    never_seen = f"# {uuid4()}"
    write_files(
        book, {"index.ipynb": chapter("# C", ""), "other.ipynb": chapter("# B", never_seen)}
    )
    build(find_book(book), tmp_path / "site")
    assert re.findall(r"Checking (\S+)", capsys.readouterr().out) == ["other.ipynb"]


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("[icepoool]", "there is no package called icepoool. Check its spelling."),
        ("icepool, psutil", "psutil has no pure-Python or Pyodide wheel"),
        ("{numpy: 2}", "must be a list such as"),
    ],
)
def test_a_package_that_cannot_be_had_is_named(tmp_path, listed, cause):
    config = f"sphinx:\n  config:\n    browser_packages: {listed}"  # all that the manual shows
    files = {"_toc.yml": contents(), "index.md": "# Start", "_config.yml": config}
    with pytest.raises(SiteError, match=r"browser_packages in _config\.yml") as raised:
        build(find_book(write_files(tmp_path / "book", files)), tmp_path / "site")
    assert cause in str(raised.value)
