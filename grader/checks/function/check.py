"""`check: function`: a property of the exercise's functions. See docs/reference/programs.md."""

import inspect
from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from grader.checks.display import brief
from grader.checks.draft import PackDraft
from grader.checks.function.example_check import ExampleCheck
from grader.checks.function.plan import TrialPlan, example_source
from grader.checks.function.procedures import may_print, returns_nothing
from grader.checks.function.properties import stock_property, written_property
from grader.checks.function.references import course_functions
from grader.checks.function.spec import FunctionCriterion
from grader.checks.function.trial import CallSettings, Example
from grader.checks.function.wording import wording_of
from grader.checks.programs import resolved
from grader.course.load import Course
from grader.course.spec import Exercise, Function
from grader.model.messages import say
from grader.model.values import pack


class FunctionCheck(ExampleCheck[FunctionCriterion]):
    model = FunctionCriterion

    def make_plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        spec = self.spec(exercise, key)
        name = spec.target(exercise) or ""
        if spec.property == "matches" and not spec.compare:
            spec = spec.model_copy(update={"compare": _compared(course, exercise, name)})
        law = (
            None
            if spec.is_stock
            else resolved(course, exercise, ("criteria", key, "property"), spec.property)
        )
        parameters = list(inspect.signature(law).parameters.values())[1:] if law else []
        example = partial(_example, course, exercise, key, parameters)
        cases = [example(spec.arguments_of(exercise, case)) for case in spec.cases]
        reference, wrong_versions = course_functions(course, exercise)
        return TrialPlan(
            key,
            spec,
            partial(written_property, law, [each.name for each in parameters])
            if law
            else partial(
                stock_property, spec, name, exercise.functions[name], wording_of(exercise, spec, name)
            ),
            {each: _settings(spec, function, each == name) for each, function in exercise.functions.items()},
            example_source(course, exercise, key, cases, example),
            reference,
            wrong_versions,
            entry_points={
                name: [str(each.reference).rpartition(".")[2]] for name, each in exercise.functions.items()
            },
            needs_reference=spec.property in ("matches", "same-distribution")
            or any(each.name == "reference" for each in parameters),
            checks_results=spec.property in ("matches", "same-distribution") or not spec.is_stock,
        )

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """A pack has no reference from which to tell that a function returns nothing."""
        super().pack(draft, keys)
        for key in set(keys) - draft.withheld:
            if compared := self.plan(draft.course, draft.exercise, key).spec.compare:
                draft.criteria[key]["compare"] = compared


def _compared(course: Course, exercise: Exercise, name: str) -> str | None:
    """What stands for the result of a reference that never returns one."""
    dotted, at = exercise.functions[name].reference, ("functions", name, "reference")
    if not dotted or not returns_nothing(function := resolved(course, exercise, at, dotted)):
        return None
    return "text" if may_print(function) else "arguments"


def _settings(spec: FunctionCriterion, function: Function, is_target: bool) -> CallSettings:
    is_random = function.random or (is_target and spec.property == "same-distribution")
    returns = (spec.returns if is_target else None) or function.result_type
    steps, items = spec.steps or function.steps, function.yields or 0
    return CallSettings(
        steps,
        is_random,
        returns,
        items,
        counts_scans=spec.property == "ends",
        prints=is_target and spec.prints,
    )


def _example(
    course: Course, exercise: Exercise, key: str, parameters: Sequence[inspect.Parameter], value: Any
) -> Example:
    """Makes an example from a case or a drawn value. `parameters` are those of a property written
    in Python.
    """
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
