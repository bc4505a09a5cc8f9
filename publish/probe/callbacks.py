"""Find the author's code that a widget can call, by following references from the widget."""

import ast
import builtins
import dis
import gc
import importlib
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from sfbkit_publish.browser.shipped import BOOK

# Every widget leads to the kernel, and through that to all that the page has made.
_PLUMBING = {"IPython", "asyncio", "comm", "logging", "pyodide", "sfbkit_probe", "sfbkit_publish"}
_PLAIN = (str, bytes, int, float, type(None), CodeType, FrameType)


def is_authors(names: dict[str, Any]) -> bool:
    """Whether these are the globals of the cells, or of a module in the book."""
    places = [names.get("__file__") or "", *(names.get("__path__") or ())]
    return names.get("__name__") == "__main__" or any(p.startswith(f"{BOOK}/") for p in places)


class Function:
    """One of the author's functions, with its source."""

    def __init__(self, function: FunctionType) -> None:
        self.code, self.globals = function.__code__, function.__globals__
        self.lines = linecache.getlines(self.code.co_filename)
        self.closure = {}
        for name, cell in zip(self.code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # it has no value yet
                self.closure[name] = cell.cell_contents
        self.trees = [node for node in _functions(self.lines) if self._is_at(node)]

    def _is_at(self, node: Any) -> bool:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        name = getattr(node, "name", "<lambda>")
        return (name, first) == (self.code.co_name, self.code.co_firstlineno)

    def line(self, number: int | None) -> str:
        return self.lines[number - 1].strip() if number and self.lines else self.code.co_name

    def instructions(self, *kinds: str) -> Iterator[dis.Instruction]:
        """Its instructions of these kinds, with those of the functions inside it."""
        waiting = [self.code]
        for code in waiting:
            waiting += [part for part in code.co_consts if isinstance(part, CodeType)]
            yield from (step for step in dis.get_instructions(code) if step.opname in kinds)

    def unknown_names(self) -> Iterator[tuple[str, str]]:
        """Each global that it reads and that does not exist, with its line."""
        for step in self.instructions("LOAD_GLOBAL"):
            if step.argval not in self.globals and not hasattr(builtins, step.argval):
                yield step.argval, self.line(step.positions and step.positions.lineno)

    def missing_import(self) -> tuple[str, str] | None:
        """The line and the error of the first import that it cannot do without, and that fails."""
        for node, guarded in self.imports():
            try:
                self.run_import(node)
            except Exception as error:
                if not guarded:
                    return self.line(node.lineno), f"{type(error).__name__}: {error}"
        return None

    def imports(self) -> Iterator[tuple[ast.stmt, bool]]:
        """Each import, and whether the function has a way round its failure."""
        nodes = [node for tree in self.trees for node in ast.walk(tree)]
        tries = [node for node in nodes if isinstance(node, ast.Try) and _catches_imports(node)]
        guarded = [part for node in tries for step in node.body for part in ast.walk(step)]
        for node in nodes:
            match node:
                case ast.Import() | ast.ImportFrom():
                    yield node, node in guarded
                case ast.Call(func, [ast.Constant(str(name))]) if "import_module" in ast.dump(func):
                    found = ast.Import([ast.alias(name)], lineno=node.lineno, col_offset=0)
                    yield found, node in guarded

    def run_import(self, node: ast.stmt) -> list[object]:
        made: dict[str, object] = {}
        importlib.invalidate_caches()
        exec(ast.unparse(node), self.globals, made)
        return list(made.values())


def _catches_imports(node: ast.Try) -> bool:
    """A handler for any error, as one that shows it in a label, is no way round."""
    kinds = [ast.unparse(handler.type) for handler in node.handlers if handler.type]
    return any("ImportError" in kind or "ModuleNotFoundError" in kind for kind in kinds)


def _functions(lines: list[str]) -> list[ast.AST]:
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
    with suppress(SyntaxError):
        return [node for node in ast.walk(ast.parse("".join(lines))) if isinstance(node, kinds)]
    return []


class Reach:
    """All that some values lead to. A module or a class gives only the members that code names."""

    def __init__(self) -> None:
        self.names: set[str] = set()  # the cells' globals that are read
        self._seen: dict[int, object] = {}
        self._attributes: set[str] = set()
        self._members: list[tuple[str, object]] = []
        self._functions: list[Function] = []

    def __contains__(self, value: object) -> bool:
        return id(value) in self._seen

    def add(self, root: object) -> list[object]:
        """Follow one more value, and give what is new."""
        found, waiting = [], [root]
        while waiting:
            value = waiting.pop()
            if not isinstance(value, _PLAIN) and value not in self:
                self._seen[id(value)] = value
                found.append(value)
                waiting += self._referents(value)
            if not waiting:
                waiting = [member for name, member in self._members if name in self._attributes]
                self._members = [pair for pair in self._members if pair[0] not in self._attributes]
        return found

    def take_functions(self) -> list[Function]:
        """The author's functions found since the last call."""
        found, self._functions = self._functions, []
        return found

    def _referents(self, value: object) -> list[object]:
        if isinstance(value, ModuleType):
            if is_authors(vars(value)):
                self._members += [pair for pair in vars(value).items() if pair[0][:2] != "__"]
            return []
        if isinstance(value, type):
            return self._class_referents(value)
        if isinstance(value, FunctionType):
            held = [value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)]
            return held + (self._used_by(Function(value)) if is_authors(value.__globals__) else [])
        plumbing = str(type(value).__module__).partition(".")[0] in _PLUMBING
        if plumbing or (isinstance(value, dict) and "__builtins__" in value):
            return []
        return gc.get_referents(value)

    def _class_referents(self, kind: type) -> list[object]:
        if not _is_authors_class(kind):
            return []
        # A library calls the methods of its own subclasses, by names that no cell has.
        if not all(map(_is_authors_class, kind.__mro__[:-1])):
            return [*kind.__bases__, *vars(kind).values()]
        self._members += vars(kind).items()
        self._attributes |= {name for name in vars(kind) if name[:2] == "__"}
        return list(kind.__bases__)

    def _used_by(self, function: Function) -> list[object]:
        self._functions.append(function)
        steps = function.instructions("LOAD_ATTR", "LOAD_SUPER_ATTR")
        self._attributes |= {step.argval for step in steps}
        names = {step.argval for step in function.instructions("LOAD_GLOBAL")}
        if function.globals["__name__"] == "__main__":
            self.names |= names
        used = [function.globals.get(name) for name in sorted(names)]
        for node, _ in function.imports():
            with suppress(Exception):
                used += function.run_import(node)
        return used


def _is_authors_class(kind: type) -> bool:
    module = sys.modules.get(str(kind.__module__))
    return module is not None and is_authors(vars(module))
