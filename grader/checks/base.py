"""`Check`, which every kind of check extends, and what its methods take and return."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from msgspec import Struct

from grader.checks.scope import scripts_of
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.model.exhibits import Exhibit
from grader.model.messages import Message, Translator, Words
from grader.model.scripts import Script
from grader.model.submission import Submission
from grader.model.verdicts import Verdict

if TYPE_CHECKING:
    from grader.checks.draft import PackDraft
    from grader.checks.screen import Screen
    from grader.sandbox import Sandbox

C = TypeVar("C", bound=Criterion)


@dataclass(frozen=True)
class Job:
    """One exercise of one submission."""

    course: Course
    exercise: Exercise
    submission: Submission
    sandbox: Sandbox
    # Closed after the search for a fix, which may use what a check leaves open.
    cleanup: ExitStack | None = None
    original: Job | None = None  # the job as it was sent, if this one has an edited script

    @cached_property
    def scripts(self) -> tuple[Script, ...]:
        """For a program, its own script and then those that it imports. Otherwise every script.

        A script named as one of the `support_files` is left out: the course's copy is the one that counts.
        """
        return scripts_of(self.course, self.exercise, self.submission.files)

    @cached_property
    def support_files(self) -> Mapping[str, bytes]:
        """The exercise's `files`, to put next to the work, replacing any file of the same name."""
        return self.course.support_files(self.exercise)

    @cached_property
    def shared(self) -> dict[object, Any]:
        """What one kind of check keeps for its `screens` or for another kind, such as a run of the script."""
        return {}


class Starter(Struct, frozen=True):
    """Part of a starter file. The parts of one file are joined, after the `opening` of the first."""

    file: str
    text: str
    opening: str = ""


class Worked(Struct, frozen=True):
    """A criterion's model answer, for the instructor."""

    answer: str | Words  # a string is what a student would type; words are a model in prose
    also: tuple[str, ...] = ()  # other answers that pass
    steps: tuple[Words | Exhibit, ...] = ()
    rubric: Words | None = None
    shown: tuple[Words, ...] = ()  # `answer` and `also` for a reader, if that is not how they are typed


class SampleSubmission(Struct, frozen=True):
    """Made-up work for `verify`. All its `keys` must pass or, with a `mistake`, one must fail and name it."""

    files: Mapping[str, bytes]
    keys: tuple[str, ...]
    mistake: str = ""


class Audit(Struct, frozen=True):
    """What `verify` also reports about a criterion that right work passes. Any gap makes it fail."""

    notes: tuple[Message, ...] = ()
    gaps: tuple[Message, ...] = ()


class Check(Generic[C]):
    """A kind of check: what `check: NAME` means in a spec. Only `model` and `run` must be given.

    One instance serves every job, so it keeps no state. `keys` are an exercise's criteria of this kind.
    """

    model: type[C]  # what its criteria may say

    needs_program: ClassVar[bool] = True  # without the exercise's `file`, its criteria are `missing`
    static: ClassVar[bool] = False  # it only reads code: `verify` tries it on other checks' right scripts
    needs_sample: ClassVar[bool] = True  # otherwise `verify` goes straight to `audit` when it has none

    def spec(self, exercise: Exercise, key: str) -> C:
        return cast(C, exercise.criteria[key])

    # Grading

    def run(self, job: Job, criteria: Mapping[str, C]) -> Mapping[str, Verdict | Exception]:
        """For each key, a verdict or the exception that prevented one.

        It is given all the exercise's criteria of its kind at once, so that they can share work.
        """
        raise NotImplementedError

    def screens(self, job: Job, failed: Mapping[str, Verdict]) -> Iterable[Screen]:
        """The means to search for a fix for these criteria, which `run` has just failed.

        By default, if they run a program, a few edits of it are tried by calling `run` again.
        """
        from grader.checks.screen import Screen

        runs = {key: verdict for key, verdict in failed.items() if job.exercise.criteria[key].runs_program}
        return [Screen(self, job, runs)] if runs else []

    def warm_up(self, course: Course, criterion: C) -> None:
        """Imports what `run` will need, while a student waits for the sandbox to start."""

    def cache_key(self, course: Course, exercise: Exercise) -> str:
        """Whatever else a verdict depends on. A cached verdict is dropped when this text changes.

        The spec, the course's data files and the Python that the spec names or imports already count.
        """
        return ""

    # `show`, `start` and `solution`

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Words | None:
        """How to write the answer."""
        return None

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> Iterable[Starter]:
        """Its parts of the files that a student starts from."""
        return ()

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked | None:
        """The model answer, which students never see."""
        return None

    # `verify`

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterable[SampleSubmission]:
        """Right work, and work with each of the exercise's known mistakes."""
        return ()

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        """Looks for weaknesses that the samples do not show, such as too few examples."""
        return Audit()

    # `pack`

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """Writes these criteria into the draft, with what they need. By default they are withheld."""
        for key in keys:
            draft.withhold(key)

    def pack_closed(self, draft: PackDraft, key: str) -> bool:
        """Called instead of `pack` for a criterion that is hidden, or needs one that is withheld.

        Returns whether it wrote anything for it. If not, the pack holds only its points.
        """
        return False


class StaticCheck(Check[C]):
    """A check that only reads the code. Its settings are no secret, so a pack holds them whole."""

    static = True

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        for key in keys:
            draft.copy_whole(key)
