"""Keep start-up short: put off what panels never use, and fetch the rest when it is imported."""

import importlib.util
import marshal
import os
import re
import sys
import zipimport
from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from typing import Any

from sitecustomize import PackedModules, nothing, stand_in, table

from . import event_loop

IPYTHON = "ipython.bin"
OUR_DOCSTRINGS = "docstrings.bin"
_TABLES = {"unicodedata": "unicode_tables"} | {
    f"_codecs_{region}": "east_asian_tables" for region in ("cn", "hk", "iso2022", "jp", "kr", "tw")
}

_fetch: Callable[[str], Any]
_start_shell: Callable[[], None]


def connect(fetch: Callable[[str], Any], start_shell: Callable[[], None]) -> None:
    """Importing IPython calls `start_shell`."""
    global _fetch, _start_shell
    _fetch, _start_shell = fetch, start_shell


def install() -> None:
    """Call this before anything imports ipywidgets."""
    sys.meta_path.append(LateArchives())
    # anywidget uses psygnal only to reload its source files when they change.
    stand_in("psygnal", Signal=lambda *_: SimpleNamespace(connect=nothing, emit=nothing))
    # The browser's Python is new enough to need no backports.
    sys.modules["typing_extensions"] = sys.modules["typing"]
    import_the_controls = _import_only_the_base_of_ipywidgets()
    held_by_pyodide = sys.modules.pop("asyncio")

    def start_event_loop() -> None:
        event_loop.start(held_by_pyodide)

    def start_ipython() -> None:
        import_the_controls()
        _start_shell()

    hooks: dict[str, Callable[[], None]] = {name: partial(_await_tables, name) for name in _TABLES}
    hooks |= {"asyncio": start_event_loop, "IPython": start_ipython}
    sys.meta_path.insert(0, AfterImport(hooks))


def download(file: str, purpose: str) -> bytes:
    contents = _fetch(file)
    if contents is None:
        raise ImportError(f"{purpose} is downloaded when first used. Go online, and reload.")
    return bytes(contents.to_bytes())


def unpacked(file: str, purpose: str) -> bytes:
    """The contents of a file in Zstandard."""
    unpacker = importlib.import_module("_zstd").ZstdDecompressor()
    return bytes(unpacker.decompress(download(file, purpose)))


class LateArchives:
    """Finds a module that start-up did not need, by fetching the archive that holds it."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        from late_modules import ARCHIVES, UNPACKED

        archive = next((file for file, names in ARCHIVES.items() if name in names), None)
        if archive is None:
            return None
        if archive.endswith(".bin"):
            table.update(marshal.loads(unpacked(archive, name)))
            return PackedModules().find_spec(name)  # type: ignore[no-any-return]
        path = f"/lib/{archive}"
        if not os.path.exists(path):  # noqa: PTH110
            contents = download(archive, name)
            with open(path, "wb") as file:  # noqa: PTH123
                file.write(contents)
        if archive in UNPACKED:
            return _extracted(name, path)
        package = name.rpartition(".")[0].replace(".", "/")
        return zipimport.zipimporter(f"{path}/{package}").find_spec(name)


def _extracted(name: str, path: str) -> ModuleSpec | None:
    """A package that opens its own data files cannot run from inside an archive."""
    import zipfile
    from importlib.machinery import PathFinder

    zipfile.ZipFile(path).extractall(f"{path}.d")
    sys.path.append(f"{path}.d")
    return PathFinder.find_spec(name)


def _await_tables(name: str) -> None:
    """Hide a built-in module's contents until the tables that pack.py cut out of it are back."""
    names = vars(sys.modules[name])
    hidden = {key: names.pop(key) for key in list(names) if not key.endswith("__")}

    def look_up(key: str) -> object:
        if key not in hidden:
            raise AttributeError(f"module {name!r} has no attribute {key!r}")
        importlib.import_module(_TABLES[name])
        names.update(hidden)
        return names[key]

    names.update(__getattr__=look_up, __dir__=lambda: list(hidden), __all__=list(hidden))


class AfterImport:
    """Calls a function once the module of its name has been imported."""

    def __init__(self, hooks: dict[str, Callable[[], None]]) -> None:
        self._hooks = hooks

    def find_spec(self, name: str, *place: Any) -> ModuleSpec | None:
        if name not in self._hooks:
            return None
        specs = (finder.find_spec(name, *place) for finder in sys.meta_path if finder is not self)
        spec: Any = next(filter(None, specs))
        loader = spec.loader

        def exec_module(module: Any) -> None:
            spec.loader = module.__loader__ = loader
            loader.exec_module(module)
            self._hooks.pop(name, nothing)()

        spec.loader = SimpleNamespace(create_module=loader.create_module, exec_module=exec_module)
        return spec  # type: ignore[no-any-return]


class ControlsFirst:
    """Has all of ipywidgets imported before any one module of it, as its `__init__` would."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith("ipywidgets."):
            return None
        importlib.import_module("IPython")
        if name not in sys.modules:
            return None
        module = sys.modules.pop(name)  # or Python would run it again
        loader: Any = SimpleNamespace(create_module=lambda _: module, exec_module=nothing)
        return ModuleSpec(name, loader)


def _import_only_the_base_of_ipywidgets() -> Callable[[], None]:
    """Panels use neither its sixty-odd controls nor IPython. The result imports the controls."""
    packages = [_deferred("ipywidgets"), _deferred("ipywidgets.widgets")]

    def get_ipython() -> object:
        return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None

    stand_in("IPython", get_ipython=get_ipython)
    _import_with_late_patterns("ipywidgets.widgets.trait_types")
    from ipywidgets.widgets.domwidget import DOMWidget

    del sys.modules["IPython"]

    def look_up(name: str) -> object:
        importlib.import_module("IPython")
        return getattr(packages[0], name)

    finder = ControlsFirst()
    sys.meta_path.insert(0, finder)

    def import_the_controls() -> None:
        sys.meta_path.remove(finder)
        for package in reversed(packages):
            del package.__getattr__
            package.__loader__.exec_module(package)

    for package in packages:
        package.__getattr__ = look_up
    packages[0].DOMWidget, packages[0].widgets = DOMWidget, packages[1]
    return import_the_controls


def _import_with_late_patterns(name: str) -> None:
    """Its patterns for colours are slow to compile, and panels use none."""
    importlib.import_module("traitlets")  # which needs the real `re`

    def late(pattern: str, flags: int = 0) -> object:
        return SimpleNamespace(match=partial(re.match, pattern, flags=flags))

    stand_in("re", **vars(re) | {"compile": late})
    importlib.import_module(name)
    sys.modules["re"] = re


def _deferred(name: str) -> Any:
    spec: Any = importlib.util.find_spec(name)
    sys.modules[name] = importlib.util.module_from_spec(spec)
    return sys.modules[name]
