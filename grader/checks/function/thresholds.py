"""Finds the inputs on both sides of a change of result, by bisecting one number at a time.

It needs nothing from the reference's text, so it also finds a threshold on a quantity that is computed, or
one that counts only when the other arguments are just so.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TypeVar, cast

from grader.checks.function import strategies
from grader.checks.function.strategies import Generated, Strategy

T = TypeVar("T")
Results = Callable[[Sequence[Generated]], Sequence[str | None]]  # the reference's, or None where it has none

_MOST_BISECTIONS, _MOST_KEPT = 100, 30
_PLACES = 6  # about how many numbers of one value are moved
_NUMBER = re.compile(r"-?\d[\d.]*")


@dataclass
class _Bisection:
    """The value `inside` gives `result`. With `outside` for its number at `place`, it may give another."""

    inside: Generated
    result: str
    place: int
    outside: int
    beyond: Generated | None = None  # that value, once it is known to

    @property
    def number(self) -> int:
        return cast(int, self.inside.nodes[self.place].value)

    @property
    def next_try(self) -> int:
        return (self.number + self.outside) // 2 if self.beyond else self.outside

    @property
    def is_done(self) -> bool:
        return abs(self.number - self.outside) <= bool(self.beyond)

    def narrow(self, tried: Generated | None, result: str | None) -> None:
        if tried and result not in (None, self.result):
            self.outside, self.beyond = self.next_try, tried
        elif tried and result and self.beyond:
            self.inside = tried
        else:  # there is no threshold that way, or none that can be reached
            self.outside, self.beyond = self.number, None


def thresholds(strategy: Strategy, known: Sequence[Generated], results_of: Results) -> list[Generated]:
    """Pairs of neighbours whose results differ.

    There are none unless the results of `known` are of few kinds, if need be with their numbers left out.
    """
    few, results = len(known) / 3, results_of(known)
    ignores_numbers = len(set(results)) > few

    def kinds(found: Sequence[str | None]) -> list[str | None]:
        return [each and (_NUMBER.sub("", each) if ignores_numbers else each) for each in found]

    by_kind: dict[str, list[tuple[Generated, str]]] = {}
    for value, kind in zip(known, kinds(results), strict=True):
        if kind:
            by_kind.setdefault(kind, []).append((value, kind))
    if not 1 < len(by_kind) <= few:
        return []
    rarest_first = sorted(by_kind.values(), key=len)
    starts = in_turn(rarest_first)
    bisections = list(islice((each for start in starts for each in _bisections(*start)), _MOST_BISECTIONS))
    while running := [each for each in bisections if not each.is_done]:
        tried = strategies.moved(strategy, [(each.inside, each.place, each.next_try) for each in running])
        found = iter(kinds(results_of([*filter(None, tried)])))
        for each, made in zip(running, tried, strict=True):
            each.narrow(made, made and next(found))
    alike: dict[tuple[int, int], list[tuple[Generated, Generated]]] = {}
    for each in bisections:
        if each.beyond:
            alike.setdefault((each.place, each.next_try), []).append((each.inside, each.beyond))
    return list(chain.from_iterable(islice(in_turn(alike.values()), _MOST_KEPT)))


def in_turn(groups: Iterable[Iterable[T]]) -> Iterator[T]:
    """The first of each group, then the second of each, and so on."""
    return (each for row in zip_longest(*groups) for each in row if each is not None)


def _bisections(value: Generated, result: str) -> Iterator[_Bisection]:
    bounded = [(place, ends) for place, node in enumerate(value.nodes) if (ends := strategies.bounds(node))]
    for place, ends in bounded[:: len(bounded) // _PLACES or 1]:
        yield from (_Bisection(value, result, place, end) for end in ends)
