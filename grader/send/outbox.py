"""Decides, for each group, whether its reply goes now and to whom."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from email import message_from_bytes
from email.headerregistry import Address
from email.utils import formatdate, make_msgid
from pathlib import Path

from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say
from grader.model.results import Results, SubmissionResult
from grader.reports.output_cache import digest
from grader.reports.reply import POLICY, recipients, reply_name
from grader.reports.visible import visible
from grader.reports.wording import fraction, names
from grader.send.record import Record


@dataclass(frozen=True)
class Letter:
    id: str
    to: tuple[Address, ...]  # the members who do not have it yet
    grade: str
    content: str
    before: str  # the grade that they were last told, if any
    draft: bytes

    @property
    def addresses(self) -> list[str]:
        return [address.addr_spec for address in self.to]

    def stamped(self, sender: Address) -> bytes:
        message = message_from_bytes(self.draft, policy=POLICY)
        for name in ("X-Unsent", "From", "To"):
            del message[name]
        message["From"], message["To"], message["Date"] = sender, self.to, formatdate(localtime=True)
        message.set_raw("Message-ID", make_msgid(domain=sender.domain))
        return message.as_bytes()


@dataclass(frozen=True)
class Held:
    id: str
    reason: Message


@dataclass(frozen=True)
class Done:
    id: str


@dataclass(frozen=True)
class Choice:
    only: Collection[str] = ()
    again: Collection[str] = ()
    provisional: bool = False


def sort_replies(
    results: Results, folder: Path, record: Record, choice: Choice, t: Translator
) -> Iterator[Letter | Held | Done]:
    """`results` have their marks, and `folder` has their replies."""
    if unknown := {*choice.only, *choice.again} - {submission.id for submission in results.submissions}:
        raise UserError(*(say("send.no-submission", id=id) for id in sorted(unknown)))
    disputed = {id: conflict.student for conflict in results.conflicts for id in conflict.submissions}
    for submission in results.submissions:
        id = submission.id
        if (choice.only and id not in choice.only) or submission.disowned:
            continue
        reachable = dict(recipients(submission))
        if lost := [student for student in submission.students if student not in reachable]:
            yield Held(id, say("send.no-address", names=names(lost)))
        elif not reachable:
            yield Held(id, say("send.no-student"))
        if not reachable:
            continue
        if id in disputed:
            yield Held(id, say("send.conflict", name=names([disputed[id]])))
        elif submission.rechecks:
            yield Held(id, say("send.recheck"))
        elif submission.provisional and not choice.provisional:
            yield Held(id, say("send.provisional"))
        else:
            grade, to = fraction(submission.grade, t), tuple(reachable.values())
            letter = Letter(id, to, grade, _content(submission), "", (folder / reply_name(id)).read_bytes())
            yield from _unsent(letter, record, id in choice.again)


def _unsent(letter: Letter, record: Record, again: bool) -> Iterator[Letter | Held | Done]:
    due, doubtful, before = [], [], ""
    for address in letter.to:
        last = record.last(letter.id, address.addr_spec)
        if again or last is None or last.content != letter.content:
            due.append(address)
            before = last.grade if last else before
        elif last.state == "leaving":
            doubtful.append(address.addr_spec)
    if doubtful:
        yield Held(letter.id, say("send.doubtful", addresses=tuple(doubtful), id=letter.id))
    if due:
        yield replace(letter, to=tuple(due), before=before)
    elif not doubtful:
        yield Done(letter.id)


def _content(submission: SubmissionResult) -> str:
    """What makes a reply worth sending again. A new wording, language or layout does not."""
    criteria = [
        (c.id, c.status, float(c.points), c.mark.comment if c.mark else "", c.hidden, bool(c.model))
        for c in visible(submission).criteria
    ]
    return digest(submission.digest, tuple(map(float, submission.grade)), criteria)[:16]
