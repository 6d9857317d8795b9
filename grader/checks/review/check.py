"""`check: review`: a person marks the program, which is never run."""

import re
from collections.abc import Mapping, Sequence

from grader.checks.answer.judge import for_review
from grader.checks.answer.sheet import id_form, sheet_in
from grader.checks.base import Check, Job, Starter, Worked
from grader.checks.draft import PackDraft, wording
from grader.checks.review.spec import ReviewCriterion
from grader.checks.scope import claims, defines, is_named
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Message, Translator, say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status, Verdict


class ReviewCheck(Check[ReviewCriterion]):
    model = ReviewCriterion
    needs_program = False

    def run(self, job: Job, criteria: Mapping[str, ReviewCriterion]) -> Mapping[str, Verdict]:
        id = job.exercise.id
        written = [script for script in job.scripts if not _is_empty(script)]
        # A program's scripts are already those that its other checks judge, whatever their names.
        named = written if job.exercise.program else [script for script in written if _is_for(script, id)]
        verdicts = {}
        for key in criteria:
            entries = sheet_in(job.course, job.submission.files).answers.get((id, key))
            if scripts := named or ([] if entries else _unclaimed(job, written)):
                findings = tuple(
                    Finding(say("review.script", exercise=id), Place(s.file, 1)) for s in scripts
                )
                verdicts[key] = Verdict(Status.REVIEW, say("review.waiting"), findings)
            elif entries:
                verdicts[key] = for_review(entries, say("review.waiting"))
            else:
                verdicts[key] = Verdict(Status.MISSING, say("review.missing", file=_file(job.exercise)))
        return verdicts

    def cache_key(self, course: Course, exercise: Exercise) -> str:
        return repr(claims(course))

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Message:
        return say("form.script", file=_file(exercise))

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return [Starter(_file(exercise), "", f"# {t(exercise.title)}\n# grader show {exercise.id}\n")]

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        spec = self.spec(exercise, key)
        return Worked(say("review.no-model"), rubric=spec.rubric)

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        for key in keys:
            draft.copy(key)
            draft.criteria[key]["rubric"] = wording("pack.no-model")


def _file(exercise: Exercise) -> str:
    return exercise.program or f"{exercise.id}.py"


def _unclaimed(job: Job, scripts: Sequence[Script]) -> list[Script]:
    """The scripts that belong to no other exercise. Whatever their names, they may be this one's work."""
    others = [each for each in job.course.exercises.values() if each.id != job.exercise.id]
    taken = [script for script in scripts if any(_is_for(script, other.id) for other in others)]
    imported = {name for script in taken for name in script.imports}
    taken += (script for script in scripts if script.module in imported)
    for claim in claims(job.course) if scripts else ():
        taken += (script for script in scripts if is_named(script, claim) or defines(script, claim))
    return [script for script in scripts if script not in taken]


def _is_for(script: Script, id: str) -> bool:
    words = re.findall(r"[^\W\d_]+[ _-]?\d+", script.file)
    return any(id_form(word) == id_form(id) for word in (script.module, *words))


def _is_empty(script: Script) -> bool:
    """Whether the script holds only comments, as the starter file does."""
    return not script.problem and all(line.lstrip()[:1] in "#" for line in script.source.splitlines())
