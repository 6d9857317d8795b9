"""Looks for the cause of a failure: a known mistake, swapped arguments, or something kept between calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from grader.checks.function.expecting import Broken
from grader.checks.function.feedback import heading
from grader.checks.function.plan import Bench, Plan
from grader.checks.function.spec import Tried
from grader.checks.function.student import Student
from grader.checks.function.trial import Attempt, Example, Made, Subject, Trial
from grader.model.messages import say
from grader.model.verdicts import Finding
from grader.runtime.protocol import SCRIPT

_WITNESSES = 8


def mistakes(
    student: Student, bench: Bench, spec: Tried, plan: Plan, trial: Trial, failed: Attempt
) -> Iterator[str]:
    """Those whose variant does just what the student's program does, on this example and on larger ones."""
    if isinstance(failed.failure, Broken) and failed.failure.mistake:
        yield failed.failure.mistake
        return
    called = {made.function for made in failed.made}
    for id, variant in plan.variants:
        subject = bench.subject(variant)
        if called.isdisjoint(variant.changed) or not _alike(
            spec, [failed], trial.on(subject, [failed.example])
        ):
            continue
        examples = _witnesses(trial, failed)
        if _alike(spec, trial.on(student.subject, examples), trial.on(subject, examples)):
            yield id


def causes(student: Student, trial: Trial, failed: Attempt) -> Iterator[Finding]:
    name = failed.made[-1].function
    binding = student.binding(name)
    if name == SCRIPT or binding is None or (failed.trouble and failed.trouble.costly):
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
        bindings = {**(student.subject.bindings or {}), name: replace(binding, order=tuple(order))}
        swapped = Subject(student.subject.runner, bindings)
        stages = [failed.example], _witnesses(trial, failed)
        if all(attempt.score == 1 for examples in stages for attempt in trial.on(swapped, examples)):
            pair = {"first": own.parameters[first][:100], "second": own.parameters[second][:100]}
            yield Finding(say("function.swapped", **pair, wanted=heading(exercise, name)), place)
            return


def _witnesses(trial: Trial, failed: Attempt) -> list[Example]:
    return [failed.example, *trial.examples[:: -max(1, len(trial.examples) // _WITNESSES)]]


def _alike(spec: Tried, ours: Sequence[Attempt], theirs: Sequence[Attempt]) -> bool:
    return len(ours) == len(theirs) and all(
        a.score == b.score
        and len(a.made) == len(b.made)
        and all(map(_same, [spec] * len(a.made), a.made, b.made))
        for a, b in zip(ours, theirs, strict=True)
    )


def _same(spec: Tried, first: Made, second: Made) -> bool:
    a, b = first.outcome, second.outcome
    if a.trouble and b.trouble:
        return (a.trouble.kind, a.trouble.error) == (b.trouble.kind, b.trouble.error)
    # What a function returns beside the file that it writes is its own affair.
    same = bool(a.files and b.files) or spec.agrees(a, b)
    return same and not a.trouble and not b.trouble
