"""A panel is one pair of axes, described as the figure check judges it and as reports show it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import isnan
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from grader.model.exhibits import Plot, Point, Series
from grader.model.messages import say
from grader.runtime.figures.description import Captions, Drawn, Figures

Array = NDArray[np.float64]
Kind = Literal["histogram", "bars", "pie", "box", "points", "line"]
KINDS: dict[str, Kind] = {
    "bars": "bars",
    "hbars": "bars",
    "wedge": "pie",
    "box": "box",
    "points": "points",
    "line": "line",
}
_SHOWN = 1500  # points, in a report's plot


@dataclass(frozen=True)
class Panel:
    marks: tuple[Drawn, ...]
    captions: Captions
    error_bars: tuple[Drawn, ...] = ()  # they are not among its `marks`

    def of(self, kind: Kind) -> list[Drawn]:
        """The marks of this kind. For a histogram, any bars, since the student may have counted
        the values.
        """
        return [
            each for each in self.marks if KINDS.get(each.kind) == ("bars" if kind == "histogram" else kind)
        ]

    @cached_property
    def kinds(self) -> list[Kind]:
        """The kinds of plot that it shows, the main one first. Dots that only mark a line's vertices do not
        count.
        """
        vertices = {point for line in self.of("line") for point in line.points}
        marks = (each for each in self.marks if each.kind != "points" or not vertices.issuperset(each.points))
        found = {"histogram" if mark.samples else KINDS.get(mark.kind) for mark in marks}
        order: tuple[Kind, ...] = "histogram", "bars", "pie", "box", "points", "line"
        return [kind for kind in order if kind in found]

    @property
    def is_sideways(self) -> bool:
        has_rows = bool(self.of("box") and self.captions.y_names and not self.captions.x_names)
        return has_rows or any(mark.kind == "hbars" for mark in self.marks)

    @property
    def names(self) -> list[tuple[float, str]]:
        """The named ticks of the axis on which bars and boxes stand."""
        return self.captions.y_names if self.is_sideways else self.captions.x_names

    @cached_property
    def extent(self) -> Array:
        """The lowest x and y, then the highest. Guide lines count only if there is nothing else."""
        marks = [each for each in self.marks if each.kind != "line" or len(each.points) > 2] or self.marks
        points = finite([point for mark in marks for point in mark.points])
        return np.array([points.min(axis=0), points.max(axis=0)]) if len(points) else np.zeros((2, 2))

    @property
    def size(self) -> Array:
        low, high = self.extent
        return np.asarray(np.where(high > low, high - low, np.maximum(abs(high), 1e-9)))

    def named_values(self, kind: Kind) -> list[tuple[str, tuple[float, ...]]]:
        """Each bar, wedge or box with its name: that of its tick, or its position unless that is just its
        rank.
        """
        if kind == "pie":
            return [(mark.label, (share,)) for mark in self.of(kind) for _, share in mark.points if share]
        items = [
            (at, (value, *mark.shades) if kind == "box" else (value,))
            for mark in self.of(kind)
            for at, value in finite(mark.points).tolist()
            if value or kind == "box"
        ]
        if self.names:
            return [(min(self.names, key=lambda tick: abs(tick[0] - at))[1], values) for at, values in items]
        is_rank = min((at for at, _ in items), default=0) < 1.5
        return [("" if is_rank else f"{at:g}", values) for at, values in items]

    def in_colour(self, colour: str) -> "Panel":
        """The panel with only the marks of this colour. Dots coloured through a colour map are left out."""
        marks = []
        for mark in self.marks:
            if mark.kind == "points" and mark.shades:
                continue
            if mark.colours == [colour]:
                marks.append(mark)
            elif colour in mark.colours and len(mark.colours) == len(mark.points):
                points = [
                    point for point, own in zip(mark.points, mark.colours, strict=True) if own == colour
                ]
                marks.append(replace(mark, points=points, colours=[colour]))
        return Panel(tuple(marks), self.captions)

    def plot(self, whose: Literal["yours", "expected"]) -> Plot:
        """The panel as an exhibit. Bars are drawn upright, and a pie's wedges are shown as bars."""
        captions, names = self.captions, self.names
        x_label, y_label = (captions.x_label, captions.y_label)[:: -1 if self.is_sideways else 1]
        legend = {colour: text for text, colour in captions.legend}
        step = 1 + sum(len(mark.points) for mark in self.marks) // _SHOWN
        grouped: dict[tuple[Any, str, int], list[Point]] = defaultdict(list)
        for index, mark in enumerate(self.marks[:_SHOWN]):
            colours = mark.colours or [""]
            if mark.kind == "wedge":
                names = [*names, (float(len(names)), mark.label)]
                grouped["bars", colours[0], 0] += [(len(names) - 1.0, share) for _, share in mark.points]
            elif mark.kind == "box":
                for at, median in mark.points:
                    grouped["line", "#1f77b4", index] = _box_outline(at, median, mark.shades)
            elif mark.kind == "line":
                grouped["line", colours[0], index] = self._stretched(mark.points)[::step]
            elif style := KINDS.get(mark.kind):
                for position, point in list(enumerate(mark.points))[:: step if style == "points" else 1]:
                    grouped[style, colours[position % len(colours)], 0].append(point)
        for index, mark in enumerate(self.error_bars[:_SHOWN]):
            upright = [(y, x) for x, y in mark.points] if self.is_sideways else mark.points
            grouped["line", "#444444", -1 - index] = upright
        series = (
            Series(style, tuple(map(tuple, finite(points).tolist())), legend.get(colour, ""), colour)
            for (style, colour, _), points in grouped.items()
        )
        title = (
            say(f"figure.{whose}.titled", title=captions.title) if captions.title else say(f"figure.{whose}")
        )
        return Plot(title, tuple(series), x_label, y_label, tuple(self._date_ticks() or names))

    def _stretched(self, points: list[Point]) -> list[Point]:
        """Stretches a line from `axhline` or `axvline`, whose ends are 0 and 1 of the axes, across
        the data.
        """
        (left, bottom), (right, top) = self.extent.tolist()
        match points:
            case [(0, y), (1, same)] if y == same:
                return [(left, y), (right, y)]
            case [(x, 0), (same, 1)] if x == same:
                return [(x, 0 if self.of("bars") else bottom), (x, top)]
        return points

    def _date_ticks(self) -> list[tuple[float, str]]:
        low, high = self.extent[:, 0].tolist()
        if not self.captions.x_is_time or not -700_000 < low <= high < 2_000_000:
            return []
        return [(day, str(date(1970, 1, 1) + timedelta(day))) for day in (low, (low + high) / 2, high)]


def panels_in(figures: Figures) -> list[Panel]:
    """The panels in the order in which they were drawn. Lines along an axis are decoration, and are
    left out.
    """
    marks: dict[int, list[Drawn]] = defaultdict(list)
    for mark in figures.marks:
        if mark.kind != "symbol" and (mark.kind == "other" or len(finite(mark.points))):
            marks[mark.axes].append(mark)
    panels = (_panel(each, figures.captions.get(id, Captions())) for id, each in marks.items())
    return [panel for panel in panels if panel.marks]


def _panel(marks: list[Drawn], captions: Captions) -> Panel:
    """A plain line is an error bar too if it runs along a bar, through its end, as seaborn's do."""
    bars = [mark for mark in marks if KINDS.get(mark.kind) == "bars" and not mark.samples]
    ends = {round(at, 6): length for mark in bars for at, length in mark.points}
    turn = -1 if any(mark.kind == "hbars" for mark in bars) else 1

    def is_error_bar(mark: Drawn) -> bool:
        if mark.kind != "line" or len(mark.points) != 2:
            return mark.kind == "error"
        (at, low), (same, high) = sorted(point[::turn] for point in mark.points)
        return at == same and low < ends.get(round(at, 6), low) < high

    marks = list(map(_without_caps, marks))
    others = (mark for mark in marks if not (is_error_bar(mark) or mark.is_axis))
    return Panel(tuple(others), captions, tuple(filter(is_error_bar, marks)))


def _without_caps(mark: Drawn) -> Drawn:
    """seaborn draws an error bar and its two caps as one line with gaps."""
    gaps = [isnan(sum(point)) for point in mark.points[:9]]
    is_capped = mark.kind == "line" and gaps == [False, False, True] * 2 + [False, False]
    return replace(mark, points=mark.points[3:5]) if is_capped else mark


def finite(points: Any) -> Array:
    rows = np.array(points, float).reshape(-1, 2)
    return rows[(abs(rows) < 1e100).all(axis=1)]


def _box_outline(at: float, median: float, quartiles: list[float]) -> list[Point]:
    low, high = min(quartiles, default=median), max(quartiles, default=median)
    corners = (-1, median), (-1, low), (1, low), (1, high), (-1, high), (-1, median), (1, median)
    return [(at + side / 4, height) for side, height in corners]
