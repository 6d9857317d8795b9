"""The check for scripts with no fixed interface. It watches them run: see docs/reference/labs.md."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from inspect import signature
from typing import cast

from msgspec.structs import replace

from grader.checks.base import Audit, Check, Job, SampleSubmission, Worked
from grader.checks.draft import PackDraft
from grader.checks.screen import Screen
from grader.checks.watch.spec import SYNTAX_ERROR, WatchCriterion, wrong_steps
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.sandbox import Sandbox, Stopped


class WatchCheck(Check[WatchCriterion]):
    model = WatchCriterion

    def run(self, job: Job, criteria: Mapping[str, WatchCriterion]) -> Mapping[str, Verdict]:
        if not job.scripts:
            return dict.fromkeys(criteria, Verdict(Status.MISSING, say("script.none")))
        unreadable = [Finding(say(s.problem, file=s.file)) for s in job.scripts if s.problem]
        broken = [
            Finding(say("watch.syntax", problem=error.msg), Place(s.file, error.lineno or 1))
            for s in job.scripts
            for error in (() if s.problem else s.syntax_errors)
        ]
        named = (SYNTAX_ERROR,) if broken and SYNTAX_ERROR in job.exercise.mistakes else ()
        if not unreadable and all(isinstance(s.tree, SyntaxError) for s in job.scripts):
            unrun = Verdict(Status.FAIL, say("watch.nothing-runs"), tuple(broken), (), named)
            from_text = {key: spec for key, spec in criteria.items() if spec.from_text}
            return dict.fromkeys(criteria, unrun) | _judge(job, from_text)
        verdicts = _judge(job, criteria)
        for key, verdict in verdicts.items():
            if verdict.status is Status.FAIL:
                # What is absent may be in a file that could not be read or run.
                verdict = replace(verdict, findings=(*verdict.findings, *broken, *unreadable))
                shares = (criteria[key].credit.get(id, 0.0) for id in verdict.mistakes)
                credit = min(shares, default=verdict.credit)
                verdict = replace(verdict, credit=credit, mistakes=(*verdict.mistakes, *named))
                verdicts[key] = replace(verdict, status=Status.REVIEW, credit=0.0) if unreadable else verdict
        return verdicts

    def screens(self, job: Job, failed: Mapping[str, Verdict]) -> Iterator[Screen]:
        from grader.checks.watch.screen import WatchScreen

        return (WatchScreen(self, job, key, verdict) for key, verdict in failed.items())

    def warm_up(self, course: Course, criterion: WatchCriterion) -> None:
        if criterion.judge:
            course.resolve(criterion.judge)
        else:
            import_module(f"{__package__}.lab")

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked | None:
        spec = self.spec(exercise, key)
        if spec.worked:
            return cast(Worked, course.resolve(spec.worked)(key))
        if spec.script:
            from grader.checks.watch.model_script import listings

            return Worked(say("watch.model"), steps=listings(course, exercise, key, spec))
        return None

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        from grader.checks.watch import lab, model_script

        for name in filter(None, dict.fromkeys(self.spec(exercise, key).scripts for key in keys)):
            for mistake, script in course.resolve(name)().items():
                yield SampleSubmission(
                    {"script.py": script.encode()}, tuple(keys if mistake else exercise.criteria), mistake
                )
        for key in (key for key in keys if self.spec(exercise, key).property):
            lab.check_functions(course, exercise, key)
            for mistake, files in model_script.scripts(course, exercise, key, self.spec(exercise, key)):
                yield SampleSubmission(files, (key,), mistake)

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        from grader.checks.watch import lab

        hidden = (
            lab.undetectable_mistakes(course, exercise, key)
            if self.spec(exercise, key).property == "steps"
            else []
        )
        return Audit(gaps=tuple(say("watch.spec.hidden", id=id) for id in hidden))

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """Packs the criteria whose code is public. That code reads the exercise's data and names its
        mistakes, so those are packed too.
        """
        exercise = draft.exercise
        hidden = (each for each in exercise.criteria.values() if isinstance(each, self.model) and each.hidden)
        of_hidden = {id for each in hidden for id in each.mistakes}
        for key in keys:
            spec = self.spec(exercise, key)
            # The wrong versions of another criterion's quantity are packed with that criterion, which may be
            # hidden.
            ids = {*wrong_steps(exercise), *spec.mistakes}
            wrong_versions = [exercise.mistakes[id].variant or "" for id in ids]
            if all([draft.takes(name) for name in (*spec.functions(), *wrong_versions)]):  # noqa: C419
                draft.copy(key, *(spec.model_fields_set - {"script", "scripts", "worked"}))
                draft.with_variant |= ids
                draft.data |= exercise.data
                draft.mistakes |= exercise.mistakes.keys() - of_hidden | ids
            else:
                draft.withhold(key)


def _judge(job: Job, criteria: Mapping[str, WatchCriterion]) -> dict[str, Verdict]:
    """Criteria that share a judge or an algorithm are judged together, on the same executions."""
    groups: dict[str, dict[str, WatchCriterion]] = defaultdict(dict)
    for key, spec in criteria.items():
        groups[spec.judge or repr(spec.algorithm)][key] = spec
    verdicts: dict[str, Verdict] = {}
    for group in groups.values():
        try:
            if judge := next(iter(group.values())).judge:
                function = job.course.resolve(judge)
                takes_keys = "keys" in signature(function).parameters
                found = function(job, keys=tuple(group)) if takes_keys else function(job)
            else:
                from grader.checks.watch import lab  # it needs numpy, which reading a spec does not

                found = lab.judge(job, group)
        except Stopped as stopped:
            found = dict.fromkeys(group, Verdict(Status.REVIEW, say(f"watch.stopped.{stopped.cause}")))
        verdicts |= {key: found[key] for key in group}
    return verdicts
