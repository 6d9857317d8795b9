"""`marks.yaml` in an output folder, with records of which work was marked and of what was undone."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from functools import lru_cache
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader.marks.apply import exercise_id
from grader.marks.decisions import Changes, Decisions, Key, Mark, Roll, Signed, misfits
from grader.marks.text import LineError, lines_of, read_decisions, with_changes
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.results import SubmissionResult
from grader.model.text import decode
from grader.reports.files import STATE, write_atomically
from grader.reports.output_cache import digest

FILE = "marks.yaml"
MOST_BYTES = 20_000_000
_MOST_ERRORS = 20


class _Given(msgspec.Struct, array_like=True):
    points: float
    comment: str
    work: str  # the digest of the files that it was given to


class _SavedState(msgspec.Struct):
    work: dict[str, str] = {}  # the digest of each submission, as the outputs last showed it
    marks: dict[str, dict[str, _Given]] = {}
    exercises: dict[str, dict[str, str]] = {}  # likewise the digest of each exercise, by submission

    def work_of(self, key: Key, mark: Mark) -> str | None:
        """The digest of the work that a mark was given to. A mark typed in an editor is assumed to be about
        the work last shown.
        """
        known = self.marks.get(key[0], {}).get(key[1])
        if known and (known.points, known.comment) == (mark.points, mark.comment):
            return known.work
        return self.work.get(key[0])


class MarksFile:
    """`marks.yaml` and its records. It has its own lock, so that a mark is saved at once even while a class
    is being graded.
    """

    def __init__(self, folder: Path, roll: Roll) -> None:
        self.path = folder / FILE
        self.roll = roll
        self._state = folder / STATE / "marks"
        self.record = self._state / "given.json"
        self._replaced = self._state / "replaced"

    def read(self) -> Decisions:
        """Raises, with the lines, if the file is wrong or does not fit the class."""
        return decisions_in(read_bytes(self.path), str(self.path), self.roll)

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._state.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self._state / "lock", timeout=30):
                for draft in self._state.glob(".*.draft"):  # of a process that was killed
                    draft.unlink()
                yield
        except Timeout:
            raise UserError(say("marks.busy", file=str(self.path))) from None

    def change(self, changes: Changes, opening: str) -> None:
        """Writes the changes. The caller must hold the lock. `opening` is the comment at the top of a new
        file.
        """
        if problems := [problem for _, problem in misfits(changes, self.roll)]:
            raise UserError(*problems)
        data = read_bytes(self.path) or f"# {opening}\n".encode()
        before = decisions_in(data, str(self.path), self.roll)
        text = with_changes(_text(data), changes)
        try:
            intact = read_decisions(text) == before.changed(changes)
        except LineError:
            intact = False
        if not intact:
            raise UserError(say("marks.tangled", file=str(self.path)))
        target = self.path.resolve()
        mode = target.stat().st_mode if target.exists() else None
        written = text.replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()
        write_atomically(target, written, None if self.path.is_symlink() else self._state)
        if mode:
            target.chmod(mode)
        self.note_replaced({key: before.entries[key] for key in changes if key in before.entries})

    def note_replaced(self, decisions: Changes) -> None:
        """Records that these decisions were changed or undone. The caller must hold the lock."""
        with self._replaced.open("a", encoding="ascii") as file:
            file.writelines(f"{fingerprint(key, decision)}\n" for key, decision in decisions.items())

    def replaced(self) -> set[str]:
        """The fingerprints of the decisions changed or undone here, which a merge must not revive."""
        return (
            set(self._replaced.read_text("ascii", "replace").split()) if self._replaced.is_file() else set()
        )

    def given_to(self, decisions: Decisions) -> dict[Key, str]:
        """The digest of the work that each mark was given to, where it is known."""
        record = self._read_record()[1]
        works = {
            key: record.work_of(key, it) for key, it in decisions.entries.items() if isinstance(it, Mark)
        }
        return {key: work for key, work in works.items() if work is not None}

    def rechecks(
        self,
        decisions: Decisions,
        submissions: Sequence[SubmissionResult],
        given: Mapping[Key, str] | None = None,
    ) -> set[Key]:
        """Updates the record, and returns the marks whose work has changed since. The caller must hold the
        lock.

        `given` has the digest for marks that were just written.
        """
        data, old = self._read_record()
        work = {each.id: each.digest for each in submissions}
        exercises = {each.id: each.digests for each in submissions if each.digests}

        def about(key: Key, mark: Mark) -> _Given:
            known = given[key] if given and key in given else old.work_of(key, mark)
            id, exercise = key[0], exercise_id(key[1])
            before, now = (each.get(id, {}).get(exercise) for each in (old.exercises, exercises))
            if known is None or (known == old.work.get(id) and now and now == before):
                known = work.get(id, "")  # whatever was sent since leaves this exercise as it was
            return _Given(mark.points, mark.comment, known)

        marks = {
            id: {name: about((id, name), mark) for name, mark in ruling.marks.items()}
            for id, ruling in decisions.rulings.items()
        }
        if (new := msgspec.json.encode(_SavedState(work, marks, exercises))) != data:
            write_atomically(self.record, new)
        current = marks.keys() & work.keys()
        return {(id, name) for id in current for name, each in marks[id].items() if each.work != work[id]}

    def _read_record(self) -> tuple[bytes, _SavedState]:
        data = self.record.read_bytes() if self.record.is_file() else b"{}"
        try:
            return data, msgspec.json.decode(data, type=_SavedState)
        except msgspec.DecodeError as error:
            raise UserError(say("output.damaged", file=str(self.record), cause=str(error))) from error


def fingerprint(key: Key, decision: object) -> str:
    """Identifies one act of deciding. Unlike equality of decisions, it includes who decided and when."""
    return digest(key, astuple(decision) if isinstance(decision, Signed) else decision)[:16]


def read_bytes(path: Path) -> bytes:
    if not path.exists():
        return b""
    if path.stat().st_size > MOST_BYTES:
        raise _error(str(path), [(1, say("marks.too-large"))])
    return path.read_bytes()


def unchecked_decisions(folder: Path) -> Decisions:
    """The decisions that grading itself needs, before there is a class to check them against."""
    try:
        return read_decisions(_text(read_bytes(folder / FILE)))
    except LineError as error:
        raise _error(str(folder / FILE), [(error.line, error.problem)]) from None


def decisions_in(data: bytes, file: str, roll: Roll) -> Decisions:
    """Raises, with the lines of `file`, if `data` is wrong or does not fit the class."""
    try:
        decisions = read_decisions(text := _text(data))
    except LineError as error:
        raise _error(file, [(error.line, error.problem)]) from None
    if problems := list(misfits(decisions.entries, roll)):
        paths, messages = zip(*problems, strict=True)
        raise _error(file, list(zip(lines_of(text, paths), messages, strict=True)))
    return decisions


@lru_cache(maxsize=2)
def _text(data: bytes) -> str:
    if (text := decode(data)) is None:
        raise LineError(1, say("spec.not-text"))
    return text.removeprefix("\ufeff").removesuffix("\n") + "\n"


def _error(file: str, problems: list[tuple[int, Message]]) -> UserError:
    shown = problems[:_MOST_ERRORS]
    more = [say("marks.more", file=file, count=len(problems) - len(shown))] if problems != shown else []
    return UserError(*(say("spec.at", file=file, line=line, problem=why) for line, why in shown), *more)
