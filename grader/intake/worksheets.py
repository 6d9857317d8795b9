"""Reads the instructor's Moodle grading worksheet or Canvas gradebook, and finds each student's row."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from grader.intake.class_list import cell, columns_of, identifier, is_canvas_extra, student_in
from grader.intake.columns import heading
from grader.intake.roster import Roster, name_key, words
from grader.intake.tables import Row, Table, read_tables
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.submission import Seat, Student, Worksheet

_MOODLE = (("identifier", "identifiant"), ("grade", "note"), ("maximum grade", "note maximale"))
_CANVAS = (("student", "etudiant", "eleve"), ("id",), ("section",))
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


@dataclass(frozen=True)
class Participant:
    row: int
    id: str  # the platform's, as in the names of its downloads
    student: Student
    out_of: float
    late: bool = False


class Participants:
    """A worksheet's people. Empty, and false, when the instructor gave none."""

    def __init__(self, sheet: Worksheet | None = None, people: Iterable[Participant] = ()) -> None:
        self.sheet = sheet
        self.people = tuple(people)
        self.warnings: list[Message] = []
        self._by_id = {person.id: person for person in self.people}

    def behind(self, platform: str, id: str, name: str) -> list[Participant]:
        """Whose is a download of that id and name. A Moodle team's id may equal a stranger's."""
        if self.sheet is None or self.sheet.platform != platform:
            return []
        person, letters = self._by_id.get(id), "".join(words(name))
        if person and (platform == "canvas" or all(word in letters for word in words(person.student.name))):
            return [person]
        return [person for person in self.people if _plain(person.student.section) == _plain(name)]

    def seated(self, roster: Roster, submissions: Mapping[str, Sequence[str]]) -> Worksheet | None:
        """`submissions` gives the ids of those of each student, by the student's key."""
        keys = ((person, on_roster(person, roster).key) for person in self.people)
        seats = (
            Seat(person.row, person.out_of, tuple(submissions.get(key, ())), key) for person, key in keys
        )
        return self.sheet and replace(self.sheet, seats=tuple(seats))


def on_roster(person: Participant, roster: Roster) -> Student:
    """The roster's entry for a participant: by address, or by name unless their numbers differ."""
    student = person.student
    by_name = roster.named(student.name)
    if by_name and by_name.number and student.number and by_name.number != student.number:
        by_name = None
    return roster.at(student.email) or by_name or student


def is_worksheet(path: Path) -> bool:
    return any(table.header is not None for table in read_tables(path, _rate))


def read_worksheet(path: Path, column: str, titles: Sequence[str], out_of: float) -> Participants:
    """`column` names the Canvas assignment; without it, the only one is taken, or the one among `titles`."""
    table = next((table for table in read_tables(path, _rate) if table.header is not None), None)
    if table is None or table.header is None:
        raise UserError(say("worksheet.unknown", file=str(path)))
    names = [heading(name) for name in table.rows[table.header]]
    if _has(names, _MOODLE):
        participants = _moodle(table, table.header, names)
    else:
        grade = _canvas_column(table, table.header, column, titles)
        participants = _canvas(table, table.header, names, grade, out_of)
    seen: set[str] = set()
    for person in participants.people:
        if person.id in seen:
            raise table.error(person.row, say("worksheet.repeated", id=person.id))
        seen.add(person.id)
    return participants


def _rate(row: Row) -> int:
    names = [heading(name) for name in row]
    return int(_has(names, _MOODLE) or _has(names, _CANVAS))


def _has(names: Sequence[str], required: Sequence[Sequence[str]]) -> bool:
    return all(_find(names, each) is not None for each in required)


def _find(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    return next((index for index, name in enumerate(names) if name in wanted), None)


def _moodle(table: Table, header: int, names: Sequence[str]) -> Participants:
    id_column, grade, maximum = (_find(names, each) or 0 for each in _MOODLE)
    status = _find(names, ("status", "statut"))
    columns, people, marks = columns_of(table), [], set()
    for index, row in enumerate(table.rows[header + 1 :], header + 1):
        if id := re.fullmatch(r"participant\D{0,3}(\d+)", cell(row, id_column), re.IGNORECASE):
            found = student_in(table, index, columns)
            student = found[0] if found else Student("Participant", number=id[1])
            late = status is not None and bool({"late", "retard"} & set(words(cell(row, status))))
            people.append(Participant(index, id[1], student, _maximum(table, index, maximum), late))
            marks |= set(cell(row, maximum)) & {",", "."}
        elif any("@" in text for text in row):
            raise table.error(index, say("worksheet.identifier", text=cell(row, id_column)))
    mark = marks.pop() if len(marks) == 1 else "," if names[id_column] == "identifiant" else "."
    return _participants(table, header, Worksheet("moodle", table.rows, table.delimiter, mark, grade), people)


def _canvas(table: Table, header: int, names: Sequence[str], grade: int, out_of: float) -> Participants:
    id_column = _find(names, ("id",)) or 0
    people: list[Participant] = []
    columns, mark = columns_of(table), "," if table.delimiter == ";" else "."
    warnings = [say("worksheet.no-maximum", file=table.where, out_of=out_of)]
    for index, row in enumerate(table.rows[header + 1 :], header + 1):
        id = identifier(cell(row, id_column))
        # "Points Possible" is translated, but it is always the row of numbers that has no id.
        if not id and not people and re.search(r"\d", cell(row, grade)):
            out_of, warnings = _maximum(table, index, grade), []
            mark = next((each for each in ",." if each in cell(row, grade)), mark)
        elif id and not is_canvas_extra(row):
            student = (student_in(table, index, columns) or [Student(cell(row, 0))])[0]
            people.append(Participant(index, id, replace(student, number=student.number or id), out_of))
    sheet = Worksheet("canvas", table.rows, table.delimiter, mark, grade)
    participants = _participants(table, header, sheet, people)
    participants.warnings += warnings
    return participants


def _canvas_column(table: Table, header: int, column: str, titles: Sequence[str]) -> int:
    """An assignment's column is headed `Title (id)`."""
    names = [name.strip() for name in table.rows[header]]
    assignments = {n: match for n, name in enumerate(names) if (match := _CANVAS_ASSIGNMENT.fullmatch(name))}
    wanted = {_plain(title) for title in ([column] if column else titles)}
    chosen = [
        n
        for n, name in enumerate(names)
        if wanted & {_plain(text) for text in (name, *(assignments[n].groups() if n in assignments else ()))}
    ]
    chosen = chosen or ([] if column else list(assignments))
    if len(chosen) != 1:
        choices = tuple(f"`{names[n]}`" for n in assignments or range(len(names)))
        raise table.error(header, say("worksheet.column", columns=choices))
    return chosen[0]


def _participants(table: Table, header: int, sheet: Worksheet, people: Sequence[Participant]) -> Participants:
    """Platforms want the column names on the first line."""
    if not people:
        raise UserError(say("roster.empty", file=table.where))
    moved = (Participant(p.row - header, p.id, p.student, p.out_of, p.late) for p in people)
    return Participants(replace(sheet, rows=sheet.rows[header:]), moved)


def _maximum(table: Table, row: int, column: int) -> float:
    text = cell(table.rows[row], column)
    if not re.fullmatch(r"\d+([.,]\d+)?", text) or not float(text.replace(",", ".")):
        raise table.error(row, say("worksheet.maximum", text=text[:80]))
    return float(text.replace(",", "."))


def _plain(text: str) -> tuple[str, ...]:
    return *name_key(text), *re.findall(r"\d+", text)
