"""The properties that a spec can name without any Python."""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

import msgspec

from grader.checks.function.compare import difference
from grader.checks.function.expecting import Broken, expect
from grader.checks.function.spec import Spec
from grader.checks.function.trial import Example, Proxy, Troubled
from grader.course.spec import Function
from grader.model.messages import say
from grader.model.values import unpack
from grader.runtime.protocol import Outcome


def holds(
    spec: Spec, name: str, function: Function, student: Proxy, reference: Proxy, example: Example
) -> None:
    arguments = [example[argument] for argument in function.arguments]
    expected = reference(name, arguments) if spec.property == "matches" else None
    if expected and expected.trouble and expected.trouble.error not in function.raises:
        raise Troubled
    outcome = student(name, arguments)
    if expected and expected.trouble:
        if outcome.trouble and outcome.trouble.error != expected.trouble.error:
            raise Troubled
        expect(outcome.trouble, say("function.must-raise", name=expected.trouble.error))
    elif outcome.trouble:
        if expected or outcome.trouble.error not in function.raises:
            raise Troubled
    elif expected:
        _matches(spec, outcome, expected)
    else:
        expect(outcome.value is not None, say("function.no-result"))
        if spec.property == "leaves-arguments" and outcome.changed is not None:
            before = msgspec.json.decode(student.__made__[-1].call.arguments)
            pairs = zip(unpack(outcome.changed), unpack(before), strict=False)
            if values := next((pair for pair in pairs if difference(*pair, tolerance=0)), None):
                raise Broken(say("function.changed"), values=values)
        if spec.property in _OF_NUMBERS:
            _OF_NUMBERS[spec.property](_numbers(unpack(outcome.value)), spec.tolerance)


def _matches(spec: Spec, outcome: Outcome, expected: Outcome) -> None:
    # A reference that returns nothing and changes its arguments is judged on them.
    in_place = expected.value is None and expected.changed is not None
    if in_place:
        expect(outcome.changed is not None, say("function.unchanged"))
    packed = (outcome.changed, expected.changed) if in_place else (outcome.value, expected.value)
    values = unpack(packed[0]), unpack(packed[1])
    if found := difference(*values, spec.tolerance, spec.ignore):
        raise Broken(say("function.in-place") if in_place else None, values=values, found=found)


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
