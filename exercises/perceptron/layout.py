"""Finds which of a loop's variables are the bias and the weights.

They are the variables that explain the loop's decisions: they change at exactly the examples that they
misclassify.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise, permutations, product
from math import isfinite
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from grader.watching import Matrix, Run
from reference.perceptron import Example, Vector

Order = Literal["forward", "late", "backward"]  # `late` skips the first examples
Columns = NDArray[np.int_]  # a row for each layout, with the position of each of its variables
MOST_LAYOUTS = 1500
_PERFECT = 6.5


@dataclass(frozen=True)
class Layout:
    variables: tuple[str | None, ...]  # bias first; None where the script has none
    sign: int = 1  # -1 where the script keeps a threshold in place of a bias
    order: Order = "forward"
    explains: bool = False  # it explains every decision seen
    exact: bool = False  # and each variable moves in proportion to its column
    inputs_learnt: int = 0  # how many of the inputs have a variable that moves with them

    def weights(self, names: Sequence[str], states: Matrix) -> Matrix:
        weights = np.zeros((len(states), len(self.variables)))
        for column, name in enumerate(self.variables):
            if name in names:
                weights[:, column] = states[:, names.index(name)]
        if self.sign < 0:
            weights[:, 0] *= -1
        return weights

    def start(self, weights: Vector, learnt: Sequence[str]) -> dict[str, float]:
        values = (self.sign * weights[0], *weights[1:])
        return {
            name: value for name, value in zip(self.variables, values, strict=True) if name and name in learnt
        }


def rows_visited(order: Order, turns: int, size: int) -> list[int]:
    first = max(0, size - turns) if order == "late" else 0
    return [(size - 1 - turn if order == "backward" else first + turn) % size for turn in range(turns)]


def learnt_variables(run: Run, *, carried: bool = True) -> list[str]:
    """The variables that change, except counters and, if `carried`, totals that are reset at each visit."""
    states = [states for _, states in run.visits]
    moves = np.nan_to_num(np.concatenate([np.diff(one, axis=0) for one in states]), posinf=1, neginf=-1)
    counts = _counts(moves)
    kept = np.logical_and.reduce([a[-1] == b[0] for a, b in pairwise(states[:4])] or [~counts])
    return [name for i, name in enumerate(run.variables) if not counts[i] and (kept[i] or not carried)]


def _counts(moves: Matrix) -> NDArray[np.bool_]:
    """Whether each variable only ever gains whole numbers."""
    return np.asarray(((moves >= 0) & (moves == moves.round())).all(axis=0))


def find_layout(
    names: Sequence[str], passes: Sequence[Matrix], examples: Sequence[Example], learnt: list[str]
) -> Layout:
    """The likeliest layout. `passes` hold the variables before each example and after the last."""
    width = len(examples[0][0])
    best, best_score = Layout((None,) * (width + 1)), -1.0
    position = {name: column for column, name in enumerate((*names, None))}
    before = np.concatenate([states[:-1] for states in passes])
    moves = np.nan_to_num(np.concatenate([np.diff(states, axis=0) for states in passes]))
    still = [name for i, name in enumerate(names) if not moves[:, i].any() and "[-1]" not in name]
    # A count of errors moves like a bias while the errors are all of one label, so it is a last resort.
    enough = len(learnt) > width
    moving = {
        name: moves[:, i]
        for i, name in enumerate(names)
        if name in learnt or not (enough and _counts(moves[:, i]))
    }
    for rows, order in _visiting_orders(passes, len(examples)).items():
        x, y = (each[list(rows)] for each in arrays_of(tuple(examples)))
        pulls = x * np.where(y, 1, -1)[:, None]  # the corrections that the rule would make, at a rate of 1
        follows = [{n: f for n, move in moving.items() if (f := _following(move, pull))} for pull in pulls.T]
        inputs = sum(any(abs(f) > 0.6 for f in follow.values()) for follow in follows[1:])
        # A loop that learns two inputs of four has no weights for the others, and a search would find none.
        most = MOST_LAYOUTS if inputs != 2 or width == 2 else MOST_LAYOUTS // 15
        options = islice(_assignments(follows, learnt, still), most // 2)
        # The first few usually hold the answer.
        for size in (25, most):
            if not (batch := list(islice(options, size))):
                break
            columns = np.array([[position[name] for name in variables] for variables in batch]).repeat(2, 0)
            signs = _signs(columns, likeness := _likeness(follows, position))
            agreed, moved = _agreements(columns, signs, before, moves, x, y)
            scores = moved * _scores(columns, agreed, likeness, [position[name] for name in learnt])
            exact = scores > _PERFECT - 0.001
            if scores[at := int((exact if exact.any() else scores).argmax())] > best_score:
                best = Layout(
                    batch[at // 2], int(signs[at]), order, bool(agreed[at] == 1), bool(exact[at]), inputs
                )
                best_score = scores[at]
            if best.exact:
                return best
        if best.explains and inputs == 2 < width:
            break
    return best


def _visiting_orders(passes: Sequence[Matrix], size: int) -> dict[tuple[int, ...], Order]:
    """The example at each recorded turn, for each order that makes a difference."""
    found: dict[tuple[int, ...], Order] = {}
    for order in get_args(Order):
        rows = (row for states in passes for row in rows_visited(order, len(states) - 1, size))
        found.setdefault(tuple(rows), order)
    return found


def _likeness(follows: list[dict[str, float]], position: dict[str | None, int]) -> Matrix:
    """`follows` as a matrix, with a row for each weight and a column for each variable."""
    return np.array([[follow.get(name or "", 0.0) for name in position] for follow in follows])


def _signs(columns: Columns, likeness: Matrix) -> NDArray[np.int_]:
    """The bias's sign in each layout. It is -1 for a threshold, which moves against the weights.

    Layouts come in pairs: the second has the sign that its moves do not suggest.
    """
    first = likeness[1, columns[:, 1]]
    suggested = np.where(likeness[0, columns[:, 0]] * np.where(first, first, 1) < 0, -1, 1)
    return np.asarray(suggested * np.resize([1, -1], len(columns)))


def _scores(columns: Columns, agreed: Matrix, likeness: Matrix, learnt: list[int]) -> Matrix:
    """Ranks layouts, up to `_PERFECT`. `agreed` is the share of the loop's decisions that each explains.

    Explaining them all (3 + 1) outweighs the rest, since a wrong correction leaves the decisions right. Then
    come variables that move in proportion to their columns (2), and a bias whose sign suits its moves (0.5).
    Between imperfect layouts, one that leaves fewer moving variables unused is better.
    """
    following = abs(likeness[np.arange(len(likeness)), columns]).mean(axis=1)
    unused = (len(learnt) - np.bincount(learnt, minlength=likeness.shape[1])[columns].sum(axis=1)) * (
        following < 0.9997
    )
    signed = np.resize([0.5, 0.0], len(columns))
    return np.asarray(3 * (agreed == 1) + agreed + 2 * following + signed - unused / 10)


def _agreements(
    columns: Columns, signs: NDArray[np.int_], before: Matrix, moves: Matrix, x: Matrix, y: Matrix
) -> tuple[Matrix, NDArray[np.bool_]]:
    """For each layout, the share of the decisions that it explains, and whether its variables move."""
    # The last row is for a variable that the script lacks.
    held, moving = (np.vstack([states.T, np.zeros(len(states))]) for states in (before, moves))
    activation = held[columns[:, 0]] * signs[:, None]
    for weight in range(1, x.shape[1]):
        activation += held[columns[:, weight]] * x[:, weight]
    moved = (moving != 0)[columns].any(axis=1)
    agree = (((activation >= 0) != y) == moved) | (abs(activation) < 1e-9)
    return agree.mean(axis=1), moved.any(axis=1)


def _following(moves: Matrix, pulls: Matrix) -> float:
    """How closely a variable's first moves follow a column: 1 in proportion, -1 in the opposite direction, 0
    not at all.
    """
    moved = moves.nonzero()[0][:8]
    ratios = (moves[moved] / pulls[moved]).tolist()
    if not ratios or not all(map(isfinite, ratios)) or min(ratios) <= 0 <= max(ratios):
        return 0.0
    steadiness: float = min(map(abs, ratios)) / max(ratios, key=abs)
    return steadiness if abs(steadiness) > 0.1 else 0.0


def _assignments(
    follows: list[dict[str, float]], learnt: list[str], still: list[str]
) -> Iterator[tuple[str | None, ...]]:
    """The ways to give the bias and each weight a variable, the likeliest first."""
    followers = [sorted(one, key=lambda name: (name not in learnt, -abs(one[name]))) for one in follows]
    # A weight that is corrected wrongly or never follows no column, so any other variable may be that weight.
    others = [*learnt, *still]
    exact = [[name for name in one if abs(one[name]) > 0.95] for one in follows]
    taken = [names[0] for names in exact[1:] if len(names) == 1]
    spare = [None, *[name for name in others if name not in taken][:10]]
    options = (
        sure or dict.fromkeys([*likely, *spare])
        for sure, likely in zip(exact[1:], followers[1:], strict=True)
    )
    biases = dict.fromkeys([*followers[0], *spare])
    for weights in product(*options):
        if len(named := set(weights) - {None}) + weights.count(None) == len(weights):
            yield from ((bias, *weights) for bias in biases if bias not in named)


def layout_by_passes(
    names: Sequence[str], states: Matrix, examples: Sequence[Example], learnt: list[str]
) -> tuple[Layout, float]:
    """The layout and the rate of a loop in which each turn is a whole pass.

    Either the examples are visited in a comprehension or a `map`, and the reference then reproduces each
    pass, or their corrections are summed, as in batch learning.
    """
    width = len(examples[0][0])
    orders: list[tuple[str | None, ...]] = [*permutations(learnt[:6], width + 1)] or [
        (None, *learnt[:width], *[None] * (width - len(learnt)))
    ]
    # Every order is tried at once, each at several rates.
    firsts, seconds = np.stack([Layout(each).weights(names, states[[0, 1]]) for each in orders], axis=1)
    steps, summed = seconds - firsts, summed_corrections(firsts, examples)
    fitted = (steps * summed).sum(axis=1) / np.where(summed.any(axis=1), (summed**2).sum(axis=1), 1)
    rates = np.column_stack([abs(steps[:, :1]) / np.arange(1, 7), fitted])[:, :, None]
    online = firsts[:, None].repeat(rates.shape[1], axis=1)
    for example in examples:
        online += rates * summed_corrections(online, [example])
    ends = np.array([online, firsts[:, None] + rates * summed[:, None]])
    fits = np.isclose(ends, seconds[:, None], atol=1e-9).all(axis=3).any(axis=0) & (rates[:, :, 0] > 1e-12)
    for order, rate in np.argwhere(fits)[:1]:
        return Layout(orders[order], explains=True), float(f"{rates[order, rate, 0]:.9g}")
    return Layout(orders[0]), 0.01


def summed_corrections(weights: Matrix, examples: Sequence[Example]) -> Matrix:
    """What a pass adds to each row of weights at a rate of 1, if every correction waits until the end."""
    x, y = arrays_of(tuple(examples))
    return np.asarray((y - (weights @ x.T >= 0)) @ x)


@lru_cache(maxsize=200)
def arrays_of(examples: tuple[Example, ...]) -> tuple[Matrix, Matrix]:
    """The inputs, each after a 1 for the bias, and the labels."""
    return np.array([(1, *x) for x, _ in examples], float), np.array([y for _, y in examples], float)
