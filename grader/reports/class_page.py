"""The class page."""

import base64
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from statistics import fmean, median

from markupsafe import Markup

from grader.marks.groups import FAILS, FIX, common_title, groups_of
from grader.model.messages import Text, Translator, Words
from grader.model.results import CriterionResult, Results, Score, SubmissionResult
from grader.model.submission import Student, by_last_name
from grader.model.verdicts import Status
from grader.reports.comparisons import aligned
from grader.reports.files import STATE, write_atomically
from grader.reports.gradebook import standings
from grader.reports.html import render
from grader.reports.output_cache import digest
from grader.reports.worksheet import feedback_entries, unfilled, worksheet_name

MARKING_LINK = f"{STATE}/marking.html"
_BINS = 10
_MOST_COLUMNS = 12
_MOST_CAUSES = 60


@dataclass
class Tally:
    """The submissions that have something in common."""

    criterion: CriterionResult  # where it was first seen
    titles: list[Words] = field(default_factory=list)
    cases: dict[str, tuple[SubmissionResult, CriterionResult]] = field(default_factory=dict)  # by submission
    parts: "dict[str, Tally]" = field(default_factory=dict)  # those among them that fail alike

    @property
    def title(self) -> Words:
        return common_title(self.titles)

    @property
    def largest_parts(self) -> "list[Tally]":
        return _largest(self.parts)


@dataclass
class SuccessRate:
    """How the class did on one criterion or, where there are too many, on one exercise."""

    id: str
    title: Text
    statuses: Counter[Status] = field(default_factory=Counter)


def class_page(results: Results, t: Translator, marking: str = MARKING_LINK) -> str:
    """`marking` is the address of the marking page, seen from this one."""
    submissions = sorted(results.submissions, key=lambda s: by_last_name((*s.students, Student(s.id))[0]))
    by_criterion = all(len(submission.criteria) <= _MOST_COLUMNS for submission in submissions)
    script = script_text("search.js") + script_text("class.js")
    causes, fixes = _failures(submissions)
    return render(
        "class.html",
        t,
        script=Markup(script),
        script_hash="sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        marking=marking,
        results=results,
        submissions=submissions,
        without_work=[each for each in standings(results) if not each.submissions],
        by_id={submission.id: submission for submission in submissions},
        by_criterion=by_criterion,
        median=_typical(results, median),
        mean=_typical(results, fmean),
        spread=spread(((each.grade, not each.provisional) for each in results.submissions), results.out_of),
        rates=_rates(results, by_criterion),
        causes=causes[:_MOST_CAUSES],
        fixes=fixes[:_MOST_CAUSES],
        pending=_pending(submissions),
        conflicted={id for conflict in results.conflicts for id in conflict.submissions},
        wrote={student.key for item in results.set_aside for student in item.students},
        feedback=list(feedback_entries(results)),
        aligned=aligned,
        handle=handle,
        search_terms=search_terms,
        worksheet=results.worksheet and worksheet_name(results.worksheet),
        unfilled=unfilled(results),
    )


def script_text(name: str) -> str:
    return (files("grader.reports") / "templates" / name).read_text("utf-8")


def write_marking_link(folder: Path, t: Translator, url: str = "") -> Path:
    """Writes the file through which the class page links to the marking page, whose address changes at each
    run.
    """
    path = folder / MARKING_LINK
    path.unlink(missing_ok=True)
    if url:  # which is a secret: no other user of this machine may read it
        path.touch(0o600, exist_ok=False)
        path.write_text(render("marking_link.html", t, url=url), encoding="utf-8")
    else:
        write_atomically(path, render("marking_link.html", t, url="").encode())
    return path


def handle(student: Student) -> str:
    """The code that stands for a student in the marking page's address."""
    return digest(student.key)[:12]


def search_terms(students: Sequence[Student], submissions: Sequence[SubmissionResult]) -> list[str]:
    terms = [text for each in students for text in (each.name, each.email, each.number)]
    for submission in submissions:
        # A group's id and sender name its other members too.
        if len(submission.students) <= len(students):
            terms += [submission.id, submission.origin.sender]
    return list(dict.fromkeys(filter(None, terms)))


def _typical(results: Results, average: Callable[[Iterable[float]], float]) -> Score:
    grades = [submission.grade for submission in results.submissions] or [Score(0, 0, 0)]
    low, high = average(g.low for g in grades), average(g.high for g in grades)
    return Score(round(low, 1), round(high, 1), results.out_of)


def spread(grades: Iterable[tuple[Score, bool]], out_of: float) -> list[tuple[float, int, int]]:
    """For each bar of the histogram: where it starts, and how many grades are final and provisional.

    Each grade comes with whether it is final. A range counts at its middle.
    """
    counts = Counter(
        (min(int((grade.low + grade.high) / 2 * _BINS / grade.out_of), _BINS - 1), is_final)
        for grade, is_final in grades
    )
    return [(n * out_of / _BINS, counts[n, True], counts[n, False]) for n in range(_BINS)]


def _rates(results: Results, by_criterion: bool) -> list[SuccessRate]:
    rates: dict[str, SuccessRate] = {}
    for submission in results.submissions:
        for exercise in submission.exercises:
            for criterion in exercise.criteria:
                unit = criterion if by_criterion else exercise
                rate = rates.get(unit.id) or rates.setdefault(unit.id, SuccessRate(unit.id, unit.title))
                rate.statuses[criterion.status] += 1
    if by_criterion:
        return list(rates.values())
    return sorted(rates.values(), key=lambda each: -each.statuses[Status.FAIL] / _judged(each))


def _judged(rate: SuccessRate) -> int:
    return rate.statuses.total() - rate.statuses[Status.SKIPPED] or 1


def _failures(submissions: Iterable[SubmissionResult]) -> tuple[list[Tally], list[Tally]]:
    """The class's failures, counted by cause and by fix.

    A cause is a named mistake, whatever the exercise, or else a criterion, subdivided by its messages.
    """
    causes: dict[str, Tally] = {}
    fixes: dict[str, Tally] = {}
    for submission in submissions:
        for criterion in submission.criteria:
            if criterion.status != Status.FAIL and not criterion.mistakes:
                continue
            case = submission, criterion
            for mistake in criterion.mistakes:
                _count(causes, mistake.title.en, mistake.title, case)
            for group in () if criterion.blocked else groups_of(criterion, submission.listings):
                if group.kind == FIX:
                    _count(fixes, group.name, group.title, case)
                elif group.kind == FAILS:
                    whole = _count(causes, criterion.id, criterion.title, case)
                    _count(whole.parts, group.name, group.title, case)
    return _largest(causes), _largest(fixes)


def _pending(submissions: Iterable[SubmissionResult]) -> list[Tally]:
    tallies: dict[str, Tally] = {}
    for submission in submissions:
        for criterion in () if submission.disowned else submission.criteria:
            if criterion.pending or (criterion.mark and criterion.mark.recheck):
                _count(tallies, criterion.id, criterion.title, (submission, criterion))
    return _largest(tallies)


def _count(
    tallies: dict[str, Tally], key: str, title: Words, case: tuple[SubmissionResult, CriterionResult]
) -> Tally:
    tally = tallies.get(key) or tallies.setdefault(key, Tally(case[1]))
    tally.titles.append(title)
    tally.cases.setdefault(case[0].id, case)
    return tally


def _largest(tallies: dict[str, Tally]) -> list[Tally]:
    return sorted(tallies.values(), key=lambda tally: -len(tally.cases))
