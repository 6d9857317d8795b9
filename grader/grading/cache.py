"""Keeps each submission's results as soon as they exist, so that a rerun grades only what has changed.

There is one file per submission, and one per message that was graded on trial. Each starts with a checksum,
and one that fails it is ignored: nothing here needs to survive a power cut or a new release.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from grader.course.spec import Criterion
from grader.grading.cache_keys import digest
from grader.model.messages import Message, Text
from grader.model.results import CriterionResult, SimilarPair

T = TypeVar("T")
Pairs = tuple[SimilarPair, ...]

_CHECKSUM_BYTES = 32
_AS_IN_SPEC = Text("", "")


class CachedResult(msgspec.Struct, frozen=True):
    """The cached result of one exercise."""

    criteria: tuple[bytes, ...]  # by `pack_result`
    templates: dict[str, Text]  # the course's messages in it, as they were
    is_error: bool = False  # an error is kept for this run only


class CachedVariant(msgspec.Struct, frozen=True):
    """The variant that the work is judged on. It is cached because finding it means reading the sheet."""

    name: str | None
    doubt: Message | None
    notes: tuple[Message, ...]


class FilePrints(msgspec.Struct, frozen=True):
    """One file's fingerprints, as packed arrays with an item per node: a whole class's are held in memory."""

    file: str
    marks: bytes  # uint64: the run that starts at this node, or 0 if too few nodes follow
    lines: bytes  # uint32


class Prints(msgspec.Struct, frozen=True):
    """A submission's fingerprints, as `fingerprints` computes them. Reading them back needs no numpy."""

    files: tuple[FilePrints, ...] = ()
    handed_out: bytes = b""  # the marks of the provided functions, which other students may have renamed


class CacheEntry(msgspec.Struct):
    """One submission's entry. Each key is a digest of everything that its value depends on."""

    results: dict[bytes, CachedResult] = {}
    variants: dict[bytes, CachedVariant] = {}
    answers: dict[str, str] | None = None  # in an entry for the sheets of a message
    prints: Prints = Prints()
    prints_key: bytes = b""
    common: bytes = b""  # in its file, the key of the common results that it refers to


def pack_result(result: CriterionResult, spec: Criterion) -> bytes:
    """Without the title and the hint that the spec has, which would be most of a sheet's entry."""
    if spec.hint and result.verdict.hint == spec.hint:
        result = replace(result, verdict=replace(result.verdict, hint=_AS_IN_SPEC))
    return msgspec.msgpack.encode(replace(result, title=_AS_IN_SPEC))


class ResultReader:
    """Decodes results so that equal ones share one object. On answer sheets most are equal, so a large class
    fits in memory.
    """

    def __init__(self) -> None:
        self._seen: dict[bytes, CriterionResult] = {}

    def __call__(self, packed: bytes, spec: Criterion) -> CriterionResult:
        if (key := hashlib.sha256(packed).digest()) not in self._seen:
            result = msgspec.msgpack.decode(packed, type=CriterionResult)
            if result.verdict.hint == _AS_IN_SPEC:
                result = replace(result, verdict=replace(result.verdict, hint=spec.hint))
            self._seen[key] = replace(result, title=spec.title)
        return self._seen[key]


class _Common:
    """The first results that were cached. On answer sheets most are a classmate's too, so an entry's file
    holds only their numbers.
    """

    def __init__(self, results: list[bytes]) -> None:
        self.key = digest(*results)
        self.results = {b"%d" % number: packed for number, packed in enumerate(results)}
        self.numbers = {packed: number for number, packed in self.results.items()}


def _translated(entry: CacheEntry, table: dict[bytes, bytes], common: bytes) -> CacheEntry:
    results = {
        key: replace(each, criteria=tuple(map(table.get, each.criteria, each.criteria)))
        for key, each in entry.results.items()
    }
    return replace(entry, results=results, common=common)


class Cache:
    """The cache folder, which the caller must have locked. `release` identifies the code that wrote the
    entries.
    """

    def __init__(self, folder: Path, release: bytes) -> None:
        self._folder = folder
        self._release = release

    def get(self, id: str) -> CacheEntry:
        entry = self._read(self._path(id), b"", CacheEntry) or CacheEntry()
        is_readable = entry.common == self._common.key or not entry.results
        return _translated(entry, self._common.results, b"") if is_readable else CacheEntry()

    def put(self, id: str, entry: CacheEntry) -> None:
        if entry.results and not self._common.results:
            results = [packed for each in entry.results.values() for packed in each.criteria]
            self._write(self._folder / "common", b"", results)
            self._common = _Common(results)
        self._write(self._path(id), b"", _translated(entry, self._common.numbers, self._common.key))

    @cached_property
    def _common(self) -> _Common:
        return _Common(self._read(self._folder / "common", b"", list[bytes]) or [])

    def pairs(self, key: bytes, find: Callable[[], Pairs]) -> Pairs:
        """The similar pairs of the class that `key` stands for."""
        path = self._folder / "pairs"
        if (pairs := self._read(path, key, Pairs)) is None:
            self._write(path, key, pairs := find())
        return pairs

    def keep_only(self, ids: Iterable[str]) -> None:
        for path in set(self._folder.glob("*.entry")) - set(map(self._path, ids)):
            path.unlink()

    def _path(self, id: str) -> Path:
        return self._folder / f"{digest(id).hex()[:32]}.entry"

    def _read(self, path: Path, key: bytes, kind: type[T]) -> T | None:
        with suppress(FileNotFoundError):
            data = path.read_bytes()
            if data[:_CHECKSUM_BYTES] == digest(self._release, key, data[_CHECKSUM_BYTES:]):
                return msgspec.msgpack.decode(zlib.decompress(data[_CHECKSUM_BYTES:]), type=kind)
        return None

    def _write(self, path: Path, key: bytes, value: object) -> None:
        data, draft = zlib.compress(msgspec.msgpack.encode(value)), self._folder / "draft"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(digest(self._release, key, data) + data)
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            error.filename = str(self._folder)
            raise
