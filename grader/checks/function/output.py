"""`check: output`: a script that reads with `input()` prints what the reference script prints."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field

from grader.checks.base import Starter, Worked
from grader.checks.compare import difference, loosened
from grader.checks.display import around_difference, brief
from grader.checks.function.example_check import ExampleCheck
from grader.checks.function.plan import TrialPlan, example_source
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import CallSettings, Example, NoResult, ProgramProxy, PropertyFailed
from grader.checks.programs import course_script, listings, opening, wrong_script
from grader.course.load import Course
from grader.course.shapes import Arguments
from grader.course.spec import Dotted, Exercise, Problem
from grader.model.messages import Message, Translator, say
from grader.model.text import other_readings
from grader.model.values import pack
from grader.runtime.protocol import SCRIPT, Outcome

STEPS = 1_000_000
_NUMBER = re.compile(r"(?<![\w.])-?\d{1,300}(?:\.\d+)?(?:[eE][-+]?\d+)?")


def _typed(lines: object) -> str:
    """The text to type. A list gives one line for each item, at any depth."""
    if isinstance(lines, list | tuple):
        return "".join(map(_typed, lines))
    return str(lines).removesuffix("\n") + "\n"


class OutputCriterion(ExampleCriterion):
    imports_program: ClassVar[bool] = False

    reference: Dotted | None = None  # a module, run as a script
    lines: Arguments = Field(default={})  # the shape of what is typed, in order
    cases: tuple[Annotated[Any, AfterValidator(_typed)], ...] = ()
    compare: Literal["text", "last-line", "numbers"] = "text"
    examples: int = Field(default=30, ge=0, le=10_000)

    def source(self, exercise: Exercise) -> str | dict[str, str | None]:
        return self.inputs or self.lines

    def tested(self, exercise: Exercise) -> object:
        return self.reference

    def agrees(self, outcome: Outcome, model: Outcome) -> bool:
        texts = [str(outcome.value), *outcome.unprompted]
        others = other_readings(texts) if self.compare == "numbers" else ()
        return any(_problem(self, text, str(model.value)) is None for text in chain(texts, others))

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        yield from super().problems(exercise)
        if "order" in self.ignore and self.compare == "last-line":
            yield ("ignore",), say("function.spec.one-line")


class OutputCheck(ExampleCheck[OutputCriterion]):
    model = OutputCriterion

    def make_plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        spec = self.spec(exercise, key)
        wrong_versions = {id: wrong_script(course, exercise, key, id) for id in exercise.mistakes}
        return TrialPlan(
            key,
            spec,
            partial(_holds, spec),
            {SCRIPT: CallSettings(spec.steps or STEPS)},
            example_source(course, exercise, key, [_example(case) for case in spec.cases], _example),
            course_script(course, exercise, key, spec.reference),
            [(id, wrong_version) for id, wrong_version in wrong_versions.items() if wrong_version],
            entry_points={SCRIPT: [SCRIPT]},
        )

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Message:
        spec = self.spec(exercise, key)
        compared = say(f"function.form.{spec.compare}")
        if not spec.ignore:
            return compared
        ignored = tuple(say(f"function.form.{each}") for each in spec.ignore)
        return say("function.form.ignoring", compared=compared, ignored=ignored)

    def starter(
        self, course: Course, exercise: Exercise, keys: Sequence[str], t: Translator
    ) -> list[Starter]:
        return [Starter(str(exercise.program), "", opening(exercise, t))]

    def worked(self, course: Course, exercise: Exercise, key: str) -> Worked:
        spec = self.spec(exercise, key)
        return Worked(
            say("function.model"), steps=listings(course, [spec.reference] if spec.reference else [])
        )


def _example(value: Any) -> Example:
    return {"input": pack(_typed(list(value.values()) if isinstance(value, dict) else value))}


def _holds(spec: OutputCriterion, student: ProgramProxy, reference: ProgramProxy, example: Example) -> None:
    """Compares the outputs. Text printed just before `input()`, as by `print("Age? ", end="")`, may be a
    prompt.
    """
    if (known := reference(SCRIPT, [example["input"]])).run_error:
        raise NoResult(known.run_error)
    if known.starved and not known.value:
        raise ValueError("the reference waits for more lines than this input has")
    if (outcome := student(SCRIPT, [example["input"]])).run_error:
        raise NoResult(outcome.run_error)
    if not spec.agrees(outcome, known):
        values = str(outcome.value), str(known.value)
        raise PropertyFailed(_problem(spec, *values), values=values)


def _problem(spec: OutputCriterion, actual: str, expected: str) -> Message | None:
    return (_numbers if spec.compare == "numbers" else _text)(spec, actual, expected)


def _numbers(spec: OutputCriterion, actual: str, expected: str) -> Message | None:
    ours, theirs = (
        [int(each) if each.lstrip("-").isdigit() else float(each) for each in _NUMBER.findall(text)]
        for text in (expected, actual)
    )
    if not difference(theirs, ours, spec.tolerance, spec.ignore):
        return None
    return say("function.numbers", actual=brief(theirs), expected=brief(ours))


def _text(spec: OutputCriterion, actual: str, expected: str) -> Message | None:
    ours, theirs = _lines(spec, expected), _lines(spec, actual)
    if not theirs and ours:
        return say("function.silent")
    for wanted, given in zip_longest(ours, theirs):
        if given is None:
            return say("function.line-lacking", expected=brief(wanted[1]))
        if wanted is None:
            return say("function.line-extra", line=given[0], actual=brief(given[1]))
        if loosened(wanted[1], spec.ignore) != loosened(given[1], spec.ignore):
            shown = around_difference(given[1], wanted[1])
            return say("function.line", line=given[0], actual=shown[0], expected=shown[1])
    return None


def _lines(spec: OutputCriterion, text: str) -> list[tuple[int, str]]:
    """The lines of an output with their numbers, without trailing spaces or blank lines around the text."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.rstrip().splitlines(), 1)]
    first = next((number for number, line in lines if line), 1)
    lines = [each for each in lines[first - 1 :] if each[1] or "spaces" not in spec.ignore]
    if "order" in spec.ignore:
        lines.sort(key=lambda each: loosened(each[1], spec.ignore))
    return lines[-1:] if spec.compare == "last-line" else lines
