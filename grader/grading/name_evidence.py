"""What names tell of the exercise that a script is for: those of its file, its functions and its subject."""

import re
from functools import cached_property

from grader.checks import checks_of
from grader.checks.scope import claims, defined_in, is_free_form, is_named, scripts_of
from grader.course.load import Course
from grader.course.spec import Assignment, Exercise
from grader.intake.delivery import Certainty, Delivery, IntakeContext
from grader.intake.mail.wording import mentions
from grader.model.scripts import Script
from grader.model.text import spelling


def running_criteria(course: Course, exercise: Exercise) -> list[str]:
    """The ids of the criteria that run the code. Any tidy script earns the others, whatever it is for."""
    return [
        f"{exercise.id}.{key}"
        for check, keys in checks_of(course, exercise)
        for key in keys
        if not check.static and exercise.criteria[key].reads_scripts and not exercise.criteria[key].by_hand
    ]


class NameEvidence:
    """For the assignment called `name`, against the rest of the course."""

    def __init__(self, course: Course, name: str) -> None:
        self._course, self._name, self._ids = course, name, course.assignment(name).exercises
        self.has_free_form = any(is_free_form(course.exercises[id]) for id in self._ids)
        # With `--assignment leap`, the rest of leap's week is neither ours nor another assignment's.
        assignments = course.settings.assignments
        others = {} if name in assignments else assignments
        self._related = {key: a for key, a in others.items() if set(a.exercises) & set(self._ids)}
        related = {id for each in self._related.values() for id in each.exercises}
        self._outside = course.exercises.keys() - related - set(self._ids)

    def scripts(
        self, exercise: Exercise, data: dict[str, bytes], owners: dict[Script, set[str]]
    ) -> tuple[list[str], Certainty]:
        """The names of the exercise's scripts, and the evidence that their text gives."""
        if is_free_form(exercise):
            scripts = [script for script, ids in owners.items() if exercise.id in ids or not ids]
            text = spelling("\n".join(f"{script.file}\n{script.source}" for script in scripts))
            least = Certainty.NONE if running_criteria(self._course, exercise) else Certainty.HINTED
            evidence = Certainty.NAMED if mentions(text, self.of(exercise)) else least
            return [script.file for script in scripts], evidence
        if not exercise.program:
            return [script.file for script, ids in owners.items() if exercise.id in ids], Certainty.PROVED
        if not (found := scripts_of(self._course, exercise, data)):
            return [], Certainty.NONE
        # Several assignments may ask for a `main.py`, or for a function `solve`.
        ids = self.owners(found[0])
        others = {name for id in self._outside for name in self._course.exercises[id].definitions}
        has_own_function = not defined_in(found[0]).isdisjoint(exercise.definitions.keys() - others)
        is_certain = has_own_function or (exercise.id in ids and ids.isdisjoint(self._outside))
        least = (
            Certainty.HINTED
            if exercise.id in ids or not running_criteria(self._course, exercise)
            else Certainty.NONE
        )
        return [script.file for script in found], Certainty.PROVED if is_certain else least

    def owners(self, script: Script) -> set[str]:
        """The exercises of the course that it fits best, by its functions first and then by its name."""
        defined, scores = defined_in(script), {}
        for claim in claims(self._course):
            defines, named = not defined.isdisjoint(claim.functions), is_named(script, claim)
            # A free-form script may happen to have either the name or a function of some program.
            is_chance = self.has_free_form and claim.id not in self._ids
            if not is_chance or (named and (defines or not claim.functions)):
                scores[claim.id] = 2 * defines + named
        name = spelling(script.file)
        for exercise in self._unnamed_exercises:
            scores[exercise.id] = mentions(name, [spelling(exercise.id)])
        best = max(scores.values(), default=0)
        return {id for id, score in scores.items() if score == best > 0}

    def show_another_assignment(self, delivery: Delivery, answered: set[str], context: IntakeContext) -> bool:
        scripts = context.scripts(delivery.files)
        ours = [work for work in delivery.work.values() if work.evidence]
        # What this assignment's own work imports is part of it, whatever it was first written for.
        imported = {name for work in ours for name in work.used[1:]}
        held = set(answered)
        for script in (each for each in scripts if each.file not in imported):
            ids = self.owners(script)
            if not ids.isdisjoint(self._ids):  # a shared file name proves nothing, but a function does
                ids = {
                    id
                    for id in ids
                    if defined_in(script).intersection(self._course.exercises[id].definitions)
                }
            held |= ids
        if held & self._outside or (not ours and held.difference(self._ids)):
            return True
        labs = [
            name for each in self._unnamed_exercises if each.id in self._outside for name in self.of(each)
        ]
        text = spelling("\n".join(script.source for script in scripts)) if labs else ""
        if mentions(text, labs) and not mentions(text, self.own):
            return True
        subject = spelling(delivery.origin.subject)
        is_named_so = mentions(subject, self._other_names) and not mentions(subject, self.own)
        return is_named_so and bool(ours or not delivery.hinted)

    @cached_property
    def _unnamed_exercises(self) -> list[Exercise]:
        """The exercises that read scripts but ask for no particular file. Any assignment may have an
        `ex3.py`.
        """
        return [
            each
            for each in self._course.exercises.values()
            if not each.program and any(criterion.reads_scripts for criterion in each.criteria.values())
            if each.id in self._ids or not _is_numbered(each.id)
        ]

    def of(self, exercise: Exercise) -> list[str]:
        """What a student may call the exercise."""
        names = [exercise.id, exercise.title.en, exercise.title.fr]
        for key, each in self._course.settings.assignments.items():
            names += _titles(key, each) if each.exercises == (exercise.id,) else ()
        return list(map(spelling, names))

    @cached_property
    def own(self) -> list[str]:
        """What a student may call the assignment or one of its exercises."""
        assignments = {self._name: self._course.assignment(self._name), **self._related}
        titles = [spelling(title) for key, each in assignments.items() for title in _titles(key, each)]
        ours = (self._course.exercises[id] for id in self._ids)
        return [*titles, *(name for exercise in ours for name in self.of(exercise))]

    @cached_property
    def _other_names(self) -> list[str]:
        assignments = self._course.settings.assignments
        others = assignments.keys() - self._related.keys() - {self._name}
        names = [spelling(title) for key in others for title in _titles(key, assignments[key])]
        outside = (self._course.exercises[id] for id in self._outside if not _is_numbered(id))
        return names + [name for exercise in outside for name in self.of(exercise)]


def _titles(name: str, assignment: Assignment) -> tuple[str, ...]:
    return name, assignment.title.en, assignment.title.fr


def _is_numbered(id: str) -> bool:
    return re.fullmatch(r" (ex|q) \d+ ", spelling(id)) is not None
