"""Rerun notebooks and store their outputs: what `make notebooks` does."""

import asyncio
import signal
import sys
from contextlib import suppress
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from riddler._site.folder import FOLDED, write
from riddler._site.kernels import OnSockets

# No version numbers, so that the stored file is the same whichever Python ran it.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> bool:
    """Rerun one notebook, and say whether it changed. A failure leaves it as it was."""
    before = path.read_text("utf-8")
    notebook = nbformat.reads(before, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        kernel_manager_class=OnSockets,
        on_notebook_start=_allow_interrupts,
        shutdown_kernel="immediate",  # an interrupted one shuts down noisily
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        _fold(cell.metadata)
    after: str = nbformat.writes(notebook) + "\n"
    if path.read_text("utf-8") != before:
        raise OSError("it was saved while it ran, and that edit has been kept")
    if after != before:
        write(path, after.encode())
    return after != before


def _allow_interrupts(**_: object) -> None:
    """nbclient's own handler turns Ctrl-C into an AssertionError."""
    with suppress(NotImplementedError):  # Windows has no such handler
        asyncio.get_running_loop().remove_signal_handler(signal.SIGINT)


def _fold(metadata: nbformat.NotebookNode) -> None:
    """Fold in JupyterLab whatever a cell's tags fold on the site."""
    if FOLDED & set(metadata.get("tags", ())):
        metadata.jupyter = {"source_hidden": True}


def main(paths: list[str]) -> None:
    for path in paths:
        try:
            changed = refresh(Path(path))
        except CellExecutionError as error:
            sys.exit(f"{path} was not changed: {error.ename}: {error.evalue}")
        except (DeadKernelError, OSError, ValueError) as error:
            sys.exit(f"{path} was not changed: {error}")
        except KeyboardInterrupt:
            sys.exit(f"{path} was not changed: interrupted")
        print(f"{path}: {'refreshed' if changed else 'up to date'}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
