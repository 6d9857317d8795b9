"""Keeps the whole results in the output folder, for later commands and later runs."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.model.errors import UserError
from grader.model.messages import Lang, say
from grader.model.results import Results
from grader.model.submission import Origin
from grader.reports.files import STATE, OutputFolder

FORMAT = 1
T = TypeVar("T")


class _Header(msgspec.Struct):
    format: int


class Stored(_Header):
    lang: Lang  # of the files written from these results
    results: Results


class _Known(msgspec.Struct):
    id: str
    origin: Origin = Origin()
    earlier: tuple[Origin, ...] = ()


class _Class(msgspec.Struct):
    submissions: list[_Known]


class _Outline(msgspec.Struct):
    """The little of `Stored` that the next run needs."""

    results: _Class


def _path(folder: Path) -> Path:
    # Not JSON, which has no NaN or infinity, and a diverging script's plot holds both.
    return folder / STATE / "results.msgpack"


def save(folder: OutputFolder, results: Results, lang: Lang) -> None:
    """They take their place together with the outputs."""
    path, data = _path(folder.root), msgspec.msgpack.encode(Stored(FORMAT, lang, results))
    with suppress(FileNotFoundError), path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() == hashlib.sha256(data).digest():
            return
    folder.remember(path.name, data)


def version(folder: Path) -> tuple[int, int] | None:
    """Changes whenever the results do."""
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
    return _read(folder, Stored)


def ids_by_source(folder: Path) -> dict[str, str]:
    submissions = outline.results.submissions if (outline := _read(folder, _Outline)) else ()
    return {origin.source: each.id for each in submissions for origin in (*each.earlier, each.origin)}


def _read(folder: Path, kind: type[T]) -> T | None:
    path = _path(folder)
    if not path.is_file():
        return None
    data = path.read_bytes()
    try:
        if msgspec.msgpack.decode(data, type=_Header).format > FORMAT:
            raise UserError(say("output.newer", file=str(path)))
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise UserError(say("output.damaged", file=str(path), cause=str(error))) from error
