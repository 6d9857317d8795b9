"""The parts of a cache key other than the submission: the grader, the libraries and parts of the course.

An exercise's key covers its spec, the course's data files, and the Python that the spec names or imports.
So editing one exercise regrades only that one. Where imports are computed, all the course's Python counts.
"""

import ast
import hashlib
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from grader.checks import checks_in
from grader.checks.scope import claims
from grader.course.load import Course
from grader.course.modules import DOTTED, course_files, files_in, package_of
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.imports import imported_names
from grader.model.messages import say
from grader.sandbox import interpreter

_NOT_DATA = {"course.yaml", "messages.yaml", "anchors.yaml"}
_FILE_NAME = re.compile(r"[\w.-]+\.(?:py|yaml)\b")
_COMPUTED_IMPORT = re.compile(r"\b(?:importlib|__import__|runpy)\b|course\.resolve\(|glob\(|iterdir\(")


def digest(*parts: bytes | str) -> bytes:
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode(errors=sys.getfilesystemencodeerrors()) if isinstance(part, str) else part
        whole.update(hashlib.sha256(data).digest())
    return whole.digest()


@cache
def grader_digest() -> bytes:
    """A digest of the grader's code, which also distinguishes two checkouts of one version."""
    files = files_in(interpreter.PACKAGE, "_course")
    return digest(*(part for name, path in files for part in (name, path.read_bytes())))


def installation_digest() -> bytes:
    """A digest of the grader and of every installed library, since student code may import any of them."""
    installed = sorted(path.name for folder in interpreter.libraries() for path in folder.glob("*-info"))
    return digest(grader_digest(), sys.version, *installed)


class CourseDigests:
    """A digest for each exercise, which changes with anything in the course that its checks can read."""

    def __init__(self, course: Course, exercises: Iterable[str]) -> None:
        self._course = course
        self._files = course_files(course.root)
        self._stamps: dict[Path, tuple[int, int]] = {}
        self._contents: dict[str, bytes] = {}
        self._uses: dict[str, set[str]] = {}
        specs = set(course.spec_paths.values())
        self._data = {
            name
            for name, path in self._files.items()
            if path.suffix != ".py" and path.name not in _NOT_DATA and path not in specs
        }
        self._read("exercises/course.yaml")
        self._digest = cache(lambda id: self._digest_of(course.exercises[id]))
        self.digests = {id: self._digest(id) for id in exercises}

    @cached_property
    def with_variants(self) -> dict[str, bytes]:
        """The digests to use with variants, whose data are drawn to suit all the exercises that
        share them.
        """
        return {id: digest(*map(self._digest, self._sharing_with(id))) for id in self.digests}

    def confirm(self) -> None:
        """Raises if the course was edited during the run, since workers may have loaded either version."""
        for path, stamp in self._stamps.items():
            if not path.exists() or _stamp(path) != stamp:
                raise UserError(say("grading.course-changed", file=str(path)))

    def _digest_of(self, exercise: Exercise) -> bytes:
        spec = self._course.spec_paths[exercise.id].relative_to(self._course.root).as_posix()
        settings = self._course.settings.model_dump(exclude={"title", "assignments", "mistakes", "public"})
        # With what the spec takes from elsewhere: borrowed data and the course's mistakes.
        facts = repr((settings, exercise.data, exercise.mistakes))
        support = self._course.support[exercise.id].values()
        reached: set[str] = set()
        pending = [spec, *self._named_in(facts), *self._data]
        pending += (path.relative_to(self._course.root).as_posix() for path in support)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += self._used_by(name)
        files = (part for name in sorted(reached) for part in (name, self._read(name)))
        return digest(facts, self._outline(exercise), *files)

    def _sharing_with(self, id: str) -> list[str]:
        exercises, family = self._course.exercises, [id]
        for member in family:
            borrowers = (other.id for other in exercises.values() if member in other.borrows)
            family += sorted({*exercises[member].borrows, *borrowers} - set(family))
        return family

    @cached_property
    def sheet_keys(self) -> str:
        return repr([(id, *e.criteria, *sorted(e.telltales)) for id, e in self._course.exercises.items()])

    def _outline(self, exercise: Exercise) -> str:
        """What the exercise depends on in the others: their keys affect how a sheet is read, and their
        programs whose a script is.
        """
        reads_sheet = any(criterion.reads_sheet for criterion in exercise.criteria.values())
        own = [check.cache_key(self._course, exercise) for check in checks_in(self._course, exercise.id)]
        return repr((reads_sheet and self.sheet_keys, exercise.program and claims(self._course), own))

    def _read(self, name: str) -> bytes:
        if name not in self._contents:
            path = self._files[name]
            self._stamps[path] = _stamp(path)
            self._contents[name] = path.read_bytes()
        return self._contents[name]

    def _used_by(self, name: str) -> set[str]:
        if name not in self._uses:
            text = self._read(name).decode(errors="replace")
            self._uses[name] = self._named_in(text)
            if name.endswith(".py"):
                self._uses[name] |= self._imported_by(name, text)
        return self._uses[name]

    def _named_in(self, text: str) -> set[str]:
        mentioned = set(_FILE_NAME.findall(text)) - _NOT_DATA
        by_name = {name for name in self._files if name.rpartition("/")[2] in mentioned}
        return by_name.union(*map(self._modules, DOTTED.findall(text)))

    def _imported_by(self, name: str, text: str) -> set[str]:
        if _COMPUTED_IMPORT.search(text):
            return {each for each in self._files if each.endswith(".py")}
        package = package_of(name)
        found = self._modules(package)
        with suppress(SyntaxError, ValueError):  # then importing it fails, and errors are not kept
            for dotted in imported_names(ast.parse(self._read(name)), package):
                found |= self._modules(dotted)
        return found

    def _modules(self, dotted: str) -> set[str]:
        """The files that importing a name runs."""
        parts = dotted.split(".")
        stems = ("/".join(parts[:end]) for end in range(1, len(parts) + 1))
        return {name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")} & self._files.keys()


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size
