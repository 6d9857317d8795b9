"""What a `tests` criterion may say."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from grader.course.spec import Criterion, Dotted, Exercise, Problem, Prose
from grader.model.messages import Text, say
from grader.runtime.suite.protocol import CriterionTests, matches

Patterns = Annotated[
    tuple[str, ...], BeforeValidator(lambda typed: [typed] if isinstance(typed, str) else typed)
]


class TestsCriterion(Criterion):
    title: Prose = Field(default_factory=lambda: Text("Tests", "Tests"))
    suite: Annotated[str, Field(pattern=r"\.py$")]  # a pytest or unittest file; paths start at the spec
    select: Patterns = ()  # by default, the tests that no other criterion selects
    weights: dict[str, Annotated[float, Field(ge=0)]] = Field(
        default={}
    )  # by pattern; the first that matches counts
    steps: int = Field(default=50_000_000, gt=0, le=10**10)  # for each test
    reference: Dotted | None = None  # a right program, for `verify`
    starter: Annotated[str, Field(pattern=r"\.py$")] | None = None

    @property
    def runs_program(self) -> bool:
        return True

    @property
    def private_files(self) -> dict[str, str]:
        return {"suite": self.suite} | ({"starter": self.starter} if self.starter else {})

    def problems(self, exercise: Exercise) -> Iterator[Problem]:
        for pattern in self.select:
            if "[" in pattern:
                yield ("select",), say("tests.spec.case", pattern=pattern)

    def selection(self, exercise: Exercise) -> CriterionTests:
        """The tests that this criterion covers. A test that a hidden criterion selects is never run for a
        visible one.
        """
        others = (
            other
            for other in exercise.criteria.values()
            if isinstance(other, TestsCriterion) and other.suite == self.suite and other is not self
        )
        rivals = (other for other in others if not self.select or (other.hidden and not self.hidden))
        return CriterionTests(
            self.select or ("*",), tuple(pattern for rival in rivals for pattern in rival.select)
        )

    def weight(self, test: str) -> float:
        return next((weight for pattern, weight in self.weights.items() if matches(test, pattern)), 1)
