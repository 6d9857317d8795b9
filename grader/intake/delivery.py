"""A submission on its way through intake, before it has its final id."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from grader.intake.bundle import Bundle
from grader.intake.roster import Roster, opening_comment
from grader.model.messages import Message
from grader.model.scripts import scripts_in
from grader.model.submission import Origin, Student


class Spooled(NamedTuple):
    offset: int
    size: int


class Spool:
    """`file` should be a temporary file with no name, which student code then has no way to open."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._stored: dict[bytes, Spooled] = {}

    def put(self, files: Mapping[str, bytes]) -> dict[str, Spooled]:
        """Equal contents get equal handles."""
        return {name: self._put(data) for name, data in files.items()}

    def get(self, files: Mapping[str, Spooled]) -> dict[str, bytes]:
        return {name: self._get(stored) for name, stored in files.items()}

    def _put(self, data: bytes) -> Spooled:
        digest = hashlib.sha256(data).digest()
        if digest not in self._stored:
            self._stored[digest] = Spooled(self._file.seek(0, os.SEEK_END), self._file.write(data))
        return self._stored[digest]

    def _get(self, stored: Spooled) -> bytes:
        self._file.seek(stored.offset)
        return self._file.read(stored.size)


# What a note from `Bundle` means for a submission that is left with no work.
_REASONS = {
    "intake.sealed": "unsupported-archive",
    "intake.encrypted": "unsupported-archive",
    "intake.stripped": "stripped",
    "intake.only-link": "link",
    "intake.unreadable": "unreadable",
    "intake.link": "unreadable",
    "intake.outside": "unreadable",
    "intake.long-name": "unreadable",
    "intake.big-file": "too-large",
    "intake.deep-archive": "too-large",
    "intake.big-submission": "too-large",
    "intake.many-files": "too-large",
}
_MOST_HEADERS = 20


@dataclass
class Delivery:
    name: str  # the id that it would like
    origin: Origin
    files: dict[str, Spooled] = field(default_factory=dict)
    sent_as: dict[str, str] = field(default_factory=dict)
    students: list[Student] = field(default_factory=list)
    authors: list[Student] = field(default_factory=list)  # named in a script's header and on the roster
    earlier: list[Origin] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    late: bool = False  # by the platform's word
    members_unknown: bool = False  # a platform's group or anonymous work: `students` may lack some

    @property
    def obstacle(self) -> str:
        """Why something that was sent could not be read, as a reason to set it aside. Else empty."""
        return next((_REASONS[note.id] for note in self.notes if note.id in _REASONS), "")


@dataclass(frozen=True)
class IntakeContext:
    """What every reader of a source works with."""

    spool: Spool
    roster: Roster
    is_work: Callable[[str], bool]  # whether the assignment can grade a file of that name
    name_fit: Callable[[str], int] = lambda name: (
        0
    )  # higher, the more plainly a file is named after an exercise

    def receive(self, name: str, origin: Origin, bundle: Bundle) -> Delivery:
        files = bundle.finished()
        delivery = Delivery(name, origin, self.spool.put(files), bundle.sent_as, notes=list(bundle.notes))
        if self.roster:
            headers = "\n".join(
                opening_comment(script.source) for script in scripts_in(files)[:_MOST_HEADERS]
            )
            delivery.authors, delivery.remarks = self.roster.authors(headers)
        return delivery

    def has_work(self, delivery: Delivery) -> bool:
        return any(map(self.is_work, delivery.files))


def distinct(students: Iterable[Student]) -> list[Student]:
    """Each person once, as first given."""
    found: dict[str, Student] = {}
    for student in students:
        found.setdefault(student.key, student)
    return list(found.values())
