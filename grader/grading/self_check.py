"""Grades one submission for its own author. It starts quickly, and runs unconfined where it must."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple, Self

from msgspec.structs import replace

from grader.checks import check_named
from grader.checks.scope import all_scripts, scripts_of
from grader.course.load import Course
from grader.course.spec import Assignment
from grader.grading.job import collect, grade_submission
from grader.model.messages import Message, say
from grader.model.results import CriterionResult, Results, Score, SubmissionResult
from grader.model.submission import Submission
from grader.model.verdicts import Status
from grader.runtime.client import preloads_for
from grader.sandbox import Confinement, Method, Sandbox, methods

_WITHHELD = ("pack.withheld", "answer.well-formed")


class Checked(NamedTuple):
    results: Results  # whole, hidden detail included
    gaps: tuple[Message, ...]  # why the code was not confined, where more can be said than "this system"


class SelfChecker:
    """A sandbox that starts in the background, and stays warm from one check to the next."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._hidden = course.folders
        self._wanted: list[str] | None = None  # what the sandbox has imported
        self._running = ExitStack()
        self._proof: Future[Confinement] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._running.close()

    def warm_up(self, submission: Submission) -> None:
        """Starts the sandbox and its proof of confinement in the background."""
        scripts = all_scripts(submission.files)
        wanted = preloads_for((script.source for script in scripts), self._course.settings.libraries)
        if wanted != self._wanted:
            self._running.close()
            self._wanted, self._proof = wanted, None
            sandbox = partial(Sandbox, preload=wanted, hidden=self._hidden)
            self._confined, self._unconfined = (
                self._running.enter_context(sandbox(unconfined=waived)) for waived in (False, True)
            )
        # These two methods confine nothing, so trying to prove them would only waste time.
        if scripts and not self._proof and methods.choose(False) not in (Method.FORK, Method.PORTABLE):
            self._proof = self._running.enter_context(ThreadPoolExecutor(1)).submit(self._confined.prove)

    def check(self, name: str, submission: Submission) -> Checked:
        self.warm_up(submission)
        course = self._course
        assignment = course.assignment(name)
        course.require_libraries(assignment.exercises)
        if self._proof:
            _warm_up_checks(course, assignment)
        proof = self._proof.result() if self._proof else Confinement(False, "", tuple(methods.lacking()))
        sandbox = self._confined if proof.confined else self._unconfined
        submission = with_unnamed_programs(course, name, submission, sandbox)
        graded = with_withheld_note(grade_submission(course, assignment, submission, sandbox))
        unconfined = not proof.confined and bool(all_scripts(submission.files))
        return Checked(collect(course, name, [graded], unconfined=unconfined), proof.gaps)


def _may_hold_unnamed_program(course: Course, assignment: Assignment, submission: Submission) -> bool:
    """Whether a program is missing, and a script is not part of any program that was found."""
    exercises = (course.exercises[id] for id in assignment.exercises)
    found = [scripts_of(course, each, submission.files) for each in exercises if each.program]
    return not all(found) and bool(set(all_scripts(submission.files)).difference(*found))


def _warm_up_checks(course: Course, assignment: Assignment) -> None:
    """Imports what the checks need while the sandbox starts. Whatever fails here fails again in `run`, which
    reports it.
    """
    for id in assignment.exercises:
        for criterion in course.exercises[id].criteria.values():
            with suppress(Exception, SystemExit):
                check_named(course, criterion.check).warm_up(course, criterion)


def with_unnamed_programs(course: Course, name: str, submission: Submission, sandbox: Sandbox) -> Submission:
    """Recognises a program that was saved under another name, as `grade` does."""
    if not _may_hold_unnamed_program(course, course.assignment(name), submission):
        return submission
    from grader.grading.recognition import with_programs_named

    return with_programs_named(course, name, submission, sandbox)


def with_withheld_note(graded: SubmissionResult) -> SubmissionResult:
    count = sum(map(_is_withheld, graded.criteria))
    return replace(graded, notes=(*graded.notes, say("alone.withheld", count=count))) if count else graded


def prospects(submission: SubmissionResult) -> Score:
    """The range of grades that the instructor's run can give, counting the criteria that a pack skips."""

    def pending(criterion: CriterionResult) -> CriterionResult:
        return replace(criterion, status=Status.REVIEW) if _is_withheld(criterion) else criterion

    exercises = tuple(replace(e, criteria=tuple(map(pending, e.criteria))) for e in submission.exercises)
    return replace(submission, exercises=exercises).grade


def _is_withheld(criterion: CriterionResult) -> bool:
    message = criterion.verdict.message
    return criterion.status == Status.SKIPPED and isinstance(message, Message) and message.id in _WITHHELD
