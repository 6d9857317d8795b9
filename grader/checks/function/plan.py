"""What trying one criterion takes, whoever the student is."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

from grader.checks.function import models, stock
from grader.checks.function.examples import examples_of, frozen, once, resolved
from grader.checks.function.models import Model
from grader.checks.function.runner import Runner, load_of
from grader.checks.function.spec import Spec
from grader.checks.function.trial import Example, Proxy, Subject, Trial
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.values import unpack
from grader.runtime.protocol import SCRIPT, Call, Load, Outcome
from grader.sandbox import Sandbox


@dataclass(frozen=True)
class Plan:
    holds: Callable[[Proxy, Proxy, Example], Any]
    steps: Mapping[str, int]
    examples: Sequence[Example]
    needs_reference: bool
    reference: Model | None
    variants: Sequence[tuple[str, Model]]  # with their mistake


class UnrecordedError(Exception):
    """The property asks the reference something whose result was not frozen."""


class _Recorded(Runner):
    def perform(self, calls: Sequence[Call]) -> None:
        raise UnrecordedError


class Bench(ExitStack):
    """Runs the course's own programs for one job. What they return is kept for the next."""

    def __init__(self, course: Course, exercise: Exercise, sandbox: Sandbox) -> None:
        super().__init__()
        self._course, self._exercise, self._sandbox = course, exercise, sandbox
        self._runners: dict[Load, Runner] = {}

    def subject(self, model: Model) -> Subject:
        scripts = [Script(file, text) for file, text in model.files.items()]
        load = load_of(scripts, () if SCRIPT in model.changed else self._exercise.functions)
        if load not in self._runners:
            kept: dict[Call, Outcome] = once(self._course, load, dict)
            self._runners[load] = self.enter_context(Runner(self._sandbox, load, outcomes=kept))
            self.callback(_forget_mishaps, self._runners[load])
        return Subject(self._runners[load])

    def trial(self, key: str, plan: Plan) -> Trial | None:
        """None if it needs the reference's results, and the course has neither those nor the reference."""
        stored = frozen(self._course, self._exercise, key)
        if plan.reference:
            reference = self.subject(plan.reference)
        elif plan.needs_reference and not (stored and stored.expected):
            return None
        else:
            reference = Subject(
                _Recorded(self._sandbox, Load((), ()), outcomes=dict(stored.expected if stored else ()))
            )
        return Trial(plan.holds, plan.steps, reference, plan.examples)


def _forget_mishaps(runner: Runner) -> None:
    """What the machine's load may have caused must not be held against the next job."""
    for call in runner.stopped:
        del runner.outcomes[call]


def plan_of(course: Course, exercise: Exercise, key: str) -> Plan:
    return once(course, ("plan", exercise.id, key), partial(_plan, course, exercise, key))


def needs_reference(course: Course, exercise: Exercise, key: str) -> bool:
    spec = exercise.criteria[key]
    if isinstance(spec, Spec) and not spec.is_stock:
        law = resolved(course, exercise, ("criteria", key, "property"), spec.property)
        return "reference" in inspect.signature(law).parameters
    return not isinstance(spec, Spec) or spec.property == "matches"


def _plan(course: Course, exercise: Exercise, key: str) -> Plan:
    spec = exercise.criteria[key]
    assert isinstance(spec, Spec)
    name = spec.target(exercise) or ""
    names = list(exercise.functions[name].arguments) if name else []

    def named(value: Any) -> Mapping[str, Any]:
        if isinstance(value, tuple) and len(value) == len(names):
            value = dict(zip(names, value, strict=True))
        if not isinstance(value, dict) or (spec.is_stock and not value.keys() >= set(names)):
            raise course.error(exercise, ("criteria", key), say("function.spec.inputs", known=tuple(names)))
        return {name: value[name] for name in names} if spec.is_stock else value

    examples = examples_of(course, exercise, key, spec.cases, named)
    holds: Callable[[Proxy, Proxy, Example], Any]
    if spec.is_stock:
        holds = partial(stock.holds, spec, name, exercise.functions[name])
    else:
        law = resolved(course, exercise, ("criteria", key, "property"), spec.property)
        wanted = list(inspect.signature(law).parameters.values())[1:]
        for each in wanted:
            needed = each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            if needed and each.name not in ("reference", *examples[0]):
                unknown = say("function.spec.parameter", name=each.name, known=tuple(examples[0]))
                raise course.error(exercise, ("criteria", key, "property"), unknown)
        holds = partial(_written, law, [each.name for each in wanted])
    reference, variants = once(course, ("models", exercise.id), partial(_models, course, exercise))
    return Plan(
        holds,
        {name: spec.steps or function.steps for name, function in exercise.functions.items()},
        examples,
        needs_reference(course, exercise, key),
        reference,
        variants,
    )


def _models(course: Course, exercise: Exercise) -> tuple[Model | None, list[tuple[str, Model]]]:
    if (reference := models.of_functions(course, exercise)) is None:
        return None, []
    forms = {id: models.wrong_functions(course, exercise, reference, id) for id in exercise.mistakes}
    return reference, [(id, model) for id in forms for model in forms[id]]


def _written(
    law: Callable[..., Any], wanted: Sequence[str], student: Proxy, reference: Proxy, example: Example
) -> Any:
    """A property in Python takes the program, then whichever arguments it names."""
    given = {name: unpack(example[name]) for name in wanted if name in example}
    return law(student, **given, **({"reference": reference} if "reference" in wanted else {}))
