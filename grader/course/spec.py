"""What a spec may say. Each check extends `Criterion` with its own settings."""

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
)
from pydantic_core import core_schema

from grader.course.shapes import Arguments
from grader.model.messages import Message, Text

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
    # When clocks go back an hour comes twice, and the later one is meant.
    return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{time}{offset or ''}").replace(fold=1)


def read_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError("name a time zone such as Europe/Paris") from None


Deadline = Annotated[datetime, BeforeValidator(read_deadline)]
Zone = Annotated[str, AfterValidator(read_zone)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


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
Problem = tuple[tuple[str | int, ...], Message]  # with the keys that lead to it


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
        """Whether it makes its exercise a program, which has a file of its own."""
        return False

    @property
    def by_hand(self) -> bool:
        """Whether a person always marks it."""
        return False

    @property
    def reads_scripts(self) -> bool:
        """Whether scripts and notebooks are work for it."""
        return True

    @property
    def reads_sheet(self) -> bool:
        """Whether `answers.yaml` is work for it."""
        return False

    def problems(self, exercise: "Exercise") -> Iterator[Problem]:
        """What is wrong with it in view of the rest of the spec."""
        return iter(())

    @property
    def telltales(self) -> tuple[str, ...]:
        """The keys of other criteria that would give away this one's answer just by being listed."""
        return ()


class Mistake(Model):
    """A classic mistake that a check can name."""

    title: Prose
    hint: Prose | None = None
    variant: Dotted | None = None  # the reference as it would be with this mistake


class Function(Model):
    """A function that students must write."""

    arguments: Arguments = {}
    doc: Prose | None = None  # published with its name and arguments
    reference: Dotted | None = None
    inputs: Dotted | None = None  # a Hypothesis strategy, in place of shapes
    raises: tuple[Identifier, ...] = ()  # errors that it must raise wherever the reference does
    steps: int = Field(default=1_000_000, gt=0, le=10**9)  # for each call


class Variants(Model):
    """How an exercise's data are drawn anew. See docs/variants.md."""

    draw: str | None = None  # a function of dice and of the data, by name, that returns other data
    same: tuple[str, ...] = ()  # answers that every variant keeps, because some text relies on them
    free: tuple[str, ...] = ()  # answers that a variant may keep or change


class Exercise(Model):
    id: str = Field(pattern=r"^[\w-]+$")
    title: Prose
    statement: Prose
    data: dict[str, Any] = {}  # what the statement shows and the solvers compute from
    borrows: tuple[str, ...] = ()  # exercises whose own data this one shares
    provided: tuple[str, ...] = ()  # functions handed to students, which never count as their own work
    file: Annotated[str, Field(pattern=r"^[\w -]+\.py$")] | None = None  # a program's; by default `ID.py`
    files: tuple[str, ...] = ()  # data and support files, from the spec's folder, laid beside the work
    functions: dict[Identifier, Function] = {}
    criteria: dict[str, SerializeAsAny[Criterion]] = Field(min_length=1)
    mistakes: dict[str, Mistake] = {}
    variants: Variants = Variants()

    @property
    def definitions(self) -> Mapping[str, Function]:
        """All that students must define, by name."""
        return self.functions

    @property
    def program(self) -> str | None:
        """The name of the file to hand in, if there is a fixed one."""
        is_program = self.functions or any(criterion.runs_program for criterion in self.criteria.values())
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
    variants: Literal["address", "id"] | None = None  # what names each group's own variant


class CourseSettings(Model):
    """`exercises/course.yaml`."""

    title: Prose
    libraries: tuple[str, ...] = ()  # must be installed; the sandbox imports them once for all scripts
    seed: int = 0  # another one draws other examples for the programs
    public: tuple[str, ...] = ()  # modules and packages that a pack may hold
    checks: dict[str, Dotted] = {}  # the course's own kinds of check, by the name that its specs use
    assignments: dict[str, Assignment] = {}
    mistakes: dict[str, Mistake] = {}  # for the specs that list their mistakes by id
