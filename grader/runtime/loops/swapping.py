"""Replaces a paused script's data with the grader's, in whatever shape the script holds it."""

import copy
from collections.abc import Iterable
from operator import length_hint
from types import FrameType
from typing import Any

import numpy as np

from grader.runtime.loops import values
from grader.runtime.loops.protocol import Numbers, Swap
from grader.runtime.loops.values import DEEPEST, OPAQUE, SEQUENCE, SMALL, Attribute, Path, is_flat, is_number
from grader.runtime.loops.variables import columns_in, rows_of, table_of


class Swapper:
    """Replaces columns of data, which it recognises by their values.

    Values derived from the data's size are adapted too: an integer equal to the number of rows, a list of row
    indices and, when columns are added, any short list of numbers or integer that matches the old width.
    """

    def __init__(self, swap: Swap) -> None:
        self._swap = swap
        self._new = dict(swap.columns)
        self._old_size, self._size = (len(column) for column in swap.columns[0])
        self._sizes = {self._old_size: self._size}
        self._widths = (swap.width, swap.width + 1) if swap.extra else ()
        self._done: dict[int, tuple[Any, Any]] = {}

    def is_in(self, frame: FrameType) -> bool:
        """Whether all the columns can be reached from the frame's local names."""
        held = {c.values for name, value in frame.f_locals.items() for c in columns_in(value, (name,))}
        return self._new.keys() <= held

    def apply(self, frames: Iterable[FrameType], modules: Iterable[dict[str, Any]]) -> None:
        for frame in frames:
            if frame.f_locals is not frame.f_globals:
                values.write_locals(frame, self._changes(dict(frame.f_locals)))
        for names in modules:
            names.update(self._changes(names))
        # Sizes are adapted only once. After that the script derives them from the new data.
        self._sizes, self._widths, self._done = {}, (), {}

    def _changes(self, names: dict[str, Any]) -> dict[str, Any]:
        return {name: self._named(value, 0) for name, value in names.items() if not name.startswith("__")}

    def _named(self, value: Any, depth: int) -> Any:
        if type(value) is int:
            return value + len(self._swap.extra) if value in self._widths else self._sizes.get(value, value)
        return self._swapped(value, depth)

    def _swapped(self, value: Any, depth: int) -> Any:
        if depth > DEEPEST or type(value) in OPAQUE or is_number(type(value)):
            return value
        size = length_hint(value) if type(value) in (list, tuple, np.ndarray) else self._old_size
        if size != self._old_size and (size > 2 * SMALL or (size not in self._widths and is_flat(value))):
            return value
        if id(value) not in self._done:
            self._done[id(value)] = value, value
            self._done[id(value)] = value, self._rewritten(value, depth)
        return self._done[id(value)][1]

    def _rewritten(self, value: Any, depth: int) -> Any:
        """`value` with the new data, if it is a table of the old data or contains one."""
        rows = rows_of(value)
        if rows is not None and len(rows) == self._old_size and (table := table_of(value)):
            fresh = {path: new for path, old in table.items() if (new := self._column(old, len(table)))}
            return _refilled(value, self._rows(rows, table, fresh)) if fresh else value
        if rows is not None and isinstance(value, (*SEQUENCE, np.ndarray)):
            return self._sequence(value, rows, depth)
        for key, part in values.parts(value)[: 4 * SMALL]:
            new = self._named(part, depth + 1) if type(key) is Attribute else self._swapped(part, depth + 1)
            if new is not part:
                values.put(value, (key,), new, in_place=True)
        return value

    def _column(self, old: Numbers, beside: int) -> Numbers | None:
        """The replacement for a column: the swap's, or a resized one if it holds row indices or stands alone
        and is constant.
        """
        if old in self._new:
            return self._new[old]
        if not self._sizes:
            return None
        if old == tuple(range(self._old_size)):
            return tuple(range(self._size))
        return (old[0],) * self._size if beside == 1 and len(set(old)) == 1 else None

    def _rows(self, rows: list[Any], table: dict[Path, Numbers], fresh: dict[Path, Numbers]) -> list[Any]:
        """Builds the new table from copies of the old rows, with the `fresh` columns and any extra ones."""
        side_by_side = [old for old, _ in self._swap.columns[: self._swap.width]]
        last = [p for p in table if table[p] == side_by_side[-1] and p and side_by_side[0] in table.values()]
        # The other columns keep their type, since scripts may index with them.
        others = {path for path in fresh if table[path] not in side_by_side}
        made = []
        for i in range(self._size):
            row = _copied(rows[i % len(rows)])
            for path, column in fresh.items():
                like = values.get(row, path)
                whole = path in others and not isinstance(like, np.bool_)
                row = values.put(
                    row, path, type(like)(column[i]) if whole else _plain(like, column[i]), in_place=True
                )
            for *inside, position in last[:1] if self._swap.extra else ():
                if type(position) is int:
                    old = values.get(row, tuple(inside))
                    items = [*old[: position + 1], *(c[i] for c in self._swap.extra), *old[position + 1 :]]
                    if not hasattr(old, "_make"):
                        row = values.put(row, tuple(inside), values.remade(old, items), in_place=True)
            made.append(row)
        return made

    def _sequence(self, value: Any, items: list[Any], depth: int) -> Any:
        """Adapts a short sequence: a list of weights gains one for each extra column, and a list of columns
        gains those.
        """
        if len(items) > 2 * SMALL or hasattr(value, "maxlen"):
            return value
        if all(map(is_number, map(type, items))):
            if len(items) not in self._widths or hasattr(value, "_make"):
                return value
            return values.remade(value, [*items[:2], *[items[1]] * len(self._swap.extra), *items[2:]])
        last_old = self._swap.columns[self._swap.width - 1][0]
        is_last = [bool(self._swap.extra) and table_of(item).get(()) == last_old for item in items]
        new = [self._swapped(item, depth + 1) for item in items]
        if any(is_last) and isinstance(value, list | np.ndarray):
            at = is_last.index(True) + 1
            new[at:at] = [values.remade(new[at - 1], list(column)) for column in self._swap.extra]
        elif all(a is b for a, b in zip(items, new, strict=True)):
            return value
        if isinstance(value, np.ndarray) and len({np.shape(item) for item in new}) > 1:
            return value
        return _refilled(value, new)


def _copied(row: Any) -> Any:
    if type(row) in (list, tuple):
        return type(row)([part if type(part) in (int, float) else _copied(part) for part in row])
    return row if is_number(type(row)) else copy.copy(row) if is_flat(row) else copy.deepcopy(row)


def _plain(like: Any, number: float) -> Any:
    return bool(number) if isinstance(like, np.bool_) and number in (0, 1) else number


def _refilled(value: Any, items: list[Any]) -> Any:
    """Lists and dicts change in place, so that every name for them sees the change."""
    if isinstance(value, list):
        value[:] = items
    elif isinstance(value, dict):
        value.clear()
        value.update(items)
    else:
        return values.remade(value, items)
    return value
