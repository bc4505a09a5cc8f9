"""Work out from a function's text which files it may open."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from types import ModuleType

from sfbkit_publish.browser.shipped import whole_path

from .callbacks import Function

_PATH_METHODS = {"open", "read_bytes", "read_text"}
_TAKE_A_PATH = {"open", "connect", "from_file", "fromfile", "genfromtxt", "load", "loadtxt"}
_JOINERS = {"Path", "join", "str"}


def patterns(function: Function) -> Iterator[tuple[str, str]]:
    """Each line that reads a file, and the file's whole path, with * for the parts that vary."""
    nodes = [node for tree in function.trees for node in ast.walk(tree)]
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = _called(call)
        places = call.args[:1] if name in _TAKE_A_PATH else []
        if name in _PATH_METHODS and isinstance(call.func, ast.Attribute):
            places.append(call.func.value)
        modes = [*call.args, *(word.value for word in call.keywords)]
        if not any(re.fullmatch(r"'[wx][bt+]*'", ast.unparse(mode)) for mode in modes):
            for place in places:
                pattern = _Guesser(function, nodes).guess(place)
                yield function.line(call.lineno), whole_path(pattern)


def _called(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


class _Guesser:
    def __init__(self, function: Function, nodes: list[ast.AST]) -> None:
        known = {**function.globals, **function.closure}
        kinds = (str, PurePath, ModuleType, type)
        self._constants = {
            name: value
            for name, value in known.items()
            if isinstance(value, kinds) and name not in function.code.co_varnames
        }
        steps = [node for node in nodes if isinstance(node, ast.Assign)]
        targets = [ast.unparse(step.targets[0]) for step in steps]
        self._locals = {
            target: step.value
            for target, step in zip(targets, steps, strict=True)
            if targets.count(target) == 1
        }

    def guess(self, node: ast.expr) -> str:
        with suppress(Exception):
            return str(os.fspath(eval(ast.unparse(node), {**self._constants, "__builtins__": {}})))
        match node:
            case ast.Name(name) if name in self._locals:
                return self.guess(self._locals.pop(name))
            case ast.FormattedValue(value):
                return self.guess(value)
            case ast.JoinedStr(parts):
                return "".join(map(self.guess, parts))
            case ast.BinOp(left, ast.Add(), right):
                return self.guess(left) + self.guess(right)
            case ast.BinOp(left, ast.Div(), right):
                return f"{self.guess(left)}/{self.guess(right)}"
            case ast.BinOp(text, ast.Mod()) | ast.Call(ast.Attribute(text, "format")):
                return re.sub(r"{.*?}|%\d*[sd]", "*", self.guess(text))
            case ast.Call(args=[_, *_] as parts) if _called(node) in _JOINERS:
                return "/".join(map(self.guess, parts))
        return "*"
