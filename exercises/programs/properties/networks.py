"""Backpropagation, in ex41 to ex43. Gradients are held against the error itself."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from grader.authoring import Program, expect, expect_close, say

Vector = Sequence[float]
Network = list[list[list[float]]]
Sample = Sequence[tuple[Vector, Vector]]

_NUDGE = 1e-5
_SMALL_RATE = 0.01


class _Activation(NamedTuple):
    suffix: str  # of the published names
    activation: Callable[[float], float]
    decays: bool = False


def _sigmoid(s: float) -> float:
    return (1 + math.tanh(s / 2)) / 2


def _answer(kind: _Activation, network: Network, x: Vector) -> Vector:
    for layer in network:
        x = [kind.activation(sum(w * v for w, v in zip(cell, (1, *x), strict=True))) for cell in layer]
    return x


def _error(kind: _Activation, network: Network, sample: Sample, gamma: float) -> float:
    gaps = (o - t for x, c in sample for o, t in zip(_answer(kind, network, x), c, strict=True))
    penalty = sum(w * w for layer in network for cell in layer for w in cell[1:]) if kind.decays else 0
    return sum(gap * gap for gap in gaps) / 2 + gamma * penalty


def _combined(first: Network, second: Network, combine: Callable[[float, float], float]) -> Network:
    return [
        [[combine(*pair) for pair in zip(*cells, strict=True)] for cells in zip(*layers, strict=True)]
        for layers in zip(first, second, strict=True)
    ]


def _gradient(kind: _Activation, student: Program, network: Network, sample: Sample, gamma: float) -> Network:
    found: Network = getattr(student, f"gradient{kind.suffix}")(network, sample, *[gamma] * kind.decays)
    return found


def _differences(kind: _Activation, student: Program, network: Network, sample: Sample, gamma: float) -> None:
    found = _gradient(kind, student, network, sample, gamma)

    def slope(cell: list[float], i: int) -> float:
        weight, errors = cell[i], []
        for nudge in (_NUDGE, -_NUDGE):
            cell[i] = weight + nudge
            errors.append(_error(kind, network, sample, gamma))
        cell[i] = weight
        return round((errors[0] - errors[1]) / (2 * _NUDGE), 8) + 0.0

    slopes = [[[slope(cell, i) for i in range(len(cell))] for cell in layer] for layer in network]
    expect_close(found, slopes, say("programs.differences"), tolerance=1e-4)


def _descends(kind: _Activation, student: Program, network: Network, sample: Sample, gamma: float) -> None:
    found = _gradient(kind, student, network, sample, gamma)
    moved = _combined(network, found, lambda w, slope: w - _SMALL_RATE * slope)
    before, after = (_error(kind, each, sample, gamma) for each in (network, moved))
    rises = say("programs.step-rises", rate=_SMALL_RATE, before=before, after=after)
    expect(after <= before + 1e-12, rises)
    # A gradient of zero would pass that. It is right only where the last bias has no effect.
    network[-1][0][0] += _NUDGE
    is_flat = abs(_error(kind, network, sample, gamma) - before) < _NUDGE / 1000
    expect(after < before or is_flat, say("programs.no-slope"))


def _learns(
    kind: _Activation, student: Program, network: Network, sample: Sample, rate: float, passes: int
) -> None:
    trained = getattr(student, f"backpropagate{kind.suffix}")(
        network, sample, rate, passes, *[0.0] * kind.decays
    )
    for x, (c,) in sample:
        (o,) = _answer(kind, trained, x)
        expect(abs(o - c) <= 0.25, say("programs.xor", x=str(x), output=o, target=c))


_SIGMOID, _TANH, _DECAY = (
    _Activation("", _sigmoid),
    _Activation("_tanh", math.tanh),
    _Activation("_decay", _sigmoid, True),
)

differences, descends, learns = (partial(law, _SIGMOID) for law in (_differences, _descends, _learns))
differences_tanh, descends_tanh, learns_tanh = (
    partial(law, _TANH) for law in (_differences, _descends, _learns)
)
differences_decay, descends_decay, learns_decay = (
    partial(law, _DECAY) for law in (_differences, _descends, _learns)
)


def adds_decay(student: Program, network: Network, sample: Sample, gamma: float) -> None:
    plain, decayed = (student.gradient_decay(network, sample, each) for each in (0.0, gamma))
    term = [[[0.0, *(round(2 * gamma * w, 12) for w in cell[1:])] for cell in layer] for layer in network]
    expect_close(_combined(decayed, plain, lambda a, b: round(a - b, 12)), term, say("programs.decay-term"))
