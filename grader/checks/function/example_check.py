"""What the checks that try a program on examples share, for `start`, `solution`, `verify` and `pack`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from hashlib import sha256
from math import ceil
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec.structs import replace

from grader.checks.base import Audit, Check, Job, SampleSubmission, Starter, Worked
from grader.checks.draft import PackDraft
from grader.checks.function.audit import audit_of, check_messages, rehearsal
from grader.checks.function.examples import (
    Entry,
    FrozenExamples,
    entries_of,
    frozen_path,
)
from grader.checks.function.judge import judge
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Attempt, as_json
from grader.checks.programs import listings, once, stubs_starter
from grader.checks.screen import Screen
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Translator, say
from grader.model.verdicts import Verdict

if TYPE_CHECKING:
    from grader.sandbox import Sandbox

_PACKED = (
    "function",
    "property",
    "compare",
    "steps",
    "tolerance",
    "scale",
    "ignore",
    "credit",
    "returns",
    "messages",
    "repeats",
)
T = TypeVar("T", bound=ExampleCriterion)


class ExampleCheck(Check[T]):
    def make_plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        raise NotImplementedError

    def plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        def make() -> TrialPlan:
            spec, plan = self.spec(exercise, key), self.make_plan(course, exercise, key)
            twins = [
                self.plan(course, exercise, other)
                for other in (self._keys(exercise) if spec.hidden else ())
                if not (each := self.spec(exercise, other)).hidden
                and each.tested(exercise) == spec.tested(exercise)
            ]
            return replace(plan, twins=twins)

        return once(course, ("plan", exercise.id, key), make)

    def _keys(self, exercise: Exercise) -> list[str]:
        return [key for key, criterion in exercise.criteria.items() if isinstance(criterion, self.model)]

    def run(self, job: Job, criteria: Mapping[str, T]) -> Mapping[str, Verdict | Exception]:
        return judge(job, criteria, self.plan, as_module=self.model.imports_program)

    def screens(self, job: Job, failed: Mapping[str, Verdict]) -> Iterator[Screen]:
        """One for each function or class, so that a fix must make all its criteria pass."""
        from grader.checks.function.screen import screens

        return screens(
            self, job, failed, [self.plan(job.course, job.exercise, key) for key in self._keys(job.exercise)]
        )

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return [stubs_starter(exercise, t)] if _is_first(exercise, keys) else []

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        """The model answer. The reference's source is shown with the first criterion only."""
        references = [each.reference for each in exercise.definitions.values() if each.reference]
        modules = dict.fromkeys(name.rpartition(".")[0] for name in references if _is_first(exercise, [key]))
        return Worked(say("function.model"), steps=listings(course, list(modules)))

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        """The reference, and its wrong version for each mistake."""
        groups: dict[tuple[str, tuple[tuple[str, str], ...]], list[str]] = {}
        for key in keys:
            plan = self.plan(course, exercise, key)
            if plan.reference is None:
                raise course.error(exercise, ("criteria", key), say("function.spec.no-reference"))
            check_messages(course, self.spec(exercise, key).code)
            for mistake, model in (("", plan.reference), *plan.wrong_versions):
                groups.setdefault((mistake, tuple(model.files.items())), []).append(key)
        for (mistake, files), group in groups.items():
            encoded = {name: text.encode() for name, text in files}
            yield SampleSubmission(encoded, tuple(group), mistake)

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        plans = {each: self.plan(course, exercise, each) for each in self._keys(exercise)}
        with ReferenceRunners(course, exercise, sandbox) as references:
            return audit_of(references, plans[key], list(plans.values()))

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """Packs the examples as plain data, with the reference's results instead of the reference."""
        for key in keys:
            code = self.spec(draft.exercise, key).code
            stored = self._frozen(draft, key) if not code or draft.takes(code) else None
            if stored is None:
                draft.withhold(key)
            else:
                draft.copy(key, *_PACKED)
                draft.files[frozen_path(draft.exercise, key)] = msgspec.json.encode(stored)

    def _frozen(self, draft: PackDraft, key: str) -> FrozenExamples | None:
        """The examples and results for a pack. None if the only example's expected result would be the answer
        itself.
        """
        spec, plan = self.spec(draft.exercise, key), self.plan(draft.course, draft.exercise, key)
        if plan.wrong_versions and spec.credit:
            draft.is_inexact = True  # a mistake that is not recognised earns no credit
        with ReferenceRunners(draft.course, draft.exercise, draft.sandbox()) as references:
            entries = entries_of(references, plan)
            if not plan.needs_reference:
                return FrozenExamples.of(entries, [each.example for each in entries])
            attempts = rehearsal(references, plan)
        if spec.code:
            draft.is_inexact = True  # on another program, the property may call the reference differently
        if not draft.with_answers and not attempts[0].is_random:  # a table of draws would be of no use
            attempts, draft.is_inexact = _shown(attempts, entries), True
        expected = {made.call: made.outcome for attempt in attempts for made in attempt.reference_calls}
        shown = [attempt.example for attempt in attempts]
        return FrozenExamples.of(entries, shown, expected.items()) if shown else None


def _shown(attempts: Sequence[Attempt], entries: Sequence[Entry]) -> list[Attempt]:
    """The examples to publish: all but a quarter of the generated ones, so that a lookup table of the pack's
    results fails.

    They are chosen by content, as criteria may share them. One that exposes a mutant is always published,
    since it may be the only example of its kind. If none was generated, some `cases` are held back.
    """
    pairs = zip(attempts, entries, strict=True)
    drawn = [attempt for attempt, entry in pairs if entry.origin != "case" and not entry.kills] or attempts
    digests = sorted(map(_digest, drawn))
    held = set(digests[: ceil(len(drawn) / 4)])
    return [attempt for attempt in attempts if _digest(attempt) not in held]


def _digest(attempt: Attempt) -> bytes:
    return sha256(as_json(attempt.example)).digest()


def _is_first(exercise: Exercise, keys: Collection[str]) -> bool:
    """Whether `keys` include the first criterion on functions or classes, which speaks for them all."""
    criteria = exercise.criteria.items()
    first = (key for key, each in criteria if isinstance(each, ExampleCriterion) and each.imports_program)
    return next(first, next(iter(keys))) in keys
