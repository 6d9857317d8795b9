"""Applies the instructor's decisions to the results that the checks gave."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from grader.marks.decisions import (
    DROPPED,
    GROUPS,
    MISTAKES,
    Decisions,
    Drop,
    Key,
    Mark,
    Release,
    Ruling,
    criterion_of_group,
    is_full,
)
from grader.marks.groups import groups_of
from grader.model.messages import Message, say
from grader.model.results import (
    CriterionResult,
    ExerciseResult,
    Marked,
    ModelAnswer,
    Results,
    SubmissionResult,
    after_needs,
    chosen,
    credited,
)
from grader.model.submission import by_last_name
from grader.model.verdicts import Finding, Status, Verdict

Models = Mapping[tuple[str, str], ModelAnswer]  # by criterion and variant


class DecidedCriterion(NamedTuple):
    """One criterion of one submission, before and after the decision that applies to it."""

    checked: CriterionResult  # on its own merits, if the instructor has accepted what it needs
    key: Key | None  # of that decision
    result: CriterionResult


class Marker:
    """Applies decisions. The first of these that exists decides a criterion:

    the submission's own mark; dropping the criterion; the mark of a group; the credit of a named mistake.
    """

    def __init__(self, decisions: Decisions, rechecks: Collection[Key] = ()) -> None:
        """`rechecks` are the marks whose work changed after they were given."""
        self._decisions, self._rechecks = decisions, rechecks
        self._grouped = set(map(criterion_of_group, decisions.groups))
        names = (*decisions.dropped, *decisions.credits, *self._grouped)
        self._ruled_exercises = set(map(exercise_id, names))

    def submission(self, submission: SubmissionResult) -> SubmissionResult:
        ruling = self._decisions.rulings.get(submission.id) or Ruling()
        submission = with_choices(submission, ruling)
        touched = self._ruled_exercises.union(map(exercise_id, ruling.marks))

        def decided(exercise: ExerciseResult) -> ExerciseResult:
            """The results with every decision applied.

            A student who is left out of a submission also leaves its conflicts and its worksheet rows, and
            may become absent.
            """
            outcomes = (self.outcome(submission, exercise, each) for each in exercise.criteria)
            return replace(exercise, criteria=tuple(outcome.result for outcome in outcomes))

        return replace(
            submission,
            exercises=tuple(decided(each) if each.id in touched else each for each in submission.exercises),
            students=tuple(student for student in submission.students if not ruling.leaves_out(student)),
            left_out=tuple(filter(ruling.leaves_out, submission.students)),
            late=submission.late or bool(ruling.penalty),
            penalty=submission.penalty if ruling.penalty is None else ruling.penalty,
        )

    def outcome(
        self, submission: SubmissionResult, exercise: ExerciseResult, criterion: CriterionResult
    ) -> DecidedCriterion:
        if criterion.needs:
            needs = [
                self.outcome(submission, exercise, c) for c in exercise.criteria if c.id in criterion.needs
            ]
            criterion = _after_decided_needs(criterion, needs)
        entries = self._decisions.entries
        keys = [(submission.id, criterion.id), (DROPPED, criterion.id)]
        # A blocked criterion lost its points to a prerequisite, so its own failure's group does not apply.
        if criterion.id in self._grouped and not criterion.blocked:
            keys += [(GROUPS, group.name) for group in groups_of(criterion, submission.listings)]
        for key in keys:
            if isinstance(decision := entries.get(key), Mark):
                return DecidedCriterion(criterion, key, _marked(criterion, decision, key in self._rechecks))
            if isinstance(decision, Drop):
                return DecidedCriterion(criterion, key, _dropped(criterion))
        return self._with_credits(exercise, criterion)

    def _with_credits(self, exercise: ExerciseResult, criterion: CriterionResult) -> DecidedCriterion:
        """Applies the credits decided for the criterion's mistakes. As in a spec, the lowest of several
        counts.
        """
        credits, verdict = self._decisions.credits, criterion.verdict
        named = {f"{exercise.id}.{each.id}": each.credit for each in criterion.mistakes}
        ruled = [name for name in named if name in credits]
        wrong = criterion.status == Status.FAIL or (criterion.status, verdict.credit) == (Status.PASS, 1)
        if not ruled or not wrong or criterion.blocked:
            return DecidedCriterion(criterion, None, criterion)
        shares = (
            credits[name].share if name in credits else verdict.credit if own is None else own
            for name, own in named.items()
        )
        return DecidedCriterion(criterion, (MISTAKES, ruled[0]), credited(criterion, min(shares)))


def _after_decided_needs(criterion: CriterionResult, needs: list[DecidedCriterion]) -> CriterionResult:
    """Applies `needs` again after the decisions. Accepting or dropping a prerequisite unblocks the criterion,
    and failing one blocks it.
    """
    counted = [each for each in needs if each.key != (DROPPED, each.result.id)]
    if criterion.blocked:
        accepted = all(each.result.status == Status.PASS for each in counted)
        return criterion.blocked.own if accepted else criterion
    return after_needs(criterion, [each.result for each in counted if each.key and each.key[0] == MISTAKES])


def with_choices(submission: SubmissionResult, ruling: Ruling) -> SubmissionResult:
    """The submission graded on the work that the instructor chose, with only the doubts that are
    still open.
    """
    for doubt in submission.doubts:
        if (id := ruling.choices.get(doubt.exercise)) and any(each.id == id for each in doubt.alternatives):
            submission = chosen(submission, doubt.exercise, id)
            submission = replace(submission, doubts=tuple(d for d in submission.doubts if d is not doubt))
    return submission


def exercise_id(name: str) -> str:
    """The exercise part of the id of a criterion or a mistake."""
    return name.partition(".")[0]


def decided(results: Results, decisions: Decisions, rechecks: Collection[Key], models: Models) -> Results:
    submissions = list(map(Marker(decisions, rechecks).submission, results.submissions))
    if any(decisions.release):
        submissions = [_released(each, decisions.release, models) for each in submissions]
    left_out = {(student.key, each.id): student for each in submissions for student in each.left_out}
    present = {student.key for each in submissions for student in each.students}
    absent = {student for student in left_out.values() if student.key not in present}
    conflicts = (
        replace(c, submissions=tuple(id for id in c.submissions if (c.student.key, id) not in left_out))
        for c in results.conflicts
    )
    worksheet = results.worksheet
    if worksheet and left_out:
        seats = (
            replace(s, submissions=tuple(id for id in s.submissions if (s.student, id) not in left_out))
            for s in worksheet.seats
        )
        worksheet = replace(worksheet, seats=tuple(seats))
    unused = (say("marks.retired", id=id) for id in results.retired if id in decisions.rulings)
    return replace(
        results,
        warnings=(*results.warnings, *unused, *_mail_to_grade(results, decisions)),
        submissions=tuple(submissions),
        conflicts=tuple(conflict for conflict in conflicts if conflict.submissions[1:]),
        absent=tuple(sorted((*results.absent, *absent), key=by_last_name)),
        worksheet=worksheet,
    )


def _mail_to_grade(results: Results, decisions: Decisions) -> Iterator[Message]:
    """Warns of the messages that the instructor brought back, until a run has read them."""
    if not decisions.mail:
        return
    read = {attempt.origin.source for each in results.submissions for attempt in each.attempts}
    read.update(item.origin.source for item in results.set_aside if item.reason != "other-assignment")
    yield from (say("marks.mail-to-grade", source=source) for source in decisions.mail if source not in read)


def _marked(criterion: CriterionResult, mark: Mark, recheck: bool) -> CriterionResult:
    """The criterion with the instructor's mark. The check's evidence is kept only where the mark agrees with
    it.
    """
    status = Status.PASS if is_full(mark.points, criterion.out_of) else Status.FAIL
    message = say("marks.comment", comment=mark.comment) if mark.comment else say("marks.given")
    old = criterion.verdict
    agrees = status == old.status or (status, old.status) == (Status.FAIL, Status.MISSING)
    if not agrees:
        exhibits = old.exhibits if old.status == Status.REVIEW else ()
        verdict = Verdict(status, message, exhibits=exhibits, answer=old.answer)
    elif not mark.comment:
        verdict = replace(old, status=status, findings=(*old.findings, Finding(message)))
    else:
        said = any(finding.message == old.message for finding in old.findings)
        findings = old.findings if said else (Finding(old.message), *old.findings)
        verdict = replace(old, status=status, message=message, findings=findings)
    return replace(
        criterion,
        status=status,
        points=min(mark.points, criterion.out_of),
        verdict=verdict,
        mistakes=criterion.mistakes if agrees else (),
        fix=criterion.fix if agrees else None,
        fault="",
        mark=Marked(mark.comment, recheck),
    )


def _dropped(criterion: CriterionResult) -> CriterionResult:
    verdict = Verdict(Status.SKIPPED, say("marks.dropped"), answer=criterion.verdict.answer)
    return replace(
        criterion, status=Status.SKIPPED, points=0.0, verdict=verdict, mistakes=(), fix=None, fault=""
    )


def _released(submission: SubmissionResult, release: Release, models: Models) -> SubmissionResult:
    def released(criterion: CriterionResult) -> CriterionResult:
        model = models.get((criterion.id, submission.variant))
        if fix := criterion.fix:
            fix = replace(fix, released=release.fixes and (release.answers or not fix.borrowed))
        return replace(criterion, hidden=criterion.hidden and not release.hidden, model=model, fix=fix)

    exercises = (replace(e, criteria=tuple(map(released, e.criteria))) for e in submission.exercises)
    return replace(submission, exercises=tuple(exercises))
