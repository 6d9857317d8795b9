"""Examples as plain data, for a course that is handed out without its strategies or its reference."""

from grader.checks.function import output, plan, spec
from grader.checks.function.examples import frozen_path
from grader.checks.function.plan import Bench, Plan, needs_reference
from grader.checks.function.trial import Attempt
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.sandbox import Sandbox

__all__ = ["frozen_path", "needs_reference", "plan_of", "rehearse"]


def plan_of(course: Course, exercise: Exercise, key: str) -> Plan:
    planner = plan.plan_of if isinstance(exercise.criteria[key], spec.Spec) else output.plan_of
    return planner(course, exercise, key)


def rehearse(course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> list[Attempt]:
    """The reference's own attempts, on every example."""
    planned = plan_of(course, exercise, key)
    with Bench(course, exercise, sandbox) as bench:
        if not planned.reference or not (trial := bench.trial(key, planned)):
            raise course.error(exercise, ("criteria", key), say("function.spec.no-reference"))
        return trial.on(trial.reference, trial.examples)
