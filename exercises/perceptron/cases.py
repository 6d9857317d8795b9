"""The data sets and starts that every script is given. They are drawn once, from a fixed seed."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, tee
from statistics import correlation

from reference import perceptron
from reference.perceptron import Example, Pass, Vector

ROWS = 14  # unlike any size in the lab, so that a hard-coded size is revealed
WIDEST = 8


@dataclass(frozen=True)
class Case:
    """A data set and starting weights. `start` is in units of the script's rate, since a perceptron behaves
    the same at every scale.
    """

    examples: tuple[Example, ...]
    start: Vector

    def passes(self, most: int) -> list[Pass]:
        return perceptron.train(self.examples, self.start, rate=1, most=most)


@cache
def _tables() -> list[list[list[float]]]:
    """Eight tables of four columns, made so that a weight's move reveals which row and column caused it.

    Each column holds distinct numbers from -4 to 4, none near 0, 1 or -1, and no two columns look alike.
    """
    values = [k / 10 for k in range(-40, 41) if abs(k) > 2 and abs(abs(k) - 10) > 1]
    draw = random.Random(0).random  # the one method whose results Python keeps from release to release
    tables: list[list[list[float]]] = []
    while len(tables) < 8:
        columns = [sorted(values, key=lambda _: draw())[:ROWS] for _ in range(4)]
        both_signs = all(4 <= sum(value > 0 for value in column) <= ROWS - 4 for column in columns)
        if both_signs and all(abs(correlation(a, b)) < 0.45 for a, b in combinations(columns, 2)):
            tables.append(columns)
    return tables


def _candidates(width: int) -> Iterator[Case]:
    """Candidate cases: each drawn table, labelled by a separating line, with starting weights taken from its
    own numbers.
    """
    for shift in range(ROWS):
        for table in _tables():
            columns = [table[j % 4][j // 4 :] + table[j % 4][: j // 4] for j in range(width)]
            rows = list(zip(*columns, strict=True))
            rows = rows[shift:] + rows[:shift]
            along = [perceptron.activation((0, *rows[-1]), row) for row in rows]
            cut = sorted(along)[4 + shift % 6]
            examples = tuple((row, int(position > cut)) for row, position in zip(rows, along, strict=True))
            start = tuple(float(round(5 * value)) for value in (rows[5][0], *rows[6]))
            # Some scripts take only as many rows as they had: even the first four need both labels.
            if len({y for _, y in examples[:4]}) == 2:
                yield Case(examples, start)


def _pick(cases: Iterator[Case], *wishes: Callable[[Case], bool]) -> tuple[Case, ...]:
    """For each condition in `wishes`, a different case that meets it."""
    picked: dict[int, Case] = {}
    for wish, candidates in zip(wishes, tee(enumerate(cases), len(wishes)), strict=True):
        picked.update([next((i, case) for i, case in candidates if i not in picked and wish(case))])
    return tuple(picked.values())


def _lasts(fewest: int, most: int) -> Callable[[Case], bool]:
    return lambda case: fewest <= len(case.passes(most + 1)) <= most


@cache
def separable(width: int) -> tuple[Case, ...]:
    """Six cases that a right script solves. The last two start from zeros, to tell `>` from `>=`."""
    *started, low, high = _pick(
        _candidates(width),
        _lasts(4, 8),
        lambda case: _falls(case) and _lasts(4, 12)(case),
        _lasts(3, 6),
        _lasts(9, 25),
        lambda case: case.examples[0][1] == 0 and _lasts(2, 10)(_from_zeros(case)),
        lambda case: case.examples[0][1] == 1 and _lasts(2, 10)(_from_zeros(case)),
    )
    return *started, _from_zeros(low), _from_zeros(high)


def _from_zeros(case: Case) -> Case:
    return Case(case.examples, (0.0,) * len(case.start))


def _falls(case: Case) -> bool:
    """Whether the first passes improve, by the errors made in them and by the errors left after them."""
    passes = case.passes(2)
    left = [perceptron.errors(one.weights[-1], case.examples) for one in passes]
    return len(passes) == 2 and passes[0].errors > passes[1].errors and left[0] > left[1] > 0


@cache
def improving(width: int) -> tuple[Case, ...]:
    """Cases with no solution, whose errors fall at first and reach their lowest at different passes."""

    def noisy() -> Iterator[Case]:
        for case in _candidates(width):
            twin, label = case.examples[1]
            for scale in (2, 4):
                yield Case(
                    (*case.examples[:2], (twin, 1 - label), *case.examples[3:]),
                    tuple(scale * w for w in case.start),
                )

    def best_at(earliest: int, latest: int) -> Callable[[Case], bool]:
        def wish(case: Case) -> bool:
            if not _falls(case):
                return False
            counts = [one.errors for one in case.passes(latest + 5)]
            return counts.index(min(counts)) + 1 >= earliest and any(a <= b for a, b in pairwise(counts))

        return wish

    return _pick(noisy(), best_at(3, 6), best_at(7, 15))


@cache
def contrary(width: int) -> tuple[Example, ...]:
    """Pairs of nearly equal rows with opposite labels, so that a perceptron gets half wrong whatever its
    weights.
    """
    rows = sorted((x for x, _ in separable(width)[0].examples), key=lambda x: x[0] * x[1])
    rows.insert(1, rows.pop())  # the first two point different ways, for scripts that take only four examples
    order = [0, 1, 0, 1, 2, 3, 4, 3, 2, 5, 4, 6, 6, 5]
    return tuple(
        (tuple(round(value + 0.1 * twin, 1) for value in rows[row]), (row + twin) % 2)
        for position, row in enumerate(order)
        for twin in [int(row in order[:position])]
    )


def padded(examples: list[Example], start: Vector, width: int) -> Case:
    """One of the lab's two-input problems, for a script that takes `width` inputs."""
    zeros = (0.0,) * (width - 2)
    return Case(tuple(((*x, *zeros), y) for x, y in examples), (*start, *zeros))
