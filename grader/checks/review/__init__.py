"""The check for a program that a person marks. It is the script named after its exercise, never run."""

import re
from collections.abc import Mapping, Sequence

from grader.checks.answer.judge import for_review
from grader.checks.answer.sheet import id_form, sheet_in
from grader.checks.base import Check, Job, Starter, Worked
from grader.checks.draft import PackDraft, wording
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise, Prose
from grader.model.messages import Message, Translator, say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status, Verdict


class ReviewCriterion(Criterion):
    rubric: Prose

    @property
    def by_hand(self) -> bool:
        return True

    @property
    def reads_sheet(self) -> bool:
        return True


class ReviewCheck(Check[ReviewCriterion]):
    model = ReviewCriterion
    needs_program = False

    def run(self, job: Job, criteria: Mapping[str, ReviewCriterion]) -> Mapping[str, Verdict]:
        id = job.exercise.id
        named = [script for script in job.scripts if _is_for(script, id) and not _is_empty(script)]
        verdicts = {}
        for key in criteria:
            if named:
                findings = tuple(Finding(say("review.script", exercise=id), Place(s.file, 1)) for s in named)
                verdicts[key] = Verdict(Status.REVIEW, say("review.waiting"), findings)
            elif entries := sheet_in(job.course, job.submission.files).answers.get((id, key)):
                verdicts[key] = for_review(entries, say("review.waiting"))
            else:
                verdicts[key] = Verdict(Status.MISSING, say("review.missing", exercise=id, key=key))
        return verdicts

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Message:
        return say("form.script", exercise=exercise.id)

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return [Starter(f"{exercise.id}.py", f"# {t(exercise.title)}\n# grader show {exercise.id}\n")]

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        spec = self.spec(exercise, key)
        return Worked(say("review.no-model"), rubric=spec.rubric)

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        for key in keys:
            draft.copy(key)
            draft.criteria[key]["rubric"] = wording("pack.no-model")


def _is_for(script: Script, id: str) -> bool:
    words = re.findall(r"[^\W\d_]+[ _-]?\d+", script.file)
    return any(id_form(word) == id_form(id) for word in (script.module, *words))


def _is_empty(script: Script) -> bool:
    """As the starter file is."""
    return not script.problem and all(line.lstrip()[:1] in "#" for line in script.source.splitlines())
