"""Put a page in its chapter's folder, with the book's files and packages fetched on first use."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

BOOK = "/srv/www/site/book"  # deep, so that the build can tell where `../..` leads
PACKAGES = "/packages"


def enter(shipped: dict[str, Any], fetch: Callable[[str], Any]) -> None:
    """`fetch` takes an address from the vendor folder, and those in `shipped` are from _live."""

    def download(what: str, url: str, error: type[Exception]) -> bytes:
        contents = fetch(f"../{url}")
        if contents is None:
            raise error(f"{what} is downloaded when first used. Go online, and try again.")
        return bytes(contents.to_bytes())

    for folder in (shipped["folder"], *shipped["folders"]):
        Path(BOOK, folder).mkdir(parents=True, exist_ok=True)
    os.chdir(f"{BOOK}/{shipped['folder']}")
    sys.path[:] = [*filter(None, sys.path), ""]
    sys.dont_write_bytecode = True
    if shipped["files"]:
        sys.addaudithook(Files(shipped["files"], download).audit)
    if shipped["packages"]:
        sys.meta_path.insert(0, Packages(shipped["packages"], download))


def opened(event: str, arguments: tuple[Any, ...]) -> str | None:
    """The whole path of the file whose contents an audited event needs, if it needs any."""
    if event not in ("open", "sqlite3.connect", "os.rename") or isinstance(arguments[0], int):
        return None
    return whole_path(os.fsdecode(arguments[0]).removeprefix("file:").partition("?mode=")[0])


def whole_path(path: Any) -> str:
    return os.path.normpath(Path(os.fsdecode(path)).absolute())


def overwrites(event: str, arguments: tuple[Any, ...]) -> bool:
    """Whether an audited event empties the file that it opens."""
    return event == "open" and bool(arguments[2] & os.O_TRUNC)


class Files:
    """Each file is there from the start, as zeros, and is filled as something opens it."""

    def __init__(self, files: dict[str, Any], download: Callable[..., bytes]) -> None:
        self._download = download
        self._waiting = {f"{BOOK}/{name}": file["url"] for name, file in files.items()}
        for path, file in zip(self._waiting, files.values(), strict=True):
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).touch()
            os.truncate(path, file["size"])

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        path = opened(event, arguments)
        if path is None or path not in self._waiting:
            return
        contents = b""
        if not overwrites(event, arguments):
            if self._waiting[path] is None:
                raise PermissionError(13, "Not published with this page", os.path.relpath(path))
            contents = self._download(os.path.relpath(path), self._waiting[path], OSError)
        del self._waiting[path]
        with open(path, "wb") as file:  # noqa: PTH123 (the probe knows this frame)
            file.write(contents)


class Packages:
    """Unpacks a package just before Python's own finders look for it."""

    def __init__(self, packages: list[dict[str, Any]], download: Callable[..., bytes]) -> None:
        self._waiting = list(packages)
        self._download = download
        Path(PACKAGES).mkdir()
        sys.path.append(PACKAGES)

    def find_spec(self, name: str, *_: object) -> None:
        self._unpack([package for package in self._waiting if name in package["modules"]])

    def find_distributions(self, context: Any) -> tuple[()]:
        name = _plain(context.name or "")
        self._unpack([package for package in self._waiting if _plain(package["name"]) == name])
        return ()

    def _unpack(self, packages: list[dict[str, Any]]) -> None:
        for package in packages:
            contents = self._download(package["name"], package["url"], ImportError)
            import importlib
            import io
            import zipfile

            zipfile.ZipFile(io.BytesIO(contents)).extractall(PACKAGES)
            self._waiting.remove(package)
            importlib.invalidate_caches()


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
