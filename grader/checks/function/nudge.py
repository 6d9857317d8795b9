"""Helpers for copies of the reference that are just as right. They are never imported here: `equivalents`
sends this text to the sandbox.
"""

import random
from collections import Counter
from importlib import import_module
from typing import Any

_ERROR = 1e-12  # far above a rounding error, and far below any tolerance


def nudge(value: Any, sign: int, always: bool, scale: float) -> Any:
    """Moves a float slightly, as a different order of operations might.

    Whole numbers, halves and the like are exact in any order, so they are left alone unless `always` says
    that the inputs were inexact. So is zero, since a program must handle `a - a` and `0 * a`.
    """
    if isinstance(value, float):
        is_inexact = bool(value) and (always or not (value * 1024).is_integer())
    else:
        is_inexact = always and getattr(getattr(value, "dtype", None), "kind", "") == "f"
    return value + sign * _ERROR * (abs(value) + 10 * scale) if is_inexact else value


def backwards(items: Any) -> Any:
    """A set's items in another order. Anything else is left as it is."""
    return list(items)[::-1] if isinstance(items, set | frozenset) else items


def last_first(items: Any) -> Any:
    return Counter(dict(reversed(items.items()))) if isinstance(items, Counter) else list(items)[::-1]


def reversed_in_place(items: list[Any]) -> list[Any]:
    items.reverse()
    return items


def last_index(items: Any, item: Any) -> Any:
    return len(items) - 1 - items[::-1].index(item)


def reseed(uses_numpy: bool) -> None:
    random.seed()  # in the sandbox this is repeatable, and moves the seeds of later generators too
    if uses_numpy:
        import_module("numpy.random").seed(1)
