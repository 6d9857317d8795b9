"""Turns sources into a class: its submissions, what was set aside, who is absent and who is in two
submissions.
"""

import os
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader.intake.delivery import Delivery, IntakeContext, Spool, Spooled, Topic
from grader.intake.handin import GatheredWork, Handin, gathered_work, with_versions
from grader.intake.mail.inbox import Inbox, MailFilter
from grader.intake.mail.letters import Letter, message_key
from grader.intake.mail.stores import RawMessage
from grader.intake.memory import Holder, KeptDelivery, Memory, give_ids, recall_ids, restored, to_keep
from grader.intake.roster import Roster
from grader.intake.schedule import Schedule
from grader.intake.sources import Sources
from grader.intake.worksheets import Participants
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.results import Results
from grader.model.submission import Conflict, Sending, SetAside, Student, Submission, Worksheet, by_last_name

_MOST_NAMED = 20


@dataclass(frozen=True)
class IntakeRequest:
    sources: Sequence[str]
    topic: Topic = field(default_factory=Topic)
    roster: Roster = field(default_factory=Roster)
    participants: Participants = field(default_factory=Participants)
    instructors: Collection[str] = ()  # addresses, in lower case
    schedule: Schedule = field(default_factory=Schedule)
    ours: Collection[Path] = ()  # resolved paths that are no submissions, even inside a source
    mail_filter: MailFilter = field(default_factory=MailFilter)
    memory: Memory = field(default_factory=Memory)  # of the output folder
    # reads the output folder's copy of a file, by digest
    read_copy: Callable[[str], bytes | None] = lambda digest: None
    ask_password: Callable[[str], str] = lambda account: ""
    # called once the sources are read, before the topic sees them
    on_read: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Intake:
    heads: tuple[Submission, ...]  # the submissions, without their files
    set_aside: tuple[SetAside, ...]
    absent: tuple[Student, ...]
    unplaced: tuple[Student, ...]  # in place of `absent`, where some work has unknown members
    conflicts: tuple[Conflict, ...]
    worksheet: Worksheet | None
    warnings: tuple[Message, ...]
    instructors: tuple[str, ...]  # addresses, given or found in the mailbox
    retired: tuple[str, ...]  # ids of earlier runs that no submission has now
    _handins: Sequence[tuple[Handin, tuple[Sending, ...]]]
    _kept: dict[Delivery, KeptDelivery]
    _request: IntakeRequest
    _context: IntakeContext

    def gathered_works(self) -> Iterator[GatheredWork]:
        """Each submission's work. Its files are read only when it is reached."""
        for head, (handin, attempts) in zip(self.heads, self._handins, strict=True):
            yield gathered_work(handin, head, attempts, self._context, self._request.schedule)

    def submissions(self) -> Iterator[Submission]:
        """Each submission, with all the files that count."""
        for each in self.gathered_works():
            yield with_versions(each.submission, (versions[0] for versions in each.versions.values()))[0]

    def copies(self) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
        """The files for the output folder to keep: the digest, the size and a reader of each."""
        files: set[Spooled] = {stored for delivery in self._kept for stored in delivery.files.values()}
        for stored in files:
            yield stored.digest, stored.size, partial(self._context.spool.read, stored)

    def memory(self, results: Results) -> Memory:
        """What the output folder is to remember, once these submissions are graded."""
        digests = {submission.id: submission.digest for submission in results.submissions}
        holders = dict(self._request.memory.holders)
        for head, (handin, _) in zip(self.heads, self._handins, strict=True):
            others = (each.origin for each in handin.attempts if each is not handin.latest)
            holders[head.id] = Holder(
                head.students, (head.origin, *others), digests[head.id], handin.latest.location
            )
        kept = sorted(self._kept.values(), key=lambda each: (each.id, each.origin.source))
        return replace(self._request.memory, holders=holders, kept=tuple(kept), uncopied=())


@contextmanager
def gather(request: IntakeRequest) -> Iterator[Intake]:
    with tempfile.TemporaryFile() as file:
        context = IntakeContext(Spool(file), request.roster, request.topic)
        inbox = Inbox(context, request.instructors, request.mail_filter, request.schedule.deadline_instant)
        handins, set_aside = _sorted(request, context, inbox)
        histories = [handin.head(request.schedule, request.topic.exercises) for handin in handins]
        heads = tuple(head for head, _ in histories)
        by_source = {each.origin.source: handin.id for handin in handins for each in handin.attempts}
        # Until ids were given, `submission` held the source of the work that replaced the item.
        set_aside = [replace(item, submission=by_source.get(item.submission, "")) for item in set_aside]
        by_student: dict[str, list[str]] = {}
        for head in heads:
            for student in head.students:
                by_student.setdefault(student.key, []).append(head.id)
        everyone = {student.key: student for head in heads for student in head.students}
        present = {*by_student, *(s.key for item in set_aside if item.is_unread_work for s in item.students)}
        worksheet = request.participants.seated(request.roster, by_student)
        enrolled = (s for s in request.roster.students if s.email not in inbox.instructors)
        missing = tuple(sorted((s for s in enrolled if s.key not in present), key=by_last_name))
        absent, unplaced = ((), missing) if any(h.latest.members_unknown for h in handins) else (missing, ())
        yield Intake(
            heads,
            tuple(set_aside),
            absent,
            unplaced,
            tuple(
                Conflict(everyone[key], tuple(sorted(each))) for key, each in by_student.items() if each[1:]
            ),
            worksheet,
            tuple(_warnings(request, handins, worksheet, unplaced)),
            tuple(sorted(inbox.instructors)),
            tuple(sorted(request.memory.holders.keys() - {head.id for head in heads})),
            [(handin, attempts) for handin, (_, attempts) in zip(handins, histories, strict=True)],
            _worth_keeping(handins, inbox.letters, set_aside, request.memory),
            request,
            context,
        )


def _sorted(
    request: IntakeRequest, context: IntakeContext, inbox: Inbox
) -> tuple[list[Handin], list[SetAside]]:
    """The work in the sources, and that of earlier runs which they no longer hold, with its ids."""
    memory = request.memory
    lost: set[str] = set()

    def restore(kept: KeptDelivery) -> Delivery | None:
        if (delivery := restored(kept, request.read_copy, context)) is None and kept.id:
            lost.add(kept.id)
        return delivery

    deliveries, set_aside = _read(request, context, inbox)
    request.on_read()
    inbox.open_forwards(memory.settings.likely_instructors)
    for kept in memory.kept:
        if kept.cover and not inbox.has(kept.origin, kept.files) and (delivery := restore(kept)):
            inbox.add_letter(Letter(delivery, kept.cover))
    unmailed = _with_kept_entries(deliveries, memory, restore, context)
    _doubt_unread_entries(unmailed, set_aside, context)
    graded = {message_key(holder.origins[0]) for holder in memory.holders.values()}
    mailed, unread = inbox.sort([handin.standing for handin in unmailed], graded)
    for handin in unmailed:
        handin.work = handin.standing.work
    by_mail = {id: holder for id, holder in memory.holders.items() if holder.origins[0].sender}
    recall_ids(mailed, by_mail, context)
    handins, set_aside = unmailed + mailed, set_aside + unread
    lost |= {
        id for id in memory.uncopied if not _is_accounted_for(id, memory.holders[id], handins, set_aside)
    }
    if lost:
        names = tuple(_name(id, memory.holders[id].students) for id in sorted(lost))
        raise UserError(say("memory.lost", count=len(names), names=names))
    _add_silent_partners(handins)
    give_ids(handins, memory.holders)
    return handins, set_aside


def _read(
    request: IntakeRequest, context: IntakeContext, inbox: Inbox
) -> tuple[list[Delivery], list[SetAside]]:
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
        if not found and not request.memory.kept:
            raise UserError(say("source.empty", path=source))
    return deliveries, set_aside


def _with_kept_entries(
    deliveries: Sequence[Delivery],
    memory: Memory,
    restore: Callable[[KeptDelivery], Delivery | None],
    context: IntakeContext,
) -> list[Handin]:
    """The entries of folders and downloads, and those of earlier runs that have left or been emptied."""
    handins = [Handin.of(delivery) for delivery in deliveries]
    recall_ids(handins, {id: h for id, h in memory.holders.items() if not h.origins[0].sender}, context)
    by_id = {handin.id: handin for handin in handins}
    for kept in (each for each in memory.kept if not each.cover):
        if live := by_id.get(kept.id):
            is_gone = not context.has_work(live.standing) and any(map(context.is_work, kept.files))
        else:  # unless it has turned out to wrap several entries
            is_gone = not (
                kept.location and any(d.location.startswith(kept.location + os.sep) for d in deliveries)
            )
        if is_gone and (delivery := restore(kept)):
            if live:
                handins.remove(live)
            handins.append(Handin.of(delivery))
            handins[-1].id = kept.id
    return handins


def _doubt_unread_entries(
    handins: Sequence[Handin], set_aside: Sequence[SetAside], context: IntakeContext
) -> None:
    """Warns on a group's work when an entry that cannot be opened may be a better version of it."""
    for item in set_aside:
        for handin in handins if item.is_unread_work and item.details else ():
            if item.origin.source == handin.standing.origin.source or set(item.students) & set(
                handin.students
            ):
                doubt = say("intake.doubt.unread", cause=item.details[0])
                handin.doubts = dict.fromkeys(context.topic.exercises, doubt)


def _is_accounted_for(
    id: str, holder: Holder, handins: Sequence[Handin], set_aside: Sequence[SetAside]
) -> bool:
    """Whether the sources still hold the work that had this id, be it now split or set aside."""
    origin = holder.origins[0]
    if origin.sender:
        seen = (
            *(each.origin for handin in handins for each in handin.attempts),
            *(i.origin for i in set_aside),
        )
        return message_key(origin) in map(message_key, seen)
    return any(
        handin.id == id or f"/{origin.source}/" in f"/{handin.latest.origin.source}" for handin in handins
    )


def _add_silent_partners(handins: Sequence[Handin]) -> None:
    """Adds the partners named in a script's header. On a platform everyone hands in separately, so only those
    who handed in nothing are added.
    """
    present = {student.key for handin in handins for student in handin.students}
    for handin in handins:
        if handin.latest.origin.sender == "":
            handin.students = [*handin.students, *(a for a in handin.latest.authors if a.key not in present)]


def _worth_keeping(
    handins: Sequence[Handin], letters: Sequence[Letter], set_aside: Sequence[SetAside], memory: Memory
) -> dict[Delivery, KeptDelivery]:
    """The deliveries to keep in the output folder: every attempt, the mail that concerns one, and what was
    kept before.
    """
    ids = {message_key(kept.origin): kept.id for kept in memory.kept}
    ids |= {message_key(i.origin): i.submission for i in set_aside if i.submission or i.is_unread_work}
    attempts = {each: handin.id for handin in handins for each in handin.attempts}
    kept = {each: to_keep(each, id, None) for each, id in attempts.items() if not each.origin.sender}
    for letter in letters:
        id = attempts.get(letter.delivery, ids.get(message_key(letter.delivery.origin)))
        if id is not None:
            kept[letter.delivery] = to_keep(letter.delivery, id, letter.cover)
    return kept


def _warnings(
    request: IntakeRequest,
    handins: Sequence[Handin],
    worksheet: Worksheet | None,
    unplaced: Sequence[Student],
) -> Iterator[Message]:
    """Warnings on the sources as a whole, for the instructor."""
    if gone := [_name(h.id, h.students) for h in handins if any(each.restored for each in h.contributing)]:
        yield say("memory.restored", count=len(gone), names=_some(gone))
    if request.schedule.deadline and (untimed := sum(h.latest.origin.received is None for h in handins)):
        yield say("schedule.untimed", count=untimed)
    known = {s.email for s in (*request.roster.students, *(s for each in handins for s in each.students))}
    for address in sorted(request.schedule.extensions.keys() - known):
        yield say("schedule.stranger", address=address)
    yield from request.participants.warnings
    if unplaced:
        yield say(
            "platform.unplaced", count=len(unplaced), names=_some([s.name or s.email for s in unplaced])
        )
    if worksheet:
        seated = {id for seat in worksheet.seats for id in seat.submissions}
        if unseated := tuple(each.id for each in handins if each.id not in seated):
            yield say("worksheet.unseated", count=len(unseated), ids=unseated[:_MOST_NAMED])


def _name(id: str, students: Sequence[Student]) -> str:
    people = ", ".join(student.name or student.email for student in students)
    return f"`{id}` ({people})" if people else f"`{id}`"


def _some(names: Sequence[str]) -> tuple[str | Message, ...]:
    more = [say("memory.more", count=len(names) - _MOST_NAMED)] if names[_MOST_NAMED:] else []
    return (*names[:_MOST_NAMED], *more)
