"""Sifts edits of a program on a few of its criteria's examples, thousands in a second.

The child makes the calls and numbers each distinct outcome. The property is run here, once for each
sequence of outcomes that it is given, so any property can be used and the child learns no expected result.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from grader.checks.base import Check, Job
from grader.checks.function.examples import size, trial_of
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.steps import MOST_STEPS, with_steps
from grader.checks.function.student import loaded
from grader.checks.function.trial import Attempt, Example, ReferenceFailedError, Shown, Subject, Trial
from grader.checks.screen import Screen, mended, whole_load, with_definitions
from grader.model import syntax
from grader.model.values import unpack
from grader.model.verdicts import Verdict
from grader.runtime.candidates import FollowCall, Step, Tried, TryCandidates
from grader.runtime.client import Runner
from grader.runtime.protocol import SCRIPT, Batch, Call, Load, Outcome, Replies
from grader.sandbox import Stopped

_POOL = 36  # examples of each failed criterion: the smallest, and some of the others
_CORE = 6  # failing examples on which progress is measured, and as many passing ones
_FIRST = 3  # failing examples on which an edit must change something
_MOST_ALIKE = 3  # wrong programs with the same outcomes that are worth editing further
_MOST_CALLS = 8  # on one example
_FEWEST_LINES, _MOST_LINES = 320, 20_480  # that a call may run
_FRESH = 100
# What each piece of work takes from the budget, which is in about microseconds.
_CHARACTER, _LINE, _CALL, _EDIT, _JUDGING, _RELOAD = 0.7, 0.4, 12, 14, 200, 800
_CRASH, _WRONG, _INEXACT, _PASS = 0.0, 0.15, 0.6, 1.0


class _Result(NamedTuple):
    score: float
    outcomes: tuple[int, ...] = ()
    halted: bool = False
    line: int = 0  # of a crash


class _UnknownCallError(Exception):
    pass


class _Known(Runner):
    def perform(self, calls: Sequence[Call]) -> None:
        raise _UnknownCallError(calls[0])


class ExampleScreen(Screen):
    """`plans` are all the criteria on one function, class or script."""

    budget: float = 230_000
    batch = 24
    most_edits = 3

    def __init__(
        self, check: Check[Any], job: Job, failed: Mapping[str, Verdict], plans: Sequence[TrialPlan]
    ) -> None:
        super().__init__(check, job, failed)
        self._plans = plans
        self._tests: list[tuple[Trial, Example]] = []
        self._calls: dict[tuple[Call, int], int] = {}  # with the lines that it may run
        self._sent = 0  # how many of those the child has
        self._outcomes: list[Outcome] = []
        self._numbers: dict[bytes, int] = {}
        self._next: dict[tuple[int, ...], Call | _Result] = {}  # by a test, then the outcomes of its calls
        self._results: dict[str, dict[int, _Result]] = {}  # by program, then by test
        self._first: dict[str, list[int]] = {}
        self._steps: dict[str, list[Step]] = {}
        self._alike: Counter[object] = Counter()  # programs by their outcomes
        self._core: list[int] = []
        self._counterexamples: list[int] = []
        self._most_lines = _FEWEST_LINES
        self._shown: dict[str, Shown] = {
            key: job.shared[Shown, key] for key in failed if (Shown, key) in job.shared
        }
        self._as_module = plans[0].spec.imports_program
        self._wanted = tuple(job.exercise.definitions) if self._as_module else ()
        self._references = self.enter_context(ReferenceRunners(job.course, job.exercise, job.sandbox))

    @cached_property
    def _trials(self) -> dict[str, Trial]:
        return {plan.key: trial for plan in self._plans if (trial := trial_of(self._references, plan))}

    def start(self) -> None:
        job, attempts = self.job, [each.attempt for each in self._shown.values()]
        if not attempts:  # the program did not load, or lacks the function
            self.budget = 0
            return
        self._bindings = next(iter(self._shown.values())).bindings
        calls = [record.call for each in attempts for record in each.calls]
        is_plain = not any(call.function == SCRIPT or call.is_class or call.fresh for call in calls)
        self.is_slow = not is_plain or self.script is not job.scripts[0]
        self._child = self.child(self._wanted, [TryCandidates.handler.partition(":")[0]])
        self._begin()

    def _begin(self) -> None:
        # The steps are followed first: later the child has seen hidden examples, which it could keep.
        for key, shown in self._shown.items():
            if not self.job.exercise.criteria[key].hidden:
                call = shown.attempt.calls[-1].call
                request = FollowCall(msgspec.structs.replace(call, steps=min(call.steps, 5000)), MOST_STEPS)
                self._steps[key] = self._child.ask(request, list[Step])
        called = {record.function for each in self._shown.values() for record in each.attempt.calls}
        if any(
            name != each.signature.name or each.order
            for name, each in self._bindings.items()
            if name in called
        ):
            self.budget = 0  # the mended file would not answer to the published names
            return
        self._tests = [(self._trials[key], shown.attempt.example) for key, shown in self._shown.items()]
        ends = not any(each.attempt.is_costly for each in self._shown.values())
        source, shown_tests = self.script.source, range(len(self._tests))
        while (
            ends
            and self._most_lines < _MOST_LINES
            and any(r.halted for r in self._run([(source, shown_tests)])[0])
        ):
            self._most_lines *= 4
            self._results.clear()
        for key, trial in self._trials.items():
            examples = sorted(trial.examples, key=size)
            half = _POOL // 2 if key in self.failed and not self.is_slow else 4
            spread = examples[half :: max(1, len(examples) // half)]
            self._tests += [(trial, example) for example in examples[:half] + spread[:half]]
        results = self._run([(source, range(len(self._tests)))])[0]
        usable = [test for test, result in enumerate(results) if not (ends and result.halted)]
        failing = _varied([test for test in usable if results[test].score < 1], results, _CORE)
        passing = [test for test in usable if results[test].score == 1]
        self._core = failing + passing[:: max(1, len(passing) // _CORE)][:_CORE]
        self._find_models()
        if not failing:
            self.budget = 0
        if not any(plan.reference and plan.source.count for plan in self._plans):
            self.most_edits = 2 if min(len(each.examples) for each in self._trials.values()) >= 30 else 1

    def _find_models(self) -> None:
        plan, exercise = self._plans[0], self.job.exercise
        if plan.reference is None:
            return
        if (definition := exercise.definitions.get(name := plan.spec.target(exercise) or "")) is None:
            self.model = next(iter(plan.reference.files.values())) if plan.reference.script else ""
            return
        module, _, wanted = str(definition.reference).rpartition(".")
        for node in ast.parse(plan.reference.files.get(module.replace(".", "/") + ".py", "")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == wanted:
                self.model = ast.unparse(node)
                methods = {
                    each.name: ast.unparse(each) for each in node.body if isinstance(each, ast.FunctionDef)
                }
                self.models = methods if isinstance(node, ast.ClassDef) else {name: self.model}

    # What the search asks

    def focus(self, source: str) -> float:
        self._run([(source, self._core)])
        results = self._results[source]
        tests = [test for test in (*self._core, *self._counterexamples) if test in results]
        self._first[source] = _varied([test for test in tests if results[test].score < 1], results, _FIRST)
        return self._measure(source)

    def suspects(self, source: str) -> Mapping[int, float]:
        """The lines that a failing example runs. One that crashes comes first."""
        if self.script is not self.job.scripts[0]:
            return super().suspects(source)
        results = self._results[source]
        first = list(dict.fromkeys([*self._first[source], *(t for t in self._core if results[t].score < 1)]))
        calls = [call for test in first for call in self._calls_of(test, results[test].outcomes)]
        if not self.is_slow:
            ran = {line for lines in self._try([(source, calls)], with_lines=True).lines for line in lines}
        else:
            self._reload(source)
            requests = (FollowCall(self._shortened(call), 1000) for call in calls[:1])
            ran = {step.line for request in requests for step in self._child.ask(request, list[Step])}
        crashes = {results[test].line for test in first} - {0}
        body = syntax.parse(source, self.script.file).body
        constants = (node.lineno for node in body if isinstance(node, ast.Assign))
        ran = with_definitions(source, ran)
        usual = 0.25 if crashes else 0.0
        return dict.fromkeys(constants, 0.6) | dict.fromkeys(ran, usual) | dict.fromkeys(crashes, 0.0)

    def listed(self, lines: int, edits: int) -> None:
        self.budget -= _EDIT * (edits + 4 * lines)

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        found: dict[str, float] = {}
        better = []
        firsts = self._run([(source, self._first[base]) for base, source in programs])
        for (base, source), results in zip(programs, firsts, strict=True):
            pairs = [
                (now, self._results[base][test])
                for now, test in zip(results, self._first[base], strict=False)
            ]
            if any(now.score > before.score for now, before in pairs):
                better.append(source)
            elif any(now.outcomes != before.outcomes for now, before in pairs):
                found[source] = 0.0
        cores = self._run([(source, self._core) for source in better])
        passing = [
            source for source, core in zip(better, cores, strict=True) if all(r.score == 1 for r in core)
        ]
        for source in passing:
            for tests in (self._counterexamples, range(len(self._tests))):
                results = self._run([(source, tests)])[0]
                wrong = [t for t, r in zip(tests, results, strict=True) if r.score < 1 and not r.halted]
                self._counterexamples += [test for test in wrong[:1] if test not in self._counterexamples]
                if wrong:
                    break
        for source, core in zip(better, cores, strict=True):
            self._alike[behaviour := tuple(each.outcomes for each in core)] += 1
            if (share := self._measure(source)) == 1 or self._alike[behaviour] <= _MOST_ALIKE:
                found[source] = share
        return [found.get(source) for _, source in programs]

    def _measure(self, source: str) -> float:
        results = self._results[source]
        share = sum(results[test].score for test in self._core) / len(self._core)
        refuted = any(results[test].score < 1 for test in self._counterexamples if test in results)
        return 0.97 if share == 1 and refuted else share

    def holds(self, job: Job) -> bool:
        """In a child of its own, which no other candidate has touched."""
        with loaded(job, as_module=self._as_module) as student:
            crashes = (each for each in student.loaded.forgiven if each.kind == "raised")
            if student.loaded.serious or any(each.error != "SystemExit" for each in crashes):
                return False  # grading overlooks a crash among the student's own trials, but Python does not
            for trial in self._thorough():
                self.budget -= _JUDGING * len(trial.examples) / 4
                for examples in (trial.examples[:30], trial.examples[30:]):
                    attempts = trial.on(student.subject, examples)
                    if wrong := next((each for each in attempts if _score(each) < 1), None):
                        self._counterexamples.append(len(self._tests))
                        self._tests.append((trial, wrong.example))
                        return False
        return True

    def _thorough(self) -> Iterator[Trial]:
        """Examples that no criterion has, where they can be drawn, and then the criteria's own."""
        for plan in self._plans:
            if plan.key in self.failed and plan.reference and plan.source.count:
                fresh = replace(
                    plan,
                    key=f"{plan.key} (fresh)",
                    spec=plan.spec.model_copy(update={"hidden": True}),  # so that it draws from its own seed
                    source=replace(plan.source, cases=(), count=min(_FRESH, 4 * plan.source.count)),
                    twins=[plan],
                    checks_results=False,
                )
                yield from filter(None, [trial_of(self._references, fresh)])
        yield from (trial for key, trial in self._trials.items() if key in self.failed)

    def explained(self, key: str) -> Verdict:
        if not (steps := self._steps.get(key)):
            return self.failed[key]
        return with_steps(self.failed[key], self.job.scripts[0], self._shown[key].attempt, steps)

    # Running and judging

    def _run(self, wanted: Sequence[tuple[str, Iterable[int]]]) -> list[list[_Result]]:
        """Each program's result on each of its tests."""
        paths: dict[str, dict[int, tuple[int, ...]]] = {
            source: {test: (test,) for test in tests if test not in self._results.setdefault(source, {})}
            for source, tests in wanted
        }
        for _ in range(_MOST_CALLS + 1):
            asked: dict[str, dict[int, Call]] = {}
            for source, waiting in paths.items():
                for test, path in waiting.items():
                    if isinstance(step := self._step(path), Call):
                        asked.setdefault(source, {})[test] = step
                    self._results[source][test] = (
                        _Result(_CRASH, halted=True) if isinstance(step, Call) else step
                    )
            if not asked:
                break
            rows = self._rows([(source, list(calls.values())) for source, calls in asked.items()])
            paths = {
                source: {
                    test: (*paths[source][test], number) for test, number in zip(calls, row, strict=False)
                }
                for (source, calls), row in zip(asked.items(), rows, strict=True)
            }
        return [[self._results[source][test] for test in tests] for source, tests in wanted]

    def _step(self, path: tuple[int, ...]) -> Call | _Result:
        """After these outcomes, the next call that the property makes, or its verdict."""
        if path not in self._next:
            trial, example = self._tests[path[0]]
            outcomes = [self._outcomes[number] for number in path[1:]]
            known = dict(zip(self._calls_of(path[0], path[1:]), outcomes, strict=True))
            self.budget -= _JUDGING
            try:
                runner = _Known(self.job.sandbox, Load(()), outcomes=known)
                attempt = trial.on(Subject(runner, self._bindings), [example])[0]
            except _UnknownCallError as unknown:
                self._next[path] = unknown.args[0]
            else:
                run_error = attempt.run_error
                line = run_error.line if run_error and run_error.file == self.script.file else 0
                self._next[path] = _Result(_score(attempt), path[1:], attempt.is_costly, line)
        return self._next[path]

    def _calls_of(self, test: int, outcomes: Sequence[int]) -> list[Call]:
        steps = (self._next[test, *outcomes[:count]] for count in range(len(outcomes)))
        return [step for step in steps if isinstance(step, Call)]

    def _rows(self, programs: Sequence[tuple[str, Sequence[Call]]]) -> list[list[int]]:
        """The numbers of the calls' outcomes. A row may be cut short."""
        if not self.is_slow:
            return self._try(programs).rows
        rows: list[list[int]] = []
        for source, calls in programs:
            rows.append(row := [])
            if self._reload(source):
                self.budget -= _RELOAD + 4 * _CALL * len(calls)
                for outcome in self._child.ask(Batch(list(map(self._shortened, calls))), Replies).outcomes:
                    row.append(self._numbers.setdefault(msgspec.msgpack.encode(outcome), len(self._outcomes)))
                    self._outcomes += [outcome] * (row[-1] == len(self._outcomes))
        return rows

    def _reload(self, source: str) -> bool:
        job = mended(self.job, self.script, source)
        return bool(job and not self._child.load(whole_load(job, self._wanted)).serious)

    def _shortened(self, call: Call) -> Call:
        return msgspec.structs.replace(call, steps=min(call.steps, self._most_lines))

    def _try(self, programs: Sequence[tuple[str, Sequence[Call]]], *, with_lines: bool = False) -> Tried:
        def number(call: Call) -> int:
            return self._calls.setdefault((call, self._most_lines), len(self._calls))

        candidates = [(source, list(map(number, calls))) for source, calls in programs]
        new = [msgspec.structs.replace(call, steps=lines) for call, lines in list(self._calls)[self._sent :]]
        self._sent = len(self._calls)
        tried = self._child.ask(TryCandidates(new, candidates, with_lines), Tried)
        self._outcomes += tried.outcomes
        numbers = [each for row in tried.rows for each in row]
        if len(tried.rows) != len(programs) or not all(0 <= each < len(self._outcomes) for each in numbers):
            raise Stopped("protocol")
        self.budget -= _CHARACTER * max(tried.compiled, 0) + _LINE * max(tried.steps, 0)
        self.budget -= _CALL * (len(numbers) + 3 * len(programs))
        return tried


def _score(attempt: Attempt) -> float:
    """Grading takes a tuple for a list, but a fix must give the very kind that the reference does."""
    if isinstance(attempt.failure, ReferenceFailedError):
        return _PASS
    if attempt.score < 1:
        return _CRASH if attempt.run_error else _WRONG
    pairs = zip(attempt.calls, attempt.reference_calls, strict=False)
    results = ((own.outcome, model.outcome) for own, model in pairs if own.call == model.call)
    is_exact = all(
        own.kind == model.kind
        and (own.value == model.value or _is_alike(unpack(own.value), unpack(model.value)))
        for own, model in results
        if model.value is not None
    )
    return _PASS if is_exact else _INEXACT


def _is_alike(actual: Any, expected: Any) -> bool:
    if not isinstance(expected, list | tuple | set):
        return True
    return type(actual) is type(expected) and all(map(_is_alike, actual, expected))


def _varied(tests: Sequence[int], results: Sequence[_Result] | Mapping[int, _Result], most: int) -> list[int]:
    """One for each way of failing, then some of the others, the smallest first."""
    ways = {(results[test].score, results[test].line): test for test in reversed(tests)}
    spread = tests[:: max(1, len(tests) // most)]
    return list(dict.fromkeys([*sorted(ways.values()), *spread]))[:most]
