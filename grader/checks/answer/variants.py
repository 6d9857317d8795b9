"""Draws new data for an exercise, and chooses a submission's variant. See docs/reference/answers.md."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from grader.checks.answer import handed_out
from grader.checks.answer.frozen import FROZEN
from grader.checks.answer.judge import judge
from grader.checks.answer.kind import Answer
from grader.checks.answer.sheet import MAX_BYTES, AnswerSheet, sheet_files, sheet_in
from grader.checks.answer.spec import UNSOLVABLE, of_data, questions, solved, unsolved, varies
from grader.checks.answer.typed import UnreadableError, excerpt
from grader.course.data import Dice
from grader.course.load import Course
from grader.course.spec import Assignment, Exercise
from grader.model.errors import UserError
from grader.model.lazy import LazyMapping
from grader.model.messages import Message, Text, say
from grader.model.submission import Submission
from grader.model.text import decode, fold
from grader.model.verdicts import Status

MOST_DRAWS = 3000
_VARIANT = re.compile(r"[\W_]*+".join("variant"))  # a key may hold spaces, accents and punctuation
Data = Mapping[str, Any]


def variant_named(typed: str) -> str:
    """A variant is named by a number, an address or an id. Case, accents and leading zeros do not count."""
    name = "".join(filter(str.isprintable, " ".join(fold(typed[:200]).split()))).strip("\"'`“”‘’«»<> ")
    return str(int(name)) if name.isascii() and name.isdigit() else name


def variant_of(course: Course, exercise: Exercise, variant: str) -> Exercise:
    """The exercise with this variant's data. It is unchanged if it has no variants, or if `variant`
    is empty.
    """
    return _variant(course, exercise.id, variant) if variant and varies(course, exercise) else exercise


def course_variant(course: Course, ids: Iterable[str], variant: str) -> Course:
    """The course with the variant of these exercises."""
    varied = {id: variant_of(course, course.exercises[id], variant) for id in ids}
    exercises = LazyMapping(course.exercises, lambda id: varied.get(id) or course.exercises[id])
    return dataclasses.replace(course, exercises=exercises)


def frozen_at(variant: str) -> PurePosixPath:
    """Where a pack keeps a variant. The name is hashed so that it suits any file system."""
    return PurePosixPath("exercises", "variants", f"{hashlib.sha256(variant.encode()).hexdigest()[:32]}.json")


@lru_cache(maxsize=1024)
def _variant(course: Course, id: str, variant: str) -> Exercise:
    exercise = course.exercises[id]
    if exercise.variants.draw == FROZEN:
        file = course.root / frozen_at(variant)
        if not file.is_file():
            raise UserError(say("variant.not-in-pack", variant=excerpt(variant)))
        stored = json.loads(file.read_bytes())[id]
        return exercise.model_copy(update={"statement": Text(**stored["statement"]), "data": stored["data"]})
    return exercise.model_copy(update={"data": exercise.data | _data(course, exercise, variant)})


def _data(course: Course, exercise: Exercise, variant: str) -> dict[str, Any]:
    """The variant's data as they were handed out, or else as they are drawn now."""
    recorded = handed_out.recorded(course, exercise.id, variant)
    return recorded or _with_lent(course, exercise, variant) | _drawn(course, exercise.id, variant)


def _is_graded_by_variant(course: Course, exercise: Exercise) -> bool:
    """False in a pack, whose variants are recorded already."""
    is_set = any(
        each.variants and exercise.id in each.exercises for each in course.settings.assignments.values()
    )
    return is_set and exercise.variants.draw != FROZEN and varies(course, exercise)


def is_unrecorded(course: Course, exercise: Exercise, variant: str) -> bool:
    """Whether it is a graded variant that this copy of the course has not handed out."""
    is_graded = _is_graded_by_variant(course, exercise)
    return is_graded and handed_out.recorded(course, exercise.id, variant) is None


def unrecorded(course: Course, ids: Iterable[str], variants: Iterable[str]) -> dict[tuple[str, str], Data]:
    """The data to record when these variants are handed out, by exercise and variant."""
    exercises = [course.exercises[id] for id in ids]
    return {
        (exercise.id, variant): _data(course, exercise, variant)
        for variant in variants
        for exercise in exercises
        if is_unrecorded(course, exercise, variant)
    }


def checksum(course: Course, exercise: Exercise, variant: str) -> str:
    """Identifies a graded variant's data on a sheet, which may be started on another copy of the course."""
    if not variant or not _is_graded_by_variant(course, exercise):
        return ""
    text = handed_out.frozen(course, exercise.id, _data(course, exercise, variant))
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _with_lent(course: Course, exercise: Exercise, variant: str) -> dict[str, Any]:
    data = dict(exercise.data)
    for lender in (course.exercises[id] for id in exercise.borrows):
        lent = handed_out.recorded(course, lender.id, variant) or _drawn(course, lender.id, variant)
        data |= _shared(exercise, lender, lent)
    return data


def _shared(borrower: Exercise, lender: Exercise, drawn: Data) -> dict[str, Any]:
    """The drawn data that the borrower does not replace with its own."""
    return {name: value for name, value in drawn.items() if borrower.data.get(name) == lender.data.get(name)}


@lru_cache(maxsize=1024)
def _drawn(course: Course, id: str, variant: str) -> dict[str, Any]:
    """Draws until the data suit the exercise, and also the exercises that borrow them without drawing their
    own.
    """
    exercise = course.exercises[id]
    if not (name := exercise.variants.draw):
        return {}
    draw, dice = of_data(course, exercise, name, ["variants", "draw"]), Dice(f"{id} {variant}")
    followers = [e for e in course.exercises.values() if id in e.borrows and not e.variants.draw]
    lent, flaw = _with_lent(course, exercise, variant), say("variant.declined")
    for _ in range(MOST_DRAWS):
        try:
            drawn = draw({**exercise.data, "dice": dice})
        except UNSOLVABLE as error:
            raise unsolved(course, exercise, name, error) from error
        if drawn is None:
            continue
        changes = [(e, shared) for e in followers if (shared := _shared(e, exercise, drawn))]
        trials = [(exercise, lent | drawn), *((e, e.data | shared) for e, shared in changes)]
        if not (found := next(filter(None, (_flaw(course, e, data) for e, data in trials)), None)):
            return dict(drawn)
        flaw = found
    problem = say("variant.none-suits", name=name, count=MOST_DRAWS, flaw=flaw)
    raise course.error(exercise, ["variants"], problem)


def _flaw(course: Course, exercise: Exercise, data: Data) -> Message | None:
    """Why these data would make a worse exercise than the spec's own, or None if they would not."""
    solvers = {
        key: spec.solver for key, spec in questions(exercise).items() if spec.solver and not spec.model
    }
    models = {key: solved(course, exercise, key) for key in solvers}
    try:
        by_solver = {name: of_data(course, exercise, name, [])(data) for name in set(solvers.values())}
        answers: dict[str, Answer] = {key: by_solver[name][key] for key, name in solvers.items()}
    except UNSOLVABLE as error:
        return say("variant.unsolved", exercise=exercise.id, problem=f"{type(error).__name__}: {error}")
    kept = set()
    for key, answer in answers.items():
        kind, model, id = answer.kind, models[key], f"{exercise.id}.{key}"
        if answer.value is None or model.value is None:
            if answer.value is not model.value:
                return say("variant.unlike", id=id)
            continue
        if (
            answer.close_call
            or (kind.guessable and answer.also)
            or not kind.is_like(answer.value, model.value)
        ):
            return say("variant.unlike", id=id)
        if any(_passes(answer, model.kind.write(value)) for value in (model.value, *model.also)):
            kept.add(key)
        if key in exercise.variants.same and key not in kept:
            return say("variant.changed", id=id)
        if (
            key in kept
            and not kind.guessable
            and key not in (*exercise.variants.same, *exercise.variants.free)
        ):
            return say("variant.kept", id=id)
    if lost := (_traps(models.values()) & exercise.mistakes.keys()) - _traps(answers.values()):
        return say("variant.no-trap", exercise=exercise.id, mistake=min(lost))
    return None


def _passes(answer: Answer, text: str) -> bool:
    try:
        given = answer.kind.read(text)
    except UnreadableError:
        return False
    return any(answer.kind.fault(given, value) is None for value in (answer.value, *answer.also))


def _traps(answers: Iterable[Answer]) -> set[str]:
    """The known mistakes that lead to a wrong answer."""
    found: set[str] = set()
    for answer in answers:
        found |= {
            id
            for id, slip in answer.slips.items()
            if id not in found and not _passes(answer, answer.kind.write(slip))
        }
    return found


def asked_variant(course: Course, assignment: Assignment, typed: str | None) -> str:
    """The variant that `--variant` names. The option is refused without variants, and required where each
    group has its own.
    """
    variant = variant_named(typed or "")
    varied = _varied(course, assignment)
    if variant and not varied:
        raise UserError(say("variant.none"))
    if not variant and varied and assignment.variants:
        raise UserError(say(f"variant.needed.{assignment.variants}"))
    for exercise in varied:
        variant_of(course, exercise, variant)  # raises now, as a user's error, rather than during grading
    return variant


def with_chosen_variant(course: Course, name: str, submission: Submission, typed: str | None) -> Submission:
    """Sets the variant for a self-check, which trusts the student: `--variant`, or else the line on the
    sheet.
    """
    assignment = course.assignment(name)
    named = _named(course, submission) if _varied(course, assignment) else []
    if not typed and len(named) > 1:
        return _on(submission, named[0], _several(named))
    return _telling(submission, asked_variant(course, assignment, typed or next(iter(named), None)))


def with_own_variant(course: Course, assignment: Assignment, submission: Submission) -> Submission:
    """Sets the variant for grading, from the group's identity. The sheet can only choose among its members'
    variants.
    """
    if submission.variant is not None or not (varied := _varied(course, assignment)):
        return submission
    named, own = _named(course, submission), _own(assignment, submission)
    if len(named) > 1:
        return _on(submission, named[0], _several(named))
    if not own:
        return _on(submission, next(iter(named), ""), say("variant.no-address"))
    if named and named[0] not in own:
        doubt = "variant.foreign" if assignment.variants else "variant.practice"
        return _on(submission, named[0], say(doubt, variant=excerpt(named[0])))
    if named or not assignment.variants:
        return _on(submission, (named or own)[0])
    sheet = sheet_in(course, submission.files)
    return _telling(submission, max(own, key=lambda variant: _count_right(course, varied, sheet, variant)))


def _varied(course: Course, assignment: Assignment) -> list[Exercise]:
    return [course.exercises[id] for id in assignment.exercises if varies(course, course.exercises[id])]


def _named(course: Course, submission: Submission) -> list[str]:
    """The variants that the sheets name. Most name none, which is much quicker to see than to read them."""
    texts = (decode(data[:MAX_BYTES]) for _, data in sheet_files(submission.files))
    if all(text and not _VARIANT.search(normalize("NFKD", text).casefold()) for text in texts):
        return []
    return list(dict.fromkeys(filter(None, map(variant_named, sheet_in(course, submission.files).variants))))


def _own(assignment: Assignment, submission: Submission) -> list[str]:
    if assignment.variants == "address":
        return sorted({variant_named(student.email) for student in submission.students if student.email})
    return [variant_named(submission.id) if assignment.variants else ""]


def _several(named: list[str]) -> Message:
    return say("variant.several", variants=tuple(map(excerpt, named[:5])))


def _count_right(course: Course, exercises: Iterable[Exercise], sheet: AnswerSheet, variant: str) -> int:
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
