"""Layouts: the ways to read a loop's variables as an algorithm's state. Names are ignored: only shape and
behaviour count.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, islice, permutations, product

import numpy as np

from grader.checks.watch.method import HUGE, Array
from grader.checks.watch.printed import Reading, readings
from grader.runtime.loops.protocol import MOVING, LoopTrace, Printed

Layout = tuple[str, ...]  # the variable that holds each number of the state, row by row

MOST_LAYOUTS, MOST_ARRANGEMENTS = 80, 5040
_KEY = re.compile(r"\[[^]]*\]|\.\w+")


class Snapshots:
    """The variables of one visit of a loop, before each of its first turns and at its end."""

    def __init__(self, trace: LoopTrace, is_integral: bool) -> None:
        self.trace, self._is_integral = trace, is_integral
        packed = trace.visits[0].packed
        self.rows = np.frombuffer(b"".join(packed)).reshape(len(packed), len(trace.variables))
        self._columns = {name: column for column, name in enumerate(trace.variables)}
        self._readings: list[Reading] | None = None

    def of(self, layout: Layout, shape: tuple[int, ...]) -> Array | None:
        if not all(name in self._columns for name in layout):
            return None
        return self.rows[:, [self._columns[name] for name in layout]].reshape(len(self.rows), *shape)

    def readings(self, printed: list[Printed]) -> list[Reading]:
        """The numbers in what was `printed` since the loop began, parsed once for all its layouts."""
        self._readings = readings(printed, in_any_notation=True) if self._readings is None else self._readings
        return self._readings

    def _named(self, chosen: np.ndarray) -> list[str]:
        return [name for name, is_chosen in zip(self.trace.variables, chosen, strict=True) if is_chosen]

    @cached_property
    def moving(self) -> list[str]:
        return self._named(np.fmax.reduce(self.rows) > np.fmin.reduce(self.rows))

    @cached_property
    def counters(self) -> set[str]:
        rises = np.nan_to_num(np.diff(self.rows[:-1], axis=0), nan=1)
        return set(self._named((abs(rises) == 1).all(axis=0) & (len(rises) > 1)))

    @cached_property
    def computed(self) -> list[str]:
        """The variables that change, other than counters, flags and indices."""
        if self._is_integral:
            return [name for name in self.moving if name not in self.counters]
        whole = ((self.rows == self.rows.round()) & (abs(self.rows) < 1e6)) | np.isnan(self.rows)
        fractional = set(self._named(~whole[1:].all(axis=0)))
        return [name for name in self.moving if name in fractional]

    @cached_property
    def carried(self) -> set[str]:
        """The variables that a turn reads before it writes them."""
        return set(self.trace.variables[: self.trace.carried])

    def likely(self, shape: tuple[int, ...]) -> list[Layout]:
        """The layouts made of computed variables, starting with those that the loop carries from turn to
        turn.
        """
        carried = [name for name in self.computed if name in self.carried]
        first = list(self._layouts(carried, shape, 5))
        return self._distinct([*first, *self._layouts(self.computed, shape, 4)])

    def unlikely(self, shape: tuple[int, ...]) -> list[Layout]:
        """The other layouts, which include whole numbers or a variable that does not change."""
        still = [name for name in self._loose(shape) if name in self.carried]
        names = list(dict.fromkeys([*self.computed[:7], *self.moving[:9], *still, *self.computed]))
        likely, moving = self.likely(shape), set(self.moving)
        others = (layout for layout in self._layouts(names, shape, 14) if not moving.isdisjoint(layout))
        return self._distinct([*likely, *others])[len(likely) :]

    def old_and_new(self, shape: tuple[int, ...]) -> list[tuple[Layout, Layout]]:
        """Pairs of a layout that the loop starts with and never changes, and a layout that its
        turn writes.
        """
        written = set(self._named(self.rows[0] != self.rows[-1]))
        names = self.trace.variables if len(shape) == 2 else self._loose(shape)
        old = self._layouts([name for name in names if name in self.carried - written], shape, 8)
        new = self._layouts([name for name in names if name in written or len(self.rows) == 1], shape, 8)
        return list(islice(product(islice(old, 60), list(islice(new, 60))), 4 * MOST_LAYOUTS))

    def one_turn_before(self, states: Array) -> Layout | None:
        """The carried variables that exist from the start, and then take the first of these states."""
        if len(self.rows) <= (count := min(3, len(states))):
            return None
        exists = np.isfinite(self.rows[0]) & (np.arange(self.rows.shape[1]) < self.trace.carried)
        after = self.rows[1 : count + 1].T
        columns = states[:count].reshape(count, -1).T
        holders = [self._named(exists & np.isclose(after, each, atol=0).all(axis=1)) for each in columns]
        return tuple(names[0] for names in holders) if all(holders) else None

    def in_any_order(self, size: int) -> Iterator[Layout]:
        """Each arrangement of the carried variables, for a state too large to try them all at first."""
        moving = [name for name in self.moving if name in self.carried and name not in self.counters]
        still = [name for name in self._loose(()) if name in self.carried and name not in self.moving]
        names = [*moving, *still]
        while math.perm(len(names), size) > MOST_ARRANGEMENTS:
            names.pop()
        return permutations(names, size) if len(moving) >= size / 2 else iter(())

    def repeats_itself(self, layout: Layout) -> bool:
        """Whether it holds both a variable and the last entry of that variable's history."""
        columns = {
            name: self.rows[1:, self._columns[name]].tobytes() for name in layout if name in self.moving
        }
        entries = {column for name, column in columns.items() if MOVING in name}
        return any(column in entries for name, column in columns.items() if MOVING not in name)

    def _loose(self, shape: tuple[int, ...]) -> list[str]:
        """The variables that are not in a container larger than a state."""
        groups = (group for group in _groups(self.trace.variables, 1) if len(group) <= math.prod(shape))
        return [name for group in groups for name in group]

    def _distinct(self, layouts: Iterable[Layout]) -> list[Layout]:
        """The layouts, keeping only the first of those that hold the same values at the same time."""
        found: dict[bytes, Layout] = {}
        for layout in islice(layouts, 4 * MOST_LAYOUTS):
            found.setdefault(self.rows[:4, [self._columns[name] for name in layout]].tobytes(), layout)
        return list(found.values())[:MOST_LAYOUTS]

    def _layouts(self, names: Sequence[str], shape: tuple[int, ...], most: int) -> Iterator[Layout]:
        """The candidate layouts. A state may be one container, several of one size, or separate numbers, by
        rows or by columns.
        """
        size, wanted = math.prod(shape), set(names)
        if size <= 3:
            whole = (group for group in _groups(tuple(names), 1) if len(group) == size > 1)
            yield from islice(whole, most)
            for last in range(size - 1, min(len(names), most + size - 1)):
                for others in combinations(names[:last], size - 1):
                    yield from permutations((*others, names[last]))
            return
        groups = [group for depth in (1, 2, 3) for group in _groups(self.trace.variables, depth)]
        groups += [tuple(name for name in group if name in wanted) for group in groups]
        groups = [group for group in dict.fromkeys(groups) if not wanted.isdisjoint(group)]
        loose = [(name,) for name in names if not re.search(r"\[-?\d+\]$", name)]
        for length in (length for length in range(size, 0, -1) if size % length == 0):
            alike = [group for group in groups if len(group) == length] if length > 1 else loose
            count = size // length
            for ordered in (alike[: count + most], sorted(alike[: count + most])):
                runs = [tuple(ordered[first : first + count]) for first in range(len(ordered) - count + 1)]
                for chosen in dict.fromkeys([*runs, *islice(combinations(ordered, count), 30)]):
                    flat = tuple(name for group in chosen for name in group)
                    if len(set(flat)) == size:
                        yield flat
                        if len(shape) == 2:
                            yield tuple(name for row in range(shape[0]) for name in flat[row :: shape[0]])


@lru_cache(maxsize=30)
def _groups(names: tuple[str, ...], depth: int) -> list[Layout]:
    """Groups the variables that differ only in their last `depth` keys, then those that differ only in their
    indices.
    """
    groups: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for name in names:
        keys = [match.start() for match in _KEY.finditer(name)]
        groups[False, name[: keys[-depth]] if len(keys) >= depth else name].append(name)
    for name in names if depth == 2 else ():
        groups[True, re.sub(r"\[\d+\]", "[]", name)].append(name)
    return [tuple(group) for group in groups.values()]


def steps_in(states: Array) -> Array:
    """`states` without the turns that make no step, and without anything after an overflow.

    A state may not exist before the first turn, or may hold a placeholder. The last turn may leave the loop
    before its step. A state that never changes again is kept, since the loop may be stuck.
    """
    flat = states.reshape(len(states), -1)
    finite = np.asarray((abs(flat) < HUGE).all(axis=1))
    first = int(not finite[0] or (flat.shape[1] > 3 and np.ptp(flat[0]) == 0))
    end = next((index + 1 for index in range(first, len(flat)) if not finite[index]), len(flat))
    end -= bool(end - first > 2 and (flat[end - 1] == flat[end - 2]).all())
    moves = np.flatnonzero((flat[first + 1 : end] != flat[first : end - 1]).any(axis=1)) + first + 1
    return states[[first, *moves, *range(max(moves, default=first) + 1, end)]] if first < end else states[:0]
