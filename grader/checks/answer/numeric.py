"""Answers made of numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.checks.answer.arithmetic import Real
from grader.checks.answer.kind import Fault, Kind
from grader.checks.answer.naming import named_items
from grader.checks.answer.quantity import Quantity, read_quantity, write_number
from grader.checks.answer.typed import Typed, UnreadableError, as_text, items
from grader.model.messages import Message, say


@dataclass(frozen=True)
class Number(Kind[Quantity, Real]):
    rate: bool = False  # it lies between 0 and 1
    chained: bool = False  # it is usually computed from rounded results

    def form(self) -> Message:
        return say("form.rate" if self.rate else "form.number")

    def read(self, typed: Typed) -> Quantity:
        return read_quantity(typed)

    def fault(self, given: Quantity, expected: Real) -> Fault | None:
        if given.agrees(expected, chained=self.chained):
            return None
        if self.rate and not 0 <= given.value <= 1:
            return Fault(say("wrong.not-rate"))
        # Said of any short decimal, near or not, so that it tells nothing.
        return Fault(say("wrong.short" if given.digits < 2 and given.last else "wrong.number"))

    def write(self, expected: Real) -> str:
        return write_number(expected)


@dataclass(frozen=True)
class Count(Kind[Sequence[Real], int | tuple[int, int]]):
    """A whole number, exactly; or anything within an expected pair of bounds."""

    def form(self) -> Message:
        return say("form.count")

    def read(self, typed: Typed) -> Sequence[Real]:
        """`12,000` has two readings, too far apart to serve as two guesses."""
        text = re.sub(r"(?i)^(\w ?)?(≥|⩾|>=|at least|au moins) ?", "", as_text(typed))
        grouped = re.fullmatch(r"[1-9][0-9]{0,2}[,.'][0-9]{3}", text)
        return [
            read_quantity(text.replace("'", "")).value,
            *([int(re.sub(r"\D", "", text))] if grouped else []),
        ]

    def fault(self, given: Sequence[Real], expected: int | tuple[int, int]) -> Fault | None:
        low, high = expected if isinstance(expected, tuple) else (expected, expected)
        return None if any(low <= value <= high for value in given) else Fault(say("wrong.number"))

    def write(self, expected: int | tuple[int, int]) -> str:
        return str(expected[1] if isinstance(expected, tuple) else expected)


@dataclass(frozen=True)
class Numbers(Kind[Sequence[Quantity], Sequence[Real]]):
    """A list in a stated order. Each right item earns its share."""

    names: tuple[str, ...] = ()  # of the items; none if their number is part of the answer
    chained: bool = False

    def form(self) -> Message:
        return say("form.named-numbers", names="; ".join(self.names)) if self.names else say("form.numbers")

    def read(self, typed: Typed) -> Sequence[Quantity]:
        listed = named_items(typed, self.names) if self.names else items(typed, _plausible_size(typed))
        return [read_quantity(item) for item in listed]

    def fault(self, given: Sequence[Quantity], expected: Sequence[Real]) -> Fault | None:
        right = [q.agrees(value, chained=self.chained) for q, value in zip(given, expected, strict=False)]
        credit = sum(right) / max(len(given), len(expected), 1)
        if len(given) != len(expected):
            if self.names:
                return Fault(say("wrong.size", given=len(given), wanted=len(expected)), credit)
            return Fault(say("wrong.open-size", given=len(given)), credit)
        if all(right):
            return None
        if not any(right):
            return Fault(say("wrong.all-items"))
        places = tuple(i + 1 for i, is_right in enumerate(right) if not is_right)
        return Fault(say("wrong.items", places=places, count=len(places), size=len(right)), credit)

    def write(self, expected: Sequence[Real]) -> str:
        return f"[{', '.join(map(write_number, expected))}]"

    def is_like(self, drawn: Sequence[Real], model: Sequence[Real]) -> bool:
        return len(drawn) == len(model)


def _plausible_size(typed: Typed) -> int | None:
    """Where the size is open, `0,3,0,6` cannot be settled by counting: no size fits it."""
    return 0 if isinstance(typed, str) and re.search(r"(?<![\d/.])0,\d", typed) else None


@dataclass(frozen=True)
class Interval(Numbers):
    """Two bounds, or `centre ± radius`. Both must be right."""

    chained: bool = True

    def form(self) -> Message:
        return say("form.interval")

    def read(self, typed: Typed) -> Sequence[Quantity]:
        if isinstance(typed, str):
            if len(halves := re.split(r"±|\+/?-", as_text(typed).strip("[]"))) == 2:
                centre, radius = map(read_quantity, halves)
                return [Quantity(centre.value + sign * radius.value, radius.last) for sign in (-1, 1)]
            typed = re.sub(r"(?<=[\d%]) (to|à) (?=[-−\d])", " ; ", typed)
            typed = re.sub(r"^\]|\[$", lambda m: "[" if m[0] == "]" else "]", typed.strip())
        bounds = items(typed, 2)
        if len(bounds) != 2:
            raise UnreadableError("unreadable.bounds")
        return [read_quantity(bound) for bound in bounds]

    def fault(self, given: Sequence[Quantity], expected: Sequence[Real]) -> Fault | None:
        low, high = (q.agrees(value, chained=self.chained) for q, value in zip(given, expected, strict=True))
        if low and high:
            return None
        return Fault(say("wrong.upper" if low else "wrong.lower" if high else "wrong.bounds"))
