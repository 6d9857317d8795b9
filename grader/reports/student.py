"""A student's report. It is given no classmate's work and no remark meant for the instructor."""

from dataclasses import dataclass

from markupsafe import Markup
from msgspec.structs import replace

from grader.model.messages import Translator, Words
from grader.model.results import CriterionResult, Results, SubmissionResult
from grader.model.verdicts import Place
from grader.reports.html import render
from grader.reports.listing import highlight
from grader.reports.python_errors import explained
from grader.reports.visible import for_students
from grader.reports.wording import first_fixes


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
                file.findings.setdefault(line, []).append((criterion, finding.message))
    return list(files.values())


def _line_in(file: AnnotatedFile, place: Place) -> int:
    """Python reports some errors one line past the end."""
    return min(max(place.line, 1), len(file.lines))


def as_returned(results: Results, submission: SubmissionResult) -> tuple[Results, SubmissionResult]:
    """All that one group's report and reply are made from."""
    theirs = explained(for_students(replace(results, submissions=(submission,))))
    return theirs, theirs.submissions[0]


def student_page(results: Results, submission: SubmissionResult, t: Translator) -> str:
    files = annotated_files(submission)
    numbers = {file.name: number for number, file in enumerate(files, 1)}

    def anchor(place: Place) -> str:
        number = numbers.get(place.file)
        return f"f{number}-{_line_in(files[number - 1], place)}" if number else ""

    # Canvas returns feedback under the name of the student's own file, so the page may open in an editor.
    notice = f"<!-- {t.say('report.rename')} -->\n" if submission.origin.platform == "canvas" else ""
    return notice + render(
        "student.html",
        t,
        title=results.title,
        course_title=results.course_title,
        submission=submission,
        received=results.local(submission.origin.received),
        fixes=first_fixes(submission),
        files=files,
        anchor=anchor,
    )
