"""Screens edits of a program by a quick run of its suite. If that cannot reproduce the failure, each edit is
graded.
"""

from collections.abc import Mapping, Sequence
from math import inf
from pathlib import PurePosixPath

from grader.checks.edits import Edit
from grader.checks.screen import Screen, with_definitions
from grader.checks.tests.spec import TestsCriterion
from grader.checks.tests.suite import suite_at
from grader.model.text import decode
from grader.runtime.suite.protocol import TestResult
from grader.runtime.suite.rehearsal import Rehearse, Rehearsed
from grader.sandbox import Stopped

_BUDGET = 120_000  # in about microseconds, as is what each piece of work takes from it
_CHARACTER, _LINE, _TEST, _LOAD = 0.5, 0.4, 60, 300
_FIRST = 3  # failed tests, one of which an edit must mend
# A suite has no fresh examples to expose an accidental pass, so only fewer and likelier edits are tried.
_DEAREST, _ENOUGH_FOR_TWO = 2.05, 6


class SuiteScreen(Screen):
    def start(self) -> None:
        super().start()
        job = self.job
        specs = {key: each for key, each in job.exercise.criteria.items() if isinstance(each, TestsCriterion)}
        suite = specs[next(iter(self.failed))].suite
        tests: list[TestResult] = [
            test
            for key in specs
            if specs[key].suite == suite
            for test in job.shared.get((TestResult, key), ())
        ]
        self._passed: dict[str, set[str]] = {}
        self.most_edits = 2 if len(tests) >= _ENOUGH_FOR_TWO else 1
        if not tests or self.script is not job.scripts[0] or self.script.cells:
            return
        self._suite = decode(suite_at(job.course, job.exercise, suite).source, is_python=True) or ""
        preload = [Rehearse.handler.partition(":")[0], *["pytest"] * ("pytest" in self._suite)]
        self._child = self.child((), preload)
        names = {test.name.partition("[")[0]: None for test in tests if test.outcome != "skip"}
        failed = {test.name.partition("[")[0] for test in tests if test.outcome == "fail"}
        slow_budget, rehearsed = (
            self.budget,
            self._rehearse([(self.script.source, [], list(names))], with_lines=True),
        )
        passed = set(rehearsed.passed[0])
        self._tests = [
            name for name in names if (name in failed) != (name in passed) and name not in rehearsed.unfit
        ]
        self.budget = slow_budget
        if failed.intersection(self._tests):
            self._passed[self.script.source] = passed.intersection(self._tests)
            self.budget, self.batch, self.is_slow = _BUDGET, 8, False

    def focus(self, source: str) -> float:
        return super().focus(source) if self.is_slow else len(self._passed[source]) / len(self._tests)

    def suspects(self, source: str) -> Mapping[int, float]:
        """Among the lines that a failed test runs, those that the verdict points to come first."""
        costs = super().suspects(source)
        if self.is_slow:
            return costs
        ran = set(self._rehearse([(source, [], self._failing(source))], with_lines=True).lines)
        ran = with_definitions(source, ran)
        return {line: min(cost, 0.3) for line, cost in costs.items() if line in ran or not ran}

    def cost(self, edit: Edit, suspicion: float) -> float:
        return edit.cost + suspicion if edit.cost <= _DEAREST else inf

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        if self.is_slow:
            return super().progress(programs)
        firsts = [(source, self._failing(base)) for base, source in programs]
        asked = [(source, first, [t for t in self._tests if t not in first]) for source, first in firsts]
        for (_, source), passed in zip(programs, self._rehearse(asked).passed, strict=True):
            self._passed[source] = set(passed).intersection(self._tests)
        return [self.focus(source) or None for _, source in programs]

    def _failing(self, source: str) -> list[str]:
        return [test for test in self._tests if test not in self._passed[source]][:_FIRST]

    def _rehearse(
        self, asked: list[tuple[str, list[str], list[str]]], *, with_lines: bool = False
    ) -> Rehearsed:
        module = PurePosixPath(str(self.job.exercise.program)).stem
        reply = self._child.ask(Rehearse(self._suite, module, asked, with_lines), Rehearsed)
        if len(reply.passed) != len(asked):
            raise Stopped("protocol")
        self.budget -= sum(_LOAD + _CHARACTER * len(source) for source, _, _ in asked)
        self.budget -= _LINE * max(reply.steps, 0) + _TEST * max(reply.tests, 0)
        return reply
