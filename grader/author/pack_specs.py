"""Rewrites an exercise's spec for a pack. Each kind of check writes its own criteria."""

import re
from collections.abc import Callable
from typing import Any

from grader.checks import built_in, checks_of
from grader.checks.answer.frozen import FROZEN
from grader.checks.answer.packing import frozen_questions
from grader.checks.answer.variants import variant_of, varies
from grader.checks.draft import PackDraft, as_shown, plain, settings, wording
from grader.course.spec import Exercise


def filled(blank: Callable[..., PackDraft]) -> PackDraft:
    """Starts again whenever a criterion turns out to need one that is withheld."""
    barred: frozenset[str] = frozenset()
    while True:
        _fill(draft := blank(barred=barred))
        needy = {
            key for key, each in draft.exercise.criteria.items() if draft.withheld.intersection(each.needs)
        }
        if needy <= barred:
            return draft
        barred |= needy


def _fill(draft: PackDraft) -> None:
    hidden = {}
    for check, keys in checks_of(draft.course, draft.exercise):
        criteria = draft.exercise.criteria
        closed = [key for key in keys if criteria[key].hidden or key in draft.barred]
        own = draft.course.settings.checks.get(criteria[keys[0]].check)
        if own and (len(closed) == len(keys) or not draft.takes(own)):
            check = built_in("withheld")  # the pack goes without the class
        if others := [key for key in keys if key not in closed]:
            check.pack(draft, others)
        for key in closed:
            if check.pack_closed(draft, key):
                continue
            if criteria[key].hidden:
                hidden[key] = criteria[key].points
            else:
                draft.withhold(key)
    draft.criteria = _in_order(draft.exercise, draft.criteria)
    if hidden:
        key = "hidden"
        while key in draft.criteria:
            key += "_"
        title = wording("pack.hidden")
        draft.criteria[key] = {"check": "withheld", "title": title, "points": sum(hidden.values())}
        draft.withheld.update(hidden)


def _in_order(exercise: Exercise, criteria: dict[str, Any]) -> dict[str, Any]:
    """As in the spec, but with both witnesses straight after their question."""
    keys = (
        name
        for key, criterion in exercise.criteria.items()
        if key not in exercise.telltales
        for name in (key, *criterion.telltales)
    )
    return {key: criteria[key] for key in keys if key in criteria}


def spec_of(draft: PackDraft, public_code: str) -> dict[str, Any]:
    """A mistake stays if a frozen answer or `public_code` can name it."""
    exercise = draft.exercise
    mistakes = {
        id: {"title": plain(mistake.title), "hint": plain(mistake.hint)}
        for id, mistake in exercise.mistakes.items()
        if id in draft.mistakes or re.search(f"[\"']{re.escape(id)}[\"']", public_code)
    }
    for criterion in draft.criteria.values():
        if "credit" in criterion:
            criterion["credit"] = {id: share for id, share in criterion["credit"].items() if id in mistakes}
    spec = {
        "title": plain(exercise.title),
        "statement": as_shown(draft.course, exercise, exercise.statement),
        "provided": list(exercise.provided),
        **_interface(draft),
        "criteria": draft.criteria,
        "mistakes": mistakes,
        "variants": {"draw": FROZEN} if varies(draft.course, exercise) else None,
        "data": draft.data,
    }
    return {"id": exercise.id} | {name: value for name, value in spec.items() if value}


def _interface(draft: PackDraft) -> dict[str, Any]:
    """The file and the functions to write, without what tells how they are tested."""
    exercise, functions = draft.exercise, {}
    for name, function in exercise.functions.items():
        functions[name] = {"arguments": list(function.arguments)} | settings(function, ("raises", "steps"))
        if function.doc:
            functions[name]["doc"] = as_shown(draft.course, exercise, function.doc)
    return {"file": exercise.program, "functions": functions}


def variant_spec(draft: PackDraft, variant: str) -> dict[str, Any]:
    shown = variant_of(draft.course, draft.exercise, variant)
    data = draft.data | {FROZEN: frozen_questions(draft, shown)}
    return {"statement": as_shown(draft.course, shown, shown.statement), "data": data}
