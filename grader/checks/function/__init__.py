"""`check: function`: a property of the functions that the exercise publishes. See docs/functions.md."""

import inspect
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from grader.checks.base import Starter, Worked
from grader.checks.display import brief
from grader.checks.function.example_check import ExampleCheck, listings, opening
from grader.checks.function.feedback import heading
from grader.checks.function.plan import TrialPlan, example_source
from grader.checks.function.properties import stock_property, written_property
from grader.checks.function.references import course_functions, resolved
from grader.checks.function.spec import FunctionCriterion
from grader.checks.function.trial import CallSettings, Example
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Translator, say
from grader.model.values import pack


class FunctionCheck(ExampleCheck[FunctionCriterion]):
    model = FunctionCriterion
    as_module = True

    def make_plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        spec = self.spec(exercise, key)
        name = spec.target(exercise) or ""
        law = (
            None
            if spec.is_stock
            else resolved(course, exercise, ("criteria", key, "property"), spec.property)
        )
        parameters = list(inspect.signature(law).parameters.values())[1:] if law else []
        example = partial(_example, course, exercise, key, parameters)
        cases = [example(spec.arguments_of(exercise, case)) for case in spec.cases]
        reference, variants = course_functions(course, exercise)
        return TrialPlan(
            key,
            spec,
            partial(written_property, law, [each.name for each in parameters])
            if law
            else partial(stock_property, spec, name, exercise.functions[name]),
            {name: CallSettings(spec.steps or each.steps) for name, each in exercise.functions.items()},
            example_source(course, exercise, key, cases, example),
            reference,
            variants,
            entry_points={
                name: [str(each.reference).rpartition(".")[2]] for name, each in exercise.functions.items()
            },
            needs_reference=spec.property == "matches"
            or any(each.name == "reference" for each in parameters),
            checks_results=spec.property == "matches" or not spec.is_stock,
        )

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return starter(course, exercise, keys, t)

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        return worked(course, exercise, key)


def _example(
    course: Course, exercise: Exercise, key: str, parameters: Sequence[inspect.Parameter], value: Any
) -> Example:
    """From a case or a value of the strategy. `parameters` are those of a property in Python."""
    spec = cast(FunctionCriterion, exercise.criteria[key])
    function = exercise.functions.get(spec.target(exercise) or "")
    names = list(function.arguments) if function else []
    if isinstance(value, tuple) and len(value) == len(names):
        value = dict(zip(names, value, strict=True))
    if not isinstance(value, dict) or (spec.is_stock and not value.keys() >= set(names)):
        problem = say("function.spec.inputs", value=brief(value), known=tuple(names))
        raise course.error(exercise, ("criteria", key), problem)
    for each in parameters:
        needed = each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if needed and each.name not in ("reference", *value):
            unknown = say("function.spec.parameter", name=each.name, known=tuple(value))
            raise course.error(exercise, ("criteria", key, "property"), unknown)
    return {name: pack(value[name]) for name in (names if spec.is_stock else value)}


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
