"""A script's examples, and one run of its training loop in the lab's terms: passes and weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, cycle, islice
from operator import ne
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exercises.perceptron.cases import WIDEST
from exercises.perceptron.layout import Order, arrays_of, rows_visited
from grader.watching import Channel, Column, LoopTrace, Matrix, Numbers, Run, Swap, channels
from reference import perceptron
from reference.perceptron import Example, Vector


@dataclass(frozen=True)
class Data:
    """A script's own examples. It may hold several lists of labels, one for each gate: all are replaced."""

    inputs: tuple[Numbers, ...]
    labels: tuple[Numbers, ...]
    used: int | None = None  # how many of the first rows it trains on, if it keeps the others for a test

    @property
    def size(self) -> int:
        return self.used or len(self.inputs[0])

    @property
    def width(self) -> int:
        return len(self.inputs)

    def example_sets(self) -> list[tuple[Example, ...]]:
        """The examples, once for each list of labels."""
        rows = list(zip(*self.inputs, strict=True))[: self.size]
        outputs = ([int(y > low) for y in ys] for ys in self.labels for low in [min(ys)])
        return [tuple(zip(rows, ys, strict=False)) for ys in outputs]

    def swap(self, examples: Sequence[Example]) -> Swap:
        if self.used:
            examples = list(islice(cycle(examples), len(self.inputs[0])))
        columns = list(zip(*(x for x, _ in examples), strict=True))
        ends = ((old, (min(old), max(old))) for old in self.labels)
        labels = [(old, tuple([spelt[y] for _, y in examples])) for old, spelt in ends]
        inputs = zip(self.inputs, columns[: self.width], strict=True)
        return Swap((*inputs, *labels), self.width, tuple(columns[self.width :]))


def readings(trace: LoopTrace) -> list[Data]:
    """The ways to read a loop's columns as examples, the likeliest first."""
    return _readings(trace.columns, trace.visits[0].turns if trace.visits else 0)


@lru_cache(maxsize=200)
def _readings(columns: tuple[Column, ...], turns: int) -> list[Data]:
    sizes = sorted({len(column.values) for column in columns}, key=lambda size: abs(size - turns))
    found = [data for size in sizes for data in _split([c for c in columns if len(c.values) == size])]
    return list(dict.fromkeys(data for data in found if 2 <= data.width <= WIDEST and data.labels))[:3]


def _split(columns: list[Column]) -> list[Data]:
    """Tells inputs from labels, among columns of one length. Constants and row numbers are neither."""
    indices = tuple(range(len(columns[0].values)))
    columns = [c for c in columns if len(set(c.values)) > 1 and c.values != indices]
    distinct = list(dict.fromkeys(column.values for column in columns))
    classes = [v for v in distinct if set(v) <= {-1, 0, 1, 2} and len(set(v)) <= min(3, len(v) - 2)]

    def around(inputs: Sequence[Numbers]) -> Data:
        return Data(tuple(inputs), tuple(values for values in classes if values not in inputs))

    tables = {
        c.holder: list(dict.fromkeys(d.values for d in columns if d.holder == c.holder)) for c in columns
    }
    by_width = sorted(tables.values(), key=len, reverse=True)
    measures = [values for values in distinct if values not in classes]
    if measures:
        beside = [around(table) for table in by_width if set(table) & set(measures)]
        return [around(measures), *beside]
    # Gates: every column is of zeros and ones. The inputs are those that make a whole truth table.
    in_order = list(dict.fromkeys(values for table in by_width for values in table))[:12]
    subsets = combinations(in_order, len(indices).bit_length() - 1)
    whole = [around(inputs) for inputs in subsets if len(set(zip(*inputs, strict=True))) == len(indices)]
    # With XOR any two of the three columns would do, so inputs that are kept together come alone.
    whole = [data for data in whole if list(data.inputs) in by_width] or whole
    return whole[:3] or [around(inputs) for table in by_width for inputs in (table, table[:-1]) if inputs]


class TrainingStep(NamedTuple):
    number: int  # of the pass, from 1
    x: Vector
    y: int
    before: Vector
    after: Vector


class StepTable(NamedTuple):
    examples: tuple[Example, ...]
    numbers: NDArray[np.int_]  # each step's pass
    rows: NDArray[np.int_]  # and its example
    before: Matrix
    after: Matrix

    def steps(self, chosen: slice | NDArray[np.bool_]) -> Iterator[TrainingStep]:
        columns = (each[chosen].tolist() for each in (self.numbers, self.rows, self.before, self.after))
        return (
            TrainingStep(number, self.examples[row][0], self.examples[row][1], tuple(before), tuple(after))
            for number, row, before, after in zip(*columns, strict=True)
        )

    @property
    def moved(self) -> NDArray[np.bool_]:
        """Whether the weights change at each step."""
        return np.asarray((self.after != self.before).any(axis=1))

    def moves(self) -> Iterator[TrainingStep]:
        return self.steps(self.moved)

    def gaps(self) -> Matrix:
        """Each step's output minus its label."""
        x, y = arrays_of(self.examples)
        return np.asarray(((self.before * x[self.rows]).sum(axis=1) >= 0) - y[self.rows])

    def corrections(self, rate: float) -> Matrix:
        """What the rule adds to the weights at each step."""
        return np.asarray(-rate * self.gaps()[:, None] * arrays_of(self.examples)[0][self.rows])

    def departures(self, rate: float) -> Iterator[TrainingStep]:
        """The steps that are not exactly the rule's at this rate."""
        due = self.corrections(rate)
        errors, allowed = abs(self.after - self.before - due), 1e-9 * abs(due[:, :1])
        return self.steps(~np.asarray((errors <= allowed).all(axis=1)))


@dataclass
class Trail:
    """One pass: how many examples it took, and the weights before each and at the end (or only at its two
    ends).
    """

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
    def channels(self) -> dict[Channel, list[float]]:
        return channels(self.run.printed)

    @cached_property
    def steps(self) -> list[TrainingStep]:
        return list(self.table.steps(slice(None)))

    @cached_property
    def table(self) -> StepTable:
        """The same steps as arrays, to go through them quickly."""
        trails = [(number, trail) for number, trail in enumerate(self.whole, 1) if trail.detailed]
        size, none = len(self.examples), self.passes[0].rows[:0]
        return StepTable(
            self.examples,
            np.array([number for number, trail in trails for _ in range(trail.turns)], int),
            np.array(
                [row for _, trail in trails for row in rows_visited(self.order, trail.turns, size)], int
            ),
            np.concatenate([none, *(trail.rows[:-1] for _, trail in trails)]),
            np.concatenate([none, *(trail.rows[1:] for _, trail in trails)]),
        )

    @cached_property
    def counts(self) -> list[int]:
        """The number of errors in each of the first passes, counted as the examples at which the weights
        moved.
        """
        counts = []
        for trail in self.whole[:50]:
            if trail.detailed:
                rows = trail.rows.tolist()
                counts.append(sum(map(ne, rows, rows[1:])))
            elif self.passes[0].detailed:
                break
            else:
                counts.append(perceptron.errors(trail.weights[0], self.examples))
        return counts

    @cached_property
    def left(self) -> list[int]:
        """The errors of the weights that each of the first passes ends with."""
        x, y = arrays_of(self.examples)
        ends = np.reshape([trail.rows[-1] for trail in self.whole[: len(self.counts)]], (-1, 1, x.shape[1]))
        return list((((ends * x).sum(axis=2) >= 0) != y).sum(axis=1).tolist())

    @cached_property
    def met(self) -> list[int]:
        """The errors of the weights that each of the first passes begins with."""
        return [perceptron.errors(self.passes[0].weights[0], self.examples), *self.left][: len(self.counts)]

    @cached_property
    def misjudged(self) -> list[int]:
        """The number of wrong outputs in each of the first passes. It differs from `counts` when the rule is
        wrong.
        """
        wrong = self.table.numbers[self.table.gaps() != 0] - 1
        return list(np.bincount(wrong, minlength=len(self.counts))[: len(self.counts)].tolist())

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
