"""Which of a book's files may be published, and how a page is told of those that it uses."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .files import copy_files, fingerprint, source_files

FOLDER = "files"  # in the site's _live

_SECRET = re.compile(
    r"(^|[/_.-])(secrets?|credentials?|passwords?|token|api[_-]?keys?)"
    r"(/|$|\.(?!(gif|jpe?g|png|svg|webp)$))"
    r"|client_secret|(^|/)id_(rsa|ed25519)|\.(env|key|p12|pem)$",
    re.IGNORECASE,
)


class BookFiles:
    """The files in a book's folder, by their paths from it."""

    def __init__(self, book: Path, out: Path) -> None:
        self.book = book.resolve()
        found = source_files(self.book).items()
        self.paths = {n: p for n, p in found if p.is_file() and not p.is_relative_to(out)}
        parents = {parent.as_posix() for name in self.paths for parent in Path(name).parents}
        self.folders = sorted(parents - {"."})
        self._ignored = _ignored_by_git(self.book, self.paths)

    def withheld(self, name: str) -> str | None:
        """Why a file is never published, if it is not."""
        path = (self.book / name).resolve()
        if not path.is_relative_to(self.book):
            return "it is outside the book"
        if Path(name).is_absolute():
            return "that path is this machine's. Give its path from the chapter"
        real = path.relative_to(self.book).as_posix()
        if name not in self.paths or real not in self.paths:
            return "it is hidden, or is in a folder of caches or saved games"
        if _SECRET.search(name) or _SECRET.search(real):
            return "its name is that of a secret. If it is meant for readers, rename it"
        return "git ignores it" if {name, real} & self._ignored else None

    def has_content(self, name: str) -> bool:
        """Whether this machine has such a file, or such a folder with files in it."""
        path = self.book / name
        return path.is_file() or (path.is_dir() and any(path.iterdir()))

    def offered(self) -> dict[str, Any]:
        """Every file, as the build's check is told of it. Its address is its name."""
        return {
            name: {
                "url": None if self.withheld(name) else f"{FOLDER}/{name}",
                "size": self._size(name),
            }
            for name in self.paths
        }

    def described(self, opened: Iterable[str], named: Iterable[str]) -> dict[str, Any]:
        """The files that a page opens, and those that it only lists, as it is told of them."""
        files = {name: {"url": None, "size": self._size(name)} for name in named}
        return files | {
            name: {"url": self._address(name), "size": self._size(name)} for name in opened
        }

    def write(self, names: Iterable[str], live: Path) -> None:
        """Put these files in the site."""
        copy_files({self._address(name): self.paths[name] for name in names}, live)

    def _size(self, name: str) -> int:
        return 0 if self.withheld(name) else self.paths[name].stat().st_size

    def _address(self, name: str) -> str:
        # A host leaves a .bin as it is, where it might run a .py or rewrite an .html.
        return f"{FOLDER}/{fingerprint(self.paths[name])}.bin"


def _ignored_by_git(book: Path, names: Iterable[str]) -> set[str]:
    if not shutil.which("git"):
        return set()
    result = subprocess.run(
        ["git", "check-ignore", "-z", "--stdin"],
        input=os.fsencode("\0".join(names)),
        cwd=book,
        capture_output=True,
    )
    ignored = set(os.fsdecode(result.stdout).split("\0"))
    return set() if "_toc.yml" in ignored else ignored  # or the whole book would be withheld
