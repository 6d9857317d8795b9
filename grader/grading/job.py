"""The unit of grading. Self-checks and the real run both go through it, so they cannot disagree."""

import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import lru_cache
from itertools import accumulate
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.checks import checks_of
from grader.checks.base import Check, Job
from grader.checks.scope import all_scripts
from grader.course.load import Course
from grader.course.spec import Assignment, Criterion, Exercise
from grader.model.messages import Message, Translator, engine_templates, say
from grader.model.results import (
    CriterionResult,
    ExerciseResult,
    Listing,
    NamedMistake,
    Results,
    SubmissionResult,
    after_needs,
    credited,
    messages_in,
)
from grader.model.scripts import MAX_CHARACTERS
from grader.model.submission import Submission, digest_of
from grader.model.text import decode
from grader.model.verdicts import Status, Verdict
from grader.sandbox import Sandbox


def grade_exercise(
    course: Course, exercise: Exercise, submission: Submission, sandbox: Sandbox, *, fixes: bool = True
) -> ExerciseResult:
    """Never raises: whatever goes wrong in a check becomes an `error` on the criteria that it touches."""
    with ExitStack() as cleanup:
        job = Job(course, exercise, submission, sandbox, cleanup if fixes else None)
        results = _run_checks(job)
        failed = (exercise.criteria[key] for key, each in results.items() if each.status is Status.FAIL)
        if fixes and any(criterion.reads_scripts for criterion in failed) and job.scripts:
            from grader.fixes import with_fixes

            results = with_fixes(job, results, _run_checks)
    for key, criterion in exercise.criteria.items():
        results[key] = after_needs(results[key], [results[needed] for needed in criterion.needs])
    return ExerciseResult(exercise.id, exercise.title, tuple(results[key] for key in exercise.criteria))


def grade_submission(
    course: Course, assignment: Assignment, submission: Submission, sandbox: Sandbox
) -> SubmissionResult:
    """Grades every exercise. Where there are variants, the caller must have chosen the submission's."""
    exercises = (course.exercises[id] for id in assignment.exercises)
    return assemble(
        assignment, submission, tuple(grade_exercise(course, e, submission, sandbox) for e in exercises)
    )


def faulty(exercise: Exercise, fault: str) -> ExerciseResult:
    """The result of an exercise that could not be graded at all."""
    criteria = tuple(_error(exercise, key, fault) for key in exercise.criteria)
    return ExerciseResult(exercise.id, exercise.title, criteria)


def assemble(
    assignment: Assignment, submission: Submission, exercises: tuple[ExerciseResult, ...]
) -> SubmissionResult:
    return SubmissionResult(
        id=submission.id,
        out_of=float(assignment.out_of),
        exercises=exercises,
        students=submission.students,
        files=submission.names_as_sent,
        listings=_listings(submission, exercises),
        late=submission.late,
        penalty=submission.penalty,
        notes=(*submission.notes, *_skipped_cells(submission)),
        remarks=submission.remarks,
        origin=submission.origin,
        earlier=submission.earlier,
        variant=submission.variant or "",
        digest=digest_of(submission.files),
    )


def _run_checks(job: Job) -> dict[str, CriterionResult]:
    """Each criterion on its own merits, whatever it `needs`."""
    results: dict[str, CriterionResult] = {}
    for check, keys in checks_of(job.course, job.exercise):
        results |= _run_check(check, job, {key: job.exercise.criteria[key] for key in keys})
    return results


def _run_check(check: Check[Any], job: Job, criteria: Mapping[str, Criterion]) -> dict[str, CriterionResult]:
    """Runs a check, and runs it once more if the machine, and not the script, may have stopped a child."""
    if not job.scripts:
        return _try_check(check, job, criteria)
    before = job.sandbox.mishaps
    results = _try_check(check, job, criteria)
    return _try_check(check, job, criteria) if job.sandbox.mishaps > before else results


def _try_check(check: Check[Any], job: Job, criteria: Mapping[str, Criterion]) -> dict[str, CriterionResult]:
    if check.needs_program and job.exercise.program and not job.scripts:
        missing = Verdict(Status.MISSING, say("function.no-program", file=job.exercise.program))
        return {key: _score(job.exercise, key, missing) for key in criteria}
    try:
        verdicts = check.run(job, criteria)
    except (Exception, SystemExit):
        return {key: _error(job.exercise, key, traceback.format_exc()) for key in criteria}
    results = {}
    for key in criteria:
        try:
            if isinstance(verdict := verdicts[key], Exception):
                raise verdict
            results[key] = _score(job.exercise, key, _sound(verdict, job.course))
        except Exception:
            results[key] = _error(job.exercise, key, traceback.format_exc())
    return results


def _sound(verdict: Verdict, course: Course) -> Verdict:
    """Validates a verdict by storing and rendering it. An invalid one would otherwise stop the whole class's
    reports.
    """
    packed = msgspec.msgpack.encode(verdict, enc_hook=_from_numpy)
    return (_unpacked if len(packed) < 4000 else _unpacked.__wrapped__)(packed, course)


@lru_cache(maxsize=4096)  # short verdicts recur all through a class
def _unpacked(packed: bytes, course: Course) -> Verdict:
    verdict = msgspec.msgpack.decode(packed, type=Verdict)
    if not 0 <= verdict.credit <= 1:
        raise ValueError(f"a credit lies between 0 and 1, not {verdict.credit}")
    translators = Translator("en", course.templates), Translator("fr", course.templates)
    for message in messages_in(verdict):
        for translate in translators:
            translate(message)
    return verdict


def _from_numpy(value: Any) -> object:
    return value.tolist()


def _score(exercise: Exercise, key: str, verdict: Verdict) -> CriterionResult:
    criterion = exercise.criteria[key]
    share = {Status.PASS: 1.0, Status.FAIL: verdict.credit}.get(verdict.status, 0.0)
    if verdict.hint is None and verdict.status in (Status.FAIL, Status.MISSING):
        verdict = msgspec.structs.replace(verdict, hint=criterion.hint)
    credits = getattr(criterion, "credit", {})
    result = CriterionResult(
        id=f"{exercise.id}.{key}",
        title=criterion.title,
        status=verdict.status,
        points=round(share * criterion.points, 6),
        out_of=float(criterion.points),
        verdict=verdict,
        mistakes=tuple(
            NamedMistake(id, exercise.mistakes[id].title, exercise.mistakes[id].hint, credits.get(id))
            for id in verdict.mistakes
        ),
        hidden=criterion.hidden,
    )
    free = verdict.status is Status.FAIL and verdict.mistakes and verdict.credit == 1
    return credited(result, 1.0) if free else result


def _error(exercise: Exercise, key: str, fault: str) -> CriterionResult:
    result = _score(exercise, key, Verdict(Status.ERROR, say("grading.fault")))
    return msgspec.structs.replace(result, fault=fault.encode(errors="replace").decode())


def _skipped_cells(submission: Submission) -> Iterator[Message]:
    for script in all_scripts(submission.files):
        if script.skipped_cells:
            lines = script.source.split("\n")
            magics = ((line, lines[line - 1].split()[1][:30]) for line in script.skipped_cells[:20])
            cells = tuple(say("grading.cell", magic=magic, line=line) for line, magic in magics)
            yield say("grading.skipped-cells", file=script.file, count=len(cells), cells=cells)


def _listings(submission: Submission, exercises: tuple[ExerciseResult, ...]) -> tuple[Listing, ...]:
    """Every script, and any other file that a finding refers to. If they are too long together, cited files
    are kept first.
    """
    texts = {script.file: script.as_typed for script in all_scripts(submission.files)}
    findings = (f for exercise in exercises for c in exercise.criteria for f in c.verdict.findings)
    cited = {finding.place.file for finding in findings if finding.place} & submission.files.keys()
    for file in cited - texts.keys():
        texts[file] = decode(submission.files[file][:MAX_CHARACTERS]) or ""
    files = sorted(texts, key=lambda file: (file not in cited, len(texts[file]), file))
    sizes = accumulate(len(texts[file]) for file in files)
    kept = (file for file, size in zip(files, sizes, strict=True) if size <= 2 * MAX_CHARACTERS)
    return tuple(Listing(file, texts[file]) for file in sorted(kept) if texts[file].strip())


def collect(course: Course, name: str, graded: Iterable[SubmissionResult], /, **about: object) -> Results:
    """Builds the `Results`, which do not depend on the order in which grading finished. `about` gives further
    fields.
    """
    assignment = course.assignment(name)
    submissions = tuple(sorted(graded, key=lambda submission: submission.id))
    results = Results(name, assignment.title, course.settings.title, float(assignment.out_of), submissions)
    results = replace(results, **about)
    # Submissions share their equal results, which need reading only once.
    distinct = {id(criterion): criterion for each in submissions for criterion in each.criteria}
    rest = replace(results, submissions=tuple(replace(each, exercises=()) for each in submissions))
    used = sorted({message.id for message in messages_in((rest, distinct))})
    return replace(results, templates={id: course.templates.get(id) or engine_templates()[id] for id in used})
