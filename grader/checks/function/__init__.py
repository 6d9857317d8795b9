"""`check: function`: a property of the functions that the exercise publishes. See docs/functions.md."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from grader.checks.base import Starter, Worked
from grader.checks.function.example_check import ExampleCheck, listings, opening
from grader.checks.function.examples import examples_of, once, resolved
from grader.checks.function.feedback import heading
from grader.checks.function.properties import stock_property, written_property
from grader.checks.function.references import TrialPlan, course_functions
from grader.checks.function.spec import FunctionCriterion
from grader.checks.function.trial import Example, ProgramProxy
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Translator, say


class FunctionCheck(ExampleCheck[FunctionCriterion]):
    model = FunctionCriterion
    as_module = True

    def plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        return plan_of(course, exercise, key)

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return starter(course, exercise, keys, t)

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        return worked(course, exercise, key)


def plan_of(course: Course, exercise: Exercise, key: str) -> TrialPlan:
    return once(course, ("plan", exercise.id, key), partial(_plan, course, exercise, key))


def needs_reference(course: Course, exercise: Exercise, key: str) -> bool:
    spec = exercise.criteria[key]
    if isinstance(spec, FunctionCriterion) and not spec.is_stock:
        law = resolved(course, exercise, ("criteria", key, "property"), spec.property)
        return "reference" in inspect.signature(law).parameters
    return not isinstance(spec, FunctionCriterion) or spec.property == "matches"


def _plan(course: Course, exercise: Exercise, key: str) -> TrialPlan:
    spec = exercise.criteria[key]
    assert isinstance(spec, FunctionCriterion)
    name = spec.target(exercise) or ""
    names = list(exercise.functions[name].arguments) if name else []

    def named(value: Any) -> Mapping[str, Any]:
        if isinstance(value, tuple) and len(value) == len(names):
            value = dict(zip(names, value, strict=True))
        if not isinstance(value, dict) or (spec.is_stock and not value.keys() >= set(names)):
            raise course.error(exercise, ("criteria", key), say("function.spec.inputs", known=tuple(names)))
        return {name: value[name] for name in names} if spec.is_stock else value

    examples = examples_of(course, exercise, key, spec.cases, named)
    holds: Callable[[ProgramProxy, ProgramProxy, Example], Any]
    if spec.is_stock:
        holds = partial(stock_property, spec, name, exercise.functions[name])
    else:
        law = resolved(course, exercise, ("criteria", key, "property"), spec.property)
        wanted = list(inspect.signature(law).parameters.values())[1:]
        for each in wanted:
            needed = each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            if needed and each.name not in ("reference", *examples[0]):
                unknown = say("function.spec.parameter", name=each.name, known=tuple(examples[0]))
                raise course.error(exercise, ("criteria", key, "property"), unknown)
        holds = partial(written_property, law, [each.name for each in wanted])
    reference, variants = once(course, ("models", exercise.id), partial(course_functions, course, exercise))
    return TrialPlan(
        holds,
        {name: spec.steps or function.steps for name, function in exercise.functions.items()},
        examples,
        needs_reference(course, exercise, key),
        reference,
        variants,
    )


def _is_first(exercise: Exercise, key: str) -> bool:
    return key == next(key for key, spec in exercise.criteria.items() if isinstance(spec, FunctionCriterion))


def starter(course: Course, exercise: Exercise, keys: Sequence[str], t: Translator) -> list[Starter]:
    """Where comments earn points, writing them is left to the student."""
    marks_comments = any(criterion.check == "comments" for criterion in exercise.criteria.values())
    lines = []
    for name, function in exercise.functions.items():
        lines += ["", "", f"def {heading(exercise, name)}:"]
        if function.doc and not marks_comments:
            lines += textwrap.wrap(t(function.doc), 100, initial_indent="    # ", subsequent_indent="    # ")
        lines.append("    raise NotImplementedError")
    return [Starter(str(exercise.program), "\n".join(lines) + "\n", opening(exercise, t))]


def worked(course: Course, exercise: Exercise, key: str) -> Worked:
    """The reference's source goes with the first criterion."""
    references = [function.reference for function in exercise.functions.values() if function.reference]
    modules = dict.fromkeys(name.rpartition(".")[0] for name in references)
    return Worked(
        say("function.model"), steps=listings(course, list(modules) if _is_first(exercise, key) else [])
    )
