"""The files that a student starts from: those to fill in, and the exercises' data and support files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from grader.checks import starter_files
from grader.checks.answer.sheet import FILE, id_form, sheet_in
from grader.checks.answer.teaching import variant_line
from grader.checks.answer.variants import checksum, course_variant
from grader.course.load import Course
from grader.course.spec import Assignment
from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.model.text import decode
from grader.reports.files import write_atomically

Done = Literal["written", "extended", "kept"]


def starters(course: Course, assignment: Assignment, variant: str, t: Translator) -> dict[str, bytes]:
    texts = _texts(course, assignment, variant, t)
    if variant:
        texts[FILE] = variant_line(variant, t) + texts.get(FILE, "")
    files = {name: text.encode() for name, text in texts.items()}
    for id in assignment.exercises:
        for name, content in course.support_files(course.exercises[id]).items():
            if files.setdefault(name, content) != content:
                raise UserError(say("course.files-clash", file=name))
    return files


def _texts(course: Course, assignment: Assignment, variant: str, t: Translator) -> dict[str, str]:
    texts = starter_files(course_variant(course, assignment.exercises, variant), assignment, t)
    for id in assignment.exercises:
        if data := checksum(course, course.exercises[id], variant):
            texts[FILE] = texts[FILE].replace(f"\n{id}:\n", f"\n{id}:  # data {data}\n")
    return texts


def write_starters(
    course: Course, assignment: Assignment, variant: str, t: Translator, out: Path
) -> Iterator[tuple[Path, Done]]:
    """Overwrites nothing. An answer sheet that is already there gains the questions that it lacks."""
    for name, content in sorted(starters(course, assignment, variant, t).items()):
        path = out / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            yield path, _extend(path, course, assignment, variant, t) if name == FILE else "kept"
        else:
            yield path, "written"


def _extend(path: Path, course: Course, assignment: Assignment, variant: str, t: Translator) -> Done:
    data = path.read_bytes()
    if (text := decode(data)) is None:
        return "kept"
    present = {id_form(line.partition(":")[0].partition(".")[0].strip()) for line in text.split("\n")}
    lacking = tuple(id for id in assignment.exercises if id_form(id) not in present)
    part = _texts(course, assignment.model_copy(update={"exercises": lacking}), variant, t)
    is_same_variant = sheet_in(course, {FILE: data}).variants[:1] == [variant] * bool(variant)
    if (variant or FILE in part) and not is_same_variant:
        raise UserError(say("start.other-variant", file=str(path)))
    if FILE not in part:
        return "kept"
    questions = part[FILE][part[FILE].index("\n\n") + 1 :] if part[FILE].startswith("#") else part[FILE]
    write_atomically(path, f"{text.rstrip()}\n{questions}".encode())
    return "extended"
