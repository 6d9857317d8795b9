"""Keeps in the output folder, for later commands and later runs: the results, the memory and the work."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.intake.memory import FORMAT as MEMORY_FORMAT
from grader.intake.memory import Memory
from grader.model.errors import UserError
from grader.model.messages import Lang, Text, say
from grader.model.results import CriterionResult, ExerciseResult, Results, SubmissionResult
from grader.reports.files import STATE, OutputFolder, write_atomically

FORMAT = 2
_MEMORY, _COPIES, _COMPRESSED = "memory.json", "work", ".gz"
_LARGE = 1_000_000  # bytes, of a file that is compressed in haste


class _Header(msgspec.Struct):
    format: int


class Stored(_Header):
    lang: Lang  # of the files written from these results
    results: Results


class _Packed(_Header):
    """Format 2. Format 1 is `Stored` itself, in which a sheet takes twenty times the room."""

    lang: Lang
    content: bytes  # `_Content`, compressed


class _Content(msgspec.Struct):
    results: Results  # its submissions have no exercises
    exercises: list[list[tuple[str, Text, list[int]]]]  # for each submission: id, title and criteria
    criteria: list[msgspec.Raw]  # the distinct ones


def _path(folder: Path) -> Path:
    # Not JSON, which has no NaN or infinity, and a diverging script's plot holds both.
    return folder / STATE / "results.msgpack"


def save(folder: OutputFolder, results: Results, lang: Lang) -> None:
    """Stores the results. The file is put in place together with the outputs."""
    path, data = _path(folder.root), msgspec.msgpack.encode(_Packed(FORMAT, lang, _compressed(results)))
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
    if not path.is_file():
        return None
    with _readable(path, data := path.read_bytes(), msgspec.msgpack.decode, FORMAT) as format:
        if format == 1:
            return msgspec.msgpack.decode(data, type=Stored)
        packed = msgspec.msgpack.decode(data, type=_Packed)
        return Stored(format, packed.lang, _expanded(packed.content))


def _compressed(results: Results) -> bytes:
    shared = {id(each): each for submission in results.submissions for each in submission.criteria}
    encoded = {key: msgspec.msgpack.encode(each) for key, each in shared.items()}
    # Sorted, so that a criterion's results lie side by side, where they compress best.
    places = {data: place for place, data in enumerate(sorted(set(encoded.values())))}
    exercises = [
        [(e.id, e.title, [places[encoded[id(each)]] for each in e.criteria]) for e in submission.exercises]
        for submission in results.submissions
    ]
    bare = replace(results, submissions=tuple(replace(each, exercises=()) for each in results.submissions))
    return zlib.compress(msgspec.msgpack.encode(_Content(bare, exercises, list(map(msgspec.Raw, places)))))


def _expanded(data: bytes) -> Results:
    content = msgspec.msgpack.decode(zlib.decompress(data), type=_Content)
    criteria = list(map(msgspec.msgpack.Decoder(CriterionResult).decode, content.criteria))

    def whole(submission: SubmissionResult, rows: list[tuple[str, Text, list[int]]]) -> SubmissionResult:
        exercises = (ExerciseResult(id, title, tuple(criteria[n] for n in at)) for id, title, at in rows)
        return replace(submission, exercises=tuple(exercises))

    submissions = map(whole, content.results.submissions, content.exercises)
    return replace(content.results, submissions=tuple(submissions))


def memory_bytes(folder: Path) -> bytes:
    path = folder / STATE / _MEMORY
    return path.read_bytes() if path.is_file() else b""


def read_memory(folder: Path, data: bytes) -> Memory:
    with _readable(folder / STATE / _MEMORY, data, msgspec.json.decode, MEMORY_FORMAT):
        return msgspec.json.decode(data, type=Memory)


def save_memory(folder: OutputFolder, memory: Memory) -> None:
    """Stores the memory. The file is put in place together with the outputs."""
    if (data := msgspec.json.encode(memory, order="deterministic")) != memory_bytes(folder.root):
        folder.remember(_MEMORY, data)


def copy_path(folder: Path, name: str) -> Path:
    return folder / STATE / _COPIES / Path(name).name


def read_copy(folder: Path, digest: str) -> bytes | None:
    """A file of graded work, or None if its copy is missing or damaged. Older copies are not compressed."""
    for suffix, decompress in ((_COMPRESSED, gzip.decompress), ("", bytes)):
        with suppress(FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            data = decompress(copy_path(folder, digest + suffix).read_bytes())
            if hashlib.sha256(data).hexdigest() == digest:
                return data
    return None


def keep_work(folder: Path, copies: Iterable[tuple[str, int, Callable[[], bytes]]]) -> None:
    """Stores copies of the work, each given as its digest, its size and a reader. Existing ones are not
    written again.
    """
    (folder / STATE / _COPIES).mkdir(exist_ok=True)
    for digest, size, read in copies:
        path = copy_path(folder, digest + _COMPRESSED)
        if _whole_size(path) != size:
            try:
                path.write_bytes(gzip.compress(read(), 6 if size < _LARGE else 1, mtime=0))
            except OSError as error:
                error.filename = str(path)
                raise


def _whole_size(path: Path) -> int | None:
    """What the end of a gzip file says of its content. One that was cut short says something else."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(-4, os.SEEK_END)
        return int.from_bytes(file.read(), "little")
    return None


def keep_table(folder: Path, name: str, data: bytes) -> None:
    if not (path := copy_path(folder, name)).is_file() or path.stat().st_size != len(data):
        write_atomically(path, data)


def prune_copies(folder: Path, memory: Memory) -> None:
    """Removes the copies that `memory` no longer refers to. Call it only once `memory` is in place."""
    tables = (memory.settings.roster, memory.settings.worksheet)
    used = {*(name for kept in memory.kept for name in kept.files.values()), *(t.copy for t in tables if t)}
    for path in (folder / STATE / _COPIES).iterdir():
        if path.name not in used and path.name.removesuffix(_COMPRESSED) not in used:
            path.unlink()


@contextmanager
def _readable(path: Path, data: bytes, decode: Callable[..., Any], known: int) -> Iterator[int]:
    """Gives the file's format, unless it is newer than `known`, and words the errors of decoding it."""
    try:
        if (format := decode(data, type=_Header).format) > known:
            raise UserError(say("output.newer", file=str(path)))
        yield format
    except (msgspec.DecodeError, zlib.error) as error:
        raise UserError(say("output.damaged", file=str(path), cause=str(error))) from error
