"""The check that replaces, in a pack, a criterion that only the full course can check."""

from collections.abc import Mapping, Sequence

from grader.checks.base import Check, Job, Starter
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.model.messages import Translator, say
from grader.model.verdicts import Status, Verdict


class WithheldCheck(Check[Criterion]):
    model = Criterion
    needs_program = False

    def run(self, job: Job, criteria: Mapping[str, Criterion]) -> Mapping[str, Verdict]:
        return dict.fromkeys(criteria, Verdict(Status.SKIPPED, say("pack.withheld")))

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        """The program's starter, which students still need when none of its criteria can be checked."""
        from grader.checks.programs import opening, stubs_starter

        if not exercise.program or any(criterion.runs_program for criterion in exercise.criteria.values()):
            return []
        if exercise.definitions:
            return [stubs_starter(exercise, t)]
        return [Starter(exercise.program, "", opening(exercise, t))]
