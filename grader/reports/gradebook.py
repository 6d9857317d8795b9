"""`grades.csv` and `grades.xlsx`: one row per student, one column per criterion."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from grader.model.messages import Translator
from grader.model.results import CriterionResult, Results, SubmissionResult
from grader.model.submission import Student, by_last_name
from grader.model.verdicts import Status
from grader.reports.wording import number

Cell = str | float


class Row(NamedTuple):
    cells: list[Cell]
    unsettled: bool = False


class Standing(NamedTuple):
    """One student, with the work that counts for them."""

    student: Student
    submissions: list[SubmissionResult]
    without_work: str = "absent"  # their status if there is none: or `set-aside`, or `unplaced`

    @property
    def status(self) -> str:
        """The end of a `gradebook.` message's id."""
        if not self.submissions:
            return self.without_work
        first, *rivals = self.submissions
        if rivals:
            return "conflict"
        return "provisional" if first.provisional else "recheck" if first.rechecks else "final"


def standings(results: Results) -> list[Standing]:
    """Every student, by last name. Work of unknown authors stands under its id."""
    unread = (s for item in results.set_aside if item.is_unread_work for s in item.students)
    students = {student.key: student for student in (*unread, *results.absent, *results.unplaced)}
    work: dict[str, list[SubmissionResult]] = {}
    for submission in results.submissions:
        for student in submission.students or (() if submission.disowned else (Student(submission.id),)):
            students.setdefault(student.key, student)
            work.setdefault(student.key, []).append(submission)
    why = {student.key: "unplaced" for student in results.unplaced}
    why |= {student.key: "set-aside" for item in results.set_aside for student in item.students}
    ordered = sorted(students.values(), key=by_last_name)
    return [Standing(each, work.get(each.key, []), why.get(each.key, "absent")) for each in ordered]


def gradebook_rows(results: Results, t: Translator) -> list[Row]:
    """The column names, then a row for each student."""
    everyone = standings(results)
    criteria = [criterion.id for submission in results.submissions[:1] for criterion in submission.criteria]
    extras = [name for name in ("number", "section") if any(getattr(s.student, name) for s in everyone)]
    names = ("name", "email", *extras, "grade", "out-of", "status", "late", "penalty", "submission")
    rows = [Row([*(t.say(f"gradebook.{name}") for name in names), *criteria])]
    for standing in everyone:
        student, theirs, status = standing.student, standing.submissions, standing.status
        only = theirs[0] if len(theirs) == 1 else None
        cells: list[Cell] = [student.name, student.email, *(getattr(student, name) for name in extras)]
        cells += [grade_cell(theirs, t), results.out_of, t.say(f"gradebook.{status}")]
        cells += [
            t.say("gradebook.yes") if any(s.late for s in theirs) else "",
            (only and only.penalty) or "",
        ]
        cells += [", ".join(submission.id for submission in theirs)]
        cells += [_points(criterion, t) for criterion in only.criteria] if only else [""] * len(criteria)
        rows.append(Row(cells, status not in ("final", "absent")))
    return rows


def grade_cell(theirs: Sequence[SubmissionResult], t: Translator) -> Cell:
    """A number only when it is final. In words, since a spreadsheet would take `11-18` for a date."""
    grades = [submission.grade for submission in theirs]
    if len(grades) == 1 and grades[0].low == grades[0].high:
        return grades[0].low
    worded = (
        number(low, t) if low == high else t.say("gradebook.range", low=low, high=high)
        for low, high, _ in grades
    )
    return f" {t.say('gradebook.or')} ".join(worded)


def _points(criterion: CriterionResult, t: Translator) -> Cell:
    if criterion.pending or criterion.status == Status.SKIPPED:
        return t.say(f"status.{criterion.status}").lower()
    return round(criterion.points, 4)


def as_text(cell: str) -> str:
    """Keeps a spreadsheet that opens a CSV file from taking the cell for a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@＝＋－＠]|[\t\r]", cell) else cell


def write_csv(rows: Iterable[Iterable[str]], delimiter: str) -> bytes:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def gradebook_csv(rows: Sequence[Row], t: Translator) -> bytes:
    def written(cell: Cell) -> str:
        # A spreadsheet in the other language splits on the other separator, and would start a cell there.
        return (
            re.sub(r"(?<=[;,\t])(?=\s*\"?[=+\-@])", "'", as_text(cell))
            if isinstance(cell, str)
            else t(cell, ".10g")
        )

    return write_csv((map(written, row.cells) for row in rows), ";" if t.lang == "fr" else ",")


def gradebook_xlsx(rows: Sequence[Row], t: Translator) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})  # same results, same bytes
        sheet = workbook.add_worksheet(t.say("class.grades"))
        heading = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#E9ECF0"})
        unsettled = workbook.add_format({"italic": True, "bg_color": "#FFF1DC"})
        for index, row in enumerate(rows):
            style = unsettled if row.unsettled else None if index else heading
            for column, cell in enumerate(row.cells):
                if cell == "":
                    sheet.write_blank(index, column, None, style)
                else:
                    (sheet.write_string if isinstance(cell, str) else sheet.write_number)(
                        index, column, cell, style
                    )
        for column, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
            sheet.set_column(column, column, min(max(len(str(cell)) for cell in cells) + 4, 45))
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0].cells) - 1)
    return file.getvalue()
