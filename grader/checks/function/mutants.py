"""Makes and runs the reference's mutants, which are copies of it with one small edit each.

A student's bug is often just such an edit, so examples that no mutant passes miss few bugs.
"""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import zip_longest
from math import inf

import msgspec
from msgspec.structs import replace

from grader.checks.edits import RULES, Edit, SourceText, code_nodes, conditions, edits
from grader.checks.function.equivalents import Equivalents, has_constant_column, has_inexact_float
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.ties import shows_tie, with_other_ties
from grader.checks.function.trial import Attempt, Example, PropertyFailed, Subject, Trial, as_json
from grader.checks.programs import CourseProgram
from grader.model.values import unpack
from grader.runtime.client import Runner
from grader.runtime.protocol import SCRIPT, Call, Outcome

MOST_MUTANTS = 100  # for one criterion
# A mutant gets ten times the smallest of these budgets that the reference fits in, so that an endless one
# stops early.
_STEP_BUDGETS = (300, 3000)
# Costs, in units of one simple call. The first is the most that a criterion's examples may cost for mutants
# to be tried at all. The second is the most that all the surviving mutants may cost together.
_MOST_WEIGHT, _SURVIVORS_WEIGHT = 2000, 10_000
_MUTANT_SECONDS = 1.2  # for a mutant that steps cannot stop in time, such as one that keeps squaring a number
_MOST_WITNESSES = 5  # failing examples kept per mutant, since some may prove unfair


@dataclass(frozen=True)
class Mutant:
    file: str  # its name in the sandbox
    path: str  # its path in the course
    edit: Edit

    @property
    def id(self) -> str:
        return f"{self.path}:{self.edit.start}:{self.edit.end}:{self.edit.new}"

    def distance(self, other: "Mutant") -> float:
        return abs(self.edit.start - other.edit.start) if self.file == other.file else inf


class ReferenceCode:
    """The parts of the reference that can be reached from some entry points."""

    def __init__(self, reference: CourseProgram, entry_points: Collection[str]) -> None:
        self.program = reference
        self._parts = _reached(reference, entry_points)
        self.equivalents = Equivalents(reference, self._parts)

    def mutants(self) -> list[Mutant]:
        """Its mutants. If there are too many, a sample spread evenly over the code."""
        every = [
            Mutant(file, file if "/" in file else self.program.script, edit)
            for file, parts in self._parts.items()
            for edit in edits(self.program.files[file], parts, (*RULES, _branch_traps))
        ]
        kept = min(len(every), MOST_MUTANTS)
        return [every[place * len(every) // kept] for place in range(kept)]

    def constants(self) -> set[float]:
        nodes = (node for parts in self._parts.values() for part in parts for node in code_nodes(part))
        values = (node.value for node in nodes if isinstance(node, ast.Constant))
        return {value for value in values if isinstance(value, int | float) and abs(value) < 10**15}


def _reached(reference: CourseProgram, entry_points: Collection[str]) -> dict[str, list[ast.stmt]]:
    """The reachable statements, by file: a script's own, then each definition that a reached
    part mentions.
    """
    script = next(iter(reference.files)) if SCRIPT in entry_points else None
    parts = [
        (file, part)
        for file, text in reference.files.items()
        if file == script or file.startswith("reference/")
        for statement in ast.parse(text).body
        for part in (statement.body if isinstance(statement, ast.ClassDef) else [statement])
    ]
    names, reached = set(entry_points), set[int]()
    while found := [
        index
        for index, (file, part) in enumerate(parts)
        if index not in reached and (file == script or not names.isdisjoint(_defined(part)))
    ]:
        reached.update(found)
        for node in (node for index in found for node in ast.walk(parts[index][1])):
            if isinstance(node, ast.Name | ast.Attribute):
                names.add(node.id if isinstance(node, ast.Name) else node.attr)
    by_file: dict[str, list[ast.stmt]] = {}
    for file, part in (parts[index] for index in sorted(reached)):
        by_file.setdefault(file, []).append(part)
    return by_file


def _defined(part: ast.stmt) -> list[str]:
    match part:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return [name]
    return []


def _branch_traps(node: ast.AST, text: SourceText) -> Iterator[Edit]:
    """Edits that crash on one branch, so that the examples cover even a branch that changes no result."""
    for test in conditions(node):
        yield text.replace("if-true", test, f"({text.of(test)}) and 1 / 0")
        yield text.replace("if-false", test, f"({text.of(test)}) or 1 / 0")


class MutantTester:
    """Tries edited copies of the reference against one criterion."""

    def __init__(self, references: ReferenceRunners, plan: TrialPlan, passed: Sequence[Attempt]) -> None:
        """`passed` are the reference's attempts on the examples known so far."""
        assert plan.reference
        called = {record.function for attempt in passed for record in attempt.calls}
        self.code = ReferenceCode(
            plan.reference, {name for each in called for name in plan.entry_points[each]}
        )
        self._references, self._scale = references, plan.spec.scale
        # Later jobs have no use for the reference's results on candidate examples, so those are not kept.
        reference = references.scratch_subject(plan.reference)
        self._trial = Trial(plan.holds, plan.functions, reference, [each.example for each in passed])

    @cached_property
    def _needed_steps(self) -> int | None:
        for steps in _STEP_BUDGETS:
            trial = self._with_steps(partial(min, steps))
            if all(attempt.score == 1 for attempt in trial.run(trial.reference)):
                return steps
        return None

    @property
    def is_quick(self) -> bool:
        return self._needed_steps is not None

    @cached_property
    def _mutants_trial(self) -> Trial:
        return self._with_steps(lambda allowed: min(allowed, 10 * (self._needed_steps or allowed)))

    def _with_steps(self, steps: Callable[[int], int]) -> Trial:
        functions = {
            name: replace(each, steps=steps(each.steps)) for name, each in self._trial.functions.items()
        }
        return replace(self._trial, functions=functions)

    def rehearse(self, examples: Sequence[Example]) -> list[Attempt]:
        """Runs the reference on these examples, and returns the attempts that it passes within the mutants'
        budget.
        """
        return _passed(self._mutants_trial, self._trial.reference, examples)

    def weight(self, attempts: Sequence[Attempt]) -> int:
        """Roughly what these attempts cost, in units of one call with a small argument and few steps."""
        records = [record for attempt in attempts for record in attempt.calls]
        sent = sum(len(msgspec.json.encode((record.call, record.outcome))) for record in records)
        files = sum(record.call.arguments.count(b'{"file":') for record in records)
        return len(records) * (self._needed_steps or 10**6) // _STEP_BUDGETS[0] + sent // 150 + 20 * files

    def known(self, examples: Sequence[Example]) -> list[Attempt] | None:
        """The reference's attempts on the criterion's examples. None if they are too costly to repeat on
        mutants.
        """
        attempts = self.rehearse(examples) if self.is_quick else None
        return attempts if attempts and self.weight(attempts) <= _MOST_WEIGHT else None

    def sift(self, mutants: Iterable[Mutant], known: Sequence[Attempt]) -> dict[Mutant, list[Example]]:
        """The `witnesses` of each mutant. It stops early if there are many survivors, since each runs on
        every example.
        """
        fates, allowed = {}, _SURVIVORS_WEIGHT // self.weight(known)
        for mutant in mutants:
            fates[mutant] = self.witnesses(mutant, known)
            if not (allowed := allowed - (not fates[mutant])):
                break
        return fates

    def witnesses(self, mutant: Mutant, rehearsed: Sequence[Attempt]) -> list[Example]:
        """The first few examples on which the mutant fails. Only calls whose outcome differs from the
        reference's are judged.
        """
        program = self.code.program
        subject = self._references.edited_subject(
            program, {mutant.file: mutant.edit.apply(program.files[mutant.file])}, _MUTANT_SECONDS
        )
        for start, stop in ((0, 2), (2, 20), (20, 200), (200, None)):
            attempts = rehearsed[start:stop]
            outcomes = _replay(subject.runner, [record.call for each in attempts for record in each.calls])
            suspects = [
                each.example
                for each in attempts
                if any(outcomes.get(record.call) != record.outcome for record in each.calls)
            ]
            if failed := [
                each.example for each in self._mutants_trial.on(subject, suspects) if each.score < 1
            ]:
                return failed[:_MOST_WITNESSES]
        return []

    def fair(self, examples: Sequence[Example]) -> list[Example]:
        """The examples that the reference passes however its floats are rounded."""
        slacks = self.slacks(examples)
        return [each for each in examples if not slacks[as_json(each)]]

    def slacks(self, examples: Sequence[Example]) -> dict[bytes, float]:
        """For each example, how far other rounding errors take the reference's result, from 0 to 1.

        On a tie, such as `0.1 + 0.2 > 0.3` or half a cent, two right programs may disagree because of the
        order of their operations.
        """
        kept = [attempt.example for attempt in _passed(self._trial, self._trial.reference, examples)]
        slacks = dict.fromkeys(map(as_json, examples), 1.0) | dict.fromkeys(map(as_json, kept), 0.0)
        for each in kept if self.code.equivalents.makes_floats else ():
            if any(has_constant_column(unpack(argument, lists=True)) for argument in each.values()):
                slacks[as_json(each)] = 1.0
        for is_inexact in (False, True):
            alike = [each for each in kept if has_inexact_float(each) is is_inexact]
            for files in self.code.equivalents.rounded_otherwise(is_inexact, self._scale) if alike else ():
                attempts = _attempts(self._patient_trial, self._edited(files), alike)
                for example, attempt in zip_longest(alike, attempts):
                    if not attempt or attempt.score < 1:
                        failure, text = attempt and attempt.failure, as_json(example)
                        slacks[text] = max(slacks[text], getattr(failure, "gap", 1.0))
        return slacks

    def ties(self, examples: Sequence[Example]) -> set[bytes]:
        """The examples whose result depends on how a tie is broken."""
        copies = map(self._edited, with_other_ties(self.code.equivalents, self._scale))
        attempts = (each for copy in copies for each in self._patient_trial.on(copy, examples))
        return {as_json(each.example) for each in attempts if shows_tie(each)}

    def by_luck(self, examples: Sequence[Example]) -> Iterator[tuple[str, Attempt]]:
        """The attempts that the reference fails with other luck, each with the kind of luck."""
        takes_sets = any(b'set":' in as_json(each) for each in examples)
        for kind, files in self.code.equivalents.with_other_luck(takes_sets):
            attempts = self._patient_trial.on(self._edited(files), examples)
            yield from ((kind, each) for each in attempts if isinstance(each.failure, PropertyFailed))

    @property
    def _patient_trial(self) -> Trial:
        return self._with_steps(lambda allowed: 50 * allowed)  # each nudge is a call, and so a step

    def _edited(self, files: Mapping[str, str]) -> Subject:
        return self._references.edited_subject(self.code.program, files)


def _replay(runner: Runner, calls: Sequence[Call]) -> Mapping[Call, Outcome]:
    """Makes the calls, up to the first that hits a limit."""
    while waiting := [call for call in calls if call not in runner.outcomes]:
        runner.perform(waiting)
        last = (each.lines[-1] if each.lines else each for each in runner.outcomes.values())
        if any(each.run_error and each.run_error.costly for each in last):
            break
    return runner.outcomes


def _passed(trial: Trial, subject: Subject, examples: Sequence[Example]) -> list[Attempt]:
    return [attempt for attempt in _attempts(trial, subject, examples) if attempt.score == 1]


def _attempts(trial: Trial, subject: Subject, examples: Sequence[Example]) -> list[Attempt]:
    """It gives up after three examples have hit a limit."""
    attempts: list[Attempt] = []
    for _ in range(3):
        attempts += trial.on(subject, examples[len(attempts) :])
    return attempts
