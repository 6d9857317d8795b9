"""Grades a whole class, taking from the cache whatever still holds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader.checks.answer.variants import with_own_variant
from grader.course.load import Course
from grader.grading.cache import Cache, Entry, Kept, Pairs, Unpacker, Variant
from grader.grading.cache_keys import CourseDigests, digest, installation_digest
from grader.grading.job import assemble, collect, faulty
from grader.grading.plan import Executor, Outcome, Plan, Task
from grader.grading.prints import Prints
from grader.intake.gather import Intake
from grader.intake.schedule import Schedule
from grader.model.errors import UserError
from grader.model.messages import Message
from grader.model.results import ExerciseResult, Results, SubmissionResult, messages_in
from grader.model.scripts import is_script
from grader.model.submission import Origin, Submission, is_sheet
from grader.model.verdicts import Status


def work_of(course: Course, name: str) -> Callable[[str], bool]:
    """Tells whether a file is of a kind that the assignment grades."""
    exercises = (course.exercises[id] for id in course.assignment(name).exercises)
    criteria = [criterion for exercise in exercises for criterion in exercise.criteria.values()]
    answers, scripts = any(c.reads_sheet for c in criteria), any(c.reads_scripts for c in criteria)
    return lambda file: (scripts and is_script(file)) or (answers and is_sheet(file))


class _Pending(NamedTuple):
    submission: Submission
    entry: Entry  # as the cache had it
    variant: Variant
    keys: dict[str, bytes]  # by exercise, in the assignment's order


class ClassRun:
    """One run. `where` tells apart the ways of running code whose results must not stand for each other."""

    def __init__(self, course: Course, plan: Plan, cache: Path, where: str, regrade: bool = False) -> None:
        self.reused = 0  # submissions that needed no grading
        self._course, self._plan, self._where, self._regrade = course, plan, where, regrade
        self._assignment = course.assignment(plan.assignment)
        self._course_keys = CourseDigests(course, self._assignment.exercises)
        self._cache = Cache(cache, installation_digest())
        exercises = (course.exercises[id] for id in self._assignment.exercises)
        self._provided = [name for exercise in exercises for name in exercise.provided]
        self._graded: dict[str, tuple[SubmissionResult, Prints]] = {}
        self._waiting: dict[str, _Pending] = {}
        self._unpack = Unpacker()

    def grade(
        self, submissions: Iterable[Submission], executor: Executor, advance: Callable[[], object]
    ) -> None:
        """Calls `advance` as each submission is done. Whatever stops it, those are in the cache."""
        with closing(executor(self._tasks(submissions, advance))) as outcomes:
            for task, outcome in outcomes:
                self._course_keys.confirm()
                self._finish(self._waiting.pop(task.submission.id), self._results(task, outcome))
                advance()
        self._cache.keep_only(self._graded)

    def results(
        self, intake: Intake, schedule: Schedule, warnings: Iterable[Message], course: str
    ) -> Results:
        """`course` is the path by which it was asked for."""
        graded = [self._graded[id] for id in sorted(self._graded)]
        return collect(
            self._course,
            self._plan.assignment,
            (submission for submission, _ in graded),
            set_aside=intake.set_aside,
            absent=intake.absent,
            unplaced=intake.unplaced,
            conflicts=intake.conflicts,
            similar=self._similar(graded),
            worksheet=intake.worksheet,
            warnings=(*warnings, *intake.warnings),
            deadline=schedule.deadline and schedule.local(schedule.deadline),
            timezone=str(schedule.zone),
            unconfined=self._plan.unconfined,
            course=course,
            instructors=intake.instructors,
        )

    def _similar(self, graded: list[tuple[SubmissionResult, Prints]]) -> Pairs:
        def find() -> Pairs:
            from grader.grading.similarity import similar_pairs

            return similar_pairs(graded)

        compared = (digest(msgspec.msgpack.encode((s.id, s.students, prints))) for s, prints in graded)
        return self._cache.pairs(digest(*compared), find)

    def _tasks(self, submissions: Iterable[Submission], advance: Callable[[], object]) -> Iterator[Task]:
        for submission in submissions:
            entry = Entry() if self._regrade else self._cache.get(submission.id)
            work = digest(self._where, msgspec.msgpack.encode(_as_checked(submission), order="deterministic"))
            variant = self._variant(submission, entry.variant, work)
            notes = (*submission.notes, *variant.notes)
            submission = replace(submission, variant=variant.name, variant_doubt=variant.doubt, notes=notes)
            work += msgspec.msgpack.encode((variant.name, variant.doubt))
            parts = self._course_keys.with_variants if variant.name else self._course_keys.digests
            keys = {id: digest(work + part) for id, part in parts.items()}
            pending = _Pending(submission, entry, variant, keys)
            if stale := tuple(id for id in keys if not self._holds(entry.exercises.get(id), keys[id])):
                self._waiting[submission.id] = pending
                yield Task(_as_checked(submission), stale)
            else:
                self.reused += 1
                self._finish(pending, {})
                advance()

    def _variant(self, submission: Submission, known: Variant, work: bytes) -> Variant:
        key = digest(work, str(self._assignment.variants), b"".join(self._course_keys.with_variants.values()))
        if key == known.key:
            return known
        found = with_own_variant(self._course, self._assignment, _as_checked(submission))
        return Variant(key, found.variant, found.variant_doubt, found.notes)

    def _holds(self, kept: Kept | None, key: bytes) -> bool:
        known = self._course.templates.items()
        return kept is not None and kept.key == key and kept.templates.items() <= known

    def _results(self, task: Task, outcome: Outcome) -> dict[str, ExerciseResult]:
        if outcome.refusal:
            raise UserError(*outcome.refusal)
        if outcome.fault:
            return {id: faulty(self._course.exercises[id], outcome.fault) for id in task.exercises}
        return dict(zip(task.exercises, outcome.exercises, strict=True))

    def _finish(self, pending: _Pending, fresh: dict[str, ExerciseResult]) -> None:
        submission, old, variant, keys = pending
        kept = old.exercises | {id: self._packed(keys[id], result) for id, result in fresh.items()}
        exercises = (
            ExerciseResult(id, self._course.exercises[id].title, tuple(map(self._unpack, kept[id].criteria)))
            for id in keys
        )
        result = assemble(self._assignment, submission, tuple(exercises))
        prints, prints_key = old.prints, digest(msgspec.msgpack.encode((result.listings, self._provided)))
        if prints_key != old.prints_key:
            from grader.grading.fingerprints import fingerprints

            prints = fingerprints(result.listings, self._provided)
        self._graded[submission.id] = result, prints
        for id, each in fresh.items():
            if any(criterion.status == Status.ERROR for criterion in each.criteria):
                del kept[id]
        if (entry := Entry(kept, variant, prints, prints_key)) != old:
            self._cache.put(submission.id, entry)

    def _packed(self, key: bytes, result: ExerciseResult) -> Kept:
        known = self._course.templates
        used = sorted({message.id for message in messages_in(result)} & known.keys())
        return Kept(key, tuple(map(msgspec.msgpack.encode, result.criteria)), {id: known[id] for id in used})


def _as_checked(submission: Submission) -> Submission:
    """What checks see of a submission, so that a new deadline or a resent message regrades nothing."""
    files = dict(sorted(submission.files.items()))
    unseen = {"late": False, "penalty": 0.0, "notes": (), "remarks": (), "origin": Origin(), "earlier": ()}
    return replace(submission, files=files, **unseen)
