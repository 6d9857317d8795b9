"""What the checks that try a program on examples share, for `start`, `solution`, `verify` and `pack`."""

import ast
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from math import ceil
from string import Formatter
from typing import TypeVar

import msgspec

from grader.checks.base import Audit, Check, Job, SampleSubmission, Starter, Worked
from grader.checks.display import cut
from grader.checks.draft import PackDraft
from grader.checks.function.examples import (
    FEWEST_EXAMPLES,
    Entry,
    FrozenExamples,
    entries_of,
    example_set,
    frozen_path,
    smallest_examples,
    trial_of,
)
from grader.checks.function.judge import course_fault, judge
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners, once
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Attempt, as_json
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.exhibits import Verbatim
from grader.model.messages import Message, Text, Translator, engine_templates, say
from grader.model.verdicts import Verdict
from grader.sandbox import Sandbox

MOST_ALIKE = 0.9  # the share of the examples that may have one same result
_MOST_SURVIVORS = 8  # that are listed
_PACKED = (
    "function",
    "property",
    "compare",
    "steps",
    "tolerance",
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
        plan = self.plan(course, exercise, key)
        with ReferenceRunners(course, exercise, sandbox) as references:
            attempts, entries = _rehearsal(references, plan), entries_of(references, plan)
            notes = [say("verify.examples", count=len(entries))]
            if added := sum(each.origin == "boundary" for each in entries):
                notes.append(say("function.verify.boundaries", count=added))
            plans = [self.plan(course, exercise, other) for other in self._keys(exercise)]
            if key == next((each.key for each in plans if each.checks_results), None):
                notes += _survivors(references, plans)
            gaps = [
                *_monotony(plan, attempts, entries),
                *_fails_on_smallest(references, plan),
                *_undeclared_chance(references, plan, attempts),
            ]
        return Audit(tuple(notes), tuple(gaps))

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
        with ReferenceRunners(draft.course, draft.exercise, draft.sandbox()) as references:
            entries = entries_of(references, plan)
            if not plan.needs_reference:
                return FrozenExamples([each.example for each in entries])
            attempts = _rehearsal(references, plan)
        if spec.code:
            draft.is_inexact = True  # another program may lead it to ask the reference something else
        if not draft.with_answers and not attempts[0].is_random:  # a table of draws would be of no use
            attempts, draft.is_inexact = _shown(attempts, entries), True
        expected = {made.call: made.outcome for attempt in attempts for made in attempt.reference_calls}
        return (
            FrozenExamples([dict(attempt.example) for attempt in attempts], list(expected.items()))
            if attempts
            else None
        )


def _rehearsal(references: ReferenceRunners, plan: TrialPlan) -> list[Attempt]:
    """The reference's own attempts, on every example. Raises if one of them fails."""
    if not plan.reference or not (trial := trial_of(references, plan)):
        at = ("criteria", plan.key)
        raise references.course.error(references.exercise, at, say("function.spec.no-reference"))
    attempts = trial.on(trial.reference, trial.examples)
    if failed := next((each for each in attempts if each.score < 1), None):
        raise course_fault(references, plan, failed)
    return attempts


def _monotony(plan: TrialPlan, attempts: Sequence[Attempt], entries: Sequence[Entry]) -> Iterator[Message]:
    """Drawn examples must be many enough, and must not nearly all give one result."""
    if attempts[0].is_random or not any(attempt.example for attempt in attempts):
        return  # a function without arguments has one example, and a random one is tried by repeating it
    results = [repr([record.outcome for record in attempt.calls]) for attempt in attempts]
    # The smallest inputs may bring variety, but are not blamed for being alike.
    larger = [result for result, entry in zip(results, entries, strict=True) if entry.origin != "smallest"]
    commonest = [max(Counter(each).values()) for each in (results, larger)]
    if len(results) < min(plan.source.count, FEWEST_EXAMPLES):
        yield say("verify.few", count=len(results))
    elif plan.source.count > 1 and min(commonest[0] / len(results), commonest[1] / len(larger)) > MOST_ALIKE:
        yield say("verify.alike", count=commonest[0], total=len(results))


def _fails_on_smallest(references: ReferenceRunners, plan: TrialPlan) -> Sequence[Message]:
    """Grading leaves such an input out, but the shapes allow it, so they or the reference are wrong."""
    if (trial := trial_of(references, plan)) is None:
        return ()
    attempts = replace(trial, examples=smallest_examples(plan)).run(trial.reference)
    failed = [each for each in attempts if each.score < 1]
    return course_fault(references, plan, failed[0]).messages if failed else ()


def _undeclared_chance(
    references: ReferenceRunners, plan: TrialPlan, attempts: Sequence[Attempt]
) -> Iterator[Message]:
    """The reference agrees with itself when chance is seeded alike, but a right student would not."""
    if plan.reference and plan.needs_reference and not plan.spec.code and not attempts[0].is_random:
        runner = references.scratch_subject(plan.reference).runner
        for record in (attempt.calls[0] for attempt in attempts[:: -max(1, len(attempts) // 10)]):
            runner.perform([again := msgspec.structs.replace(record.call, draw=1)])
            if runner.outcomes[again] != record.outcome:
                yield say("function.verify.chance", name=record.function)
                return


def _survivors(references: ReferenceRunners, plans: Sequence[TrialPlan]) -> Iterator[Message]:
    """The mutants that pass all these criteria."""
    from grader.checks.function.boundaries import Mutant, Prover

    tried: dict[str, Mutant] = {}
    searched = {plan.key: example_set(references, plan).is_killed for plan in plans}
    killed = {id for fates in searched.values() for id in fates or () if fates and fates[id]}
    for plan in sorted(plans, key=lambda plan: not plan.checks_results):
        trial = trial_of(references, plan)
        attempts = trial.run(trial.reference) if trial and plan.reference else []
        if not trial or min((each.score for each in attempts), default=0) < 1 or attempts[0].is_random:
            continue
        prover = Prover(references, plan, attempts)
        # A criterion such as `ends` may kill a mutant, but is not expected to.
        mutants = {each.id: each for each in prover.code.mutants() if plan.checks_results or each.id in tried}
        if (fates := searched[plan.key]) is None:  # it has `cases` alone, or is too slow
            left = [each for id, each in mutants.items() if id not in killed]
            known = prover.known(trial.examples) if left else None
            fates = {each.id: fate for each, fate in prover.sift(left, known).items()} if known else {}
            killed |= {id for id in fates if fates[id]}
        tried |= {id: mutants[id] for id in fates if id in mutants}
    alive = [mutant for id, mutant in tried.items() if id not in killed]
    if tried:
        yield say(
            "function.verify.survivors" if alive else "function.verify.killed",
            count=len(alive),
            total=len(tried),
        )
    for mutant in alive[:_MOST_SURVIVORS]:
        edit, kind = mutant.edit, mutant.edit.kind if mutant.edit.kind.startswith("if-") else "edit"
        old, new = (cut(" ".join(text.split()), 50) for text in (edit.old, edit.new))
        yield say(f"function.verify.{kind}", file=mutant.path, line=edit.line, old=old, new=new)


def _shown(attempts: Sequence[Attempt], entries: Sequence[Entry]) -> list[Attempt]:
    """All but a quarter of the generated examples, so that a table of the pack's results earns no grade.

    They are chosen by content, as criteria may share them. A boundary is shown, since it may be the only
    example of its kind. With none generated, some `cases` stay back.
    """
    pairs = zip(attempts, entries, strict=True)
    drawn = [attempt for attempt, entry in pairs if entry.origin in ("drawn", "smallest")] or attempts
    digests = sorted(map(_digest, drawn))
    held = set(digests[: ceil(len(drawn) / 4)])
    return [attempt for attempt in attempts if _digest(attempt) not in held]


def _digest(attempt: Attempt) -> bytes:
    return sha256(as_json(attempt.example)).digest()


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


def _is_first(exercise: Exercise, keys: Collection[str]) -> bool:
    """Functions and classes share a file, which the check of the first such criterion writes."""
    criteria = exercise.criteria.items()
    first = (key for key, each in criteria if isinstance(each, ExampleCriterion) and each.imports_program)
    return next(first, next(iter(keys))) in keys


def starter(exercise: Exercise, keys: Sequence[str], t: Translator) -> list[Starter]:
    """Where comments earn points, writing them is left to the student."""
    marks_comments = any(criterion.check == "comments" for criterion in exercise.criteria.values())

    def comment(doc: Text | None, indent: str) -> list[str]:
        text = t(doc) if doc and not marks_comments else ""
        return textwrap.wrap(text, 100, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")

    def stub(name: str, parameters: Iterable[str], doc: Text | None, indent: str = "") -> list[str]:
        body = f"{indent}    "
        return [
            "",
            f"{indent}def {name}({', '.join(parameters)}):",
            *comment(doc, body),
            f"{body}raise NotImplementedError",
        ]

    lines = []
    for name, function in exercise.functions.items():
        lines += ["", *stub(name, function.arguments, function.doc)]
    for name, definition in exercise.classes.items():
        lines += ["", "", f"class {name}:", *comment(definition.doc, "    ")]
        lines += stub("__init__", ["self", *definition.arguments], None, "    ")
        for each, method in definition.methods.items():
            lines += stub(each, ["self", *method.arguments], method.doc, "    ")
    text = "\n".join(lines) + "\n"
    return [Starter(str(exercise.program), text, opening(exercise, t))] if _is_first(exercise, keys) else []


def worked(course: Course, exercise: Exercise, key: str) -> Worked:
    """The reference's source goes with the first criterion."""
    references = [each.reference for each in exercise.definitions.values() if each.reference]
    modules = dict.fromkeys(name.rpartition(".")[0] for name in references if _is_first(exercise, [key]))
    return Worked(say("function.model"), steps=listings(course, list(modules)))


def opening(exercise: Exercise, t: Translator) -> str:
    return f"# {' '.join(t(exercise.title).split())}\n# grader show {exercise.id}\n"


def listings(course: Course, modules: Sequence[str]) -> tuple[Verbatim, ...]:
    texts = with_imports(course.root, modules)
    files = filter(None, (module_file(course.root, module) for module in modules))
    return tuple(Verbatim(say("function.listing", file=file), texts[file]) for file in files)
