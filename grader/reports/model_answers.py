"""Looks up, in the course, the statement and the model answer behind a stored result."""

from collections.abc import Callable
from pathlib import Path

from grader.checks import load_course, model_answer
from grader.checks.answer.variants import variant_of
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.marks.apply import Models
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.results import ModelAnswer, Results

FindCourse = Callable[[], Course]


def course_of(results: Results, path: Path | None = None) -> Course:
    """The course that gave these results, unless `path` says where it is now."""
    if path or not results.course:
        return load_course(path)
    if not Path(results.course).exists():
        raise UserError(say("marks.course-gone", path=results.course))
    return load_course(Path(results.course))


def exercise_of(course: Course, id: str, variant: str) -> Exercise | None:
    """The exercise with its variant's data, or None if the course no longer has it."""
    return variant_of(course, course.exercises[id], variant) if id in course.exercises else None


def model_answers(course: Course, results: Results) -> Models:
    """The model answers that students get once they are released. They have no rubric, which is for whoever
    marks.
    """
    models = {}
    for id, variant in {(e.id, each.variant) for each in results.submissions for e in each.exercises}:
        if exercise := exercise_of(course, id, variant):
            for key in exercise.criteria:
                if worked := model_answer(course, exercise, key):
                    answer = worked.shown[0] if worked.shown else worked.answer
                    models[f"{id}.{key}", variant] = ModelAnswer(answer, worked.steps)
    return models
