"""From sources to a class: its submissions, what was set aside, who is absent and who is in two places."""

import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.intake.delivery import Delivery, IntakeContext, Spool, Spooled
from grader.intake.ids import assign_ids
from grader.intake.mail.inbox import Inbox
from grader.intake.mail.stores import RawMessage
from grader.intake.roster import Roster
from grader.intake.schedule import Schedule
from grader.intake.sources import Sources
from grader.intake.worksheets import Participants
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.scripts import is_script
from grader.model.submission import Conflict, SetAside, Student, Submission, Worksheet, by_last_name


@dataclass(frozen=True)
class Request:
    sources: Sequence[str]
    is_work: Callable[[str], bool] = is_script
    roster: Roster = field(default_factory=Roster)
    participants: Participants = field(default_factory=Participants)
    instructors: Collection[str] = ()  # addresses, in lower case
    schedule: Schedule = field(default_factory=Schedule)
    ours: Collection[Path] = ()  # resolved paths that are no submissions, even inside a source
    previous_ids: Mapping[str, str] = field(default_factory=dict)  # by source
    ask_password: Callable[[str], str] = lambda account: ""
    name_fit: Callable[[str], int] = lambda name: 0


@dataclass(frozen=True)
class Intake:
    heads: tuple[Submission, ...]  # without their files
    set_aside: tuple[SetAside, ...]
    absent: tuple[Student, ...]
    unplaced: tuple[Student, ...]
    conflicts: tuple[Conflict, ...]
    worksheet: Worksheet | None
    warnings: tuple[Message, ...]
    instructors: tuple[str, ...]  # addresses, given or found in the mailbox
    _files: Sequence[Mapping[str, Spooled]]
    _spool: Spool

    @property
    def has_scripts(self) -> bool:
        return any(is_script(name) for files in self._files for name in files)

    def submissions(self) -> Iterator[Submission]:
        """With their files, read as they are asked for."""
        for head, files in zip(self.heads, self._files, strict=True):
            yield replace(head, files=self._spool.get(files))


@contextmanager
def gather(request: Request) -> Iterator[Intake]:
    with tempfile.TemporaryFile() as file:
        context = IntakeContext(Spool(file), request.roster, request.is_work, request.name_fit)
        inbox = Inbox(context, request.instructors)
        deliveries, set_aside = _read(request, context, inbox)
        _add_silent_partners(deliveries)
        ids = assign_ids(deliveries, request.previous_ids)
        heads = tuple(_head(id, d, request.schedule) for id, d in zip(ids, deliveries, strict=True))
        by_source = {origin.source: head.id for head in heads for origin in (*head.earlier, head.origin)}
        by_student: dict[str, list[str]] = {}
        for head in heads:
            for student in head.students:
                by_student.setdefault(student.key, []).append(head.id)
        everyone = {student.key: student for head in heads for student in head.students}
        worksheet = request.participants.seated(request.roster, by_student)
        enrolled = (s for s in request.roster.students if s.email not in inbox.instructors)
        missing = tuple(sorted((s for s in enrolled if s.key not in by_student), key=by_last_name))
        absent, unplaced = (
            ((), missing) if any(each.members_unknown for each in deliveries) else (missing, ())
        )
        yield Intake(
            heads,
            # Until ids existed, `submission` held the source of the work that stands in its place.
            tuple(replace(item, submission=by_source.get(item.submission, "")) for item in set_aside),
            absent,
            unplaced,
            tuple(
                Conflict(everyone[key], tuple(sorted(each))) for key, each in by_student.items() if each[1:]
            ),
            worksheet,
            tuple(_warnings(request, heads, worksheet, unplaced)),
            tuple(sorted(inbox.instructors)),
            [delivery.files for delivery in deliveries],
            context.spool,
        )


def _read(request: Request, context: IntakeContext, inbox: Inbox) -> tuple[list[Delivery], list[SetAside]]:
    sources = Sources(context, request.participants, request.ours, request.ask_password)
    deliveries: list[Delivery] = []
    set_aside: list[SetAside] = []
    distinct = dict.fromkeys(request.sources)
    for source in distinct:
        found = False
        for item in sources.read(source, qualify=len(distinct) > 1):
            found = True
            match item:
                case RawMessage():
                    inbox.add(item)
                case Delivery():
                    deliveries.append(item)
                case SetAside():
                    set_aside.append(item)
        if not found:
            raise UserError(say("source.empty", path=source))
    mailed, unmailed = inbox.sort()
    return deliveries + mailed, set_aside + unmailed


def _add_silent_partners(deliveries: Sequence[Delivery]) -> None:
    """On a platform each hands in for themselves, so a header only adds those who handed in nothing."""
    present = {student.key for delivery in deliveries for student in delivery.students}
    for delivery in deliveries:
        if delivery.origin.sender == "":
            delivery.students += [author for author in delivery.authors if author.key not in present]


def _head(id: str, delivery: Delivery, schedule: Schedule) -> Submission:
    received, students = delivery.origin.received, tuple(sorted(delivery.students, key=by_last_name))
    extension = schedule.extension(students)
    # A platform says that work is late but not by how much, and may not know of an extension.
    days = schedule.days_late(received, students) if received else 0
    return Submission(
        id,
        {},
        students,
        late=bool(days) or (delivery.late and not extension),
        notes=tuple(delivery.notes),
        origin=delivery.origin,
        earlier=tuple(delivery.earlier),
        penalty=float(schedule.penalty(days)),
        remarks=tuple({repr(remark): remark for remark in delivery.remarks}.values()),
        sent_as=delivery.sent_as,
    )


def _warnings(
    request: Request, heads: Sequence[Submission], worksheet: Worksheet | None, unplaced: Sequence[Student]
) -> Iterator[Message]:
    if request.schedule.deadline and (untimed := sum(head.origin.received is None for head in heads)):
        yield say("schedule.untimed", count=untimed)
    known = {s.email for s in (*request.roster.students, *(s for head in heads for s in head.students))}
    for address in sorted(request.schedule.extensions.keys() - known):
        yield say("schedule.stranger", address=address)
    yield from request.participants.warnings
    if unplaced:
        yield say(
            "platform.unplaced", count=len(unplaced), names=tuple(s.name or s.email for s in unplaced[:20])
        )
    if worksheet:
        seated = {id for seat in worksheet.seats for id in seat.submissions}
        if unseated := tuple(head.id for head in heads if head.id not in seated):
            yield say("worksheet.unseated", count=len(unseated), ids=unseated[:20])
