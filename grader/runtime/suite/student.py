"""The suite's end of the link: what the student's code may do here, and what it did during a test."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from random import Random
from types import CodeType, CoroutineType, FrameType, ModuleType
from typing import Any, NoReturn
from unittest import TestCase, mock

import msgspec

from grader.runtime.objects import containers, proxies
from grader.runtime.objects.link import LinkEnd
from grader.runtime.objects.proxies import is_proxy
from grader.runtime.protocol import RunError
from grader.runtime.suite import equality
from grader.runtime.suite.calls import CallLog
from grader.runtime.suite.protocol import Activity, ProgramEnded, Relay, RunSuite
from grader.sandbox import inside

STEPS_PER_EXCHANGE = 500  # so that a test's budget also bounds an endless iterator, which takes no steps

_TEST_TOOLS = ("pytest", "_pytest", "pluggy", "unittest", "hypothesis", "grader")
_DATA_TYPES = {*proxies.VALUE_TYPES, *containers.BY_TYPE, object, bool, range, type(None), Any}
_DATA_MODULES = ("collections.abc", "datetime", "decimal", "fractions", "pathlib", "pathlib._local")
_OPEN_ATTRIBUTES = ("__name__", "__qualname__", "__doc__", "__module__")
_OPEN_METHODS = proxies.SPECIAL - {"__init__"}
_MOCK_API = frozenset(dir(mock.Mock())) | {"return_value", "side_effect"}
_decode_activity = msgspec.msgpack.Decoder(Activity).decode


class EndTest(BaseException):
    """Ends a test whose result is already in `TestState.settled`. Catching it changes nothing."""


@dataclass
class TestState:
    settled: dict[str, Any] | None = None  # fields of its result, whatever the test goes on to do
    doubt: str = ""  # something that could not cross between the processes, so a failure may be ours
    has_raised: bool = False  # the student's code raised in a call that the suite made
    lack: RunError | None = None  # such an error that this machine caused, even if the test caught it
    exchanges: int = 0
    place: tuple[str, int] | None = None
    errors: dict[int, RunError] = field(default_factory=dict)  # by the `id` of an exception of the student's

    def settle(self, outcome: str, cause: str, **fields: Any) -> None:
        """Fixes the test's result, unless something earlier did."""
        self.settled = self.settled or {"outcome": outcome, "cause": cause, **fields}


class SuiteEnd(LinkEnd):
    """The student's program, as the suite sees it."""

    def __init__(self, request: RunSuite) -> None:
        own = [request.suite, *filter(None, [request.conftest])]
        support = {module.name for module in request.support}
        super().__init__(self._relay, 0, {*request.modules, *(module.name for module in own)}, support)
        self.course_files = {module.file for module in (*own, *request.support)}
        self.state = TestState()
        self.log = CallLog()
        self.events: list[tuple[Any, ...]] = []  # for the next packet; see `program.ProgramEnd.take_notice`
        self.before_packet: list[Any] = []
        self.ended: RunError | None = None
        self.lack: RunError | None = None  # something that the program did without, on this machine
        self.in_callback = 0
        self.random = Random(request.suite.code)  # the same for everyone, and known to no student
        self._course_modules = {module.name for module in (*own, *request.support)}
        self._steps = request.steps
        self._quiet = 0
        self._warnings: list[Warning] = []
        self._last_error: RunError | None = None

    def start_test(self, steps: int) -> None:
        self.state = TestState()
        self.log.clear()
        self.events.append(("steps", steps))

    def settle(self, outcome: str, cause: str, **fields: Any) -> NoReturn:
        self.state.settle(outcome, cause, **fields)
        raise EndTest

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Leaves the block's calls out of the log, since they are ours and not the test's."""
        self._quiet += 1
        try:
            yield
        finally:
            self._quiet -= 1

    # Asking

    def ask(self, operation: str, /, *arguments: Any) -> Any:
        if self._quiet:
            return self._ask(operation, *arguments)
        expression = None
        # pytest and unittest also read attributes and make texts, to word a failure.
        if operation in ("method", "construct") or sys._getframe(2).f_code.co_filename in self.course_files:
            with self.quietly():
                expression = self.log.expression(operation, arguments)
        try:
            result = self._method(*arguments) if operation == "method" else self._ask(operation, *arguments)
        except BaseException as error:
            if expression:
                self.state.has_raised = True
                self.log.raised(expression, error)
            raise
        if expression and result is not NotImplemented:
            with self.quietly():
                self.log.returned(operation, expression, result)
        return result

    def _method(self, owner: type, name: str, target: Any, arguments: tuple[Any, ...], keywords: Any) -> Any:
        def call(*given: object) -> Any:
            return self._ask("method", owner, name, target, given, keywords)

        if name in ("__eq__", "__ne__") and len(arguments) == 1:
            if _is_test_tool(type(arguments[0])):
                return NotImplemented  # `approx` and `ANY` do the comparing
            answer, fooled = equality.compare(call, arguments[0], name == "__eq__", self.random)
            if fooled:
                self.settle("fail", "equals-everything", detail=type(target).__name__)
            return answer
        result = call(*arguments)
        if name == "__exit__" and isinstance(arguments[1], AssertionError) and self.is_exported(arguments[1]):
            return False  # a context manager does not get to swallow the suite's own failure
        return self._awaited(result) if is_proxy(result) and result.__class__ is CoroutineType else result

    async def _awaited(self, coroutine: object) -> Any:
        """Awaits the coroutine on an event loop in the student's process."""
        return self.ask("await", coroutine)

    def _ask(self, operation: str, *arguments: Any) -> Any:
        if self.ended:
            self.settle("fail", "stopped", error=self.ended)
        self._check_budget()
        try:
            return super().ask(operation, *arguments)
        except BaseException as error:
            if self._last_error and not self.is_exported(error):
                self.state.errors.setdefault(id(error), self._last_error)
            raise
        finally:
            if self.state.settled and not self._quiet:
                raise EndTest
            if self._warnings:
                self._replay_warnings()

    @property
    def has_metaclass(self) -> bool:
        """Whether one has crossed. Its classes are not its instances here."""
        return type in map(proxies.real_class, self._proxy_classes.values())

    def _check_budget(self) -> None:
        if self.state.exchanges > self._steps // STEPS_PER_EXCHANGE and not self._quiet:
            self.settle("review", "exchanges", detail=str(self._steps // STEPS_PER_EXCHANGE))

    def _relay(self, data: bytes) -> bytes:
        self.state.exchanges += 1
        reply: Relay | ProgramEnded = inside.exchange(Relay(data))
        if isinstance(reply, ProgramEnded):
            self.ended = reply.error
            self.settle("fail", "stopped", error=reply.error)
        return reply.data

    def garbled(self, error: Exception) -> NoReturn:
        """Handles an unreadable packet. Hostile code may be the cause, but so may an object that we rebuild
        wrongly.
        """
        self.ended = RunError("protocol")
        self.cannot_cross(f"{type(error).__name__}: {error}"[:200])

    def cannot_cross(self, what: str) -> NoReturn:
        self.settle("error", "cannot-cross", detail=what)

    def notice(self, error: BaseException | None) -> object:
        for look in self.before_packet:
            look()
        events, self.events = tuple(self.events), []
        return events

    def take_notice(self, notice: Any) -> None:
        """Applies what the student's end reported. Its output and log records are replayed here."""
        activity = _decode_activity(notice)
        self._last_error = activity.raised
        if not self._quiet:
            self.state.place = activity.place or self.state.place
        if activity.halted:
            self.state.settle("fail", "stopped", error=activity.halted)
        if activity.loading:
            self.state.settle("fail", "loading", error=activity.loading)
        self.lack = activity.lack or self.lack
        if activity.raised and activity.raised.lack:
            self.state.lack = activity.raised
        if activity.cannot_cross:
            self.state.doubt = activity.cannot_cross
        for stream, text in ((sys.stdout, activity.stdout), (sys.stderr, activity.stderr)):
            if text:
                stream.write(text)
        for name, level, text, is_forced in activity.logged:
            logger = logging.getLogger(name)
            if is_forced or logger.isEnabledFor(level):
                logger.handle(logger.makeRecord(name, level, "", 0, text, (), None))
        self._warnings += (
            each for n in activity.warned if issubclass(type(each := self._objects[n]), Warning)
        )

    def _replay_warnings(self) -> None:
        """After the call rather than during it, since wording a warning may be another call."""
        warned, self._warnings = self._warnings, []
        with self.quietly():
            for warning in warned:
                warnings.warn_explicit(warning, type(warning), "", 0)

    # Being asked

    def accepts(self, found: object) -> bool:
        """Whether the student's code may pass this object by naming it.

        Functions are refused, or the suite could be made to call `eval`. So are exceptions that skip or end
        tests.
        """
        cls = found if isinstance(found, type) else type(found)
        if _is_test_tool(cls) or cls is KeyboardInterrupt:
            return False
        return (
            issubclass(cls, BaseException | Enum)
            or cls.__module__ in self._common
            or (found is cls and _is_data_type(cls))
        )

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> Any:
        """Performs only what ordinary code does with an object that it is given, and nothing that exposes the
        suite.
        """
        self._check_budget()
        target = arguments[2] if operation == "method" else arguments[0]
        if not self.is_exported(target) or self.public_name(target) or _is_sealed(target):
            self.cannot_cross(f"the student's code used the suite's {type(target).__name__}")
        self.in_callback += 1
        try:
            match operation, arguments:
                case "getattr", (_, str(name)):
                    if not (name in _OPEN_ATTRIBUTES or name in _OPEN_METHODS or self._is_open(target, name)):
                        raise AttributeError(name)
                    return getattr(target, name)
                case "setattr" | "delattr", (_, str(name), *value) if self._is_open(
                    target, name
                ) and not isinstance(target, type):
                    return setattr(target, name, *value) if value else delattr(target, name)
                case "method", (owner, str(name), _, given, keywords) if name in _OPEN_METHODS:
                    if type(owner) is not proxies.ProxyClass and isinstance(target, owner):
                        return proxies.call_method(owner, name, target, given, keywords)
                case "construct", (_, given, keywords):
                    return proxies.construct(target, given, keywords)
                case _ if operation in proxies.PLAIN_OPERATIONS:
                    return proxies.PLAIN_OPERATIONS[operation](*arguments)
        finally:
            self.in_callback -= 1
        self.cannot_cross(f"{operation} on the suite's {type(target).__name__}")
        return None

    def _is_open(self, target: object, name: str) -> bool:
        if isinstance(target, mock.NonCallableMock):
            return name not in _MOCK_API and not name.startswith("_")
        return not name.startswith("_" if type(target).__module__ not in self._course_modules else "__")


def _is_data_type(cls: type) -> bool:
    return cls in _DATA_TYPES or cls.__module__ in _DATA_MODULES or bool(containers.library_access(cls))


def _is_test_tool(cls: type) -> bool:
    return not is_proxy(cls) and cls.__module__.partition(".")[0] in _TEST_TOOLS


def _is_sealed(target: object) -> bool:
    """Whether holding this object would give access to the whole suite."""
    cls = type(target)
    if isinstance(target, mock.NonCallableMock | BaseException):
        return False
    is_test_class = isinstance(target, type) and issubclass(target, TestCase)
    return (
        is_test_class or issubclass(cls, TestCase | ModuleType | FrameType | CodeType) or _is_test_tool(cls)
    )
