"""What `check: function` and `check: output` share: both try a program on examples."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from math import ceil
from string import Formatter
from typing import ClassVar, TypeVar

import msgspec

from grader.checks.base import Audit, Check, Job, SampleSubmission
from grader.checks.draft import PackDraft
from grader.checks.function.examples import FrozenExamples, frozen_path
from grader.checks.function.judge import judge
from grader.checks.function.references import ReferenceRunners, TrialPlan
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Attempt
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.exhibits import Verbatim
from grader.model.messages import Translator, engine_templates, say
from grader.model.verdicts import Verdict
from grader.sandbox import Sandbox

FEWEST_EXAMPLES = 5
MOST_ALIKE = 0.9  # the share of the examples that may have one same result
_PACKED = ("function", "property", "compare", "steps", "tolerance", "ignore", "credit")
T = TypeVar("T", bound=ExampleCriterion)


class ExampleCheck(Check[T]):
    as_module: ClassVar[bool]  # whether the program is imported, or run as a script

    def plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        raise NotImplementedError

    def run(self, job: Job, criteria: Mapping[str, T]) -> Mapping[str, Verdict | Exception]:
        return judge(job, criteria, self.plan, as_module=self.as_module)

    def rehearse(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> list[Attempt]:
        """The reference's own attempts, on every example."""
        planned = self.plan(course, exercise, key)
        with ReferenceRunners(course, exercise, sandbox) as references:
            if not planned.reference or not (trial := references.trial(key, planned)):
                raise course.error(exercise, ("criteria", key), say("function.spec.no-reference"))
            return trial.on(trial.reference, trial.examples)

    def samples(self, course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
        """The reference, and its form with each mistake."""
        groups: dict[tuple[str, tuple[tuple[str, str], ...]], list[str]] = {}
        for key in keys:
            plan = self.plan(course, exercise, key)
            if plan.reference is None:
                raise course.error(exercise, ("criteria", key), say("function.spec.no-reference"))
            _check_messages(course, self.spec(exercise, key).code)
            for mistake, model in (("", plan.reference), *plan.variants):
                groups.setdefault((mistake, tuple(model.files.items())), []).append(key)
        for (mistake, files), group in groups.items():
            encoded = {name: text.encode() for name, text in files}
            yield SampleSubmission(encoded, tuple(group), mistake)

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        """Drawn examples must be many enough, and must not nearly all give one result."""
        spec, attempts = self.spec(exercise, key), self.rehearse(course, exercise, key, sandbox)
        outcomes = Counter(repr([made.outcome for made in attempt.calls]) for attempt in attempts)
        count, commonest = len(attempts), max(outcomes.values())
        asked = spec.examples if spec.draws(exercise) else 0
        notes = (say("verify.examples", count=count),)
        if count < min(asked, FEWEST_EXAMPLES):
            return Audit(notes, (say("verify.few", count=count),))
        if asked > 1 and commonest > MOST_ALIKE * count:
            return Audit(notes, (say("verify.alike", count=commonest, total=count),))
        return Audit(notes)

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """The examples go as plain data, with the reference's results in place of the reference."""
        for key in keys:
            code = self.spec(draft.exercise, key).code
            stored = self._frozen(draft, key) if not code or draft.takes(code) else None
            if stored is None:
                draft.withhold(key)
            else:
                draft.copy(key, *_PACKED)
                draft.files[frozen_path(draft.exercise, key)] = msgspec.json.encode(stored)

    def pack_closed(self, draft: PackDraft, key: str) -> bool:
        if (spec := self.spec(draft.exercise, key)).hidden:
            draft.code.conceal(spec.code)
        return False

    def _frozen(self, draft: PackDraft, key: str) -> FrozenExamples | None:
        """None if the only example's expected result would be the answer itself."""
        spec, plan = self.spec(draft.exercise, key), self.plan(draft.course, draft.exercise, key)
        if plan.variants and spec.credit:
            draft.is_inexact = True  # a mistake that is not recognised earns no credit
        if not plan.needs_reference:
            return FrozenExamples([dict(example) for example in plan.examples])
        attempts = self.rehearse(draft.course, draft.exercise, key, draft.sandbox())
        if spec.code:
            draft.is_inexact = True  # another program may lead it to ask the reference something else
        if not draft.with_answers:
            attempts, draft.is_inexact = _shown(attempts, len(spec.cases)), True
        expected = {made.call: made.outcome for attempt in attempts for made in attempt.reference_calls}
        return (
            FrozenExamples([dict(attempt.example) for attempt in attempts], list(expected.items()))
            if attempts
            else None
        )


def _shown(attempts: Sequence[Attempt], cases: int) -> list[Attempt]:
    """All but a quarter of the drawn examples, so that a table of the pack's results earns no grade.

    They are chosen by content, as criteria may share them. With none drawn, some `cases` stay back.
    """
    drawn = attempts[cases:] or attempts
    digests = sorted(map(_digest, drawn))
    held = set(digests[: ceil(len(drawn) / 4)])
    return [attempt for attempt in attempts if _digest(attempt) not in held]


def _digest(attempt: Attempt) -> bytes:
    return sha256(msgspec.json.encode(dict(attempt.example))).digest()


def _check_messages(course: Course, code: str) -> None:
    """A property's words are needed only when it fails, so no sample can be relied on to show them all."""
    module = code.rpartition(".")[0]
    templates = {**engine_templates(), **course.templates}
    for file, text in with_imports(course.root, [module]).items():
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Call(ast.Name("say"), [ast.Constant(str(id))], keywords):
                    given = {keyword.arg for keyword in keywords}
                    texts = (templates[id].en, templates[id].fr) if id in templates else ()
                    fields = {name for each in texts for _, name, _, _ in Formatter().parse(each) if name}
                    if not texts or (None not in given and fields - given):
                        problem = say("function.spec.message", id=id)
                        raise UserError(
                            say("spec.at", file=str(course.root / file), line=node.lineno, problem=problem)
                        )


def opening(exercise: Exercise, t: Translator) -> str:
    return f"# {' '.join(t(exercise.title).split())}\n# grader show {exercise.id}\n"


def listings(course: Course, modules: Sequence[str]) -> tuple[Verbatim, ...]:
    texts = with_imports(course.root, modules)
    files = filter(None, (module_file(course.root, module) for module in modules))
    return tuple(Verbatim(say("function.listing", file=file), texts[file]) for file in files)
