"""A build that fails says where and why, and leaves no trace in the site once it is mended."""

import pytest
from support.small_book import contents, notebook, read_site, write_files

from sfbkit_publish import SiteError
from sfbkit_publish.book import find_book
from sfbkit_publish.build import build


def failure(book, files):
    write_files(book, files)
    with pytest.raises(SiteError) as raised:
        build(find_book(book), book.parent / "site")
    return str(raised.value)


SLIDER = "import helper, ipywidgets\nipywidgets.IntSlider()"


def test_a_cell_that_raises_is_named_and_is_not_published_once_deleted(tmp_path):
    book = tmp_path / "mine"
    files = {
        "_toc.yml": contents("part/sums"),
        "index.md": "# Start",
        "part/sums.ipynb": notebook("# Sums", SLIDER, "helper.share('swordfish')", "3"),
        "part/helper.py": "def share(word):\n    return len(word) / 0",
    }
    assert failure(book, files).splitlines()[1:] == [
        "WARNING: part/sums.ipynb: code cell 2 failed:",
        "    helper.share('swordfish')",
        "helper.py, line 2: return len(word) / 0",
        "ZeroDivisionError: division by zero",
    ]

    write_files(book, {"part/sums.ipynb": notebook("# Sums")})
    build(find_book(book), tmp_path / "site")
    private = (b"swordfish", str(tmp_path).encode())
    site = read_site(tmp_path / "site")
    assert [name for name, data in site.items() if any(word in data for word in private)] == []


def test_a_cell_that_hangs_or_kills_python_is_named(tmp_path):
    told = failure(
        tmp_path / "mine",
        {
            "_config.yml": "execute: {timeout: 2}",
            "_toc.yml": contents("killer"),
            "index.ipynb": notebook("# Slow", "import time\ntime.sleep(3)"),
            "killer.ipynb": notebook("# Killer", "import os", "os._exit(1)"),
        },
    )
    assert "index.ipynb: code cell 1 failed:\n    import time\n    time.sleep(3)\nIt ran" in told
    assert "killer.ipynb: code cell 2 failed:\n    os._exit(1)\nPython stopped" in told
    assert "Traceback" not in told
