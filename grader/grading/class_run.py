"""Grades a whole class, reusing whatever is still valid in the cache."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader.checks.answer.variants import with_own_variant
from grader.course.load import Course
from grader.grading.cache import (
    Cache,
    CachedResult,
    CachedVariant,
    CacheEntry,
    Pairs,
    Prints,
    ResultReader,
    pack_result,
)
from grader.grading.cache_keys import CourseDigests, digest, installation_digest
from grader.grading.doubts import open_doubt, unreadable_script, with_names, with_rival_files
from grader.grading.job import assemble, collect, faulty
from grader.grading.plan import Executor, Plan, Task, TaskOutcome
from grader.grading.recognition import answers_on
from grader.grading.work_digests import work_digest
from grader.intake.gather import Intake
from grader.intake.handin import GatheredWork, Version, with_versions
from grader.intake.schedule import Schedule
from grader.model.errors import UserError
from grader.model.messages import Message
from grader.model.results import Alternative, ExerciseResult, Results, SubmissionResult, messages_in
from grader.model.submission import Submission
from grader.model.verdicts import Status


class _QueuedBatch(NamedTuple):
    """Some exercises, to be graded on one set of files. Most submissions need a single batch."""

    submission: Submission
    exercises: list[str]


@dataclass
class _PendingBatches:
    """The batches that share one entry of the cache."""

    name: str
    batches: Sequence[_QueuedBatch]
    finish: Callable[["_PendingBatches"], None]
    old: CacheEntry = field(default_factory=CacheEntry)
    new: CacheEntry = field(default_factory=CacheEntry)
    variants: list[CachedVariant] = field(default_factory=list)  # by batch
    keys: dict[tuple[int, str], bytes] = field(default_factory=dict)  # by batch and exercise
    tasks: int = 0  # that are still with the workers


class ClassRun:
    """One run. `where` identifies how code is run, so that results from one way are not reused
    for another.
    """

    def __init__(
        self,
        course: Course,
        plan: Plan,
        executor: Executor,
        where: str,
        cache: Path,
        regrade: bool,
        on_progress: Callable[[int, int], object],
    ) -> None:
        self.regraded: set[str] = set()  # the ids of submissions of which something was run
        self._course, self._plan, self._executor, self._where = course, plan, executor, where
        self._regrade, self._on_progress = regrade, on_progress
        self._assignment = course.assignment(plan.assignment)
        self._course_keys = CourseDigests(course, self._assignment.exercises)
        self._cache = Cache(cache, installation_digest())
        exercises = (course.exercises[id] for id in self._assignment.exercises)
        self._provided = [name for exercise in exercises for name in exercise.provided]
        self._graded: dict[str, tuple[SubmissionResult, Prints]] = {}
        self._tried: dict[bytes, CachedResult] = {}  # by key
        self._fresh: set[bytes] = set()  # the keys of the results of this run
        self._entries: set[str] = set()
        self._unpack = ResultReader()

    def try_out(self, trials: Iterable[tuple[Submission, str]], count: int) -> list[ExerciseResult]:
        """Grades one exercise of each submission on trial, for intake. Work that then counts unchanged is not
        run again.
        """
        results: dict[int, ExerciseResult] = {}

        def finish(number: int, pending: _PendingBatches) -> None:
            self._tried |= pending.new.results
            results[number] = self._result(pending, 0, pending.batches[0].exercises[0])

        def pendings() -> Iterator[_PendingBatches]:
            for number, (submission, id) in enumerate(trials):
                name = f"/{id}/{self._digest(submission).hex()}"  # no submission's id has a slash
                yield _PendingBatches(name, [_QueuedBatch(submission, [id])], partial(finish, number))

        self._run(pendings(), count)
        return [results[number] for number in range(count)]

    def answers(self, sheets: Mapping[str, bytes]) -> dict[str, str]:
        """The answers on these sheets. They are cached, since reading every sheet would make a rerun slow."""
        files = msgspec.msgpack.encode(sheets, order="deterministic")
        self._entries.add(name := f"/{digest(self._course_keys.sheet_keys, files).hex()}")
        if (answers := self._cache.get(name).answers) is None:
            self._cache.put(name, CacheEntry(answers=(answers := answers_on(self._course, sheets))))
        return answers

    def grade(self, gathered_works: Iterable[GatheredWork], count: int) -> None:
        """Grades every submission. If the run is interrupted, those that were finished are in the cache."""
        self._run(map(self._pending, gathered_works), count)
        self._cache.keep_only(self._entries)

    def results(
        self, intake: Intake, schedule: Schedule, warnings: Iterable[Message], course: str
    ) -> Results:
        """The class's results. `course` is the path that the instructor gave."""
        graded = [self._graded[id] for id in sorted(self._graded)]
        return collect(
            self._course,
            self._plan.assignment,
            (submission for submission, _ in graded),
            set_aside=intake.set_aside,
            absent=intake.absent,
            unplaced=intake.unplaced,
            conflicts=intake.conflicts,
            retired=intake.retired,
            similar=self._similar(graded),
            worksheet=intake.worksheet,
            warnings=(*warnings, *intake.warnings),
            deadline=schedule.deadline_instant,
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

    # From a submission's versions to batches, and back

    def _pending(self, gathered: GatheredWork) -> _PendingBatches:
        batches: list[_QueuedBatch] = []
        versions: dict[str, list[tuple[Version, int]]] = {}  # each with the index of its batch
        for id, (first, *rivals) in gathered.versions.items():
            for version in (*with_rival_files(self._course, self._course.exercises[id], first), *rivals):
                index = next(
                    (n for n, each in enumerate(batches) if each.submission.files == version.files), None
                )
                if index is None:
                    head, index = gathered.submission, len(batches)
                    batches.append(
                        _QueuedBatch(
                            Submission(head.id, version.files, head.students, sent_as=version.sent_as), []
                        )
                    )
                if id not in batches[index].exercises:
                    batches[index].exercises.append(id)
                    versions.setdefault(id, []).append((version, index))
        return _PendingBatches(gathered.submission.id, batches, partial(self._assemble, gathered, versions))

    def _assemble(
        self, gathered: GatheredWork, versions: dict[str, list[tuple[Version, int]]], pending: _PendingBatches
    ) -> None:
        """Builds a submission's result once all its batches are graded.

        Each exercise takes the result of its first version, and a doubt if other versions earn different
        points. The fingerprints are computed again only if the listings changed.
        """
        submission, exercises, doubts, variants = gathered.submission, [], [], []
        for id, graded in versions.items():
            alternatives = [
                Alternative(v.id, v.label, self._result(pending, n, id), v.attempt) for v, n in graded
            ]
            why = gathered.doubts.get(id) or unreadable_script(self._course.exercises[id], graded[0][0])
            result, doubt = open_doubt(alternatives, why)
            shown = [v for v, _ in graded if not doubt or v.id in (each.id for each in doubt.alternatives)]
            submission, names = with_versions(submission, shown if doubt else shown[:1])
            exercises.append(with_names(result, names[0]) if names[0] else result)
            if doubt:
                renamed = (with_names(each, new) for each, new in zip(doubt.alternatives, names, strict=True))
                doubts.append(replace(doubt, alternatives=tuple(renamed)))
            if (variant := pending.variants[graded[0][1]]) not in variants:
                variants.append(variant)
        notes = {
            repr(note): note for note in (*submission.notes, *(n for each in variants for n in each.notes))
        }
        name = next((each.name for each in variants if each.name), "")
        submission = replace(submission, variant=name, notes=tuple(notes.values()))
        assembled = assemble(self._assignment, submission, tuple(exercises))
        digests = {
            each.id: work_digest(self._course, each, versions[each.id][0][0].files, name)
            for each in exercises
            if exercises[1:] and not versions[each.id][1:]
        }
        assembled = replace(assembled, attempts=gathered.attempts, doubts=tuple(doubts), digests=digests)
        entry = pending.new
        entry.prints, entry.prints_key = (
            pending.old.prints,
            digest(msgspec.msgpack.encode((assembled.listings, self._provided))),
        )
        if entry.prints_key != pending.old.prints_key:
            from grader.grading.fingerprints import fingerprints

            entry.prints = fingerprints(assembled.listings, self._provided)
        self._graded[submission.id] = assembled, entry.prints
        if not self._fresh.isdisjoint(pending.keys.values()):
            self.regraded.add(submission.id)

    # The cache and the workers

    def _run(self, pendings: Iterable[_PendingBatches], count: int) -> None:
        waiting: dict[int, tuple[_PendingBatches, int]] = {}  # by a task's identity, with its batch
        done = 0

        def finish(pending: _PendingBatches) -> None:
            nonlocal done
            self._finish(pending)
            self._on_progress(done := done + 1, count)

        def tasks() -> Iterator[Task]:
            for pending in pendings:
                stale = self._look_up(pending)
                pending.tasks = len(stale)
                for index, task in stale.items():
                    waiting[id(task)] = pending, index
                    yield task
                if not stale:
                    finish(pending)

        if not count:
            return
        self._on_progress(0, count)
        with closing(self._executor(tasks())) as outcomes:
            for task, outcome in outcomes:
                self._course_keys.confirm()
                pending, index = waiting.pop(id(task))
                for exercise, result in self._results(task, outcome).items():
                    self._fresh.add(key := pending.keys[index, exercise])
                    pending.new.results[key] = self._packed(result)
                pending.tasks -= 1
                if not pending.tasks:
                    finish(pending)

    def _look_up(self, pending: _PendingBatches) -> dict[int, Task]:
        """Takes what the cache has, and returns what is left to grade, by the index of its batch."""
        pending.old = CacheEntry() if self._regrade else self._cache.get(pending.name)
        tasks = {}
        for index, (submission, exercises) in enumerate(pending.batches):
            submission = replace(submission, files=dict(sorted(submission.files.items())))
            work = self._digest(submission)
            variant = self._variant(pending, submission, work)
            work += msgspec.msgpack.encode((variant.name, variant.doubt))
            parts = self._course_keys.with_variants if variant.name else self._course_keys.digests
            stale = []
            for id in exercises:
                key = pending.keys[index, id] = digest(work + parts[id], id)[:16]
                known = self._tried.get(key) or pending.old.results.get(key)
                if known and known.templates.items() <= self._course.templates.items():
                    pending.new.results[key] = known
                else:
                    stale.append(id)
            if stale:
                judged = replace(submission, variant=variant.name, variant_doubt=variant.doubt)
                tasks[index] = Task(judged, tuple(stale))
        return tasks

    def _digest(self, submission: Submission) -> bytes:
        """A digest of what the checks see. The submission's id is left out, since it is not known during a
        trial.
        """
        seen = (submission.files, submission.students, submission.sent_as)
        return digest(self._where, msgspec.msgpack.encode(seen, order="deterministic"))

    def _variant(self, pending: _PendingBatches, submission: Submission, work: bytes) -> CachedVariant:
        policy = f"{self._assignment.variants} {submission.id}"
        key = digest(work, policy, b"".join(self._course_keys.with_variants.values()))
        if (variant := pending.old.variants.get(key)) is None:
            found = with_own_variant(self._course, self._assignment, submission)
            variant = CachedVariant(found.variant, found.variant_doubt, found.notes)
        pending.new.variants[key] = variant
        pending.variants.append(variant)
        return variant

    def _results(self, task: Task, outcome: TaskOutcome) -> dict[str, ExerciseResult]:
        if outcome.refusal:
            raise UserError(*outcome.refusal)
        if outcome.fault:
            return {id: faulty(self._course.exercises[id], outcome.fault) for id in task.exercises}
        return dict(zip(task.exercises, outcome.exercises, strict=True))

    def _result(self, pending: _PendingBatches, index: int, id: str) -> ExerciseResult:
        criteria = pending.new.results[pending.keys[index, id]].criteria
        exercise = self._course.exercises[id]
        return ExerciseResult(
            id, exercise.title, tuple(map(self._unpack, criteria, exercise.criteria.values()))
        )

    def _finish(self, pending: _PendingBatches) -> None:
        pending.finish(pending)
        self._entries.add(pending.name)
        sound = {key: each for key, each in pending.new.results.items() if not each.is_error}
        if (entry := replace(pending.new, results=sound)) != pending.old:
            self._cache.put(pending.name, entry)

    def _packed(self, result: ExerciseResult) -> CachedResult:
        known = self._course.templates
        used = sorted({message.id for message in messages_in(result)} & known.keys())
        is_error = any(criterion.status == Status.ERROR for criterion in result.criteria)
        criteria = tuple(
            map(pack_result, result.criteria, self._course.exercises[result.id].criteria.values())
        )
        return CachedResult(criteria, {id: known[id] for id in used}, is_error)
