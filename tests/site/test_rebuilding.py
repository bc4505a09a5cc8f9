"""A rebuild gives what a clean build would, and does no more work than it must."""

import os
import shutil
import time

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from support.small_book import contents, differences, notebook, write_book, write_files

from sfbkit_publish.book import SHIPPED_BOOK, find_book
from sfbkit_publish.build import build
from sfbkit_publish.files import prune_cache

EDITS = [
    *("title", "code", "rule", "glossary", "image", "namesake", "include", "far data"),
    *("helper", "data", "rename", "delete", "order", "config"),
]


def project(edited):
    """The files of a book and of the folder round it, with these edits made."""

    def word(edit):
        return "new" if edit in edited else "old"

    chapter = f"{word('rename')}-name"
    chapters = [chapter, "glossary", "part/second", *([] if "delete" in edited else ["extra"])]
    code = f"import helper\nprint('{word('code')}', helper.WORD, open('data.txt').read())"
    rules = ["## (SXxxx.1) One", ""] if "rule" in edited else ["", "## (SXxxx.1) One"]
    return {
        "book/_config.yml": SHIPPED_BOOK.config.read_text().replace("Star Fleet", word("config")),
        "book/_toc.yml": contents(*sorted(chapters, reverse="order" in edited)),
        "book/index.ipynb": notebook(
            "# Start\nA drone, SXxxx.1", code, "open('../far.txt').read()"
        ),
        "book/helper.py": f"WORD = '{word('helper')}'",
        "book/data.txt": word("data"),
        f"book/{chapter}.md": f"# {word('title')}\n{rules[0]}",
        "book/glossary.md": f"# Glossary\n{'mine' if 'glossary' in edited else 'drone'}\n: A word.",
        "book/part/second.md": f"# Second\n![A map](map.svg)\n{rules[1]}",
        "book/part/map.svg": f"<svg>{word('image')}</svg>",
        "book/map.svg": "<svg>Another</svg>",
        "far.txt": word("far data"),
        "far.md": word("include") + ("\n![Another map](map.svg)" if "namesake" in edited else ""),
    } | ({} if "delete" in edited else {"book/extra.md": "# Extra\n```{include} ../far.md\n```"})


class Project:
    """Each edit keeps the file's date, as when an older copy is moved into its place."""

    def __init__(self, folder):
        self.folder, self.edited = folder, set()
        self.edit(set())

    def edit(self, edits):
        before = project(self.edited)
        self.edited ^= edits
        files = project(self.edited)
        for name in before.keys() - files.keys():
            (self.folder / name).unlink()
        write_files(self.folder, files)
        for name in files:
            os.utime(self.folder / name, (1e9, 1e9))
        return build(find_book(self.folder / "book"), self.folder / "site")


@pytest.fixture(scope="module")
def edited_book(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("edited"))


# Each example is two builds, so there are 2 random ones, or 42 under `make fuzz`.
@settings(max_examples=2 + settings().max_examples // 500, phases=[Phase.explicit, Phase.generate])
@given(edits=st.sets(st.sampled_from(EDITS), min_size=1, max_size=3))
@example(edits={"title", "rule", "glossary", "image", "namesake", "far data"})
@example(edits={"helper"})
@example(edits={"rename", "delete"})
def test_after_any_edits_a_rebuild_is_a_clean_build(edited_book, tmp_path_factory, edits):
    """The examples edit one book in turn, so together they are one long sequence."""
    edited_book.edit(edits)
    clean = write_files(tmp_path_factory.mktemp("clean"), project(edited_book.edited))
    build(find_book(clean / "book"), clean / "site")
    assert differences(edited_book.folder / "site", clean / "site") == []


def test_a_rebuild_reads_only_the_pages_whose_files_changed(edited_book, capsys):
    assert not edited_book.edit(set())
    assert capsys.readouterr().out == ""
    assert edited_book.edit({"far data"})
    assert capsys.readouterr().out == "* Reading index\n"


def test_what_is_saved_during_a_build_is_in_the_next_and_new_text_runs_no_code(tmp_path):
    save = """
import shutil
with open('../runs', 'a') as runs:
    runs.write('run ')
_ = shutil.copy2('../saved.md', 'extra.md')
"""
    book = write_book(tmp_path / "mine", "# One", save)
    write_files(
        book, {"_toc.yml": contents("extra"), "extra.md": "# Stale", "../saved.md": "# Fresh"}
    )
    build(find_book(book), tmp_path / "site")
    assert "Stale" in (tmp_path / "site" / "extra.html").read_text(encoding="utf-8")

    write_files(book, {"index.ipynb": notebook("# Reworded", save)})
    shutil.rmtree(tmp_path / "site")
    build(find_book(book), tmp_path / "site")
    page = (tmp_path / "site" / "extra.html").read_text(encoding="utf-8")
    assert "Fresh" in page
    assert "Reworded" in page
    assert (tmp_path / "runs").read_text() == "run "


def test_the_cache_keeps_only_what_was_used_last_and_nothing_else_is_touched(tmp_path, monkeypatch):
    monkeypatch.setenv("SFBKIT_CACHE", str(tmp_path))
    names = [f"{kind}-{age:012}" for kind in ("npm", "book", "photos") for age in range(30)]
    for name in [*names, "scratch-ab_12345"]:
        write_files(tmp_path, {f"{name}/file": "", f"{name}.lock": ""})
        used = time.time() - int(name[-2:]) * 17 * 60
        os.utime(tmp_path / name, (used, used))
    prune_cache()
    kept = [*names[:4], *names[30:38], *names[60:]]  # four were used within the hour
    assert {path.name for path in tmp_path.iterdir()} == {*kept, *(f"{n}.lock" for n in kept)}
