"""Sorts all the messages of a run. Each one ends up graded, or set aside with its reason."""

from collections.abc import Collection, Iterable
from datetime import datetime

from msgspec.structs import replace

from grader.intake.delivery import Delivery, Desk
from grader.intake.mail.attempts import Attempts
from grader.intake.mail.letters import Letter, open_message
from grader.intake.mail.members import find_members, likely_instructors
from grader.intake.mail.stores import RawMessage
from grader.intake.spool import Stored
from grader.model.submission import SetAside


class Inbox:
    def __init__(self, desk: Desk, instructors: Collection[str]) -> None:
        self._desk = desk
        self.instructors = set(instructors)  # `sort` adds those whom the mailbox reveals
        self._envelopes: list[Letter] = []
        # What a forward means depends on who the instructors are, so it is opened again once that is known.
        self._forwards: list[tuple[RawMessage, dict[str, Stored]]] = []
        self._letters: list[Letter] = []
        self._by_source: dict[str, list[Letter]] = {}
        self._set_aside: list[SetAside] = []

    def add(self, raw: RawMessage) -> None:
        items = list(open_message(raw, self._desk, self.instructors))
        letters = [item for item in items if isinstance(item, Letter)]
        self._envelopes += letters
        if any(letter.is_forward for letter in letters):
            self._forwards.append((raw._replace(data=b""), self._desk.spool.put({"": raw.data})))
        else:
            self._take(items)

    def sort(self) -> tuple[list[Delivery], list[SetAside]]:
        roster = self._desk.roster
        self.instructors |= likely_instructors(self._envelopes, roster)
        for raw, stored in self._forwards:
            whole = raw._replace(data=self._desk.spool.get(stored)[""])
            self._take(open_message(whole, self._desk, self.instructors))
        letters = []
        for letter in self._letters:
            if letter.sender.email in self.instructors:
                self._set_aside.append(SetAside(letter.delivery.origin, "from-instructor"))
            else:
                find_members(letter, roster, self.instructors)
                letters.append(letter)
        with_work = (letter.delivery for letter in letters if self._desk.has_work(letter.delivery))
        involved = {a for work in with_work for a in (work.origin.sender, *(s.email for s in work.students))}
        attempts = Attempts(self._desk)
        for letter in sorted(letters, key=_arrival):
            if letter.sender.email in involved or self._seems_a_student(letter):
                attempts.add(letter)
            else:
                self._set_aside.append(SetAside(letter.delivery.origin, "unrelated"))
        set_aside = [*self._set_aside, *attempts.set_aside]
        return attempts.latest, sorted(set_aside, key=lambda item: _stamp(item.origin.received))

    def _take(self, items: Iterable[Letter | SetAside]) -> None:
        for item in items:
            if isinstance(item, SetAside):
                self._set_aside.append(item)
            else:
                self._add_letter(item)

    def _add_letter(self, letter: Letter) -> None:
        """A Message-ID proves nothing alone: programs reuse them, and a sender can choose theirs."""
        delivery = letter.delivery
        namesakes = self._by_source.setdefault(delivery.origin.source, [])
        for other in namesakes:
            if other.sender.email == letter.sender.email and other.delivery.files == delivery.files:
                self._set_aside.append(
                    SetAside(delivery.origin, "duplicate", (), other.delivery.origin.source)
                )
                return
        if namesakes:
            delivery.origin = replace(
                delivery.origin, source=f"{delivery.origin.source}#{len(namesakes) + 1}"
            )
        namesakes.append(letter)
        self._letters.append(letter)

    def _seems_a_student(self, letter: Letter) -> bool:
        roster, obstacle = self._desk.roster, letter.delivery.obstacle
        if roster.recognise(letter.sender) or obstacle not in ("", "link"):
            return True
        return letter.says_work_enclosed and (bool(obstacle) or not (roster or letter.delivery.files))


def _arrival(letter: Letter) -> float:
    return _stamp(letter.delivery.origin.received)


def _stamp(time: datetime | None) -> float:
    """What has no date comes first, so that it replaces nothing."""
    return time.timestamp() if time else 0
