"""Keeps in the output folder, for later commands and later runs: the results, the memory and the work."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from grader.intake.memory import FORMAT as MEMORY_FORMAT
from grader.intake.memory import Memory
from grader.model.errors import UserError
from grader.model.messages import Lang, say
from grader.model.results import Results
from grader.reports.files import STATE, OutputFolder

FORMAT = 1
_MEMORY, _COPIES = "memory.json", "work"
T = TypeVar("T")


class _Header(msgspec.Struct):
    format: int


class Stored(_Header):
    lang: Lang  # of the files written from these results
    results: Results


def _path(folder: Path) -> Path:
    # Not JSON, which has no NaN or infinity, and a diverging script's plot holds both.
    return folder / STATE / "results.msgpack"


def save(folder: OutputFolder, results: Results, lang: Lang) -> None:
    """Stores the results. The file is put in place together with the outputs."""
    path, data = _path(folder.root), msgspec.msgpack.encode(Stored(FORMAT, lang, results))
    with suppress(FileNotFoundError), path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() == hashlib.sha256(data).digest():
            return
    folder.remember(path.name, data)


def version(folder: Path) -> tuple[int, int] | None:
    """A stamp that changes whenever the stored results do."""
    if not _path(folder).is_file():
        return None
    stat = _path(folder).stat()
    return stat.st_ino, stat.st_mtime_ns


def require(folder: Path) -> Stored:
    if stored := load(folder):
        return stored
    raise UserError(say("output.ungraded", folder=str(folder)))


def load(folder: Path) -> Stored | None:
    """What `save` left in `folder`, or None if nothing was graded there."""
    path = _path(folder)
    return (
        _decode(path, path.read_bytes(), Stored, msgspec.msgpack.decode, FORMAT) if path.is_file() else None
    )


def memory_bytes(folder: Path) -> bytes:
    path = folder / STATE / _MEMORY
    return path.read_bytes() if path.is_file() else b""


def read_memory(folder: Path, data: bytes) -> Memory:
    return _decode(folder / STATE / _MEMORY, data, Memory, msgspec.json.decode, MEMORY_FORMAT)


def save_memory(folder: OutputFolder, memory: Memory) -> None:
    """Stores the memory. The file is put in place together with the outputs."""
    if (data := msgspec.json.encode(memory, order="deterministic")) != memory_bytes(folder.root):
        folder.remember(_MEMORY, data)


def copy_path(folder: Path, name: str) -> Path:
    return folder / STATE / _COPIES / Path(name).name


def read_copy(folder: Path, digest: str) -> bytes | None:
    """A file of graded work, or None if its copy is missing or damaged."""
    with suppress(FileNotFoundError):
        data = copy_path(folder, digest).read_bytes()
        return data if hashlib.sha256(data).hexdigest() == digest else None
    return None


def keep_copies(folder: Path, copies: Iterable[tuple[str, int, Callable[[], bytes]]]) -> None:
    """Stores copies of the work, each given as its digest, its size and a reader. Existing ones are not
    written again.
    """
    (folder / STATE / _COPIES).mkdir(exist_ok=True)
    for name, size, read in copies:
        path = copy_path(folder, name)
        if not path.is_file() or path.stat().st_size != size:
            try:
                path.write_bytes(read())
            except OSError as error:
                error.filename = str(path)
                raise


def prune_copies(folder: Path, memory: Memory) -> None:
    """Removes the copies that `memory` no longer refers to. Call it only once `memory` is in place."""
    tables = (memory.settings.roster, memory.settings.worksheet)
    used = {*(name for kept in memory.kept for name in kept.files.values()), *(t.copy for t in tables if t)}
    for path in (folder / STATE / _COPIES).iterdir():
        if path.name not in used:
            path.unlink()


def _decode(path: Path, data: bytes, kind: type[T], decode: Callable[..., Any], known: int) -> T:
    try:
        if decode(data, type=_Header).format > known:
            raise UserError(say("output.newer", file=str(path)))
        return cast(T, decode(data, type=kind))
    except msgspec.DecodeError as error:
        raise UserError(say("output.damaged", file=str(path), cause=str(error))) from error
