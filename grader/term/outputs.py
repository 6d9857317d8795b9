"""The term's gradebook and page."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from grader.model.messages import Message, Translator, say
from grader.reports.class_page import spread
from grader.reports.gradebook import Cell, Row, grade_cell, gradebook_csv, gradebook_xlsx
from grader.reports.html import environment_of
from grader.reports.wording import names
from grader.term.book import UNSETTLED, FolderGrade, Term, TermFolder, TermRow


def term_files(term: Term, out: Path, t: Translator, worksheet: str = "") -> dict[str, bytes]:
    """The term's output files, by name. `worksheet` is the name of one that is written with them."""
    rows = _rows(term, t)
    return {
        "grades.csv": gradebook_csv(rows, t),
        "grades.xlsx": gradebook_xlsx(rows, t),
        "index.html": _page(term, out, t, worksheet).encode(),
    }


def stated_rules(term: Term) -> Iterator[Message]:
    rules, counts = term.rules, Counter(grade.status for row in term.rows for grade in row.grades)
    yield say("term.rule.mean", out_of=float(rules.out_of))
    yield say(f"term.rule.absent.{rules.absent}", count=counts["absent"])
    if counts["excused"]:
        yield say("term.rule.excused", count=counts["excused"])
    if counts["zero"]:
        yield say("term.rule.zero", count=counts["zero"])
    if rules.drop_lowest:
        yield say("term.rule.drop" if rules.drop_lowest == 1 else "term.rule.drops", count=rules.drop_lowest)
        if kept := tuple(folder.name for folder in term.folders if not folder.droppable):
            yield say("term.rule.kept", folders=kept, count=len(kept))
    yield say("term.rule.round-up" if rules.round_up else "term.rule.round", step=float(rules.step))


def next_steps(term: Term) -> Iterator[Message]:
    """How to settle what each folder leaves open."""
    for position, folder in enumerate(term.folders):
        grades = [row.grades[position] for row in term.rows] if folder.weight else []
        if unlisted := names(grade.standing.student for grade in grades if grade.status == "unlisted"):
            yield say("term.unlisted-in", folder=folder.name, names=unlisted)
        standings = [grade.standing for grade in grades if grade.status in set(UNSETTLED) - {"unlisted"}]
        if count := sum(bool(each.submissions) for each in standings):
            here = Path.cwd()
            path = folder.path.relative_to(here) if folder.path.is_relative_to(here) else folder.path
            yield say("term.open-in", folder=folder.name, count=count, path=shlex.quote(path.as_posix()))
        if unread := names(each.student for each in standings if not each.submissions):
            yield say("term.unread-in", folder=folder.name, names=unread)


def _rows(term: Term, t: Translator) -> list[Row]:
    extras = [name for name in ("number", "section") if any(getattr(row.student, name) for row in term.rows)]
    headings = [
        t.say(f"gradebook.{name}") for name in ("name", "email", *extras, "grade", "out-of", "status")
    ]
    headings += [f"{folder.name} / {t(folder.results.out_of)}" for folder in term.folders]
    rows = [Row([*headings, t.say("term.remarks")])]
    for row in term.rows:
        cells: list[Cell] = [getattr(row.student, name) for name in ("name", "email", *extras)]
        cells += [_term_grade(row, t), float(term.rules.out_of), t.say(f"gradebook.{row.status}")]
        cells += [_folder_grade(grade, t) for grade in row.grades]
        remarks = (
            t.say("term.remark", folder=folder.name, remarks=", ".join(words))
            for folder, grade in zip(term.folders, row.grades, strict=True)
            if (words := _remarks(grade, t))
        )
        rows.append(Row([*cells, " · ".join(remarks)], row.status in UNSETTLED))
    return rows


def _term_grade(row: TermRow, t: Translator) -> Cell:
    if not row.grade:
        return ""
    low, high, _ = row.grade
    return low if low == high else t.say("gradebook.range", low=low, high=high)


def _folder_grade(grade: FolderGrade, t: Translator) -> Cell:
    if grade.status == "zero":
        return 0.0
    if grade.status == "excused" or not grade.standing.submissions:
        return t.say(f"gradebook.{grade.status}")
    return grade_cell(grade.standing.submissions, t)


def _remarks(grade: FolderGrade, t: Translator) -> list[str]:
    """What the folder's cell does not say by itself."""
    has_work = grade.status in UNSETTLED and grade.standing.submissions
    words = [t.say(f"gradebook.{grade.status}")] if has_work or grade.status == "zero" else []
    return words + ([t.say("term.dropped")] if grade.dropped else [])


def _page(term: Term, out: Path, t: Translator, worksheet: str) -> str:
    def link(folder: TermFolder, name: str) -> str:
        try:
            return quote(Path(os.path.relpath(folder.path / name, out.resolve())).as_posix())
        except ValueError:  # on another drive
            return (folder.path / name).as_uri()

    grades = [(row.grade, row.status == "final") for row in term.rows if row.grade]
    finals = [grade.low for grade, is_final in grades if is_final]
    return (
        environment_of("grader.term", t)
        .get_template("term.html")
        .render(
            term=term,
            out_of=float(term.rules.out_of),
            rules=list(stated_rules(term)),
            unsettled=UNSETTLED,
            averages=(median(finals), mean(finals)) if finals else None,
            spread=spread(grades, float(term.rules.out_of)),
            total_weight=sum(folder.weight for folder in term.folders),
            cell=lambda grade: _folder_grade(grade, t),
            remarks=lambda grade: _remarks(grade, t),
            link=link,
            worksheet=worksheet,
        )
    )
