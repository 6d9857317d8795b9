"""Gathers graded submissions into the results of a class."""

from collections.abc import Iterable

from msgspec.structs import replace

from grader.course.load import Course
from grader.model.messages import engine_templates
from grader.model.results import Results, SubmissionResult, messages_in


def collect(course: Course, name: str, graded: Iterable[SubmissionResult], /, **about: object) -> Results:
    """`about` holds further fields of `Results`. The order in which grading finished leaves no trace."""
    assignment = course.assignment(name)
    submissions = tuple(sorted(graded, key=lambda submission: submission.id))
    results = Results(name, assignment.title, course.settings.title, float(assignment.out_of), submissions)
    results = replace(results, **about)
    templates = {**engine_templates(), **course.templates}
    # Submissions share their equal results, which need reading only once.
    distinct = {id(criterion): criterion for each in submissions for criterion in each.criteria}
    rest = replace(results, submissions=tuple(replace(each, exercises=()) for each in submissions))
    used = sorted({message.id for message in messages_in((rest, distinct))})
    return replace(results, templates={id: templates[id] for id in used})
