"""What a spec may say about a header, comments and types."""

from typing import Literal

from pydantic import Field

from grader.course.spec import Criterion

HeaderItem = Literal["title", "purpose", "authors", "date"]
CommentsItem = Literal["purpose", "parameters", "preconditions", "result"]
TypesItem = Literal["parameters", "result"]


class FormCriterion(Criterion):
    partial_credit: bool = True  # a `fail` earns the share of the required items that is present


class HeaderCriterion(FormCriterion):
    requires: tuple[HeaderItem, ...] = Field(default=("title", "purpose", "authors", "date"), min_length=1)


class CommentsCriterion(FormCriterion):
    requires: tuple[CommentsItem, ...] = Field(
        default=("purpose", "parameters", "preconditions", "result"), min_length=1
    )
    # functions that need no comment, besides the `provided`: `name`, `(x, y)` or `(_, _) calling plot, show`
    exempt: tuple[str, ...] = ()

    @property
    def grades_comments(self) -> bool:
        return True


class TypesCriterion(FormCriterion):
    requires: tuple[TypesItem, ...] = Field(default=("parameters", "result"), min_length=1)
    exempt: tuple[str, ...] = ()  # functions that need no types, besides the exercise's `provided`
    in_comments: Literal["accept", "review", "refuse"] = "review"  # types given as `x (list): ...`
