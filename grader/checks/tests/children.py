"""Starts the suite's child and the student's, and carries packets between them."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import cast

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.scope import all_scripts
from grader.checks.tests.suite import compiled
from grader.model.scripts import Script
from grader.runtime.client import data_files, load_of, preloads_for, session
from grader.runtime.protocol import Load, RunError
from grader.runtime.suite.protocol import (
    Connect,
    CriterionTests,
    Exchange,
    ProgramEnded,
    Relay,
    RunSuite,
    SuiteResults,
    TestResult,
)
from grader.sandbox import Child, Limits, Stopped

CONFTEST = "conftest.py"

_SUITE = "grader.runtime.suite.runner:serve"
# Backstops for what steps cannot count, such as one endless call of a library.
_STUDENT_LIMITS = Limits(cpu_seconds=20, wall_seconds=30, reply_mb=32)
_SUITE_LIMITS = Limits(cpu_seconds=300, wall_seconds=600, memory_mb=1024, reply_mb=32)
_MOST_RESTARTS = 3  # after that, the tests that are left get a tenth of the time each


def run_suite(
    job: Job, scripts: Sequence[Script], suite: str, selections: Sequence[CriterionTests], steps: int
) -> SuiteResults:
    """Runs the suite. If a test kills the student's child, new children go on with the remaining tests."""
    load = load_of(list(dict.fromkeys((*scripts, *all_scripts(job.submission.files)))), (), job.support_files)
    request = _request(job, load, suite, tuple(selections), steps)
    preload = preloads_for([job.course.beside(job.exercise, suite).read_text("utf-8", "replace")])
    tests: list[TestResult] = []
    limits, restarts = _STUDENT_LIMITS, 0
    while True:
        request = replace(request, done=tuple(test.name for test in tests))
        results = _run_once(job, load, request, limits, preload)
        if results.collection or not results.unfinished:
            return replace(results, tests=(*tests, *results.tests))
        *before, last = results.tests
        # The limits cover a child's whole life, so a test that hit one after other tests is run again in a
        # new child.
        is_fair = not before or last.error is None or last.error.kind not in ("cpu", "wall", "memory")
        tests += [*before, last] if is_fair else before
        restarts += is_fair
        if restarts == _MOST_RESTARTS:
            limits = replace(_STUDENT_LIMITS, cpu_seconds=2, wall_seconds=3)


def _request(
    job: Job, load: Load, suite: str, selections: tuple[CriterionTests, ...], steps: int
) -> RunSuite:
    path = job.course.beside(job.exercise, suite)
    conftest = path.with_name(CONFTEST)
    support = job.support_files
    program = PurePosixPath(str(job.exercise.program)).stem
    own = (name for source in load.sources if source.file not in support for name in source.modules)
    return RunSuite(
        compiled(path.name.replace("-", "_").replace(" ", "_"), path.read_bytes()),
        compiled(CONFTEST, conftest.read_bytes()) if conftest.is_file() else None,
        tuple(compiled(name, source) for name, source in support.items() if name.endswith(".py")),
        program,
        tuple(dict.fromkeys((program, *own))),
        selections,
        steps,
    )


def _run_once(job: Job, load: Load, request: RunSuite, limits: Limits, preload: list[str]) -> SuiteResults:
    files = data_files(job.submission.files, job.support_files)
    with session(job.sandbox, load, files, limits, preload=["grader.runtime.suite.program"]) as program:
        program.ask(
            Connect(request.program, request.modules, tuple(m.name for m in request.support)), type(None)
        )
        student = cast(Child, program.channel)
        # They share a folder, so that a test can hand over a file. The suite itself is never written there.
        with job.sandbox.child(_SUITE, limits=_SUITE_LIMITS, preload=preload, beside=student) as suite:
            reply: Relay | SuiteResults = suite.call(request, Relay | SuiteResults, check_folder=False)
            while isinstance(reply, Relay):
                answer: Relay | ProgramEnded
                try:
                    answer = Relay(
                        student.call((Exchange.handler, Exchange(reply.data)), bytes, check_folder=False)
                    )
                except Stopped as stopped:
                    answer = ProgramEnded(RunError(stopped.cause))
                reply = suite.call(answer, Relay | SuiteResults, check_folder=False)
    return reply
