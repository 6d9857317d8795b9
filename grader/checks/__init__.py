"""The kinds of check that a spec can name, and the loading of a course that uses them.

A kind is a subclass of `base.Check`, in a folder that holds all of that kind. It is registered here, or under
`checks` in a course's `course.yaml`. Reading a spec imports only the model of its criteria.
"""

from __future__ import annotations

from collections.abc import Container
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, cast

from grader.course.load import Course, read_course, read_settings
from grader.course.modules import BUNDLED
from grader.course.pack import opened
from grader.course.spec import Assignment, Criterion, Exercise
from grader.model.messages import Translator, Words, say

if TYPE_CHECKING:
    from grader.checks.base import Check, Starter, Worked

# Each kind's class and, where it can be imported without that class, its model.
BUILT_IN = {
    "header": ("form.header:HeaderCheck", "form.spec:HeaderCriterion"),
    "comments": ("form.comments:CommentsCheck", "form.spec:CommentsCriterion"),
    "types": ("form.types:TypesCheck", "form.spec:TypesCriterion"),
    "code": ("code:CodeCheck", None),
    "watch": ("watch.check:WatchCheck", "watch.spec:WatchCriterion"),
    "function": ("function.check:FunctionCheck", "function.spec:FunctionCriterion"),
    "class": ("function.classes:ClassCheck", None),
    "output": ("function.output:OutputCheck", None),
    "study": ("function.study:StudyCheck", "review.spec:StudyCriterion"),
    "tests": ("tests:TestsCheck", None),
    "variable": ("variable.check:VariableCheck", "variable.spec:VariableCriterion"),
    "figure": ("figure.check:FigureCheck", "figure.spec:FigureCriterion"),
    "answer": ("answer.check:AnswerCheck", "answer.spec:AnswerCriterion"),
    "review": ("review.check:ReviewCheck", "review.spec:ReviewCriterion"),
    "withheld": ("withheld:WithheldCheck", None),
}
# `show` and `start` do not import the kinds that have nothing to add.
WITHOUT_STARTER = ("header", "comments", "types", "watch")
WITHOUT_FORM = (*WITHOUT_STARTER, "function", "class", "tests")


def load_course(path: Path | None = None, lazy: bool = False) -> Course:
    """The course or pack at `path`, by default the bundled one. Each check validates its criteria.

    `lazy` is for a command that needs few of its exercises: see `read_course`.
    """
    course = read_settings(opened(path or BUNDLED))
    for name in course.settings.checks.keys() & BUILT_IN.keys():
        raise course.settings_error(["checks", name], say("spec.check-taken", name=name))
    models = {name: cache(partial(_model, course, name)) for name in check_names(course)}
    return read_course(course, models, lazy)


def check_names(course: Course) -> list[str]:
    return [*BUILT_IN, *course.settings.checks]


def check_named(course: Course, name: str) -> Check[Any]:
    return built_in(name) if name in BUILT_IN else _from_course(course, name)


@cache
def built_in(name: str) -> Check[Any]:
    return cast("Check[Any]", resolve_name(f"{__name__}.{BUILT_IN[name][0]}")())


def _from_course(course: Course, name: str) -> Check[Any]:
    from grader.checks.base import Check

    dotted = course.settings.checks[name]
    try:
        kind = course.resolve(dotted)
    except Exception as error:
        raise course.settings_error(["checks", name], course.unloadable(dotted, error)) from error
    is_check = isinstance(kind, type) and issubclass(kind, Check) and kind.run is not Check.run
    if not (
        is_check and isinstance(model := getattr(kind, "model", None), type) and issubclass(model, Criterion)
    ):
        raise course.settings_error(["checks", name], say("spec.not-a-check", name=dotted))
    return cast(Check[Any], kind())


def _model(course: Course, name: str) -> type[Criterion]:
    if name in BUILT_IN and (model := BUILT_IN[name][1]):
        return cast(type[Criterion], resolve_name(f"{__name__}.{model}"))
    return check_named(course, name).model


def checks_of(
    course: Course, exercise: Exercise, but: Container[str] = ()
) -> list[tuple[Check[Any], list[str]]]:
    """Each kind that the exercise uses, with the keys of its criteria."""
    keys: dict[str, list[str]] = {}
    for key, criterion in exercise.criteria.items():
        keys.setdefault(criterion.check, []).append(key)
    return [(check_named(course, name), keys[name]) for name in keys if name not in but]


def checks_in(course: Course, *ids: str) -> list[Check[Any]]:
    """The kinds that these exercises use."""
    return [check for id in ids for check, _ in checks_of(course, course.exercises[id])]


def answer_form(course: Course, exercise: Exercise, key: str) -> Words | None:
    name = exercise.criteria[key].check
    return None if name in WITHOUT_FORM else check_named(course, name).answer_form(course, exercise, key)


def model_answer(course: Course, exercise: Exercise, key: str) -> Worked | None:
    """A criterion's model answer, steps and rubric. For the instructor's eyes only."""
    return check_named(course, exercise.criteria[key].check).worked(course, exercise, key)


def starter_files(course: Course, assignment: Assignment, t: Translator) -> dict[str, str]:
    """The text of each file that a student fills in."""
    files: dict[str, str] = {}
    for exercise in (course.exercises[id] for id in assignment.exercises):
        parts: list[Starter] = []
        for check, keys in checks_of(course, exercise, but=WITHOUT_STARTER):
            parts += check.starter(course, exercise, keys, t)
        for part in parts:
            files[part.file] = files.get(part.file, part.opening) + part.text
    return files
