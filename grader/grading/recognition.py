"""Recognises which exercises some files are work for.

Names usually tell: see `name_evidence`. Where they do not, the code is graded on trial: a script that
does what an exercise asks is for that exercise, whatever it is called.
"""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from grader.checks.answer.sheet import sheet_in
from grader.checks.scope import defined_in, is_free_form, name_fit, scripts_of
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.grading.cache_keys import digest
from grader.grading.job import grade_exercise
from grader.grading.name_evidence import NameEvidence, running_criteria
from grader.intake.delivery import Certainty, Delivery, Files, IntakeContext, Spool, Topic, Work
from grader.intake.mail.wording import mentions
from grader.intake.roster import Roster
from grader.model.messages import say
from grader.model.results import ExerciseResult
from grader.model.scripts import is_notebook, is_script
from grader.model.submission import Origin, Submission, by_last_name, is_sheet
from grader.model.text import spelling
from grader.model.verdicts import Status
from grader.sandbox import Sandbox

_MOST_UNNAMED = 3  # scripts of one delivery that are tried as each missing program
_UNREADABLE = "?"  # stands for the answers of a sheet that could not be read


class Trials(Protocol):
    """The slow steps, which a run spreads over its workers and keeps in its cache."""

    def try_out(self, trials: Iterable[tuple[Submission, str]], count: int) -> Sequence[ExerciseResult]:
        """Grades one exercise of each submission."""

    def answers(self, sheets: Mapping[str, bytes]) -> Mapping[str, str]:
        """What `answers_on` gives."""


def answers_on(course: Course, sheets: Mapping[str, bytes]) -> dict[str, str]:
    """A digest of each exercise's answers. An empty id means that a whole sheet could not be read."""
    sheet = sheet_in(course, sheets)
    typed: dict[str, list[tuple[str, str]]] = {}
    for id, entries in (
        *((id, each) for (id, _), each in sorted(sheet.answers.items())),
        *sheet.strays.items(),
    ):
        typed.setdefault(id, []).extend((entry.name, entry.text) for entry in entries)
    answers = {id: digest(repr((each, sheet.variants))).hex() for id, each in typed.items() if id and each}
    return dict.fromkeys(sheet.problems, _UNREADABLE) | answers


class CourseTopic(Topic):
    def __init__(self, course: Course, name: str, trials: Trials) -> None:
        self._course, self._trials = course, trials
        self.exercises = course.assignment(name).exercises
        self._ours = [course.exercises[id] for id in self.exercises]
        self.programs = {exercise.program for exercise in self._ours if exercise.program}
        criteria = [criterion for exercise in self._ours for criterion in exercise.criteria.values()]
        self._reads_sheet = any(criterion.reads_sheet for criterion in criteria)
        self._reads_scripts = any(criterion.reads_scripts for criterion in criteria)
        self._names = NameEvidence(course, name)

    def is_work(self, name: str) -> bool:
        return (self._reads_scripts and is_script(name)) or (self._reads_sheet and is_sheet(name))

    def name_fit(self, name: str) -> int:
        return name_fit(self._course, name)

    def held(self, files: Files, context: IntakeContext) -> dict[str, bool]:
        data = self._read(files, context)
        answers = answers_on(self._course, {name: data[name] for name in filter(is_sheet, data)})
        return {
            exercise.id: not is_free_form(exercise)
            for exercise in self._ours
            if exercise.id in answers
            or ((exercise.program or is_free_form(exercise)) and scripts_of(self._course, exercise, data))
        }

    def recognise(self, deliveries: Sequence[Delivery], context: IntakeContext) -> None:
        """Finds each delivery's work. What is in a folder is known to be for the assignment, so only its
        unnamed scripts need recognising.
        """
        trials: list[tuple[str, Work]] = []
        answered: dict[Delivery, set[str]] = {}
        for delivery in deliveries:
            if delivery.origin.sender:
                answered[delivery] = self._read_mail(delivery, context)
                trials += [(id, w) for id, w in delivery.work.items() if self._is_worth_trying(id, w)]
            trials += self._as_missing_programs(delivery, context)
        tasks = ((_submission(work, context), id) for id, work in trials)
        for (id, work), result in zip(trials, self._trials.try_out(tasks, len(trials)), strict=True):
            self._weigh(work, self._course.exercises[id], result)
        _adopt([(id, work) for id, work in trials if work.renamed])
        for delivery, ids in answered.items():
            if self._names.show_another_assignment(delivery, ids, context):
                delivery.mark_foreign()

    def _read_mail(self, delivery: Delivery, context: IntakeContext) -> set[str]:
        """Sets a message's `work` and `hinted`. Returns the exercises of the whole course that its sheets
        answer.
        """
        data, subject = self._read(delivery.files, context), spelling(delivery.origin.subject)
        owners = {script: self._names.owners(script) for script in context.scripts(delivery.files)}
        delivery.hinted = mentions(subject, self._names.own) or any(
            not ids.isdisjoint(self.exercises) for ids in owners.values()
        )
        sheets = {name: data[name] for name in filter(is_sheet, data)}
        answered = self._trials.answers(sheets) if sheets else {}
        for exercise in self._ours:
            reads_sheet = any(criterion.reads_sheet for criterion in exercise.criteria.values())
            answers = answered.get(exercise.id, answered.get("", "")) if reads_sheet else ""
            scripts, evidence = self._names.scripts(exercise, data, owners)
            if not (scripts or answers):
                continue
            if answers:
                evidence = Certainty.HINTED if answers == _UNREADABLE else Certainty.PROVED
            elif mentions(subject, self._names.of(exercise)):
                evidence = max(evidence, Certainty.HINTED)
            used = (*context.with_needs(scripts, delivery.files), *(sheets if answers else ()))
            work = Work(delivery, delivery.files, used, evidence, is_free_form(exercise), answers=answers)
            delivery.work[exercise.id] = work
        return answered.keys() - {""}

    def _is_worth_trying(self, id: str, work: Work) -> bool:
        is_open = work.evidence < Certainty.PROVED and any(map(is_script, work.used))
        return is_open and bool(running_criteria(self._course, self._course.exercises[id]))

    def _as_missing_programs(self, delivery: Delivery, context: IntakeContext) -> Iterator[tuple[str, Work]]:
        """The trials to make: each script that belongs to no exercise, renamed as each program that was not
        found.
        """
        if self._names.has_free_form or not self.programs:
            return
        scripts = context.scripts(delivery.files)
        unnamed = [
            s
            for s in scripts
            if s.file not in self.programs and s.source.strip() and not self._names.owners(s)
        ]
        helpers = context.needed(scripts, [script.file for script in unnamed])
        unnamed = [script for script in unnamed if script.file not in helpers][:_MOST_UNNAMED]
        data = self._read(delivery.files, context) if unnamed else {}
        for exercise in self._ours if unnamed else ():
            if (
                not exercise.program
                or not running_criteria(self._course, exercise)
                or scripts_of(self._course, exercise, data)
            ):
                continue
            is_in_subject = mentions(spelling(delivery.origin.subject), self._names.of(exercise))
            answered = delivery.work.get(exercise.id)
            for script in (each for each in unnamed if defined_in(each) or not exercise.definitions):
                suffix = ".ipynb" if is_notebook(script.file) else ".py"
                name = str(PurePosixPath(script.file).with_name(exercise.program).with_suffix(suffix))
                files = {n: stored for n, stored in delivery.files.items() if n != script.file}
                files[name] = delivery.files[script.file]
                used = (*context.with_needs([name], files), *(answered.used if answered else ()))
                work = Work(delivery, files, used, Certainty.HINTED if is_in_subject else Certainty.NONE)
                work.renamed, work.answers = (
                    (script.file, exercise.program),
                    answered.answers if answered else "",
                )
                yield exercise.id, work

    def _weigh(self, work: Work, exercise: Exercise, result: ExerciseResult) -> None:
        ids = running_criteria(self._course, exercise)
        criteria = [each for each in result.criteria if each.id in ids and each.status != Status.SKIPPED]
        work.share = fsum(each.points for each in criteria) / (fsum(each.out_of for each in criteria) or 1)
        # Half is not enough: any iterative script prints something and stops.
        if work.share > 0.5:
            work.evidence = Certainty.PROVED
        elif any(each.status == Status.ERROR for each in criteria):  # our own fault must not discard work
            work.evidence = max(work.evidence, Certainty.NAMED)
        elif work.share or any(each.pending for each in criteria):
            work.evidence = max(work.evidence, Certainty.HINTED)

    def _read(self, files: Files, context: IntakeContext) -> dict[str, bytes]:
        return context.spool.get({name: stored for name, stored in files.items() if self.is_work(name)})


class _LocalTrials(NamedTuple):
    """`Trials` made one after another in this process, for a single submission."""

    course: Course
    sandbox: Sandbox

    def try_out(self, trials: Iterable[tuple[Submission, str]], count: int) -> list[ExerciseResult]:
        exercises = self.course.exercises
        return [grade_exercise(self.course, exercises[id], work, self.sandbox) for work, id in trials]

    def answers(self, sheets: Mapping[str, bytes]) -> Mapping[str, str]:
        return answers_on(self.course, sheets)


def with_programs_named(course: Course, name: str, submission: Submission, sandbox: Sandbox) -> Submission:
    """For a self-check: renames the scripts that a class run would take for the missing programs."""
    topic = CourseTopic(course, name, _LocalTrials(course, sandbox))
    context = IntakeContext(Spool(io.BytesIO()), Roster(), topic)
    delivery = Delivery(submission.id, Origin(), context.spool.put(submission.files))
    topic.recognise([delivery], context)
    files, notes = dict(submission.files), list(submission.notes)
    for work in delivery.work.values():
        if work.renamed:
            sent, program = work.renamed
            files.pop(sent, None)
            files |= dict.fromkeys(work.files.keys() - submission.files.keys(), submission.files[sent])
            notes.append(say("intake.taken-for", file=sent, program=program))
    return replace(submission, files=files, notes=tuple(notes))


def _submission(work: Work, context: IntakeContext) -> Submission:
    """The submission exactly as it will be graded if it counts, so that the trial's result can be reused."""
    delivery = work.attempt
    return Submission(
        delivery.origin.source,
        context.spool.get(work.files),
        tuple(sorted(delivery.students, key=by_last_name)),
        sent_as={name: sent for name, sent in delivery.sent_as.items() if name in work.files},
    )


def _adopt(trials: Sequence[tuple[str, Work]]) -> None:
    """Gives each missing program the unnamed script that scored best, unless that script did better as
    another program.
    """
    best: dict[tuple[Delivery, object], Certainty] = {}
    for id, work in sorted(trials, key=lambda trial: (-trial[1].evidence, -(trial[1].share or 0))):
        delivery, script = work.attempt, work.renamed and work.renamed[0]
        is_outdone = work.evidence < best.setdefault((delivery, script), work.evidence)
        is_taken = id in delivery.work and delivery.work[id].has_script
        # In mail, one that earns nothing may still be a later version of a script that did.
        if not (is_outdone or is_taken) and (
            work.evidence or (delivery.origin.sender and id not in delivery.work)
        ):
            delivery.work[id] = work
