"""Tells a program that is right but slow from one that never ends.

Where the author set no budget of steps, the default one does not show that a quick method was expected.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.checks.function.plan import TrialPlan
from grader.checks.function.trial import Attempt, Doubt, Example, Subject, Trial
from grader.course.spec import Exercise
from grader.model.messages import say

_SHORT, _LONG = 0.01, 20  # budgets, as multiples of the default one
_MOST_HURRIED = 30  # examples


def slow_but_right(
    exercise: Exercise, plan: TrialPlan, trial: Trial, subject: Subject, attempts: Sequence[Attempt]
) -> Attempt | None:
    """A doubt, if the last attempt ran out of default steps, and more are enough for it and for the largest
    example.
    """
    *earlier, last = attempts
    if not (last.run_error and last.run_error.kind == "steps"):
        return None
    settings = plan.functions[name := last.calls[-1].function]
    definition = exercise.definitions.get(name)
    if plan.spec.steps or settings.counts_scans or (definition and "steps" in definition.model_fields_set):
        return None

    def passes(patience: float, *examples: Example) -> bool:
        return all(each.score == 1 for each in trial.on(replace(subject, patience=patience), examples))

    # An endless loop would use up the long budget too, so it is given only where the work seems to grow.
    passed = [each.example for each in earlier if each.score == 1][-_MOST_HURRIED:]
    largest = trial.examples[-1]
    grows = not passes(_SHORT, *passed) or (last.example in plan.source.cases and passes(1, largest))
    if not (grows and passes(_LONG, largest, last.example)):
        return None
    (ended,) = trial.on(replace(subject, patience=_LONG), [last.example])
    return replace(ended, failure=Doubt(say("function.doubt.slow", steps=settings.steps)))
