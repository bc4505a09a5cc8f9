"""Build tests/ordinary_book, which holds chapters of the kinds that any author writes.

Every `.md` and `.ipynb` file there is a chapter. Markdown with a `{code-cell}` is written out as a
notebook first, with a new cell at each `+++`. `CHAPTERS="links part/one"` builds only those.
"""

import os
import shutil
from pathlib import Path

import nbformat
from filelock import FileLock
from myst_nb.core.read import read_myst_markdown_notebook
from support.small_book import KERNEL, config_listing, contents
from support.wheel import write_wheel

from sfbkit_publish.book import find_book
from sfbkit_publish.build import build
from sfbkit_publish.files import source_files

SOURCES = Path(__file__).parents[1] / "ordinary_book"
WORK = Path(__file__).parents[2] / "_build" / "ordinary"


def build_ordinary_book():
    """The built site. A second process waits for the first, and then finds nothing to do."""
    WORK.mkdir(parents=True, exist_ok=True)
    with FileLock(WORK / "lock"):
        _write_book(WORK / "chapters")
        build(find_book(WORK / "chapters"), WORK / "html")
    return WORK / "html"


def _write_book(folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(SOURCES, folder)
    files = source_files(folder).items()
    pages = {n.rpartition(".")[0]: path for n, path in files if path.suffix in (".md", ".ipynb")}
    for path in pages.values():
        if path.suffix == ".md" and "{code-cell}" in (text := path.read_text(encoding="utf-8")):
            notebook = read_myst_markdown_notebook(text)
            notebook.metadata.update(KERNEL)
            for number, cell in enumerate(notebook.cells):
                cell.id = f"cell-{number}"
            nbformat.write(notebook, path.with_suffix(".ipynb"))
            path.unlink()
    config = config_listing(f"[numpy, {write_wheel(folder)}]")
    (folder / "_config.yml").write_text(config, encoding="utf-8")
    chapters = os.environ.get("CHAPTERS", "").split() or sorted(pages.keys() - {"index"})
    (folder / "_toc.yml").write_text(contents(*chapters), encoding="utf-8")
