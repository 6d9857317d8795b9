"""What `check: variable` and `check: figure` share: both compare a script's results with those of a reference
script.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from grader.checks.base import Audit, Check, Job, SampleSubmission, Starter, Worked
from grader.checks.draft import PackDraft
from grader.checks.programs import (
    CourseProgram,
    course_script,
    error_message,
    listings,
    may_use_chance,
    once,
    opening,
    unrunnable,
    whole_load,
    wrong_script,
)
from grader.checks.screen import Screen, edited
from grader.checks.variable.run_errors import message_id, with_run_errors
from grader.checks.variable.runs import PHASES, Files, ScriptRuns
from grader.checks.variable.screen import FailedRun, ScriptScreen
from grader.checks.variable.spec import ScriptCriterion
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Translator, say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.client import load_of
from grader.runtime.results import RunScript, ScriptResult
from grader.sandbox import Sandbox

_MOST_SEARCHED = 3
_MOST_OVERWRITES = 3  # before each of which a script's result is looked at


class Expected(msgspec.Struct, frozen=True):
    """The results of the course's scripts for one criterion. A pack holds all of them except `other`."""

    given: ScriptResult
    thinned: dict[int, ScriptResult] = {}  # by phase, where it differs from the result on the given data
    other: ScriptResult | None = None
    # Each mistake that fails it, with the id of that failure's message and its wrong version's result.
    mistakes: list[tuple[str, str, ScriptResult]] = []
    is_random: bool = False  # with other random numbers, the reference would not pass


S = TypeVar("S", bound=ScriptCriterion)


class ScriptCheck(Check[S]):
    unneeded: ClassVar[tuple[str, ...]] = ("google",)  # libraries whose absence cannot change its result
    # The messages of reviews that become failures if the result is a known mistake's.
    near_misses: ClassVar[tuple[str, ...]] = ()

    def part(self, criterion: S, result: ScriptResult, source: str) -> ScriptResult | None:
        """Picks what the criterion checks out of a run of `source`. None if it is not there."""
        raise NotImplementedError

    def compare(self, criterion: S, actual: ScriptResult, expected: ScriptResult) -> Verdict:
        raise NotImplementedError

    def agrees(self, criterion: S, actual: ScriptResult, expected: ScriptResult) -> bool:
        """Whether the data are the same, whatever else `compare` asks for."""
        return self.compare(criterion, actual, expected).status is Status.PASS

    def with_defaults(self, course: Course, exercise: Exercise, key: str) -> S:
        """The criterion, with the defaults that depend on its reference's source."""
        return self.spec(exercise, key)

    def source_line(
        self, job: Job, criterion: S, actual: ScriptResult, expected: ScriptResult
    ) -> Finding | None:
        """The line that makes the result, to look at when it is wrong."""
        raise NotImplementedError

    def overwritten(self, job: Job, criterion: S) -> list[int]:
        """The lines that begin the statements which replace an earlier value of the result."""
        return []

    # Grading

    def run(self, job: Job, criteria: Mapping[str, S]) -> Mapping[str, Verdict | Exception]:
        if verdict := unrunnable(job):
            return dict.fromkeys(criteria, verdict)
        verdicts: dict[str, Verdict | Exception] = {}
        for key in criteria:
            try:
                verdicts[key] = self._verdict(job, key)
            except Exception as fault:
                verdicts[key] = fault
        return verdicts

    def screens(self, job: Job, failed: Mapping[str, Verdict]) -> Iterator[Screen]:
        """Each result may have its own slip. An edit costs a run, so only the first few are searched."""
        for key in list(failed)[:_MOST_SEARCHED]:
            yield ScriptScreen(self, job, key, failed[key])

    def _verdict(self, job: Job, key: str) -> Verdict:
        criterion = self.with_defaults(job.course, job.exercise, key)
        expected = self.expected(job.course, job.exercise, key, job.sandbox)
        other = _other_data(job.course, job.exercise, key)
        runs = _student_runs(job, keeps_copies=False)
        verdict = self._judge(job.sandbox, criterion, runs, expected, other)
        if verdict.status is not Status.PASS and (copies := runs.edited_copies):
            # A spreadsheet may have saved the file with another separator, which the script then expects.
            own = _student_runs(job, keeps_copies=True)
            second = self._judge(job.sandbox, criterion, own, expected, {})
            if second.status is Status.PASS and (other or not all(copies.values())):
                return Verdict(Status.REVIEW, say("script.own-copy", file=next(iter(copies))))
            if all(copies.values()) and len(own.on(job.sandbox).run_errors) <= len(
                runs.on(job.sandbox).run_errors
            ):
                runs, verdict = own, second
        result = runs.on(job.sandbox)
        if mistakes := tuple(self._mistakes(criterion, verdict, result, expected)):
            credit = min(criterion.credit.get(id, verdict.credit) for id in mistakes)
            verdict = replace(verdict, status=Status.FAIL, mistakes=mistakes, credit=credit)
        elif (
            expected.is_random
            and verdict.status is Status.FAIL
            and not self.agrees(criterion, result, expected.given)
        ):
            verdict = replace(verdict, status=Status.REVIEW, message=say("script.chance"))
        elif verdict.status is Status.FAIL and (lost := self._right_until(job, criterion, runs, expected)):
            return lost
        line = None
        if verdict.status is not Status.PASS:
            line = self.source_line(job, criterion, result, expected.given)
            if (failure := message_id(verdict)) != "script.typed":  # which no small edit would mend
                is_other = failure == "script.other-data"
                files, right = (runs.with_other(other), expected.other) if is_other else (runs.files, None)
                compare = partial(self.compare, criterion, expected=right or expected.given)
                job.shared[FailedRun, key] = FailedRun(runs, files, criterion.variable, compare)
        errors, changed = result.run_errors, result.changed_line
        made = line.place if line and criterion.variable else None
        if changed and not (made and made.file == changed.file and made.line < changed.line):
            errors = [*errors, changed]
        return with_run_errors(job, verdict, errors, criterion.variable, line, self.unneeded)

    def _right_until(self, job: Job, criterion: S, runs: ScriptRuns, expected: Expected) -> Verdict | None:
        """A `review`, if the result was right until the script used its name for something else."""
        lines = [] if job.original else self.overwritten(job, criterion)
        if not lines or self.agrees(criterion, runs.on(job.sandbox), expected.given):
            return None
        script = job.scripts[0]
        for line in lines[:_MOST_OVERWRITES]:
            shorter = edited(job, script, "\n".join(script.source.split("\n")[: line - 1]))
            result = _student_runs(shorter, keeps_copies=False).on(job.sandbox)
            if self.compare(criterion, result, expected.given).status is Status.PASS:
                message = say("script.overwritten", name=criterion.variable)
                return Verdict(Status.REVIEW, message, (Finding(message, Place(script.file, line)),))
        return None

    def _mistakes(
        self, criterion: S, verdict: Verdict, result: ScriptResult, expected: Expected
    ) -> Iterator[str]:
        for id, failure, wrong in expected.mistakes:
            if failure != message_id(verdict) or not self.agrees(criterion, result, wrong):
                continue
            if verdict.status is Status.FAIL or (
                failure in self.near_misses and self.compare(criterion, result, wrong).status is Status.PASS
            ):
                yield id

    def _judge(
        self, sandbox: Sandbox, criterion: S, runs: ScriptRuns, expected: Expected, other: Files
    ) -> Verdict:
        """Compares on the given data, then on other data. Nothing from the second run is shown, or a script
        could reveal those data.
        """
        verdict = self.compare(criterion, given := runs.on(sandbox), expected.given)
        if verdict.status is not Status.PASS and not self.agrees(criterion, given, expected.given):
            return verdict

        def wrong_result(files: Files, right: ScriptResult) -> ScriptResult | None:
            return runs.wrong_result(sandbox, files, lambda result: self.agrees(criterion, result, right))

        def is_unchanged(wrong: ScriptResult | None) -> bool:
            return wrong is not None and self.agrees(criterion, wrong, expected.given)

        if other and expected.other:
            if (again := wrong_result(runs.with_other(other), expected.other)) is None:
                return verdict
            if not (is_hard_coded := is_unchanged(again)):
                is_slow = any(run_error.kind == "wall" for run_error in again.run_errors)
                status = Status.REVIEW if is_slow or runs.own_data else Status.FAIL
                return Verdict(status, say("script.other-data"), exhibits=verdict.exhibits)
        else:
            # Right work may rely on the rows that were removed, so the only evidence against it is a result
            # that does not change.
            unchanged = (
                is_unchanged(wrong_result(runs.thinned(phase), right))
                for phase, right in expected.thinned.items()
                if not self.agrees(criterion, given, right)
            )
            is_hard_coded = next(unchanged, False) and all(unchanged)
        if is_hard_coded and runs.own_data:
            return Verdict(Status.REVIEW, say("script.own-data", file=runs.own_data[0]), (), verdict.exhibits)
        return (
            Verdict(Status.FAIL, say("script.typed"), exhibits=verdict.exhibits) if is_hard_coded else verdict
        )

    # The course's own scripts

    def expected(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Expected:
        make = partial(self._expected, course, exercise, key, sandbox)
        return once(course, (Expected, exercise.id, key), make)

    def _expected(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Expected:
        criterion = self.with_defaults(course, exercise, key)
        if not criterion.reference and (stored := course.root / _stored_at(exercise, key)).is_file():
            return msgspec.json.decode(stored.read_bytes(), type=Expected)
        reference = self._reference(course, exercise, key)
        runs, source = _course_runs(course, exercise, reference), "".join(reference.files.values())

        def required(result: ScriptResult, setting: str) -> ScriptResult:
            if result.run_errors:
                run_error = result.run_errors[0]
                problem = say("script.spec.stops", line=run_error.line, problem=error_message(run_error))
            elif (part := self.part(criterion, result, source)) is None:
                problem = say(f"{criterion.check}.spec.absent", name=criterion.variable)
            else:
                return part
            raise course.error(exercise, ("criteria", key, setting), problem)

        given, other = required(runs.on(sandbox), "reference"), _other_data(course, exercise, key)
        thinned = {}
        for phase in range(PHASES if criterion.other_data is not False else 0):
            result = runs.on(sandbox, runs.thinned(phase))
            part = None if result.run_errors else self.part(criterion, result, source)
            if part and not self.agrees(criterion, given, part):
                thinned[phase] = part
        expected = Expected(
            given,
            thinned,
            required(runs.on(sandbox, runs.with_other(other)), "other_data") if other else None,
        )
        mistakes = []
        for id, wrong_version in self._wrong_versions(course, exercise, key):
            wrong = _course_runs(course, exercise, wrong_version)
            verdict = self._judge(sandbox, criterion, wrong, expected, other)
            is_caught = verdict.status is Status.FAIL or message_id(verdict) in self.near_misses
            if is_caught and (part := self.part(criterion, wrong.on(sandbox), source)):
                mistakes.append((id, message_id(verdict), part))
        is_random = may_use_chance(source) and not self.agrees(
            criterion, _course_runs(course, exercise, reference, seed=1).on(sandbox), given
        )
        return replace(expected, mistakes=mistakes, is_random=is_random)

    def _reference(self, course: Course, exercise: Exercise, key: str) -> CourseProgram:
        if program := course_script(course, exercise, key, self.spec(exercise, key).reference):
            return program
        raise course.error(exercise, ("criteria", key), say("spec.missing", key="reference"))

    def _wrong_versions(
        self, course: Course, exercise: Exercise, key: str
    ) -> list[tuple[str, CourseProgram]]:
        wrong_versions = ((id, wrong_script(course, exercise, key, id)) for id in exercise.mistakes)
        return [(id, wrong_version) for id, wrong_version in wrong_versions if wrong_version]

    # Teaching, `verify` and `pack`

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        names = dict.fromkeys(filter(None, (self.spec(exercise, key).variable for key in keys)))
        text = "".join(f"\n# {name} = ...\n" for name in names)
        return [Starter(str(exercise.program), text, opening(exercise, t))]

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        reference = self.spec(exercise, key).reference
        return Worked(say("function.model"), steps=listings(course, [reference] if reference else []))

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        groups: dict[tuple[str, tuple[tuple[str, str], ...]], list[str]] = {}
        for key in keys:
            reference = self._reference(course, exercise, key)
            for mistake, program in [("", reference), *self._wrong_versions(course, exercise, key)]:
                groups.setdefault((mistake, tuple(program.files.items())), []).append(key)
        for (mistake, files), group in groups.items():
            yield SampleSubmission({name: text.encode() for name, text in files}, tuple(group), mistake)

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        """Reports whether a hard-coded answer would fail."""
        criterion = self.with_defaults(course, exercise, key)
        expected = self.expected(course, exercise, key, sandbox)
        if expected.is_random:
            return Audit(gaps=(say("script.verify.chance"),))
        if expected.other and self.agrees(criterion, expected.given, expected.other):
            return Audit(gaps=(say("script.verify.same"),))
        return Audit(
            (say("script.verify.moves" if expected.other or expected.thinned else "script.verify.fixed"),)
        )

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """Packs the results on the given data, unless copying one from the pack would earn the points."""
        for key in keys:
            criterion = self.with_defaults(draft.course, draft.exercise, key)
            expected = self.expected(draft.course, draft.exercise, key, draft.sandbox())
            if criterion.variable and not (expected.thinned or expected.other or draft.with_answers):
                draft.withhold(key)
                continue
            draft.copy(key, *criterion.model_fields_set - {"reference", "other_data"})
            draft.criteria[key] |= criterion.model_dump(mode="json", include={"ordered", "ignore"})
            draft.files[_stored_at(draft.exercise, key)] = msgspec.json.encode(replace(expected, other=None))
            draft.mistakes.update(id for id, _, _ in expected.mistakes)
            draft.is_inexact |= expected.other is not None


def _stored_at(exercise: Exercise, key: str) -> str:
    return f"exercises/frozen/{exercise.id}.{key}.json"


def _request(exercise: Exercise) -> RunScript:
    """One run serves all the exercise's criteria, of both kinds."""
    criteria = [each for each in exercise.criteria.values() if isinstance(each, ScriptCriterion)]
    names = tuple(dict.fromkeys(each.variable for each in criteria))
    return RunScript(tuple(filter(None, names)), "" in names, max(each.steps for each in criteria))


def _student_runs(job: Job, *, keeps_copies: bool) -> ScriptRuns:
    if (key := (ScriptRuns, keeps_copies)) not in job.shared:
        load, files = whole_load(job, ()), job.submission.files
        cleanup = None if job.original else job.cleanup  # or each edit that is graded would keep a child
        job.shared[key] = ScriptRuns(
            load, _request(job.exercise), job.support_files, files, keeps_copies, cleanup
        )
    runs: ScriptRuns = job.shared[key]
    return runs


def _course_runs(course: Course, exercise: Exercise, program: CourseProgram, seed: int = 0) -> ScriptRuns:
    def make() -> ScriptRuns:
        given = course.support_files(exercise)
        load = load_of([Script(file, text) for file, text in program.files.items()], (), given)
        return ScriptRuns(load, replace(_request(exercise), seed=seed), given, {}, keeps_copies=False)

    return once(course, (ScriptRuns, exercise.id, program.script, seed), make)


def _other_data(course: Course, exercise: Exercise, key: str) -> Files:
    criterion, given = exercise.criteria[key], course.support.get(exercise.id, {})
    assert isinstance(criterion, ScriptCriterion)
    other = {}
    for name, typed in (criterion.other_data or {}).items():
        path, at = course.beside(exercise, typed).resolve(), ("criteria", key, "other_data", name)
        if name not in given:
            raise course.error(exercise, at, say("script.spec.not-given", file=name))
        if not path.is_file():
            raise course.error(exercise, at, say("spec.no-file", file=typed))
        if not path.is_relative_to((course.root / "exercises").resolve()):
            raise course.error(exercise, at, say("spec.file-outside", file=typed))
        if any(path == each.resolve() for files in course.support.values() for each in files.values()):
            raise course.error(exercise, at, say("script.spec.handed-out", file=typed))
        other[name] = once(course, path, path.read_bytes)
    return other
