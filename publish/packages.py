"""Fetch the extra packages that _config.yml lists. uv chooses and downloads the wheels."""

import importlib.metadata
import json
import os
import re
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from uv import find_uv_bin

from . import SiteError
from .browser.pack import archive
from .bundle import CARRIED, npm_packages, software
from .files import cached, fingerprint, report

SETTING = "browser_packages"
ARCHIVE_FOLDER = "packages"  # in the site's _live

# Packages ask for these to have a Jupyter, and the site is its own.
_JUPYTER = ("ipykernel", "jupyter", "jupyterlab", "notebook", "sfbkit", "widgetsnbextension")
_NOT_FOR_READERS = re.compile(r"^(\.\./|bin/|etc/|share/)|/tests/|\.(pyi|pxd|h|a|map)$|/RECORD$")
_ABOUT_THIS_MACHINE = re.compile(r"-info/(direct_url|uv_cache)\.json$")


class Packages(NamedTuple):
    """A book's extra packages, with their dependencies."""

    browser: Path | None = None  # unpacked, as built for Pyodide
    archives: Path | None = None  # a zip of each
    host: Path | None = None  # for the build's own kernels, if they lack any
    listing: tuple[dict[str, Any], ...] = ()  # each one's name, modules, and address in _live


def fetch(listed: object, book: Path) -> Packages:
    """The packages that the setting lists. They are chosen again when the environment changes."""
    requirements = _requirements(listed)
    if not requirements:
        return Packages()
    wheels = [book / line for line in requirements if line.endswith(".whl")]
    name = f"packages-{fingerprint(software(), *requirements, *wheels)}"
    folder = cached(name, lambda out: _download(requirements, book, out))
    index = json.loads((folder / "index.json").read_text(encoding="utf-8"))
    return Packages(folder / "browser", folder / "archives", folder / "host", tuple(index))


def _requirements(listed: object) -> list[str]:
    lines = re.split(r",\s*(?=[A-Za-z])", listed) if isinstance(listed, str) else listed or []
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise SiteError(f"{SETTING} in _config.yml must be a list such as [icepool, numpy>=2].")
    return [line.strip() for line in lines if line.strip()]


def _download(requirements: list[str], book: Path, out: Path) -> None:
    report(f"Downloading {', '.join(requirements)} for the browser")
    lock = npm_packages() / "node_modules" / "pyodide" / "pyodide-lock.json"
    pyodide = json.loads(lock.read_text(encoding="utf-8"))["info"]
    platform = f"--python-platform=wasm32-pyemscripten_{pyodide['abi_version']}"
    target = [platform, f"--python-version={pyodide['python']}"]
    _install(requirements, [*CARRIED, *_JUPYTER], target, book, out / "browser")
    packages = sorted(distributions(out / "browser"), key=lambda package: package.name)
    (out / "archives").mkdir()
    index = [_pack(package, out / "archives") for package in packages]
    (out / "index.json").write_text(json.dumps(index), encoding="utf-8")

    installed = [package.name for package in importlib.metadata.distributions()]
    _install(requirements, installed, [], book, out / "host")


def distributions(folder: Path | None) -> list[importlib.metadata.Distribution]:
    """The packages unpacked in a folder."""
    return list(importlib.metadata.distributions(path=[str(folder)])) if folder else []


def _install(
    wanted: list[str], unwanted: list[str], target: list[str], book: Path, out: Path
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pins, excluded = Path(scratch, "pins.txt"), Path(scratch, "excluded.txt")
        installed = [(each.name, each.version) for each in importlib.metadata.distributions()]
        # uv keeps the versions that it finds here if it can, so a page agrees with its build.
        pins.write_text("\n".join(f"{name}=={version}" for name, version in installed), "utf-8")
        excluded.write_text("\n".join(unwanted), "utf-8")
        options = ["--python", sys.executable, "--only-binary=:all:", *target]
        _uv(["compile", "-", "-o", pins, "--excludes", excluded, *options], book, "\n".join(wanted))
        chosen = pins.read_text("utf-8")
        _uv(["install", "--no-deps", "-r", "-", "--target", out, *options], book, chosen)


def _uv(arguments: list[str | Path], book: Path, text: str) -> None:
    command = [find_uv_bin(), "pip", *arguments, "--quiet", "--color=never"]
    result = subprocess.run(command, input=text, cwd=book, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise SiteError(f"{SETTING} in _config.yml: {_explain(result.stderr)}")


def _explain(told: str) -> str:
    words = " ".join(told.split())
    if found := re.search(r"(\S+) was not found in the package registry", words):
        return f"there is no package called {found[1]}. Check its spelling."
    if found := re.search(r"Wheels are required for `(\S+)`|wheels for `(\S+)`", words):
        return (
            f"{found[1] or found[2]} has no pure-Python or Pyodide wheel, so it cannot run in the "
            "browser. Leave it out of the list, and what cells show with it stays as built."
        )
    return f"the packages could not be fetched.\n{told.strip()}"


def _pack(package: importlib.metadata.Distribution, out: Path) -> dict[str, Any]:
    files = {
        name: Path(os.fspath(file.locate())).read_bytes()
        for file in package.files or ()
        if not _NOT_FOR_READERS.search(name := file.as_posix())
        and not _ABOUT_THIS_MACHINE.search(name)
    }
    if package.name == "numpy":
        files["numpy/_wide_integers.py"] = Path(__file__).with_stem("wide_integers").read_bytes()
        files["numpy/__init__.py"] += b"\nfrom . import _wide_integers\n_wide_integers.install()\n"
    contents = archive(files)
    zipped = f"{package.name}-{fingerprint(sha256(contents).hexdigest())}.zip"
    (out / zipped).write_bytes(contents)
    modules = {re.split("[./]", name)[0] for name in files if name.endswith((".py", ".so"))}
    return {"name": package.name, "modules": sorted(modules), "url": f"{ARCHIVE_FOLDER}/{zipped}"}
