"""What a spec may say in a `figure` criterion."""

from typing import Literal

from pydantic import Field

from grader.checks.variable.spec import ScriptCriterion

Label = Literal["title", "x", "y", "legend"]


class FigureCriterion(ScriptCriterion):
    plot: int | None = Field(default=None, ge=1)  # which of the reference's axes; by default, all
    labels: tuple[Label, ...] | None = None  # those required; by default, those that the reference has
    mentions: dict[Label, tuple[str, ...]] = Field(default={})  # a label must hold one of these words
    unlabelled: float = Field(default=0.5, ge=0, le=1)  # the share earned by right data that lack a label
    tolerance: float = Field(default=0.005, ge=0)  # as a share of the plot's width or height
    same_bins: bool = False
