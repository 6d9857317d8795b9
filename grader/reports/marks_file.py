"""`marks.yaml` in an output folder, and the record of which work each mark was given to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader.marks.decisions import NOT_FOR, PENALTY, RELEASE, Decisions, Mark, Roll, misfits, read_decisions
from grader.marks.edit import Changes, edited
from grader.marks.tree import LineError, parse
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.text import decode
from grader.model.yaml_tree import Node
from grader.reports.files import STATE, write_atomically

FILE = "marks.yaml"
_MOST_BYTES = 20_000_000
_MOST_ERRORS = 20


class _Given(msgspec.Struct, array_like=True):
    points: float
    comment: str
    work: str  # the digest of the files that it was given to


class _Record(msgspec.Struct):
    work: dict[str, str] = {}  # the digest of each submission, as the outputs last showed it
    marks: dict[str, dict[str, _Given]] = {}


class MarksFile:
    """It has its own lock, so that a mark is saved at once even while a class is being graded."""

    def __init__(self, folder: Path, roll: Roll) -> None:
        self.path = folder / FILE
        self._roll = roll
        self._state = folder / STATE / "marks"
        self.record = self._state / "given.json"

    def read(self) -> Decisions:
        """Raises, with the lines, if the file is wrong or does not fit the class."""
        return self._decisions(self._bytes())[2]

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
        """Needs the lock. `opening` is the comment at the top of a new file."""
        data = self._bytes()
        text, root, before = self._decisions(data or f"# {opening}\n".encode())
        text = edited(text, root, changes)
        written = text.replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()
        try:
            intact = _others(self._decisions(written)[2], changes) == _others(before, changes)
        except UserError:
            intact = False
        if not intact:
            raise UserError(say("marks.tangled", file=str(self.path)))
        target = self.path.resolve()
        mode = target.stat().st_mode if target.exists() else None
        write_atomically(target, written, None if self.path.is_symlink() else self._state)
        if mode:
            target.chmod(mode)

    def rechecks(
        self, decisions: Decisions, work: Mapping[str, str], given: Mapping[str, str] | None = None
    ) -> set[tuple[str, str]]:
        """Needs the lock. Gives the (submission, criterion) whose work has changed since it was marked.

        `work` has each submission's digest. `given` has, by submission, a criterion just marked on it.
        A mark typed in an editor is taken to be about the work that the outputs showed until now.
        """
        path = self.record
        data = path.read_bytes() if path.is_file() else b"{}"
        try:
            old = msgspec.json.decode(data, type=_Record)
        except msgspec.DecodeError as error:
            raise UserError(say("output.damaged", file=str(path), cause=str(error))) from error

        def about(id: str, key: str, mark: Mark) -> _Given:
            known = old.marks.get(id, {}).get(key)
            if given and given.get(id) == key:
                return _Given(mark.points, mark.comment, work[id])
            if known and (known.points, known.comment) == (mark.points, mark.comment):
                return known
            return _Given(mark.points, mark.comment, old.work.get(id, work[id]))

        marks = {
            id: {key: about(id, key, mark) for key, mark in ruling.marks.items()}
            for id, ruling in decisions.rulings.items()
        }
        if (new := msgspec.json.encode(_Record(dict(work), marks))) != data:
            write_atomically(path, new)
        return {(id, key) for id in marks for key, each in marks[id].items() if each.work != work[id]}

    def _bytes(self) -> bytes:
        if not self.path.exists():
            return b""
        if self.path.stat().st_size > _MOST_BYTES:
            raise self._error([(1, say("marks.too-large"))])
        return self.path.read_bytes()

    def _decisions(self, data: bytes) -> tuple[str, Node | None, Decisions]:
        try:
            text, root, decisions = _parsed(data)
        except LineError as error:
            raise self._error([(error.line, error.problem)]) from None
        if problems := sorted(misfits(decisions, self._roll), key=lambda problem: problem[0]):
            raise self._error(problems)
        return text, root, decisions

    def _error(self, problems: list[tuple[int, Message]]) -> UserError:
        file, shown = str(self.path), problems[:_MOST_ERRORS]
        more = [say("marks.more", file=file, count=len(problems) - len(shown))] if problems != shown else []
        return UserError(*(say("spec.at", file=file, line=line, problem=why) for line, why in shown), *more)


@lru_cache(maxsize=2)
def _parsed(data: bytes) -> tuple[str, Node | None, Decisions]:
    text = decode(data)
    if text is None:
        raise LineError(1, say("spec.not-text"))
    text = text.removeprefix("\ufeff").removesuffix("\n") + "\n"
    root = parse(text)
    return text, root, read_decisions(root)


def _others(decisions: Decisions, changes: Changes) -> dict[tuple[str, str], object]:
    """The decisions that `changes` should leave alone."""
    every: dict[tuple[str, str], object] = {(RELEASE, k): v for k, v in decisions.release._asdict().items()}
    for id, ruling in decisions.rulings.items():
        every |= {(id, key): mark for key, mark in ruling.marks.items()}
        every |= {(id, NOT_FOR): ruling.not_for or None, (id, PENALTY): ruling.penalty}
    return {
        at: value for at, value in every.items() if value is not None and at[1] not in changes.get(at[0], ())
    }
