"""Give the browser's numpy the integer results of a 64-bit machine. packages.py puts this in it.

The default integer is compiled in as 32 bits, and parts of numpy take no other for a count or an
index. So arithmetic is done in 64 bits, and a result is kept in 32 only if it fits. A value that
must go into an existing array, and does not fit, raises an error.
"""

import ctypes
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from typing import Any

np: Any = import_module("numpy")
Function = Callable[..., Any]

TOO_BIG = (
    "A number does not fit its array, whose integers have 32 bits in the browser's Python. "
    "Make that array with dtype=np.int64."
)
_UFUNCS = "add subtract multiply floor_divide remainder power square negative absolute left_shift"
_UFUNCS += " lcm matmul vecdot matvec vecmat"
_GROWING = {getattr(np, name) for name in _UFUNCS.split() if hasattr(np, name)}
_REDUCING = ("axis", "dtype", "out", "keepdims", "initial", "where")
_NUMPY = (np.ndarray, np.generic)
_LISTS = (list, tuple, range)
_WHOLE = (int, np.integer, np.bool_)
_TYPE_FLAGS, _IMMUTABLE = 21, 1 << 8  # in CPython's PyTypeObject: which word, and which bit
_ENDS = (np.minimum, np.maximum)
_astype, _reduce = np.ndarray.astype, np.ufunc.reduce
_asarray, _asanyarray = np.asarray, np.asanyarray


def install() -> None:
    """Operators, methods and numpy's own Python all come down to what is replaced here."""
    _replace(np.ufunc, __call__=_ufunc, outer=_ufunc, at=_at, reduceat=_reduction)
    _replace(np.ufunc, reduce=_reduction, accumulate=_reduction)
    _replace(np.ndarray, dot=_product, astype=_conversion, __setitem__=_store, put=_store)
    _replace(np.flatiter, __setitem__=_store)
    flat = np.ndarray.flat
    np.ndarray.flat = property(flat.__get__, _store(flat.__set__))
    names = ("add", "sub", "mul", "floordiv", "mod", "pow", "lshift")
    operators = [f"__{side}{name}__" for name in names for side in ("", "r")]
    _replace(np.int_, **dict.fromkeys(operators, _scalar))

    core = np._core.multiarray
    wrappers: dict[Function, tuple[Function, ...]] = {
        _product: (np.dot, np.vdot, np.inner, core.correlate, core.correlate2, core.c_einsum),
        _conversion: (np.array, np.asarray, np.asanyarray, np.ascontiguousarray),
        partial(_conversion, dtype_at=3): (np.arange, np.concatenate),
        _store: (np.copyto,),
    }
    new = {id(old): wraps(old)(wrap(old)) for wrap, each in wrappers.items() for old in each}
    # These have a way in C round the ufunc's method.
    new |= {id(old): old.__wrapped__ for old in (np.sum, np.prod)}
    methods = np._core._methods
    methods.umr_sum, methods.umr_prod = np.add.reduce, np.multiply.reduce
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "numpy" and name != __name__:
            vars(module).update({k: new[id(v)] for k, v in vars(module).items() if id(v) in new})


def _replace(kind: type, **wrappers: Callable[[Function], Function]) -> None:
    flags = ctypes.c_ulong.from_address(id(kind) + _TYPE_FLAGS * ctypes.sizeof(ctypes.c_void_p))
    assert flags.value == kind.__flags__
    flags.value &= ~_IMMUTABLE
    for name, wrap in wrappers.items():
        old = vars(kind)[name]
        setattr(kind, name, wraps(old)(wrap(old)))


def _is_default(value: Any) -> bool:
    return isinstance(value, _NUMPY) and value.dtype.type is np.int_


def _means_default(dtype: Any) -> bool:
    return dtype is not None and np.dtype(dtype).type is np.int_


def _is_wide(value: Any) -> bool:
    return isinstance(value, _NUMPY) and value.dtype.type is np.int64


def _fits(value: Any) -> bool:
    if isinstance(value, np.generic):
        return not (value < -(2**31) or value >= 2**31)
    plain = _asarray(value)
    return not plain.size or all(_fits(_reduce(end, plain, None)) for end in _ENDS)


def _narrowed(value: Any) -> Any:
    if not (_is_wide(value) and _fits(value)):
        return value
    return _astype(value, int) if isinstance(value, np.ndarray) else np.int_(int(value))


def _widened(operands: Sequence[Any]) -> list[Any] | None:
    """The operands with 64 bits for each default integer, or None if there is none."""
    if operands and isinstance(operands[0], _NUMPY) and operands[0].dtype.kind == "f":
        return None  # the usual case, made quick
    values = [_asanyarray(v) if isinstance(v, _LISTS) else v for v in operands]
    if any(map(_is_default, values)):
        return [v.astype(np.int64) if _is_default(v) else v for v in values]
    # A Python integer takes the type of any number beside it.
    others = [v for v in values if type(v) is not int]
    if len(others) < len(values) and all(_asarray(v).dtype.kind == "b" for v in others):
        return [np.int64(v) if type(v) is int else v for v in values]
    return None


def _in_64_bits(function: Function, operands: Sequence[Any], options: dict[str, Any]) -> Any:
    wide = _widened(operands)
    asked = _means_default(options.get("dtype"))
    if asked:
        options["dtype"] = np.int64
    out: Any = options.get("out")
    out = out[0] if isinstance(out, tuple) else out
    if _is_default(out):
        out[...] = function(*wide or operands, **options | {"out": _astype(out, np.int64)})
        return out
    result = function(*wide or operands, **options)
    ours = asked or (wide and options.get("dtype") is None and not any(map(_is_wide, operands)))
    return _narrowed(result) if ours and result is not out else result


def _ufunc(call: Function) -> Function:
    def exact(ufunc: Any, *values: Any, **options: Any) -> Any:
        plain = ufunc not in _GROWING and len(values) == ufunc.nin and "out" not in options
        if plain or ufunc.nout > 1 or len(values) > ufunc.nargs:
            return call(ufunc, *values, **options)
        if values[ufunc.nin :]:
            options["out"] = values[-1]
        return _in_64_bits(partial(call, ufunc), values[: ufunc.nin], options)

    return exact


def _reduction(reduce: Function) -> Function:
    names = ("indices", *_REDUCING) if reduce.__name__ == "reduceat" else _REDUCING

    def exact(ufunc: Any, array: Any, *values: Any, **options: Any) -> Any:
        if ufunc not in _GROWING:
            return reduce(ufunc, array, *values, **options)
        options.update(zip(names, values, strict=False))
        # A sum or product of small integers is of the default type, or of its unsigned twin.
        if ufunc in (np.add, np.multiply) and options.get("dtype") is options.get("out") is None:
            dtype = _asanyarray(array).dtype
            if dtype.kind in "biu" and dtype.itemsize < 8:
                options["dtype"] = np.uint64 if dtype.kind == "u" else int
        return _in_64_bits(partial(reduce, ufunc), [array], options)

    return exact


def _at(at: Function) -> Function:
    def exact(ufunc: Any, array: Any, *values: Any) -> None:
        if _is_default(array):
            at(ufunc, wide := _astype(array, np.int64), *values)
            array[...] = wide
        else:
            at(ufunc, array, *values)

    return exact


def _product(function: Function) -> Function:
    def exact(*values: Any, **options: Any) -> Any:
        if len(values) > 2 and function.__name__ == "dot":
            *values, options["out"] = values  # type: ignore[assignment]
        return _in_64_bits(function, values, options)

    return exact


def _scalar(operator: Function) -> Function:
    wide = getattr(np.int64, operator.__name__)

    def exact(number: Any, other: Any, *modulus: Any) -> Any:
        if not isinstance(other, _WHOLE):
            return operator(number, other, *modulus)
        result = wide(np.int64(number), other, *modulus)
        return result if _is_wide(other) else _narrowed(result)

    return exact


def _conversion(convert: Function, dtype_at: int = 1) -> Function:
    def exact(*values: Any, **options: Any) -> Any:
        dtype = values[dtype_at] if values[dtype_at:] else options.get("dtype")
        if not _means_default(dtype) or (values and dtype_at == 1 and _is_default(values[0])):
            return convert(*values, **options)
        if values[dtype_at:]:
            values = (*values[:dtype_at], np.int64, *values[dtype_at + 1 :])
        else:
            options["dtype"] = np.int64
        return _narrowed(convert(*values, **options))

    return exact


def _store(store: Function) -> Function:
    at = 0 if store.__name__ in ("copyto", "__set__") else 1

    def checked(array: Any, *values: Any, **options: Any) -> Any:
        whole = array.base if isinstance(array, np.flatiter) else array
        if _is_default(whole) and values[at:] and type(values[at]) is not int:
            given = _asanyarray(values[at])
            if given.dtype.kind in "iuf" and not _is_default(given) and not _fits(given):
                raise OverflowError(TOO_BIG)
        return store(array, *values, **options)

    return checked
