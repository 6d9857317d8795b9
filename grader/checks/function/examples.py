"""A criterion's examples: drawn once for a course, or read from a file in which they were frozen."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import msgspec

from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Example
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.values import pack
from grader.runtime.protocol import Call, Outcome

T = TypeVar("T")
_KEPT: WeakKeyDictionary[Course, dict[Hashable, Any]] = WeakKeyDictionary()


class FrozenExamples(msgspec.Struct, frozen=True):
    examples: list[dict[str, Any]]
    expected: list[tuple[Call, Outcome]] = []  # the reference's calls


def once(course: Course, key: Hashable, make: Callable[[], T]) -> T:
    kept = _KEPT.setdefault(course, {})
    if key not in kept:
        kept[key] = make()
    return cast(T, kept[key])


def frozen_path(exercise: Exercise, key: str) -> str:
    return f"exercises/frozen/{exercise.id}.{key}.json"


def frozen(course: Course, exercise: Exercise, key: str) -> FrozenExamples | None:
    path = course.root / frozen_path(exercise, key)
    return once(
        course,
        path,
        lambda: msgspec.json.decode(path.read_bytes(), type=FrozenExamples) if path.is_file() else None,
    )


def resolved(course: Course, exercise: Exercise, at: Sequence[str], name: str) -> Any:
    """What the spec names under the keys `at`."""
    try:
        return course.resolve(name)
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        problem = re.sub(r"_grader_course_\w+\.", "", problem)
        raise course.error(exercise, at, say("spec.no-solver", name=name, problem=problem)) from error


def examples_of(
    course: Course,
    exercise: Exercise,
    key: str,
    cases: Sequence[Mapping[str, Any]],
    shape: Callable[[Any], Mapping[str, Any]],
) -> Sequence[Example]:
    """The `cases`, then what is drawn, small first. `shape` turns a drawn value into named arguments."""
    if stored := frozen(course, exercise, key):
        return stored.examples
    spec = cast(ExampleCriterion, exercise.criteria[key])
    source, count = spec.source(exercise), spec.examples if spec.draws(exercise) else 0

    def make() -> list[Example]:
        values = once(course, (repr(source), count), lambda: _drawn(course, exercise, key, source, count))
        drawn = sorted((_packed(shape(value)) for value in values), key=_size)
        return list({msgspec.json.encode(each): each for each in (*map(_packed, cases), *drawn)}.values())

    if not (examples := once(course, ("examples", exercise.id, key), make)):
        raise _undrawn(course, exercise, key, "examples: 0")
    return examples


def _drawn(
    course: Course, exercise: Exercise, key: str, source: str | Mapping[str, str | None], count: int
) -> list[Any]:
    if not count:
        return []
    from grader.checks.function import strategies  # Hypothesis is slow to import, and a pack needs none

    if isinstance(source, str):
        strategy = resolved(course, exercise, ("criteria", key, "inputs"), source)
    else:
        for name in source:
            if source[name] is None:
                raise course.error(exercise, ("criteria", key), say("function.spec.no-shape", name=name))
        strategy = strategies.of_shapes(cast(Mapping[str, str], source))
    try:
        return strategies.draw(strategy() if callable(strategy) else strategy, count, course.settings.seed)
    except Exception as error:
        raise _undrawn(course, exercise, key, f"{type(error).__name__}: {error}") from error


def _undrawn(course: Course, exercise: Exercise, key: str, problem: str) -> UserError:
    return course.error(exercise, ("criteria", key), say("function.spec.undrawn", problem=problem))


def _packed(arguments: Mapping[str, Any]) -> Example:
    return {name: pack(value) for name, value in arguments.items()}


def _size(example: Example) -> tuple[int, bytes]:
    text = msgspec.json.encode(example)
    return len(text), text
