"""When two values are the same, and where they differ. The rules are stated in docs/functions.md."""

import math
from collections.abc import Collection
from dataclasses import dataclass, is_dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from grader.model.values import File, Opaque, fields_of

Ignored = Literal["case", "spaces", "order"]
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]  # the indices and keys that lead to it
    actual: Any
    expected: Any


def difference(
    actual: Any, expected: Any, tolerance: float = TOLERANCE, ignore: Collection[str] = ()
) -> Difference | None:
    if parts := _parts(actual, expected):
        return difference(*parts, tolerance, ignore) and Difference((), actual, expected)
    actual, expected = plain(actual), plain(expected)
    if isinstance(expected, list | tuple | set) and isinstance(actual, list | tuple | set):
        if "order" in ignore:
            same = _same_items(list(actual), list(expected), tolerance, set(ignore) - {"order"})
        elif isinstance(expected, set) or isinstance(actual, set):
            same = actual == expected
        elif same := len(actual) == len(expected):
            return _among(range(len(expected)), actual, expected, tolerance, ignore)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        if same := actual.keys() == expected.keys():
            return _among(expected, actual, expected, tolerance, ignore)
    elif isinstance(expected, str) and isinstance(actual, str):
        same = loosened(actual, ignore) == loosened(expected, ignore)
    elif isinstance(expected, float | complex) and isinstance(actual, int | float | complex):
        same = _close(actual, expected, tolerance)
    elif isinstance(expected, int) and isinstance(actual, float):
        same = actual == expected or _close(
            actual, expected, min(tolerance, 1e-3 / max(1, min(abs(expected), 2**60)))
        )
    else:
        same = (
            isinstance(expected, int | bytes | File | date | time | timedelta | None) and actual == expected
        )
    return None if same else Difference((), actual, expected)


def is_labelled(value: Any) -> bool:
    return type(value).__name__ in ("Series", "DataFrame") and hasattr(value, "axes")


def plain(value: Any) -> Any:
    """An array or a Series as a list, and an exact number as a float."""
    if isinstance(value, Fraction | Decimal):
        return float(value) if -1e308 < value < 1e308 else int(value)
    if isinstance(value, frozenset):
        return set(value)
    return value.tolist() if hasattr(type(value), "tolist") else value


def _parts(actual: Any, expected: Any) -> tuple[Any, Any] | None:
    """What to compare of two tables, or of two dataclasses."""
    if isinstance(expected, File | Opaque) or not (is_labelled(expected) or is_dataclass(expected)):
        return None
    if not is_labelled(expected):
        return fields_of(actual), fields_of(expected)

    def content(table: Any) -> Any:
        return [list(table.axes), table.to_numpy()] if is_labelled(table) else None

    return content(actual), content(expected)


def loosened(text: str, ignore: Collection[str]) -> str:
    text = text.casefold() if "case" in ignore else text
    return " ".join(text.split()) if "spaces" in ignore else text


def _close(actual: complex, expected: complex, tolerance: float) -> bool:
    """Relative to the expected value, and near zero to a thousandth."""
    if actual == expected or (actual != actual and expected != expected):
        return True
    try:
        return math.isfinite(abs(expected)) and abs(actual - expected) <= tolerance * max(abs(expected), 1e-3)
    except OverflowError:
        return False


def _among(
    keys: Collection[Any], actual: Any, expected: Any, tolerance: float, ignore: Collection[str]
) -> Difference | None:
    for key in keys:
        if found := difference(actual[key], expected[key], tolerance, ignore):
            return Difference((key, *found.path), found.actual, found.expected)
    return None


def _same_items(actual: list[Any], expected: list[Any], tolerance: float, ignore: Collection[str]) -> bool:
    if len(actual) != len(expected):
        return False
    for item in expected:
        twins = (i for i, each in enumerate(actual) if not difference(each, item, tolerance, ignore))
        if (twin := next(twins, None)) is None:
            return False
        del actual[twin]
    return True
