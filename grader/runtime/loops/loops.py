"""The state of a running loop or recursion, the writer of its trace, and the hooks on its comparisons."""

from __future__ import annotations

import dis
import itertools
from types import FrameType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from grader.runtime.budget import Halt
from grader.runtime.imports import is_students
from grader.runtime.loops.protocol import MOST_UNLISTED, Ending, LoopTrace, Visit
from grader.runtime.loops.survey import Survey
from grader.runtime.loops.values import is_number
from grader.runtime.loops.variables import LoopVariables

if TYPE_CHECKING:
    from grader.runtime.loops.recorder import Recorder

T = TypeVar("T")

DETAILED_TURNS = 700  # turns recorded in full per trace; its first three visits always are
DETAILED_OWN_TURNS = 200  # the same, on the script's own data
MOST_VISITS = 500
HUGE = 1e300
MOST_PAIRS = 200  # of compared numbers, for each line
_NO_LOOPS = frozenset[int]()
_LEAVING = (GeneratorExit, SystemExit, StopIteration)


class NoMoreAnswers(BaseException):
    """Ends a menu that has been given every answer."""


class Loop:
    """A running loop."""

    __slots__ = (
        "bound",
        "driver",
        "ending",
        "frame",
        "hurried",
        "limit",
        "location",
        "owned",
        "rec",
        "turns",
        "unsampled",
        "writer",
    )

    def __init__(self, rec: Recorder, location: int, driver: bool, frame: FrameType) -> None:
        self.rec, self.location, self.driver, self.frame = rec, location, driver, frame
        self.turns = 0
        self.hurried = location in rec.may_leave
        self.limit = rec.work + rec.plan.work
        self.bound: int | None = None  # its length: None for `while` and `count()`, 0 if unknown
        self.ending: Ending = "done"
        self.unsampled = _NO_LOOPS  # the plain loops inside it that have been sampled enough
        self.writer: TraceWriter | Survey | None = None
        self.owned: list[LoopTrace] = []  # the traces of the watched loops directly inside it

    def over(self, iterable: T) -> T:
        if isinstance(iterable, range):
            self.bound = min(iterable.stop - iterable.start, 10**15)
            if (lowered := self.rec.lowered.get(self.location)) and lowered[0] == self.bound:
                self.bound = lowered[1]
                return cast(T, iterable[: self.bound])
        elif not isinstance(iterable, itertools.count):
            self.bound = 0
        return iterable

    def turn(self) -> bool:
        """Counts and records the start of a turn. Returns whether the loop must be left now."""
        rec = self.rec
        rec.work = work = rec.work + 1
        if work > rec.deadline:
            raise rec.halt()
        if self.hurried and self.turns and (rec.hurrying or self.location in rec.plan.skipped):
            return rec.leave(self)
        if work > self.limit and not rec.past_breakpoint and self._has_shown_enough():
            rec.record.cuts.append((rec.trace_index, self.location))
            return rec.leave(self)
        self.turns += 1
        if (writer := self.writer) is not None:
            if self.turns <= writer.detail:
                writer.note(self.frame)
            if rec.past_breakpoint:
                rec.steps_left -= 1
                rec.deadline = work + rec.plan.work if rec.steps_left >= 0 else -1
        return False

    def _has_shown_enough(self) -> bool:
        """Whether its later turns would be more of the same, rather than other experiments."""
        repeats = len(self.owned) == 1 and len(self.owned[0].visits) >= self.turns >= 3
        return repeats or self.turns >= self.rec.plan.fewest_turns

    def __enter__(self) -> Loop:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        self.leave(error)
        trial = self.rec.plan.trial
        if trial and trial.ends_with_loop and self.writer is not None and error is None:
            raise self.rec.halt()
        return error is not None and self.rec.goes_on(error, self.driver)

    def leave(self, error: BaseException | None) -> None:
        rec = self.rec
        if rec.loops and rec.loops[-1] is self:
            rec.loops.pop()
        if error is not None and not self._left_on_purpose(error):
            self.ending = "cut" if isinstance(error, Halt | NoMoreAnswers) else "crash"
            rec.broken.append(self.location)
        if self.writer is not None:
            self.writer.end(
                self,
                interrupted=error is not None
                and (self.writer.watched or (self.ending != "done" and rec.plan.survey)),
            )
        if self.owned and rec.record.traces[-1] is self.owned[-1] and not self.owned[-1].closed:
            last = self.owned[-1]
            last.closed, last.bound = True, max(last.bound, self.bound or 0)
            last.ending = self.ending if last.ending == "done" else last.ending
            rec.hurrying |= rec.past_breakpoint  # the trial is over, so later loops can be cut short

    def _left_on_purpose(self, error: BaseException) -> bool:
        """A script may leave its loop by an exception of its own, or by a `raise` between two passes."""
        if isinstance(error, _LEAVING) or is_students(type(error)):
            return True
        here = error.__traceback__
        if (
            not (self.owned or self.rec.plan.survey)
            or here is None
            or here.tb_next
            or isinstance(error, AssertionError)
        ):
            return False
        return dis.opname[here.tb_frame.f_code.co_code[here.tb_lasti]] == "RAISE_VARARGS"


class Recursion:
    """A function that calls itself, treated as a loop with one turn per call."""

    def __init__(self, loop: Loop) -> None:
        self.loop, self.depth, self._unwound = loop, 0, 0

    def __enter__(self) -> None:
        self.depth += 1

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Ends the loop when the first call returns, since the deepest call holds the final state."""
        self.depth -= 1
        # Writing the trace needs stack frames, so after a `RecursionError` wait until some are unwound.
        self._unwound += 1
        has_room = not isinstance(error, RecursionError) or self._unwound > 60 or not self.depth
        if has_room and self.loop in self.loop.rec.loops[-1:]:
            self.loop.leave(error)


class TraceWriter:
    """Records the visits of one trace."""

    def __init__(self, trace: LoopTrace, variables: LoopVariables, watched: bool) -> None:
        self.trace, self.variables, self.watched = trace, variables, watched
        self._recorded = 0  # turns
        self.states: list[bytes] = []  # of the visit under way
        self.detail = 0  # how many of its turns to record

    def note(self, frame: FrameType) -> None:
        self.states.append(self.variables.read(frame))

    def begin(self, loop: Loop) -> None:
        allowance = DETAILED_TURNS if loop.rec.past_breakpoint else DETAILED_OWN_TURNS
        detailed = self.watched and (self._recorded < allowance or len(self.trace.visits) < 3)
        self.detail = 4 * DETAILED_TURNS if detailed else 1
        self.states = []
        loop.writer = self
        if self.watched:
            loop.rec.go_inside(1)

    def end(self, loop: Loop, *, interrupted: bool) -> None:
        trace, visits = self.trace, self.trace.visits
        self._recorded += loop.turns
        if self.watched:
            loop.rec.go_inside(-1)
        if not interrupted or len(self.states) != loop.turns or not self.states:
            visits.append(Visit(loop.turns, [*self.states, self.variables.read(loop.frame)]))
        elif loop.turns > 1 or not visits:  # without the turn that was under way
            visits.append(Visit(loop.turns - 1, self.states))
        if len(visits) > MOST_VISITS:
            del visits[-2]
            trace.unlisted += trace.unlisted < MOST_UNLISTED
        if loop.bound and loop.bound > trace.bound:
            trace.bound = loop.bound
        trace.ending = loop.ending


class Comparisons:
    """Records the pairs of numbers that the script compares: around a trial's loop, or in the loops of a
    survey.
    """

    def __init__(self, recorder: Recorder) -> None:
        trial = recorder.plan.trial
        self._recorder = recorder
        self._raised = trial.raised if trial else None
        self._lowered = trial.lowered if trial else None
        self._misreads = self._raised is not None or self._lowered is not None
        self._surveyed = recorder.loops if recorder.plan.survey else None
        self._operand: Any = None

    def left(self, value: Any) -> Any:
        self._operand = value
        return self._as_read(value) if self._misreads else value

    def right(self, location: int, value: Any) -> Any:
        left, self._operand = self._operand, value
        if self._surveyed is not None:
            if self._surveyed and isinstance(writer := self._surveyed[-1].writer, Survey):
                writer.compared.append((left, value))
        elif self._recorder.comparing and is_number(type(left)) and is_number(type(value)):
            self._note(location, left, value)
        return self._as_read(value) if self._misreads else value

    def _note(self, location: int, left: Any, right: Any) -> None:
        compared = self._recorder.record.compared
        if len(compared.get(location, ())) < MOST_PAIRS and self._looking():
            pairs = compared.setdefault(location, [])
            if -HUGE < left < HUGE and -HUGE < right < HUGE:
                pairs.append((float(self._as_lowered(left)), float(self._as_lowered(right))))

    def _looking(self) -> bool:
        recorder = self._recorder
        if not recorder.comparing or (recorder.inside and not (recorder.loops and recorder.loops[-1].writer)):
            return False
        return not recorder.record.traces[-1].closed

    def _as_read(self, value: Any) -> Any:
        if not is_number(type(value)) or not self._looking():
            return value
        return HUGE if isinstance(value, float) and value == self._raised else self._as_lowered(value)

    def _as_lowered(self, number: Any) -> Any:
        return self._lowered[1] if self._lowered and number == self._lowered[0] else number
