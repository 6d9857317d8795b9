"""Detects an object that claims to equal everything, by also comparing it with values that differ."""

from collections.abc import Callable
from decimal import Decimal
from numbers import Number
from random import Random
from typing import Any

from grader.runtime.objects.proxies import is_proxy

# large primes, so that arithmetic modulo n still sees a difference
_PRIMES = (1_000_003, 1_299_709, 7_368_787, 15_485_863)


def decoy(value: Any, random: Random) -> object:
    """A value that no honest object considers equal to `value`, of the same type where possible."""
    number, word = random.choice(_PRIMES), "".join(random.choices("bcdfghjklmnpqrstvwxz", k=7))
    if is_proxy(value):
        return object()
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + number
    if isinstance(value, Number | Decimal):
        return value + type(value)(number) * (1 + abs(value))  # type: ignore[call-arg,arg-type,operator]
    for kinds, other in (
        (str, lambda: word + value),
        (bytes, lambda: word.encode() + value),
        (list | tuple, lambda: (list if isinstance(value, list) else tuple)([number, *value])),
        (set | frozenset, lambda: value | {number}),
        (dict, lambda: value | {word: number}),
    ):
        if isinstance(value, kinds):
            return other()
    return word


def compare(ask: Callable[[object], Any], other: object, equal: bool, random: Random) -> tuple[Any, bool]:
    """The result of `ask(other)`, and whether a decoy gets the same. `equal` is the result for equal values.

    If `other` is one of the student's objects, one decoy afterwards is enough. A value from the suite is
    shuffled among decoys, so that the order of the calls does not reveal it.
    """

    def fooled_by_decoy() -> bool:
        try:
            return _says(ask(decoy(other, random)), equal)
        except Exception:  # it expected one of its own kind
            return False

    before = 0 if is_proxy(other) else random.randrange(3)
    fooled = any([fooled_by_decoy() for _ in range(before)])  # noqa: C419
    answer = ask(other)
    if not _says(answer, equal):
        return answer, False
    after = 1 if is_proxy(other) else 2 - before
    return answer, fooled or any(fooled_by_decoy() for _ in range(after))


def _says(answer: Any, truth: bool) -> bool:
    return (
        answer is not NotImplemented and getattr(type(answer), "ndim", None) is None and bool(answer) is truth
    )
