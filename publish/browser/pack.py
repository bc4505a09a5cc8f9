"""Make the site's archives of compiled Python. This runs inside Pyodide, at build time.

Compiling there gives bytecode for the browser's own Python, whichever Python builds the book.
"""

import ast
import io
import marshal
import sys
import warnings
import zipfile
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PYC_HEADER_SIZE = 16
ZSTD_LEVEL = 19
LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Between them these import what most cells with sympy will.
USUAL_SYMPY = """from sympy import *
import sympy.concrete.gosper, sympy.polys.domains.old_polynomialring
x, n = symbols("x n", positive=True)
pretty(sympify("x")), latex(simplify(sin(x) ** 2 + cos(x) ** 2 + factor(x**2 - 1) / sqrt(x)))
solve(x**2 - 2), summation(n / 2**n, (n, 0, oo)), Matrix([x]) * 2, N(pi), Piecewise((x, x > 1))
"""


def main() -> None:
    """Pyodide itself, and an archive for each folder in /in. `library` gains the standard one."""
    Path("/out/pyodide.bin").write_bytes(squeezed(Path("/in/pyodide.wasm").read_bytes()))
    for folder in filter(Path.is_dir, Path("/in").iterdir()):
        files = read_folder(str(folder))
        if folder.name == "library":
            files |= read_archive(LIBRARY)
        Path(f"/out/{folder.name}.zip").write_bytes(archive(compiled(files)))
        Path(f"/out/{folder.name}-docstrings.bin").write_bytes(squeezed(docstrings(files)))
    _split_sympy()


def _split_sympy() -> None:
    """Move what is usually imported to sympy.bin, with what that needs of the standard library."""
    before = set(sys.modules)
    sys.path.append("/out/sympy.zip")
    exec(USUAL_SYMPY, {})
    used, sympy = sys.modules.keys() - before, read_archive("/out/sympy.zip")
    files = sympy | read_archive("/out/library.zip")
    usual = {name: files[name] for name in files if name.endswith(".pyc") and module(name) in used}
    Path("/out/sympy.bin").write_bytes(squeezed(marshal.dumps(table(usual))))
    Path("/out/sympy.zip").write_bytes(archive({n: sympy[n] for n in sympy if n not in usual}))


def squeezed(data: bytes) -> bytes:
    """A file in Zstandard, as the worker unpacks it."""
    zstd = import_module("compression.zstd")  # new in Python 3.14, and so unknown to mypy here
    setting = zstd.CompressionParameter
    options = {setting.compression_level: ZSTD_LEVEL, setting.checksum_flag: True}
    return bytes(zstd.compress(data, options=options))


def compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    warnings.simplefilter("ignore", SyntaxWarning)
    header = MAGIC_NUMBER.ljust(PYC_HEADER_SIZE, b"\0")
    packed = {name: data for name, data in files.items() if not name.endswith(".py")}
    for name in files.keys() - packed.keys():
        code = compile(files[name], name, "exec", dont_inherit=True, optimize=2)
        packed[f"{name}c"] = header + marshal.dumps(code)
    return packed


def table(files: dict[str, bytes]) -> dict[str, tuple[bool, bytes]]:
    """Compiled files, as boot.py imports from them."""
    return {
        module(name): (name.endswith("/__init__.pyc"), files[name][PYC_HEADER_SIZE:])
        for name in sorted(files)
    }


def docstrings(files: dict[str, bytes]) -> bytes:
    """What `compiled` leaves out, as docstrings.py reads it."""
    sources = sorted(name for name in files if name.endswith(".py"))
    return marshal.dumps({module(name): dict(_told(ast.parse(files[name]))) for name in sources})


def _told(node: ast.Module | ast.ClassDef, path: str = "") -> Iterator[tuple[str, str]]:
    if text := ast.get_docstring(node):
        yield path, text
    for child in node.body:
        if isinstance(child, ast.ClassDef):
            yield from _told(child, f"{path}.{child.name}".lstrip("."))
        elif isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef) and (
            text := ast.get_docstring(child)
        ):
            yield f"{path}.{child.name}".lstrip("."), text


def module(file: str) -> str:
    return file.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def read_folder(folder: str) -> dict[str, bytes]:
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def read_archive(path: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if name[-1] != "/"}


def archive(files: dict[str, bytes], compressed: bool = True) -> bytes:
    method = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as zipped:
        for name in sorted(files):  # a ZipInfo has a fixed date, so builds repeat exactly
            zipped.writestr(zipfile.ZipInfo(name), files[name], method)
    return packed.getvalue()
