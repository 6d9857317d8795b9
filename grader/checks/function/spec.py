"""What a spec may say about a criterion that runs a program."""

import ast
import builtins
from collections.abc import Iterator
from itertools import chain, count
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.checks.compare import SCALE, TOLERANCE, Difference, Ignored, difference
from grader.course.shapes import Arguments, TypeText, as_shaped, read_function, read_shape
from grader.course.spec import Criterion, Dotted, Exercise, Problem
from grader.model.messages import Message, say
from grader.model.values import unpack
from grader.runtime.protocol import Outcome

Compared = Literal["text", "last-line", "numbers"]
STOCK = ("matches", "sums-to-one", "never-increases", "leaves-arguments", "ends", "same-distribution")


def _property(name: str) -> str:
    if name not in STOCK and not name.startswith("exercises."):
        raise ValueError(f"use one of {', '.join(STOCK)}, or name a function such as exercises.laws.even")
    return name


def _case(case: object) -> object:
    """Validates a case. One written as a call, such as `search(3, (1, 2))`, is kept as text."""
    if isinstance(case, str):
        read_call(case)
    elif not isinstance(case, dict):
        raise ValueError('give each argument by name, as in {year: 1900}, or write the call, as in "f(1900)"')
    elif cut := [name for name in map(str, case) if not name.isidentifier()]:
        raise ValueError(
            f"YAML cut a value at its comma, before {cut[0]}. Write a tuple as [1, 2] if its shape is one, "
            'or write the whole call in quotes, as in "f((1, 2))"'
        )
    return case


def read_call(text: str) -> tuple[str, list[Any], dict[str, Any]]:
    """The function's name and its arguments, by position and by name. Nothing is run."""
    wrong = ValueError(f'{text[:60]} is not a call with plain values: write it like "f(3, (1, 2))"')

    def value(node: ast.expr) -> Any:
        is_function = isinstance(node, ast.Lambda | ast.Name | ast.Attribute)
        return read_function(ast.unparse(node)) if is_function else ast.literal_eval(node)

    try:
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Call(ast.Name(name), given, keywords):
                return name, list(map(value, given)), {str(each.arg): value(each.value) for each in keywords}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise wrong from None
    raise wrong


class ExampleCriterion(Criterion):
    """A criterion that tries the program on examples."""

    imports_program: ClassVar[bool] = True  # if false, it runs the program as a script

    inputs: Dotted | None = None
    cases: tuple[Any, ...] = ()  # examples that are always tried, first
    examples: int = Field(default=100, ge=0, le=10_000)  # how many are drawn, besides the `cases`
    steps: int | None = Field(default=None, gt=0, le=10**9)
    tolerance: float = Field(default=TOLERANCE, ge=0)
    scale: float = Field(default=SCALE, ge=0)  # below this, the tolerance no longer shrinks with a result
    ignore: tuple[Ignored, ...] = ()
    compare: Compared | None = None  # how what is printed is compared
    # the share that each mistake leaves
    credit: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default={})

    @property
    def runs_program(self) -> bool:
        return True

    @property
    def code(self) -> str:
        """The dotted name of the course's function that judges it, if there is one."""
        return ""

    def source(self, exercise: Exercise) -> str | dict[str, str | None]:
        """The strategy's name, or else each argument's shape."""
        raise NotImplementedError

    def target(self, exercise: Exercise) -> str | None:
        """The function or the class that it is about."""
        return None

    def tested(self, exercise: Exercise) -> object:
        """A value that is equal for two criteria that test the same thing, even on different examples."""
        raise NotImplementedError

    def first_difference(self, actual: Any, expected: Any) -> Difference | None:
        return difference(actual, expected, self.tolerance, self.ignore, self.scale)

    def agrees(self, outcome: Outcome, model: Outcome) -> bool:
        """Whether two results are the same, by this criterion's rule."""
        return not self.first_difference(unpack(outcome.value), unpack(model.value))

    def draws(self, exercise: Exercise) -> bool:
        """Whether examples are drawn. If not, the `cases` are the only ones."""
        source = self.source(exercise)
        return not self.cases or isinstance(source, str) or any(source.values())

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        if not self.examples and not self.cases:
            yield ("examples",), say("function.spec.no-examples")
        if "order" in self.ignore and self.compare == "last-line":
            yield ("ignore",), say("function.spec.one-line")
        for id in self.credit:
            if id not in exercise.mistakes:
                yield ("credit", id), say("function.spec.no-mistake", id=id)


class FunctionCriterion(ExampleCriterion):
    function: str | None = None  # needed if the exercise has several
    property: Annotated[str, AfterValidator(_property), Field(examples=list(STOCK))] = "matches"
    arguments: Arguments = Field(default={})  # shapes that replace or add to the function's
    cases: tuple[Annotated[dict[str, Any] | str, BeforeValidator(_case)], ...] = ()
    returns: TypeText | None = None  # the type of the result, for this criterion
    # For a function that prints or changes its arguments. If its reference returns nothing, this is inferred.
    compare: Compared | Literal["arguments"] | None = None  # type: ignore[assignment]
    messages: bool = False  # an error's text must be the reference's too
    repeats: int = Field(default=2000, ge=100, le=100_000)  # of each call, for `same-distribution`

    @model_validator(mode="before")
    @classmethod
    def _few_if_repeated(cls, given: Any) -> Any:
        is_repeated = isinstance(given, dict) and given.get("property") == "same-distribution"
        return {"examples": 3, **given} if is_repeated else given

    @builtins.property
    def is_stock(self) -> bool:
        return self.property in STOCK

    @builtins.property
    def prints(self) -> bool:
        return self.compare not in (None, "arguments")

    @builtins.property
    def code(self) -> str:
        return "" if self.is_stock else self.property

    def target(self, exercise: Exercise) -> str | None:
        return self.function or (next(iter(exercise.functions)) if len(exercise.functions) == 1 else None)

    def tested(self, exercise: Exercise) -> object:
        return self.target(exercise), self.property, self.returns, self.messages, self.compare

    def arguments_of(self, exercise: Exercise, case: dict[str, Any] | str) -> dict[str, Any]:
        """A case's values by name, with the types that their shapes give them."""
        function = exercise.functions.get(self.target(exercise) or "")
        published = function.arguments if function else {}
        if isinstance(case, str):
            _, given, by_name = read_call(case)
            extra = (f"#{place}" for place in count(len(published) + 1))
            return dict(zip(chain(published, extra), given, strict=False)) | by_name
        texts = {**published, **self.arguments}
        shapes = {name: read_shape(text, texts) for name, text in texts.items() if text}
        return {
            name: as_shaped(value, shapes[name]) if name in shapes else value for name, value in case.items()
        }

    def source(self, exercise: Exercise) -> str | dict[str, str | None]:
        function = exercise.functions.get(self.target(exercise) or "")
        inputs = self.inputs or (function.inputs if function and not self.arguments else None)
        shapes = {**(function.arguments if function else {}), **self.arguments}
        # A property in Python need not take the function's own arguments.
        unused = self.arguments and not self.is_stock
        return inputs or {name: shape for name, shape in shapes.items() if shape or not unused}

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        yield from super().problems(exercise)
        if self.compare and self.property != "matches":
            yield ("compare",), say("function.spec.compare")
        name = self.target(exercise)
        if not exercise.functions:
            yield (), say("spec.missing", key="functions")
        elif name not in exercise.functions and (name or self.is_stock):
            yield ("function",), say("function.spec.which", known=tuple(exercise.functions))
        else:
            yield from self._case_problems(exercise, name)
            if name and self.is_stock and self.arguments.keys() - exercise.functions[name].arguments.keys():
                yield ("arguments",), _wrong_arguments(exercise, name)
            if name and self.property == "matches" and exercise.functions[name].random:
                yield ("property",), say("function.spec.random", name=name)
            if name and self.messages and not exercise.functions[name].raises:
                yield ("messages",), say("function.spec.no-raises", name=name)

    def _case_problems(self, exercise: Exercise, name: str | None) -> Iterator[Problem]:
        for position, case in enumerate(self.cases):
            try:
                given = self.arguments_of(exercise, case)
            except ValueError as error:
                yield ("cases", position), say("spec.invalid", key="cases", problem=str(error))
                continue
            is_another = isinstance(case, str) and read_call(case)[0] != name
            if name and (
                is_another or (self.is_stock and given.keys() != exercise.functions[name].arguments.keys())
            ):
                yield ("cases", position), _wrong_arguments(exercise, name)


def _wrong_arguments(exercise: Exercise, name: str) -> Message:
    return say("function.spec.arguments", name=name, known=tuple(exercise.functions[name].arguments))
