"""What a kind of answer must do, and what a course's solver returns."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from grader.checks.answer.typed import Typed
from grader.model.exhibits import Exhibit
from grader.model.messages import Text, Words
from grader.model.verdicts import Verdict

Given = TypeVar("Given")
Expected = TypeVar("Expected")

WITHHELD = object()  # in a pack, the value of an answer that it does not hold


@dataclass(frozen=True)
class Fault:
    """Why an answer is wrong. The student reads it, so it must not tell the expected value."""

    message: Words
    credit: float = 0.0
    mistakes: tuple[str, ...] = ()


class Kind(ABC, Generic[Given, Expected]):
    """A type of answer, such as a number or a rule. Students may see its fields: only `Answer.value` is
    secret.
    """

    # True where `fault` ignores `expected`, because the answer can be checked against the question alone.
    proves_itself: ClassVar[bool] = False
    # True where there are few possible answers. A variant may then keep the same one, since always changing
    # it would be a clue.
    guessable: ClassVar[bool] = False

    @abstractmethod
    def form(self) -> Words:
        """Tells students how to write such an answer, with an example that gives nothing away."""

    @abstractmethod
    def read(self, typed: Typed) -> Given:
        """The meaning of what was typed. Raises `UnreadableError`."""

    @abstractmethod
    def fault(self, given: Given, expected: Expected) -> Fault | None:
        """Why the answer is wrong, or None if it is right."""

    @abstractmethod
    def write(self, expected: Expected) -> str:
        """The value on one line, as a student could type it."""

    def guesses(self, text: str) -> Iterable[str]:
        """What an answer that could not be read may mean, in the usual form. If one is right, a person
        decides.
        """
        return ()

    def typeset(self, given: Given) -> Words | None:
        """For a reader, with mathematics, where the typed form is only a code for it."""
        return None

    def is_exactly(self, given: Given, value: Expected) -> bool:
        """For kinds that accept coarse roundings: whether `given` is such a rounding, and also equals `value`
        exactly.
        """
        return False

    def blanks(self) -> Sequence[str]:
        """The entries to fill in, for a starter file."""
        return ()

    def is_like(self, drawn: Expected, model: Expected) -> bool:
        """Whether a variant's value makes as good a question as the spec's: about as long, and with
        no tie.
        """
        return True

    def draw(self, given: Given, title: Words) -> Sequence[Exhibit]:
        return ()


@dataclass(frozen=True)
class Answer:
    """One question, solved."""

    kind: Kind[Any, Any]
    value: Any  # None if the question does not arise with these data
    also: Sequence[Any] = ()  # other values that are right
    slips: Mapping[str, Any] = field(default_factory=dict)  # what each known mistake would give
    steps: Sequence[Words | Exhibit] = ()  # for the worked solution
    close_call: bool = False  # rounding along the way could change the answer, so variants avoid these data

    @cached_property
    def passed(self) -> dict[tuple[str, str], Verdict]:
        """The verdicts on the ways of typing it that have passed, since most of a class types the same."""
        return {}

    @cached_property
    def wrong_readings(self) -> set[str]:
        """Other readings of wrong answers that proved wrong too. Many answers have the same ones."""
        return set()


def localised(typed: str) -> Text:
    """An answer as each language writes it. Both can be typed."""
    if typed in ("true", "false"):
        return Text("yes", "oui") if typed == "true" else Text("no", "non")
    french = re.sub(r"(?<=\d)\.(?=\d)", ",", typed.replace(", ", " ; "))
    return Text(typed, french if re.search(r"\d\.\d", typed) else typed)
