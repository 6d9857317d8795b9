"""A graded class and its marks, as they now are on disk. Nothing is kept that a killed process could lose."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course.load import Course
from grader.marks.decisions import (
    NOT_FOR,
    PENALTY,
    RELEASE,
    Decisions,
    Mark,
    Release,
    Ruling,
    names,
    out_of_range,
)
from grader.marks.edit import Changes
from grader.model.errors import UserError
from grader.model.messages import Lang, Translator, say
from grader.model.results import CriterionResult, ExerciseResult, Results, SubmissionResult
from grader.reports import store
from grader.reports.model_answers import course_of
from grader.reports.output_cache import digest
from grader.reports.publish import marks_of


class OutdatedError(UserError):
    """The page decided on something that has changed since it was shown."""


@dataclass(frozen=True, slots=True)
class Case:
    """One criterion of one submission, as the check left it."""

    submission: SubmissionResult
    exercise: ExerciseResult
    criterion: CriterionResult


class Graded:
    """One version of the stored results."""

    def __init__(self, folder: Path, lang: Lang, course_path: Path | None) -> None:
        self.version = store.version(folder)
        stored = store.require(folder)
        self.results: Results = stored.results
        self.lang = stored.lang  # of the outputs, whatever the page's
        self.book = marks_of(self.results, folder)
        self.work = {each.id: each.digest for each in self.results.submissions}
        self._page_lang, self._course_path = lang, course_path
        self.cases: dict[str, dict[str, Case]] = {}  # by criterion, then by submission
        for submission in self.results.submissions:
            for exercise in submission.exercises:
                for criterion in exercise.criteria:
                    case = Case(submission, exercise, criterion)
                    self.cases.setdefault(criterion.id, {})[submission.id] = case
        self.pending = {
            key: {id for id, case in cases.items() if case.criterion.pending}
            for key, cases in self.cases.items()
        }

    @cached_property
    def course(self) -> Course:
        return course_of(self.results, self._course_path)

    @cached_property
    def t(self) -> Translator:
        return Translator(self._page_lang, {**self.course.templates, **self.results.templates})


@dataclass(frozen=True)
class View:
    graded: Graded
    decisions: Decisions
    rechecks: set[tuple[str, str]]

    def ruling(self, id: str) -> Ruling:
        return self.decisions.rulings.get(id) or Ruling()

    def mark(self, key: str, id: str) -> Mark | None:
        return self.ruling(id).marks.get(key)

    @cached_property
    def disowned(self) -> set[str]:
        """The submissions that count for nobody, and so need no mark."""
        ruled = (each for each in self.graded.results.submissions if self.ruling(each.id).not_for)
        return {each.id for each in ruled if all(map(self.ruling(each.id).leaves_out, each.students))}

    def version(self, key: str, id: str) -> str:
        """Changes with the work and with its mark."""
        mark = self.mark(key, id)
        return digest(self.graded.work[id], mark and (mark.points, mark.comment))[:16]


class MarkingSession:
    def __init__(self, folder: Path, lang: Lang, course_path: Path | None = None) -> None:
        self.folder, self.lang = folder, lang
        self._course_path = course_path
        self._graded = Graded(folder, lang, course_path)
        self._seen: tuple[object, View] | None = None
        self._lock = threading.RLock()

    def stamp(self) -> tuple[object, ...]:
        """Changes with the results and with the marks, whoever writes them."""
        files = self._graded.book.path, self._graded.book.record
        return store.version(self.folder), *(file.is_file() and file.read_bytes() for file in files)

    def graded(self) -> Graded:
        with self._lock:
            if self._graded.version != store.version(self.folder):
                self._graded = Graded(self.folder, self.lang, self._course_path)
            return self._graded

    def view(self) -> View:
        with self._lock:
            if self._seen and self._seen[0] == self.stamp():
                return self._seen[1]
            with self.graded().book.locked():
                return self._look()

    def mark(self, key: str, seen: Mapping[str, str], mark: Mark | None) -> View:
        """Gives one mark to several submissions, or takes theirs away. `seen` has their versions as shown."""
        with self._lock, self.graded().book.locked():
            view = self._look()
            cases = view.graded.cases.get(key, {})
            if any(id not in cases or view.version(key, id) != version for id, version in seen.items()):
                raise OutdatedError(say("review.outdated"))
            for id in seen:
                if mark and (problem := out_of_range(key, mark.points, cases[id].criterion.out_of)):
                    raise UserError(problem)
            entry = mark and {"points": mark.points, "comment": mark.comment or None}
            changed = (id for id in seen if view.mark(key, id) != mark)
            self._write(view, {id: {key: entry} for id in changed})
            return self._look(dict.fromkeys(seen, key))

    def settle(self, student: str, chosen: str | None) -> None:
        """Makes one submission the only one that counts for a student. None opens the conflict again."""
        with self._lock, self.graded().book.locked():
            view = self._look()
            conflict = next((c for c in view.graded.results.conflicts if c.student.key == student), None)
            if conflict is None or chosen not in (None, *conflict.submissions):
                raise OutdatedError(say("review.outdated"))
            changes = {}
            for id in conflict.submissions:
                ruling, out = view.ruling(id), chosen not in (None, id)
                if ruling.leaves_out(conflict.student) != out:
                    others = [typed for typed in ruling.not_for if not names(typed, conflict.student)]
                    changes[id] = {NOT_FOR: [*others, student.strip()] if out else others or None}
            self._write(view, changes)

    def waive(self, id: str, waived: bool) -> None:
        """Lifts a late penalty, or restores it."""
        with self._lock, self.graded().book.locked():
            view = self._look()
            if id not in view.graded.work:
                raise OutdatedError(say("review.outdated"))
            self._write(view, {id: {PENALTY: 0.0 if waived else None}})

    def release(self, what: str, released: bool) -> None:
        if what not in Release._fields:
            raise OutdatedError(say("review.outdated"))
        with self._lock, self.graded().book.locked():
            self._write(self._look(), {RELEASE: {what: released or None}})

    def _look(self, given: Mapping[str, str] | None = None) -> View:
        """Needs both locks."""
        stamp, graded = self.stamp(), self.graded()
        if given or not self._seen or self._seen[0] != stamp:
            decisions = graded.book.read()
            view = View(graded, decisions, graded.book.rechecks(decisions, graded.work, given))
            self._seen = (*stamp[:2], self.stamp()[2]), view
        return self._seen[1]

    def _write(self, view: View, changes: Changes) -> None:
        if changes:
            view.graded.book.change(changes, Translator(view.graded.lang).say("marks.opening"))
