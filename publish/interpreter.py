"""Cut out of Pyodide's WebAssembly what few pages need. browser/imports.py puts it back."""

import hashlib
import io

# A fifth of the WebAssembly is tables that only `unicodedata` and the `_codecs_*` modules read.
# In this one build of it, they lie at these addresses, between other modules' docstrings.
WASM_SHA256 = "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"
TABLES = {
    "east_asian_tables": range(800_320, 1_388_000),
    "unicode_tables": range(1_393_600, 2_097_776),
}
PUT_BACK = """import _ctypes
class Byte(_ctypes._SimpleCData): _type_ = "B"
for address, data in {pieces!r}:
    memoryview((Byte * len(data)).from_address(address)).cast("B")[:] = data
"""
DATA_SECTION, DATA_COUNT_SECTION = 11, 12


def without_tables(wasm: bytes) -> tuple[bytes, dict[str, str]]:
    """The WebAssembly less its TABLES, and for each the source of a module that puts it back."""
    if hashlib.sha256(wasm).hexdigest() != WASM_SHA256:
        raise ValueError("This is another Pyodide, so TABLES needs its addresses.")
    source, sections = io.BytesIO(wasm), {}
    header = source.read(8)
    while kind := source.read(1):
        sections[kind[0]] = source.read(_read_number(source))
    source, kept = io.BytesIO(sections[DATA_SECTION]), []
    cut: dict[str, list[tuple[int, bytes]]] = {name: [] for name in TABLES}
    for _ in range(_read_number(source)):
        start = source.tell()
        source.read(2)  # a segment is `0 i32.const ADDRESS end`, a length, and the data
        address, _end = _read_number(source), source.read(1)
        data = source.read(_read_number(source))
        owners = (
            n for n, span in TABLES.items() if address in span and address + len(data) in span
        )
        if owner := next(owners, None):
            cut[owner].append((address, data))
        else:
            kept.append(sections[DATA_SECTION][start : source.tell()])
    sections[DATA_COUNT_SECTION] = _number(len(kept))
    sections[DATA_SECTION] = _number(len(kept)) + b"".join(kept)
    body = (bytes([kind]) + _number(len(data)) + data for kind, data in sections.items())
    modules = {name: PUT_BACK.format(pieces=tuple(cut[name])) for name in cut}
    return header + b"".join(body), modules


def _read_number(source: io.BytesIO) -> int:
    """In LEB128, as WebAssembly writes them."""
    (byte,) = source.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(source)


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)
