"""Tries a property on examples.

A property is ordinary Python that calls the program. To batch those calls, it is run on every example until
it makes a call whose outcome is not known yet. Those calls are then made together, and the property is run
again from the start.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import cycle
from numbers import Real
from typing import Any

import msgspec

from grader.checks.compare import Difference, difference
from grader.checks.display import brief, type_name
from grader.course.shapes import Shape, read_type
from grader.model.messages import Message, Words, say
from grader.model.values import File, Opaque, pack, unpack
from grader.runtime.client import Runner
from grader.runtime.protocol import SCRIPT, Call, Outcome, RunError, Signature

MOST_CALLS = 500  # on one example
_NEAR_ZERO = 0.001
Example = Mapping[str, Any]  # each argument, packed

# As in annotations, a whole number will do for a float.
_ALSO = {"float": "int", "iterator": "generator", "set": "frozenset"}


def as_json(example: Example) -> bytes:
    """An example's identity. Its length serves as the example's size."""
    return msgspec.json.encode(example)


class KeptExample(dict[str, Any]):
    """An example on which every program is tried. Its arguments are encoded once, and it remembers the last
    attempt that passed, since right programs mostly give the same results.
    """

    last_pass: "_Pass | None" = None
    slack = 0.0  # the share by which right programs' results may differ; 1 if wholly, as on a tie

    @cached_property
    def encoded(self) -> Example:
        return {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in self.items()}


class Binding(msgspec.Struct, frozen=True):
    signature: Signature
    order: tuple[int, ...] = ()  # if the parameters are in another order, the published position of each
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

    @property
    def gap(self) -> float:
        """The power of ten, up to 1, that would be tolerance enough for the two values."""
        if self.values is None:
            return 1
        return next((10.0**n for n in range(-9, 0) if not difference(*self.values, 10.0**n)), 1)

    @property
    def is_near_zero(self) -> bool:
        """Whether a small number was given for 0.0. The root of a rounding error is far above a tolerance."""
        actual, expected = (self.found.actual, self.found.expected) if self.found else (None, None)
        is_zero = isinstance(expected, float) and not expected
        return is_zero and isinstance(actual, float | complex) and abs(actual) < _NEAR_ZERO


class Doubt(PropertyFailed):
    """The program differs from the reference in a way that may be right. The instructor decides."""


class CallSettings(msgspec.Struct, frozen=True):
    """How a published function is called."""

    steps: int
    random: bool = False  # the same call, made again, is a new draw
    returns: str | None = None  # the type that its result must have
    items: int = 0  # how many items of an iterator are taken, if not all
    is_class: bool = False
    counts_scans: bool = False  # loops inside built-ins take steps too
    prints: bool = False  # its output is compared


class Subject(msgspec.Struct, frozen=True):
    """A program under trial. Without `bindings`, its functions are exactly as published."""

    runner: Runner
    bindings: Mapping[str, Binding] | None = None
    patience: float = 1  # its budget of steps, as a multiple of the published one

    @property
    def calling(self) -> object:
        """Equal for programs whose functions are called alike."""
        if self.bindings is None:
            return self.patience
        calls = {name: (each.signature.name, each.order, each.fits) for name, each in self.bindings.items()}
        return calls, self.patience


class CallRecord(msgspec.Struct, frozen=True):
    function: str  # as published
    call: Call
    outcome: Outcome
    method: str = ""  # for a class, the one that the last line of the call uses


class NoResult(BaseException):
    """The program gave no result, and raised none of the errors that were `expected`."""

    def __init__(self, run_error: RunError | None, expected: str = "") -> None:
        self.run_error, self.expected = run_error, expected


class ReferenceFailedError(Exception):
    """The reference gave no result, so the example proves nothing about any other program."""

    def __init__(self, record: CallRecord) -> None:
        self.record = record


class MissingFunction(BaseException):
    """The program lacks a function, or has one that cannot take the published arguments."""

    def __init__(self, function: str) -> None:
        self.function = function


class _Pending(BaseException):
    """Its arguments are a runner, then the calls that it must make before the property can go on."""


class ProgramProxy:
    """The `Program` that a property is given, for one run of that property."""

    def __init__(
        self,
        subject: Subject,
        functions: Mapping[str, CallSettings],
        *,
        fresh: bool = False,
        is_judged: bool = False,
    ) -> None:
        self._is_judged = is_judged
        self._subject, self._functions, self._fresh = subject, functions, fresh
        self._draws: dict[tuple[str, bytes], int] = {}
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

    def __call__(self, name: str, packed: Sequence[Any], *, times: int = 1) -> Outcome:
        """Calls a function. `times` is how often this same call is about to be made, if that is known."""
        own, bindings, runner = name, self._subject.bindings, self._subject.runner
        order: tuple[int, ...] = ()
        if bindings is not None and name != SCRIPT:
            if name not in bindings or not bindings[name].fits:
                raise MissingFunction(name)
            own, order = bindings[name].signature.name, bindings[name].order
            packed = [packed[place] for place in order] if order else packed
        settings, arguments, draw = self._functions[name], msgspec.json.encode(packed), 0
        if settings.random:
            draw = self._draws[name, arguments] = self._draws.get((name, arguments), 0) + 1
        call = Call(
            own,
            arguments,
            round(settings.steps * self._subject.patience),
            self._fresh,
            settings.items,
            draw,
            settings.is_class,
            settings.counts_scans,
            settings.prints,
        )
        if (outcome := runner.outcomes.get(call)) is None:
            if not draw:
                raise _Pending(runner, call)
            # A loop of random draws would need one round per draw, so request the likely next ones too.
            ahead = range(draw + 1, times + 1 if times > 1 else 2 * draw)
            raise _Pending(runner, call, *(msgspec.structs.replace(call, draw=each) for each in ahead))
        self._fresh = False
        self.__calls__.append(CallRecord(name, call, outcome))
        if settings.returns and not outcome.run_error and self._is_judged:
            check_type(outcome, settings.returns)
        if order and outcome.changed:
            by_place = dict(zip(order, outcome.changed, strict=False))
            return msgspec.structs.replace(outcome, changed=[by_place[place] for place in sorted(by_place)])
        return outcome

    def _result(self, name: str, *arguments: Any) -> Any:
        outcome = self(name, [pack(argument) for argument in arguments])
        if outcome.run_error:
            raise NoResult(outcome.run_error)
        return unpack(outcome.value, lists=True)


def check_type(outcome: Outcome, required: str) -> None:
    if problem := misfit(outcome, required):
        raise PropertyFailed(problem)


class Attempt(msgspec.Struct, frozen=True):
    """The result of a property on one example."""

    example: Example
    calls: Sequence[CallRecord]  # the subject's calls
    result: Any = None  # what the property returned
    failure: BaseException | None = None
    reference_calls: Sequence[CallRecord] = ()  # the reference's calls

    @property
    def run_error(self) -> RunError | None:
        return self.calls[-1].outcome.run_error if isinstance(self.failure, NoResult) else None

    @property
    def is_doubtful(self) -> bool:
        return isinstance(self.failure, Doubt)

    @property
    def is_random(self) -> bool:
        return any(record.call.draw for record in self.calls)

    @property
    def is_costly(self) -> bool:
        """Whether the subject or the reference hit a limit, which would make the next example as slow."""
        failure = self.failure
        run_error = (
            failure.record.outcome.run_error if isinstance(failure, ReferenceFailedError) else self.run_error
        )
        return bool(run_error and run_error.costly)

    @property
    def score(self) -> float:
        if self.failure or self.result is None:
            return float(self.failure is None)
        result = unpack(pack(self.result))
        if not isinstance(result, Real | int) or not 0 <= float(result) <= 1:
            raise ValueError(f"a property returns nothing, a truth value or a share of 1, not {result!r}")
        return float(result)


class _Pass(msgspec.Struct, frozen=True):
    setting: object  # all that decides which calls the property makes, other than their outcomes
    attempt: Attempt
    outcomes: list[bytes]  # encoded, since `==` takes 1, 1.0 and True for the same

    def is_repeated(self, runner: Runner) -> bool:
        """Whether this program gives the same outcomes. It is asked for the calls that the property would."""
        for record, encoded in zip(self.attempt.calls, self.outcomes, strict=True):
            if (outcome := runner.outcomes.get(record.call)) is None:
                raise _Pending(runner, record.call)
            if msgspec.msgpack.encode(outcome) != encoded:
                return False
        return True


class Shown(msgspec.Struct, frozen=True):
    """What grading leaves for the search for a fix: the attempt that a verdict shows."""

    attempt: Attempt
    bindings: Mapping[str, Binding]


Property = Callable[[ProgramProxy, ProgramProxy, Example], Any]  # given the subject, then the reference


class Trial(msgspec.Struct, frozen=True):
    holds: Property
    functions: Mapping[str, CallSettings]
    reference: Subject
    examples: Sequence[Example] = ()

    def run(self, subject: Subject) -> list[Attempt]:
        """Tries the examples in growing batches, small ones first, and stops at the first that surely
        earns nothing.
        """
        attempts: list[Attempt] = []
        for start, stop in ((0, 1), (1, 10), (10, None)):
            for attempt in self.on(subject, self.examples[start:stop]):
                attempts.append(attempt)
                if not attempt.score and not attempt.is_doubtful:
                    return attempts
        return attempts

    def on(self, subject: Subject, examples: Sequence[Example], *, fresh: bool = False) -> list[Attempt]:
        """An attempt for each example, up to the first on which a program meets a limit."""
        done: dict[int, Attempt] = {}
        end = len(examples)
        setting = self.holds, self.functions, subject.calling, fresh
        for _ in range(MOST_CALLS * (end + 1)):
            waiting: dict[Runner, list[Call]] = {}
            for index in range(end):
                if index >= end or index in done:
                    continue
                try:
                    done[index] = attempt = self._remembered(subject, examples[index], fresh, setting)
                except _Pending as pending:
                    waiting.setdefault(pending.args[0], []).extend(pending.args[1:])
                else:
                    end = index + 1 if attempt.failure and attempt.is_costly else end
            if not waiting:
                return [done[index] for index in range(end)]
            for runner, calls in waiting.items():
                runner.perform(list(dict.fromkeys(calls)))
        raise RuntimeError("a property must make the same calls whenever it is given the same example")

    def _remembered(self, subject: Subject, example: Example, fresh: bool, setting: object) -> Attempt:
        if not isinstance(example, KeptExample):
            return self._attempt(subject, example, fresh)
        if (last := example.last_pass) and last.setting == setting and last.is_repeated(subject.runner):
            return last.attempt
        attempt = self._attempt(subject, example, fresh)
        failure = attempt.failure
        if isinstance(failure, PropertyFailed) and (
            (example.slack and failure.gap <= example.slack) or failure.is_near_zero
        ):
            doubt = Doubt(say("function.doubt.rounding"), failure.mistake, failure.values, failure.found)
            return msgspec.structs.replace(attempt, failure=doubt)
        if not attempt.is_random and attempt.score == 1:
            outcomes = [msgspec.msgpack.encode(record.outcome) for record in attempt.calls]
            example.last_pass = _Pass(setting, attempt, outcomes)
        return attempt

    def _attempt(self, subject: Subject, example: Example, fresh: bool) -> Attempt:
        proxy, reference = (
            ProgramProxy(subject, self.functions, fresh=fresh, is_judged=True),
            ProgramProxy(self.reference, self.functions),
        )
        try:
            result = self.holds(proxy, reference, example)
        except (PropertyFailed, NoResult, MissingFunction, Exception) as failure:
            last = proxy.__calls__[-1].outcome.run_error if proxy.__calls__ else None
            if isinstance(failure, NoResult) and failure.run_error is not last:
                return Attempt(
                    example, proxy.__calls__, failure=ReferenceFailedError(reference.__calls__[-1])
                )
            return Attempt(example, proxy.__calls__, failure=failure)
        return Attempt(example, proxy.__calls__, result, reference_calls=reference.__calls__)


def misfit(outcome: Outcome, required: str) -> Message | None:
    """Why a result does not have the type that a spec requires, such as `list[tuple[str, int]]`."""
    value = unpack(outcome.value)
    name = outcome.kind or _name(value)
    for found in _misfits(value, name, read_type(required)):
        if found is value:
            id = "function.type-lazy" if required.startswith(("generator", "iterator")) else "function.type"
            return say(id, actual=name[:50], required=required)
        return say("function.type-inside", value=brief(found), actual=_name(found), required=required)
    return None


def _name(value: Any) -> str:
    return "object" if isinstance(value, Opaque) else type_name(value)[:100]


def _misfits(value: Any, name: str, required: Shape) -> Iterator[Any]:
    """The value, or the items in it, that are not as required."""
    if required.kind == "either":
        if all(list(_misfits(value, name, each)) for each in required.parts):
            yield value
    elif name not in (required.kind, _ALSO.get(required.kind)) and not (
        required.kind == "tuple" and isinstance(value, tuple)
    ):
        yield value
    elif required.parts:
        parts = [part for part in required.parts if part.kind != "..."]
        if required.kind == "tuple" and len(parts) == len(required.parts) != len(value):
            yield value
            return
        items: Iterable[Any] = value if isinstance(value, list | tuple | set | frozenset) else ()
        if isinstance(value, dict):
            items = (each for pair in value.items() for each in pair)
        for item, part in zip(items, cycle(parts)):
            yield from _misfits(item, _name(item), part)
