"""Starts the suite's child and the student's, and carries packets between them."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import cast

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.programs import once, whole_load
from grader.checks.tests.suite import CONFTEST, Suite, compiled, suite_at
from grader.checks.tests.transcripts import Answer, Transcripts, words_if_inward
from grader.runtime.client import Session, data_files, preloads_for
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
from grader.sandbox import Child, Limits, Sandbox, Stopped

_SUITE = "grader.runtime.suite.runner:serve"
# Backstops for what steps cannot count, such as one endless call of a library.
_STUDENT_LIMITS = Limits(cpu_seconds=20, wall_seconds=30, reply_mb=32)
_SUITE_LIMITS = Limits(cpu_seconds=300, wall_seconds=600, memory_mb=1024, reply_mb=32)
_MOST_RESTARTS = 3  # after that, the tests that are left get a tenth of the time each


def run_suite(job: Job, path: str, selections: Sequence[CriterionTests], steps: int) -> SuiteResults:
    """Runs the suite. If a test kills the student's child, new children go on with the remaining tests."""
    load = whole_load(job, ())
    suite = suite_at(job.course, job.exercise, path)
    request = _request(job, load, suite, tuple(selections), steps)
    tests: list[TestResult] = []
    limits, restarts = _STUDENT_LIMITS, 0
    while True:
        request = replace(request, done=tuple(test.name for test in tests))
        results = _run_once(job, load, request, limits, suite)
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
    job: Job, load: Load, suite: Suite, selections: tuple[CriterionTests, ...], steps: int
) -> RunSuite:
    support = job.support_files
    program = PurePosixPath(str(job.exercise.program)).stem
    own = (name for source in load.sources if source.file not in support for name in source.modules)
    return RunSuite(
        compiled(suite.file.replace("-", "_").replace(" ", "_"), suite.source),
        None if suite.conftest is None else compiled(CONFTEST, suite.conftest),
        tuple(compiled(name, source) for name, source in support.items() if name.endswith(".py")),
        program,
        tuple(dict.fromkeys((program, *own))),
        selections,
        steps,
    )


def _run_once(job: Job, load: Load, request: RunSuite, limits: Limits, suite: Suite) -> SuiteResults:
    files = data_files(job.submission.files, job.support_files)
    transcripts = _transcripts(job, request, suite)
    with Session(job.sandbox, load, files, limits, preload=["grader.runtime.suite.program"]) as program:
        program.ask(
            Connect(request.program, request.modules, tuple(m.name for m in request.support)), type(None)
        )
        student = cast(Child, program.channel)

        def ask(question: Relay) -> Answer:
            exchange = Exchange.handler, Exchange(question.data)
            try:
                return Relay(student.call(exchange, bytes, check_folder=False))
            except Stopped as stopped:
                return ProgramEnded(RunError(stopped.cause))

        exchanges, results = transcripts.follow(ask)
        if results:
            return results
        preload = preloads_for([suite.source.decode(errors="replace")])
        # They share a folder, so that a test can hand over a file. The suite itself is never written there.
        with job.sandbox.child(_SUITE, limits=_SUITE_LIMITS, preload=preload, beside=student) as runner:
            tell = partial(runner.call, reply_type=Relay | SuiteResults, check_folder=False)
            results = transcripts.run(request, tell, ask, exchanges)
    return results or _run_once(job, load, request, limits, suite)


def _transcripts(job: Job, request: RunSuite, suite: Suite) -> Transcripts:
    """Those of the runs that were set up like this one."""
    if request.done or not isinstance(job.sandbox, Sandbox):  # a browser's children share no disk
        return Transcripts(None)

    def make() -> Transcripts:
        support = (source for name, source in job.support_files.items() if name.endswith(".py"))
        own = {request.program, *(module.name.partition(".")[0] for module in request.support)}
        return Transcripts(words_if_inward([*suite.sources, *support], own))

    # The suite imports none of the student's other modules, so they matter only if they hide a standard one.
    modules = tuple(name for name in request.modules if name in sys.stdlib_module_names)
    return once(job.course, (job.exercise.id, replace(request, modules=modules)), make)
