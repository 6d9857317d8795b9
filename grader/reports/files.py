"""Writes files atomically, and never over a file that a person made or edited."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from grader.model.errors import UserError
from grader.model.messages import say

STATE = ".gradewell"  # the grader's own folder inside an output folder


def write_atomically(path: Path, data: bytes, scratch: Path | None = None) -> None:
    """Writes a file so that a reader, or a crash, finds the old content or the new. `scratch` is a folder on
    the same disk.
    """
    draft = _drafted(path, data, scratch or path.parent)
    try:
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class OutputFolder:
    """An output folder, locked while in use.

    Files are drafted, then put in place together by `prune` or on leaving, so a run that fails for want of
    room changes none. A ledger holds the digest of each file before it is put in place. A file whose content
    is not in the ledger was made or edited by a person, and is neither replaced nor removed.
    """

    def __init__(self, root: Path, patience: float = 0) -> None:
        """`patience` is how many seconds to wait for another process to leave the folder."""
        from filelock import FileLock

        self.root = root
        self._state = root / STATE
        self._ledger = self._state / "ledger"
        self._lock = FileLock(self._state / "lock", timeout=patience)
        self._digests: dict[str, set[str]] = {}
        self._drafts: dict[str, Path] = {}
        self._own_drafts: dict[str, Path] = {}

    def __enter__(self) -> Self:
        self._state.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except TimeoutError:
            raise UserError(say("output.busy", folder=str(self.root))) from None
        self._ledger.touch()
        self._digests = {}
        for line in self._ledger.read_text("utf-8", "replace").split("\n"):
            digest, _, name = line.partition(" ")
            if name:
                self._digests.setdefault(name, set()).add(digest)
        self._drop_drafts()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self._put_in_place()
        finally:
            self._drop_drafts()
            self._lock.release()

    def claim(self, names: Iterable[str]) -> None:
        """Raises unless all of these files may be written."""
        taken = [name for name in names if self._is_foreign(name)]
        if taken:
            ids = ("output.edited" if name in self._digests else "output.foreign" for name in taken)
            raise UserError(*(say(id, file=str(self.root / n)) for id, n in zip(ids, taken, strict=True)))

    def write(self, name: str, data: bytes) -> None:
        self.claim([name])
        path = self.root / name
        self._drafts.pop(name, None)
        if not path.is_file() or path.read_bytes() != data:
            self._drafts[name] = _drafted(path, data, self._state)
            self._digests.setdefault(name, set()).add(_digest(data))

    def remember(self, name: str, data: bytes) -> None:
        """Writes a file of the grader's own, in `STATE`. It is put in place after the others."""
        self._own_drafts[name] = _drafted(self._state / name, data, self._state)

    def read(self, name: str) -> bytes:
        """As last written, whether it is in place yet or not."""
        return self._drafts.get(name, self.root / name).read_bytes()

    def prune(self, keep: Iterable[str]) -> None:
        """Removes what earlier runs wrote that is not in `keep`, unless a person has edited it."""
        self._put_in_place()
        for name in self._digests.keys() - set(keep):
            path = self.root / name
            if path.resolve().is_relative_to(self.root.resolve()) and not self._is_foreign(name):
                path.unlink(missing_ok=True)
                del self._digests[name]
        for name, digests in self._digests.items():
            if len(digests) > 1 and (self.root / name).is_file():
                self._digests[name] = digests & {_digest(self.read(name))} or digests
        self._save_ledger()

    def _put_in_place(self) -> None:
        if self._drafts:
            self.claim(self._drafts)
            self._save_ledger()
        for folder, drafts in ((self.root, self._drafts), (self._state, self._own_drafts)):
            for name, draft in drafts.items():
                draft.replace(folder / name)
            drafts.clear()

    def _save_ledger(self) -> None:
        lines = (f"{digest} {name}" for name, digests in self._digests.items() for digest in digests)
        if (data := "\n".join(sorted(lines)).encode()) != self._ledger.read_bytes():
            write_atomically(self._ledger, data)

    def _drop_drafts(self) -> None:
        self._drafts, self._own_drafts = {}, {}
        for draft in self._state.glob(".*.draft"):
            draft.unlink()

    def _is_foreign(self, name: str) -> bool:
        path = self.root / name
        if path.is_symlink() or path.is_dir():
            return True
        return path.exists() and _digest(path.read_bytes()) not in self._digests.get(name, ())


def _drafted(path: Path, data: bytes, scratch: Path) -> Path:
    """A file in `scratch` that needs only renaming to become `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = scratch / f".{os.urandom(8).hex()}.draft"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise
    return draft


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
