"""The files that a student starts from: those to fill in, and the exercises' data and support files."""

from grader.checks import starter_files
from grader.checks.answer.sheet import FILE
from grader.checks.answer.teaching import variant_line
from grader.checks.answer.variants import course_variant
from grader.course.load import Course
from grader.course.spec import Assignment
from grader.model.errors import UserError
from grader.model.messages import Translator, say


def starters(course: Course, assignment: Assignment, variant: str, t: Translator) -> dict[str, bytes]:
    texts = starter_files(course_variant(course, assignment.exercises, variant), assignment, t)
    if variant:
        texts[FILE] = variant_line(variant, t) + texts.get(FILE, "")
    files = {name: text.encode() for name, text in texts.items()}
    for id in assignment.exercises:
        for name, content in course.support_files(course.exercises[id]).items():
            if files.setdefault(name, content) != content:
                raise UserError(say("course.files-clash", file=name))
    return files
