"""`check: tests`: an instructor's own pytest or unittest file, run apart from the student's code."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from grader.checks.base import Audit, Check, Job, SampleSubmission, Starter
from grader.checks.draft import PackDraft
from grader.checks.programs import course_script, once, opening, unrunnable
from grader.checks.screen import Screen
from grader.checks.tests import feedback
from grader.checks.tests.children import run_suite
from grader.checks.tests.packing import only
from grader.checks.tests.spec import TestsCriterion
from grader.checks.tests.suite import CONFTEST, suite_at
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.model.submission import Submission
from grader.model.text import decode
from grader.model.verdicts import Status, Verdict
from grader.runtime.suite.protocol import SuiteResults, TestResult, matches
from grader.sandbox import Sandbox


class TestsCheck(Check[TestsCriterion]):
    model = TestsCriterion
    needs_sample = False

    def run(self, job: Job, criteria: Mapping[str, TestsCriterion]) -> Mapping[str, Verdict | Exception]:
        if refusal := unrunnable(job) or self._untouched(job, criteria):
            return dict.fromkeys(criteria, refusal)
        # Hidden tests get children of their own, or a visible failure could print what they were given.
        runs: dict[tuple[str, bool, int], list[str]] = {}
        for key, spec in criteria.items():
            runs.setdefault((spec.suite, spec.hidden, spec.steps), []).append(key)
        verdicts = {}
        for (suite, _, steps), keys in runs.items():
            selections = {key: criteria[key].selection(job.exercise) for key in keys}
            results = run_suite(job, suite, list(selections.values()), steps)
            for key, selection in selections.items():
                tests = tuple(test for test in results.tests if selection.takes(test.name))
                if any(test.outcome == "fail" for test in tests):
                    tests = self._with_unpassable_in_review(job, key, tests)
                job.shared[TestResult, key] = tests
                verdicts[key] = (
                    feedback.uncollected(job, results.collection)
                    if results.collection
                    else feedback.verdict_of(job, criteria[key], tests)
                )
        return verdicts

    def _with_unpassable_in_review(
        self, job: Job, key: str, tests: Sequence[TestResult]
    ) -> tuple[TestResult, ...]:
        """A test that the reference does not pass here says nothing against a student."""
        course, exercise = job.course, job.exercise

        def unpassable() -> set[str]:
            sample = None
            with suppress(UserError):  # a copy of the course may have been made without its solutions
                sample = self._sample(course, exercise, key)
            if not sample:
                return set()
            ran = self._run_on(
                Job(course, exercise, Submission("sample", dict(sample.files)), job.sandbox), key
            ).tests
            failed = {test.name for test in ran if test.outcome not in ("pass", "skip")}
            return failed if 2 * len(failed) <= len(ran) else set()  # or it is only a stub

        names = once(course, (TestsCheck, exercise.id, key), unpassable)
        return tuple(
            replace(test, outcome="review") if test.outcome == "fail" and test.name in names else test
            for test in tests
        )

    def _sample(self, course: Course, exercise: Exercise, key: str) -> SampleSubmission | None:
        samples = self.samples(course, exercise, self._keys(exercise))
        return next((each for each in samples if key in each.keys), None)

    def _run_on(self, job: Job, key: str) -> SuiteResults:
        spec = self.spec(job.exercise, key)
        return run_suite(job, spec.suite, [spec.selection(job.exercise)], spec.steps)

    def screens(self, job: Job, failed: Mapping[str, Verdict]) -> list[Screen]:
        from grader.checks.tests.screen import SuiteScreen

        return [SuiteScreen(self, job, failed)]

    def _untouched(self, job: Job, criteria: Mapping[str, TestsCriterion]) -> Verdict | None:
        """The verdict `missing` if the script is the unchanged starter file, which might pass a test
        by luck.
        """
        script = job.scripts[0]
        starters = (
            _text(job.course, job.exercise, spec.starter) for spec in criteria.values() if spec.starter
        )
        if len(job.scripts) == 1 and any(script.source.split() == text.split() for text in starters):
            return Verdict(Status.MISSING, say("tests.untouched", file=script.file))
        return None

    def cache_key(self, course: Course, exercise: Exercise) -> str:
        specs = [self.spec(exercise, key) for key in self._keys(exercise)]
        starters = [_text(course, exercise, spec.starter) for spec in specs if spec.starter]
        return repr([*(suite_at(course, exercise, spec.suite).sources for spec in specs), *starters])

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> Iterator[Starter]:
        if given := next(filter(None, (self.spec(exercise, key).starter for key in keys)), None):
            yield Starter(str(exercise.program), _text(course, exercise, given))
        else:
            yield Starter(str(exercise.program), "", opening(exercise, t))

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        references = {key: self.spec(exercise, key).reference for key in keys}
        for key in dict(zip(references.values(), keys, strict=True)).values():
            if program := course_script(course, exercise, key, references[key]):
                files = {name: text.encode() for name, text in program.files.items()}
                yield SampleSubmission(
                    files, tuple(each for each in keys if references[each] in (references[key], None))
                )

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        """Looks at the suite's run on the reference or, without one, on a program that defines nothing."""
        spec = self.spec(exercise, key)
        sample = self._sample(course, exercise, key)
        files = dict(sample.files) if sample else {str(exercise.program): b"pass\n"}
        job = Job(course, exercise, Submission("sample", files), sandbox)
        results = self._run_on(job, key)
        notes = () if sample else (say("tests.verify.no-reference"),)
        if results.collection:  # with nothing defined, an import error is to be expected
            verdict = feedback.uncollected(job, results.collection)
            return Audit(notes, (verdict.message,) * (verdict.status is Status.ERROR))  # type: ignore[arg-type]
        verdict = feedback.verdict_of(job, spec, results.tests)
        gaps = [
            say("tests.verify.unmatched", pattern=pattern)
            for pattern in (*spec.select, *spec.weights)
            if not any(matches(test.name, pattern) for test in results.tests)
        ]
        if verdict.status is Status.ERROR:
            gaps.append(verdict.message)  # type: ignore[arg-type]
        if verdict.status is Status.PASS and not sample:
            gaps.append(say("tests.verify.too-easy"))
        count = sum(test.outcome != "skip" for test in results.tests)
        return Audit((say("tests.verify.count", count=count), *notes), tuple(gaps))

    def _keys(self, exercise: Exercise) -> list[str]:
        return [key for key, each in exercise.criteria.items() if isinstance(each, TestsCriterion)]

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """A pack holds the visible tests, and nothing that only the others use."""
        exercise = draft.exercise
        specs = {key: self.spec(exercise, key) for key in keys}
        for key, spec in specs.items():
            draft.copy(key, "select", "weights", "steps")
            names = {setting: draft.take_file(path) for setting, path in spec.private_files.items()}
            draft.criteria[key] |= names
            sources = suite_at(draft.course, exercise, spec.suite).sources
            sharing = [each for each in self._keys(exercise) if self.spec(exercise, each).suite == spec.suite]
            if not specs.keys() >= set(sharing):
                sources = only(
                    sources, [specs[each].selection(exercise) for each in sharing if each in specs]
                )
            packed = f"{draft.folder}/{names['suite']}"
            draft.files |= dict(
                zip((packed, f"{packed.rpartition('/')[0]}/{CONFTEST}"), sources, strict=False)
            )


def _text(course: Course, exercise: Exercise, path: str) -> str:
    return decode(course.beside(exercise, path).read_bytes()) or ""
