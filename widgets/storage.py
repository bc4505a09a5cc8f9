"""Where autosaves are kept: in files here, and in the browser's storage on the static site."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

Outcome = Callable[[OSError | None], None]


class Storage(Protocol):
    """Named texts that only grow at the end."""

    place: str

    def names(self) -> list[str]:
        """Every name, the last written first."""

    def read(self, name: str) -> str:
        """A whole text, or OSError."""

    def append(self, name: str, offset: int, text: str, outcome: Outcome) -> None:
        """Add to a text that is `offset` long.

        Now or later, `outcome` gets any error, or None once a new text is stored. The error is
        FileExistsError if another writer has changed the text.
        """

    def delete(self, name: str) -> None:
        """Remove a text for good, or raise OSError."""


class FileStorage:
    """A folder of autosaves: `saved-games` beside the notebook, or the one in SFBKIT_SAVES."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or Path(os.environ.get("SFBKIT_SAVES", "saved-games"))).absolute()
        self.place = f"in the folder “{self.folder.name}”"

    def names(self) -> list[str]:
        written = {}
        for file in self.folder.glob("*.jsonl"):
            with suppress(OSError):  # a link to nothing, or a file that has just been deleted
                written[file.stem] = file.stat().st_mtime_ns
        return sorted(written, key=written.__getitem__, reverse=True)

    def read(self, name: str) -> str:
        return self._path(name).read_bytes().decode(errors="replace")

    def append(self, name: str, offset: int, text: str, outcome: Outcome) -> None:
        path = self._path(name)
        try:
            if offset == 0:
                self.folder.mkdir(parents=True, exist_ok=True)
                draft = path.with_suffix(".part")
                draft.write_bytes(text.encode())
                draft.replace(path)
                outcome(None)
            elif not path.exists() or path.stat().st_size != offset:
                outcome(FileExistsError(name))
                return
            else:
                with path.open("ab") as file:
                    file.write(text.encode())
            with suppress(OSError):  # the system's own stamp is too coarse to order two writes
                os.utime(path, ns=(time.time_ns(),) * 2)
        except OSError as error:
            outcome(OSError(error.strerror))

    def delete(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.jsonl"


# The static site's Python puts the browser's storage here.
open_default: Callable[[], Storage] = FileStorage
# On the static site, the panels with kept changes that each cell made. The running cell is last.
panels_by_cell: dict[float, list[Any]] = {}
