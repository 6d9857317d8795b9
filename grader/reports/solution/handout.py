"""An exercise, ready to be shown."""

from dataclasses import dataclass, replace

from grader.checks import answer_form, model_answer
from grader.checks.answer.variants import variant_of
from grader.checks.base import Worked
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.course.statement import statement
from grader.model.messages import Lang, Translator, Words


@dataclass(frozen=True)
class Question:
    key: str
    criterion: Criterion
    form: Words | None = None
    worked: Worked | None = None


@dataclass(frozen=True)
class Handout:
    exercise: Exercise
    statement: str  # Markdown
    questions: tuple[Question, ...]
    variant: str = ""  # empty if the data are the spec's own


def for_students(course: Course, exercise: Exercise, lang: Lang, variant: str = "") -> Handout:
    """Leaves out the criteria whose very presence would tell an answer."""
    shown = variant_of(course, exercise, variant)
    questions = (
        Question(key, criterion, answer_form(course, shown, key))
        for key, criterion in exercise.criteria.items()
        if key not in exercise.telltales
    )
    return Handout(
        shown, statement(course, shown, lang), tuple(questions), "" if shown is exercise else variant
    )


def with_solution(course: Course, exercise: Exercise, lang: Lang, variant: str = "") -> Handout:
    shown = variant_of(course, exercise, variant)
    questions = (
        Question(key, criterion, worked=_in_words(model_answer(course, shown, key), lang))
        for key, criterion in exercise.criteria.items()
    )
    return Handout(
        shown, statement(course, shown, lang), tuple(questions), "" if shown is exercise else variant
    )


def _in_words(worked: Worked | None, lang: Lang) -> Worked | None:
    """A yes or a no, as the form asks for it."""
    if worked and worked.answer in ("true", "false"):
        return replace(worked, answer=Translator(lang).say(f"handout.{worked.answer}"))
    return worked
