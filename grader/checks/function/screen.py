"""Sifts edits of a function, a class or a script on a few of its criteria's examples."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from grader.checks.base import Check, Job
from grader.checks.function.examples import size, trial_of
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.replay import Replay, Result, score
from grader.checks.function.steps import MOST_STEPS, with_steps
from grader.checks.function.student import loaded
from grader.checks.function.trial import Shown, Trial
from grader.checks.screen import Screen, with_definitions
from grader.model import syntax
from grader.model.verdicts import Verdict
from grader.runtime.candidates import Step
from grader.runtime.protocol import SCRIPT

_POOL = 36  # examples of each failed criterion: the smallest, and some of the others
_CORE = 6  # failing examples on which progress is measured, and as many passing ones
_FIRST = 3  # failing examples on which an edit must change something
_MOST_ALIKE = 3  # wrong programs with the same outcomes that are worth editing further
_MOST_LINES = 20_480  # that a call may be allowed to run
_FRESH = 100
_FRESH_EXAMPLE = 50  # what trying one takes from the budget


class ExampleScreen(Screen):
    """`plans` are all the criteria on one function, class or script."""

    budget: float = 420_000
    batch = 24
    most_edits = 3

    def __init__(
        self, check: Check[Any], job: Job, failed: Mapping[str, Verdict], plans: Sequence[TrialPlan]
    ) -> None:
        super().__init__(check, job, failed)
        self._plans = plans
        self._first: dict[str, list[int]] = {}
        self._steps: dict[str, list[Step]] = {}
        self._alike: Counter[object] = Counter()  # programs by their outcomes
        self._core: list[int] = []
        self._counterexamples: list[int] = []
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
        if any(each.is_costly and each.run_error and each.run_error.kind != "steps" for each in attempts):
            self.budget = 0  # it met a limit that is not counted, and so would each edit
            return
        bindings = next(iter(self._shown.values())).bindings
        calls = [record.call for each in attempts for record in each.calls]
        is_plain = not any(call.function == SCRIPT or call.is_class or call.prints for call in calls)
        self.is_slow = not is_plain or self.script is not job.scripts[0]
        self._replay = Replay(self, self._wanted, bindings)
        # Trace the steps first: later the child will have seen hidden examples, which it could keep.
        for key, shown in self._shown.items():
            if not job.exercise.criteria[key].hidden:
                self._steps[key] = self._replay.follow(shown.attempt.calls[-1].call, MOST_STEPS)
        called = {
            record.function: bindings.get(record.function) for each in attempts for record in each.calls
        }
        if any(each and (name != each.signature.name or each.order) for name, each in called.items()):
            self.budget = 0  # the mended file would not answer to the published names
        else:
            self._choose_tests()
            self._find_models(called)

    def _choose_tests(self) -> None:
        self._replay.tests = [
            (self._trials[key], shown.attempt.example) for key, shown in self._shown.items()
        ]
        ends = not any(each.attempt.is_costly for each in self._shown.values())
        source, shown_tests = self.script.source, range(len(self._replay.tests))
        while (
            ends
            and self._replay.most_lines < _MOST_LINES
            and any(r.halted for r in self._replay.run([(source, shown_tests)])[0])
        ):
            self._replay.most_lines *= 4
            self._replay.results.clear()
        for key, trial in self._trials.items():
            examples = sorted(trial.examples, key=size)
            half = _POOL // 2 if key in self.failed and not self.is_slow else 4
            spread = examples[half :: max(1, len(examples) // half)]
            self._replay.tests += [(trial, example) for example in examples[:half] + spread[:half]]
        results = self._replay.run([(source, range(len(self._replay.tests)))])[0]
        usable = [test for test, result in enumerate(results) if not (ends and result.halted)]
        failing = _varied([test for test in usable if results[test].score < 1], results, _CORE)
        passing = [test for test in usable if results[test].score == 1]
        self._core = failing + passing[:: max(1, len(passing) // _CORE)][:_CORE]
        if not failing:
            self.budget = 0
        if not any(plan.reference and plan.source.count for plan in self._plans):
            self.most_edits = 2 if min(len(each.examples) for each in self._trials.values()) >= 30 else 1

    def _find_models(self, called: Iterable[str]) -> None:
        plan, exercise = self._plans[0], self.job.exercise
        if plan.reference is None:
            return
        if plan.reference.script:
            self.model = next(iter(plan.reference.files.values()))
        for name in called:
            dotted = exercise.definitions[name].reference if name in exercise.definitions else None
            module, _, wanted = str(dotted).rpartition(".")
            for node in ast.parse(plan.reference.files.get(module.replace(".", "/") + ".py", "")).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == wanted:
                    self.model += (text := ast.unparse(node)) + "\n"
                    methods = {
                        each.name: ast.unparse(each)
                        for each in node.body
                        if isinstance(each, ast.FunctionDef)
                    }
                    self.models |= methods if isinstance(node, ast.ClassDef) else {name: text}

    # What the search asks

    def focus(self, source: str) -> float:
        self._replay.run([(source, self._core)])
        results = self._replay.results[source]
        tests = [test for test in (*self._core, *self._counterexamples) if test in results]
        self._first[source] = _varied([test for test in tests if results[test].score < 1], results, _FIRST)
        return self._measure(source)

    def suspects(self, source: str) -> Mapping[int, float]:
        """The lines that a failing example runs. One that crashes comes first."""
        if self.script is not self.job.scripts[0]:
            return super().suspects(source)
        results = self._replay.results[source]
        first = list(dict.fromkeys([*self._first[source], *(t for t in self._core if results[t].score < 1)]))
        ran = with_definitions(source, self._replay.lines_run(source, first))
        crashes = {results[test].line for test in first} - {0}
        body = syntax.parse(source, self.script.file).body
        constants = (node.lineno for node in body if isinstance(node, ast.Assign))
        usual = 0.25 if crashes else 0.0
        return dict.fromkeys(constants, 0.6) | dict.fromkeys(ran, usual) | dict.fromkeys(crashes, 0.0)

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        found: dict[str, float] = {}
        better = []
        firsts = self._replay.run([(source, self._first[base]) for base, source in programs])
        for (base, source), results in zip(programs, firsts, strict=True):
            pairs = [
                (now, self._replay.results[base][test])
                for now, test in zip(results, self._first[base], strict=False)
            ]
            if any(now.score > before.score for now, before in pairs):
                better.append(source)
            elif any(now.outcomes != before.outcomes for now, before in pairs):
                found[source] = 0.0
        self._replay.run([(source, self._core) for source in better])
        for source in better:
            self._replay.wait_for(source, self._core)
        cores = self._replay.run([(source, self._core) for source in better])
        passing = [
            source for source, core in zip(better, cores, strict=True) if all(r.score == 1 for r in core)
        ]
        for source in passing:
            for tests in (self._counterexamples, range(len(self._replay.tests))):
                results = self._replay.run([(source, tests)])[0]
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
        results = self._replay.results[source]
        share = sum(results[test].score for test in self._core) / len(self._core)
        refuted = any(results[test].score < 1 for test in self._counterexamples if test in results)
        return 0.97 if share == 1 and refuted else share

    def holds(self, job: Job) -> bool:
        """Tries a fix on more examples, in a new child that no other candidate has touched."""
        with loaded(job, as_module=self._as_module) as student:
            crashes = (each for each in student.loaded.forgiven if each.kind == "raised")
            if student.loaded.serious or any(each.error != "SystemExit" for each in crashes):
                return False  # grading overlooks a crash among the student's own trials, but Python does not
            for trial in self._thorough():
                self.budget -= _FRESH_EXAMPLE * len(trial.examples)
                for examples in (trial.examples[:30], trial.examples[30:]):
                    attempts = trial.on(student.subject, examples)
                    if wrong := next((each for each in attempts if score(each) < 1), None):
                        self._counterexamples.append(len(self._replay.tests))
                        self._replay.tests.append((trial, wrong.example))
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


def screens(
    check: Check[Any], job: Job, failed: Mapping[str, Verdict], plans: Sequence[TrialPlan]
) -> Iterator[Screen]:
    """Criteria that failed in calling one same function are mended together. They share out one budget."""
    groups: list[tuple[set[str | None], set[str]]] = []  # functions, and the keys of failed criteria
    for plan in (each for each in plans if each.key in failed):
        shown: Shown | None = job.shared.get((Shown, plan.key))
        called = {record.function for record in shown.attempt.calls} if shown else set()
        functions: set[str | None] = {*called, *filter(None, [plan.spec.target(job.exercise)])} or {None}
        keys = {plan.key}
        for group in [each for each in groups if each[0] & functions]:
            groups.remove(group)
            functions, keys = functions | group[0], keys | group[1]
        groups.append((functions, keys))
    for functions, keys in groups:
        own = [
            each for each in plans if each.key in keys or each.spec.target(job.exercise) in functions - {None}
        ]
        screen = ExampleScreen(check, job, {key: each for key, each in failed.items() if key in keys}, own)
        screen.budget /= len(groups) ** 0.75
        yield screen


def _varied(tests: Sequence[int], results: Sequence[Result] | Mapping[int, Result], most: int) -> list[int]:
    """A varied sample of the tests: one for each way of failing, then some of the others, the
    smallest first.
    """
    ways = {(results[test].score, results[test].line): test for test in reversed(tests)}
    spread = tests[:: max(1, len(tests) // most)]
    return list(dict.fromkeys([*sorted(ways.values()), *spread]))[:most]
