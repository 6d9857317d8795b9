"""`check: width`: no line is too long. Only `model` and `run` are required."""

from collections.abc import Mapping, Sequence

from grader.authoring import (
    Check,
    Course,
    Criterion,
    Exercise,
    Finding,
    Job,
    PackDraft,
    Place,
    SampleSubmission,
    Script,
    Starter,
    Status,
    Translator,
    Verdict,
    say,
)


class WidthCriterion(Criterion):
    columns: int = 79


class WidthCheck(Check[WidthCriterion]):
    model = WidthCriterion

    def run(self, job: Job, criteria: Mapping[str, WidthCriterion]) -> dict[str, Verdict]:
        return {key: judge(job.scripts, spec.columns) for key, spec in criteria.items()}

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        """What `grader start` writes."""
        return [Starter(f"{exercise.id}.py", f"# {t(exercise.title)}\n")]

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> list[SampleSubmission]:
        """Right work, which `grader verify` expects to pass."""
        return [SampleSubmission({f"{exercise.id}.py": b"print(1)\n"}, tuple(keys))]

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """The settings are no secret. This module must also be `public` in `course.yaml`."""
        for key in keys:
            draft.copy_whole(key)


def judge(scripts: Sequence[Script], columns: int) -> Verdict:
    findings = tuple(
        Finding(say("width.long", columns=columns), Place(script.file, number))
        for script in scripts
        for number, line in enumerate(script.source.splitlines(), 1)
        if len(line) > columns
    )
    if findings:
        return Verdict(Status.FAIL, findings[0].message, findings)
    return Verdict(Status.PASS, say("width.fine"))
