"""Keep a reader's folder of the book up to date, without losing what they wrote."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from riddler._contents import listed, pages

RECORD = ".riddler.json"
FORMAT = 1
EARLIER = "earlier"  # a folder for the outputs that an upgrade would replace
FOLDED = {"remove-input", "hide-input"}  # tags that `make notebooks` folds in Jupyter

Digests = dict[str, str]  # of one file: its "bytes" and its "wording"


def page_names() -> Iterator[str]:
    yield from ("_config.yml", "_toc.yml")
    for path in sorted((pages() / "chapters").rglob("*")):
        name = path.relative_to(pages())
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            yield name.as_posix()


def write_pages(folder: Path) -> Iterator[str]:
    """Write what is missing and refresh what was never edited, saying so as it goes."""
    if folder.exists() and not folder.is_dir():
        raise RuntimeError(f"DIR must be a folder, not the file {str(folder)!r}")
    before, after = _read_record(folder / RECORD), {}
    try:
        for name in page_names():
            target, ours = folder / name, (pages() / name).read_bytes()
            given = before.get(name, {})
            now = after[name] = {
                "bytes": _digest(ours),
                "wording": _wording(name, ours),
            }
            if not os.path.lexists(target):
                write(target, ours)
                if before:
                    yield f"Added {target}."
            elif target.is_file() and target.read_bytes() == ours:
                continue
            elif not _unedited(target, given):
                after[name] = given  # what their edit began from
                newer = given.get("wording", "") not in ("", now["wording"])
                yield (
                    f"Kept your {target}. Rename or delete it to get the book's "
                    f"{'newer' if newer else 'own'} copy."
                )
            elif given != now:
                outputs = _keep_outputs(folder, target, given)
                write(target, ours)
                yield f"Refreshed {target}, which you had not edited.{outputs}"
        for name in sorted(before.keys() - after.keys()):
            target = folder / name
            yield from _drop(folder, name, before[name])
    except OSError as error:
        raise RuntimeError(
            f"stopped at {target}: {error.strerror}. The files before it are done, and "
            "nothing of yours is lost. Mend that, and run this again"
        ) from None
    if after != before:
        record = {"format": FORMAT, "files": after}
        with suppress(PermissionError):  # the next run will then keep more, not less
            write(folder / RECORD, json.dumps(record, indent=1).encode())


def _drop(folder: Path, name: str, given: Digests) -> Iterator[str]:
    """Remove a page that the book no longer has, unless it is still of use."""
    target = folder / name
    if not target.is_file() or folder.resolve() not in target.resolve().parents:
        return
    if _unedited(target, given) and name.rpartition(".")[0] not in listed(folder):
        outputs = _keep_outputs(folder, target, given)
        target.unlink()
        yield f"Removed {target}, a dropped page that you had not edited.{outputs}"
    else:
        yield f"Kept your {target}, though the book has dropped that page."


def _keep_outputs(folder: Path, target: Path, given: Digests) -> str:
    """Copy a notebook that the reader has run and saved. Returns what to say."""
    digest = _digest(target.read_bytes())
    if target.suffix != ".ipynb" or digest == given.get("bytes"):
        return ""
    kept = folder / EARLIER / f"{target.stem}-{digest[:8]}.ipynb"
    write(kept, target.read_bytes(), like=target)
    return f" The outputs that you had saved are in {kept}."


def write(target: Path, content: bytes, like: Path | None = None) -> None:
    """Replace a file in one step, since half a file would pass for an edited one.

    It keeps its permissions, or takes those of the file that it is `like`.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{secrets.token_hex(8)}")
    try:
        partial.write_bytes(content)
        with suppress(FileNotFoundError):
            shutil.copymode(like or target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _read_record(path: Path) -> dict[str, Digests]:
    """What was last written. With no record, a file that differs is the reader's."""
    with suppress(
        FileNotFoundError, ValueError, LookupError, TypeError, AttributeError
    ):
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise RuntimeError(
                f"a later riddler wrote {path.parent}: upgrade, or choose another DIR"
            )
        return {name: dict(file) for name, file in record["files"].items()}
    return {}


def _unedited(target: Path, given: Digests) -> bool:
    """A link is the reader's own doing, wherever it leads."""
    if target.is_symlink() or not target.is_file():
        return False
    return _wording(target.name, target.read_bytes()) == given.get("wording")


def _wording(name: str, content: bytes) -> str:
    """A digest of what a person wrote. To run a notebook and save it is no edit."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            notebook = json.loads(content)
            cells = [
                [
                    cell["cell_type"],
                    "".join(cell["source"]),
                    *map(cell["metadata"].get, ("tags", "mystnb")),
                    *_added_to_cell(cell),
                ]
                for cell in notebook["cells"]
                if "".join(cell["source"]) or _added_to_cell(cell)
            ]
            settings = notebook["metadata"]
            usual = ["language_info"]
            if settings.get("kernelspec", {}).get("name") == "python3":
                usual.append("kernelspec")
            added = [item for item in sorted(settings.items()) if item[0] not in usual]
            return _digest(json.dumps(cells + added, sort_keys=True).encode())
    return _digest(content.replace(b"\r\n", b"\n"))


def _added_to_cell(cell: dict[str, Any]) -> list[Any]:
    """Its metadata and attachments, but for ours and those that a run leaves."""
    metadata = cell["metadata"]
    usual = ["tags", "mystnb", "execution", "trusted"]
    if FOLDED & set(metadata.get("tags", ())):  # to unfold our code is only to read it
        usual.append("jupyter")
    added = [item for item in sorted(metadata.items()) if item[0] not in usual]
    return added + sorted(cell.get("attachments", {}).items())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
