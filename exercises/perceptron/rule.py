"""Compares each step of a training with the lab's rule, and presents a wrong one so that it can be checked by
hand.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Literal

from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import Training, TrainingStep
from grader.watching import Curve, Message, Plot, Table, as_text, say
from reference import perceptron
from reference.perceptron import Vector

# What to add to the weights, from an example's inputs, its output minus its label, and the rate.
Correction = Callable[[Vector, int, float], Sequence[float]]
FaultKind = Literal["move", "jump", "needless", "missed", "at-zero", "rate"]  # the most telling first

_MOST_EXAMINED = 60  # wrong steps of one training; later ones repeat the same faults
TIE = 0.05  # an activation within this many rates of zero may go either way, since scripts round


@dataclass(frozen=True)
class WrongStep:
    """A step that the lab's rule does not allow.

    `at-zero`: the output is wrong at an activation of exactly 0. `needless`, `missed`: the weights move
    although the output is right, or stay although it is wrong. `move`: they move by the wrong amounts.
    `rate`: the right way, by a step that grows. `jump`: they change between two passes.
    """

    kind: FaultKind
    step: TrainingStep
    expected: Vector

    def wrong_rows(self, slack: float) -> tuple[int, ...]:
        """The weights that end up wrong, the bias being 0."""
        pairs = zip(self.step.after, self.expected, strict=True)
        return tuple(row for row, (actual, right) in enumerate(pairs) if not _close([actual], [right], slack))


def faults(training: Training, trainer: Trainer) -> list[WrongStep]:
    """The first fault of each kind. The rate may fall as training goes on."""
    steps, rate = training.table.departures(trainer.rate), trainer.rate
    slack, tie = trainer.slack, TIE * rate
    found: dict[str, WrongStep] = {}
    current = float("inf")
    for number, step in enumerate(steps):
        if found and number > _MOST_EXAMINED:
            break
        activation, moved = perceptron.activation(step.before, step.x), step.after != step.before
        if not (d := (activation >= 0) - step.y) and not moved:
            continue
        unsure = any(step.before) and abs(activation) <= tie
        kind: FaultKind | None = None
        if bool(d) != moved and not unsure:
            kind = "at-zero" if not any(step.before) else "needless" if moved else "missed"
        elif moved and not _is_move(step, perceptron.correction, rate, slack):
            used = abs(step.after[0] - step.before[0])  # the bias moves by the current rate
            fits = used and _is_move(step, perceptron.correction, used, slack * (1 + max(map(abs, step.x))))
            if not fits or _is_move(step, _without_decimals, rate, 1e-9):
                kind = "move"
            elif used > current + 2 * slack:
                kind = "rate"
            current = used
        if kind and kind not in found:
            moves = perceptron.correction(step.x, d, rate)
            found[kind] = WrongStep(
                kind, step, tuple(w + move for w, move in zip(step.before, moves, strict=True))
            )
    for number, (one, following) in enumerate(pairwise(training.whole), 2):
        ended, began = tuple(one.rows[-1].tolist()), tuple(following.rows[0].tolist())
        if one.detailed and ended != began and not _close(ended, began, slack):
            found.setdefault("jump", WrongStep("jump", TrainingStep(number, (), 0, ended, began), ended))
    return list(found.values())


def _without_decimals(x: Vector, d: int, rate: float) -> Sequence[float]:
    """The correction from inputs that an array of integers has cut, which could pass for rounding."""
    return perceptron.correction(tuple(map(math.trunc, x)), d, rate)


def moves_of(trainer: Trainer) -> Iterator[TrainingStep]:
    return (step for training in trainer.trainings for step in training.table.moves())


def known_correction(trainer: Trainer, wrong_versions: Mapping[str, Correction]) -> str | None:
    """The known mistake that gives every move seen, if there is one."""
    moves, rate, slack = list(islice(moves_of(trainer), 60)), trainer.rate, trainer.slack / 4
    matches = (
        id for id, wrong in wrong_versions.items() if all(_is_move(s, wrong, rate, slack) for s in moves)
    )
    return next(matches, None) if moves else None


def moves_are_right(trainer: Trainer) -> bool:
    """Whether every move is the correction of the example at hand, needed or not."""
    return _are_corrections(moves_of(trainer), trainer)


def _are_corrections(moves: Iterable[TrainingStep], trainer: Trainer) -> bool:
    return all(_is_move(step, perceptron.correction, trainer.rate, trainer.slack) for step in moves)


def unused_bias(trainer: Trainer) -> str | None:
    """The variable that is corrected as a bias should be, if the outputs do not depend on one."""
    bias, *weights = trainer.layout.variables
    for name in (name for name in trainer.learnt if not bias and name not in weights):
        other = replace(trainer, layout=replace(trainer.layout, variables=(name, *weights), sign=1))
        if (moves := list(other.probed.table.moves())) and _are_corrections(moves, trainer):
            return name
    return None


def _is_move(step: TrainingStep, correction: Correction, rate: float, slack: float) -> bool:
    # An output that is wrong is the opposite of the label.
    moves = correction(step.x, 1 - 2 * step.y, rate)
    return _close(step.after, [w + move for w, move in zip(step.before, moves, strict=True)], slack)


def _close(a: Sequence[float], b: Sequence[float], slack: float) -> bool:
    return all(abs(u - v) <= slack + 1e-6 * abs(v) for u, v in zip(a, b, strict=True))


# What the student is shown


def fault_hint(fault: WrongStep, trainer: Trainer) -> Message | None:
    """A hint for a fault that is not a known mistake. Known mistakes have their own."""
    if fault.kind in ("needless", "missed"):
        return say("lab.hint.output")
    if fault.kind == "move" and (rows := fault.wrong_rows(trainer.slack)):
        return say("lab.hint.weights", j=rows[-1]) if rows[-1] else say("lab.hint.bias")
    return None


def vector_text(values: Sequence[float]) -> str:
    return as_text([round(value, 9) for value in values])


def counts_text(counts: Sequence[float]) -> str:
    return ", ".join(f"{count:g}" for count in counts[:10]) + (", …" if len(counts) > 10 else "")


def fault_message(fault: WrongStep) -> Message:
    step = fault.step
    return say(
        f"lab.fault.{fault.kind}",
        number=step.number,
        x=vector_text(step.x),
        y=step.y,
        before=vector_text(step.before),
        after=vector_text(step.after),
        expected=vector_text(fault.expected),
    )


def fault_table(fault: WrongStep, trainer: Trainer) -> Table:
    step, variables = fault.step, trainer.layout.variables
    roles = [say("lab.table.bias"), *(say("lab.table.weight", j=j) for j in range(1, len(variables)))]
    rows = zip(roles, variables, step.before, fault.expected, step.after, strict=True)
    return Table(
        say("lab.table.title"),
        (
            say("lab.table.name"),
            say("lab.table.before"),
            say("lab.table.expected"),
            say("lab.table.yours"),
        ),
        tuple(
            (
                say("lab.table.row", role=role, name=name.rstrip("'")) if name else role,
                *(round(v, 9) + 0.0 for v in values),
            )
            for role, name, *values in rows
        ),
        fault.wrong_rows(trainer.slack),
    )


def examples_table(training: Training) -> Table:
    rows = tuple((vector_text(x), y) for x, y in training.examples[:16])
    title = say("lab.examples.title", start=vector_text(training.passes[0].weights[0]))
    return Table(title, (say("lab.examples.inputs"), say("lab.examples.output")), rows)


def cut_short_plot(training: Training, rate: float) -> tuple[Plot, ...]:
    """Plots a training's errors beside the reference's, if it stops while the reference goes on to zero
    errors.
    """
    passes = perceptron.train(training.examples, training.passes[0].weights[0], rate, most=40)
    reference, counts = [one.errors for one in passes], training.counts
    shows = 1 < len(counts) < len(reference) and reference[: len(counts)] == counts and reference[-1] == 0
    return (counts_plot("lab.plot.reference", reference, counts),) if shows else ()


def counts_plot(label: str, right: Sequence[float], shown: Sequence[float]) -> Plot:
    curves = (
        Curve("line", tuple(enumerate(map(float, right), 1)), say(label)),
        Curve("line", tuple(enumerate(map(float, shown), 1)), say("lab.plot.yours")),
    )
    return Plot(say("lab.plot.counts"), curves, say("lab.plot.pass"), say("lab.plot.errors"))
