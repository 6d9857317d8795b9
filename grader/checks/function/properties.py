"""What a property in Python is written with, and the stock properties that a spec can name."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Protocol

import msgspec

from grader.checks.compare import TOLERANCE, difference, plain
from grader.checks.function.spec import FunctionCriterion
from grader.checks.function.trial import Example, NoResult, ProgramProxy, PropertyFailed
from grader.course.spec import Function
from grader.model.messages import Words, say
from grader.model.values import File, pack, unpack
from grader.runtime.protocol import Outcome


class Program(Protocol):
    """A program that runs in the sandbox. Its functions are its attributes, under their published names."""

    def __getattr__(self, name: str) -> Callable[..., Any]: ...

    def written(self, file: File) -> File:
        """`file` as the last call left it. The property fails if it was not written."""

    def restart(self) -> None:
        """The next call finds the program as if it had just been imported."""


def expect(condition: object, otherwise: str | Words, *, mistake: str = "") -> None:
    """The student reads `otherwise` if the condition is false. `mistake` is an id of the exercise's."""
    if not condition:
        raise PropertyFailed(otherwise, mistake)


def expect_close(
    actual: object, expected: object, otherwise: str | Words | None = None, *, tolerance: float = TOLERANCE
) -> None:
    """Compares as with the reference, and shows both values."""
    values = unpack(pack(actual)), unpack(pack(expected))
    if found := difference(*values, tolerance):
        raise PropertyFailed(otherwise, values=values, found=found)


def written_property(
    law: Callable[..., Any],
    wanted: Sequence[str],
    student: ProgramProxy,
    reference: ProgramProxy,
    example: Example,
) -> Any:
    """A property in Python takes the program, then whichever arguments it names."""
    given = {name: unpack(example[name]) for name in wanted if name in example}
    return law(student, **given, **({"reference": reference} if "reference" in wanted else {}))


def stock_property(
    spec: FunctionCriterion,
    name: str,
    function: Function,
    student: ProgramProxy,
    reference: ProgramProxy,
    example: Example,
) -> None:
    arguments = [example[argument] for argument in function.arguments]
    expected = reference(name, arguments) if spec.property == "matches" else None
    if expected and expected.trouble and expected.trouble.error not in function.raises:
        raise NoResult
    outcome = student(name, arguments)
    if expected and expected.trouble:
        if outcome.trouble and outcome.trouble.error != expected.trouble.error:
            raise NoResult
        expect(outcome.trouble, say("function.must-raise", name=expected.trouble.error))
    elif outcome.trouble:
        if expected or outcome.trouble.error not in function.raises:
            raise NoResult
    elif expected:
        _matches(spec, outcome, expected)
    else:
        expect(outcome.value is not None, say("function.no-result"))
        if spec.property == "leaves-arguments" and outcome.changed is not None:
            before = msgspec.json.decode(student.__calls__[-1].call.arguments)
            pairs = zip(unpack(outcome.changed), unpack(before), strict=False)
            if values := next((pair for pair in pairs if difference(*pair, tolerance=0)), None):
                raise PropertyFailed(say("function.changed"), values=values)
        if spec.property in _OF_NUMBERS:
            _OF_NUMBERS[spec.property](_numbers(plain(unpack(outcome.value, lists=True))), spec.tolerance)


def _matches(spec: FunctionCriterion, outcome: Outcome, expected: Outcome) -> None:
    # A reference that returns nothing and changes its arguments is judged on them.
    in_place = expected.value is None and expected.changed is not None
    if in_place:
        expect(outcome.changed is not None, say("function.unchanged"))
    packed = (outcome.changed, expected.changed) if in_place else (outcome.value, expected.value)
    values = unpack(packed[0]), unpack(packed[1])
    if found := difference(*values, spec.tolerance, spec.ignore):
        raise PropertyFailed(say("function.in-place") if in_place else None, values=values, found=found)


def _numbers(result: Any) -> list[float]:
    values = list(result.values()) if isinstance(result, dict) else result
    numbers = isinstance(values, list | tuple) and all(isinstance(each, int | float) for each in values)
    expect(numbers and values, say("function.not-numbers"))
    return list(values)


def _sums_to_one(values: list[float], tolerance: float) -> None:
    for value in values:
        expect(-tolerance <= value <= 1 + tolerance, say("function.not-share", value=repr(value)))
    total = math.fsum(values)
    expect(abs(total - 1) <= tolerance, say("function.sum", total=f"{total:.10g}"))


def _never_increases(values: list[float], tolerance: float) -> None:
    for index, (before, after) in enumerate(pairwise(values), 1):
        rises = say("function.rises", index=index, before=repr(before), after=repr(after))
        expect(after <= before or not difference(after, before, tolerance), rises)


_OF_NUMBERS: Mapping[str, Callable[[list[float], float], None]] = {
    "sums-to-one": _sums_to_one,
    "never-increases": _never_increases,
}
