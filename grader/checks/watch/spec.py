"""What a spec may say in a `watch` criterion. See docs/reference/labs.md."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from grader.course.spec import Criterion, Dotted, Exercise, Identifier, Model, Problem
from grader.model.messages import say

MOST_NUMBERS = 24  # in a state
# The mistakes that need no `variant`. They are named in an exercise that lists them.
SYNTAX_ERROR, CAP_ONLY, NEVER_STOPS, STOPS_EARLY = "syntax-error", "cap-only", "never-stops", "stops-early"


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"`{pattern}` is not a regular expression: {error}") from None
    return pattern


def _is_property(name: str) -> str:
    if name not in ("steps", "prints", "stops", "draws") and not name.startswith(
        ("exercises.", "reference.")
    ):
        raise ValueError("write steps, prints, stops, draws, or the dotted name of a function of the course")
    return name


Pattern = Annotated[str, AfterValidator(_compiles)]
State = float | list[float] | list[list[float]]
Functions = Annotated[
    tuple[Dotted, ...],
    BeforeValidator(lambda names: [names] if isinstance(names, str) else names, str | list[str]),
]
# The settings that only one stock property reads.
_PROPERTY_OF = {
    "quantity": "prints",
    "mistakes": "prints",
    "until": "stops",
    "dots": "draws",
    "curve": "draws",
}


class Algorithm(Model):
    """An iterative method: a state of a few numbers, and the step that leads from one state to the next."""

    step: Dotted
    starts: tuple[State, ...] = Field(min_length=1)  # where to restart a script; they give the state's shape
    # The numbers that each student chooses, each with a value that works. A choice keeps that value's sign.
    choices: dict[Identifier, float] = Field(default_factory=dict)
    any_order: bool = False  # the rows of the state may come in any order, as the centres of clusters do
    # By a pattern on the prompt, answers to `input()`; by one on the name, arguments for an unused function.
    prompts: dict[Pattern, tuple[str, ...]] = Field(default_factory=dict)
    arguments: dict[Pattern, tuple[str, ...]] = Field(default_factory=dict)

    @field_validator("starts")
    @classmethod
    def _alike(cls, starts: tuple[State, ...]) -> tuple[State, ...]:
        shapes = {_shape(start) for start in starts}
        if len(shapes) > 1 or None in shapes:
            raise ValueError("give every start the same shape, with rows of one length")
        rows, columns = shapes.pop() or (0, 0)
        if not 0 < abs(rows * columns) <= MOST_NUMBERS:
            raise ValueError(f"a state holds from 1 to {MOST_NUMBERS} numbers")
        return starts

    @field_validator("choices")
    @classmethod
    def _signed(cls, choices: dict[str, float]) -> dict[str, float]:
        if 0 in choices.values():
            raise ValueError("give each choice a usual value other than 0")
        return choices


def _shape(state: Any) -> tuple[int, int] | None:
    """Rows and columns, with -1 for a dimension that it lacks. None if its rows are uneven."""
    if not isinstance(state, list):
        return -1, -1
    widths = {len(row) if isinstance(row, list) else -1 for row in state} or {0}
    return (len(state), widths.pop()) if len(widths) == 1 else None


class WatchCriterion(Criterion):
    algorithm: Algorithm | None = None
    property: Annotated[str, AfterValidator(_is_property)] | None = None  # a stock one, or a function
    quantity: Functions = ()  # what to print, any one of them; by default the state
    until: Dotted | None = None  # true once the loop must end; by default, it ends when the state settles
    dots: Functions = ()  # each gives points that the figure must hold
    curve: Dotted | None = None  # the height of the line that the figure must hold
    mistakes: tuple[str, ...] = ()  # of `prints`: those that get the quantity wrong, not the step
    script: Dotted | None = None  # the module of a model solution, for `verify` and `solution`

    # For a lab that does its own reasoning, in place of the settings above.
    judge: str | None = None  # a function from a job to a verdict for each criterion's key
    worked: str | None = None  # a function from a criterion's key to its model answer
    scripts: str | None = None  # a function that gives a script for each mistake, and a right one for ""
    from_text: bool = False  # the judge can tell from the text alone, so it is asked even if no script parses

    # The share of the points that each mistake leaves.
    credit: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if bool(self.judge) == bool(self.property):
            raise ValueError("give either a `property` (steps, prints, stops or draws) or a `judge`")
        if self.property and not self.algorithm:
            raise ValueError("a `property` needs an `algorithm`, usually under `each`")
        if self.property == "draws" and not (self.dots or self.curve):
            raise ValueError("say what the figure holds, with `dots` or `curve`")
        for name, owner in _PROPERTY_OF.items():
            if getattr(self, name) and self.property != owner:
                raise ValueError(f"`{name}` is a setting of `property: {owner}`")
        return self

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        for id in self.mistakes:
            if id not in exercise.mistakes or not exercise.mistakes[id].variant:
                yield ("mistakes",), say("watch.spec.no-variant", id=id)
        for id in self.credit if self.property else ():
            if id not in exercise.mistakes:
                yield ("credit", id), say("watch.spec.no-mistake", id=id)

    def guest_modules(self) -> tuple[str, ...]:
        return ("grader.runtime.loops.program",)

    def functions(self) -> list[str]:
        """The course's functions that grading calls for this criterion, except the mistakes'
        wrong versions.
        """
        own = self.property if self.property and "." in self.property else None
        step = self.algorithm.step if self.algorithm and self.property else None
        return [*filter(None, (self.judge, own, step, *self.quantity, self.until, *self.dots, self.curve))]


def wrong_steps(exercise: Exercise) -> dict[str, str]:
    """The wrong versions of the step, by mistake: those of all the mistakes that no criterion lists as its
    own.
    """
    criteria = [each for each in exercise.criteria.values() if isinstance(each, WatchCriterion)]
    listed = {id for each in criteria for id in each.mistakes}
    return {id: each.variant for id, each in exercise.mistakes.items() if each.variant and id not in listed}
