"""The files that a student starts from, for a variant."""

from grader.checks import starter_files
from grader.checks.answer.sheet import FILE
from grader.checks.answer.teaching import variant_line
from grader.checks.answer.variants import course_variant
from grader.course.load import Course
from grader.course.spec import Assignment
from grader.model.messages import Translator


def starters(course: Course, assignment: Assignment, variant: str, t: Translator) -> dict[str, str]:
    if not variant:
        return starter_files(course, assignment, t)
    files = starter_files(course_variant(course, assignment.exercises, variant), assignment, t)
    return files | {FILE: variant_line(variant, t) + files.get(FILE, "")}
