"""The check for a program that a person marks. It is the script named after its exercise, never run."""

import re
from collections.abc import Mapping, Sequence

from grader.checks.answer.judge import for_review
from grader.checks.answer.scanner import id_form
from grader.checks.answer.sheet import sheet_in
from grader.checks.job import Job
from grader.checks.teaching import Starter, Worked
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise, Prose
from grader.model.messages import Message, Translator, say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status, Verdict


class Spec(Criterion):
    rubric: Prose


def run(job: Job, criteria: Mapping[str, Spec]) -> Mapping[str, Verdict]:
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


def _is_for(script: Script, id: str) -> bool:
    words = re.findall(r"[^\W\d_]+[ _-]?\d+", script.file)
    return any(id_form(word) == id_form(id) for word in (script.module, *words))


def _is_empty(script: Script) -> bool:
    """As the starter file is."""
    return not script.problem and all(line.lstrip()[:1] in "#" for line in script.source.splitlines())


def form(course: Course, exercise: Exercise, key: str) -> Message:
    return say("form.script", exercise=exercise.id)


def starter(course: Course, exercise: Exercise, keys: Sequence[str], t: Translator) -> list[Starter]:
    return [Starter(f"{exercise.id}.py", f"# {t(exercise.title)}\n# grader show {exercise.id}\n")]


def worked(course: Course, exercise: Exercise, key: str) -> Worked:
    spec = exercise.criteria[key]
    assert isinstance(spec, Spec)
    return Worked(say("review.no-model"), rubric=spec.rubric)
