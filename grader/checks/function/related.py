"""Draws values whose parts resemble one another, from any strategy.

Parts that are drawn apart seldom do: a key is never in its dictionary, two words are never anagrams, and no
book is lent that was added. A program could then be wrong wherever it matters, and pass.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from math import inf, isqrt
from random import Random
from typing import Any

from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.strategies import SearchStrategy
from hypothesis.strategies._internal.collections import ListStrategy, TupleStrategy
from hypothesis.strategies._internal.lazy import unwrap_strategies
from hypothesis.strategies._internal.misc import BooleansStrategy, JustStrategy
from hypothesis.strategies._internal.numbers import FloatStrategy, IntegersStrategy
from hypothesis.strategies._internal.strategies import MappedStrategy, OneOfStrategy, SampledFromStrategy
from hypothesis.strategies._internal.strings import OneCharStringStrategy, TextStrategy

_VARIETIES = (2, 3, 4, 4, 6, inf, inf)  # how many different values one strategy gives in an example
# Until then, the shares of its values that repeat an earlier one, that are varied, and that are made long.
_REPEATED, _VARIED, _LONG = 0.15, 0.6, 0.25
_LONGEST = 40
_RECALLED = (
    IntegersStrategy,
    FloatStrategy,
    SampledFromStrategy,
    OneCharStringStrategy,
    ListStrategy,
    TextStrategy,
)
_unwrapped: Callable[[SearchStrategy[Any]], Any] = unwrap_strategies


class RelatedData(ConjectureData):
    """The source of one value. Each part that it varies is one that the part's own strategy could give."""

    def __init__(self, random: Random) -> None:
        super().__init__(random=random)
        self._dice = random
        self._given: dict[object, tuple[float, dict[str, Any]]] = {}  # by strategy, with its variety
        self._integers: list[int] = []
        self._lists: dict[object, list[list[Any]]] = {}  # by the strategy of their items

    def draw(self, strategy: SearchStrategy[Any], **options: Any) -> Any:
        strategy.validate()
        inner, apart = _unwrapped(strategy), partial(super().draw, strategy, **options)
        if type(inner) not in _RECALLED or (identity := _identity(inner)) is None:
            return apart()
        if type(inner) is IntegersStrategy:
            return self._recalled(identity, partial(self._integer, inner, apart))
        if type(inner) is ListStrategy:
            return deepcopy(self._recalled(identity, partial(self._list, inner, apart)))  # it may be changed
        if type(inner) is TextStrategy:
            letters = partial(ListStrategy.do_draw, inner, self)
            return "".join(self._recalled(identity, partial(self._list, inner, letters)))
        return self._recalled(identity, apart)

    def _recalled(self, identity: object, new: Callable[[], Any]) -> Any:
        """A value that an equal strategy has given already, or else a new one."""
        variety, given = self._given.setdefault(identity, (self._dice.choice(_VARIETIES), {}))
        if given and (len(given) >= variety or self._dice.random() < _REPEATED):
            return self._dice.choice(list(given.values()))
        value = new()
        return given.setdefault(repr(value), value)

    def _integer(self, strategy: IntegersStrategy, apart: Callable[[], int]) -> int:
        value, dice = apart(), self._dice
        if dice.random() < _VARIED:
            low, high = _or(strategy.start, -inf), _or(strategy.end, inf)
            options = _similar_integers(dice.choice(self._integers or [value]), value, dice)
            value = dice.choice([each for each in options if low <= each <= high] or [value])
        self._integers.append(value)
        return value

    def _list(self, strategy: ListStrategy[Any], apart: Callable[[], list[Any]]) -> list[Any]:
        value, dice, most = apart(), self._dice, _or(strategy.max_size, _LONGEST)
        earlier = self._lists.setdefault(_identity(items := strategy.element_strategy), [])
        if dice.random() < _LONG and not items.is_empty:
            value += [self.draw(items) for _ in range(len(value), min(int(most), _LONGEST))]
        if dice.random() < _VARIED:
            model = (dice.random() < 0.1 and _alphabet(items)) or dice.choice(earlier or [value])
            options = _similar_lists(model, value, dice)
            value = dice.choice(
                [each for each in options if strategy.min_size <= len(each) <= most] or [value]
            )
        earlier.append(value)
        return value


def _or(bound: int | None, default: float) -> float:
    return default if bound is None else bound


def _identity(strategy: SearchStrategy[Any]) -> object:
    """It is equal for two strategies only if they give the same values. It is None for one that may depend on
    its earlier draws, such as a filter that gives each item a new name.
    """
    inner = _unwrapped(strategy)
    kind = type(inner)
    parts: Sequence[SearchStrategy[Any]] = ()
    settings: tuple[object, ...] = ()
    if kind is IntegersStrategy:
        settings = inner.start, inner.end
    elif kind in (ListStrategy, TextStrategy):
        parts, settings = (inner.element_strategy,), (inner.min_size, inner.max_size)
    elif kind in (TupleStrategy, OneOfStrategy):
        parts = inner.element_strategies
    elif kind is MappedStrategy:
        parts, settings = (inner.mapped_strategy,), (inner.pack,)
    elif kind is OneCharStringStrategy:
        settings = inner.intervals.intervals
    elif kind in (SampledFromStrategy, FloatStrategy, BooleansStrategy, JustStrategy):
        settings = tuple(_alphabet(inner)) or (inner,)
    else:
        return None
    identities = tuple(map(_identity, parts))
    return None if None in identities else (kind, identities, settings)


def _alphabet(strategy: SearchStrategy[Any]) -> list[str]:
    """All its values, if it picks among some texts."""
    inner = _unwrapped(strategy)
    if type(inner) is SampledFromStrategy and not inner._transformations and len(inner.elements) <= 200:
        return list(inner.elements) if set(map(type, inner.elements)) == {str} else []
    return []


def _similar_integers(model: int, other: int, dice: Random) -> Iterator[int]:
    """Those near `model`, then `other` made round, a square, a power of two, or nearly a palindrome."""
    yield from (model, model, model + 1, model + 1, model - 1, -model, model * dice.randint(2, 5))
    yield from (round(other, -1), round(other, -2), isqrt(abs(other)) ** 2, 1 << other.bit_length() >> 1)
    digits = list(str(abs(other)))
    yield int("".join(_near_miss(_mirrored(digits), digits[-1:] * dice.randint(0, 1), dice)))


def _similar_lists(model: list[Any], other: list[Any], dice: Random) -> Iterator[list[Any]]:
    """`model` rearranged, cut or extended. New items come from `other`."""
    can_sort = set(map(type, model)) in ({int}, {float}, {str})
    for each in (
        model,
        dice.sample(model, len(model)),
        sorted(model) if can_sort else model,
        _mirrored(model),
    ):
        yield from (each, _near_miss(each, other[:1], dice))
    cut, end = sorted(dice.randint(0, len(model)) for _ in range(2))
    yield from (model[::-1], model[cut:] + model[:cut], model[:1] * len(other))
    yield from (model[:end], model[cut:], model[cut:end], model[:cut] + model[end:])
    yield from (
        model + other[:2],
        other[:2] + model,
        model[:cut] + other[:1] + model[cut:],
        model[:end] + model,
    )


def _near_miss(items: list[Any], new: list[Any], dice: Random) -> list[Any]:
    at = dice.randrange(len(items) or 1)
    return items[:at] + new + items[at + len(new) :]


def _mirrored(items: list[Any]) -> list[Any]:
    """A palindrome of the same length."""
    return items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1]
