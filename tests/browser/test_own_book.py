"""An author's own book: the site has what its chapters use, and nothing else."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect
from support.commands import SFBKIT
from support.hosting import hosting
from support.small_book import contents, differences, notebook, write_files

from sfbkit_publish.book import SHIPPED_BOOK, find_book
from sfbkit_publish.build import build

MANUAL = Path(__file__).parents[2] / "docs" / "publishing.md"
IMAGES = {
    "old map.svg": "![A](<old map.svg>)",
    "new map.svg": "![A](new%20map.svg)",
    "carte été.svg": "![A](<carte été.svg>)",
    "big map (2).svg": "```{figure} big map (2).svg\nA map.\n```",
    "100% map.svg": "```{image} 100% map.svg\n```",
}
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
UNUSED = ["deploy", "script_only", "build_only", "site_kit.unused"]
EDITABLE = f"""
import importlib.util
import direct
print(direct.WORDS, importlib.import_module('by_name').WORD)
print('carried:', [name for name in {UNUSED} if importlib.util.find_spec(name)])
"""
FILES = {
    "_toc.yml": contents("part/chapter"),
    "index.ipynb": notebook("\n\n".join(["# Start", *IMAGES.values()]), "import build_only"),
    "part/chapter.ipynb": notebook(
        "# Live", new_code_cell(EDITABLE, metadata={"tags": ["editable"]})
    ),
    "part/direct.py": "from site_kit.packing import WORDS\n"
    "if __name__ == '__main__':\n    import script_only",
    "part/site_kit/packing.py": "from . import deep\nWORDS = 'indirect ' + deep.WORD",
    "part/site_kit/deep.py": "WORD = 'relative'",
    "part/by_name.py": "WORD = 'named'",
    "part/site_kit/unused.py": "",
    "part/script_only.py": "",
    "build_only.py": "import yaml",
    "deploy.py": "import no_such_package\nPASSWORD = 'swordfish'",
    "part/__pycache__/direct.cpython-314.pyc": "left by JupyterLab",
    "unused.svg": PICTURE,
    **dict.fromkeys(IMAGES, PICTURE),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Laid out as this repository is, and built by the manual's `jupyter-book` command."""
    folder = tmp_path_factory.mktemp("project")
    write_files(folder / "book", FILES)
    shutil.copy(SHIPPED_BOOK.config, folder)
    (line,) = re.findall(r"^jupyter-book .*", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    program, *arguments = shlex.split(line, comments=True)
    done = subprocess.run([SFBKIT.with_name(program), *arguments], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return folder


@pytest.fixture
def own_reader(project, new_reader):
    with hosting({"/": project / "_build" / "html"}) as host:
        yield new_reader(f"{host.url}/")


def test_the_site_carries_only_the_modules_that_live_cells_import(own_reader):
    page = own_reader.open("part/chapter.html")
    assert "carried: ['script_only', 'site_kit.unused']" in page.inner_text("article")  # as built
    page.get_by_role("button", name="Run").tap()
    expect(page.locator("article")).to_contain_text("indirect relative named carried: []")


def test_an_image_may_have_any_name(own_reader, project):
    page = own_reader.open("index.html")
    widths = page.locator("article img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert widths == [7] * len(IMAGES)
    assert {path.name for path in project.glob("_build/html/_images/*")} == IMAGES.keys()


def test_jupyter_book_and_sfbkit_build_the_same_site_and_may_share_a_folder(project):
    book, stock = find_book(project / "book"), project / "_build" / "html"
    build(book, project / "ours")
    assert differences(stock, project / "ours") == []
    assert not build(book, stock)
