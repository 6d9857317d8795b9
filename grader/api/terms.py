"""Combines output folders into the term's gradebook."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import get_args

from grader.course.data import exact
from grader.intake.class_list import read_roster
from grader.intake.roster import Roster
from grader.intake.worksheets import read_worksheet
from grader.model.errors import UserError
from grader.model.messages import Lang, Message, Text, Translator, say
from grader.model.submission import Student
from grader.reports import store
from grader.reports.files import OutputFolder
from grader.reports.gradebook import standings
from grader.reports.publish import with_marks
from grader.reports.wording import names
from grader.reports.worksheet import exempt_students, fill_worksheet, worksheet_name
from grader.term.book import Absence, Term, TermFolder, TermRules, combine
from grader.term.outputs import term_files
from grader.term.people import People

PathLike = str | os.PathLike[str]
Number = float | str
_LARGEST = 1_000_000


def term(
    folders: Iterable[PathLike] | Mapping[PathLike, Number],
    out: PathLike,
    *,
    out_of: Number | None = None,
    drop_lowest: int = 0,
    never_drop: Iterable[PathLike] = (),
    absent: Absence = "zero",
    excuse: Iterable[tuple[str, PathLike]] = (),
    zero: Iterable[tuple[str, PathLike]] = (),
    round_to: Number = "0.01",
    round_up: bool = False,
    roster: PathLike | None = None,
    worksheet: PathLike | None = None,
    column: str = "",
    title: str = "",
    lang: Lang = "en",
) -> Term:
    """Does what `grader term` does. `folders` are written `DIR[:WEIGHT]`, or map each folder to its weight.

    `excuse` and `zero` are pairs of a student and a folder. A wrong call raises `UserError`.
    """
    out = Path(out)
    if absent not in get_args(Absence):
        raise ValueError('`absent` is "zero" or "skip"')
    if store.version(out):
        raise UserError(say("term.out-is-graded", folder=str(out)))
    weights = _weights(folders, out)
    labels = _labels(list(weights))
    kept = {_folder_named(each, labels) for each in never_drop}
    parts = {path: _read(path, labels[path], weights[path], path not in kept) for path in weights}
    counted = [part for part in parts.values() if part.weight]
    most = max(sum(part.droppable for part in counted) - 1, 0)
    if not 0 <= drop_lowest <= most:
        raise UserError(say("term.drops-all", most=most))

    given, warnings = read_roster(Path(roster)) if roster else (Roster(), [])
    rosters = list(filter(None, (given, *(part.roster for part in reversed(parts.values())))))
    people = People(rosters, [[each.student for each in part.standings] for part in parts.values()])
    excused, zeros = (
        {(_student_named(who, people), parts[_folder_named(where, labels)]) for who, where in pairs}
        for pairs in (excuse, zero)
    )
    for student, part in excused & zeros:
        raise UserError(say("term.both", name=student.name or student.email, folder=part.name))
    scale, *others = {part.results.out_of for part in counted}
    out_of = (20 if others else scale) if out_of is None else out_of
    top = _number("--out-of", out_of, 0.01, _LARGEST)
    step = _number("--round", round_to, 0.01, float(top))
    rules = TermRules(top, drop_lowest, absent, step, round_up, excused, zeros)
    heading = Text(title, title) if title else counted[0].results.course_title
    book = combine(heading, list(parts.values()), people, rules)
    book.notices.extend(warnings)

    files, said = _filled(book, people, Path(worksheet), column, out) if worksheet else ({}, [])
    book.notices.extend(said)
    files |= term_files(book, out, Translator(lang), next(iter(files), ""))
    with OutputFolder(out, patience=10) as folder:
        folder.claim(files)
        for name, content in files.items():
            folder.write(name, content)
        folder.prune(files)
    return book


def _weights(folders: Iterable[PathLike] | Mapping[PathLike, Number], out: Path) -> dict[Path, Fraction]:
    pairs = folders.items() if isinstance(folders, Mapping) else map(_split, folders)
    # A pattern such as `out/*` also matches the term's own folder, from the second run on.
    typed = [(Path(path), str(weight)) for path, weight in pairs if Path(path).resolve() != out.resolve()]
    weights: dict[Path, Fraction] = {}
    for path, weight in typed:
        if not store.version(path):
            raise UserError(say("output.ungraded", folder=str(path)))
        if path.resolve() in weights:
            raise UserError(say("term.twice", folder=str(path)))
        weights[path.resolve()] = _number(f"{path}:{weight}", weight.removesuffix("%"), 0, _LARGEST)
    if len({weight.endswith("%") for _, weight in typed if weight != "0"}) > 1:
        raise UserError(say("term.mixed-weights"))
    if not any(weights.values()):
        raise UserError(say("term.no-weight"))
    return weights


def _split(typed: PathLike) -> tuple[PathLike, Number]:
    """Splits `DIR:WEIGHT`. The colon may instead belong to the folder's name, or to a Windows drive."""
    folder, colon, weight = os.fspath(typed).rpartition(":")
    return (folder, weight) if colon and not Path(typed).is_dir() and "\\" not in weight else (typed, 1)


def _number(given: str, typed: Number, least: float, most: float) -> Fraction:
    with suppress(ValueError):
        # `Fraction` would work `1e999999999` out in full.
        if "e" not in str(typed).lower() and least <= float(number := exact(typed)) <= most:
            return number
    raise UserError(say("term.bad-number", given=given, text=str(typed), least=least, most=most))


def _labels(paths: Sequence[Path]) -> dict[Path, str]:
    """Each folder's name, with as many of its parents as tell them apart."""
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len(paths):
        depth += 1
    return {path: "/".join(path.parts[-depth:]) for path in paths}


def _folder_named(typed: PathLike, labels: Mapping[Path, str]) -> Path:
    for path, label in labels.items():
        if os.fspath(typed) == label or Path(typed).resolve() == path:
            return path
    raise UserError(say("term.no-folder", given=os.fspath(typed), known=tuple(labels.values())))


def _student_named(typed: str, people: People) -> Student:
    known, typed = people.roster, typed.strip()
    exactly = [each for each in known.students if typed and typed in (each.number, each.name)]
    if student := known.at(typed.lower()) or (exactly[0] if len(exactly) == 1 else known.named(typed)):
        return student
    raise UserError(say("term.no-student", given=typed))


def _read(path: Path, name: str, weight: Fraction, droppable: bool) -> TermFolder:
    """Reads a folder with its marks as they are now, even if its own outputs are out of date."""
    results = with_marks(store.require(path).results, path)
    return TermFolder(name, path, weight, results, standings(results), _roster_of(path), droppable)


def _roster_of(folder: Path) -> Roster:
    """The roster that the folder was last graded with, which has each student's other addresses."""
    data = store.memory_bytes(folder)
    table = store.read_memory(folder, data).settings.roster if data else None
    return read_roster(store.copy_path(folder, table.copy))[0] if table else Roster()


def _filled(
    book: Term, people: People, path: Path, column: str, out: Path
) -> tuple[dict[str, bytes], list[Message]]:
    """The worksheet by its name, and what to say of it."""
    participants = read_worksheet(
        path, column, (book.title["en"], book.title["fr"]), float(book.rules.out_of)
    )
    sheet = participants.seated(people.roster, {})
    assert sheet is not None
    name, shares, seated = worksheet_name(sheet), book.final_shares, {seat.student for seat in sheet.seats}
    count = len((seated & shares.keys()) - exempt_students(sheet))
    heading = sheet.rows[0][sheet.grade_column]
    said = [say("term.filled", file=str(out / name), column=heading, count=count, total=len(sheet.seats))]
    if lacking := names(row.student for row in book.rows if row.student.key not in seated):
        said.append(say("term.no-seat", names=lacking))
    return {name: fill_worksheet(sheet, shares)}, [*participants.warnings, *said]
