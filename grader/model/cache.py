"""The user's cache folder, which holds what is slow to make, under a digest of all that it depends on.

Where the folder cannot be used, the next process just makes it again.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from grader import __version__

T = TypeVar("T")

_MOST_FILES = 4000
_LONGEST_WAIT = 60  # seconds, for another process that is making the same thing


def path_for(folder: str, *inputs: object) -> Path:
    from platformdirs import user_cache_path

    root = os.environ.get("GRADER_CACHE") or user_cache_path("gradewell", appauthor=False)
    return Path(root, folder, sha256(msgspec.msgpack.encode(inputs)).hexdigest())


def stamp(path: str | Path) -> tuple[int, int]:
    """Stands for a library, or for a file that is too large to read each time."""
    status = os.stat(path)  # noqa: PTH116, which would double the time
    return status.st_size, status.st_mtime_ns


def files_under(folder: Path) -> Iterator[str]:
    """In a fixed order, without bytecode or the bundled course. It is much quicker than `Path.rglob`."""
    for parent, inner, names in os.walk(folder, followlinks=True):
        inner[:] = sorted(name for name in inner if name not in ("__pycache__", "_course"))
        yield from (f"{parent}{os.sep}{name}" for name in sorted(names))


@cache
def package_stamp() -> bytes:
    """Changes with the release of Python or of the grader, and with any edit of the grader."""
    stamps = list(map(stamp, files_under(Path(__file__).parents[1])))
    return sha256(msgspec.msgpack.encode((sys.version, __version__, stamps))).digest()


def read(path: Path, kind: type[T]) -> T | None:
    """Ignores what another user of this machine may have written."""
    with suppress(OSError, msgspec.DecodeError), path.open("rb") as file:
        if not hasattr(os, "geteuid") or os.fstat(file.fileno()).st_uid in (0, os.geteuid()):
            return msgspec.msgpack.decode(file.read(), type=kind)
    return None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError):  # which a timeout is too
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock"), timeout=_LONGEST_WAIT))
        yield


def store(path: Path, value: object) -> None:
    from tempfile import NamedTemporaryFile

    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(msgspec.msgpack.encode(value))
        Path(draft.name).replace(path)
        if len(os.listdir(path.parent)) > _MOST_FILES:  # noqa: PTH208, which is much slower
            kept = path.parent.glob("[0-9a-f]" * 64 + "*")
            for old in sorted(kept, key=lambda each: each.stat().st_mtime)[: _MOST_FILES // 2]:
                old.unlink()
