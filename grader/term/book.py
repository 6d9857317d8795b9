"""The term's grades: each student's grade in each folder, and their mean under the instructor's rules."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from grader.intake.roster import Roster
from grader.model.messages import Message, Text, say
from grader.model.results import Results, Score
from grader.model.submission import Student, by_last_name
from grader.reports.gradebook import Standing
from grader.reports.wording import names
from grader.reports.worksheet import exempt_students
from grader.term.mean import Share, rounded, weighted_mean
from grader.term.people import People

Absence = Literal["zero", "skip"]
# The statuses that leave a term's grade open, the most pressing first.
UNSETTLED = ("conflict", "set-aside", "unplaced", "unlisted", "provisional", "recheck")


@dataclass(frozen=True, eq=False)
class TermFolder:
    name: str  # its column's heading
    path: Path
    weight: Fraction
    results: Results  # with the marks and rules applied
    standings: list[Standing]
    roster: Roster  # empty if it was graded without one
    droppable: bool = True


@dataclass(frozen=True)
class TermRules:
    out_of: Fraction
    drop_lowest: int = 0
    absent: Absence = "zero"
    step: Fraction = Fraction(1, 100)
    round_up: bool = False
    excused: Collection[tuple[Student, TermFolder]] = ()
    zeros: Collection[tuple[Student, TermFolder]] = ()


class FolderGrade(NamedTuple):
    """One student in one folder."""

    status: str  # as in its gradebook, or `excused`, or `zero`
    standing: Standing
    dropped: bool = False


class TermRow(NamedTuple):
    student: Student
    grades: tuple[FolderGrade, ...]  # one for each folder
    grade: Score | None  # None if no folder counts for them
    status: str  # `final`, `ungraded`, or one of `UNSETTLED`


class Term(NamedTuple):
    title: Text
    folders: Sequence[TermFolder]
    rules: TermRules
    rows: list[TermRow]  # by last name
    notices: list[Message]

    @property
    def final_shares(self) -> dict[str, float]:
        """From 0 to 1, by `Student.key`."""
        finals = ((row.student.key, row.grade) for row in self.rows if row.status == "final")
        return {key: grade.low / grade.out_of for key, grade in finals if grade}


def combine(title: Text, folders: Sequence[TermFolder], people: People, rules: TermRules) -> Term:
    columns = [_grades_in(folder, people, rules) for folder in folders]
    everyone = sorted(columns[0], key=by_last_name)
    rows = [_row(each, [column[each] for column in columns], folders, rules) for each in everyone]
    return Term(title, folders, rules, rows, list(_notices(folders, columns, people)))


def _grades_in(folder: TermFolder, people: People, rules: TermRules) -> dict[Student, FolderGrade]:
    """Each person's grade in one output folder, after the term's rules on zeros and excuses.

    Someone absent who may be one of the folder's authors under another name is `unplaced` instead. One
    who is on a roster, but not on this folder's, is `unlisted`: they may have joined later, or have left.
    """
    standings = {person: Standing(person, []) for person in people.roster.students}
    excused = {person for person, place in rules.excused if place is folder}
    exempt = exempt_students(sheet) if (sheet := folder.results.worksheet) else set()
    sent_nothing = {student.key for student in _wrote_without_work(folder.results)}
    expected = {person for entry in folder.standings for person in people.behind(entry.student)}
    unlisted = people.listed - expected if folder.roster and rules.absent == "zero" else frozenset()
    for entry in folder.standings:
        for person in people.behind(entry.student):
            so_far = standings[person]
            work = {each.id: each for each in (*so_far.submissions, *entry.submissions)}
            why = "absent" if entry.student.key in sent_nothing else entry.without_work
            why = why if so_far.without_work == "absent" else so_far.without_work
            standings[person] = Standing(person, list(work.values()), why)
            excused |= {person} if entry.student.key in exempt else set()
    authors = [person for person, standing in standings.items() if standing.submissions]
    grades = {}
    for person, standing in standings.items():
        status = standing.status
        if (person, folder) in rules.zeros:
            status = "zero"
        elif person in excused:
            status = "excused"
        elif status == "absent" and any(people.may_be(person, author) for author in authors):
            status = "unplaced"
        elif person in unlisted:
            status = "unlisted"
        grades[person] = FolderGrade(status, standing)
    return grades


def _wrote_without_work(results: Results) -> list[Student]:
    """The absent students whose mail held nothing to grade, such as a question."""
    reasons: dict[str, set[str]] = {}
    for item in results.set_aside:
        for student in item.students:
            reasons.setdefault(student.key, set()).add(item.reason)
    return [student for student in results.absent if reasons.get(student.key) == {"no-script"}]


def _row(
    student: Student, grades: list[FolderGrade], folders: Sequence[TermFolder], rules: TermRules
) -> TermRow:
    left_out = ("excused", "absent") if rules.absent == "skip" else ("excused",)
    counted = [n for n, each in enumerate(grades) if folders[n].weight and each.status not in left_out]
    if not counted:
        return TermRow(student, tuple(grades), None, "ungraded")
    excused = Fraction(sum(it.weight for n, it in enumerate(folders) if it.droppable and n not in counted))
    mean = weighted_mean([_share(grades[n], folders[n]) for n in counted], rules.drop_lowest, excused)
    for position in mean.dropped:
        grades[counted[position]] = grades[counted[position]]._replace(dropped=True)
    low, high = (
        float(min(rounded(share * rules.out_of, rules.step, rules.round_up), rules.out_of))
        for share in (mean.low, mean.high)
    )
    statuses = {grades[n].status for n in counted}
    status = next((each for each in UNSETTLED if each in statuses), "final")
    return TermRow(student, tuple(grades), Score(low, high, float(rules.out_of)), status)


def _share(grade: FolderGrade, folder: TermFolder) -> Share:
    """A folder's grade as a share, from the grades that its gradebook shows. Work that was not read may earn
    anything.
    """
    if grade.status in ("absent", "zero"):
        bounds = [Fraction(0)]
    else:
        scores = [submission.grade for submission in grade.standing.submissions]
        shown = [Fraction(str(end)) / Fraction(str(it.out_of)) for it in scores for end in (it.low, it.high)]
        bounds = shown or [Fraction(0), Fraction(1)]
    return Share(min(bounds), max(bounds), folder.weight, folder.droppable)


def _notices(
    folders: Sequence[TermFolder], columns: Sequence[dict[Student, FolderGrade]], people: People
) -> Iterator[Message]:
    """Notices on signs that someone's work was put in the wrong row."""
    authors = [{person for person, it in column.items() if it.standing.submissions} for column in columns]
    for folder, theirs in zip(folders, authors, strict=True):
        others = set().union(*(each for each in authors if each is not theirs))
        if not theirs:
            yield say("term.no-work", folder=folder.name)
        elif others and theirs.isdisjoint(others):
            yield say("term.strangers", folder=folder.name)
        if wrote := _wrote_without_work(folder.results):
            yield say("term.wrote", folder=folder.name, names=names(wrote), count=len(wrote))
        if people.listed and (strays := sorted(theirs - people.listed, key=by_last_name)):
            yield say("term.not-listed", folder=folder.name, names=names(strays), count=len(strays))
    yield from people.notices
