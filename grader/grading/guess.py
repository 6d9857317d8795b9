"""Works out which assignment a submission is for, from its files and without running them."""

import ast
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from grader.checks import starter_files
from grader.checks.answer.sheet import sheet_in
from grader.checks.scope import is_free_form, scripts_of, without_support
from grader.course.load import Course
from grader.course.pack import manifest_of
from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.model.scripts import COPY_NUMBER, Script, scripts_in
from grader.model.submission import Submission, is_sheet
from grader.model.text import spelling

_MANY_EXERCISES = 6  # an assignment of so many is done, and checked, a few at a time


def guess_assignment(course: Course, submission: Submission) -> str:
    """An assignment's name, or exercise ids joined by commas. Where there is a doubt, it asks."""
    if pack := manifest_of(course):
        return pack.assignment
    assignments = {name: set(each.exercises) for name, each in course.settings.assignments.items()}
    if len(choices := assignments or course.exercises) == 1:
        return next(iter(choices))
    answered = _answered(course, submission)
    scripts = without_support(scripts_in(submission.files), chain(*course.support.values()))
    starters = list(_starters(course)) if scripts else []
    matched = {script: _programs(starters, script) for script in scripts}
    programs = {id for ids in matched.values() for id in ids}
    free = [name for name, ids in assignments.items() if _has_free_form(course, ids)]
    if free and _unrelated(matched):
        if len(free) > 1 or answered or programs:
            raise UserError(say("check.which", known=tuple(choices)[:20]))
        return free[0]
    if answered:
        fitting = [name for name, ids in assignments.items() if answered | programs <= ids]
        exact = [name for name in fitting if assignments[name] == answered | programs]
        if len(exact or fitting) == 1:
            return (exact or fitting)[0]
    if found := answered | programs:
        return next((name for name, ids in assignments.items() if ids == found), ",".join(sorted(found)))
    raise UserError(say("check.which", known=tuple(choices)[:20]))


def begun_part(course: Course, name: str, submission: Submission) -> str:
    """Of a long assignment that is less than half begun, the exercises that are. Otherwise all of it."""
    assignment = course.assignment(name)
    if (
        len(assignment.exercises) < _MANY_EXERCISES
        or assignment.variants
        or _has_free_form(course, assignment.exercises)
    ):
        return name
    answered = _answered(course, submission)
    begun = [
        id
        for id in assignment.exercises
        if id in answered
        or (course.exercises[id].program and scripts_of(course, course.exercises[id], submission.files))
    ]
    return ",".join(begun) if 0 < 2 * len(begun) < len(assignment.exercises) else name


def _answered(course: Course, submission: Submission) -> set[str]:
    """The exercises that have an answer on a sheet."""
    if not any(map(is_sheet, submission.files)):
        return set()
    sheet = sheet_in(course, submission.files)
    return {id for id, _ in sheet.answers} | {id for id in (*sheet.strays, *sheet.problems) if id}


def _has_free_form(course: Course, ids: Collection[str]) -> bool:
    """Whether an assignment takes scripts of any name and shape."""
    return any(is_free_form(course.exercises[id]) for id in ids)


def _unrelated(matched: Mapping[Script, set[str]]) -> list[Script]:
    """The scripts that answer no exercise, and neither import nor serve one that does."""
    known = [script for script, ids in matched.items() if ids]
    return [
        script
        for script, ids in matched.items()
        if not ids and not any(script.module in k.imports or k.module in script.imports for k in known)
    ]


def _programs(starters: Collection[tuple[str, Script]], script: Script) -> set[str]:
    """The exercises that a script is named after, or else whose starter's functions it all defines."""
    words = _words(script.module)
    if named := {id for id, start in starters if _words(id) in words or _words(start.module) == words}:
        return named
    defined = _signatures(script)
    shaped = {id for id, start in starters if (wanted := _signatures(start)) and wanted <= defined}
    if len(shaped) > 1:
        raise UserError(say("check.which-of", file=script.file, known=tuple(sorted(shaped))))
    return shaped


def _starters(course: Course) -> Iterator[tuple[str, Script]]:
    t = Translator("en", course.templates)
    for id, exercise in course.exercises.items():
        if any(c.reads_scripts for c in exercise.criteria.values()) and not is_free_form(exercise):
            files = starter_files(course, course.assignment(id), t)
            starters = scripts_in({name: text.encode() for name, text in files.items()})
            yield from ((id, starter) for starter in starters)


def _words(name: str) -> str:
    """The `spelling` of a name, without the number that a copy of a file gets."""
    return spelling(COPY_NUMBER.sub("", name))


def _signatures(script: Script) -> set[tuple[str, ...]]:
    body = script.tree.body if isinstance(script.tree, ast.Module) else []
    return {(f.name, *(a.arg for a in f.args.args)) for f in body if isinstance(f, ast.FunctionDef)}
