"""Puts the questions of `answers.yaml` into a pack."""

from collections.abc import Iterator
from typing import Any

from grader.checks.answer.frozen import FROZEN, UNUSED, freeze, name_of
from grader.checks.answer.kind import Answer
from grader.checks.answer.spec import AnswerCriterion, questions, solved, witnesses
from grader.checks.draft import PackDraft, outline, plain, wording
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.messages import say


def pack_questions(draft: PackDraft) -> None:
    """Packs all the exercise's questions at once, hidden ones too, since they are stored as a
    single value.
    """
    for key, spec in _asked(draft.exercise):
        entry = outline(spec) | {"solver": FROZEN}
        if spec.hidden:
            entry["title"] = key
        elif spec.hint:
            entry["hint"] = plain(spec.hint)
        if spec.needs and key not in draft.barred and key not in draft.exercise.telltales:
            entry["needs"] = list(spec.needs)
        if spec.credit and not spec.hidden:
            entry["credit"] = dict(spec.credit)
        if spec.model:
            entry["model"] = wording("pack.no-model")
        if spec.witnesses:
            entry["witnesses"] = plain(spec.witnesses)
        draft.criteria[key] = entry
    draft.data[FROZEN] = frozen_questions(draft, draft.exercise)


def _asked(exercise: Exercise) -> Iterator[tuple[str, AnswerCriterion]]:
    """The questions to pack. Both witnesses of a question are given, alike and in a fixed order, to hide
    which is right.
    """
    specs, backing = questions(exercise), witnesses(exercise)
    for key, spec in specs.items():
        if key not in backing:
            yield key, spec
            if evidence := next((specs[name] for name in spec.telltales if name in specs), None):
                yield from ((name, evidence) for name in spec.telltales)


def frozen_questions(draft: PackDraft, shown: Exercise) -> str:
    """The serialised questions of `shown`, which is the draft's exercise or one of its variants."""
    specs = questions(shown)
    owners = {key: specs[question] for key, (question, _) in witnesses(shown).items()}
    stored: dict[str, dict[str, Any]] = {}
    for key, spec in (owners | dict(_asked(shown))).items():
        if not spec.model:
            stored[key] = _stored(draft, key, spec, solved(draft.course, shown, key))
    try:
        return freeze(stored, draft.code.offer)
    except TypeError as error:
        raise draft.course.error(
            draft.exercise, ["criteria"], say("pack.not-data", problem=str(error))
        ) from error


def _stored(draft: PackDraft, key: str, spec: AnswerCriterion, answer: Answer) -> dict[str, Any]:
    kind = answer.kind
    if not name_of(type(kind), draft.code.offer):
        module = type(kind).__module__.partition(".")[2]
        raise UserError(say("pack.private-kind", id=f"{draft.exercise.id}.{key}", module=module))
    is_open = not spec.hidden and key not in draft.barred
    if is_open and kind.proves_itself:
        return {"kind": kind, "value": UNUSED}
    if is_open and (draft.with_answers or spec.public):
        slips = {id: slip for id, slip in answer.slips.items() if id in draft.exercise.mistakes}
        draft.mistakes.update(slips)
        return {"kind": kind, "value": answer.value, "also": list(answer.also), "slips": slips}
    draft.withheld.add(key)
    return {"kind": kind}
