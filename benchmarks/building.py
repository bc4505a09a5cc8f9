"""Time `sfbkit build`: from nothing, in full, and after one chapter is edited."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from shutil import rmtree

from sfbkit_publish.book import editable_copy
from tests.support.commands import SFBKIT

from . import runs
from .tables import print_table, spread


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cache, book = Path(scratch, "cache"), editable_copy(Path(scratch, "chapters"))
        chapter = book / "hunter-or-hunted.ipynb"

        def timed() -> float:
            start = time.perf_counter()
            command = [SFBKIT, "build", "--book", book]
            env = {**os.environ, "SFBKIT_CACHE": str(cache)}
            subprocess.run(command, cwd=scratch, env=env, check=True, capture_output=True)
            return time.perf_counter() - start

        def in_full() -> float:
            for folder in [*cache.glob("book-*/"), *cache.glob("app-*/")]:
                rmtree(folder)
            for passed in cache.glob("check-*.json"):  # a new runtime checks every page again
                passed.unlink()
            return timed()

        def after_editing(kind: str) -> float:
            notebook = json.loads(chapter.read_bytes())
            cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == kind)
            cell["source"].append("\n# edited" if kind == "code" else " Edited.")
            chapter.write_text(json.dumps(notebook))
            return timed()

        times = {
            "The first ever, with an empty cache": [timed()],
            "In full, as after a change to sfbkit": [in_full() for _ in runs(1)],
            "After editing a chapter's code": [after_editing("code") for _ in runs(1)],
            "After editing a chapter's text": [after_editing("markdown") for _ in runs(1)],
            "With nothing changed": [timed() for _ in runs(1)],
        }
    print_table(["A build", "Seconds"], [[name, spread(taken)] for name, taken in times.items()])
