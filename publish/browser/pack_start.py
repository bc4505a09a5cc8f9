"""Make what a page starts with, by seeing what a kernel imports.

start.bin is what Pyodide needs to start, and modules.bin is our code and what it imports.
ipython.bin is what IPython adds to those, and docstrings.bin is what they leave out of our code.
"""

import importlib
import json
import marshal
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

# Editors save JSON in these, and Python imports a codec only when it meets one.
CODECS = ("utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
# Cells that between them import what most pages with IPython will.
USUAL_CELLS = (
    "import ipywidgets\nipywidgets.interact(lambda n: display(1 / n), n=0)",
    "%gui asyncio\nimport asyncio\nasyncio.get_event_loop()",
    "from IPython.display import *\ndisplay(JSON({}), Image(b'GIF89a'), SVG('<svg/>'), [1])",
    "import base64, csv, datetime, statistics, tempfile",
    "%%capture\n%time 1",
    "%timeit -n1 -r1 1",
    "len?",
    "help(len)",
    "1 +",
    "def f(): raise ValueError from KeyError()\nf()",
)
_HERE = __package__.replace(".", "/")
_ONLY_WITH_IPYTHON = tuple(f"{_HERE}/{name}.py" for name in ("shell", "docstrings"))


def main(at_boot: set[str]) -> None:
    """`at_boot` names the modules that Pyodide imported by itself."""
    vendor = sorted(name for name in os.listdir("/vendor") if name.endswith(".zip"))  # noqa: PTH208
    sys.path += [f"/vendor/{name}" for name in vendor if name.endswith("_tables.zip")]
    send = _exercise_our_code()
    at_start, imported = _files_imported(), set(sys.modules)
    sys.path += [f"/vendor/{name}" for name in vendor if name not in ("library.zip", "sympy.zip")]
    _exercise_ipython(send)
    with_ipython = _files_imported() - at_start
    from . import imports, pack  # only now, so that what it imports is not counted

    archives = {name: pack.read_archive(f"/vendor/{name}") for name in vendor}
    theirs = {name: code for files in archives.values() for name, code in files.items()}
    ours = pack.read_folder("/in")
    ours = {name: text for name, text in ours.items() if not name.startswith(f"{_HERE}/pack")}
    modules = sorted(map(pack.module, ours))

    second = {name: theirs[name] for name in with_ipython & theirs.keys()}
    second |= pack.compiled({name: ours.pop(name) for name in _ONLY_WITH_IPYTHON})
    _write(imports.IPYTHON, marshal.dumps(pack.table(second)))
    late = {name: files.keys() - at_start - with_ipython for name, files in archives.items()}
    library = [name for name in modules if name in imported]
    listing = _late_modules(late | {imports.IPYTHON: set(second)}, archives)
    ours["late_modules.py"] = listing + f"LIBRARY = {library!r}\n".encode()
    first = {name: theirs[name] for name in at_start & theirs.keys()}
    _write_start(first | pack.compiled(ours), at_boot)
    _import_late_as_a_page_does(listing)
    _write(imports.OUR_DOCSTRINGS, _docstrings(modules))


def _import_late_as_a_page_does(listing: bytes) -> None:
    import sitecustomize as boot

    from . import imports

    exec(listing, vars(sys.modules["late_modules"]))
    sys.meta_path.insert(0, boot.PackedModules())
    imports.connect(
        lambda file: SimpleNamespace(to_bytes=Path("/vendor", file).read_bytes), boot.nothing
    )


def _files_imported() -> set[str]:
    """The files of the modules imported so far, by their names in the archives."""
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return {file.partition(".zip/")[2] for file in files}


def _write(name: str, data: bytes) -> None:
    from . import pack

    Path("/out", name).write_bytes(pack.squeezed(data))


def _write_start(files: dict[str, bytes], at_boot: set[str]) -> None:
    """What Python imports before boot.py goes in a zip, and all else in boot.py's tables."""
    import sitecustomize as boot

    from . import pack

    early = {name: code for name, code in files.items() if pack.module(name) in boot.BEFORE_PACKED}
    table = pack.table({name: code for name, code in files.items() if name not in early})
    first = {name: table.pop(name) for name in sorted(at_boot & table.keys())}
    _write("start.bin", pack.archive(early | {boot.PACKED: marshal.dumps(first)}, compressed=False))
    _write("modules.bin", marshal.dumps(table))


def _exercise_our_code() -> Callable[..., None]:
    sys.modules["late_modules"] = type(sys)("late_modules")
    vars(sys.modules["late_modules"]).update(ARCHIVES={}, UNPACKED=(), DOCSTRINGS={}, LIBRARY=())
    # Compiling this escape imports unicodedata, once. A page gets our code compiled.
    compile(r"'\N{SPACE}'", "", "eval")
    sys.modules.pop("unicodedata")
    from . import kernel

    kernel.prepare()
    receive = kernel.connect(lambda *_: None, lambda _: None)

    def send(**message: object) -> None:
        receive(json.dumps(message))

    for codec in CODECS:
        importlib.import_module(f"encodings.{codec}")
    for folder, _, names in os.walk("/in"):
        for name in names if folder != f"/in/{_HERE}" else ():
            _import(f"{folder}/{name}".removeprefix("/in/"))
    importlib.import_module("library_hooks").warm_up()
    _run(send, "unknown_name", ipython=False)  # reporting an error imports modules of its own
    return send


def _exercise_ipython(send: Callable[..., None]) -> None:
    from . import docstrings

    vars(docstrings)["restore"] = lambda _: None  # there are none to fetch yet
    for source in USUAL_CELLS:
        _run(send, source, ipython=True)
    for source in ("ipywidgets.Ou", "prin", "print(en"):
        send(type="complete", source=source, cursor=len(source))
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__


def _run(send: Callable[..., None], source: str, ipython: bool) -> None:
    unset = dict.fromkeys(("run", "index", "widgets", "asBuilt", "onlyDraws", "raises"), 0)
    send(type="run", source=source, ipython=ipython, atStart=True, **unset)


def _import(file: str) -> None:
    try:
        importlib.import_module(
            file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        )
    except Exception as error:
        if not (isinstance(error, ModuleNotFoundError) and error.name == "sympy"):
            sys.stderr = sys.__stderr__
            raise


def _docstrings(modules: list[str]) -> bytes:
    """From the live modules, since some methods are made, and given theirs, as a class is."""
    from .docstrings import members

    def told(name: str) -> dict[str, str]:
        found = members(importlib.import_module(name))
        own = (pair for pair in found if str(getattr(pair[1], "__module__", name)) in modules)
        return {path: value.__doc__ for path, value in own if isinstance(value.__doc__, str)}

    return marshal.dumps(
        {name: told(name) for name in modules if _HERE not in name.replace(".", "/")}
    )


def _late_modules(late: dict[str, set[str]], archives: dict[str, dict[str, bytes]]) -> bytes:
    """The source of a module that says where each module left out can be found."""
    from . import imports, pack

    places, unpacked = {"sympy.bin": ["mpmath", "sympy"]}, []
    for archive, files in late.items():
        code = {name for name in files if name.endswith(".pyc")}
        modules = set(map(pack.module, code))
        # A package that comes late finds its own modules, unless it came along with sympy.
        own = {m for m in modules if m.partition(".")[0] not in sys.stdlib_module_names}
        places[archive] = sorted(m for m in modules if m.rpartition(".")[0] not in own)
        if files - code and archive not in ("library.zip", imports.IPYTHON):
            unpacked.append(archive)
    docstrings = {
        package: archive.replace(".zip", "-docstrings.bin")
        for archive, files in archives.items()
        for package in sorted({pack.module(name).partition(".")[0] for name in files})
    }
    return f"ARCHIVES = {places!r}\nUNPACKED = {unpacked!r}\nDOCSTRINGS = {docstrings!r}\n".encode()
