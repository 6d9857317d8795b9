"""Follows each group through its messages, in the order of their arrival.

Only a member can replace a group's work, and only with the whole group. Anything else makes a second group,
which the instructor then sees as a conflict: so naming a classmate takes nothing from them.
"""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.intake.delivery import Delivery, IntakeContext, distinct
from grader.intake.mail.letters import PASTED, Letter
from grader.model.messages import say
from grader.model.scripts import Script, is_notebook, is_script, scripts_in
from grader.model.submission import SetAside

_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+\.?(\w+)|import[ \t]+([\w \t,]+))", re.MULTILINE)


@dataclass(eq=False)
class _Group:
    work: Delivery
    senders: set[str]  # the keys of those who have written for it

    @property
    def members(self) -> set[str]:
        return {student.key for student in self.work.students}

    @property
    def message_ids(self) -> set[str]:
        return {origin.message_id for origin in (*self.work.earlier, self.work.origin)}


class Attempts:
    def __init__(self, context: IntakeContext) -> None:
        self._context = context
        self._groups: dict[_Group, None] = {}
        self._by_person: dict[str, dict[_Group, None]] = {}
        # Messages that brought no work, by each person in them, with their index in `set_aside`.
        self._empty: dict[str, list[tuple[Letter, int]]] = {}
        self.set_aside: list[SetAside] = []

    @property
    def latest(self) -> list[Delivery]:
        return [group.work for group in self._groups]

    def add(self, letter: Letter) -> None:
        new, sender = letter.delivery, self._sender(letter)
        if not self._context.has_work(new):
            self._add_empty(letter, sender)
            return
        self._inherit(letter, sender)
        groups = self._replaceable(letter, sender)
        if not groups:
            new.name = "_".join(sorted(s.email.partition("@")[0] or s.name for s in new.students)[:3])
            self._file(_Group(new, {sender}))
        elif self._is_fragment(new, groups[-1].work):
            self._set_aside(new, "fragment", groups[-1].work)
        else:
            self._succeed(groups, letter, self._completes(letter, groups[-1].work))

    def _sender(self, letter: Letter) -> str:
        """Only an address gives authority: anyone can type a classmate's name beside their own."""
        student = self._context.roster.at(letter.sender.email)
        return student.key if student else letter.sender.email

    def _add_empty(self, letter: Letter, sender: str) -> None:
        new = letter.delivery
        group = next(reversed(self._replaceable(letter, sender)), None)
        if group and new.files and self._completes(letter, group.work):
            self._succeed([group], letter, completes=True)
            return
        for key in {sender, *(student.key for student in new.students[1:])}:
            self._empty.setdefault(key, []).append((letter, len(self.set_aside)))
        self._set_aside(new, new.obstacle or "no-script", group.work if group else None)
        if group and (new.obstacle or letter.says_replaces or letter.says_work_enclosed):
            group.work.remarks.append(say("mail.later-empty", subject=new.origin.subject))

    def _inherit(self, letter: Letter, sender: str) -> None:
        """After "oops, with the attachment", the partner is named only in the first message."""
        new = letter.delivery
        for empty, index in reversed(self._empty.pop(sender, [])):
            origin = empty.delivery.origin
            follows = origin.message_id in new.origin.references
            if self._sender(empty) == sender:
                self.set_aside[index] = replace(self.set_aside[index], submission=new.origin.source)
                follows |= _topic(origin.subject) == _topic(new.origin.subject)
                follows |= empty.says_work_enclosed or bool(empty.delivery.obstacle)
            if follows and len(new.students) == 1:
                new.students = distinct([*new.students, *empty.delivery.students])

    def _replaceable(self, letter: Letter, sender: str) -> list[_Group]:
        """The groups that this message speaks for, oldest first."""
        new = letter.delivery
        members = {student.key for student in new.students}
        own = list(self._by_person.get(sender, ()))
        if whole := [group for group in own if group.members <= members]:
            return whole
        # The partner was left out of Cc this time, unless the header no longer names them either.
        authors = {student.key for student in new.authors}
        return [
            group
            for group in own
            if members < group.members
            and (sender in group.senders or not group.message_ids.isdisjoint(new.origin.references))
            and not (authors and {student.key for student in group.work.authors} - members)
        ][-1:]

    def _is_fragment(self, new: Delivery, old: Delivery) -> bool:
        """A few lines pasted in a question must not replace a whole script."""
        size = sum(
            stored.size for name, stored in old.files.items() if is_script(name) and not is_notebook(name)
        )
        return new.sent_as.get(PASTED) == "" and 2 * new.files[PASTED].size < size

    def _completes(self, letter: Letter, old: Delivery) -> bool:
        """Whether the message only supplies files that the attempt lacked."""
        new = letter.delivery
        wanted = {_base(name) for name in new.files if self._context.is_work(name)} or set(
            map(_base, new.files)
        )
        if not wanted.isdisjoint(map(_base, old.files)) or PASTED in (*new.files, *old.files):
            return False
        before, after = self._scripts(old), self._scripts(new)
        if not after:
            needed = any(name in script.source.lower() for name in wanted for script in before)
            return needed or letter.says_forgotten or (bool(before) and self._context.has_work(new))
        lacked = _imports(before) & {script.module for script in after}
        leans = _imports(after) & {script.module for script in before}
        return not before or bool(lacked or leans) or letter.says_forgotten

    def _succeed(self, groups: list[_Group], letter: Letter, completes: bool) -> None:
        old, new, sender = groups[-1].work, letter.delivery, self._sender(letter)
        dropped = tuple(filter(is_script, sorted(old.files.keys() - new.files.keys())))
        members = distinct([*new.students, *(s for group in groups for s in group.work.students)])
        if kept := tuple(student.name or student.email for student in members[len(new.students) :]):
            new.remarks.append(say("mail.kept-members", names=kept))
        if completes:
            new.remarks += [*old.remarks, say("mail.completed", files=tuple(new.files))]
            new.files, new.sent_as = old.files | new.files, old.sent_as | new.sent_as
            new.notes, new.authors = old.notes + new.notes, distinct([*old.authors, *new.authors])
        elif dropped and (len(old.files) > len(new.files) or not letter.says_replaces):
            new.remarks.append(say("mail.dropped", count=len(dropped), files=dropped[:5]))
        new.name, new.students = groups[0].work.name, members
        for group in groups:
            new.earlier += [*group.work.earlier, group.work.origin]
            self._set_aside(group.work, "completed" if completes and group.work is old else "superseded", new)
            del self._groups[group]
            for key in group.members | group.senders:
                del self._by_person[key][group]
        self._file(_Group(new, {sender}.union(*(group.senders for group in groups))))

    def _file(self, group: _Group) -> None:
        self._groups[group] = None
        for key in group.members | group.senders:
            self._by_person.setdefault(key, {})[group] = None

    def _set_aside(self, delivery: Delivery, reason: str, standing: Delivery | None) -> None:
        source = standing.origin.source if standing else ""
        self.set_aside.append(
            SetAside(delivery.origin, reason, tuple(delivery.notes), source, tuple(delivery.students))
        )

    def _scripts(self, delivery: Delivery) -> tuple[Script, ...]:
        return scripts_in(
            self._context.spool.get({n: stored for n, stored in delivery.files.items() if is_script(n)})
        )


def _imports(scripts: tuple[Script, ...]) -> set[str]:
    """The modules that the scripts import and do not themselves supply."""
    clauses = (a or b for script in scripts for a, b in _IMPORT.findall(script.source))
    names = {part.split()[0] for clause in clauses for part in clause.split(",") if part.strip()}
    return names - {script.module for script in scripts}


def _base(name: str) -> str:
    return PurePosixPath(name).name.lower().removesuffix(".txt")


def _topic(subject: str) -> str:
    return re.sub(r"^(\s*(re|fwd?|tr)\s*:)*", "", subject.lower()).strip()
