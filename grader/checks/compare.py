"""Decides whether two values are the same, and where they differ. See docs/reference/programs.md.

The expected value decides how to compare. The actual one comes from a student's code, and may be anything.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.model.values import Expression, File, Opaque, fields_of

Ignored = Literal["case", "spaces", "order"]
Path = tuple[Any, ...]
TOLERANCE = 1e-6
SCALE = 1e-3  # the tolerance is a share of the expected value, or of this if that is smaller
IN_FULL = 14  # characters of a float that was not rounded for printing
TINY = SCALE / 1000  # a result below this needs a `scale` of its own, or wrong ones would match it

_SCALARS = (int, float, str, bool)
_MINUS_ZERO = re.compile(r"(?<![\w)])-(?=0\.0+\b)")
_FLOAT = re.compile(r"(?<![\d.])([0-9]{1,10}(?:\.[0-9]{1,20}(?:e[-+][0-9]+)?|e[-+][0-9]+))")


class FieldName(str):
    """In a path: a field of a record, as opposed to a key or an index."""


class Difference(Struct, frozen=True):
    """One difference. `path` holds the indices, keys and labels that lead to it: for a table's cell, its
    column then its row.

    For `lacking` and `extra`, `key` names the item, and the two values are the collections that should or do
    hold it. For `order`, they are the labels.
    """

    path: Path
    actual: Any
    expected: Any
    kind: Literal["value", "type", "length", "lacking", "extra", "order"] = "value"
    key: Any = None
    part: Literal["key", "field", "label", "column"] = "key"  # what `key` is


def difference(
    actual: Any,
    expected: Any,
    tolerance: float = TOLERANCE,
    ignore: Collection[str] = (),
    scale: float = SCALE,
) -> Difference | None:
    """The first difference, or None if the values are the same."""
    return next(differences(actual, expected, tolerance, ignore, scale), None)


def differences(
    actual: Any,
    expected: Any,
    tolerance: float = TOLERANCE,
    ignore: Collection[str] = (),
    scale: float = SCALE,
) -> Iterator[Difference]:
    """Every difference, computed lazily."""
    return _ValueComparison(tolerance, ignore, scale).of(actual, expected, ())


def table_kind(value: Any) -> Literal["Series", "DataFrame", ""]:
    """Which pandas type the value is, if any. It does not import pandas."""
    if type(value).__module__.partition(".")[0] != "pandas" or not hasattr(value, "axes"):
        return ""
    return "Series" if value.ndim == 1 else "DataFrame"


def plain(value: Any) -> Any:
    """An array or a Series as a list, an exact number as a float, and pandas' missing values as NaN."""
    if isinstance(value, Fraction):
        return float(value) if abs(value) < 10**308 else int(value)
    if isinstance(value, Decimal):
        return int(value) if value.adjusted() >= 308 else float(value)
    if isinstance(value, frozenset):
        return set(value)
    if type(value).__name__ in ("NAType", "NaTType"):
        return math.nan
    return value.tolist() if hasattr(type(value), "tolist") else value


def is_rounded(actual: float, expected: float, decimals: int) -> bool:
    """A half may go either way."""
    return abs(round(actual, decimals) - actual) < 1e-12 and abs(actual - expected) <= 0.500001 / 10**decimals


def loosened(text: str, ignore: Collection[str]) -> str:
    text = text.casefold() if "case" in ignore else text
    return " ".join(text.split()) if "spaces" in ignore else text


def same_text(actual: str, expected: str, tolerance: float, ignore: Collection[str]) -> bool:
    """The last digits of a float that is written in full depend on the order of the operations, as the
    sign of a zero does.
    """
    actual, expected = loosened(actual, ignore), loosened(expected, ignore)
    if actual == expected or not tolerance:
        return actual == expected
    theirs, ours = (_FLOAT.split(_MINUS_ZERO.sub("", text)) for text in (actual, expected))
    return theirs[::2] == ours[::2] and all(map(_same_float, theirs[1::2], ours[1::2]))


def _same_float(one: str, other: str) -> bool:
    if one == other:
        return True
    is_in_full = max(len(one), len(other)) >= IN_FULL and all(
        repr(float(each)) == each for each in (one, other)
    )
    return is_in_full and math.isclose(float(one), float(other), rel_tol=1e-10)


class _ValueComparison(Struct, frozen=True):
    tolerance: float
    ignore: Collection[str]
    scale: float

    def of(self, actual: Any, expected: Any, path: Path) -> Iterator[Difference]:
        """The differences between two values at `path`. Lists, tuples and sets may stand for one another."""
        if (kind := table_kind(expected)) or table_kind(actual) == "DataFrame":
            if table_kind(actual) != kind:
                yield Difference(path, actual, expected, "type")
            else:
                yield from (self._series if kind == "Series" else self._frame)(actual, expected, path)
            return
        actual, expected = plain(actual), plain(expected)
        if isinstance(expected, list | tuple | set) and isinstance(actual, list | tuple | set):
            yield from self._collection(actual, expected, path)
        elif isinstance(expected, dict) and isinstance(actual, dict):
            yield from _unshared(actual, expected, Difference(path, actual, expected))
            yield from self._items(
                ((key, actual[key], expected[key]) for key in expected if key in actual), path
            )
        elif _is_record(expected) and (_is_record(actual) or hasattr(actual, "_fields")):
            ours, theirs = fields_of(expected) or {}, fields_of(actual) or {}
            yield from _unshared(theirs, ours, Difference(path, actual, expected, part="field"))
            shared = ((FieldName(name), theirs[name], ours[name]) for name in ours if name in theirs)
            yield from self._items(shared, path)
        elif not self._same_scalars(actual, expected):
            yield Difference(path, actual, expected)

    def _items(self, items: Iterable[tuple[Any, Any, Any]], path: Path) -> Iterator[Difference]:
        """The differences in `items`, each of which is a key with its actual and its expected value."""
        for key, actual, expected in items:
            if type(actual) not in _SCALARS or type(expected) not in _SCALARS or actual != expected:
                yield from self.of(actual, expected, (*path, key))

    def _collection(self, actual: Any, expected: Any, path: Path) -> Iterator[Difference]:
        has_set = isinstance(expected, set) or isinstance(actual, set)
        if len(actual) != len(expected) and not has_set:
            yield Difference(path, actual, expected, "length")
        elif "order" in self.ignore:
            if not self._same_in_any_order(list(actual), list(expected)):
                yield Difference(path, actual, expected)
        elif not has_set:
            yield from self._items(zip(range(len(expected)), actual, expected, strict=True), path)
        elif type(actual) is not type(expected) or actual != expected:
            yield Difference(path, actual, expected)

    def _same_in_any_order(self, actual: list[Any], expected: list[Any]) -> bool:
        """Whether the items are the same in any order. The order inside each item still counts."""
        inner = set(self.ignore) - {"order"}
        # Sorted alike, nearly every item finds its twin at once.
        with suppress(ValueError):  # a number that is too long to write
            for items in (actual, expected):
                items.sort(key=lambda item: repr(item).casefold())
        for item in expected:
            twins = (
                i
                for i, each in enumerate(actual)
                if not difference(each, item, self.tolerance, inner, self.scale)
            )
            if (twin := next(twins, None)) is None:
                return False
            del actual[twin]
        return not actual

    def _same_scalars(self, actual: Any, expected: Any) -> bool:
        if isinstance(expected, str) and isinstance(actual, str):
            return same_text(actual, expected, self.tolerance, self.ignore)
        if isinstance(expected, float | complex) and isinstance(actual, int | float | complex):
            return _close(actual, expected, self.tolerance, self.scale)
        if isinstance(expected, int) and isinstance(actual, float):
            # Allow a rounding error, but never as much as a thousandth, however large the number is.
            return _close(
                actual, expected, min(self.tolerance, 1e-3 / max(1, min(abs(expected), 2**60))), self.scale
            )
        return not isinstance(expected, Opaque) and (actual == expected) is True

    def _series(self, actual: Any, expected: Any, path: Path) -> Iterator[Difference]:
        rows = yield from self._rows(actual, expected, path)
        yield from self._cells(actual, expected, rows, path)

    def _frame(self, actual: Any, expected: Any, path: Path) -> Iterator[Difference]:
        """The differences between two DataFrames. Columns are matched by label, in any order."""
        theirs, ours = _positions(actual.columns), _positions(expected.columns)
        yield from _unshared(theirs, ours, Difference(path, actual, expected, part="column"))
        rows = yield from self._rows(actual, expected, path)
        for column in (column for column in ours if column in theirs):
            cells = actual.iloc[:, theirs[column]], expected.iloc[:, ours[column]]
            yield from self._cells(*cells, rows, (*path, column.label))

    def _rows(self, actual: Any, expected: Any, path: Path) -> Generator[Difference, None, "_SharedRows"]:
        """The differences between the labels of two tables' rows. Returns the rows that both have."""
        if actual.index.equals(expected.index) and expected.index.dtype.kind == "i":  # the usual case
            return _SharedRows(expected.index.tolist(), slice(None), slice(None))
        theirs, ours = _positions(actual.index), _positions(expected.index)
        yield from _unshared(theirs, ours, Difference(path, actual, expected, part="label"))
        if "order" not in self.ignore and theirs.keys() == ours.keys() and list(theirs) != list(ours):
            labels = [each.label for each in theirs], [each.label for each in ours]
            yield Difference(path, *labels, "order", part="label")
        rows = [row for row in ours if row in theirs]
        return _SharedRows([row.label for row in rows], [theirs[r] for r in rows], [ours[r] for r in rows])

    def _cells(self, actual: Any, expected: Any, rows: "_SharedRows", path: Path) -> Iterator[Difference]:
        """The differences between two columns."""
        actual, expected = actual.iloc[rows.theirs], expected.iloc[rows.ours]
        if expected.dtype != object and actual.array.equals(expected.array):
            return iter(())
        cells = (map(_cell, each.tolist()) for each in (actual, expected))
        return self._items(zip(rows.labels, *cells, strict=True), path)


class _SharedRows(NamedTuple):
    labels: list[Any]
    theirs: list[int] | slice  # their positions in the actual table
    ours: list[int] | slice


class _Label(NamedTuple):
    """A label and which occurrence of it this is. Repeated labels are matched in order."""

    label: Any
    repeat: int


def _positions(index: Any) -> dict[_Label, int]:
    seen: Counter[Any] = Counter()
    positions = {}
    for position, label in enumerate(map(_hashable_label, index.tolist())):
        positions[_Label(label, seen[label])] = position
        seen[label] += 1
    return positions


def _hashable_label(label: Any) -> Any:
    """A missing label becomes None, since NaN is not equal to itself."""
    if type(label) in (int, str):
        return label
    if isinstance(label, tuple | list):
        return tuple(map(_hashable_label, label))
    label = plain(label)
    if isinstance(label, float) and math.isnan(label):
        return None
    try:
        hash(label)
    except TypeError:
        return repr(label)
    return label


def _cell(value: Any) -> Any:
    """In a table, None, NaN, NA and NaT all mean that the value is missing."""
    return math.nan if value is None else value


def _unshared(actual: Collection[Any], expected: Collection[Any], around: Difference) -> Iterator[Difference]:
    """The differences for the keys that only one side has."""
    for key in (
        *(key for key in expected if key not in actual),
        *(key for key in actual if key not in expected),
    ):
        named = key.label if isinstance(key, _Label) else key
        yield replace(around, kind="extra" if key in actual else "lacking", key=named)


def _is_record(value: Any) -> bool:
    return is_dataclass(value) and not isinstance(value, File | Opaque | Expression)


def _close(actual: complex, expected: complex, tolerance: float, scale: float) -> bool:
    if actual == expected or (actual != actual and expected != expected):
        return True
    try:
        return math.isfinite(abs(expected)) and abs(actual - expected) <= tolerance * max(
            abs(expected), scale
        )
    except OverflowError:
        return False
