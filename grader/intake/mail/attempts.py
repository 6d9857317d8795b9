"""Follows each group through its messages, in order of arrival and exercise by exercise.

Only a member can replace a group's work, and only with a message that names the whole group. Any other
message makes a second group, which the instructor sees as a conflict. So naming a classmate cannot take their
work away.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as copy_with
from datetime import datetime

from msgspec.structs import replace

from grader.intake.delivery import Certainty, Delivery, Files, IntakeContext, Work, base_name, distinct
from grader.intake.handin import Handin
from grader.intake.mail.letters import PASTED, Letter
from grader.intake.mail.relevance import NEAR, SAME_SCRIPT, is_near
from grader.intake.mail.wording import topic
from grader.model.messages import say
from grader.model.scripts import is_notebook, is_script
from grader.model.submission import SetAside, is_sheet


@dataclass(eq=False)
class _MailGroup(Handin):
    senders: set[str] = field(default_factory=set)  # the keys of the members who have sent a message
    seen: dict[tuple[str, str], Work] = field(default_factory=dict)  # by exercise and content, as first sent
    idle: dict[Delivery, str] = field(default_factory=dict)  # attempts that changed nothing, with the reason

    @property
    def members(self) -> set[str]:
        return {student.key for student in self.students}


class Attempts:
    def __init__(self, context: IntakeContext, deadline: datetime | None) -> None:
        self._context, self._deadline = context, deadline
        self._groups: dict[_MailGroup, None] = {}
        self._by_person: dict[str, dict[_MailGroup, None]] = {}
        # Messages that brought no work, by each person in them, with their index in `_set_aside`.
        self._empty: dict[str, list[tuple[Letter, int]]] = {}
        self._unread: list[Delivery] = []
        self._set_aside: list[SetAside] = []

    def add(self, letter: Letter) -> None:
        new, sender = letter.delivery, self._sender(letter)
        if not self._context.has_work(new):
            self._add_empty(letter, sender)
            return
        if letter.rivals and not new.work and self._add_rival(letter, sender):
            return
        self._inherit(letter, sender)
        groups = self._replaceable(letter, sender)
        if not groups:
            name = "_".join(sorted(s.email.partition("@")[0] or s.name for s in new.students)[:3])
            groups = [_MailGroup(name, [], [], new)]
        elif self._is_fragment(new, groups[-1]):
            self._put_aside(new, "fragment", groups[-1])
            return
        group = self._joined(groups, new, sender)
        if not self._advance(group, letter) and group.attempts:
            group.idle[new] = "unchanged"
        group.attempts.append(new)

    def add_unread(self, delivery: Delivery) -> None:
        """A message that seems to carry work, which could not be opened."""
        self._unread.append(delivery)

    def finish(self) -> tuple[list[Handin], list[SetAside]]:
        for unread in self._unread:
            self._doubt_what_it_may_replace(unread)
        for group in self._groups:
            contributing = group.contributing
            for attempt in group.attempts:
                if attempt is not group.latest:
                    reason = "completed" if attempt in contributing else group.idle.get(attempt, "superseded")
                    self._put_aside(attempt, reason, group)
        return list(self._groups), self._set_aside

    # Whose message it is

    def _sender(self, letter: Letter) -> str:
        return self._key(letter.cover.sender.email)

    def _key(self, address: str) -> str:
        """The key of the person at this address. Only addresses are trusted, since anyone can type a
        classmate's name.
        """
        student = self._context.roster.at(address)
        return student.key if student else address

    def _inherit(self, letter: Letter, sender: str) -> None:
        """Takes the members from the sender's earlier message that had no attachment, since a resend often
        omits the partner.
        """
        new = letter.delivery
        for empty, index in reversed(self._empty.pop(sender, [])):
            origin = empty.delivery.origin
            follows = origin.message_id in new.origin.references
            if self._sender(empty) == sender and new.time - empty.delivery.time <= NEAR:
                self._set_aside[index] = replace(self._set_aside[index], submission=new.origin.source)
                follows |= topic(origin.subject) == topic(new.origin.subject)
                follows |= empty.cover.says_work_enclosed or bool(empty.delivery.obstacle)
            if follows and len(new.students) == 1:
                new.students = distinct([*new.students, *empty.delivery.students])

    def _replaceable(self, letter: Letter, sender: str) -> list[_MailGroup]:
        """The groups whose work this message may replace, oldest first."""
        new = letter.delivery
        members = {student.key for student in new.students}
        own = list(self._by_person.get(sender, ()))
        if whole := [group for group in own if group.members <= members]:
            return whole

        def continues(group: _MailGroup) -> bool:
            # The partner was left out of Cc this time, unless the header no longer names them either.
            if new.authors and {student.key for student in group.latest.authors} - members:
                return False
            in_thread = any(each.origin.message_id in new.origin.references for each in group.attempts)
            resent = [(id, self._context.content(work)) in group.seen for id, work in new.work.items()]
            return sender in group.senders or in_thread or (bool(resent) and all(resent))

        return [group for group in own if members < group.members and continues(group)][-1:]

    def _joined(self, groups: Sequence[_MailGroup], new: Delivery, sender: str) -> _MailGroup:
        """Merges these groups into one, and adds the new message's members."""
        group = groups[0]
        for each in groups:
            self._groups.pop(each, None)
            for key in each.members | each.senders:
                del self._by_person[key][each]
        for other in groups[1:]:
            group.attempts = sorted([*group.attempts, *other.attempts], key=lambda attempt: attempt.time)
            group.standing = max(group.standing, other.standing, key=lambda attempt: attempt.time)
            group.seen, group.idle = other.seen | group.seen, other.idle | group.idle
            group.senders |= other.senders
            for id, work in other.work.items():
                if id not in group.work or work.attempt.time >= group.work[id].attempt.time:
                    group.work[id], group.rivals[id] = work, other.rivals.get(id, [])
        group.students = distinct([*new.students, *(s for each in groups for s in each.students)])
        kept = tuple(student.name or student.email for student in group.students[len(new.students) :])
        group.remarks = [say("mail.kept-members", names=kept)] if kept else []
        group.senders.add(sender)
        self._groups[group] = None
        for key in group.members | group.senders:
            self._by_person.setdefault(key, {})[group] = None
        return group

    # Messages without work that is certainly for this assignment

    def _add_empty(self, letter: Letter, sender: str) -> None:
        new = letter.delivery
        group = next(reversed(self._replaceable(letter, sender)), None)
        if (
            group
            and new.files
            and is_near(group.latest, new, self._deadline)
            and self._advance(group, letter)
        ):
            group.attempts.append(new)  # it brought a data file
            return
        for key in {sender, *(student.key for student in new.students[1:])}:
            self._empty.setdefault(key, []).append((letter, len(self._set_aside)))
        self._put_aside(new, new.obstacle or "no-script", group)
        announces = letter.cover.says_replaces or letter.cover.says_work_enclosed
        if new.obstacle and (announces or new.obstacle != "link"):  # a link may be just part of a signature
            self.add_unread(new)
        if group and (new.obstacle or announces) and is_near(group.latest, new, self._deadline):
            group.remarks.append(say("mail.later-empty", subject=new.origin.subject))

    def _add_rival(self, letter: Letter, sender: str) -> bool:
        """Records doubtful work as an alternative to its group's. It may be for another assignment, so it
        changes no group's members.

        Returns False if the group has no other work, in which case this is graded itself, with a doubt.
        """
        new, members = letter.delivery, {student.key for student in letter.delivery.students}
        evidence = max(work.evidence for work in letter.rivals.values())
        if group := next(
            (g for g in reversed(self._replaceable(letter, sender)) if members <= g.members), None
        ):
            self._offer(group, letter)
            group.attempts.append(new)
            group.idle[new] = "doubtful"
        elif evidence < Certainty.NAMED and not (
            self._replaceable(letter, sender) or (self._by_person.get(sender) and not evidence)
        ):
            new.work, letter.rivals, letter.in_doubt = letter.rivals, {}, True
            return False
        else:
            self._set_aside.append(SetAside(new.origin, "other-assignment"))
        return True

    def _doubt_what_it_may_replace(self, unread: Delivery) -> None:
        doubt = say("intake.doubt.unread-mail", subject=unread.origin.subject, cause=unread.notes[0])
        for group in self._by_person.get(self._key(unread.origin.sender), ()):
            if unread.hinted or any(is_near(each, unread, self._deadline) for each in group.attempts):
                for id in self._context.topic.exercises:
                    if id not in group.work or all(
                        a.time < unread.time for a in group.attempts if id in a.work
                    ):
                        group.doubts.setdefault(id, doubt)

    def _is_fragment(self, new: Delivery, group: _MailGroup) -> bool:
        """Whether this is a few lines pasted into a question, which must not replace a whole script."""
        if new.sent_as.get(PASTED) != "" or new.work.keys() - group.work.keys():
            return False
        replaced = [group.work[id] for id in new.work]
        files = {name: work.files[name] for work in replaced for name in work.used} or group.latest.files
        size = sum(stored.size for name, stored in files.items() if is_script(name) and not is_notebook(name))
        return 2 * new.files[PASTED].size < size

    # Which files count

    def _advance(self, group: _MailGroup, letter: Letter) -> bool:
        """Updates the group's work for each exercise from the message. Returns whether anything changed."""
        new, changed = letter.delivery, False
        for id in dict.fromkeys([*group.work, *new.work]):
            old = group.work.get(id)
            if (work := self._next(group, old, new.work.get(id), letter)) is None:
                continue
            first = group.seen.setdefault((id, self._context.content(work)), work)
            if first is not old:
                changed |= first is work
                group.work[id] = first
                group.rivals[id] = list(self._rivals(old, first, letter)) if old else []
        if not group.work and self._context.has_work(new):
            changed = set(new.files.values()) != set(group.standing.files.values())
        if changed or not group.attempts:
            group.standing = new
            ids = self._context.topic.exercises if letter.in_doubt else ()
            group.doubts = dict.fromkeys(ids, say("intake.doubt.assignment"))
        self._offer(group, letter)
        return changed

    def _offer(self, group: _MailGroup, letter: Letter) -> None:
        for id, work in letter.rivals.items():
            if id in group.work:
                group.rivals[id] = [*group.rivals.get(id, ())[-2:], work]

    def _next(self, group: _MailGroup, old: Work | None, fresh: Work | None, letter: Letter) -> Work | None:
        """An exercise's work after this message, or None if the message does not concern it."""
        new = letter.delivery
        if old and fresh and fresh.free_form and self._completes(letter, old, fresh):
            group.remarks.append(say("mail.completed", files=tuple(new.files)))
            return copy_with(_patched(old, new, new.files), answers=fresh.answers or old.answers)
        if fresh:
            return self._with_borrowed(fresh, old, group.attempts)
        if old is None:
            return None
        # The message may bring a new module or data file. If it comes with another exercise's program, it
        # belongs to that one.
        names = self._context.needed(self._context.scripts(old.files, old.used), new.files)
        names = [name for name in names if not (new.work and base_name(name) in map(base_name, old.files))]
        return _patched(old, new, names) if names else None

    def _completes(self, letter: Letter, old: Work, fresh: Work) -> bool:
        """For a free-form exercise: whether the message adds or corrects a part, rather than bringing a whole
        new version.
        """
        context = self._context
        before, after = (set(map(base_name, filter(is_script, work.used))) for work in (old, fresh))
        if PASTED in before | after or not (before and after):
            return False
        rest = [name for name in old.used if base_name(name) not in after]
        is_imported = bool(context.needed(context.scripts(old.files, rest), fresh.used))
        if after < before:
            return is_imported or old.share is None or fresh.share is None or fresh.share < old.share
        leans = bool(context.needed(context.scripts(fresh.files), list(filter(is_script, rest))))
        return after.isdisjoint(before) and (is_imported or leans or letter.cover.says_forgotten)

    def _with_borrowed(self, fresh: Work, old: Work | None, attempts: Sequence[Delivery]) -> Work:
        """`fresh`, completed from earlier attempts with the modules and data that it lacks, and with the
        program or the answers if it has only one of them.
        """
        files, used, answers = dict(fresh.files), list(fresh.used), fresh.answers
        if old and old.answers and not answers:
            files = {name: stored for name, stored in files.items() if not is_sheet(name)}
            files |= {name: old.files[name] for name in old.used if is_sheet(name)}
            used, answers = [*used, *filter(is_sheet, old.used)], old.answers
        elif old and not fresh.has_script:
            files |= {name: old.files[name] for name in old.used if not is_sheet(name)}
            used += [name for name in old.used if not is_sheet(name)]
        earlier: Files = {}
        for attempt in reversed(attempts):
            taken = set(map(base_name, (*files, *earlier)))
            earlier |= {
                name: stored for name, stored in attempt.files.items() if base_name(name) not in taken
            }
        needed = self._context.with_needs(used, earlier | files)
        files |= {name: earlier[name] for name in needed if name not in files}
        return copy_with(fresh, files=files, used=needed, answers=answers)

    def _rivals(self, old: Work, work: Work, letter: Letter) -> Iterator[Work]:
        """The alternatives to offer the instructor now that `work` has replaced `old`."""
        new, context = letter.delivery, self._context
        if work.attempt is not new:
            if letter.cover.is_forward:  # an old message may be forwarded only to show that it was sent
                yield old
        elif work.free_form and work.has_script and old.has_script and not letter.cover.says_replaces:
            is_worse = work.share is None or old.share is None or work.share < old.share
            if (
                is_worse
                and work.evidence < Certainty.PROVED
                and not is_near(old.attempt, new, self._deadline)
                and context.likeness(old, work) < SAME_SCRIPT
            ):
                yield old
            elif work.share != 1 and _are_numbered_parts(old, work):
                yield _patched(old, new, new.files)

    def _put_aside(self, delivery: Delivery, reason: str, group: _MailGroup | None) -> None:
        source = group.latest.origin.source if group else ""
        self._set_aside.append(
            SetAside(delivery.origin, reason, tuple(delivery.notes), source, tuple(delivery.students))
        )


def _patched(old: Work, new: Delivery, names: Iterable[str]) -> Work:
    """`old` with these files of `new`, each replacing the file of the same name if there is one."""
    places = {base_name(name): name for name in old.files}
    patch = {
        name if name in old.files else places.get(base_name(name), name): new.files[name] for name in names
    }
    used = tuple(dict.fromkeys((*old.used, *patch)))
    return copy_with(old, attempt=new, files=old.files | patch, used=used)


def _are_numbered_parts(old: Work, new: Work) -> bool:
    """Whether the scripts have different numbered names. `v0.py` then `v1.py` may be two versions, or two
    parts.
    """
    before, after = (set(map(base_name, filter(is_script, work.used))) for work in (old, new))
    return before.isdisjoint(after) and all(re.search(r"\d", name) for name in before | after)
