"""Reads the instructor's Moodle grading worksheet or Canvas gradebook, and finds each student's row."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from grader.intake.class_list import (
    cell,
    columns_of,
    heading,
    identifier,
    is_canvas_extra,
    meanings,
    student_in,
)
from grader.intake.roster import Roster, name_key, words
from grader.intake.tables import Cells, Spreadsheet, read_tables
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.submission import Seat, Student, Worksheet
from grader.model.text import fold

T = TypeVar("T")

# The columns by which each is recognised, with the names that they go by.
_MAXIMUM, _SCALE = ("maximum grade", "note maximale"), ("scale", "bareme", "echelle")
_MOODLE = (("identifier", "identifiant"), ("grade", "note"), (*_MAXIMUM, *_SCALE))
_CANVAS = (("student", "etudiant", "eleve", "last name", "lastname"), ("id",), ("section",))
_MOODLE_CLEANS = str.maketrans("_", " ", "&<>\"`|':\\/")  # what it does to a name in a download
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


class Participant(Struct, frozen=True):
    row: int
    id: str  # the platform's, as in the names of its downloads
    student: Student
    out_of: float
    late: bool = False
    team: str = ""  # in a Moodle assignment that is handed in by teams
    has_namesake: bool = False


class Participants:
    """A worksheet's people. Empty when the instructor gave none."""

    def __init__(self, sheet: Worksheet | None = None, people: Iterable[Participant] = ()) -> None:
        self.sheet = sheet
        self.people = tuple(people)
        self.warnings: list[Message] = []
        self._by_id = {person.id: person for person in self.people}
        self._teams = members_of((person.team, person) for person in self.people)

    def behind(self, platform: str, id: str, name: str) -> list[Participant]:
        """The participants behind a download's id and name. Teams come first, since a Moodle team's id may
        equal a stranger's.
        """
        if self.sheet is None or self.sheet.platform != platform:
            return []
        if team := self._teams(name):
            return team
        if not (person := self._by_id.get(id)):
            return []
        letters = "".join(words(name))
        is_blind = letters == "participant" or (person.student.name == "Participant" and not person.team)
        agrees = all(word in letters for word in words(person.student.name))
        return [person] if platform == "canvas" or is_blind or agrees else []

    def seated(self, roster: Roster, submissions: Mapping[str, Sequence[str]]) -> Worksheet | None:
        """The worksheet with each student's row. `submissions` gives the ids of each student's submissions,
        by the student's key.
        """
        if self.sheet is None:
            return None
        # Where there are teams, Moodle would take a participant's id for a team's, and show them the report.
        by_id = self.sheet.platform == "moodle" and not any(person.team for person in self.people)
        seats = []
        for person in self.people:
            key = on_roster(person, roster).key
            feedback = feedback_prefix("moodle", person.student.name, person.id) if by_id else ""
            seats.append(Seat(person.row, person.out_of, tuple(submissions.get(key, ())), key, feedback))
        return replace(self.sheet, seats=tuple(seats))


def members_of(memberships: Iterable[tuple[str, T]]) -> Callable[[str], list[T]]:
    """From (group, member) pairs, builds a function that finds a group's members by its name as a download
    spells it.

    Both platforms drop punctuation. Where that makes two groups' names alike, neither is found.
    """
    groups: dict[str, dict[str, list[T]]] = {}
    for group, member in memberships:
        if group:
            # Moodle escapes a name for HTML before it drops characters, so `R&D` can come as `Ramp;D`.
            for key in {_letters(group), _letters(html.unescape(group)), _letters(html.escape(group, False))}:
                groups.setdefault(key, {}).setdefault(group, []).append(member)

    def members(name: str) -> list[T]:
        found = groups.get(_letters(name), {})
        if len(found) > 1:
            found = {group: each for group, each in found.items() if group.translate(_MOODLE_CLEANS) == name}
        return next(iter(found.values())) if len(found) == 1 else []

    return members


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def feedback_prefix(platform: str, name: str, id: str, attachment: str = "") -> str:
    """How a file's name must start for the platform to return it to `id`. Empty if there is no way.

    Both split the name at underscores. Moodle reads the second part. Canvas reads the first two numbers,
    which must be the ids of a user and of a file that they uploaded.
    """
    if platform == "moodle":
        name = " ".join(re.sub(r"[^\w'-]|_", " ", name).split())[:100]
        return f"{name}_{id}_assignsubmission_file_" if id else ""
    if any(part.isdigit() for part in name.split("_")):
        name = "group" + name.replace("_", "")
    return f"{name}_{id}_{attachment}_" if attachment else ""


def on_roster(person: Participant, roster: Roster) -> Student:
    """The roster's entry for a participant: by address, or by name unless it may be someone else's."""
    student = person.student
    by_name = roster.named(student.name)
    if by_name and by_name.number != student.number:
        # The platform's id stands in for a student number that the worksheet lacks, and proves nothing.
        differs = by_name.number and student.number not in ("", person.id)
        by_name = None if differs or person.has_namesake else by_name
    return roster.at(student.email) or by_name or student


def is_worksheet(path: Path) -> bool:
    """Whether it can be filled in. A worksheet with a scale still makes a roster."""
    headers = (table.rows[table.header] for table in read_tables(path, _rate) if table.header is not None)
    return any(_find([heading(name) for name in header], _SCALE) is None for header in headers)


def read_worksheet(path: Path, column: str, titles: Sequence[str], out_of: float) -> Participants:
    """`column` names the Canvas assignment; without it, the only one is taken, or the one among `titles`."""
    table = next(
        (table for table in read_tables(path, _rate, verbatim=True) if table.header is not None), None
    )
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


def _rate(row: Cells) -> int:
    names = [heading(name) for name in row]
    return int(_has(names, _MOODLE) or _has(names, _CANVAS))


def _has(names: Sequence[str], required: Sequence[Sequence[str]]) -> bool:
    return all(_find(names, each) is not None for each in required)


def _find(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    return next((index for index, name in enumerate(names) if name in wanted), None)


def _identities(table: Spreadsheet, header: int, id_column: int) -> Spreadsheet:
    """The table with only the columns that identify a student. The others hold free text, which a student may
    have written.
    """
    kept = {id_column}.union(*meanings(table.rows[header]).values())
    rows = tuple(tuple(text if n in kept else "" for n, text in enumerate(row)) for row in table.rows)
    return Spreadsheet(table.where, rows, header)


def _moodle(table: Spreadsheet, header: int, names: Sequence[str]) -> Participants:
    id_column, grade, maximum = (_find(names, each) or 0 for each in _MOODLE)
    status, team = _find(names, ("status", "statut")), _find(names, ("group", "groupe"))
    who = _identities(table, header, id_column)
    columns, people, marks = columns_of(who), [], set()
    for index, row in enumerate(table.rows[header + 1 :], header + 1):
        if id := re.fullmatch(r"participant\D{0,3}(\d+)", cell(row, id_column), re.IGNORECASE):
            if names[maximum] in _SCALE:
                levels = tuple(f"`{each.strip()}`" for each in "".join(row[maximum:][:1]).splitlines()[:20])
                raise UserError(say("worksheet.scale", file=table.where, levels=levels))
            found = student_in(who, index, columns)
            student = found[0] if found else Student("Participant", number=id[1])
            late = status is not None and bool({"late", "retard"} & set(words(cell(row, status))))
            group = "" if team is None else cell(row, team)
            people.append(Participant(index, id[1], student, _maximum(table, index, maximum), late, group))
            marks |= set(cell(row, maximum)) & {",", "."}
        elif any("@" in text for text in who.rows[index]):
            raise table.error(index, say("worksheet.identifier", text=cell(row, id_column)))
    # Where the worksheet shows neither addresses nor numbers, only the id tells namesakes apart.
    uses = Counter(person.student.key for person in people)
    people = [
        replace(p, student=replace(p.student, number=p.id)) if uses[p.student.key] > 1 else p for p in people
    ]
    mark = marks.pop() if len(marks) == 1 else "," if names[id_column] == "identifiant" else "."
    return _participants(table, header, Worksheet("moodle", table.rows, table.delimiter, mark, grade), people)


def _canvas(table: Spreadsheet, header: int, names: Sequence[str], grade: int, out_of: float) -> Participants:
    id_column = _find(names, ("id",)) or 0
    people: list[Participant] = []
    who = _identities(table, header, id_column)
    columns, mark = columns_of(who), "," if table.delimiter == ";" else "."
    warnings = [say("worksheet.no-maximum", file=table.where, out_of=out_of)]
    for index, row in enumerate(table.rows[header + 1 :], header + 1):
        id = identifier(cell(row, id_column))
        # "Points Possible" is translated, but it is always the row of numbers that has no id.
        if not id and not people and re.search(r"\d", cell(row, grade)):
            out_of, warnings = _maximum(table, index, grade), []
            mark = next((each for each in ",." if each in cell(row, grade)), mark)
        elif id and not is_canvas_extra(row):
            student = (student_in(who, index, columns) or [Student(cell(row, 0))])[0]
            people.append(Participant(index, id, replace(student, number=student.number or id), out_of))
    sheet = Worksheet("canvas", table.rows, table.delimiter, mark, grade)
    participants = _participants(table, header, sheet, people)
    participants.warnings += warnings
    return participants


def _canvas_column(table: Spreadsheet, header: int, column: str, titles: Sequence[str]) -> int:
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


def _participants(
    table: Spreadsheet, header: int, sheet: Worksheet, people: Sequence[Participant]
) -> Participants:
    """Builds the participants, with the rows above the header dropped: platforms want the column names on the
    first line.
    """
    if not people:
        raise UserError(say("roster.empty", file=table.where))
    names = Counter(name_key(person.student.name) for person in people)
    moved = (replace(p, row=p.row - header, has_namesake=names[name_key(p.student.name)] > 1) for p in people)
    return Participants(replace(sheet, rows=sheet.rows[header:]), moved)


def _maximum(table: Spreadsheet, row: int, column: int) -> float:
    text = cell(table.rows[row], column)
    if not re.fullmatch(r"\d+([.,]\d+)?", text) or not float(text.replace(",", ".")):
        raise table.error(row, say("worksheet.maximum", text=text[:80]))
    return float(text.replace(",", "."))


def _plain(text: str) -> tuple[str, ...]:
    return *name_key(text), *re.findall(r"\d+", text)
