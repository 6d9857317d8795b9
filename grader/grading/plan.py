"""What workers are told, and what they answer. It is all plain data."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from grader.course.load import Course
from grader.model.messages import Message
from grader.model.results import ExerciseResult
from grader.model.submission import Submission
from grader.runtime.client import uncommon
from grader.sandbox import Sandbox


@dataclass(frozen=True)
class Plan:
    """What holds for a whole run."""

    course: Path
    assignment: str
    hidden: tuple[Path, ...] = ()  # beyond the course, what student code must not read
    unconfined: bool = False

    def sandbox(self, course: Course) -> Sandbox:
        """The commonest libraries wait for a script that imports them, as each makes every child dearer."""
        return Sandbox(
            preload=uncommon(course.settings.libraries),
            hidden=[*course.folders, *self.hidden],
            unconfined=self.unconfined,
        )


class Task(Struct, frozen=True):
    """The exercises of one submission that are still to be graded."""

    submission: Submission
    exercises: tuple[str, ...]


class TaskOutcome(Struct, frozen=True):
    exercises: tuple[ExerciseResult, ...] = ()  # in the task's order
    refusal: tuple[Message, ...] = ()  # why this worker can grade nothing, which stops the run
    fault: str = ""  # why this task alone could not be graded


class Executor(Protocol):
    """A set of workers, local or on a cluster. It starts none until there is a task, and leaves
    none running.
    """

    def __call__(self, tasks: Iterable[Task]) -> Generator[tuple[Task, TaskOutcome], None, None]: ...
