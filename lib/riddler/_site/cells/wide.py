"""Give a cell's whole-number arrays 64 bits, as they have in Jupyter.

In the page numpy's default is 32, which overflows without a word at 13 factorial, and
no setting changes it. So each call and each sum in the cell has its result widened.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, cast

import numpy as np

ASKS_FOR_32 = re.compile(r"<class 'numpy.u?int(32|c)'>|u?int(32)?|<?[iu]4")
ONLY_64 = "in the page, whole numbers must have 64 bits here: use int or np.int64"
# These call a function out of the cell's sight, as in map(np.prod, lists).
BY_PLACE = {"map": 0, "starmap": 0, "reduce": 0, "partial": 0, "accumulate": 1}
BY_NAME = {"sorted", "sort", "min", "max", "groupby", "accumulate"}


def widened(module: ast.Module, names: dict[str, Any]) -> ast.Module:
    """The same code, using helpers that this adds to `names`."""
    if sys.maxsize > 2**32 or "numpy" not in ast.dump(module):
        return module
    names |= {"__wide__": _wide, "__widely__": _widely}
    return ast.fix_missing_locations(cast(ast.Module, _Widen().visit(module)))


class _Widen(ast.NodeTransformer):
    def through(self, helper: str, node: ast.expr) -> ast.expr:
        call = ast.Call(ast.Name(helper, ast.Load()), [node], [])
        return node if isinstance(node, ast.Starred) else ast.copy_location(call, node)

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Compare(ast.Attribute(attr="dtype"), _, [ast.Name("int")]) as test:
                test.comparators = [ast.Constant("int64")]
            case ast.BinOp() | ast.Subscript(ctx=ast.Load()) as made:  # or np.r_[1:21]
                return self.through("__wide__", made)
            case ast.Call(func, args, keywords) as call:
                caller = ast.unparse(func).rpartition(".")[2]
                if (place := BY_PLACE.get(caller, len(args))) < len(args):
                    args[place] = self.through("__widely__", args[place])
                for keyword in keywords:
                    if caller in BY_NAME and keyword.arg in ("key", "func"):
                        keyword.value = self.through("__widely__", keyword.value)
                call.func = self.through("__widely__", func)
        return node


def _narrow(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.char in "iIlL"


def _wide(value: Any) -> Any:
    if isinstance(value, tuple) and any(map(_narrow, value)):
        return getattr(value, "_make", tuple)(map(_wide, value))
    return value.astype(f"{value.dtype.kind}8") if _narrow(value) else value


def _widely(function: Any) -> Any:
    owner = getattr(function, "__self__", function)
    home = f" {type(owner).__module__} {getattr(function, '__module__', '')}"
    if not (callable(function) and " numpy" in home):
        return function
    if isinstance(owner, np.ndarray | np.generic):
        return partial(_call, getattr(type(owner), function.__name__), True, owner)
    pure = not ("random" in home or isinstance(function, np.vectorize))
    return partial(_call, function, pure)


def _call(work: Callable[..., Any], pure: bool, /, *given: Any, **named: Any) -> Any:
    values = [np.int64 if v is int else v for v in (*given, *named.values())]
    values[1:] = [np.int64 if type(v) is str and v == "int" else v for v in values[1:]]
    types = [v for v in (work, *values) if isinstance(v, type | np.dtype | str)]

    def call(args: list[Any]) -> Any:
        keywords = zip(named, args[len(given) :], strict=True)
        return work(*args[: len(given)], **dict(keywords))

    def with_one_of(size: int) -> Iterator[Any]:
        for i in reversed(range(len(values))):
            with suppress(TypeError, ValueError):
                if (old := np.asarray(values[i])).dtype.kind in "iu":
                    new = old.astype(f"{old.dtype.kind}{size}", casting="same_value")
                    yield call([*values[:i], new[()], *values[i + 1 :]])

    try:
        result = call(values)
    except TypeError as error:  # counts and indexes, as for `repeat`, must be narrow
        for result in with_one_of(4) if "to dtype('int32" in str(error) else ():
            return _wide(result)
        raise
    if _narrow(getattr(result, "coeffs", result)):
        parts = (p for v in values for p in (v if type(v) is list else [v]))
        calls_back = any(callable(p) and not isinstance(p, type) for p in parts)
        if calls_back or any(ASKS_FOR_32.fullmatch(str(kind)) for kind in types):
            raise OverflowError(ONLY_64)
        if pure:  # plain ints became narrow inside the call, as in np.prod(range(21))
            again = (r for r in with_one_of(8) if not _narrow(getattr(r, "coeffs", r)))
            result = next(again, result)
    return [*map(_wide, result)] if type(result) is list else _wide(result)
