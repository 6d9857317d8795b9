"""Lays the instructor's decisions over the results that the checks gave."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from grader.marks.decisions import Decisions, Mark, Release, Ruling, is_full
from grader.model.messages import say
from grader.model.results import CriterionResult, Marked, ModelAnswer, Results, SubmissionResult
from grader.model.submission import by_last_name
from grader.model.verdicts import Finding, Status, Verdict

Models = Mapping[tuple[str, str], ModelAnswer]  # by criterion and variant


def decided(
    results: Results, decisions: Decisions, rechecks: Collection[tuple[str, str]], models: Models
) -> Results:
    """`rechecks` are the (submission, criterion) whose work changed after it was marked."""
    submissions = []
    for submission in results.submissions:
        if ruling := decisions.rulings.get(submission.id):
            submission = _ruled(submission, ruling, rechecks)
        if any(decisions.release):
            submission = _released(submission, decisions.release, models)
        submissions.append(submission)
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
    return replace(
        results,
        submissions=tuple(submissions),
        conflicts=tuple(conflict for conflict in conflicts if conflict.submissions[1:]),
        absent=tuple(sorted((*results.absent, *absent), key=by_last_name)),
        worksheet=worksheet,
    )


def _ruled(
    submission: SubmissionResult, ruling: Ruling, rechecks: Collection[tuple[str, str]]
) -> SubmissionResult:
    def marked(criterion: CriterionResult) -> CriterionResult:
        mark = ruling.marks.get(criterion.id)
        return _marked(criterion, mark, (submission.id, criterion.id) in rechecks) if mark else criterion

    return replace(
        submission,
        exercises=tuple(replace(e, criteria=tuple(map(marked, e.criteria))) for e in submission.exercises),
        students=tuple(student for student in submission.students if not ruling.leaves_out(student)),
        left_out=tuple(filter(ruling.leaves_out, submission.students)),
        late=submission.late or bool(ruling.penalty),
        penalty=submission.penalty if ruling.penalty is None else ruling.penalty,
    )


def _marked(criterion: CriterionResult, mark: Mark, recheck: bool) -> CriterionResult:
    """The check's evidence stays only where the instructor agrees with it."""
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


def _released(submission: SubmissionResult, release: Release, models: Models) -> SubmissionResult:
    def released(criterion: CriterionResult) -> CriterionResult:
        model = models.get((criterion.id, submission.variant))
        fix = criterion.fix and replace(criterion.fix, released=release.fixes)
        return replace(criterion, hidden=criterion.hidden and not release.hidden, model=model, fix=fix)

    exercises = (replace(e, criteria=tuple(map(released, e.criteria))) for e in submission.exercises)
    return replace(submission, exercises=tuple(exercises))
