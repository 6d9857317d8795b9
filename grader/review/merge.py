"""Brings in the marks that a colleague gave on a copy of the folder.

What only one side decided is kept, and so is what one side changed after the copy was made. Anything else on
which they differ is a disagreement, which a person settles.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.marks.apply import exercise_id
from grader.marks.decisions import (
    CHOOSE,
    DROPPED,
    GROUPS,
    MAIL,
    MISTAKES,
    NOT_FOR,
    PENALTY,
    RELEASE,
    Changes,
    Credit,
    Decision,
    Decisions,
    Drop,
    Key,
    Mark,
    Signed,
    WorkChoice,
    criterion_of_group,
)
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.reports import store
from grader.reports.marks_file import decisions_in, fingerprint, read_bytes
from grader.reports.publish import marks_of
from grader.review.actions import Action
from grader.review.session import MarkingSession, View

_EARLIER_WORK = "-"  # stands for a digest that is not known, but is not today's


@dataclass(frozen=True)
class OtherCopy:
    decisions: Decisions
    replaced: Collection[str] = ()  # fingerprints of what was changed or undone there
    given: Mapping[Key, str] = field(default_factory=dict)  # the work that each mark is about


class Disagreement(NamedTuple):
    key: Key
    ours: Decision | None
    theirs: Decision | None

    @property
    def id(self) -> str:
        """An id that changes with either side, so that an answer holds only while both stay as they are."""
        return fingerprint(self.key, self.ours) + fingerprint(self.key, self.theirs)


class MarksComparison(NamedTuple):
    taken: Changes
    disagreements: list[Disagreement]

    def changes(self, take_theirs: Mapping[str, bool]) -> Changes:
        """The changes to make. `take_theirs` holds the answers, by disagreement."""
        return {**self.taken, **{d.key: d.theirs for d in self.disagreements if take_theirs.get(d.id)}}


def read_copy(view: View, path: Path) -> OtherCopy:
    """`path` is an output folder, or only its `marks.yaml`."""
    if not path.is_dir():
        path.stat()  # raises if it is missing, which is not the same as holding no marks
        return from_file(view, read_bytes(path), str(path))
    ours, theirs = view.graded, store.require(path).results
    if theirs.assignment != ours.results.assignment:
        raise UserError(say("merge.other-assignment", folder=str(path), name=theirs.assignment))
    marks = marks_of(theirs, path)
    decisions = decisions_in(read_bytes(marks.path), str(marks.path), ours.marks.roll)
    for submission in theirs.submissions:
        if submission.id in decisions.rulings and (own := ours.submissions.get(submission.id)):
            people = [{student.key for student in each.students} for each in (submission, own)]
            if all(people) and set.isdisjoint(*people):
                raise UserError(say("merge.other-people", folder=str(path), id=submission.id))
    return OtherCopy(decisions, marks.replaced(), marks.given_to(decisions))


def from_file(view: View, data: bytes, name: str) -> OtherCopy:
    """Reads a copy from its `marks.yaml` alone. Only a mark's time can then show that it was given to an
    earlier attempt.
    """
    decisions, given = decisions_in(data, name, view.graded.marks.roll), {}
    for key, mark in decisions.entries.items():
        if isinstance(mark, Mark) and (submission := view.graded.submissions.get(key[0])):
            received, marked = submission.origin.received, time_of(mark)
            given[key] = _EARLIER_WORK if received and marked and marked < received else submission.digest
    return OtherCopy(decisions, given=given)


def time_of(decision: Signed) -> datetime | None:
    try:
        return datetime.fromisoformat(decision.at).astimezone()
    except (ValueError, OverflowError):  # it is free text in the file
        return None


def compare(view: View, other: OtherCopy) -> MarksComparison:
    entries, replaced = view.decisions.entries, view.graded.marks.replaced()
    taken: dict[Key, Decision | None] = {}
    disagreements = []
    for key in {**entries, **other.decisions.entries}:
        ours, theirs = entries.get(key), other.decisions.entries.get(key)
        if ours == theirs:
            continue
        ours_old = ours is not None and fingerprint(key, ours) in other.replaced
        theirs_old = theirs is not None and fingerprint(key, theirs) in replaced
        # Without a time, an old decision cannot be told from the same one made again.
        old = ours if ours_old else theirs
        if ours_old != theirs_old and isinstance(old, Signed) and old.at:
            if ours_old:
                taken[key] = theirs
        elif ours_old or theirs_old or None not in (ours, theirs) or _is_delicate(view, other, key):
            disagreements.append(Disagreement(key, ours, theirs))
        elif theirs is not None:
            taken[key] = theirs
    return MarksComparison(taken, disagreements)


def _is_delicate(view: View, other: OtherCopy, key: Key) -> bool:
    """Whether to ask about a decision although only one side made it.

    A release shows students what the other side withheld. Two opposite settlements of a conflict would
    together leave the student with no work.
    """
    if key[0] == RELEASE:
        return key in other.decisions.entries
    sides = view.decisions.entries, other.decisions.entries
    for conflict in view.graded.results.conflicts if key[1] == NOT_FOR else ():
        settled = (any((id, NOT_FOR) in side for id in conflict.submissions) for side in sides)
        if key[0] in conflict.submissions and all(settled):
            return True
    return False


def merge(session: MarkingSession, other: OtherCopy, take_theirs: Mapping[str, bool]) -> MarksComparison:
    """Merges, and returns what was taken and the disagreements that `take_theirs` left open, on which ours
    stands.
    """
    with session.editing() as view:
        comparison = compare(view, other)
        changes = comparison.changes(take_theirs)
        session.write(view, changes, {key: work for key, work in other.given.items() if key in changes})
        refused = (d for d in comparison.disagreements if take_theirs.get(d.id) is False)
        view.graded.marks.note_replaced({each.key: each.theirs for each in refused})
    return MarksComparison(changes, [each for each in comparison.disagreements if each.id not in take_theirs])


class MergeFile(Action):
    """A merge from the page, where a browser can upload a file but not a folder."""

    name: str
    data: bytes
    take_theirs: dict[str, bool] = {}  # noqa: RUF012

    def copy(self, view: View) -> OtherCopy:
        return from_file(view, self.data, self.name)

    def changes(self, view: View, by: str) -> Changes:
        return compare(view, self.copy(view)).changes(self.take_theirs)

    def given(self, view: View) -> Mapping[Key, str]:
        return self.copy(view).given


def subject_of(view: View, key: Key, name: str = "") -> Message:
    """What a decision is about. `name` stands for the submission's, where names are hidden."""
    section, entry = key
    graded = view.graded

    def question(id: str) -> Message:
        return say("merge.question", exercise=exercise_id(id), title=graded.questions[id].criterion.title)

    if section == MISTAKES:
        return say("merge.mistake", title=graded.mistakes[entry])
    if section == MAIL:
        return say("merge.mail", source=entry)
    if section == RELEASE:
        return say(f"page.release-{entry}")
    if section in (GROUPS, DROPPED):
        return say(f"merge{section}", question=question(criterion_of_group(entry)))
    who = name or (graded.submissions[section].name if section in graded.submissions else section)
    if entry.startswith(CHOOSE):
        return say("merge.choice", who=who, exercise=entry.removeprefix(CHOOSE))
    if entry in (NOT_FOR, PENALTY):
        return say(f"merge.{entry}", who=who)
    return say("merge.mark", who=who, question=question(entry) if entry in graded.questions else entry)


def wording_of(decision: Decision | None) -> Message:
    match decision:
        case Mark(points, comment):
            return say("merge.commented" if comment else "merge.points", points=points, comment=comment)
        case Credit(share):
            return say("page.leaves", percent=round(100 * share, 2))
        case WorkChoice(work):
            return say("merge.text", text=work)
        case None | True | Drop():
            return say("merge.none" if decision is None else "merge.yes")
        case tuple():
            return say("merge.text", text=decision)
        case _:
            return say("merge.points", points=decision)
