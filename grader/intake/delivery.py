"""A submission on its way through intake, before it has its final id."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from grader.intake.bundle import Bundle
from grader.intake.names import opening_comment
from grader.intake.roster import Roster
from grader.intake.spool import Spool, Stored
from grader.model.messages import Message
from grader.model.scripts import scripts_in
from grader.model.submission import Origin, Student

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
    files: dict[str, Stored] = field(default_factory=dict)
    sent_as: dict[str, str] = field(default_factory=dict)
    students: list[Student] = field(default_factory=list)
    authors: list[Student] = field(default_factory=list)  # named in a script's header and on the roster
    earlier: list[Origin] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    late: bool = False  # by the platform's word

    @property
    def obstacle(self) -> str:
        """Why something that was sent could not be read, as a reason to set it aside. Else empty."""
        return next((_REASONS[note.id] for note in self.notes if note.id in _REASONS), "")


@dataclass(frozen=True)
class Desk:
    """What every reader of a source works with."""

    spool: Spool
    roster: Roster
    is_work: Callable[[str], bool]  # whether the assignment can grade a file of that name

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
