"""One student's weighted mean. Fractions keep it exact, so that a half always rounds up."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

Weighted = tuple[Fraction, Fraction]  # a value and its weight


class Share(NamedTuple):
    """A grade from 0 to 1, which lies between `low` and `high` until it is settled."""

    low: Fraction
    high: Fraction
    weight: Fraction  # above zero
    droppable: bool = True


class Mean(NamedTuple):
    low: Fraction
    high: Fraction
    dropped: frozenset[int]  # the positions of the shares that are dropped however the others are settled


def weighted_mean(shares: Sequence[Share], drop: int = 0, excused: Fraction = Fraction(0)) -> Mean:
    """The weighted mean, with bounds that hold however the unsettled shares turn out.

    The `drop` lowest droppable shares are left out, but never all. The droppable ones that remain take over
    their weight, so that dropping never lowers a mean. They also take over the weight of droppable work that
    was `excused`, or an excuse could do worse than a zero that is dropped.
    """
    group = {n: share for n, share in enumerate(shares) if share.droppable}
    parts = [share for share in shares if not share.droppable]
    dropped: frozenset[int] = frozenset()
    if group:
        low, high, dropped = _without_lowest(group, min(drop, len(group) - 1))
        weight = sum((share.weight for share in group.values()), excused if drop else Fraction(0))
        parts.append(Share(low, high, weight))
    return Mean(_mean((s.low, s.weight) for s in parts), _mean((s.high, s.weight) for s in parts), dropped)


def _without_lowest(shares: Mapping[int, Share], drop: int) -> Mean:
    """The mean without the `drop` lowest shares. Of equal shares, the heaviest is dropped first."""
    order = sorted(shares, key=lambda n: (shares[n].high, -shares[n].weight))
    kept = [shares[n] for n in order[drop:]]
    if not drop or all(share.low == share.high for share in shares.values()):
        low, high = _mean((s.low, s.weight) for s in kept), _mean((s.high, s.weight) for s in kept)
        return Mean(low, high, frozenset(order[:drop]))
    # Which shares are dropped depends on how they are settled, so try each threshold between dropped and
    # kept.
    lows, highs = [], []
    for line in {share.low for share in shares.values()}:
        above = {n: share for n, share in shares.items() if share.high >= line}
        astride = [n for n, share in above.items() if share.low <= line]
        if 0 <= (more := drop - (len(shares) - len(above))) <= len(astride):
            least = {n: (-max(share.low, line), share.weight) for n, share in above.items()}
            lows.append(-_greatest_mean(least, astride, more))
            highs.append(_greatest_mean({n: (s.high, s.weight) for n, s in above.items()}, astride, more))
    next_low = sorted(share.low for share in shares.values())[drop]
    return Mean(min(lows), max(highs), frozenset(n for n in shares if shares[n].high < next_low))


def _mean(values: Iterable[Weighted]) -> Fraction:
    pairs = list(values)
    return Fraction(sum(value * weight for value, weight in pairs), sum(weight for _, weight in pairs))


def _greatest_mean(values: Mapping[int, Weighted], choices: list[int], drop: int) -> Fraction:
    """The greatest mean over every way to drop that many of the `choices`.

    This is Dinkelbach's method: drop those that pull the last mean down most, until that changes nothing.
    """
    mean = Fraction(0)
    while True:
        pull = {n: weight * (value - mean) for n, (value, weight) in values.items()}
        gone = sorted(choices, key=pull.__getitem__)[:drop]
        last, mean = mean, _mean(pair for n, pair in values.items() if n not in gone)
        if mean == last:
            return mean


def rounded(grade: Fraction, step: Fraction, up: bool = False) -> Fraction:
    return step * (ceil(grade / step) if up else floor(grade / step + Fraction(1, 2)))
