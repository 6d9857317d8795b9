"""The class page."""

import base64
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from statistics import fmean, median

from markupsafe import Markup

from grader.model.messages import Text, Translator
from grader.model.results import CriterionResult, Passage, Results, Score, SubmissionResult
from grader.model.submission import Student, by_last_name
from grader.model.verdicts import Status
from grader.reports.html import render
from grader.reports.listing import highlight
from grader.reports.worksheet import feedback_entries, unfilled, worksheet_name

_BINS = 10
_MOST_COLUMNS = 12


@dataclass
class Tally:
    """The submissions that have something in common on one criterion."""

    title: Text
    criterion: CriterionResult
    cases: list[tuple[SubmissionResult, CriterionResult]] = field(default_factory=list)


@dataclass
class Outcome:
    """How the class did on one criterion or, where there are too many, on one exercise."""

    id: str
    title: Text
    statuses: Counter[Status] = field(default_factory=Counter)


def class_page(results: Results, t: Translator) -> str:
    submissions = sorted(results.submissions, key=lambda s: by_last_name((*s.students, Student(s.id))[0]))
    by_criterion = all(len(submission.criteria) <= _MOST_COLUMNS for submission in submissions)
    script = (files("grader.reports") / "templates" / "class.js").read_text("utf-8")
    return render(
        "class.html",
        t,
        script=Markup(script),
        script_hash="sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        results=results,
        submissions=submissions,
        by_id={submission.id: submission for submission in submissions},
        by_criterion=by_criterion,
        median=_typical(results, median),
        mean=_typical(results, fmean),
        spread=_spread(results),
        outcomes=_outcomes(results, by_criterion),
        mistakes=_mistakes(results),
        pending=_pending(results),
        conflicted={id for conflict in results.conflicts for id in conflict.submissions},
        wrote={student.key for item in results.set_aside for student in item.students},
        comparison=_comparison,
        feedback=list(feedback_entries(results)),
        worksheet=results.worksheet and worksheet_name(results.worksheet),
        unfilled=unfilled(results),
    )


def _comparison(
    submission: SubmissionResult, passages: Iterable[Passage]
) -> list[tuple[str, list[Markup], set[int]]]:
    """The files that resemble another submission: each one's name, its lines, and those that are alike."""
    listings = {listing.file: listing for listing in submission.listings}
    return [(each.file, highlight(listings[each.file]), set(each.lines)) for each in passages]


def _typical(results: Results, average: Callable[[Iterable[float]], float]) -> Score:
    grades = [submission.grade for submission in results.submissions] or [Score(0, 0, 0)]
    low, high = average(g.low for g in grades), average(g.high for g in grades)
    return Score(round(low, 1), round(high, 1), results.out_of)


def _spread(results: Results) -> list[tuple[float, int, int]]:
    """For each band: where it starts, its final grades, and its provisional ones (taken at their middle)."""
    counts: Counter[tuple[int, bool]] = Counter()
    for submission in results.submissions:
        low, high, out_of = submission.grade
        counts[min(int((low + high) / 2 * _BINS / out_of), _BINS - 1), submission.provisional] += 1
    return [(n * results.out_of / _BINS, counts[n, False], counts[n, True]) for n in range(_BINS)]


def _outcomes(results: Results, by_criterion: bool) -> list[Outcome]:
    outcomes: dict[str, Outcome] = {}
    for submission in results.submissions:
        for exercise in submission.exercises:
            for criterion in exercise.criteria:
                unit = criterion if by_criterion else exercise
                outcomes.setdefault(unit.id, Outcome(unit.id, unit.title)).statuses[criterion.status] += 1
    if by_criterion:
        return list(outcomes.values())
    return sorted(outcomes.values(), key=lambda each: -each.statuses[Status.FAIL] / each.statuses.total())


def _mistakes(results: Results) -> list[Tally]:
    tallies: dict[tuple[str, str], Tally] = {}
    for submission in results.submissions:
        for exercise in submission.exercises:
            for criterion in exercise.criteria:
                for mistake in criterion.mistakes:
                    cases = tallies.setdefault(
                        (exercise.id, mistake.id), Tally(mistake.title, criterion)
                    ).cases
                    if not cases or cases[-1][0] is not submission:
                        cases.append((submission, criterion))
    return sorted(tallies.values(), key=lambda tally: -len(tally.cases))


def _pending(results: Results) -> list[Tally]:
    tallies: dict[str, Tally] = {}
    for submission in results.submissions:
        for criterion in () if submission.disowned else submission.criteria:
            tally = tallies.setdefault(criterion.id, Tally(criterion.title, criterion))
            if criterion.pending or (criterion.mark and criterion.mark.recheck):
                tally.cases.append((submission, criterion))
    return [tally for tally in tallies.values() if tally.cases]
