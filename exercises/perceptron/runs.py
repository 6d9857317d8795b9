"""Groups what was recorded into *runs*: visits of a loop that carry their state from one to the next."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from grader.watching import Crash, Ending, LoopTrace, Printed, Record, Visit

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Run:
    record: Record
    trace_indices: tuple[int, ...]  # of its series: the first in the record is 1
    until: int  # the trace_index of the next run

    @property
    def traces(self) -> list[LoopTrace]:
        return [self.record.traces[trace_index - 1] for trace_index in self.trace_indices]

    @property
    def first(self) -> LoopTrace:
        return self.record.traces[self.trace_indices[0] - 1]

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(name for name in self.first.variables if all(name in s.variables for s in self.traces))

    @cached_property
    def visits(self) -> list[tuple[int, Matrix]]:
        """The turns of each visit, and its states, a column for each slot."""
        visits = []
        for series in self.traces:
            columns = [series.variables.index(name) for name in self.variables]
            packed = [state for visit in series.visits for state in visit.packed]
            states = np.frombuffer(b"".join(packed)).reshape(len(packed), len(series.variables))[:, columns]
            ends = pairwise(accumulate((len(visit.packed) for visit in series.visits), initial=0))
            visits += [(v.turns, states[a:b]) for v, (a, b) in zip(series.visits, ends, strict=True)]
            visits += visits[-1:] * series.unlisted
        return visits

    @property
    def ending(self) -> Ending:
        return self.traces[-1].ending

    @property
    def around(self) -> int | None:
        """The loop that repeats the visits."""
        turns = self.traces[-1].address.turns
        return turns[-1][0] if turns and len(self.visits) > 1 else None

    @property
    def crash(self) -> Crash | None:
        crashes = (crash for crash in self.record.crashes if crash.trace_index >= self.trace_indices[-1])
        return next(crashes, None) if self.ending == "crash" else None

    @property
    def printed(self) -> list[Printed]:
        return [
            text for text in self.record.printed if self.trace_indices[0] <= text.trace_index < self.until
        ]


def runs_in(record: Record, watched: frozenset[int]) -> list[Run]:
    chains: list[list[int]] = []
    for trace_index, series in enumerate(record.traces, 1):
        if series.address.loop in watched and series.visits:
            if chains and _continues(
                record.traces[chains[-1][0] - 1], record.traces[chains[-1][-1] - 1], series
            ):
                chains[-1].append(trace_index)
            else:
                chains.append([trace_index])
    starts = [chain[0] for chain in chains[1:]] + [len(record.traces) + 1]
    return [Run(record, tuple(chain), until) for chain, until in zip(chains, starts, strict=False)]


def _continues(first: LoopTrace, before: LoopTrace, after: LoopTrace) -> bool:
    """Whether `after` carries on the run that goes from `first` to `before`."""

    def long(series: LoopTrace) -> set[tuple[float, ...]]:
        longest = max((len(column.values) for column in series.columns), default=0)
        return {tuple(sorted(c.values)) for c in series.columns if len(c.values) == longest}

    def held(series: LoopTrace, visit: Visit, at: int) -> dict[str, float]:
        return dict(zip(series.variables, visit.states[at], strict=True))

    began, ended = held(before, before.visits[-1], 0), held(before, before.visits[-1], -1)
    begins = held(after, after.visits[0], 0)
    if began == ended:  # a clean pass
        began |= held(first, first.visits[0], 0)
    moved = [name for name in ended if ended[name] != began[name] and name in begins]
    carried = not moved or sum(begins[name] == ended[name] for name in moved) >= min(2, len(moved) - 1)
    sooner, later = before.address, after.address
    # A first pass may stand before the loop that makes the others, in the same call.
    same_drive = [loop for loop, _ in sooner.turns] == [loop for loop, _ in later.turns[: len(sooner.turns)]]
    same_data = long(before) <= long(after) or long(after) <= long(before)
    return not before.closed and before.ending == "done" and same_drive and same_data and carried
