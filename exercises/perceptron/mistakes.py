"""The known ways of getting the correction wrong. The spec names each as the `variant` of a mistake.

The judge names the one that gives a script's moves, and `verify` puts each into the model script.
"""

from collections.abc import Sequence


def flipped_sign(x: Sequence[float], d: int, rate: float) -> list[float]:
    return [rate * d * value for value in (1, *x)]


def bias_not_updated(x: Sequence[float], d: int, rate: float) -> list[float]:
    return [-rate * d * value for value in (0, *x)]


def input_not_used(x: Sequence[float], d: int, rate: float) -> list[float]:
    return [-rate * d for _ in (1, *x)]
