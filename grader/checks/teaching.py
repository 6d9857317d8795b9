"""What a check can contribute beside its verdicts."""

from dataclasses import dataclass

from grader.model.exhibits import Exhibit
from grader.model.messages import Words


@dataclass(frozen=True)
class Starter:
    """Part of a starter file. The parts of one file are joined, after the `opening` of the first."""

    file: str
    text: str
    opening: str = ""


@dataclass(frozen=True)
class Worked:
    answer: str | Words  # a string is what a student would type; words are a model in prose
    also: tuple[str, ...] = ()  # other answers that pass
    steps: tuple[Words | Exhibit, ...] = ()
    rubric: Words | None = None
