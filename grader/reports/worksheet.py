"""What goes back to Moodle or Canvas: the instructor's worksheet filled in, and a zip of the reports.

Only final grades go, in both.
"""

import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from grader.model.results import Results, SubmissionResult
from grader.model.submission import Seat, Worksheet
from grader.reports.gradebook import write_csv
from grader.reports.wording import report_name

# Canvas's marks for a student who is excused, and for one who was not given the assignment.
_EXEMPT = ("ex", "excused", "n/a")


def worksheet_name(worksheet: Worksheet) -> str:
    return f"{worksheet.platform}.csv"


def fill_worksheet(worksheet: Worksheet, shares: Mapping[str, float]) -> bytes:
    """Fills in the grades. `shares` are from 0 to 1, by `Student.key`. No other cell changes, nor an exempt
    student's.

    Nothing is escaped for a spreadsheet, since the platform would store the apostrophe.
    """
    rows = [list(row) for row in worksheet.rows]
    for seat in worksheet.seats:
        if seat.student in shares and not _is_exempt(worksheet, seat):
            row = rows[seat.row]
            row += [""] * (worksheet.grade_column + 1 - len(row))
            grade = f"{shares[seat.student] * seat.out_of:.2f}"
            row[worksheet.grade_column] = grade.replace(".", worksheet.decimal_mark)
    return write_csv(filter(any, rows), worksheet.delimiter)


def filled_worksheet(results: Results, worksheet: Worksheet) -> bytes:
    shares = {seat.student: final.grade.low / final.out_of for seat, final in _seated(results) if final}
    return fill_worksheet(worksheet, shares)


def unfilled(results: Results) -> int:
    """How many students' grades are held back."""
    sheet = results.worksheet
    return sum(not final and not _is_exempt(sheet, seat) for seat, final in _seated(results)) if sheet else 0


def exempt_students(worksheet: Worksheet) -> set[str]:
    """The keys of those whom the platform shows as excused."""
    return {seat.student for seat in worksheet.seats if _is_exempt(worksheet, seat)}


def _is_exempt(worksheet: Worksheet, seat: Seat) -> bool:
    cell = "".join(worksheet.rows[seat.row][worksheet.grade_column :][:1])
    return cell.strip().lower() in _EXEMPT


def _is_final(submission: SubmissionResult) -> bool:
    return not submission.provisional and not submission.rechecks


def _seated(results: Results) -> Iterator[tuple[Seat, SubmissionResult | None]]:
    """The rows of those who have work, each with the submission whose grade is final, if there is one."""
    by_id = {submission.id: submission for submission in results.submissions}
    for seat in results.worksheet.seats if results.worksheet else ():
        if seat.submissions:
            first, *rivals = (by_id[id] for id in seat.submissions)
            yield seat, first if _is_final(first) and not rivals else None


def feedback_entries(results: Results) -> dict[str, dict[str, str]]:
    """By the name of each zip: the name that the platform wants for each report, and its submission's id."""
    disputed = {id for conflict in results.conflicts for id in conflict.submissions}
    seats: dict[str, list[tuple[str, str]]] = {}
    for seat, final in _seated(results):
        if final and seat.feedback:
            seats.setdefault(final.id, []).append(("moodle", seat.feedback))
    zips: dict[str, dict[str, str]] = {}
    for submission in results.submissions:
        if _is_final(submission) and submission.id not in disputed:
            origin = submission.origin
            # The platform would show the report to whoever uploaded the work, even if it is not for them.
            uploader = (
                [(origin.platform, origin.feedback)] if origin.feedback and not submission.left_out else []
            )
            for platform, prefix in seats.get(submission.id, uploader):
                zips.setdefault(f"{platform}-feedback.zip", {})[f"{prefix}report.html"] = submission.id
    return zips


def feedback_zips(results: Results, read: Callable[[str], bytes]) -> dict[str, Callable[[], bytes]]:
    """What makes each zip, by its name. It holds the students' own reports, which `read` gives by name."""
    return {name: partial(_zipped, entries, read) for name, entries in feedback_entries(results).items()}


def _zipped(entries: Mapping[str, str], read: Callable[[str], bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, id in entries.items():
            info = zipfile.ZipInfo(name)  # with no date, so that the same reports give the same bytes
            info.external_attr = 0o100644 << 16
            archive.writestr(info, read(report_name(id)), zipfile.ZIP_DEFLATED)
    return file.getvalue()
