"""Where the marks of a `Plot` go on the page. `exhibits.html` draws them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor, log10

from grader.model.exhibits import Plot, Point, Series
from grader.model.messages import Translator

WIDTH, HEIGHT = 420, 290
LEFT, RIGHT, TOP, BOTTOM = 54, 408, 10, 246
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
# Series differ by more than colour, for pages printed in grey. A marker is drawn from its centre.
_MARKERS = ("h0", "m-4 -4l8 8m0 -8l-8 8", "m-4 -4h8v8h-8z", "m0 -5l5 9h-10z", "m-5 0h10m-5 -5v10")
_DASHES = ("", "8 6", "1 5", "10 5 1 5", "4 4", "16 6")
_LARGEST = 1e100


@dataclass(frozen=True)
class Marks:
    style: str
    colour: str
    label: str
    path: str  # SVG path data; dots are strokes of no length
    thickness: float
    backing: bool  # the first of two curves: broad and pale, so that an equal one shows on top of it
    marker: str
    dashes: str

    @property
    def sample(self) -> str:
        """Its path in a legend."""
        return f"M14 6{self.marker}" if self.style == "points" else "M2 6H26"


@dataclass(frozen=True)
class Drawing:
    marks: list[Marks]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    size: tuple[int, int] = (WIDTH, HEIGHT)
    frame: tuple[int, int, int, int] = (LEFT, RIGHT, TOP, BOTTOM)

    @property
    def legend(self) -> list[Marks]:
        return list({marks.label: marks for marks in self.marks if marks.label}.values())


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    start: float  # on the page
    end: float
    whole: bool  # it counts things, so its ticks are whole numbers

    def place(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def ticks(self, t: Translator) -> list[tuple[float, str]]:
        rough = (self.high - self.low) / 7
        power = 10.0 ** floor(log10(rough))
        step = max(next(m * power for m in (1, 2, 5, 10) if m * power >= rough), self.whole)
        values = (n * step for n in range(ceil(self.low / step), floor(self.high / step) + 1))
        return [(self.place(value), t(float(value), ".5g")) for value in values]


def _fit(values: Sequence[float], start: float, end: float, counts: bool, margin: float = 0) -> _Axis:
    low, high = min(values, default=0), max(values, default=1)
    if high - low <= 1e-9 * max(abs(high), 1e-9):
        margin = max(margin, 1, abs(high) / 10)
    margin = max(margin, (high - low) * (0.04 if counts else 0.12))
    whole = counts and all(value == int(value) for value in values)
    return _Axis(low - margin, high + margin, start, end, whole)


def _drawable(point: Point) -> bool:
    return abs(point[0]) < _LARGEST and abs(point[1]) < _LARGEST  # false for NaN too


def lay_out_plot(plot: Plot, t: Translator) -> Drawing:
    def points(*styles: str) -> list[Point]:
        return [p for series in plot.series if series.style in styles for p in series.points if _drawable(p)]

    dots, bars = points("points"), points("bars")
    fitted = dots + bars if dots else points("line", "bars") or points("faint")
    gap = min((b - a for a, b in pairwise(sorted({x for x, _ in bars}))), default=1)
    heights = [y for _, y in fitted]
    if bars or (not dots and all(y == int(y) >= 0 for y in heights)):
        heights.append(0)
    x = _fit([x for x, _ in fitted], LEFT, RIGHT, not dots, 0.7 * gap if bars else 0)
    if not bars and {x for x, _ in fitted} == {0, 1}:  # the ends of a range, such as a probability's
        x = replace(x, whole=False)
    y = _fit(heights, BOTTOM, TOP, not dots)
    bar = max(0.8 * gap / (x.high - x.low) * (RIGHT - LEFT), 0.5)
    curves = [series for series in plot.series if series.style == "line" and not dots]
    marks: list[Marks] = []
    for series in plot.series:
        thickness = {"points": 9 if len(dots) < 60 else 6, "line": 2.2, "faint": 1, "bars": min(bar, 48)}
        backing = len(curves) == 2 and series is curves[0]
        colour = _colour(series, sum(m.style != "faint" for m in marks))
        rank = [*dict.fromkeys(m.colour for m in marks if m.style == series.style), colour].index(colour)
        marker = _MARKERS[rank % len(_MARKERS)] if series.style == "points" else _MARKERS[0]
        is_dashed = series.style == "line" and len(curves) != 2 and not series.colour
        dashes = _DASHES[rank % len(_DASHES)] if is_dashed else ""
        width = round(thickness[series.style], 1) if marker == _MARKERS[0] else 2
        path = "".join(_path(series, x, y, marker))
        marks.append(Marks(series.style, colour, t(series.label), path, width, backing, marker, dashes))
    layers = ("faint", "bars", "line", "points")
    x_ticks = _named_ticks(plot.x_names, x) or x.ticks(t)
    return Drawing(sorted(marks, key=lambda m: layers.index(m.style)), x_ticks, y.ticks(t))


def _named_ticks(names: Sequence[tuple[float, str]], x: _Axis) -> list[tuple[float, str]]:
    """At most twelve, cut to the room that each has."""
    shown = [(at, name) for at, name in names if x.low <= at <= x.high]
    shown = shown[:: 1 + (len(shown) - 1) // 12 or 1]
    room = 54 // max(len(shown), 1)
    return [(x.place(at), name if len(name) <= room else name[: room - 1] + "…") for at, name in shown]


def _colour(series: Series, index: int) -> str:
    if re.fullmatch(r"#[0-9a-fA-F]{6}", series.colour):
        return series.colour
    return "#8a94a0" if series.style == "faint" else _PALETTE[index % len(_PALETTE)]


def _path(series: Series, x: _Axis, y: _Axis, marker: str) -> Iterator[str]:
    points = list(filter(_drawable, series.points))
    if series.style == "bars":
        yield from (f"M{x.place(a)} {y.place(0)}V{y.place(b)}" for a, b in points)
    elif series.style == "points" or len(points) == 1:
        inside = ((a, b) for a, b in points if x.low <= a <= x.high and y.low <= b <= y.high)
        yield from dict.fromkeys(f"M{x.place(a)} {y.place(b)}{marker}" for a, b in inside)
    else:
        pen = ""
        for start, end in pairwise(series.points):
            if _drawable(start) and _drawable(end) and (visible := _clip(start, end, x, y)):
                first, last = (f"{x.place(a)} {y.place(b)}" for a, b in visible)
                yield f"L{last}" if first == pen else f"M{first}L{last}"
                pen = last


def _clip(start: Point, end: Point, x: _Axis, y: _Axis) -> tuple[Point, Point] | None:
    """The part of a segment inside the window (Liang and Barsky)."""
    enter, leave = 0.0, 1.0
    for a, b, axis in zip(start, end, (x, y), strict=True):
        if a != b:
            near, far = sorted(((axis.low - a) / (b - a), (axis.high - a) / (b - a)))
            enter, leave = max(enter, near), min(leave, far)
        elif not axis.low <= a <= axis.high:
            return None

    def at(share: float) -> Point:
        a, b = (p + share * (q - p) for p, q in zip(start, end, strict=True))
        return min(max(a, x.low), x.high), min(max(b, y.low), y.high)

    return (at(enter), at(leave)) if enter <= leave else None
