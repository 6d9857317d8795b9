"""Looks for a simpler example on which a program fails in the same way. No verdict depends on it."""

from collections.abc import Sequence
from typing import Any

from msgspec.json import decode
from msgspec.structs import replace

from grader.checks.function.examples import Entry, size
from grader.checks.function.plan import TrialPlan
from grader.checks.function.trial import Attempt, Example, PropertyFailed, Subject, Trial, as_json

_EFFORT = 20_000  # the bytes of all the examples that may be tried for one failure
_FEWEST_TRIES, _MOST_TRIES = 10, 200
_MOST_LINES = 3000  # of all the shorter uses of a class that may be tried


def shrunk(
    subject: Subject, trial: Trial, plan: TrialPlan, entries: Sequence[Entry], failed: Attempt
) -> Attempt:
    """The simplest attempt found that fails like `failed`. That is `failed` itself in a pack, which has no
    strategy to shrink with.
    """
    if failed.is_costly or plan.reference is None or failed.is_random:
        return failed
    choices = {as_json(each.example): each.choices for each in entries if each.origin != "case"}
    start = (
        failed if as_json(failed.example) in choices else _generated_failure(subject, trial, entries, failed)
    )
    if start is None:
        return failed
    stored = choices[as_json(start.example)]
    simpler = _by_hypothesis(subject, trial, plan, start, stored) if stored else start
    if simpler.calls[-1].call.is_class:
        simpler = _with_fewer_lines(subject, trial, simpler)
    # The author's case stays if nothing shorter fails.
    margin = size(failed.example)[0] - size(simpler.example)[0]
    return simpler if margin > 0 or (margin == 0 and start is failed) else failed


def _generated_failure(
    subject: Subject, trial: Trial, entries: Sequence[Entry], failed: Attempt
) -> Attempt | None:
    """A generated example that fails like this case, to shrink instead: a case may be outside the shapes, so
    it cannot be shrunk.
    """
    generated = [each for each in entries if each.origin != "case"]
    tiny = max((size(each.example)[0] for each in generated if each.choices is None), default=0)
    if size(failed.example)[0] <= tiny:  # then only another tiny one could be better
        generated = [each for each in generated if each.choices is None]
    attempts = replace(trial, examples=[each.example for each in generated]).run(subject)
    return next((each for each in attempts if _fails_alike(trial, each, failed)), None)


def _by_hypothesis(
    subject: Subject, trial: Trial, plan: TrialPlan, start: Attempt, choices: bytes
) -> Attempt:
    """Hypothesis's proposals depend only on which of the earlier ones failed, and programs with the same
    mistake answer alike. So it is asked only once the answers differ from all those given before.
    """
    is_stuck = False  # a simpler example hit a limit, and others might be as slow
    answers = bytearray()

    def attempt(example: Example) -> Attempt:
        return trial.on(subject, [example])[0]

    def fails(example: Example) -> bool:
        nonlocal is_stuck
        tried = None if is_stuck else attempt(example)
        is_stuck = tried is None or tried.is_costly
        answers.append(answer := tried is not None and _fails_alike(trial, tried, start))
        return answer

    def propose(value: Any) -> bool:
        example = plan.source.example(value)
        known[bytes(answers)] = as_json(example), False
        return fails(example)

    known = plan.shrinks.setdefault(choices, {})
    while (step := known.get(bytes(answers))) and not step[1]:
        fails(decode(step[0]))
    if step is None:
        from grader.checks.function import strategies

        is_stuck = False
        answers.clear()
        tries = max(_FEWEST_TRIES, min(_MOST_TRIES, _EFFORT // size(start.example)[0]))
        found = strategies.shrink(plan.source.strategy(), choices, propose, tries)
        step = known[bytes(answers)] = (
            as_json(plan.source.example(found.value) if found else start.example),
            True,
        )
    return attempt(decode(step[0]))


def _with_fewer_lines(subject: Subject, trial: Trial, failed: Attempt) -> Attempt:
    """Leaves out the operations on a class that the failure does not need: many at once, then one by one."""
    spent = 0
    for span in (16, 8, 4, 2, 1, 1):
        for end in range(len(failed.example["lines"]), span, -span):
            lines = failed.example["lines"]
            (tried,) = trial.on(subject, [{"lines": lines[: end - span] + lines[end:]}])
            if tried.is_costly or (spent := spent + len(lines)) > _MOST_LINES:
                return failed
            if _fails_alike(trial, tried, failed):
                failed = tried
    return failed


def _fails_alike(trial: Trial, attempt: Attempt, model: Attempt) -> bool:
    """Whether the attempt fails in the same way, so that a named mistake still applies, on an example that
    the reference passes.
    """
    if attempt.score == 1 or _manner(attempt) != _manner(model):
        return False
    return trial.on(trial.reference, [attempt.example])[0].score == 1


def _manner(attempt: Attempt) -> object:
    failure, run_error = attempt.failure, attempt.run_error
    if run_error:
        return run_error.kind, run_error.error, run_error.line
    if isinstance(failure, PropertyFailed):
        return type(failure), failure.mistake, getattr(failure.words, "id", None)
    return type(failure)
