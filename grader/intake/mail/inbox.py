"""Sorts all the messages of a run. Each one ends up graded, or set aside with its reason."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from grader.intake import limits
from grader.intake.delivery import Delivery, IntakeContext, Spooled, distinct
from grader.intake.handin import Handin
from grader.intake.mail.attempts import Attempts
from grader.intake.mail.letters import Letter, MessageKey, message_key, open_message
from grader.intake.mail.relevance import Relevance
from grader.intake.mail.stores import RawMessage
from grader.intake.mail.wording import mentions
from grader.intake.roster import Roster
from grader.model.messages import say
from grader.model.submission import Origin, SetAside, Student
from grader.model.text import spelling


@dataclass(frozen=True)
class MailFilter:
    """`--subject`, `--since` and `--until`, and the messages that count whatever they seem to be for."""

    subjects: Sequence[str] = ()
    since: datetime | None = None
    until: datetime | None = None
    wanted: Collection[str] = ()  # the sources of the messages that the instructor brought back

    def admits(self, origin: Origin) -> bool:
        time = origin.received
        if time and ((self.since and time < self.since) or (self.until and time > self.until)):
            return False
        subject, wanted = spelling(origin.subject), list(map(spelling, self.subjects))
        # Part of a word is enough, but `TP 1` is not `TP 10`.
        parts = (name.strip() if not name[-2].isdigit() else name.lstrip() for name in wanted)
        return not wanted or mentions(subject, wanted) or any(part in subject for part in parts)


class Inbox:
    """Sorts a run's mail. Call `add` for every message, `open_forwards`, `add_letter` for mail kept from
    earlier runs, then `sort`.
    """

    def __init__(
        self,
        context: IntakeContext,
        instructors: Collection[str],
        only: MailFilter,
        deadline: datetime | None,
    ) -> None:
        self._context, self._only, self._deadline = context, only, deadline
        self.instructors = set(instructors)  # `open_forwards` adds those whom the mailbox reveals
        self.letters: list[Letter] = []
        self._envelopes: list[Letter] = []
        # What a forward means depends on who the instructors are, so it is opened again once that is known.
        self._forwards: list[tuple[RawMessage, Spooled]] = []
        self._by_key: dict[MessageKey, list[Delivery]] = {}
        self._sources: Counter[str] = Counter()
        self._set_aside: list[SetAside] = []

    def add(self, raw: RawMessage) -> None:
        items = list(open_message(raw, self._context, self.instructors))
        letters = [item for item in items if isinstance(item, Letter)]
        self._envelopes += letters
        if any(letter.cover.is_forward for letter in letters):
            self._forwards.append((raw._replace(data=b""), self._context.spool.put({"": raw.data})[""]))
        else:
            self._take(items)

    def open_forwards(self, likely: Iterable[str]) -> None:
        """Finds the instructors, then opens the forwarded messages. `likely` are the instructors whom earlier
        runs found.
        """
        roster = self._context.roster
        self.instructors |= likely_instructors(self._envelopes, roster)
        self.instructors.update(address for address in likely if not roster.at(address))
        for raw, stored in self._forwards:
            whole = raw._replace(data=self._context.spool.read(stored))
            self._take(open_message(whole, self._context, self.instructors))

    def has(self, origin: Origin, digests: Mapping[str, str]) -> bool:
        """Whether it has read this message, whose files have these digests."""
        return any(
            other.origin.received == origin.received or _digests(other) == digests
            for other in self._by_key.get(message_key(origin), ())
        )

    def add_letter(self, letter: Letter) -> None:
        """Adds a message unless it is a duplicate. That takes equal files too, since programs reuse
        Message-IDs and senders can choose them.
        """
        delivery = letter.delivery
        namesakes = self._by_key.setdefault(message_key(delivery.origin), [])
        if twin := next((other for other in namesakes if other.files == delivery.files), None):
            self._set_aside.append(SetAside(delivery.origin, "duplicate", (), twin.origin.source))
            return
        source = delivery.origin.source
        self._sources[source] += 1
        if self._sources[source] > 1:
            delivery.origin = replace(delivery.origin, source=f"{source}#{self._sources[source]}")
        namesakes.append(delivery)
        self.letters.append(letter)

    def sort(
        self, unmailed: Sequence[Delivery], graded: Collection[MessageKey]
    ) -> tuple[list[Handin], list[SetAside]]:
        """Groups the mail into hand-ins. `unmailed` are deliveries from other sources, recognised in the same
        pass over the workers.
        """
        context, only = self._context, self._only
        letters = self._from_students()
        context.topic.recognise([*unmailed, *(letter.delivery for letter in letters)], context)
        trusted = bool(only.subjects or (only.since and only.until))
        letters, others = Relevance(context, self._deadline, graded, trusted).sift(letters, only.wanted)
        attempts = Attempts(context, self._deadline)
        for letter in sorted(letters, key=lambda letter: letter.delivery.time):
            attempts.add(letter)
        set_aside = []
        for item in self._set_aside:
            # Moving a message leaves a deleted copy behind.
            if item.reason == "deleted" and message_key(item.origin) in self._by_key:
                continue
            if item.is_unread_work and item.origin.sender and not only.admits(item.origin):
                item = SetAside(item.origin, "filtered")
            elif item.is_unread_work and item.origin.sender:
                attempts.add_unread(Delivery("", item.origin, notes=list(item.details)))
            set_aside.append(item)
        handins, replaced = attempts.finish()
        return handins, sorted([*set_aside, *others, *replaced], key=_arrival)

    def _from_students(self) -> list[Letter]:
        """The students' messages, with their members found. The other messages are set aside."""
        letters = []
        for letter in self.letters:
            if letter.cover.sender.email in self.instructors:
                self._set_aside.append(SetAside(letter.delivery.origin, "from-instructor"))
            elif not self._only.admits(letter.delivery.origin):
                self._set_aside.append(SetAside(letter.delivery.origin, "filtered"))
            else:
                find_members(letter, self._context.roster, self.instructors)
                letters.append(letter)
        with_work = (letter.delivery for letter in letters if self._context.has_work(letter.delivery))
        involved = {a for work in with_work for a in (work.origin.sender, *(s.email for s in work.students))}
        strangers = {
            each
            for each in letters
            if each.cover.sender.email not in involved and not self._seems_a_student(each)
        }
        self._set_aside += [
            SetAside(each.delivery.origin, "unrelated") for each in letters if each in strangers
        ]
        return [letter for letter in letters if letter not in strangers]

    def _take(self, items: Iterable[Letter | SetAside]) -> None:
        for item in items:
            if isinstance(item, SetAside):
                self._set_aside.append(item)
            else:
                self.add_letter(item)

    def _seems_a_student(self, letter: Letter) -> bool:
        roster, obstacle = self._context.roster, letter.delivery.obstacle
        if roster.recognise(letter.cover.sender) or obstacle not in ("", "link"):
            return True
        return letter.cover.says_work_enclosed and (bool(obstacle) or not (roster or letter.delivery.files))


def _arrival(item: SetAside) -> float:
    return item.origin.received.timestamp() if item.origin.received else 0


def _digests(delivery: Delivery) -> dict[str, str]:
    return {name: stored.digest for name, stored in delivery.files.items()}


def likely_instructors(letters: Sequence[Letter], roster: Roster) -> set[str]:
    """The addresses that many different people write to. A platform's roster may list them too."""
    written, copied = (
        Counter(
            address
            for sender, address in {
                (each.cover.sender.email, p.email) for each in letters for p in each.cover.envelopes[0][n]
            }
            if address != sender
        )
        for n in (0, 1)
    )
    most = max(written.values(), default=0)
    # Group members write to each other too, so a few senders prove nothing unless nobody has more.
    found = {address for address, count in written.items() if count > 3 and 2 * count > most}
    found |= {
        address
        for address, count in (written + copied).items()
        if not roster.at(address) and (count > limits.GROUP_SIZE or written[address] >= max(2, min(3, most)))
    }
    # Failing that, whoever forwards mail to themselves owns the mailbox.
    return found or {
        letter.cover.sender.email
        for letter in letters
        if letter.cover.is_forward
        and [person.email for person in letter.cover.envelopes[0][0]] == [letter.cover.sender.email]
        and not roster.at(letter.cover.sender.email)
    }


def find_members(letter: Letter, roster: Roster, instructors: Collection[str]) -> None:
    """Sets the delivery's students, the sender first."""
    delivery, sender = letter.delivery, letter.cover.sender
    named: list[Student] = list(letter.cover.forwards)
    for to, cc in letter.cover.envelopes:
        addressed = any(person.email in instructors for person in (*to, *cc))
        # If no known instructor is addressed, assume that the first addressee is one: unknown to us, or
        # mistyped.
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
    passes_on = not student and any(roster.at(person.email) for person in letter.cover.forwards)
    delivery.students = distinct(others if passes_on and others else [student or sender, *others])
