"""Tries a student's program against each criterion."""

import traceback
from collections.abc import Callable, Mapping
from math import fsum
from pathlib import Path

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.function import diagnosis, feedback
from grader.checks.function.plan import Bench, Plan, UnrecordedError
from grader.checks.function.spec import Tried
from grader.checks.function.student import Student, loaded, unrunnable
from grader.checks.function.trial import Attempt, Trial, Unwritten
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict

Planner = Callable[[Course, Exercise, str], Plan]

_REMARKS = ("function.cut", "function.renamed", "function.reordered")


def judge(
    job: Job, criteria: Mapping[str, Tried], planner: Planner, *, as_module: bool
) -> dict[str, Verdict | Exception]:
    if verdict := unrunnable(job):
        return dict.fromkeys(criteria, verdict)
    verdicts: dict[str, Verdict | Exception] = {}
    with loaded(job, as_module=as_module) as student, Bench(job.course, job.exercise, job.sandbox) as bench:
        # Hidden examples come last, so that the program cannot keep one and show it in a visible failure.
        for key in sorted(criteria, key=lambda key: criteria[key].hidden):
            try:
                plan = planner(job.course, job.exercise, key)
                verdicts[key] = _verdict(student, bench, key, criteria[key], plan)
            except UnrecordedError:
                verdicts[key] = Verdict(Status.SKIPPED, say("pack.withheld"))
            except Exception as fault:
                verdicts[key] = fault
    return _without_repeats(verdicts)


def _without_repeats(verdicts: dict[str, Verdict | Exception]) -> dict[str, Verdict | Exception]:
    """A remark on the script as a whole is made once, unless it explains a doubt."""
    made: list[Finding] = []
    for key, verdict in verdicts.items():
        if isinstance(verdict, Verdict) and verdict.status is not Status.REVIEW:
            findings = tuple(finding for finding in verdict.findings if finding not in made)
            made += [each for each in findings if getattr(each.message, "id", "") in _REMARKS]
            verdicts[key] = replace(verdict, findings=findings)
    return verdicts


def _verdict(student: Student, bench: Bench, key: str, spec: Tried, plan: Plan) -> Verdict:
    if (trial := bench.trial(key, plan)) is None:
        return Verdict(Status.SKIPPED, say("pack.withheld"))
    attempts = trial.run(student.subject)
    if (worst := min(attempts, key=lambda attempt: attempt.score)).score == 1:
        notes = tuple(feedback.adaptations(student, worst))
        return student.with_loading(Verdict(Status.PASS, say("function.pass", count=len(attempts)), notes))
    if isinstance(worst.failure, Unwritten):
        return student.with_loading(feedback.failed(student, worst))
    _trust(student.job.course.root, plan, trial, worst)
    verdict = feedback.failed(student, worst)
    if verdict.status is Status.FAIL:
        named = tuple(dict.fromkeys(diagnosis.mistakes(student, bench, spec, plan, trial, worst)))
        verdict = feedback.failed(student, worst, named=bool(named))
        causes = () if named else tuple(diagnosis.causes(student, trial, worst))
        share = fsum(attempt.score for attempt in attempts) / len(attempts) if worst.score else 0.0
        verdict = replace(
            verdict,
            message=say("function.both", first=verdict.message, second=causes[0].message)
            if causes
            else verdict.message,
            findings=(*verdict.findings, *causes),
            mistakes=named,
            credit=min((spec.credit.get(id, share) for id in named), default=share),
        )
    return student.with_loading(verdict)


def _trust(root: Path, plan: Plan, trial: Trial, failed: Attempt) -> None:
    """A property that the reference fails too is the course's fault."""
    own = trial.on(trial.reference, [failed.example])[0] if plan.reference else failed
    if (plan.reference and own.score < 1) or not failed.made:
        cause = own.failure if isinstance(own.failure, Exception) else None
        reason = own.trouble or getattr(own.failure, "words", None) or repr(own.failure)
        frames = traceback.extract_tb(own.failure.__traceback__ if own.failure else None)
        theirs = [frame for frame in frames if Path(frame.filename).is_relative_to(root / "exercises")]
        reason = f"{theirs[-1].filename}, line {theirs[-1].lineno}: {reason}" if theirs else reason
        raise RuntimeError(
            f"the property fails for the reference: {reason}, on {dict(own.example)}"
        ) from cause
