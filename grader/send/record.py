"""What has gone to whom. A line is written before each message leaves, and another after."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

State = Literal["leaving", "sent", "filed", "refused"]


class Entry(msgspec.Struct, frozen=True):
    submission: str
    address: str
    state: State
    grade: str
    content: str  # a digest of what the reply tells
    time: datetime


class Record:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._history: dict[tuple[str, str], list[Entry]] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            # A line that a crash cut short leaves its message either unsent or in doubt, which is the truth.
            with suppress(msgspec.DecodeError):
                self._note(msgspec.json.decode(line, type=Entry))

    def last(self, submission: str, address: str) -> Entry | None:
        """The latest reply that reached that person, or may have if it is still `leaving`."""
        return next(reversed(self._history.get((submission, address), ())), None)

    def add(self, submission: str, addresses: Iterable[str], state: State, grade: str, content: str) -> None:
        entries = [Entry(submission, each, state, grade, content, datetime.now(UTC)) for each in addresses]
        with self._path.open("ab") as file:
            file.write(b"".join(b"\n" + msgspec.json.encode(entry) for entry in entries))
            file.flush()
            os.fsync(file.fileno())
        for entry in entries:
            self._note(entry)

    def _note(self, entry: Entry) -> None:
        history = self._history.setdefault((entry.submission, entry.address), [])
        if entry.state != "refused":
            history.append(entry)
        elif history and history[-1].state == "leaving":
            history.pop()
