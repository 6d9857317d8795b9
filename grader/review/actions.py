"""The decisions that are previewed before they are made, which is all of them except the mark on one answer.

An action turns into changes of `marks.yaml`. `preview` says whose grades they would change, and `commit`
makes them only if the preview still holds.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from grader.marks.apply import decided, exercise_id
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
    Drop,
    Key,
    Mark,
    WorkChoice,
    criterion_of_group,
    is_student,
    misfits,
    read_points,
    read_share,
    signature,
)
from grader.marks.groups import groups_of
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.results import Results, Score
from grader.model.submission import Student
from grader.reports.gradebook import standings
from grader.reports.marks_file import fingerprint
from grader.reports.output_cache import digest
from grader.review.session import MarkingSession, OutdatedError, View


class Action(Struct, tag_field="kind", tag=True):
    def changes(self, view: View, by: str) -> Changes:
        raise NotImplementedError

    def covers(self, view: View) -> Iterator[Key]:
        """For a rule, each (submission, criterion) that it applies to."""
        yield from ()

    def given(self, view: View) -> Mapping[Key, str]:
        """For each mark among the changes, the digest of the work that it is about."""
        return {}


class SetCredit(Action):
    mistake: str  # EXERCISE.MISTAKE
    credit: str | None  # as typed; None gives the spec's back

    def changes(self, view: View, by: str) -> Changes:
        if self.credit is None:
            return {(MISTAKES, self.mistake): None}
        if (share := read_share(self.credit)) is None or not 0 <= share <= 1:
            raise UserError(say("marks.not-share", text=self.credit))
        return {(MISTAKES, self.mistake): Credit(share, **signature(by))}

    def covers(self, view: View) -> Iterator[Key]:
        exercise, _, mistake = self.mistake.partition(".")
        for key in (key for key in view.graded.questions if exercise_id(key) == exercise):
            for case in view.cases(key):
                if mistake in case.outcome.checked.verdict.mistakes:
                    yield case.submission.id, key


class DropCriterion(Action):
    criterion: str
    dropped: bool = True

    def changes(self, view: View, by: str) -> Changes:
        return {(DROPPED, self.criterion): Drop(**signature(by)) if self.dropped else None}

    def covers(self, view: View) -> Iterator[Key]:
        return ((id, self.criterion) for id in view.graded.submissions)


class MarkGroup(Action):
    group: str
    points: str | None  # as typed; None takes the mark away
    comment: str = ""

    def changes(self, view: View, by: str) -> Changes:
        return {(GROUPS, self.group): typed_mark(self.points, self.comment, by)}

    def covers(self, view: View) -> Iterator[Key]:
        if (key := criterion_of_group(self.group)) in view.graded.questions:
            for submission, _, (checked, _, _) in view.cases(key):
                groups = () if checked.blocked else groups_of(checked, submission.listings)
                if any(group.name == self.group for group in groups):
                    yield submission.id, key


class EditComment(Action):
    """Edits a reusable comment: every mark on one criterion that has the same words and points."""

    criterion: str
    old: tuple[float, str]
    points: str
    comment: str

    def changes(self, view: View, by: str) -> Changes:
        holders = [key for key, mark in marks_on(view, self.criterion) if mark == Mark(*self.old)]
        if not holders:
            raise OutdatedError
        return dict.fromkeys(holders, typed_mark(self.points, self.comment, by))

    def given(self, view: View) -> Mapping[Key, str]:
        """Keeps each mark's digest: nobody looked at the work again, so a mark that awaits a recheck still
        does.
        """
        return view.graded.marks.given_to(view.decisions)


class SettleConflict(Action):
    student: str  # their key
    chosen: str | None  # the only submission that counts for them; None opens the conflict again

    def changes(self, view: View, by: str) -> Changes:
        conflict = next((c for c in view.graded.results.conflicts if c.student.key == self.student), None)
        if conflict is None or self.chosen not in (None, *conflict.submissions):
            raise OutdatedError
        outs = {id: self.chosen not in (None, id) for id in conflict.submissions}
        return {(id, NOT_FOR): _not_for(view, id, conflict.student, out) for id, out in outs.items()}


class Disown(Action):
    """A submission counts for none of its students, or for all of them again."""

    submission: str
    disowned: bool

    def changes(self, view: View, by: str) -> Changes:
        if (submission := view.graded.submissions.get(self.submission)) is None:
            raise OutdatedError
        keys = tuple(student.key.strip() for student in submission.students if self.disowned)
        return {(self.submission, NOT_FOR): keys or None}


class BringBack(Action):
    """A message that was set aside as another assignment's counts for this one, from the next run on."""

    source: str
    wanted: bool

    def changes(self, view: View, by: str) -> Changes:
        return {(MAIL, self.source): self.wanted or None}


class ChooseWork(Action):
    submission: str
    exercise: str
    work: str | None  # an alternative's id; None opens the doubt again

    def changes(self, view: View, by: str) -> Changes:
        choice = None if self.work is None else WorkChoice(self.work, **signature(by))
        return {(self.submission, CHOOSE + self.exercise): choice}


class WaivePenalty(Action):
    submission: str
    waived: bool

    def changes(self, view: View, by: str) -> Changes:
        return {(self.submission, PENALTY): 0.0 if self.waived else None}


class SetRelease(Action):
    what: Literal["hidden", "answers", "fixes"]
    released: bool

    def changes(self, view: View, by: str) -> Changes:
        return {(RELEASE, self.what): self.released or None}


class Move(NamedTuple):
    """Students whose grades change in the same way. They have a grade for each submission that counts for
    them.
    """

    students: list[Student]
    before: tuple[Score, ...]
    after: tuple[Score, ...]
    submission: str  # one of theirs

    @property
    def gain(self) -> float:
        """The change in the grade, at the low end of a range. Zero unless there is exactly one grade before
        and after.
        """
        single = len(self.before) == len(self.after) == 1
        return round(self.after[0].low - self.before[0].low, 2) if single else 0


class Preview(NamedTuple):
    changes: Changes
    moves: list[Move]
    covered: int  # how many submissions a rule is about
    apart: int  # how many of those keep a mark of their own
    version: str


def preview(view: View, action: Action, by: str) -> Preview:
    changes = action.changes(view, by)
    if problems := [problem for _, problem in misfits(_made(changes), view.graded.marks.roll)]:
        raise UserError(*problems)
    entries, covers = view.decisions.entries, list(action.covers(view))
    changes = {key: new for key, new in changes.items() if entries.get(key) != new}
    moves = _moves(view.results, decided(view.graded.results, view.decisions.changed(changes), (), {}))
    replaced = [fingerprint(key, entries.get(key)) for key in changes]
    apart = {id for id, key in covers if (id, key) in entries}
    return Preview(changes, moves, len({id for id, _ in covers}), len(apart), digest(replaced, moves)[:16])


def commit(session: MarkingSession, action: Action, by: str, version: str | None = None) -> View:
    """`version` is that of the preview that was agreed to, if there was one."""
    with session.editing() as view:
        shown = preview(view, action, by)
        if version not in (None, shown.version):
            raise OutdatedError
        given = {key: work for key, work in action.given(view).items() if key in shown.changes}
        return session.write(view, shown.changes, given)


def typed_mark(points: str | None, comment: str, by: str) -> Mark | None:
    if points is None:
        return None
    if (number := read_points(points)) is None:
        raise UserError(say("marks.not-number", text=points))
    return Mark(number, comment.strip(), **signature(by))


def marks_on(view: View, criterion: str) -> Iterator[tuple[Key, Mark]]:
    """The marks on a criterion, both of single submissions and of groups."""
    for id, ruling in view.decisions.rulings.items():
        if mark := ruling.marks.get(criterion):
            yield (id, criterion), mark
    for name, mark in view.decisions.groups.items():
        if criterion_of_group(name) == criterion:
            yield (GROUPS, name), mark


def _made(changes: Changes) -> dict[Key, Decision]:
    return {key: new for key, new in changes.items() if new is not None}


def _not_for(view: View, id: str, student: Student, out: bool) -> tuple[str, ...] | None:
    ruling = view.ruling(id)
    if ruling.leaves_out(student) == out:
        return ruling.not_for or None
    others = tuple(typed for typed in ruling.not_for if not is_student(typed, student))
    return (*others, student.key.strip()) if out else others or None


def _moves(before: Results, after: Results) -> list[Move]:
    old = {each.student.key: each.submissions for each in standings(before)}
    moves: dict[object, Move] = {}
    for student, theirs, _ in standings(after):
        if (previous := old.get(student.key, [])) != theirs:
            grades = tuple(each.grade for each in previous), tuple(each.grade for each in theirs)
            ids = [each.id for each in (*theirs, *previous)]
            if grades[0] != grades[1]:
                moves.setdefault((*ids, grades), Move([], *grades, ids[0])).students.append(student)
    return sorted(moves.values(), key=lambda move: -abs(move.gain))
