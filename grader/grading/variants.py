"""Which variant a submission is judged on. See docs/variants.md."""

from collections.abc import Iterable

from msgspec.structs import replace

from grader.checks.answer.judge import judge
from grader.checks.answer.scanner import Sheet
from grader.checks.answer.sheet import sheet_in
from grader.checks.answer.spec import questions, solved
from grader.checks.answer.typed import excerpt
from grader.checks.answer.variants import variant_named, variant_of, varies
from grader.course.load import Course
from grader.course.spec import Assignment, Exercise
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.submission import Submission
from grader.model.verdicts import Status


def asked_variant(course: Course, assignment: Assignment, typed: str | None) -> str:
    """The variant that `--variant` names. Refused where it means nothing, and needed where groups differ."""
    variant = variant_named(typed or "")
    varied = _varied(course, assignment)
    if variant and not varied:
        raise UserError(say("variant.none"))
    if not variant and varied and assignment.variants:
        raise UserError(say(f"variant.needed.{assignment.variants}"))
    for exercise in varied:
        variant_of(course, exercise, variant)  # a fault is the caller's or the spec's, not the grader's
    return variant


def with_chosen_variant(course: Course, name: str, submission: Submission, typed: str | None) -> Submission:
    """For a self-check, which takes the student's word: `--variant`, or else the sheet's own line."""
    assignment = course.assignment(name)
    named = _named(sheet_in(course, submission.files)) if _varied(course, assignment) else []
    if not typed and len(named) > 1:
        return _on(submission, named[0], _several(named))
    return _telling(submission, asked_variant(course, assignment, typed or next(iter(named), None)))


def with_own_variant(course: Course, assignment: Assignment, submission: Submission) -> Submission:
    """For a grade of record. Who the group is decides: a sheet only chooses among its members' variants."""
    if submission.variant is not None or not (varied := _varied(course, assignment)):
        return submission
    sheet = sheet_in(course, submission.files)
    named, own = _named(sheet), _own(assignment, submission)
    if len(named) > 1:
        return _on(submission, named[0], _several(named))
    if not own:
        return _on(submission, next(iter(named), ""), say("variant.no-address"))
    if named and named[0] not in own:
        doubt = "variant.foreign" if assignment.variants else "variant.practice"
        return _on(submission, named[0], say(doubt, variant=excerpt(named[0])))
    if named or not assignment.variants:
        return _on(submission, (named or own)[0])
    return _telling(submission, max(own, key=lambda variant: _passes(course, varied, sheet, variant)))


def _varied(course: Course, assignment: Assignment) -> list[Exercise]:
    return [course.exercises[id] for id in assignment.exercises if varies(course, course.exercises[id])]


def _named(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys(filter(None, map(variant_named, sheet.variants))))


def _own(assignment: Assignment, submission: Submission) -> list[str]:
    if assignment.variants == "address":
        return sorted({variant_named(student.email) for student in submission.students if student.email})
    return [variant_named(submission.id) if assignment.variants else ""]


def _several(named: list[str]) -> Message:
    return say("variant.several", variants=tuple(map(excerpt, named[:5])))


def _passes(course: Course, exercises: Iterable[Exercise], sheet: Sheet, variant: str) -> int:
    return sum(
        judge(answer, entries, ()).status == Status.PASS
        for exercise in exercises
        for key, spec in questions(exercise).items()
        if not spec.model and (entries := sheet.answers.get((exercise.id, key)))
        if (answer := solved(course, variant_of(course, exercise, variant), key)).value is not None
    )


def _on(submission: Submission, variant: str, doubt: Message | None = None) -> Submission:
    return replace(submission, variant=variant, variant_doubt=doubt)


def _telling(submission: Submission, variant: str) -> Submission:
    notes = (say("variant.judged-on", variant=excerpt(variant)),) if variant else ()
    return replace(submission, variant=variant, notes=(*submission.notes, *notes))
