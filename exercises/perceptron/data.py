"""Tells inputs from labels among the columns that a loop can reach, and swaps in other examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, cycle, islice

from exercises.perceptron.cases import WIDEST
from grader.watching import Column, LoopTrace, Numbers, Swap
from reference.perceptron import Example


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

    def readings(self) -> list[tuple[Example, ...]]:
        rows = list(zip(*self.inputs, strict=True))[: self.size]
        return [tuple((x, int(y > min(ys))) for x, y in zip(rows, ys, strict=False)) for ys in self.labels]

    def swap(self, examples: Sequence[Example]) -> Swap:
        if self.used:
            examples = list(islice(cycle(examples), len(self.inputs[0])))
        columns = list(zip(*(x for x, _ in examples), strict=True))
        labels = [(old, tuple(max(old) if y else min(old) for _, y in examples)) for old in self.labels]
        inputs = zip(self.inputs, columns[: self.width], strict=True)
        return Swap((*inputs, *labels), self.width, tuple(columns[self.width :]))


def readings(series: LoopTrace) -> list[Data]:
    """The ways to read a loop's columns as examples, the likeliest first."""
    turns = series.visits[0].turns if series.visits else 0
    sizes = sorted({len(column.values) for column in series.columns}, key=lambda size: abs(size - turns))
    found = [data for size in sizes for data in _split([c for c in series.columns if len(c.values) == size])]
    return list(dict.fromkeys(data for data in found if 2 <= data.width <= WIDEST and data.labels))[:3]


def _split(columns: list[Column]) -> list[Data]:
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
