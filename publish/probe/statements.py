"""Leave out the statements that the browser cannot run, and let nothing use their results."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, MethodType, ModuleType
from typing import Any

from .callbacks import Function, Reach, is_authors
from .controls import widgets

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MAGICS_OF_CODE = {"capture", "prun", "time", "timeit"}


def split(source: str) -> list[str]:
    """A cell as plain Python, with one statement, or one imported module, in each text."""
    texts = []
    for node in _parse(source).body:
        parts = [ast.Import([a]) for a in node.names] if isinstance(node, ast.Import) else [node]
        texts += [ast.unparse(part) for part in parts]
    if texts and source.rstrip().endswith(";"):
        texts[-1] += ";"
    return texts


def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        manager: Any = TransformerManager
        with suppress(SyntaxError):  # or it is there to show the error
            return ast.parse(str(manager().transform_cell(source)))
    return ast.parse("")


def _names() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those in functions' bodies, and those of the code that a magic runs."""
    yield node
    later = (
        ([node.body] if isinstance(node, ast.Lambda) else node.body)
        if isinstance(node, _SCOPES)
        else []
    )
    match node:
        case ast.Call(ast.Attribute(attr=kind), [ast.Constant(magic), *_, ast.Constant(str(code))]):
            if kind.endswith("_magic") and magic in _MAGICS_OF_CODE:
                with suppress(SyntaxError):
                    yield from _run_at_once(_parse(code))
    for child in ast.iter_child_nodes(node):
        if child not in later:
            yield from _run_at_once(child)


def _base(node: ast.AST) -> str:
    """The name that `a.b[0].c()` starts from."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Await):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


class Effects:
    """The globals that some code reads and binds, and those whose values it may change."""

    def __init__(self, *sources: str) -> None:
        nodes = [node for source in sources for node in _run_at_once(_parse(source))]
        self.bound = _bound(nodes)
        self.changed = _changed([node for node in nodes if not _only_reads(node)])
        self.read = _read(nodes) - _bound(nodes, loop_variables=True)
        handed = _handed(nodes)
        reach = Reach()
        for name in sorted(_read(nodes)):
            if isinstance(value := _names().get(name), FunctionType | ModuleType | type):
                reach.add(value)
        for function in reach.take_functions():
            if is_authors(function.globals):
                self._call(function, handed)
        live = set(map(id, widgets()))
        self.changed |= {name for name in handed if id(_names().get(name)) in live}
        self.changed = {
            name
            for name in self.changed & _names().keys()
            if not isinstance(_names()[name], ModuleType | FunctionType | MethodType)
        }

    def _call(self, function: Function, handed: set[str]) -> None:
        nodes = [node for tree in function.trees for node in ast.walk(tree)]
        if _changes_an_argument(function):
            self.changed |= {n for n in handed if isinstance(_names().get(n), list | dict | set)}
        if function.globals is _names():
            used = {step.argval for step in function.instructions("LOAD_GLOBAL")}
            self.bound |= {step.argval for step in function.instructions("STORE_GLOBAL")}
            self.changed |= _changed(nodes) & used
            handed |= _handed(nodes) & used


def _only_reads(node: ast.AST) -> bool:
    """Whether this is a call such as `game.plot()`, of a method that leaves its object alone."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), attribute))):
            kind = type(_names().get(name))
            method = getattr(kind, attribute, None)
            if isinstance(method, FunctionType) and is_authors(method.__globals__):
                reach = Reach()
                reach.add(kind)
                reach.add(method)
                return not any(map(_changes_an_argument, reach.take_functions()))
    return False


def _changes_an_argument(function: Function) -> bool:
    code = function.code
    arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    changed = _changed([node for tree in function.trees for node in ast.walk(tree)])
    return code.co_name not in ("__init__", "__post_init__") and bool(changed & set(arguments))


def _read(nodes: list[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def _bound(nodes: list[ast.AST], loop_variables: bool = False) -> set[str]:
    inner = [part for n in nodes if isinstance(n, _COMPREHENSIONS) for part in ast.walk(n)]
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) if loop_variables or node not in inner:
                names.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name.partition(".")[0])
    return names


def _changed(nodes: list[ast.AST]) -> set[str]:
    """A method whose result is thrown away was called for what it does."""
    targets: list[ast.AST] = []
    for node in nodes:
        match node:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                targets.append(node)
            case ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute() as target)):
                targets.append(target)
            case ast.FunctionDef(decorator_list=decorators):
                targets += [each for each in decorators if not isinstance(each, ast.Name)]
    changed = set(map(_base, targets))
    for node in reversed(nodes):  # a name may stand for a part of something else
        match node:
            case ast.For(name, whole) | ast.Assign(
                [name], ast.Attribute() | ast.Subscript() | ast.Name() as whole
            ):
                if changed & _bound(list(ast.walk(name))):
                    changed |= (
                        _read(list(ast.walk(whole)))
                        if isinstance(node, ast.For)
                        else {_base(whole)}
                    )
    return changed


def _handed(nodes: list[ast.AST]) -> set[str]:
    """The names that are used whole, and not just for one attribute."""
    owners = [node.value for node in nodes if isinstance(node, ast.Attribute)]
    return _read([node for node in nodes if node not in owners])


def bears_on(sources: list[str], reach: Reach) -> bool:
    """Whether some cells would change a widget, or anything that its callbacks use."""
    effects = Effects(*sources)
    return bool(effects.bound & reach.names) or any(_names()[n] in reach for n in effects.changed)


class Dropped:
    """What the statements that were left out would have made or changed, each with the cause."""

    def __init__(self) -> None:
        self._causes: dict[str, tuple[str, str]] = {}  # by name: the line left out, and why
        self._spoiled: dict[int, tuple[object, str, str]] = {}

    def add(self, statement: str, cause: str) -> str:
        """The code to run in its place, which deletes any value that it would have replaced."""
        effects, line = Effects(statement), "\n".join(statement.splitlines()[:4])
        for name in effects.changed:
            self._spoiled[id(_names()[name])] = (_names()[name], line, cause)
        names = effects.bound | effects.changed
        self._causes |= dict.fromkeys(names, (line, cause))
        # A widget that is kept gives the clearer message, when it turns out to be spoiled.
        live = set(map(id, widgets()))
        kept = {name for name in effects.changed if id(_names()[name]) in live}
        stale = sorted(names & _names().keys() - kept)
        return f"del {', '.join(stale)}" if stale else "pass"

    def cause_for(self, statement: str) -> str | None:
        lacking = sorted(Effects(statement).read & self._causes.keys() - _names().keys())
        return self._causes[lacking[0]][1] if lacking else None

    def spoiled(self, value: object) -> tuple[str, str] | None:
        """The line that would have changed this value, and why it was left out."""
        found = self._spoiled.get(id(value))
        return found[1:] if found else None

    def lacked_by(self, function: Function) -> tuple[str, str] | None:
        """A line left out and the line of a function that needs it, and why it was left out."""
        for name, line in function.unknown_names():
            if found := self._causes.get(name) or self._causes.get("*"):
                return f"{found[0]}\n...\n{line}", found[1]
        return None
