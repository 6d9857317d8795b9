"""Keeps a criterion's examples in the user's cache folder, under a digest of all that they depend on.

Where the folder cannot be used, the examples are just made again by the next process.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from grader.checks.function.plan import TrialPlan
from grader.checks.programs import once
from grader.course.load import Course
from grader.course.spec import Exercise

T = TypeVar("T")

_MOST_FILES = 4000
_LONGEST_WAIT = 60  # seconds, for another process that is making the same examples


def path_of(course: Course, exercise: Exercise, plan: TrialPlan) -> Path:
    programs = plan.reference and dict(plan.reference.files), dict(course.support_files(exercise))
    spec = course.settings.seed, exercise.id, exercise.definitions, exercise.criteria, plan.key
    digest = sha256(once(course, "digest", lambda: _digest(course)) + ascii(spec).encode())
    digest.update(msgspec.msgpack.encode(programs))
    folder = os.environ.get("GRADER_CACHE") or user_cache_path("gradewell", appauthor=False)
    return Path(folder, "examples", digest.hexdigest())


def read(path: Path, kind: type[T]) -> T | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=kind)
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
    with suppress(OSError):
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(msgspec.msgpack.encode(value))
        Path(draft.name).replace(path)
        if len(kept := list(path.parent.glob("[0-9a-f]" * 64 + "*"))) > _MOST_FILES:
            for old in sorted(kept, key=lambda each: each.stat().st_mtime)[: _MOST_FILES // 2]:
                old.unlink()


def _digest(course: Course) -> bytes:
    """A digest of the course's Python and data, which a strategy may read, and of our code that makes
    examples.
    """
    here, hypothesis = Path(__file__).parent, find_spec("hypothesis")
    shared = (
        "checks/compare.py",
        "checks/edits.py",
        "checks/programs.py",
        "course/shapes.py",
        "model/values.py",
    )
    digest = sha256(sys.version.encode())
    for path in (*sorted(here.glob("*.py")), *(here.parents[1] / name for name in shared)):
        digest.update(path.read_bytes())
    for path in sorted(path for top in ("exercises", "reference") for path in (course.root / top).rglob("*")):
        if path.suffix not in (".yaml", ".pyc") and path.is_file():
            digest.update(os.fsencode(path.relative_to(course.root)))
            digest.update(path.read_bytes() if path.suffix == ".py" else _stamp(path))
    digest.update(_stamp(Path(hypothesis.origin)) if hypothesis and hypothesis.origin else b"")
    return digest.digest()


def _stamp(path: Path) -> bytes:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()
