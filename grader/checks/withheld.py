"""Stands, in a pack, for a criterion that only the course itself can check."""

from collections.abc import Mapping, Sequence

from grader.checks.job import Job
from grader.checks.teaching import Starter
from grader.course.load import Course
from grader.course.spec import Criterion as Spec
from grader.course.spec import Exercise
from grader.model.messages import Translator, say
from grader.model.verdicts import Status, Verdict

__all__ = ["Spec", "run", "starter"]


def run(job: Job, criteria: Mapping[str, Spec]) -> Mapping[str, Verdict]:
    return dict.fromkeys(criteria, Verdict(Status.SKIPPED, say("pack.withheld")))


def starter(course: Course, exercise: Exercise, keys: Sequence[str], t: Translator) -> list[Starter]:
    """A program is still to be written when none of its criteria can be checked."""
    from grader.checks.function import teaching

    if not exercise.program or any(criterion.runs_program for criterion in exercise.criteria.values()):
        return []
    if exercise.functions:
        return teaching.starter(course, exercise, keys, t)
    return [Starter(exercise.program, "", teaching.opening(exercise, t))]
