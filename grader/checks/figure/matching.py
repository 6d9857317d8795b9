"""Whether two plots show the same data, however each was drawn. See docs/reference/labs.md.

`tolerance` is a share of the expected plot's width or height.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from grader.checks.figure.panels import Array, Kind, Panel, finite
from grader.model.text import fold
from grader.runtime.figures.description import Captions, Drawn

# `more`: the expected data are there, with other series too. `swapped`: x and y are exchanged.
Match = Literal["same", "more", "swapped", "different"]
_FEW = 3  # extra dots that only point something out, such as a mean
_MOST_MARKS = 300  # that are tried as the match of one
_SMOOTH = 20  # a line of at least this many points may be a sampled function


def match(kind: Kind, actual: Panel, expected: Panel, tolerance: float, same_bins: bool) -> Match:
    near = tolerance * expected.size
    if kind == "points":
        return _dots(actual, expected, near)
    if kind == "line":
        return _lines(actual, expected, near)
    if kind == "histogram" and all(_is_histogram_of(each, each.samples) for each in expected.of(kind)):

        def is_same(theirs: Drawn, ours: Drawn) -> bool:
            if same_bins and not _close(finite(theirs.points)[:, 0], finite(ours.points)[:, 0], near[0]):
                return False
            return _is_histogram_of(theirs, ours.samples)

        drawn, wanted = actual.of(kind), expected.of(kind)
        if _have_twins(wanted, drawn, lambda ours, theirs: is_same(theirs, ours)):
            return "same" if _have_twins(drawn, wanted, is_same) else "more"
        return "same" if len(wanted) == 1 and is_same(_merged_bars(actual), wanted[0]) else "different"
    values = expected.named_values(kind)
    if _same_values(actual.named_values(kind), values, tolerance):
        return "same"
    # The cells of a notebook that was exported as a script draw over one another.
    apart = (Panel((mark,), Captions()).named_values(kind) for mark in actual.of(kind)[:_MOST_MARKS])
    is_among = len(actual.of(kind)) > 1 and any(_same_values(each, values, tolerance) for each in apart)
    return "more" if is_among else "different"


def _have_twins(
    marks: Sequence[Drawn], others: Sequence[Drawn], is_same: Callable[[Drawn, Drawn], bool]
) -> bool:
    """Whether each mark is the same as one of the others. Those nearest in height are tried first."""
    heights = np.array([_height(other) for other in others])
    return all(
        any(is_same(mark, others[at]) for at in abs(heights - _height(mark)).argsort()[:_MOST_MARKS])
        for mark in marks
    )


def _height(mark: Drawn) -> float:
    return float(finite(mark.points)[:, 1].mean())


def _close(actual: Array, expected: Array, near: float | Array) -> bool:
    return actual.shape == expected.shape and bool(
        (abs(actual - expected) <= near + 1e-9 * abs(expected)).all()
    )


def _dots(actual: Panel, expected: Panel, near: Array) -> Match:
    def gathered(marks: Sequence[Drawn]) -> Array:
        return finite([point for mark in marks for point in mark.points])

    marks, ours = actual.of("points"), gathered(expected.of("points"))
    main = [mark for mark in marks if len(mark.points) > _FEW]
    if any(_same_cloud(gathered(each), ours, near) for each in (marks, main)):
        return "same"
    if _same_cloud(gathered(marks)[:, ::-1], ours, near):
        return "swapped"
    wanted = set(_as_complex(ours).tolist())
    inside = [mark for mark in marks if wanted.issuperset(_as_complex(finite(mark.points)).tolist())]
    return "more" if _same_cloud(gathered(inside), ours, near) else "different"


def _same_cloud(actual: Array, expected: Array, near: Array) -> bool:
    """Whether two sets of dots are the same, in any order and ignoring duplicates.

    Matching the dots would take quadratic time, so this compares their sorted projections in four directions.
    """
    if len(actual) != len(expected):
        actual, expected = _distinct(actual), _distinct(expected)
    directions = np.array([[1, 0, 0.5, 0.5], [0, 1, 0.5, -0.5]]) / np.maximum(near, 1e-12)[:, None]
    return _close(np.sort(actual @ directions, axis=0), np.sort(expected @ directions, axis=0), 1)


def _distinct(points: Array) -> Array:
    unique = np.unique(_as_complex(points))
    return np.column_stack([unique.real, unique.imag])


def _as_complex(points: Array) -> NDArray[np.complex128]:
    """In this form, points are sorted and looked up many times faster than as rows."""
    return np.asarray(points.round(9) @ [1, 1j])


def _lines(actual: Panel, expected: Panel, near: Array) -> Match:
    has_own_x = any(each.captions.x_names or each.captions.x_is_time for each in (actual, expected))

    def is_same(theirs: Drawn, ours: Drawn) -> bool:
        mine, model = finite(theirs.points), finite(ours.points)
        if abs(len(mine) - len(model)) == 1:
            mine, model = (_without_riser(each, min(len(mine), len(model))) for each in (mine, model))
        # Names, dates and ranks have several numberings, so their order is all that can be compared.
        by_order = has_own_x or (_is_ranked(mine) and _is_ranked(model))
        if by_order and _close(mine[:, 1], model[:, 1], near[1]):
            return True
        if _close(mine, model, near) or _close(mine[::-1], model, near):
            return True
        if is_straight(ours) and is_straight(theirs) and (len(model) == 2 or expected.kinds != ["line"]):
            return _same_straight(mine, model, expected.extent[:, 0], near)
        return _same_curve(mine, model, near)

    def has_wanted(lines: Sequence[Drawn]) -> bool:
        return _have_twins(wanted, lines, lambda ours, theirs: is_same(theirs, ours))

    drawn, wanted = actual.of("line"), expected.of("line")
    if not (has_wanted(drawn) or has_wanted(drawn := _joined(drawn))):
        return "different"
    curves = [line for line in drawn if not is_straight(line)] if expected.kinds == ["line"] else []
    return "same" if _have_twins(curves, wanted, is_same) else "more"


def _without_riser(line: Array, count: int) -> Array:
    """A cumulative curve may begin by rising from zero."""
    return line[1:] if len(line) > count > 0 and line[0, 1] == 0 and line[0, 0] == line[1, 0] else line


def _joined(lines: Sequence[Drawn]) -> list[Drawn]:
    """The lines that were drawn piece by piece, each piece from the end of the one before."""
    joined: list[Drawn] = []
    for line in lines:
        if joined and joined[-1].points[-1] == line.points[0]:
            joined[-1].points.extend(line.points[1:])
        else:
            joined.append(replace(line, points=list(line.points)))
    return joined if len(joined) < len(lines) else []


def _is_ranked(points: Array) -> bool:
    return any(np.array_equal(points[:, 0], np.arange(len(points)) + first) for first in (0, 1))


def is_straight(line: Drawn) -> bool:
    offsets = (points := finite(line.points)) - points[:1]
    offsets = offsets / np.maximum(abs(offsets).max(axis=0), 1e-12)
    x, y = offsets[abs(offsets).sum(axis=1).argmax()]
    return bool((abs(offsets[:, 0] * y - offsets[:, 1] * x) < 1e-6).all())


def _same_straight(actual: Array, expected: Array, window: Array, near: Array) -> bool:
    """Whether two straight lines are the same, whichever two points each is drawn between."""
    upright = [np.ptp(each[:, 0]) == 0 for each in (actual, expected)]
    if any(upright):
        return all(upright) and bool(abs(actual[0, 0] - expected[0, 0]) <= near[0])

    def heights(line: Array) -> Array:
        (x0, y0), (x1, y1) = line[line[:, 0].argmin()], line[line[:, 0].argmax()]
        return np.asarray(y0 + (window - x0) * (y1 - y0) / (x1 - x0))

    return _close(heights(actual), heights(expected), near[1])


def _same_curve(actual: Array, expected: Array, near: Array) -> bool:
    """Whether two lines are the same function, sampled at different points of the same interval."""
    steps = np.diff(expected[:, 0])
    is_sampled = len(expected) >= _SMOOTH and np.allclose(steps, steps[0]) and 0 < steps[0] != round(steps[0])
    if not is_sampled or len(actual) < _SMOOTH / 2 or (np.diff(actual[:, 0]) <= 0).any():
        return False
    slack = near[0] + max(steps[0], actual[-1, 0] - actual[-2, 0])  # `arange` stops one step short
    sparse, dense = sorted((actual, expected), key=len)
    sparse = sparse[(dense[0, 0] <= sparse[:, 0]) & (sparse[:, 0] <= dense[-1, 0])]
    return _close(actual[[0, -1], 0], expected[[0, -1], 0], slack) and _close(
        sparse[:, 1], np.interp(sparse[:, 0], *dense.T), 2 * near[1]
    )


def _merged_bars(panel: Panel) -> Drawn:
    """All the plot's bars as one mark. Stacked bars add up, and a bar labelled with a number is placed at
    that number.
    """
    numbers = {at: float(name) for at, name in panel.names if re.fullmatch(r"-?\d{1,15}(\.\d+)?", name)}
    heights, widths = defaultdict[float, float](float), {}
    for mark in panel.of("bars"):
        for (at, height), width in zip(mark.points, mark.shades, strict=False):
            at = numbers.get(at, at)
            heights[at], widths[at] = heights[at] + height, width
    return Drawn(0, 0, 0, "bars", list(heights.items()), list(widths.values()))


def has_error_bars(actual: Panel, expected: Panel, tolerance: float) -> bool:
    """Whether a plot has the expected error bars, if any are expected."""

    def spans(marks: Sequence[Drawn]) -> list[tuple[str, tuple[float, ...]]]:
        ends = (sorted(mark.points) for mark in marks if len(mark.points) == 2)
        return [("", (y0, y1) if x0 == x1 else (x0, x1)) for (x0, y0), (x1, y1) in ends]

    wanted, drawn = spans(expected.error_bars), spans(actual.error_bars or actual.of("line"))
    return not wanted or _same_values(drawn, wanted, tolerance)


def has_groups(actual: Panel, expected: Panel) -> bool:
    """Whether the dots fall into groups of the expected sizes, by call, by colour or by value."""

    def groupings(panel: Panel) -> list[list[int]]:
        marks = panel.of("points")
        by_colour, by_value = Counter[str](), Counter(shade for mark in marks for shade in mark.shades)
        for mark in marks:
            by_colour.update(mark.colours * (len(mark.points) if len(mark.colours) == 1 else 1))
        by_call = [len(mark.points) for mark in marks]
        sizes = by_call, by_value.values(), by_colour.values()
        return [sorted(size for size in each if size > _FEW) for each in sizes]

    wanted = next(
        (sizes for sizes in groupings(expected) if len(sizes) == len(expected.captions.legend)), None
    )
    return wanted is None or wanted in groupings(actual)


def _is_histogram_of(bars: Drawn, samples: list[float]) -> bool:
    """Whether the bars are a histogram of these sorted values: counts, shares or densities, in any bins."""
    if len(bars.points) < 2 or len(bars.shades) != len(bars.points) or not samples:
        return False
    table = np.column_stack([np.array(bars.points), bars.shades])
    middles, heights, widths = table[table[:, 0].argsort()].T
    if not np.isfinite(table).all() or heights.min() < 0 or not heights.any():
        return False
    is_counted = heights.max() > 1 and (heights == heights.round()).all()
    if is_counted and heights.sum() != len(samples):
        return False
    blur, step = 1e-9 * max(abs(samples[0]), abs(samples[-1])), np.diff(middles).min()
    # Bars may be thinner than their bins, and stand on a bin's middle or on its left edge.
    for ends in (middles + widths / 2, middles + step / 2, middles + step, middles - widths / 2 + step):
        fewest, most = np.searchsorted(samples, ends - blur), np.searchsorted(samples, ends + blur, "right")
        for areas in (heights, heights * widths):
            below = areas.cumsum() / areas.sum() * len(samples)
            if ((fewest - 0.01 <= below) & (below <= most + 0.01)).all() and (areas > 0).sum() > 1:
                return True
    return False


def _same_values(
    actual: list[tuple[str, tuple[float, ...]]],
    expected: list[tuple[str, tuple[float, ...]]],
    tolerance: float,
) -> bool:
    """Whether two sets of named values match, in any order. Names may differ, but one that both use must have
    the same values.
    """
    if not expected or len(actual) != len(expected) or len({len(each) for _, each in actual + expected}) > 1:
        return len(actual) == len(expected) == 0
    near = tolerance * max(abs(value) for _, values in expected for value in values)
    theirs, ours = (defaultdict[str, list[tuple[float, ...]]](list) for _ in range(2))
    for items, by_name in ((actual, theirs), (expected, ours)):
        for name, values in items:
            for key in {"", fold(name)}:
                by_name[key].append(values)

    def agree(name: str) -> bool:
        fewer, more = sorted((np.array(theirs[name]), np.array(ours[name])), key=len)
        if len(fewer) < len(more):  # of a group of bars, only one stands on the group's number
            return all(any(_close(one, other, near) for other in more) for one in fewer[:_MOST_MARKS])
        return _close(np.sort(fewer, axis=0), np.sort(more, axis=0), near)

    return all(map(agree, ours.keys() & theirs.keys()))
