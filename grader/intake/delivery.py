"""A *delivery* is what arrived in one message, or as one entry of a folder or a download.

This module also holds what the readers of all sources share.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from grader.intake.bundle import Bundle
from grader.intake.roster import Roster, opening_comment
from grader.model.messages import Message
from grader.model.scripts import Script, is_script, scripts_in
from grader.model.submission import Origin, Student, is_sheet

# For each note from `Bundle`, the reason to set aside a submission that it leaves with no work.
OBSTACLES = {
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


class Spooled(NamedTuple):
    offset: int
    size: int
    digest: str  # SHA-256


Files = dict[str, Spooled]


class Spool:
    """Holds submitted files on disk between intake and grading, so that memory does not grow with the class.

    `file` should be a temporary file with no name, which student code then has no way to open.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._stored: dict[str, Spooled] = {}

    def put(self, files: Mapping[str, bytes]) -> Files:
        """Stores the files, and returns their handles. Equal contents get equal handles."""
        return {name: self._put(data) for name, data in files.items()}

    def get(self, files: Mapping[str, Spooled]) -> dict[str, bytes]:
        return {name: self.read(stored) for name, stored in files.items()}

    def read(self, stored: Spooled) -> bytes:
        self._file.seek(stored.offset)
        return self._file.read(stored.size)

    def _put(self, data: bytes) -> Spooled:
        digest = hashlib.sha256(data).hexdigest()
        if digest not in self._stored:
            self._stored[digest] = Spooled(self._file.seek(0, os.SEEK_END), self._file.write(data), digest)
        return self._stored[digest]


class Certainty(IntEnum):
    """How sure it is that some files are meant for an exercise."""

    NONE = 0
    HINTED = 1  # the subject names it, or the code earns a little
    NAMED = 2  # the files name it, or hold it beside the work of another assignment
    PROVED = 3  # they hold its program or its answers, or do most of what it asks


@dataclass(eq=False)
class Work:
    """The files that one exercise may be graded on."""

    attempt: Delivery  # the delivery that dates it
    files: Files  # what the checks are given
    used: tuple[str, ...]  # those of them that the exercise uses
    evidence: Certainty = Certainty.PROVED
    free_form: bool = False  # the exercise takes scripts of any name, so a name tells nothing
    # of the points for behaviour that it earned, if it was run in order to identify it
    share: float | None = None
    answers: str = ""  # to this exercise, on the sheets among `used`
    renamed: tuple[str, str] | None = None  # a script's name as sent, and the program that it is taken for

    @property
    def has_script(self) -> bool:
        return any(map(is_script, self.used))


@dataclass(eq=False)
class Delivery:
    name: str  # the preferred id for its submission
    origin: Origin
    files: Files = field(default_factory=dict)
    sent_as: dict[str, str] = field(default_factory=dict)
    students: list[Student] = field(default_factory=list)
    authors: list[Student] = field(default_factory=list)  # named in a script's header and on the roster
    notes: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    late: bool = False  # according to the platform
    members_unknown: bool = False  # a platform's group or anonymous work: `students` may lack some
    location: str = ""  # the absolute path of an entry in a folder
    restored: bool = False  # it is no longer in the sources, and comes from the output folder's own copy
    # Set by `Topic.recognise`:
    work: dict[str, Work] = field(default_factory=dict)  # by exercise
    hinted: bool = False  # its subject or a file's name is that of the assignment
    foreign: bool = False  # it is, at least in part, for another assignment

    def mark_foreign(self) -> None:
        """Marks it as partly for another assignment, which lowers the evidence for the work that it holds."""
        self.foreign = True
        for work in self.work.values():
            work.evidence = min(work.evidence, Certainty.NAMED)

    @property
    def obstacle(self) -> str:
        """The reason to set it aside because something in it could not be read. Empty if there is none."""
        return next((OBSTACLES[note.id] for note in self.notes if note.id in OBSTACLES), "")

    @property
    def time(self) -> float:
        """When it was received, as a timestamp. Without a date it comes first, so that it
        replaces nothing.
        """
        return self.origin.received.timestamp() if self.origin.received else 0


class Topic:
    """What intake needs to know about the assignment. This default has one exercise, which takes any script.

    `grading.recognition.CourseTopic` is the subclass that knows a course.
    """

    exercises: Sequence[str] = ("",)
    programs: Collection[str] = ()  # the file names that its exercises ask for

    def is_work(self, name: str) -> bool:
        """Whether the assignment can grade a file of that name."""
        return is_script(name)

    def name_fit(self, name: str) -> int:
        """How clearly a file is named after an exercise, from 0 upwards."""
        return 0

    def held(self, files: Files, context: IntakeContext) -> dict[str, bool]:
        """The exercises that the files may be work for, each with whether that is certain. Nothing is run."""
        return {"": False} if any(map(is_script, files)) else {}

    def recognise(self, deliveries: Sequence[Delivery], context: IntakeContext) -> None:
        """Sets `work`, `hinted` and `foreign` on each delivery."""
        for each in deliveries:
            if scripts := tuple(filter(is_script, each.files)):
                each.work = {
                    "": Work(each, each.files, context.with_needs(scripts, each.files), free_form=True)
                }


class IntakeContext:
    """What every reader of a source works with."""

    def __init__(self, spool: Spool, roster: Roster, topic: Topic) -> None:
        self.spool, self.roster, self.topic = spool, roster, topic
        self.is_work, self.name_fit = topic.is_work, topic.name_fit
        self._script = lru_cache(maxsize=256)(lambda name, stored: scripts_in({name: spool.read(stored)})[0])

    def receive(self, name: str, origin: Origin, bundle: Bundle) -> Delivery:
        files = self.spool.put(bundle.finished())
        delivery = Delivery(name, origin, files, bundle.sent_as, notes=list(bundle.notes))
        self.find_authors(delivery)
        return delivery

    def find_authors(self, delivery: Delivery) -> None:
        if self.roster:
            delivery.authors, delivery.remarks = self.roster.authors(self.headers(delivery.files))

    def headers(self, files: Files) -> str:
        scripts = self.scripts(files, sorted(filter(is_script, files))[:_MOST_HEADERS])
        return "\n".join(opening_comment(script.source) for script in scripts)

    def has_work(self, delivery: Delivery) -> bool:
        return any(map(self.is_work, delivery.files))

    def scripts(self, files: Files, names: Iterable[str] | None = None) -> list[Script]:
        return [self._script(n, files[n]) for n in (files if names is None else names) if is_script(n)]

    def needed(self, scripts: Sequence[Script], names: Collection[str]) -> list[str]:
        """The `names` of modules that the scripts import, and of data files that they mention."""
        if not names:
            return []
        importers = scripts if any(map(is_script, names)) else ()  # parsing is slow
        modules = {part for script in importers for name in script.imports for part in name.split(".")}
        text = "\n".join(script.source for script in scripts).lower()

        def is_needed(name: str) -> bool:
            if is_script(name):
                return not modules.isdisjoint(
                    (*Script(name, "").import_names, PurePosixPath(name).parent.name)
                )
            return "." in base_name(name) and base_name(name) in text and not is_sheet(name)

        return list(filter(is_needed, names))

    def with_needs(self, names: Iterable[str], files: Files) -> tuple[str, ...]:
        """`names`, followed by the modules and data among `files` that they need, transitively."""
        found = list(names)
        while more := self.needed(self.scripts(files, found), [n for n in files if n not in found]):
            found += more
        return tuple(found)

    def content(self, work: Work) -> str:
        """A digest that ignores names, encodings, line ends and a notebook's outputs."""
        texts = [s.source.strip() or work.files[s.file].digest for s in self.scripts(work.files, work.used)]
        data = [work.files[name].digest for name in work.used if not is_script(name) and not is_sheet(name)]
        return hashlib.sha256(repr((sorted({*texts, *data}), work.answers)).encode()).hexdigest()

    def likeness(self, first: Work, second: Work) -> float:
        """The share of the longer work's lines that are also in the other."""
        a, b = (
            {line.strip() for s in self.scripts(work.files, work.used) for line in s.source.split("\n")}
            - {""}
            for work in (first, second)
        )
        return len(a & b) / max(len(a), len(b), 1)


def base_name(name: str) -> str:
    """A file's name without its folder, its case, or a `.txt` added to pass a mail filter."""
    return PurePosixPath(name).name.lower().replace(".py.txt", ".py")


def distinct(students: Iterable[Student]) -> list[Student]:
    """Each person once, as first given."""
    found: dict[str, Student] = {}
    for student in students:
        found.setdefault(student.key, student)
    return list(found.values())
