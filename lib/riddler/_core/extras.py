"""What a solver does without until it is asked for: plots, games and DataFrames."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

PLOT = ("matplotlib", "pandas", "IPython")


def how_to_install(extra: str) -> str:
    return (
        f'run pip install ".[{extra}]" in a clone, or pip install '
        f"\"riddler[{extra}] @ URL\" with the wheel's or repository's URL"
    )


@contextmanager
def needed() -> Iterator[None]:
    """Wrap imports from the `plot` extra, so that a missing one says what to do."""
    try:
        yield
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        if name not in PLOT:
            raise
        if sys.platform == "emscripten":
            advice = "which doesn't run in the page: open the notebook in Jupyter"
        else:
            advice = f"from the plot extra: {how_to_install('plot')}"
        raise ModuleNotFoundError(f"this needs {name}, {advice}", name=name) from None


def on_demand(package: str, *modules: str) -> Callable[[str], ModuleType]:
    """A package's `__getattr__`, which imports `modules` when they are first used."""

    def find(name: str) -> ModuleType:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return find
