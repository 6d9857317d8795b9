"""Tells whether two samples of a random function's results come from the same distribution."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from grader.checks.display import literal, tidy
from grader.checks.function.trial import CallRecord
from grader.model.values import unpack

# How far apart two counts must be to differ, in standard deviations. Chance exceeds this once in 10^10
# events, and a criterion counts at most thousands.
_FAR = 6.5
_THRESHOLDS = 20
_PLACES = 8


class Gap(NamedTuple):
    event: str  # as a test of `result`, in Python
    actual: int  # how many results of each sample pass that test
    expected: int


def distribution_gap(actual: Sequence[CallRecord], expected: Sequence[CallRecord]) -> Gap | None:
    """The widest gap between two samples of calls. If the reference returns nothing, its changed first
    argument is the result.
    """
    in_place = all(each.outcome.value is None for each in expected)

    def result(record: CallRecord) -> Any:
        if not in_place:
            return unpack(record.outcome.value)
        return unpack((record.outcome.changed or msgspec.json.decode(record.call.arguments) or [None])[0])

    return widest_gap(list(map(result, actual)), list(map(result, expected)))


def widest_gap(actual: Sequence[Any], expected: Sequence[Any]) -> Gap | None:
    """Counts events in two samples of one size. None if chance explains every difference between the counts.

    The events are each value, and for numbers some thresholds. They apply to the result and, for a sequence,
    to its length, its items in any order, and the item at each place.
    """
    theirs, ours = _aspects(actual), _aspects(expected)
    gaps = [gap for aspect in {**ours, **theirs} for gap in _gaps(aspect, theirs[aspect], ours[aspect])]

    def squared_distance(gap: Gap) -> float:
        total = gap.actual + gap.expected
        variance = total * (1 - total / (2 * len(expected)))
        return (gap.actual - gap.expected) ** 2 / variance if variance else 0

    widest = max(gaps, key=squared_distance, default=None)
    return widest if widest and squared_distance(widest) > _FAR**2 else None


def _aspects(results: Sequence[Any]) -> defaultdict[str, list[Any]]:
    aspects: defaultdict[str, list[Any]] = defaultdict(list)
    for result in map(_normal, results):
        aspects["result"].append(result)
        if isinstance(result, list | str):
            aspects["len(result)"].append(len(result))
            aspects["len(set(result))"].append(len(set(map(repr, result))))
            aspects["sorted(result)"].append(sorted(result, key=lambda item: (len(repr(item)), repr(item))))
            for place, item in enumerate(result[:_PLACES]):
                aspects[f"result[{place}]"].append(item)
    return aspects


def _normal(value: Any) -> Any:
    """One form for values that compare equal, such as `2`, `2.0` and `True`, or a list and a tuple."""
    if isinstance(value, list | tuple):
        return [_normal(item) for item in value]
    if isinstance(value, dict):
        return {key: _normal(value[key]) for key in sorted(value, key=repr)}
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return value if type(value) in (int, str) else tidy(value)


def _gaps(aspect: str, actual: Sequence[Any], expected: Sequence[Any]) -> Iterator[Gap]:
    theirs, ours = Counter(map(literal, actual)), Counter(map(literal, expected))
    for text in {**ours, **theirs}:
        yield Gap(f"{aspect} == {text}", theirs[text], ours[text])
    their_numbers, our_numbers = (
        [each for each in sample if isinstance(each, int | float)] for sample in (actual, expected)
    )
    ordered = sorted(our_numbers)
    for limit in dict.fromkeys([*ordered[:: len(ordered) // _THRESHOLDS + 1], *ordered[-1:]]):
        for sign, test in (("<", operator.lt), (">", operator.gt)):
            counts = (sum(test(each, limit) for each in numbers) for numbers in (their_numbers, our_numbers))
            yield Gap(f"{aspect} {sign} {literal(limit)}", *counts)
