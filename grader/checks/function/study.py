"""`check: study`: a person marks what the student observed, beside curves from their own functions."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from grader.checks.answer.frozen import FROZEN
from grader.checks.answer.judge import for_review
from grader.checks.answer.sheet import FILE, sheet_in
from grader.checks.base import Check, Job, Starter, Worked
from grader.checks.draft import PackDraft, outline, wording
from grader.checks.function import feedback
from grader.checks.function.student import StudentProgram, loaded
from grader.checks.function.trial import CallSettings, Example, ProgramProxy, Trial
from grader.checks.programs import resolved, unrunnable
from grader.checks.review.spec import StudyCriterion
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Message, Translator, say
from grader.model.verdicts import Finding, Status, Verdict


class StudyCheck(Check[StudyCriterion]):
    model = StudyCriterion
    needs_program = False

    def run(self, job: Job, criteria: Mapping[str, StudyCriterion]) -> Mapping[str, Verdict]:
        verdicts = {key: _words(job, key) for key in criteria}
        if not job.scripts or unrunnable(job):
            return verdicts
        with loaded(job) as student:
            return {key: _with_curves(student, key, spec, verdicts[key]) for key, spec in criteria.items()}

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Message:
        return say("function.study.form", file=FILE)

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        lines = ["", f"# {t(exercise.title)}", f"{exercise.id}:"]
        for key in keys:
            lines += [f"  # {t(exercise.criteria[key].title)}. {t(say('form.prose'))}", f"  {key}: |"]
        return [Starter(FILE, "\n".join(lines) + "\n")]

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        spec = self.spec(exercise, key)
        return Worked(say("function.study.model"), rubric=spec.rubric)

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """Packs a study with its curves if their function is public, and otherwise as a question in prose."""
        for key in keys:
            spec = self.spec(draft.exercise, key)
            if draft.takes(spec.curves):
                draft.copy(key, "curves")
                draft.criteria[key]["rubric"] = wording("pack.no-model")
                wanted = inspect.signature(draft.course.resolve(spec.curves)).parameters
                draft.data |= {name: value for name, value in draft.exercise.data.items() if name in wanted}
            else:
                prose = {"check": "answer", "solver": FROZEN, "model": wording("pack.no-model")}
                draft.criteria[key], draft.is_inexact = outline(spec) | prose, True


def _words(job: Job, key: str) -> Verdict:
    if entries := sheet_in(job.course, job.submission.files).answers.get((job.exercise.id, key)):
        return for_review(entries, say("function.study.waiting"))
    if job.scripts:  # it may be in the script's comments, or in what the script prints
        return Verdict(Status.REVIEW, say("function.study.no-text", key=key, file=FILE))
    return Verdict(Status.MISSING, say("function.no-program", file=str(job.exercise.program)))


def _with_curves(student: StudentProgram, key: str, spec: StudyCriterion, verdict: Verdict) -> Verdict:
    exercise = student.job.exercise
    curves = resolved(student.job.course, exercise, ("criteria", key, "curves"), spec.curves)
    data = {
        name: value for name, value in exercise.data.items() if name in inspect.signature(curves).parameters
    }

    def draw(program: ProgramProxy, reference: ProgramProxy, example: Example) -> Any:
        return tuple(curves(program, **data))

    functions = {
        name: CallSettings(function.steps, function.random, items=function.yields or 0)
        for name, function in exercise.functions.items()
    }
    (attempt,) = Trial(draw, functions, student.subject).on(student.subject, [{}])
    if attempt.failure is None:
        return replace(verdict, exhibits=(*verdict.exhibits, *attempt.result))
    if isinstance(attempt.failure, Exception) and not attempt.calls:
        raise attempt.failure
    note = Finding(say("function.study.no-curves", problem=feedback.failed(student, attempt).message))
    return replace(verdict, findings=(*verdict.findings, note))
