"""`check: figure`: a script draws the reference's plots, with their kind, data, labels and legend."""

from typing import Literal

from pydantic import Field

from grader.checks.base import Audit
from grader.checks.variable.script_check import ScriptCheck, ScriptCriterion
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.verdicts import Verdict
from grader.runtime.results import ScriptResult
from grader.sandbox import Sandbox

Label = Literal["title", "x", "y", "legend"]


class FigureCriterion(ScriptCriterion):
    plot: int | None = Field(default=None, ge=1)  # which of the reference's axes; by default, all
    labels: tuple[Label, ...] | None = None  # those required; by default, those that the reference has
    mentions: dict[Label, tuple[str, ...]] = Field(default={})  # a label must hold one of these words
    unlabelled: float = Field(default=0.5, ge=0, le=1)  # the share earned by right data that lack a label
    tolerance: float = Field(default=0.005, ge=0)  # as a share of the plot's width or height
    same_bins: bool = False


class FigureCheck(ScriptCheck[FigureCriterion]):
    """`judge` is imported on use, as it needs numpy."""

    model = FigureCriterion

    def part(self, criterion: FigureCriterion, result: ScriptResult, source: str) -> ScriptResult | None:
        from grader.checks.figure import judge

        figures = judge.chosen(criterion, result.figures, source)
        return ScriptResult(figures=figures) if figures.marks else None

    def agrees(self, criterion: FigureCriterion, actual: ScriptResult, expected: ScriptResult) -> bool:
        from grader.checks.figure import judge

        return judge.has_data(criterion, actual.figures, expected.figures)

    def compare(self, criterion: FigureCriterion, actual: ScriptResult, expected: ScriptResult) -> Verdict:
        from grader.checks.figure import judge

        return judge.verdict(criterion, actual.figures, expected.figures)

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        from grader.checks.figure import judge

        audit, expected = (
            super().audit(course, exercise, key, sandbox),
            self.expected(course, exercise, key, sandbox),
        )
        return Audit(
            (*judge.demands(self.spec(exercise, key), expected.given.figures), *audit.notes), audit.gaps
        )
