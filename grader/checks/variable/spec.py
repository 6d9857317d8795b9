"""What a spec may say about the results that a whole script leaves."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from grader.checks.compare import Ignored
from grader.course.spec import Criterion, Dotted, Exercise, Identifier, Problem
from grader.model.messages import say


class ScriptCriterion(Criterion):
    reference: Dotted | None = None  # a module, run like the student's script; a pack has none
    # For some of the exercise's `files`, the path of another to run on. By default, rows are taken out.
    other_data: dict[str, str] | Literal[False] = Field(default={})
    steps: int = Field(default=20_000_000, gt=0, le=10**9)
    credit: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default={})  # left by each mistake

    @property
    def runs_program(self) -> bool:
        return True

    @property
    def variable(self) -> str:
        """The name of the variable that it checks. Empty if it checks the figures."""
        return ""

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        for id in self.credit.keys() - exercise.mistakes.keys():
            yield ("credit", id), say("function.spec.no-mistake", id=id)


class VariableCriterion(ScriptCriterion):
    name: Identifier
    tolerance: float | None = Field(default=None, ge=0)  # by default, a value may also be rounded
    scale: float | None = Field(default=None, ge=0)  # as for a function; needed if the value is tiny
    ignore: tuple[Ignored, ...] = ()
    # Whether the order of a table's rows counts, or the columns that set it. By default, as it was sorted.
    ordered: bool | tuple[str, ...] | None = None
    same_type: bool = False  # a dict or a one-column DataFrame does not do for a Series

    @property
    def variable(self) -> str:
        return self.name
