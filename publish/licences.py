"""Gather the licences of everything that the site carries."""

import importlib.metadata
import json
import re
from collections.abc import Iterator
from pathlib import Path

from .bundle import CARRIED, RUNTIME, npm_packages
from .packages import Packages, distributions

# These put their stylesheets or scripts into the site.
_THEME_PACKAGES = ("accessible-pygments", "furo", "myst-nb", "pygments", "sfbkit", "sphinx")
_BUILD_TOOLS = re.compile(r"axe-core|esbuild|@types/")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


def write(path: Path, extras: Packages) -> None:
    """One text file, with a heading for each piece of software."""
    entries = [*_pyodide(), *_python_packages(extras), *_npm_packages()]
    sections = [f"{'=' * 72}\n{title}\n{'=' * 72}\n\n{text.strip()}\n" for title, text in entries]
    heading = "This site carries the software below, each under its own licence.\n"
    path.write_text("\n".join([heading, *sections]), encoding="utf-8-sig")


def _pyodide() -> Iterator[tuple[str, str]]:
    # Pyodide's npm package has no licence file, for itself or for the Python inside it.
    for name, title in [
        ("pyodide.txt", "Pyodide, whose source is at https://github.com/pyodide/pyodide"),
        ("python.txt", "Python, as compiled into Pyodide"),
    ]:
        yield title, (RUNTIME / "licences" / name).read_text(encoding="utf-8")


def _python_packages(extras: Packages) -> Iterator[tuple[str, str]]:
    carried = {*_THEME_PACKAGES, *CARRIED}
    found = [*map(importlib.metadata.distribution, carried), *distributions(extras.browser)]
    for package in sorted(found, key=lambda each: each.name.lower()):
        files = [f for f in package.files or () if f.parts[0].endswith("-info")]
        files = [f for f in files if "licenses" in f.parts or _LICENCE_FILE.match(f.name)]
        texts = [f.read_binary().decode(errors="replace") for f in files]
        not_in_wheel = (RUNTIME / "licences").glob(f"{package.name}.txt")
        texts += [file.read_text(encoding="utf-8") for file in not_in_wheel]
        stated = package.metadata.get_all("License-Expression") or package.metadata.get_all(
            "License"
        )
        yield f"{package.name} {package.version}", "\n".join(texts or stated or ())


def _npm_packages() -> Iterator[tuple[str, str]]:
    packages = json.loads((RUNTIME / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    installed = npm_packages()
    for place, package in packages.items():
        if place and (installed / place).is_dir() and not _BUILD_TOOLS.search(place):
            files = [f for f in (installed / place).iterdir() if _LICENCE_FILE.match(f.name)]
            texts = [f.read_text(encoding="utf-8") for f in files if f.is_file()]
            title = f"{place.rpartition('node_modules/')[2]} {package['version']}"
            yield title, "\n".join(texts) or f"Licence: {package.get('license', 'see its package')}"
