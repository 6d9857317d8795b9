"""From a failed attempt to its verdict."""

from collections.abc import Iterator

from grader.checks.function import showing
from grader.checks.function.expecting import Broken
from grader.checks.function.student import Student, told
from grader.checks.function.trial import Attempt, Unwritten
from grader.course.spec import Exercise
from grader.model.exhibits import Exhibit, Verbatim
from grader.model.messages import Message, Text, Words, say
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.protocol import SCRIPT, RunError


def heading(exercise: Exercise, name: str) -> str:
    return f"{name}({', '.join(exercise.functions[name].arguments)})"


def unwritten(student: Student, name: str) -> Verdict:
    wanted, file = heading(student.job.exercise, name), student.job.scripts[0].file
    if (binding := student.binding(name)) is None:
        return Verdict(Status.MISSING, say("function.missing", wanted=wanted, file=file))
    own = binding.signature
    message = say("function.unfit", own=f"{own.name}({', '.join(own.parameters)})"[:200], wanted=wanted)
    return Verdict(Status.FAIL, message, (Finding(message, student.place(own.file, own.line)),))


def adaptations(student: Student, attempt: Attempt) -> Iterator[Finding]:
    """How the functions that were called differ from the published ones."""
    for name in dict.fromkeys(made.function for made in attempt.made):
        if binding := student.binding(name):
            own, wanted = binding.signature, heading(student.job.exercise, name)
            place = student.place(own.file, own.line)
            if own.name != name:
                yield Finding(say("function.renamed", own=own.name[:100], wanted=wanted), place)
            if binding.order:
                yield Finding(say("function.reordered", wanted=wanted), place)


def failed(student: Student, attempt: Attempt, *, named: bool = False) -> Verdict:
    """Where the mistake is `named`, Python's error is only quoted: general advice on it would mislead."""
    failure, trouble = attempt.failure, attempt.trouble
    if isinstance(failure, Unwritten):
        return unwritten(student, failure.function)
    last = attempt.made[-1]
    if trouble and trouble.error == "NotImplementedError" and last.function != SCRIPT:
        wanted = heading(student.job.exercise, last.function)
        return Verdict(Status.MISSING, say("function.unfinished", wanted=wanted))
    exhibits: list[Exhibit] = [showing.calls(attempt.made), *_values(attempt)]
    if last.outcome.printed.strip():
        exhibits.append(Verbatim(say("function.printed"), last.outcome.printed[:1000]))
    cause = _cut_before(student, trouble) if trouble else None
    trouble = cause or trouble
    problem = told(trouble) if trouble else _problem(attempt)
    if named and trouble and trouble.kind == "raised":
        problem = say("function.trouble.quoted", quoted=f"{trouble.error[:50]}: {trouble.text[:300]}")
    place = (trouble and student.place(trouble.file, trouble.line)) or _definition(student, attempt)
    status = Status.REVIEW if cause or (trouble and _is_not_theirs(trouble)) else Status.FAIL
    message = say("function.failed", on=_occasion(attempt), problem=problem)
    return Verdict(status, message, (Finding(message, place), *adaptations(student, attempt)), (*exhibits,))


def _occasion(attempt: Attempt) -> Message:
    last = attempt.made[-1]
    if last.function == SCRIPT:
        return say("function.on-input")
    text = showing.call_text(last)
    if len(text) <= showing.SHORT and (len(attempt.made) == 1 or attempt.trouble):
        return say("function.on-call", call=text)
    return say("function.on-example", name=last.call.function[:100])


def _problem(attempt: Attempt) -> Words:
    failure, outcome = attempt.failure, attempt.made[-1].outcome
    if outcome.value is None and outcome.printed.strip() and not outcome.files and not outcome.changed:
        return say("function.prints")
    if isinstance(failure, Broken):
        words = Text(failure.words, failure.words) if isinstance(failure.words, str) else failure.words
        detail = showing.located(failure.found) if failure.found else None
        if words and detail:
            return say("function.both", first=words, second=detail)
        return words or detail or say("function.untrue")
    if isinstance(failure, AssertionError) and str(failure):
        return Text(str(failure), str(failure))
    return say("function.untrue" if isinstance(failure, AssertionError | None) else "function.malformed")


def _values(attempt: Attempt) -> Iterator[Verbatim]:
    if isinstance(attempt.failure, Broken) and attempt.failure.values:
        is_output = attempt.made[-1].function == SCRIPT
        actual, expected = (
            each[:6000] if is_output else showing.whole(each) for each in attempt.failure.values
        )
        yield Verbatim(say("function.expected"), expected)
        yield Verbatim(say("function.actual"), actual)


def _definition(student: Student, attempt: Attempt) -> Place | None:
    binding = student.binding(attempt.made[-1].function)
    return student.place(binding.signature.file, binding.signature.line) if binding else None


def _cut_before(student: Student, trouble: RunError) -> RunError | None:
    """What kept a line from setting the name that is now unknown, if the student may not be to blame."""
    causes = (each for each in student.loaded.forgiven if each.costly or _is_not_theirs(each))
    return next(causes, None) if trouble.error == "NameError" else None


def _is_not_theirs(trouble: RunError) -> bool:
    return trouble.kind == "wall" or trouble.error == "ModuleNotFoundError"
