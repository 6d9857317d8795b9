"""Stands in for `matplotlib.pyplot`: notes what a script draws, and draws nothing.

Only names that the real library has exist here, so a misspelt call fails as it would for the student.
"""

from __future__ import annotations

import itertools
import math
import sys
from array import array
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, Literal

import matplotlib
import matplotlib.pyplot as real
import numpy as np
from matplotlib.axes import Axes as RealAxes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure as RealFigure

from grader.runtime.loops.protocol import Drawn
from grader.runtime.loops.recorder import Recorder
from grader.runtime.loops.values import NUMBER

MOST_LINES = 150  # on one axes; past that, each new line replaces the one before
MOST_POINTS = 60_000
_UNREADABLE = {
    "imshow",
    "fill_between",
    "fill",
    "add_line",
    "add_collection",
    "add_patch",
    "add_artist",
    "arrow",
}
_UNREADABLE |= {"quiver", "plot_surface", "errorbar", "matshow", "tricontour", "tricontourf"}
_PUBLIC = [name for name in dir(real) if not name.startswith("_")]


class Anything:
    """The result of a call that leaves no mark on the figure."""

    def __call__(self, *_: object, **__: object) -> Anything:
        return self

    def __getattr__(self, name: str) -> Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, _: object) -> Anything:
        return self

    def __iter__(self) -> Iterator[Anything]:
        return iter((self, self))

    __enter__ = __call__

    def __exit__(self, *_: object) -> None: ...


class Artist(Anything):
    """A line that an animation may move."""

    def __init__(self, axes: Axes, xs: Any, kind: Literal["points", "line"]) -> None:
        self._axes, self._xs, self._kind = axes, xs, kind

    def set_data(self, *data: Any) -> None:
        self._xs, ys = data if len(data) == 2 else data[0]
        self.set_ydata(ys)

    def set_xdata(self, xs: Any) -> None:
        self._xs = xs

    def set_ydata(self, ys: Any) -> None:
        if np.size(ys) == np.size(self._xs):
            self._axes.note(self._kind, _pairs(self._xs, ys))


class Axes:
    def __init__(self, sheet: Sheet, figure: Figure) -> None:
        self._sheet, self.figure = sheet, figure
        self.clear()

    def __getattr__(self, name: str) -> Any:
        if not hasattr(RealAxes, name) and name not in (
            "spines",
            "xaxis",
            "yaxis",
            "transAxes",
            "set_zlabel",
        ):
            raise AttributeError(f"'Axes' object has no attribute '{name}'")
        if name in _UNREADABLE:
            self.note("other", [])
        return Anything()

    def clear(self) -> None:
        self._id = next(self._sheet.ids)
        self._lines = 0
        self._points: list[tuple[float, float]] = []

    cla = clear

    def note(self, kind: Any, points: list[tuple[float, float]], **more: Any) -> None:
        recorder, marks = self._sheet.recorder, self._sheet.recorder.record.drawn
        self._points += points if kind == "points" and len(self._points) < MOST_POINTS else ()
        if not recorder.plan.drawings:
            return
        drawn = Drawn(
            recorder.trace_index, recorder.stack.location(sys._getframe(1)), self._id, kind, points, **more
        )
        self._lines += kind == "line"
        if (
            self._lines > MOST_LINES
            and marks
            and (marks[-1].axes, marks[-1].location) == (drawn.axes, drawn.location)
        ):
            marks[-1] = drawn
        elif self._sheet.room > 0:
            self._sheet.room -= len(points) + 1
            marks.append(drawn)

    def scatter(self, x: Any, y: Any, s: Any = None, c: Any = None, *_: Any, **options: Any) -> Anything:
        points = _pairs(x, y)
        self.note("points", points, colours=_colours(options.get("color", c), len(points)))
        return Anything()

    def plot(self, *arguments: Any, **options: Any) -> list[Artist]:
        artists, rest = [], list(arguments)
        while rest:
            data = [rest.pop(0)]
            if rest and not isinstance(rest[0], str):
                data.append(rest.pop(0))
            form = rest.pop(0) if rest and isinstance(rest[0], str) else ""
            xs, ys = data if len(data) == 2 else (range(np.size(data[0])), data[0])
            strokes, dotted, shade = _format(form)
            dashes = str(options.get("linestyle", options.get("ls", strokes)))
            marked = "marker" in options or (not dashes and dotted)
            joined = dashes.lower() not in ("none", " ") and bool(dashes or not marked or "marker" in options)
            joined &= options.get("linestyle", options.get("ls")) != ""
            colour = options.get("color", options.get("c", shade))
            points = _pairs(xs, ys)
            kind: Literal["points", "line"] = "line" if joined and len(points) != 1 else "points"
            self.note(kind, points, colours=_colours(colour, 1), faint=dashes in (":", "dotted"))
            artists.append(Artist(self, xs, kind))
        return artists

    def text(self, x: Any, y: Any, s: Any = "", *_: Any, **options: Any) -> Anything:
        if len(symbol := str(s).strip()) in (1, 2) and isinstance(x, NUMBER) and isinstance(y, NUMBER):
            self.note("symbol", _pairs(x, y), colours=_colours(options.get("color"), 1) or [ascii(symbol)])
        return Anything()

    def annotate(self, text: Any, xy: Any, *_: Any, **options: Any) -> Anything:
        return self.text(xy[0], xy[1], text, color=options.get("color"))

    def axline(self, xy1: Any, xy2: Any = None, *, slope: float | None = None, **options: Any) -> Anything:
        (x, y), slope = xy1, slope or 0.0
        other = xy2 if xy2 is not None else (x, y + 1) if math.isinf(slope) else (x + 1, y + slope)
        self.note("line", _pairs([x, other[0]], [y, other[1]]), colours=_colours(options.get("color"), 1))
        return Anything()

    def axvline(self, x: float = 0, *_: Any, **options: Any) -> Anything:
        return self.axline((x, 0), (x, 1), color=options.get("color"))

    def axhline(self, y: float = 0, *_: Any, **options: Any) -> Anything:
        return self.axline((0, y), (1, y), color=options.get("color"))

    def vlines(self, x: Any, *_: Any, **options: Any) -> Anything:
        return self.axvline(np.ravel(x)[0], **options)

    def contour(self, *data: Any, **_: Any) -> Anything:
        if len(data) < 3:
            self.note("other", [])
        else:
            xs, ys = np.meshgrid(*data[:2]) if np.ndim(data[0]) == 1 else data[:2]
            rows, columns = (slice(None, None, 1 + size // 25) for size in np.shape(data[2]))
            x, y, z = (np.asarray(grid, float)[rows, columns].ravel() for grid in (xs, ys, data[2]))
            self.note("grid", _pairs(x, y), shades=z.tolist())
        return Anything()

    contourf = pcolormesh = contour

    def _limits(self, axis: int, *_: Any, **__: Any) -> tuple[float, float]:
        seen = [point[axis] for point in self._points] or [0.0, 1.0]
        return min(seen) - 0.1, max(seen) + 0.1

    def get_xlim(self) -> tuple[float, float]:
        return self._limits(0)

    def get_ylim(self) -> tuple[float, float]:
        return self._limits(1)

    def axis(self, *_: Any, **__: Any) -> tuple[float, ...]:
        return *self._limits(0), *self._limits(1)

    def twinx(self) -> Axes:
        return Axes(self._sheet, self.figure)


class Figure:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.clear()

    def __getattr__(self, name: str) -> Any:
        if not hasattr(RealFigure, name) and name not in ("canvas", "number", "patch"):
            raise AttributeError(f"'Figure' object has no attribute '{name}'")
        return Anything()

    def clear(self) -> None:
        self.axes: list[Axes] = []
        self._panels: dict[str, Axes] = {}
        self.current: Axes | None = None

    clf = clear

    def add_subplot(self, *position: Any, **options: Any) -> Axes:
        key = "".join(map(str, position)) or "111"
        if key not in self._panels:
            self._panels[key] = Axes(self._sheet, self)
            self.axes.append(self._panels[key])
        self.current = self._panels[key]
        if options.get("projection"):
            self.current.note("other", [])
        return self.current

    add_axes = add_subplot

    def gca(self) -> Axes:
        return self.current or self.add_subplot()

    def subplots(self, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: Any) -> Any:
        grid = np.empty((nrows, ncols), object)
        for index in range(grid.size):
            grid.flat[index] = self.add_subplot(nrows, ncols, index + 1)
        return grid if not squeeze else grid.item() if grid.size == 1 else grid.squeeze()


class Sheet(ModuleType):
    """The `pyplot` module of one execution."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__("matplotlib.pyplot")
        self.recorder, self.ids, self.room = recorder, itertools.count(), MOST_POINTS
        self.__all__ = _PUBLIC
        self._figures: dict[Any, Figure] = {}
        self._current: Figure | None = None
        sys.modules["matplotlib.pyplot"] = vars(matplotlib)["pyplot"] = self
        sys.modules.pop("pylab", None)
        sys.modules.pop("matplotlib.pylab", None)

    def __deepcopy__(self, _: object) -> Sheet:
        return self

    def __getattr__(self, name: str) -> Any:
        original = getattr(real, name)
        if name in ("xlim", "ylim"):
            return lambda *_, **__: getattr(self.gca(), f"get_{name}")()
        if not callable(original) or isinstance(original, type) or name in ("get_cmap", "colormaps"):
            return original
        stand_in = partial(self._on_axes, name) if hasattr(RealAxes, name) else Anything()
        return vars(self).setdefault(name, stand_in)

    def _on_axes(self, method: str, /, *arguments: Any, **options: Any) -> Any:
        return getattr(self.gca(), method)(*arguments, **options)

    def figure(self, num: Any = None, *_: Any, **__: Any) -> Figure:
        key = len(self._figures) + 1 if num is None else num
        self._current = num if isinstance(num, Figure) else self._figures.setdefault(key, Figure(self))
        return self._current

    def gcf(self) -> Figure:
        return self._current or self.figure()

    def gca(self) -> Axes:
        return self.gcf().gca()

    def sca(self, axes: Axes) -> None:
        self._current, axes.figure.current = axes.figure, axes

    def subplots(self, *shape: int, **options: Any) -> tuple[Figure, Any]:
        return self.figure(), self.gcf().subplots(*shape, **options)

    def subplot(self, *position: Any, **options: Any) -> Axes:
        return self.gcf().add_subplot(*position, **options)

    axes = subplot

    def clf(self) -> None:
        self.gcf().clear()

    def close(self, *_: Any) -> None:
        self._current = None

    def show(self, *_: Any, **__: Any) -> None:
        """Whether the window then closes depends on the editor, so later marks may go on the same axes."""


def _pairs(xs: Any, ys: Any) -> list[tuple[float, float]]:
    if isinstance(xs, float | int) and isinstance(ys, float | int):
        return [(float(xs), float(ys))]
    x, y = _flat(xs), _flat(ys)
    if len(x) != len(y):
        raise ValueError(f"x and y must have the same size, but have {len(x)} and {len(y)} values")
    return list(zip(x, y, strict=True))[:2000]


def _flat(numbers: Any) -> list[float]:
    if type(numbers) is list:
        with suppress(TypeError):  # the usual two ends of a line, without the cost of an array
            return array("d", numbers).tolist()
    flat: list[float] = np.asarray(numbers, float).ravel().tolist()
    return flat


@lru_cache(maxsize=100)
def _format(form: str) -> tuple[str, bool, str | None]:
    """The strokes of a format such as "r--", whether it has a marker, and its colour."""
    strokes, dotted = "".join(c for c in form if c in "-:"), any(c in ".,ov^<>sp*hH+xXDd" for c in form)
    return strokes, dotted, next((c for c in form if c in "bgrcmyk"), None)


def _colours(colour: Any, count: int) -> list[str]:
    """One colour for all the points, or one each."""
    if isinstance(colour, str) or colour is None or np.ndim(colour) != 1 or len(colour) != count:
        return [_hex(colour)] if isinstance(colour, str) else []
    lowest = min(colour, default=0)
    return [_hex(c if isinstance(c, str) else "C0" if c == lowest else "C3") for c in colour]


@lru_cache(maxsize=100)
def _hex(colour: str) -> str:
    return to_hex(colour)
