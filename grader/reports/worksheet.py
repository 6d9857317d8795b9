"""Fills in the instructor's Moodle worksheet or Canvas gradebook. Only final grades go in."""

import re
from collections.abc import Iterator

from grader.model.results import Results, SubmissionResult
from grader.model.submission import Seat, Worksheet
from grader.reports.gradebook import as_text, write_csv


def worksheet_name(worksheet: Worksheet) -> str:
    return f"{worksheet.platform}.csv"


def _seated(results: Results) -> Iterator[tuple[Seat, SubmissionResult | None]]:
    """The rows of those who have work, each with the submission whose grade is final, if there is one."""
    by_id = {submission.id: submission for submission in results.submissions}
    for seat in results.worksheet.seats if results.worksheet else ():
        if seat.submissions:
            first, *rivals = (by_id[id] for id in seat.submissions)
            yield seat, None if rivals or first.provisional or first.rechecks else first


def unfilled(results: Results) -> int:
    """How many students' grades are held back."""
    return sum(submission is None for _, submission in _seated(results))


def filled_worksheet(results: Results, worksheet: Worksheet) -> bytes:
    # Platforms read back their own `-` and negative numbers, and find students by id rather than by name.
    rows = [
        [c if re.fullmatch(r"-?[\d.,]*", c) else as_text(c) for c in row]
        for row in worksheet.rows
        if any(row)
    ]
    places = {old: new for new, old in enumerate(n for n, row in enumerate(worksheet.rows) if any(row))}
    for seat, submission in _seated(results):
        if submission:
            row = rows[places[seat.row]]
            row += [""] * (worksheet.grade_column + 1 - len(row))
            grade = submission.grade.low / submission.out_of * seat.out_of
            row[worksheet.grade_column] = f"{grade:.2f}".replace(".", worksheet.decimal_mark)
    return write_csv(rows, worksheet.delimiter)
