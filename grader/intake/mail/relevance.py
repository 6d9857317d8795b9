"""Tells this assignment's mail from the rest of a term's inbox.

It comes before the groups are formed, since they change from one assignment to the next. A message is judged
by what its own files show, then against the other messages of the same people, and last against the class.
"""

from bisect import bisect
from collections.abc import Collection, Sequence
from datetime import datetime

from grader.intake.delivery import Delivery, Evidence, IntakeContext, Work, base_name
from grader.intake.mail.letters import Letter, MessageKey, message_key
from grader.intake.mail.wording import numbered_assignment, topic
from grader.model.submission import SetAside

_DAY = 86_400
NEAR = 5 * _DAY  # less than from one weekly assignment to the next
_FAR = 10 * _DAY  # from all the class's mail and from the deadline


def is_near(earlier: Delivery, later: Delivery, deadline: datetime | None) -> bool:
    """Whether the time alone makes it likely that both are for the same assignment."""
    in_time = deadline is not None and earlier.time <= later.time <= deadline.timestamp()
    return in_time or abs(later.time - earlier.time) <= NEAR


class Relevance:
    def __init__(
        self, context: IntakeContext, deadline: datetime | None, graded: Collection[MessageKey], trusted: bool
    ) -> None:
        """`graded` are the messages that earlier runs counted. `trusted` mail was picked by options."""
        self._context, self._deadline, self._graded, self._trusted = context, deadline, graded, trusted

    def sift(self, letters: Sequence[Letter]) -> tuple[list[Letter], list[SetAside]]:
        """The letters that concern the assignment, each left with only its own `work`, and the others."""
        carriers = [letter for letter in letters if self._context.has_work(letter.delivery)]
        mates = self._mates(carriers)
        for letter in carriers:
            if any(self._is_sequel(letter.delivery, mate.delivery) for mate in mates[letter]):
                letter.delivery.mark_foreign()
        evidence = {letter: _evidence(letter.delivery) for letter in carriers}
        # All are sorted before any is changed, since each is compared with the others.
        sorted_work = {letter: self._sort_work(letter, mates[letter]) for letter in carriers}
        dropped = {letter for letter in letters if letter.delivery.foreign and letter not in evidence}
        unsure = []
        for letter, (work, rivals) in sorted_work.items():
            delivery = letter.delivery
            if rivals or (not delivery.foreign and self._supplements(letter, mates[letter])):
                continue
            if delivery.foreign or any(evidence[mate] > evidence[letter] for mate in mates[letter]):
                if not work:
                    dropped.add(letter)
            elif evidence[letter] < Evidence.NAMED:
                unsure.append(letter)
                work |= {id: each for id, each in delivery.work.items() if not each.renamed}
        for letter, (work, rivals) in sorted_work.items():
            letter.delivery.work, letter.rivals = work, rivals
        sure = [
            each.delivery for each in carriers if evidence[each] >= Evidence.NAMED and each not in dropped
        ]
        strays = set() if self._trusted else self._strays(unsure, sure, [each.delivery for each in dropped])
        # Students whose only mail is merely unrecognised show as "set aside" in the gradebook, not as absent.
        set_aside = [
            SetAside(
                each.delivery.origin,
                "other-assignment",
                students=tuple(each.delivery.students) if each in strays else (),
            )
            for each in letters
            if each in dropped or each in strays
        ]
        return [each for each in letters if each not in dropped and each not in strays], set_aside

    def _mates(self, letters: Sequence[Letter]) -> dict[Letter, list[Letter]]:
        """For each letter, those that it is compared with.

        They are its sender's, and its partners' from another time. A partner's mail of the same days is not:
        it may be another group's work for the same assignment, which is a conflict for the instructor.
        """
        by_person: dict[str, list[Letter]] = {}
        for letter in letters:
            for student in letter.delivery.students:
                by_person.setdefault(student.key, []).append(letter)
        mates: dict[Letter, list[Letter]] = {}
        for letter in letters:
            sender, *partners = (by_person[student.key] for student in letter.delivery.students)
            theirs = (each for mail in partners for each in mail)
            distant = (each for each in theirs if abs(each.delivery.time - letter.delivery.time) > NEAR)
            mates[letter] = [each for each in dict.fromkeys((*sender, *distant)) if each is not letter]
        return mates

    def _is_sequel(self, later: Delivery, earlier: Delivery) -> bool:
        """`TP 4` may build on the script of `TP 3`, and so pass for it. Their subjects tell them apart."""
        if later.time < earlier.time or is_near(earlier, later, self._deadline):
            return False
        before, after = (numbered_assignment(each.origin.subject) for each in (earlier, later))
        shared = [(earlier.work[id], later.work[id]) for id in earlier.work.keys() & later.work.keys()]
        is_no_better = all(
            old.evidence == Evidence.PROVED and (new.share or 0) <= (old.share or 0) for old, new in shared
        )
        return bool(before and after and shared) and before != after and is_no_better

    def _sort_work(self, letter: Letter, mates: Sequence[Letter]) -> tuple[dict[str, Work], dict[str, Work]]:
        """Its work that counts, and its work that the instructor may prefer to what the group sent before."""
        delivery, counted, rivals = letter.delivery, {}, {}
        for id, work in delivery.work.items():
            others = [mate.delivery.work[id] for mate in mates if id in mate.delivery.work]
            if delivery.foreign and (work.evidence < Evidence.NAMED or self._rides_along(work, others)):
                continue
            # A script adds to a sheet of answers, and does not compete with it.
            surer = [
                each
                for each in others
                if each.evidence > work.evidence and (each.has_script or not work.has_script)
            ]
            near = [other for other in surer if is_near(other.attempt, delivery, self._deadline)]
            if not surer:
                if work.evidence:
                    counted[id] = work
            elif (
                (near and work.evidence == Evidence.NAMED)
                or any(self._is_version(work, other) for other in surer)
                or (work.free_form and self._supplements(letter, mates))
            ):
                counted[id] = work
            elif self._may_replace(letter, work, near):
                rivals[id] = work
        return counted, rivals

    def _rides_along(self, work: Work, others: Sequence[Work]) -> bool:
        """Students attach last week's files again, unchanged, with this week's."""
        earlier = [other for other in others if other.attempt.time < work.attempt.time]
        earlier = [
            each
            for each in earlier
            if not each.attempt.foreign or work.attempt.time - each.attempt.time > NEAR
        ]
        return self._context.content(work) in map(self._context.content, earlier)

    def _is_version(self, work: Work, surer: Work) -> bool:
        """A script that grew out of another group's, long before, was theirs for an earlier assignment."""
        ours, theirs = work.attempt, surer.attempt
        is_earlier_assignment = theirs.time - ours.time > NEAR and set(ours.students) != set(theirs.students)
        return not (ours.foreign or is_earlier_assignment) and self._context.resembles(work, surer)

    def _may_replace(self, letter: Letter, work: Work, near: Sequence[Work]) -> bool:
        """For work that is less sure than an earlier one. `near` are those that are close to it in time."""
        if not near:
            return work.evidence == Evidence.NAMED and work.share != 0
        names = {base_name(name) for other in near for name in _sent_names(other)}
        same_name = not names.isdisjoint(map(base_name, _sent_names(work)))
        return bool(work.evidence) or same_name or (letter.cover.says_replaces and not work.renamed)

    def _supplements(self, letter: Letter, mates: Sequence[Letter]) -> bool:
        """Whether it is one part of a piece of work whose rest is in another message."""
        context, own = self._context, letter.delivery
        for mate in mates:
            other = mate.delivery
            if other.foreign:
                continue
            supplied = context.needed(context.scripts(other.files), own.files)
            if any(base_name(name) not in map(base_name, other.files) for name in supplied) and (
                other.time < own.time or other.time - own.time <= NEAR
            ):
                return True
            lacking = [name for name in other.files if base_name(name) not in map(base_name, own.files)]
            if abs(other.time - own.time) <= NEAR and (
                supplied
                or context.needed(context.scripts(own.files), lacking)
                or (letter if own.time > other.time else mate).cover.says_forgotten
            ):
                return True
        return False

    def _strays(
        self, letters: Sequence[Letter], sure: Sequence[Delivery], other: Sequence[Delivery]
    ) -> set[Letter]:
        """Those to drop, of the letters that show little sign and whose authors sent nothing better.

        They may be poor work for it, or work for another one. Those that are kept in doubt are marked so.
        """
        times = sorted(
            [each.time for each in sure] + ([self._deadline.timestamp()] if self._deadline else [])
        )
        labels = {label for each in other for label in _labels(each)}
        labels -= {label for each in sure for label in _labels(each)}
        strays = set()
        for letter in letters:
            delivery = letter.delivery
            at = bisect(times, delivery.time)
            gap = min((abs(time - delivery.time) for time in times[max(0, at - 1) : at + 1]), default=0)
            unlikely = (bool(sure and delivery.time) and gap > _FAR) or not labels.isdisjoint(
                _labels(delivery)
            )
            if _evidence(delivery):
                letter.in_doubt = unlikely
            elif unlikely and message_key(delivery.origin) not in self._graded:
                strays.add(letter)
            else:
                letter.in_doubt = unlikely or bool(other)
        return strays


def _evidence(delivery: Delivery) -> Evidence:
    least = Evidence.HINTED if delivery.hinted else Evidence.NONE
    return max((least, *(work.evidence for work in delivery.work.values())))


def _sent_names(work: Work) -> tuple[str, ...]:
    return work.renamed[:1] if work.renamed else work.used


def _labels(delivery: Delivery) -> set[str]:
    """What the messages of one assignment tend to share."""
    return {topic(delivery.origin.subject), *map(base_name, delivery.files)} - {""}
