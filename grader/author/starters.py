"""The files that a student starts from: those to fill in, and the exercises' data and support files."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from grader.checks import starter_files
from grader.course.load import Course
from grader.course.spec import Assignment
from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.model.text import decode
from grader.reports.files import write_atomically

Done = Literal["written", "extended", "kept"]


def starters(course: Course, assignment: Assignment, variant: str, t: Translator) -> dict[str, bytes]:
    return _with_support(course, assignment, texts_to_fill(course, assignment, variant, t))


def texts_to_fill(course: Course, assignment: Assignment, variant: str, t: Translator) -> dict[str, str]:
    if not variant:
        return starter_files(course, assignment, t)
    from grader.checks.answer.sheet import FILE
    from grader.checks.answer.teaching import variant_line
    from grader.checks.answer.variants import checksum, course_variant

    texts = starter_files(course_variant(course, assignment.exercises, variant), assignment, t)
    sheet = texts.get(FILE, "")
    for id in assignment.exercises:
        if data := checksum(course, course.exercises[id], variant):
            sheet = sheet.replace(f"\n{id}:\n", f"\n{id}:  # data {data}\n")
    return texts | {FILE: variant_line(variant, t) + sheet}


def _with_support(course: Course, assignment: Assignment, texts: Mapping[str, str]) -> dict[str, bytes]:
    files = {name: text.encode() for name, text in texts.items()}
    for id in assignment.exercises:
        for name, path in course.support[id].items():
            if files.setdefault(name, content := path.read_bytes()) != content:
                raise UserError(say("course.files-clash", file=name))
    return files


def write_starters(
    course: Course, assignment: Assignment, variant: str, t: Translator, texts: Mapping[str, str], out: Path
) -> Iterator[tuple[Path, Done]]:
    """Writes what `texts_to_fill` gave, and the support files.

    It overwrites nothing. An answer sheet that is already there gains the questions that it lacks.
    """
    for name, content in sorted(_with_support(course, assignment, texts).items()):
        path = out / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            yield path, _extend(out, name, course, assignment, variant, t)
        else:
            yield path, "written"


def _extend(
    out: Path, name: str, course: Course, assignment: Assignment, variant: str, t: Translator
) -> Done:
    from grader.checks.answer.sheet import FILE, id_form, sheet_in
    from grader.checks.answer.teaching import variant_line

    path = out / name
    if name != FILE or (text := decode(data := path.read_bytes())) is None:
        return "kept"
    present = {id_form(line.partition(":")[0].partition(".")[0].strip()) for line in text.split("\n")}
    lacking = tuple(id for id in assignment.exercises if id_form(id) not in present)
    part = texts_to_fill(course, assignment.model_copy(update={"exercises": lacking}), variant, t)
    sheet = part.get(FILE, "").removeprefix(variant_line(variant, t))
    is_same_variant = sheet_in(course, {FILE: data}).variants[:1] == [variant] * bool(variant)
    if (variant or sheet) and not is_same_variant:
        raise UserError(say("start.other-variant", file=str(path)))
    if not sheet:
        return "kept"
    questions = sheet[sheet.index("\n\n") + 1 :] if sheet.startswith("#") else sheet
    write_atomically(path, f"{text.rstrip()}\n{questions}".encode())
    return "extended"
