import itertools
import random
from collections.abc import Callable, Iterator


def visits(first: int, gap: int) -> Iterator[int]:
    yield from itertools.count(first, gap)


def suitable(test: Callable[[int], bool], days: list[int]) -> list[int]:
    return [day for day in days if test(day)]


def pick_plot(count: int) -> int:
    return random.randint(1, count)
