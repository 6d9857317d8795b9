"""The types that validate a spec's data for a solver, and the random source that draws a variant's data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator
from pydantic_core import core_schema

T = TypeVar("T")


def exact(value: object) -> Fraction:
    """`0.1`, `0,1` and `1/10` are all exactly one tenth."""
    try:
        return Fraction(str(value).replace(",", "."))
    except ZeroDivisionError:
        raise ValueError(f"{value} divides by zero") from None


Exact = Annotated[Fraction, PlainValidator(exact)]


@dataclass(frozen=True)
class Grid:
    """A table typed as text: a header, then one row per line, with spaces between the cells."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def parse(cls, text: str) -> "Grid":
        header, *rows = [tuple(line.split()) for line in text.splitlines() if line.strip()]
        if len(set(header)) < len(header):
            raise ValueError("two columns have the same name")
        for row in rows:
            if len(row) != len(header):
                raise ValueError(f"the row '{' '.join(row)}' has {len(row)} cells, not {len(header)}")
        return cls(header, tuple(rows))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema())

    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]

    def numbers(self) -> dict[str, dict[str, Fraction]]:
        """The other cells as numbers, by the row's first cell and then by column."""
        if len({row[0] for row in self.rows}) < len(self.rows):
            raise ValueError("two rows have the same name")
        return {
            name: dict(zip(self.header[1:], map(exact, cells), strict=True)) for name, *cells in self.rows
        }


class Dice:
    """A seeded random source that gives the same draws on every machine.

    It uses only `random()`, the one method whose sequence Python promises never to change.
    """

    def __init__(self, seed: str) -> None:
        self._next = Random(seed).random

    def whole(self, low: int, high: int, step: int = 1) -> int:
        """From `low` to `high`, both included."""
        return self.pick(range(low, high + 1, step))

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._next() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())

    def several(self, options: Iterable[T], count: int) -> list[T]:
        """Draws `count` options without replacement, in a random order."""
        return self.shuffled(options)[:count]
