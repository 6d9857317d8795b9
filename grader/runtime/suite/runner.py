"""The suite's child: pytest, with a plugin that collects the suite from memory and keeps the results."""

import builtins
import importlib
import marshal
import os
import sys
import traceback
from collections.abc import Generator, Iterator
from itertools import zip_longest
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from grader.runtime.objects.proxies import is_proxy, real_class
from grader.runtime.suite.calls import without_addresses
from grader.runtime.suite.doubts import unlike_here
from grader.runtime.suite.imports import SuiteImporter, names_in
from grader.runtime.suite.protocol import (
    COMPARED,
    REAL_CLASS,
    ProgramEnded,
    Relay,
    RunSuite,
    SuiteResults,
    TestResult,
)
from grader.runtime.suite.student import EndTest, SuiteEnd
from grader.runtime.suite.surroundings import Surroundings

FULL_BUDGETS = 2  # once so many tests have run out of steps, the others get a tenth each
MOST_CHARACTERS = 2000  # of a value that is shown

_UNUSED_PLUGINS = """
    terminal terminalprogress cacheprovider stepwise doctest junitxml pastebin faulthandler
    setuponly setupplan legacypath unraisableexception threadexception debugging
"""
# Raised by the suite's own code, these show a fault of the suite or of this machine.
_SUITE_FAULTS = (ImportError, NameError, SyntaxError, PermissionError, pytest.FixtureLookupError)
# A suite that names one of these may time the student's code, or rely on the order of its threads.
_CLOCKS = {"time", "timeit", "now", "utcnow", "threading", "concurrent.futures"}
# The names that unittest's assertions give to what they compare.
_OPERANDS = [
    ("first", "second"),
    *((f"{name}1", f"{name}2") for name in ("expr", "list", "tuple", "seq", "set", "d")),
]


def _start_session() -> pytest.Session:
    """Starts pytest so that no configuration file, environment variable or installed plugin affects it."""
    disabled = [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    settings = [
        "-c",
        os.devnull,
        "--noconftest",
        "--disable-plugin-autoload",
        "--capture=sys",
        "--assert=plain",
    ]
    options = {"tbstyle": "value", "verbose": 0, "usepdb": False, "trace": False, "showlocals": False}
    config = pytest.Config.fromdictargs(options, [*settings, *disabled])
    session = pytest.Session.from_config(config)
    config.hook.pytest_configure.call_historic(kwargs={"config": config})
    config.hook.pytest_sessionstart(session=session)
    return session


# Started on import, so that the fork server does it once: it costs more than most suites do.
_SESSION = _start_session()


class _ModuleCollector(pytest.Module):
    def _getobj(self) -> Any:
        return importlib.import_module(self.path.stem)


class _Plugin:
    def __init__(self, request: RunSuite) -> None:
        self.results: dict[str, TestResult] = {}
        self.collection: TestResult | None = None
        self.student = SuiteEnd(request)
        self._request = request
        self._importer = SuiteImporter(request, self.student)
        self._compared: list[tuple[int, object]] = []  # by the `assert` statements that ran last
        self._exhausted = 0
        self._is_incomplete = False  # the suite looked for a missing name while it was being imported
        self._importer.install()
        Surroundings(self.student).install()
        vars(builtins).update({COMPARED: self._note_operand, REAL_CLASS: real_class})
        modules = filter(None, (request.suite, request.conftest, *request.support))
        if any(names_in(marshal.loads(each.code)) & _CLOCKS for each in modules):
            self.student.events.append(("timed",))

    def _note_operand(self, line: int, value: object) -> object:
        self._compared = [*self._compared[-1:], (line, value)]
        return value

    # Collecting

    def collect(self, session: pytest.Session) -> list[pytest.Item]:
        request, plugins = self._request, session.config.pluginmanager
        session.items = []
        self.student.start_test(request.steps)
        try:
            if request.conftest:
                plugins.register(importlib.import_module(request.conftest.name), "of-the-course")
            suite = importlib.import_module(request.suite.name)
            plugins.consider_module(suite)
            if "hypothesis" in sys.modules:
                _repeatable_hypothesis()
            module = _ModuleCollector.from_parent(
                session, path=Path.cwd() / request.suite.file, nodeid=request.suite.file
            )
            session.items = [item for item in _items(module) if self._is_wanted(item)]
            plugins.hook.pytest_collection_modifyitems(
                session=session, config=session.config, items=session.items
            )
        except BaseException as error:
            self.collection = self._result("", error, in_test=False)
        self._is_incomplete = bool(self._importer.lacking) or self.student.state.has_raised
        return session.items

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[pytest.Item] | None:
        """Keeps a student's own `test_…` function from being collected as a test."""
        return [] if is_proxy(obj) else None

    def _is_wanted(self, item: pytest.Item) -> bool:
        name = _name(item)
        return name not in self._request.done and any(each.takes(name) for each in self._request.selections)

    # Running

    def run(self, item: pytest.Item, following: pytest.Item | None) -> None:
        self._compared = []
        self.student.start_test(self._request.steps // (1 if self._exhausted < FULL_BUDGETS else 10))
        item.location = item.nodeid, None, item.name  # costly to work out, and only for pytest's own reports
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        error = self.results[_name(item)].error
        self._exhausted += error is not None and error.kind == "steps"

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Called for the set-up, each subtest, the test and the tear-down. The first result that is not a
        pass counts.
        """
        with self.student.quietly():
            report = yield
        name, settled = _name(item), self.student.state.settled
        if self.results.setdefault(name, TestResult(name, "pass")).outcome == "pass":
            if report.failed or settled:
                self.results[name] = self._result(name, call.excinfo.value if call.excinfo else None)
            elif report.skipped:
                self.results[name] = self._skipped(name, item, expected_failure=hasattr(report, "wasxfail"))
        return report

    def _skipped(self, name: str, item: pytest.Item, expected_failure: bool) -> TestResult:
        """The result of a skipped test. A skip caused by missing work is a failure, or it would leave the
        grade.
        """
        by_author = expected_failure or item.get_closest_marker("skip")
        has_conditions = names_in(marshal.loads(self._request.suite.code)) & {
            "pytest",
            "skipIf",
            "skipUnless",
            "skipTest",
        }
        if not by_author and (self.student.state.has_raised or (self._is_incomplete and has_conditions)):
            return TestResult(name, "fail", "skipped")
        return TestResult(name, "skip")

    def _result(self, name: str, error: BaseException | None, in_test: bool = True) -> TestResult:
        student, state = self.student, self.student.state
        frames = list(traceback.walk_tb(error.__traceback__)) if error else []
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._request.suite.file]
        fields: dict[str, Any] = {"outcome": "fail", "line": lines[0 if in_test else -1] if lines else 0}
        fields |= {"calls": tuple(student.log.lines), "place": state.place}
        with student.quietly():
            if state.settled:
                fields |= state.settled
            elif raised := state.errors.get(id(error)):
                fields |= {"cause": "raised", "error": raised}
            elif self._is_suite_fault(error, in_test):
                fields |= {"outcome": "error", "cause": "suite", "detail": _described(error)}
            elif not in_test:  # the suite's own code failed, perhaps on something that the student gave it
                fields |= {"outcome": "review", "cause": "suite", "detail": _described(error)}
            else:
                fields |= {"detail": _described(error), **self._values(error, frames)}
                fields |= self._doubted(fields, frames) if isinstance(error, AssertionError) else {}
        lack = state.lack or student.lack
        if lack and fields["outcome"] == "fail" and not (fields.get("error") or lack).costly:
            fields |= {"cause": "raised", "error": lack}
        if state.doubt and fields["outcome"] == "fail":
            fields |= {"outcome": "error", "cause": "cannot-cross", "detail": state.doubt}
            fields |= dict.fromkeys(("error", "got", "expected"))
        return TestResult(name, **fields)

    def _doubted(self, fields: dict[str, Any], frames: list[tuple[FrameType, int]]) -> dict[str, Any]:
        """Sends a failed assertion to review if it may be about something that differs here."""
        own = [frame for frame, _ in frames if frame.f_code.co_filename in self.student.course_files]
        compared = fields.get("got", "") + fields.get("expected", "")
        if not (unlike := unlike_here(own, compared, self.student.has_metaclass)):
            return {}
        return {"outcome": "review", "cause": "unlike", "detail": unlike, "got": None, "expected": None}

    def _is_suite_fault(self, error: BaseException | None, in_test: bool) -> bool:
        if isinstance(error, NameError) and self._importer.used_star:
            return False
        return isinstance(error, _SUITE_FAULTS) or not (in_test or self.student.state.exchanges)

    def _values(self, error: BaseException | None, frames: list[tuple[FrameType, int]]) -> dict[str, str]:
        """The two sides of the comparison that failed. The one that the student's code gave is `got`."""
        if not isinstance(error, AssertionError) or not (sides := self._sides(frames)):
            return {}
        results = self.student.log.results
        left, right = (any(side is result for result in results) for side in sides)
        if right and not left:
            sides.reverse()
        got, expected = map(_shown, sides)
        return {"got": got, "expected": expected, "cause": "compared" if left == right else "differs"}

    def _sides(self, frames: list[tuple[FrameType, int]]) -> list[object]:
        for frame, _ in frames:
            if "__unittest" in frame.f_globals and frame.f_code.co_name.startswith("assert"):
                if "Not" in frame.f_code.co_name:
                    return []
                pairs = (pair for pair in _OPERANDS if set(pair) <= set(frame.f_locals))
                return [frame.f_locals[name] for name in next(pairs, ())]
        if len(self._compared) == 2 and all(line == frames[-1][1] for line, _ in self._compared):
            return [value for _, value in self._compared]
        return []


def _items(collector: pytest.Collector) -> Iterator[pytest.Item]:
    for node in collector.collect():
        yield from _items(node) if isinstance(node, pytest.Collector) else [node]


def _name(item: pytest.Item) -> str:
    return ".".join(node.name for node in item.listchain()[2:])


def _repeatable_hypothesis() -> None:
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "grader", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    settings.load_profile("grader")


def _shown(value: object) -> str:
    try:
        text = repr(value)
    except (Exception, EndTest):
        text = f"<{type(value).__name__}>"
    return without_addresses(text[:MOST_CHARACTERS]).encode(errors="replace").decode()


def _described(error: BaseException | None) -> str:
    try:
        text = error.msg if isinstance(error, pytest.FixtureLookupError) else str(error)
        text = text or getattr(error, "argname", "")
    except (Exception, EndTest):
        text = ""
    is_check = isinstance(error, AssertionError | pytest.fail.Exception)
    text = text if is_check else f"{type(error).__name__}: {text}"
    return without_addresses(text[:400]).encode(errors="replace").decode()


def serve(request: RunSuite | Relay | ProgramEnded) -> SuiteResults:
    """Runs a suite. The other two request types arrive later, as the replies that `SuiteEnd` waits for."""
    assert isinstance(request, RunSuite)
    plugin = _Plugin(request)
    _SESSION.config.pluginmanager.register(plugin)
    items = plugin.collect(_SESSION)
    for item, following in zip_longest(items, items[1:]):
        if not plugin.student.ended:
            plugin.run(item, following)
    student, results = plugin.student, tuple(plugin.results.values())
    return SuiteResults(results, plugin.collection, student.ended is not None, student.used_surroundings)
