"""Makes the parts of an example resemble one another.

Parts that are drawn apart seldom do: a key is never in its dictionary, two words are never anagrams, and no
book is lent that was added. A program could then be wrong wherever it matters, and pass.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import inf, isqrt
from random import Random
from typing import Any

from grader.course.shapes import Shape

KINDS = ("int", "float", "choice", "text", "list")  # other shapes are made of these

_VARIETIES = (2, 3, 4, 4, 6, inf, inf)  # how many different values one shape takes in an example
# Until then, the shares of its values that repeat an earlier one, that are varied, and that are made long.
_REPEATED, _VARIED, _LONG = 0.15, 0.6, 0.25
_LONGEST = 40


class Relations:
    """The values of one example."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._by_shape: dict[str, tuple[float, list[Any]]] = {}
        self._by_family: dict[str, list[Any]] = defaultdict(list)  # shapes that differ only in their bounds

    def value(self, shape: Shape, draw: Callable[[], Any]) -> Any:
        """A value of the shape: an earlier one, a variation, or else what `draw` gives."""
        random = self._random
        variety, own = self._by_shape.setdefault(repr(shape), (random.choice(_VARIETIES), []))
        if own and (len(own) >= variety or random.random() < _REPEATED):
            return random.choice(own)
        value, kin = draw(), self._by_family[_family(shape)]
        if shape.kind in ("text", "list") and random.random() < _LONG:
            value = _lengthened(value, draw, min(_LONGEST, _bounds(shape)[1]))
        if shape.kind != "choice" and random.random() < _VARIED:
            options = self._variations(shape, random.choice(kin or [value]), value)
            value = random.choice([each for each in options if _fits(shape, each)] or [value])
        if value not in own:
            own.append(value)
            kin.append(value)
        return value

    def methods(self, names: Sequence[str], filling: Sequence[str], count: int) -> list[str]:
        """The methods to call. Picked evenly, they would undo one another, so each stretch has only some of
        them. The first has those that are `filling`.
        """
        random, picked = self._random, list[str]()
        while names and len(picked) < count:
            among = names if picked or not filling else filling
            some = random.sample(among, random.randint(1, len(among)))
            picked += random.choices(some, k=random.randint(3, 10))
        return picked[:count]

    def _variations(self, shape: Shape, model: Any, other: Any) -> Iterator[Any]:
        """Values that are like `model`, or like the new one, `other`. Some may not fit the shape."""
        if shape.kind == "float":
            return iter((model, -model or 0.0, float(round(other))))
        if shape.kind == "int":
            return self._numbers(model, other)
        if shape.kind == "text" and self._random.random() < 0.1:
            model = letters_of(shape)
        return self._sequences(model, other)

    def _numbers(self, model: int, other: int) -> Iterator[int]:
        yield from (model, model, model + 1, model + 1, model - 1, -model, model * self._random.randint(2, 5))
        yield from (round(other, -1), round(other, -2), isqrt(abs(other)) ** 2, 1 << other.bit_length() >> 1)
        digits = str(abs(other))
        yield int(self._near_miss(_mirrored(digits), digits[-1] * self._random.randint(0, 1)))

    def _sequences(self, model: Any, other: Any) -> Iterator[Any]:
        random, is_text = self._random, isinstance(model, str)
        join: Callable[[Any], Any] = "".join if is_text else list
        can_sort = is_text or all(isinstance(each, int | float) for each in model)
        shuffled, in_order = (
            join(random.sample(model, len(model))),
            join(sorted(model)) if can_sort else model,
        )
        for each in (model, shuffled, in_order, _mirrored(model)):
            yield from (each, self._near_miss(each, other[:1]))
        cut, end = sorted(random.randint(0, len(model)) for _ in range(2))
        yield from (model[:end], model[cut:], model[cut:end], model[:cut] + model[end:])
        yield from (model[::-1], model[cut:] + model[:cut], model[:1] * len(other))
        yield from (
            model + other[:2],
            other[:2] + model,
            model[:cut] + other[:1] + model[cut:],
            model[:end] + model,
        )

    def _near_miss(self, items: Any, item: Any) -> Any:
        at = self._random.randint(0, max(len(items) - 1, 0))
        return items[:at] + item + items[at + len(item) :]


def letters_of(text: Shape) -> str:
    return str(text.parts[2]) if text.parts[2:] else "abcdefghijklmnopqrstuvwxyz"


def _family(shape: Shape) -> str:
    inner = {"list": shape.parts[:1], "float": shape.parts[2:]}.get(shape.kind, ())
    return repr((shape.kind, inner))


def _bounds(shape: Shape) -> tuple[Any, Any]:
    """Of a number, or of a length."""
    return (shape.parts[1], shape.parts[-1]) if shape.kind == "list" else (shape.parts[0], shape.parts[1])


def _fits(shape: Shape, value: Any) -> bool:
    low, high = _bounds(shape)
    if shape.kind == "text" and not set(value) <= set(letters_of(shape)):
        return False
    return bool(low <= (len(value) if isinstance(value, str | list) else value) <= high)


def _lengthened(items: Any, draw: Callable[[], Any], length: int) -> Any:
    for _ in range(length):
        if len(items) < length:
            items = (items + draw())[:length]
    return items


def _mirrored(items: Any) -> Any:
    """A palindrome of the same length."""
    return items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1]
