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
    # On `fail`, the share of the points earned. On `review`, 1 if the work was seen to be free of faults, and
    # the only question is whether to accept it: that earns nothing, but shows that a slip was mended.
    credit: float = 0.0
    answer: str | None = None  # of a question on a sheet: as typed, for whoever marks it; empty if unanswered
