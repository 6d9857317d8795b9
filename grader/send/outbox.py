"""Decides, for each group, whether its reply is sent now and to whom, from the log of what was sent."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email import message_from_bytes
from email.headerregistry import Address
from email.utils import formatdate, make_msgid
from pathlib import Path
from typing import Literal

import msgspec

from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say
from grader.model.results import Results, SubmissionResult
from grader.reports.output_cache import digest
from grader.reports.reply import POLICY, recipients, reply_name
from grader.reports.visible import visible
from grader.reports.wording import fraction, names


@dataclass(frozen=True)
class DueReply:
    id: str
    to: tuple[Address, ...]  # the members who do not have it yet
    grade: str
    content: str  # a digest of what it tells
    before: str  # the grade that they were last told, if any
    draft: bytes

    @property
    def addresses(self) -> list[str]:
        return [address.addr_spec for address in self.to]

    def message_from(self, sender: Address) -> bytes:
        message = message_from_bytes(self.draft, policy=POLICY)
        for name in ("X-Unsent", "From", "To"):
            del message[name]
        message["From"], message["To"], message["Date"] = sender, self.to, formatdate(localtime=True)
        message.set_raw("Message-ID", make_msgid(domain=sender.domain))
        return message.as_bytes()


@dataclass(frozen=True)
class HeldReply:
    id: str
    reason: Message


@dataclass(frozen=True)
class SentReply:
    id: str


@dataclass(frozen=True)
class Selection:
    only: Collection[str] = ()
    again: Collection[str] = ()
    provisional: bool = False


State = Literal["leaving", "sent", "filed", "refused"]


class SentEntry(msgspec.Struct, frozen=True):
    submission: str
    address: str
    state: State
    grade: str
    content: str
    time: datetime


class SentLog:
    """What was sent to whom. A line is written before each message is sent, and another after."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._history: dict[tuple[str, str], list[SentEntry]] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            # Skipping a line that a crash cut short is safe: its message then counts as unsent, or in doubt.
            with suppress(msgspec.DecodeError):
                self._note(msgspec.json.decode(line, type=SentEntry))

    def last(self, submission: str, address: str) -> SentEntry | None:
        """The latest reply that reached that person, or may have if it is still `leaving`."""
        return next(reversed(self._history.get((submission, address), ())), None)

    def add(self, reply: DueReply, addresses: Iterable[str], state: State) -> None:
        now = datetime.now(UTC)
        entries = [SentEntry(reply.id, each, state, reply.grade, reply.content, now) for each in addresses]
        with self._path.open("ab") as file:
            file.write(b"".join(b"\n" + msgspec.json.encode(entry) for entry in entries))
            file.flush()
            os.fsync(file.fileno())
        for entry in entries:
            self._note(entry)

    def _note(self, entry: SentEntry) -> None:
        history = self._history.setdefault((entry.submission, entry.address), [])
        if entry.state != "refused":
            history.append(entry)
        elif history and history[-1].state == "leaving":
            history.pop()


def classify_replies(
    results: Results, folder: Path, log: SentLog, selection: Selection, t: Translator
) -> Iterator[DueReply | HeldReply | SentReply]:
    """Each reply as due, held or already sent. `results` have their marks, and `folder` their replies."""
    if unknown := {*selection.only, *selection.again} - {submission.id for submission in results.submissions}:
        raise UserError(*(say("send.no-submission", id=id) for id in sorted(unknown)))
    disputed = {id: conflict.student for conflict in results.conflicts for id in conflict.submissions}
    for submission in results.submissions:
        id = submission.id
        if (selection.only and id not in selection.only) or submission.disowned:
            continue
        reachable = dict(recipients(submission))
        if lost := [student for student in submission.students if student not in reachable]:
            yield HeldReply(id, say("send.no-address", names=names(lost)))
        elif not reachable:
            yield HeldReply(id, say("send.no-student"))
        if not reachable:
            continue
        if id in disputed:
            yield HeldReply(id, say("send.conflict", name=names([disputed[id]])))
        elif submission.rechecks:
            yield HeldReply(id, say("send.recheck"))
        elif submission.provisional and not selection.provisional:
            yield HeldReply(id, say("send.provisional"))
        else:
            grade, to = fraction(submission.grade, t), tuple(reachable.values())
            reply = DueReply(id, to, grade, _content(submission), "", (folder / reply_name(id)).read_bytes())
            yield from _unsent(reply, log, id in selection.again)


def _unsent(reply: DueReply, log: SentLog, again: bool) -> Iterator[DueReply | HeldReply | SentReply]:
    due, doubtful, before = [], [], ""
    for address in reply.to:
        last = log.last(reply.id, address.addr_spec)
        if again or last is None or last.content != reply.content:
            due.append(address)
            before = last.grade if last else before
        elif last.state == "leaving":
            doubtful.append(address.addr_spec)
    if doubtful:
        yield HeldReply(reply.id, say("send.doubtful", addresses=tuple(doubtful), id=reply.id))
    if due:
        yield replace(reply, to=tuple(due), before=before)
    elif not doubtful:
        yield SentReply(reply.id)


def _content(submission: SubmissionResult) -> str:
    """A digest of what makes a reply worth sending again. A new wording, language or layout does not."""
    criteria = [
        (c.id, c.status, float(c.points), c.mark.comment if c.mark else "", c.hidden, bool(c.model))
        for c in visible(submission).criteria
    ]
    # Released fixes are appended only if there are any, so that the digests in older logs still match.
    mended = [c.id for c in visible(submission).criteria if c.fix and c.fix.released]
    return digest(submission.digest, tuple(map(float, submission.grade)), criteria, *mended)[:16]
