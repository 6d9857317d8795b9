"""What a check concludes about one criterion."""

from enum import StrEnum

from msgspec import Struct

from grader.model.exhibits import Exhibit
from grader.model.messages import Words


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"  # points may be partial
    MISSING = "missing"  # not answered
    REVIEW = "review"  # a person must decide
    SKIPPED = "skipped"  # does not apply, or cannot be checked here
    ERROR = "error"  # the grader's fault


class Place(Struct, frozen=True, order=True):
    """A line of a submitted file. In a notebook, a line of the script made from its cells."""

    file: str
    line: int


class Finding(Struct, frozen=True):
    message: Words
    place: Place | None = None


class Verdict(Struct, frozen=True):
    status: Status
    message: Words  # one or two sentences that stand on their own
    findings: tuple[Finding, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()
    mistakes: tuple[str, ...] = ()  # ids of the exercise's known mistakes
    hint: Words | None = None  # how to go about a fix, without the solution
    credit: float = 0.0  # on `fail`, the share of the points earned, from 0 to 1
    answer: str | None = None  # of a question on a sheet: as typed, for whoever marks it; empty if unanswered
