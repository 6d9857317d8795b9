"""Turns the tests' results into a verdict that a student can act on."""

from collections.abc import Iterator, Sequence
from math import fsum

from grader.checks.base import Job
from grader.checks.display import SHORT, cut, first_difference
from grader.checks.programs import error_message
from grader.checks.tests.spec import TestsCriterion
from grader.checks.tests.suite import quoted, suite_at
from grader.model.exhibits import Exhibit, Table, Verbatim
from grader.model.messages import Message, say
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.suite.protocol import TestResult

MOST_DETAILED = 3  # failures shown with their test and their calls
MOST_FINDINGS = 5
MOST_ROWS = 200


def verdict_of(job: Job, spec: TestsCriterion, tests: Sequence[TestResult]) -> Verdict:
    counted = [test for test in tests if test.outcome != "skip" and spec.weight(test.name)]
    if not counted:
        return Verdict(Status.ERROR, say("tests.none", file=spec.suite))
    table = _table(tests)
    failed = [test for test in counted if test.outcome != "pass"]
    if not failed:
        return Verdict(Status.PASS, say("tests.pass", count=len(counted)), exhibits=(table,))
    order = (Status.ERROR, Status.REVIEW, Status.FAIL)
    failed.sort(key=lambda test: order.index(_status(test)))
    status, passed = _status(failed[0]), len(counted) - len(failed)
    credit = 1 - fsum(spec.weight(test.name) for test in failed) / fsum(
        spec.weight(test.name) for test in counted
    )
    distinct = _distinct(failed)
    message = say(f"tests.{status}", passed=passed, count=len(counted), first=_sentence(failed[0]))
    source = suite_at(job.course, job.exercise, spec.suite).source
    return Verdict(
        status,
        message,
        tuple(_finding(job, test) for test in distinct[:MOST_FINDINGS]),
        (*(each for test in distinct[:MOST_DETAILED] for each in _evidence(test, source)), table),
        credit=credit if status is Status.FAIL else 0,
    )


def uncollected(job: Job, result: TestResult) -> Verdict:
    """The verdict when no test was run because the suite could not be imported."""
    status = _status(result)
    message = say(f"tests.uncollected.{status}", problem=_problem(result))
    place = _place(job, result)
    return Verdict(status, message, (Finding(_problem(result), place),) if place else ())


def _status(test: TestResult) -> Status:
    """The status of a test that did not pass. A failure that this machine may have caused goes to review."""
    error = test.error
    if test.outcome == "fail" and error:
        is_slow_import = test.cause == "loading" and error.costly
        if error.lack or error.kind == "wall" or is_slow_import:
            return Status.REVIEW
    return Status(test.outcome)


def _distinct(failed: Sequence[TestResult]) -> list[TestResult]:
    """The failed tests, with only the first of those that share a cause."""
    causes: dict[object, TestResult] = {}
    for test in failed:
        is_shared = test.error or test.cause in ("undefined", "equals-everything", "cannot-cross", "suite")
        causes.setdefault((test.cause, test.detail, test.error) if is_shared else test.name, test)
    return list(causes.values())


def _sentence(test: TestResult) -> Message:
    return say("tests.in", test=cut(test.name, 120), problem=_problem(test))


def _problem(test: TestResult) -> Message:
    if test.error:
        return say(
            "tests.cause.loading" if test.cause == "loading" else "tests.cause.error",
            problem=error_message(test.error),
        )
    if test.got is not None and test.expected is not None:
        got, expected = _briefly(test.got, test.expected)
        return say(f"tests.cause.{test.cause}", got=got, expected=expected)
    detail = cut(" ".join(test.detail.split()), 200)
    return say(f"tests.cause.{test.cause or ('said' if detail else 'silent')}", detail=detail)


def _briefly(got: str, expected: str) -> tuple[str, str]:
    if max(len(got), len(expected)) <= SHORT:
        return got, expected
    start = max(0, first_difference(got, expected) - SHORT // 2)
    return "…" * (start > 0) + cut(got[start:], SHORT), "…" * (start > 0) + cut(expected[start:], SHORT)


def _place(job: Job, test: TestResult) -> Place | None:
    file, line = (test.error.file, test.error.line) if test.error else test.place or ("", 0)
    return Place(file, line) if line > 0 and file in job.submission.files else None


def _finding(job: Job, test: TestResult) -> Finding:
    return Finding(_sentence(test), _place(job, test))


def _evidence(test: TestResult, source: bytes) -> Iterator[Exhibit]:
    if text := quoted(source, test.line):
        yield Verbatim(say("tests.the-test", test=cut(test.name, 120)), text)
    if test.calls:
        yield Verbatim(say("tests.calls"), "\n".join(cut(call, 400) for call in test.calls))
    if test.got is not None and test.expected is not None and max(len(test.got), len(test.expected)) > SHORT:
        yield Verbatim(say(f"tests.got.{test.cause}"), test.got)
        yield Verbatim(say(f"tests.expected.{test.cause}"), test.expected)


def _table(tests: Sequence[TestResult]) -> Table:
    """The table of the tests' outcomes, with those that did not pass first."""
    shown = sorted(tests, key=lambda test: test.outcome in ("pass", "skip"))[:MOST_ROWS]
    outcomes = [test.outcome if test.outcome in ("pass", "skip") else str(_status(test)) for test in shown]
    rows = tuple(
        (say(f"tests.outcome.{each}"), cut(test.name, 120))
        for test, each in zip(shown, outcomes, strict=True)
    )
    marked = tuple(index for index, each in enumerate(outcomes) if each not in ("pass", "skip"))
    return Table(
        say("tests.table"), (say("tests.table.outcome"), say("tests.table.test")), rows, marked=marked
    )
