"""Keep a reader's folder of the book up to date, without losing what they wrote."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

RECORD = ".riddler.json"
FORMAT = 1

# Release 1.0.0 left no record, so here is the `_wording` of each file that it wrote.
UNRECORDED = {
    "_config.yml": "f0ed80830e5b96ec",
    "_toc.yml": "5e827f4bf2eaf43b",
    "chapters/answers.ipynb": "2573442e8555fec1",
    "chapters/coinball.ipynb": "7cabfad28509fd30",
    "chapters/coinball_beyond.ipynb": "8d24353e0ab5b849",
    "chapters/horses.ipynb": "13d2b92be1e11554",
    "chapters/horses_beyond.ipynb": "5f8d19aa9886c145",
    "chapters/images/coinball.svg": "a29a32881f917042",
    "chapters/images/horses.svg": "ce7d52e326e2d370",
    "chapters/images/jeopardy.svg": "7089682537817bbf",
    "chapters/images/showcase.svg": "42cb3890984e6cbb",
    "chapters/index.md": "6039eeb47dc1fe2f",
    "chapters/jeopardy.ipynb": "50e60aacfc1ef689",
    "chapters/jeopardy_beyond.ipynb": "a49532c098ca7368",
    "chapters/reference.md": "1a9348a8a907945c",
    "chapters/showcase.ipynb": "98aa4c559835ff8e",
    "chapters/showcase_beyond.ipynb": "e9223b881d02e7b6",
}


def pages() -> Path:
    """Where the book's sources are: in the wheel, or else in this checkout."""
    package = Path(__file__).parents[1]
    return package / "_pages" if (package / "_pages").is_dir() else package.parents[1]


def page_names() -> Iterator[str]:
    yield from ("_config.yml", "_toc.yml")
    for path in sorted((pages() / "chapters").rglob("*")):
        name = path.relative_to(pages())
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            yield name.as_posix()


def write_pages(folder: Path) -> list[str]:
    """Write what is missing and refresh what was never edited. Returns what to say."""
    if folder.exists() and not folder.is_dir():
        raise RuntimeError(f"DIR must be a folder, not the file {str(folder)!r}")
    before, after, news = _read_record(folder / RECORD), {}, []
    for name in page_names():
        target, ours = folder / name, (pages() / name).read_bytes()
        now = after[name] = {"bytes": _digest(ours), "wording": _wording(name, ours)}
        if not target.exists():
            _write(target, ours)
        elif (theirs := target.read_bytes()) != ours:
            given = before.get(name) or {"wording": UNRECORDED.get(name, "")}
            unedited = (given.get("wording"), now["wording"], UNRECORDED.get(name))
            if _wording(name, theirs) not in unedited:
                after[name] = given  # what their edit began from
                newer = given.get("wording") not in ("", now["wording"])
                news.append(
                    f"Kept your {target}. Rename or delete it to get the book's "
                    f"{'newer' if newer else 'own'} copy."
                )
            elif given != now or _wording(name, theirs) != now["wording"]:
                _write(target, ours)
                news.append(f"Refreshed {target}, which you had not edited.")
    record = {"format": FORMAT, "files": after}
    _write(folder / RECORD, json.dumps(record, indent=1).encode())
    return news


def _read_record(path: Path) -> dict[str, dict[str, str]]:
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


def _wording(name: str, content: bytes) -> str:
    """A digest of what a person wrote. To run a notebook and save it is no edit."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            cells = [
                [
                    cell["cell_type"],
                    source,
                    *map(cell["metadata"].get, ("tags", "mystnb")),
                ]
                for cell in json.loads(content)["cells"]
                if (source := "".join(cell["source"]))
            ]
            return _digest(json.dumps(cells, sort_keys=True).encode())
    return _digest(content.replace(b"\r\n", b"\n"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _write(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    partial.write_bytes(content)
    partial.replace(target)  # half a file would pass for an edited one
