"""`check: figure`: a script draws the reference's plots, with their kind, data, labels and legend."""

from grader.checks.base import Audit, Job
from grader.checks.figure.spec import FigureCriterion
from grader.checks.variable.script_check import ScriptCheck
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Place, Verdict
from grader.runtime.results import ScriptResult
from grader.sandbox import Sandbox


class FigureCheck(ScriptCheck[FigureCriterion]):
    """`judge` is imported on use: it needs numpy, which `show` and `start` can do without."""

    model = FigureCriterion

    def part(self, criterion: FigureCriterion, result: ScriptResult, source: str) -> ScriptResult | None:
        from grader.checks.figure import judge

        figures = judge.covered_plots(criterion, result.figures, source)
        return ScriptResult(figures=figures) if figures.marks else None

    def agrees(self, criterion: FigureCriterion, actual: ScriptResult, expected: ScriptResult) -> bool:
        from grader.checks.figure import judge

        return judge.has_data(criterion, actual.figures, expected.figures)

    def compare(self, criterion: FigureCriterion, actual: ScriptResult, expected: ScriptResult) -> Verdict:
        from grader.checks.figure import judge

        return judge.verdict(criterion, actual.figures, expected.figures)

    def source_line(
        self, job: Job, criterion: FigureCriterion, actual: ScriptResult, expected: ScriptResult
    ) -> Finding | None:
        from grader.checks.figure import judge

        line = judge.faulty_line(criterion, actual.figures, expected.figures)
        return Finding(say("figure.here"), Place(job.scripts[0].file, line)) if line > 0 else None

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        from grader.checks.figure import judge

        audit = super().audit(course, exercise, key, sandbox)
        expected = self.expected(course, exercise, key, sandbox)
        return Audit(
            (*judge.requirements(self.spec(exercise, key), expected.given.figures), *audit.notes), audit.gaps
        )
