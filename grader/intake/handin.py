"""All that one group handed in: its attempts, and which files each exercise is graded on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple, Self

from msgspec.structs import replace

from grader.intake.archives import is_archive, is_sealed
from grader.intake.delivery import OBSTACLES, Delivery, IntakeContext, Work
from grader.intake.schedule import Schedule
from grader.model.messages import Message, say
from grader.model.submission import Sending, Student, Submission, by_last_name


@dataclass(eq=False)
class Handin:
    name: str  # the preferred id for its submission
    students: list[Student]
    attempts: list[Delivery]  # oldest first
    standing: Delivery  # the last attempt that brought something new
    work: dict[str, Work] = field(default_factory=dict)  # by exercise; others are graded on `latest`
    # alternatives that the instructor may choose instead of `work`
    rivals: dict[str, list[Work]] = field(default_factory=dict)
    doubts: dict[str, Message] = field(default_factory=dict)  # why an exercise's lost points are not final
    remarks: list[Message] = field(default_factory=list)
    id: str = ""

    @classmethod
    def of(cls, delivery: Delivery) -> Self:
        return cls(delivery.name, delivery.students, [delivery], delivery, dict(delivery.work))

    @property
    def latest(self) -> Delivery:
        """The last attempt that counts."""
        counted = {work.attempt for work in self.work.values()}
        return next((each for each in reversed(self.attempts) if each in counted), self.standing)

    @property
    def contributing(self) -> list[Delivery]:
        """The attempts that count, and those from which they borrow a file."""
        counted = {self.latest, *(work.attempt for work in self.work.values())}
        for work in self.work.values():
            for lent in {work.files[name] for name in work.used}.difference(work.attempt.files.values()):
                counted.add(next(each for each in self.attempts if lent in each.files.values()))
        return [each for each in self.attempts if each in counted]

    def head(self, schedule: Schedule, exercises: Sequence[str]) -> tuple[Submission, tuple[Sending, ...]]:
        """The submission without its files, and its history."""
        students = tuple(sorted(self.students, key=by_last_name))
        latest, contributing = self.latest, self.contributing
        graded_on = {id: self.work[id].attempt if id in self.work else latest for id in exercises}
        attempts = tuple(
            _attempt(each, tuple(id for id in exercises if graded_on[id] is each), students, schedule)
            for each in self.attempts
        )
        counted = [attempt for attempt in attempts if attempt.exercises]
        notes = [note for each in contributing for note in each.notes]
        for work in self.work.values():
            if work.renamed:
                notes.append(say("intake.taken-for", file=work.renamed[0], program=work.renamed[1]))
        for attempt in counted[:-1]:
            time, ids = _time(attempt.origin.received, schedule), attempt.exercises
            notes.append(say("mail.graded-on", exercises=ids, count=len(ids), time=time))
        head = Submission(
            self.id,
            {},
            students,
            late=any(attempt.late for attempt in counted),
            notes=_once(notes),
            origin=latest.origin,
            earlier=tuple(each.origin for each in self.attempts[: self.attempts.index(latest)]),
            penalty=max(attempt.penalty for attempt in counted),
            remarks=_once((*(remark for each in contributing for remark in each.remarks), *self.remarks)),
        )
        return head, attempts


class Version(NamedTuple):
    """Files that an exercise may be graded on."""

    id: str
    label: Message
    attempt: int  # its index in the history
    files: dict[str, bytes]
    used: tuple[str, ...]  # those that a report must show
    sent_as: dict[str, str]


class GatheredWork(NamedTuple):
    """A `Handin` with its files read, for grading."""

    submission: Submission  # with the files of its last attempt that counts
    attempts: tuple[Sending, ...]
    versions: dict[str, list[Version]]  # by exercise; the first counts unless the instructor chooses another
    doubts: Mapping[str, Message]


def gathered_work(
    handin: Handin,
    head: Submission,
    attempts: tuple[Sending, ...],
    context: IntakeContext,
    schedule: Schedule,
) -> GatheredWork:
    read, latest = cache(context.spool.read), handin.latest
    given = {(name, a.files.get(name)): sent for a in handin.attempts for name, sent in a.sent_as.items()}

    @cache
    def version(work: Work) -> Version:
        origin = work.attempt.origin
        id, label = (
            origin.source,
            say("mail.label", time=_time(origin.received, schedule), subject=origin.subject),
        )
        if not origin.sender:
            label = say("intake.label", file=origin.source)
        elif (
            any(work in rivals for rivals in handin.rivals.values())
            and work.files.keys() > work.attempt.files.keys()
        ):
            id, label = f"{id}+", say("mail.label-together", label=label)
        files = {name: read(stored) for name, stored in work.files.items()}
        sent_as = {
            name: given[name, stored] for name, stored in work.files.items() if (name, stored) in given
        }
        used = tuple(files) if work.attempt is latest and work in handin.work.values() else work.used
        return Version(id, label, handin.attempts.index(work.attempt), files, used, sent_as)

    whole = Work(latest, latest.files, ())
    versions, doubts = {}, dict(handin.doubts)
    losses = cache(lambda attempt: next(_losses(attempt, context), None))
    for id in context.topic.exercises:
        work = handin.work.get(id, whole)
        versions[id] = [version(each) for each in (work, *handin.rivals.get(id, ()))]
        since = handin.attempts.index(work.attempt) if id in handin.work else 0
        if loss := next(filter(None, map(losses, handin.attempts[since:])), None):
            doubts.setdefault(id, say("intake.doubt.unread", cause=loss))
    submission = replace(head, files=version(whole).files, sent_as=version(whole).sent_as)
    return GatheredWork(submission, attempts, versions, doubts)


def with_versions(
    submission: Submission, versions: Iterable[Version]
) -> tuple[Submission, list[dict[str, str]]]:
    """The submission with the files that these versions use, and the names that each version's files have in
    it.

    A file whose name is taken goes into a folder named after the number of its attempt.
    """
    files, sent_as, names = dict(submission.files), dict(submission.sent_as), []
    for version in versions:
        shown = {}
        for name, data in version.files.items():
            if files.get(name) == data:
                continue
            if twin := next((other for other in files if files[other] == data), None):
                shown[name] = twin
            elif name in version.used:
                shown[name] = f"{version.attempt + 1}/{name}" if name in files else name
                files[shown[name]] = data
                if name in version.sent_as:
                    sent_as[shown[name]] = version.sent_as[name]
        names.append({name: new for name, new in shown.items() if new != name})
    return replace(submission, files=files, sent_as=sent_as), names


def _attempt(
    delivery: Delivery, exercises: tuple[str, ...], students: Sequence[Student], schedule: Schedule
) -> Sending:
    received = delivery.origin.received
    days = schedule.days_late(received, students) if received else 0
    # A platform says that work is late but not by how much, and may not know of an extension.
    late = bool(days) or (delivery.late and not schedule.extension(students))
    files = tuple(sorted(filter(None, (delivery.sent_as.get(name, name) for name in delivery.files))))
    return Sending(delivery.origin, files, exercises, late, float(schedule.penalty(days)))


def _losses(attempt: Delivery, context: IntakeContext) -> Iterator[Message]:
    """The notes on files that could not be read and that may be work, or be needed by it."""
    for note in attempt.notes:
        if note.id in OBSTACLES and note.id != "intake.only-link":
            name = str(note.fields.get("file", ""))
            may_hold_work = not PurePosixPath(name).suffix or is_archive(name) or is_sealed(name)
            if (
                may_hold_work
                or context.is_work(name)
                or context.needed(context.scripts(attempt.files), [name])
            ):
                yield note


def _time(time: datetime | None, schedule: Schedule) -> Message | str:
    if time is None:
        return "?"
    year, month, day, hour = f"{schedule.local(time):%Y %m %d %H:%M}".split()
    return say("mail.time", year=year, month=month, day=day, hour=hour)


def _once(messages: Iterable[Message]) -> tuple[Message, ...]:
    return tuple({repr(message): message for message in messages}.values())
