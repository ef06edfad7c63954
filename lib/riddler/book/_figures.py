"""How a notebook shows a figure."""

import base64
import io
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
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
        text = f"<Figure of data {fingerprint(figure)}>"
    except Exception:  # a reader's figure may hold anything, and must still show
        text = "<Figure with no digest>"
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=DPI, pil_kwargs={"compress_level": 0})
    # The digest goes into the picture too, so a test can tell a stale or swapped one.
    notes = PngInfo()
    notes.add_text("Description", text)
    png = io.BytesIO()
    _with_a_palette(Image.open(drawn)).save(png, "png", pnginfo=notes)
    display(
        {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": text},
        metadata={"image/png": {"width": round(figure.get_figwidth() * 100)}},
        raw=True,
    )


def _with_a_palette(picture: Image.Image) -> Image.Image:
    """The picture in 256 colours, and so a third of the size, where that won't show.

    The commonest colours are kept exactly. The rest are mostly the edges of things.
    """
    counts = picture.getcolors(30_000)
    if counts is None or picture.getchannel("A").getextrema()[0] != 255:
        return picture
    colours = np.array([c for _, c in sorted(counts, reverse=True)], np.uint8)[:, :3]
    blends = Image.fromarray(colours[None]).quantize(160).getpalette() or []
    palette = np.vstack([colours[:96], np.reshape(blends, (-1, 3))[:160]]).astype("i2")
    nearest = np.zeros((256, 256, 256), np.uint8)
    nearest[*colours.T] = abs(colours[:, None] - palette).sum(axis=2).argmin(axis=1)
    red, green, blue, _ = np.moveaxis(np.asarray(picture), 2, 0)
    small = Image.fromarray(nearest[red, green, blue])
    small.putpalette(palette.astype(np.uint8).tobytes())
    return small
