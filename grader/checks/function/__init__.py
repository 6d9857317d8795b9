"""`check: function`: a property of the functions that the exercise publishes. See docs/functions.md."""

from collections.abc import Sequence

from grader.checks.base import Starter, Worked
from grader.checks.function import teaching
from grader.checks.function.example_check import ExampleCheck
from grader.checks.function.plan import Plan, plan_of
from grader.checks.function.spec import Spec
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Translator


class FunctionCheck(ExampleCheck[Spec]):
    model = Spec
    as_module = True

    def plan(self, course: Course, exercise: Exercise, key: str) -> Plan:
        return plan_of(course, exercise, key)

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return teaching.starter(course, exercise, keys, t)

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        return teaching.worked(course, exercise, key)
