"""A fast stand-in for Matplotlib's figures and axes, which records the commonest calls and draws nothing.

A watched script is executed many times and may draw thousands of lines, which Matplotlib is too slow for. The
stand-in handles only calls for which it does just what Matplotlib would. On any other call, attribute or
argument, including a wrong one, it gives up, and the execution starts again with the real library.

pyplot's own functions stay in use. They reach the stand-in through `gcf`, `figure` and a few others.
"""

from __future__ import annotations

import inspect
import math
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache, wraps
from itertools import count, cycle
from pathlib import Path, PurePath
from typing import Any, ClassVar, NoReturn

import matplotlib.axes
import matplotlib.figure
import matplotlib.pyplot as pyplot
import numpy as np
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text
from msgspec.structs import replace

from grader.runtime.figures import artists
from grader.runtime.figures.arguments import (
    cached,
    caption,
    check_dots,
    colour_cycle,
    column,
    dot_colours,
    give_up,
    given_up,
    grid_place,
    line_style,
    or_give_up,
    pop_label,
    require,
)
from grader.runtime.figures.description import MOST_POINTS, Captions, Drawn, FigureLog, Point

_READS_PICTURES = re.compile(r"imread|\bPIL\b|imageio|cv2|Image\(|getsize|st_size|read_bytes|[\"']rb[\"']")
_LEGEND_OPTIONS = {*inspect.signature(Legend).parameters} - {"parent", "handles", "labels", "reverse"}
_DIVERTED = "figure gcf sca subplot close xticks yticks get_fignums fignum_exists get_figlabels"
_states: list[PyplotState] = []  # the active state, if any


class StandIn:
    """The base of the stand-ins. Using anything that a subclass does not define gives up."""

    real: ClassVar[type] = matplotlib.artist.Artist

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and not name.startswith("_"):
                setattr(cls, name, or_give_up(member))

    def __getattr__(self, name: str) -> Any:
        # The loop recorder inspects every object that a script holds, which is no reason to give up.
        if name.startswith("__") or sys._getframe(1).f_globals.get("__name__", "").startswith("grader."):
            raise AttributeError(name)
        give_up()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Makes `isinstance` take the stand-in for the real class."""
        return self.real

    def __deepcopy__(self, _: object) -> StandIn:
        return self

    def __repr__(self) -> str:
        give_up()


class Unread(StandIn):
    """A result that scripts seldom use, such as the list of ticks that setting them returns."""

    def __getitem__(self, _: object) -> NoReturn:
        give_up()

    def __add__(self, _: object) -> NoReturn:
        give_up()

    def __len__(self) -> int:
        if sys._getframe(1).f_globals.get("__name__", "").startswith("grader."):
            raise TypeError
        give_up()


class LineStandIn(StandIn):
    """A plotted line, which an animation may later move or remove."""

    real = Line2D

    def __init__(self, axes: Axes, style: Line2D, colour: str, label: str, xs: Any, ys: Any) -> None:
        self._axes, self._style, self._colour, self._label = axes, style, colour, label
        self._xs, self._ys = xs, ys

    def _note(self) -> None:
        if len(self._xs) == len(self._ys) and self._axes._state.log:
            points = list(zip(self._xs, self._ys, strict=True))
            self._axes._note(artists.line_mark(self._style, points, self._colour, self._label))

    def set_data(self, *data: Any) -> None:
        self._xs, self._ys = map(column, data if len(data) == 2 else data[0])
        self._note()

    def set_xdata(self, x: Any) -> None:
        self.set_data(x, self._ys)

    def set_ydata(self, y: Any) -> None:
        self.set_data(self._xs, y)

    def remove(self) -> None:
        del self._axes._handles[self]


class Axes(StandIn):
    real = matplotlib.axes.Axes

    def __init__(self, state: PyplotState, figure: Figure) -> None:
        self._state, self.figure = state, figure
        self._reset()

    def _reset(self) -> None:
        self._id: int | None = None
        self._captions = Captions()
        self._handles: dict[object, tuple[str, str]] = {}  # the label and colour of each, for a legend
        # the x and y values that automatic limits must cover
        self._data: tuple[list[float], list[float]] = [], []
        self._limits: list[tuple[float, float] | None] = [None, None]  # those that the script set
        self._has_plain_limits = True  # whether automatic limits depend on `_data` alone
        colours = colour_cycle()
        self._line_colours, self._dot_colours = cycle(colours), cycle(colours)

    def _note(self, *marks: Drawn) -> None:
        if log := self._state.log:
            if self._id is None:
                self._id = next(self._state.ids)
                log.figures.captions[self._id] = self._captions
                self.figure._panels.append(self._captions)
            index, location = log.now()
            for mark in marks:
                log.add(replace(mark, trace_index=index, location=location, axes=self._id))

    def _hold(self, handle: object, label: str, colour: str, xs: list[float], ys: list[float]) -> None:
        self._handles[handle] = label, colour
        if len(self._data[0]) < MOST_POINTS:
            self._data[0].extend(xs)
            self._data[1].extend(ys)
        else:
            self._has_plain_limits = False

    def clear(self) -> None:
        self._captions.title = self._captions.title or self.figure._title
        self.figure._panels = [each for each in self.figure._panels if each is not self._captions]
        self._reset()

    cla = clear

    def plot(
        self, *arguments: Any, scalex: bool = True, scaley: bool = True, **options: Any
    ) -> list[LineStandIn]:
        label, rest, lines = pop_label(options), list(arguments), []
        self._has_plain_limits &= scalex and scaley
        while rest:
            data = [rest.pop(0)]
            if rest and not isinstance(rest[0], str):
                data.append(rest.pop(0))
            form = rest.pop(0) if rest and isinstance(rest[0], str) else ""
            require(len(data) == 2 or not hasattr(data[0], "iloc"))  # a Series brings its own x
            ys = column(data[-1])
            xs = column(data[0] if len(data) == 2 else range(len(ys)))
            require(len(xs) == len(ys))
            style, colour = cached(line_style, form, **options)
            lines.append(line := LineStandIn(self, style, colour or next(self._line_colours), label, xs, ys))
            self._hold(line, label, line._colour, xs, ys)
            line._note()
        return lines

    def scatter(self, x: Any, y: Any, s: Any = None, c: Any = None, **options: Any) -> StandIn:
        xs, ys = column(x), column(y)
        require(len(xs) == len(ys) and (s is None or len(column(s)) in (1, len(xs))))
        label, plain = pop_label(options), options.pop("color", None)
        require(c is None or plain is None)
        cached(check_dots, **options)
        colours, values = dot_colours(plain if c is None else c, len(xs), may_map=c is not None)
        colours = [next(self._dot_colours)] if c is None and plain is None else colours
        self._hold(dots := StandIn(), label, "" if values else colours[0], xs, ys)
        if self._state.log:
            self._note(artists.dots_mark(list(zip(xs, ys, strict=True)), colours, values or None, label))
        return dots

    def axline(self, xy1: Any, xy2: Any = None, *, slope: float | None = None, **options: Any) -> StandIn:
        ends = artists.endless_line(column(xy1), xy2 if xy2 is None else column(xy2), slope)
        require((xy2 is None) != (slope is None))
        return self._guide(ends, options)

    def axvline(self, x: float = 0, ymin: float = 0, ymax: float = 1, **options: Any) -> StandIn:
        x, ymin, ymax = column([x, ymin, ymax])
        return self._guide([(x, ymin), (x, ymax)], options)

    def axhline(self, y: float = 0, xmin: float = 0, xmax: float = 1, **options: Any) -> StandIn:
        y, xmin, xmax = column([y, xmin, xmax])
        return self._guide([(xmin, y), (xmax, y)], options)

    def _guide(self, ends: list[Point], options: dict[str, Any]) -> StandIn:
        label = pop_label(options)
        style, colour = cached(line_style, "", **options)
        self._hold(line := StandIn(), label, colour := colour or colour_cycle()[0], [], [])
        self._has_plain_limits = False
        self._note(artists.line_mark(style, ends, colour, label))
        return line

    def contourf(self, x: Any, y: Any, z: Any, **options: Any) -> StandIn:
        rows, columns = np.shape(z)
        shapes = np.shape(x), np.shape(y)
        require(min(rows, columns) > 1 and shapes in (((columns,), (rows,)), ((rows, columns),) * 2))
        levels = column(options.pop("levels", 1))
        require(options.keys() <= {"alpha", "cmap"} and levels == sorted(set(levels)))
        require(len(levels) > 1 or (levels[0].is_integer() and levels[0] > 0))
        cached(check_dots, **options)
        self._has_plain_limits = False
        self._note(artists.grid_mark((x, y, z)))
        return _Contours()

    def text(self, x: float, y: float, s: object, fontdict: Any = None, **options: Any) -> StandIn:
        require(fontdict is None and s is not None)
        self._note(*artists.symbol_marks(cached(Text, **options), column([x, y]), str(s)))
        return StandIn()

    def annotate(self, text: object, xy: Any, xytext: Any = None, **options: Any) -> StandIn:
        require(options.pop("xycoords", "data") == "data" and not options.pop("arrowprops", None))
        require(options.pop("textcoords", None) in (None, "data", "offset points"))
        options.pop("annotation_clip", None)
        x, y = xy
        return self.text(x, y, text, **options)

    def set_title(self, label: object, fontdict: Any = None, loc: Any = None, **options: Any) -> StandIn:
        require(loc is None and fontdict is None)
        self._captions.title = caption(label, options, "pad", "y")
        return StandIn()

    def set_xlabel(self, xlabel: object, **options: Any) -> StandIn:
        self._captions.x_label = caption(xlabel, options, "labelpad")
        return StandIn()

    def set_ylabel(self, ylabel: object, **options: Any) -> StandIn:
        self._captions.y_label = caption(ylabel, options, "labelpad")
        return StandIn()

    def legend(self, labels: Any = None, **options: Any) -> StandIn:
        require(options.keys() <= _LEGEND_OPTIONS and options.get("loc", "best") in Legend.codes)
        entries = [entry for entry in self._handles.values() if entry[0]]
        if labels is not None:
            require(type(labels) in (list, tuple) and all(type(each) is str for each in labels))
            named = zip(labels, self._handles.values(), strict=False)
            entries = [(artists.clean(text), colour) for text, (_, colour) in named]
        self._captions.legend = entries
        return StandIn()

    def grid(self, visible: Any = None, which: str = "major", axis: str = "both", **options: Any) -> None:
        require(which in ("major", "minor", "both") and axis in ("x", "y", "both"))
        cached(line_style, "", **options)

    def set(self, **settings: Any) -> Unread:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)
        return Unread()

    def set_aspect(self, aspect: Any, adjustable: str = "box") -> None:
        require((aspect in ("equal", "auto") or aspect > 0) and adjustable == "box")

    def axis(self, arg: Any = None, emit: bool = True) -> Any:
        if isinstance(arg, str):
            require(arg in ("on", "off", "equal", "scaled", "square", "tight", "auto"))
            self._has_plain_limits &= arg in ("on", "off")
            self._limits = self._limits if arg in ("on", "off") else [None, None]
            return Unread()
        if arg is not None:
            left, right, bottom, top = arg
            return *self.set_xlim(left, right), *self.set_ylim(bottom, top)
        return *self.get_xlim(), *self.get_ylim()

    def set_xlim(self, left: Any, right: Any = None) -> tuple[float, float]:
        return self._set_limits(0, left, right)

    def set_ylim(self, bottom: Any, top: Any = None) -> tuple[float, float]:
        return self._set_limits(1, bottom, top)

    def get_xlim(self) -> tuple[float, float]:
        return self._get_limits(0)

    def get_ylim(self) -> tuple[float, float]:
        return self._get_limits(1)

    def _set_limits(self, axis: int, low: Any, high: Any) -> tuple[float, float]:
        low, high = map(np.float64, column(low if high is None else [low, high]))
        require(math.isfinite(low + high) and abs(high - low) > 1e-9 * abs(high))
        self._limits[axis] = low, high
        return low, high

    def _get_limits(self, axis: int) -> tuple[float, float]:
        if limits := self._limits[axis]:
            return limits
        require(self._has_plain_limits and math.isfinite(sum(self._data[0]) + sum(self._data[1])))
        low, high = np.float64(min(self._data[axis])), np.float64(max(self._data[axis]))
        require(high - low > 1e-9 * abs(high) and pyplot.rcParams["axes.autolimit_mode"] == "data")
        margin = (high - low) * pyplot.rcParams["axes.ymargin" if axis else "axes.xmargin"]
        return low - margin, high + margin

    def set_xticks(self, ticks: Any) -> Unread:
        """Ticks may widen the limits, which are then no longer known."""
        require(np.ndim(ticks) == 1 and math.isfinite(sum(column(ticks))))
        self._limits, self._has_plain_limits = [None, None], False
        return Unread()

    set_yticks = set_xticks

    def _sci(self, _: object) -> None:
        """Ignores pyplot's call that sets the current image for a colour bar."""


class _Contours(StandIn):
    _A = None  # which pyplot reads


class _Canvas(StandIn):
    def draw(self) -> None: ...

    draw_idle = flush_events = draw


class Figure(StandIn):
    real = matplotlib.figure.Figure

    def __init__(self, state: PyplotState, number: int) -> None:
        self._state, self.number, self.canvas = state, number, _Canvas()
        self._grid: dict[tuple[int, ...], Axes] = {}
        self._current: Axes | None = None
        self._title = ""
        self._panels: list[Captions] = []  # the captions of the axes that inherit its title if they have none
        state.figures.append(self)

    def clear(self) -> None:
        for captions in self._panels:
            captions.title = captions.title or self._title
        self._grid, self._current, self._title, self._panels = {}, None, "", []

    clf = clear

    def add_subplot(self, *position: int) -> Axes:
        require((place := grid_place(position)) not in self._grid)  # or they would overlap
        self._current = self._grid[place] = Axes(self._state, self)
        return self._current

    def gca(self) -> Axes:
        return self._current or self.add_subplot()

    def subplots(self, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **options: Any) -> Any:
        require(not any(options.values()) and nrows * ncols > 0)
        grid = np.empty((nrows, ncols), object)
        for index in range(grid.size):
            grid[divmod(index, ncols)] = self.add_subplot(nrows, ncols, index + 1)
        return grid if not squeeze else grid.item() if grid.size == 1 else grid.squeeze()

    def suptitle(self, t: object, **options: Any) -> StandIn:
        self._title = caption(t, options, "x", "y")
        return StandIn()

    def savefig(self, fname: str | PurePath, *, dpi: object = None, bbox_inches: str = "tight") -> None:
        """Creates an empty file, so it gives up if the script might read a picture back."""
        require(not any(map(_READS_PICTURES.search, self._state.sources)) and bbox_inches == "tight")
        require(Path(fname).suffix in (".png", ".jpg", ".jpeg", ".pdf", ".svg"))
        Path(fname).touch()

    def tight_layout(
        self, *, pad: float = 1, h_pad: Any = None, w_pad: Any = None, rect: Any = None
    ) -> None: ...

    def show(self) -> None: ...


class PyplotState:
    """pyplot's state for one execution, until `finish`. Without a `log`, nothing is recorded."""

    def __init__(self, log: FigureLog | None, sources: Iterable[str]) -> None:
        self.log, self.sources, self.ids, self.gave_up = log, tuple(sources), count(), False
        self.figures: list[Figure] = []
        self._open: dict[int, Figure] = {}  # the current one is last
        _divert_pyplot()
        _states[:] = [self]
        given_up.clear()

    def finish(self) -> None:
        _states.clear()
        self.gave_up = bool(given_up)
        for figure in self.figures:
            figure.clear()

    def figure(self, num: Any = None, figsize: Any = (1, 1), dpi: float = 100) -> Figure:
        number = max(self._open, default=0) + 1 if num is None else getattr(num, "number", num)
        width, height = column(figsize)
        require(type(number) is int and min(width, height, dpi) > 0)
        self._open[number] = self._open.pop(number) if number in self._open else Figure(self, number)
        return self._open[number]

    def gcf(self) -> Figure:
        return next(reversed(self._open.values()), None) or self.figure()

    def sca(self, ax: Axes) -> None:
        require(self._open[ax.figure.number] is ax.figure)
        self.figure(ax.figure)._current = ax

    def subplot(self, *position: int) -> Axes:
        figure = self.gcf()
        figure._current = figure._grid.get(grid_place(position)) or figure.add_subplot(*position)
        return figure._current

    def close(self, fig: Any = None) -> None:
        if fig == "all":
            self._open.clear()
        elif self._open:
            number = self.gcf().number if fig is None else getattr(fig, "number", fig)
            require(type(number) is int and (type(fig) is not Figure or self._open[number] is fig))
            self._open.pop(number, None)

    def xticks(self, ticks: Any) -> Unread:
        return self.gcf().gca().set_xticks(ticks)

    yticks = xticks

    def get_fignums(self) -> list[int]:
        return sorted(self._open)

    def fignum_exists(self, num: int) -> bool:
        return int(num) in self._open

    def get_figlabels(self) -> list[str]:
        return [""] * len(self._open)


@cache
def _divert_pyplot() -> None:
    """Routes pyplot's functions to the active stand-in, or to the real ones when there is none.

    The patch is never undone, since scripts and libraries keep the functions that they imported.
    """

    def diverted(real: Callable[..., Any], ours: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(real)
        def call(*arguments: Any, **options: Any) -> Any:
            return ours(_states[0], *arguments, **options) if _states else real(*arguments, **options)

        return call

    for name in _DIVERTED.split():
        setattr(pyplot, name, diverted(getattr(pyplot, name), or_give_up(getattr(PyplotState, name))))
