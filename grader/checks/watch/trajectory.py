"""The states that a script's loop went through, and how to run that loop again from another start."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from grader.checks.watch.explorer import Execution
from grader.checks.watch.layouts import Layout, Snapshots, steps_in
from grader.checks.watch.method import CLOSE, Array, BoundAlgorithm, Fit
from grader.checks.watch.printed import Reading
from grader.checks.watch.watcher import Watcher
from grader.model.verdicts import Place
from grader.runtime.loops.protocol import Crash, LoopTrace, LoopTrial, Printed, RunPlan, Span, ValueLog

RESTART_TURNS = 25
RETEST_TURNS = 5
LONGEST = 20_000  # the most steps of a run that are recomputed


@dataclass(frozen=True, eq=False)
class Trajectory:
    """The states through which one visit of a script's loop went. A lab's own `property` is given one."""

    watcher: Watcher
    method: BoundAlgorithm
    execution: Execution
    index: int  # of its trace in the record
    snapshots: Snapshots
    layout: Layout
    fit: Fit | None  # the step that it follows: the lab's, a known mistake, or none
    unstored: Layout | None = None  # where the last state is, if the loop ends before it moves it to `layout`

    @property
    def trace(self) -> LoopTrace:
        return self.snapshots.trace

    @property
    def turns(self) -> int:
        return self.trace.visits[0].turns

    @property
    def is_whole(self) -> bool:
        """Whether every state was recorded. A long run has only its first states and its last."""
        return len(self.snapshots.rows) > self.turns

    @cached_property
    def _recorded(self) -> Array:
        recorded = self.snapshots.of(self.layout, self.method.shape)
        assert recorded is not None
        last = self.snapshots.of(self.unstored, self.method.shape) if self.unstored and self.ended else None
        return (
            recorded if last is None else np.concatenate([recorded[: max(1, len(recorded) - 1)], last[-1:]])
        )

    @property
    def states(self) -> Array:
        """The state before each of the first turns and, if the run `is_whole`, after the last."""
        return self._recorded if self.is_whole else self._recorded[:-1]

    @cached_property
    def steps(self) -> Array:
        """`states`, without the turns at either end that make no step."""
        states = self.states
        # The record may end in the middle of an iteration that takes many turns.
        goes_on = (states[-1] != self.final).any() or (self.execution.plan.trial and not self.ended)
        while goes_on and len(states) > 2 and (states[-1] == states[-2]).all():
            states = states[:-1]
        return steps_in(states)

    @cached_property
    def history(self) -> Array:
        """`steps`, continued to the end of a long run by recomputing them if the step is known."""
        if self.is_whole or self.fit is None:
            return self.steps
        states = self.method.iterate(self.fit, self.steps, min(self.turns, LONGEST) + 1 - len(self.steps))
        before, after = (abs(state - self.final).max() for state in states[-2:])
        return (
            states[:-1] if before < after and self.turns <= LONGEST else states
        )  # the last turn may have made no step

    @property
    def final(self) -> Array:
        return np.asarray(self._recorded[-1])

    @property
    def ended(self) -> bool:
        """Whether the loop ended by itself."""
        return self.trace.ending == "done"

    @property
    def is_repeated(self) -> bool:
        """Whether the script may visit the loop more often than was recorded."""
        address = self.trace.address
        visits = sum(trace.address.loop == address.loop for trace in self.execution.record.traces)
        return bool(address.turns) or visits >= 3

    @property
    def is_right(self) -> bool:
        return self.fit is not None and not self.fit.mistake

    @property
    def choices(self) -> dict[str, float]:
        return dict((self.fit or self.method.usual).choices)

    @cached_property
    def following(self) -> Array | None:
        """The state that one more step would give, if its step is known."""
        if self.fit is None:
            return None
        states = self.steps if self.is_whole else np.concatenate([self.steps, [self.final]])
        state = self.method.after(self.fit, states, -1 if self.is_whole else self.turns)
        state = self.method.aligned(state, self.final)
        return np.where(np.isnan(state), self.final, state)

    @property
    def crash(self) -> Crash | None:
        crashes = (each for each in self.execution.record.crashes if self.trace.address.loop in each.loops)
        return next(crashes, None) if self.trace.ending == "crash" else None

    @property
    def printed(self) -> list[Printed]:
        """What was printed from the loop's start, or from just before it if the loop made no turn."""
        first = self.index + bool(self.turns)
        return [text for text in self.execution.record.printed if text.trace_index >= first]

    @property
    def readings(self) -> list[Reading]:
        return self.snapshots.readings(self.printed)

    @property
    def place(self) -> Place | None:
        return self.watcher.place(self.trace.address.loop)

    @cached_property
    def has_cache(self) -> bool:
        """Whether the loop starts with other variables that may be derived from its initial state, such as an
        error.
        """
        snapshots = self.snapshots
        others = (name for name in snapshots.moving if name in snapshots.carried and name not in self.layout)
        for name in others:
            values = snapshots.rows[:, self.trace.variables.index(name)]
            if np.isfinite(values[0]) and np.ptp(np.diff(values[:-1] if len(values) > 2 else values)) != 0:
                return True
        return False

    def restart(self, start: Array, turns: int = RESTART_TURNS) -> "Trajectory | None":
        """Runs the same loop from another initial state. None if setting that state has no effect."""
        if not self.turns:
            return None
        values = dict(zip(self.layout, start.ravel().tolist(), strict=True))
        # What is printed afterwards matters only where the script's own run is too short to tell by.
        trial = LoopTrial(self.trace.address, None, turns, start=values, ends_with_loop=self.turns >= 3)
        if (other := self._again(self.watcher, trial)) is None:
            return None
        is_ignored = len(other.states) > 1 < len(self.states) and np.array_equal(
            other.states[1], self.states[1]
        )
        is_start = partial(np.allclose, start, atol=1e-8 * self.method.unit)
        took = is_start(other.states[0]) and (not is_ignored or is_start(self.states[1]))
        return other if took else None

    def fit_of(self, restarted: "Trajectory") -> Fit | None:
        """How a restart follows the lab's step. None if it does not.

        Values that the script derived from its own start may spoil the first step from ours, or the first two
        if it keeps one for each of its last two states.
        """
        states = restarted.steps
        most = 2 if self.method.shape and len(states) > 4 else 1
        for skipped in range(1, most + 1) if self.has_cache else (0,):
            for choices in (self.choices, None):
                if (fit := self.method.fit("", states, choices, skipped=skipped)).error <= CLOSE:
                    return fit
        return None

    def edited(self, watcher: Watcher) -> "Trajectory | None":
        """The first turns of the same loop in an edited script, with the lab's step fitted if it holds."""
        address = self.trace.address.shifted(partial(watcher.shifted, self.watcher))
        if (
            other := self._again(watcher, LoopTrial(address, None, RETEST_TURNS, ends_with_loop=True))
        ) is None:
            return None
        fit = self.method.fit("", other.steps) if len(other.steps) > 1 else None
        return replace(other, fit=fit if fit and fit.holds else None)

    def logged(self, spans: tuple[Span, ...], turns: int) -> ValueLog:
        """The values of these expressions, in a new run of the same first turns."""
        start = self.execution.plan.trial.start if self.execution.plan.trial else {}
        trial = LoopTrial(self.trace.address, None, turns, start=start, ends_with_loop=True, logged=spans)
        other = self._again(self.watcher, trial)
        return other.execution.record.logged if other else {}

    def _again(self, watcher: Watcher, trial: LoopTrial) -> "Trajectory | None":
        first = self.execution.plan
        plan = RunPlan(first.scenario, work=first.work, trial=trial, survey=True, drawings=False)
        record = watcher.run(plan)
        if not record.swapped or not record.traces or not record.traces[0].visits:
            return None
        snapshots = Snapshots(record.traces[0], self.method.is_integral)
        if snapshots.of(self.layout, self.method.shape) is None:
            return None
        execution = Execution(self.execution.reach, plan, record)
        return replace(self, watcher=watcher, execution=execution, index=0, snapshots=snapshots)

    @cached_property
    def restarts(self) -> list["Trajectory"]:
        """The loop restarted from each of the lab's starts."""
        return [other for other in map(self.restart, self.method.starts) if other]
