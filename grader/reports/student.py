"""A student's report. It is given no classmate's work and no remark meant for the instructor."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from grader.model.messages import Translator, Words
from grader.model.results import CriterionResult, ExerciseResult, Results, SubmissionResult
from grader.model.verdicts import Place, Status
from grader.reports.causes import causes, evidence_of, is_unanswered, released_fix
from grader.reports.comparisons import DiffLine, diff
from grader.reports.highlighting import highlight
from grader.reports.html import render
from grader.reports.python_errors import explained
from grader.reports.visible import for_students

_GAPS_SHOWN = 3  # what was not answered gets a card only while there are fewer
_BRIEF = (Status.PASS, Status.MISSING, Status.SKIPPED)


@dataclass(frozen=True)
class AnnotatedFile:
    name: str
    lines: list[Markup]
    findings: dict[int, list[tuple[CriterionResult, Words]]]  # by line


def annotated_files(submission: SubmissionResult) -> list[AnnotatedFile]:
    files = {each.file: AnnotatedFile(each.file, highlight(each), {}) for each in submission.listings}
    for criterion in submission.criteria:
        for finding in criterion.verdict.findings:
            if finding.place and (file := files.get(finding.place.file)):
                line = _line_in(file, finding.place)
                found = file.findings.setdefault(line, [])
                if all(finding.message != said for _, said in found):  # several criteria may say the same
                    found.append((criterion, finding.message))
    return list(files.values())


def _line_in(file: AnnotatedFile, place: Place) -> int:
    """Python reports some errors one line past the end."""
    return min(max(place.line, 1), len(file.lines))


def as_returned(results: Results, submission: SubmissionResult) -> tuple[Results, SubmissionResult]:
    """All that one group's report and reply are made from."""
    theirs = explained(for_students(replace(results, submissions=(submission,))))
    return theirs, theirs.submissions[0]


class CriteriaRow(NamedTuple):
    first: CriterionResult
    titles: tuple[Words, ...] = ()  # of all its criteria; none if it shows the first in detail
    remark: Words | None = None


def _in_rows(exercise: ExerciseResult) -> list[CriteriaRow]:
    """Among hundreds of criteria, those with the same outcome and nothing else to show share a row. If they
    passed they have none, as they would bury the others.
    """
    groups: dict[object, list[CriterionResult]] = {}
    for each in exercise.criteria:
        verdict = each.verdict
        has_more = verdict.findings or each.model or (each.mark and each.mark.comment)
        is_brief = not has_more and each.status in (_BRIEF[:1] if verdict.exhibits else _BRIEF)
        if not (is_brief and each.status is Status.PASS):
            groups.setdefault((each.status, repr(_remark(each))) if is_brief else each.id, []).append(each)
    return [
        CriteriaRow(group[0])
        if key == group[0].id
        else CriteriaRow(group[0], tuple([each.title for each in group]), _remark(group[0]))
        for key, group in groups.items()
    ]


def _remark(criterion: CriterionResult) -> Words | None:
    """Its message, unless its status says as much."""
    return None if is_unanswered(criterion) else criterion.verdict.message


def _shade(exercise: ExerciseResult) -> str:
    """An exercise with gaps and no wrong answer does not take the colour of a wrong one."""
    if exercise.status is not Status.FAIL:
        return exercise.status
    if all(each.status is not Status.FAIL for each in exercise.criteria):
        return "unfinished"
    return "partial" if exercise.score.low > 0 else "fail"


def student_page(results: Results, submission: SubmissionResult, t: Translator) -> str:
    # Of an answer sheet, the lines that matter are quoted where they do.
    answers = (c.verdict for c in submission.criteria if c.verdict.answer is not None)
    sheets = {finding.place.file for verdict in answers for finding in verdict.findings if finding.place}
    listed = tuple(each for each in submission.listings if each.file not in sheets)
    files = annotated_files(replace(submission, listings=listed))
    numbers = {file.name: number for number, file in enumerate(files, 1)}

    def anchor(place: Place) -> str:
        number = numbers.get(place.file)
        return f"f{number}-{_line_in(files[number - 1], place)}" if number else ""

    def hunks_of(criterion: CriterionResult) -> list[list[DiffLine]]:
        texts = released_fix(criterion, submission)
        return diff(criterion.fix.file, *texts) if criterion.fix and texts else []

    found = causes(submission)
    cards = [cause for rank, cause in enumerate(found) if rank < _GAPS_SHOWN or not cause.is_gap]
    # Canvas returns feedback under the name of the student's own file, so the page may open in an editor.
    notice = f"<!-- {t.say('report.rename')} -->\n" if submission.origin.platform == "canvas" else ""
    return notice + render(
        "student.html",
        t,
        title=results.title,
        course_title=results.course_title,
        submission=submission,
        received=results.local(submission.origin.received),
        cards=cards,
        numbers={c.id: n for n, card in reversed(list(enumerate(cards, 1))) for c in card.criteria},
        told={card.shown.id: n for n, card in reversed(list(enumerate(cards, 1)))},
        evidence_of=partial(evidence_of, submission=submission),
        hunks_of=hunks_of,
        outline=[(each, _shade(each), _in_rows(each)) for each in submission.exercises],
        files=files,
        anchor=anchor,
    )
