"""What `verify` says of a criterion's examples: their variety, and the mutants that survive them."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from string import Formatter

from msgspec.structs import replace

from grader.checks.base import Audit
from grader.checks.display import cut
from grader.checks.function.examples import (
    FEWEST_EXAMPLES,
    Entry,
    entries_of,
    example_set,
    trial_of,
)
from grader.checks.function.judge import course_fault
from grader.checks.function.plan import TrialPlan
from grader.checks.function.printed import numbers_in
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.trial import Attempt
from grader.course.document import origins
from grader.course.load import Course
from grader.course.modules import with_imports
from grader.model.errors import UserError
from grader.model.messages import Message, engine_templates, say
from grader.runtime.protocol import Outcome

MOST_ALIKE = 0.9  # the largest share of the examples that may have the same result
_MOST_SURVIVORS = 8  # that are listed


def audit_of(references: ReferenceRunners, plan: TrialPlan, plans: Sequence[TrialPlan]) -> Audit:
    """Audits one criterion. `plans` are all the exercise's criteria of this kind, whose mutants are listed
    under the first.
    """
    attempts, entries = rehearsal(references, plan), entries_of(references, plan)
    notes = [say("verify.examples", count=len(entries))]
    if sensitive := sum(each.slack > 0 for each in entries):
        notes.append(say("function.verify.sensitive", count=sensitive))
    if added := sum(each.origin == "boundary" for each in entries):
        notes.append(say("function.verify.boundaries", count=added))
    if plan is next((each for each in plans if each.checks_results), None):
        notes += _survivors(references, plans)
    gaps = (
        *_monotony(plan, attempts, entries),
        *_not_hidden(references, plan, entries),
        *_fails_on_smallest(references, plan),
    )
    return Audit(tuple(notes), gaps)


def rehearsal(references: ReferenceRunners, plan: TrialPlan) -> list[Attempt]:
    """Runs the reference itself on every example. Raises if it fails one."""
    if not plan.reference or not (trial := trial_of(references, plan)):
        at = ("criteria", plan.key)
        raise references.course.error(references.exercise, at, say("function.spec.no-reference"))
    attempts = trial.on(trial.reference, trial.examples)
    if failed := next((each for each in attempts if each.score < 1), None):
        raise course_fault(references, plan, failed)
    return attempts


def _monotony(plan: TrialPlan, attempts: Sequence[Attempt], entries: Sequence[Entry]) -> Iterator[Message]:
    """Reports drawn examples that are too few, or that nearly all give the same result."""
    if attempts[0].is_random or not any(attempt.example for attempt in attempts):
        return  # a function without arguments has one example, and a random one is tried by repeating it
    results = [repr([_compared(plan, record.outcome) for record in attempt.calls]) for attempt in attempts]
    # The smallest inputs can add variety, but do not count against it when they are alike.
    larger = [result for result, entry in zip(results, entries, strict=True) if entry.origin != "smallest"]
    commonest = [max(Counter(each).values()) for each in (results, larger)]
    if len(results) < min(plan.source.count, FEWEST_EXAMPLES):
        yield say("verify.few", count=len(results))
    elif plan.source.count > 1 and min(commonest[0] / len(results), commonest[1] / len(larger)) > MOST_ALIKE:
        yield say("verify.alike", count=commonest[0], total=len(results))


def _compared(plan: TrialPlan, outcome: Outcome) -> object:
    is_numbers = plan.spec.compare == "numbers"
    return numbers_in(f"{outcome.value} {outcome.printed}") if is_numbers else outcome


def _not_hidden(references: ReferenceRunners, plan: TrialPlan, entries: Sequence[Entry]) -> Iterator[Message]:
    """Reports a hidden criterion that has too few inputs of its own, and so drew those of a visible one."""
    drawn = [each.example for each in entries if each.origin != "case" and each.example]
    for twin in plan.twins:
        if any(each.example in drawn for each in entries_of(references, twin)):
            yield say("verify.not-hidden", key=twin.key)


def _fails_on_smallest(references: ReferenceRunners, plan: TrialPlan) -> Sequence[Message]:
    """Reports a smallest input that the reference fails. Grading skips it, but either the shapes or the
    reference are wrong.
    """
    from grader.checks.function.maker import smallest_examples

    if (trial := trial_of(references, plan)) is None:
        return ()
    attempts = replace(trial, examples=smallest_examples(plan)).run(trial.reference)
    failed = [each for each in attempts if each.score < 1]
    return course_fault(references, plan, failed[0]).messages if failed else ()


def _survivors(references: ReferenceRunners, plans: Sequence[TrialPlan]) -> Iterator[Message]:
    """The mutants that pass all these criteria."""
    from grader.checks.function.mutants import Mutant, MutantTester

    tried: dict[str, Mutant] = {}
    searched = {plan.key: example_set(references, plan).is_killed for plan in plans}
    killed = {id for fates in searched.values() for id in fates or () if fates and fates[id]}
    for plan in sorted(plans, key=lambda plan: not plan.checks_results):
        trial = trial_of(references, plan)
        attempts = trial.run(trial.reference) if trial and plan.reference else []
        if not trial or min((each.score for each in attempts), default=0) < 1 or attempts[0].is_random:
            continue
        prover = MutantTester(references, plan, attempts)
        # A criterion such as `ends` may kill a mutant, but is not expected to.
        mutants = {each.id: each for each in prover.code.mutants() if plan.checks_results or each.id in tried}
        if (fates := searched[plan.key]) is None:  # it has `cases` alone, or is too slow
            left = [each for id, each in mutants.items() if id not in killed]
            known = prover.known(trial.examples) if left else None
            fates = {each.id: bool(fate) for each, fate in prover.sift(left, known).items()} if known else {}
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


def check_messages(course: Course, code: str) -> None:
    """Checks that the messages which a property uses exist. They are needed only on a failure, which no
    sample may trigger.
    """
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
                            say(
                                "spec.at",
                                file=str(origins(course.root / file)[-1]),
                                line=node.lineno,
                                problem=problem,
                            )
                        )
