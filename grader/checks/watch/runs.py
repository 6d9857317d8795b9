"""For loops that sweep over the data repeatedly: their *runs*, and how to give them other data.

A run is a sequence of visits of a loop that carry their state from one to the next.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from grader.checks.watch.watcher import Watcher
from grader.runtime.loops.protocol import (
    WORK,
    Address,
    Crash,
    Ending,
    LoopTrace,
    LoopTrial,
    Printed,
    Record,
    RunPlan,
    Scenario,
    Swap,
    Visit,
)

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Run:
    record: Record
    trace_indices: tuple[int, ...]  # of its traces: the first in the record is 1
    until: int  # the trace index of the next run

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
        """For each visit, its number of turns and its states, with a column for each variable."""
        visits = []
        for trace in self.traces:
            columns = [trace.variables.index(name) for name in self.variables]
            packed = [state for visit in trace.visits for state in visit.packed]
            states = np.frombuffer(b"".join(packed)).reshape(len(packed), len(trace.variables))[:, columns]
            ends = pairwise(accumulate((len(visit.packed) for visit in trace.visits), initial=0))
            visits += [(v.turns, states[a:b]) for v, (a, b) in zip(trace.visits, ends, strict=True)]
            visits += visits[-1:] * trace.unlisted
        return visits

    @property
    def ending(self) -> Ending:
        return self.traces[-1].ending

    @property
    def around(self) -> int | None:
        """The location of the enclosing loop that repeats the visits, if there is one."""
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
    for trace_index, trace in enumerate(record.traces, 1):
        if trace.address.loop in watched and trace.visits:
            if chains and _continues(
                record.traces[chains[-1][0] - 1], record.traces[chains[-1][-1] - 1], trace
            ):
                chains[-1].append(trace_index)
            else:
                chains.append([trace_index])
    starts = [chain[0] for chain in chains[1:]] + [len(record.traces) + 1]
    return [Run(record, tuple(chain), until) for chain, until in zip(chains, starts, strict=False)]


def _continues(first: LoopTrace, before: LoopTrace, after: LoopTrace) -> bool:
    """Whether the trace `after` continues the run that goes from `first` to `before`."""

    def long(trace: LoopTrace) -> set[tuple[float, ...]]:
        longest = max((len(column.values) for column in trace.columns), default=0)
        return {tuple(sorted(c.values)) for c in trace.columns if len(c.values) == longest}

    def held(trace: LoopTrace, visit: Visit, at: int) -> dict[str, float]:
        return dict(zip(trace.variables, visit.states[at], strict=True))

    began, ended = held(before, before.visits[-1], 0), held(before, before.visits[-1], -1)
    begins = held(after, after.visits[0], 0)
    if began == ended:  # a pass that changed nothing
        began |= held(first, first.visits[0], 0)
    moved = [name for name in ended if ended[name] != began[name] and name in begins]
    carried = not moved or sum(begins[name] == ended[name] for name in moved) >= min(2, len(moved) - 1)
    sooner, later = before.address, after.address
    # A first pass may stand before the loop that makes the others, in the same call.
    same_drive = [loop for loop, _ in sooner.turns] == [loop for loop, _ in later.turns[: len(sooner.turns)]]
    same_data = long(before) <= long(after) or long(after) <= long(before)
    return not before.closed and before.ending == "done" and same_drive and same_data and carried


@dataclass(frozen=True)
class Breakpoint:
    """Where to pause a script, to change what it holds and watch the run that follows."""

    watcher: Watcher
    scenario: Scenario
    address: Address
    depth: int  # data are replaced on entering the function that is this many calls deep
    watched: frozenset[int]
    hurried: frozenset[int] = frozenset()  # loops to leave after one turn, on the way there
    skipped: frozenset[int] = frozenset()  # and those to leave afterwards too
    work: int = WORK  # as in a `RunPlan`

    def moved(self, watcher: Watcher) -> Self:
        """The same point in an edited script, whose lines may have shifted."""
        at = partial(watcher.shifted, self.watcher)
        return replace(
            self,
            watcher=watcher,
            address=self.address.shifted(at),
            watched=frozenset(map(at, self.watched)),
            hurried=frozenset(map(at, self.hurried)),
            skipped=frozenset(map(at, self.skipped)),
        )

    def swapping(self, swap: Swap, steps: int) -> LoopTrial:
        return LoopTrial(self.address, swap, steps, self.depth)

    def enter(self, trial: LoopTrial) -> Run | None:
        """Runs the trial, and returns the run that follows the breakpoint. None if the script does not reach
        it.
        """
        plan = RunPlan(
            self.scenario,
            self.watched,
            self.hurried,
            self.work,
            trial=trial,
            skipped=self.skipped,
            drawings=False,
        )
        record = self.watcher.run(plan)
        if not record.swapped and (self.hurried or self.skipped):
            return replace(self, hurried=frozenset(), skipped=frozenset()).enter(trial)
        return next(iter(runs_in(record, self.watched)), None)
