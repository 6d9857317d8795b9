"""What students may see of their results. Everything written for a student goes through here first."""

from msgspec.structs import replace

from grader.model.messages import say
from grader.model.results import CriterionResult, Results, SubmissionResult
from grader.model.scripts import is_script
from grader.model.verdicts import Verdict


def for_students(results: Results) -> Results:
    """The results with nothing about the class, and each submission as `visible` leaves it."""
    return Results(
        results.assignment,
        results.title,
        results.course_title,
        results.out_of,
        tuple(map(visible, results.submissions)),
        deadline=results.deadline,
        timezone=results.timezone,
        unconfined=results.unconfined,
        instructors=results.instructors,
        templates=results.templates,
    )


def visible(submission: SubmissionResult) -> SubmissionResult:
    """A hidden criterion keeps its title, status and points, and loses everything else.

    That includes the instructor's comment, which may quote the hidden case.
    """
    submission = replace(submission, remarks=(), doubts=(), left_out=())
    if not any(c.hidden or c.fault or c.fix or c.blocked for c in submission.criteria):
        return submission
    exercises = tuple(replace(e, criteria=tuple(map(_criterion, e.criteria))) for e in submission.exercises)
    # A file that is no script is listed because a finding points into it, which must not be a hidden one.
    cited = {f.place.file for e in exercises for c in e.criteria for f in c.verdict.findings if f.place}
    listings = tuple(each for each in submission.listings if is_script(each.file) or each.file in cited)
    return replace(submission, exercises=exercises, listings=listings)


def _criterion(criterion: CriterionResult) -> CriterionResult:
    if not criterion.hidden:
        fix = criterion.fix
        if fix and not fix.released:
            fix = replace(fix, source=None)
        return replace(criterion, fault="", fix=fix, blocked=None)
    verdict = Verdict(criterion.status, say("report.hidden"))
    return CriterionResult(
        criterion.id,
        criterion.title,
        criterion.status,
        criterion.points,
        criterion.out_of,
        verdict,
        hidden=True,
    )
