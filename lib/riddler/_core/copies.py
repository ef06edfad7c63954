"""Fresh copies of a reader's function, each with its own globals, closure and notes.

`copy.deepcopy` and `pickle` both hand back the very same function, memory and all.
"""

import io
import pickle
import sys
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

MOST_BYTES = 500_000  # a function that carries more is not worth the wait
LIBRARIES = {*sys.stdlib_module_names, "numpy", "pandas", "riddler"}
PLAIN = {int, float, str, bytes, bool, type(None), tuple, list, dict, set, CellType}


class Mould:
    """A function as it is now. Two moulds of one that hasn't changed have equal `data`.

    What can't be copied, such as a module, a lock or a cache, is shared. If there is
    too much to copy, or the copying fails, `data` is empty.
    """

    def __init__(self, function: object) -> None:
        file = _ShortFile()
        pickler = _Pickler(file)
        self.shared, self.data = pickler.shared, b""
        try:
            pickler.dump(function)
        except Exception:  # a reader's objects may do anything when they are pickled
            return
        self.data = file.getvalue()

    def cast(self) -> Any:
        unpickler = _Unpickler(io.BytesIO(self.data))
        unpickler.shared = self.shared
        return unpickler.load()


class _ShortFile(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > MOST_BYTES:
            raise OverflowError
        return super().write(data)


class _Unpickler(pickle.Unpickler):
    shared: dict[int, object]

    def persistent_load(self, key: int) -> object:
        return self.shared[key]


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=5)
        self.shared: dict[int, object] = {}
        self.globals: dict[int, dict[str, Any]] = {}  # one for each module

    def persistent_id(self, value: object) -> int | None:
        if type(value) in PLAIN or _can_copy(value):
            return None
        self.shared[id(value)] = value
        return id(value)

    def reducer_override(self, value: Any) -> Any:
        """How to make a blank one, and then what to fill it with."""
        if isinstance(value, CellType):
            held = {} if value == CellType() else {"cell_contents": value.cell_contents}
            return CellType, (), (None, held)
        if isinstance(value, type):
            members = {k: v for k, v in vars(value).items() if k != "__dict__"}
            return type, (value.__name__, (), {}), (None, members)
        if not isinstance(value, FunctionType):
            return NotImplemented
        scope, code = value.__globals__, value.__code__
        used = {name: scope[name] for name in _names(code) if name in scope}
        blank = self.globals.setdefault(id(scope), {})
        parts = used, vars(value), value.__defaults__, value.__kwdefaults__
        made = code, blank, None, None, value.__closure__
        return FunctionType, made, parts, None, None, _fill


def _fill(function: FunctionType, parts: tuple[Any, ...]) -> None:
    used, attributes, function.__defaults__, function.__kwdefaults__ = parts
    function.__globals__.update(used)
    vars(function).update(attributes)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _can_copy(value: Any) -> bool:
    if isinstance(value, FunctionType):
        return _package(value.__globals__.get("__name__")) not in LIBRARIES
    if isinstance(value, type):
        simple = value.__bases__ == (object,) and not hasattr(value, "__slots__")
        theirs = _package(value.__module__) not in LIBRARIES
        return theirs and simple and type(value) is type
    # Our results never change, and a copy's `__del__` might close the reader's file.
    if _package(type(value).__module__) == "riddler" or hasattr(value, "__del__"):
        return False
    try:
        return not isinstance(value.__reduce_ex__(5), str)  # a name is no copy
    except TypeError:
        return False


def _package(module: object) -> str:
    return str(module).partition(".")[0]
