"""The hooks that an instrumented script calls. They record its loops, and make a trial's changes."""

from __future__ import annotations

import ast
import contextlib
import copy
import math
import sys
from collections import Counter
from types import FrameType
from typing import Any, TypeVar

import numpy as np

from grader.runtime.budget import Halt
from grader.runtime.imports import is_students
from grader.runtime.loader import LoadedProgram
from grader.runtime.loops import value_log, values
from grader.runtime.loops.facts import Facts
from grader.runtime.loops.loops import Comparisons, Loop, NoMoreAnswers, Recursion, TraceWriter
from grader.runtime.loops.protocol import FEWEST_TURNS, Address, Crash, LoopTrace, Record, RunPlan
from grader.runtime.loops.survey import Survey
from grader.runtime.loops.swapping import Swapper
from grader.runtime.loops.variables import LoopVariables
from grader.runtime.stack import Stack

T = TypeVar("T")

SAMPLES = 3  # visits recorded of a loop that is not watched, for each line that calls it
MOST_TRACES = 300
ALL_WORK = 40  # a whole execution may do this many times the work of one loop
_SIZED = frozenset({range, list, tuple, np.ndarray})


class Recorder:
    """The state of one execution."""

    def __init__(self, plan: RunPlan, facts: Facts, stack: Stack, program: LoadedProgram) -> None:
        self.plan, self._facts, self.stack, self._program = plan, facts, stack, program
        self.record = Record()
        self.modules: dict[int, dict[str, Any]] = {}
        self.loops: list[Loop] = []
        self.broken: list[int] = []
        self.work = 0
        self.deadline = plan.work if plan.until_cut else ALL_WORK * plan.work
        self.inside = 0  # how many watched loops are running
        self.hurrying = True
        self.past_breakpoint = False
        self.comparing = plan.survey  # whether a comparison made now may have to be noted
        self.provoked = False
        self.steps_left = plan.trial.steps if plan.trial else 0
        self._swapper = Swapper(plan.trial.swap) if plan.trial and plan.trial.swap else None
        self.may_leave = plan.hurried | plan.skipped
        self._followed = self.may_leave | plan.watched | {plan.trial.at.loop if plan.trial else 0}
        self.lowered: dict[int, tuple[int, int]] = {}  # by loop
        if plan.trial and plan.trial.lowered:
            self.lowered = dict.fromkeys((*plan.watched, *dict(plan.trial.at.turns)), plan.trial.lowered)
        self._within = bool(plan.trial and plan.trial.within)
        # looking for the function in which to swap the data early
        self._seeking = bool(plan.trial and plan.trial.depth)
        self._left_a_loop = self._has_swapped = False
        self._sampled: Counter[tuple[int, int]] = Counter()
        self._writers: dict[int, tuple[Loop | None, int, TraceWriter]] = {}
        self._paused: dict[FrameType, list[Loop]] = {}
        self._recursions: dict[int, Recursion] = {}
        self._results: dict[str, Any] = {}  # in a survey, what each function that loops last returned
        self._arguments: dict[int, dict[str, Any]] = {}

    @property
    def trace_index(self) -> int:
        return len(self.record.traces)

    def hooks(self) -> dict[str, Any]:
        comparisons = Comparisons(self)
        return {
            "_recorder_": self,
            "_loop_": self._open,
            "_recursion_": self._recur,
            "_returned_": self._returned,
            "_short_": self._short,
            "_entered_": self._entered,
            "_survives_": self._survives,
            "_pause_": self._pause,
            "_resume_": self._resume,
            "_left_": comparisons.left,
            "_right_": comparisons.right,
            "_divide_": self._divide,
            value_log.HOOK: value_log.logger(self.record.logged, self._trial_turn),
            "_argument_": lambda location, name: self._arguments[location][name],
        }

    def begin_call(self) -> None:
        self.hurrying, self.provoked, self._left_a_loop = self.plan.trial is not None, True, False
        self.deadline = self.work + ALL_WORK * self.plan.work

    def halt(self) -> Halt:
        if self.deadline >= 0 and not self.past_breakpoint:
            self.record.cuts.append((self.trace_index, self.loops[-1].location if self.loops else 0))
        self.deadline = -1
        return Halt()

    def leave(self, loop: Loop) -> bool:
        loop.ending = "cut"
        self._left_a_loop = self.provoked = True
        return True

    def go_inside(self, levels: int) -> None:
        """Notes that a watched loop begins (1) or ends (-1)."""
        self.inside += levels
        self.comparing = self.past_breakpoint and (self._within or not self.inside)

    def _trial_turn(self) -> int:
        """The turn that a trial is at, counted over all the visits of its loop. -1 outside that loop."""
        trial = self.plan.trial
        if trial and self.past_breakpoint and any(loop.location == trial.at.loop for loop in self.loops):
            return trial.steps - self.steps_left - 1
        return -1

    def _turns(self) -> tuple[tuple[int, int], ...]:
        return tuple((loop.location, loop.turns) for loop in self.loops)

    def _open(self, location: int, driver: bool, frame: FrameType | None = None) -> Loop:
        """The hook at the start of a loop. It decides whether to record this visit, and acts on reaching a
        breakpoint.
        """
        frame = frame or sys._getframe(1)
        loop = Loop(self, location, driver, frame)
        trial = self.plan.trial
        if self.plan.survey:
            self._survey(loop)
        elif trial is None:
            if location in self.plan.watched:
                self._record(loop, watched=True)
            elif not self.inside and self._samples(location, frame):
                self._sample(loop)
        elif self.past_breakpoint:
            if location in self.plan.watched:
                if self.record.traces[-1].closed or self.deadline < 0:
                    raise self.halt()
                self._record(loop, watched=True)
        elif location == trial.at.loop and self._address(loop) == trial.at:
            self._swap(frame)
            (variables := self._variables(loop)).write(frame, trial.start)
            self.past_breakpoint = self.record.swapped = True
            self.hurrying = self._seeking = False
            self._record(loop, variables, watched=True)
        self.loops.append(loop)
        return loop

    def _variables(self, loop: Loop) -> LoopVariables:
        return LoopVariables(loop.frame, self._facts.loops[loop.location].carried)

    def _address(self, loop: Loop) -> Address:
        return Address(loop.location, self.stack.calls(loop.frame), self._turns())

    def _survey(self, loop: Loop) -> None:
        trial, at = self.plan.trial, loop.location
        if trial is None:
            if self.trace_index >= MOST_TRACES or not self._samples(at, loop.frame):
                return
            self._sampled[at, self.stack.line(loop.frame.f_back)] += 1
        elif self.past_breakpoint or at != trial.at.loop or self._address(loop) != trial.at:
            return
        self.record.traces.append(trace := LoopTrace(self._address(loop), (), (), {}, 0))
        assigned = tuple(sorted(name.partition(".")[0] for name in self._facts.loops[at].assigned))
        loop.writer = survey = Survey(trace, self._facts.loops[at].carried, assigned, self._results)
        if trial is not None:
            survey.write(loop.frame, trial.start)
            self.past_breakpoint = self.record.swapped = True

    def _recur(self, location: int) -> Recursion:
        """The hook at the start of each call of a recursive function."""
        frame, recursion = sys._getframe(1), self._recursions.get(location)
        if recursion is None or not recursion.depth:
            recursion = self._recursions[location] = Recursion(self._open(location, False, frame))
        if (loop := recursion.loop) in self.loops[-1:]:
            loop.frame, loop.limit = frame, self.deadline  # a recursion cannot be cut short as a loop can
            try:
                loop.turn()
            except Halt as halt:
                loop.leave(halt)
                raise
        return recursion

    def _returned(self, function: str, value: T) -> T:
        self._results[function] = value
        return value

    def finish(self) -> None:
        """Ends the loops of the generators that the script left suspended."""
        for loops in self._paused.values() if self.plan.survey else ():
            for loop in loops[::-1]:
                loop.leave(Halt() if self.deadline < 0 else None)
        self._paused.clear()

    def _short(self, location: int, items: Any) -> bool:
        """Whether a plain loop over `items` can run without hooks, as they would do no more than count."""
        if type(items) not in _SIZED or location in self._followed:
            return False
        if not self.inside:
            if not self.loops:
                return False
            if not self.plan.trial and location not in (unsampled := self.loops[-1].unsampled):
                if self._samples(location, sys._getframe(1)):
                    return False
                self.loops[-1].unsampled = unsampled | {location}
        try:
            turns = len(items)
        except (OverflowError, TypeError):
            return False
        if turns > values.SMALL or self.work + turns > self.deadline:
            return False
        self.work += turns
        return True

    def _entered(self, location: int) -> None:
        if location not in self.record.called:
            self.record.called.add(location)
            if "_argument_" in self.plan.scenario.call:
                with contextlib.suppress(Exception):
                    self._arguments[location] = copy.deepcopy(dict(sys._getframe(1).f_locals))
        self.work += 1
        if self.work > self.deadline:
            raise self.halt()
        if self._seeking:
            self._swap_early(sys._getframe(1))

    def _swap_early(self, frame: FrameType) -> None:
        """Swaps the data on entering the function that holds the outer loop, which may derive values from
        them first.
        """
        trial, turns = self.plan.trial, self._turns()
        assert trial is not None and self._swapper is not None
        if (
            turns == trial.at.turns[: len(turns)]
            and self.stack.calls(frame) == trial.at.calls[: trial.depth]
            and self._swapper.is_in(frame)
        ):
            self._swap(frame)

    def _pause(self, value: T) -> T:
        """The hook before a `yield`: the generator's loops stop counting as running until `_resume`."""
        frame = sys._getframe(1)
        self._paused[frame] = [loop for loop in self.loops if loop.frame is frame]
        del self.loops[len(self.loops) - len(self._paused[frame]) :]
        return value

    def _resume(self, value: T) -> T:
        self.loops += self._paused.pop(sys._getframe(1), ())
        return value

    def _swap(self, frame: FrameType) -> None:
        if self._swapper is not None:
            self._has_swapped = True
            self._swapper.apply(list(self.stack.frames(frame)), self.modules.values())

    def _samples(self, location: int, frame: FrameType) -> bool:
        """Whether the next visit of a loop that is not watched is to be recorded."""
        if self.plan.trial or (self.hurrying and self.plan.scenario.call):
            return False
        seen = self._sampled[location, self.stack.line(frame.f_back)]
        if location in self.plan.watched and self.plan.survey:
            return True
        if seen >= SAMPLES or not self.plan.survey or not seen:
            return seen < SAMPLES
        # Surveying is costly, and a loop inside a long loop is usually just a helper, so one visit of it is
        # enough.
        return all(loop.bound is not None and loop.bound <= FEWEST_TURNS for loop in self.loops)

    def _sample(self, loop: Loop) -> None:
        self._sampled[loop.location, self.stack.line(loop.frame.f_back)] += 1
        self._record(loop, watched=False)

    def _record(self, loop: Loop, variables: LoopVariables | None = None, *, watched: bool) -> None:
        """Adds a visit to the trace that it continues, or starts a new trace."""
        parent = self.loops[-1] if self.loops else None
        caller = self.stack.line(loop.frame.f_back)
        last_parent, last_caller, writer = self._writers.get(loop.location, (None, 0, None))
        # A short outer `for` may run over experiments with different data, so each of its turns starts a new
        # trace.
        repeats = parent is not None and (parent.bound is None or parent.bound > FEWEST_TURNS)
        again = watched and last_parent is parent and last_caller == caller
        if writer is None or not (again and (repeats or self._recurs(loop, writer.trace))):
            if self.trace_index >= MOST_TRACES:
                if self.past_breakpoint:
                    self.record.traces[-1].ending = "cut"
                    raise self.halt()
                return
            variables = variables or self._variables(loop)
            address = self._address(loop)
            depth = len(self.stack.calls(parent.frame) if repeats and parent else address.calls)
            columns = variables.columns(loop.frame)
            settings = self._settings(loop.frame) if watched and not self.plan.trial else {}
            writer = TraceWriter(
                LoopTrace(address, variables.names, columns, settings, depth), variables, watched
            )
            self.record.traces.append(writer.trace)
            self._writers[loop.location] = parent, caller, writer
            if parent is not None and watched:
                parent.owned.append(writer.trace)
        writer.begin(loop)

    def _recurs(self, loop: Loop, trace: LoopTrace) -> bool:
        """Whether this visit is one level deeper in the recursion that made the visits of `trace`."""
        outer = trace.address.calls[:-1]
        if trace is not self.record.traces[-1] or not trace.address.calls:
            return False
        frames = list(self.stack.frames(loop.frame.f_back))[::-1]
        deeper = len(frames) - len(trace.address.calls) >= len(trace.visits) + trace.unlisted
        return deeper and tuple(map(self.stack.location, frames[: len(outer)])) == outer

    def _settings(self, frame: FrameType) -> dict[str, str]:
        """The current values of the options that the code around a loop tests, which tell one experiment from
        another.
        """
        found, switch, tested = {}, self.plan.scenario.switch, self._facts.options
        for around in (self._facts.loops[loop.location] for loop in self.loops[-1:]):
            tested = (tested | around.tested) - around.assigned
        scopes = (*(each.f_locals for each in self.stack.frames(frame)), frame.f_globals)
        for name in tested:
            root, _, attribute = name.partition(".")
            for scope in (scope for scope in scopes if root in scope):
                value: Any = getattr(scope[root], attribute, ()) if attribute else scope[root]
                if switch and name == switch[0]:
                    value = ast.literal_eval(switch[1])
                if value is None or type(value) in (bool, str):
                    found[name] = repr(value)[:40]
                elif type(value) in (int, float) and 0 <= value < 1e18:
                    found[name] = repr(value)
                elif callable(value) and is_students(value):
                    found[name] = str(getattr(getattr(value, "__code__", None), "co_firstlineno", ""))
                break
        return found

    def _divide(self, top: Any, bottom: Any) -> Any:
        """Divides as Python does, unless we may have caused the zero divisor.

        We may have once we have changed the script's data, cut a loop short or made up an answer. The result
        is then infinite or NaN, as in numpy, so that the script is not blamed for a crash.
        """
        try:
            return top / bottom
        except ZeroDivisionError:
            is_ours = self.provoked or self._has_swapped or self.past_breakpoint
            if not is_ours or self._program.catches(ZeroDivisionError, sys._getframe(1)):
                raise
            return math.copysign(math.inf, top) if top else math.nan

    def _survives(self, driver: bool) -> tuple[type[BaseException], ...]:
        """The exceptions for the `except` clause that `instrument` puts around a statement: all, or none."""
        error = sys.exc_info()[1]
        return (BaseException,) if error is not None and self.goes_on(error, driver) else ()

    def goes_on(self, error: BaseException, driver: bool) -> bool:
        """Whether to record this error and carry on with the script's next statement.

        A script's experiments are independent, so a crash at its top level loses only that statement. An
        error that follows a loop that we cut short is passed over too, since we may have caused it.
        """
        if not isinstance(error, Exception | NoMoreAnswers):
            return False
        between_runs = (
            not self.inside and not self.past_breakpoint and not any(loop.owned for loop in self.loops)
        )
        ours = self._left_a_loop and between_runs and isinstance(error, Exception)
        if not ours and not (driver and not self.loops):
            return False
        if not ours and self._program.catches(type(error), sys._getframe(1)):
            if self._program.explain(error).lack and not isinstance(error, ImportError):
                self.note(error)  # their handler would hide from us why the work was cut short
            return False
        self._left_a_loop &= bool(self.loops) or not driver
        self.note(error)
        return True

    def note(self, error: BaseException) -> None:
        loops, self.broken = tuple(self.broken), []
        if isinstance(error, Exception) and len(self.record.crashes) < 50:
            run_error = self._program.explain(error)
            lacks = (run_error.lack.name or run_error.lack.what) if run_error.lack else ""
            if isinstance(error, FileNotFoundError):
                lacks = str(error.filename or error).encode(errors="replace").decode()
            location, text = self.stack.raised_at(error.__traceback__), run_error.text
            provoked = self.provoked or not location
            crash = Crash(
                self.trace_index,
                location,
                run_error.error,
                text,
                loops,
                provoked,
                lacks[:100],
                run_error.lack,
            )
            self.record.crashes.append(crash)
