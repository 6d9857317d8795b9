"""What a property is written with."""

from collections.abc import Callable
from typing import Any, Protocol

from grader.checks.function.compare import TOLERANCE, Difference, difference
from grader.model.messages import Words
from grader.model.values import File, pack, unpack


class Program(Protocol):
    """A program that runs in the sandbox. Its functions are its attributes, under their published names."""

    def __getattr__(self, name: str) -> Callable[..., Any]: ...

    def written(self, file: File) -> File:
        """`file` as the last call left it. The property fails if it was not written."""

    def restart(self) -> None:
        """The next call finds the program as if it had just been imported."""


class Broken(BaseException):
    """A property does not hold. Not an `Exception`, so that the property cannot catch it by accident."""

    def __init__(
        self,
        words: str | Words | None = None,
        mistake: str = "",
        values: tuple[Any, Any] | None = None,  # actual, then expected
        found: Difference | None = None,
    ) -> None:
        self.words, self.mistake, self.values, self.found = words, mistake, values, found


def expect(condition: object, otherwise: str | Words, *, mistake: str = "") -> None:
    """The student reads `otherwise` if the condition is false. `mistake` is an id of the exercise's."""
    if not condition:
        raise Broken(otherwise, mistake)


def expect_close(
    actual: object, expected: object, otherwise: str | Words | None = None, *, tolerance: float = TOLERANCE
) -> None:
    """Compares as with the reference, and shows both values."""
    values = unpack(pack(actual)), unpack(pack(expected))
    if found := difference(*values, tolerance):
        raise Broken(otherwise, values=values, found=found)
