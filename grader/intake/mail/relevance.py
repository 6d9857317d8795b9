"""Separates this assignment's mail from the rest of a term's inbox.

This happens before groups are formed, since they change from one assignment to the next. A message is judged
by what its own files show, then against the same people's other messages, and last against the class's mail.
"""

from bisect import bisect
from collections.abc import Collection, Sequence
from datetime import datetime
from math import inf

from grader.intake.delivery import Certainty, Delivery, IntakeContext, Work, base_name
from grader.intake.mail.letters import Letter, MessageKey, message_key
from grader.intake.mail.wording import numbered_assignment, topic
from grader.model.scripts import is_script
from grader.model.submission import SetAside

_DAY = 86_400
NEAR = 5 * _DAY  # shorter than the gap between two weekly assignments
_FAR = 10 * _DAY  # from all the class's mail and from the deadline
# Shares of lines in common. The next lab often starts from this one's script, so a much later message needs
# the higher one.
_SIMILAR, SAME_SCRIPT = 0.5, 0.8


def is_near(earlier: Delivery, later: Delivery, deadline: datetime | None) -> bool:
    """Whether the time alone makes it likely that both are for the same assignment."""
    in_time = deadline is not None and earlier.time <= later.time <= deadline.timestamp()
    return in_time or abs(later.time - earlier.time) <= NEAR


class Relevance:
    def __init__(
        self, context: IntakeContext, deadline: datetime | None, graded: Collection[MessageKey], trusted: bool
    ) -> None:
        """`graded` are the messages that earlier runs counted. `trusted` means that options already selected
        this assignment's mail.
        """
        self._context, self._deadline, self._graded, self._trusted = context, deadline, graded, trusted

    def sift(self, letters: Sequence[Letter], wanted: Collection[str]) -> tuple[list[Letter], list[SetAside]]:
        """Splits the letters into those for this assignment, each left with only its relevant `work`, and the
        others. Those whose source is `wanted` are for this one.
        """
        carriers = [letter for letter in letters if self._context.has_work(letter.delivery)]
        mates = self._mates(carriers)
        for letter in carriers:
            if any(self._is_sequel(letter, mate.delivery) for mate in mates[letter]):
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
            elif evidence[letter] < Certainty.NAMED:
                unsure.append(letter)
                work |= {id: each for id, each in delivery.work.items() if not each.renamed}
        brought = {each: each.delivery.work for each in letters if each.delivery.origin.source in wanted}
        for letter, (work, rivals) in sorted_work.items():
            letter.delivery.work, letter.rivals = work, rivals
        sure = [
            each.delivery for each in carriers if evidence[each] >= Certainty.NAMED and each not in dropped
        ]
        strays = set() if self._trusted else self._strays(unsure, sure, [each.delivery for each in dropped])
        for letter, work in brought.items():  # only now, so that it changes nothing for other students
            letter.delivery.work, letter.rivals, letter.in_doubt = _as_certain(work), {}, False
        dropped, strays = dropped - brought.keys(), strays - brought.keys()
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
        """For each letter, the letters to compare it with: its sender's, and its partners' from another
        period.

        A partner's mail of the same days is left out. It may be another group's work for the same assignment,
        which is a conflict for the instructor to settle.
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

    def _is_sequel(self, letter: Letter, earlier: Delivery) -> bool:
        """Whether this is a later assignment that builds on this one's script, as `TP 4` may on `TP 3`. It
        comes later and scores no better.
        """
        later = letter.delivery
        shared = [(earlier.work[id], later.work[id]) for id in earlier.work.keys() & later.work.keys()]
        if later.time < earlier.time or is_near(earlier, later, self._deadline) or not shared:
            return False
        if any(old.evidence < Certainty.PROVED or (new.share or 0) > (old.share or 0) for old, new in shared):
            return False
        before, after = (numbered_assignment(each.origin.subject) for each in (earlier, later))
        if before and after:
            return before != after
        return not (later.hinted or letter.cover.says_replaces) and all(
            new.free_form and new.share is not None and self._context.likeness(old, new) < SAME_SCRIPT
            for old, new in shared
        )

    def _sort_work(self, letter: Letter, mates: Sequence[Letter]) -> tuple[dict[str, Work], dict[str, Work]]:
        """Splits a letter's work into what counts, and what is only offered to the instructor as an
        alternative.
        """
        delivery, counted, rivals = letter.delivery, {}, {}
        for id, work in delivery.work.items():
            others = [mate.delivery.work[id] for mate in mates if id in mate.delivery.work]
            if delivery.foreign and (work.evidence < Certainty.NAMED or self._rides_along(work, others)):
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
                (near and work.evidence == Certainty.NAMED)
                or any(self._is_version(work, other) for other in surer)
                or (work.free_form and self._supplements(letter, mates))
            ):
                counted[id] = work
            elif self._may_replace(letter, work, surer, near):
                rivals[id] = work
        return counted, rivals

    def _rides_along(self, work: Work, others: Sequence[Work]) -> bool:
        """Whether this is an earlier assignment's file that was attached again, unchanged, with a later
        one's.
        """
        earlier = [other for other in others if other.attempt.time < work.attempt.time]
        earlier = [
            each
            for each in earlier
            if not each.attempt.foreign or work.attempt.time - each.attempt.time > NEAR
        ]
        return self._context.content(work) in map(self._context.content, earlier)

    def _is_version(self, work: Work, surer: Work) -> bool:
        """Whether `work` is a version of the `surer` work. Not if it is much earlier and from another group:
        that was for an earlier assignment.
        """
        ours, theirs = work.attempt, surer.attempt
        is_earlier_assignment = theirs.time - ours.time > NEAR and set(ours.students) != set(theirs.students)
        least = _SIMILAR if ours.time < theirs.time or is_near(theirs, ours, self._deadline) else SAME_SCRIPT
        return not (ours.foreign or is_earlier_assignment) and self._context.likeness(work, surer) >= least

    def _may_replace(self, letter: Letter, work: Work, surer: Sequence[Work], near: Sequence[Work]) -> bool:
        """Whether work with weaker evidence than the `surer` ones may still count. `near` are those of them
        that are close in time.
        """
        if not near:
            if work.evidence == Certainty.NAMED and work.share != 0:
                return True
            return bool(work.evidence) and all(
                work.attempt.time > other.attempt.time
                and (
                    (work.share or 0) > (other.share or 0) or self._context.likeness(work, other) >= _SIMILAR
                )
                for other in surer
            )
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
            is_one_file_of_it = set(map(base_name, own.files)) < set(
                map(base_name, filter(is_script, other.files))
            )
            lacking = [name for name in other.files if base_name(name) not in map(base_name, own.files)]
            if abs(other.time - own.time) <= NEAR and (
                supplied
                or is_one_file_of_it
                or context.needed(context.scripts(own.files), lacking)
                or (letter if own.time > other.time else mate).cover.says_forgotten
            ):
                return True
        return False

    def _strays(
        self, letters: Sequence[Letter], sure: Sequence[Delivery], other: Sequence[Delivery]
    ) -> set[Letter]:
        """Which letters to drop, among those with weak evidence whose authors sent nothing better.

        Each may be poor work for this assignment, or work for another. What the rest of the class sent in the
        same days, or under the same names, shows which is likelier. Letters that are kept despite a doubt are
        marked `in_doubt`.
        """
        deadline = [self._deadline.timestamp()] if self._deadline else []
        ours = sorted([*(each.time for each in sure), *deadline])
        # A stray file among the assignment's own mail does not make it an inbox of several assignments.
        other = [each for each in other if each.foreign or _gap(each.time, ours) > NEAR / 2]
        theirs = sorted(each.time for each in other)
        labels = {label for each in other for label in _labels(each)}
        labels -= {label for each in sure for label in _labels(each)}

        def is_unlikely(delivery: Delivery) -> bool:
            gap = _gap(delivery.time, ours) if sure and delivery.time else 0
            if not other:
                return gap > _FAR and not _evidence(delivery)
            is_among_others = gap > max(NEAR / 2, _gap(delivery.time, theirs))
            return gap > _FAR or is_among_others or not labels.isdisjoint(_labels(delivery))

        unlikely = {letter for letter in letters if is_unlikely(letter.delivery)}
        covered = {s.key for each in letters if each not in unlikely for s in each.delivery.students}
        strays = set()
        for letter in letters:
            delivery = letter.delivery
            is_spare = not _evidence(delivery) or any(student.key in covered for student in delivery.students)
            if other and letter in unlikely and is_spare and message_key(delivery.origin) not in self._graded:
                strays.add(letter)
            else:
                letter.in_doubt = letter in unlikely or bool(other and not _evidence(delivery))
        return strays


def _as_certain(found: dict[str, Work]) -> dict[str, Work]:
    """The work in a message that the instructor brought back."""
    # A script of unknown name is tried as each missing program, and is at most one of them.
    is_alone = len(found) == 1
    work = {id: each for id, each in found.items() if is_alone or each.evidence or not each.renamed}
    for each in work.values():
        each.evidence = Certainty.PROVED
    return work


def _gap(time: float, times: Sequence[float]) -> float:
    """The distance to the nearest of `times`, which are sorted."""
    at = bisect(times, time)
    return min((abs(each - time) for each in times[max(0, at - 1) : at + 1]), default=inf)


def _evidence(delivery: Delivery) -> Certainty:
    least = Certainty.HINTED if delivery.hinted else Certainty.NONE
    return max((least, *(work.evidence for work in delivery.work.values())))


def _sent_names(work: Work) -> tuple[str, ...]:
    return work.renamed[:1] if work.renamed else work.used


def _labels(delivery: Delivery) -> set[str]:
    """A message's subject and file names, which the messages of one assignment tend to share."""
    return {topic(delivery.origin.subject), *map(base_name, delivery.files)} - {""}
