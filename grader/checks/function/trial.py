"""Tries a property on examples.

A property is ordinary Python that calls the program. To batch those calls, it is run on every example until
it makes one whose outcome is not known yet; they are all made at once, and it is run again from the start.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any

import msgspec

from grader.checks.compare import Difference
from grader.model.messages import Words, say
from grader.model.values import File, pack, unpack
from grader.runtime.client import Runner
from grader.runtime.protocol import SCRIPT, Call, Outcome, RunError, Signature

MOST_CALLS = 500  # on one example
Example = Mapping[str, Any]  # each argument, packed


def as_json(example: Example) -> bytes:
    """What tells examples apart. Its length is the example's size."""
    return msgspec.json.encode(example)


@dataclass(frozen=True)
class Binding:
    signature: Signature
    order: tuple[int, ...] = ()  # if the parameters are in another order: the published place of each
    fits: bool = True  # it can be called with the published arguments


class PropertyFailed(BaseException):
    """A property does not hold. Not an `Exception`, so that the property cannot catch it by accident."""

    def __init__(
        self,
        words: str | Words | None = None,
        mistake: str = "",
        values: tuple[Any, Any] | None = None,  # actual, then expected
        found: Difference | None = None,
    ) -> None:
        self.words, self.mistake, self.values, self.found = words, mistake, values, found


@dataclass(frozen=True)
class CallSettings:
    """How a published function is called."""

    steps: int
    random: bool = False  # the same call, made again, is a new draw


@dataclass(frozen=True)
class Subject:
    """A program under trial. Without `bindings`, its functions are exactly as published."""

    runner: Runner
    bindings: Mapping[str, Binding] | None = None


@dataclass(frozen=True)
class CallRecord:
    function: str  # as published
    call: Call
    outcome: Outcome


class NoResult(BaseException):
    """The program gave no result."""


class ReferenceFailedError(Exception):
    """The reference gave no result, so the example proves nothing about any other program."""

    def __init__(self, record: CallRecord) -> None:
        self.record = record


class MissingFunction(BaseException):
    """The program lacks a function, or has one that cannot take the published arguments."""

    def __init__(self, function: str) -> None:
        self.function = function


class _Pending(BaseException):
    def __init__(self, runner: Runner, call: Call) -> None:
        self.runner, self.call = runner, call


class ProgramProxy:
    """A `Program`, for one run of a property."""

    def __init__(self, subject: Subject, functions: Mapping[str, CallSettings], fresh: bool = False) -> None:
        self._subject, self._functions, self._fresh = subject, functions, fresh
        self.__calls__: list[CallRecord] = []

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in self._functions:
            raise AttributeError(f"the spec publishes no function {name}")
        return partial(self._result, name)

    def written(self, file: File) -> File:
        content = self.__calls__[-1].outcome.files.get(file.name)
        if not content:
            raise PropertyFailed(say("function.not-written", file=file.name))
        return File(file.name, content)

    def restart(self) -> None:
        self._fresh = True

    def __call__(self, name: str, packed: Sequence[Any]) -> Outcome:
        own, bindings, runner = name, self._subject.bindings, self._subject.runner
        if bindings is not None and name != SCRIPT:
            if name not in bindings or not bindings[name].fits:
                raise MissingFunction(name)
            own, order = bindings[name].signature.name, bindings[name].order
            packed = [packed[place] for place in order] if order else packed
        call = Call(own, msgspec.json.encode(packed), self._functions[name].steps, self._fresh)
        if (outcome := runner.outcomes.get(call)) is None:
            raise _Pending(runner, call)
        self._fresh = False
        self.__calls__.append(CallRecord(name, call, outcome))
        return outcome

    def _result(self, name: str, *arguments: Any) -> Any:
        outcome = self(name, [pack(argument) for argument in arguments])
        if outcome.trouble:
            raise NoResult
        return unpack(outcome.value, lists=True)


@dataclass(frozen=True)
class Attempt:
    """A property on one example."""

    example: Example
    calls: Sequence[CallRecord]  # the subject's calls
    result: Any = None  # what the property returned
    failure: BaseException | None = None
    reference_calls: Sequence[CallRecord] = ()  # the reference's calls

    @property
    def trouble(self) -> RunError | None:
        return self.calls[-1].outcome.trouble if isinstance(self.failure, NoResult) else None

    @property
    def is_costly(self) -> bool:
        """Whether the subject or the reference met a limit, which the next example would meet as slowly."""
        failure = self.failure
        trouble = (
            failure.record.outcome.trouble if isinstance(failure, ReferenceFailedError) else self.trouble
        )
        return bool(trouble and trouble.costly)

    @property
    def score(self) -> float:
        if self.failure or self.result is None:
            return float(self.failure is None)
        result = unpack(pack(self.result))
        if not isinstance(result, Real | int) or not 0 <= float(result) <= 1:
            raise ValueError(f"a property returns nothing, a truth value or a share of 1, not {result!r}")
        return float(result)


Property = Callable[[ProgramProxy, ProgramProxy, Example], Any]  # given the subject, then the reference


@dataclass(frozen=True)
class Trial:
    holds: Property
    functions: Mapping[str, CallSettings]
    reference: Subject
    examples: Sequence[Example] = field(default=())

    def run(self, subject: Subject) -> list[Attempt]:
        """Small examples first. It ends at the first one that earns nothing."""
        attempts: list[Attempt] = []
        for start, stop in ((0, 1), (1, 10), (10, None)):
            for attempt in self.on(subject, self.examples[start:stop]):
                attempts.append(attempt)
                if not attempt.score:
                    return attempts
        return attempts

    def on(self, subject: Subject, examples: Sequence[Example], *, fresh: bool = False) -> list[Attempt]:
        """An attempt for each example, up to the first on which a program meets a limit."""
        done: dict[int, Attempt] = {}
        end = len(examples)
        for _ in range(MOST_CALLS * (end + 1)):
            waiting: dict[Runner, dict[Call, None]] = {}
            for index in range(end):
                if index >= end or index in done:
                    continue
                try:
                    done[index] = attempt = self._attempt(subject, examples[index], fresh)
                except _Pending as pending:
                    waiting.setdefault(pending.runner, {})[pending.call] = None
                else:
                    end = index + 1 if attempt.is_costly else end
            if not waiting:
                return [done[index] for index in range(end)]
            for runner, calls in waiting.items():
                runner.perform(list(calls))
        raise RuntimeError("a property must make the same calls whenever it is given the same example")

    def _attempt(self, subject: Subject, example: Example, fresh: bool) -> Attempt:
        proxy, reference = (
            ProgramProxy(subject, self.functions, fresh),
            ProgramProxy(self.reference, self.functions),
        )
        try:
            result = self.holds(proxy, reference, example)
        except (PropertyFailed, NoResult, MissingFunction, Exception) as failure:
            last = proxy.__calls__[-1].outcome.trouble if proxy.__calls__ else None
            if isinstance(failure, NoResult) and not last:
                return Attempt(
                    example, proxy.__calls__, failure=ReferenceFailedError(reference.__calls__[-1])
                )
            return Attempt(example, proxy.__calls__, failure=failure)
        return Attempt(example, proxy.__calls__, result, reference_calls=reference.__calls__)
