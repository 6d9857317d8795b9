"""A graded class and its marks, as they are on disk. Nothing is held only in memory, so a killed process
loses nothing.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.marks.apply import DecidedCriterion, Marker, decided, with_choices
from grader.marks.decisions import Changes, Decisions, Key, Mark, Ruling
from grader.model.errors import UserError
from grader.model.messages import Lang, Translator, say
from grader.model.results import CriterionResult, ExerciseResult, Results, SubmissionResult
from grader.reports import store
from grader.reports.files import OutputFolder
from grader.reports.marks_file import read_bytes
from grader.reports.model_answers import course_of
from grader.reports.output_cache import digest
from grader.reports.publish import marks_of, refresh


class OutdatedError(UserError):
    """The page decided on something that has changed since it was shown."""

    def __init__(self) -> None:
        super().__init__(say("review.outdated"))


class Question(NamedTuple):
    """A criterion across the class. `exercise` and `criterion` are the first submission's."""

    exercise: ExerciseResult
    criterion: CriterionResult
    place: tuple[int, int]  # their indices, which are the same in every submission


class MarkingCase(NamedTuple):
    """One criterion of one submission."""

    submission: SubmissionResult
    exercise: ExerciseResult
    outcome: DecidedCriterion


class Graded:
    """One version of the stored results, with the course that gave them."""

    def __init__(self, folder: Path, course_path: Path | None) -> None:
        self.version = store.version(folder)
        stored = store.require(folder)
        self.results: Results = stored.results
        self.lang = stored.lang  # of the outputs, whatever the page's
        self.course = course_of(self.results, course_path)
        self.submissions = {each.id: each for each in self.results.submissions}
        self.work = {each.id: each.digest for each in self.results.submissions}
        self.questions = {
            criterion.id: Question(exercise, criterion, (e, c))
            for first in self.results.submissions[:1]
            for e, exercise in enumerate(first.exercises)
            for c, criterion in enumerate(exercise.criteria)
        }
        specs = (self.course.exercises.get(e.id) for s in self.results.submissions[:1] for e in s.exercises)
        # Their titles. A mistake that nobody has made yet can be decided on, for later arrivals.
        self.mistakes = {f"{e.id}.{id}": it.title for e in specs if e for id, it in e.mistakes.items()}
        # By criterion: the submissions that need a mark, and those that may once another decision is made.
        self.pending: dict[str, set[str]] = {key: set() for key in self.questions}
        self.unsure: dict[str, set[str]] = {key: set() for key in self.questions}
        for submission in self.results.submissions:
            self._index(submission)
        self.marks = marks_of(self.results, folder, self.mistakes)
        self._translators: dict[Lang, Translator] = {}

    def _index(self, submission: SubmissionResult) -> None:
        for exercise in submission.exercises:
            doubtful = any(doubt.exercise == exercise.id for doubt in submission.doubts)
            for c in exercise.criteria:
                if doubtful or (c.needs and (c.pending or (c.blocked and c.blocked.own.pending))):
                    self.unsure[c.id].add(submission.id)
                elif c.pending:
                    self.pending[c.id].add(submission.id)
                for mistake in c.mistakes:
                    self.mistakes.setdefault(f"{exercise.id}.{mistake.id}", mistake.title)

    def translator(self, lang: Lang) -> Translator:
        """The translator of a language. It is the same object each time, since compiled templates are cached
        by translator.
        """
        if lang not in self._translators:
            self._translators[lang] = Translator(lang, {**self.course.templates, **self.results.templates})
        return self._translators[lang]

    @cached_property
    def aliases(self) -> dict[str, str]:
        """For each submission, a short code that tells nothing of its authors."""
        codes = {id: digest(id).upper() for id in self.submissions}
        length = next(n for n in range(4, 65) if len({code[:n] for code in codes.values()}) == len(codes))
        return {id: code[:length] for id, code in codes.items()}


@dataclass(frozen=True)
class View:
    """The class under one version of the marks."""

    graded: Graded
    decisions: Decisions
    rechecks: set[Key]
    stamp: str  # changes with the results and with the marks, whoever writes them

    @cached_property
    def results(self) -> Results:
        return decided(self.graded.results, self.decisions, self.rechecks, {})

    @cached_property
    def disowned(self) -> set[str]:
        """The submissions that count for nobody, and so need no mark."""
        rulings, submissions = self.decisions.rulings, self.graded.submissions
        ruled = (id for id, ruling in rulings.items() if ruling.not_for and id in submissions)
        return {id for id in ruled if all(map(rulings[id].leaves_out, submissions[id].students))}

    @cached_property
    def _marker(self) -> Marker:
        return Marker(self.decisions, self.rechecks)

    def ruling(self, id: str) -> Ruling:
        return self.decisions.rulings.get(id) or Ruling()

    def submission(self, id: str) -> SubmissionResult:
        """The submission as the checks left it, on the work that the instructor chose."""
        submission = self.graded.submissions[id]
        return with_choices(submission, self.ruling(id)) if submission.doubts else submission

    def case(self, key: str, id: str) -> MarkingCase:
        submission, (e, c) = self.submission(id), self.graded.questions[key].place
        exercise = submission.exercises[e]
        return MarkingCase(
            submission, exercise, self._marker.outcome(submission, exercise, exercise.criteria[c])
        )

    def cases(self, key: str) -> list[MarkingCase]:
        return [self.case(key, id) for id in self.graded.submissions]

    def version(self, case: MarkingCase) -> str:
        """A stamp that changes with the work, and with anything that the page shows as its mark."""
        key, result = case.outcome.key, case.outcome.result
        choices = self.ruling(case.submission.id).choices
        return digest(case.submission.digest, choices, key, result.status, result.points, result.mark)[:16]


class MarkingSession:
    def __init__(self, folder: Path, course_path: Path | None = None) -> None:
        self.folder = folder
        self._course_path = course_path
        self._graded = Graded(folder, course_path)
        self._view: View | None = None
        self._lock = threading.RLock()

    def stamp(self) -> str:
        files = self._graded.marks.path, self._graded.marks.record
        return _stamp(store.version(self.folder), *map(read_bytes, files))

    def graded(self) -> Graded:
        with self._lock:
            if self._graded.version != store.version(self.folder):
                self._graded = Graded(self.folder, self._course_path)
            return self._graded

    def view(self) -> View:
        with self._lock:
            if self._view and self._view.stamp == self.stamp():
                return self._view
            with self.editing() as view:
                return view

    @contextmanager
    def editing(self) -> Iterator[View]:
        """Keeps other threads and other processes of the grader from changing the marks."""
        with self._lock, self.graded().marks.locked():
            fresh = self._view and self._view.stamp == self.stamp()
            yield self._view if self._view and fresh else self._read()

    def write(self, view: View, changes: Changes, given: Mapping[Key, str] | None = None) -> View:
        """Writes changes. Call it within `editing`. `given` has the digest of the work that each new mark is
        about.
        """
        if not changes:
            return view
        view.graded.marks.change(changes, Translator(view.graded.lang).say("marks.opening"))
        return self._read(given)

    def mark(self, key: str, seen: Mapping[str, str], mark: Mark | None) -> tuple[View, View]:
        """Gives one mark to several submissions, or takes theirs away. `seen` has their versions as shown.

        Returns the class just before and just after.
        """
        with self.editing() as view:
            require_unchanged(view, key, seen)
            marks = view.decisions.entries
            due = [(id, key) for id in seen if marks.get((id, key)) != mark or (id, key) in view.rechecks]
            given = {at: view.graded.work[at[0]] for at in due}
            return view, self.write(view, dict.fromkeys(due, mark), given)

    def publish(self, patience: float) -> Results:
        """Brings the outputs up to date. `patience` is how many seconds to wait for a `grade` to end."""
        with OutputFolder(self.folder, patience) as folder:
            graded = self.graded()
            return refresh(graded.results, folder, graded.lang, lambda: graded.course)

    def _read(self, given: Mapping[Key, str] | None = None) -> View:
        graded = self.graded()
        marks = graded.marks
        # Read this before the decisions, so that an editor's save in between makes the stamp stale, not the
        # view.
        typed = read_bytes(marks.path)
        decisions = marks.read()
        rechecks = marks.rechecks(decisions, graded.results.submissions, given)
        stamp = _stamp(graded.version, typed, read_bytes(marks.record))
        self._view = View(graded, decisions, rechecks, stamp)
        return self._view


def _stamp(results_version: object, *files: bytes) -> str:
    return digest(str(results_version), files)[:16]


def require_unchanged(view: View, key: str, seen: Mapping[str, str]) -> None:
    if key not in view.graded.questions or seen.keys() - view.graded.submissions.keys():
        raise OutdatedError
    if any(view.version(view.case(key, id)) != version for id, version in seen.items()):
        raise OutdatedError
