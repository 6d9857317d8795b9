"""Finds the answers in a submission, which may hold several files of them."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath

from grader.checks.answer.scanner import Keys, Scanner, Sheet
from grader.checks.answer.spec import witnesses
from grader.course.load import Course
from grader.model.submission import is_sheet

FILE = "answers.yaml"


def sheet_files(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, data in sorted(files.items()):
        path = PurePosixPath(name)
        if is_sheet(name) and not any(part.startswith(".") for part in path.parts):
            yield name, data


def sheet_in(course: Course, files: Mapping[str, bytes]) -> Sheet:
    return _read(course, tuple(sheet_files(files)))


@lru_cache(maxsize=8)
def _read(course: Course, files: tuple[tuple[str, bytes], ...]) -> Sheet:
    """Once for all the exercises of a submission."""
    return read_sheets(files, {id: [*e.criteria, *witnesses(e)] for id, e in course.exercises.items()})


def read_sheets(files: Collection[tuple[str, bytes]], keys: Keys) -> Sheet:
    """Where several files answer one question, `answers.yaml` prevails; among the others it is a repeat."""
    merged = Sheet(found=bool(files))
    official: set[tuple[str, str]] = set()
    for name, data in sorted(files, key=lambda file: PurePosixPath(file[0]).name.lower() != FILE)[:50]:
        sheet = Scanner(name, keys).scan(data)
        if not official or not official.issuperset(sheet.answers):
            merged.variants += sheet.variants
        for question, entries in sheet.answers.items():
            if PurePosixPath(name).name.lower() == FILE:
                official.add(question)
            elif question in official:
                continue
            merged.answers[question] += entries
        for id, entries in sheet.strays.items():
            merged.strays[id] += entries
        merged.problems = sheet.problems | merged.problems
    return merged
