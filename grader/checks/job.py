"""What a check is given."""

from dataclasses import dataclass
from functools import cached_property

from grader.checks.scope import scripts_of
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.scripts import Script
from grader.model.submission import Submission
from grader.sandbox import Sandbox


@dataclass(frozen=True)
class Job:
    """One exercise of one submission."""

    course: Course
    exercise: Exercise
    submission: Submission
    sandbox: Sandbox

    @cached_property
    def scripts(self) -> tuple[Script, ...]:
        """For a program, its own script and then those that it imports. Otherwise every script."""
        return scripts_of(self.course, self.exercise, self.submission.files)
