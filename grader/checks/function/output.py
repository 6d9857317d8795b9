"""`check: output`: a script that reads with `input()` prints what the reference script prints."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from grader.checks.base import Starter, Worked
from grader.checks.function.example_check import ExampleCheck
from grader.checks.function.plan import TrialPlan, example_source
from grader.checks.function.printed import output_failure
from grader.checks.function.spec import Compared, ExampleCriterion
from grader.checks.function.trial import CallSettings, Example, NoResult, ProgramProxy, PropertyFailed
from grader.checks.programs import course_script, listings, opening, wrong_script
from grader.course.load import Course
from grader.course.shapes import Arguments
from grader.course.spec import Dotted, Exercise
from grader.model.messages import Message, Translator, say
from grader.model.values import pack, unpack
from grader.runtime.protocol import SCRIPT, Outcome

STEPS = 1_000_000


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
    compare: Compared = "text"
    examples: int = Field(default=30, ge=0, le=10_000)

    def source(self, exercise: Exercise) -> str | dict[str, str | None]:
        return self.inputs or self.lines

    def tested(self, exercise: Exercise) -> object:
        return self.reference

    def agrees(self, outcome: Outcome, model: Outcome) -> bool:
        return not _failure(self, outcome, model)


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
    if failure := _failure(spec, outcome, known, unpack(example["input"])):
        failure.values = str(outcome.value), known.unasked or str(known.value)
        raise failure


def _failure(
    spec: OutputCriterion, outcome: Outcome, model: Outcome, typed: str = ""
) -> PropertyFailed | None:
    """The reference's own prompts need not be copied."""
    readings = [*filter(None, [outcome.unasked]), str(outcome.value), *outcome.unprompted]
    failure = output_failure(spec, readings, str(model.value), typed)
    return failure and (output_failure(spec, readings, model.unasked, typed) if model.unasked else failure)
