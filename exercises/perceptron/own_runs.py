"""What a training does wrong on the script's own data, from its own first weights."""

import numpy as np

from exercises.perceptron import rule
from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import Data, Training, readings
from grader.watching import Run

_MOST_RUNS = 8
# Not all the wrong steps need fit, since rounding decides the output where the activation is nearly 0.
_LEAST_SHARE = 0.9


def faults(trainer: Trainer) -> list[rule.WrongStep]:
    """The faults of the first run that has some, whichever of its lists of labels it used."""
    for run in trainer.own[:_MOST_RUNS]:
        each = [rule.faults(training, trainer) for training in _trainings(trainer, run)]
        if each and all(each):
            return min(each, key=len)
    return []


def lost_decimals(trainer: Trainer) -> rule.WrongStep | None:
    """A step that shows the weights to be in an array of integers. Our own starts would turn it to floats."""
    for run in trainer.own[:_MOST_RUNS]:
        states = np.concatenate([states for _, states in run.visits[:5]])
        weights = trainer.layout.weights(run.variables, states)
        if not (weights == weights.round()).all(axis=0).any():
            break
        each = [_truncation(training, trainer.rate) for training in _trainings(trainer, run)]
        if each and all(each):
            # A wrong rule may leave its zeros alone too.
            return None if any(rule.faults(t, trainer) for t in trainer.trainings) else each[0]
    return None


def _truncation(training: Training, rate: float) -> rule.WrongStep | None:
    """The first wrong step, if the wrong ones are the rule's as an array of integers stores them."""
    table = training.table
    expected = table.before + table.corrections(rate)
    are_whole = (table.after == table.after.round()).all(axis=0)
    stored = np.where(are_whole, np.trunc(expected.round(9)), expected)
    wrong = np.asarray((abs(table.after - expected) > 1e-6).any(axis=1))
    fits = np.asarray(((table.after - stored).round(6) % 256 == 0).all(axis=1))  # a byte also wraps round
    if not wrong.any() or fits[wrong].mean() < _LEAST_SHARE:
        return None
    return rule.WrongStep("move", next(table.steps(wrong)), tuple(expected[wrong][0].tolist()))


def _trainings(trainer: Trainer, run: Run) -> list[Training]:
    """The run, read with each of its lists of labels."""
    data = next((d for d in (trainer.breakpoint.data, *readings(run.first)) if _holds(run, d)), None)
    sets = data.example_sets() if data and data.width == trainer.width else []
    return [trainer.read(run, examples) for examples in sets]


def _holds(run: Run, data: Data) -> bool:
    return {*data.inputs, *data.labels} <= {column.values for column in run.first.columns}
