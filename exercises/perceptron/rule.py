"""Compares each step of a training with the lab's rule, and with the known ways of getting it wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import Step, Training
from reference import perceptron
from reference.perceptron import Vector

Correction = Callable[[Vector, int, float], Vector]

# Each is the reference's correction with one thing changed.
WRONG_CORRECTIONS: dict[str, Correction] = {
    "flipped-sign": lambda x, d, rate: perceptron.correction(x, -d, rate),
    "bias-not-updated": lambda x, d, rate: (0.0, *perceptron.correction(x, d, rate)[1:]),
    "input-not-used": lambda x, d, rate: perceptron.correction((1.0,) * len(x), d, rate),
}
TIE = 0.05  # an activation within this many rates of zero may go either way, since scripts round


@dataclass(frozen=True)
class Fault:
    """A step that the lab's rule does not allow.

    `at-zero`: the output is wrong at an activation of exactly 0. `needless`, `missed`: the weights move
    although the output is right, or stay although it is wrong. `move`: they move by the wrong amounts.
    `rate`: the right way, by a step that grows. `jump`: they change between two passes.
    """

    kind: Literal["at-zero", "needless", "missed", "move", "rate", "jump"]
    step: Step
    expected: Vector

    def wrong_rows(self, slack: float) -> tuple[int, ...]:
        """The weights that end up wrong, the bias being 0."""
        pairs = zip(self.step.after, self.expected, strict=True)
        return tuple(row for row, (actual, right) in enumerate(pairs) if not _close([actual], [right], slack))


def faults(training: Training, trainer: Trainer) -> list[Fault]:
    """The first fault of each kind. The rate may fall as training goes on."""
    steps, rate = training.steps, trainer.rate
    slack, tie = trainer.slack, TIE * rate
    found: dict[str, Fault] = {}
    current = float("inf")
    for step in steps:
        activation, moved = perceptron.activation(step.before, step.x), step.after != step.before
        if not (d := (activation >= 0) - step.y) and not moved:
            continue
        unsure = any(step.before) and abs(activation) <= tie
        kind: Literal["at-zero", "needless", "missed", "move", "rate", ""] = ""
        if bool(d) != moved and not unsure:
            kind = "at-zero" if not any(step.before) else "needless" if moved else "missed"
        elif moved and not _is_move(step, perceptron.correction, rate, slack):
            used = abs(step.after[0] - step.before[0])
            if used == 0 or not _is_move(
                step, perceptron.correction, used, slack * (1 + max(map(abs, step.x)))
            ):
                kind = "move"
            elif used > current + 2 * slack:
                kind = "rate"
            current = used
        if kind and kind not in found:
            moves = perceptron.correction(step.x, d, rate)
            found[kind] = Fault(
                kind, step, tuple(w + move for w, move in zip(step.before, moves, strict=True))
            )
    for number, (one, following) in enumerate(pairwise(training.whole), 2):
        ended, began = one.weights[-1], following.weights[0]
        if one.detailed and not _close(ended, began, slack):
            found.setdefault("jump", Fault("jump", Step(number, (), 0, ended, began), ended))
    return list(found.values())


def _moves(trainer: Trainer) -> list[Step]:
    return [step for training in trainer.trainings for step in training.steps if step.after != step.before]


def known_correction(trainer: Trainer) -> str | None:
    """The known mistake that gives every move seen, if there is one."""
    moves, rate, slack = _moves(trainer)[:60], trainer.rate, trainer.slack / 4
    matches = (
        id for id, wrong in WRONG_CORRECTIONS.items() if all(_is_move(s, wrong, rate, slack) for s in moves)
    )
    return next(matches, None) if moves else None


def moves_are_right(trainer: Trainer) -> bool:
    """Whether every move is the correction of the example at hand, needed or not."""
    return all(_is_move(step, perceptron.correction, trainer.rate, trainer.slack) for step in _moves(trainer))


def _is_move(step: Step, correction: Correction, rate: float, slack: float) -> bool:
    # An output that is wrong is the opposite of the label.
    moves = correction(step.x, 1 - 2 * step.y, rate)
    return _close(step.after, [w + move for w, move in zip(step.before, moves, strict=True)], slack)


def _close(a: Sequence[float], b: Sequence[float], slack: float) -> bool:
    return all(abs(u - v) <= slack + 1e-6 * abs(v) for u, v in zip(a, b, strict=True))
