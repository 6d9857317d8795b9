"""A question in a spec, and its solution, computed from the data on first use."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Self, cast

from pydantic import ConfigDict, Field, ValidationError, model_validator, validate_call

from grader.checks.answer.frozen import FROZEN, thaw_answers
from grader.checks.answer.kind import Answer
from grader.course.document import Keys
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise, Model, Problem, Prose
from grader.model.errors import UserError
from grader.model.messages import say

UNSOLVABLE = (ValueError, LookupError, ArithmeticError)  # what a solver raises on data that it cannot use


class Witnesses(Model):
    """The keys of the evidence for a yes and for a no. Only one is a criterion, so the starter file offers
    both.
    """

    if_yes: str
    if_no: str


class AnswerCriterion(Criterion):
    solver: str | None = None  # a function of the data, by name, that returns each key's `Answer`
    model: Prose | None = None  # makes this a question in prose, for a person to mark
    rubric: Prose | None = None
    witnesses: Witnesses | None = None
    public: bool = False  # a pack holds the expected answer
    # the share that each mistake leaves
    credit: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default={})

    @property
    def by_hand(self) -> bool:
        return self.model is not None

    @property
    def reads_scripts(self) -> bool:
        return False

    @property
    def reads_sheet(self) -> bool:
        return True

    @property
    def telltales(self) -> tuple[str, ...]:
        return (self.witnesses.if_yes, self.witnesses.if_no) if self.witnesses else ()

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        for id in self.credit.keys() - exercise.mistakes.keys():
            yield ("credit", id), say("function.spec.no-mistake", id=id)

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        if self.solver is None and self.model is None:
            raise ValueError("a question needs a `solver`, or a `model` answer if it is in prose")
        return self


def questions(exercise: Exercise) -> dict[str, AnswerCriterion]:
    return {key: spec for key, spec in exercise.criteria.items() if isinstance(spec, AnswerCriterion)}


def varies(course: Course, exercise: Exercise) -> bool:
    """Whether the exercise has variants. Only questions do: a program always uses the spec's own data."""
    drawn = any(course.exercises[id].variants.draw for id in (exercise.id, *exercise.borrows))
    return drawn and bool(questions(exercise))


def witnesses(exercise: Exercise) -> dict[str, tuple[str, bool]]:
    """For each witness's key, the yes-or-no question and the answer that the witness supports."""
    return {
        name: (key, backs)
        for key, spec in questions(exercise).items()
        if spec.witnesses
        for name, backs in ((spec.witnesses.if_yes, True), (spec.witnesses.if_no, False))
    }


def solved(course: Course, exercise: Exercise, key: str) -> Answer:
    """The answer to a question that is not in prose, or to one of its witnesses."""
    owner = key if key in exercise.criteria else witnesses(exercise)[key][0]
    name = cast(str, cast(AnswerCriterion, exercise.criteria[owner]).solver)
    answers = solutions(course, exercise, name)
    if key not in answers:
        raise course.error(exercise, ["criteria", owner], say("spec.unanswered", name=name, key=key))
    return answers[key]


def solutions(course: Course, exercise: Exercise, solver: str) -> Mapping[str, Answer]:
    return _solve(course, _Same(exercise), solver)


class _Same:
    """Wraps an exercise as a cache key, by identity: a copy with other data is a different key."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def __hash__(self) -> int:
        return id(self.exercise)

    def __eq__(self, other: Any) -> bool:
        return self.exercise is other.exercise


@lru_cache(maxsize=2048)
def _solve(course: Course, same: _Same, name: str) -> Mapping[str, Answer]:
    exercise = same.exercise
    if name == FROZEN:
        return thaw_answers(course, exercise.data[FROZEN])
    solver = of_data(course, exercise, name, ["each", "solver"])
    try:
        return cast(Mapping[str, Answer], solver(exercise.data))
    except UNSOLVABLE as error:
        raise unsolved(course, exercise, name, error) from error


def of_data(course: Course, exercise: Exercise, name: str, at: Keys) -> Callable[[Mapping[str, Any]], Any]:
    """Resolves the function that the spec names under `at`. It is called with the data that its parameters
    name.
    """
    try:
        return _validating(course.resolve(name))
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise course.error(exercise, at, course.unloadable(name, error)) from error


@cache
def _validating(function: Callable[..., Any]) -> Callable[[Mapping[str, Any]], Any]:
    wanted = inspect.signature(function).parameters
    config = ConfigDict(coerce_numbers_to_str=True, arbitrary_types_allowed=True)
    checked = validate_call(config=config)(function)
    return lambda data: checked(**{name: value for name, value in data.items() if name in wanted})


def unsolved(course: Course, exercise: Exercise, name: str, error: Exception) -> UserError:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        problem = say("spec.invalid", key=".".join(map(str, first["loc"])), problem=first["msg"])
        return course.error(exercise, ["data", *first["loc"]], problem)
    problem = say("spec.unsolved", name=name, problem=f"{type(error).__name__}: {error}")
    return course.error(exercise, ["data"], problem)
