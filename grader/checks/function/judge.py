"""Tries a student's program against each criterion, and looks for the cause of a failure."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import fsum

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.compare import plain
from grader.checks.function import feedback
from grader.checks.function.distributions import distribution_gap
from grader.checks.function.examples import entries_of, trial_of
from grader.checks.function.feedback import heading
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners, UnrecordedError
from grader.checks.function.shrinking import shrunk
from grader.checks.function.slowness import slow_but_right
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.student import StudentProgram, loaded
from grader.checks.function.trial import (
    Attempt,
    Binding,
    CallRecord,
    Example,
    MissingFunction,
    PropertyFailed,
    Shown,
    Subject,
    Trial,
)
from grader.checks.programs import unrunnable
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.protocol import SCRIPT

Planner = Callable[[Course, Exercise, str], TrialPlan]
_REMARKS = ("function.cut", "function.renamed", "function.reordered")
_WITNESSES = 8


def judge(
    job: Job, criteria: Mapping[str, ExampleCriterion], planner: Planner, *, as_module: bool
) -> dict[str, Verdict | Exception]:
    if verdict := unrunnable(job):
        return dict.fromkeys(criteria, verdict)
    verdicts: dict[str, Verdict | Exception] = {}
    with (
        loaded(job, as_module=as_module) as student,
        ReferenceRunners(job.course, job.exercise, job.sandbox) as references,
    ):
        # a fault in the course is raised again below, where it affects only one criterion
        with suppress(Exception):
            visible = [key for key in criteria if not criteria[key].hidden]
            student = _without_wrong_guesses(
                student, references, (planner(job.course, job.exercise, key) for key in visible)
            )
        # Hidden examples come last, so that the program cannot keep one and show it in a visible failure.
        for key in sorted(criteria, key=lambda key: criteria[key].hidden):
            try:
                plan = planner(job.course, job.exercise, key)
                verdicts[key] = _verdict(student, references, plan)
            except UnrecordedError:
                verdicts[key] = Verdict(Status.SKIPPED, say("pack.withheld"))
            except Exception as fault:
                verdicts[key] = fault
    return _without_repeats(verdicts)


def _without_wrong_guesses(
    student: StudentProgram, references: ReferenceRunners, plans: Iterable[TrialPlan]
) -> StudentProgram:
    """Drops a guessed function that gives wrong results and looks like a helper, so that the published one
    counts as unwritten.

    It looks like a helper if the published name exists as a stub, if another published function calls it, or
    if it is one of several and its result is of another type.
    """
    guessed = [
        name
        for name, each in (student.subject.bindings or {}).items()
        if each.signature.name.lower() != name.lower()
    ]
    plans = [plan for plan in plans if plan.checks_results] if guessed else []
    for name in guessed:
        trials = (
            trial_of(references, plan) for plan in plans if plan.spec.target(references.exercise) == name
        )
        ends = [trial.run(student.subject)[-1] for trial in trials if trial]
        if ends and not any(attempt.score for attempt in ends):
            is_one_of_several = len(references.exercise.functions) > 1 or len(student.loaded.functions) > 1
            if student.may_be_helper(name) or (is_one_of_several and all(map(_is_of_another_kind, ends))):
                student = student.without(name)
    return student


def _is_of_another_kind(attempt: Attempt) -> bool:
    if not isinstance(attempt.failure, PropertyFailed) or not attempt.failure.values:
        return False
    kinds = (bool, int | float, str, list | tuple | set, dict)
    actual, expected = (
        next((kind for kind in kinds if isinstance(plain(value), kind)), None)
        for value in attempt.failure.values
    )
    return None not in (actual, expected) and actual != expected


def _without_repeats(verdicts: dict[str, Verdict | Exception]) -> dict[str, Verdict | Exception]:
    """Keeps only the first of each remark about the script as a whole, except where it explains a review."""
    made: list[Finding] = []
    for key, verdict in verdicts.items():
        if isinstance(verdict, Verdict) and verdict.status is not Status.REVIEW:
            findings = tuple(finding for finding in verdict.findings if finding not in made)
            made += [each for each in findings if getattr(each.message, "id", "") in _REMARKS]
            verdicts[key] = replace(verdict, findings=findings)
    return verdicts


def _verdict(student: StudentProgram, references: ReferenceRunners, plan: TrialPlan) -> Verdict:
    if (trial := trial_of(references, plan)) is None:
        return Verdict(Status.SKIPPED, say("pack.withheld"))
    attempts = trial.run(student.subject)
    if alone := _isolated(student.subject, trial, attempts[-1]):
        student, attempts = replace(student, subject=alone), trial.run(alone)
    # A sure failure comes before a doubt, whatever their scores.
    worst = min(attempts, key=lambda each: (each.is_doubtful or each.score == 1, each.score))
    if worst.score == 1:
        notes = tuple(feedback.adaptations(student, worst))
        return student.with_loading(Verdict(Status.PASS, say("function.pass", count=len(attempts)), notes))
    if isinstance(worst.failure, MissingFunction):
        return student.with_loading(feedback.failed(student, worst))
    own = trial.on(trial.reference, [worst.example])[0] if plan.reference else worst
    if (plan.reference and own.score < 1) or not worst.calls:
        raise course_fault(references, plan, own)
    verdict = feedback.failed(student, worst)
    if verdict.status is Status.FAIL:
        # The status, the mistakes and the credit come from the fixed examples. Shrinking changes only what is
        # shown.
        named = tuple(dict.fromkeys(_mistakes(student, references, plan, trial, worst)))
        if not named:
            worst = slow_but_right(references.exercise, plan, trial, student.subject, attempts) or worst
            if worst.is_doubtful:
                return student.with_loading(feedback.doubted(student, worst))
        causes = () if named else tuple(_causes(student, trial, worst))
        shown = worst if causes else shrunk(student.subject, trial, plan, entries_of(references, plan), worst)
        student.job.shared[Shown, plan.key] = Shown(shown, student.subject.bindings or {})
        verdict = feedback.failed(student, shown, named=bool(named))
        share = fsum(attempt.score for attempt in attempts) / len(attempts) if worst.score else 0.0
        message = say("function.both", first=verdict.message, second=causes[0].message) if causes else None
        verdict = replace(
            verdict,
            message=message or verdict.message,
            findings=(*verdict.findings, *causes),
            mistakes=named,
            credit=min((plan.spec.credit.get(id, share) for id in named), default=share),
        )
    return student.with_loading(verdict)


def _isolated(subject: Subject, trial: Trial, last: Attempt) -> Subject | None:
    """The program with a new child for each run, if it failed otherwise than it does alone.

    A script, or the use of a class, starts afresh each time. But the runs share a child, and an earlier one
    may have changed something in a library, such as the precision of `decimal`.
    """
    is_afresh = last.calls and all(each.call.function == SCRIPT or each.call.is_class for each in last.calls)
    if (
        not is_afresh
        or last.score
        or last.is_doubtful
        or (last.run_error and last.run_error.kind in ("steps", "cpu", "wall"))
    ):
        return None
    if len(subject.runner.outcomes) == 1:  # no run came before it
        return None
    alone = Subject(subject.runner.isolated(), subject.bindings)
    (again,) = trial.on(alone, [last.example])
    return None if again.calls == last.calls else alone


def course_fault(references: ReferenceRunners, plan: TrialPlan, own: Attempt) -> UserError:
    """For the author: why the reference fails its own criterion."""
    problem = feedback.for_author(references.course, own)
    return references.course.error(references.exercise, ("criteria", plan.key), problem)


def _mistakes(
    student: StudentProgram,
    references: ReferenceRunners,
    plan: TrialPlan,
    trial: Trial,
    failed: Attempt,
) -> Iterator[str]:
    """The mistakes whose wrong version behaves just like the student's program, on this example and on larger
    ones.
    """
    if isinstance(failed.failure, PropertyFailed) and failed.failure.mistake:
        yield failed.failure.mistake
        return
    spec, called = plan.spec, {record.function for record in failed.calls}
    for id, wrong_version in plan.wrong_versions:
        subject = references.subject(wrong_version)
        if called.isdisjoint(wrong_version.changed) or not _alike(
            spec, [failed], trial.on(subject, [failed.example])
        ):
            continue
        examples = _witnesses(trial, failed)
        if _alike(spec, trial.on(student.subject, examples), trial.on(subject, examples)):
            yield id


def _causes(student: StudentProgram, trial: Trial, failed: Attempt) -> Iterator[Finding]:
    name = failed.calls[-1].function
    binding = student.binding(name)
    if (
        name not in student.job.exercise.functions
        or binding is None
        or (failed.run_error and failed.run_error.costly)
    ):
        return
    own, exercise = binding.signature, student.job.exercise
    place = student.place(own.file, own.line)
    if trial.on(student.subject, [failed.example], fresh=True)[0].score == 1:
        # A program that draws at random passes now and then.
        if not any("random" in script.source for script in student.job.scripts):
            yield Finding(say("function.remembers"), place)
        return
    published = list(exercise.functions[name].arguments)
    unsure = [i for i, each in enumerate(own.parameters[: len(published)]) if each != published[i]]
    for first, second in combinations(() if binding.order else unsure[:5], 2):
        order = list(range(len(published)))
        order[first], order[second] = second, first
        bindings = {**(student.subject.bindings or {}), name: Binding(own, tuple(order), binding.fits)}
        swapped = Subject(student.subject.runner, bindings)
        stages = [failed.example], _witnesses(trial, failed)
        if all(attempt.score == 1 for examples in stages for attempt in trial.on(swapped, examples)):
            pair = {"first": own.parameters[first][:100], "second": own.parameters[second][:100]}
            yield Finding(say("function.swapped", **pair, wanted=heading(exercise, name)), place)
            return


def _witnesses(trial: Trial, failed: Attempt) -> list[Example]:
    return [failed.example, *trial.examples[:: -max(1, len(trial.examples) // _WITNESSES)]]


def _alike(spec: ExampleCriterion, ours: Sequence[Attempt], theirs: Sequence[Attempt]) -> bool:
    return len(ours) == len(theirs) and all(
        a.score == b.score and len(a.calls) == len(b.calls) and _same_calls(spec, a.calls, b.calls)
        for a, b in zip(ours, theirs, strict=True)
    )


def _same_calls(spec: ExampleCriterion, ours: Sequence[CallRecord], theirs: Sequence[CallRecord]) -> bool:
    if getattr(spec, "property", "") == "same-distribution" and ours and not ours[-1].outcome.run_error:
        return distribution_gap(ours, theirs) is None
    return all(_same(spec, first, second) for first, second in zip(ours, theirs, strict=True))


def _same(spec: ExampleCriterion, first: CallRecord, second: CallRecord) -> bool:
    a, b = first.outcome, second.outcome
    if a.run_error and b.run_error:
        return (a.run_error.kind, a.run_error.error, len(a.lines)) == (
            b.run_error.kind,
            b.run_error.error,
            len(b.lines),
        )
    # When a function writes a file, its return value is not compared.
    same = bool(a.files and b.files) or spec.agrees(a, b)
    if first.call.prints and not a.changed:
        same = same and a.printed.split() == b.printed.split()
    return same and not a.run_error and not b.run_error
