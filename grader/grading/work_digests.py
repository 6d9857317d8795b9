"""A digest of one exercise's work, so that a resend reopens only the marks that it concerns."""

from collections.abc import Mapping

import msgspec

from grader.checks.scope import scripts_of
from grader.course.load import Course
from grader.grading.cache_keys import digest
from grader.model.results import ExerciseResult
from grader.model.scripts import is_script
from grader.model.submission import is_sheet
from grader.model.verdicts import Verdict


def work_digest(course: Course, result: ExerciseResult, files: Mapping[str, bytes], variant: str) -> str:
    """Covers the exercise's scripts and answers, and every file of another kind, such as data or a scan."""
    exercise = course.exercises[result.id]
    specs = exercise.criteria.values()
    verdicts = [each.verdict for each, spec in zip(result.criteria, specs, strict=True) if spec.reads_sheet]
    is_quoted = all(map(_quotes_all, verdicts))
    reads_scripts = any(spec.reads_scripts for spec in specs) and any(map(is_script, files))
    scripts = {script.file for script in scripts_of(course, exercise, files)} if reads_scripts else set()

    def counts(name: str) -> bool:
        if is_script(name):  # if none was recognised, any may have been marked
            return name in scripts or (reads_scripts and not scripts)
        return not is_quoted if is_sheet(name) else True

    work = sorted(files[name] for name in files if counts(name)), [each.answer for each in verdicts], variant
    return digest(msgspec.msgpack.encode(work)).hex()[:16]


def _quotes_all(verdict: Verdict) -> bool:
    """False if the answer was cut, or may be on a line that was not read, as under a misspelt key."""
    return "[…]" not in verdict.answer if verdict.answer else verdict.answer == "" and not verdict.findings
