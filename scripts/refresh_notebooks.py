"""Run notebooks and store them as the repository keeps them: `make notebooks`.

Only plain-text outputs stay, which is what nbval compares. Timings, widget state and markup
are dropped, so running this twice changes nothing.
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    resources = {"metadata": {"path": path.parent}}
    client = NotebookClient(notebook, record_timing=False, resources=resources)
    client.comm_open_handlers.clear()  # nbval takes what an Output widget shows for the cell's own
    client.execute()
    ours = {key: value for key, value in notebook.metadata.items() if key == "sfbkit"}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, **ours}
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        cell.metadata = {"tags": tags} if tags else {}
        if {"hide-input", "remove-input", "remove-cell"} & set(tags):
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data, output.metadata = {"text/plain": output.data["text/plain"]}, {}
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as no_games:
        os.environ["SFBKIT_SAVES"] = no_games
        for name in sys.argv[1:] or sorted(map(str, Path("book").glob("*.ipynb"))):
            print(name)
            refresh(Path(name))
