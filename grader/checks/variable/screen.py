"""Screens edits of a whole script by running them all in one child, each only as far as it must go."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.checks.base import Check, Job
from grader.checks.screen import Screen, mended, progress_of
from grader.checks.variable.run_errors import message_id
from grader.checks.variable.runs import Files, ScriptRuns
from grader.model import syntax
from grader.model.verdicts import Verdict
from grader.runtime.results import ScriptResult


class FailedRun(NamedTuple):
    """What grading leaves for the search for a fix."""

    runs: ScriptRuns
    files: Files  # the data on which the script failed
    variable: str  # empty for a figure
    compare: Callable[[ScriptResult], Verdict]


class ScriptScreen(Screen):
    def __init__(self, check: Check[Any], job: Job, key: str, verdict: Verdict) -> None:
        super().__init__(check, job, {key: verdict})
        self._key = key
        self._later: set[str] = set()  # the closing statements, which do not change the variable

    def start(self) -> None:
        super().start()
        if (failed := self.job.shared.get((FailedRun, self._key))) is None or self._follows_a_variable():
            self.budget = 0
            return
        self._failed: FailedRun = failed
        if failed.variable and self.places and isinstance(tree := self.script.tree, ast.Module):
            self._later = {ast.dump(each) for each in tree.body if each.lineno > self.places[0].line}
        if self._later:
            short, whole = self._run(self.script.source), failed.runs.on(self.job.sandbox, failed.files)
            if short is None or short.variables.get(failed.variable) != whole.variables.get(failed.variable):
                self._later = set()

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        for _, source in programs:
            if result := self._run(source):
                self.budget -= 1
                self._progress[source] = progress_of([self._failed.compare(result)])
        return [self._progress.get(source) for _, source in programs]

    def _follows_a_variable(self) -> bool:
        """Whether it is a plot of wrong data beside a wrong variable, whose search has tried the cause."""
        variables = (each.variable for each in self.job.shared.values() if isinstance(each, FailedRun))
        return message_id(self.failed[self._key]).startswith("figure.wrong.") and any(variables)

    def _run(self, source: str) -> ScriptResult | None:
        if (job := mended(self.job, self.script, self._shortened(source))) is None:
            return None
        return self._failed.runs.of_edit(job, self._failed.files, self._failed.variable)

    def _shortened(self, source: str) -> str:
        """Without the closing statements that the edit leaves alone. Drawing is most of a script's time."""
        try:
            body = syntax.parse(source, self.script.file).body if self._later else []
        except (SyntaxError, ValueError, RecursionError):
            return source
        last = next((each for each in reversed(body) if ast.dump(each) not in self._later), None)
        return "\n".join(source.split("\n")[: last.end_lineno]) if last else source
