"""One group's work, as every source delivers it, and what intake learnt about the class."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Literal

import msgspec
from msgspec import Struct

from grader.model.messages import Message
from grader.model.text import fold


class Student(Struct, frozen=True):
    name: str
    email: str = ""  # lower case
    number: str = ""  # as on the roster
    section: str = ""  # the roster's class or lab group
    last_name: str = ""  # where the roster tells it apart

    @property
    def key(self) -> str:
        """What identifies a person from one message or file to the next."""
        return self.email or f"{self.name} {self.number}"


def by_last_name(student: Student) -> tuple[str, str, str]:
    """A key for sorting."""
    return fold(student.last_name or student.name or student.email), fold(student.name), student.email


class Origin(Struct, frozen=True):
    """Where a piece of work came from, with what a reply to it needs."""

    source: str = ""  # a Message-ID, or a name in a folder or a download
    received: datetime | None = None
    sender: str = ""
    subject: str = ""
    message_id: str = ""
    references: tuple[str, ...] = ()
    platform: str = ""  # `moodle` or `canvas`, for work from their downloads
    feedback: str = ""  # how a file's name must start for that platform to return it to the work's authors


class Sending(Struct, frozen=True):
    """One message of a group, or its one entry in a folder or a download."""

    origin: Origin
    files: tuple[str, ...] = ()  # by name as sent
    exercises: tuple[str, ...] = ()  # the exercises that are graded on it; none if it was replaced
    late: bool = False
    penalty: float = 0.0


class Submission(Struct, frozen=True):
    id: str
    files: dict[str, bytes]  # by name as sent, relative, with forward slashes
    students: tuple[Student, ...] = ()
    late: bool = False
    notes: tuple[Message, ...] = ()  # what intake left out or could not open
    origin: Origin = Origin()
    earlier: tuple[Origin, ...] = ()  # the group's previous attempts, oldest first
    penalty: float = 0.0  # taken off the grade for lateness
    remarks: tuple[Message, ...] = ()  # for the instructor alone
    sent_as: dict[str, str] = {}  # for a file that intake renamed: its name as sent, or empty if it had none
    variant: str | None = None  # the variant to judge it on; empty for the spec's own data, None until known
    variant_doubt: Message | None = None  # why that variant may not be the group's own

    @property
    def names_as_sent(self) -> tuple[str, ...]:
        return tuple(sorted(filter(None, (self.sent_as.get(name, name) for name in self.files))))


class SetAside(Struct, frozen=True):
    """Something in a source that was not graded."""

    origin: Origin
    reason: str  # a short id, such as `superseded`
    details: tuple[Message, ...] = ()
    submission: str = ""  # the id of the submission that stands in its place
    students: tuple[Student, ...] = ()

    @property
    def is_for_another_assignment(self) -> bool:
        """Routine in a term's inbox. Not so a message that is some student's only one."""
        return self.reason == "other-assignment" and not self.students

    @property
    def is_unread_work(self) -> bool:
        """Whether work was sent but could not be opened, in which case its students are not absent."""
        return self.reason in ("stripped", "link", "unsupported-archive", "unreadable", "too-large")


class Conflict(Struct, frozen=True):
    """A student who is in several submissions. The instructor decides which one counts."""

    student: Student
    submissions: tuple[str, ...]


class Seat(Struct, frozen=True):
    """A student's row in a worksheet."""

    row: int
    out_of: float
    submissions: tuple[str, ...]
    student: str = ""  # the student's `key`
    feedback: str = ""  # as in `Origin`, where the platform takes feedback for a row


class Worksheet(Struct, frozen=True):
    """The instructor's own download from a platform, and where each grade goes in it."""

    platform: Literal["moodle", "canvas"]
    rows: tuple[tuple[str, ...], ...]
    delimiter: str
    decimal_mark: str
    grade_column: int
    seats: tuple[Seat, ...] = ()


def digest_of(files: Mapping[str, bytes]) -> str:
    """A digest that changes when the work is resubmitted. Marks are stored with it, so never change the
    formula.
    """
    return sha256(msgspec.msgpack.encode(sorted(files.items()))).hexdigest()


_SHEET_NAME = re.compile(r"\.ya?ml(\.txt)?$|^(answers?|reponses?)[^.]*(\.txt|\.json)?$")


@lru_cache(maxsize=256)
def is_sheet(name: str) -> bool:
    """Whether a file of this name may hold answers."""
    return _SHEET_NAME.search(fold(PurePosixPath(name).name)) is not None
