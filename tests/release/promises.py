"""What a release promised: the names on its reference page, and what its calls gave.

To record a release, run this file with that release's `lib` on PYTHONPATH. It fills in
`names.json`, the value of each call in `calls.txt` that has none yet, and the ids of
its `try` cells, under which readers' edits are saved.
"""

import dataclasses
import inspect
import io
import json
import re
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from pandas import DataFrame

import riddler
from riddler import (
    Distribution,
    Mark,
    book,
    cli,
    coinball,
    curve,
    horses,
    jeopardy,
    showcase,
)

NAMES = Path(__file__).with_name("names.json")
CALLS = Path(__file__).with_name("calls.txt")
GIVES = "    => "
CELLS = Path(__file__).with_name("try_cells.txt")
LIBRARY = Path(riddler.__file__).parent
PUBLIC = ("[a-z]*/__init__.py", "*/**/plots.py", "*/play.py")
MODULES = [
    *("", "book.style"),
    *sorted(
        ".".join(path.relative_to(LIBRARY).with_suffix("").parts).removesuffix(
            ".__init__"
        )
        for pattern in PUBLIC
        for path in LIBRARY.glob(pattern)
    ),
]


def plain(value):
    """A value as text that shows its type, and none of a float's noise."""
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    if isinstance(value, float):
        return repr(float(f"{value:.9g}"))
    if isinstance(value, Mapping):
        pairs = (f"{plain(key)}: {plain(value[key])}" for key in sorted(value))
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(plain, value))}]"
    if isinstance(value, tuple | range):
        return f"({', '.join(map(plain, value))})"
    if isinstance(value, jeopardy.Round):
        return plain(read(value, "values categories daily_doubles daily_double_values"))
    return repr(value)


def load(module):
    return import_module(f"riddler.{module}".rstrip("."))


def find(name):
    module, _, rest = name.partition(":")
    found = load(module)
    for part in rest.split("."):
        found = getattr(found, part)
    return found


def parameters(function):
    """Each parameter as `name=default`, after a star if it must be given by name."""
    return [
        {p.KEYWORD_ONLY: "*", p.VAR_POSITIONAL: "...", p.VAR_KEYWORD: "..."}.get(
            p.kind, "/" * (p.kind == p.POSITIONAL_ONLY)
        )
        + p.name
        + ("" if p.default is p.empty else f"={default(p)}")
        for p in inspect.signature(function).parameters.values()
    ]


def default(parameter):
    return "words" if parameter.name == "title" else plain(parameter.default)


def attributes(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {*dir(kind), *(field.name for field in fields)}


def documented():
    """Each name that the reference lists, with its parameters if it can be called."""
    for module in MODULES:
        loaded = load(module)
        for name, value in vars(loaded).items():
            own = getattr(value, "__module__", "") == loaded.__name__ and value.__doc__
            if name[0] == "_" or name not in getattr(
                loaded, "__all__", [name] * bool(own)
            ):
                continue
            taken = None
            with suppress(TypeError, ValueError):
                taken = parameters(value) if hasattr(value, "__name__") else None
            private = any(p[0] == "_" for p in taken or ())  # only solvers build it
            yield f"{module}:{name}", None if private else taken
            if inspect.isclass(value):
                inherited = {a for base in value.__bases__ for a in dir(base)}
                for member in sorted(attributes(value) - inherited):
                    method = getattr(value, member, None)
                    if member[0] != "_":
                        taken = parameters(method) if callable(method) else None
                        yield f"{module}:{name}.{member}", taken


def calls():
    """Each call in `calls.txt`, and what it gave."""
    return re.findall(rf"^([^#\s].*)\n(?:{GIVES}(.*))?", CALLS.read_text("utf-8"), re.M)


def outcome(call):
    for module in MODULES:
        load(module)
    names = {
        "SMALL": jeopardy.Round([100, 200], categories=2),
        "KNOWN": horses.Knowledge([(2, 0), (0, 1)], horses=4, places=2),
        **{"Distribution": Distribution, "Mark": Mark, "curve": curve},
        "rcParams": plt.rcParams,
        "DataFrame": DataFrame,
        **{"book": book, "coinball": coinball, "showcase": showcase},
    }
    with plt.rc_context():
        try:
            return plain(eval(call, globals() | names))
        except (TypeError, ValueError) as error:
            return "TypeError" if isinstance(error, TypeError) else "ValueError"


# The rest is for the calls to use.


def thumb(left, lead):
    return "pass" if lead < 0 else "rush"


def one_spin(turn):
    return "stay"


def read(result, names):
    return tuple(getattr(result, name) for name in names.split())


def raised(kind, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        return error


def sampled(estimate, chance):
    close = estimate.low < estimate.mean < estimate.high < estimate.low + 0.05
    return chance in estimate, close, estimate.games


def near(number):
    return round(float(number), 6)


def words(html):
    return re.findall(r">([^<>\n]+)<", html.data)


def draws(plot, *arguments, **keywords):
    """The numbers, words and phrases that a plot puts on the Axes that it is given."""
    ax = plt.figure().add_subplot()
    assert plot(*arguments, ax=ax, **keywords) is ax
    bars = [bar for bar in ax.patches if isinstance(bar, Rectangle)]
    numbers = [
        *(line.get_xydata() for line in ax.lines),
        *(dots.get_offsets() for dots in ax.collections),
        *(c.get_array() for c in ax.collections if c.get_array() is not None),
        *((bar.get_width(), bar.get_height()) for bar in bars),
    ]
    phrases = [text.get_text() for text in ax.findobj(Text)]
    plt.close(ax.figure)
    return {
        *(near(x) for some in numbers for x in np.ma.compressed(some)),
        *(word for phrase in phrases for word in re.findall(r"\w+", phrase)),
        *phrases,
    }


def printed(*arguments):
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(output), suppress(SystemExit):
        cli.main(list(arguments))
    return output.buffer.getvalue().decode()


if __name__ == "__main__":
    found = json.loads(NAMES.read_text("utf-8")) | dict(documented())
    names = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in sorted(found.items()))
    NAMES.write_text("{\n" + ",\n".join(names) + "\n}\n", "utf-8")
    unanswered = re.compile(rf"^[^#\s].*\n(?!{GIVES})", re.M)
    text = unanswered.sub(
        lambda call: f"{call[0]}{GIVES}{outcome(call[0])}\n", CALLS.read_text("utf-8")
    )
    CALLS.write_text(text, "utf-8")
    cells = set(CELLS.read_text("utf-8").split())
    for path in LIBRARY.parents[1].glob("chapters/*.ipynb"):
        for cell in json.loads(path.read_bytes())["cells"]:
            if "try" in cell["metadata"].get("tags", ()):
                cells.add(f"{path.stem}#{cell['id']}")
    CELLS.write_text("\n".join([*sorted(cells), ""]), "utf-8")
