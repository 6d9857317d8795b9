"""Whether a variable holds the expected data, in any of the forms that pandas gives them.

See docs/reference/labs.md.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from math import hypot, isclose
from typing import Any

from grader.checks.compare import (
    SCALE,
    TINY,
    TOLERANCE,
    Difference,
    differences,
    is_rounded,
    plain,
    table_kind,
)
from grader.checks.variable.spec import VariableCriterion

_MOST_DECIMALS = 9


def mismatches(criterion: VariableCriterion, actual: Any, expected: Any) -> list[Difference]:
    """The differences that count. Empty if the value is right."""
    if not criterion.same_type:
        actual, expected = _alike(actual, expected)
    if not (kind := table_kind(expected)) or table_kind(actual) != kind:
        return _beyond_rounding(criterion, actual, expected)
    found = _of_tables(criterion, actual, expected, any_order=not criterion.ordered)
    # Sorting leaves rows with equal keys in any order.
    if found and _have_same_keys(criterion, actual, expected):
        return found if _of_tables(criterion, actual, expected, any_order=True) else []
    return found


def is_near(criterion: VariableCriterion, actual: Any, expected: Any) -> bool:
    """Whether a value that is not right has the same data in another form, which a person may accept."""
    with suppress(ValueError, TypeError, LookupError):  # labels that pandas cannot rearrange
        pairs = () if criterion.same_type else _rearranged(actual, expected)
        return any(not mismatches(criterion, *pair) for pair in pairs) or _is_cut_in_a_tie(
            criterion, *_alike(actual, expected)
        )
    return False


def is_tiny(criterion: VariableCriterion, expected: Any) -> bool:
    """Whether nothing tells if this is a real result, such as a p-value, or zero with a rounding error."""
    return criterion.scale is None and isinstance(expected, float) and 0 < abs(expected) < TINY


def tiny_mismatch(criterion: VariableCriterion, actual: Any, expected: Any) -> Difference | None:
    """In a value that is right, a tiny number whose digits are not the expected ones."""
    if criterion.scale is not None:
        return None
    for each in mismatches(criterion.model_copy(update={"scale": 0}), actual, expected):
        # Among many numbers, some are commonly zero but for a rounding error.
        if is_tiny(criterion, each.expected) and not (each.path and _is_noise(each)):
            return each
    return None


def _is_noise(found: Difference) -> bool:
    """Whether both are the size of a rounding error on ordinary numbers."""
    return bool(abs(found.expected) > 1e-20 and max(abs(found.actual), abs(found.expected)) < 1e-11)


def _beyond_rounding(
    criterion: VariableCriterion, actual: Any, expected: Any, any_order: bool = False
) -> list[Difference]:
    tolerance = TOLERANCE if criterion.tolerance is None else criterion.tolerance
    scale = SCALE if criterion.scale is None else criterion.scale
    found = list(differences(actual, expected, tolerance, {*criterion.ignore, *["order"] * any_order}, scale))
    found = [each for each in found if criterion.same_type or not _is_same_time(each.actual, each.expected)]
    return [] if criterion.tolerance is None and _is_rounding(found, expected) else found


def _is_same_time(one: Any, other: Any) -> bool:
    """A date may be a timestamp at midnight, or still be the text that was read."""
    if type(one) is type(other) or not all(isinstance(each, date | str) for each in (one, other)):
        return False
    with suppress(ValueError):
        return datetime.fromisoformat(str(one)) == datetime.fromisoformat(str(other))
    return False


def _of_tables(criterion: VariableCriterion, actual: Any, expected: Any, any_order: bool) -> list[Difference]:
    """Whether the rows were numbered again after a selection makes no difference."""
    found = _beyond_rounding(criterion, actual, expected, any_order)
    if not found or not _may_be_renumbered(actual, expected):
        return found
    found = min(found, _beyond_rounding(criterion, actual.set_axis(expected.index), expected), key=len)
    if found and any_order and actual.ndim == 2 and _have_same_columns(actual, expected):
        theirs, ours = (_in_order(table[expected.columns]) for table in (actual, expected))
        return found if _beyond_rounding(criterion, theirs, ours) else []
    return found


def _alike(actual: Any, expected: Any) -> tuple[Any, Any]:
    """Both values in the same form, since pandas has several ways to give one result."""
    match table_kind(actual), table_kind(expected):
        case "DataFrame", "Series":
            if _has_columns(actual, expected.index.names) and actual.shape[1] > expected.index.nlevels:
                actual = actual.set_index(expected.index.names)
            return actual.iloc[:, 0] if actual.shape[1] == 1 else actual, expected
        case "DataFrame" | "Series", "DataFrame" if _has_columns(expected, actual.index.names):
            return actual.reset_index(allow_duplicates=True), expected
        case "DataFrame", "DataFrame" if _has_columns(actual, expected.index.names):
            return actual.set_index(expected.index.names), expected
        case "", "Series" if isinstance(actual, dict) and actual:
            return type(expected)(list(actual.values()), index=list(actual)), expected
        case "", "Series" if _is_numbered(expected) and isinstance(plain(actual), list | tuple):
            return type(expected)(list(plain(actual))), expected
        case "Series", "" if isinstance(expected, dict) and actual.index.is_unique:
            return actual.to_dict(), expected
        case kind, "" if (
            isinstance(expected, int | float | str | date) and hasattr(actual, "ndim") and actual.size == 1
        ):
            return (actual.to_numpy(object) if kind else actual).item(), expected
    return actual, expected


def _rearranged(actual: Any, expected: Any) -> Iterator[tuple[Any, Any]]:
    """Pairs of values that are equal if the two differ only in their layout, their labels or a convention."""
    kinds, items = (table_kind(actual), table_kind(expected)), plain(actual)
    if not any(kinds):
        if isinstance(actual, str) and not isinstance(expected, str):
            yield float(actual.replace(",", ".")), expected
        if isinstance(items, list | tuple) and len(items) == 1:
            yield items[0], expected
        if 1 in getattr(actual, "shape", ()):
            yield actual.squeeze(), expected
        if isinstance(actual, float) and isinstance(expected, float) and 0 < min(actual, expected) < 1:
            yield from ((actual * factor, expected) for factor in (100, 0.01))  # a share as a percentage
        yield from _equivalent_vectors(items, plain(expected))
    elif "DataFrame" in kinds and "" in kinds and getattr(actual, "ndim", 0) == getattr(expected, "ndim", 0):
        yield tuple(each.to_numpy(float) if table_kind(each) else each for each in (actual, expected))
    elif kinds == ("", "Series") and isinstance(items, list | tuple):
        if all(isinstance(item, list | tuple) and len(item) == 2 for item in items):
            yield dict(items), expected
        else:  # its values without their labels
            yield items, expected.tolist()
            if not _is_numbered(expected):
                yield sorted(items), sorted(expected.tolist())
    elif all(kinds):
        yield from _with_other_columns(actual, expected)
        is_relabelled = set(actual.index).isdisjoint(expected.index)
        if is_relabelled:  # transposed, pivoted, or grouped in another order
            yield _cells(actual), _cells(expected)
        if len(actual) == len(expected) and (is_relabelled or all(map(_is_numbered, (actual, expected)))):
            yield actual.set_axis(expected.index), expected
        if len(actual) == len(expected) and is_relabelled and kinds == ("Series", "Series"):
            yield sorted(actual), sorted(expected)  # the names of months sort otherwise than their numbers


def _equivalent_vectors(actual: Any, expected: Any) -> Iterator[tuple[Any, Any]]:
    """The sign of an eigenvector is arbitrary, and so are the numbers of clusters."""
    if not (isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected) > 1):
        return
    kinds = set(map(type, actual + expected))
    if kinds == {float} and isclose(hypot(*expected), 1):
        yield [-each for each in actual], expected
    if kinds == {int} and len(set(actual)) == len(set(expected)) <= len(expected) / 5:
        yield list(map(dict(zip(actual, expected, strict=True)).get, actual)), expected


def _with_other_columns(actual: Any, expected: Any) -> Iterator[tuple[Any, Any]]:
    theirs, ours = (_with_labels_as_columns(table) for table in (actual, expected))
    if len(theirs) != len(ours) or _have_same_columns(theirs, ours):
        return
    if _has_columns(theirs, ours.columns):
        yield theirs[ours.columns], ours
    elif theirs.shape == ours.shape:
        yield theirs.set_axis(ours.columns, axis=1), ours


def _with_labels_as_columns(table: Any) -> Any:
    frame = table.to_frame() if table.ndim == 1 else table
    return frame if _is_numbered(frame) else frame.reset_index(allow_duplicates=True)


def _cells(table: Any) -> dict[tuple[str, ...], Any]:
    """Each cell that is not empty, by the labels of its row and column in any order."""

    def labels(label: Any) -> tuple[str, ...]:
        return tuple(map(str, label if isinstance(label, tuple) else [label]))

    table = table.iloc[0] if table.ndim == 2 and len(table) == 1 else table
    columns = [((), table)] if table.ndim == 1 else table.items()
    return {
        tuple(sorted(labels(row) + labels(name))): cell
        for name, column in columns
        for row, cell in column.dropna().items()
    }


def _keys(criterion: VariableCriterion, table: Any) -> list[Any] | None:
    """For each row, what the table is sorted by. None if that is not known."""
    if table.ndim == 1:
        return list(table.tolist()) if criterion.ordered else None
    if isinstance(criterion.ordered, tuple) and _has_columns(table, criterion.ordered):
        return list(table[list(criterion.ordered)].to_numpy().tolist())
    return None


def _have_same_keys(criterion: VariableCriterion, actual: Any, expected: Any) -> bool:
    theirs, ours = _keys(criterion, actual), _keys(criterion, expected)
    return bool(theirs and ours) and not _beyond_rounding(criterion, theirs, ours)


def _is_cut_in_a_tie(criterion: VariableCriterion, actual: Any, expected: Any) -> bool:
    """Whether both are the top or the bottom of a ranking, and differ only in who shares the last place."""
    if "" != table_kind(actual) == table_kind(expected) and _have_same_keys(criterion, actual, expected):
        keys = _keys(criterion, expected) or []
        for last in (keys[0], keys[-1]):
            kept = [key != last for key in keys]
            if any(kept) and not mismatches(criterion, actual.loc[kept], expected.loc[kept]):
                return True
    return False


def _has_columns(frame: Any, names: Any) -> bool:
    return bool(frame.columns.is_unique) and set(names) <= set(frame.columns)


def _have_same_columns(one: Any, other: Any) -> bool:
    return _has_columns(one, other.columns) and _has_columns(other, one.columns)


def _is_numbered(table: Any) -> bool:
    """Whether its rows are labelled only by numbers that have no name."""
    return bool(table.index.dtype.kind == "i" and not table.index.name)


def _may_be_renumbered(actual: Any, expected: Any) -> bool:
    if len(actual) != len(expected) or not (_is_numbered(actual) and _is_numbered(expected)):
        return False
    if actual.ndim == 2:
        return True
    # In a Series, the numbers may be data, such as the faces of a die. The gaps of a selection are not.
    fresh = list(range(len(expected)))
    one, other = sorted((table.index.tolist() for table in (actual, expected)), key=fresh.__ne__)
    return bool(one == fresh and other != [n + other[0] for n in fresh])


def _in_order(frame: Any) -> Any:
    """The rows in an order that depends on their cells alone."""

    def rank(cell: Any) -> tuple[float, str]:
        return (round(cell, 9), "") if isinstance(cell, int | float) and cell == cell else (0, str(cell))

    rows = [tuple(map(rank, row)) for row in frame.to_numpy().tolist()]
    return frame.iloc[sorted(range(len(rows)), key=rows.__getitem__)].reset_index(drop=True)


def _is_rounding(found: list[Difference], whole_value: Any) -> bool:
    """Whether one rounding explains all the differences. It must keep three digits, or two decimals and two
    digits.
    """
    pairs = [(each.actual, each.expected) for each in found]
    if not all(each.kind == "value" for each in found) or not all(
        type(actual) in (int, float) and type(expected) is float and abs(actual) < 1e15
        for actual, expected in pairs
    ):
        return False
    largest = max((abs(expected) for _, expected in pairs), default=0)
    if len(pairs) == 1 and largest < SCALE and pairs[0][0] == float(f"{pairs[0][1]:.2e}"):
        return True
    cells = whole_value.to_numpy() if table_kind(whole_value) else whole_value
    if pairs and getattr(cells, "dtype", None) == "float64":  # the digits are those of its largest number
        largest = max(largest, abs(cells[cells == cells]).max(initial=0))
    return any(
        largest * 10**decimals >= (10 if decimals >= 2 else 100)
        and all(is_rounded(*pair, decimals) for pair in pairs)
        for decimals in range(_MOST_DECIMALS)
    )
