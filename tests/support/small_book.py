"""Write a book of a few cells, for tests that have to build one."""

import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from sfbkit_publish.book import SHIPPED_BOOK

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def notebook(text, *code):
    """A chapter's file. Each piece of code is a cell, or a cell's source."""
    cells = [
        new_markdown_cell(text),
        *(new_code_cell(c) if isinstance(c, str) else c for c in code),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return nbformat.writes(new_notebook(cells=cells, metadata=KERNEL))


def contents(*chapters):
    """A _toc.yml."""
    listed = ", ".join(f"{{file: {name}}}" for name in chapters)
    return "format: jb-book\nroot: index\n" + (f"chapters: [{listed}]\n" if chapters else "")


def config_listing(packages):
    """Our own _config.yml, with other extra packages."""
    ours = SHIPPED_BOOK.config.read_text(encoding="utf-8")
    return re.sub("browser_packages: .*", f"browser_packages: {packages}", ours)


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def write_book(folder, text, *code):
    return write_files(folder, {"_toc.yml": contents(), "index.ipynb": notebook(text, *code)})


def read_site(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def differences(site, other):
    """The names of the files in which two folders differ."""
    return sorted({name for name, _ in read_site(site).items() ^ read_site(other).items()})
