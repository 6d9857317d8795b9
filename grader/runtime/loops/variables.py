"""What a loop holds: its *variables*, the few numbers that it may change, and the *columns* of its data."""

import math
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from operator import attrgetter, itemgetter, length_hint
from types import FrameType
from typing import Any

import numpy as np

from grader.runtime.loops import values
from grader.runtime.loops.protocol import Column, Numbers
from grader.runtime.loops.values import DEEPEST, OPAQUE, SEQUENCE, SMALL, Attribute, Path, is_flat, is_number

FEWEST_ROWS, MOST_ROWS = 3, 2000
MOST_VARIABLES, MOST_COLUMNS = 60, 60
_NOT_A_NUMBER = (LookupError, AttributeError, TypeError, ValueError, OverflowError, struct.error)


class LoopVariables:
    def __init__(self, frame: FrameType, names: tuple[str, ...]) -> None:
        self._roots = values.roots(frame, names)
        self._paths: dict[str, tuple[Any, Path]] = {}
        for holder, root, value in self._values(frame):
            for path in _variable_paths(value, root):
                name = values.spelt(path)
                if len(self._paths) < MOST_VARIABLES:
                    self._paths[name + "'" * (name in self._paths)] = holder, path
        self.names = tuple(self._paths)
        self._pack = struct.Struct(f"{len(self.names)}d").pack
        variables = self._paths.values()
        shape = tuple(
            (holder is None, *(type(key) is Attribute for key in path)) for holder, path in variables
        )
        self._read = _reader(shape)(
            self._pack, *(part for holder, path in variables for part in (holder, *path))
        )

    def _values(self, frame: FrameType) -> Iterator[tuple[Any, Path, Any]]:
        own = frame.f_locals
        for holder, root in self._roots:
            yield holder, root, values.get(own if holder is None else holder, root)

    def columns(self, frame: FrameType) -> tuple[Column, ...]:
        held = [(root, value) for _, root, value in self._values(frame) if type(value) not in OPAQUE]
        found = [column for root, value in held for column in columns_in(value, root)]
        # An iterator cannot be inspected, but its source may be among the local variables.
        if any(hasattr(type(value), "__next__") for _, value in held):
            names = [(name, value) for name, value in frame.f_locals.items() if not name.startswith("__")]
            found += [column for name, value in names for column in columns_in(value, (name,))]
        return tuple(found[:MOST_COLUMNS])

    def read(self, frame: FrameType) -> bytes:
        """The variables' values, packed as C doubles. One that no longer holds a number is NaN."""
        try:
            return self._read(frame)
        except _NOT_A_NUMBER:
            own = frame.f_locals
            return self._pack(
                *(_number(own if at is None else at, path) for at, path in self._paths.values())
            )

    def write(self, frame: FrameType, numbers: Mapping[str, float]) -> None:
        for name in numbers.keys() & self._paths.keys():
            holder, path = self._paths[name]
            if holder is None:
                root = values.put(frame.f_locals[path[0]], path[1:], numbers[name], in_place=True)
                values.write_locals(frame, {path[0]: root})
            else:
                values.put(holder, path, numbers[name], in_place=True)


@lru_cache(maxsize=100)
def _reader(shape: tuple[tuple[bool, ...], ...]) -> Callable[..., Callable[[FrameType], bytes]]:
    """Compiles one expression that reads all the variables, which is several times faster than `values.get`.

    For each variable, `shape` says whether it is local to the frame, then which of its keys are attributes.
    Holders and keys are passed as arguments, so no text from the script is compiled.
    """
    numbers, terms = count(), []
    for is_own, *attributes in shape:
        holder = f"a{next(numbers)}"
        term = "own" if is_own else holder
        for is_attribute, number in zip(attributes, numbers, strict=False):
            term = f"getattr({term}, a{number})" if is_attribute else f"{term}[a{number}]"
        terms.append(term)
    parameters = ", ".join(f"a{number}" for number in range(next(numbers)))
    expression = ", ".join(terms).replace("own", "(own := frame.f_locals)", 1)
    return eval(f"lambda pack, {parameters}: lambda frame: pack({expression})", {})  # type: ignore[no-any-return]


def _number(holder: Any, path: Path) -> float:
    try:
        return float(values.get(holder, path))
    except _NOT_A_NUMBER:
        return math.nan


def _variable_paths(value: Any, path: Path) -> Iterator[Path]:
    if is_number(type(value)):
        yield path
    elif type(value) in OPAQUE or len(path) > DEEPEST or _is_data_array(value):
        return
    elif _is_rows(value):
        # A table, or a history whose last entry is the current state.
        yield from _variable_paths(value[-1], (*path, -1))
    elif not isinstance(value, (*SEQUENCE, dict)) or len(value) <= SMALL:
        for key, part in values.parts(value):
            yield from _variable_paths(part, (*path, key))


def _is_rows(value: Any) -> bool:
    first = value[:3] if isinstance(value, list) else []
    return (
        all(isinstance(v, (*SEQUENCE, np.ndarray)) for v in first) and len(set(map(length_hint, first))) == 1
    )


def _is_data_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and (value.size > SMALL or sum(n > 1 for n in value.shape) > 1)


def rows_of(value: Any) -> list[Any] | None:
    """The items of a sequence, or the pairs of a dict whose keys are data."""
    if isinstance(value, dict):
        return list(value.items()) if value and all(isinstance(key, tuple) for key in value) else None
    if isinstance(value, SEQUENCE) or (isinstance(value, np.ndarray) and value.ndim):
        return list(value) if len(value) <= MOST_ROWS else None
    return None


def table_of(value: Any) -> dict[Path, Numbers]:
    """If `value` is a table of similar rows, its columns, keyed by their path within a row."""
    is_numeric = type(value) is np.ndarray and value.ndim and value.dtype in (np.float64, np.int64)
    rows = rows_of(value.tolist() if is_numeric and value.size <= SMALL * MOST_ROWS else value)  # for speed
    if rows is None or len(rows) < FEWEST_ROWS or len(paths := dict(values.leaves(rows[0]))) > SMALL:
        return {}
    try:
        table = {path: _column(rows, path, type(first)) for path, first in paths.items()}
    except _NOT_A_NUMBER:
        return {}
    # A square table is ambiguous. If it holds only 0 and 1 and no column is constant, read it as a list of
    # columns.
    lengths = {len(values.get(rows[0], path[:-1])) for path in paths if path and type(path[-1]) is int}
    if len(rows) in lengths and len(rows) > FEWEST_ROWS and all(set(c) == {0, 1} for c in table.values()):
        return {}
    return table


def _column(rows: Iterable[Any], path: Path, kind: type) -> Numbers:
    for key in path:
        rows = map(attrgetter(key) if type(key) is Attribute else itemgetter(key), rows)
    return tuple(map(float, map(str, rows) if kind is np.float32 else rows))  # as they were written


def columns_in(value: Any, path: Path) -> Iterator[Column]:
    if is_number(type(value)) or type(value) in OPAQUE:
        return
    table = table_of(value)
    for column in table.values():
        yield Column(values.spelt(path), column)
    if (
        len(path) < DEEPEST
        and (not table or len(value) <= SMALL)
        and len(inner := values.parts(value)) <= 2 * SMALL
    ):
        # The rows of a table are not columns, unless they are longer than the table.
        fewest = len(value) + 1 if table else 0
        for key, part in inner:
            if not is_number(type(part)) and not (is_flat(part) and len(part) < max(fewest, FEWEST_ROWS)):
                yield from (each for each in columns_in(part, (*path, key)) if len(each.values) >= fewest)
