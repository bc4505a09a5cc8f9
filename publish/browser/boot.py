"""Run by Python itself as `sitecustomize`, before Pyodide sets up its own modules.

It switches to a quicker importer, and keeps out Pyodide's event loop and package installer:
panels use neither, and with all that they import they are a third of the Python to download.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is among the packed modules
from zipimport import zipimporter

PACKED = "modules.marshal"
table: dict[str, tuple[bool, bytes]] = {}  # by name: whether it is a package, and its bytecode


class PackedModules:
    """Imports from one table of bytecode, at a fraction of the cost of importing from a zip."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        entry = table.get(name)
        return entry and ModuleSpec(name, self, is_package=entry[0])  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        names = vars(module)
        code = marshal.loads(table[names["__name__"]][1])
        names["__file__"] = code.co_filename
        exec(code, names)


def add_modules(packed: object) -> None:
    """Take in modules.bin, as a JavaScript array."""
    table.update(marshal.loads(packed.to_bytes()))  # type: ignore[attr-defined]


def stand_in(name: str, **contents: object) -> None:
    """Make `import name` give a module with only these contents."""
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(contents)


def nothing(*_: object, **__: object) -> None:
    return None


gc.disable()  # start-up makes no garbage worth looking for; the kernel turns this back on
if isinstance(__spec__.loader, zipimporter):  # it is not while the table is being made
    table.update(marshal.loads(__spec__.loader.get_data(PACKED)))
    sys.meta_path.insert(0, PackedModules())
BEFORE_PACKED = set(sys.modules)

from pathlib import PurePath  # noqa: E402

stand_in("asyncio", get_event_loop=nothing, InvalidStateError=RuntimeError)
stand_in("pyodide.webloop", _initialize_event_loop=nothing)
stand_in(
    "pyodide._package_loader",
    SITE_PACKAGES=PurePath("/lib"),
    DSO_DIR=PurePath("/lib"),
    init_loaded_packages=nothing,
)
