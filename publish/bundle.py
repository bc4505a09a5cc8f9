"""Build what runs in the reader's browser, in two folders that are each named for their inputs.

`vendor` is Pyodide and other people's Python, which rarely change, so a returning reader keeps
them. `app` is the scripts, the stylesheet, and all the Python that a page needs to start.
"""

import importlib.metadata
import inspect
import json
import re
import shutil
import site
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import anywidget._version

from . import SiteError, interpreter
from .files import cached, copy_files, fingerprint, report, source_files

RUNTIME = Path(__file__).parent / "runtime"
BROWSER = Path(__file__).parent / "browser"
OLDEST_NODE = (20, 6)  # for import.meta.resolve

# Each archive is fetched when a page first imports something in it.
ARCHIVES = {
    "library": ("anywidget", "comm", "ipywidgets", "traitlets"),
    "sympy": ("mpmath", "sympy"),
    "ipython": (
        *("asttokens", "executing", "ipython", "ipython-pygments-lexers"),
        *("pure-eval", "stack-data"),
    ),
    "pygments": ("pygments",),
    "qr": ("qrcodegen",),
}
CARRIED = [name for names in ARCHIVES.values() for name in names]


class Library(NamedTuple):
    """What a book's widgets are made of, which its Sphinx extension hands to the publisher."""

    short_name: str  # under the icon on a home screen
    folders: tuple[Path, ...]  # of its sources; a change to them runs every notebook again
    modules: dict[str, bytes]  # the Python that every page starts with, by file name
    hooks: Path  # a module of `start(storage)` and `warm_up()`, run in the browser's Python
    script: str  # exports a panel's anywidget module, and a JSON `reviver` for Python's messages
    stylesheet: str
    save_file: str  # a script that exports `saveFile(filename, contents)`


def python_files(package: str, folder: Path, skip: str = "") -> dict[str, bytes]:
    """A package's sources by file name, less the subpackage `skip`."""
    files = source_files(folder, skip=[skip]).items()
    return {f"{package}/{name}": path.read_bytes() for name, path in files if path.suffix == ".py"}


def find_node() -> str:
    """The system's Node.js."""
    advice = f"Building the site needs Node.js {'.'.join(map(str, OLDEST_NODE))} or later, with npm"
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        raise SiteError(f"{advice}; install it from nodejs.org.")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", version))) < OLDEST_NODE:
        raise SiteError(f"{advice}; this machine has {version}.")
    return node


def npm_packages() -> Path:
    """The folder that holds the locked npm packages."""
    manifests = {name: RUNTIME / name for name in ("package.json", "package-lock.json")}

    def install(folder: Path) -> None:
        report("Downloading Pyodide and the site's scripts (first build only)")
        copy_files(manifests, folder)
        command = [str(shutil.which("npm")), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        patience = ["--fetch-retries=1", "--fetch-retry-mintimeout=2000"]
        result = subprocess.run(command + patience, cwd=folder, capture_output=True, text=True)
        if result.returncode:
            lines = [line for line in result.stderr.splitlines() if "error" in line] or [
                "npm failed"
            ]
            raise SiteError(f"Could not download the npm packages ({lines[0]}); check the network.")

    find_node()
    return cached(f"npm-{fingerprint(*manifests.values())}", install)


def software() -> str:
    """A fingerprint of the publisher, and of the version of every installed package."""
    ours = source_files(Path(__file__).parent).values()
    installed = [p.name for folder in site.getsitepackages() for p in Path(folder).glob("*-info")]
    return fingerprint(sys.version, *sorted(installed), *map(str, ours), *ours)


class Runtime:
    """The browser's runtime. It is the same for every book that is made on one library."""

    def __init__(self, library: Library) -> None:
        self._assets = {
            "panel.js": library.script,
            "panel.css": library.stylesheet,
            "save-file.js": library.save_file,
        }
        self._python = {
            **library.modules,
            **python_files("sfbkit_publish/browser", BROWSER),
            "sfbkit_publish/__init__.py": b"",
            "sitecustomize.py": (BROWSER / "boot.py").read_bytes(),
            "library_hooks.py": library.hooks.read_bytes(),
        }
        vendor_inputs = fingerprint(
            *(f"{name} {importlib.metadata.version(name)}" for name in CARRIED),
            json.loads((RUNTIME / "package.json").read_bytes())["dependencies"]["pyodide"],
            repr(ARCHIVES),
            inspect.getsource(_build_vendor),
            inspect.getsource(_installed_files),
            inspect.getsource(interpreter),
            BROWSER / "pack.py",
            RUNTIME / "pack.mjs",
        )
        app_inputs = fingerprint(
            vendor_inputs,
            repr(sorted(self._python.items())),
            *self._assets.values(),
            *source_files(RUNTIME).values(),
        )
        self.vendor, self.app = f"vendor-{vendor_inputs}", f"app-{app_inputs}"

    def compile(self) -> tuple[Path, Path]:
        """Both folders, in the cache."""
        vendor = cached(self.vendor, _build_vendor)
        return vendor, cached(self.app, lambda out: self._build_app(out, vendor))

    def write(self, live: Path) -> None:
        """Put both folders in `live`."""
        for folder in self.compile():
            copy_files(source_files(folder), live / folder.name)

    def _build_app(self, out: Path, vendor: Path) -> None:
        report("Compiling sfbkit for the browser")
        with tempfile.TemporaryDirectory() as sources:
            for name, source in self._python.items():
                Path(sources, name).parent.mkdir(parents=True, exist_ok=True)
                Path(sources, name).write_bytes(source)
            _run_node("start", [sources, out, vendor], self._assets)


def _build_vendor(out: Path) -> None:
    report("Compiling Python's libraries for the browser (first build only)")
    with tempfile.TemporaryDirectory() as sources:
        for archive, packages in ARCHIVES.items():
            for name in packages:
                copy_files(_installed_files(name), Path(sources, archive))
        # Asking importlib.metadata, as the real file does, would import the whole email package.
        versions = vars(anywidget._version)
        Path(sources, "library", "anywidget", "_version.py").write_text(
            "".join(
                f"{n} = {versions[n]!r}\n" for n in ("__version__", "_ANYWIDGET_SEMVER_VERSION")
            )
        )
        whole = npm_packages() / "node_modules/pyodide/pyodide.asm.wasm"
        wasm, tables = interpreter.without_tables(whole.read_bytes())
        Path(sources, "pyodide.wasm").write_bytes(wasm)
        for name, source in tables.items():
            Path(sources, name).mkdir()
            Path(sources, name, f"{name}.py").write_text(source)
        _run_node("vendor", [sources, out], {})


def _installed_files(package: str) -> dict[str, Path]:
    """What a package needs at run time."""
    return {
        file.as_posix(): Path(file.locate())
        for file in importlib.metadata.files(package) or ()
        if file.suffix == ".py" and not {"..", "tests", "benchmarks"} & set(file.parts)
    }


@contextmanager
def node_folder() -> Iterator[str]:
    """A copy of the scripts below the npm packages, where Node looks for their imports."""
    with tempfile.TemporaryDirectory(dir=npm_packages()) as folder:
        copy_files({**source_files(RUNTIME), "pack.py": BROWSER / "pack.py"}, Path(folder))
        yield folder


def _run_node(job: str, paths: list[str | Path], assets: dict[str, str]) -> None:
    with node_folder() as folder:
        for name, text in assets.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        command = [find_node(), "build.mjs", job, *map(str, paths)]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        details = textwrap.indent(result.stderr.strip(), "  ")
        raise SiteError(f"Could not build the browser's runtime:\n{details}")
