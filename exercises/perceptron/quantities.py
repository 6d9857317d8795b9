"""Compares the values of a trainer's lines with the rule's: the activation, the output, its gap from the
label, and the corrections. This costs one short run.
"""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from exercises.perceptron import cases
from exercises.perceptron.layout import Layout
from exercises.perceptron.rule import moves_of
from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import TrainingStep
from grader.watching import CLEARED, Agreement, Comparison, Flow, Line, Matrix, Quantity, evidence

_PASSES = 2  # whose values are compared


def by_values(
    trainer: Trainer, flow: Flow, lines: Collection[Line], threshold: Line | None
) -> dict[Line, float]:
    """What the values of the `lines` say for or against each. The `threshold` gives the output."""
    operands = _operands(threshold) if threshold else []
    comparison = Comparison(flow, lines, [(threshold, each) for each in operands if threshold])
    case = cases.Case(trainer.examples, cases.separable(trainer.width)[0].start)
    training = None if trainer.grain == "passes" else trainer.train(case, _PASSES, logged=comparison.spans)
    if training is None or not training.steps:
        return {}
    comparison.read(training.run.record.logged, range(len(training.steps)))
    sides = [comparison.values(each) for each in operands]
    # The order in which the activation uses the variables is the one that the script means.
    readings = {
        each: replace(trainer, layout=each).read(training.run, case.examples) for each in _layouts(trainer)
    }
    layout = next((each for each in readings if _give_the_activation(sides, readings[each].steps)), None)
    steps = readings[layout or trainer.layout].steps
    found = comparison.agreements(
        list(_quantities(steps, trainer)), 2 * trainer.slack * (trainer.slack < 1e-3)
    )
    # A correction may be right whenever it is made, so here a right line does not vouch for its sources.
    right = {line: CLEARED for line, each in found.items() if each is Agreement.RIGHT}
    found |= dict.fromkeys(right, Agreement.ALIKE)
    if threshold is None:  # some line passes the activation on as if it were the output
        weights = evidence(flow, found)
        return weights | {line: weights[line] + 1 for line in right if line in weights and not line.targets}
    if not (sides and all(sides)):
        return evidence(flow, found) | right
    activation = [line for line in flow.behind([threshold]) if line not in (threshold, *threshold.within)]
    if layout:
        outputs = {each for line, each in found.items() if line.within[-1:] == (threshold,) and not line.adds}
        is_stuck = len({*np.concatenate([[], *comparison.values(threshold.value).values()])}) == 1
        found |= {threshold: Agreement.WRONG} if is_stuck or outputs == {Agreement.WRONG} else {}
        # If the activation subtracts the bias, that may be what is wrong.
        is_odd = layout.sign < 0
        users = [line for line in activation if is_odd and not line.parameter and flow.reads_state(line)]
        gaps = [line for line in right if line.targets and threshold in flow.behind([line])]
        updates = {*flow.stores(), *flow.updates()}
        sure = [*activation, *(line for line in gaps if line not in updates)]
        weights = evidence(flow, found | dict.fromkeys(sure, Agreement.RIGHT))
        weights |= right | dict.fromkeys(users, 1.5)
        moves = (np.subtract(step.after, step.before) * (2 * step.y - 1) * (1, *step.x) for step in steps)
        if all((each >= 0).all() for each in moves):
            # The rate is inferred from the corrections, so if all go the right way, any may be out of scale.
            weights |= {line: 0.0 for line in updates if line in right}
        return weights
    # A sum of the terms alone lacks the bias, unless that is added later.
    sums = [line for line in activation if line.adds and found.get(line) is Agreement.ALIKE]
    weights = evidence(flow, found | dict.fromkeys(sums, Agreement.UNKNOWN) | {threshold: Agreement.WRONG})
    if not flow.computes(replace(threshold, value=operands[0])):  # the activation is computed elsewhere
        starts = {name for line in sums for name in flow.written[line]}
        for line in filter(flow.repeats, activation) if weights.get(threshold, 0) > 1 else ():
            weights[line] = (
                weights.get(line, 0) + 1.0 + 2 * (not line.adds and not starts.isdisjoint(flow.written[line]))
            )
        weights[threshold] = 0.5
    return right | weights


def _operands(threshold: Line) -> list[ast.expr]:
    """The two sides of the comparison, or what a step function is applied to."""
    for node in threshold.nodes:
        match node:
            case ast.Compare(left, [ast.Gt() | ast.GtE() | ast.Lt() | ast.LtE() | ast.Eq()], [right]):
                return [each for each in (left, right) if not isinstance(each, ast.Constant)]
            case ast.Call(ast.Attribute(attr="heaviside" | "sign"), [argument, *_]):
                return [argument]
    return []


def _layouts(trainer: Trainer) -> Iterator[Layout]:
    """Its layout, then its variables in their own order with the bias at each place."""
    yield trainer.layout
    held = [name for name in trainer.probe.variables if name in (*trainer.learnt, *trainer.layout.variables)]
    lists = {name.partition("[")[0] for name in trainer.learnt}  # one of whose items may never move
    items = [name for name in trainer.probe.variables if name.partition("[")[0] in lists]
    for names in (held, trainer.learnt, items):
        for at, bias in enumerate(names if len(names) == trainer.width + 1 else ()):
            yield Layout((bias, *names[:at], *names[at + 1 :]))


def _give_the_activation(sides: Sequence[Mapping[int, Matrix]], steps: Sequence[TrainingStep]) -> bool:
    """Whether the sides of a comparison differ by the activation at each step, give or take a constant."""
    if not sides or any(len(side) != len(steps) for side in sides) or not any(s.before[0] for s in steps):
        return False
    first, *second = np.array([[side[turn][0] for turn in range(len(steps))] for side in sides])
    due = np.array([np.dot(step.before, (1, *step.x)) for step in steps])
    gaps = (first - sum(second) - sign * due for sign in (1, -1))
    # A bias that never moves cannot be told from such a constant.
    has_moved = len({step.before[0] for step in steps}) > 1
    return any((np.ptp(gap) if has_moved else abs(gap).max()) < 1e-6 for gap in gaps)


def _quantities(steps: Sequence[TrainingStep], trainer: Trainer) -> Iterator[Quantity]:
    """What a right script may compute, with a row for each step."""
    weights, x = np.array([step.before for step in steps]), np.array([(1, *step.x) for step in steps], float)
    y, terms = np.array([[step.y] for step in steps], float), weights * x
    activation = terms.sum(axis=1, keepdims=True)
    output = 1.0 * (activation >= 0)
    gap, moves = output - y, trainer.rate * (y - output) * x
    after, rows = weights + moves, np.arange(len(steps), dtype=float)[:, None] % len(trainer.examples)
    results = [activation, gap, after, after[:, 1:], *np.hsplit(after, after.shape[1])]
    parts = [np.hstack([x, y]), y, rows, weights, terms, activation - terms[:, :1], output, abs(gap), moves]
    if min(trainer.breakpoint.data.labels[0]) < 0:
        parts += [2 * output - 1, 2 * y - 1]
    tests = [output, 1 - output, abs(gap), 1 - abs(gap)]
    # If it corrects only one kind of error, a test for that kind is the slip.
    if any(a.y != b.y for a, b in pairwise(moves_of(trainer))):
        tests += [1.0 * (gap > 0), 1.0 * (gap < 0), y, 1 - y]
    yield from (Quantity(list(each[:, None]), scales=True) for each in results)
    yield from (Quantity(list(each[:, None]), Agreement.ALIKE, scales=True) for each in parts)
    yield from (Quantity(list(each[:, None]), Agreement.ALIKE, is_test=True) for each in tests)
