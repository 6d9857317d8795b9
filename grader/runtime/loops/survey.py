"""Records all the scalars and small arrays that a loop can reach, at each of its first turns.

A survey knows nothing about the loop in advance, so it also records matrices, values that appear after the
first turn, and histories (sequences that gain an item at each turn). Each turn costs more than with
`LoopVariables`.
"""

from __future__ import annotations

import math
from array import array
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from types import FrameType
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.runtime.loops import values
from grader.runtime.loops.protocol import MOVING, Column, LoopTrace, Visit
from grader.runtime.loops.values import DEEPEST, OPAQUE, SEQUENCE, SMALL, Path, is_number

if TYPE_CHECKING:
    from grader.runtime.loops.loops import Loop

TURNS = 40  # that are recorded
MOST_NUMBERS = 24  # in one array: a larger one is data, or a history
MOST_VARIABLES = 150
LONGEST_HISTORY = 200_000  # of a history that is allocated in advance and then filled in

# Maps a path to a number, or to an array's shape and numbers. A path starts with the index of its root.
Snapshot = dict[Path, Any]
_NOT_NUMBERS = (TypeError, ValueError, OverflowError)


class Survey:
    """Writes the trace of one visit. `carried` are the names that a turn reads before it writes them."""

    detail = TURNS
    watched = False

    def __init__(
        self, trace: LoopTrace, carried: tuple[str, ...], assigned: tuple[str, ...], results: dict[str, Any]
    ) -> None:
        self._results = results
        self.trace, self._carried, self._assigned = trace, carried, assigned
        self.compared: deque[tuple[Any, Any]] = deque(maxlen=6)
        self._roots: dict[tuple[int, Any], tuple[Any, Path, bool]] = {}
        self._snapshots: list[Snapshot] = []
        # length and content when the loop began
        self._sequences: dict[Path, tuple[int, np.ndarray | None]] = {}

    def note(self, frame: FrameType) -> None:
        self.compared.clear()
        sequences: dict[Path, Any] | None = None if self._snapshots else {}
        self._snapshots.append(self._read(frame, sequences, is_new=len(self._snapshots) < 2))
        for path, sequence in (sequences or {}).items():
            self._sequences[path] = len(sequence), _as_array(sequence)

    def _read(self, frame: FrameType, sequences: dict[Path, Any] | None, *, is_new: bool) -> Snapshot:
        if is_new:
            known = {root[0] for _, root in self._roots}
            for names in (self._carried, self._assigned):
                for holder, root in values.roots(frame, [name for name in names if name not in known]):
                    self._roots.setdefault((_identity(holder), root), (holder, root, names is self._carried))
            for name in self._results:
                self._roots.setdefault((0, (name,)), (self._results, (name,), False))
        own = frame.f_locals
        snapshot: Snapshot = {}
        for number, (holder, root, _) in enumerate(self._roots.values()):
            try:
                value = values.get(own if holder is None else holder, root)
            except (KeyError, ValueError):
                continue
            _gather(value, (number,), snapshot, sequences)
        return snapshot

    def write(self, frame: FrameType, numbers: Mapping[str, float]) -> None:
        """Sets variables. Their containers are copied first, since a starting value is often part of the
        data.
        """
        sequences: dict[Path, Any] = {}
        snapshot = self._read(frame, sequences, is_new=True)
        for path, sequence in sequences.items():
            for index in {0, 1, len(sequence) - 2, len(sequence) - 1}.intersection(range(len(sequence))):
                _gather(sequence[index], (*path, index), snapshot, None)
        paths = self._named(path for key, leaf in snapshot.items() for path in _paths(key, leaf))
        roots = list(self._roots.values())
        for name, given in numbers.items():
            with suppress(Exception):  # a value that cannot be set is left as it is, which the trace shows
                first, *keys = paths[name.replace(MOVING, "")]
                holder, root, _ = roots[first]
                value = values.get(frame.f_locals if holder is None else holder, root)
                number = _like(values.get(value, tuple(keys)), given)
                if keys and not isinstance(value, (*SEQUENCE, np.ndarray)):
                    part = values.put(values.get(value, (keys[0],)), tuple(keys[1:]), number, in_place=False)
                    values.put(value, (keys[0],), part, in_place=True)
                elif holder is None:
                    values.write_locals(
                        frame, {root[0]: values.put(value, tuple(keys), number, in_place=False)}
                    )
                else:
                    values.put(
                        holder, root, values.put(value, tuple(keys), number, in_place=False), in_place=True
                    )

    def end(self, loop: Loop, *, interrupted: bool) -> None:
        if self.trace.visits:
            return  # a generator is closed again when it is collected
        turns, snapshots = loop.turns, self._snapshots
        sequences: dict[Path, Any] = {}
        last = self._read(loop.frame, sequences, is_new=len(snapshots) < 2)
        if interrupted and 1 < turns == len(snapshots):
            turns -= 1  # the interrupted turn may have made half a step
        else:
            snapshots.append(last)
        for path, sequence in sequences.items():
            for first in self._history(path, sequence, turns):
                self._add_history(path, sequence, first, turns)
        trace = self.trace
        trace.bound, trace.ending = loop.bound or 0, loop.ending
        trace.compared = [pair for pair in map(_finite, self.compared) if pair]
        trace.columns = tuple(self._columns())
        self._tabulate(turns)

    def _history(self, path: Path, sequence: Any, turns: int) -> list[int]:
        """If each turn appends or fills in one item of `sequence`, the indices at which its states begin.

        There are two, since a method such as the secant's steps from the last two items.
        """
        length, content = self._sequences.get(path, (0, None))
        if 0 < len(sequence) - length >= turns - 1 and len(sequence) - length <= turns + 1:
            return [length - 1, length - 2][: max(1, length)]
        if len(sequence) == length > max(3, turns - 1) and content is not None:
            now = _as_array(sequence)
            if now is not None and now.shape == content.shape:
                differs = (now != content) & ~(np.isnan(now) & np.isnan(content))
                changed = np.flatnonzero(differs.reshape(length, -1).any(axis=1))
                if len(changed) and turns - 1 <= changed[-1] - changed[0] + 1 <= turns:
                    return [int(changed[0]) - 1, int(changed[0]) - 2][: max(1, int(changed[0]))]
        return []

    def _add_history(self, path: Path, sequence: Any, first: int, turns: int) -> None:
        for turn, snapshot in enumerate(self._snapshots):
            index = first + (turns if snapshot is self._snapshots[-1] else turn)
            if first >= 0 and len(sequence) > SMALL // 2:
                snapshot.pop(path, None)  # its items are each filled in once, so they are not variables
            if index >= 0:
                _gather(sequence[min(index, len(sequence) - 1)], (*path, _Moving(first)), snapshot, None)

    def _columns(self) -> Iterator[Column]:
        for path, (length, content) in self._sequences.items():
            if content is not None and 5 <= length <= 200 and content.size <= 4 * length:
                for column in content.reshape(length, -1).T.tolist():
                    yield Column(self._spelt(path), tuple(column))

    def _tabulate(self, turns: int) -> None:
        """Writes the trace's variables: the numbers that exist after the first turns, except
        constant arrays.
        """
        snapshots, roots = self._snapshots, list(self._roots.values())
        early = snapshots[1:3] or snapshots
        paths: list[Path] = []
        columns = []
        for key, like in sorted(early[0].items(), key=lambda item: (not roots[item[0][0]][2], item[0][0])):
            leaves = [snapshot.get(key) for snapshot in snapshots]
            if type(like) is float:
                if key in early[-1] and len(paths) < MOST_VARIABLES:
                    columns.append([[leaf if type(leaf) is float else math.nan] for leaf in leaves])
                    paths.append(key)
                continue
            shape, size = like[0], len(like[1])
            alike = [leaf if type(leaf) is tuple and leaf[0] == shape else None for leaf in leaves]
            is_data = size > 3 and turns > 1 and leaves.count(like) == len(leaves)
            if size and not is_data and alike[min(2, len(alike) - 1)] and len(paths) + size <= MOST_VARIABLES:
                columns.append([leaf[1] if leaf else [math.nan] * size for leaf in alike])
                paths += _paths(key, like)
        table = np.hstack(columns) if columns else np.zeros((len(snapshots), 0))
        self.trace.variables = tuple(self._named(iter(paths)))
        self.trace.carried = sum(roots[path[0]][2] for path in paths)
        self.trace.visits.append(Visit(turns, [row.tobytes() for row in table]))

    def _spelt(self, path: Path) -> str:
        return values.spelt((*list(self._roots.values())[path[0]][1], *path[1:]))[:200]

    def _named(self, paths: Iterator[Path]) -> dict[str, Path]:
        """Gives each path a unique name. Primes tell apart two roots of one name, such as a local and a
        global.
        """
        named: dict[str, Path] = {}
        for path in paths:
            name = self._spelt(path)
            while name in named and named[name] != path:
                name += "'"
            named[name] = path
        return named


class _Moving(float):
    """The key of a history's moving index. It is the index plus one half, so that it differs from the fixed
    index.
    """

    def __new__(cls, index: int) -> _Moving:
        return super().__new__(cls, index + 0.5)

    def __repr__(self) -> str:
        return f"{math.floor(self)}{MOVING}"


def _like(old: Any, number: float) -> Any:
    """`number`, of the type of `old` where a float may not do, as in `n & 1` or a sum of `Decimal`."""
    if isinstance(old, Decimal):
        return Decimal(str(number))
    return int(number) if type(old) is int and number.is_integer() else number


def _identity(holder: Any) -> int:
    """Identifies a holder. That of a method's `self` is a new dict each time, so `self` is used instead."""
    return id(holder["self"] if type(holder) is dict and holder.keys() == {"self"} else holder)


def _gather(value: Any, path: Path, into: Snapshot, sequences: dict[Path, Any] | None) -> None:
    """Puts the numbers of `value` into the snapshot, and what could be a history into `sequences`."""
    kind = type(value)
    if kind is float:
        into[path] = value
    elif kind in OPAQUE:
        return
    elif isinstance(value, set | frozenset | array):
        with suppress(TypeError):
            items = list(value) if kind is array else sorted(value)
            _gather(items if len(value) <= MOST_NUMBERS else None, path, into, None)
    elif isinstance(value, SEQUENCE):
        if sequences is not None:
            sequences[path] = value
        if len(value) <= MOST_NUMBERS:
            _gather_items(value, path, into, sequences)
    elif isinstance(value, dict):
        if sequences is not None:
            sequences[path] = list(value.values())
        if 0 < len(value) <= SMALL and all(type(key) is tuple for key in value):
            _gather(list(value), (*path, "keys"), into, None)
        _gather_parts(value, path, into, sequences)
    elif isinstance(value, complex):
        into[path] = (2,), [value.real, value.imag]
    elif is_number(kind) or (hasattr(kind, "__float__") and not hasattr(kind, "__array__")):
        with suppress(Exception):
            into[path] = float(value)
    elif hasattr(kind, "__array__"):
        with suppress(Exception):
            _gather_array(np.asarray(value), path, into, sequences)
    else:
        _gather_parts(value, path, into, sequences)


def _gather_items(items: Any, path: Path, into: Snapshot, sequences: dict[Path, Any] | None) -> None:
    if not items or not isinstance(items[0], np.ndarray):
        with suppress(*_NOT_NUMBERS):
            into[path] = (len(items),), array("d", items).tolist()
            return
    _gather_parts(items, path, into, sequences)


def _gather_parts(value: Any, path: Path, into: Snapshot, sequences: dict[Path, Any] | None) -> None:
    if len(path) <= DEEPEST and (not isinstance(value, (*SEQUENCE, dict)) or len(value) <= SMALL):
        for key, part in values.parts(value):
            _gather(part, (*path, key), into, sequences)


def _gather_array(value: np.ndarray, path: Path, into: Snapshot, sequences: dict[Path, Any] | None) -> None:
    if sequences is not None and value.ndim:
        sequences[path] = value
        if value.ndim == 2 and len(value) < value.shape[1] and len(value) <= SMALL:
            sequences.update(
                {(*path, index): row for index, row in enumerate(value)}
            )  # a history in each row
    if value.size <= MOST_NUMBERS:
        value = np.stack([value.real, value.imag], -1) if value.dtype.kind == "c" else value
        into[path] = (value.shape, value.astype(float).ravel().tolist()) if value.ndim else float(value)


def _paths(path: Path, leaf: Any) -> list[Path]:
    return [path] if type(leaf) is float else [(*path, *index) for index in np.ndindex(leaf[0])]


def _as_array(sequence: Any) -> np.ndarray | None:
    with suppress(Exception):
        if len(sequence) and len(sequence) * np.size(sequence[0]) <= LONGEST_HISTORY:
            return np.array(sequence, float)
    return None


def _finite(pair: tuple[Any, Any]) -> tuple[float, float] | None:
    with suppress(*_NOT_NUMBERS):
        if all(is_number(type(each)) and math.isfinite(each) for each in pair):
            return float(pair[0]), float(pair[1])
    return None
