"""The flaws for which a criterion is refused, since it would fail right programs or pass wrong ones."""

from collections.abc import Iterator, Sequence

from grader.checks.compare import TINY
from grader.checks.function.examples import FEWEST_EXAMPLES
from grader.checks.function.feedback import occasion_for_author
from grader.checks.function.gathered import result_of
from grader.checks.function.mutants import MutantTester
from grader.checks.function.plan import TrialPlan
from grader.checks.function.printed import numbers_in
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Attempt
from grader.course.spec import Exercise
from grader.model.messages import Message, say
from grader.runtime.protocol import Outcome

_OWN_INPUTS = {"arguments", "cases", "inputs", "lines", "suite"}  # settings of a criterion


def flaws(spec: ExampleCriterion, prover: MutantTester, attempts: Sequence[Attempt]) -> Iterator[Message]:
    """`attempts` are those of the reference, which passed them."""
    for luck, attempt in prover.by_luck([each.example for each in attempts]):
        yield say(f"function.spec.reference.{luck}", on=occasion_for_author(attempt, attempt.calls))
    if spec.code:
        return
    outcomes = [record.outcome for each in attempts for record in each.reference_calls]
    has_result = any(each.value is not None or each.changed or each.run_error for each in outcomes)
    if not has_result and not spec.compare and any(each.printed for each in outcomes):
        yield say("function.spec.reference.prints")
    if spec.compare == "numbers" and not any(numbers_in(_output(spec, each)) for each in outcomes):
        yield say("function.spec.reference.no-numbers")
    if spec.compare in (None, "numbers") and "scale" not in spec.model_fields_set:
        numbers = numbers_in(" ".join(str(each.value) for each in outcomes))
        if 0 < (largest := max(map(abs, numbers), default=0)) < TINY:
            yield say("function.spec.reference.tiny", largest=f"{largest:.1e}")


def _output(spec: ExampleCriterion, outcome: Outcome) -> str:
    return outcome.printed if spec.imports_program else str(outcome.value)


def constant_result(exercise: Exercise, plan: TrialPlan, attempts: Sequence[Attempt]) -> Message | None:
    """The flaw of examples that all give one result, so that `return False` would earn the points. It is none
    if another criterion has inputs of its own, which may give others.
    """
    others = (each.model_fields_set for key, each in exercise.criteria.items() if key != plan.key)
    if plan.spec.code or not plan.checks_results or any(not _OWN_INPUTS.isdisjoint(each) for each in others):
        return None
    is_constant = len(attempts) >= FEWEST_EXAMPLES and len(set(map(result_of, attempts))) == 1
    return say("verify.alike", count=len(attempts), total=len(attempts)) if is_constant else None
