"""Chooses the few edits of a lab script that are worth a run each: those that the verdict points to."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from grader.checks.base import Check, Job
from grader.checks.edits import Edit
from grader.checks.screen import ELSEWHERE, Screen, edited
from grader.checks.watch.watcher import SKIPPED, Retest, watch
from grader.model.verdicts import Verdict
from grader.sandbox import Stopped

_RUNS = 12  # for all the exercise's points; a criterion gets its share of them
_RUNS_IF_NAMED = 2
_RETESTS_IF_NAMED = 12
_MOST_WORK = 4000  # turns of one loop, in a retest
_FIRST = 0.35  # taken off the cost of an edit on the line that the verdict cites first
_LIKELIEST = 0.8  # and off that of the first kind of edit that a named mistake lists
_CITED = 0.7  # and off that of an edit on any cited line, which is also tried at this much more
_DEAREST, _DEAREST_IF_FEW = 2.0, 0.79


class WatchScreen(Screen):
    most_edits = 1

    def __init__(self, check: Check[Any], job: Job, key: str, verdict: Verdict) -> None:
        super().__init__(check, job, {key: verdict})
        exercise = job.exercise
        self._retest: Retest | None = job.shared.get((Retest, key))
        named = [exercise.mistakes[id].edits for id in verdict.mistakes]
        self._kinds = None if not named or None in named else {k for kinds in named for k in kinds or ()}
        self._likeliest = next((kinds[0] for kinds in named if kinds), "")
        share = exercise.criteria[key].points / (sum(each.points for each in exercise.criteria.values()) or 1)
        self.budget = round(_RUNS * share) if self._kinds is None else _RUNS_IF_NAMED
        retests = self._retest.most if self._retest and self._kinds is None else _RETESTS_IF_NAMED
        self._retest_cost = self.budget / (retests or 1)  # one that passes costs a run instead
        self._dearest = _DEAREST if self.budget >= 4 else _DEAREST_IF_FEW
        is_absent = not self.places or () in named  # which no small edit supplies
        if is_absent or (SKIPPED, key) in job.shared:
            self.budget = 0

    def suspects(self, source: str) -> Mapping[int, float]:
        """Only the lines on which some edit would be cheap enough to try."""
        limit = ELSEWHERE if self._kinds is not None else self._dearest
        return {line: cost for line, cost in super().suspects(source).items() if cost < limit}

    def cost(self, edit: Edit, suspicion: float) -> float:
        total, is_first = edit.cost + suspicion, edit.line == self.places[0].line
        if self._kinds is None:
            is_cited = any(edit.line == place.line for place in self.places)
            if total > self._dearest + _CITED * is_cited:
                return inf
            return total - _FIRST * is_first - _CITED * is_cited
        if edit.kind not in self._kinds:
            return inf
        return total - _FIRST * is_first - _LIKELIEST * (edit.kind == self._likeliest)

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        """Without a retest, an edit that a named mistake calls for goes straight to grading."""
        if self._retest:
            return [self._retested(self._retest, source) for _, source in programs]
        if self._kinds is None:
            return super().progress(programs)
        self.budget -= len(programs)
        return [1.0] * len(programs)

    def _retested(self, retest: Retest, source: str) -> float | None:
        try:
            with watch(edited(self.job, self.script, source), retest.prompts) as watcher:
                passes = retest.passes(replace(watcher, most_work=_MOST_WORK))
        except Stopped:
            self.budget -= 1
            return None
        self.budget -= 1 if passes else self._retest_cost
        return 1.0 if passes else None
