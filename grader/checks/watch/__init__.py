"""The check for scripts with no fixed interface. A course's judge watches them run and gives the verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, cast

from msgspec.structs import replace
from pydantic import Field

from grader.checks.base import Check, Job, SampleSubmission, Worked
from grader.checks.draft import PackDraft
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.sandbox import Stopped

SYNTAX_ERROR = "syntax-error"


class Spec(Criterion):
    judge: str  # a function from a job to a verdict for each criterion's key
    worked: str | None = None  # a function from a criterion's key to its model answer
    scripts: str | None = (
        None  # a function that gives a script for each known mistake, and a right one for ""
    )
    # The share of the points that each mistake leaves.
    credit: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default_factory=dict)
    from_text: bool = False  # the judge can tell from the text alone, so it is asked even if no script parses


class WatchCheck(Check[Spec]):
    model = Spec
    free_form = True

    def run(self, job: Job, criteria: Mapping[str, Spec]) -> Mapping[str, Verdict]:
        if not job.scripts:
            return dict.fromkeys(criteria, Verdict(Status.MISSING, say("script.none")))
        unreadable = [Finding(say(s.problem, file=s.file)) for s in job.scripts if s.problem]
        broken = [
            Finding(say("watch.syntax", problem=error.msg), Place(s.file, error.lineno or 1))
            for s in job.scripts
            for error in (() if s.problem else s.syntax_errors)
        ]
        named = (SYNTAX_ERROR,) if broken and SYNTAX_ERROR in job.exercise.mistakes else ()
        verdicts: dict[str, Verdict] = {}
        if not unreadable and all(isinstance(s.tree, SyntaxError) for s in job.scripts):
            unrun = Verdict(Status.FAIL, say("watch.nothing-runs"), tuple(broken), (), named)
            for key, spec in criteria.items():
                verdicts |= _judge(job, spec.judge, [key]) if spec.from_text else {key: unrun}
            return verdicts
        for judge in dict.fromkeys(spec.judge for spec in criteria.values()):
            verdicts |= _judge(job, judge, [key for key, spec in criteria.items() if spec.judge == judge])
        for key, verdict in verdicts.items():
            if verdict.status is Status.FAIL:
                # What is absent may be in a file that could not be read or run.
                verdict = replace(verdict, findings=(*verdict.findings, *broken, *unreadable))
                shares = (criteria[key].credit.get(id, 0.0) for id in verdict.mistakes)
                credit = min(shares, default=verdict.credit)
                verdict = replace(verdict, credit=credit, mistakes=(*verdict.mistakes, *named))
                verdicts[key] = replace(verdict, status=Status.REVIEW, credit=0.0) if unreadable else verdict
        return verdicts

    def warm_up(self, course: Course, criterion: Spec) -> None:
        course.resolve(criterion.judge)

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked | None:
        name = self.spec(exercise, key).worked
        return cast(Worked, course.resolve(name)(key)) if name else None

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        for name in filter(None, dict.fromkeys(self.spec(exercise, key).scripts for key in keys)):
            for mistake, script in course.resolve(name)().items():
                yield SampleSubmission(
                    {"script.py": script.encode()}, tuple(keys if mistake else exercise.criteria), mistake
                )

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """A judge reads the exercise's data and names its mistakes, so they are as public as it is."""
        for key in keys:
            if draft.takes(self.spec(draft.exercise, key).judge):
                draft.copy(key, "judge", "credit", "from_text")
                draft.data |= draft.exercise.data
                draft.mistakes.update(draft.exercise.mistakes)
            else:
                draft.withhold(key)


def _judge(job: Job, judge: str, keys: list[str]) -> dict[str, Verdict]:
    try:
        verdicts = job.course.resolve(judge)(job)
    except Stopped as stopped:
        return dict.fromkeys(keys, Verdict(Status.REVIEW, say(f"watch.stopped.{stopped.cause}")))
    return {key: verdicts[key] for key in keys}
