"""The helpers for writing a property in Python, and the stock properties that a spec can name."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, Protocol

import msgspec

from grader.checks.compare import TOLERANCE, difference, plain
from grader.checks.display import SHORT, around_difference, cut
from grader.checks.function.distributions import distribution_gap
from grader.checks.function.printed import output_failure
from grader.checks.function.spec import ExampleCriterion, FunctionCriterion
from grader.checks.function.trial import (
    Doubt,
    Example,
    KeptExample,
    NoResult,
    ProgramProxy,
    PropertyFailed,
    ReferenceFailedError,
)
from grader.checks.function.wording import Wording
from grader.course.spec import Function
from grader.model.messages import Words, say
from grader.model.values import Expression, File, pack, unpack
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


def expect_raises(error: str, function: Callable[..., Any], *arguments: Any) -> str:
    """`function` is one of the program's, and `error` a class's name. Returns the error's text."""
    try:
        function(*arguments)
    except NoResult as failure:
        if not failure.run_error or not failure.run_error.is_one_of([error]):
            raise NoResult(failure.run_error, error) from None
        return failure.run_error.text
    raise PropertyFailed(say("function.must-raise", name=error))


class _FunctionArgument(Expression):
    """A function in an example's arguments, which a property may call. Values from a child never
    become one.
    """

    def __call__(self, *arguments: Any) -> Any:
        return eval(self.source, {"math": math})(*arguments)


def written_property(
    law: Callable[..., Any],
    wanted: Sequence[str],
    student: ProgramProxy,
    reference: ProgramProxy,
    example: Example,
) -> Any:
    """Calls a property written in Python with the program, then with whichever arguments it names."""
    given = {
        name: unpack(example[name], readers={"expression": _FunctionArgument})
        for name in wanted
        if name in example
    }
    return law(student, **given, **({"reference": reference} if "reference" in wanted else {}))


def stock_property(
    spec: FunctionCriterion,
    name: str,
    function: Function,
    wording: Wording,
    student: ProgramProxy,
    reference: ProgramProxy,
    example: Example,
) -> None:
    """Tries the stock property that the criterion names on one example. It raises if that does not hold."""
    given = example.encoded if isinstance(example, KeptExample) else example
    arguments = [given[argument] for argument in function.arguments]
    if spec.property in ("matches", "same-distribution"):
        times = 1 if spec.property == "matches" else spec.repeats
        expected = reference(name, arguments, times=times)
        if expected.run_error and not expected.run_error.is_one_of(function.raises):
            raise ReferenceFailedError(reference.__calls__[-1])
        outcome = student(name, arguments, times=times)
        if expected.run_error or outcome.run_error:
            compare_errors(outcome, expected, function.raises, spec.ignore if spec.messages else None)
        elif times == 1:
            _matches(spec, wording, outcome, expected, arguments)
            if expected.changed or outcome.aliases:
                _doubt_effects(spec, wording, outcome, expected, arguments)
        else:
            _same_distribution(student, reference, name, arguments, times)
    elif (outcome := student(name, arguments)).run_error:
        if not outcome.run_error.is_one_of(function.raises):
            raise NoResult(outcome.run_error)
    else:
        expect(outcome.value is not None, say("function.no-result"))
        if spec.property == "leaves-arguments" and outcome.changed is not None:
            pairs = zip(unpack(outcome.changed), unpack(_decoded(arguments)), strict=False)
            if values := next((pair for pair in pairs if difference(*pair, tolerance=0)), None):
                raise PropertyFailed(say("function.changed"), values=values)
        if spec.property in _OF_NUMBERS:
            _OF_NUMBERS[spec.property](_numbers(plain(unpack(outcome.value, lists=True))), spec.tolerance)


def compare_errors(
    outcome: Outcome, expected: Outcome, declared: Collection[str], ignore: Collection[str] | None
) -> None:
    """Compares two outcomes of which at least one is an error. A subclass of the declared error
    is accepted.
    """
    if not expected.run_error:
        raise NoResult(outcome.run_error)
    required = expected.run_error.is_one_of(declared)
    if not outcome.run_error:
        raise PropertyFailed(say("function.must-raise", name=required))
    if not outcome.run_error.is_one_of([required]):
        raise NoResult(outcome.run_error, required)
    texts = outcome.run_error.text, expected.run_error.text
    if ignore is not None and difference(*texts, ignore=ignore):
        actual, wanted = around_difference(*texts)
        raise PropertyFailed(
            say("function.message", name=required, actual=actual, expected=wanted), values=texts
        )


def compare_values(spec: ExampleCriterion, actual: Any, expected: Any, words: Words | None = None) -> None:
    """Fails the property if two packed values differ."""
    # Most answers are identical. Braces mark a tagged value, which may not equal itself: an opaque one.
    if actual == expected and repr(actual) == (text := repr(expected)) and "{" not in text:
        return
    values = unpack(actual), unpack(expected)
    if found := spec.first_difference(*values):
        raise PropertyFailed(words, values=values, found=found)


def compare_output(spec: ExampleCriterion, outcome: Outcome, expected: Outcome) -> None:
    """Fails the property unless the call printed what the reference did."""
    expect(outcome.printed.strip() or not expected.printed.strip(), say("function.must-print"))
    if failure := output_failure(spec, [outcome.printed], expected.printed):
        failure.values = outcome.printed, expected.printed
        raise failure


def _matches(
    spec: FunctionCriterion, wording: Wording, outcome: Outcome, expected: Outcome, arguments: list[Any]
) -> None:
    # A reference that returns nothing and changes its arguments is judged on them.
    is_in_place = expected.value is None and expected.changed is not None
    if not is_in_place and (expected.value is not None or not spec.compare):
        try:
            compare_values(spec, outcome.value, expected.value)
        except PropertyFailed as failure:
            if failure.values:
                _doubt_choice(spec, wording, failure.values, arguments)
            raise
    if is_in_place or spec.compare == "arguments":
        _compare_arguments(spec, outcome, expected, arguments)
    elif spec.prints:
        compare_output(spec, outcome, expected)


def _compare_arguments(
    spec: FunctionCriterion, outcome: Outcome, expected: Outcome, arguments: list[Any]
) -> None:
    if outcome.changed is not None or expected.changed is not None:
        expect(outcome.changed is not None, say("function.unchanged"))
        wanted = _decoded(arguments) if expected.changed is None else expected.changed
        compare_values(spec, outcome.changed, wanted, say("function.in-place"))


def _doubt_choice(
    spec: FunctionCriterion, wording: Wording, values: tuple[Any, Any], arguments: list[Any]
) -> None:
    """For a result that differs only in what the statement leaves open."""
    theirs, ours = values
    if wording.leaves_order and not difference(*values, spec.tolerance, [*spec.ignore, "order"], spec.scale):
        raise Doubt(say("function.doubt.order"), values=values)
    if wording.leaves_index and all(type(each) is int and each >= 0 for each in values):
        lists = (each for each in unpack(_decoded(arguments), lists=True) if isinstance(each, list | str))
        if any(max(values) < len(each) and each[theirs] == each[ours] for each in lists):
            raise Doubt(say("function.doubt.rounding"), values=values)


def _doubt_effects(
    spec: FunctionCriterion, wording: Wording, outcome: Outcome, expected: Outcome, arguments: list[Any]
) -> None:
    """For a right result that may hide a fault: the arguments are left wrong, or one list stands for two."""
    aliases = set(outcome.aliases) - set(expected.aliases)
    if "item" in aliases or ("argument" in aliases and wording.asks_for_copy):
        raise Doubt(say(f"function.doubt.same-{max(aliases)}"))
    if expected.changed is None:
        return
    # A verb is about the result, if the reference returns its argument or only reorders it.
    if not wording.says_in_place and (not wording.speaks_of_change or expected.value in expected.changed):
        return
    before, ours = unpack(_decoded(arguments)), unpack(expected.changed)
    theirs = unpack(outcome.changed) if outcome.changed else before
    edits = (difference(*pair, ignore=["order"]) for pair in zip(before, ours, strict=True))
    if (wording.says_in_place or any(edits)) and spec.first_difference(theirs, ours):
        raise Doubt(say("function.doubt.arguments"), values=(theirs, ours))


def _decoded(arguments: list[Any]) -> Any:
    """Packed arguments, of which some may be encoded already."""
    return msgspec.json.decode(msgspec.json.encode(arguments))


def _same_distribution(
    student: ProgramProxy, reference: ProgramProxy, name: str, arguments: list[Any], times: int
) -> None:
    """Repeats a call on both programs, each of which has already made it once, and compares the
    distributions.
    """
    for program in (reference, student):
        for _ in range(times - 1):
            if run_error := program(name, arguments, times=times).run_error:
                raise NoResult(run_error)
    if gap := distribution_gap(student.__calls__, reference.__calls__):
        words = say(
            "function.distribution",
            count=times,
            event=cut(gap.event, SHORT),
            actual=gap.actual,
            expected=gap.expected,
        )
        raise PropertyFailed(words)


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
