"""`check: class`: objects of the student's class and of the reference's go through the same operations.

An example is a short program, a line for each operation. It travels as one call, the guest gives the outcome
of each line, and the first that differs from the reference's is shown with the lines before it.
"""

import ast
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace
from pydantic import AfterValidator, ConfigDict, Field

from grader.checks.display import literal
from grader.checks.draft import PackDraft
from grader.checks.function.example_check import ExampleCheck
from grader.checks.function.plan import ExampleSource, TrialPlan
from grader.checks.function.procedures import only_prints, returns_nothing
from grader.checks.function.properties import compare_errors, compare_output, compare_values
from grader.checks.function.references import course_functions
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import (
    CallRecord,
    CallSettings,
    Example,
    NoResult,
    ProgramProxy,
    PropertyFailed,
    ReferenceFailedError,
    check_type,
)
from grader.checks.programs import resolved
from grader.course.load import Course
from grader.course.shapes import INSTANCE
from grader.course.spec import ClassDefinition, Exercise, MethodDefinition, Problem
from grader.model.messages import say
from grader.model.operators import OPERATORS
from grader.runtime.protocol import MOST_PRINTED, Outcome, RunError

_OPERATIONS, _RELATED_OPERATIONS = 12, 40  # in an example, unless the criterion says
_SIMPLE = ast.Expr | ast.Assign | ast.AugAssign | ast.Delete
_FORGED = Outcome(run_error=RunError("protocol"))  # stands for the lines that are missing from a reply
Role = Literal["new", "command", "display", "query", "probe"]


class SessionLine(NamedTuple):
    """One line of an example. A `new` line creates and names an object. A `query`'s result is compared, and a
    `command`'s is not. For a `display`, what it prints is.

    A `probe` is a query that we add after an operation, such as reading an attribute. It is shown only if it
    is wrong.
    """

    code: str
    role: Role
    method: str = ""


def _program(text: str) -> str:
    try:
        statements = ast.parse(textwrap.dedent(text)).body
    except (SyntaxError, ValueError, RecursionError) as error:
        raise ValueError(f"a case is a few lines of Python, and this one is not: {error}") from None
    if not statements or not all(isinstance(each, _SIMPLE) for each in statements):
        raise ValueError("a case has one operation on each line, such as s = Stack(2) and then s.push(1)")
    return "\n".join(map(ast.unparse, statements))


class ClassCriterion(ExampleCriterion):
    model_config = ConfigDict(populate_by_name=True)

    class_name: str | None = Field(default=None, alias="class")  # needed if the exercise has several
    methods: tuple[str, ...] | None = None  # those that are tried, if not all
    operations: int | None = Field(default=None, ge=1, le=200)  # at most, on the first object of an example
    cases: tuple[Annotated[str, AfterValidator(_program)], ...] = ()
    messages: bool = False  # an error's text must be the reference's too

    def target(self, exercise: Exercise) -> str | None:
        return self.class_name or (next(iter(exercise.classes)) if len(exercise.classes) == 1 else None)

    def tested(self, exercise: Exercise) -> object:
        return self.target(exercise), self.messages

    def agrees(self, outcome: Outcome, model: Outcome) -> bool:
        return len(outcome.lines) == len(model.lines) and super().agrees(outcome, model)

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        yield from super().problems(exercise)
        if not exercise.classes:
            yield (), say("spec.missing", key="classes")
            return
        if (name := self.target(exercise) or "") not in exercise.classes:
            yield ("class",), say("function.spec.which-class", known=tuple(exercise.classes))
            return
        definition = exercise.classes[name]
        if self.inputs:
            yield ("inputs",), say("function.spec.class-inputs")
        if unknown := [each for each in self.methods or () if each not in definition.methods]:
            yield (
                ("methods",),
                say("function.spec.no-method", name=unknown[0], known=tuple(definition.methods)),
            )
        elif self.examples and definition.reference:  # a pack has neither the reference nor the shapes
            signatures = [definition, *(definition.methods[each] for each in self.tried(definition))]
            if bare := [
                argument for each in signatures for argument, shape in each.arguments.items() if not shape
            ]:
                yield (), say("function.spec.no-shape.cases", name=bare[0])

    def tried(self, definition: ClassDefinition) -> Sequence[str]:
        return list(definition.methods) if self.methods is None else self.methods


class ClassCheck(ExampleCheck[ClassCriterion]):
    model = ClassCriterion

    def make_plan(self, course: Course, exercise: Exercise, key: str) -> TrialPlan:
        spec = self.spec(exercise, key)
        name = str(spec.target(exercise))
        definition, (reference, wrong_versions) = exercise.classes[name], course_functions(course, exercise)
        model = None
        if definition.reference:
            model = resolved(course, exercise, ("classes", name, "reference"), definition.reference)
        writer = _Writer(name, definition, spec.tried(definition), _commands(model, definition))

        @cache
        def strategy(related: bool = False) -> Any:
            from grader.checks.function import strategies

            methods = {each: definition.methods[each].arguments for each in spec.tried(definition)}
            most = spec.operations or (_RELATED_OPERATIONS if related else _OPERATIONS)
            return strategies.of_operations(definition.arguments, methods, most, in_stretches=related)

        cases = [writer.case(text) for text in spec.cases]
        in_cases = {
            node.attr
            for case in spec.cases
            for node in ast.walk(ast.parse(case))
            if isinstance(node, ast.Attribute)
        }
        return TrialPlan(
            key,
            spec,
            partial(_holds, spec, name, definition),
            {name: CallSettings(spec.steps or definition.steps, is_class=True)},
            ExampleSource(
                cases,
                spec.examples,
                strategy,
                writer.drawn,
                spec.examples // 2,
                partial(strategy, related=True),
            ),
            reference,
            wrong_versions,
            entry_points={
                name: [
                    *spec.tried(definition),
                    *definition.attributes,
                    *in_cases,
                    "__init__",
                    "__post_init__",
                ]
            },
        )

    def pack(self, draft: PackDraft, keys: Sequence[str]) -> None:
        """Packs as usual, but without the list of methods, since the frozen examples already hold the
        operations.
        """
        super().pack(draft, keys)
        for key in set(keys) - draft.withheld:
            draft.criteria[key] |= {
                "class": self.spec(draft.exercise, key).target(draft.exercise),
                "methods": [],
            }


def _commands(model: Any, definition: ClassDefinition) -> dict[str, Role]:
    """The methods in which the reference never returns a value. A student's may return anything."""
    methods = {
        name: getattr(model, name, None) for name, each in definition.methods.items() if not each.returns
    }
    return {
        name: "display" if only_prints(method) else "command"
        for name, method in methods.items()
        if returns_nothing(method)
    }


class _Writer:
    """Turns drawn operations, or a case, into an example."""

    def __init__(
        self, name: str, definition: ClassDefinition, tried: Sequence[str], commands: Mapping[str, Role]
    ) -> None:
        self._name, self._definition, self._tried, self._commands = name, definition, tried, commands

    def drawn(self, value: Any) -> Example:
        """An example from drawn operations. A second object reveals shared data, such as a list in the
        class's body.
        """
        arguments, operations, second = value
        lines = [self._new("a", arguments), *self._operations("a", operations)]
        if second:
            arguments, operations, again = second
            lines += [
                self._new("b", arguments),
                *self._operations("b", operations),
                *self._operations("a", again),
            ]
        return {"lines": [list(line) for line in lines]}

    def case(self, text: str) -> Example:
        return {"lines": [list(self._read(statement)) for statement in ast.parse(text).body]}

    def _new(self, variable: str, arguments: dict[str, Any]) -> SessionLine:
        return SessionLine(f"{variable} = {self._name}({', '.join(map(literal, arguments.values()))})", "new")

    def _operations(
        self, variable: str, operations: Sequence[tuple[str, dict[str, Any]]]
    ) -> Iterator[SessionLine]:
        for name, arguments in operations:
            method, texts = self._definition.methods[name], list[str]()
            for argument, value in arguments.items():
                if method.arguments[argument] == INSTANCE:
                    texts.append(other := f"other{len(texts) or ''}")
                    yield self._new(other, value)
                else:
                    texts.append(literal(value))
            if method.returns != self._name:
                yield self._operation(variable, name, texts)
                continue
            # An object cannot be compared, so the new one is examined through its own methods.
            yield SessionLine(f"result = {self._operation(variable, name, texts).code}", "new", name)
            yield SessionLine(f"isinstance(result, {self._name})", "probe")
            yield from (
                self._operation("result", each, []) for each in self._tried if self._is_observer(each)
            )

    def _is_observer(self, name: str) -> bool:
        method = self._definition.methods[name]
        return not method.arguments and name not in self._commands and method.returns != self._name

    def _operation(self, variable: str, name: str, arguments: Sequence[str]) -> SessionLine:
        code = _written(name, self._definition.methods[name], variable, arguments)
        is_statement = name in ("__setitem__", "__delitem__")
        return SessionLine(code, "command" if is_statement else self._commands.get(name, "query"), name)

    def _read(self, statement: ast.stmt) -> SessionLine:
        code, methods = ast.unparse(statement), self._definition.methods
        match statement:
            case ast.Assign([ast.Name()], ast.Call(ast.Name(self._name))):
                return SessionLine(code, "new")
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if name in methods:
                return SessionLine(code, self._commands.get(name, "query"), name)
        return SessionLine(code, "query" if isinstance(statement, ast.Expr) else "command")


def _written(name: str, method: MethodDefinition, variable: str, arguments: Sequence[str]) -> str:
    """The operation as a user of the class writes it: `len(a)`, and not `a.__len__()`."""
    if name in OPERATORS:
        code = OPERATORS[name].format(*arguments, self=variable, all=", ".join(arguments))
    else:
        code = f"{variable}.{name}({', '.join(arguments)})"
    if method.yields:
        return f"list(islice({code}, {method.yields}))"
    return f"list({code})" if name in ("__iter__", "__reversed__") else code


def _holds(
    spec: ClassCriterion,
    name: str,
    definition: ClassDefinition,
    student: ProgramProxy,
    reference: ProgramProxy,
    example: Example,
) -> None:
    lines, expected = _rehearsed(
        name, definition, reference, [SessionLine(*each) for each in example["lines"]]
    )
    whole = student(name, [line.code for line in lines])
    record = student.__calls__[-1]
    if whole.run_error:
        raise NoResult(whole.run_error)
    outcomes = [*whole.lines, *[_FORGED] * len(lines)]
    for place, (line, outcome, model) in enumerate(zip(lines, outcomes, expected, strict=False)):
        if outcome == model and not line.method and not isinstance(model.value, dict | list):
            continue  # most lines read a plain attribute
        try:
            if (
                line.role == "query"
                and isinstance(model.value, dict)
                and model.value.get("record", [""])[0] == name
            ):
                # The student's class need not be a dataclass too, so the spec must say `returns`.
                compare_values(spec, outcome.value, {"opaque": f"{name}(...)"})
            _compare(spec, definition, line, outcome, model)
        except (PropertyFailed, NoResult):
            # From here on, the record is that of the failing line, with the program that leads to it.
            before = [index for index in range(place) if lines[index].role != "probe"]
            student.__calls__[-1] = _cut(
                record,
                [*(lines[index] for index in before), line],
                [outcomes[index] for index in before],
                outcome,
            )
            raise


def _cut(
    record: CallRecord, lines: Sequence[SessionLine], earlier: Sequence[Outcome], outcome: Outcome
) -> CallRecord:
    code = msgspec.json.encode([line.code for line in lines])
    call = replace(record.call, arguments=code, prints=lines[-1].role == "display")
    # Blame a wrong attribute on the operation before it.
    last = next(line for line in reversed(lines) if line.role != "probe")
    method = last.method or ("__init__" if last.role == "new" else "")
    return CallRecord(record.function, call, replace(outcome, lines=tuple(earlier)), method)


def _compare(
    spec: ClassCriterion, definition: ClassDefinition, line: SessionLine, outcome: Outcome, model: Outcome
) -> None:
    if model.run_error or outcome.run_error:
        compare_errors(outcome, model, definition.errors, spec.ignore if spec.messages else None)
    elif line.role == "display" and len(model.printed) < MOST_PRINTED // 2:  # a longer one may be cut
        compare_output(spec, outcome, model)
    elif line.role in ("query", "probe"):
        method = definition.methods.get(line.method)
        if (
            method
            and method.returns
            and not method.yields
            and line.method not in ("__iter__", "__reversed__")
        ):
            check_type(outcome, method.returns)
        compare_values(spec, outcome.value, model.value)


def _rehearsed(
    name: str, definition: ClassDefinition, reference: ProgramProxy, lines: list[SessionLine]
) -> tuple[list[SessionLine], Sequence[Outcome]]:
    """The lines to run, probes included, and the reference's outcome for each.

    An operation on which it raises an error that the spec `avoids` is dropped, and the rest is run again.
    The program ends where an object cannot be made.
    """
    while True:
        probed = list(_with_probes(lines, definition.attributes))
        whole = reference(name, [line.code for line in probed])
        if whole.run_error:
            raise ReferenceFailedError(reference.__calls__[-1])
        for place, (line, outcome) in enumerate(zip(probed, whole.lines, strict=False)):
            if not (run_error := outcome.run_error or outcome.skipped):
                continue
            if run_error.is_one_of(definition.avoids) and line.role != "probe":
                position = next(index for index, each in enumerate(lines) if each is line)
                lines = lines[:position] + (lines[position + 1 :] if line.role != "new" else [])
                break
            if not run_error.is_one_of(definition.errors):
                shown = [each for each in probed[:place] if each.role != "probe"]
                raise ReferenceFailedError(
                    _cut(reference.__calls__[-1], [*shown, line], (), Outcome(run_error=run_error))
                )
            if line.role == "new":
                return probed[: place + 1], whole.lines
        else:
            return probed, whole.lines


def _with_probes(lines: Sequence[SessionLine], attributes: Sequence[str]) -> Iterator[SessionLine]:
    """The lines with probes added: after each operation, the attributes of every object."""
    objects: dict[str, None] = {}
    for line, following in zip_longest(lines, lines[1:]):
        yield line
        if line.role == "new":
            objects[line.code.partition(" ")[0]] = None
        if not following or following.role != "probe":
            yield from (SessionLine(f"{each}.{name}", "probe") for each in objects for name in attributes)
