"""`TrialPlan`: everything needed to try one criterion that does not depend on the student."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, cast

from msgspec import Struct

from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import CallSettings, Example, Property
from grader.checks.programs import CourseProgram, resolved
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say


class ExampleSource(Struct, frozen=True):
    cases: Sequence[Example]
    count: int  # how many to draw
    strategy: Callable[[], Any]  # built only on demand, since Hypothesis is slow to import
    example: Callable[[Any], Example]  # from a value of the strategy
    related_count: int  # how many more to draw, whose parts resemble one another
    related_strategy: Callable[[], Any] | None = None  # if those have their own


class TrialPlan(Struct, frozen=True):
    key: str
    spec: ExampleCriterion
    holds: Property
    functions: Mapping[str, CallSettings]
    source: ExampleSource
    reference: CourseProgram | None  # a pack has none
    # the reference as it would be with each mistake, with that mistake's id
    wrong_versions: Sequence[tuple[str, CourseProgram]]
    entry_points: Mapping[
        str, Sequence[str]
    ]  # for each function, the names that it leads to in the reference
    needs_reference: bool = True
    checks_results: bool = True  # false for properties such as `ends`, which most wrong programs pass
    twins: Sequence["TrialPlan"] = ()  # for a hidden criterion, the visible ones that test the same thing
    # By the choices that shrinking starts from, then by whether each example tried has failed: the next
    # example as JSON, and whether that is the simplest found.
    shrinks: dict[bytes, dict[bytes, tuple[bytes, bool]]] = {}


def example_source(
    course: Course,
    exercise: Exercise,
    key: str,
    cases: Sequence[Example],
    example: Callable[[Any], Example],
) -> ExampleSource:
    """The examples' source for a criterion whose inputs are named arguments with shapes, or a course's
    strategy.
    """
    spec = cast(ExampleCriterion, exercise.criteria[key])
    inputs, at = spec.source(exercise), ("criteria", key)

    @cache
    def strategy() -> Any:
        from grader.checks.function import strategies

        if not isinstance(inputs, str):
            if bare := [name for name, shape in inputs.items() if shape is None]:
                remedy = "function.spec.no-shape.cases" if cases else "function.spec.no-shape"
                raise course.error(exercise, at, say(remedy, name=bare[0]))
            return strategies.of_shapes(cast(Mapping[str, str], inputs))
        named = resolved(course, exercise, (*at, "inputs"), inputs)
        if not strategies.is_strategy(made := named() if callable(named) else named):
            raise course.error(exercise, (*at, "inputs"), say("function.spec.not-strategy", name=inputs))
        return made

    count = spec.examples if spec.draws(exercise) else 0
    # The budget of `ends` is set for the usual inputs. A right program may be slow on sorted or equal items.
    related_count = 0 if getattr(spec, "property", "") == "ends" else count
    return ExampleSource(cases, count, strategy, example, related_count)
