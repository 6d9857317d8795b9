"""Finds which of a loop's variables are the bias and the weights.

They are the variables that explain the loop's decisions: they change at exactly the examples that they
misclassify.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, permutations, product
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from grader.watching import Matrix, Run
from reference import perceptron
from reference.perceptron import Example, Vector

Order = Literal["forward", "late", "backward"]  # `late` skips the first examples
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
        x = np.array([(1, *examples[row][0]) for row in rows], float)
        y = np.array([examples[row][1] for row in rows])
        pulls = x * np.where(y, 1, -1)[:, None]  # the corrections that the rule would make, at a rate of 1
        follows = [{n: f for n, move in moving.items() if (f := _following(move, pull))} for pull in pulls.T]
        inputs = sum(any(abs(f) > 0.6 for f in follow.values()) for follow in follows[1:])
        # A loop that learns two inputs of four has no weights for the others, and a search would find none.
        most = MOST_LAYOUTS if inputs != 2 or width == 2 else MOST_LAYOUTS // 15
        layouts = islice(_layouts(follows, learnt, still, order), most)
        for layout, agreed, moved in _agreements(layouts, names, before, moves, x, y):
            score = _score(layout, agreed, follows, learnt) if moved else 0.0
            if score > best_score:
                exact = score > _PERFECT - 0.001
                best, best_score = (
                    replace(layout, explains=agreed == 1, exact=exact, inputs_learnt=inputs),
                    score,
                )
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


def _score(layout: Layout, agreed: float, follows: list[dict[str, float]], learnt: list[str]) -> float:
    """Ranks layouts, up to `_PERFECT`. `agreed` is the share of the loop's decisions that this one explains.

    Explaining them all (3 + 1) outweighs the rest, since a wrong correction leaves the decisions right. Then
    come variables that move in proportion to their columns (2), and a bias whose sign suits its moves (0.5).
    Between imperfect layouts, one that leaves fewer moving variables unused is better.
    """
    pairs = zip(layout.variables, follows, strict=True)
    following = sum(abs(follow.get(name or "", 0)) for name, follow in pairs) / len(follows)
    unused = len(set(learnt) - set(layout.variables)) if following < 0.9997 else 0
    signed = layout.sign == _sign(follows, layout.variables)
    return 3 * (agreed == 1) + agreed + 2 * following + signed / 2 - unused / 10


def _agreements(
    layouts: Iterator[Layout], names: Sequence[str], before: Matrix, moves: Matrix, x: Matrix, y: Matrix
) -> Iterator[tuple[Layout, float, bool]]:
    """For each layout, the share of the decisions that it explains and whether its variables move. Computed
    in batches.
    """
    columns: dict[str | None, int] = {name: i for i, name in enumerate(names)}
    # The last row is for a variable that the script lacks.
    held, moving = (np.vstack([states.T, np.zeros(len(states))]) for states in (before, moves))
    while batch := list(islice(layouts, 50)):
        variables = np.array([[columns.get(name, -1) for name in layout.variables] for layout in batch])
        terms = held[variables] * x.T
        terms[:, 0] *= np.array([layout.sign for layout in batch])[:, None]
        activation, moved = terms.sum(axis=1), moving[variables].any(axis=1)
        agree = (((activation >= 0) != y) == moved) | (abs(activation) < 1e-9)
        yield from zip(batch, agree.mean(axis=1).tolist(), moved.any(axis=1).tolist(), strict=True)


def _following(moves: Matrix, pulls: Matrix) -> float:
    """How closely a variable's first moves follow a column: 1 in proportion, -1 in the opposite direction, 0
    not at all.
    """
    moved = np.flatnonzero(moves)[:8]
    with np.errstate(all="ignore"):
        ratios = moves[moved] / pulls[moved]
    if not len(moved) or not np.isfinite(ratios).all() or len(set(np.sign(ratios))) > 1:
        return 0.0
    steadiness = float(abs(ratios).min() / ratios[abs(ratios).argmax()])
    return steadiness if abs(steadiness) > 0.1 else 0.0


def _layouts(
    follows: list[dict[str, float]], learnt: list[str], still: list[str], order: Order
) -> Iterator[Layout]:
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
    for weights in product(*options):
        for bias in dict.fromkeys([*followers[0], *spare]):
            if len(named := [name for name in (bias, *weights) if name]) == len(set(named)):
                sign = _sign(follows, (bias, *weights))
                yield from (Layout((bias, *weights), sign, order), Layout((bias, *weights), -sign, order))


def _sign(follows: list[dict[str, float]], variables: tuple[str | None, ...]) -> int:
    """The bias's sign: -1 if it moves against the weights, which makes it a threshold."""
    return -1 if follows[0].get(variables[0] or "", 0) * follows[1].get(variables[1] or "", 1) < 0 else 1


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
    for variables in orders:
        layout = Layout(tuple(variables), explains=True)
        first, second = (tuple(row) for row in layout.weights(names, states[[0, 1]]).tolist())
        step, summed = np.subtract(second, first), np.subtract(batch_pass(first, examples, 1), first)
        rates = [abs(step[0]) / k for k in range(1, 7)] + [float(step @ summed / (summed @ summed or 1))]
        for rate in (rate for rate in rates if rate > 1e-12):
            ends = perceptron.one_pass(first, examples, rate).weights[-1], batch_pass(first, examples, rate)
            if any(np.allclose(end, second, atol=1e-9) for end in ends):
                return layout, float(f"{rate:.9g}")
    return Layout(tuple(orders[0])), 0.01


def batch_pass(weights: Vector, examples: Sequence[Example], rate: float) -> Vector:
    """The reference's pass with one thing changed: every correction waits until the end."""
    moves = [perceptron.correction(x, perceptron.output(weights, x) - y, rate) for x, y in examples]
    return tuple(np.add(weights, np.sum(moves, axis=0)).tolist())
