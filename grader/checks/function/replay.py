"""Judges many edited programs on a few examples.

The child makes the calls and numbers each distinct outcome. The property is run here, once for each
sequence of outcomes that it is given, so any property can be used and the child learns no expected result.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from grader.checks.function.trial import Attempt, Binding, Example, ReferenceFailedError, Subject, Trial
from grader.checks.programs import whole_load
from grader.checks.screen import Screen, mended
from grader.model.scripts import Script
from grader.model.values import unpack
from grader.runtime.candidates import FollowCall, Step, Tried, TryCandidates
from grader.runtime.client import Runner
from grader.runtime.protocol import Batch, Call, Load, Outcome, Replies
from grader.sandbox import Stopped

_MOST_CALLS = 24  # on one example; a property that still holds by then is taken to pass
_FEWEST_LINES = 320  # that a call may run
_PATIENCE = 12
# What each piece of work takes from the screen's budget, which is in about microseconds.
_CHARACTER, _LINE, _CALL, _JUDGING, _RELOAD = 0.7, 0.4, 12, 200, 800
_CRASH, _WRONG, _INEXACT, _PASS = 0.0, 0.15, 0.6, 1.0


class Result(msgspec.Struct, frozen=True):
    score: float
    outcomes: tuple[int, ...] = ()
    halted: bool = False
    line: int = 0  # of a crash


class _UnknownCallError(Exception):
    pass


class _Known(Runner):
    def perform(self, calls: Sequence[Call]) -> None:
        raise _UnknownCallError(calls[0])


class Replay:
    """A *test* is one example of one criterion, known by its place in `tests`.

    Functions are tried many at once. Where the screen `is_slow`, each program is loaded whole.
    """

    def __init__(self, screen: Screen, wanted: Sequence[str], bindings: Mapping[str, Binding]) -> None:
        self._screen, self._wanted, self._bindings = screen, wanted, bindings
        self.job, self.script = screen.job, screen.script
        self._child = screen.child(wanted, [TryCandidates.handler.partition(":")[0]])
        self.tests: list[tuple[Trial, Example]] = []
        self.results: dict[str, dict[int, Result]] = {}  # by program, then by test
        self.most_lines = _FEWEST_LINES
        self._calls: dict[Call, int] = {}
        self._sent = 0  # how many of those the child has
        self._outcomes: list[Outcome] = []
        self._numbers: dict[bytes, int] = {}
        self._next: dict[tuple[int, ...], Call | Result] = {}  # by a test, then the outcomes of its calls

    def follow(self, call: Call, most: int, with_loading: bool = False) -> list[Step]:
        """The first steps of a call of the program that is loaded."""
        short = msgspec.structs.replace(call, steps=min(call.steps, 5000))
        return self._child.ask(FollowCall(short, most, with_loading), list[Step])

    def lines_run(self, source: str, tests: Iterable[int]) -> set[int]:
        calls = [call for test in tests for call in self._calls_of(test, self.results[source][test].outcomes)]
        if not self._screen.is_slow:
            return {line for lines in self._try([(source, calls)], with_lines=True).lines for line in lines}
        self._reload(source)
        return {step.line for call in calls[:2] for step in self.follow(call, 1000, with_loading=True)}

    def wait_for(self, source: str, tests: Sequence[int]) -> None:
        """One that passes wherever it ends is given longer: right code may run more lines than wrong."""
        results = self.results[source]
        halted = [test for test in tests if results[test].halted]
        if halted and all(results[test].score == 1 for test in tests if test not in halted):
            self.most_lines *= _PATIENCE
            for test in halted:
                del results[test]
                if self.run([(source, [test])])[0][0].score < 1:
                    break
            self.most_lines //= _PATIENCE

    def run(self, wanted: Sequence[tuple[str, Iterable[int]]]) -> list[list[Result]]:
        """Each program's result on each of its tests."""
        paths: dict[str, dict[int, tuple[int, ...]]] = {
            source: {test: (test,) for test in tests if test not in self.results.setdefault(source, {})}
            for source, tests in wanted
        }
        for _ in range(_MOST_CALLS + 1):
            asked: dict[str, dict[int, Call]] = {}
            for source, waiting in paths.items():
                for test, path in waiting.items():
                    if isinstance(step := self._next.get(path) or self._step(path), Call):
                        asked.setdefault(source, {})[test] = step
                        step = self._unfinished(path)
                    self.results[source][test] = step
            if not asked:
                break
            rows = self._rows([(source, list(calls.values())) for source, calls in asked.items()])
            paths = {
                source: {
                    test: (*paths[source][test], number) for test, number in zip(calls, row, strict=False)
                }
                for (source, calls), row in zip(asked.items(), rows, strict=True)
            }
        return [[self.results[source][test] for test in tests] for source, tests in wanted]

    def _unfinished(self, path: tuple[int, ...]) -> Result:
        """What stands if no more outcomes come: the program did not compile, or the calls are too many."""
        return Result(_PASS if len(path) > _MOST_CALLS else _CRASH, path[1:])

    def _step(self, path: tuple[int, ...]) -> Call | Result:
        """After these outcomes, the next call that the property makes, or its verdict."""
        if path not in self._next:
            trial, example = self.tests[path[0]]
            outcomes = [self._outcomes[number] for number in path[1:]]
            known = dict(zip(self._calls_of(path[0], path[1:]), outcomes, strict=True))
            self._screen.budget -= _JUDGING
            try:
                runner = _Known(self.job.sandbox, Load(()), outcomes=known)
                attempt = trial.on(Subject(runner, self._bindings), [example])[0]
            except _UnknownCallError as unknown:
                self._next[path] = unknown.args[0]
            else:
                run_error = attempt.run_error
                line = run_error.line if run_error and run_error.file == self.script.file else 0
                self._next[path] = Result(score(attempt), path[1:], attempt.is_costly, line)
        return self._next[path]

    def _calls_of(self, test: int, outcomes: Sequence[int]) -> list[Call]:
        steps = (self._next[test, *outcomes[:count]] for count in range(len(outcomes)))
        return [step for step in steps if isinstance(step, Call)]

    def _rows(self, programs: Sequence[tuple[str, Sequence[Call]]]) -> list[list[int]]:
        """The numbers of the calls' outcomes. A row may be cut short."""
        if not self._screen.is_slow:
            return self._try(programs).rows
        rows: list[list[int]] = []
        for source, calls in programs:
            rows.append(row := [])
            if self._reload(source):
                self._screen.budget -= _RELOAD + 4 * _CALL * len(calls)
                for outcome in self._child.ask(Batch(list(map(self._shortened, calls))), Replies).outcomes:
                    row.append(self._numbers.setdefault(msgspec.msgpack.encode(outcome), len(self._outcomes)))
                    self._outcomes += [outcome] * (row[-1] == len(self._outcomes))
        return rows

    def _reload(self, source: str) -> bool:
        job = mended(self.job, self.script, source) if self.script.cells else self.job
        if job is None or (not self.script.cells and isinstance(Script("", source).tree, SyntaxError)):
            return False
        load = whole_load(job, self._wanted)
        sources = (
            msgspec.structs.replace(each, text=source)
            if each.file == self.script.file and not each.cells
            else each
            for each in load.sources
        )
        return not self._child.load(msgspec.structs.replace(load, sources=tuple(sources))).serious

    def _shortened(self, call: Call) -> Call:
        """A larger example is given more steps. Only a program that is loaded whole can be loaded afresh."""
        steps = min(call.steps, self.most_lines * (1 + len(call.arguments) // 48))
        return msgspec.structs.replace(call, steps=steps, fresh=call.fresh and self._screen.is_slow)

    def _try(self, programs: Sequence[tuple[str, Sequence[Call]]], *, with_lines: bool = False) -> Tried:
        def number(call: Call) -> int:
            return self._calls.setdefault(self._shortened(call), len(self._calls))

        candidates = [(source, list(map(number, calls))) for source, calls in programs]
        new = list(self._calls)[self._sent :]
        self._sent = len(self._calls)
        tried = self._child.ask(TryCandidates(new, candidates, with_lines), Tried)
        self._outcomes += tried.outcomes
        numbers = [each for row in tried.rows for each in row]
        if len(tried.rows) != len(programs) or not all(0 <= each < len(self._outcomes) for each in numbers):
            raise Stopped("protocol")
        self._screen.budget -= _CHARACTER * max(tried.compiled, 0) + _LINE * max(tried.steps, 0)
        self._screen.budget -= _CALL * (len(numbers) + 3 * len(programs))
        return tried


def score(attempt: Attempt) -> float:
    """Grading takes a tuple for a list, but a fix must give the very one that the reference does."""
    if isinstance(attempt.failure, ReferenceFailedError):
        return _PASS
    if attempt.score < 1:
        return _CRASH if attempt.run_error else _WRONG
    if len(attempt.calls) == len(attempt.reference_calls) == 1:
        own, model = attempt.calls[0].outcome.value, attempt.reference_calls[0].outcome.value
        return _PASS if own == model or not _is_other_sequence(unpack(own), unpack(model)) else _INEXACT
    return _PASS


def _is_other_sequence(actual: Any, expected: Any) -> bool:
    if not (isinstance(actual, list | tuple) and isinstance(expected, list | tuple)):
        return False
    return isinstance(actual, list) != isinstance(expected, list) or any(
        map(_is_other_sequence, actual, expected)
    )
