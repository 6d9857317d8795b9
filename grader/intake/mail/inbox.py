"""Sorts all the messages of a run. Each one ends up graded, or set aside with its reason."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from grader.intake import limits
from grader.intake.delivery import Delivery, IntakeContext, Spooled, distinct
from grader.intake.mail.attempts import Attempts
from grader.intake.mail.letters import Letter, open_message
from grader.intake.mail.stores import RawMessage
from grader.intake.roster import Roster
from grader.model.messages import say
from grader.model.submission import SetAside, Student


class Inbox:
    def __init__(self, context: IntakeContext, instructors: Collection[str]) -> None:
        self._context = context
        self.instructors = set(instructors)  # `sort` adds those whom the mailbox reveals
        self._envelopes: list[Letter] = []
        # What a forward means depends on who the instructors are, so it is opened again once that is known.
        self._forwards: list[tuple[RawMessage, dict[str, Spooled]]] = []
        self._letters: list[Letter] = []
        self._by_source: dict[str, list[Letter]] = {}
        self._set_aside: list[SetAside] = []

    def add(self, raw: RawMessage) -> None:
        items = list(open_message(raw, self._context, self.instructors))
        letters = [item for item in items if isinstance(item, Letter)]
        self._envelopes += letters
        if any(letter.is_forward for letter in letters):
            self._forwards.append((raw._replace(data=b""), self._context.spool.put({"": raw.data})))
        else:
            self._take(items)

    def sort(self) -> tuple[list[Delivery], list[SetAside]]:
        roster = self._context.roster
        self.instructors |= likely_instructors(self._envelopes, roster)
        for raw, stored in self._forwards:
            whole = raw._replace(data=self._context.spool.get(stored)[""])
            self._take(open_message(whole, self._context, self.instructors))
        letters = []
        for letter in self._letters:
            if letter.sender.email in self.instructors:
                self._set_aside.append(SetAside(letter.delivery.origin, "from-instructor"))
            else:
                find_members(letter, roster, self.instructors)
                letters.append(letter)
        with_work = (letter.delivery for letter in letters if self._context.has_work(letter.delivery))
        involved = {a for work in with_work for a in (work.origin.sender, *(s.email for s in work.students))}
        attempts = Attempts(self._context)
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
        roster, obstacle = self._context.roster, letter.delivery.obstacle
        if roster.recognise(letter.sender) or obstacle not in ("", "link"):
            return True
        return letter.says_work_enclosed and (bool(obstacle) or not (roster or letter.delivery.files))


def _arrival(letter: Letter) -> float:
    return _stamp(letter.delivery.origin.received)


def _stamp(time: datetime | None) -> float:
    """What has no date comes first, so that it replaces nothing."""
    return time.timestamp() if time else 0


def likely_instructors(letters: Sequence[Letter], roster: Roster) -> set[str]:
    """The addresses that many different people write to. A platform's roster may list them too."""
    written, copied = (
        Counter(
            address
            for sender, address in {
                (each.sender.email, p.email) for each in letters for p in each.envelopes[0][n]
            }
            if address != sender
        )
        for n in (0, 1)
    )
    most = max(written.values(), default=0)
    # A group writes to its own members too, so a few writers prove nothing unless nobody has more.
    found = {address for address, count in written.items() if count > 3 and 2 * count > most}
    found |= {
        address
        for address, count in (written + copied).items()
        if not roster.at(address) and (count > limits.GROUP_SIZE or written[address] >= max(2, min(3, most)))
    }
    # Failing that, whoever forwards mail to themselves owns the mailbox.
    return found or {
        letter.sender.email
        for letter in letters
        if letter.is_forward
        and [person.email for person in letter.envelopes[0][0]] == [letter.sender.email]
        and not roster.at(letter.sender.email)
    }


def find_members(letter: Letter, roster: Roster, instructors: Collection[str]) -> None:
    """Sets the delivery's students, the sender first."""
    delivery, sender = letter.delivery, letter.sender
    named: list[Student] = list(letter.forwards)
    for to, cc in letter.envelopes:
        addressed = any(person.email in instructors for person in (*to, *cc))
        # With no instructor in sight, the first addressee is one: unknown, or mistyped.
        named += [*to[0 if addressed or (to and roster.at(to[0].email)) else 1 :], *cc]
    named = [p for p in distinct(named) if p.email not in instructors and p.email != sender.email]
    if roster:
        if strangers := tuple(person.email for person in named if not roster.recognise(person)):
            delivery.remarks.append(say("mail.strangers", count=len(strangers), addresses=strangers[:5]))
        named = list(filter(None, map(roster.recognise, named)))
    others = distinct([*named, *delivery.authors])
    if len(others) > limits.GROUP_SIZE:
        delivery.remarks.append(say("mail.crowd", count=len(others)))
        others = delivery.authors[: limits.GROUP_SIZE]
    student = roster.recognise(sender)
    if student and not roster.at(sender.email):
        delivery.remarks.append(say("mail.by-name", address=sender.email, name=student.name))
    elif roster and not student:
        delivery.remarks.append(say("mail.unknown-sender", address=sender.email))
    passes_on = not student and any(roster.at(person.email) for person in letter.forwards)
    delivery.students = distinct(others if passes_on and others else [student or sender, *others])
