"""Turns a failed attempt into a verdict, with calls that the student can paste."""

import re
import traceback
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec

from grader.checks.display import LONG, SHORT, brief, cut, literal, located, tidy, whole
from grader.checks.function.student import StudentProgram
from grader.checks.function.trial import (
    Attempt,
    CallRecord,
    MissingFunction,
    NoResult,
    PropertyFailed,
    ReferenceFailedError,
)
from grader.checks.programs import error_message
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.exhibits import Exhibit, Verbatim
from grader.model.messages import Message, Text, Words, say
from grader.model.values import File, Opaque, unpack
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.protocol import SCRIPT, Outcome, RunError

_MOST_CALLS = 6
# For each pattern that a pasted call may contain, the import that it needs.
_IMPORTS = {
    r"math\.": "import math",
    r"np\.": "import numpy as np",
    r"pd\.": "import pandas as pd",
    r"suppress\(": "from contextlib import suppress",
    r"islice\(": "from itertools import islice",
    r"Path\(": "from pathlib import Path",
}


def heading(exercise: Exercise, name: str) -> str:
    return f"{name}({', '.join(exercise.definitions[name].arguments)})"


def unwritten(student: StudentProgram, name: str) -> Verdict:
    wanted, file = heading(student.job.exercise, name), student.job.scripts[0].file
    if student.is_stub(name):
        message = say("function.stub", wanted=wanted)
        return Verdict(Status.MISSING, message, (Finding(message, student.definition(name)),))
    if (binding := student.binding(name)) is None:
        id = "function.missing-class" if name in student.job.exercise.classes else "function.missing"
        return Verdict(Status.MISSING, say(id, wanted=wanted, file=file))
    own = binding.signature
    message = say("function.unfit", own=f"{own.name}({', '.join(own.parameters)})"[:200], wanted=wanted)
    return Verdict(Status.FAIL, message, (Finding(message, student.definition(name, "__init__")),))


def adaptations(student: StudentProgram, attempt: Attempt) -> Iterator[Finding]:
    """Remarks on how the student's functions differ from the published ones, in name or in
    parameter order.
    """
    for name in dict.fromkeys(record.function for record in attempt.calls):
        if binding := student.binding(name):
            own, wanted = binding.signature, heading(student.job.exercise, name)
            place = student.place(own.file, own.line)
            if own.name != name:
                yield Finding(say("function.renamed", own=own.name[:100], wanted=wanted), place)
            if binding.order:
                yield Finding(say("function.reordered", wanted=wanted), place)


def failed(student: StudentProgram, attempt: Attempt, *, named: bool = False) -> Verdict:
    """The verdict for a failed attempt. If the mistake is `named`, Python's error is only quoted, since
    general advice would mislead.
    """
    failure, run_error = attempt.failure, attempt.run_error
    if isinstance(failure, MissingFunction):
        return unwritten(student, failure.function)
    last = attempt.calls[-1]
    if run_error and run_error.error == "NotImplementedError" and last.function != SCRIPT:
        wanted = (
            f"{last.function}.{last.method}" if last.method else heading(student.job.exercise, last.function)
        )
        return Verdict(Status.MISSING, say("function.unfinished", wanted=wanted))
    exhibits: list[Exhibit] = [calls(attempt.calls), *_values(attempt)]
    if last.outcome.printed.strip() and not _compares_output(attempt):
        exhibits.append(Verbatim(say("function.printed"), last.outcome.printed[:1000]))
    cause = _cut_before(student, run_error) if run_error else None
    run_error = (
        cause or run_error or next(filter(None, (each.outcome.skipped for each in attempt.calls)), None)
    )
    problem = error_message(run_error) if run_error else _problem(attempt)
    if named and run_error and run_error.kind == "raised":
        problem = say("function.trouble.quoted", quoted=f"{run_error.error[:50]}: {run_error.text[:300]}")
    if isinstance(failure, NoResult) and failure.expected:
        problem = say(
            "function.both", first=problem, second=say("function.other-error", name=failure.expected)
        )
    place = (run_error and student.place(run_error.file, run_error.line)) or student.definition(
        last.function, last.method
    )
    status = Status.REVIEW if cause or (run_error and _is_not_theirs(run_error)) else Status.FAIL
    message = say("function.failed", on=_occasion(attempt), problem=problem)
    return Verdict(status, message, (Finding(message, place), *adaptations(student, attempt)), (*exhibits,))


def doubted(student: StudentProgram, attempt: Attempt) -> Verdict:
    """The verdict for an attempt that may be right."""
    last, message = attempt.calls[-1], say("function.doubt", problem=_problem(attempt))
    findings = (
        Finding(message, student.definition(last.function, last.method)),
        *adaptations(student, attempt),
    )
    return Verdict(Status.REVIEW, message, findings, (calls(attempt.calls), *_values(attempt)))


def for_author(course: Course, own: Attempt) -> Message:
    """Why the reference's own attempt failed, and what to change."""
    failure = own.failure
    records = [failure.record] if isinstance(failure, ReferenceFailedError) else own.calls
    on = occasion_for_author(own, records)
    if isinstance(failure, ReferenceFailedError | NoResult) and (run_error := records[-1].outcome.run_error):
        where = say("function.spec.place", file=run_error.file, line=run_error.line) if run_error.line else ""
        remedy = (
            "script" if records[-1].function == SCRIPT else "class" if records[-1].call.is_class else "raises"
        )
        remedy = "slow" if run_error.costly else remedy
        problem = f"{run_error.error}: {run_error.text}" if run_error.error else run_error.kind
        return say(f"function.spec.reference.{remedy}", on=on, where=where, problem=problem)
    if isinstance(failure, PropertyFailed) and failure.found and isinstance(failure.found.expected, Opaque):
        return say("function.spec.reference.opaque", on=on, value=brief(failure.found.expected))
    frames = traceback.extract_tb(failure.__traceback__ if failure else None)
    theirs = [frame for frame in frames if Path(frame.filename).is_relative_to(course.root / "exercises")]
    where = ""
    if theirs:
        file = Path(theirs[-1].filename).relative_to(course.root).as_posix()
        where = say("function.spec.place", file=file, line=theirs[-1].lineno or 0)
    if isinstance(failure, Exception) and not isinstance(failure, AssertionError):
        problem = f"{type(failure).__name__}: {failure}"[:300]
        return say("function.spec.property.raises", on=on, where=where, problem=problem)
    words = _problem(own) if own.calls else say("function.untrue")
    return say("function.spec.property.untrue", on=on, where=where, problem=words)


def occasion_for_author(attempt: Attempt, records: Sequence[CallRecord]) -> str:
    given = ", ".join(f"{name}={literal(unpack(value))}" for name, value in attempt.example.items())
    return cut(call_text(records[-1]) if records and records[-1].function != SCRIPT else given, 200)


def _occasion(attempt: Attempt) -> Message:
    last = attempt.calls[-1]
    if last.function == SCRIPT:
        return say("function.on-input")
    text = call_text(last)
    if last.call.is_class:
        return (
            say("function.on-program", program=text)
            if len(text) <= 2 * SHORT
            else say("function.on-line", line=cut(_arguments(last)[-1], SHORT))
        )
    is_one_call = len({(each.function, each.call.arguments) for each in attempt.calls}) == 1
    if len(text) <= SHORT and (is_one_call or attempt.run_error):
        return say("function.on-call", call=text)
    return say("function.on-example", name=last.call.function[:100])


def _problem(attempt: Attempt) -> Words:
    """What went wrong in an attempt, in words. A function that prints its result is told so first."""
    failure, outcome = attempt.failure, attempt.calls[-1].outcome
    if (
        outcome.value is None
        and outcome.printed.strip()
        and not (outcome.files or outcome.changed or outcome.run_error or attempt.calls[-1].call.prints)
    ):
        return say("function.prints")
    if isinstance(failure, PropertyFailed):
        words = Text(failure.words, failure.words) if isinstance(failure.words, str) else failure.words
        detail = located(failure.found) if failure.found else None
        if words and detail:
            return say("function.both", first=words, second=detail)
        return words or detail or say("function.untrue")
    if isinstance(failure, AssertionError) and str(failure):
        return Text(str(failure), str(failure))
    return say("function.untrue" if isinstance(failure, AssertionError | None) else "function.malformed")


def _compares_output(attempt: Attempt) -> bool:
    last, failure = attempt.calls[-1], attempt.failure
    is_text = isinstance(failure, PropertyFailed) and bool(failure.values) and not failure.found
    return last.function == SCRIPT or (last.call.prints and is_text and not last.outcome.run_error)


def _values(attempt: Attempt) -> Iterator[Verbatim]:
    if isinstance(attempt.failure, PropertyFailed) and attempt.failure.values:
        is_output = _compares_output(attempt)
        actual, expected = (each[:6000] if is_output else whole(each) for each in attempt.failure.values)
        yield Verbatim(say("compare.expected"), expected)
        yield Verbatim(say("compare.actual"), actual)


def _cut_before(student: StudentProgram, run_error: RunError) -> RunError | None:
    """For a `NameError`, the earlier loading error that may have left the name undefined through no fault of
    the student's.
    """
    causes = (each for each in student.loaded.forgiven if each.costly or _is_not_theirs(each))
    return next(causes, None) if run_error.error == "NameError" else None


def _is_not_theirs(run_error: RunError) -> bool:
    return run_error.kind == "wall" or run_error.lack is not None


def call_text(made: CallRecord) -> str:
    if made.call.is_class:
        return "; ".join(_arguments(made))
    text = f"{made.call.function}({', '.join(map(_short, _arguments(made)))})"
    is_cut = made.call.items and (made.outcome.run_error or made.outcome.kind in ("generator", "iterator"))
    return f"list(islice({text}, {made.call.items}))" if is_cut else text


def calls(made: Sequence[CallRecord]) -> Verbatim:
    """Code to paste under the program, each call with what it returned."""
    if made[-1].function == SCRIPT:
        return Verbatim(say("function.input"), cut(_arguments(made[-1])[0], LONG))
    if made[-1].call.is_class:
        return Verbatim(say("function.program"), _with_imports(list(_program_lines(made[-1]))))
    shown = made if len(made) <= _MOST_CALLS else [*made[:2], *made[2 - _MOST_CALLS :]]
    written: dict[str, str] = {}
    lines = [line for each in shown for line in _lines(each, written)]
    return Verbatim(say("function.calls", count=len(shown)), _with_imports(lines))


def _with_imports(lines: Sequence[str]) -> str:
    code = "\n".join(line for line in lines if not line.startswith("#"))
    needed = [statement for use, statement in _IMPORTS.items() if re.search(rf"(?<![\w.]){use}", code)]
    return "\n".join([*needed, *lines])


def _program_lines(made: CallRecord) -> Iterator[str]:
    """A class example's lines, each with the student's result. An expected error is caught, so that the rest
    can run.
    """
    lines = _arguments(made)
    for line, outcome in zip(lines[:-1], made.outcome.lines, strict=False):
        if outcome.run_error:
            error = next(
                (name for name in (outcome.run_error.error, *outcome.run_error.bases) if name.isidentifier()),
                "Exception",
            )
            yield f"with suppress({error[:50]}):\n    {line}"
        else:
            yield line if outcome.value is None else f"{line}  # -> {_shown_result(outcome)}"
    yield lines[-1] if made.outcome.run_error else f"{lines[-1]}  # -> {_shown_result(made.outcome)}"


def _shown_result(outcome: Outcome) -> str:
    return cut(" ".join(literal(tidy(unpack(outcome.value))).splitlines()), 300)


def _short(value: Any) -> str:
    """A long argument as a short expression, if it repeats itself or counts up."""
    if isinstance(value, str) and len(value) > 200 and (match := re.match(r"(?s)(.{1,60}?)\1{19,}", value)):
        rest = value[match.end() :]
        return f"{match[1]!r} * {match.end() // len(match[1])}" + (f" + {rest!r}" if rest else "")
    if isinstance(value, list) and len(value) > 20 and all(type(item) is int for item in value):
        step = value[1] - value[0]
        if step and all(after - before == step for before, after in pairwise(value)):
            return f"list({range(value[0], value[-1] + step, step)})"
    return literal(value)


def _arguments(made: CallRecord) -> list[Any]:
    return list(unpack(msgspec.json.decode(made.call.arguments)))


def _lines(made: CallRecord, written: dict[str, str]) -> Iterator[str]:
    for file in _arguments(made):
        if (
            isinstance(file, File)
            and isinstance(file.content, str)
            and written.get(file.name) != file.content
        ):
            written[file.name] = file.content
            yield f"Path({file.name!r}).write_text({file.content!r}, encoding='utf-8')"
    yield cut(call_text(made), LONG)
    only_prints = made.call.prints and made.outcome.value is None
    if not (made.outcome.run_error or made.outcome.files or only_prints):
        yield f"# -> {_shown_result(made.outcome)}"
