"""One run of a script's training loop, in the lab's terms: examples, passes and weights."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from exercises.perceptron.layout import Order, rows_visited
from exercises.perceptron.runs import Matrix, Run
from reference import perceptron
from reference.perceptron import Example, Vector


class Step(NamedTuple):
    number: int  # of the pass, from 1
    x: Vector
    y: int
    before: Vector
    after: Vector


@dataclass
class Trail:
    """A pass: how many examples it took, and the weights before each and at the end, or only at its ends."""

    turns: int
    rows: Matrix

    @cached_property
    def weights(self) -> list[Vector]:
        return list(map(tuple, self.rows.tolist()))

    @property
    def detailed(self) -> bool:
        return len(self.rows) == self.turns + 1


@dataclass(frozen=True)
class Training:
    run: Run
    examples: tuple[Example, ...]
    passes: list[Trail]
    order: Order

    @property
    def final(self) -> Vector:
        return self.passes[-1].weights[-1]

    @property
    def ended(self) -> bool:
        return self.run.ending == "done"

    @property
    def whole(self) -> list[Trail]:
        """The passes, without one that was interrupted."""
        return (
            self.passes if self.ended or self.passes[-1].turns >= self.passes[0].turns else self.passes[:-1]
        )

    @cached_property
    def steps(self) -> list[Step]:
        return [
            Step(number, *self.examples[row], before, after)
            for number, trail in enumerate(self.whole, 1)
            if trail.detailed
            for rows in [rows_visited(self.order, trail.turns, len(self.examples))]
            for row, (before, after) in zip(rows, pairwise(trail.weights), strict=True)
        ]

    @cached_property
    def counts(self) -> list[int]:
        """The errors of the first passes: the examples at which the weights moved."""
        counts = []
        for trail in self.whole[:50]:
            if trail.detailed:
                counts.append(sum(before != after for before, after in pairwise(trail.weights)))
            elif self.passes[0].detailed:
                break
            else:
                counts.append(perceptron.errors(trail.weights[0], self.examples))
        return counts

    @cached_property
    def left(self) -> list[int]:
        """The errors of the weights that each of the first passes ends with."""
        return [
            perceptron.errors(trail.weights[-1], self.examples) for trail in self.whole[: len(self.counts)]
        ]

    @cached_property
    def met(self) -> list[int]:
        """The errors of the weights that each of the first passes begins with."""
        return [perceptron.errors(self.passes[0].weights[0], self.examples), *self.left][: len(self.counts)]

    @cached_property
    def misjudged(self) -> list[int]:
        """The wrong outputs of the first passes, which differ from its moves when the rule is wrong."""
        wrong = [0] * len(self.counts)
        for step in self.steps:
            if step.number <= len(wrong):
                wrong[step.number - 1] += perceptron.output(step.before, step.x) != step.y
        return wrong

    @property
    def gave_up(self) -> bool:
        """Whether it ended although its last pass had errors."""
        last = self.passes[-1]
        if last.detailed:
            return self.ended and len(set(last.weights)) > 1
        return self.ended and perceptron.errors(last.weights[0], self.examples[: last.turns]) > 0

    @property
    def solved(self) -> bool:
        """Whether the final weights get every example right, a tie within rounding going either way."""
        scale = 1e-9 * max(map(abs, self.final))
        return all((2 * y - 1) * perceptron.activation(self.final, x) > -scale for x, y in self.examples)
