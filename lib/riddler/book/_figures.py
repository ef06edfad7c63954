"""How a notebook shows a figure."""

import base64
import io
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from riddler._core import checks
from riddler.book import style
from riddler.book._fingerprint import fingerprint

DPI = 240  # a dot for every pixel of a large phone, and enough for print


def setup() -> None:
    """Give figures the book's style and, in a notebook, a digest for nbval to check."""
    plt.rcParams.update(style.RC)
    shell: Any = get_ipython()
    if shell is not None and hasattr(shell, "kernel"):
        shell.enable_matplotlib("inline")  # whatever MPLBACKEND says
        formatter = shell.display_formatter.ipython_display_formatter
        formatter.for_type(Figure, _show)
        formatter.for_type(Axes, lambda ax: None)  # a cell may end with a plot call


def panels(rows: int, columns: int = 1, height: float | None = None) -> list[Axes]:
    """A figure of several panels, `height` inches tall: its Axes in reading order."""
    rows = checks.whole("rows", rows, 1, 20)
    columns = checks.whole("columns", columns, 1, 20)
    inches = 3 * rows if height is None else checks.number("height", height, 1, 60)
    figure = plt.figure(figsize=(style.WIDTH, float(inches)), layout="constrained")
    return list(figure.subplots(rows, columns, squeeze=False).flat)


def _show(figure: Figure) -> None:
    try:
        text = fingerprint(figure)
    except Exception:  # a reader's figure may hold anything, and must still show
        text = "<Figure with no digest>"
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=DPI, pil_kwargs={"compress_level": 0})
    # The digest goes into the picture too, so a test can tell a stale or swapped one.
    notes = PngInfo()
    notes.add_text("Description", text)
    png = io.BytesIO()
    picture = Image.open(drawn).convert("RGB").quantize()  # a third the size
    picture.save(png, "png", pnginfo=notes)
    display(
        {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": text},
        metadata={"image/png": {"width": round(figure.get_figwidth() * 100)}},
        raw=True,
    )
