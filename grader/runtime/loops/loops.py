"""A loop under way, and the tape on which its visits are recorded."""

from __future__ import annotations

import dis
import itertools
from types import FrameType
from typing import TYPE_CHECKING, TypeVar

from grader.runtime.budget import Halt
from grader.runtime.imports import is_students
from grader.runtime.loops.holdings import Holdings
from grader.runtime.loops.protocol import MOST_UNLISTED, Ending, Series, Visit

if TYPE_CHECKING:
    from grader.runtime.loops.recorder import Recorder

T = TypeVar("T")

FEWEST_TURNS = 20  # a loop over a few experiments is not left because of the work inside it
DETAILED_TURNS = 700  # of a series; its first three visits are always detailed
MOST_VISITS = 500
_LEAVING = (GeneratorExit, SystemExit, StopIteration)


class NoMoreAnswers(BaseException):
    """Ends a menu that has been given every answer."""


class Loop:
    """A loop under way."""

    __slots__ = (
        "bound",
        "driver",
        "ending",
        "frame",
        "hurried",
        "limit",
        "owned",
        "rec",
        "spot",
        "tape",
        "turns",
    )

    def __init__(self, rec: Recorder, spot: int, driver: bool, frame: FrameType) -> None:
        self.rec, self.spot, self.driver, self.frame = rec, spot, driver, frame
        self.turns = 0
        self.hurried = spot in rec.may_leave
        self.limit = rec.work + rec.plan.work
        self.bound: int | None = None  # None if it has no end of its own, 0 if its length is unknown
        self.ending: Ending = "done"
        self.tape: Tape | None = None
        self.owned: list[Series] = []  # the series of the loops directly inside

    def over(self, iterable: T) -> T:
        if isinstance(iterable, range):
            self.bound = min(iterable.stop - iterable.start, 10**15)
        elif not isinstance(iterable, itertools.count):
            self.bound = 0
        return iterable

    def turn(self) -> bool:
        """Whether to leave the loop now."""
        rec = self.rec
        rec.work = work = rec.work + 1
        if work > rec.deadline:
            raise rec.halt()
        if self.hurried and self.turns and (rec.hurrying or self.spot in rec.plan.skipped):
            return rec.leave(self)
        if work > self.limit and self.turns >= FEWEST_TURNS and not rec.past_door:
            rec.record.cuts.append((rec.clock, self.spot))
            return rec.leave(self)
        self.turns += 1
        if (tape := self.tape) is not None:
            if self.turns <= tape.detail:
                tape.states.append(tape.holdings.read(self.frame))
            if rec.past_door:
                rec.steps_left -= 1
                rec.deadline = work + rec.plan.work if rec.steps_left >= 0 else -1
        return False

    def __enter__(self) -> Loop:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        rec = self.rec
        if rec.loops and rec.loops[-1] is self:
            rec.loops.pop()
        if error is not None and not self._left_on_purpose(error):
            self.ending = "cut" if isinstance(error, Halt | NoMoreAnswers) else "crash"
            rec.broken.append(self.spot)
        if self.tape is not None:
            self.tape.end(self, interrupted=error is not None and self.tape.watched)
        if self.owned and rec.record.series[-1] is self.owned[-1] and not self.owned[-1].closed:
            last = self.owned[-1]
            last.closed, last.bound = True, max(last.bound, self.bound or 0)
            last.ending = self.ending if last.ending == "done" else last.ending
            rec.hurrying |= rec.past_door  # the trial is over, and later runs are no part of it
        return error is not None and rec.goes_on(error, self.driver)

    def _left_on_purpose(self, error: BaseException) -> bool:
        """A script may leave its loop by an exception of its own, or by a `raise` between two passes."""
        if isinstance(error, _LEAVING) or is_students(type(error)):
            return True
        here = error.__traceback__
        if not self.owned or here is None or here.tb_next or isinstance(error, AssertionError):
            return False
        return dis.opname[here.tb_frame.f_code.co_code[here.tb_lasti]] == "RAISE_VARARGS"


class Tape:
    """Records the visits of one series."""

    def __init__(self, series: Series, holdings: Holdings, watched: bool) -> None:
        self.series, self.holdings, self.watched = series, holdings, watched
        self._allowance = DETAILED_TURNS if watched else 0
        self.states: list[bytes] = []  # of the visit under way
        self.detail = 0  # how many of its turns to record

    def begin(self, loop: Loop) -> None:
        detailed = self.watched and (self._allowance > 0 or len(self.series.visits) < 3)
        self.detail = 4 * DETAILED_TURNS if detailed else 1
        self.states = []
        loop.tape = self
        if self.watched:
            loop.rec.go_inside(1)

    def end(self, loop: Loop, *, interrupted: bool) -> None:
        series, visits = self.series, self.series.visits
        self._allowance -= loop.turns
        if self.watched:
            loop.rec.go_inside(-1)
        if not interrupted or len(self.states) != loop.turns or not self.states:
            visits.append(Visit(loop.turns, [*self.states, self.holdings.read(loop.frame)]))
        elif loop.turns > 1 or not visits:  # without the turn that was under way
            visits.append(Visit(loop.turns - 1, self.states))
        if len(visits) > MOST_VISITS:
            del visits[-2]
            series.unlisted += series.unlisted < MOST_UNLISTED
        if loop.bound and loop.bound > series.bound:
            series.bound = loop.bound
        series.ending = loop.ending
