"""Works out the group behind a message."""

from collections import Counter
from collections.abc import Collection, Sequence

from grader.intake import limits
from grader.intake.delivery import distinct
from grader.intake.mail.letters import Letter
from grader.intake.roster import Roster
from grader.model.messages import say
from grader.model.submission import Student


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
