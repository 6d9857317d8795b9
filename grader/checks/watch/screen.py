"""Chooses the few edits of a lab script that are worth a run each: those that the verdict points to."""

from collections.abc import Sequence
from math import inf
from typing import Any

from grader.checks.base import Check, Job
from grader.checks.edits import Edit
from grader.checks.screen import ELSEWHERE, Screen
from grader.model.verdicts import Verdict

_RUNS = 12  # for all the exercise's points; a criterion gets its share of them
_RUNS_IF_NAMED = 2
_DEAREST, _DEAREST_IF_FEW = 1.7, 0.79


class WatchScreen(Screen):
    most_edits = 1

    def __init__(self, check: Check[Any], job: Job, key: str, verdict: Verdict) -> None:
        super().__init__(check, job, {key: verdict})
        exercise = job.exercise
        named = [exercise.mistakes[id].edits for id in verdict.mistakes]
        self._kinds = None if not named or None in named else {k for kinds in named for k in kinds or ()}
        share = exercise.criteria[key].points / (sum(each.points for each in exercise.criteria.values()) or 1)
        self.budget = round(_RUNS * share) if self._kinds is None else _RUNS_IF_NAMED
        self._dearest = _DEAREST if self.budget >= 4 else _DEAREST_IF_FEW
        if not self.places or () in named:
            self.budget = 0  # something is absent, which no small edit supplies

    def cost(self, edit: Edit, suspicion: float) -> float:
        if self._kinds is None:
            return total if (total := edit.cost + suspicion) <= self._dearest else inf
        return edit.cost + suspicion if edit.kind in self._kinds and suspicion < ELSEWHERE else inf

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        """An edit that a named mistake calls for is likely to be right, so it goes straight to grading."""
        if self._kinds is None:
            return super().progress(programs)
        self.budget -= len(programs)
        return [1.0] * len(programs)
