"""What a spec may say. Each check extends `Criterion` with its own settings."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    SerializeAsAny,
    ValidationError,
    field_validator,
)
from pydantic_core import core_schema

from grader.course.shapes import INSTANCE, Arguments, TypeText
from grader.model.lazy import defer_import
from grader.model.messages import Message, Text
from grader.model.operators import OPERATORS

if os.environ.get("PYDANTIC_DISABLE_PLUGINS") == "1":  # even so, it would import the means to look for them
    defer_import("pydantic.plugin._loader", get_plugins=tuple)

_DEADLINE = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"(?:[ T]+(\d\d?)(?::(?=\d)|h)(\d\d)?(?::(\d\d))?\s*(Z|[+-]\d\d:?\d\d)?)?"
)


def read_deadline(value: object) -> datetime:
    """The last instant that is on time: `23:59` lasts to the end of that minute, and a date to midnight.

    The year comes first, since `01/02/2026` means two different days.
    """
    match = _DEADLINE.fullmatch(str(value).strip())
    if not match:
        raise ValueError("write it as 2026-11-20 23:59")
    year, month, day, hour, minute, second, offset = match.groups()
    time = f"{hour:0>2}:{minute or '00'}:{second or 59}" if hour else "23:59:59"
    # When clocks go back, an hour occurs twice. `fold=1` picks the later one.
    return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{time}{offset or ''}").replace(fold=1)


def read_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError("name a time zone such as Europe/Paris") from None


Deadline = Annotated[datetime, BeforeValidator(read_deadline)]
Zone = Annotated[str, AfterValidator(read_zone)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class _Both(Model):
    en: str
    fr: str


def _to_text(typed: object, validate: Callable[[object], str | _Both]) -> Text:
    try:
        value = validate(typed)
    except ValidationError:
        raise ValueError("write a text, in quotes if need be, or one under `en` and one under `fr`") from None
    return Text(value, value) if isinstance(value, str) else Text(value.en, value.fr)


# In YAML, either `{en: ..., fr: ...}` or one string for both languages.
Prose = Annotated[
    Text,
    GetPydanticSchema(
        lambda _, handler: core_schema.no_info_wrap_validator_function(
            _to_text, handler.generate_schema(str | _Both)
        )
    ),
]


# A function, a value or a module of the course, such as `reference.trees.entropy`.
Dotted = Annotated[str, Field(pattern=r"^(exercises|reference)(\.[^\W\d]\w*)+$")]
Identifier = Annotated[str, Field(pattern=r"^[^\W\d]\w*$")]
Problem = tuple[tuple[str | int, ...], Message]  # an error in a spec, with the keys that lead to it


class Criterion(Model):
    """One scored line of an exercise."""

    check: str
    title: Prose
    points: float = Field(default=1, ge=0)
    hint: Prose | None = None
    hidden: bool = False  # students see no detail of it until the instructor releases it
    needs: tuple[str, ...] = ()  # earlier criteria, without which this one earns nothing

    @property
    def runs_program(self) -> bool:
        """Whether it runs a program, in which case the exercise asks for a file of a fixed name."""
        return False

    @property
    def by_hand(self) -> bool:
        """Whether a person always marks it."""
        return False

    @property
    def reads_scripts(self) -> bool:
        """Whether it grades scripts and notebooks."""
        return True

    @property
    def reads_sheet(self) -> bool:
        """Whether it grades the answer sheet, `answers.yaml`."""
        return False

    @property
    def grades_comments(self) -> bool:
        """Whether comments earn its points, in which case the starter file has none."""
        return False

    def guest_modules(self) -> tuple[str, ...]:
        """The slow modules that its children need, which can be imported before any work is given."""
        return ()

    @property
    def private_files(self) -> dict[str, str]:
        """The files that its settings name, relative to the spec, by setting. Students are never
        given them.
        """
        return {}

    def problems(self, exercise: "Exercise") -> Iterator[Problem]:
        """The errors in its settings that show only in view of the rest of the spec."""
        return iter(())

    @property
    def telltales(self) -> tuple[str, ...]:
        """The keys of other criteria that would give away this one's answer just by being listed."""
        return ()


EditKind = Literal[
    "arithmetic", "assignment", "bound", "brackets", "call", "comparison", "condition", "copy", "early",
    "empty", "exit", "extra", "extreme", "factor", "import", "in-place", "indentation", "index", "keyword",
    "logic", "loop", "misplaced", "name", "number", "order", "print", "range", "reset", "result", "return",
    "set", "shadowed", "sign", "start", "step", "type", "unused", "update", "value", "zero",
]  # fmt: skip


class Mistake(Model):
    """A classic mistake that a check can name."""

    title: Prose
    hint: Prose | None = None
    variant: Dotted | None = None  # the reference as it would be with this mistake
    edits: tuple[EditKind, ...] | None = None  # in a lab, the only kinds of edit that may mend it


class Interface(Model):
    """What is published about a function, a class or a method."""

    arguments: Arguments = {}
    doc: Prose | None = None  # published with its name and arguments
    raises: tuple[Identifier, ...] = ()  # errors that it must raise wherever the reference does


class MethodDefinition(Interface):
    returns: TypeText | None = None  # the type that its result must have
    yields: int | None = Field(default=None, ge=1, le=10_000)  # how many items of an iterator are taken

    @property
    def result_type(self) -> str | None:
        return self.returns or ("iterator" if self.yields else None)


class Definition(Interface):
    """A function or a class that students must write."""

    reference: Dotted | None = None
    steps: int = Field(default=1_000_000, gt=0, le=10**9)  # for each call

    @field_validator("arguments")
    @classmethod
    def _without_instance(cls, arguments: dict[str, str | None]) -> dict[str, str | None]:
        if INSTANCE in arguments.values():
            raise ValueError(f"only an argument of a method can be an {INSTANCE}")
        return arguments


class Function(Definition, MethodDefinition):
    inputs: Dotted | None = None  # a Hypothesis strategy, in place of shapes
    random: bool = False  # it is random, so repeated calls are run again rather than cached


class ClassDefinition(Definition):
    """A class that students must write. Its `arguments` are those of the constructor."""

    methods: dict[Identifier, Annotated[MethodDefinition, BeforeValidator(lambda given: given or {})]] = {}
    attributes: tuple[Identifier, ...] = ()  # compared after each operation
    avoids: tuple[Identifier, ...] = ()  # an operation on which the reference raises one of these is left out

    @property
    def errors(self) -> tuple[str, ...]:
        """The names of all the exceptions that the class may be required to raise."""
        return (*self.raises, *(name for method in self.methods.values() for name in method.raises))

    @field_validator("methods")
    @classmethod
    def _usable(cls, methods: dict[str, MethodDefinition]) -> dict[str, MethodDefinition]:
        for name, method in methods.items():
            if name == "__init__":
                raise ValueError("the constructor is not listed here: give its `arguments` under the class")
            if name.startswith("__") and name not in OPERATORS:
                raise ValueError(f"{name} cannot be compared with a reference: test it with `check: tests`")
            form = OPERATORS.get(name, "{all}")
            if "{all}" not in form and len(method.arguments) != (count := form.count("{") - 1):
                raise ValueError(f"{name} takes {count} `arguments`, not counting self")
        return methods


class Variants(Model):
    """How an exercise's data are drawn anew. See docs/reference/answers.md."""

    draw: str | None = None  # a function of dice and of the data, by name, that returns other data
    same: tuple[str, ...] = ()  # answers that every variant keeps, because some text relies on them
    free: tuple[str, ...] = ()  # answers that a variant may keep or change


class Slips(Model):
    """The share of what the mended program earns that a slip leaves. See docs/reference/courses.md."""

    syntax: float = Field(default=0, ge=0, lt=1)
    line: float = Field(default=0, ge=0, lt=1)


class Exercise(Model):
    id: str = Field(pattern=r"^[\w-]+$")
    title: Prose
    statement: Prose
    data: dict[str, Any] = {}  # what the statement shows and the solvers compute from
    borrows: tuple[str, ...] = ()  # exercises whose own data this one shares
    provided: tuple[str, ...] = ()  # functions handed to students, which never count as their own work
    # the file to hand in; by default `ID.py`
    file: Annotated[str, Field(pattern=r"^[\w -]+\.py$")] | None = None
    files: tuple[str, ...] = ()  # data and support files, from the spec's folder, laid beside the work
    functions: dict[Identifier, Function] = {}
    classes: dict[Identifier, ClassDefinition] = {}
    criteria: dict[str, SerializeAsAny[Criterion]] = Field(min_length=1)
    mistakes: dict[str, Mistake] = {}
    slips: Slips = Slips()
    variants: Variants = Variants()

    @property
    def definitions(self) -> Mapping[str, Definition]:
        """All that students must define, by name."""
        return {**self.functions, **self.classes}

    @property
    def program(self) -> str | None:
        """The name of the file to hand in, if there is a fixed one."""
        is_program = self.definitions or any(criterion.runs_program for criterion in self.criteria.values())
        return self.file or (f"{self.id}.py" if is_program else None)

    @property
    def telltales(self) -> set[str]:
        return {key for criterion in self.criteria.values() for key in criterion.telltales}


class LatePolicy(Model):
    """By default late work is flagged and loses nothing."""

    grace_minutes: float = Field(default=0, ge=0, le=1e6)
    points_per_day: float = Field(default=0, ge=0)  # for each day begun
    at_most: float | None = Field(default=None, ge=0)


class Assignment(Model):
    title: Prose
    exercises: tuple[str, ...] = Field(min_length=1)
    out_of: float = Field(default=20, gt=0)
    deadline: Deadline | None = None
    timezone: Zone | None = None
    late: LatePolicy = LatePolicy()
    extensions: dict[str, Deadline] = {}  # by a student's address
    variants: Literal["address", "id"] | None = None  # what identifies each group's variant


class Inheritance(Model):
    """The settings with which a course extends another. See docs/reference/courses.md."""

    extends: str | None = Field(default=None, min_length=1)  # `bundled`, or a course's folder
    without: tuple[str, ...] = ()  # that course's exercises that this one leaves out


class CourseSettings(Inheritance):
    """`exercises/course.yaml`."""

    title: Prose
    libraries: tuple[str, ...] = ()  # must be installed; the sandbox imports them once for all scripts
    seed: int = 0  # changing it draws different test examples
    public: tuple[str, ...] = ()  # modules and packages that a pack may hold
    checks: dict[str, Dotted] = {}  # the course's own kinds of check, by the name that its specs use
    assignments: dict[str, Assignment] = {}
    mistakes: dict[str, Mistake] = {}  # for the specs that list their mistakes by id
